"""Rolling the dice: normal and face-to-face rolls, and Saving Rolls."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, islice
from typing import NamedTuple

from opfor.engine.core import PUBLIC, Draft, Figure, Option, Tracker, World
from opfor.engine.core.dice import Die, Roll, faces_of
from opfor.engine.core.events import Attacked, Noted, Remarked
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import attacks, attempts, core, odds, orders, roster, states
from opfor.engine.games.infinity.rules.attempts import Attempt, faced
from opfor.engine.games.infinity.rules.hits import DEAD, hit_on
from opfor.engine.games.infinity.rules.odds import Hit
from opfor.engine.tactics import harm
from opfor.maps.names import slug

D20 = Die(20)
SHAKEN = Tracker[tuple[tuple[str, str], ...]]("shaken", ())
"""Each trooper that an attack has hit in this order, and its attacker."""
_PULSE = Weapon("Electric Pulse", ammunition=frozenset({"para"}), save="PH-6")


class Rolled(Remarked):
    """A trooper rolled for an order or an ARO. `faces` is empty if the player gave only the outcome."""

    figure: str = ""
    faces: tuple[int, ...] = ()


_Weigh = Callable[[Draft, int], None]


class _Thrown(NamedTuple):
    attempt: Attempt
    faces: tuple[int, ...]

    def values(self, world: World, against: Attempt | None) -> list[int]:
        need = faced(world, self.attempt, against).need
        return [odds.value(face, need) for face in self.faces]


def roll(draft: Draft, key: str, count: int, text: str, figure_id: str, outcomes: Sequence[Option] = ()) -> Option:
    """Roll d20s, or take one of the `outcomes`. The step stops if a correction takes the figure off the table."""
    question = Roll(key, D20, count, lambda: text, lambda: outcomes, figure_id)
    return draft.ask(lambda world: question if not figure_id or world.standing(figure_id) else None)


def check(draft: Draft, figure: Figure, need: int, purpose: str, *, counts: bool = True) -> int:
    """Make a normal roll, and return by how much it failed, or 0. `counts` is True for an order's or an ARO's."""
    need -= 3 * (core.STUNNED in figure.marks)
    who, outcomes = draft.who(figure), [Option("pass", label="passed"), Option("fail", label="failed by 1 or 2")]
    outcomes.append(Option("fumble", label="failed by 3 or more"))
    prompt = f"{who}, {purpose}: roll a d20, needing {need}."
    answer = roll(draft, f"check:{figure.id}", 1, prompt, figure.id, outcomes) if need > 0 else outcomes[-1]
    faces = faces_of(answer) if answer.do == "rolled" else ()
    short = max(0, faces[0] - need) if faces else {"pass": 0, "fail": 1, "fumble": 3}[answer.do]
    shown = f", rolls {faces[0]}" if faces else ""
    text = f"{who}, {purpose} (needing {need}){shown}: it {'fails' if short else 'passes'}."
    draft.emit(Rolled(text, None, figure.id, faces) if counts else Noted(text))
    return short


def _told(world: World, attempt: Attempt, rivals: Sequence[Attempt]) -> str:
    """An attempt in words, with its dice against the first of its rivals."""
    names = [world.who(world.figures[name]) for name, _ in attempt.hits]
    aim = " and ".join(names) or (world.who(f) if (f := world.figures.get(attempt.target)) else attempt.target)
    is_wielded = attempt.hits and attempt.do != orders.DETONATE
    weapon = f" with {attempt.weapon.title}" if attempt.weapon and is_wielded else ""
    shown = faced(world, attempt, next(iter(rivals), None))
    return f"{world.who(world.figures[attempt.figure])} {attempt.verb} {aim}".strip() + f"{weapon} ({shown})"


def _outcomes(world: World, tries: Sequence[Attempt]) -> Iterator[Option]:
    """What a player who has rolled it all may say. A roll of three or more has too many to list."""
    if len(tries) > 2 or any(len(attempt.hits) > 1 and not attempt.automatic for attempt in tries):
        return
    if any(core.is_marker(world.figures[name]) for attempt in tries for name, _ in attempt.hits):
        return  # the wounds that it could take would show what it is
    rolled = [attempt for attempt in tries if not attempt.automatic]
    yield Option("none", label="nothing comes of it" if len(rolled) == len(tries) else "it fails")
    for attempt in rolled:
        if not attempt.hits:
            yield Option("wins", (attempt.figure,), label=f"{world.who(world.figures[attempt.figure])} succeeds")
            continue
        (name, hit), victim = attempt.hits[0], world.figures[attempt.target]
        yield Option("saved", (name,), label=f"{world.who(victim)} is hit, and saves")
        most = min(len(odds.failures(hit, attempt.burst, 0)) - 1, core.profile(world, victim).w + 2) * bool(hit.wounds)
        for count in range(1, most + 1):
            yield Option(
                "wounds", (name, str(count)), label=f"{world.who(victim)} takes {world.setup.info.wounds(count)}"
            )
        if not hit.wounds and hit.states:
            yield Option("affects", (name,), label=f"{world.who(victim)} is {core.MARKS.get(hit.states[0], 'dead')}")


def _dice_for(world: World, attempt: Attempt, rivals: Sequence[Attempt]) -> int:
    """The dice to roll. Those that need less than 1 fail unrolled."""
    return attempt.rolled * (max((faced(world, attempt, rival).need for rival in rivals), default=attempt.need) > 0)


def contest(draft: Draft, *tries: Attempt) -> list[Attempt]:
    """Roll some attempts together, and queue the saves. Return those that are no attacks and succeeded.

    Two that are no attacks, such as a pilot's and a saboteur's, are face to face.
    """
    is_plain = len(tries) == 2 and not any(attempt.hits for attempt in tries)
    rivals = [
        [other for other in tries if other is not one and (is_plain or attempts.are_opposed(draft, one, other))]
        for one in tries
    ]
    told = [_told(draft, *pair) for pair in zip(tries, rivals, strict=True)]
    counts = [_dice_for(draft, *pair) for pair in zip(tries, rivals, strict=True)]
    count, faces, reported = sum(counts), iter(tuple[int, ...]()), None
    if count:
        prompt = "; ".join(compress(told, counts)) + ". Give the faces in that order" * (sum(map(bool, counts)) > 1)
        first = next(compress(tries, counts))
        answer = roll(
            draft, f"roll:{first.figure}:{first.target}", count, f"{prompt}.", first.figure, [*_outcomes(draft, tries)]
        )
        faces, reported = (iter(faces_of(answer)), None) if answer.do == "rolled" else (faces, answer)
    thrown = [_Thrown(attempt, tuple(islice(faces, dice))) for attempt, dice in zip(tries, counts, strict=True)]
    winners = []
    for own, others, text in zip(thrown, rivals, told, strict=True):
        against = [other for other in thrown if any(other.attempt is rival for rival in others)]
        if own.attempt.hits:
            verdict = _land(draft, own, against, reported)
        else:
            has_won = reported == Option("wins", (own.attempt.figure,)) if reported else _wins(draft, own, against)
            winners += [own.attempt] * has_won
            verdict = "it succeeds" if has_won else "no effect"
        rolling = f", rolling {' '.join(map(str, own.faces))}" * bool(own.faces)
        words = "" if reported and not own.attempt.automatic else f"{text}{rolling}: {verdict}."
        draft.emit(Remarked(words) if own.attempt.automatic else Rolled(words, None, own.attempt.figure, own.faces))
    return winners


def _wins(world: World, own: _Thrown, against: Sequence[_Thrown]) -> bool:
    """True if a roll that is no attack beats every roll that it is face to face with."""
    if own.attempt.automatic or not against:
        return own.attempt.automatic or any(own.values(world, None))
    pairs = ((own.values(world, other.attempt), other.values(world, own.attempt)) for other in against)
    return all(any(odds.uncancelled(*pair)) for pair in pairs)


def _land(draft: Draft, own: _Thrown, against: Sequence[_Thrown], reported: Option | None) -> str:
    """Work out an attack's hits on each of its victims, and queue their saves. Return the result in words."""
    attack, verdicts = own.attempt, []
    cause = states.CLOSE_COMBAT if attack.do == orders.STRIKE else attack.weapon.name if attack.weapon else attack.verb
    for index, (name, hit) in enumerate(attack.hits):
        defences = [other for other in against if attempts.opposes(draft, other.attempt, attack, name)]
        theirs = [value for other in defences for value in other.values(draft, attack)]
        values = own.values(draft, defences[0].attempt if defences else None)
        if attack.automatic:
            criticals, hits = 0, attack.burst * (not any(theirs) and reported != Option("wins", (name,)))
        else:
            criticals, hits = odds.uncancelled(values, theirs, attack.burst)
        if name != attack.target:
            criticals, hits = 0, criticals + hits
        weigh, wounds = _weigher(draft, attack, index, [other.attempt for other in defences], bool(reported)), 0
        if reported and not attack.automatic and reported.do != "wins" and reported.args[:1] == (name,):
            wounds = int(reported.args[1]) if reported.do == "wounds" else int(reported.do == "affects")
            _suffer(draft, attack.figure, cause, name, hit, wounds)
        if criticals or hits:
            draft.then(take_hits, attack.figure, cause, name, hit, criticals, hits, weigh)
        elif weigh:
            weigh(draft, wounds)
        kept = " and ".join(f"{n} {word}{'s' * (n > 1)}" for n, word in ((criticals, "critical"), (hits, "hit")) if n)
        verdicts.append((kept or "no effect") + f" on {draft.who(draft.figures[name])}" * (len(attack.hits) > 1))
    attacker, target = draft.figures[attack.figure], draft.figures[attack.target]
    friends = attacks.friends_in_the_fight(draft, attacker, target, attack.line.target) if attack.line else []
    kept_dice = sorted(own.values(draft, against[0].attempt if against else None), reverse=True)[: attack.burst]
    if friends and attack.weapon and (strays := kept_dice.count(0) if own.faces or reported else attack.burst):
        hit = hit_on(attack.weapon, core.profile(draft, friends[0]))
        draft.then(take_hits, attack.figure, cause, friends[0].id, hit, 0, strays)
    origin, at = attack.line[:2] if attack.line else (attacker.at, target.at)
    names = attacker.id, draft.who(attacker), target.id, draft.who(target)
    draft.emit(Attacked(*names, attack.verb, 0, own.faces, at=at, origin=origin, told=False))
    return ", ".join(verdicts)


def _weigher(draft: Draft, attack: Attempt, index: int, defences: Sequence[Attempt], reported: bool) -> _Weigh | None:
    """The function that tells of an attack's luck against one victim, once the saves are rolled.

    There is none for a Marker, whose odds would show what it is.
    """
    victim = draft.figures[attack.hits[index][0]]
    if not draft.run.recorder.weighs_luck or core.is_marker(victim) or len(defences) > 1:
        return None
    chances, most = attempts.harm(draft, attack, next(iter(defences), None), index), core.profile(draft, victim).w + 2
    who = draft.who(draft.figures[attack.figure])
    return lambda later, wounds: later.weigh(
        lambda world: harm.weighed(world, who, victim, chances, wounds, reported=reported, most=most)
    )


def take_hits(
    draft: Draft, by: str, cause: str, victim_id: str, hit: Hit, criticals: int, hits: int, weigh: _Weigh | None = None
) -> None:
    """Roll the saves against some hits. `by` is "" for a hazard."""
    if not (victim := draft.standing(victim_id)):
        return
    if core.is_marker(victim) and hit.saves:
        roster.reveal(draft, victim_id)
    ordinary = hit.saves * (criticals + hits)
    wounds, again = _save(draft, victim_id, hit, ordinary, hit.critical * criticals) if hit.saves else (1, 0)
    for _ in range(odds.MOST_COUNTED if hit.continuous else 0):
        if again and wounds <= core.profile(draft, draft.figures[victim_id]).w + 1:
            more, again = _save(draft, victim_id, hit, hit.saves[:1] * again, ())
            wounds += more
    if weigh:
        weigh(draft, wounds)
    _suffer(draft, by, cause, victim_id, hit, wounds)


def _save(draft: Draft, victim_id: str, hit: Hit, ordinary: Sequence[int], critical: Sequence[int]) -> tuple[int, int]:
    """Return the wounds that some Saving Rolls let through, and how many of the ordinary ones failed."""
    needs, who = [*ordinary, *critical], draft.who(draft.figures[victim_id])
    needed = str(needs[0]) if len(set(needs)) == 1 else ", ".join(map(str, needs))
    outcomes = [Option("failed", (str(n),), label=f"{n} failed" if n else "all saved") for n in range(len(needs) + 1)]
    text = f"{who} saves on {needed} or less ({hit.against})"
    answer = roll(draft, f"save:{victim_id}", len(needs), f"{text}: roll {len(needs)}d20.", victim_id, outcomes)
    if answer.do == "rolled":
        failed = [face > need for face, need in zip(faces_of(answer), needs, strict=True)]
    else:
        failed = [number < int(answer.args[0]) for number in range(len(needs))]
    shown = f", rolling {' '.join(answer.args)}" * (answer.do == "rolled")
    draft.emit(Noted(f"{text}{shown}: {f'{sum(failed)} failed' if any(failed) else 'saved'}."))
    plain = sum(failed[: len(ordinary)])
    return plain * (hit.wounds or 1) + sum(failed[len(ordinary) :]), plain


def _suffer(draft: Draft, by: str, cause: str, victim_id: str, hit: Hit, wounds: int) -> None:
    roster.reveal(draft, victim_id)
    draft.set(SHAKEN, (*draft[SHAKEN], (victim_id, by)))
    if wounds:
        states.inflict(
            draft, states.Harm(victim_id, wounds * bool(hit.wounds), cause, by, (*hit.states, *[DEAD] * hit.shock))
        )


def hit_by_hazard(draft: Draft, trooper: Figure, cause: str, ps: int, ammunition: str = "n") -> None:
    """Queue the save for one hit that has no attacker."""
    weapon = Weapon(cause, ps=ps, save="ARM").with_ammunition(ammunition)
    draft.then(take_hits, "", cause, trooper.id, hit_on(weapon, core.profile(draft, trooper)), 0, 1)


def pulse(draft: Draft, figure_id: str) -> None:
    """Resolve an Electric Pulse, which in N5 is a hit with PARA ammunition."""
    if (figure := draft.standing(figure_id)) and core.role(draft, figure) != core.PROP:
        draft.emit(Noted(f"An Electric Pulse hits {draft.who(figure)}.", PUBLIC))
        take_hits(draft, "", _PULSE.name, figure_id, hit_on(_PULSE, core.profile(draft, figure)), 0, 1)


def passes(draft: Draft, who: str, need: int, purpose: str) -> bool:
    """Make a normal roll for a trooper that may have no figure yet."""
    outcomes = [Option("pass", label="passed"), Option("fail", label="failed")]
    answer = roll(draft, f"check:{slug(who)}", 1, f"{who}, {purpose}: roll a d20, needing {need}.", "", outcomes)
    has_passed = faces_of(answer)[0] <= need if answer.do == "rolled" else answer.do == "pass"
    shown = f", rolls {answer.args[0]}" if answer.args else ""
    draft.emit(Noted(f"{who}, {purpose} (needing {need}){shown}: it {'passes' if has_passed else 'fails'}.", PUBLIC))
    return has_passed
