"""Sisterly Love: the player is the Germans, and the Allies follow a printed logic tree."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.dice import D3
from opfor.engine.core.events import (
    Acted,
    Activated,
    Attacked,
    Corrected,
    Event,
    Exited,
    Killed,
    Noted,
    Remarked,
    Wounded,
)
from opfor.engine.core.figures import DEAD, EXITED
from opfor.engine.core.rules import TURN_START
from opfor.engine.core.trackers import PHASE, Counter, Flag
from opfor.engine.games.incursion.rules import cards, forces
from opfor.engine.games.incursion.rules.actions import ModelAction, door_ahead
from opfor.engine.games.incursion.rules.cinematic import bidding, flipping, table_notes
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, HAND, PHASE_END, PHASE_START, TUNNEL
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.incursion.rules.points import grant_ap
from opfor.engine.tactics import effects, harm, positions
from opfor.engine.tactics.reports import yes_or_no

mission = Rules() + table_notes.rules

SISTERS, TURNS_OF_WORK = ("ilsa", "gretel"), 6
BANGALORE = mission.track(Counter("bangalore", label=f"Bangalore (of {TURNS_OF_WORK})"))
ESCAPED = mission.track(Flag("gretel-escaped", label="Gretel is out"))
GRUNT_1_ATTACKED = mission.track(Flag("grunt-1-attacked", label="Grunt 1 was attacked"))
GRUNT_1_FIRED = mission.track(Flag("grunt-1-fired", label="Grunt 1 has fired"))
WORKED = Flag("worked")

mission.note("Gretel starts with four wounds and no grenades. Her 4 CP are added to your 5.", PRINTED)
mission.note(
    "The Allies have no CP and no Allied Intelligence. Nobody rolls two d3. Gretel's CP outlast her exit.", RULING
)
table_notes.tell_at_the_start(
    mission,
    "The book's map shows where each model starts, and Grunt 4's post. Gretel has 4 wounds and no grenades, and Grunt "
    "1 covers the door of her lair. Report when she leaves it, and when he first fires or is attacked.",
)


def sisters(world: World) -> list[Figure]:
    """Ilsa, then Gretel, whatever has become of them."""
    return [figure for kind in SISTERS for figure in world.figures.values() if figure.type == kind]


# The Bangalore


@mission.at(TURN_START, source=PRINTED)
def reset_the_work(draft: Draft) -> None:
    draft.set(WORKED, False)


def _worker(world: World) -> Figure | None:
    inside = [figure for figure in world.on_board(ALLIES) if figure.at in world.place("bomb-room")]
    return min(inside, key=lambda figure: (figure.type != "ape-grunt", figure.id), default=None)


@mission.action
class Work(ModelAction):
    """Once a turn, one Allied model in the bomb room spends 3 AP on the Bangalore. The sixth turn's work kills
    Gretel if she is still in her lair."""

    name, source, side = "work", PRINTED, ALLIES
    ap, does = 3, "works on the Bangalore"
    on_card = "work on the Bangalore for 3 AP, if it is in the bomb room"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if world[ESCAPED]:
            return "Gretel is out"
        if figure.at not in world.board.places.get("bomb-room", ()):
            return "he is not in the bomb room"
        if world[WORKED]:
            return "this turn's work is done"
        worker = _worker(world)
        if world.setting("bangalore_worker") != "anyone" and worker and worker.id != figure.id:
            return f"that is {world.who(worker)}'s job"
        return None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _do_the_work(draft)


def _do_the_work(draft: Draft) -> None:
    draft.set(WORKED, True)
    draft.add(BANGALORE, 1)
    draft.emit(Noted(f"The Bangalore has had {draft[BANGALORE]} of its {TURNS_OF_WORK} turns of work.", PRINTED))
    for sister in sisters(draft):
        if draft[BANGALORE] >= TURNS_OF_WORK and sister.type == "gretel":
            harm.kill(draft, sister.id, "the Bangalore")


mission.note(
    "The lowest-numbered Grunt in the bomb room does the work, or else the Sarge. Shooting comes first.", RULING
)


def may_work(world: World, figure: Figure) -> bool:
    """False if the books alone rule out a model's work. While Grunt 1 lives, he is at the Bangalore."""
    is_grunt_1s = world.setting("bangalore_worker") != "anyone" and world.standing("grunt-1")
    return not world[ESCAPED] and (figure.id == "grunt-1" or not is_grunt_1s)


@mission.reminder
def _who_works(world: World, models: Sequence[Figure], step: str) -> str | None:
    if not may_work(world, models[0]) or (world.standing("grunt-1") and models[0].id == "grunt-1"):
        return None
    who = "the lowest-numbered Grunt in the bomb room, or else the Sarge"
    who = "the first that can" if world.setting("bangalore_worker") == "anyone" else who
    return f"While Gretel is trapped, one model a turn works on the Bangalore: {who}."


@mission.at(PHASE_END, source=PRINTED)
def _ask_about_the_work(draft: Draft) -> None:
    if draft.is_quick and draft[PHASE] == ALLIES and not draft[ESCAPED] and draft.in_play(ALLIES):
        question = "Gretel is still in her lair. Was the Bangalore worked on this turn?"
        if yes_or_no(draft, "work", question, usually=bool(draft.standing("grunt-1"))):
            _do_the_work(draft)


# The changing orders


def _has_just_escaped(world: World, event: Event | None = None) -> bool:
    lair = world.board.places.get("lair")
    gretel = next((figure for figure in world.figures.values() if figure.type == "gretel"), None)
    return bool(not world[ESCAPED] and lair and gretel and gretel.at and gretel.at not in lair)


@mission.at(PHASE_START, source=PRINTED, quick=False)
def check_the_lair(draft: Draft) -> None:
    gretel_escapes(draft, None)


@mission.on(Acted, Corrected, source=PRINTED, when=_has_just_escaped, quick=False)
def gretel_escapes(draft: Draft, event: Event | None) -> None:
    """Once Gretel leaves her lair, work on the Bangalore stops and every Grunt hunts the closest sister."""
    if _has_just_escaped(draft):
        _gretel_is_out(draft)


@mission.report("out", "Gretel leaves her lair", when=lambda world: not world[ESCAPED], own_phase=True)
def _gretel_is_out(draft: Draft) -> None:
    draft.set(ESCAPED, True)
    draft.emit(Noted("Gretel is out. Every Grunt now hunts the closest sister.", PRINTED))


@mission.on(Exited, source=PRINTED, when=lambda world, _: world.is_quick and not world[ESCAPED])
def _gretel_cannot_leave_unseen(draft: Draft, exited: Exited) -> None:
    if draft.figures[exited.figure].type == "gretel":
        _gretel_is_out(draft)


def _concerns_grunt_1(world: World, event: Attacked | Wounded | Killed) -> bool:
    return "grunt-1" in (event.figure, getattr(event, "target", ""))


@mission.on(Attacked, Wounded, Killed, source=PRINTED, when=_concerns_grunt_1)
def grunt_1_is_in_a_fight(draft: Draft, event: Attacked | Wounded | Killed) -> None:
    """If Grunt 1 is attacked or killed, the other Grunts go to the bomb room."""
    if isinstance(event, Attacked) and event.target != "grunt-1":
        draft.set(GRUNT_1_FIRED, draft[GRUNT_1_FIRED] or event.do != "melee")
    elif not draft[GRUNT_1_ATTACKED]:
        _grunt_1_is_attacked(draft)


def _is_grunt_1_undisturbed(world: World) -> bool:
    return not (world[ESCAPED] or world[GRUNT_1_ATTACKED])


@mission.report("attacked", "Grunt 1 is attacked", when=_is_grunt_1_undisturbed, own_phase=True)
def _grunt_1_is_attacked(draft: Draft) -> None:
    draft.set(GRUNT_1_ATTACKED, True)
    if not draft[ESCAPED]:
        news = "Grunt 1 is under attack. " * bool(draft.standing("grunt-1"))
        draft.emit(Noted(f"{news}The other Grunts will go to the bomb room.", PRINTED))


@mission.report(
    "fires", "Grunt 1 fires", when=lambda world: _is_grunt_1_undisturbed(world) and not world[GRUNT_1_FIRED]
)
def _grunt_1_fires(draft: Draft) -> None:
    draft.set(GRUNT_1_FIRED, True)
    draft.emit(Noted("Grunt 1 has fired. From now on he gains d3 AP when he activates.", PRINTED))


def _gains_extra_ap(world: World, activated: Activated) -> bool:
    figure = world.figures[activated.figure]
    roused = figure.id == "grunt-1" and (world[GRUNT_1_FIRED] or world[GRUNT_1_ATTACKED])
    return figure.side == ALLIES and (figure.type == "ape-sarge" or figure.id == "grunt-4" or roused or world[ESCAPED])


@mission.on(Activated, source=PRINTED, when=_gains_extra_ap)
def extra_ap(draft: Draft, activated: Activated) -> None:
    """The Sarge and Grunt 4 gain d3 AP each turn; Grunt 1 does once he has fired or been attacked; and every Grunt
    does once Gretel is out."""
    extra = draft.roll(D3, "extra AP", activated.figure)
    grant_ap(draft, activated.figure, extra)
    draft.emit(Remarked(f"{activated.who} rolls {extra} extra AP.", PRINTED))


table_notes.remind_in_print(mission, "He gains d3 AP each turn.", "ape-sarge")
table_notes.remind_in_print(
    mission,
    "Grunt 4 gains d3 AP each turn, Grunt 1 once he has fired or been attacked, and all once Gretel is out.",
    "ape-grunt",
)


@mission.reminder
def _how_the_allies_act(world: World, models: Sequence[Figure], step: str) -> str:
    order = "They act one by one, in the order named. " * (len(models) > 1)
    return f"{order}A grenade is aimed clear of friends if it can be, and then at the most RP. A Sturmzombie is 1 RP."


def _at_his_post(world: World, acted: Acted) -> bool:
    grunt = world.figures[acted.figure]
    in_place = grunt.id == "grunt-4" and grunt.at in world.board.places.get("post", ()) and grunt.facing == "S"
    return in_place and door_ahead(world, grunt) not in world.closed


@mission.on(Acted, source=PRINTED, when=_at_his_post)
def grunt_4_takes_his_post(draft: Draft, acted: Acted) -> None:
    draft.mark(acted.figure, posted=1)


# Cards and reinforcements


@mission.instead(flipping.Aiming, source=PRINTED)
def card_targets(draft: Draft, aiming: flipping.Aiming) -> bool:
    """Armor-Piercing Ammunition goes to the Sarge, or else to a random Grunt. An injury hits Ilsa, or else Gretel."""
    card = aiming.card
    if draft.data[f"card.{card}.aim"] == "own":
        first, others = "ape-sarge", [f for f in draft.on_board(ALLIES) if f.type != "ape-sarge"]
    else:
        first, others = "ilsa", [f for f in draft.in_play(GERMANS) if f.type == "gretel"]
    preferred = [figure for figure in draft.in_play() if figure.type == first]
    unaffected = [figure for figure in preferred if not effects.is_on(draft, card, figure.id)]
    flipping.aim(draft, card, among=unaffected or others or preferred)
    return True


@mission.instead(bidding.Outbid, source=PRINTED)
def intel_briefing(draft: Draft, outbid: bidding.Outbid) -> bool:
    """Intel Briefing, if it is not killed by its roll, takes back the initiative after the Allies have won it."""
    card = "intel-briefing"
    play = Option("play", (card,), label="take the initiative, unless you roll a 1")
    keep = Option("keep", label="keep it")

    def question(world: World) -> Choose | None:
        prompt = "Play Intel Briefing?"
        return cards.CardQuestion("intel", world, prompt, [keep, play], default=keep) if card in world[HAND] else None

    answer = draft.answer_to(question)
    if not answer or answer.option == keep:
        return False
    works = flipping.survives_being_played(draft, card)
    DECK.discard(draft, card)
    return works


@mission.instead(forces.Arriving, source=PRINTED)
def the_player_deploys(draft: Draft, arriving: forces.Arriving) -> bool:
    """You choose the entry for each of your reinforcements."""
    names = [draft.data[f"type.{kind}.name"] for kind in arriving.kinds]
    for kind, entry in zip(arriving.kinds, forces.choose_entries(draft, names, "entry-*", draft[TUNNEL]), strict=True):
        forces.arrive(draft, kind, entry)
    return True


@mission.on(Killed, Exited, Corrected, source=PRINTED)
def victory(draft: Draft, event: Event) -> None:
    """You win when both sisters have left by a German entry, and lose if either dies."""
    both = sisters(draft)
    if dead := [sister for sister in both if sister.gone == DEAD]:
        draft.finish(ALLIES, f"{draft.title(dead[0])} is dead.")
    elif [sister.gone for sister in both] == [EXITED] * len(SISTERS):
        draft.finish(GERMANS, "Both sisters are away.")


# Playing on from a position

positions.keep(mission, WORKED)
