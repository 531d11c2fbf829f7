"""Dropships, and each side's secret sabotage of one. A mission adds `rules` to its own, and a kind of `Departure`.

A Dropship is a marker with the id `dropship-a1` and so on, and its hull is the mission's terrain named after it.
Those pieces are gates, so that they can leave with it. The hatch is a screen, which gives the hold its Total Cover.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from opfor.engine.core import PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.sources import Source
from opfor.engine.core.trackers import Names
from opfor.engine.games.infinity.rules import civilians, core, deployment, moving, orders, roster, sight
from opfor.engine.games.infinity.rules.core import SIDES
from opfor.engine.games.infinity.rules.resolving import OrderEnded
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics import harm, positions, reports
from opfor.engine.tactics.actions import actions_in
from opfor.maps.names import slug
from opfor.maps.table import parts
from opfor.maps.table.board import TableBoard

rules = Rules()

DROPSHIP, SABOTAGE_ARO = "dropship", "sabotage-aro"
FLEETS = {side: tuple(f"{DROPSHIP}-{side[-1]}{number}" for number in (1, 2)) for side in SIDES}
EVERY_SHIP = [ship for fleet in FLEETS.values() for ship in fleet]
SHOWN = rules.track(Names("sabotage-shown", label="Sabotage shown", among=lambda _: EVERY_SHIP))
_LEAVING = Names("dropship-leaving")
_HOLD_BACK = Option("done", label="let it go")
_WALL = 0.3


class LiftedOff(Noted):
    """A Dropship leaves. The figures `aboard` are still on the table as a mission reacts to this."""

    side: str = ""
    """The pilot's side."""
    aboard: tuple[str, ...] = ()

    def credited(self, world: World, figure_id: str) -> str:
        """The side that evacuates a figure: its own or its controller's, and the pilot's if nobody holds it."""
        holder = civilians.leader(world, figure_id) or world.figures[figure_id]
        return holder.side if holder.side in SIDES else self.side


# The hull

rules.note("A Dropship has one hatch, and gives those inside Total Cover.", PRINTED)
rules.note(
    "The Dropship template is not to hand. Ours is 6 inches by 3, with a Wide Gate for a hatch at its inner end.",
    STAND_IN,
)
rules.note(
    "Dropships stand in the front corners of the Deployment Zones. A base must be wholly past the hatch to be inside.",
    RULING,
)


def _parts_of(board: TableBoard, ship_id: str) -> list[parts.Piece]:
    return [piece for piece in board.pieces if piece.fixed and slug(piece.name).startswith(ship_id)]


@lru_cache(32)
def _hull(board: TableBoard, ship_id: str) -> tuple[float, float, float, float]:
    """A Dropship's west, north, east and south edges."""
    xs, ys = zip(*(at for piece in _parts_of(board, ship_id) for at in piece.shape), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


@rules.at(SET_UP, source=STAND_IN, quick=False)
def _the_hatches_face_inward(draft: Draft) -> None:
    text = (
        "Each Dropship is 6 inches long and 3 wide, with its tail on the table's edge and its hatch at the other end."
    )
    draft.emit(Noted(text, STAND_IN))


def fleet(world: World, side: str) -> list[Figure]:
    """A side's Dropships that are still on the table."""
    return [ship for name in FLEETS.get(side, ()) if (ship := world.standing(name))]


def is_inside(world: World, figure: Figure, ship: Figure) -> bool:
    if not figure.at:
        return False
    (west, north, east, south), (x, y) = _hull(core.table(world), ship.id), core.point(figure)
    past_the_hatch = _WALL + core.radius(world, figure) - moving.SLACK
    west, east = (west, east - past_the_hatch) if west == 0 else (west + past_the_hatch, east)
    return west <= x <= east and north < y < south


@rules.forbid(deployment.COMBAT_JUMP, source=RULING)
def _nobody_lands_aboard(world: World, figure: Figure, at: str) -> str | None:
    is_aboard = any(is_inside(world, figure._replace(at=at), ship) for ship in core.of_type(world, DROPSHIP))
    return "nobody lands inside a Dropship" if is_aboard else None


def spots_aboard(world: World, figure: Figure, ship: Figure) -> tuple[str, ...]:
    """The free points inside a Dropship, with room for a civilian to follow."""
    x, y = core.point(ship)
    points = (parts.location(x + along, y) for along in (-1.2, 0, 1.2))
    return tuple(at for at in points if not moving.obstruction(world, figure, parts.xy(at)))


def those_who_see(draft: Draft, watchers: Sequence[Figure], ship: Figure) -> list[Figure]:
    """Those of a side's Specialists that see a Dropship. In quick play the first so many are taken to be they."""
    if not (draft.is_quick and watchers):
        return [watcher for watcher in watchers if is_in_sight(draft, watcher, ship)]
    prompt = f"How many Specialists of {draft.setup.info.called(watchers[0].side)} see {draft.who(ship)}?"
    amounts = reports.counts("see", len(watchers))
    asked = reports.HowMany("watchers", draft.setup.info.player, prompt, amounts, default=amounts[0])
    return list(watchers[: int(draft.ask(asked).args[0])])


def is_in_sight(draft: Draft, watcher: Figure, ship: Figure) -> bool:
    """True if a watcher sees any of a Dropship's hull. At the table, the player settles a close call."""
    west, north, east, south = _hull(core.table(draft), ship.id)
    across, down = (west - _WALL, (west + east) / 2, east + _WALL), (north - _WALL, (north + south) / 2, south + _WALL)
    points = [parts.location(x, y) for x in across for y in down]
    faced = [at for at in points if draft.board.has(at) and sight.in_arc(draft, watcher, at, 0)]
    speck = ship._replace(stats={"base": 10, "s": 2})
    seen = [line.target for line in sight.lines_to(draft, watcher, speck, faced)]
    for at in (seen or faced) if len(seen) < 2 else ():
        calls = draft[sight.CALLS]
        sight.settle_sight(draft, watcher, speck, [at])
        if draft[sight.CALLS] != calls:
            return bool(sight.line(draft, watcher, speck, target=at))
    return bool(seen)


@rules.on(OrderEnded, source=PRINTED, quick=False)
def _announce_boarding(draft: Draft, ended: OrderEnded) -> None:
    figure = draft.figures[ended.figure]
    for ship in core.of_type(draft, DROPSHIP):
        if is_inside(draft, figure, ship) and ship.id not in draft[_LEAVING]:
            draft.emit(Noted(f"{draft.who(figure)} is inside {draft.who(ship)}, in Total Cover.", PRINTED))


# Sabotage


def _sabotage_tracker(side: str) -> Names:
    ships = FLEETS[core.other(side)]

    def guess(world: World, random: Random) -> tuple[str, ...]:
        return (random.choice([ship for ship in ships if ship in world[SHOWN]] or ships),)

    # It has no label, which would put it on a screen that two players may share.
    return rules.track(Names(f"sabotaged-by-{side[-1]}", owner=side, guess=guess))


SABOTAGED = {side: _sabotage_tracker(side) for side in SIDES}
"""The enemy Dropship that each side has picked."""


@rules.at(core.DEPLOYED, source=PRINTED)
def each_side_sabotages(draft: Draft) -> None:
    """At deployment each side secretly picks one of the enemy's two Dropships as sabotaged."""
    for side in SIDES:
        draft.then(_pick_a_ship, side)


def _pick_a_ship(draft: Draft, side: str) -> None:
    def question(world: World) -> Choose | None:
        options = [
            Option("sabotage", (ship.id,), label=f"{world.who(ship)}, on the {_flank(world, ship)} edge")
            for ship in fleet(world, core.other(side))
        ]
        prompt = f"Which Dropship has {world.setup.info.called(side)} sabotaged? It stays secret."
        return Choose(f"sabotage:{side}", side, prompt, options, secret=True, step=core.CHOOSE) if options else None

    draft.set(SABOTAGED[side], draft.ask(question).args)


def _flank(world: World, ship: Figure) -> str:
    at = next(prop.at for prop in InfinitySpec.of(world).props if prop.id == ship.id)
    return "west" if parts.xy(at)[0] < 24 else "east"


rules.note(
    "Only the side that sabotaged a Dropship can stop it, by a Specialist that has not used its ARO on anything else.",
    RULING,
)


def specialists_with_an_aro(world: World, side: str) -> list[Figure]:
    """A side's Specialists that could still react to this order, the best first."""
    busy = {trooper.id for trooper in orders.acting(world)}
    able = (t for t in core.troopers(world, side) if core.is_able(t) and core.is_specialist(world, t))
    return sorted((trooper for trooper in able if trooper.id not in busy), key=lambda t: -core.profile(world, t).wip)


def saboteur(draft: Draft, ship: Figure, specialists: Sequence[Figure]) -> Figure | None:
    """The Specialist that tries to stop a Dropship, if its side has sabotaged the ship and chooses to show that."""
    if not specialists or ship.id in FLEETS[side := specialists[0].side]:
        return None
    sabotaged = ship.id in draft[SABOTAGED[side]]
    # Two people at one screen both see that a question is asked, so they are asked about either ship.
    if not (sabotaged or side in draft[core.PEOPLE]):
        return None

    def question(world: World) -> Choose | None:
        options = [
            Option("sabotage", (trooper.id,), label=f"{world.who(trooper)}, on WIP {world.base(trooper, 'wip')}")
            for trooper in specialists
            if core.is_able(world.figures[trooper.id])
        ]
        prompt = (
            f"Does {world.setup.info.called(side)} show a sabotage of {world.who(ship)}, and use an ARO to stop it?"
        )
        every = [*options * sabotaged, _HOLD_BACK]
        asked = Choose(SABOTAGE_ARO, side, prompt, every, default=every[0], secret=True, step=core.CHOOSE)
        return asked if options else None

    answer = draft.answer_to(question)
    if not answer or answer.option == _HOLD_BACK:
        return None
    trooper = roster.reveal(draft, answer.option.args[0])
    if ship.id not in draft[SHOWN]:
        draft.append(SHOWN, ship.id)
    draft.emit(Noted(f"{draft.who(ship)} was sabotaged! ARO: {draft.who(trooper)} tries to stop it.", PRINTED))
    return trooper


# Leaving


class Departure(Task):
    """A Short Skill inside any Dropship, which leaves as the order ends unless it `is_stopped`."""

    kinds = (DROPSHIP,)
    wip_modifier, is_personal = AUTOMATIC, True
    too_far = "it is not inside"
    removal: Source = RULING
    """The source of the rule that the ship and all inside it leave the table."""

    def is_stopped(self, draft: Draft, figure: Figure, ship: Figure) -> bool:
        raise NotImplementedError

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        return is_inside(world, figure, thing)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        if not self.is_stopped(draft, figure, thing):
            draft.set(_LEAVING, (thing.id,))


def passengers(world: World, ship: Figure, *known: str) -> list[str]:
    """The ids of those aboard, with some who are `known` to be. A civilian goes with its controller."""

    def goes(figure: Figure) -> bool:
        figure = civilians.leader(world, figure.id) or figure
        return figure.id in known or (not world.is_quick and is_inside(world, figure, ship))

    return [figure.id for figure in world.on_board() if figure.type != DROPSHIP and goes(figure)]


def _ask_who_is_aboard(draft: Draft, ship: Figure, pilot: Figure) -> list[str]:
    known, nobody = [pilot.id], Option("done", label="nobody else")
    while draft.is_quick:
        gone = passengers(draft, ship, *known)
        rest = (figure for figure in draft.on_board() if figure.id not in gone and _could_be_aboard(draft, figure))
        options = [Option(figure.id, label=draft.who(figure)) for figure in rest]
        prompt = f"Who or what else is inside {draft.who(ship)}?"
        answer = draft.ask(Choose("aboard", draft.setup.info.player, prompt, [nobody, *options], default=nobody))
        if answer == nobody:
            break
        known.append(answer.do)
    return known


def _could_be_aboard(world: World, figure: Figure) -> bool:
    fixed = (prop.id for prop in InfinitySpec.of(world).props if prop.type != core.CIVILIAN)
    return figure.id not in fixed and not civilians.leader(world, figure.id)


@rules.on(OrderEnded, source=RULING, when=lambda world, _: world[_LEAVING])
def the_dropship_leaves(draft: Draft, ended: OrderEnded) -> None:
    """A Dropship leaves even if its pilot falls in that order, and takes all that is inside. What a trooper holds
    counts for that trooper's side, and anything else for the pilot's."""
    pilot, ships = draft.figures[ended.figure], draft[_LEAVING]
    departure = next(action for action in actions_in(draft).values() if isinstance(action, Departure))
    draft.set(_LEAVING, ())
    for ship in filter(None, map(draft.standing, ships)):
        aboard = tuple(passengers(draft, ship, *_ask_who_is_aboard(draft, ship, pilot)))
        text = f"{draft.who(ship)} lifts off. Take it off the table, with all that is inside."
        draft.emit(LiftedOff(text, departure.removal, pilot.side, aboard))
        draft.then(_clear_away, ship.id, aboard)


def _clear_away(draft: Draft, ship_id: str, aboard: Iterable[str]) -> None:
    for figure in filter(None, map(draft.standing, aboard)):
        harm.leave(draft, figure.id)
        draft.mark(figure.id, **{core.UNCONSCIOUS: figure.mark(core.UNCONSCIOUS)})
    draft.update(ship_id, at=None, gone=EXITED)
    for piece in () if draft.is_quick else _parts_of(core.table(draft), ship_id):
        draft.set_door(slug(piece.name), open=True)


# Playing on from a position


@rules.at(positions.CATCH_UP, source=RULING)
def _ask_what_was_sabotaged(draft: Draft) -> None:
    for side in SIDES:
        if not draft[SABOTAGED[side]] if side == draft.setup.info.player else side in draft[core.PEOPLE]:
            draft.then(_pick_a_ship, side)
