"""Flashpoint as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.draft import Draft
from opfor.engine.game import Game, Lines
from opfor.engine.games.flashpoint import (
    alarm,
    attacks,
    briefing,
    core,
    damage,
    enemies,
    enemy_phase,
    moving,
    roads,
    setting_up,
    spawning,
)
from opfor.engine.games.flashpoint.actions import Attack
from opfor.engine.games.flashpoint.deeds import MOVEMENT_TOKEN, tokens_left
from opfor.engine.games.flashpoint.journeys import Planner
from opfor.engine.games.flashpoint.operative_phase import operative_phase
from opfor.engine.games.flashpoint.sight import Sight
from opfor.engine.mission import Mission
from opfor.engine.orders import order
from opfor.engine.questions import Option
from opfor.engine.setups import Setup
from opfor.engine.world import Figure, World
from opfor.maps.board import Board
from opfor.maps.zones.board import ZoneBoard


class Flashpoint(Game):
    id = "flashpoint"
    title = "Earth Under Siege: Flashpoint"
    package = __package__
    number = 3
    board_kind, turn, wound = ZoneBoard.kind, "round", ("damage", "damage")
    campaign = "World Killer"
    sides = {core.OPERATIVES: "Operatives", core.XETHAN: "Xethan"}  # noqa: RUF012
    rules = core.rules
    steps = (core.MOVEMENT, core.ACTIVATION, core.SHOVE)
    health = "health"
    marks = core.MARKS
    single_marks = (core.ON_POINT, "objective", "devastator")
    underfoot = (core.DOWNED,)
    borrowed = ("display", "empowered")

    def play_turn(self, draft: Draft) -> None:
        if draft.turn == 1:
            draft.then(setting_up.draw_complications)
        draft.then(operative_phase)
        draft.then(enemy_phase.enemy_phase)

    def opponent_turn(self, draft: Draft) -> None:
        draft.then(enemy_phase.moves_and_attacks)

    def completed(self, spec: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.completed(spec, self.data.entries("card"))

    def settled(self, world: World, figure: Figure) -> Figure:
        figure = setting_up.with_role(world, figure)
        if figure.type == core.TRUCK:
            return roads.parked(world, figure)
        if figure.type in core.GUARD_BLIPS:
            return figure._replace(marks={**figure.marks, core.GUARD: 1})
        aboard = (figure.at in roads.parked(world, truck).footprint for truck in core.of_type(world, core.TRUCK))
        if core.is_rider(figure) and not any(aboard):
            figure = figure._replace(marks={k: v for k, v in figure.marks.items() if k not in (core.CAB, core.CARGO)})
        if world.base(figure, "large"):
            return moving.arrived(world, figure, _anchor(core.zones(world), figure.at or ""))
        return spawning.empowered(world, figure)

    def faults(self, mission: Mission, board: Board) -> list[str]:
        """A mission's `roads` are places that a truck drives through in turn. Its `large` places need a footprint."""
        assert isinstance(board, ZoneBoard)
        found, stops = [], [board.places[place][0] for place in mission.spec.get("roads", ())]
        off_road = frozenset(
            name
            for name, border in board.borders.items()
            if name in board.fences or not all(roads.is_road(board, zone) for zone in border.between)
        )
        if lost := [zone for zone in stops[1:] if zone not in board.steps_to(stops[:1], off_road)]:
            found.append(f"A truck cannot drive from {stops[0]} to {lost[0]}: it needs paved zones, with no tower.")
        for zone in (zone for place in mission.spec.get("large", ()) for zone in board.places[place]):
            if not any(zone in footprint for footprint in board.footprints.values()):
                found.append(f"{zone} needs to be one of four zones that meet at a corner, for a large figure.")
        return found

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        return briefing.sections(setup)

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        return Sight(world).sees_zone(figure, location)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        mine = figure.side == core.OPERATIVES
        barred = moving.locked_doors(world) | (moving.whole_fences(world) if mine else frozenset())
        steps = core.zones(world).steps_to(locations, barred, world.setting("diagonals"))
        if mine:
            journeys = Planner(world, figure).journeys(tokens_left(world, figure, MOVEMENT_TOKEN))
            ways = {zone: journey.acts for zone, journey in journeys.items()}
        else:
            ways = enemies.reach(world, figure)
        nearer = [zone for zone in ways if steps.get(zone, 999) < steps.get(figure.at or "", 999)]
        return order(figure, ways[min(nearer, key=steps.__getitem__)]) if nearer else None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        action = world.rules.actions.get(do)
        line = action.line if isinstance(action, Attack) else world[attacks.USING]
        return attacks.strength(attacks.Weapon(world, figure, line), target).odds()

    def damage(self, draft: Draft, target: str, dice: int, bonus: int, cause: str) -> None:
        """Nothing is rolled: each die, and the bonus, is one damage."""
        damage.hurt(draft, target, max(0, dice + bonus), cause)

    def bring_in(self, draft: Draft, kind: str, count: int) -> None:
        for _ in range(count):
            if kind in core.PATROLS:
                alarm.add_to_pool(draft, kind, "By the card")
            elif points := spawning.deploy_points(draft):
                spawning.deploy(draft, kind, points[0])

    def push(self, draft: Draft, target: str, by: int) -> None:
        """Figures have no facing here, so there is no ahead or back."""

    def place_token(self, draft: Draft, name: str, location: str | None) -> None:
        if name == core.INVESTIGATE.name and location:
            alarm.investigate(draft, location)
        else:
            super().place_token(draft, name, location)


def _anchor(board: ZoneBoard, zone: str) -> str:
    """Where a large figure stands when it is set down on a zone."""
    return (
        zone if zone in board.footprints else next((a for a, under in board.footprints.items() if zone in under), zone)
    )
