"""The Commando Phase in quick play: what the player reports, the Dodge, and the rooms that are opened."""

from opfor.engine.core import PRINTED, Answer, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Event, Noted, Placed
from opfor.engine.core.sources import STAND_IN
from opfor.engine.core.trackers import PHASE, Names
from opfor.engine.games.level7.rules import core, dashboard, rooms, spawning
from opfor.engine.games.level7.rules.core import COMMANDOS, CRISIS, ENERGY, OVERSEER, rules
from opfor.engine.games.level7.rules.dodging import TAKE_IT, DodgeQuestion
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.tactics import harm, real_cards, reports

_ROOM, _OBJECTIVE_ROOM = "room", "objective"
_MOST_ADRENALINE = 10
"""The most that the player may report for each commando."""

_CONSIDERED, _GUARDED = Names("dodge-considered"), Names("guarded")
"""The types of enemy that the overseer has been asked about in this Commando Phase, and those it will Dodge for."""


def commando_phase(draft: Draft) -> None:
    reports.lose_track_of(draft, draft.in_play())
    draft.set(_CONSIDERED, ())
    draft.set(_GUARDED, ())
    draft.then(_announce_the_dodge)
    prompt = "Play your commandos' turns, and report what happens."
    draft.then(reports.take_reports, "reports", prompt, [reports.END], _count_the_adrenaline)


def _count_the_adrenaline(draft: Draft, _: Option) -> None:
    amounts = reports.counts("adrenaline", _MOST_ADRENALINE * len(core.squad(draft)))
    question = reports.HowMany("adrenaline", COMMANDOS, "How much adrenaline did the squad gain in all?", amounts)
    draft.set(core.LEFT_BEHIND, int(draft.ask(question).args[0]))


@rules.report(reports.EXIT, "{} exits", each=core.active, when=lambda world: world.setting("exit_by"), own_phase=True)
def _a_commando_exits(draft: Draft, commando_id: str) -> None:
    harm.leave(draft, commando_id)
    draft.emit(Noted(f"{draft.title(draft.figures[commando_id])} has exited: take the figure off the map.", PRINTED))


@rules.report(
    "crisis", "The Crisis Point comes", when=lambda world: not (world[CRISIS] or world.setting("crisis_round"))
)
def _the_crisis_comes(draft: Draft) -> None:
    core.trigger_crisis(draft, "your mission calls for it")


@rules.report("downed", "No commando is left standing", when=lambda world: Level7Spec.of(world).wants)
def _the_squad_is_down(draft: Draft) -> None:
    draft.finish(OVERSEER, "No commando is left standing.")


# Dodge


def _would_dodge(draft: Draft, enemy: Figure) -> Answer | None:
    """The overseer's answer, if it is to Dodge for an enemy."""

    def question(world: World) -> DodgeQuestion | None:
        pieces, commandos = dashboard.ready(world, dashboard.DODGE), world.on_board(COMMANDOS)
        return DodgeQuestion(pieces, commandos[0], enemy, False) if pieces and commandos else None

    answer = draft.answer_to(question)
    return answer if answer and answer.option != TAKE_IT else None


def _arrives_among_the_commandos(world: World, _: Event) -> bool:
    return world.is_quick and world[PHASE] == COMMANDOS


@rules.on(Placed, source=STAND_IN, when=_arrives_among_the_commandos)
def _announce_the_dodge(draft: Draft, _: Event | None = None) -> None:
    # The overseer says beforehand whom it would Dodge for, so that no other attack need be reported.
    new = {kind: enemy for enemy in draft.on_board(OVERSEER) if (kind := draft.kind(enemy)) not in draft[_CONSIDERED]}
    guarded = {kind: enemy for kind, enemy in new.items() if draft[ENERGY] and _would_dodge(draft, enemy)}
    draft.append(_CONSIDERED, *new)
    draft.append(_GUARDED, *guarded)
    if names := " or ".join(map(draft.title, guarded.values())):
        draft.emit(Noted(f"The overseer has a Dodge ready. Before you roll an attack on {names}, report it."))


def _guarded(world: World) -> list[Figure]:
    is_ready = world[_GUARDED] and dashboard.ready(world, dashboard.DODGE)
    return [enemy for enemy in world.on_board(OVERSEER) if is_ready and world.kind(enemy) in world[_GUARDED]]


@rules.report("attack", "I am about to attack {}", each=_guarded, own_phase=True)
def _dodge(draft: Draft, enemy_id: str) -> None:
    if not (answer := _would_dodge(draft, enemy := draft.figures[enemy_id])):
        draft.emit(Noted("The overseer lets that attack come."))
        return
    dashboard.pay(draft, piece := answer.option.args[0], "", answer)
    draft.emit(Noted(f"Against this attack, {draft.title(enemy)} uses {piece_in_words(draft, piece)}."))


def piece_in_words(world: World, piece: str) -> str:
    """A piece's name, and what it does if the player has confirmed that."""
    effects = real_cards.effects_in_words(world, piece).replace(" this turn", "")
    return f"{world.data[f'card.{piece}.name']} ({effects or 'as its piece says'})"


# Rooms


def _next_stacks(world: World) -> dict[str, str]:
    """The slot that is next to be turned up for a plain room, and for one with an objective zone."""
    left = dict(world[rooms.STACKS]) if "room-*" in world.setup.info.places else {}
    return {_OBJECTIVE_ROOM if rooms.takes_an_extra(world, slot) else _ROOM: slot for slot in reversed(left)}


def _hidden_rooms(world: World) -> dict[str, str]:
    plain = "a room with no objective zone" if Level7Spec.of(world).extras else "a room"
    words = {_ROOM: plain, _OBJECTIVE_ROOM: "a room with an objective zone"}
    return {kind: text for kind, text in words.items() if kind in _next_stacks(world)}


@rules.report("open", "{} is opened", each=_hidden_rooms, own_phase=True)
def _open_a_room(draft: Draft, kind: str) -> None:
    rooms.turn_up(draft, _next_stacks(draft)[kind], spawning.Site("in that room"), "The room holds")


def overseer_opens(draft: Draft, *, must: bool, cost: int) -> None:
    """After the Crisis Point, let the overseer open a hidden room. It leaves those that the squad seeks for last."""
    if not draft[CRISIS] or draft[ENERGY] < cost:
        return
    has_a_lift = "a-lift" in draft.setup.info.places
    if _ROOM in _next_stacks(draft):
        leave = None if must else Option("done", label="open none")
        options = [Option("open", label="open one"), *filter(None, [leave])]
        answer = draft.answer_to(lambda _: Choose("open", OVERSEER, "A door?", options, default=leave, step=core.OPEN))
        if not answer or answer.option == leave:
            return
        but = " other than the A-Lift's" * has_a_lift + " with no objective zone" * bool(Level7Spec.of(draft).extras)
        question = f"Does a closed door lead from the revealed map to a hidden room{but}?"
        if reports.yes_or_no(draft, "hidden room", question, usually=True):
            draft.add(ENERGY, -cost)
            text = f"The overseer {f'pays {cost}, and ' * bool(cost)}opens the one that is nearest to a commando."
            draft.emit(Noted(f"{text} Discard its marker.", PRINTED))
            draft.give_reason(answer)
            _open_a_room(draft, _ROOM)
            return
    if must and has_a_lift:
        draft.emit(
            Noted("If the A-Lift's room is hidden and next to the revealed map, the overseer opens it.", PRINTED)
        )
