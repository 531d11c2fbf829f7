"""Infinity in quick play: the player's reports, the opponent's orders a trooper at a time, and its AROs."""

from collections.abc import Sequence
from functools import partial

from opfor.engine.core import Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.rules import core, pools
from opfor.engine.games.infinity.rules.core import UNCONSCIOUS, rules
from opfor.engine.tactics import behaviour_cards, harm, reports
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing
from opfor.engine.tactics.corrections import REPORTED

STOP = Option("end", label="end the turn")
MOST_IN_A_ROW = 5


def deploy(draft: Draft, side: str) -> None:
    troopers = draft.in_play(side)
    reports.lose_track_of(draft, troopers)
    if side == draft.setup.info.player:
        draft.emit(Noted("Deploy your troopers."))
    else:
        draft.then(behaviour_cards.deal, [t.id for t in troopers], Dealing(core.DEPLOY, mixed=True, title="Deploy"))


def play_turn(draft: Draft, side: str) -> None:
    if side == draft.setup.info.player:
        prompt = "Spend your orders. When an enemy could react to one, ask for its ARO."
        reports.take_reports(draft, "reports", prompt, [Option("end", label="End my turn")])
    else:
        _spend_orders(draft, side)


class Spending(Choose):
    """The question of which trooper gets the next orders, and how many: `spend TROOPER N`."""

    def __init__(self, world: World, side: str) -> None:
        able = filter(core.is_able, core.troopers(world, side))
        runs = ((t, n) for t in able for n in range(1, 1 + min(MOST_IN_A_ROW, pools.orders_for(world, t))))
        options = [Option("spend", (trooper.id, str(count))) for trooper, count in runs]
        super().__init__("spend", side, "Who gets the next orders?", [*options, STOP], step=core.SPEND)


def _spend_orders(draft: Draft, side: str) -> None:
    answer = draft.answer_to(lambda world: asked if len((asked := Spending(world, side)).options) > 1 else None)
    if answer and answer.option != STOP:
        trooper, count = answer.option.args
        draft.give_reason(answer)
        draft.then(behaviour_cards.deal, [trooper], Dealing(core.FIRST), partial(_show, orders=int(count)))
        draft.then(_pay, trooper, int(count))
        draft.then(_spend_orders, side)


def _show(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing, orders: int) -> None:
    note = f"It gets {orders} orders. For each, start again from line 1." if orders > 1 else "It gets one order."
    behaviour_cards.carry_out(draft, ids, card, dealing, [note], "Carry that out, with your AROs.")


def _pay(draft: Draft, trooper_id: str, orders: int) -> None:
    """A trooper that has fallen is taken to have done so on its first order."""
    for _ in range(orders if core.is_able(draft.figures[trooper_id]) else 1):
        pools.spend(draft, draft.figures[trooper_id])


def _enemies_with_an_aro(world: World) -> list[Figure]:
    return list(filter(core.is_able, core.troopers(world, world.setup.info.opponent)))


@rules.report("aro", "{} can react", each=_enemies_with_an_aro, own_phase=True)
def _aro(draft: Draft, trooper_id: str) -> None:
    draft.then(behaviour_cards.deal, [trooper_id], Dealing(core.ARO, title="ARO"), _show_the_aro)


def _show_the_aro(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    draft.emit(behaviour_cards.dealt(draft, [draft.figures[name] for name in ids], card, dealing))


def _mortal(world: World) -> list[Figure]:
    return [figure for figure in reports.fighters(world) if core.role(world, figure) != core.PROP]


rules.report(reports.KILL, "{} is dead", each=_mortal)(reports.kill)


@rules.report("down", "{} is unconscious", each=lambda world: [f for f in _mortal(world) if UNCONSCIOUS not in f.marks])
def _a_trooper_falls(draft: Draft, trooper_id: str) -> None:
    harm.wound(draft, trooper_id, harm.wounds_left(draft, draft.figures[trooper_id]), REPORTED)


@rules.report("revive", "{} is back up", each=lambda world: [f for f in world.on_board() if UNCONSCIOUS in f.marks])
def _a_trooper_is_revived(draft: Draft, trooper_id: str) -> None:
    trooper = draft.mark(trooper_id, **{UNCONSCIOUS: 0})
    draft.update(trooper_id, wounds=max(0, trooper.wounds - 1))
