"""Mission 20: Complications pile up until an Operative walks in on the Seer, and then two Overlords fight as one."""

from collections import Counter as Tally
from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Mode, Option, Rules, World
from opfor.engine.core.events import Acted, Corrected, Event, Killed, Noted, Placed
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Counter, Flag, Tokens
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.flashpoint.rules import core, threat
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.alarm import has_reserves, make_aware
from opfor.engine.games.flashpoint.rules.attacks import CAUGHT
from opfor.engine.games.flashpoint.rules.core import AWARE, OPERATIVES, POOL, PORTALS, XETHAN
from opfor.engine.games.flashpoint.rules.moving import UNLOCKED
from opfor.engine.games.flashpoint.rules.objectives import check_for_mission_end, place_tokens
from opfor.engine.games.flashpoint.rules.phases.enemies import give_orders
from opfor.engine.games.flashpoint.rules.real_table import leave_to_the_player
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spawning import (
    Deploying,
    Pulled,
    SpawnEvent,
    Spawning,
    place_blip,
    place_enemy,
)
from opfor.engine.games.flashpoint.rules.special import sealing
from opfor.engine.games.flashpoint.rules.special.overlords import draw_by_hand, use_ability
from opfor.engine.games.flashpoint.rules.stealth import STEALTH_CHECK
from opfor.engine.tactics import effects, harm, positions
from opfor.engine.tactics.picking import pick_by_die
from opfor.engine.tactics.reports import lose_track_of
from opfor.engine.tactics.settings import choose_setting

mission = Rules() + sealing.rules

SEER, GRAVITY_MAW, ENDGAME, CHAMBER = "seer", "gravity-maw", "endgame", "chamber"
ACTIVE = mission.track(Flag("active", label="Seer active"))
TERMINAL = mission.track(Tokens("terminal", label="Door control token", mark="!"))
PRISONER = mission.track(Tokens("prisoner", label="Prisoner token", mark="?"))
SEER_PORTALS = mission.track(Tokens("seer-portals", label="Seer's Portal", mark="Ω"))
"""The Seer's Portals. They are kept apart from a slain Awakened's, which the Deploy step resolves."""
_BATTLE_SET_UP = Flag("joined")
"""True once the battle has been set up. Setting `ACTIVE` by hand also triggers that."""
_ACTED_IN = Counter("overlords-acted-in")
"""The last round in which the Overlords drew their cards."""
USUAL_PORTALS = 4
_MAWS_ATTACKS = "event-horizon", "weight-of-a-dying-star"
_BY_A_DIE = "picked by a die, counting from your left"
_DESPERATE_TIMES = (
    "From now on enemies' blasts spare other enemies. With more than four Portal tokens out, you may cut them to four "
    "if every Operative's deck loses its top card. One Operative's top card cancels a Spawn Event."
)


def overlords(world: World) -> list[Figure]:
    """The Overlords on the board, the Seer first."""
    found = (enemy for enemy in world.on_board(XETHAN) if world.base(enemy, "overlord"))
    return sorted(found, key=lambda overlord: overlord.type != SEER)


def doors(world: World) -> list[str]:
    return world.board.doors_of(CHAMBER) if CHAMBER in world.board.places else []


def portals(world: World) -> list[str]:
    """The zone of each Portal token, except those on tiles that are ignored."""
    return [zone for zone in (*world[SEER_PORTALS], *world[PORTALS]) if not sealing.is_ignored(world, zone)]


def _chamber_is_entered(world: World) -> bool:
    return any(operative.at in core.marked(world, CHAMBER) for operative in core.team(world))


# Complications


@mission.at(SET_UP, source=PRINTED)
def set_up(draft: Draft) -> None:
    """Endgame and every Complication with a Set Up ability start in play."""
    draft.emit(Noted("Set out the Seer's dashboard.", PRINTED))
    for tokens in (TERMINAL, PRISONER):
        place_tokens(draft, tokens, tokens.name)
    if core.draws_real(draft, core.COMPLICATION_CARDS):
        draft.take(threat.COMPLICATIONS.left, ENDGAME)
        draft.set(IN_PLAY, (*draft[IN_PLAY], (ENDGAME, "", False)))
        draft.emit(Noted("Put Endgame in play, and every Complication with a Set Up ability.", PRINTED))
        draft.emit(Noted("Shuffle the rest, and draw only what your usual number still lacks.", RULING))
    else:
        for card in (ENDGAME, *threat.in_pile(draft, "set-up")):
            draft.then(threat.put_in_play, card)


mission.note("Those cards count toward the usual number of Complications.", RULING)


@mission.on(Corrected, source=PRINTED, when=lambda world, _: world.turn and not effects.is_on(world, ENDGAME, ""))
def endgame_stays(draft: Draft, corrected: Corrected) -> None:
    """Nothing takes Endgame out of play."""
    if not effects.is_on(draft, ENDGAME, ""):
        draft.set(IN_PLAY, (*draft[IN_PLAY], (ENDGAME, "", not core.draws_real(draft, core.COMPLICATION_CARDS))))
        draft.emit(Noted("Endgame cannot leave play in this mission: put it back.", PRINTED))


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def endgame(draft: Draft) -> None:
    """The Threat step draws no card. While the Seer is inactive, each Enemy Phase starts with a new Complication, which
    takes effect at once and stays in play."""
    if not draft[ACTIVE]:
        threat.draw_complication(draft)


_NO_THREAT_CARDS = (
    "If an effect calls for a Threat card while the Seer is inactive, draw none: every player's deck loses its top "
    "card for the rest of the mission."
)
mission.note(_NO_THREAT_CARDS, PRINTED)
leave_to_the_player(mission, _NO_THREAT_CARDS)


@mission.action
class Free(Task):
    """Free the prisoner on tile EX 6, as an Order. Each Operative may get a removed card back into their discard, and
    you discard as many Complications as the Threat Level, but never Endgame."""

    name, source, does, place = "free", PRINTED, "frees the prisoner", PRISONER
    report = "An Operative at the Objective token on tile EX 6 frees the prisoner (an Order)"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.take(PRISONER, figure.location)
        text = "Remove the token. Each Operative may put one card that was removed from the mission in their discard."
        draft.emit(Noted(text, PRINTED))
        draft.then(_reward_for_the_prisoner)


def _reward_for_the_prisoner(draft: Draft) -> None:
    if core.draws_real(draft, core.COMPLICATION_CARDS):
        draft.emit(Noted("Discard as many Complications as the Threat Level, of your choice but not Endgame.", PRINTED))
    else:
        draft.then(_discard_complications, draft.setting("threat_level"))


def _discardable(world: World) -> list[str]:
    return [card for card in threat.complications_in_play(world) if card != ENDGAME]


def _discard_complications(draft: Draft, count: int) -> None:
    def question(world: World) -> Choose | None:
        options = [Option(card, label=world.data[f"card.{card}.name"]) for card in _discardable(world)]
        prompt = f"Which Complication do you discard? ({count} to go)"
        return Choose("anchor", OPERATIVES, prompt, options) if len(options) > count else None

    answer = draft.answer_to(question)
    for card in [answer.option.do] if answer else _discardable(draft):
        _discard(draft, card)
    if answer and count > 1:
        draft.then(_discard_complications, count - 1)


def _discard(draft: Draft, card: str) -> None:
    effects.remove(draft, lambda played, _: played == card, most=1)
    threat.COMPLICATIONS.discard(draft, card)
    draft.emit(Noted(f"{draft.data[f'card.{card}.name']} is discarded.", PRINTED))
    for enemy in draft.on_board(XETHAN):
        if harm.wounds_left(draft, enemy) <= 0:  # the card gave it its last Health
            harm.kill(draft, enemy.id, "damage that it carried")


# The way in


@mission.forbid("bypass", "open", source=PRINTED)
def enhanced_security(world: World, figure: Figure, door: str) -> str | None:
    locked = figure.side == OPERATIVES and door in doors(world) and door not in world[UNLOCKED]
    return "only the Objective token on tile EX B unlocks it" if locked else None


@mission.action
class Unlock(Task):
    """The Security Door to tile EX H is unlocked only by Sabotage (TN 8) at the Objective token on tile EX B. It then
    opens like any door."""

    name, source, tn, does, place = "unlock", PRINTED, 8, "works on the door control", TERMINAL
    report = "An Operative at the Objective token on tile EX B unlocks the door to tile EX H (Sabotage, TN 8)"

    def may_be_reported(self, world: World, figure: Figure) -> bool:
        return bool(world[TERMINAL]) and not world[sealing.ARENA]

    def unavailable(self, world: World, figure: Figure) -> str | None:
        if world[sealing.ARENA]:
            return "the door is gone"
        return "the door is already unlocked" if set(doors(world)) <= set(world[UNLOCKED]) else None

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        if draft.is_quick:
            draft.set(TERMINAL, ())
        else:
            draft.append(UNLOCKED, *(door for door in doors(draft) if door not in draft[UNLOCKED]))
        draft.emit(Noted("The Security Door to tile EX H is unlocked.", PRINTED))


mission.note("Breach Tactics cannot open or make a door to tile EX H.", PRINTED)
leave_to_the_player(mission, "Only the Objective token on tile EX B opens tile EX H. Breach Tactics cannot.")


def _seer_should_wake(world: World, event: Event) -> bool:
    if world.setup.mode is Mode.POSITION:  # its file says where everything is
        return False
    return isinstance(event, Corrected) and not world[_BATTLE_SET_UP] if world[ACTIVE] else _chamber_is_entered(world)


@mission.on(Acted, Placed, Pulled, Corrected, source=PRINTED, when=_seer_should_wake)
def the_seer_wakes(draft: Draft, event: Event) -> None:
    """The Seer does nothing until an Operative enters tile EX H. Then a Portal token goes in each of its corners, for
    good, and the Overlord whom you did not defeat in Mission 12 appears at a random one adjacent to the Seer."""
    if _seer_should_wake(draft, event):
        _begin_the_battle(draft)


@mission.report("enter", "An Operative enters tile EX H", when=lambda world: not world[ACTIVE])
def _begin_the_battle(draft: Draft) -> None:
    draft.set(ACTIVE, True)
    draft.set(core.INTERRUPTED, True)
    draft.emit(Noted("The Seer becomes active." if draft.standing(SEER) else "The battle begins.", PRINTED))
    if not draft[_BATTLE_SET_UP]:
        draft.set(_BATTLE_SET_UP, True)
        place_tokens(draft, SEER_PORTALS, "corners")
        if draft.is_quick:
            draft.emit(Noted("Place a Portal token in each corner of tile EX H. These stay, and pull nobody.", PRINTED))
            choose_setting(draft, "survivor")
            _set_out_the_survivor(draft, f"a Portal token adjacent to the Seer, {_BY_A_DIE}")
            draft.emit(Noted(_DESPERATE_TIMES, PRINTED))
        else:
            _the_survivor_joins(draft)
    make_aware(draft, overlords(draft))


mission.note(
    "The second Overlord comes as the Seer wakes, at the nearest Portal if none is adjacent. Both are then aware, with "
    "no Stealth check, but the alarm is not triggered.",
    RULING,
)
mission.note("Kaazag has Resilient 2, whatever his dashboard says. The Gravity Maw gives no Trauma.", PRINTED)


@mission.on(Corrected, source=RULING, when=lambda world, _: world[ACTIVE])
def _keep_overlords_aware(draft: Draft, corrected: Corrected) -> None:
    make_aware(draft, overlords(draft))


@mission.forbid(STEALTH_CHECK, source=RULING)
def _nobody_sneaks_in(world: World, figure: Figure, target: str) -> str | None:
    # The core looks round before this mission's hooks have made the Overlords aware.
    waking = not world[ACTIVE] or any(AWARE not in overlord.marks for overlord in overlords(world))
    return "the Overlords know of it" if waking and figure.at in core.marked(world, CHAMBER) else None


def _the_survivor_joins(draft: Draft) -> None:
    if any(overlord.type != SEER for overlord in overlords(draft)):
        return
    seer, sight = draft.standing(SEER), Sight(draft)
    centre = (seer.footprint if seer else core.marked(draft, SEER) or core.marked(draft, CHAMBER))[:1]
    # A Portal in the Seer's own zone is not adjacent to him.
    zones = [zone for zone in portals(draft) if zone not in centre] or list(centre)
    gaps = {zone: sum(sight.range(here, zone) for here in centre) for zone in zones}
    if not (nearest := [zone for zone in zones if gaps[zone] == min(gaps.values())]):
        return
    _set_out_the_survivor(draft, nearest[pick_by_die(draft, "the second Overlord's Portal", nearest)[0]])


def _set_out_the_survivor(draft: Draft, zone: str) -> None:
    kind = draft.setting("survivor")
    name = draft.data[f"type.{kind}.name"]
    change = 'Ignore "gain Trauma" on it.' if kind == GRAVITY_MAW else "He has Resilient 2, whatever it says."
    draft.emit(Noted(f"Kill both Overlords. Set out the dashboard of {name}. {change}", PRINTED))
    survivor = draft.spawn(kind, at=zone, id=kind, name=name)
    lose_track_of(draft, [survivor] if draft.is_quick else [])


@mission.at(core.ENEMY_PHASE, source=PRINTED)
def no_exit(draft: Draft) -> None:
    """As the next Enemy Phase starts, the door to tile EX H is discarded. Only a teleport then takes an Operative in or
    out: report one by correcting where the Operative stands."""
    if draft[ACTIVE] and not draft[sealing.ARENA] and core.marked(draft, CHAMBER):
        sealing.seal_in(draft, CHAMBER)
        draft.emit(Noted("Discard its door token.", PRINTED))


# The battle


@mission.at(core.THREAT, source=PRINTED)
def terrible_certainty(draft: Draft) -> None:
    """Once the Seer is active, each Enemy Phase draws two Threat cards, and each Overlord uses the Active ability that
    one picks. A higher difficulty's extra card is the Seer's. If one Overlord is dead, the other takes every card."""
    if draft.setup.mode is Mode.POSITION and _chamber_is_entered(draft):  # it need not say that the Seer is active
        draft.set(ACTIVE, True)
    if draft[ACTIVE] and draft[_ACTED_IN] != draft.turn:
        draft.set(_ACTED_IN, draft.turn)
        ranks = 0, 1, *[0] * draft.setting("higher_difficulty")
        if threat.reads_own_icons(draft) and (living := overlords(draft)):
            for overlord_id, cards in Tally(living[rank % len(living)].id for rank in ranks).items():
                draw_by_hand(draft, overlord_id, cards, "Active")
            return
        for rank in ranks:
            draft.then(_act_on_a_card, rank)


@mission.reminder
def _changes_to_the_dashboards(world: World, enemies: Sequence[Figure], step: str) -> str | None:
    maw = '"Attack" means Event Horizon, and then Weight of a Dying Star. Ignore "gain Trauma". '
    blips = "A blip that it brings comes by a random Portal token, and acts this round: report it."
    return maw * (enemies[0].type == GRAVITY_MAW) + blips if step == core.THREAT else None


@mission.at(core.MOVEMENT, source=PRINTED)
@mission.at(core.ACTIVATION, source=PRINTED)
def _the_overlords_act_first(draft: Draft) -> None:
    # Whatever the order of the steps, the enemies whom they bring in must still get to move and activate.
    steps = draft.setting("steps").split(",")
    if steps.index(core.THREAT) > min(map(steps.index, (core.MOVEMENT, core.ACTIVATION))):
        terrible_certainty(draft)


mission.note(
    "The Overlords act in place of the Threat step, but always before other enemies. The first card is the Seer's.",
    RULING,
)
mission.note("The Gravity Maw's attack is Event Horizon, and then Weight of a Dying Star.", PRINTED)
mission.note("An ability's Portal tokens go where the nearest Operative without one stands.", STAND_IN)


def _act_on_a_card(draft: Draft, rank: int) -> None:
    if living := overlords(draft):
        icon = threat.draw_icon(draft, draft.title(living[rank % len(living)]))
        draft.then(_use_dashboard_row, rank, icon)


def _use_dashboard_row(draft: Draft, rank: int, icon: int) -> None:
    """Use the ability for an icon. The Overlord is picked again, in case one was killed during the draw."""
    if not (living := overlords(draft)):
        return
    overlord = living[rank % len(living)]
    line = core.ability(draft, f"{overlord.type}-{icon}")
    if not draft.data.under(line):
        return
    use_ability(draft, overlord.id, f"{overlord.type}-{icon}")
    for _ in range(draft.data.under(line).get("portals", 0)):
        _place_a_portal(draft, overlord.id)
    for attack in _MAWS_ATTACKS if draft.data.under(line).get("attacks") else ():
        draft.then(give_orders, overlord.id, core.ACTIVATION, core.ability(draft, attack))
        draft.then(check_for_mission_end)


def _place_a_portal(draft: Draft, overlord_id: str) -> None:
    if draft.is_quick:
        draft.emit(Noted("Place a Portal token with the nearest Operative on tile EX H whose zone has none.", STAND_IN))
        return
    inside = (op.location for op in core.operatives(draft) if op.at in core.marked(draft, CHAMBER))
    zones = [zone for zone in inside if zone not in portals(draft)]
    if zones and (overlord := draft.standing(overlord_id)):
        zone = min(zones, key=lambda zone: Sight(draft).range(overlord.location, zone))
        draft.append(SEER_PORTALS, zone)
        draft.emit(Noted(f"Place a Portal token at {zone}.", STAND_IN))


@mission.instead(Deploying, source=PRINTED)
def enemy_deployment(draft: Draft, deploying: Deploying) -> bool:
    """From then on, a blip that would come by a Deploy Point comes by a random Portal token. One that an Overlord
    brings in moves and activates that round."""
    if diverted := bool(draft[ACTIVE] and portals(draft)):
        draft.then(_come_through_a_portal, deploying.kind)
    return diverted


mission.note(
    "That goes for the Deploy step too. Such a blip is aware, and comes from the pool if the Reserves have none. A "
    "slain Awakened's Portal counts with the rest, but is resolved as usual.",
    RULING,
)


def _come_through_a_portal(draft: Draft, kind: str) -> None:
    if not (zones := portals(draft)):
        return
    if draft.is_quick:
        zone = f"a Portal token {_BY_A_DIE}"
    else:
        zone = zones[pick_by_die(draft, f"the {draft.data[f'type.{kind}.name']}'s Portal", zones)[0]]
    if not has_reserves(draft, kind) and kind in draft[POOL]:
        draft.take(POOL, kind)
        draft.emit(Noted("Take the blip from the Deploy Pool.", RULING))
    if has_reserves(draft, kind):
        draft.mark(place_enemy(draft, kind, zone).id, **{AWARE: int(not draft[core.ALARM])})
        if draft.is_quick and not draft[core.ALARM]:
            draft.emit(Noted("It is aware.", RULING))
    else:
        place_blip(draft, kind, zone)  # which says that none is left


@mission.action
class Banish(Task):
    """With more than four Portal tokens out, the team may cut them to four of its choice, for free. The price is every
    Operative's top card, which is out for the rest of the mission."""

    name, source, token, does = "banish", PRINTED, "", "leads the team in closing Portals"

    def zones(self, world: World) -> tuple[str, ...]:
        return tuple(world.board.graph)

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return None if len(portals(world)) > USUAL_PORTALS else "no more than four Portal tokens are out"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.emit(Noted("Every Operative's deck loses its top card for the rest of the mission.", PRINTED))
        draft.then(_remove_portals)


def _remove_portals(draft: Draft) -> None:
    def question(world: World) -> Choose | None:
        if (extra := len(portals(world)) - USUAL_PORTALS) <= 0:
            return None
        options = [Option(zone, label=f"the Portal at {zone}") for zone in dict.fromkeys(reversed(portals(world)))]
        return Choose("banish", OPERATIVES, f"Which Portal token do you remove? ({extra} to go)", options)

    zone = draft.ask(question).do
    draft.take(PORTALS if zone in draft[PORTALS] else SEER_PORTALS, zone)
    draft.emit(Noted(f"Remove the Portal token at {zone}.", PRINTED))
    draft.then(_remove_portals)


@mission.instead(SpawnEvent, source=PRINTED)
def desperate_times(draft: Draft, event: SpawnEvent) -> bool:
    """Once the battle has begun, a Spawn Event can be cancelled. The price is one Operative's top card, which is out
    for the rest of the mission."""
    no, yes = Option("no", label="no: let it resolve"), Option("yes", label="yes: one Operative loses their top card")

    def question(world: World) -> Choose | None:
        if not (figure := world.standing(event.figure)):
            return None
        prompt = f"{world.who(figure)} has a Spawn Event. Do you cancel it?"
        return Choose("cancel-event", OPERATIVES, prompt, [yes, no], default=no)

    if cancelled := draft[ACTIVE] and draft.ask(question) == yes:
        draft.emit(Noted("The Spawn Event is cancelled: one Operative's top card is out of the mission.", PRINTED))
    return cancelled


@mission.instead(Spawning, source=PRINTED)
def _a_real_event_may_be_cancelled(draft: Draft, spawning: Spawning) -> bool:
    if draft[ACTIVE] and core.draws_real(draft, core.SPAWN_CARDS):
        draft.emit(Noted("To cancel a Spawn Event, put one Operative's top card out of the mission.", PRINTED))
    return False


@mission.forbid(CAUGHT, source=PRINTED)
def distorted_reality(world: World, attacker: Figure, caught: str) -> str | None:
    """Once the Overlords are active, enemies' blasts do not hurt other enemies."""
    friendly = attacker.side == world.figures[caught].side == XETHAN
    return "reality is distorted" if friendly and (world[ACTIVE] or _chamber_is_entered(world)) else None


# The end


@mission.on(Killed, source=PRINTED, when=lambda world, killed: world.base(world.figures[killed.figure], "overlord"))
def victory_or_death(draft: Draft, killed: Killed) -> None:
    """The mission is won the moment that both Overlords are dead."""
    if not draft[ACTIVE]:
        draft.emit(Noted("The mission goes on: an Operative must still enter tile EX H.", RULING))
    _win_if_both_are_gone(draft)


mission.note("If the Seer is killed from outside, the second Overlord still comes when an Operative enters.", RULING)


@mission.at(core.OPERATIVE_PHASE_END, source=PRINTED)
def _win_if_both_are_gone(draft: Draft) -> None:
    # Also as the phase ends, for an Overlord that was taken off by hand.
    if draft[ACTIVE] and not overlords(draft):
        draft.finish(OPERATIVES, "Both Overlords are dead.")


@mission.at(TURN_END, source=RULING)
def locked_out(draft: Draft) -> None:
    """On screen, the mission is lost if a round ends with nobody standing in the sealed room. At the table it goes on,
    in case you can teleport."""
    _win_if_both_are_gone(draft)
    if draft[sealing.ARENA] and not draft.is_quick and not sealing.anyone_inside(draft):
        if draft.setup.mode is Mode.SCREEN:
            draft.finish(XETHAN, "Tile EX H is sealed, with no Operative standing inside to fight the Overlords.")
        draft.emit(
            Noted(
                "Nobody is standing on tile EX H. Report a teleport by correcting the board, or else concede.", RULING
            )
        )


# Playing on from a position

positions.keep(mission, _ACTED_IN)


@mission.at(positions.FILL_IN, source=RULING)
def _fill_in_the_battle(draft: Draft) -> None:
    draft.set(_BATTLE_SET_UP, draft[ACTIVE])
    if draft[ACTIVE]:
        place_tokens(draft, SEER_PORTALS, "corners")
