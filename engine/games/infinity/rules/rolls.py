"""Rolling: normal and face-to-face rolls, attacks and their modifiers, and saves."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from opfor.engine.core import PUBLIC, RULING, STAND_IN, Draft, Figure, Option, World
from opfor.engine.core.dice import Die, Roll, faces_of
from opfor.engine.core.events import Attacked, Noted, Remarked
from opfor.engine.games.infinity.rules import core, odds, states
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.sight import Line

D20 = Die(20)
COVER, MOST_MODIFIER, PULSE = 3, 12, 7
_SAVES = {"da": 2, "exp": 3}

rules.note(
    "A d20 at or under its target succeeds, and one exactly on it is a critical. Face to face, a success stands only "
    "if it beats the other side's best, and criticals on both sides cancel everything. Modifiers come to 12 at most.",
    PUBLIC,
)
rules.note("A critical is a wound. For each other hit, a d20 and ARM must beat the Damage.", PUBLIC)
rules.note(
    "Burst is 1 in ARO, but for Total Reaction. A Dodge is a PH roll, at -3 for a Remote and -6 for a TAG.", PUBLIC
)
rules.note(
    "Rolls are face to face only if each affects the other. In close combat a trooper's Damage is its PH.", STAND_IN
)


class Rolled(Remarked):
    """A trooper rolled for an order or an ARO. `faces` is empty if the player gave only the outcome."""

    figure: str = ""
    faces: tuple[int, ...] = ()


class Attempt(NamedTuple):
    """One trooper's part in a roll. With no `target`, as in a Dodge, it wounds nobody."""

    figure: str
    verb: str
    burst: int
    need: int
    target: str = ""
    damage: int = 0
    arm: int = 0
    ammunition: str = "normal"
    reasons: tuple[str, ...] = ()
    line: Line | None = None

    def wounds(self, other: "Attempt | None" = None) -> tuple[float, ...]:
        """The exact chance of each number of wounds."""
        against = (other.burst, other.need) if other else (0, 0)
        fails, saves = odds.failed_save_chance(self.damage, self.arm), _SAVES.get(self.ammunition, 1)
        return odds.wounds(self.burst, self.need, *against, fails, saves) if self.target else (1.0,)

    def __str__(self) -> str:
        return f"{self.burst}d20 needing {self.need}" + (f": {', '.join(self.reasons)}" if self.reasons else "")


def weapon_of(world: World, figure: Figure) -> Mapping[str, Any]:
    """The stats of a figure's weapon, which are empty if it has none."""
    return world.data.under(f"weapon.{world.base(figure, 'weapon')}")


def band(weapon: Mapping[str, Any], inches: float) -> int | None:
    """The modifier for a range, or None if it is too far."""
    bands = zip(weapon.get("limits", ()), weapon.get("mods", ()), strict=False)
    return next((modifier for limit, modifier in bands if inches <= limit), None)


def modified(attribute: int, modifiers: Mapping[str, int]) -> tuple[int, tuple[str, ...]]:
    total = max(-MOST_MODIFIER, min(MOST_MODIFIER, sum(modifiers.values())))
    return attribute + total, tuple(f"{by:+} {why}" for why, by in modifiers.items() if by)


def shot(world: World, shooter: Figure, target: Figure, line: Line, *, aro: bool) -> Attempt | None:
    """A BS Attack along a line, or None if the target is out of range. A mission may modify "bs" and "burst"."""
    weapon = weapon_of(world, shooter)
    if (distance := band(weapon, line.range)) is None:
        return None
    modifiers = {"range": distance, "cover": -COVER * line.cover, "mimetism": -world.base(target, "mimetism")}
    there = shooter._replace(at=line.origin), target._replace(at=line.target)
    modifiers |= {modifier.label: modifier.by for modifier in world.modifiers(there[0], "bs", there[1])}
    need, reasons = modified(world.base(shooter, "bs"), modifiers)
    burst = weapon["burst"] if not aro or world.base(shooter, "total_reaction") else 1
    burst = max(1, burst + world.bonus(there[0], "burst", there[1]))
    arm = -(-world.base(target, "arm") // (1 + (weapon["ammunition"] == "ap"))) + COVER * line.cover
    return Attempt(
        shooter.id, "shoots", burst, need, target.id, weapon["damage"], arm, weapon["ammunition"], reasons, line
    )


def cc_attack(world: World, attacker: Figure, target: Figure) -> Attempt:
    need, damage = world.base(attacker, "cc"), world.base(attacker, "ph")
    return Attempt(attacker.id, "strikes", 1, need, target.id, damage, world.base(target, "arm"))


def dodge(world: World, figure: Figure, modifier: int = 0) -> Attempt:
    bulk = {"Remote": -3} if world.base(figure, "remote") else {"TAG": -6 * world.base(figure, "structure")}
    need, reasons = modified(world.base(figure, "ph"), {**bulk, "unseen": modifier})
    return Attempt(figure.id, "dodges", 1, need, reasons=reasons)


def roll(draft: Draft, key: str, count: int, text: str, figure_id: str, outcomes: Sequence[Option] = ()) -> Option:
    """Roll d20s, or take one of the `outcomes`. The step stops if a correction takes the figure off the table."""
    question = Roll(key, D20, count, lambda: text, lambda: outcomes, figure_id)
    return draft.ask(lambda world: question if not figure_id or world.standing(figure_id) else None)


def check(draft: Draft, figure: Figure, need: int, purpose: str, *, counts: bool = True) -> int:
    """Make a normal roll, and return by how much it failed, or 0. `counts` is True for an order's or an ARO's."""
    who, outcomes = draft.who(figure), [Option("pass", label="passed"), Option("fail", label="failed by 1 or 2")]
    outcomes.append(Option("fumble", label="failed by 3 or more"))
    answer = roll(draft, f"check:{figure.id}", 1, f"{who}, {purpose}: roll a d20, needing {need}.", figure.id, outcomes)
    faces = faces_of(answer) if answer.do == "rolled" else ()
    short = max(0, faces[0] - need) if faces else {"pass": 0, "fail": 1, "fumble": 3}[answer.do]
    shown = f", rolls {faces[0]}" if faces else ""
    text = f"{who}, {purpose} (needing {need}){shown}: it {'fails' if short else 'passes'}."
    draft.emit(Rolled(text, None, figure.id, faces) if counts else Noted(text))
    return short


def contest(draft: Draft, one: Attempt, two: Attempt | None = None, beating: int = 0) -> str:
    """Roll an attempt, alone or face to face, and queue its saves. Return the winner's id, or "".

    `beating` is the value of a die that has been rolled against it already.
    """
    tries, figures = [one, two] if two else [one], draft.figures
    told = [
        f"{draft.who(figures[t.figure])} {t.verb}{f' {draft.who(figures[t.target])}' if t.target else ''}"
        for t in tries
    ]
    prompt = "; ".join(f"{words} ({attempt})" for words, attempt in zip(told, tries, strict=True))
    prompt += f", against a Dodge of {beating if beating < odds.CRITICAL else 'a critical'}" * bool(beating)
    prompt += ". Give the faces in that order" * bool(two)
    outcomes = [Option("none", label="nothing comes of it")]
    for attempt in tries:
        if attempt.target:
            victim = draft.who(figures[attempt.target])
            most = attempt.burst * _SAVES.get(attempt.ammunition, 1)
            counts = range(1, min(most, draft.base(figures[attempt.target], "w") + 1) + 1)
            outcomes += [
                Option("wounds", (attempt.target, str(n)), label=f"{victim} takes {draft.setup.info.wounds(n)}")
                for n in counts
            ]
        else:
            outcomes.append(Option("wins", (attempt.figure,), label=f"{draft.who(figures[attempt.figure])} succeeds"))
    dice = sum(attempt.burst for attempt in tries)
    answer = roll(draft, f"roll:{one.figure}:{one.target}", dice, f"{prompt}.", one.figure, outcomes)
    if answer.do != "rolled":
        return _apply_reported_outcome(draft, tries, answer)
    faces, winner = faces_of(answer), ""
    shares = faces[: one.burst], faces[one.burst :]
    values = [[odds.value(face, attempt.need) for face in share] for attempt, share in zip(tries, shares, strict=False)]
    for index, attempt in enumerate(tries):
        criticals, hits = odds.uncancelled(values[index], values[1 - index] if two else [beating])
        kept = [f"{n} {word}{'s' * (n > 1)}" for n, word in ((criticals, "critical"), (hits, "hit")) if n]
        verdict = (" and ".join(kept) if attempt.target else "it succeeds") if kept else "no effect"
        text = f"{told[index]} ({attempt}), rolling {' '.join(map(str, shares[index]))}: {verdict}."
        _announce_roll(draft, attempt, shares[index], text)
        winner = attempt.figure if kept else winner
        if attempt.target and kept:
            draft.then(take_hits, attempt, criticals, hits)
    return winner


def _announce_roll(draft: Draft, attempt: Attempt, faces: tuple[int, ...], text: str, wounds: int = 0) -> None:
    draft.emit(Rolled(text, None, attempt.figure, faces))
    if attempt.target:
        attacker, target = draft.figures[attempt.figure], draft.figures[attempt.target]
        origin, at = attempt.line[:2] if attempt.line else (attacker.at, target.at)
        names = attacker.id, draft.who(attacker), target.id, draft.who(target)
        draft.emit(Attacked(*names, attempt.verb, wounds, faces, at=at, origin=origin, told=False))


def _apply_reported_outcome(draft: Draft, tries: Sequence[Attempt], answer: Option) -> str:
    winner = answer.args[0] if answer.do == "wins" else ""
    for attempt in tries:
        wounds = int(answer.args[1]) if answer.do == "wounds" and answer.args[0] == attempt.target else 0
        _announce_roll(draft, attempt, (), "", wounds)
        _add_wounds_due(draft, attempt, wounds)
        winner = attempt.figure if wounds else winner
    return winner


def take_hits(draft: Draft, attempt: Attempt, criticals: int, hits: int) -> None:
    """Roll the saves against an attack. Its `figure` is "" for a hazard."""
    saves = _SAVES.get(attempt.ammunition, 1)
    count, failed = hits * saves + criticals * (saves - 1), 0
    if not (target := draft.standing(attempt.target)):
        return
    if count:
        who, over = draft.who(target), attempt.damage - attempt.arm
        outcomes = [Option("failed", (str(n),), label=f"{n} failed" if n else "all saved") for n in range(count + 1)]
        text = f"{who} saves against Damage {attempt.damage} with ARM {attempt.arm}"
        prompt = f"{text}: roll {count}d20, needing over {over}."
        answer = roll(draft, f"save:{target.id}", count, prompt, target.id, outcomes)
        failed = sum(face <= over for face in faces_of(answer)) if answer.do == "rolled" else int(answer.args[0])
        shown = f", rolling {' '.join(answer.args)}" * (answer.do == "rolled")
        draft.emit(Noted(f"{text}{shown}: {f'{failed} failed' if failed else 'saved'}."))
    _add_wounds_due(draft, attempt, criticals + failed)


def hit_by_hazard(draft: Draft, trooper: Figure, cause: str, damage: int, ammunition: str = "normal") -> None:
    """Queue the save for one hit that has no attacker."""
    draft.then(take_hits, Attempt("", cause, 1, 0, trooper.id, damage, draft.base(trooper, "arm"), ammunition), 0, 1)


def shocks(world: World, attempt: Attempt) -> bool:
    """True if an attack deals an extra wound, because Shock kills a living target of 1 Wound outright."""
    target = world.figures[attempt.target]
    return attempt.ammunition == "shock" and world.base(target, "w") == 1 and not core.has_structure(world, target)


def _add_wounds_due(draft: Draft, attempt: Attempt, wounds: int) -> None:
    if wounds:
        cause = states.CLOSE_COMBAT if attempt.verb == "strikes" else attempt.verb
        due = attempt.target, wounds + shocks(draft, attempt), cause, attempt.figure
        draft.set(states.DUE, (*draft[states.DUE], due))


rules.note(
    "Against an Electric Pulse that it does not strike at, a trooper rolls PH, and holds on a 7 or more.", RULING
)


def pulse(draft: Draft, figure_id: str) -> None:
    """Resolve an Electric Pulse. Its victim rolls PH against the automatic 7."""
    if not (figure := draft.standing(figure_id)) or core.role(draft, figure) == core.PROP:
        return
    need, outcomes = draft.base(figure, "ph"), [Option("pass", label="it wins"), Option("fail", label="it loses")]
    text = f"{draft.who(figure)} rolls PH {need} against an Electric Pulse's {PULSE}"
    answer = roll(draft, f"pulse:{figure_id}", 1, f"{text}.", figure_id, outcomes)
    holds = odds.value(faces_of(answer)[0], need) >= PULSE if answer.do == "rolled" else answer.do == "pass"
    shown = f": {answer.args[0]}" if answer.args else ""
    draft.emit(Noted(f"{text}{shown}, and {'holds' if holds else 'loses'}.", RULING))
    if not holds:
        states.immobilize(draft, figure_id)


def against_a_pulse(draft: Draft, attack: Attempt) -> None:
    """Roll a CC Attack face to face with its target's Electric Pulse."""
    face = draft.roll(D20, "its CC Attack", attack.figure, f"it needs {attack.need}, against an Electric Pulse's 7")
    value, (who, whom) = odds.value(face, attack.need), (draft.figures[name] for name in (attack.figure, attack.target))
    verdict = "it wins" if value > PULSE else "it loses" if value < PULSE else "no effect"
    text = f"{draft.who(who)} strikes {draft.who(whom)} ({attack}) against an Electric Pulse's {PULSE}"
    _announce_roll(draft, attack, (face,), f"{text}, rolling {face}: {verdict}.")
    if value > PULSE:
        draft.then(take_hits, attack, *odds.uncancelled([value], [PULSE]))
    elif value < PULSE:
        states.immobilize(draft, attack.figure)
