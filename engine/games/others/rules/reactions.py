"""What the Sins player does after a hero's turn: nothing, or a Reaction, with a Dominate before or after it."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from opfor.engine.core import PRINTED, PUBLIC, RULING, STAND_IN, Answer, Choose, Draft, Figure, Option, World, later
from opfor.engine.core.events import Acted, Activated, Deactivated, Noted, Remarked
from opfor.engine.core.state import ACTIVATION_SCOPE
from opfor.engine.core.trackers import Flag
from opfor.engine.games.others.rules import core, dominating, fights, sin_cards
from opfor.engine.games.others.rules.core import APOCALYPSE, REACTIONS, SINS, rules
from opfor.engine.tactics.actions import Action
from opfor.engine.tactics.orders import HOLD, Orders, acts_in, order

KEEP, DOMINATE_FIRST = Option("done", label="do not react"), Option("dominate", label="Dominate first")
SPENT, DOMINATED, INVOLVED = Flag("token-spent"), Flag("has-dominated"), Flag("apocalypse-involved")
"""Flags for the current Reaction: its token is paid; Apocalypse has Dominated; Apocalypse has moved or fought."""
REACTED = Flag("has-reacted")
"""In quick play, true once a monster has reacted to this turn."""

rules.note(
    "After a hero's turn, the Sins player may spend a token on a Reaction. Those left at the round's end are lost.",
    PUBLIC,
)
rules.note(
    "In a Reaction a monster moves up to 2 Spaces, and a Fight may be started against the hero who just acted.", PRINTED
)
rules.note("One monster moves, both parts are optional, and one turn draws one Reaction at most.", STAND_IN)
core.expansion.note("A Dominate needs a Reaction's token, though the Reaction itself may do nothing.", RULING)


@rules.action
class _Attack(Action):
    name, source, aim, side = "attack", PRINTED, "figure", SINS


class Reaction(NamedTuple):
    """One Reaction: the Space that the monster moves `to`, if it `fights`, and if Apocalypse keeps `apart`."""

    to: str = ""
    fights: bool = False
    apart: bool = False

    def option(self, world: World, monster: Figure) -> Option:
        hero = world[core.ACTED][0] if self.fights else ""
        acts = [("move", self.to)] * bool(self.to) + [("attack-apart" if self.apart else "attack", hero)] * self.fights
        fight = "start a Fight without Apocalypse" if self.apart else "start a Fight"
        words = [f"move to {self.to}"] * bool(self.to) + [fight] * self.fights
        return order(monster, acts, ", ".join(words)) if acts else HOLD

    @classmethod
    def of(cls, option: Option) -> "Reaction":
        acts = dict(acts_in(option))
        return cls(acts.get("move", ""), "attack" in acts or "attack-apart" in acts, "attack-apart" in acts)


def movers(world: World) -> list[Figure]:
    return [monster for monster in world.on_board(SINS) if not (monster.type == APOCALYPSE and world[DOMINATED])]


def reactions_of(world: World, monster: Figure) -> list[Reaction]:
    hero, found = core.actor(world), []
    hero = None if hero and hero.id in world.refused(monster) else hero
    staying = [other for other in core.monsters_at(world, hero.at) if other.id != monster.id] if hero else []
    for space in core.monster_paths(world, monster):
        to, there = space * (space != monster.at), [*staying, *[monster] * bool(hero and space == hero.at)]
        lesser, apocalypse = (any((other.type == APOCALYPSE) == wanted for other in there) for wanted in (False, True))
        found += [Reaction(to)] * bool(to)
        if (
            apocalypse
            and lesser
            and monster.type != APOCALYPSE
            and (world[DOMINATED] or dominating.may_hold_back(world))
        ):
            found.append(Reaction(to, True, True))
        if there and not (apocalypse and world[DOMINATED]):
            found.append(Reaction(to, True))
    return found


class WhoReacts(Choose):
    """The choice of the monster that reacts, as `activate MONSTER`. After a Dominate the token is spent anyway."""

    kind = "activation"

    def __init__(self, world: World) -> None:
        options = [Option("activate", (monster.id,), label=world.who(monster)) for monster in movers(world)]
        options += [DOMINATE_FIRST] * bool(not world[DOMINATED] and dominating.districts(world))
        key = "react after dominating" if world[SPENT] else "react"
        super().__init__(key, SINS, "Does the Sins player react?", [*options, KEEP], default=KEEP, step=core.REACT)


class MonsterOrders(Orders):
    """A monster's orders: `move`, then `attack`, or `attack-apart` to keep Apocalypse free to Dominate."""

    step = core.ORDERS

    @cached_property
    def options(self) -> Sequence[Option]:
        return [*(reaction.option(self.world, self.enemy) for reaction in reactions_of(self.world, self.enemy)), HOLD]


def answer_the_turn(draft: Draft) -> None:
    if hero := core.actor(draft):
        draft.then(play_a_card, hero.id)
    draft.then(_react)
    draft.then(end_reaction)


def play_a_card(draft: Draft, hero_id: str) -> None:
    sin_cards.respond(draft, hero_id)
    draft.then(sin_cards.expire)


def _react(draft: Draft) -> None:
    if not (answer := draft.answer_to(lambda world: WhoReacts(world) if world[REACTIONS] or world[SPENT] else None)):
        return
    if answer.option == KEEP:
        if not draft[SPENT]:
            draft.emit(Remarked(f"No Reaction. {answer.why}".strip(), answer.source))
    elif answer.option == DOMINATE_FIRST:
        draft.then(_dominate)
        draft.then(_react_if_it_dominated)
    else:
        monster = draft.figures[answer.option.args[0]]
        draft.emit(Activated(monster.id, draft.who(monster), SINS))
        draft.within(ACTIVATION_SCOPE, later(_ask, monster.id, answer), clean_up=later(_finish, monster.id, SPENT))
        draft.then(_dominate_afterwards)


def _react_if_it_dominated(draft: Draft) -> None:
    if draft[DOMINATED]:
        draft.then(_react)


def spend_token(draft: Draft, decision: Answer | None = None) -> None:
    if not draft[SPENT]:
        draft.set(SPENT, True)
        draft.set(REACTIONS, max(0, draft[REACTIONS] - 1))
        draft.emit(Noted(f"That takes a Reaction token, and leaves {draft[REACTIONS]}."))
        draft.give_reason(decision)


def _ask(draft: Draft, monster_id: str, decision: Answer) -> None:
    option = draft.ask(
        lambda world: MonsterOrders("orders", SINS, world, monster) if (monster := world.standing(monster_id)) else None
    )
    if option == HOLD:
        return
    reaction, monster, hero = Reaction.of(option), draft.figures[monster_id], core.actor(draft)
    spend_token(draft, decision)
    core.walk(draft, monster, core.monster_paths(draft, monster)[reaction.to or monster.location])
    apocalypse = core.unique_figure(draft, APOCALYPSE)
    joins = bool(reaction.fights and not reaction.apart and apocalypse and hero and apocalypse.at == hero.at)
    draft.set(dominating.HELD_BACK, reaction.apart and not draft[DOMINATED])
    draft.set(INVOLVED, joins or (monster.type == APOCALYPSE and bool(reaction.to)))
    if reaction.fights and hero:
        at = draft.figures[monster_id].at
        starts = (
            "starts" if at == hero.at else f"{'and' if reaction.to else 'stays, and'} the monsters at {hero.at} start"
        )
        words = f"{starts} a Fight with {draft.who(hero)}" + ", without Apocalypse" * reaction.apart
        draft.emit(Acted(monster_id, "attack", at, "", hero.id, words, 0, at))
        draft.then(fights.fight, hero.id, hero.location, apocalypse.id if apocalypse and reaction.apart else "")


def _finish(draft: Draft, monster_id: str, has_acted: Flag) -> None:
    draft.emit(Deactivated(monster_id, draft.figures[monster_id].at, "", idle=not draft[has_acted]))


def _dominate_afterwards(draft: Draft) -> None:
    if draft[SPENT] and not (draft[DOMINATED] or draft[INVOLVED]):
        _dominate(draft)


def _dominate(draft: Draft) -> None:
    if dominating.districts(draft) and (apocalypse := core.unique_figure(draft, APOCALYPSE)):
        draft.emit(Activated(apocalypse.id, draft.who(apocalypse), SINS))
        draft.within(ACTIVATION_SCOPE, later(_choose_district), clean_up=later(_finish, apocalypse.id, DOMINATED))


def _choose_district(draft: Draft) -> None:
    if (option := draft.ask(dominating.which_district)) != dominating.DO_NOT:
        spend_token(draft)
        draft.set(DOMINATED, True)
        dominating.dominate(draft, option.args[1])


def end_reaction(draft: Draft) -> None:
    for flag in (SPENT, DOMINATED, INVOLVED, REACTED, dominating.HELD_BACK, sin_cards.PLAYED_THIS_TURN):
        draft.set(flag, False)
    draft.set(core.ACTED, ())
