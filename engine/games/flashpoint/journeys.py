"""An Operative's way to a zone: the fewest tokens, then the fewest eyes on it, then the fewest zones."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from opfor.engine.draft import Draft
from opfor.engine.games.flashpoint import core, moving, roads
from opfor.engine.games.flashpoint.core import STRIDE
from opfor.engine.games.flashpoint.sight import Sight
from opfor.engine.games.flashpoint.stealth import blips_in_sight, watchers
from opfor.engine.orders import Act
from opfor.engine.questions import Choose, Option
from opfor.engine.world import Figure, World

_FORCED = 100
"""What a fence or a locked door adds to a reported journey, so that any other way is taken for granted first."""


class Journey(NamedTuple):
    tokens: int
    acts: tuple[Act, ...]
    seen_by: frozenset[str] = frozenset()
    """The watchers and blips that it passes in sight of, short of its end."""

    @property
    def zones(self) -> list[str]:
        return [target for do, target in self.acts if do not in ("open", "dismount")]


class Planner:
    """A `reported` journey has already been made, so it may cross fences and locked doors."""

    def __init__(self, world: World, operative: Figure, *, reported: bool = False) -> None:
        self._world, self._operative, self._reported = world, operative, reported
        self._towers, self._speed = core.marked(world, "towers"), moving.speed(world, operative)
        self._fences, self._locked = moving.whole_fences(world), moving.locked_doors(world)
        self._sight, self._eyes = Sight(world), dict[str, frozenset[str]]()

    def journeys(self, most_tokens: int, avoiding: frozenset[str] = frozenset(), goal: str = "") -> dict[str, Journey]:
        """Every zone that so many Movement tokens reach. A driver drives wherever the truck can go."""
        driven = self._drives(most_tokens)
        if goal in driven or (driven and not goal):
            return driven
        found: dict[str, Journey] = {}
        queue: list[tuple[int, int, int, str, int, bool, Journey]] = []
        for zone, stride, start in self._starts():
            heappush(queue, (start.tokens, 0, 0, zone, -stride, False, start))
        done: set[tuple[str, int, bool]] = set()
        while queue and goal not in found:
            tokens, eyes, steps, zone, unused, passing, journey = heappop(queue)
            if tokens > most_tokens or (zone, unused, passing) in done:
                continue
            done.add((zone, unused, passing))
            if not passing and zone != self._operative.at:
                found.setdefault(zone, journey)
            here = self._eyes_on(zone) - self._eyes_on(self._operative.at) if journey.acts else frozenset()
            seen_by = journey.seen_by | here
            eyes = len(seen_by) + _FORCED * len(seen_by & avoiding)
            for beyond, acts, cost, stride, under in self._legs(zone, -unused, passing):
                onward = Journey(tokens + cost, journey.acts + acts, seen_by)
                heappush(queue, (onward.tokens, eyes, steps + 1, beyond, -stride, under, onward))
        return found

    def _starts(self) -> Iterator[tuple[str, int, Journey]]:
        operative = self._operative
        if operative.at:
            out: tuple[Act, ...] = (("dismount", operative.at),) * core.is_rider(operative)
            yield operative.at, 0 if out else operative.mark(STRIDE), Journey(0, out)
        elif not core.is_rider(operative):
            for zone in moving.entrances(self._world, operative):
                if not self._world.rules.ban(self._world, operative, "enter", zone) or self._reported:
                    yield zone, 0, Journey(moving.entry_cost(self._world, operative, zone), (("enter", zone),))

    def _legs(self, zone: str, stride: int, passing: bool) -> Iterator[tuple[str, tuple[Act, ...], int, int, bool]]:
        """Each step from a zone: where to, its actions, its tokens, the stride left, and if it is under a tower."""
        world, operative = self._world, self._operative
        for beyond, border in moving.ways(world, zone).items():
            opening: tuple[Act, ...] = (("open", border),) * (border in world.closed)
            banned = world.rules.ban(world, operative, "move", beyond)
            forced = bool(
                banned or border in self._locked or (opening and world.rules.ban(world, operative, *opening[0]))
            )
            if (forced or border in self._fences) and not self._reported:
                continue
            extra = _FORCED * forced
            if border in self._fences:
                yield beyond, (("climb", beyond),), _FORCED + extra, 0, False
                continue
            slow = moving.is_slow(world, zone, beyond)
            if beyond in self._towers and not passing:
                yield beyond, (*opening, ("ascend", beyond)), 1 + extra, 0, False
            left = 0 if slow else (stride or self._speed) - 1
            if (left or beyond not in self._towers) and not (passing and slow):
                yield beyond, (*opening, ("move", beyond)), (slow or not stride) + extra, left, beyond in self._towers

    def _drives(self, most_tokens: int) -> dict[str, Journey]:
        world, operative = self._world, self._operative
        if not (truck := roads.driven_by(world, operative)):
            return {}
        speed, left = world.stat(truck, "speed"), operative.mark(STRIDE)
        routes = roads.routes(world, truck, lambda zone: not roads.barred(world, operative, zone))
        costs = {zone: -(-max(0, len(route) - left) // speed) for zone, route in routes.items()}
        return {
            zone: Journey(costs[zone], tuple(("drive", step) for step in route))
            for zone, route in routes.items()
            if costs[zone] <= most_tokens
        }

    def _eyes_on(self, zone: str | None) -> frozenset[str]:
        if zone is None or self._world[core.ALARM]:
            return frozenset()
        if zone not in self._eyes:
            there = moving.arrived(self._world, self._operative, zone)
            blips = (blip.id for blip in blips_in_sight(self._sight, there))
            self._eyes[zone] = frozenset((*watchers(self._sight, there), *blips))
        return self._eyes[zone]


def choose_journey(draft: Draft, operative_id: str, zone: str, reported: bool) -> tuple[Act, ...]:
    """At the table, the player is asked only if another way is as short, and keeps out of sight of someone else."""
    planner, most = Planner(draft, draft.figures[operative_id], reported=reported), 10**6
    if (best := planner.journeys(most, goal=zone).get(zone)) is None:
        return ()
    other = planner.journeys(best.tokens, best.seen_by, zone).get(zone) if reported and best.seen_by else None
    if other is None or best.seen_by <= other.seen_by:
        return best.acts
    ways = {Option("by", tuple(j.zones), label=f"by {', '.join(j.zones[:-1])}"): j for j in (best, other)}
    prompt = f"Which way did {draft.who(draft.figures[operative_id])} go to {zone}?"
    question = Choose(f"route:{operative_id}", core.OPERATIVES, prompt, [*ways], default=next(iter(ways)))
    return ways[draft.ask(lambda _: question)].acts
