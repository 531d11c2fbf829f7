"""Fights: the dice on each side, their exact odds, and what comes of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Choose, Draft, Figure, Mode, Option, World, later
from opfor.engine.core.events import Noted, Remarked, Weighed
from opfor.engine.core.gate import is_confirmed, require, uses_own_box
from opfor.engine.games.others.rules import core, dice, sin_cards, suffering
from opfor.engine.games.others.rules.core import CORRUPT, HEROES, rules
from opfor.engine.games.others.rules.dice import Faces
from opfor.engine.games.others.rules.suffering import WOUND
from opfor.engine.tactics import harm, real_cards
from opfor.engine.tactics.outcomes import DEAD, MISS, REPORTED, reported_outcome, take_outcome

rules.track(replace(REPORTED, owner=HEROES))
"""The result that the player gave on starting a Fight, having rolled it already. A Sin card must not know it."""
_MOST_CHOSEN_AMONG = 8

rules.note("The monsters in a hero's Space pool their Fight values as Sin dice.", PRINTED)
rules.note(
    "The hero rolls too, with a die more for each other hero there. Its Defense and shields cancel hits, and its eyes "
    "corruption. Hits that reach a monster's Defense kill it, and no damage is kept.",
    STAND_IN,
)
rules.note("A hero with range may start a Fight in a Space that it sees, and is not hit back.", STAND_IN)
rules.note("A hero may take corruption before a roll, for a bonus.", PUBLIC)
core.expansion.note("War gives a die to each other monster in his Space.", PRINTED)


class Fight(NamedTuple):
    hero: Figure
    monsters: tuple[Figure, ...]
    """The monsters that the hero can kill."""
    sin_dice: int
    hero_dice: int
    defense: int

    def harm(self, world: World) -> dice.Harm:
        left, room = max(1, harm.wounds_left(world, self.hero)), suffering.corruption_room(world, self.hero)
        sin, own = Faces.of(world.data, "sin"), Faces.of(world.data, "hero")
        return dice.harm(sin, self.sin_dice, own, self.hero_dice, self.defense, room, left)

    def hits(self, world: World) -> tuple[float, ...]:
        return dice.hits(Faces.of(world.data, "hero"), self.hero_dice)


def fight_between(
    world: World, hero: Figure, monsters: Sequence[Figure], *, answered: bool = True, idle: str = ""
) -> Fight:
    """The dice of a Fight. The monsters roll none unless they have `answered`, and the `idle` one never does."""
    others = sum(other.id != hero.id for other in core.heroes_at(world, hero.at))
    defense = max(0, world.base(hero, "defense") + world.bonus(hero, "defense"))
    against = _sin_dice(world, hero, monsters, idle) if answered else 0
    return Fight(hero, tuple(monsters), against, world.stat(hero, "fight") + others, defense)


def _sin_dice(world: World, hero: Figure, monsters: Sequence[Figure], idle: str) -> int:
    if not (rolling := [monster for monster in monsters if monster.id != idle]):
        return 0
    count = sum(world.stat(monster, "fight") for monster in rolling) + world.stat(hero, "menace")
    if any(monster.type == core.WAR for monster in monsters):
        count += sum(monster.type != core.WAR for monster in rolling)
    others = sum(other.id != hero.id for other in core.heroes_at(world, hero.at))
    return count + max(1, others) * core.sin_power(world, "together" if others else "alone", core.FIGHTS)


@lru_cache(4096)
def kills(defenses: tuple[int, ...], hits: int) -> tuple[tuple[int, ...], ...]:
    """The ways to spend hits that leave too few to kill another monster, each as indexes into `defenses`."""
    everyone, found = range(min(len(defenses), _MOST_CHOSEN_AMONG)), []
    for size in range(len(everyone), -1, -1):
        for chosen in combinations(everyone, size):
            spare = hits - sum(defenses[index] for index in chosen)
            if spare >= 0 and all(defenses[index] > spare for index in everyone if index not in chosen):
                found.append(chosen)
    return tuple(found)


def worth_killing(world: World, monster: Figure) -> float:
    """The value to the heroes of killing a monster. Apocalypse only moves, and a Demon soon returns."""
    share = 0.1 if monster.type == core.APOCALYPSE else 0.5 if monster.type in core.DEMONS else 1
    return share * int(world.base(monster, "fight"))


def ways_to_kill(world: World, monsters: Sequence[Figure], hits: int) -> list[list[Figure]]:
    """The different sets of monsters that some hits can kill, the best first."""
    defenses = tuple(max(1, world.stat(monster, "defense")) for monster in monsters)
    ways = ([monsters[index] for index in chosen] for chosen in kills(defenses, min(hits, sum(defenses))))
    different = {tuple(sorted(monster.card for monster in way)): way for way in ways}
    return sorted(different.values(), key=lambda way: -sum(worth_killing(world, monster) for monster in way))


def fight(draft: Draft, hero_id: str, space: str, idle: str = "") -> None:
    """Start a Fight. The Sins player may play a card first."""
    hero, monsters = draft.standing(hero_id), tuple(monster.id for monster in core.monsters_at(draft, space))
    if hero and monsters and sin_cards.respond(draft, hero_id, monsters, hero.at == space):
        draft.then(_ask_if_the_result_stands)
        draft.then(fight, hero_id, space, idle)
    else:
        draft.then(_roll_if_still_on, hero_id, space, idle, hero and hero.at)
        draft.then(sin_cards.expire)


def _ask_if_the_result_stands(draft: Draft) -> None:
    """A card comes before the dice, so a player who has rolled already says whether it changes anything."""
    yes, no = Option("yes", label="yes, it stands"), Option("no", label="no, roll the Fight again")
    question = Choose("stands", HEROES, "With that, does the result that you gave still stand?", [yes, no], default=yes)
    if reported_outcome(draft) in (DEAD, MISS) and draft.ask(question) == no:
        take_outcome(draft)


def _roll_if_still_on(draft: Draft, hero_id: str, space: str, idle: str, origin: str | None) -> None:
    """Roll the Fight, unless a correction has moved the hero away. Start again if its monsters change."""
    if (hero := draft.standing(hero_id)) and hero.at in (space, origin):
        afresh = later(_roll_if_still_on, hero_id, space, idle, origin)
        with draft.depending_on(hero_id, *(monster.id for monster in core.monsters_at(draft, space)), afresh=afresh):
            _roll(draft, hero_id, space, idle)


def _is_left_to_the_player(world: World, sin: str) -> bool:
    """True for a real Sin whose power is not known, or is not one that adds dice."""
    is_known = is_confirmed(world, f"sin.{sin}.alone")
    return uses_own_box(world) and not (
        is_known and any(world.data[f"sin.{sin}.{n}"] for n in ("alone", "together", "haste"))
    )


def _roll(draft: Draft, hero_id: str, space: str, idle: str) -> None:
    def as_it_stands() -> Fight | None:
        hero, monsters = draft.standing(hero_id), core.monsters_at(draft, space)
        return fight_between(draft, hero, monsters, answered=hero.at == space, idle=idle) if hero and monsters else None

    known: dict[str, tuple[str, ...]] = {DEAD: tuple(target for _, target, _ in draft[REPORTED]), MISS: ()}
    result = known.get(take_outcome(draft))
    if not ((hero := draft.standing(hero_id)) and (monsters := core.monsters_at(draft, space))):
        return
    cards = real_cards.are_in_play(draft, hero_id)
    if result is None and (cards or draft.is_real(core.FIGHTS) or not draft.setting("fights_by_hits")):
        count = _sin_dice(draft, hero, monsters, idle) if hero.at == space else 0
        against = f"roll {count} Sin dice against {draft.who(hero)}" if count else "no Sin dice"
        sins = [draft.data[f"sin.{sin}.name"] for sin in draft[core.SIN] if _is_left_to_the_player(draft, sin)]
        also = f", and allow for {', '.join([*cards, *sins])}" * bool(cards or sins)
        prompt, names = f"A Fight at {space}: {against}{also}. What happened?", [monster.id for monster in monsters]
        result = suffering.ask_for_result(draft, f"fight:{hero_id}", prompt, hero_id, names, real=True)
    if result is not None:
        _weigh(draft, lambda world: fight_between(world, hero, monsters, answered=hero.at == space, idle=idle), result)
    else:
        require(draft, *(f"sin.{sin}.alone" for sin in draft[core.SIN]))
        bonus = _offer_corruption(draft, hero_id)
        if not (sides := as_it_stands()):
            return
        result = _roll_app_dice(draft, rolled := sides._replace(hero_dice=sides.hero_dice + bonus))
        _weigh(draft, lambda _: rolled, result, reported=False)
    wounds, dead = result.count(WOUND), [name for name in result if draft.standing(name)]
    if not (wounds or dead or CORRUPT in result):
        draft.emit(Noted("Nobody is hurt."))
    for name in dead:
        harm.kill(draft, name, "fight", hero_id)
    suffering.suffer(draft, hero_id, wounds, result.count(CORRUPT), "fight")


def _weigh(draft: Draft, sides: Callable[[World], Fight], result: Sequence[str], *, reported: bool = True) -> None:
    """Tell of each side's luck: the hero's wounds, and the hero's kills."""

    def wounds(world: World) -> Weighed:
        fought = sides(world)
        spilt = max(0, result.count(CORRUPT) - suffering.corruption_room(world, fought.hero))
        odds, taken = fought.harm(world).wounds, result.count(WOUND) + spilt
        return harm.weighed(world, f"{fought.sin_dice} Sin dice", fought.hero, odds, taken, reported=reported)

    def kills(world: World) -> Weighed:
        fought = sides(world)
        odds = [0.0] * (len(fought.monsters) + 1)
        for hits, chance in enumerate(fought.hits(world)):
            odds[len(ways_to_kill(world, fought.monsters, hits)[0])] += chance
        text, dead = f"{world.who(fought.hero)} in a Fight", sum(monster.id in result for monster in fought.monsters)
        return Weighed(HEROES, text, tuple(odds), dead, "kill", reported)

    draft.weigh(wounds)
    draft.weigh(kills)


def _offer_corruption(draft: Draft, hero_id: str) -> int:
    bonus: int = draft.setting("corruption_dice")

    def question(world: World) -> Choose | None:
        if not ((hero := world.standing(hero_id)) and bonus and suffering.corruption_room(world, hero)):
            return None
        no, yes = Option("no", label="no"), Option("yes", label=f"yes: go to {hero.mark(CORRUPT) + 1}")
        prompt = f"Does {world.who(hero)} take 1 corruption for {bonus} more {'die' if bonus == 1 else 'dice'}?"
        return Choose(f"temptation:{hero_id}", HEROES, prompt, [yes, no], default=no, figure=hero_id)

    # A real hero's bonuses are on its own card, so at the table they are for real dice.
    answer = draft.answer_to(question) if draft.setup.mode is Mode.SCREEN and not draft.is_real(core.FIGHTS) else None
    if not answer or answer.option.do == "no":
        return 0
    suffering.suffer(draft, hero_id, 0, 1, "temptation")
    return bonus


def _roll_app_dice(draft: Draft, sides: Fight) -> tuple[str, ...]:
    hero = sides.hero
    theirs, own = dice.roll(draft, "sin", sides.sin_dice, hero.id), dice.roll(draft, "hero", sides.hero_dice, hero.id)
    sins = f"{sides.sin_dice} Sin dice show {dice.in_words(theirs)}. " * bool(sides.sin_dice)
    guard = f", with Defense {sides.defense}" * bool(sides.sin_dice)
    draft.emit(Remarked(f"{sins}{draft.title(hero)}'s {sides.hero_dice} show {dice.in_words(own)}{guard}."))

    def question(world: World) -> Choose | None:
        options = [
            Option("kill", tuple(m.id for m in way), label=", ".join(map(world.title, way)))
            for way in ways_to_kill(world, [m for m in sides.monsters if world.standing(m.id)], own[dice.HIT])
        ]
        if len(options) < 2:
            return None
        return Choose(f"kills:{hero.id}", HEROES, "Which monsters die?", options, default=options[0])

    answer = draft.answer_to(question)
    dead = answer.option.args if answer else [m.id for m in ways_to_kill(draft, sides.monsters, own[dice.HIT])[0]]
    wounds = theirs[dice.HIT] - sides.defense - own[dice.SHIELD]
    return (*[WOUND] * wounds, *[CORRUPT] * (theirs[dice.CORRUPTION] - own[dice.EYE]), *dead)
