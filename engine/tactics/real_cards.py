"""Cards whose text we lack. OpFor names one and its target, and the player resolves it or enters its effects."""

from __future__ import annotations

from collections.abc import Sequence

from opfor.engine.core import Choose, Draft, Option, World, later
from opfor.engine.core.gate import EVERYTHING, is_confirmed, require
from opfor.engine.core.state import Step
from opfor.engine.core.world import IN_PLAY
from opfor.engine.tactics import effects
from opfor.engine.tactics.sheets import ALL

RESOLVED = Option("resolved", label="I have resolved it")
ENTER = Option("enter", label="enter its effects, for OpFor to apply from now on")
STAND_IN = "stand-in"
RESOLVE_IT = "as its card says, and report any change."


def is_known(world: World, card: str) -> bool:
    """True if OpFor may apply a card's effects."""
    return is_confirmed(world, f"card.{card}.effects")


def effects_in_words(world: World, card: str) -> str:
    """What a card does, or "" if that is not known."""
    return effects.describe(world.data.unguarded, card, world.setup.info) if is_known(world, card) else ""


def are_in_play(world: World, *figure_ids: str) -> list[str]:
    """The names of the cards on some figures that the player resolves, and that OpFor's dice would leave out."""
    return [world.data[f"card.{card}.name"] for card, on, applied in world[IN_PLAY] if on in figure_ids and not applied]


def ways_to_resolve(world: World, card: str) -> Sequence[Option]:
    does = effects.describe(world.data.unguarded, card, world.setup.info)
    ours = Option(STAND_IN, label=f"use our stand-in instead: {does}")
    return [RESOLVED, ENTER, *[ours] * bool(world.data.unguarded.under(f"card.{card}").get("effects")), ALL]


def agree(draft: Draft, card: str, how: str) -> bool:
    """Act on one of the `ways_to_resolve`. Return True if OpFor is to apply the card, in a later step."""
    if how in (STAND_IN, ALL.do):
        draft.keep(*([EVERYTHING] if how == ALL.do else [f"card.{card}.effects", f"card.{card}.lasts"]))
    elif how == ENTER.do:
        draft.then(require, f"card.{card}.effects")
    return how != RESOLVED.do


def resolve(draft: Draft, card: str, what: str, apply: Step, by_hand: Step | None = None, figure: str = "") -> None:
    """Run `apply` if a card's effects are known. If not, have the player resolve `what`, and run `by_hand`."""

    def question(world: World) -> Choose | None:
        if is_known(world, card):
            return None
        ways, player = ways_to_resolve(world, card), world.setup.info.player
        return Choose(f"card:{card}", player, f"Resolve {what} {RESOLVE_IT}", ways, default=RESOLVED, figure=figure)

    answer = draft.answer_to(question)
    applies = agree(draft, card, answer.option.do) if answer else is_known(draft, card)
    if step := apply if applies else by_hand:
        draft.then(step.run, *step.args) if answer else step.run(draft, *step.args)


def play(draft: Draft, card: str, target: str = "") -> None:
    """Play a card on a figure, or on none. One that the player resolves stays in play as long, but does nothing."""
    whom = f" on {draft.who(draft.figures[target])}" if target else ""
    what = f"{draft.data[f'card.{card}.name']}{whom}"
    resolve(draft, card, what, later(_play, card, target, True), later(_play, card, target, False), target)


def _play(draft: Draft, card: str, target: str, applied: bool) -> None:
    if not target or not draft.figures[target].gone:
        effects.play(draft, card, target, applied=applied)
