"""Level 7 in quick play: the commandos' reports, and the overseer's spending with no map."""

from collections.abc import Sequence
from functools import partial

from opfor.engine.core import Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Flag, Names
from opfor.engine.games.level7.rules import core, dashboard, downed, enemies, rooms, spawning
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, ENERGY, OVERSEER, rules
from opfor.engine.games.level7.rules.dodging import TAKE_IT, DodgeQuestion
from opfor.engine.tactics import behaviour_cards, harm, real_cards, reports
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing
from opfor.engine.tactics.corrections import REPORTED

SPAWN_POINT = "the spawn point nearest to a commando, on the spaces nearest to it"
HAZARD_SPACE = "the space with the most commandos on it or beside it, and no enemy"
NONE = Option("done", label="none")
_MOST_ADRENALINE = 8

CAN_SPAWN = Flag("spawn-point-revealed")
GUARDED = Names("guarded")
"""The types of enemy that the overseer will Dodge for in this Commando Phase."""
ACTED = Names("attacked-this-phase")
"""One id for each enemy that has attacked in this Overseer Phase."""


# The Commando Phase


def commando_phase(draft: Draft) -> None:
    reports.lose_track_of(draft, draft.in_play())
    draft.set(GUARDED, ())
    for enemy in {draft.kind(enemy): enemy for enemy in draft.on_board(OVERSEER)}.values():
        draft.then(_decide_on_dodging, enemy.id)
    draft.then(_take_reports)


def _decide_on_dodging(draft: Draft, enemy_id: str) -> None:
    def question(world: World) -> DodgeQuestion | None:
        pieces, enemy, commando = dashboard.ready(world, dashboard.DODGE), world.standing(enemy_id), core.senior(world)
        return DodgeQuestion(pieces, commando, enemy, False) if pieces and enemy and commando else None

    if draft.ask(question) != TAKE_IT:
        draft.append(GUARDED, draft.kind(draft.figures[enemy_id]))


def _guarded(world: World) -> list[Figure]:
    is_ready = world[GUARDED] and dashboard.ready(world, dashboard.DODGE)
    return [enemy for enemy in world.on_board(OVERSEER) if is_ready and world.kind(enemy) in world[GUARDED]]


def _take_reports(draft: Draft) -> None:
    names = " or ".join(dict.fromkeys(map(draft.title, _guarded(draft))))
    prompt = "Play your commandos' turns, and report what happens." + f" Say so before you attack: {names}." * bool(
        names
    )
    draft.then(reports.take_reports, "reports", prompt, [reports.END], _count_the_adrenaline)


def _count_the_adrenaline(draft: Draft, _: Option) -> None:
    amounts = reports.counts("adrenaline", _MOST_ADRENALINE * len(core.squad(draft)))
    question = reports.HowMany("adrenaline", COMMANDOS, "How much adrenaline did the squad gain in all?", amounts)
    draft.set(core.LEFT_BEHIND, int(draft.ask(question).args[0]))


@rules.report("attack", "I am about to attack {}", each=_guarded, own_phase=True)
def _dodge(draft: Draft, enemy_id: str) -> None:
    dashboard.use_on(draft, dashboard.ready(draft, dashboard.DODGE)[0], enemy_id)
    draft.then(dashboard.lift, enemy_id)


def _killable(world: World) -> list[Figure]:
    return [figure for figure in reports.fighters(world) if figure.side != COMMANDOS or DOWNED in figure.marks]


rules.report(reports.KILL, "{} is killed", each=_killable)(reports.kill)


@rules.report("down", "{} is downed", each=core.active)
def _a_commando_is_downed(draft: Draft, commando_id: str) -> None:
    commando = draft.figures[commando_id]
    draft.update(commando_id, wounds=draft.stat(commando, "vitality"))
    harm.kill(draft, commando_id, REPORTED)


@rules.report(
    "revive", "{} is revived", each=lambda world: [f for f in world.on_board() if DOWNED in f.marks], own_phase=True
)
def _a_commando_is_revived(draft: Draft, commando_id: str) -> None:
    draft.emit(Noted(f"{draft.title(downed.revive(draft, draft.figures[commando_id]))} stands."))


rules.report(reports.EXIT, "{} exits", each=core.active, when=lambda world: world.setting("exit_by"), own_phase=True)(
    harm.leave
)


def closed_rooms(world: World) -> dict[str, str]:
    """The next stack of each kind that a hidden room may hold, with the words for such a room."""
    if "room-*" not in world.setup.info.places:
        return {}
    left = [slot for slot in rooms.slots(world) if slot not in world[rooms.OPENED]]
    kinds = {rooms.takes_an_extra(world, slot): slot for slot in reversed(left)}
    return {slot: "a room with an objective zone" if extra else "a room" for extra, slot in kinds.items()}


@rules.report("open", "{} is opened", each=closed_rooms, own_phase=True)
def open_a_room(draft: Draft, slot: str) -> None:
    draft.append(rooms.OPENED, slot)
    rooms.turn_up(draft, slot, spawning.Site("the room's free spaces that are nearest to its door"), "The room holds")


# The Overseer Phase


def has_a_spawn_point(draft: Draft) -> bool:
    """Until the player says that one is revealed, they are asked in each round."""
    if not draft[CAN_SPAWN]:
        draft.set(CAN_SPAWN, reports.yes_or_no(draft, "spawn point", "Is an enemy passage revealed?", usually=True))
    return draft[CAN_SPAWN]


class Spending(Choose):
    """One of the overseer's choices in the Activate Enemies step. Its key is "hazard", "boost" or "advance"."""

    def __init__(self, key: str, options: Sequence[Option], figure: str = "") -> None:
        super().__init__(key, OVERSEER, "What does it spend?", [*options, NONE], default=NONE, step=core.ACTIVATE)
        self.figure = figure

    def about(self, option: Option) -> str:
        return ""


def activate(draft: Draft) -> None:
    """Hazards come first, and then the attacks. What is left of the pool may move those who did not attack."""
    draft.set(ACTED, ())
    draft.then(_use_a_hazard)
    ids = [enemy.id for enemy in draft.on_board(OVERSEER)]
    draft.then(behaviour_cards.deal, ids, Dealing(core.ORDERS, attacks=True, title="Attack"), _attack)
    draft.then(_deal_the_moves)


def _use_a_hazard(draft: Draft) -> None:
    options = [Option("use", (piece,)) for piece in dashboard.ready(draft, dashboard.HAZARD)]
    if (
        answer := draft.answer_to(lambda _: Spending("hazard", options) if options else None)
    ) and answer.option != NONE:
        (piece,) = answer.option.args
        dashboard.pay(draft, piece, "", answer)
        effect = real_cards.effects_in_words(draft, piece) or "as its piece says"
        draft.emit(Noted(f"Resolve {draft.data[f'card.{piece}.name']} ({effect}) at {HAZARD_SPACE}."))


def _attack(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    first = draft.figures[ids[0]]
    if (cost := enemies.activation_cost(draft, first, combat=True)) > draft[ENERGY]:
        return
    pieces = (p for p in dashboard.ready(draft, dashboard.BOOST) if dashboard.price(draft, p) + cost <= draft[ENERGY])
    options = [Option("use", (piece,)) for piece in pieces]
    boost = draft.ask(Spending("boost", options, first.id)).args if options else ()
    spare = draft[ENERGY] - sum(dashboard.price(draft, piece) for piece in boost)
    most = min(len(ids), spare // cost if cost else len(ids))
    notes = [
        f"{f'At most {most}' if most < len(ids) else 'Each'} may attack. One that cannot stays where it is for now."
    ]
    notes += [f"The first to attack uses {draft.data[f'card.{piece}.name']}." for piece in boost]
    answers, pay = reports.counts("attacked", most), partial(_pay_for_attacks, ids=ids, cost=cost, boost=boost)
    behaviour_cards.carry_out(draft, ids, card, dealing, notes, "Carry that out. How many attacked?", answers, pay)


def _pay_for_attacks(draft: Draft, answer: Option, ids: Sequence[str], cost: int, boost: Sequence[str]) -> None:
    count = int(answer.args[0])
    draft.set(ENERGY, max(0, draft[ENERGY] - count * cost))
    draft.append(ACTED, *ids[:count])
    for piece in boost if count else ():
        dashboard.pay(draft, piece, "")


def _deal_the_moves(draft: Draft) -> None:
    ids = [enemy.id for enemy in draft.on_board(OVERSEER) if enemy.id not in draft[ACTED]]
    draft.then(behaviour_cards.deal, ids, Dealing(core.ORDERS, attacks=False, title="Move"), _advance)


def _advance(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    cost = enemies.activation_cost(draft, draft.figures[ids[0]], combat=False)
    options = reports.counts("move", min(len(ids), draft[ENERGY] // cost if cost else len(ids)))[:0:-1]
    if options and (chosen := draft.ask(Spending("advance", options, ids[0]))) != NONE:
        draft.add(ENERGY, -cost * (count := int(chosen.args[0])))
        note = f"Only {count} of them, and none that has attacked." if draft[ACTED] or count < len(ids) else ""
        behaviour_cards.carry_out(draft, ids, card, dealing, [note])
