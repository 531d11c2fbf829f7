"""The player's reports and corrections, which work at any pause in any game.

A report (`kill`, `wound`, `door`) raises the events that the rules would have raised. The rest just set the world.
"""

from collections.abc import Callable
from typing import NamedTuple

from opfor.engine.core import Draft, Figure, Rules, World
from opfor.engine.core.data import Field, in_words, whole_number
from opfor.engine.core.events import Corrected, DoorOpened, Event, Warned
from opfor.engine.core.figures import DEAD
from opfor.engine.core.gate import EVERYTHING
from opfor.engine.core.questions import Correction
from opfor.engine.core.trackers import REAL, TURN
from opfor.engine.core.world import BOTH_LOSE, IN_PLAY
from opfor.engine.tactics import declared_sight, effects, harm, settings
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.maps.errors import InputError
from opfor.maps.names import pick, slug, unknown

REPORTED = "report"
_WOUNDS, _MARK = Field("wounds", high=999), Field("a token", "count", high=999)


class Removing(Event):
    """The player is taking a figure off the board. A game in which that need not mean its death replaces this."""

    figure: str


class Returned(Event):
    """The player has put a figure that was gone back on the board. `was` is how it was gone."""

    figure: str
    was: str


class Lifted(Event):
    """The player has taken a card out of play. A game with a deck replaces this, to take the card back."""

    card: str


class Verb(NamedTuple):
    usage: str
    help: str
    read: Callable[..., tuple[str, ...]]
    """Checks typed words against the world, and gives them in the form that the log keeps."""
    apply: Callable[..., None]


def verbs_in(world: World) -> dict[str, Verb]:
    return VERBS | world.rules.verbs


def read(world: World, text: str) -> Correction:
    do, *words = join_names(world, text.split()) or [""]
    verb = verbs_in(world)[do := pick("correction", do, VERBS)]
    wanted = verb.usage.split()
    if len(words) < sum("[" not in word for word in wanted) or (len(words) > len(wanted) and "..." not in verb.usage):
        raise InputError(f"write it as: {do} {usage(world, do)}".strip())
    return Correction(do, verb.read(world, *words))


def usage(world: World, do: str) -> str:
    """What follows a verb, in the words of this kind of board."""
    words = verbs_in(world)[do].usage.replace("SQUARE", world.board.noun.upper())
    return words if world.facings else words.removesuffix(" [FACING]")


def _any_figure(world: World, text: str) -> Figure:
    """A figure in play or, failing that, one that is gone."""
    try:
        return find_figure(world, text)
    except InputError as error:
        try:
            return find_figure(world, text, list(world.figures.values()))
        except InputError:
            raise error from None


def _warn_if_taken(draft: Draft, at: str, figure_id: str = "") -> None:
    if not draft.board.shared and (other := draft.occupied.get(at)) and other.id != figure_id:
        draft.emit(Warned(f"{draft.who(other)} is already on {at}. Move one of them."))


def _read_put(world: World, name: str, at: str, facing: str = "") -> tuple[str, ...]:
    figure, board = _any_figure(world, name), world.board
    return figure.id, board.locate(at), *_read_facing(world, facing, figure.facing)


def _read_facing(world: World, typed: str, otherwise: str = "") -> tuple[str, ...]:
    if typed and not world.facings:
        raise InputError("figures have no facing in this game.")
    return (world.board.read_facing(typed or otherwise or "N"),) if world.facings else ()


def _put(draft: Draft, figure_id: str, at: str, facing: str = "") -> None:
    figure = draft.figures[figure_id]
    _warn_if_taken(draft, at, figure_id)
    wounds = figure.wounds and min(figure.wounds, draft.base(figure, draft.setup.info.health) - 1)
    moved = draft.settle(figure._replace(at=at, facing=facing, entry="", gone="", wounds=max(0, wounds)))
    draft.emit(Corrected(f"{draft.who(figure)} is now at {moved.pose}."))
    _warn_if_shifted(draft, moved, at)
    if figure.gone:
        draft.emit(Returned(figure_id, figure.gone))


def _warn_if_shifted(draft: Draft, figure: Figure, reported: str) -> None:
    if text := shift_warning(draft, figure, reported):
        draft.emit(Warned(text))


def shift_warning(world: World, figure: Figure, reported: str) -> str:
    """What to tell the player if a figure could not be set down where they said."""
    if not figure.at or reported in (figure.at, *figure.covers):
        return ""
    return f"On our board {world.who(figure)} does not fit at {reported}, so it stands at {figure.at}."


def _read_add(world: World, kind: str, at: str, facing: str = "") -> tuple[str, ...]:
    try:
        roster = world.setup.info.roster
        kind = world.data.find("type", kind, world.data.with_owners("type", roster) if roster else None, partial=True)
    except InputError:
        kind = world.data.find("type", kind, partial=True)
    if world.data.behaves_as("type", kind) in world.setup.info.fixtures:
        raise InputError(f"the mission lays out every {world.data[f'type.{kind}.name']}. Use 'put' to move one.")
    if slug(at) in world.board.places:
        return kind, world.board.entry(slug(at))
    return kind, world.board.locate(at), *_read_facing(world, facing)


def _add(draft: Draft, kind: str, at: str, facing: str = "") -> None:
    _warn_if_taken(draft, at)
    figure = draft.spawn(kind, at=at, facing=facing) if draft.board.has(at) else draft.spawn(kind, entry=at)
    draft.emit(Corrected(""))
    _warn_if_shifted(draft, figure, at)


def _remove(draft: Draft, figure_id: str) -> None:
    if not draft.replaced(Removing(figure_id)):
        draft.emit(Corrected(f"{draft.who(draft.figures[figure_id])} is taken off the board."))
        draft.update(figure_id, at=None, gone=DEAD, marks={})


def _kill(draft: Draft, *figure_ids: str) -> None:
    for figure_id in figure_ids:
        harm.kill(draft, figure_id, REPORTED)


def _read_door(world: World, *words: str) -> tuple[str, ...]:
    one, other, state, *_ = *" ".join(words).replace("-", " ").split(), "", "", ""
    if world.board.free and slug(words[0]) in world.board.doors:
        (one, other), state = world.board.doors[slug(words[0])].between, " ".join(words[1:])
    if not other:
        raise InputError(f"give the {world.board.noun}s on both sides of the door.")
    one, other = world.board.locate(one), world.board.locate(other)
    if not (door := world.board.door_between(one, other)):
        raise unknown("door", f"{one}-{other}", world.board.doors)
    toggled = "open" if door in world.closed else "closed"
    return door, pick("state", state or toggled, ("open", "closed"), partial=True)


def _door(draft: Draft, door: str, state: str) -> None:
    draft.emit(Corrected(f"The door {door} is {state}."))
    if state == "open" and door in draft.closed:
        draft.emit(DoorOpened(door))
    draft.set_door(door, open=state == "open")


def _read_set(world: World, name: str, *words: str) -> tuple[str, ...]:
    value, data, info = " ".join(words), world.data, world.setup.info
    owner, _, field = name.rpartition(".")
    if owner in ("", "rules"):
        trackers = [tracker for tracker in info.trackers if info.may_see(info.player, tracker)]
        field = pick("counter or setting", field, [*trackers, *data.field_names("rules")])
        if field in trackers and not owner:
            world.rules.trackers[field].read(value, world)
            return "tracker", field, *words
    elif slug(owner) not in (slug(entry) for section in data.sections() for entry in data.entries(section)) or (
        slug(owner) in world.figures and slug(field).replace("-", "_") in ("wounds", *info.marks)
    ):
        figure = find_figure(world, owner)
        field = pick("stat or token", field, ["wounds", *info.marks, *data.field_names("type")])
        _figure_field(world, field).check(value)
        return "figure", figure.id, field, value
    settings.read_value(world, key := data.key_for(name), value)
    return "fact", key, value


def _figure_field(world: World, field: str) -> Field:
    if field == "wounds":
        return _WOUNDS
    return _MARK if field in world.setup.info.marks else world.data.field(f"type.{field}")


def _set(draft: Draft, kind: str, name: str, *words: str) -> None:
    if kind == "fact":
        settings.learn(draft, name, words[0])
    elif kind == "tracker":
        tracker = draft.rules.trackers[name]
        draft.set(tracker, tracker.read(" ".join(words), draft))
        draft.emit(Corrected(f"{tracker.label}: {' '.join(words)}."))
    else:
        field, figure = words[0], draft.figures[name]
        value = _figure_field(draft, field).check(words[1])
        if field == "wounds":
            figure = draft.update(name, wounds=value)
        elif field in draft.setup.info.marks:
            for other in _rivals_for(draft, figure, field) if value else ():
                draft.mark(other.id, **{field: 0})
            figure = draft.mark(name, **{field: int(value)})
        else:
            figure = draft.update(name, stats={**figure.stats, field: value})
        draft.emit(Corrected(f"{draft.who(figure)}: {field.replace('_', ' ')} {words[1]}."))
        if figure.wounds and field in ("wounds", draft.setup.info.health) and harm.wounds_left(draft, figure) <= 0:
            harm.kill(draft, name, REPORTED)


def _rivals_for(world: World, figure: Figure, mark: str) -> list[Figure]:
    """The figures that cannot have a mark while this one does."""
    scope = world.setup.info.single_marks.get(mark)
    return world.in_play(figure.side if scope == "side" else None) if scope else []


def _read_wound(world: World, name: str, count: str = "1") -> tuple[str, ...]:
    return find_figure(world, name).id, str(Field("wounds", low=1).check(whole_number(count)))


def _read_lift(world: World, card: str, name: str = "") -> tuple[str, ...]:
    card = pick("card in play", card, dict.fromkeys(card for card, _, _ in world[IN_PLAY]), partial=True)
    targets = dict.fromkeys(target for played, target, _ in world[IN_PLAY] if played == card)
    if name and (figure := find_figure(world, name)).id not in targets:
        raise InputError(f"that card is not on {world.who(figure)}.")
    if not name and len(targets) > 1:
        raise InputError(f"say whose: {' or '.join(targets)}.")
    return tuple(filter(None, (card, figure.id if name else next(iter(targets)))))


def _lift(draft: Draft, card: str, target: str = "") -> None:
    for removed in effects.remove(draft, lambda played, on: (played, on) == (card, target), most=1):
        draft.replaced(Lifted(removed))
    draft.emit(Corrected(f"{draft.data[f'card.{card}.name']} is out of play."))


def _read_sight(world: World, one: str, other: str, sees: str = "yes") -> tuple[str, ...]:
    pair = [find_figure(world, name, world.on_board()).id for name in (one, other)]
    if pair[0] == pair[1]:
        raise InputError("name two different figures.")
    return *pair, in_words(Field("whether they see each other", "switch").check(sees))


def _sight(draft: Draft, one: str, other: str, sees: str) -> None:
    declared_sight.declare(draft, one, other, sees == "yes")
    names = " and ".join(draft.who(draft.figures[name]) for name in (one, other))
    draft.emit(Corrected(f"{names} {'see' if sees == 'yes' else 'do not see'} each other, until one of them moves."))


def _result(draft: Draft, winner: str) -> None:
    draft.finish(None if winner == "draw" else winner, "The player called the result.")


def _concede(draft: Draft) -> None:
    draft.finish(draft.setup.info.opponent, "The player conceded.")


VERBS = {
    "kill": Verb(
        "FIGURE...",
        "report figures dead",
        lambda world, *names: tuple(find_figure(world, name).id for name in names),
        _kill,
    ),
    "wound": Verb(
        "FIGURE [N]",
        "report wounds",
        _read_wound,
        lambda draft, figure_id, count: harm.wound(draft, figure_id, int(count), REPORTED),
    ),
    "door": Verb("SQUARE [SQUARE] [open|closed]", "report a door", _read_door, _door),
    "put": Verb("FIGURE SQUARE [FACING]", "say where a figure really is, or bring it back", _read_put, _put),
    "add": Verb("TYPE SQUARE|ENTRY [FACING]", "add a figure", _read_add, _add),
    "remove": Verb(
        "FIGURE", "take a figure off, with no rule reacting", lambda w, name: (find_figure(w, name).id,), _remove
    ),
    "set": Verb("NAME VALUE...", "set a counter or setting, FIGURE.wounds, FIGURE.STAT or TYPE.STAT", _read_set, _set),
    "sight": Verb("FIGURE FIGURE [yes|no]", "say whether two figures see each other", _read_sight, _sight),
    "all": Verb(
        "", "use OpFor's stand-ins for the rest of this game", lambda _: (), lambda draft: draft.keep(EVERYTHING)
    ),
    "lift": Verb("CARD [FIGURE]", "take a card out of play", _read_lift, _lift),
    "result": Verb(
        f"SIDE|draw|{BOTH_LOSE}",
        "end the game with that result",
        lambda world, side: (pick("side", side, [*world.setup.info.sides, "draw", BOTH_LOSE], partial=True),),
        _result,
    ),
    "concede": Verb("", "give the game up", lambda _: (), _concede),
}

rules = Rules()
rules.corrections |= {name: verb.apply for name, verb in VERBS.items()}
rules.track(TURN)
rules.track(REAL)
