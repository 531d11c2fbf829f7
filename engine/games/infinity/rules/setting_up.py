"""Setting up: what every mission's file has in common, its table and markers, and the initiative."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from opfor.engine.content.mission import mission_of
from opfor.engine.core import PRINTED, PUBLIC, RULING, YOURS, Choose, Draft, Figure, Mode, Option, Tracker, World
from opfor.engine.core.events import Noted, Remarked, Warned
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.rules import DEPLOYMENT, SET_UP
from opfor.engine.games.infinity.rules import (
    core,
    deployment_phase,
    directions,
    moving,
    mustering,
    odds,
    pools,
    quick,
    rolls,
    roster,
    scoring,
    sight,
    turns,
)
from opfor.engine.games.infinity.rules.core import SIDES, rules
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.maps.names import slug
from opfor.maps.no_board import ANYWHERE
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard
from opfor.maps.table.parts import BUILDING, ZONE, Piece, rectangle

NARROW_GATE = 1.2
"""The width of a Narrow Gate, in inches."""
_WALL = 0.3
INITIATIVE = Tracker[str]("initiative", core.SIDE_A)
"""The side that won the initiative."""
TABLE_LAID = "table laid"
"""The moment for markers whose places turn on the size of the table."""
_FIRST, _SECOND = Option("first", label="play first"), Option("second", label="play second")
_KEEP_DEPLOYMENT = Option("deploy", label="deploy second, and leave the choice of turns to the other side")
_COMPASS = "Side A's edge is south."
TABLES = {150: (24, 32), 250: (32, 48), 400: (48, 48)}
"""The width and the length of the table for a game of up to so many points."""

core.cite(
    "Initiative and Deployment",
    "Lieutenants roll WIP face to face. The winner chooses the order of turns or of deployment, and the loser has the "
    "other choice.",
)
rules.note("Side A has the south edge. Whoever has the choice of deployment deploys second.", RULING)


def with_defaults(spec: Mapping[str, Any]) -> dict[str, Any]:
    """Return a mission's file with the sides, roster and marks that every mission shares."""
    kinds = [*core.TROOPER.values(), *sight.CLOUDS, *(prop["type"] for prop in spec.get("props", ()))]
    listed = list(dict.fromkeys([*kinds, *spec.get("type", ()), *spec.get("roster", ())]))
    usual = {"player": core.SIDE_A, "opponent": core.SIDE_B, "either_side": True, "neutrals_only": True}
    usual |= {"either_side": False} if spec.get("like") else {"turn_cap": core.ROUNDS + 1, "last_turn": core.ROUNDS}
    return usual | dict(spec) | {"roster": listed, "uses": {"type": listed, "card": []}}


_USUAL_PLACES = {
    "objective": (21, 21, 27, 27),
    "start": (0, 44, 48, 48),
    "entry-1": (0, 0, 24, 4),
    "entry-2": (24, 0, 48, 4),
}
"""Where the places of an owner's mission are, on a table that has no zone of that name."""


def mission_terrain(spec: InfinitySpec, board: TableBoard) -> list[Piece]:
    named, (width, length) = {slug(piece.name) for piece in board.pieces if not piece.fixed}, board.size
    places = ((name, box) for name, box in _USUAL_PLACES.items() if name in spec.places and name not in named)
    pieces = [
        Piece(rectangle(*piece.box), piece.kind, piece.name, piece.gate, height=piece.height) for piece in spec.terrain
    ]
    zones = [
        Piece(rectangle(0, top, width, top + core.zone_depth(board)), ZONE)
        for top in (0, length - core.zone_depth(board))
    ]
    zones += [
        Piece(rectangle(*(n * side / 48 for n, side in zip(box, board.size * 2, strict=True))), ZONE, name)
        for name, box in places
    ]
    return [*zones, *pieces, *(_objective_room(spec.objective_room == "closed") if spec.objective_room else ())]


def _objective_room(closed: bool) -> list[Piece]:
    """The Objective Room's walls: 8 inches square, mid-table, with a Narrow Gate in the middle of each."""
    half, pieces = NARROW_GATE / 2, []
    for sx, sy in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        corner = (half, 4), (4, 4), (4, half), (4 - _WALL, half), (4 - _WALL, 4 - _WALL), (half, 4 - _WALL)
        pieces.append(Piece(tuple((24 + sx * x, 24 + sy * y) for x, y in corner), BUILDING, "Objective Room"))
    near, far, low, high = 20, 28 - _WALL, 24 - half, 24 + half
    gates = {
        "north": (low, near, high, near + _WALL),
        "south": (low, far, high, far + _WALL),
        "west": (near, low, near + _WALL, high),
        "east": (far, low, far + _WALL, high),
    }
    return pieces + [Piece(rectangle(*box), BUILDING, f"{way} gate", gate=True) for way, box in gates.items() if closed]


def place_neutral(draft: Draft, kind: str, at: str, figure_id: str, name: str) -> Figure:
    """Place a marker or a neutral, with no facing, without telling the player."""
    return draft.settle(Figure(figure_id, kind, NEUTRAL, ANYWHERE if draft.is_quick else at, name=name))


def set_out_the_props(draft: Draft) -> None:
    draft.reach(TABLE_LAID)
    for prop in InfinitySpec.of(draft).props:
        if prop.id not in draft.figures:
            figure = place_neutral(draft, prop.type, prop.at, prop.id, prop.name)
            if draft.setup.mode not in (Mode.POSITION, Mode.QUICK):
                directions.announce(draft, figure)


@rules.at(SET_UP, source=PRINTED)
def _set_up(draft: Draft) -> None:
    draft.then(mustering.muster)
    draft.then(_lay_the_table)


def points_of_the_game(world: World) -> int:
    """The size of the game, to the nearest 50 points."""
    points = world.setting("points") or max(pools.limit(world, side) for side in SIDES)
    return int(min(400, max(150, (points + 24) // 50 * 50)))


def size_for_the_points(world: World) -> parts.Point:
    return next(size for most, size in TABLES.items() if points_of_the_game(world) <= most)


def map_for(world: World) -> int:
    """Which of a mission's tables is used: the owner's own come first, and then the one of the size for the points."""
    size, mission = size_for_the_points(world), mission_of(world)
    misfits = [
        (mission.source_of(board) is not YOURS, cast(TableBoard, board).size != size) for board in world.setup.boards
    ]
    return misfits.index(min(misfits))


def _lay_the_table(draft: Draft) -> None:
    if len(draft.setup.boards) > 1:
        if not draft.is_quick:
            draft.change_map(map_for(draft))
        size = size_for_the_points(draft) if draft.is_quick else core.table(draft).size
        draft.emit(
            Noted(f"The table is {size[0]:g} inches wide, and {size[1]:g} from Side A's edge to Side B's.", PUBLIC)
        )
    set_out_the_props(draft)
    if draft.is_quick and (props := InfinitySpec.of(draft).props):
        kinds = Counter(
            prop.name if prop.type in ("console", "civilian") else draft.data[f"type.{prop.type}.name"]
            for prop in props
        )
        listed = ", ".join(f"{n} x " * (n > 1) + name for name, n in kinds.items())
        draft.emit(Noted(f"Set the table up by the mission's sheet, with: {listed}. {_COMPASS}", PRINTED))


def bring_in(draft: Draft, kind: str, entry: str) -> None:
    """Put a new trooper down in a place or, with none, at the middle of its own edge."""
    side = draft.data.stats[kind]["side"]
    if side not in SIDES:
        draft.spawn(kind, at=draft.place(entry)[0] if entry else draft.board.locate("24,24"))
        return
    roster.note(draft, side, key := roster.free_id(draft, side), **mustering.card_of_type(draft, kind))
    _put_in_place(draft, roster.enter(draft, side, key, None), entry)


def _put_in_place(draft: Draft, trooper: Figure, place: str) -> None:
    if draft.is_quick:
        where = f"in {draft.setup.info.place_label(place)}" if place else "on its own edge of the table"
        directions.announce(draft, draft.put(trooper._replace(at=ANYWHERE)), where)
        return
    width, length = core.table(draft).size
    middle = parts.xy(draft.place(place)[0]) if place else (width / 2, length - 2 if trooper.side == core.SIDE_A else 2)
    if at := moving.nearest_free(draft, trooper, middle):
        directions.announce(draft, draft.put(trooper._replace(at=at)))
    else:
        draft.emit(Warned(f"There is no room for {draft.who(trooper)}, so it does not arrive."))
        draft.forget(trooper.id)


@rules.at(core.DEPLOYED, source=YOURS)
def _send_troopers_to_their_posts(draft: Draft) -> None:
    for side in SIDES:
        for figure in draft.on_board(side):
            if place := core.secret_card(draft, figure).get("post"):
                _put_in_place(draft, figure, place)


def _leaders_wip(world: World, side: str) -> int:
    cards = list(world[roster.ROSTER[side]].values())
    return int(max(card["wip"] for card in [card for card in cards if "Lieutenant" in card["skills"]] or cards))


def _roll_for_the_initiative(draft: Draft) -> str:
    """Return the side that wins the roll."""
    needs = [max(1, _leaders_wip(draft, side)) for side in SIDES]
    prompt = f"Roll a d20 for each Lieutenant, Side A's first, needing {needs[0]} and {needs[1]}."
    outcomes = [Option("wins", (side,), label=f"{core.side_name(draft, side)} wins") for side in SIDES]
    while (answer := rolls.roll(draft, "initiative", 2, prompt, "", outcomes)).do == "rolled":
        a, b = (odds.value(int(face), need) for face, need in zip(answer.args, needs, strict=True))
        told = (
            f"{core.side_name(draft, side)} rolls {face} on WIP {need}"
            for side, face, need in zip(SIDES, answer.args, needs, strict=True)
        )
        draft.emit(Remarked(f"For the initiative, {', and '.join(told)}.{' They roll again.' * (a == b)}", PUBLIC))
        if a != b:
            return core.SIDE_A if a > b else core.SIDE_B
    return answer.args[0]


@rules.at(DEPLOYMENT, source=PUBLIC)
def _settle_the_initiative(draft: Draft) -> None:
    draft.then(_settle_who_goes_first, InfinitySpec.of(draft).initiative or _roll_for_the_initiative(draft))


def _settle_who_goes_first(draft: Draft, winner: str) -> None:
    chooser, chosen = winner, _choose_the_turns(draft, winner, has_the_initiative=True)
    if chosen == _KEEP_DEPLOYMENT:
        chooser = core.other(winner)
        chosen = _choose_the_turns(draft, chooser, has_the_initiative=False)
    draft.set(INITIATIVE, winner)
    draft.set(turns.FIRST, leader := chooser if chosen == _FIRST else core.other(chooser))
    plays = " and plays first" if leader == chooser else f" first, and {core.side_name(draft, leader)} plays first"
    draft.emit(
        Noted(f"{core.side_name(draft, winner)} has the initiative. {core.side_name(draft, chooser)} deploys{plays}.")
    )
    draft.then(_deploy_both_sides, chooser)


def _deploy_both_sides(draft: Draft, first: str) -> None:
    sides = first, core.other(first)
    for side in sides:
        if draft.is_quick:
            draft.then(quick.deploy, side)
        else:
            draft.then(deployment_phase.deploy, side, True, side == draft[turns.FIRST])
        draft.reach(deployment_phase.SIDE_DEPLOYED)
    for side in sides:
        if not draft.is_quick:
            draft.then(deployment_phase.deploy, side, False)
            draft.then(deployment_phase.form_fireteams, side)
        draft.then(pools.name_a_lieutenant, side)
    draft.reach(core.DEPLOYED)
    draft.then(scoring.update_scores)


def _choose_the_turns(draft: Draft, side: str, *, has_the_initiative: bool) -> Option:
    options = [_FIRST, _SECOND, *[_KEEP_DEPLOYMENT] * has_the_initiative]
    has = "the initiative" if has_the_initiative else "the choice of turns"
    prompt = f"{core.side_name(draft, side)} has {has}. Does it play first or second? It then deploys first."
    return draft.ask(Choose("initiative", side, prompt, options, default=_FIRST, step=core.CHOOSE))
