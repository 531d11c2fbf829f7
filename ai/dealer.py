"""The opponent in quick play. It deals behaviour cards, and makes its side's decisions from the books alone."""

from opfor.ai.own_trees import trees_of
from opfor.ai.policy import Choice
from opfor.ai.trees import cards
from opfor.ai.trees.tree import Phrase, Tree, TreePolicy
from opfor.ai.trees.vocabulary import Situation
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.tactics.behaviour_cards import CARD, TIE_BREAK, BehaviourCard, Dealing, NextCard

TIES = f"Ties: the figure or the way {TIE_BREAK}."


class Dealer(TreePolicy):
    """Deals from some trees. Where the first of the `layers` has no tree for something, the next is used."""

    def __init__(self, *layers: TreePolicy) -> None:
        top, ordering = layers[0], next((layer for layer in layers if layer.order), layers[0])
        super().__init__(top.title, top.trees, ordering.order, ordering.order_source, top.text)
        self.layers = layers

    def choose(self, view: View, question: Question) -> Choice:
        if isinstance(question, NextCard):
            return self._deal(view, question)
        if tree := next((tree for tree in self.decisions(view.world) if tree.during == question.step), None):
            return tree.choose(Situation(view, question, view.figure or Figure("", "", view.side)))
        return Choice(question.default or view.random.choice(question.options))

    def decisions(self, world: World) -> list[Tree]:
        """The trees for the side's own decisions, one for each step."""

        def is_its_own(tree: Tree) -> bool:
            return world.setup.info.opponent in tree.figures and cards.is_decision(tree, world)

        trees = (tree for layer in reversed(self.layers) for tree in reversed(layer.trees))
        return list({tree.during: tree for tree in trees if is_its_own(tree)}.values())[::-1]

    def whole_order(self, view: View) -> str:
        nobody = Situation(view, NextCard(view.world, [], Dealing()), Figure("", "", view.side))
        return "; ".join(cards.in_words(phrase, nobody).replace(" or ", ", then ") for phrase in self.order)

    def tree_for(self, world: World, figure: Figure, step: str) -> Tree | None:
        own = trees_of(world, figure)
        layers = [own[1]] if own and not cards.unfit_words(own[1], world) else []
        trees = (tree for layer in (*layers, *self.layers) for tree in layer.trees_for(figure))
        return next((tree for tree in trees if tree.during in ("", step)), None)

    def order_in_words(self, situation: Situation) -> str:
        """Which of a card's figures goes first."""
        judged = [phrase for phrase in self.order if not _is_by_the_books(phrase)]
        return ", ".join(cards.in_words(phrase, situation) for phrase in reversed(judged))

    def _deal(self, view: View, question: NextCard) -> Choice:
        def rank(figure: Figure) -> list[object]:
            return [p.word.run(Situation(view, question, figure), *p.args) for p in self.order if _is_by_the_books(p)]

        waiting = sorted(question.waiting, key=rank)
        first = self._card(Situation(view, question, waiting[0]), question.dealing)
        group = [figure for figure in waiting if self._shares(view, question, waiting[0], figure, first)]
        order = self.order_in_words(Situation(view, question, waiting[0]))
        ties = TIES if any(line[0] != "Stay put." for line in first.lines) else ""
        return Choice(Option(CARD, tuple(figure.id for figure in group)), card=first._replace(order=order, ties=ties))

    def _shares(self, view: View, question: NextCard, first: Figure, other: Figure, card: BehaviourCard) -> bool:
        is_alike = question.dealing.mixed or view.world.kind(other) == view.world.kind(first)
        if question.dealing.as_one:
            return True
        return other is first or (is_alike and self._card(Situation(view, question, other), question.dealing) == card)

    def _card(self, situation: Situation, dealing: Dealing) -> BehaviourCard:
        if not (tree := self.tree_for(situation.world, situation.figure, dealing.step)):
            return BehaviourCard(())
        return cards.card_of(tree, situation, cards.by_the_books(situation), dealing.attacks)


def _is_by_the_books(phrase: Phrase) -> bool:
    return bool(phrase.word.reading and phrase.word.reading.by_the_books)
