"""The Others in quick play: a tap for each hero's turn, and a card for each Reaction or Dominate."""

from collections.abc import Sequence
from dataclasses import replace

from opfor.engine.core import PUBLIC, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.core.trackers import Flag, Names
from opfor.engine.games.others.rules import core, dominating, reactions, sin_cards, summoning
from opfor.engine.games.others.rules.core import (
    ACTED,
    APOCALYPSE,
    EXTRA_TURNS,
    HEROES,
    REACTIONS,
    SINS,
    TURNS_USED,
    rules,
)
from opfor.engine.games.others.rules.reactions import DOMINATE_FIRST, KEEP, SPENT
from opfor.engine.tactics import behaviour_cards, reports
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing

ENOUGH_TO_FIGHT = 8
"""After any move of a Reaction card, the monsters with the hero start a Fight if they have this much in all."""
REACT = Option("react", label="deal the Reaction card")
_END_ROUND = Option("end", label="End the round")
_FIGHTS, _MOVES = Option("fight", label="A Fight starts"), Option("moved", label="A monster only moves")
_NO_LINE = Option("none", label="No line applies")
_DOMINATES, _CANNOT = Option("dominated", label="It has Dominated"), Option("cannot", label="It cannot Dominate")
_FALLEN = Names("fallen")
"""The hero who has died since the last turn ended, perhaps in a turn of its own."""
_DOMINATING = Flag("dominating")


# The heroes' turns


def play_round(draft: Draft) -> None:
    """Take reports until a hero's turn is over, let the Sins player answer, and go on until the round is ended."""
    reports.lose_track_of(draft, draft.in_play())
    prompt = "No turn is left. Report any last deaths."
    if core.turns_to_come(draft):
        fights = "a Fight in its Space before you roll, and " * bool(_may_be_answered(draft))
        prompt = f"Play a hero's turn. Report {fights}each death. Then say whose turn is over."
    reports.take_reports(draft, "reports", prompt, _ways_to_finish, _end_the_turn)


def _ways_to_finish(world: World) -> list[Option]:
    """An option named after each hero that can have had a turn. The one that has had the fewest comes first."""
    able = sorted({hero.id: hero for hero in core.turns_to_come(world)}.values(), key=lambda h: h.mark(TURNS_USED))
    found = [Option(hero.id, label=f"{world.title(hero)}'s turn is over") for hero in able]
    found += [_END_ROUND] * (not any(core.turns_left(world, hero) for hero in able))
    fallen = (world.figures[name] for name in world[_FALLEN] if world.figures[name].gone)
    return found + [Option(hero.id, label=f"{world.title(hero)} died in its own turn") for hero in fallen]


@rules.on(Killed, source=PUBLIC, when=lambda world, _: world.is_quick and not world[ACTED])
def _note_the_fallen(draft: Draft, killed: Killed) -> None:
    if draft.figures[killed.figure].side == HEROES:
        draft.set(_FALLEN, (killed.figure,))


def _end_the_turn(draft: Draft, answer: Option) -> None:
    draft.set(_FALLEN, ())
    if answer == _END_ROUND:
        return
    if hero := draft.standing(answer.do):
        _take_a_token(draft, hero)
        draft.then(reactions.play_a_card, hero.id)
    else:
        for newcomer in draft.on_board(HEROES)[-1:]:  # it has the dead hero's tokens
            _take_a_token(draft, newcomer)
    draft.set(ACTED, (answer.do,))
    draft.then(_react, [REACT, DOMINATE_FIRST])
    draft.then(reactions.end_reaction)
    draft.then(play_round)


def _take_a_token(draft: Draft, hero: Figure) -> None:
    if core.turns_left(draft, hero):
        draft.mark(hero.id, **{TURNS_USED: hero.mark(TURNS_USED) + 1})
    else:
        draft.mark(hero.id, **{EXTRA_TURNS: max(0, hero.mark(EXTRA_TURNS) - 1)})


@rules.report(
    "extra",
    "{} gains an Extra Turn",
    each=lambda world: world.on_board(HEROES),
    when=lambda world: not world[ACTED],
)
def _extra_turn(draft: Draft, hero_id: str) -> None:
    draft.mark(hero_id, **{EXTRA_TURNS: draft.figures[hero_id].mark(EXTRA_TURNS) + 1})


@rules.report(
    "summon", "A card or the story summons", when=lambda world: not world[_DOMINATING] and summoning.dead(world)
)
def _summon(draft: Draft) -> None:
    summoning.summon_any(draft)


# A Reaction


def _may_dominate(world: World) -> bool:
    return world[core.DOMINATES] < dominating.DOMINATES_PER_ROUND and bool(core.unique_figure(world, APOCALYPSE))


def _react(draft: Draft, untried: Sequence[Option]) -> None:
    """Let the Sins player try a Reaction or a Dominate. Only the table shows if it can, so the other stays open."""

    def question(world: World) -> Choose | None:
        possible = {REACT: reactions.movers(world), DOMINATE_FIRST: _may_dominate(world)}
        options = [option for option in untried if possible[option] and (world[REACTIONS] or world[SPENT])]
        asked = Choose("react", SINS, "Does it react?", [*options, KEEP], default=KEEP, step=core.REACT)
        return asked if options else None

    if not (answer := draft.answer_to(question)):
        return
    rest = [option for option in untried if option != answer.option]
    if answer.option == DOMINATE_FIRST:
        draft.then(_deal_the_dominate)
        draft.then(_go_on_from_the_dominate, rest)
    elif answer.option == REACT:
        monsters = [monster.id for monster in reactions.movers(draft)]
        draft.then(behaviour_cards.deal, monsters, Dealing(core.ORDERS, mixed=True), _show_the_reaction)
        draft.then(_go_on_from_the_reaction, rest)
    elif not draft[SPENT]:
        draft.emit(Noted(f"No Reaction. {answer.why}".strip(), answer.source))


def _go_on_from_the_dominate(draft: Draft, untried: Sequence[Option]) -> None:
    draft.then(_react, [REACT] if draft[SPENT] else untried)


def _go_on_from_the_reaction(draft: Draft, untried: Sequence[Option]) -> None:
    if not draft[SPENT]:
        draft.then(_react, untried)
    elif untried and _may_dominate(draft):
        _deal_the_dominate(draft)


def _show_the_reaction(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    """Show a card, unless a monster has reacted by an earlier one. With a user's trees there may be several."""
    monsters = [monster for name in ids if (monster := draft.standing(name))]
    if draft[reactions.REACTED] or not monsters:
        return
    shown, hero = behaviour_cards.dealt(draft, monsters, card, dealing), core.actor(draft)
    some = f": {shown.title}" * (len(monsters) < len(reactions.movers(draft)))
    draft.emit(shown := replace(shown, title=f"Reaction{f' to {draft.title(hero)}' if hero else ''}{some}"))
    prompt = "Do the first line that applies. Answer before you roll."
    finishes = [*[_FIGHTS] * bool(hero), _MOVES, _NO_LINE]
    draft.then(reports.take_reports, f"carry out:{core.ORDERS}", prompt, finishes, _after_the_reaction, shown)


def _after_the_reaction(draft: Draft, answer: Option) -> None:
    if answer != _NO_LINE:
        draft.set(reactions.REACTED, True)
        reactions.spend_token(draft)
    if answer == _FIGHTS:
        draft.then(_fight, draft[ACTED][0])


def _may_be_answered(world: World) -> list[Figure]:
    """The heroes, if the Sins player could answer a Fight that one starts. What it holds is not given away."""
    holds = world[sin_cards.HELD] and not world[sin_cards.PLAYED_THIS_TURN]
    return world.on_board(HEROES) if not world[ACTED] and (holds or sin_cards.power_is_ready(world)) else []


@rules.report("fight", "{} starts a Fight in its own Space", each=_may_be_answered, own_phase=True)
def _fight(draft: Draft, hero_id: str) -> None:
    """Let the Sins player add a card and the Acolytes' power. Which monsters are in the Fight is not known."""
    if sin_cards.respond(draft, hero_id, tuple(monster.id for monster in draft.on_board(SINS))):
        draft.then(_fight, hero_id)
    else:
        draft.emit(Noted("Now roll the Fight." * bool(draft.standing(hero_id))))
        draft.then(sin_cards.expire)


@rules.reminder
def _how_monsters_react(world: World, monsters: Sequence[Figure], step: str) -> str | None:
    if step != core.ORDERS:
        return None
    reach = f"up to {world.setting('monster_move')} Spaces, and never out of a hero's Space"
    last = ", with Apocalypse last" * (APOCALYPSE in world.setup.info.roster)
    guards = " The last one on an objective leaves it only to attack." * (core.has_objectives(world) or not world.turn)
    return f"One monster moves, {reach}: the one with the most Fight that can{last}.{guards}"


@rules.reminder
def _when_monsters_fight(world: World, monsters: Sequence[Figure], step: str) -> str | None:
    attack = "To attack, it joins any monsters with the hero, and they start a Fight."
    others = f"After any other move, those with the hero start one if they have {ENOUGH_TO_FIGHT} or more Fight in all."
    return f"{attack} {others}" if step == core.ORDERS and (core.actor(world) or not world.turn) else None


@rules.reminder
def _apocalypse_now(world: World, monsters: Sequence[Figure], step: str) -> str | None:
    if not core.unique_figure(world, APOCALYPSE):
        return None
    if step == core.ORDERS and world[reactions.DOMINATED]:
        return "Apocalypse has just Dominated, so it neither moves nor rolls."
    strength = [f"Apocalypse has Fight {n}." for level, n in core.STRENGTH_AT.items() if world[core.LEVEL] >= level]
    teleport = "Apocalypse also reaches any District with Corruption." * (world[core.LEVEL] >= core.TELEPORTS_FROM)
    return " ".join((*strength[-1:] * (step == core.ORDERS), teleport)).strip()


# A Dominate


def _deal_the_dominate(draft: Draft) -> None:
    ids = [monster.id for monster in draft.on_board(SINS) if monster.type == APOCALYPSE]
    draft.then(behaviour_cards.deal, ids[:1], Dealing(core.DOMINATE, title="Dominate"), _show_the_dominate)


def _show_the_dominate(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    unless = "Unless Apocalypse moved or rolled in that Reaction, do" if draft[SPENT] else "Do"
    prompt = f"{unless} the first line that applies. Report the District's Heal and Extra Turn first."
    draft.set(_DOMINATING, True)
    behaviour_cards.carry_out(draft, ids, card, dealing, (), prompt, [_DOMINATES, _CANNOT], _after_the_dominate)


def _after_the_dominate(draft: Draft, answer: Option) -> None:
    draft.set(_DOMINATING, False)
    if answer == _DOMINATES:
        reactions.spend_token(draft)
        draft.set(reactions.DOMINATED, True)
        draft.add(core.DOMINATES, 1)


@rules.reminder
def _how_to_dominate(world: World, monsters: Sequence[Figure], step: str) -> str | None:
    reach = f"In reach: within {world.setting('monster_move')} Spaces, with no City Action token or Mark."
    which = "Of several, it goes to the one with the most City Actions. Mark it, and use them all."
    return f"{reach} It cannot leave a hero's Space. {which}" if step == core.DOMINATE else None


rules.remind(
    "Repent: put Corruption in the Space of the hero who just acted. Inventory: destroy the leftmost Upgrade. "
    "Orbital Strike: move a token up to 2 Spaces onto the most wounded hero in reach, or else toward the nearest. "
    "Each hero there takes 1 wound.",
    step=core.DOMINATE,
)


@rules.report("heal", "It has Heal, and a Nest is unblocked", when=lambda w: w[_DOMINATING] and summoning.dead(w))
def _heal(draft: Draft) -> None:
    summoning.summon_any(draft)


@rules.report("token", "It has Extra Turn", when=lambda world: world[_DOMINATING])
def _extra_reaction(draft: Draft) -> None:
    dominating.gain_a_token(draft)
