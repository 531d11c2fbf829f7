"""Setting up: what every mission's file has in common, its markers, initiative and deployment."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from opfor.engine.content.forces import force_of
from opfor.engine.content.mission_spec import Member
from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, YOURS, Choose, Draft, Figure, Mode, Option, Tracker, World
from opfor.engine.core.data import Data
from opfor.engine.core.events import Noted, Warned
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.questions import PLAYER
from opfor.engine.core.rules import DEPLOYMENT, SET_UP
from opfor.engine.games.infinity.rules import (
    core,
    directions,
    marker_state,
    moving,
    odds,
    pools,
    quick,
    rolls,
    scoring,
    turns,
)
from opfor.engine.games.infinity.rules.core import SIDES, rules
from opfor.engine.games.infinity.rules.pointing import normalize_move, snap_tap
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics.commands import Deploying
from opfor.engine.tactics.corrections import shift_warning
from opfor.maps.errors import InputError
from opfor.maps.names import slug
from opfor.maps.no_board import ANYWHERE
from opfor.maps.table import parts
from opfor.maps.table.parts import BUILDING, ZONE, Piece, rectangle

NARROW_GATE = 1.2
"""The width of a Narrow Gate, in inches."""
_WALL = 0.3
INITIATIVE = Tracker[str]("initiative", core.SIDE_A)
"""The side that won the initiative."""
DEPLOYED = Option("end", label="they are deployed")
SIDE_DEPLOYED = "side deployed"
"""The moment after each side's deployment. The side that deploys second is not on the table at the first of them."""
_FIRST, _SECOND = Option("first", label="play first"), Option("second", label="play second")
_KEEP_DEPLOYMENT = Option("deploy", label="deploy second, and leave the choice of turns to the other side")
_POSTS = Tracker[tuple[tuple[str, str], ...]]("posts", ())
"""Each trooper that an owner's mission starts in a place of its own, and that place."""
_COMPASS = "Side A's edge is south."
_NUDGE = 1.2
"""In inches: how far a reported point may be moved, so that a base which is just inside terrain stands beside it."""

rules.note(
    "The table is 48 inches square, and each side deploys within 12 inches of its edge, with 300 points.", PRINTED
)
rules.note(
    "Lieutenants roll WIP face to face for the initiative. The winner chooses the order of turns or of deployment, and "
    "the loser has the other choice.",
    PUBLIC,
)
rules.note(
    "Side A has the south edge. Whoever has the choice of deployment deploys second, and the opponent holds no trooper "
    "back. To hold one of yours back, correct its place once the opponent has deployed.",
    STAND_IN,
)


def trooper_types(data: Data, side: str) -> list[str]:
    return [kind for kind in data.entries("type") if data[f"type.{kind}.side"] == side and kind != "trooper"]


def with_defaults(spec: Mapping[str, Any], data: Data) -> dict[str, Any]:
    """Return a mission's file with the sides, roster and marks that every mission shares."""
    kinds = [
        *(kind for side in SIDES for kind in trooper_types(data, side)),
        *(prop["type"] for prop in spec.get("props", ())),
    ]
    roster = list(dict.fromkeys([*kinds, *spec.get("type", ()), *spec.get("roster", ())]))
    usual = {"player": core.SIDE_A, "opponent": core.SIDE_B, "either_side": True, "neutrals_only": True}
    usual |= {"either_side": False} if spec.get("like") else {"turn_cap": core.ROUNDS + 1, "last_turn": core.ROUNDS}
    uses, marks = {"type": ["trooper", *roster], "card": []}, {**marker_state.MARKS, **spec.get("marks", {})}
    return usual | dict(spec) | {"roster": roster, "uses": uses, "marks": marks}


_USUAL_PLACES = {
    "objective": (21, 21, 27, 27),
    "start": (0, 44, 48, 48),
    "entry-1": (0, 0, 24, 4),
    "entry-2": (24, 0, 48, 4),
}
"""Where the places of an owner's mission are, on a table that has no zone of that name."""


def mission_terrain(spec: InfinitySpec, scenery: Sequence[Piece]) -> list[Piece]:
    named = {slug(piece.name) for piece in scenery if not piece.fixed}
    places = ((name, box) for name, box in _USUAL_PLACES.items() if name in spec.places and name not in named)
    pieces = [Piece(rectangle(*piece.box), piece.kind, piece.name, piece.gate) for piece in spec.terrain]
    zones = [Piece(rectangle(0, top, 48, top + core.DEPTH), ZONE) for top in (0, 48 - core.DEPTH)]
    zones += [Piece(rectangle(*box), ZONE, name) for name, box in places]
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
    return draft.put(Figure(figure_id, kind, NEUTRAL, ANYWHERE if draft.is_quick else at, name=name))


def announce(draft: Draft, figure: Figure, in_quick_play: str = "") -> None:
    """Tell the player where a figure goes. `in_quick_play` says that with no measurement from the edges."""
    facing = f", facing {parts.in_words(figure.facing)}" if figure.facing else ""
    where = in_quick_play if draft.is_quick else directions.whereabouts(draft, figure)
    draft.emit(Noted(f"Place {draft.who(figure)}{facing}: {where}."))


def set_out_the_props(draft: Draft) -> None:
    for prop in InfinitySpec.of(draft).props:
        if prop.id not in draft.figures:
            figure = place_neutral(draft, prop.type, prop.at, prop.id, prop.name)
            if draft.setup.mode not in (Mode.POSITION, Mode.QUICK):
                announce(draft, figure)


@rules.at(SET_UP, source=PRINTED)
def _set_up(draft: Draft) -> None:
    set_out_the_props(draft)
    if draft.is_quick and (props := InfinitySpec.of(draft).props):
        kinds = Counter(
            prop.name if prop.type in ("console", "civilian") else draft.data[f"type.{prop.type}.name"]
            for prop in props
        )
        listed = ", ".join(f"{n} x " * (n > 1) + name for name, n in kinds.items())
        draft.emit(Noted(f"Set the table up by the mission's sheet, with: {listed}. {_COMPASS}", PRINTED))
    draft.then(_add_troopers)


def _new_trooper(world: World, kind: str, figure_id: str = "", name: str = "") -> Figure:
    """A trooper of a type. It has the type's id, and any more of that type are numbered after it."""
    ids = (f"{figure_id or kind}{f'-{number}' * (number > 1)}" for number in count(1))
    free, stats = next(name for name in ids if name not in world.figures), world.data.stats[kind]
    return Figure(free, kind, stats["side"], name=name or f"{stats['name']} {free.upper()}")


def bring_in(draft: Draft, kind: str, entry: str, figure: Figure | None = None) -> None:
    """Put a trooper down in a place or, with none, at the middle of its own edge."""
    trooper = figure or _new_trooper(draft, kind)
    if draft.is_quick:
        where = f"in {draft.setup.info.place_label(entry)}" if entry else "on its own edge of the table"
        announce(draft, draft.put(trooper._replace(at=ANYWHERE)), where)
        return
    middle = parts.xy(draft.place(entry)[0]) if entry else (24, 46 if trooper.side == core.SIDE_A else 2)
    if at := moving.nearest_free(draft, trooper, middle):
        announce(draft, draft.put(trooper._replace(at=at, facing="N" if trooper.side == core.SIDE_A else "S")))
    else:
        draft.emit(Warned(f"There is no room for {draft.who(trooper)}, so it does not arrive."))


@rules.at(core.DEPLOYED, source=YOURS)
def _send_troopers_to_their_posts(draft: Draft) -> None:
    for name, place in draft[_POSTS]:
        draft.then(bring_in, draft.figures[name].type, place, draft.figures[name])
    draft.set(_POSTS, ())


def _add_troopers(draft: Draft) -> None:
    """Add each side's troopers, off the table until they deploy: the mission's force, or else the side's whole list."""
    for side in SIDES:
        named = [member for member in force_of(draft) if draft.data.stats[member.type]["side"] == side]
        listed = (Member(type=kind) for kind in trooper_types(draft.data, side) if draft.data.stats[kind]["points"])
        if not (members := named or list(listed)):
            raise InputError(f"{core.side_name(draft, side)} has no trooper that is worth any points.")
        for member in (one for one in members for _ in range(one.copies)):
            trooper = draft.put(_new_trooper(draft, member.type, member.id, member.name))
            _check_bands(rolls.weapon_of(draft, trooper))
            if member.at:
                draft.set(_POSTS, (*draft[_POSTS], (trooper.id, member.at)))


def _check_bands(weapon: Mapping[str, Any]) -> None:
    limits, mods = weapon.get("limits", ()), weapon.get("mods", ())
    if len(limits) != len(mods):
        raise InputError(f"{weapon['name']} has {len(limits)} limits and {len(mods)} mods. Give one of each a band.")
    if list(limits) != sorted(set(limits)):
        raise InputError(f"{weapon['name']}: give the limits of its range bands from the shortest to the longest.")


def _leaders_wip(world: World, side: str) -> int:
    """The best WIP among a side's possible Lieutenants, so that the roll gives no secret away."""
    force = core.force(world, side)
    return int(max(world.base(f, "wip") for f in [f for f in force if world.base(f, "lieutenant")] or force))


@rules.at(DEPLOYMENT, source=PUBLIC)
def _roll_for_the_initiative(draft: Draft) -> None:
    winner = InfinitySpec.of(draft).initiative
    needs = {side: _leaders_wip(draft, side) for side in SIDES}
    while not winner:
        prompt = f"Roll a d20 for each Lieutenant, Side A's first, needing {' and '.join(map(str, needs.values()))}."
        outcomes = [Option("wins", (side,), label=f"{core.side_name(draft, side)} wins") for side in SIDES]
        answer = rolls.roll(draft, "initiative", 2, prompt, "", outcomes)
        if answer.do == "rolled":
            a, b = (odds.value(int(face), max(1, need)) for face, need in zip(answer.args, needs.values(), strict=True))
            winner = "" if a == b else SIDES[b > a]
        else:
            winner = answer.args[0]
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
    for side in (chooser, core.other(chooser)):
        for step in (quick.deploy,) if draft.is_quick else (_suggest_deployment, _deploy):
            draft.then(step, side)
        draft.then(pools.name_a_lieutenant, side)
        draft.reach(SIDE_DEPLOYED)
    draft.reach(core.DEPLOYED)
    draft.then(scoring.update_scores)


def _choose_the_turns(draft: Draft, side: str, *, has_the_initiative: bool) -> Option:
    options = [_FIRST, _SECOND, *[_KEEP_DEPLOYMENT] * has_the_initiative]
    has = "the initiative" if has_the_initiative else "the choice of turns"
    prompt = f"{core.side_name(draft, side)} has {has}. Does it play first or second? It then deploys first."
    return draft.ask(Choose("initiative", side, prompt, options, default=_FIRST, step=core.CHOOSE))


def why_cannot_deploy(world: World, figure: Figure, at: str) -> str | None:
    """The reason why a trooper cannot deploy at a point. A mission's ban comes first, as no skill avoids it."""
    if ban := world.ban(figure, core.DEPLOY, at):
        return ban
    (north, south), own = core.deployment_zone(world, figure.side), core.radius(world, figure)
    if not north + own - moving.SLACK <= parts.xy(at)[1] <= south - own + moving.SLACK:
        return "that is outside its Deployment Zone"
    return moving.obstruction(world, figure, parts.xy(at))


def _suggest_deployment(draft: Draft, side: str) -> None:
    """Suggest a deployment: spread across the zone, each trooper against terrain if there is any near."""
    force, board = draft.in_play(side), core.table(draft)
    north, south = core.deployment_zone(draft, side)
    spots = [(x, y) for x, y in board.spots.tolist() if north < y < south]
    front = north + 3 if side == core.SIDE_A else south - 3
    for index, figure in enumerate(force):
        ideal = board.size[0] * (index + 0.5) / len(force), front
        ranked = sorted(spots, key=lambda spot: math.dist(spot, ideal) + 3 * (spot[0] % 2 == spot[1] % 2 == 1))
        nearest = (parts.location(*spot) for spot in ranked)
        if not (at := next((at for at in nearest if not why_cannot_deploy(draft, figure, at)), None)):
            raise InputError(f"{board.name}: has no room for {draft.title(figure)} in its Deployment Zone.")
        draft.update(figure.id, at=at, facing="N" if side == core.SIDE_A else "S")


class Deployment(Deploying):
    step = core.DEPLOY

    def __init__(self, world: World, side: str) -> None:
        super().__init__("deploy", side, world, DEPLOYED)
        self.title = f"Deploy {core.side_name(world, side)}"

    @property
    def prompt(self) -> str:
        side, example = core.side_name(self.world, self.side or ""), f"{self.team[0].id} {self.team[0].at}"
        return (
            f"Deploy {side}: move any trooper, as in '{example}' (inches from the west edge, then from the north), "
            "then type 'end'."
        )

    def can_act(self, figure: Figure) -> bool:
        return bool(figure.at)

    def go(self, figure_id: str, location: str) -> Option:
        """The answer for a drag. On screen it snaps to a point that fits; at the table it is kept as reported."""
        figure = self.world.figures[figure_id]
        return super().go(
            figure_id, location if self.at_table else snap_tap(self.world, figure, location, contact=False)
        )

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return {}

    def objection(self, world: World, figure: Figure, reported: bool) -> str | None:
        return None if reported and self.at_table else why_cannot_deploy(world, figure, figure.location)

    def read(self, text: str) -> Option:
        return super().read(normalize_move(self.world, self.team, "", text))


def _set_trooper_down(draft: Draft, figure: Figure, reported: str) -> None:
    """Deploy a trooper. No route starts inside terrain, so one reported just inside is put beside it."""
    who, at = draft.who(figure), reported
    if not moving.routes(draft, figure).fits(parts.xy(reported)):
        at = moving.nearest_free(draft, figure, parts.xy(reported), _NUDGE) or reported
    if warning := shift_warning(draft, placed := draft.update(figure.id, at=at), reported):
        draft.emit(Warned(warning))
    if reason := why_cannot_deploy(draft, placed, at):
        draft.emit(Warned(f"By our board {who} could not deploy there: {reason}. Going by the table."))


def _deploy(draft: Draft, side: str) -> None:
    answer = draft.answer_to(lambda world: Deployment(world, side) if world.on_board(side) else None)
    given: Sequence[Option] = (answer.option, *answer.option.then) if answer else ()
    for part in given:
        if part.do == "go":
            _set_trooper_down(draft, draft.figures[part.args[0]], part.args[1])
    if answer and answer.by == PLAYER and side != draft.setup.info.player:
        draft.set(core.PEOPLE, SIDES)
    if answer and given[-1].do != DEPLOYED.do:
        draft.then(_deploy, side)
    elif answer and answer.by != PLAYER:
        for figure in draft.on_board(side):
            announce(draft, figure)
