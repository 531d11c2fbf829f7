"""Operatives' routes. The best has the fewest tokens, then the fewest watchers, the most Valor and the fewest zones."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from opfor.engine.core import Choose, Draft, Figure, Option, World
from opfor.engine.games.flashpoint.rules import core, moving, roads
from opfor.engine.games.flashpoint.rules.core import STRIDE
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.stealth import blips_in_sight, watchers
from opfor.engine.tactics.actions import Act

_FORCED = 100
"""The cost that a fence or a locked door adds to a reported journey, so that any other route is preferred."""


class Journey(NamedTuple):
    tokens: int
    acts: tuple[Act, ...]
    seen_by: frozenset[str] = frozenset()
    """The watchers and blips that see the Operative before the last zone."""
    valor: frozenset[str] = frozenset()
    """The zones in which a Valor token is picked up. Only `Planner.by_valor` fills this in."""

    @property
    def zones(self) -> list[str]:
        return [target for do, target in self.acts if do not in ("open", "dismount")]


class Planner:
    """Finds an Operative's routes. A `reported` one has already been made, so it may cross fences and locked doors."""

    def __init__(self, world: World, operative: Figure, *, reported: bool = False) -> None:
        self._world, self._operative, self._reported = world, operative, reported
        self._towers, self._speed = core.marked(world, "towers"), max(reported, moving.speed(world, operative))
        self._fences, self._locked = moving.uncut_fences(world), moving.locked_doors(world)
        self._sight, self._eyes = Sight(world), dict[str, frozenset[str]]()

    def journeys(self, most_tokens: int, avoiding: frozenset[str] = frozenset(), goal: str = "") -> dict[str, Journey]:
        """The best journey to each zone within `most_tokens` Movement tokens. A driver goes by truck."""
        driven = self._drives(most_tokens)
        if goal in driven or (driven and not goal):
            return driven
        found: dict[str, Journey] = {}
        for zone, journey in self._walks(most_tokens, avoiding):
            found.setdefault(zone, journey)
            if zone == goal:
                break
        return found

    def by_valor(self, most_tokens: int, goal: str) -> list[Journey]:
        """The best journey on foot to a zone for each set of Valor tokens that can be picked up on the way."""
        found: dict[frozenset[str], Journey] = {}
        for zone, journey in self._walks(most_tokens, valor=frozenset(self._world[core.VALOR])):
            if zone == goal and len(set(journey.zones)) == len(journey.zones):
                found.setdefault(journey.valor, journey)
        return list(found.values())

    def _walks(
        self, most_tokens: int, avoiding: frozenset[str] = frozenset(), valor: frozenset[str] = frozenset()
    ) -> Iterator[tuple[str, Journey]]:
        """Yield each zone that the Operative can stop in, with a journey there, the cheapest first."""
        queue: list[tuple[int, int, int, str, int, bool, Journey]] = []
        for zone, stride, start in self._starts():
            heappush(queue, (start.tokens, 0, 0, zone, -stride, False, start))
        longest_stride: dict[tuple[str, bool, frozenset[str]], int] = {}
        while queue:
            tokens, eyes, steps, zone, unused, passing, journey = heappop(queue)
            if tokens > most_tokens or -unused <= longest_stride.get((zone, passing, journey.valor), -1):
                continue
            longest_stride[zone, passing, journey.valor] = -unused
            if not passing and zone != self._operative.at:
                yield zone, journey
            here = self._eyes_on(zone) - self._eyes_on(self._operative.at) if journey.acts else frozenset()
            seen_by = journey.seen_by | here
            eyes = len(seen_by) + _FORCED * len(seen_by & avoiding)
            for beyond, acts, cost, stride, under in self._legs(zone, -unused, passing):
                onward = Journey(tokens + cost, journey.acts + acts, seen_by, journey.valor | (valor & {beyond}))
                heappush(queue, (onward.tokens, eyes, steps + 1, beyond, -stride, under, onward))

    def _starts(self) -> Iterator[tuple[str, int, Journey]]:
        operative = self._operative
        if operative.at:
            out: tuple[Act, ...] = (("dismount", operative.at),) * core.is_rider(operative)
            yield operative.at, 0 if out else operative.mark(STRIDE), Journey(0, out)
        elif not core.is_rider(operative):
            for zone in moving.entrances(self._world, operative):
                if not self._world.ban(operative, "enter", zone) or self._reported:
                    yield zone, 0, Journey(moving.entry_cost(self._world, operative, zone), (("enter", zone),))

    def _legs(self, zone: str, stride: int, passing: bool) -> Iterator[tuple[str, tuple[Act, ...], int, int, bool]]:
        """Yield each step from a zone: where to, its actions, its tokens, the stride left, and if under a tower."""
        world, operative = self._world, self._operative
        if not self._reported and (core.POSTED in operative.marks or not self._speed):
            return
        for beyond, border in moving.ways(world, zone).items():
            opening: tuple[Act, ...] = (("open", border),) * (border in world.closed)
            banned = world.ban(operative, "move", beyond)
            forced = bool(banned or border in self._locked or (opening and world.ban(operative, *opening[0])))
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
            if left >= 0 and (left or beyond not in self._towers) and not (passing and slow):
                yield beyond, (*opening, ("move", beyond)), (slow or not stride) + extra, left, beyond in self._towers

    def _drives(self, most_tokens: int) -> dict[str, Journey]:
        world, operative = self._world, self._operative
        truck, left = roads.driven_by(world, operative), operative.mark(STRIDE)
        if not truck or not (speed := max(self._reported, world.stat(truck, "speed"))):
            return {}
        routes = roads.routes(world, truck, lambda zone: not roads.why_cannot_drive(world, operative, zone))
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
            there = moving.moved_to(self._world, self._operative, zone)
            blips = (blip.id for blip in blips_in_sight(self._sight, there))
            self._eyes[zone] = frozenset((*watchers(self._sight, there), *blips))
        return self._eyes[zone]


def choose_journey(draft: Draft, operative_id: str, zone: str, reported: bool) -> tuple[Act, ...]:
    """The actions that take an Operative to a zone. At the table, ask which way it went if that matters."""
    planner, most = Planner(draft, draft.figures[operative_id], reported=reported), 10**6
    if (best := planner.journeys(most, goal=zone).get(zone)) is None:
        return ()
    by_valor = planner.by_valor(best.tokens, zone) if draft[core.VALOR] and best.acts[0][0] != "drive" else []
    as_good = [way for way in by_valor if way.seen_by <= best.seen_by and len(way.zones) <= len(best.zones)]
    best = max(as_good, key=lambda way: len(way.valor), default=best)
    if not reported:
        return best.acts
    # It matters if another way costs no more tokens, and picks up other Valor or avoids one of the watchers.
    others = [way for way in by_valor if way.valor != best.valor]
    hidden = planner.journeys(best.tokens, best.seen_by, zone).get(zone) if best.seen_by else None
    if hidden and not best.seen_by <= hidden.seen_by:
        others.insert(0, hidden)
    if not others:
        return best.acts
    ways = {Option("by", tuple(way.zones), label=_label(draft, way)): way for way in (best, *others)}
    prompt = f"Which way did {draft.who(draft.figures[operative_id])} go to {zone}?"
    question = Choose(f"route:{operative_id}", core.OPERATIVES, prompt, [*ways], default=next(iter(ways)))
    return ways[draft.ask(question)].acts


def _label(world: World, journey: Journey) -> str:
    way = f"by {', '.join(journey.zones[:-1])}" if journey.zones[:-1] else "straight there"
    valor = [zone for zone in journey.zones if zone in world[core.VALOR]]
    return way + f" (Valor at {', '.join(valor)})" * bool(valor)
