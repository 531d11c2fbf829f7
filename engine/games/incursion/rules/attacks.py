"""Attacks and their damage dice. A player with real dice may report the outcome instead, even of several attacks."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

from opfor.engine.core import D6, PRINTED, STAND_IN, Choose, Draft, Figure, Option, World
from opfor.engine.core.dice import OTHER_ROLLS, Roll, faces_of
from opfor.engine.core.events import Attacked, Noted, Wounded
from opfor.engine.core.gate import if_confirmed, numbers_for
from opfor.engine.core.world import IN_PLAY, Modifier
from opfor.engine.games.incursion.rules.core import CHOOSE, rules
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.incursion.rules.sight import adjacent
from opfor.engine.tactics import effects, harm, real_cards
from opfor.engine.tactics.outcomes import DEAD, MISS, REPORTED, Outcome, attack_topic, take_outcome, wounds_in

AMMO = "ammo"
"""The outcome of reaction fire that rolls a double and no hit."""
DEAD_ON_A_DOUBLE = "dead-on-a-double"

_ATTACK_STATS = {
    "shoot": ("rof", "gun_bonus"),
    "melee": ("melee_dice", "melee_bonus"),
    "trample": ("melee_dice", "melee_bonus"),
}
_ATTACK_SETTINGS = {
    "grenade": ("grenade_dice", "grenade_bonus"),
    "detonate": ("kaboom_dice", "kaboom_bonus"),
    "flame": ("flame_dice", "flame_bonus"),
    "phosphorus": ("flame_dice", "flame_bonus"),
    "harpoon": ("harpoon_dice", "harpoon_bonus"),
}
"""The settings that give each of these attacks its dice and bonus."""
LAUNCH, DIRECT_HIT = "launch", "direct hit"
"""The attacks of a launcher's blast: beside the square that it was aimed at, and on that square."""
TRAMPLE, LUCKY_ON = 2, 5

rules.note(
    "A damage die wounds when it reaches the target's Fortitude, with any bonus. Guns have no range limit.", STAND_IN
)


class Strength(NamedTuple):
    """The dice that an attack rolls, and what they need to wound its target."""

    dice: int
    bonus: int
    fortitude: int
    modifiers: tuple[Modifier, ...] = ()
    damage: int = 1
    """The DP that each hit costs."""
    reroll: bool = False
    """True if one die may be rolled again."""
    wards: int = 0
    """How many wounds the target's cards cancel."""
    lucky: bool = False
    known: bool = True
    """False where the numbers are stand-ins, and the player works the roll out from their own cards."""

    @property
    def need(self) -> int:
        return self.fortitude - self.bonus

    def odds(self) -> list[float]:
        """The chance of each number of wounds, from none, after the reroll and the target's saves."""
        return [*_odds(self._replace(modifiers=()))]

    def __str__(self) -> str:
        if not self.known:
            return "by your cards"
        need = "cannot wound" if self.need > 6 else f"needing {max(self.need, 1)}{'+' * (self.need < 6)}"
        sources = "".join(f"; {modifier.label} {modifier.by:+}" for modifier in self.modifiers)
        each = f", {self.damage} DP a hit" * (self.damage > 1) + ", with one reroll" * self.reroll
        return f"{self.dice} {'die' if self.dice == 1 else 'dice'}, {need}{each}{sources}"


BY_YOUR_CARDS = Strength(9, 0, 0, known=False)
"""It has dice enough that every outcome is on offer."""


def _binomial(tries: int, chance: float) -> list[float]:
    return [comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(tries + 1)]


@lru_cache(1024)
def _odds(power: Strength) -> tuple[float, ...]:
    hit = min(6, max(0, 7 - power.need)) / 6
    hits = _binomial(power.dice, hit)
    for count in reversed(range(power.dice if power.reroll else 0)):  # one of the dice that missed is rolled again
        hits[count + 1] += hits[count] * hit
        hits[count] *= 1 - hit
    odds = [0.0] * (power.dice * power.damage + 1)
    for count, chance in enumerate(hits):
        unsaved = _binomial(max(0, count * power.damage - power.wards), (LUCKY_ON - 1) / 6 if power.lucky else 1)
        for wounds, share in enumerate(unsaved):
            odds[wounds] += chance * share
    return tuple(odds)


class Report(NamedTuple):
    """A question for a player with real dice: its prompt, and the outcomes that each answer stands for."""

    prompt: str
    outcomes: Mapping[Option, tuple[Outcome, ...]]


Reporter = Callable[[World, Figure, Figure, Strength], Report]


def strength(world: World, attacker: Figure, target: Figure, do: str, *, reaction: bool = False) -> Strength:
    power = _weapon_strength(world, attacker, target, do, reaction)
    reroll = do != "detonate" and bool(world.stat(attacker, "rerolls"))
    cards = world[IN_PLAY] if world.stat(target, "wards") else ()
    wards = sum(_is_ward(world, card, on, target.id) for card, on, _ in cards)
    lucky = bool(world.base(target, "lucky"))
    return power._replace(reroll=reroll, wards=wards, lucky=lucky) if reroll or wards or lucky else power


def _weapon_strength(world: World, attacker: Figure, target: Figure, do: str, reaction: bool) -> Strength:
    fortitude, modifiers = world.stat(target, "fortitude"), world.modifiers(target, "fortitude")
    if do in _ATTACK_SETTINGS:
        dice, bonus = map(world.setting, _ATTACK_SETTINGS[do])
        return Strength(dice, bonus, fortitude, tuple(modifiers))
    if do in (LAUNCH, DIRECT_HIT):
        piat, direct = bool(world.base(attacker, "piat")), do == DIRECT_HIT
        bonus, damage = 1 + (piat or direct), 1 + (direct and not piat)
        return Strength(world.setting("launcher_dice"), bonus, fortitude, tuple(modifiers), damage)
    for stat in _ATTACK_STATS[do]:
        modifiers += world.modifiers(attacker, stat, target)
    dice, bonus = (world.stat(attacker, stat, target) for stat in _ATTACK_STATS[do])
    if do == "trample" and world.base(attacker, "trample"):
        bonus, modifiers = bonus + TRAMPLE, [*modifiers, Modifier("Trample", TRAMPLE, PRINTED)]
    return Strength(1 if reaction and world.base(attacker, "gut_gun") else dice, bonus, fortitude, tuple(modifiers))


def what_happened(world: World, target: Figure) -> str:
    """The closing words of a prompt for an attack's outcome."""
    return "What happened, after its Lucky rolls?" if world.base(target, "lucky") else "What happened?"


def report_attacks(count: int = 1) -> Reporter:
    """Return a `Reporter` that asks about `count` attacks in a row on one target."""

    def report(world: World, attacker: Figure, target: Figure, power: Strength) -> Report:
        def after(misses: int, *results: str) -> tuple[Outcome, ...]:
            return tuple((attacker.id, target.id, result) for result in (*[MISS] * misses, *results))

        left = max(1, harm.wounds_left(world, target))
        outcomes = {Option("miss", label="no wound"): after(count)}
        for wounds in range(power.damage, min(power.dice * power.damage * count, left - 1) + 1, power.damage):
            label = f"{wounds} wound{'s' * (wounds > 1)}"
            outcomes[Option("hit", (str(wounds),), label=label)] = after(count - 1, str(wounds))
        for last in range(1, count + 1):
            if power.dice * power.damage * last >= left:
                args, label = ((str(last),), f"killed by attack {last}") if count > 1 else ((), "killed")
                outcomes[Option(DEAD, args, label=label)] = after(last - 1, DEAD)
        whom = world.who(target)
        attacks = f"makes {count} attacks on {whom}, each" if count > 1 else f"attacks {whom}:"
        what = f"An attack on {whom}:" if attacker.id == target.id else f"{world.who(attacker)} {attacks}"
        return Report(f"{what} {power}. The target has {left} DP left. {what_happened(world, target)}", outcomes)

    return report


def attack(
    draft: Draft,
    attacker_id: str,
    target_id: str,
    do: str,
    reporter: Reporter | None = None,
    *,
    reaction: bool = False,
    fixed: tuple[int, int] | None = None,
    within: Callable[[World, Figure], bool] = lambda *_: True,
) -> bool:
    """Roll one attack and deal its wounds. Return True if the dice showed a double.

    A card or a hazard gives its `fixed` dice and bonus, its name as `do`, and the target as the attacker. `within` says
    whether a target that a correction has moved is still hit.
    """

    def power(world: World) -> Strength:
        target = world.figures[target_id]
        if fixed:
            return Strength(*fixed, world.stat(target, "fortitude"))
        return strength(world, world.figures[attacker_id], target, do, reaction=reaction)

    topic = OTHER_ROLLS if fixed else attack_topic(draft, draft.figures[attacker_id])

    def report(world: World, used: Strength) -> Report:
        return (reporter or report_attacks())(world, world.figures[attacker_id], world.figures[target_id], used)

    def question(world: World) -> Roll | None:
        if world.figures[attacker_id].gone or world.figures[target_id].gone:
            return None
        if not (used := numbers_for(world, topic, power) or BY_YOUR_CARDS).dice:
            return None
        harm.wounds_left(world, world.figures[target_id])  # the outcomes on offer depend on its real DP
        key, asked = f"{'reaction' if reaction else do}:{attacker_id}", cache(lambda: report(world, used))
        return Roll(
            key, D6, used.dice * used.known, lambda: asked().prompt, lambda: [*asked().outcomes], target_id, topic
        )

    def is_hit(world: World) -> bool:
        return within(world, world.figures[target_id])

    faces: tuple[int, ...] = ()
    is_reported = [outcome[:2] for outcome in draft[REPORTED][:1]] == [(attacker_id, target_id)]
    if do not in _ATTACK_STATS and not is_hit(draft):  # It was moved during the roll for a blast's earlier victim.
        return False
    answer = None
    with draft.depending_on(attacker_id, target_id, holds=is_hit):
        answer = None if is_reported else draft.answer_to(question)
    if answer:
        faces = faces_of(answer.option) if answer.option.do == "rolled" else ()
        draft.set(REPORTED, () if faces else report(draft, BY_YOUR_CARDS._replace(dice=999)).outcomes[answer.option])
    elif not is_reported:
        return False
    used = power(draft) if faces else if_confirmed(draft, power) or BY_YOUR_CARDS
    if faces and used.reroll:
        faces = _reroll(draft, attacker_id, target_id, faces, used, reaction)

    attacker, target = draft.figures[attacker_id], draft.figures[target_id]
    if faces:
        wounds, double = used.damage * sum(face >= used.need for face in faces), len(set(faces)) < len(faces)
    else:
        outcome = take_outcome(draft)
        wounds = wounds_in(draft, target, DEAD if outcome == DEAD_ON_A_DOUBLE else outcome)
        double = outcome in (AMMO, DEAD_ON_A_DOUBLE)
    who, whom = do if fixed else draft.who(attacker), draft.who(target)
    draft.emit(
        Attacked(attacker_id, who, target_id, whom, do, wounds, faces, str(used), reaction, target.at, attacker.at)
    )
    if used.known:  # the faces count hits, and a reported outcome what is left of them after any saves
        odds = (used._replace(wards=0, lucky=False) if faces else used).odds
        draft.weigh(lambda world: harm.weighed(world, who, target, odds(), wounds, reported=not faces))
    harm.wound(draft, target_id, wounds, do, "" if fixed else attacker_id)
    return double


def _reroll(
    draft: Draft, attacker_id: str, target_id: str, faces: tuple[int, ...], power: Strength, reaction: bool
) -> tuple[int, ...]:
    """Roll one die again: one that missed or, on reaction fire, one of a double, to cancel Out of Ammo.

    The attacker's side is asked only where that would give up a hit, or a miss that could be rerolled instead.
    """
    missed = min(faces) if min(faces) < power.need <= 6 else None
    doubles = [face for face in set(faces) if faces.count(face) > 1] if reaction else []
    double = doubles[0] if len(set(faces)) == len(faces) - 1 and doubles else None

    def question(world: World) -> Choose | None:
        attacker, target = world.standing(attacker_id), world.standing(target_id)
        if not (attacker and target and double):
            return None
        mend = Option("reroll", (str(double),), label=f"reroll a {double}, which may cancel Out of Ammo")
        keep = Option("keep", label="keep the dice")
        other = Option("reroll", (str(missed),), label=f"reroll the {missed}") if missed else keep
        kills = power.damage * sum(face >= power.need for face in faces) == harm.wounds_left(world, target)
        options, rolled = [other, mend] if kills else [mend, other], " ".join(map(str, faces))
        prompt = f"{world.who(attacker)} rolls {rolled} at {world.who(target)} ({power}). Reroll a die?"
        return Choose(f"reroll:{attacker_id}", attacker.side, prompt, options, default=options[0], step=CHOOSE)

    again = double or missed
    if double and double >= power.need and (answer := draft.answer_to(question)):
        again = int(answer.option.args[0]) if answer.option.args else None
    if again is None:
        return faces
    kept = list(faces)
    kept.remove(again)
    face = draft.roll(D6, f"a reroll of the {again}", attacker_id)
    draft.emit(Noted(f"Of {' '.join(map(str, faces))}, a {again} is rolled again, and shows {face}."))
    return (*sorted(kept), face)


def _outnumbers(world: World, figure: Figure, target: Figure) -> bool:
    return bool(world.base(figure, "numbers") and not world.base(target, "hurricane")) and any(
        other.type == figure.type and other.id != figure.id and adjacent(world, other, target)
        for other in world.on_board(figure.side)
    )


@rules.modify("melee_bonus", "Strength in Numbers", source=STAND_IN)
def strength_in_numbers(world: World, figure: Figure, target: Figure | None) -> int:
    """Strength in Numbers: a Sturmzombie's blow gains a bonus while another one is adjacent to its target."""
    return int(world.setting("strength_in_numbers")) if target and _outnumbers(world, figure, target) else 0


def _is_ward(world: World, card: str, on: str, figure_id: str) -> bool:
    return (
        on == figure_id
        and real_cards.is_known(world, card)
        and any(effect.get("stat") == "wards" for effect in world.data[f"card.{card}.effects"])
    )


@rules.instead(Wounded, source=STAND_IN)
def warded(draft: Draft, wounded: Wounded) -> bool:
    if not draft.stat(draft.figures[wounded.figure], "wards"):
        return False
    for card in effects.remove(draft, lambda card, on: _is_ward(draft, card, on, wounded.figure), most=1):
        DECK.discard(draft, card)
        draft.emit(Noted(f"{draft.data[f'card.{card}.name']} cancels a wound on {wounded.who}, and is discarded."))
        return True
    return False
