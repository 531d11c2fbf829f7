"""Threat cards and Complications. With real cards, the player reports the icon, or resolves the card."""

from typing import NamedTuple

from opfor.engine.core import RULING, STAND_IN, Choose, Draft, Figure, Option, World, later
from opfor.engine.core.dice import RealDraw
from opfor.engine.core.events import Noted
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.rules import TURN_END, TURN_START
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.flashpoint.rules import alarm, core
from opfor.engine.games.flashpoint.rules.alarm import add_to_pool, check_the_track, escalate, investigate, trigger_alarm
from opfor.engine.games.flashpoint.rules.core import ALARM, ON_POINT, OPERATIVES, rules
from opfor.engine.games.flashpoint.rules.real_table import zone_of
from opfor.engine.tactics import effects, real_cards
from opfor.engine.tactics.decks import Deck

THREAT_DECK, COMPLICATIONS = (
    Deck("threat", "Threat deck", core.THREAT_CARDS),
    Deck("complications", "Complication deck", core.COMPLICATION_CARDS),
)
ICONS = {"1": "first row", "2": "second row", "3": "third row", "4": "fourth row"}
_DONE = Option("done", label="done")
_EFFECTS = {
    "investigate": "an Investigate token on the On-Point Operative",
    "escalate": "a token on the Escalation Track",
    core.PATROL: "a Patrol to the Deploy Pool",
    core.ELITE_PATROL: "an Elite Patrol to the Deploy Pool",
    "alarm": "the alarm",
}


class ThreatEvent(NamedTuple):
    stealth: bool
    card: str = ""
    """Empty for a real card."""


def on_point(world: World) -> Figure | None:
    team = [operative for operative in core.team(world) if operative.at and core.DOWNED not in operative.marks]
    return next((operative for operative in team if ON_POINT in operative.marks), team[0] if team else None)


@rules.at(TURN_START, source=STAND_IN)
def the_point_passes(draft: Draft) -> None:
    """The Operatives take turns to be On-Point, a round each."""
    team = core.team(draft)
    last = next((rank for rank, operative in enumerate(team) if ON_POINT in operative.marks), -1)
    able = [operative for operative in team[last + 1 :] + team[: last + 1] if core.DOWNED not in operative.marks]
    point = able[0].id if able else ""
    if len(able) > 1 and draft.turn > 1 and not draft.setting("point_passes"):
        options = [Option(one.id, label=draft.title(one)) for one in (able[-1], *able[:-1])]
        point = draft.ask(Choose("on-point", core.OPERATIVES, "Who is On-Point?", options, default=options[0])).do
    for operative in core.team(draft):
        draft.mark(operative.id, **{ON_POINT: int(operative.id == point)})


@rules.at(core.MOVEMENT, source=RULING, quick=False)
def _leave_the_patrols_to_the_player(draft: Draft) -> None:
    patrols = [blip for blip in draft.on_board(core.XETHAN) if blip.type in (core.PATROL, core.ELITE_PATROL)]
    if patrols and uses_own_box(draft) and not draft[ALARM] and not draft.setting("patrols_walk"):
        ask_about_real_card(draft, "Move each Patrol that has nothing to investigate by your book.")


@rules.at(TURN_END, source=STAND_IN)
def cards_expire(draft: Draft) -> None:
    effects.remove(
        draft, lambda card, _: real_cards.is_known(draft, card) and draft.data[f"card.{card}.lasts"] == "turn"
    )


def cards_this_round(world: World) -> int:
    return int(world.setting("threat_cards") + world.setting("higher_difficulty"))


def threat_step(draft: Draft) -> None:
    count = cards_this_round(draft) if draft.setting("threat") else 0
    for number in range(1, count + 1):
        draft.then(resolve_threat_card, f" ({number} of {count})" * (count > 1))


def resolve_threat_card(draft: Draft, which: str = "") -> None:
    """Resolve a card's top half, or its bottom half once the enemy is aware of the On-Point Operative."""
    if (point := on_point(draft)) is None:
        return
    bottom = draft[ALARM] or core.EXPOSED in point.marks
    if core.draws_real(draft, core.THREAT_CARDS):
        half = "bottom" if bottom else "top"
        prompt = f"Draw a Threat card{which} and resolve its {half} half. {draft.who(point)} is On-Point."
        draft.then(ask_about_real_card, prompt)
    else:
        card = _draw(draft)
        _play(draft, draft.data[f"card.{card}.bottom"] if bottom else card, "Threat")


def reads_own_icons(world: World) -> bool:
    """True in quick play with real Threat cards. The player then resolves a dashboard, and need not report icons."""
    return world.is_quick and core.draws_real(world, core.THREAT_CARDS)


def draw_icon(draft: Draft, purpose: str) -> int:
    """Draw a Threat card, and return its Overlord icon as a dashboard's row, from 1."""
    if not core.draws_real(draft, core.THREAT_CARDS):
        return int(draft.data[f"card.{_draw(draft)}.icon"])
    prompt = f"Draw a Threat card for {purpose}. Which row of the dashboard has its Overlord icon?"
    return int(draft.ask(RealDraw("icon", prompt, list(ICONS), ICONS, core.THREAT_CARDS)).args[0])


def draw_event(draft: Draft) -> ThreatEvent:
    """Draw a Threat Event, in Extinction Mode."""
    if not core.draws_real(draft, core.THREAT_CARDS):
        card = _draw(draft)
        return ThreatEvent(draft.data[f"card.{card}.stealth"], card)
    names = {"stealth": "the Stealth icon", "other": "something else"}
    drawn = draft.ask(RealDraw("event", "Draw a Threat Event. What is it?", list(names), names, core.THREAT_CARDS))
    return ThreatEvent(drawn.args[0] == "stealth")


def resolve_event(draft: Draft, event: ThreatEvent) -> None:
    if event.card:
        _play(draft, draft.data[f"card.{event.card}.bottom"], "Threat Event")
    elif point := on_point(draft):
        draft.then(ask_about_real_card, f"Resolve the Threat Event. {draft.who(point)} is On-Point.")


def _card_names(world: World) -> dict[str, str]:
    return {card: world.data[f"card.{card}.name"] for card in world.data.entries("card")}


def _draw(draft: Draft) -> str:
    if not draft[THREAT_DECK.left] and not draft[THREAT_DECK.discards]:
        THREAT_DECK.fill(draft, (card for card, copies in draft.data.under("deck").items() for _ in range(copies)))
    card = THREAT_DECK.draw(draft, _card_names(draft)) or ""
    THREAT_DECK.discard(draft, card)
    return card


def _play(draft: Draft, card: str, kind: str) -> None:
    point = on_point(draft)
    what = f"{kind}: {draft.data[f'card.{card}.name']}" + (f" ({draft.who(point)} is On-Point)" if point else "")
    real_cards.resolve(
        draft,
        card,
        f"the {what}",
        later(_apply, card, kind),
        None if kind.startswith("Threat") else later(_leave_in_play, card),
    )


def _leave_in_play(draft: Draft, card: str) -> None:
    draft.set(IN_PLAY, (*draft[IN_PLAY], (card, "", False)))


def _apply(draft: Draft, card: str, kind: str) -> None:
    point, data = on_point(draft), draft.data
    aimed = point and any(effect["do"] not in ("stat", "change", "spawn") for effect in data[f"card.{card}.effects"])
    whom = f", on {draft.who(point)}" if point and aimed else ""
    text = f"{kind}: {data[f'card.{card}.name']}{whom} ({effects.describe(data, card, draft.setup.info)})."
    draft.emit(Noted(text, data.source(f"card.{card}.effects")))
    effects.play(draft, card, point.id if point and aimed else "")
    draft.then(check_the_track)


def escalation_step(draft: Draft) -> None:
    """Run our Escalation step, or have the player run their book's."""
    if draft.setting("escalation_step"):
        alarm.escalation_step(draft)
    else:
        ask_about_real_card(draft, "Resolve the Escalation step by your book.")


def ask_about_real_card(draft: Draft, prompt: str) -> None:
    """Ask what a real card does. The commonest effects are options, and any other is a correction."""
    options = [*(Option(name, label=label) for name, label in _EFFECTS.items()), _DONE]
    choice = draft.ask(Choose("real-card", OPERATIVES, f"{prompt} Report what it does.", options, default=_DONE))
    if choice == _DONE:
        return
    if choice.do == "investigate" and (point := on_point(draft)):
        investigate(draft, zone_of(draft, point))
    elif choice.do == "escalate":
        escalate(draft, 1, "Add a token to the Escalation Track")
    elif choice.do == "alarm":
        trigger_alarm(draft, "By your card:")
    elif choice.do in core.PATROLS:
        add_to_pool(draft, choice.do, "By your card")
    draft.then(ask_about_real_card, "Anything more?")


# Complications


def in_pile(world: World, *piles: str) -> list[str]:
    """The cards of some piles: "complication", "set-up" (Complications with a Set Up ability) or "special"."""
    return [card for card in world.data.entries("card") if world.data.under(f"card.{card}").get("pile") in piles]


def complications_in_play(world: World) -> list[str]:
    return [card for card, _, _ in world[IN_PLAY] if "pile" in world.data.under(f"card.{card}")]


def put_in_play(draft: Draft, card: str, kind: str = "Complication") -> None:
    draft.take(COMPLICATIONS.left, card)
    _play(draft, card, kind)


def fill_complications(draft: Draft) -> None:
    earned = (
        card
        for card in in_pile(draft, "special")
        if draft.setting(draft.data.behaves_as("card", card).replace("-", "_"))
    )
    COMPLICATIONS.fill(draft, (*in_pile(draft, "complication", "set-up"), *earned))


def draw_complication(draft: Draft) -> None:
    if core.draws_real(draft, core.COMPLICATION_CARDS):
        draft.then(ask_about_real_card, "Draw a Complication card, and put it in play.")
    elif card := COMPLICATIONS.draw(draft, _card_names(draft)):
        _play(draft, card, "Complication")


rules.note("A Threat card's top half applies before the alarm, and its bottom half after.", RULING)
