"""Buying a force, setting it out, and bringing it in."""

import fnmatch
import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

from opfor.engine.core import PRINTED, PUBLIC, RULING, Choose, Draft, Figure, Option, Rules, Tracker, World
from opfor.engine.core.events import Corrected, Event, Exited, Killed, Noted, Placed
from opfor.engine.core.rules import DEPLOYMENT
from opfor.engine.core.trackers import SERIAL, Counter, Names
from opfor.engine.games.incursion.rules import forces
from opfor.engine.games.incursion.rules.core import CHOOSE, DUE, GERMANS, TUNNEL, grid, rival
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE, Deployment, Force, entries_in
from opfor.engine.games.incursion.rules.movement import squares_in, steps_to_squares, unavailable
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.games.incursion.rules.special.bait import choose_kit
from opfor.engine.games.incursion.rules.two_player import by_eye
from opfor.engine.games.incursion.rules.two_player.mustering import budget, muster_of
from opfor.engine.games.incursion.rules.two_player.placing import adjust
from opfor.engine.tactics.behaviour_cards import title_of
from opfor.engine.tactics.sheets import Sheet, settings_like
from opfor.maps.errors import InputError
from opfor.maps.names import slug

rules = Rules()

ZOMBIES = rules.track(Counter("zombies", label="Sturmzombies a turn"))
RESERVE = Names("reserve")
"""The ids of the models that have yet to be given an entry."""
ROSTER = Tracker[tuple[tuple[str, str], ...]]("rosters", ())
"""Each side, with each roster that it began with."""
USE_ENTRY = "use entry"
"""A mission forbids this to shut an entry, which is the hook's target. A model that waits there is given another."""
PICKETED = Counter("picketed")
_IN_THE_BOOKS = "cp", "infiltration", "prescience", "bait"
"""The stats that quick play reads."""

rules.note(
    "An Allied force is all Lucky Seventh or all MI-13. A German one spends at least 3 RP on Sturmzombies, and may "
    "share them among its entries.",
    PRINTED,
)
rules.note("Each 3 RP of Sturmzombies brings three of them every turn. RP that are not spent are lost.", PUBLIC)
rules.note("The Allies buy and set up first. Each turn, the side that goes first picks its entries first.", RULING)


class Mustered(Event):
    """A side's models are in `RESERVE`. A hook may `set_out` some of them before the rest start as the file says."""

    side: str


class WipedOut(Event):
    """A side has no model left, and none to come. It loses, unless an `instead` hook says otherwise."""

    side: str


@rules.at(DEPLOYMENT, source=PRINTED)
def _set_up(draft: Draft) -> None:
    for side in sorted(IncursionSpec.of(draft).muster, key=lambda side: side == GERMANS):
        draft.then(_muster, side)
        if not draft.is_quick:  # There the player need not say, and the opponent throws neither.
            draft.then(choose_kit, side)
        draft.then(Draft.emit, Mustered(side))
        draft.then(_deploy, side)


def has_roster(world: World, side: str, roster: str) -> bool:
    return (side, roster) in world[ROSTER]


def _muster(draft: Draft, side: str) -> None:
    muster = muster_of(draft, side)
    bought = _ask_for_force(draft, side, muster.rp) if muster.rp else ()
    rosters = {draft.data[f"type.{kind}.roster"] for kind in bought or muster.given}
    draft.set(ROSTER, (*draft[ROSTER], *((side, roster) for roster in sorted(rosters))))
    given = [kind for kind in muster.given if draft.data[f"type.{kind}.roster"] in rosters]
    enlist(draft, side, [*given, *bought])


def _ask_for_force(draft: Draft, side: str, rp: int) -> Sequence[str]:
    def question(world: World) -> Force:
        if not (found := budget(world, side, rp)).suggested:
            raise InputError(f"at these prices, {rp} RP buy {world.setup.info.called(side)} nothing.")
        return Force(world, side, found)

    return draft.ask(question).args


def buy(draft: Draft, side: str, rp: int) -> None:
    """Let a side buy reinforcements, which are given their entries with its next arrivals."""
    enlist(draft, side, _ask_for_force(draft, side, rp))


def first_entry(world: World, side: str) -> str:
    """Where a side's models wait until they are given an entry or a room."""
    muster = muster_of(world, side)
    return min(fnmatch.filter(world.board.places, muster.entry or muster.at))


def _name(world: World, side: str, kind: str, number: int) -> str:
    name = forces.name_for(world, kind, number)
    is_lettered = world.is_quick and IncursionSpec.of(world).lettered and side == world.setup.info.opponent
    return re.sub(r"\d+$", ascii_uppercase[(number - 1) % 26], name) if is_lettered else name


def enlist(draft: Draft, side: str, kinds: Sequence[str]) -> list[Figure]:
    """Put models in reserve, beside the side's first entry. Sturmzombies are added to those of every turn."""
    beside, enlisted = first_entry(draft, side), []
    draft.add(ZOMBIES, kinds.count(ZOMBIE))
    for kind in (kind for kind in kinds if kind != ZOMBIE):
        first = 1 + sum(draft.kind(f) == kind and bool(f.name) for f in draft.figures.values())
        names = (_name(draft, side, kind, number) for number in range(first, first + len(draft.figures) + 2))
        name = next(name for name in names if slug(name) not in (*draft.figures, ""))
        enlisted.append(draft.put(draft.new_figure(kind, id=slug(name), side=side, name=name, entry=beside)))
        draft.append(RESERVE, slug(name))
    fielded = [title_of(draft, enlisted)] if draft.is_quick and enlisted else [figure.name for figure in enlisted]
    fielded += [f"{kinds.count(ZOMBIE)} Sturmzombies a turn"] * (ZOMBIE in kinds)
    if fielded:
        draft.emit(Noted(f"The {draft.setup.info.sides[side]} field: {', '.join(fielded)}."))
    if any(re.search(r" [A-Z]$", figure.name) for figure in enlisted) and draft.is_quick:
        draft.emit(Noted("It will matter which of them is which, so give each lettered model a token of its own."))
    return enlisted


def in_reserve(world: World, side: str) -> list[Figure]:
    return [figure for figure in world.in_play(side) if figure.id in world[RESERVE] and not figure.at]


def _deploy(draft: Draft, side: str) -> None:
    muster = muster_of(draft, side)
    if muster.at:
        set_out(draft, side, [figure.id for figure in in_reserve(draft, side)], muster.at, each=muster.each)
    elif muster.pickets and draft[ZOMBIES]:
        draft.then(_post_pickets, side, muster.pickets)


class Pickets(Choose):
    """The question of how many of turn 1's Sturmzombies start on the board: `yes` for all, `no`, or a number."""

    def __init__(self, world: World, side: str, zone: str) -> None:
        self.most = world[ZOMBIES]
        every, none = Option("yes", label="post them all"), Option("no", label="let them enter as usual")
        some = [Option("post", (str(count),), label=f"post {count}") for count in range(1, self.most)]
        prompt = f"Post turn 1's {self.most} Sturmzombies in {world.setup.info.place_label(zone)}?"
        super().__init__("pickets", side, prompt, [every, none, *some], default=every, step=CHOOSE)

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [*((option.do, option.label) for option in self.options[:2]), ("N", "post so many; the rest enter")]

    def read(self, text: str) -> Option:
        count = text.lower().strip().removeprefix("post").strip()
        if not count.isdecimal():
            return super().read(text)
        every, none, *some = self.options
        by_count = {str(number): option for number, option in enumerate([none, *some, every])}
        if count not in by_count:
            raise InputError(f"post from 0 to {self.most} Sturmzombies.")
        return by_count[count]


def _post_pickets(draft: Draft, side: str, zone: str) -> None:
    if draft.is_quick and side == draft.setup.info.player:
        draft.emit(Noted(f"You may start any of turn 1's Sturmzombies in {draft.setup.info.place_label(zone)}."))
        return
    answer = draft.ask(Pickets, side, zone)
    wanted = {"yes": draft[ZOMBIES], "no": 0}[answer.do] if not answer.args else int(answer.args[0])
    if count := wanted if draft.is_quick else min(wanted, len(_free_squares(draft, side, zone))):
        pickets = [draft.put(Figure(f"picket-{n + 1}", ZOMBIE, side)).id for n in range(count)]
        draft.set(PICKETED, count)
        if draft.is_quick:
            by_eye.set_out(draft, side, pickets, zone)
        else:
            _spread_out(draft, side, dict.fromkeys(pickets, zone))


def _free_squares(world: World, side: str, place: str) -> list[str]:
    taken = unavailable(world, side)
    return [square for square in squares_in(world, place) if square not in taken]


def set_out(draft: Draft, side: str, ids: Sequence[str], rooms: str, *, each: bool = False) -> None:
    """Queue a step that stands models in the rooms that match a pattern. With `each`, no room may be left empty."""
    if ids and draft.is_quick:
        draft.set(RESERVE, tuple(name for name in draft[RESERVE] if name not in ids))
        by_eye.set_out(draft, side, ids, rooms)
    elif ids:
        draft.then(_set_out, side, tuple(ids), sorted(draft.places(rooms)), each)


def _set_out(draft: Draft, side: str, ids: Sequence[str], rooms: Sequence[str], each: bool) -> None:
    figures, chosen = [draft.figures[name] for name in ids], [*rooms] * len(ids)
    if len(rooms) > 1:
        names, kinds = [draft.title(figure) for figure in figures], [draft.kind(figure) for figure in figures]
        chosen = [*entries_in(draft.ask(Deployment, side, names, rooms, kinds, len(rooms) * each, True), names)]
    _spread_out(draft, side, dict(zip(ids, chosen, strict=True)), rooms)


def _nearest_free(world: World, side: str, place: str) -> str:
    steps, taken = steps_to_squares(world, world.place(place)), unavailable(world, side)
    if not (free := [square for square in grid(world).xy if square not in taken]):
        raise InputError("the board has too few squares for the models that start on it.")
    return min(free, key=lambda square: steps[square])


def _spread_out(draft: Draft, side: str, places: Mapping[str, str], spare: Sequence[str] = ()) -> None:
    """Spread models out in their places, or beside a place that is full. The side may then move them."""
    board, used = grid(draft), dict[str, str]()
    for name, wanted in places.items():
        if draft.figures[name].gone:  # A correction removed it while its room was being chosen.
            continue
        place = next((place for place in (wanted, *spare) if _free_squares(draft, side, place)), wanted)
        others = [figure.location for figure in draft.on_board(side)]
        squares = _free_squares(draft, side, place) or [_nearest_free(draft, side, place)]
        square = max(squares, key=lambda s: min((board.distance(s, at) for at in others), default=0))
        draft.update(name, at=square, facing=forces.starting_facing(draft, square), entry="")
        draft.take(RESERVE, name)
        used[name] = place
    draft.then(adjust, side, tuple(used.items()))


def open_entries(world: World, figure: Figure) -> list[str]:
    entries = forces.entries(world, muster_of(world, figure.side).entry)
    entries += world[TUNNEL] if figure.side == GERMANS else ()
    return [entry for entry in entries if not world.ban(figure, USE_ENTRY, entry)]


def reinforce(draft: Draft, side: str) -> None:
    """Give an entry to each model in reserve, to each whose entry has closed, and to this turn's arrivals."""
    waiting = [figure for figure in draft.in_play(side) if figure.entry]
    shut_out = [] if draft.is_quick else [f for f in waiting if draft.ban(f, USE_ENTRY, f.entry)]
    waiting = [figure for figure in waiting if figure.id in draft[RESERVE] or figure in shut_out]
    kinds = [ZOMBIE] * (draft[ZOMBIES] - draft[PICKETED]) + list(draft[DUE])
    kinds = [kind for kind in kinds if draft.data[f"type.{kind}.side"] == side]
    in_use = sum(draft.kind(figure) == ZOMBIE for figure in draft.in_play())
    if boxed := draft.data.under(f"type.{ZOMBIE}").get("miniatures"):
        room = max(0, boxed - in_use)
        if (short := kinds.count(ZOMBIE) - room) > 0:
            draft.emit(Noted(f"All {boxed} Sturmzombie miniatures are in use, so {short} fewer arrive."))
        kinds = [kind for kind in kinds if kind != ZOMBIE] + [ZOMBIE] * min(room, kinds.count(ZOMBIE))
    if side == GERMANS:
        draft.set(PICKETED, 0)
        draft.set(DUE, ())
    if draft.is_quick:
        draft.then(_arrive_by_eye, side, kinds)
        return
    groups: dict[tuple[str, ...], list[Figure]] = {}
    for figure in (*waiting, *(draft.new_figure(kind, side=side) for kind in kinds)):
        groups.setdefault(tuple(open_entries(draft, figure)), []).append(figure)
    for entries, figures in groups.items():
        if entries:
            draft.then(_assign_entries, side, entries, tuple((figure.id, draft.kind(figure)) for figure in figures))


def _arrive_by_eye(draft: Draft, side: str, kinds: Sequence[str]) -> None:
    models = in_reserve(draft, side)
    draft.set(RESERVE, tuple(name for name in draft[RESERVE] if draft.figures[name].side != side))
    for kind in (draft.data.in_use("type", kind) for kind in kinds):
        if forces.has_a_miniature(draft, kind):
            draft.add(SERIAL, 1)
            models.append(
                draft.put(draft.new_figure(kind, id=f"{kind}-{draft[SERIAL]}", entry=first_entry(draft, side)))
            )
    if models:
        by_eye.announce(draft, side, models)


def _assign_entries(draft: Draft, side: str, entries: Sequence[str], models: Sequence[tuple[str, str]]) -> None:
    names = [draft.title(draft.figures.get(name) or draft.new_figure(kind)) for name, kind in models]
    muster, chosen = muster_of(draft, side), [*entries] * len(models)
    if len(entries) > 1:
        spread = len(entries) * (muster.each and draft.turn == 1)
        chosen = [*entries_in(draft.ask(Deployment, side, names, entries, [kind for _, kind in models], spread), names)]
    for (name, kind), title, entry in zip(models, names, chosen, strict=True):
        if not name:
            forces.arrive(draft, kind, entry)
        elif draft.figures[name].entry and not draft.figures[name].gone:
            draft.update(name, entry=entry)
            draft.take(RESERVE, name)
            draft.emit(Placed(name, title, None, "", draft.setup.info.place_label(entry)))


@rules.on(Killed, Exited, Corrected, source=PRINTED)
def wiped_out(draft: Draft, event: Event) -> None:
    # Each mission's briefing says what comes of it.
    for side in IncursionSpec.of(draft).muster if draft.turn else ():
        to_come = side == GERMANS and (draft[ZOMBIES] or draft[DUE])
        if not (to_come or draft.in_play(side) or draft.replaced(WipedOut(side))):
            draft.finish(rival(draft, side), f"The {draft.setup.info.sides[side]} have no model left.")


@rules.sheet
def _core_rules_and_prices(world: World, key: str) -> Sheet | None:
    prices = [f"type.{kind}.{name}" for kind in world.setup.info.roster for name in ("rp", "limit", "miniatures")]
    title, settings = "Core rules, and what the models cost", settings_like(world, "rules.diagonal")
    if world.is_quick:  # The player moves and fights by their own book, so only what the books need is asked.
        title = "CP, and what the models cost"
        settings = [name for name in settings if name.endswith(("_cp", "_hand", "tied_bid_die"))]
        prices += [f"type.{kind}.{name}" for kind in world.setup.info.roster for name in _IN_THE_BOOKS]
    keys = [*settings, *(price for price in prices if price in world.data.facts)]
    return Sheet(title, keys) if key in keys else None
