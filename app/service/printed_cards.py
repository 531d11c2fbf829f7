"""A mission's behaviour cards as a set that plays with a die and no device."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from opfor.ai.dealer import TIES, Dealer
from opfor.ai.loading import quick_seat
from opfor.ai.trees import cards
from opfor.ai.trees.tree import Phrase, Tree
from opfor.ai.trees.vocabulary import Situation
from opfor.ai.view import View
from opfor.app.service import setups
from opfor.app.service.briefing import Line, brief
from opfor.engine.content.forces import force_of
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.core import Figure, Mode, World
from opfor.engine.core.events import CardDealt
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.state import State
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing, NextCard, dealt

_FACES, _FOR_FACES = range(1, 7), " (die: "
_BRIEFED = "Goal", "Set-up", "Special rules"


class CardSet(NamedTuple):
    title: str
    how_to_use: list[str]
    cards: list[CardDealt]
    rules: dict[str, list[Line]]
    """The parts of the briefing that say what OpFor would otherwise keep track of."""


def card_set(mission: Mission, policy: str = "cards") -> CardSet:
    setup = setups.prepare(mission, Mode.QUICK, stand_ins=True)
    seat, world, info = quick_seat(policy, setup), World.blank(setup), setup.info
    dealer, view = seat.policy, View(world, info.opponent, "", lambda: State(world), (0,), seat.find)
    assert isinstance(dealer, Dealer)
    alike: dict[tuple[str, str, str, BehaviourCard], list[Figure]] = {}
    for step in dict.fromkeys(tree.during for layer in dealer.layers for tree in layer.trees):
        for figure in _figures(world):
            tree = dealer.tree_for(world, figure, step)
            situation = Situation(view, NextCard(world, [figure], Dealing(step)), figure)
            for faces, card in _by_the_die(tree, situation) if tree and tree.during == step else ():
                heading = tree.name if tree and info.opponent in tree.figures else step.capitalize()
                alike.setdefault((step, heading, faces, card), []).append(figure)
    whole = [_printed(world, figures, *key) for key, figures in alike.items()]
    for tree in dealer.decisions(world):
        nobody = Situation(view, NextCard(world, [], Dealing(tree.during)), Figure("", "", info.opponent))
        whole += [CardDealt(tree.name + faces, card.lines) for faces, card in _by_the_die(tree, nobody)]
    printed = [part for card in whole for part in _in_parts(card)]
    each = mission.game.card_die or f"for it in each {info.turn}"
    rolling = f"Where a card names faces, roll a die {each}, and use the card for that face."
    how = [
        *[rolling] * any(_FOR_FACES in card.title for card in printed),
        "Do the first line of a card that can be done.",
        *([f"The order of acting: {order}."] if (order := dealer.whole_order(view)) else ()),
        TIES,
    ]
    sections = brief(setup, for_terminal=False)
    rules: dict[str, list[Line]] = {title: sections[title] for title in _BRIEFED if title in sections}
    return CardSet(f"{info.title}: cards for {info.called(info.opponent)}", how, printed, rules)


def _figures(world: World) -> Iterator[Figure]:
    """One figure of each of the enemy's types, or each of those that the mission names."""
    named = [world.new_figure(m.type, id=m.id, name=m.name) for m in force_of(world) if m.id]
    kinds = world.data.with_owners("type", world.setup.info.roster)
    others = (world.new_figure(kind) for kind in kinds if all(world.kind(figure) != kind for figure in named))
    sides = world.setup.info.opponent, *[NEUTRAL] * mission_of(world).game.neutrals_have_cards
    return (figure for figure in (*named, *others) if figure.side in sides)


def _by_the_die(tree: Tree, situation: Situation) -> Iterator[tuple[str, BehaviourCard]]:
    """A tree's different cards, each with the words for the faces that call for it."""
    faces: dict[BehaviourCard, list[int]] = {}
    for face in _FACES:

        def settle(phrase: Phrase, face: int = face) -> bool | None:
            if (reading := phrase.word.reading) and reading.is_fixed and reading.is_fixed(situation):
                return cards.by_the_books(situation)(phrase)
            return (face in phrase.args) != phrase.negated if phrase.word.name == "die" else None

        faces.setdefault(cards.card_of(tree, situation, settle)._replace(why=""), []).append(face)
    for card, shown in faces.items():
        if card.lines:
            yield f"{_FOR_FACES}{', '.join(map(str, shown))})" * (len(faces) > 1), card


def _printed(
    world: World, figures: list[Figure], step: str, heading: str, faces: str, card: BehaviourCard
) -> CardDealt:
    is_for_all = bool(heading) and len(figures) == len(list(_figures(world))) > 1
    shown = dealt(world, figures, card, Dealing(step, title=heading, as_one=is_for_all))
    return CardDealt(shown.title + faces, shown.lines, shown.notes)


def _in_parts(card: CardDealt) -> Iterator[CardDealt]:
    """A card that has to serve for a whole game may be long, and then goes on to further cards."""
    for start in range(0, len(card.lines), cards.MOST_LINES):
        lines, rest = card.lines[start:][: cards.MOST_LINES], card.lines[start + cards.MOST_LINES :]
        notes = ("If it can do none of these, go on to the next card.",) if rest else card.notes
        yield CardDealt(card.title + ", continued" * bool(start), lines, notes)


def as_html(cards: CardSet) -> str:
    """One page that needs nothing else, with the cards laid out to be cut apart."""

    def marked(text: str, source: str | None) -> str:
        return f"<li>{escape(text)}{f' <small>[{escape(source)}]</small>' if source else ''}</li>"

    faces = (
        f"<section><h2>{escape(card.title)}</h2>"
        f"<ol>{''.join(marked(line, source) for line, _, source in card.lines)}</ol>"
        f"{''.join(f'<p>{escape(note)}</p>' for note in card.notes)}</section>"
        for card in cards.cards
    )
    rules = (
        f"<h2>{escape(title)}</h2><ul>{''.join(marked(*line) for line in lines)}</ul>"
        for title, lines in cards.rules.items()
    )
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>{escape(cards.title)}</title><style>{_STYLE}</style>\n<h1>{escape(cards.title)}</h1>\n"
        f"<ul>{''.join(marked(line, None) for line in cards.how_to_use)}</ul>\n<main>{''.join(faces)}</main>\n"
        f"{''.join(rules)}\n"
        "<p><small>OpFor is unofficial. What is marked stand-in is ours, and not the game's.</small></html>\n"
    )


_STYLE = (
    "body{font:10pt/1.35 system-ui,sans-serif;margin:1cm}h1{font-size:15pt}h2{font-size:11pt;margin:.6em 0 .3em}"
    "main{display:grid;grid-template-columns:repeat(auto-fill,minmax(58mm,1fr));gap:2mm}small{color:#555}"
    "section{border:1px dashed #555;border-radius:3mm;padding:1mm 3mm;break-inside:avoid}"
    "ol{padding-left:1.3em;margin:0}li{margin:.25em 0}section p{font-size:8.5pt;margin:.4em 0}"
)
