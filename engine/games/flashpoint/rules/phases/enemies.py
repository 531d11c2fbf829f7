"""One enemy's orders: the question, the actions that only enemies take, and carrying an order out."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from opfor.engine.core import RULING, STAND_IN, Draft, Figure, Option, World, declare_mark, later
from opfor.engine.core.events import Acted, Activated, Corrected, Deactivated, Event, Noted
from opfor.engine.core.gate import require
from opfor.engine.core.state import ACTIVATION_SCOPE
from opfor.engine.games.flashpoint.rules import core, moving, roads
from opfor.engine.games.flashpoint.rules.action_tokens import TokenAction, action_named
from opfor.engine.games.flashpoint.rules.alarm import investigate, trigger_alarm
from opfor.engine.games.flashpoint.rules.attacks import USING, attack, targets_of, weapon_of
from opfor.engine.games.flashpoint.rules.core import rules
from opfor.engine.games.flashpoint.rules.phases import shoves
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.tactics import behaviour_cards
from opfor.engine.tactics.actions import Act, actions_in, fault
from opfor.engine.tactics.behaviour_cards import Dealing
from opfor.engine.tactics.executor import perform
from opfor.engine.tactics.orders import HOLD, Orders, acts_in, check_form, order
from opfor.maps.errors import InputError

WAYPOINT, BUSY = map(declare_mark, ("waypoint", "busy"))
"""Marks on an enemy: its last waypoint, counting through all the routes; it has done something with its order."""


class OrderEnded(Event):
    """An enemy has had its order in a step. `line` is the attack that it used, if not its card's."""

    figure: str
    step: str
    line: str = ""


class EnemyOrders(Orders):
    """What one enemy does in a step. A move is a chain of `move` and `open`; anything else is one action."""

    def __init__(self, world: World, enemy: Figure, step: str) -> None:
        super().__init__(step, core.XETHAN, world, enemy)
        self.step, self.default = step, None if step == core.SHOVE else HOLD

    @cached_property
    def options(self) -> Sequence[Option]:
        world, enemy = self.world, self.enemy
        found = []
        for do, action in actions_in(world).items():
            if self.step in action_named(world, do).steps and do != "move":
                legal = (target for target in action.targets(world, enemy) if not fault(world, enemy, do, target))
                found += [order(enemy, [(do, target)], action.words(world, enemy, target)) for target in legal]
        if self.step == core.MOVEMENT:
            found += [order(enemy, acts, f"move to {zone}") for zone, acts in reach(world, enemy).items() if acts]
        return [*found, HOLD] if self.default else found

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option == self.default:
            return
        check_form(self.world, self.enemy, option)
        acts = acts_in(option)
        if wrong := [do for do, _ in acts if self.step not in action_named(self.world, do).steps]:
            raise InputError(f"{wrong[0]!r} is not an action of the {self.step} step.")
        if len(acts) > 1 and self.step != core.MOVEMENT:
            raise InputError(f"an enemy takes one action in the {self.step} step.")
        if reason := fault(self.world, self.enemy, *acts[0]):
            raise InputError(f"{self.world.who(self.enemy)} cannot {acts[0][0]}: {reason}.")


def steps_from(world: World, enemy: Figure, zone: str) -> dict[str, tuple[Act, ...]]:
    """The zones that an enemy on foot can step to from a zone, each with the actions that it takes."""
    if world.base(enemy, "large"):
        return {beyond: (("move", beyond),) for beyond in core.zones(world).footprint_graph.adj.get(zone, ())}
    if zone != enemy.at and any(operative.at == zone for operative in core.operatives(world)):
        return {}
    locked = moving.locked_doors(world)
    return {
        beyond: (("open", border),) * (border in world.closed) + (("move", beyond),)
        for beyond, border in moving.ways(world, zone).items()
        if border not in locked and not world.ban(enemy, "move", beyond)
    }


def reach(world: World, enemy: Figure) -> dict[str, tuple[Act, ...]]:
    """A shortest way to each zone that an enemy can walk to now, its own included."""
    if not enemy.at or core.is_rider(enemy) or core.POSTED in enemy.marks:
        return {}
    found: dict[str, tuple[Act, ...]] = {enemy.at: ()}
    edge = [enemy.at]
    for _ in range(enemy.mark(core.STRIDE)):
        onward = {to: found[zone] + acts for zone in edge for to, acts in steps_from(world, enemy, zone).items()}
        edge = [zone for zone in onward if zone not in found]
        found = onward | found
    return found


def give_orders(draft: Draft, enemy_id: str, step: str, line: str = "") -> None:
    """Ask for one enemy's order, and carry it out. Given a `line`, it uses that ability in place of its card."""
    start, finish = later(_start, enemy_id, step, line), later(_finish, enemy_id, step, line)
    if draft.is_quick:
        draft.then(deal_cards, [enemy_id], step, line)
    elif not draft.figures[enemy_id].gone:
        draft.within(ACTIVATION_SCOPE, start, clean_up=finish)


def deal_cards(draft: Draft, ids: Sequence[str], step: str, line: str = "") -> None:
    """In quick play, give some enemies their cards for a step. Those that read the same are one card."""
    if step == core.MOVEMENT:  # its cards go by these
        require(draft, "rules.target_zone", "rules.stop_in_range", "rules.patrols_walk", "rules.surprise")
    draft.set(USING, line)
    draft.then(behaviour_cards.deal, ids, Dealing(step, mixed=True, title=step.capitalize()))
    draft.then(Draft.set, USING, "")
    for enemy_id in ids:
        draft.then(Draft.emit, OrderEnded(enemy_id, step, line))


def _start(draft: Draft, enemy_id: str, step: str, line: str) -> None:
    draft.set(USING, line)
    # Its tree goes by these, and by the other settings on the same sheet.
    require(draft, "rules.target_zone", *(draft.stat_key(op, "health") for op in core.operatives(draft)))
    if (enemy := draft.figures[enemy_id]).gone:
        return
    if step == core.MOVEMENT:
        truck = roads.driven_by(draft, enemy)
        paces = draft.data.under(line).get("move") if line else None
        draft.mark(
            enemy_id, **{core.STRIDE: draft.stat(truck, "speed") if truck else moving.speed(draft, enemy, paces)}
        )
    draft.emit(Activated(enemy_id, draft.who(enemy), core.XETHAN))
    draft.then(_ask, enemy_id, step)


def _ask(draft: Draft, enemy_id: str, step: str) -> None:
    def question(world: World) -> EnemyOrders | None:
        enemy = world.figures[enemy_id]
        idle = enemy.gone or (step == core.SHOVE and not shoves.shove_destinations(world, enemy))
        return None if idle else EnemyOrders(world, enemy, step)

    if (option := draft.ask(question)) != HOLD:
        draft.mark(enemy_id, **{BUSY: 1})
        draft.then(perform, enemy_id, acts_in(option))


def _finish(draft: Draft, enemy_id: str, step: str, line: str) -> None:
    enemy = draft.figures[enemy_id]
    busy = BUSY in enemy.marks or bool(enemy.gone)
    if step == core.MOVEMENT and enemy.at:
        _end_move(draft, enemy, busy)
    draft.set(USING, "")
    draft.mark(enemy_id, **{core.STRIDE: 0, BUSY: 0})
    draft.emit(Deactivated(enemy_id, enemy.at, "", idle=not busy))
    draft.emit(OrderEnded(enemy_id, step, line))
    draft.then(resolve_shoves)


def _end_move(draft: Draft, enemy: Figure, moved: bool) -> None:
    """Resolve the tokens and waypoints where an enemy's move ends."""
    here, waypoints = enemy.location, [zone for route in core.patrol_routes(draft) for zone in route]
    if moved and enemy.covers:
        draft.emit(Noted(f"It now covers {enemy.pose}."))
    if moved and (truck := roads.driven_by(draft, enemy)):
        draft.emit(Noted(f"The truck is {roads.whereabouts(draft, truck)}."))
    searching = not (draft[core.ALARM] or {core.GUARD, core.AWARE, core.CAB} & enemy.marks.keys())
    if searching and here in draft[core.INVESTIGATE] and draft.setting("searches"):
        draft.take(core.INVESTIGATE, here)
        draft.emit(Noted(f"{draft.who(enemy)} finds nothing. Remove the Investigate token.", STAND_IN))
    if here == draft[core.LAST_SEEN] and not any(operative.at == here for operative in core.operatives(draft)):
        draft.set(core.LAST_SEEN, "")
    if here in waypoints and here in route_of(draft, enemy)[0]:
        first = sum(map(len, takewhile(route_of(draft, enemy)[0].__ne__, core.patrol_routes(draft))))
        draft.mark(enemy.id, **{WAYPOINT: waypoints.index(here, first) + 1})


def route_of(world: World, enemy: Figure) -> tuple[tuple[str, ...], int]:
    """An enemy's patrol route, and how many of its waypoints it has passed. It starts on the nearest route."""
    routes, passed = core.patrol_routes(world), enemy.mark(WAYPOINT)
    for route in routes if passed else ():
        if passed <= len(route):
            return route, passed
        passed -= len(route)
    steps = core.zones(world).steps_to(enemy.footprint, corners=world.setting("diagonals"))
    return min(routes, key=lambda route: min(steps.get(zone, 999) for zone in route), default=()), 0


@rules.on(Corrected, source=STAND_IN, when=lambda world, _: world.turn and not world[USING])
def resolve_shoves(draft: Draft, event: Event | None = None) -> None:
    if not draft.is_quick and (enemy := shoves.next_to_shove(draft)):
        give_orders(draft, enemy.id, core.SHOVE)


class _EnemyAction(TokenAction):
    side, steps = core.XETHAN, (core.ACTIVATION,)


@rules.action
class EnemyAttack(_EnemyAction):
    """In the Activation step, an aware enemy attacks once. A blast also catches other enemies in the zone."""

    name, source, aim = "attack", STAND_IN, "figure"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [operative.id for operative in targets_of(Sight(world), weapon_of(world, figure))]

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if core.SURPRISE in figure.marks:
            return "it is surprised"
        return None if target in self.targets(world, figure) else "that is no Operative in its sight and range"

    def words(self, world: World, figure: Figure, target: str) -> str:
        weapon, victim = weapon_of(world, figure), world.figures[target]
        how = f" with {world.data[f'{weapon.line}.name']}" if weapon.line else ""
        if weapon.base("blast"):
            return f"attacks all in {world.who(victim)}'s zone, {victim.at}{',' * bool(how)}{how}"
        return f"attacks {world.who(victim)}{how}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{core.OVERWATCH: 0})
        attack(draft, figure.id, target, draft[USING])


@rules.action
class Flip(_EnemyAction):
    """An aware enemy with a Surprise token does not move. In place of attacking it flips the token, which puts out an
    Investigate token."""

    name, source, does = "flip", STAND_IN, "flips its Surprise token"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if core.SURPRISE in figure.marks else "it has no Surprise token"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{core.SURPRISE: 0})
        investigate(draft, figure.location)


@rules.action
class RaiseAlarm(_EnemyAction):
    name, source, does = "raise-alarm", RULING, "raises the alarm"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.type != core.TECHNICIAN or core.AWARE not in figure.marks:
            return "only an aware Technician can"
        return "the alarm is already on" if world[core.ALARM] else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        trigger_alarm(draft, f"{draft.who(figure)} has called it in.")


@rules.action
class TakeOverwatch(_EnemyAction):
    name, source, does = "overwatch", STAND_IN, "gains an Overwatch token"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.type != core.TURRET:
            return "only a Turret can"
        return "it already has its Overwatch token" if core.OVERWATCH in figure.marks else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{core.OVERWATCH: 1})


def _moves_under_watch(world: World, acted: Acted) -> bool:
    moved = acted.at != acted.origin and world.figures[acted.figure].side == core.OPERATIVES
    return moved and any(core.OVERWATCH in enemy.marks for enemy in world.on_board(core.XETHAN))


@rules.on(Acted, source=STAND_IN, when=_moves_under_watch, setting="overwatch")
def overwatch(draft: Draft, acted: Acted) -> None:
    """An enemy spends its Overwatch token to attack the first Operative who moves within its sight and range."""
    sight = Sight(draft)
    for enemy in draft.on_board(core.XETHAN):
        ready = core.OVERWATCH in enemy.marks and not {core.STUN, core.SURPRISE} & enemy.marks.keys()
        if ready and acted.figure in (operative.id for operative in targets_of(sight, weapon_of(draft, enemy))):
            draft.mark(enemy.id, **{core.OVERWATCH: 0})
            draft.emit(Noted(f"{draft.who(enemy)} spends its Overwatch token.", STAND_IN))
            draft.set(core.INTERRUPTED, True)
            attack(draft, enemy.id, acted.figure)
