"""A staged scene of Level 7."""

from opfor.engine import find_mission
from opfor.engine.content.positions import with_placement_rules
from opfor.engine.core import Answer, Mode, Option
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import State
from opfor.engine.games.level7.rules import commando_phase, core, enemies, overseer_phase
from support.boards import grid
from support.stage import Scene

M1, M2, M3, M4, M5 = MISSIONS = (
    "getting-over-the-rainbow",
    "thing-behind-the-curtain",
    "horse-of-a-different-color",
    "its-a-twister",
    "falling-house",
)
BLANK, SINGLE, DOUBLE = 1, 3, 6
"""The scripted numbers that show no hit, one and two, on either colour of die."""
HALL = " ".join(["." * 12] * 6)
LANE = "." * 24


def _lines(table):
    return {f"{entry}.{field}": value for entry, line in table.items() for field, value in line.items()}


_STANCE = {"speed": 3, "ranged_defense": 3, "melee_defense": 3, "adrenaline": 6}
_ENEMY = {"vitality": 1, "defense": 3, "speed": 5, "black": 3, "red": 0, "move_cost": 1, "combat_cost": 2}
_COMMANDO = {"vitality": 4, "range": 6, "black": 3, "red": 0, "melee": 2, "strength": 3, "intelligence": 3}
_COMMANDOS = "team-leader", "countermeasures", "meatsac", "heavy-support", "rifleman", "recon"
_OWNED = _lines(
    {
        **{f"stance.{kind}-1": _STANCE for kind in _COMMANDOS},
        **{f"type.{kind}": _COMMANDO for kind in _COMMANDOS},
        "type.rogue-clone": _ENEMY | {"range": 1},
        "type.warrior-clone": _ENEMY | {"range": 6},
        "type.guard": _ENEMY | {"range": 6},
        "stance.downed": {"ranged_defense": 3, "melee_defense": 3, "vitality": 2},
        "card.guard-patrol": {"cost": 4, "refresh": 2},
        "card.clone-flankers": {"cost": 5, "refresh": 3},
        "card.fear-hunter-piece": {"cost": 5},
        "card.dodge": {"cost": 2},
        "rules": {"difficulty": "normal", "attack_cost": 2, "door_cost": 1, "aid_cost": 2},
    }
)
"""Plain numbers in place of the stand-ins, as an owner would enter them, so that no rule's test rests on those."""


def door(*pairs):
    return [{"between": pair.split("-")} for pair in pairs]


def squad(size, row=1):
    """Commandos c1, c2 and so on, from the left of a row."""
    kinds = "team-leader", "heavy-support", "rifleman", "recon", "countermeasures"
    return [f"c{n + 1} {kind} {'ABCDE'[n]}{row}" for n, kind in enumerate(kinds[:size])]


class Stage(Scene):
    """The game pauses at the overseer's decisions in the steps that `asks` names, for `order` to answer. At any other
    the overseer does nothing if it may, and takes the first option if it must.

    With no `figures`, `next_turn` sets the mission up. With `stand_ins`, the table is asked for its real numbers.
    """

    def __init__(self, mission, plan=None, figures=(), *, asks=(), table=False, stand_ins=False, **more):
        known = find_mission(mission).data.facts
        facts = {} if stand_ins else {key: value for key, value in _OWNED.items() if key in known}
        facts |= {f"rules.{name}": value for name, value in more.pop("settings", {}).items()} | more.pop("facts", {})
        values = {"stand-ins-kept": () if stand_ins else ("*",), **more.pop("values", {})}
        mode = Mode.TABLE if table or stand_ins else Mode.SCREEN
        super().__init__(mission, plan and grid(plan, **more), figures, mode=mode, values=values, facts=facts)
        self.world, self.asks = with_placement_rules(self.world), asks
        self.state = State(self.world)

    def commando_phase(self):
        return self.run(commando_phase.commando_phase)

    def overseer_phase(self, *asks):
        self.asks = asks
        return self.run(overseer_phase.overseer_phase)

    def activate(self, enemy):
        self.asks = (core.ORDERS,)
        return self.run(enemies.activate, enemy)

    def order(self, *texts):
        for text in texts:
            self.question.check(option := Option.named(text))
            self._go(self.state._replace(inputs=(*self.state.inputs, Answer(option, "test"))))
        return self

    def end_of_round(self):
        return self.moment(TURN_END)

    def start_round(self, number):
        world = self.world
        self.world = world.with_values({"turn": number - 1})
        return self.next_turn()

    def adrenaline(self, commando):
        return self[commando].mark("adrenaline")

    @property
    def options(self):
        return [option.name for option in self.question.options]

    @property
    def winner(self):
        return self.world.result and self.world.result.winner

    def _answer(self, question, draft):
        if question.side != core.OVERSEER:
            return super()._answer(question, draft)
        return None if question.step in self.asks else Answer(question.default or question.options[0], "test")
