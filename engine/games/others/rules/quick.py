"""The Others in quick play: a tap for each hero's turn, and a card for each Reaction or Dominate."""

from collections.abc import Sequence

from opfor.engine.core import Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Noted
from opfor.engine.games.others.rules import core, dominating, reactions, sin_cards, summoning
from opfor.engine.games.others.rules.core import ACTED, EXTRA_TURNS, HEROES, REACTIONS, SINS, TURNS_USED, rules
from opfor.engine.tactics import behaviour_cards, reports
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing

END_ROUND = Option("end", label="End the round")
REACT, DOMINATE = Option("react", label="react"), Option("dominate", label="Dominate")
FOUGHT, MOVED = Option("fight", label="It starts a Fight"), Option("moved", label="It only moves")
NOTHING = Option("nothing", label="It can do none of that")
DOMINATED = Option("dominated", label="It has Dominated")


def play_round(draft: Draft) -> None:
    """Take reports until a hero's turn is over, let the Sins player answer, and go on until the tokens are gone."""
    reports.lose_track_of(draft, draft.in_play())
    heroes = draft.on_board(HEROES)
    able = [hero for hero in heroes if core.turns_left(draft, hero) or EXTRA_TURNS in hero.marks]
    finishes = [Option("over", (hero.id,), label=f"{draft.title(hero)}'s turn is over") for hero in able]
    finishes += [END_ROUND] * (not any(core.turns_left(draft, hero) for hero in heroes))
    if able or not heroes:
        reports.take_reports(draft, "reports", "Play a hero's turn, and report what happens.", finishes, _end_the_turn)


def _end_the_turn(draft: Draft, answer: Option) -> None:
    if answer == END_ROUND:
        return
    if hero := draft.standing(answer.args[0]):
        spent = {TURNS_USED: hero.mark(TURNS_USED) + 1}
        draft.mark(
            hero.id, **spent if core.turns_left(draft, hero) else {EXTRA_TURNS: max(0, hero.mark(EXTRA_TURNS) - 1)}
        )
        draft.set(ACTED, (hero.id,))
        draft.then(reactions.play_a_card, hero.id)
    draft.then(_react)
    draft.then(reactions.end_reaction)
    draft.then(play_round)


def _react(draft: Draft) -> None:
    def question(world: World) -> Choose | None:
        may_dominate = world[core.DOMINATES] < dominating.DOMINATES_PER_ROUND and core.unique_figure(
            world, core.APOCALYPSE
        )
        options = [REACT, *[DOMINATE] * bool(may_dominate), reactions.KEEP]
        asked = Choose("react", SINS, "Does it react?", options, default=reactions.KEEP, step=core.REACT)
        return asked if world[REACTIONS] and core.actor(world) and world.on_board(SINS) else None

    if not (answer := draft.answer_to(question)):
        return
    monsters = draft.on_board(SINS)
    if answer.option == DOMINATE:
        ids = [monster.id for monster in monsters if monster.type == core.APOCALYPSE]
        draft.then(behaviour_cards.deal, ids, Dealing(core.DOMINATE, title="Dominate"), _show_the_dominate)
    elif answer.option == REACT:
        dealing = Dealing(core.ORDERS, mixed=True, title="Reaction")
        draft.then(behaviour_cards.deal, [monster.id for monster in monsters], dealing, _show_the_reaction)
    else:
        draft.emit(Noted(f"No Reaction. {answer.why}".strip(), answer.source))


def _show_the_reaction(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    if not draft[reactions.SPENT]:
        prompt = "One monster does the first line that any can. What does it do?"
        behaviour_cards.carry_out(draft, ids, card, dealing, (), prompt, [FOUGHT, MOVED, NOTHING], _reacted)


def _reacted(draft: Draft, answer: Option) -> None:
    if answer != NOTHING:
        reactions.spend_token(draft)
    if answer == FOUGHT and (hero := core.actor(draft)):
        draft.then(_fight, hero.id)


def _show_the_dominate(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    prompt = "Put a Mark on the District. Report its Heal or Extra Turn, if it has one."
    behaviour_cards.carry_out(draft, ids, card, dealing, (), prompt, [DOMINATED, NOTHING], _dominated)
    draft.set(reactions.DOMINATED, True)


def _dominated(draft: Draft, answer: Option) -> None:
    draft.set(reactions.DOMINATED, False)
    if answer == DOMINATED:
        reactions.spend_token(draft)
        draft.add(core.DOMINATES, 1)


def _is_dominating(world: World) -> bool:
    return world[reactions.DOMINATED]


@rules.report("heal", "Its District has Heal", when=lambda world: _is_dominating(world) and summoning.dead(world))
def _heal(draft: Draft) -> None:
    strongest = max(summoning.dead(draft), key=lambda kind: draft.data.stats[kind]["fight"])
    draft.then(summoning.summon, strongest, 1)


@rules.report("token", "Its District has Extra Turn", when=_is_dominating)
def _extra_reaction(draft: Draft) -> None:
    draft.add(REACTIONS, 1)
    draft.emit(Noted(f"It gains a Reaction token for this round, and has {draft[REACTIONS]}."))


def _may_be_answered(world: World) -> list[Figure]:
    """The heroes, if the Sins player could answer a Fight. What it holds is not given away."""
    holds = world[sin_cards.HELD] and not world[sin_cards.PLAYED_THIS_TURN]
    return world.on_board(HEROES) if holds or sin_cards.power_is_ready(world) else []


@rules.report("fight", "{} is about to start a Fight", each=_may_be_answered, own_phase=True)
def _fight(draft: Draft, hero_id: str) -> None:
    if sin_cards.respond(draft, hero_id, tuple(monster.id for monster in draft.on_board(SINS))):
        draft.then(sin_cards.expire)
    else:
        draft.emit(Noted("The Sins player plays nothing. Roll the Fight."))


@rules.report("extra", "{} gains an Extra Turn", each=lambda world: world.on_board(HEROES), own_phase=True)
def _extra_turn(draft: Draft, hero_id: str) -> None:
    draft.mark(hero_id, **{EXTRA_TURNS: draft.figures[hero_id].mark(EXTRA_TURNS) + 1})
