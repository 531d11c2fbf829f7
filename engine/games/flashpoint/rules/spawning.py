"""The Display, blips that spawn from it, and the Deploy Pool that brings blips back."""

from collections.abc import Sequence

from opfor.engine.core import RULING, STAND_IN, Choose, Draft, Figure, Option, World
from opfor.engine.core.data import Data
from opfor.engine.core.dice import RealDraw
from opfor.engine.core.events import Event, Killed, Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.trackers import SERIAL, Names
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.alarm import escalate, has_reserves, investigate
from opfor.engine.games.flashpoint.rules.core import ALARM, POOL, PORTALS, SURPRISE, rules
from opfor.engine.games.flashpoint.rules.real_table import at, zone_of
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics import harm
from opfor.engine.tactics.decks import Deck
from opfor.maps.no_board import ANYWHERE

BASIC, ELITE = range(1, 5), range(5, 8)
"""The initiatives of each tier."""
SPAWN_EVENT = "spawn-event"
"""A mission forbids this of a blip so that its card's Spawn Event is ignored."""
_DECKS = {
    BASIC: Deck("spawn", "Spawn deck", core.SPAWN_CARDS),
    ELITE: Deck("elite-spawn", "Elite Spawn deck", core.SPAWN_CARDS),
}
_CARDS = {f"{n}{event}": f"initiative {n}" for n in (*BASIC, *ELITE) for event in ("", "-event")}


def cards_for_the_display(world: World) -> list[str]:
    return [kind for kind in world.data.entries("type") if world.data.under(f"type.{kind}").get("initiative")]


DISPLAY = rules.track(Names("display", label="Display", among=cards_for_the_display))


class Spawning(Event):
    """A blip is about to draw its Spawn card. A hook may call `swap_blip` in its place."""

    figure: str


class Spawned(Noted):
    figure: str = ""


class SpawnEvent(Event):
    """A Spawn Event that OpFor drew is about to resolve."""

    figure: str


class Deploying(Event):
    """A blip of this type is about to be placed at a Deploy Point."""

    kind: str


class PortalOpening(Event):
    """A slain Awakened's Portal is about to pull a Patrol."""

    zone: str


def display(world: World) -> Sequence[str]:
    """The enemy cards in play. From Mission 17 on, they depend on the branch taken."""
    printed = FlashpointSpec.of(world).display
    listed = printed[world.setting("after")] if isinstance(printed, dict) else printed
    return world[DISPLAY] or [world.data.in_use("type", kind) for kind in listed]


def is_empowered(spec: FlashpointSpec, data: Data, kind: str) -> bool:
    """True if the mission Empowers a card. An own card is as the one whose place it takes, or else as its model."""
    return (data.under(f"type.{kind}").get("replaces") or data.behaves_as("type", kind)) in spec.empowered


def place_enemy(draft: Draft, kind: str, zone: str | None = None, *, entry: str = "", name: str = "") -> Figure:
    """Place a new blip or figure, whatever the Reserves hold. A blip keeps its id when it spawns."""
    draft.add(SERIAL, 1)
    enemy = draft.spawn(kind, at=zone, entry=entry, id=f"enemy-{draft[SERIAL]}", name=name)
    return draft.update(enemy.id, at=ANYWHERE) if draft.is_quick and zone else enemy


def place_blip(draft: Draft, kind: str, zone: str) -> None:
    """Place a blip, if the Reserves have one."""
    if has_reserves(draft, kind):
        place_enemy(draft, kind, zone)
    else:
        draft.emit(Noted(f"No {draft.data[f'type.{kind}.name']} is left for {zone}.", STAND_IN))


def deploy(draft: Draft, kind: str, zone: str) -> None:
    """Place a blip at a Deploy Point, unless the mission sends it elsewhere."""
    if not draft.replaced(Deploying(kind)):
        place_blip(draft, kind, zone)


def deploy_points(world: World, *, active: bool = True) -> list[str]:
    """The zones of the Deploy Points, in the order of their numbers."""
    places = sorted(world.places("deploy-*" if active else "inactive-deploy-*"), key=lambda name: (len(name), name))
    return [world.place(place)[0] for place in places]


def empowered(world: World, figure: Figure) -> Figure:
    """The figure with its card's Empowered side up, if the mission says so."""
    if not is_empowered(FlashpointSpec.of(world), world.data, figure.card) or core.EMPOWERED in figure.marks:
        return figure
    if world.is_quick:
        return figure._replace(marks={**figure.marks, core.EMPOWERED: 1})
    health = figure.stats.get("health") or world.base(figure, "health") + world.setting("empowered_health")
    return figure._replace(marks={**figure.marks, core.EMPOWERED: 1}, stats={**figure.stats, "health": health})


def spawn(draft: Draft, blip_id: str) -> None:
    """Swap a blip for the figure that a Spawn card names."""
    blip = draft.figures[blip_id]
    if not (blip.at and core.is_blip(blip)) or draft.replaced(Spawning(blip_id)):
        return
    elite = blip.type not in ("guard", core.PATROL) and draft.setting("elite_spawns")
    events_apply = not draft.ban(blip, SPAWN_EVENT)
    initiative, has_event = _draw(draft, blip, ELITE if elite else BASIC, events_apply)
    if not core.is_blip(blip := draft.figures[blip_id]) or not blip.at:
        return
    choices = _spawn_candidates(draft, initiative)
    if not has_reserves(draft, choices[0]) and not draft.setting("next_of_tier"):
        choices = [_ask_what_spawns(draft, blip, choices[0])]
    if not (kind := next((kind for kind in choices if has_reserves(draft, kind)), None)):
        draft.update(blip_id, at=None, gone=EXITED, marks={})
        _return_to_pool(draft, blip)
        why = f"No figure is left for {draft.who(blip)}. Remove it, and add a token to the Escalation Track"
        escalate(draft, 1, why)
        return
    if kind != choices[0]:
        draft.emit(Noted(f"The Reserves have no {draft.data[f'type.{choices[0]}.name']}: the next is used.", STAND_IN))
    swap_blip(draft, blip_id, kind, f"initiative {initiative}")
    if has_event and events_apply and not draft.figures[blip_id].gone:
        draft.then(_spawn_event, blip_id)


def _ask_what_spawns(draft: Draft, blip: Figure, lacking: str) -> str:
    names = {kind: draft.data[f"type.{kind}.name"] for kind in display(draft)}
    options = [Option(kind, label=name) for kind, name in names.items() if has_reserves(draft, kind)]
    prompt = f"The Reserves have no {names[lacking]}. By your book, what does {draft.who(blip)} become?"
    return draft.ask(Choose("spawn instead", core.OPERATIVES, prompt, [*options, Option(lacking, label="nothing")])).do


def swap_blip(draft: Draft, blip_id: str, kind: str, why: str) -> None:
    """Swap a blip for a figure of a type. It keeps its marks and its damage, and its move is over."""
    blip = draft.figures[blip_id]
    old = draft.who(blip)
    figure = draft.put(empowered(draft, draft.as_kind(blip, kind)))
    if draft.is_quick:
        card, surprise = draft.title(figure._replace(name="")), _surprise_in_words(draft)
        draft.update(blip_id, name=blip.name.replace(draft.title(blip._replace(name="")), card))
    else:
        surprised = _is_surprised(Sight(draft), figure) and draft.setting("surprise")
        figure = draft.mark(blip_id, **{core.STRIDE: 0, SURPRISE: int(surprised)})
        card, surprise = draft.title(figure), ", with a Surprise token" * surprised
    text = f"{old} spawns ({why}): swap it for {card}{' (Empowered)' * (core.EMPOWERED in figure.marks)}{surprise}."
    draft.emit(Spawned(text + " The blip goes to the Deploy Pool." * _return_to_pool(draft, blip), figure=blip_id))
    draft.set(core.INTERRUPTED, True)
    if figure.wounds and harm.wounds_left(draft, figure) <= 0:
        harm.kill(draft, blip_id, "damage that it carried")


def _surprise_in_words(world: World) -> str:
    if world[ALARM] or not world.setting("surprise"):
        return ""
    condition = "if it sees the Covert team" if core.has_two_teams(world) else "unless the blip was aware"
    return f", with a Surprise token {condition}"


def _is_surprised(sight: Sight, enemy: Figure) -> bool:
    """True if a new enemy gains a Surprise token. If it sees a known Operative, it must see an unknown one too."""
    team = core.operatives(sight.world)
    strangers = [op for op in team if not core.is_aware_of(sight.world, enemy, op)]
    if any(op not in strangers and sight.sees(enemy, op) for op in team):
        return any(sight.sees(enemy, op) for op in strangers)
    return any(sight.sees(op, enemy) for op in strangers)


def _return_to_pool(draft: Draft, blip: Figure) -> bool:
    returns = blip.type in core.PATROLS and bool(draft.setting("patrols_return"))
    if returns:
        draft.append(POOL, blip.card)
    return returns


def _spawn_candidates(world: World, initiative: int) -> list[str]:
    """The Display's cards of a tier: the one drawn, then those after it, then those before."""
    tier = BASIC if initiative in BASIC else ELITE
    slots = {kind: world.data[f"type.{kind}.initiative"] for kind in display(world)}
    cards = [kind for kind in slots if slots[kind] in tier] or list(slots)
    return sorted(cards, key=lambda kind: (slots[kind] < initiative, slots[kind]))


def _draw(draft: Draft, blip: Figure, tier: range, events_apply: bool) -> tuple[int, bool]:
    """Draw a Spawn card. Return its initiative, and True if it has an event for OpFor to resolve."""
    deck = _DECKS[tier]
    if core.draws_real(draft, core.SPAWN_CARDS):
        names = {kind: draft.data[f"type.{kind}.name"] for kind in display(draft)}
        slots = {str(n): f"{n}: {names[_spawn_candidates(draft, n)[0]]}" for n in (*BASIC, *ELITE)}
        event = "Resolve its Spawn Event, if it has one." if events_apply else "Ignore any Spawn Event."
        prompt = f"{draft.who(blip)} spawns. Draw from the {deck.label}. {event} Which initiative?"
        return int(
            draft.ask(RealDraw(f"real-{deck.name}", prompt, list(map(str, tier)), slots, deck.topic)).args[0]
        ), False
    if not draft[deck.left] and not draft[deck.discards]:
        listed = enumerate(draft.setting("basic_deck" if tier is BASIC else "elite_deck"))
        deck.fill(draft, (f"{n}{'-event' * (rank < draft.setting('spawn_events'))}" for rank, n in listed))
    card = deck.draw(draft, _CARDS) or ""
    deck.discard(draft, card)
    return int(card[0]), card.endswith("-event")


def _spawn_event(draft: Draft, figure_id: str) -> None:
    figure = draft.figures[figure_id]
    if not figure.at or draft.replaced(SpawnEvent(figure_id)):
        return
    if uses_own_box(draft):
        draft.emit(Noted(f"That card has a Spawn Event. Resolve one for {draft.who(figure)}, and report any change."))
    elif draft[ALARM]:
        draft.mark(figure_id, **{core.OVERWATCH: 1})
        draft.emit(Noted(f"Spawn Event: {draft.who(figure)} gains an Overwatch token.", STAND_IN))
    else:
        draft.emit(Noted(f"Spawn Event: {draft.who(figure)} has heard something.", STAND_IN))
        investigate(draft, zone_of(draft, figure))


@rules.on(Killed, source=RULING, when=lambda world, killed: world.figures[killed.figure].type == "awakened")
def the_awakened_leave_portals(draft: Draft, killed: Killed) -> None:
    """A slain Awakened leaves a Portal token. As the next Deploy step starts, it pulls the nearest Patrol to it."""
    if killed.at:
        draft.append(PORTALS, killed.at)
        draft.emit(Noted(f"Place a Portal token{at(draft, killed.at, 'where it died')}.", RULING))


def deploy_step(draft: Draft) -> None:
    for zone in draft[PORTALS]:
        draft.then(_open_portal, zone)
    draft.then(_empty_the_pool)


def _open_portal(draft: Draft, zone: str) -> None:
    if zone not in draft[PORTALS] or draft.replaced(PortalOpening(zone)):
        return
    draft.take(PORTALS, zone)
    patrols = [figure for kind in core.PATROLS for figure in core.of_type(draft, kind) if not core.is_rider(figure)]
    if not patrols:
        draft.emit(Noted(f"No Patrol is on the board, so the Portal{at(draft, zone)} closes.", STAND_IN))
        return
    if draft.is_quick:
        draft.emit(Noted("Move the nearest Patrol blip to the Awakened's Portal, and remove the token.", RULING))
        return
    pulled = min(patrols, key=lambda patrol: draft.board.distance(patrol.location, zone))
    draft.update(pulled.id, at=zone)
    draft.emit(Pulled(f"The Portal at {zone} pulls {draft.who(pulled)} to it. Remove the token.", RULING))


class Pulled(Noted):
    """A figure was moved by something other than its own action, so sight is checked again."""


def _empty_the_pool(draft: Draft) -> None:
    if draft[POOL] and (points := deploy_points(draft)):
        first = draft.turn % len(points)  # so that a small pool does not always come by Deploy Point 1
        for zone in ((points[first:] + points[:first]) * draft.setting("deploy_each"))[: len(draft[POOL])]:
            kind = draft[POOL][0]
            draft.take(POOL, kind)
            deploy(draft, kind, zone)


rules.note(
    "A blip spawns when an Operative can see it: a Spawn card's initiative picks its card in the Display. It gains a "
    "Surprise token unless it was aware, and a Patrol's blip goes to the Deploy Pool.",
    RULING,
)
rules.note(
    "If the Reserves lack that enemy, the next of its tier spawns. In the Deploy step each active Deploy Point takes "
    "one blip from the pool, oldest first.",
    STAND_IN,
)
