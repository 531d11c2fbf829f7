"""Flashpoint's words for logic trees."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from opfor.ai.games.flashpoint.walking import FAR, Layer, layers, steps_to
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary, best, require
from opfor.ai.trees.words import COMMON
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.rules import core, moving, roads
from opfor.engine.games.flashpoint.rules.attacks import CAUGHT, targets_of, weapon_of
from opfor.engine.games.flashpoint.rules.phases import shoves
from opfor.engine.games.flashpoint.rules.phases.enemies import reach, route_of
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.games.flashpoint.rules.threat import on_point
from opfor.engine.tactics.actions import Act, actions_in, fault
from opfor.engine.tactics.harm import wounds_left
from opfor.engine.tactics.orders import HOLD, acts_in, order

WORDS = Vocabulary(COMMON)
_NOBODY_IN_RANGE = "no Operative is in its sight and range"

_Preference = tuple[Callable[[World, Figure], float], str]
"""A way to pick an Operative: a function that ranks them, the lowest first, and the words for the one picked."""


def _crowd(world: World, operative: Figure) -> int:
    """Count the Operatives in an Operative's zone, less the other figures there that a blast would catch."""
    others = (f for f in world.at(operative.location) if f.side != core.OPERATIVES)
    caught = sum(not world.ban(figure, CAUGHT, figure.id) for figure in others)
    return sum(other.at == operative.at for other in core.operatives(world)) - caught


_PREFERENCES: dict[str, _Preference] = {
    "most-hurt": (wounds_left, "the one with the least Health left"),
    "least-hurt": (lambda world, operative: -wounds_left(world, operative), "the one with the most Health left"),
    "in-a-crowd": (lambda world, op: -_crowd(world, op), "the zone with the most Operatives, less any other figures"),
    "on-point": (lambda world, operative: operative != on_point(world), "the On-Point Operative"),
}


def sight_of(situation: Situation) -> Sight:
    return situation.once("sight", lambda: Sight(situation.world))


def known(situation: Situation) -> list[Figure]:
    """Return the Operatives that the enemy is aware of."""
    world, enemy = situation.world, situation.figure
    return [
        op
        for op in situation.unrefused(core.operatives(world))
        if core.is_aware_of(world, enemy, op) or world.base(enemy, "overlord")
    ]


def _seen(situation: Situation) -> list[Figure]:
    return [operative for operative in known(situation) if sight_of(situation).sees(situation.figure, operative)]


def _steps(situation: Situation, zones: tuple[str, ...]) -> int:
    world = situation.world
    steps = core.zones(world).steps_to(zones, moving.locked_doors(world), world.setting("diagonals"))
    return min((steps.get(zone, FAR) for zone in situation.figure.footprint), default=FAR)


def _nearest(situation: Situation, operatives: list[Figure], none: str, note: str = "") -> list[Target]:
    def distance(operative: Figure) -> float:
        """Return the steps to an Operative. One that cannot be walked to ranks after the rest, by its range."""
        walk = _steps(situation, operative.footprint)
        return walk if walk < FAR else FAR + _range(situation, operative)

    found = best(operatives, distance, none)
    one_a_zone = {operative.at: operative for operative in reversed(found)}.values()
    return [Target(f"{op.name or 'the Operative'} at {op.at}", op, note=note) for op in one_a_zone]


# Conditions


@WORDS.condition("aware", says=("it is aware", "it is unaware"))
def aware(situation: Situation) -> bool:
    """It is aware of an Operative."""
    return core.is_aware(situation.world, situation.figure) or bool(situation.world.base(situation.figure, "overlord"))


@WORDS.condition("surprised", says=("it has a Surprise token", "it has no Surprise token"))
def surprised(situation: Situation) -> bool:
    """It has a Surprise token."""
    return core.SURPRISE in situation.figure.marks


@WORDS.condition("sees-operative", says=("it sees an Operative", "it sees no Operative"))
def sees_operative(situation: Situation) -> bool:
    """It has in its sight an Operative that it is aware of."""
    return bool(_seen(situation))


@WORDS.condition("can-attack", says=("it can attack from here", "it cannot attack from here"))
def can_attack(situation: Situation) -> bool:
    """It could attack an Operative from where it stands."""
    return bool(_victims(situation))


# Targets


@WORDS.target("target-zone")
def target_zone(situation: Situation) -> list[Target]:
    """The default Target Zone, by the setting `target_zone`. With `last-seen` it is the nearest Operative in its sight,
    or else where one was last seen, or else, after the alarm, the nearest Operative. A mission's own rule for
    the Target Zone comes first."""
    world, rule, none = situation.world, situation.world.setting("target_zone"), "it knows of no Operative"
    if not world[core.ALARM] and (exposed := [op for op in known(situation) if core.EXPOSED in op.marks]):
        return _nearest(situation, exposed, none)
    if (place := FlashpointSpec.of(world).target_with_nobody_in_sight) and not _seen(situation):
        return [Target(world.setup.info.place_label(place), None, world.place(place))]
    if rule in _PREFERENCES:
        rank, words = _PREFERENCES[rule]
        chosen = best(known(situation), partial(rank, world), none)
        return _nearest(situation, chosen, none, f"It picks {words}." * (len(chosen) < len(known(situation))))
    if rule == "last-seen" and (seen := _seen(situation)):
        return _nearest(situation, seen, none, "That is the nearest in its sight.")
    if rule == "last-seen" and not world.base(situation.figure, "overlord"):
        if (zone := world[core.LAST_SEEN]) and zone != situation.figure.at:
            return [Target(f"{zone}, where an Operative was last seen", None, (zone,))]
        if not world[core.ALARM]:
            raise Cannot("it has lost sight of the Operatives")
    return _nearest(situation, known(situation), none, "That is the nearest.")


@WORDS.target("nearest-operative")
def nearest_operative(situation: Situation) -> list[Target]:
    """The Operative that is the fewest zones' walk away, of those that it is aware of."""
    return _nearest(situation, known(situation), "it knows of no Operative")


@WORDS.target("nearest-marked", "mark")
def nearest_marked(situation: Situation, mark: str) -> list[Target]:
    """Like `nearest-operative`, among those that carry this token."""
    marked = [operative for operative in known(situation) if mark in operative.marks]
    return _nearest(situation, marked, f"no Operative is {situation.world.setup.info.marks[mark]}")


@WORDS.target("nearest-token", "token")
def nearest_token(situation: Situation, name: str) -> list[Target]:
    """The nearest token of this kind that it can walk to."""
    world = situation.world
    zones = [zone for zone in dict.fromkeys(world.values.get(name, ())) if _steps(situation, (zone,)) < FAR]
    found = best(zones, lambda zone: _steps(situation, (zone,)), f"no {world.setup.info.trackers[name]} token is out")
    return [Target(zone, None, (zone,)) for zone in found]


@WORDS.target("waypoint")
def waypoint(situation: Situation) -> list[Target]:
    """The next waypoint of its patrol route. It starts from the nearest waypoint of those that the board has."""
    require(situation.world.setting("patrols_walk"), "by your rules it has no route to walk")
    route, passed = route_of(situation.world, situation.figure)
    require(route, "no patrol route is marked on this board")
    nearest = min(range(len(route)), key=lambda index: _steps(situation, (route[index],)))
    first = passed or nearest
    ahead = (zone for zone in route[first:] + route[:first] if 0 < _steps(situation, (zone,)) < FAR)
    zone = require(next(ahead, None), "it can reach no waypoint")
    return [Target(zone, None, (zone,))]


def _victims(situation: Situation) -> list[Figure]:
    """Return the Operatives that the enemy can attack from where it stands."""
    return targets_of(sight_of(situation), weapon_of(situation.world, situation.figure)) if situation.figure.at else []


def _range(situation: Situation, operative: Figure) -> float:
    return min((sight_of(situation).range(at, operative.location) for at in situation.figure.footprint), default=FAR)


@WORDS.target("nearest-in-range")
def nearest_in_range(situation: Situation) -> list[Target]:
    """The nearest Operative that it can attack."""
    return situation.best_targets(_victims(situation), partial(_range, situation), _NOBODY_IN_RANGE)


@WORDS.target("preferred")
def preferred(situation: Situation) -> list[Target]:
    """Of the Operatives that it can attack, the one that its stat `prefers` picks; then the nearest, and then the one
    with the least Health left."""
    world, found = situation.world, require(_victims(situation), _NOBODY_IN_RANGE)
    weapon = weapon_of(world, situation.figure)
    nearest: _Preference = (lambda _, operative: _range(situation, operative), "the nearest")
    deciding: list[str] = []
    for rank, words in filter(None, (_PREFERENCES.get(weapon.base("prefers")), nearest, _PREFERENCES["most-hurt"])):
        chosen = best(found, partial(rank, world), "")
        deciding += [words] * (len(chosen) < len(found))
        found = chosen
    if weapon.base("blast"):
        found = list({operative.at: operative for operative in reversed(found)}.values())
    note = f"It picks {', and then '.join(deciding)}." * bool(deciding)
    return [situation.target(operative, note) for operative in found]


# Actions


def _legal(situation: Situation, acts: list[Act], label: str) -> list[Plan]:
    world, enemy = situation.world, situation.figure
    if situation.question.step not in getattr(actions_in(world).get(acts[0][0]), "steps", ()):
        raise Cannot(f"that is not done in the {situation.question.step} step")
    if reason := fault(world, enemy, *acts[0]):
        raise Cannot(reason)
    return [Plan(order(enemy, acts, label))]


def _moves(situation: Situation, layer: Layer, target: Target) -> list[Plan]:
    """Return the moves to those zones of a layer that are nearest to the target in a straight line."""
    centres = core.zones(situation.world).geometry.centres

    def gap(zone: str) -> float:
        (x0, y0), points = centres[zone], (centres[goal] for goal in target.footprint)
        return round(min((x - x0) ** 2 + (y - y0) ** 2 for x, y in points), 6)

    nearest = best(list(layer), gap, "")
    return [plan for zone in nearest for plan in _legal(situation, [*layer[zone]], f"move to {zone}")]


def _victims_from(situation: Situation, zone: str, acts: tuple[Act, ...]) -> list[Figure]:
    """Return the Operatives that the enemy could attack from a zone, after the actions that get it there."""
    world = situation.world
    sight = Sight(world, world.closed - {door for do, door in acts if do == "open"})
    return targets_of(sight, weapon_of(world, moving.moved_to(world, situation.figure, zone)))


def _moves_to_attack(situation: Situation, layer: Layer, target: Target, note: str) -> list[Plan]:
    """Return the moves to the zones of a layer that it can attack from. `{}` in `note` stands for the victims."""
    victims = {zone: found for zone, acts in layer.items() if (found := _victims_from(situation, zone, acts))}
    plans = _moves(situation, {zone: layer[zone] for zone in victims}, target) if victims else []
    return [plan._replace(note=note.format(_name_victims(victims[acts_in(plan.option)[-1][1]]))) for plan in plans]


def _name_victims(operatives: list[Figure]) -> str:
    """Name the one Operative, or count several, since the enemy picks among them only as it attacks."""
    first = operatives[0]
    return f"any of {len(operatives)} targets" if operatives[1:] else first.name or f"the Operative at {first.at}"


@WORDS.action("advance")
def advance(situation: Situation, target: Target) -> list[Plan]:
    """Move as far as it can along a shortest way, to a zone with room for it. If it is there already, hold."""
    if _has_arrived(situation, target):
        there = not set(situation.figure.footprint).isdisjoint(target.footprint)
        why = "It has already reached" if there else "It can get no nearer to"
        return [Plan(HOLD, f"{why} its Target Zone, {target.label}.", whole=True)]
    furthest = [layer for layer in layers(situation, target) if layer]
    if not furthest:
        raise Cannot("there is no room for it any nearer" if situation.figure.mark(core.STRIDE) else "it cannot move")
    return _moves(situation, furthest[-1], target)


def _has_arrived(situation: Situation, target: Target) -> bool:
    here = situation.figure.at
    return here is not None and steps_to(situation.world, situation.figure, target.footprint).get(here) == 0


@WORDS.action("stop-in-range")
def stop_in_range(situation: Situation, target: Target) -> list[Plan]:
    """With the setting `stop_in_range`, stop at the first zone on the way to the target from which it can attack
    someone. One that is too close for its weapon backs off."""
    world, enemy = situation.world, situation.figure
    in_reach = _victims(situation)
    if world.setting("stop_in_range"):
        if in_reach:
            return [Plan(HOLD, f"It stays, since it can attack {_name_victims(in_reach)} from here.", whole=True)]
        for layer in layers(situation, target):
            if plans := _moves_to_attack(situation, layer, target, "It stops where it can attack {}."):
                return plans
    if target.figure and not in_reach and _has_arrived(situation, target):
        room = {zone: acts for zone, acts in reach(world, enemy).items() if shoves.can_stop(world, enemy, zone)}
        for length in sorted({len(acts) for acts in room.values()} - {0}):
            layer = {zone: acts for zone, acts in room.items() if len(acts) == length}
            if plans := _moves_to_attack(situation, layer, target, "It is too close, so it backs off to attack {}."):
                return [plan._replace(whole=True) for plan in plans]
    raise Cannot("it does not stop short to attack")


@WORDS.action("close-in")
def close_in(situation: Situation, target: Target) -> list[Plan]:
    """`stop-in-range` if it can, and otherwise `advance`."""
    with suppress(Cannot):
        return stop_in_range(situation, target)
    return advance(situation, target)


@WORDS.action("attack")
def attack(situation: Situation, target: Target) -> list[Plan]:
    """Attack an Operative."""
    victim = require(target.figure, f"{target.label} is not a figure")
    return _legal(situation, [("attack", victim.id)], f"attack {target.label}")


@WORDS.action("use", "action", needs_target=False)
def use(situation: Situation, target: Target | None, action: str) -> list[Plan]:
    """Take an action that needs no target, such as `flip`, `raise-alarm` or `overwatch`."""
    return _legal(situation, [(action, "")], action)


@WORDS.action("give-way", needs_target=False)
def give_way(situation: Situation, target: Target | None) -> list[Plan]:
    """Be shoved: to the zone nearest to the target, if there is one."""
    world, enemy = situation.world, situation.figure
    steps = steps_to(world, enemy, target.footprint) if target else {}
    found = best(shoves.shove_destinations(world, enemy), lambda zone: steps.get(zone, FAR), "no zone has room")
    return [plan for zone in found for plan in _legal(situation, [("shoved", zone)], f"shove it to {zone}")]


def _drive(situation: Situation, target: Target, *, get_out: bool) -> list[Plan]:
    world, enemy = situation.world, situation.figure
    if not (truck := roads.truck_at(world, enemy)) or roads.DISABLED in truck.marks:
        raise Cannot("it has no truck to drive")
    routes = roads.routes(world, truck)
    ways = [routes[zone] for zone in target.footprint if zone in routes]
    route = require(min(ways, key=len, default=()), f"the truck cannot get any nearer to {target.label}")
    driven = require(route[: world.stat(truck, "speed")], "the truck has no Speed")
    acts = [("cab", "")] * (core.CAB not in enemy.marks) + [("drive", zone) for zone in driven]
    return _legal(situation, acts + [("dismount", route[-1])] * (get_out and driven == route), f"drive to {driven[-1]}")


@WORDS.action("drive")
def drive(situation: Situation, target: Target) -> list[Plan]:
    """Get into the cab of the truck beside it, if need be, and drive as far as it can toward the target."""
    return _drive(situation, target, get_out=False)


@WORDS.action("drive-and-get-out")
def drive_and_get_out(situation: Situation, target: Target) -> list[Plan]:
    """Like `drive`, and get out on arriving."""
    return _drive(situation, target, get_out=True)


@WORDS.order("nearest-first")
def nearest_first(situation: Situation) -> int:
    """Of enemies with the same initiative, the one nearest to an Operative moves first."""
    return _steps(situation, tuple(operative.location for operative in core.operatives(situation.world)))
