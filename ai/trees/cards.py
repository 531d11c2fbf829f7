"""A logic tree as a behaviour card: a few ranked lines in plain words, to follow with no board entered."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from opfor.ai.trees.tree import ANY, Branch, Phrase, Tree, TreePolicy, filled
from opfor.ai.trees.vocabulary import Cannot, Reading, Situation
from opfor.engine.core import World
from opfor.engine.tactics.behaviour_cards import BehaviourCard

MOST_LINES = 4
_A_FALLBACK = re.compile(r"\. |\bor else\b")
"""In an order: a second sentence, or an alternative."""

Settle = Callable[[Phrase], bool | None]
"""Says whether a condition holds, or gives None to leave it on the card for the player to judge."""


class Line(NamedTuple):
    text: str
    why: str
    source: str | None


class _Parts(NamedTuple):
    """A line before it is put into a sentence. `order` has `{target}` for the target."""

    given: str
    target: str
    order: str
    why: str
    source: str | None

    @property
    def text(self) -> str:
        order = self.order.replace("{target}", self.target, 1).replace("{target}", "that one")
        return _sentence(f"if {self.given}, {order}" if self.given else order)


def is_decision(tree: Tree, world: World) -> bool:
    """True for a tree by which a side makes its own decisions, and not one that gives figures their orders."""
    return ANY not in tree.figures and not world.setup.info.sides.keys().isdisjoint(tree.figures)


def unfit_words(policy: TreePolicy, world: World) -> list[str]:
    """A line for each word that keeps some trees out of quick play, with where it is used."""
    found = [
        f"order: {phrase.word.name!r} cannot be judged at a glance."
        for phrase in policy.order
        if not phrase.word.reading
    ]
    for tree in policy.trees:
        for branch in tree.branches:
            for phrase in filter(None, (*branch.when, branch.target, branch.do)):
                where = f"tree {tree.name!r}, branch {branch.name!r}: {phrase.word.name!r}"
                if not (reading := phrase.word.reading):
                    found.append(f"{where} cannot be judged at a glance.")
                elif is_decision(tree, world) and not reading.by_the_books:
                    found.append(f"{where} needs a board, and OpFor makes this decision with none.")
    return found


def by_the_books(situation: Situation) -> Settle:
    """Settles each condition that OpFor can work out with no board."""

    def settle(phrase: Phrase) -> bool | None:
        return (
            bool(phrase.word.run(situation, *phrase.args)) != phrase.negated if _reading(phrase).by_the_books else None
        )

    return settle


def card_of(tree: Tree, situation: Situation, settle: Settle, attacks: bool | None = None) -> BehaviourCard:
    """A tree's card. With `attacks`, it has only the lines that attack, or only the others."""
    lines, why = list[_Parts](), ""
    for branch in tree.branches:
        verdicts = [(phrase, settle(phrase)) for phrase in branch.when]
        if any(holds is False for _, holds in verdicts):
            continue
        unsettled = [phrase for phrase, holds in verdicts if holds is None]
        try:
            line = _line(branch, unsettled, situation)
        except Cannot:
            continue
        if attacks in (None, _reading(branch.do).attacks) and all(line.text != other.text for other in lines):
            lines.append(line)
            is_unusual = any(holds and not p.negated and p.word.name not in ("is", "in-play") for p, holds in verdicts)
            why = branch.summary if is_unusual and len(lines) == 1 else why
        is_last = branch.do.word.name == "hold" or (_reading(branch.do).final and situation.world.figures)
        if is_last and not unsettled:
            break
    shown = _shortened(lines) if situation.world.figures else _paired(lines)  # a printed card may go on to another
    return BehaviourCard(tuple(shown), why=why)


def _line(branch: Branch, conditions: Sequence[Phrase], situation: Situation) -> _Parts:
    target = ""
    if phrase := branch.target:
        is_named = _reading(phrase).by_the_books and situation.world.figures
        target = phrase.word.run(situation, *phrase.args)[0].label if is_named else in_words(phrase, situation)
    given = " and ".join(in_words(condition, situation) for condition in conditions)
    return _Parts(given, target, in_words(branch.do, situation), branch.summary, branch.source)


def _paired(lines: list[_Parts]) -> list[Line]:
    """The lines. While there are too many, neighbours with the same conditions and target are joined by "or else".

    An order that has a fallback of its own stays apart, or nobody could tell what each "or else" answers.
    """
    is_simple = [not _A_FALLBACK.search(line.order) for line in lines]
    for at in reversed(range(len(lines) - 1)):
        one, two = lines[at : at + 2]
        is_a_pair = one.given == two.given and (one.target == two.target != "" or (one.given and not two.target))
        if len(lines) > MOST_LINES and is_a_pair and all(is_simple[at : at + 2]):
            order, why = f"{one.order}, or else {two.order}", f"{one.why} {two.why}"
            lines[at : at + 2] = [one._replace(order=order, why=why, source=_sources(one.source, two.source))]
    return [Line(line.text, line.why, line.source) for line in lines]


def _sources(*sources: str | None) -> str:
    return ", ".join(dict.fromkeys(name for source in sources if source for name in source.split(", ")))


def _shortened(parts: list[_Parts]) -> Iterator[Line]:
    """The lines, with the shortest neighbours run together for as long as there are too many."""
    lines = _paired(parts)
    while len(lines) > MOST_LINES:
        at = min(range(len(lines) - 1), key=lambda index: len(lines[index].text + lines[index + 1].text))
        one, two = lines[at : at + 2]
        text = f"{one.text} Failing that, {two.text[0].lower()}{two.text[1:]}"
        lines[at : at + 2] = [Line(text, f"{one.why} {two.why}", _sources(one.source, two.source))]
    return iter(lines)


def in_words(phrase: Phrase, situation: Situation) -> str:
    """A word's sentence, with the names of its arguments filled in."""
    word, sentence = phrase.word, _reading(phrase).sentence
    if callable(sentence):
        worded = sentence(situation, *phrase.args)
        sentence = worded[phrase.negated] if isinstance(worded, tuple) else worded
    kinds = [kind for kind in word.takes if kind != "..."]
    names = [_name(situation.world, kinds[min(n, len(kinds) - 1)], arg) for n, arg in enumerate(phrase.args)]
    text = filled(sentence or (word.says[phrase.negated] if word.says else word.help), names)
    return text.replace(" the the ", " the ").replace("'", "") if not sentence else text


def _name(world: World, kind: str, arg: str | int) -> str:
    info, name = world.setup.info, str(arg)
    if kind == "figure":
        figure = world.figures.get(name)
        known_as = world.data.under(f"type.{name}").get("name", name.replace("-", " ").title())
        return world.title(figure) if figure else str(known_as)
    if kind == "facing":
        return {"N": "north", "E": "east", "S": "south", "W": "west"}.get(name, name)
    labels = info.marks if kind == "mark" else info.trackers if kind in ("flag", "counter", "token") else {}
    return info.place_label(name) if kind == "place" else labels.get(name, name.replace("-", " "))


def _reading(phrase: Phrase) -> Reading:
    assert phrase.word.reading, "trees are checked with unfit_words first"
    return phrase.word.reading


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + "." * (not text.endswith("."))
