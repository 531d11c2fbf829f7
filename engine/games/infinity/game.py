"""Infinity's `Game`: how the engine sets it up, plays a round, and briefs the player."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from opfor.engine.content.game import Game, Lines, Terms
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Draft, Figure, Mode, Option, Setup, World
from opfor.engine.core.data import Data
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.trackers import PHASE, RESUME_AT
from opfor.engine.games.infinity.rules import core, moving, odds, pools, setting_up, sight, skills, turns
from opfor.engine.games.infinity.rules import resuming as resuming  # registers its hooks
from opfor.engine.games.infinity.rules.reserves import YET_TO_ARRIVE
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics.actions import actions_in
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
    steps = core.STEPS
    health = "w"
    down_mark = core.UNCONSCIOUS
    calculator = odds.CALCULATOR
    order_varies, absences, phase_trackers = True, (YET_TO_ARRIVE,), (pools.ORDERS.name,)

    def play_turn(self, draft: Draft) -> None:
        draft.then(turns.play_round)

    def resume_turn(self, draft: Draft, stage: str) -> None:
        if stage in core.SIDES and pools.ORDERS.name in draft.values:
            draft.set(UNDER_WAY, True)
        draft.then(turns.play_round, stage == core.other(draft[turns.FIRST]))

    def stage_of(self, turn: Sequence[World]) -> tuple[str, str]:
        return super().stage_of(turn)[0], turn[-1][turns.FIRST]

    def opponent_turn(self, draft: Draft) -> None:
        """Play one order. Unless a position says otherwise, the pool holds one for each trooper."""
        side = draft.setup.info.opponent
        setting_up.set_out_the_props(draft)
        draft.set(PHASE, side)
        if pools.ORDERS.name not in draft.values or draft[RESUME_AT] not in ("", side):
            draft.set(pools.ORDERS, len(core.troopers(draft, side)))
        draft.then(turns.next_order, side, True)

    def complete_mission(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.with_defaults(document, self.data)

    def add_mission_terrain(self, spec: InfinitySpec, board: Board) -> Board:
        assert isinstance(board, TableBoard)
        return board.with_fixed_terrain(setting_up.mission_terrain(spec, board.pieces))

    def bring_in(self, draft: Draft, kind: str, copies: int, entry: str) -> None:
        for _ in range(copies):
            draft.then(setting_up.bring_in, kind, entry)

    def may_skirmish(self, data: Data, kind: str) -> bool:
        return bool(data.stats[kind].get("points"))

    def check_board(self, world: World) -> list[str]:
        board = world.board
        assert isinstance(board, TableBoard)
        if board.size != (48, 48):
            return ["The table must be 48 inches square."]
        scenery = TableBoard(piece for piece in board.pieces if not piece.fixed).routes(0.5, frozenset())
        props = {prop.name: parts.xy(prop.at) for prop in InfinitySpec.of(world).props}
        return [
            f"Terrain covers {name}, at {parts.location(*at)}." for name, at in props.items() if not scenery.fits(at)
        ]

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        data, props = setup.data, InfinitySpec.of(setup).props
        return {
            "Set-up": [(f"{prop.name}: at {prop.at}.", prop.source) for prop in props if setup.mode is not Mode.QUICK],
            "Terrain": [*_terrain_lines(setup)] if setup.mode is not Mode.QUICK else [],
            "Models": [*_model_lines(setup)],
            "Weapons": [line for weapon in data.entries("weapon") for line in data.described(f"weapon.{weapon}")],
        }

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        other = next(iter(world.at(location)), Figure("", "trooper", "", location))
        return bool(figure.at and sight.lines_to(world, figure, other, [location]))

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        ways = [way for at in locations if (way := moving.path(world, figure, at))]
        to = (
            moving.toward(world, figure, min(ways, key=length), sum(skills.moves_left(world, figure))) if ways else None
        )
        return Option("go", (figure.id, to)) if to else None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        return list(actions_in(world)[do if do == skills.STRIKE else skills.SHOOT].odds(world, figure, target.id))


def _terrain_lines(setup: Setup) -> Iterator[tuple[str, str]]:
    """Briefing lines that say where each piece of terrain goes, for a player with a tape measure."""
    board = setup.boards[0]
    assert isinstance(board, TableBoard)
    for piece, area in zip(board.pieces, board.polygons, strict=True):
        if not piece.fixed:
            west, north, east, south = area.bounds
            where = f"{west:g} to {east:g} inches from the west edge, {north:g} to {south:g} from the north"
            yield f"{piece.name or 'a piece'} ({piece.kind}): {where}.", mission_of(setup).source_of(board)


def _model_lines(setup: Setup) -> Iterator[tuple[str, str]]:
    data = setup.data
    yield from (
        (f"{text} (for any trooper that gives no other)", mark) for text, mark in data.described("type.trooper")
    )
    for kind in InfinitySpec.of(setup).roster:
        line = data.under(f"type.{kind}")
        if line["side"] == NEUTRAL:
            yield from data.described(f"type.{kind}")
        elif line.get("points"):
            yield from ((f"{kind.upper()} {text}", mark) for text, mark in data.described(f"type.{kind}"))


@core.rules.on_placement
def _adjust_placed_figure(world: World, figure: Figure) -> Figure:
    if figure.side == NEUTRAL:
        return figure._replace(facing="", name=figure.name or world.title(figure))
    at = figure.location if world.is_quick else moving.clear_of_terrain(world, figure, figure.location)
    return figure._replace(at=at, name=figure.name or f"{world.title(figure)} {figure.id.upper()}")
