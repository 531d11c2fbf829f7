"""A player's typed line as an answer: "tl F5", "shoot tl C2 dead", "open"."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.world import World
from opfor.engine.tactics.actions import Action, why_not
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.engine.tactics.orders import order
from opfor.maps.errors import InputError
from opfor.maps.names import pick, slug

_SYNONYMS = {"go": "move", "fire": "shoot", "missed": "miss", "killed": "dead", "passed": "pass", "failed": "fail"}
_OUTCOMES = ("miss", "hit", "dead", "pass", "fail")


def _form(world: World, action: Action) -> str:
    noun = world.board.noun.upper()
    aims = {"square": noun, "figure": "TARGET", "door": f"[{noun}]", "choice": "WHICH"}
    return f"{action.name} FIGURE {aims.get(action.aim, '')}".strip()


def usage(world: World, verbs: Mapping[str, Action]) -> Iterator[tuple[str, str]]:
    for action in verbs.values():
        yield _form(world, action), action.help or " ".join((action.__doc__ or "").split())


def read(
    world: World,
    text: str,
    verbs: Mapping[str, Action],
    team: Sequence[Figure],
    last: str = "",
    idle: Mapping[str, str] | None = None,
) -> Option:
    """`idle` has the side's other figures, and why each cannot act."""
    if ";" in text or text.startswith("report "):
        return Option.named(text)
    words = [_SYNONYMS.get(word.lower(), word) for word in join_names(world, text.split())]
    words = [word for word in words if word.lower() not in ("to", "at")]
    if not words:
        raise InputError("say what one of your figures does, or type 'end'.")
    if words[0].lower() not in (*verbs, "end"):
        _refuse_the_idle(world, words[0], team, idle or {})
    if words[0].lower() not in (*verbs, "end") and _among(world, words[0], team):  # "tl shoot C2", or "tl F5"
        moves = len(words) == 1 or (len(words) == 2 and words[1].lower() not in verbs and _is_location(world, words[1]))
        words = ["move", *words] if moves else [words[1], words[0], *words[2:]]
    if (do := pick("command", words.pop(0), [*verbs, "end"])) == "end":
        return Option(do)
    action, outcome = verbs[do], _outcome(words)
    if words and not (action.aim and len(words) == 1):
        _refuse_the_idle(world, words[0], team, idle or {})
    figure = _actor(world, action, words, team, last)
    if action.aim == "choice":
        words = words and [" ".join(words)]
    if len(words) > bool(action.aim) or (do == "move" and not words):
        raise InputError(f"write it as: {_form(world, action)}")
    target = _target(world, figure, action, words[0] if words else "", kills=outcome == "dead")
    if do == "move":
        return Option("go", (figure.id, target))
    return Option("report", (figure.id, do, target or "-", outcome)) if outcome else order(figure, [(do, target)])


def _is_location(world: World, word: str) -> bool:
    return any(char.isdigit() for char in word) or word.lower() in map(str.lower, world.board.graph)


def _outcome(words: list[str]) -> str:
    """How it went, if the last words say. They are removed. "hit 2" is the outcome "2"."""
    if len(words) > 1 and words[-2].lower() == "hit" and words[-1].isdecimal():
        amount, words[-2:] = words[-1], []
        return amount
    return words.pop().lower() if words and words[-1].lower() in _OUTCOMES else ""


def _among(world: World, word: str, figures: Sequence[Figure]) -> Figure | None:
    with suppress(InputError):
        return find_figure(world, word, list(figures))
    return None


def _refuse_the_idle(world: World, word: str, team: Sequence[Figure], idle: Mapping[str, str]) -> None:
    if not _among(world, word, team) and (figure := _among(world, word, [world.figures[name] for name in idle])):
        raise InputError(f"{world.who(figure)} {idle[figure.id]}.")


def _actor(world: World, action: Action, words: list[str], team: Sequence[Figure], last: str) -> Figure:
    """The figure that the first word names, which is then removed. It may go unsaid if there is no doubt."""
    named = _among(world, words[0], team) if words else None
    alone = len(words) == 1 and action.aim and (action.aim != "figure" or action.friendly)
    if named and not (alone and (action.friendly or _is_location(world, words[0]))):
        del words[0]
        return named
    if len(words) > bool(action.aim) and action.aim != "choice":
        figure = find_figure(world, words[0])
        raise InputError(f"{world.who(figure)} is not a figure of yours that can act now.")
    able = [figure for figure in team if action.aim or not why_not(world, figure, action.name)] or team
    if found := [figure for figure in able if figure.id == last or len(able) == 1]:
        return found[0]
    example = team[0].id if team else "FIGURE"
    raise InputError(f"say which figure, as in: {action.name} {example} {' '.join(words)}".strip())


def _choice(world: World, figure: Figure, action: Action, word: str) -> str:
    """By its name, by its initial and number ("P2"), or by some of its words. A number must match in full."""
    targets, wanted = list(action.targets(world, figure)), slug(word)
    ending = "-" if wanted[-1:].isdigit() else ""
    named = [t for t in targets if wanted in (t, t.rpartition("-")[2], t[:1] + t.rpartition("-")[2] * ("-" in t))]
    worded = [t for t in targets if f"-{wanted}{ending}" in f"-{slug(action.words(world, figure, t))}-"]
    return found[0] if len(found := named or worded) == 1 else pick("choice", word, targets)


def _one_of_a_crowd(
    world: World, figure: Figure, action: Action, possible: Sequence[str], word: str, kills: bool
) -> str:
    """For an action against a whole location, any figure there will do, unless the report is that it died."""
    named = [world.figures[name] for name in possible if not word or _among(world, word, [world.figures[name]])]
    legal = [other for other in named if not why_not(world, figure, action.name, other.id)]
    found = [other for other in named if other.at == figure.at] or legal or named
    if len(places := list(dict.fromkeys(other.location for other in found))) > 1:
        raise InputError(f"say which {world.board.noun}: {' or '.join(places)}.")
    if kills and len(kinds := list(dict.fromkeys(other.type for other in found))) > 1:
        raise InputError(f"say which died: {' or '.join(f'{action.name} {figure.id} {kind} dead' for kind in kinds)}.")
    return found[-1].id if found else ""


def _target(world: World, figure: Figure, action: Action, word: str, *, kills: bool = False) -> str:
    if not action.aim:
        return ""
    if word and action.aim == "square":
        return world.board.locate(word)
    possible = [target for target in action.targets(world, figure) if not action.impossible(world, figure, target)]
    if action.whole_location and (meant := _one_of_a_crowd(world, figure, action, possible, word, kills)):
        return meant
    if not word:
        legal = [target for target in possible if not why_not(world, figure, action.name, target)]
        found = legal or possible
        if len(found) != 1:
            if not found:
                raise InputError(f"by our board, {world.who(figure)} has nothing to {action.name}.")
            noun = {"square": world.board.noun, "choice": "one"}.get(action.aim, action.aim)
            raise InputError(f"say which {noun}: {' or '.join(found[:4])}.")
        return found[0]
    if action.aim == "figure":
        aimed = _among(world, word, [world.figures[name] for name in possible])
        return (aimed or find_figure(world, word, world.on_board())).id
    if action.aim == "choice":
        return _choice(world, figure, action, word)
    if "-" in word:
        return pick("door", word, world.board.doors)
    square, doors = world.board.locate(word), world.board.doors
    if door := next((door for door in (*possible, *doors) if square in doors[door].between), None):
        return door
    raise InputError(f"there is no door at {square}.")
