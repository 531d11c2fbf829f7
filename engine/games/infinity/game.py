"""Infinity as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from opfor.engine.draft import Draft
from opfor.engine.game import Game, Lines
from opfor.engine.games.infinity import core, moving, odds, pools, setting_up, sight, skills, turns
from opfor.engine.mission import Mission
from opfor.engine.questions import Option
from opfor.engine.setups import Setup
from opfor.engine.sources import PRINTED
from opfor.engine.trackers import PHASE
from opfor.engine.world import NEUTRAL, Figure, World
from opfor.maps.board import Board
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard
from opfor.maps.table.routes import length


class Infinity(Game):
    id = "infinity"
    title = "Infinity"
    package = __package__
    number = 5
    board_kind, turn = TableBoard.kind, "round"
    sides = {core.SIDE_A: "Side A", core.SIDE_B: "Side B"}  # noqa: RUF012
    plural = False
    rules = core.rules
    steps = core.STEPS
    health, base = "w", "base"
    marks = core.MARKS
    single_marks, single_marks_of_a_side = ("main_box",), ("datatracker", "authorized")
    underfoot = (core.UNCONSCIOUS,)
    calculator = odds.CALCULATOR

    def after_set_up(self, draft: Draft) -> None:
        draft.then(setting_up.begin)

    def play_turn(self, draft: Draft) -> None:
        draft.then(turns.play_round)

    def opponent_turn(self, draft: Draft) -> None:
        """One order. Unless a position says otherwise, the pool holds one for each trooper."""
        side = draft.setup.sheet.opponent
        setting_up.set_out_the_props(draft)
        draft.set(PHASE, side)
        if pools.ORDERS.name not in draft.values:
            draft.set(pools.ORDERS, len(core.troopers(draft, side)))
        draft.then(_one_order, side)

    def completed(self, spec: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.completed(spec, self.data)

    def furnished(self, mission: Mission, board: Board) -> Board:
        assert isinstance(board, TableBoard)
        return board.furnished(setting_up.furniture(mission.spec))

    def settled(self, world: World, figure: Figure) -> Figure:
        if figure.side == NEUTRAL:
            return figure._replace(facing="", name=figure.name or world.title(figure))
        at = figure.at and moving.clear_of_terrain(world, figure, figure.at)
        return figure._replace(at=at, name=figure.name or f"{world.title(figure)} {figure.id.upper()}")

    def faults(self, mission: Mission, board: Board) -> list[str]:
        assert isinstance(board, TableBoard)
        if board.size != (48, 48):
            return ["The table must be 48 inches square."]
        scenery = TableBoard(piece for piece in board.pieces if not piece.fixed).routes(0.5, frozenset())
        props = {prop["name"]: parts.xy(prop["at"]) for prop in mission.spec.get("props", ())}
        return [
            f"Terrain covers {name}, at {parts.location(*at)}." for name, at in props.items() if not scenery.fits(at)
        ]

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        data, props = setup.data, setup.mission.spec.get("props", ())
        return {
            "Set-up": [(f"{prop['name']}: at {prop['at']}.", prop.get("source", PRINTED)) for prop in props],
            "Terrain": [*_terrain(setup)],
            "Models": [*_models(setup)],
            "Weapons": [line for weapon in data.entries("weapon") for line in data.described(f"weapon.{weapon}")],
        }

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        other = next(iter(world.at(location)), Figure("", "trooper", "", location))
        return bool(figure.at and sight.lines_to(world, figure, other, [location]))

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        ways = [way for at in locations if (way := moving.path(world, figure, at))]
        to = moving.toward(world, figure, min(ways, key=length), sum(skills.allowance(world, figure))) if ways else None
        return Option("go", (figure.id, to)) if to else None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        return list(world.rules.actions[do if do == skills.STRIKE else skills.SHOOT].odds(world, figure, target.id))


def _terrain(setup: Setup) -> Iterator[tuple[str, str]]:
    """So that the table can be laid out with a tape measure."""
    board = setup.boards[0]
    assert isinstance(board, TableBoard)
    for piece, area in zip(board.pieces, board.polygons, strict=True):
        if not piece.fixed:
            west, north, east, south = area.bounds
            where = f"{west:g} to {east:g} inches from the west edge, {north:g} to {south:g} from the north"
            yield f"{piece.name or 'a piece'} ({piece.kind}): {where}.", setup.mission.source_of(board)


def _models(setup: Setup) -> Iterator[tuple[str, str]]:
    data = setup.data
    yield from (
        (f"{text} (for any trooper that gives no other)", mark) for text, mark in data.described("type.trooper")
    )
    for kind in setup.mission.spec["roster"]:
        line = data.table(f"type.{kind}")
        if line["side"] == NEUTRAL:
            yield from data.described(f"type.{kind}")
        elif line.get("points"):
            yield from ((f"{kind.upper()} {text}", mark) for text, mark in data.described(f"type.{kind}"))


def _one_order(draft: Draft, side: str) -> None:
    turns.next_order(draft, side, once=True)
