"""Reading a typed order, in whatever sequence its words come: "a1 shoot b1 hmg b2:1", "throw smoke 3 north"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.rules import core, pointing
from opfor.engine.games.infinity.rules.orders import FACE, MOVE, Deed
from opfor.engine.games.infinity.rules.skills.command import LINK
from opfor.engine.games.infinity.rules.skills.skill import Task, deed_in, skill_named
from opfor.engine.tactics import parsing
from opfor.engine.tactics.actions import GO
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError
from opfor.maps.names import slug

SHARE = re.compile(r"(\S+):(\d+)")
"""A target of a split Burst, and its dice."""
_LONGEST_WEAPON = 4
"""In words."""


class Reader(NamedTuple):
    world: World
    parser: parsing.Parser
    active: str
    """The trooper whose second skill it is, if any."""

    def read(self, text: str) -> Option:
        words = pointing.split_words(re.sub(r"\s*:\s*", ":", text))
        first = [word.lower() for word in words[:2]]
        if FACE in first:
            return self._facing(words)
        if LINK in first:
            return self._link(words)
        if "stand" in first or "stands" in first:
            return self._standing_up(words)
        return self._skill(*self._details_in(words))

    def _facing(self, words: Sequence[str]) -> Option:
        *named, facing = [word for word in words if word.lower() != FACE] or [""]
        if not (facing and (named or self.parser.last)):
            raise InputError("write it as: face FIGURE FACING")
        figure = find_figure(self.world, " ".join(named) or self.parser.last)
        return Option(FACE, (figure.id, self.world.board.read_facing(facing)))

    def _link(self, words: Sequence[str]) -> Option:
        listed = re.sub("[+,]", " ", " ".join(word for word in words if word.lower() not in (LINK, "and", "with")))
        ids = list(dict.fromkeys(find_figure(self.world, word).id for word in parsing.words_of(self.world, listed)))
        if not ids:
            raise InputError("name its members, as in: link a1 a2 a3")
        return Option(LINK, (ids[0], "+".join(ids)))

    def _standing_up(self, words: Sequence[str]) -> Option:
        figure = self._mover([word for word in words if word.lower() not in ("stand", "stands", "up")], "stand")
        if core.PRONE not in figure.marks:
            raise InputError(f"{self.world.who(figure)} is not Prone.")
        return Option(GO, (figure.id, figure.location))

    def _mover(self, words: Sequence[str], example: str) -> Figure:
        """The trooper that some words name or, with none, the one whose order it is."""
        if not (words or self.active):
            raise InputError(f"say which trooper, as in: {self.parser.team[0].id} {example}")
        return find_figure(self.world, " ".join(words) or self.active, self.world.on_board())

    def _details_in(self, words: Sequence[str]) -> tuple[list[str], list[str]]:
        """Some words without the details of a deed, and those: a posture, points to go by, and shares of a Burst."""
        rest, details = list[str](), list[str]()
        for before, word in zip(["", *words], words, strict=False):
            if word.lower() in pointing.POSTURES:
                details.append(word.lower())
            elif before.lower() == "via" or ("," in word and "," in before):
                details.append(self.world.board.locate(word))
            elif share := SHARE.fullmatch(word):
                if not 1 <= int(share[2][:3]) <= 9:
                    raise InputError("give each target 1 to 9 dice, as in: b2:1")
                details.append(f"{find_figure(self.world, share[1]).id}:{int(share[2])}")
            elif word.lower() not in ("via", "with", "and"):
                rest.append(word)
        return rest, details

    def _skill(self, words: list[str], details: list[str]) -> Option:
        named = [word for word in words if word.lower() not in (GO, MOVE, "goes")]
        shares = [word for word in details if SHARE.fullmatch(word)]
        if details and not shares and len(named) < 2 and not any(map(self._is_a_point_or_verb, named)):
            mover, stops = self._mover(named, details[0]), [word for word in details if "," in word]
            to = stops[-1] if stops else mover.location  # with none, it goes Prone where it is
            return Option(GO, (mover.id, to, *(word for word in details if word != to)))
        if shares and not any(
            "," in word or self._is_an_enemy(word) for word in words
        ):  # in "b1:3 b2:1", the first is the Main Target
            words, details = [*words, shares[0].partition(":")[0]], [word for word in details if word != shares[0]]
        option = self._with_a_weapon(self._with_a_point(words))
        return option if option.do == "end" else Option(option.do, (*option.args, *details))

    def _is_a_point_or_verb(self, word: str) -> bool:
        return "," in word or word.lower() in self.parser.verbs

    def _is_an_enemy(self, word: str) -> bool:
        with suppress(InputError):
            return find_figure(self.world, word).side != self.parser.team[0].side
        return False

    def _with_a_point(self, words: list[str]) -> list[str]:
        """For a skill that is aimed at a point, the words with that point in the place of a distance and direction."""
        verbs = self.parser.verbs
        verb = next((word for word in words[:2] if word.lower() in verbs and word.lower() != MOVE), "")
        if not verb or verbs[verb.lower()].aim != "square":
            return words
        rest = [word for word in words if word != verb]
        named = [trooper for trooper in self.parser.team if trooper.id in map(str.lower, rest[:1])]
        figure = named[0] if named else self.world.standing(self.active or self.parser.last)
        way = [word for word in rest if pointing.is_part_of_a_way(self.world, word)]
        if not (figure and len(way) > 1 and (at := pointing.read_point(self.world, figure, way))):
            return words
        return [verb, figure.id, at, *(word for word in rest[len(named) :] if word not in way)]

    def _with_a_weapon(self, words: list[str]) -> Option:
        """Read a line in which a few words, after the target or before it, may name a weapon."""
        try:
            return self._parsed(words)
        except InputError as error:
            fault = error
        refusals = []
        for others, weapon in _without_a_few(words):
            try:
                option = self._parsed(others)
            except InputError:
                continue
            if option.do in self.parser.verbs and hasattr(skill_named(self.world, option.do), "weapons"):
                try:
                    return Option(option.do, (*option.args, self._weapon(deed_in(self.world, option), weapon)))
                except InputError as error:
                    refusals.append(error)
        raise next(iter(refusals), fault)

    def _parsed(self, words: Sequence[str]) -> Option:
        parser = self.parser
        for name, verb in (words, words[::-1]) if len(words) == 2 else ():  # in "a4 activate", a4 is not the target
            named = [trooper for trooper in parser.team if trooper.id == name.lower()]
            if named and isinstance(parser.verbs.get(verb.lower()), Task):
                return parser._replace(team=named, last="").read(verb)
        return parser.read(
            pointing.normalize_move(self.world, parser.team, self.active or parser.last, " ".join(words))
        )

    def _weapon(self, deed: Deed, words: Sequence[str]) -> str:
        """The id of the weapon that some words name or, for one with several modes, what their ids share."""
        figure, typed = self.world.figures[deed.figure], slug(" ".join(words))
        own = skill_named(self.world, deed.do).weapons(self.world, figure)  # type: ignore[attr-defined]

        def fits(names: str) -> bool:
            return all(any(part.startswith(word) for part in slug(names).split("-")) for word in typed.split("-"))

        named = [weapon for weapon in own if fits(f"{weapon.id} {weapon.title}")]
        named = [weapon for weapon in named if typed in (weapon.id, slug(weapon.name))] or named
        if len({weapon.name for weapon in named}) != 1:
            choices = ", ".join(dict.fromkeys(weapon.name for weapon in named or own)) or "nothing"
            who = self.world.who(figure)
            raise InputError(f"{' '.join(words)!r} does not name one weapon. {who} may use: {choices}.")
        return str(named[0].id if len(named) == 1 else replace(named[0], mode="").id)


def _without_a_few(words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to take a weapon's name out of some words: from their end, and then from before the last."""
    for end in (len(words), len(words) - 1):
        for start in range(end - 1, max(0, end - 1 - _LONGEST_WEAPON), -1):
            yield [*words[:start], *words[end:]], words[start:end]
