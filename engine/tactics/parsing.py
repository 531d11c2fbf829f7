"""The one parser of typed commands: "g1 F5", "shoot g1 C2 dead", "open"."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from opfor.engine.core import Figure, Option, World
from opfor.engine.core.figures import ACTIVATED, NEUTRAL
from opfor.engine.tactics.actions import GO, MOVE, Action, open_ways, posed_for, why_not
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.engine.tactics.orders import REPORT, order, report
from opfor.engine.tactics.outcomes import DEAD, FAIL, MISS, PASS
from opfor.maps.errors import InputError
from opfor.maps.names import pick, slug, unknown

_SYNONYMS = {
    (MOVE,): ("go", "drive", "enter", "ascend"),
    ("shoot",): ("fire",),
    ("melee", "strike", "fight"): ("melee", "strike", "attack"),
    ("turn",): ("face",),
    ("grenade",): ("throw",),
    ("exit", "extract"): ("exit", "extract", "leave"),
}
"""The names that games have for one kind of action, and the words that mean it in any of them."""
_OUTCOMES = {
    "miss": MISS,
    "missed": MISS,
    "hit": "1",
    "wounded": "1",
    "dead": DEAD,
    "killed": DEAD,
    "pass": PASS,
    "passed": PASS,
    "fail": FAIL,
    "failed": FAIL,
}
_FILLERS = "to", "at", "facing"


def usage(world: World, action: Action) -> tuple[str, str]:
    """How to type an action, and what it does."""
    noun = world.board.noun.upper()
    aims = {"square": noun, "figure": "TARGET", "door": f"[{noun}]", "choice": "WHICH", "facing": "FACING"}
    facing = " [FACING]" * (action.name == MOVE and _moves_with_a_facing(world))
    form = f"{action.name} FIGURE {aims.get(action.aim, '')}{facing}".strip()
    return form, action.help or " ".join((action.__doc__ or "").split())


def _moves_with_a_facing(world: World) -> bool:
    return bool(world.facings) and not world.board.free


def words_of(world: World, text: str) -> list[str]:
    """The words that matter in a command, with each figure's name as one word."""
    return [word for word in join_names(world, text.split()) if word.lower() not in _FILLERS]


class Parser(NamedTuple):
    world: World
    verbs: Mapping[str, Action]
    listed: Sequence[str]
    """The commands that the help shows."""
    team: Sequence[Figure]
    excuses: Mapping[str, str]
    """Why each of the side's other figures cannot act."""
    last: str

    def read(self, text: str) -> Option:
        if ";" in text or text.startswith(f"{REPORT} "):
            return Option.named(text)
        if not (words := words_of(self.world, text)):
            raise InputError("say what one of your figures does, or type 'end'.")
        if not self._verb(words[0]) and self._own(words[0]):  # "g1 shoot C2", or "g1 F5" for a move
            if len(words) == 1 and not self.world.board.shared:
                raise self._misformed(self.verbs[MOVE])
            moves = len(words) == 1 or (not self._verb(words[1]) and self._is_location(words[1]))
            words = [MOVE, *words] if moves else [words[1], words[0], *words[2:]]
        if not (do := self._verb(words[0])):
            raise unknown("command", words[0], self.listed, most=len(self.listed))
        if do == "end":
            return Option(do)
        action, outcome, words = self.verbs[do], *_without_outcome(words[1:])
        figure = self._actor(action, words)
        if do == MOVE:
            return self._go(figure, words)
        times = 1
        if action.aim == "figure" and len(words) == 2 and (repeat := re.fullmatch(r"[xX]?([1-9])", words[1])):
            times, words = int(repeat[1]), words[:1]
        if len(words) > bool(action.aim) and action.aim != "choice":
            raise self._misformed(action)
        target = self._target(figure, action, " ".join(words), kills=outcome == DEAD)
        if outcome:
            return report(figure, do, target, outcome)
        return order(figure, [*action.ways(self.world, figure).get(target, [(do, target)])] * times)

    def _verb(self, word: str) -> str:
        """The action that a word names, "end", or "" if it names none."""
        word = slug(word)
        if word == "end" or (word in self.verbs and (self.verbs[word].offered or word == MOVE)):
            return word
        meant = (do for names, words in _SYNONYMS.items() if word in words for do in names)
        return next((do for do in meant if do in self.verbs), "")

    def _misformed(self, action: Action) -> InputError:
        return InputError(f"write it as: {usage(self.world, action)[0]}{' [x2 to x9]' * action.wounding}")

    def _go(self, figure: Figure, words: Sequence[str]) -> Option:
        board = self.world.board
        if not 1 <= len(words) <= 1 + _moves_with_a_facing(self.world):
            raise self._misformed(self.verbs[MOVE])
        return Option(GO, (figure.id, board.locate(words[0]), *map(board.read_facing, words[1:])))

    def _is_location(self, word: str) -> bool:
        return any(map(str.isdigit, word)) or word.lower() in map(str.lower, self.world.board.graph)

    # Who does it

    def _among(self, word: str, figures: Iterable[Figure]) -> Figure | None:
        """The figure that a word names. A number alone will do, if one figure's name ends in it."""
        figures = list(figures)
        numbered = [figure for figure in figures if figure.name.endswith(f" {word}")]
        if word.isdecimal() and len(numbered) == 1:
            return numbered[0]
        with suppress(InputError):
            return find_figure(self.world, word, figures)
        return None

    def _own(self, word: str) -> Figure | None:
        """The figure of the team that a word names. Raises `InputError` if it names one that cannot act."""
        if not (figure := self._among(word, self.team)) and (
            idle := self._among(word, map(self.world.figures.__getitem__, self.excuses))
        ):
            raise InputError(f"{self.world.who(idle)} {self.excuses[idle.id]}.")
        return figure

    def _actor(self, action: Action, words: list[str]) -> Figure:
        """The figure that the first word names, which is then removed. It may go unsaid if there is no doubt."""
        if len(words) == 1 and action.aim:  # the word may be the target
            is_target = action.friendly or (action.aim != "figure" and self.world.board.has(words[0].upper()))
            named = None if is_target else self._among(words[0], self.team)
        else:
            named = self._own(words[0]) if words else None
        if named:
            del words[0]
            return named
        if len(words) > bool(action.aim) and action.aim != "choice" and not self._is_a_target(action, words):
            raise InputError(
                f"{self.world.who(find_figure(self.world, words[0]))} is not a figure of yours that can act."
            )
        return self._unsaid(action, words)

    def _is_a_target(self, action: Action, words: Sequence[str]) -> bool:
        """True if two words are a target and what may follow it, as in "F5 E" or "K5 x2"."""
        return len(words) == 2 and bool(re.fullmatch(r"[a-zA-Z]+" if action.name == MOVE else r"[xX]?[1-9]", words[1]))

    def _unsaid(self, action: Action, words: Sequence[str]) -> Figure:
        able = [figure for figure in self.team if action.is_for(self.world, figure)] or self.team
        if last := next((figure for figure in able if figure.id == self.last), None):
            return last
        if action.aim in ("", "door"):
            able = [figure for figure in able if open_ways(self.world, figure, action)] or able
        fresh = [figure for figure in able if ACTIVATED not in figure.marks] or able
        if len(fresh) == 1 or (fresh and action.by_anyone):
            return fresh[0]
        example = fresh[0].id if fresh else "FIGURE"
        raise InputError(f"say which figure, as in: {action.name} {example} {' '.join(words)}".strip())

    # What it is done to

    def _target(self, figure: Figure, action: Action, word: str, *, kills: bool) -> str:
        world = self.world
        if not action.aim:
            return ""
        if word and action.aim in ("square", "facing"):
            return world.board.locate(word) if action.aim == "square" else world.board.read_facing(word)
        ways = action.ways(world, figure)
        possible = [to for to, acts in ways.items() if not action.impossible(world, posed_for(world, figure, acts), to)]
        if action.whole_location and (meant := self._one_of_a_crowd(figure, action, possible, word, kills)):
            return meant
        if not word:
            return self._only_target(figure, action, possible)
        if action.aim == "figure":
            return (self._among(word, map(world.figures.__getitem__, possible)) or self._other_figure(figure, word)).id
        return self._choice(figure, action, word) if action.aim == "choice" else self._door(possible, word)

    def _only_target(self, figure: Figure, action: Action, possible: Sequence[str]) -> str:
        """Of several, one that needs no turn first is meant."""
        legal = open_ways(self.world, figure, action)
        found = [target for target, acts in legal.items() if len(acts) == min(map(len, legal.values()))] or possible
        if not found:
            hint = " Move it to the door first." * (action.aim == "door")
            raise InputError(f"by our board, {self.world.who(figure)} has nothing to {action.name}.{hint}")
        if len(found) > 1:
            noun = {"square": self.world.board.noun, "choice": "one"}.get(action.aim, action.aim)
            raise InputError(f"say which {noun}: {' or '.join(found[:4])}.")
        return found[0]

    def _other_figure(self, figure: Figure, word: str) -> Figure:
        world = self.world
        if world.board.has(at := word.upper()) and not world.at(at):
            blasts = (action for action in self.verbs.values() if action.blast and action.is_for(world, figure))
            if forms := [usage(world, action)[0] for action in blasts]:
                raise InputError(f"no figure is at {at}. To aim at a {world.board.noun}: {', or '.join(forms)}")
        used_up = (other for other in world.figures.values() if other.gone and other.side == NEUTRAL)
        return self._among(word, used_up) or find_figure(world, word)

    def _door(self, possible: Sequence[str], word: str) -> str:
        doors = self.world.board.doors
        if "-" in word:
            return pick("door", word, doors)
        location = self.world.board.locate(word)
        if door := next((door for door in (*possible, *doors) if location in doors[door].between), None):
            return door
        raise InputError(f"there is no door at {location}.")

    def _choice(self, figure: Figure, action: Action, word: str) -> str:
        """By its name, by its initial and number ("P2"), or by some of its words. A number must match in full."""
        targets, wanted = list(action.targets(self.world, figure)), slug(word)
        ending = "-" if wanted[-1:].isdigit() else ""
        named = [t for t in targets if wanted in (t, t.rpartition("-")[2], t[:1] + t.rpartition("-")[2] * ("-" in t))]
        worded = [t for t in targets if f"-{wanted}{ending}" in f"-{slug(action.words(self.world, figure, t))}-"]
        return found[0] if len(found := named or worded) == 1 else pick("choice", word, targets, partial=not ending)

    def _one_of_a_crowd(self, figure: Figure, action: Action, possible: Sequence[str], word: str, kills: bool) -> str:
        """For an action against a whole location, any figure there will do, unless the report is that it died."""
        world = self.world
        named = [world.figures[name] for name in possible if not word or self._among(word, [world.figures[name]])]
        legal = [other for other in named if not why_not(world, figure, action.name, other.id)]
        found = [other for other in named if other.at == figure.at] or legal or named
        if len(places := list(dict.fromkeys(other.location for other in found))) > 1:
            raise InputError(f"say which {world.board.noun}: {' or '.join(places)}.")
        if kills and len(kinds := list(dict.fromkeys(map(world.kind, found)))) > 1:
            forms = (f"{action.name} {figure.id} {kind} dead" for kind in kinds)
            raise InputError(f"say which died: {' or '.join(forms)}.")
        return found[-1].id if found else ""


def _without_outcome(words: list[str]) -> tuple[str, list[str]]:
    """How an action went, if its last words say, and the words before. "hit" is one wound, and "hit 2" is two."""
    if len(words) > 1 and words[-2].lower() == "hit" and words[-1].isdecimal():
        return words[-1], words[:-2]
    return (_OUTCOMES[words[-1].lower()], words[:-1]) if words and words[-1].lower() in _OUTCOMES else ("", words)
