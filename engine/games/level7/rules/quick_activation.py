"""The Activate Enemies step in quick play: the overseer spends from the books, and its enemies follow cards."""

from collections.abc import Sequence

from opfor.engine.core import PUBLIC, Answer, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import CardDealt, Noted
from opfor.engine.core.gate import if_confirmed
from opfor.engine.core.trackers import PHASE, Flag, Names
from opfor.engine.games.level7.rules import core, dashboard, enemies, quick, spawning
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER, rules
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics import behaviour_cards, reports
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing

ATTACK, MOVE, ADVANCE, USE = "attack", "move", "advance", "use"
END = Option("end", label="end the phase")
HAZARD_SPACE = "the space with the most commandos on or beside it, and then the fewest enemies"
_ATTACKS = Dealing(core.ORDERS, attacks=True, title="Attack")
_MOVES = Dealing(core.ORDERS, attacks=False, mixed=True, title="Move")

HAD_THEIR_ATTACK = Names("had-their-attack")
"""The types that have been dealt their attack card in this step."""
_MOVING = Flag("moving")
"""True while a card is for moves alone."""


class Spending(Choose):
    """The question of what the overseer does next.

    `attack TYPE [BOOST]` and `move TYPE` deal that type a card, and `use PIECE` is a hazard. `advance N` moves those
    that have not acted, with all but N of the pool, and ends the step.
    """

    def __init__(self, world: World) -> None:
        types = {world.kind(enemy): enemy for enemy in _waiting(world)}
        boosts, options = dashboard.ready(world, dashboard.BOOST) if types else [], list[Option]()
        for kind, enemy in types.items():
            spare = world[ENERGY] - enemies.activation_cost(world, enemy, combat=True)
            if spare >= 0 and kind not in world[HAD_THEIR_ATTACK]:
                paid = (piece for piece in boosts if dashboard.price(world, piece) <= spare)
                options += [Option(ATTACK, (kind,)), *(Option(ATTACK, (kind, piece)) for piece in paid)]
            if enemies.activation_cost(world, enemy, combat=False) <= world[ENERGY]:
                options.append(Option(MOVE, (kind,)))
        options += [Option(USE, (piece,)) for piece in dashboard.ready(world, dashboard.HAZARD)]
        options += reports.counts(ADVANCE, world[ENERGY]) if types else []
        super().__init__("spend", OVERSEER, "What does it do next?", [*options, END], default=END, step=core.ACTIVATE)


def _waiting(world: World, kind: str = "") -> list[Figure]:
    waiting = (enemy for enemy in world.on_board(OVERSEER) if enemy.id not in world[enemies.DONE])
    return [enemy for enemy in waiting if kind in ("", world.kind(enemy))]


def activate(draft: Draft) -> None:
    draft.set(HAD_THEIR_ATTACK, ())
    draft.then(_spend)
    draft.then(_finish)


def _finish(draft: Draft) -> None:
    draft.set(_MOVING, False)


def _spend(draft: Draft) -> None:
    if not (answer := draft.answer_to(Spending)) or answer.option == END:
        return
    do, (what, *boosts) = answer.option.do, answer.option.args
    draft.set(_MOVING, do in (MOVE, ADVANCE))
    if do == ADVANCE:
        _advance(draft, keep=int(what))
        return
    ids = [enemy.id for enemy in _waiting(draft, what)]
    if do == USE:
        _use_a_hazard(draft, what, answer)
    elif do == ATTACK:
        draft.append(HAD_THEIR_ATTACK, what)
        draft.then(behaviour_cards.deal, ids, _ATTACKS, _show_with(boosts=boosts))
    else:
        draft.append(enemies.DONE, *ids)
        draft.then(behaviour_cards.deal, ids, _MOVES, _show_with())
    draft.then(_spend)


def _advance(draft: Draft, keep: int) -> None:
    """Types share a card only if they cost the same to move, so that one count settles what is paid."""
    by_cost: dict[int, list[str]] = {}
    for enemy in _waiting(draft):
        by_cost.setdefault(enemies.activation_cost(draft, enemy, combat=False), []).append(enemy.id)
    for cost in sorted(by_cost):
        draft.then(behaviour_cards.deal, by_cost[cost], _MOVES, _show_with(keep=keep))


def _use_a_hazard(draft: Draft, piece: str, answer: Answer) -> None:
    dashboard.pay(draft, piece, "", answer)
    line = f"Resolve {quick.piece_in_words(draft, piece)} at {HAZARD_SPACE}.", answer.why, answer.source
    draft.emit(shown := CardDealt(draft.data[f"card.{piece}.name"], (line,), (f"Ties: {spawning.TIES}.",)))
    draft.then(reports.take_reports, "hazard", "Resolve it, and report any deaths.", [reports.DONE], None, shown)


def _show_with(boosts: Sequence[str] = (), keep: int = 0) -> behaviour_cards.Show:
    def show_the_card(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
        _show(draft, ids, card, dealing, boosts, keep)

    return show_the_card


def _show(
    draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing, boosts: Sequence[str], keep: int
) -> None:
    """Show a card with how many the pool can pay for, and ask how many carried it out."""
    cost = enemies.activation_cost(draft, draft.figures[ids[0]], combat=bool(dealing.attacks))
    budget = max(0, draft[ENERGY] - keep - sum(dashboard.price(draft, piece) for piece in boosts))
    if not (most := min(len(ids), budget // cost) if cost else len(ids)):
        return
    kinds = {draft.kind(draft.figures[name]) for name in ids}
    notes = [f"Stop once {most} {'has' if most == 1 else 'have'} done so."] * (most < len(ids))
    if dealing.attacks:
        reach = "In reach means that it can move and then attack. " * any("in reach" in line for line, *_ in card.lines)
        notes.insert(0, f"{reach}One that can do no line waits.")
        notes += [f"The first that can attack with {quick.piece_in_words(draft, piece)} uses it." for piece in boosts]
    elif any(draft.kind(enemy) in kinds and enemy.id not in ids for enemy in draft.on_board(OVERSEER)):
        notes.insert(0, "Only those that did not attack.")
    if _has_a_disruptor(draft):
        notes.append(f"They have {budget} energy, at {cost} each. Report each that pays 1 more for the Disruptor.")
    verb = "attacked" if dealing.attacks else "moved"

    def pay_for_activations(draft: Draft, answer: Option) -> None:
        _pay(draft, ids[: int(answer.args[0])], cost, boosts)

    answers = reports.counts(verb, most)
    behaviour_cards.carry_out(draft, ids, card, dealing, notes, f"How many {verb}?", answers, pay_for_activations)


def _pay(draft: Draft, ids: Sequence[str], cost: int, boosts: Sequence[str]) -> None:
    if not ids:
        return
    draft.append(enemies.DONE, *ids)
    draft.add(ENERGY, -(paid := min(draft[ENERGY], len(ids) * cost)))
    if paid and not boosts:
        draft.emit(Noted(f"That costs {paid}, which leaves {draft[ENERGY]}."))
    for piece in boosts:
        dashboard.pay(draft, piece, f" and {paid} for the {'attacks' if ids[1:] else 'attack'}")
    draft.set(ENERGY, max(0, draft[ENERGY]))  # the player may have lowered the pool while the card was up


# The Disruptor


def _has_a_disruptor(world: World) -> bool:
    return any(commando.stats.get("aura") for commando in world.on_board(core.COMMANDOS))


@rules.report(
    "disrupted",
    "An enemy pays 1 more for the Disruptor",
    when=lambda world: world[PHASE] == OVERSEER and world[ENERGY] and _has_a_disruptor(world),
)
def _pay_for_the_disruptor(draft: Draft) -> None:
    draft.add(ENERGY, -1)
    draft.emit(Noted("The overseer pays 1 more for an enemy that began this step in the Disruptor's aura.", PUBLIC))


# Reminders on the cards


def is_attacking(world: World) -> bool:
    """False while a card is for moves alone, and so needs no reminder about attacks."""
    return not world[_MOVING]


@rules.reminder
def _remind_of_the_dice(world: World, figures: Sequence[Figure], step: str) -> str | None:
    notes, clones = list[str](), [figure for figure in figures if figure.type.endswith(core.CLONE)]
    if clones[1:] or (clones and not world.figures):
        notes.append("A clone adds a black die if another of its type has attacked that commando in this step.")
    if seekers := if_confirmed(world, lambda world: [clone for clone in clones if world.base(clone, "seeker")]):
        notes.append(f"{world.title(seekers[0])}: if it does not move, it needs no line of sight.")
    return " ".join(notes) if is_attacking(world) else None


@rules.reminder
def _remind_of_gas_and_perils(world: World, figures: Sequence[Figure], step: str) -> str | None:
    is_laid = not world.figures or not {core.GAS.name, core.PERILS.name}.isdisjoint(world[spawning.LAID])
    return "It enters no gas or peril." if is_laid else None


@rules.reminder
def _remind_of_the_owners_events(world: World, figures: Sequence[Figure], step: str) -> str | None:
    stats = ("speed", "range", "black", "red", "damage", "attacks") if Level7Spec.of(world).event else ()
    changes = ((stat, world.bonus(figures[0], stat)) for stat in stats)
    told = ", ".join(f"{by:+} {world.data.fields[f'type.{stat}'].label}" for stat, by in changes if by)
    return told and f"{world.title(figures[0])} has {told}."
