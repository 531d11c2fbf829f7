"""All That Glitters: the Lucky Seventh and MI-13 fight each other for gold, and set the zombies on each other."""

from dataclasses import KW_ONLY

from opfor.engine.core import PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Option, World
from opfor.engine.core.dice import Draw
from opfor.engine.core.events import Corrected, Event, Exited, Killed, Noted, Warned
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import SERIAL, Counter, Names, Tokens
from opfor.engine.core.world import BOTH_LOSE
from opfor.engine.games.incursion.rules.actions import ModelAction
from opfor.engine.games.incursion.rules.core import CHOOSE, grid, rival
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE
from opfor.engine.games.incursion.rules.forces import starting_facing
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.reporting import acting, tell_who_draws
from opfor.engine.games.incursion.rules.special import items
from opfor.engine.games.incursion.rules.two_player import menace, turns
from opfor.engine.games.incursion.rules.two_player.deploying import WipedOut
from opfor.engine.tactics.effects import resolve_as
from opfor.maps.no_board import ANYWHERE

mission = items.rules + menace.rules

SEARCH, AMBUSHERS, AMBUSH_DISTANCE = "search", 2, 2
_GOLD, _TRAP, _AMBUSH = "gold", "a booby trap", "an ambush"
MARKERS = {"1": _GOLD, "2": _GOLD, "3": _GOLD, "4": _TRAP, "5": _AMBUSH}

GOLD = mission.track(items.Item("gold", label="Gold", mark="$$", noun="a gold marker"))
UNSEARCHED = mission.track(Tokens("unsearched", label="Victory marker", mark="??"))
TURNED = mission.track(Names("turned", label="Markers turned", among=lambda _: list(MARKERS)))
GOLD_OFF = {
    side: mission.track(Counter(f"gold-{side}", label=f"Gold off ({label})"))
    for side, label in (("lucky-seventh", "Lucky Seventh"), ("mi-13", "MI-13"))
}
FIRST_OFF = mission.track(Names("first-off", label="First off", among=lambda _: list(GOLD_OFF)))

mission.note("Not Exactly Picked Men: each side has 2 CP fewer than usual, so 3 and 4.", PRINTED)
mission.note("Each side leaves the board where it came in.", STAND_IN)


class Ambushed(Noted):
    _: KW_ONLY
    side: str
    at: str


# The markers


def _lay_by_eye(draft: Draft) -> None:
    draft.set(UNSEARCHED, (ANYWHERE,) * len(MARKERS))
    draft.emit(Noted("Mix victory markers 1-5, and lay them face down where the map shows.", PRINTED))
    tell_who_draws(draft)
    draft.emit(Noted("The map's Entry 1-3 is called entry 1 here, and its Entry 4-6 is entry 2."))


@mission.at(SET_UP, source=PRINTED, quick=_lay_by_eye)
def lay_markers(draft: Draft) -> None:
    """Victory markers 1 to 5 are mixed, and laid face down."""
    draft.set(UNSEARCHED, draft.place("markers"))
    draft.emit(Noted(f"Mix victory markers 1-5, and lay them face down at {', '.join(draft[UNSEARCHED])}.", PRINTED))


def _face_down(world: World) -> list[str]:
    return [marker for marker in MARKERS if marker not in world[TURNED]]


def gold_to_find(world: World) -> int:
    return min(len(world[UNSEARCHED]), sum(MARKERS[marker] == _GOLD for marker in _face_down(world)))


@mission.action
class Search(ModelAction):
    """A model on a marker may search it for 2 AP. Markers 1 to 3 are gold. Marker 4 is a booby trap, which rolls one
    damage die against the searcher. Marker 5 is an ambush."""

    name, source, help = SEARCH, PRINTED, "turn over the marker in its square, for 2 AP"
    ap, does = 2, "searches the marker"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if figure.at in world[UNSEARCHED] else "it is not on a face-down marker"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        square = square_of(draft, figure)
        marker = _turn_over(draft, square)
        text = f"The marker{_at(draft, square)} is number {marker}: {MARKERS[marker]}."
        if MARKERS[marker] == _AMBUSH:
            draft.emit(Ambushed(text, PRINTED, side=figure.side, at=square))
            return
        draft.emit(Noted(text, PRINTED))
        if MARKERS[marker] == _TRAP:
            resolve_as(draft, "The booby trap", {"do": "damage", "dice": 1}, figure.id)
        elif draft.standing(figure.id):
            GOLD.give(draft, figure.id)
        else:  # a correction has taken the searcher away
            draft.append(GOLD, square)


def _searchers(world: World) -> list[Figure]:
    return [model for model in acting(world) if world[UNSEARCHED] and not world.ban(model, SEARCH)]


@mission.report(SEARCH, "{} searches a marker", each=_searchers)
def _a_marker_is_searched(draft: Draft, model_id: str) -> None:
    Search().perform(draft, draft.update(model_id, at=ANYWHERE, entry=""), "")


items.offer_reports(mission, GOLD)


def _at(world: World, square: str) -> str:
    return "" if world.is_quick else f" at {square}"


def _turn_over(draft: Draft, square: str) -> str:
    def question(world: World) -> Draw:
        prompt, names = f"Turn over the marker{_at(world, square)}. Which is it?", {n: f"marker {n}" for n in MARKERS}
        return Draw("markers", prompt, _face_down(world) or list(MARKERS), names)

    (marker,) = draft.ask(question).args
    if marker in draft[TURNED]:
        draft.emit(Warned(f"By our count marker {marker} was already face up. Going by the table."))
    else:
        draft.append(TURNED, marker)
    draft.take(UNSEARCHED, square)
    return marker


mission.note("Whoever finds gold holds it at once, and may hold more. One that dies leaves it in its square.", RULING)


@mission.forbid(SEARCH, items.PICK_UP, "exit", source=RULING)
def zombies_care_nothing_for_gold(world: World, figure: Figure, target: str) -> str | None:
    """A Sturmzombie cannot search, carry gold or leave the board."""
    return "it is only a Sturmzombie" if figure.type == ZOMBIE else None


@mission.forbid(items.PASS, source=RULING)
def _not_to_a_zombie(world: World, figure: Figure, target: str) -> str | None:
    return "a Sturmzombie cannot carry gold" if world.figures[target].type == ZOMBIE else None


def _ambush_by_eye(draft: Draft, ambushed: Ambushed) -> None:
    for _ in range(AMBUSHERS):
        draft.add(SERIAL, 1)
        draft.put(Figure(f"{ZOMBIE}-{draft[SERIAL]}", ZOMBIE, draft.setup.info.opponent, ANYWHERE))
    text = "Place two Sturmzombies two squares from the searcher"
    if ambushed.side == draft.setup.info.player:
        text += ", as near to your entry as they can be, and facing the searcher. The enemy controls them this turn."
    else:
        text += ". You control them this turn."
    draft.emit(Noted(text, PRINTED))


@mission.on(Ambushed, source=PRINTED, quick=_ambush_by_eye)
def ambush(draft: Draft, ambushed: Ambushed) -> None:
    """Ambush: the other side places two Sturmzombies two squares from the searcher, and controls them that turn."""
    for _ in range(AMBUSHERS):
        draft.then(_place_ambusher, rival(draft, ambushed.side), ambushed.at)


mission.note(
    "An ambusher's two squares are counted as for control, and it faces the searcher. If all such squares are taken, "
    "it stands on the nearest beyond them.",
    RULING,
)


def _place_ambusher(draft: Draft, side: str, searched: str) -> None:
    def question(world: World) -> Choose | None:
        steps = {square: menace.distance(world, square, [searched]) for square in grid(world).xy}
        free = sorted(square for square in steps if steps[square] >= AMBUSH_DISTANCE and square not in world.occupied)
        nearest = min(map(steps.__getitem__, free), default=0)
        options = [Option(square, label=f"at {square}") for square in free if steps[square] == nearest]
        prompt = f"Ambush at {searched}: where do you place a Sturmzombie?"
        return Choose(f"ambush:{searched}", side, prompt, options, default=options[0], step=CHOOSE) if options else None

    square = draft.ask(question).do
    facing = starting_facing(draft, square, searched)
    menace.give_control(draft, draft.spawn(ZOMBIE, at=square, facing=facing).id, side)


@mission.instead(turns.Tied, source=PRINTED)
def roll_for_a_tied_bid(draft: Draft, tied: turns.Tied) -> bool:
    """On a tied bid each side rolls a die, again if need be, and the higher goes first."""
    side, dice = menace.roll_off(draft, "the tied bid")
    turns.go_first(draft, side, f"The bids are tied, and the dice show {dice}")
    return True


# The result


@mission.on(items.CarriedOff, source=PRINTED)
def bank_the_gold(draft: Draft, off: items.CarriedOff) -> None:
    """The side that takes more gold off the board wins, and a tie goes to the side that was off first. If every model
    dies with no gold taken off, both lose."""
    draft.add(GOLD_OFF[off.side], 1)


@mission.on(Exited, source=RULING, when=lambda world, exited: world.figures[exited.figure].type != ZOMBIE)
def first_off(draft: Draft, exited: Exited) -> None:
    """A side has made it off the board once any of its models has, with gold or without."""
    if not draft[FIRST_OFF]:
        draft.set(FIRST_OFF, (draft.figures[exited.figure].side,))


@mission.instead(WipedOut, source=PRINTED)
def _play_on(draft: Draft, wiped_out: WipedOut) -> bool:
    return True


@mission.on(Killed, Exited, Corrected, source=RULING, when=lambda world, _: world.turn)
def count_the_gold(draft: Draft, event: Event) -> None:
    """A side with no model left plays on with the zombies. The game ends as soon as its result cannot change."""
    on_the_board = gold_to_find(draft) + len(draft[GOLD]) + sum(GOLD.held(draft, f) for f in GOLD.carriers(draft))
    for side, gold_off in GOLD_OFF.items():
        other = rival(draft, side)
        ours, theirs = draft[gold_off], draft[GOLD_OFF[other]]
        their_best = theirs + on_the_board * bool(menace.characters(draft, other))
        if ours > their_best or (ours == their_best and side in draft[FIRST_OFF]):
            first = ", and they were off first" * (ours == their_best)
            draft.finish(side, f"The gold taken off is {ours} to {theirs}{first}.")
    if any(menace.characters(draft, side) for side in GOLD_OFF):
        return
    if any(draft[counter] for counter in GOLD_OFF.values()):  # A tie entered by hand does not say who left first.
        draft.set(FIRST_OFF, (draft.ask(_who_was_off_first).do,))
        draft.then(count_the_gold, event)
    else:
        draft.finish(BOTH_LOSE, "Every model is dead, and no gold was taken off.")


def _who_was_off_first(world: World) -> Choose:
    info = world.setup.info
    options = [Option(side, label=info.sides[side]) for side in GOLD_OFF]
    return Choose("first-off", info.player, "The gold is tied. Who was off the board first?", options, step=CHOOSE)
