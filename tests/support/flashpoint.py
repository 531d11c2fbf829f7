"""A staged scene of Flashpoint."""

from opfor.engine.content.positions import with_placement_rules
from opfor.engine.core import Mode
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import State
from opfor.engine.games.flashpoint.rules.phases import enemy_phase, operative_phase
from support.boards import zones
from support.stage import Scene

FIELD = "....... ....... ....... ....... ......."
LANE = "............"
QUIET = {"rules.complications": 0, "rules.threat": False, "rules.operatives": 4, "rules.strategy": "espionage"}


class Stage(Scene):
    """With no `figures`, `next_turn` sets the mission up. No Threat card is drawn unless `threat=True` is a setting.

    `plan`, `doors` and the rest are as for `zones`. An Operative whose id is "o1" is named Operative 1. A Spawn card
    is scripted by its initiative: `draw("2")`, or "2-event". A check is two dice: `roll(6, 6)`.
    """

    def __init__(self, mission, plan=None, figures=(), *, mode=Mode.SCREEN, values=None, facts=None, **table):
        settings = {f"rules.{name}": value for name, value in table.pop("settings", {}).items()}
        values = {"stand-ins-kept": ("*",), **(values or {})}
        board = plan and zones(plan, **table)
        super().__init__(mission, board, figures, mode=mode, values=values, facts=QUIET | settings | (facts or {}))
        world = self.world
        named = {f.id: f._replace(name=f"Operative {f.id[-1]}") for f in world.in_play() if f.type == "operative"}
        self.world = with_placement_rules(world.with_figures(named))
        self.state = State(self.world)

    def operative_phase(self):
        return self.run(operative_phase.operative_phase)

    def enemy_phase(self):
        return self.run(enemy_phase.enemy_phase)

    def moves_and_attacks(self):
        """The Movement and Activation steps alone."""
        return self.run(enemy_phase.moves_and_attacks)

    def end_of_round(self):
        return self.moment(TURN_END)

    def at(self, kind):
        """The zones of the figures of a type, sorted."""
        return sorted(figure.at for figure in self.of_type(kind))

    @property
    def winner(self):
        return self.world.result and self.world.result.winner
