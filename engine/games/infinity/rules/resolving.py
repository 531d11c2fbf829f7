"""Resolving an order: every roll, then every wound at once."""

from collections.abc import Sequence

from opfor.engine.core import PUBLIC, Choose, Draft, Figure, Option, Tracker, World, later
from opfor.engine.core.draft import OVERTAKEN
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.state import Step
from opfor.engine.games.infinity.rules import (
    aros,
    civilians,
    core,
    directions,
    moving,
    odds,
    pointing,
    rolls,
    scoring,
    sight,
    skills,
    states,
)
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.rolls import Attempt
from opfor.engine.games.infinity.rules.skills import DODGE, SHOOT, STRIKE
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.maps.errors import InputError
from opfor.maps.table import parts
from opfor.maps.table.routes import length

DODGE_MOVE, UNSEEN = 2, -3
STAY = Option("done", label="stay there")
_DODGED = Tracker[tuple[str, ...]]("dodged", ())

rules.note("One Dodge roll opposes every attack. A reactive trooper that wins with it may move 2 inches.", PUBLIC)


class Resolving(Event):
    """An order has been declared in full, and is about to be rolled. `skills.current` has it."""

    figure: str


class OrderEnded(Event):
    figure: str


def resolve(draft: Draft) -> None:
    if (order := skills.current_order(draft)).figure:
        draft.emit(Resolving(order.figure))
    for step in (_roll_everything, states.apply_wounds_due, _move_the_dodgers, _end_order):
        draft.then(step)


def _roll_everything(draft: Draft) -> None:
    order = skills.current_order(draft)
    do, target = order.short_skill or ("", "")
    attackers = [name for name, aro, _ in order.aros if aro in (SHOOT, STRIKE)]
    if do in (SHOOT, STRIKE):
        draft.then(_roll_between, later(_attack, do, target), target)
    elif do == DODGE and attackers:
        draft.then(_dodge_attackers, tuple(attackers))
    elif do not in ("", DODGE):
        draft.then(_do_task, order.figure, do, target)
    for reactor, aro, aimed in order.aros:
        if do == DODGE and reactor in attackers:
            continue
        if aro in (SHOOT, STRIKE, DODGE, aros.TURN):
            if reactor != target or do not in (SHOOT, STRIKE) or aro == aros.TURN:
                draft.then(_roll_between, later(_react_alone, reactor, aro), reactor)
        elif aro != aros.NOTHING:
            draft.then(_do_task, reactor, aro, aimed)


def _roll_between(draft: Draft, roll: Step, other_id: str, were_fighting: bool = False) -> None:
    """Make a roll between the active trooper and another. It starts again if a correction moves either."""
    order = skills.current_order(draft)
    active, other = draft.standing(order.figure), draft.standing(other_id)
    strikes = order.short_skill == (STRIKE, other_id) or any(aro[:2] == (other_id, STRIKE) for aro in order.aros)
    fighting = bool(strikes and active and other and core.in_contact(draft, active, other))
    if were_fighting and not fighting:
        draft.emit(Noted(OVERTAKEN))
        return
    with draft.depending_on(order.figure, other_id, afresh=later(_roll_between, roll, other_id, fighting)):
        roll.run(draft, *roll.args)


def _do_task(draft: Draft, figure_id: str, do: str, target: str) -> None:
    action = actions_in(draft)[do]
    assert isinstance(action, skills.Skill)
    if (figure := draft.standing(figure_id)) and not action.impossible(draft, figure, target):
        with draft.depending_on(figure_id, holds=lambda now: not why_not(now, now.figures[figure_id], do, target)):
            action.resolve(draft, figure, target)


def _settled_shot(draft: Draft, shooter: Figure, target: Figure, *, aro: bool) -> Attempt | None:
    """A shooter's best shot, once the player has settled any close call. That may bring a target into range."""
    found = skills.best_shot(draft, shooter, target, aro=aro)
    if line := found.line if found else None if aro else sight.line(draft, shooter, target):
        line = sight.settle_shot(draft, shooter, target, line, rolls.weapon_of(draft, shooter).get("limits", ()))
        return rolls.shot(draft, shooter, target, line, aro=aro)
    return None


def _attack(draft: Draft, do: str, target_id: str) -> None:
    order = skills.current_order(draft)
    if not ((active := draft.standing(order.figure)) and (target := draft.standing(target_id))):
        return
    aro = next((aro for name, aro, _ in order.aros if name == target_id), "")
    if aro == STRIKE and target.side == NEUTRAL:
        if do == STRIKE:
            rolls.against_a_pulse(draft, rolls.cc_attack(draft, active, target))
            return
        draft.then(rolls.pulse, active.id)
        aro = ""
    attack = rolls.cc_attack(draft, active, target) if do == STRIKE else _settled_shot(draft, active, target, aro=False)
    if not attack:
        draft.emit(Noted(f"{draft.who(target)} is out of sight or range."))
        if aro in (SHOOT, STRIKE, DODGE):
            draft.then(_roll_between, later(_react_alone, target_id, aro), target_id)
        return
    reply = skills.reply_to(draft, attack, target, aro)
    if aro == SHOOT and reply and reply.line:
        line = sight.settle_shot(draft, target, active, reply.line, rolls.weapon_of(draft, target)["limits"])
        reply = rolls.shot(draft, target, active, line, aro=True)
    elif aro == SHOOT:
        reply = _settled_shot(draft, target, active, aro=True)
    if do == SHOOT and attack.line and attack.line.origin == active.at:
        _turn_to(draft, active, target)
    if rolls.contest(draft, attack, reply) == target_id and aro == DODGE:
        draft.set(_DODGED, (*draft[_DODGED], target_id))


def _turn_to(draft: Draft, figure: Figure, other: Figure) -> None:
    """Turn a figure toward another that is outside its arc, and tell the player to turn the miniature."""
    if not sight.in_arc(draft, figure, other.location, 0):
        facing = draft.update(figure.id, facing=parts.bearing(core.point(figure), core.point(other))).facing
        draft.emit(Noted(f"Turn {draft.who(figure)} to face {parts.in_words(facing)}."))


def _reaction(draft: Draft, reactor: Figure, active: Figure, aro: str) -> Attempt | None:
    if aro == STRIKE and reactor.side == NEUTRAL:
        draft.then(rolls.pulse, active.id)
        return None
    return rolls.cc_attack(draft, reactor, active) if aro == STRIKE else _settled_shot(draft, reactor, active, aro=True)


def _react_alone(draft: Draft, reactor_id: str, aro: str) -> None:
    if not ((reactor := draft.standing(reactor_id)) and (active := draft.standing(skills.current_order(draft).figure))):
        return
    if aro in (SHOOT, STRIKE):
        if attack := _reaction(draft, reactor, active, aro):
            rolls.contest(draft, attack)
        return
    need = rolls.dodge(draft, reactor, UNSEEN * (aro == aros.TURN)).need
    if not rolls.check(draft, reactor, need, "to Dodge" if aro == DODGE else "to Change Facing"):
        _turn_to(draft, reactor, active)
        if aro == DODGE:
            draft.set(_DODGED, (*draft[_DODGED], reactor_id))


def _dodge_attackers(draft: Draft, attackers: Sequence[str]) -> None:
    order = skills.current_order(draft)
    if not (active := draft.standing(order.figure)):
        return
    need, who = rolls.dodge(draft, active).need, draft.who(active)
    face = draft.roll(rolls.D20, "its Dodge", active.id, f"it needs {need}")
    draft.emit(rolls.Rolled(f"{who} dodges (needing {need}), and rolls {face}.", None, active.id, (face,)))
    for name, aro, _ in order.aros:
        if name in attackers:
            draft.then(_roll_between, later(_attack_a_dodger, name, aro, odds.value(face, need)), name)


def _attack_a_dodger(draft: Draft, reactor_id: str, aro: str, dodge: int) -> None:
    reactor, active = draft.standing(reactor_id), draft.standing(skills.current_order(draft).figure)
    if reactor and active and aro == STRIKE and reactor.side == NEUTRAL:
        if dodge < rolls.PULSE:
            states.immobilize(draft, active.id)
    elif reactor and active and (attack := _reaction(draft, reactor, active, aro)):
        rolls.contest(draft, attack, beating=dodge)


class Dodging(Choose):
    """The move after a successful Dodge: `go POINT`, for any point within 2 inches."""

    def __init__(self, world: World, figure: Figure) -> None:
        self.world, self.dodger, (x, y) = world, figure, core.point(figure)
        ring = (parts.location(x + dx * 1.9, y + dy * 1.9) for dx, dy in map(parts.ahead, parts.FACINGS))
        free = (at for at in ring if not self._fault(at))
        options = [Option("go", (at,), label=f"2 inches {world.board.heading(figure.location, at)}") for at in free]
        prompt = f"{world.who(figure)} may move {DODGE_MOVE} inches."
        super().__init__(
            f"dodge:{figure.id}", figure.side, prompt, [*options, STAY], default=STAY, figure=figure.id, step=core.DODGE
        )

    def about(self, option: Option) -> str:
        return ""

    def _fault(self, at: str) -> str | None:
        if not self.world.board.has(at):
            return "that is off the table"
        reason = moving.obstruction(self.world, self.dodger, parts.xy(at))
        way = None if reason else moving.path(self.world, self.dodger, at)
        return reason or (None if way and length(way) <= DODGE_MOVE + moving.SLACK else "that is too far")

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != "go" or len(option.args) != 1:
            super().check(option)
        elif reason := self._fault(option.args[0]):
            raise InputError(f"{self.world.who(self.dodger)} cannot go there: {reason}.")

    def read(self, text: str) -> Option:
        words = [word for word in pointing.split_words(text) if word.lower() not in ("go", "move", self.dodger.id)]
        if not (at := pointing.read_point(self.world, self.dodger, words, DODGE_MOVE)):
            return super().read(text)
        self.check(option := Option("go", (at,)))
        return option


def _move_the_dodgers(draft: Draft) -> None:
    for name in draft[_DODGED]:
        draft.then(_dodge_away, name)
    draft.set(_DODGED, ())


def _dodge_away(draft: Draft, figure_id: str) -> None:
    option = draft.ask(lambda world: Dodging(world, f) if core.is_able(f := world.figures[figure_id]) else None)
    if option != STAY:
        before, moved = draft.figures[figure_id], draft.update(figure_id, at=option.args[0])
        ends = before.location, option.args[0]
        way = f"{directions.in_inches(parts.apart(*ends))} {draft.board.heading(*ends)}"
        draft.emit(Noted(f"{draft.who(moved)} dodges {way} (it ends {directions.whereabouts(draft, moved)})."))
        civilians.follow(draft, moved)


def _end_order(draft: Draft) -> None:
    if figure_id := skills.current_order(draft).figure:
        draft.emit(OrderEnded(figure_id))
    skills.set_current(draft, None)
    sight.forget_stale_calls(draft)
    draft.then(scoring.update_scores)
