"""Level 7 as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.draft import Draft
from opfor.engine.game import Game, Lines
from opfor.engine.games.level7 import actions, attacks, briefing, core, downed, enemies, setting_up, spawning
from opfor.engine.games.level7.commando_phase import commando_phase
from opfor.engine.games.level7.ground import Ground
from opfor.engine.games.level7.overseer_phase import overseer_phase
from opfor.engine.mission import Mission
from opfor.engine.questions import Option
from opfor.engine.setups import Mode, Setup
from opfor.engine.world import Figure, World
from opfor.maps.board import Board


class Level7(Game):
    id = "level7"
    title = "Level 7 [Omega Protocol]"
    package = __package__
    number = 2
    turn, facing = "round", False
    sides = {core.COMMANDOS: "Commandos", core.OVERSEER: "Overseer's forces"}  # noqa: RUF012
    rules = core.rules
    steps = core.STEPS
    health = "vitality"
    marks = core.MARKS
    borrowed = ("dashboard", "type")

    def play_turn(self, draft: Draft) -> None:
        draft.then(commando_phase)
        draft.then(overseer_phase)

    def opponent_turn(self, draft: Draft) -> None:
        draft.then(overseer_phase)

    def completed(self, spec: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.completed(spec, self.data)

    def settled(self, world: World, figure: Figure) -> Figure:
        if figure.side == core.COMMANDOS:
            figure = figure._replace(name=figure.name or world.title(figure))
            if core.DOWNED in figure.marks and downed.FULL not in figure.marks:
                figure = downed.laid_down(world, figure)
        figure = figure._replace(facing="", stats={**spawning.recruit(world, figure.type).stats, **figure.stats})
        return Ground(world).moved(figure, figure.at) if figure.at and world.base(figure, "large") else figure

    def faults(self, mission: Mission, board: Board) -> list[str]:
        return setting_up.faults(World.blank(Setup(mission.sheet, mission.data, (board,), Mode.SCREEN).of(mission)))

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        return briefing.sections(setup)

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        ground = Ground(world)
        there = next((ground.under(other) for other in world.at(location)), ground.bits.bit[location])
        return ground.sees(figure, there)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        ground, points = Ground(world), core.speed(world, figure)
        if figure.side == core.COMMANDOS:
            points *= actions.moves_within(world, figure, actions.headroom(world, figure))
        elif enemies.activation_cost(world, figure, combat=False) > world[core.ENERGY]:
            return None
        ends, here = enemies.destinations(ground, figure, points), ground.bits.bit[figure.at or ""]
        rings = ground.bits.rings(ground.bits.mask(locations), ground.closed)
        nearest = next((found for ring in rings if (found := ground.stands(figure, ring) & ends)), here)
        verb = "go" if figure.side == core.COMMANDOS else "move"
        return None if nearest & here else Option(verb, (figure.id, ground.bits.first(nearest)))

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        melee = do in ("strike", "melee") or attacks.is_melee(world, figure)
        return attacks.strength(Ground(world), figure, target, melee).odds

    def damage(self, draft: Draft, target: str, dice: int, bonus: int, cause: str) -> None:
        attacks.hazard(draft, target, dice, bonus, cause)

    def bring_in(self, draft: Draft, kind: str, count: int) -> None:
        if site := spawning.current_site(draft):
            draft.then(spawning.spawn, kind, count, site)
        elif points := spawning.spawn_points(Ground(draft), kind):
            draft.then(spawning.spawn, kind, count, spawning.Site(points[0], draft.setting("spawn_distance")))

    def push(self, draft: Draft, target: str, by: int) -> None:
        """Figures have no facing here, so there is no ahead or back."""

    def place_token(self, draft: Draft, name: str, location: str | None) -> None:
        if not location and (site := spawning.current_site(draft)):
            draft.then(spawning.place_marker, name, site)
        else:
            super().place_token(draft, name, location)
