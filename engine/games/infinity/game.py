"""Infinity's `Game`: how the engine sets it up, plays a round, and briefs the player."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from opfor.engine.content.game import Game, Lines, Terms
from opfor.engine.content.mission import mission_of
from opfor.engine.core import PUBLIC, RULING, YOURS, Draft, Figure, Mode, Option, Question, Setup, World
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.state import Step
from opfor.engine.core.trackers import PHASE, RESUME_AT
from opfor.engine.games.infinity import files
from opfor.engine.games.infinity.army import slots
from opfor.engine.games.infinity.army.library import InfinityArmies, warnings_of
from opfor.engine.games.infinity.army.lists import USUAL_POINTS
from opfor.engine.games.infinity.army.table import army_table
from opfor.engine.games.infinity.calculator import CALCULATOR
from opfor.engine.games.infinity.rules import adding as adding
from opfor.engine.games.infinity.rules import arrivals as arrivals
from opfor.engine.games.infinity.rules import charts as charts
from opfor.engine.games.infinity.rules import (
    core,
    forecasts,
    moving,
    mustering,
    open_information,
    ordering,
    orders,
    pools,
    resuming,
    roster,
    setting_up,
    sight,
    third_edition,
    turns,
)
from opfor.engine.games.infinity.rules.aros import Reacting
from opfor.engine.games.infinity.rules.declaring import Declaring
from opfor.engine.games.infinity.rules.reserves import YET_TO_ARRIVE
from opfor.engine.games.infinity.rules.skills import synchronizing as synchronizing
from opfor.engine.games.infinity.rules.skills import treatment as treatment
from opfor.engine.games.infinity.rules.skills.skill import deed_in
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.commands import Forecast
from opfor.engine.tactics.positions import UNDER_WAY
from opfor.maps.board import Board
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard
from opfor.maps.table.routes import length


class Infinity(Game):
    id = "infinity"
    title = "Infinity"
    package = __package__
    number = 5
    board_kind = TableBoard.kind
    sides = {core.SIDE_A: "Side A", core.SIDE_B: "Side B"}
    rules = core.rules
    spec = InfinitySpec
    terms = Terms(
        "round",
        plural=False,
        base="base",
        marks=core.MARKS,
        underfoot=(core.UNCONSCIOUS,),
        single_marks={"main_box": "game", "datatracker": "side", "authorized": "side"},
        confirms=False,
    )
    steps, set_up_choices = core.STEPS, resuming.SET_UP_CHOICES
    health = "w"
    down_mark = core.UNCONSCIOUS
    calculator, deals = CALCULATOR, 1
    armies = InfinityArmies()
    migrations, edition = (files.migrate_world,), 2
    order_varies, absences, phase_trackers = True, (YET_TO_ARRIVE,), tuple(pool.name for pool in pools.POOLS.values())

    def play_turn(self, draft: Draft) -> None:
        draft.then(turns.play_round)

    def resume_turn(self, draft: Draft, stage: str) -> None:
        if stage in core.SIDES and pools.ORDERS.name in draft.values:
            draft.set(UNDER_WAY, True)
        draft.then(turns.play_round, stage == core.other(draft[turns.FIRST]))

    def stage_of(self, turn: Sequence[World]) -> tuple[str, str]:
        return super().stage_of(turn)[0], turn[-1][turns.FIRST]

    def can_restart_at(self, world: World) -> bool:
        return bool(world.turn and not orders.current(world).figure)

    def opponent_turn(self, draft: Draft) -> None:
        """Play one order. Unless a position says otherwise, the pool holds one for each trooper."""
        side = draft.setup.info.opponent
        setting_up.set_out_the_props(draft)
        draft.set(PHASE, side)
        if pools.ORDERS.name not in draft.values or draft[RESUME_AT] not in ("", side):
            for group, pool in pools.POOLS.items():
                draft.set(pool, sum(core.group_of(draft, trooper) == group for trooper in core.troopers(draft, side)))
        draft.then(ordering.next_order, side, True)

    def complete_mission(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.with_defaults(document)

    def complete_facts(self, spec: InfinitySpec, name: str, data: Data) -> Mapping[str, Fact]:
        return mustering.army_facts(spec, name, data)

    def complete_position(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return files.complete_position(document)

    def migrate_numbers(self, tables: Mapping[str, Any], general: Mapping[str, Any]) -> Mapping[str, Any]:
        return slots.without_slots(tables, general)

    def migrate_facts(self, facts: Mapping[str, Fact]) -> Mapping[str, Fact]:
        return files.migrate_facts(facts)

    def migrate_types(self, names: Sequence[str]) -> Mapping[str, Fact]:
        return files.slot_types(names)

    def take_up(self, turn: Sequence[World]) -> Step | None:
        return third_edition.taking_up(turn)

    def add_mission_terrain(self, spec: InfinitySpec, board: Board) -> Board:
        assert isinstance(board, TableBoard)
        return board.with_fixed_terrain(setting_up.mission_terrain(spec, board))

    def bring_in(self, draft: Draft, kind: str, copies: int, entry: str) -> None:
        for _ in range(copies):
            draft.then(setting_up.bring_in, kind, entry)

    def may_skirmish(self, data: Data, kind: str) -> bool:
        return data.behaves_as("type", kind) in core.TROOPER.values()

    def check_board(self, world: World) -> list[str]:
        board = world.board
        assert isinstance(board, TableBoard)
        sizes = list(setting_up.TABLES.values()) if len(InfinitySpec.of(world).maps) != 1 else [(48, 48)]
        if board.size not in sizes:
            return [f"The table must be {' or '.join(f'{width} by {length}' for width, length in sizes)} inches."]
        scenery = TableBoard((piece for piece in board.pieces if not piece.fixed), size=board.size).routes(
            0.5, frozenset()
        )
        props = {prop.name: parts.xy(prop.at) for prop in InfinitySpec.of(world).props}
        return [
            f"Terrain covers {name}, at {parts.location(*at)}." for name, at in props.items() if not scenery.fits(at)
        ]

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        props, is_measured = InfinitySpec.of(setup).props, setup.mode is not Mode.QUICK
        return {
            "Set-up": [(f"{prop.name}: at {prop.at}.", prop.source) for prop in props if is_measured],
            "Terrain": [*_terrain_lines(setup)] if is_measured else [],
            "Armies": [*_army_lines(setup)],
            "Models": [
                line
                for kind in InfinitySpec.of(setup).roster
                if kind not in sight.CLOUDS and kind not in core.TROOPER.values()
                for line in setup.data.described(f"type.{kind}")
            ],
        }

    def profile(self, world: World, figure: Figure) -> Sequence[tuple[str, str]]:
        return list(open_information.profile_lines(world, figure))

    def forecasts(self, question: Question, option: Option) -> Sequence[Forecast]:
        if isinstance(question, Reacting):
            return forecasts.forecasts(question.world, question.deed_for(option))
        if isinstance(question, Declaring) and option != question.finish:
            return forecasts.forecasts(question.world, deed_in(question.world, option))
        return ()

    def map_in_use(self, setup: Setup) -> int:
        return _map_in_use(setup)

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        other = next(iter(world.at(location)), Figure("", core.CIVILIAN, "", location))
        return bool(figure.at and sight.lines_to(world, figure, other, [location]))

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        if figure.at is None:
            return None
        ways = [way for at in locations if (way := moving.path(world, figure, at))]
        to = (
            moving.toward(world, figure, min(ways, key=length), sum(moving.moves_left(world, figure))) if ways else None
        )
        return Option("go", (figure.id, to)) if to else None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        return list(actions_in(world)[do if do == orders.STRIKE else orders.SHOOT].odds(world, figure, target.id))


def _map_in_use(setup: Setup) -> int:
    given = (mustering.given_list(setup.data, side) for side in core.SIDES)
    limit = max((army.limit for army in given if army), default=0) or USUAL_POINTS
    return setting_up.map_for(World.blank(setup).with_values({roster.LIMITS[core.SIDE_A].name: limit}))


def _terrain_lines(setup: Setup) -> Iterator[tuple[str, str]]:
    """Briefing lines that say where each piece of terrain goes, for a player with a tape measure."""
    board = setup.boards[_map_in_use(setup)]
    assert isinstance(board, TableBoard)
    for piece, area in zip(board.pieces, board.polygons, strict=True):
        if not piece.fixed:
            west, north, east, south = area.bounds
            where = f"{west:g} to {east:g} inches from the west edge, {north:g} to {south:g} from the north"
            height = f"{piece.height:g} inches high" if piece.height else piece.kind
            yield f"{piece.name or 'a piece'} ({height}): {where}.", mission_of(setup).source_of(board)


def _army_lines(setup: Setup) -> Iterator[tuple[str, str]]:
    """The player's own list in full. Of the enemy's, only the faction is Open Information."""
    table = army_table()
    for side in core.SIDES:
        army, name = mustering.given_list(setup.data, side), setup.info.sides[side]
        usual = InfinitySpec.of(setup).factions.get(side)
        faction = table.factions.get(army.faction) if army else table.faction(usual) if usual else None
        if not (army and army.groups):
            builds = "OpFor builds a list" if army else "unless you give a list, OpFor builds one"
            yield f"{name}: {builds} of {faction.name if faction else 'some faction'}.", RULING
            continue
        yield f"{name}: {faction.name if faction else army.name}, {army.limit} points.", YOURS
        if side != setup.info.player:
            continue
        for number, group in enumerate(army.groups, 1):
            yield f"Combat Group {number}: {'; '.join(entry.label for entry in group)}.", YOURS
        yield from ((warning, YOURS) for warning in warnings_of(army, table))
        if manual := army.manual(table):
            yield f"Left to you: {', '.join(manual)}.", RULING
    yield InfinityArmies().table_credit(), PUBLIC


@core.rules.on_placement
def _adjust_placed_figure(world: World, figure: Figure) -> Figure:
    if figure.side == NEUTRAL:
        return figure._replace(facing="", name=figure.name or world.title(figure))
    at = figure.location if world.is_quick else moving.clear_of_terrain(world, figure, figure.location)
    return figure._replace(at=at, name=figure.name or f"{world.title(figure)} {figure.id.upper()}")
