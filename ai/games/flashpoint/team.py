"""A policy for the Operatives: each runs an errand, and fights what is in the way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import View
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option, Question
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.rules import core, moving, roads
from opfor.engine.games.flashpoint.rules.actions import extraction
from opfor.engine.games.flashpoint.rules.attacks import Weapon, strength
from opfor.engine.games.flashpoint.rules.deeds import ATTACK_TOKEN, MOVEMENT_TOKEN, Task, deed, tokens_left
from opfor.engine.games.flashpoint.rules.phases.commands import Operations
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.tactics.actions import Act, fault
from opfor.engine.tactics.commands import END
from opfor.engine.tactics.harm import wounds_left
from opfor.engine.tactics.orders import order

_FAR = 10**6
_WORTH_CUTTING = 6
"""A fence is cut if the way round is this many zones longer."""
_WORTH_A_GRENADE = 4.0


class Errand(NamedTuple):
    """Go to any of some zones, and there take the first of `acts` that is allowed."""

    why: str
    zones: Sequence[str]
    acts: Sequence[Act] = ()


def leave(world: World, why: str = "It makes for the Extraction Point.") -> Errand:
    return Errand(why, extraction(world), [("extract", "")])


def task(world: World, do: str, why: str) -> Errand:
    """The errand of doing a mission's `Task`."""
    action = deed(world, do)
    assert isinstance(action, Task)
    return Errand(why, action.zones(world), [(do, "")])


def hunt(world: World, operative: Figure, prey: Sequence[Figure], why: str) -> Errand:
    """The errand of getting one of some figures in its sights. A blip is walked up to."""
    sight, weapon_range = Sight(world), world.stat(operative, "range")
    zones = [
        zone
        for zone in world.board.graph
        for target in prey
        if zone in target.footprint
        or (not core.is_blip(target) and sight.shot(operative._replace(at=zone), target, 1, weapon_range))
    ]
    return Errand(why, zones)


class Team(Policy):
    """With no errands of its own, it leaves by the Extraction Point or else hunts the enemy."""

    def errand(self, view: View, operative: Figure) -> Errand | None:
        world = view.world
        return leave(world) if extraction(world) else hunt(world, operative, view.enemies, "It hunts the enemy.")

    def worth(self, world: World, operative: Figure, target: Figure) -> float:
        """How much it wants to attack a figure: 1 for an ordinary enemy, and 0 to leave it alone."""
        return float(target.side == core.XETHAN)

    def choose(self, view: View, question: Question) -> Choice | None:
        if not isinstance(question, Operations):
            return Choice(question.default or question.options[0], "The usual choice.")
        # The rearmost goes first, so that whoever finds the enemy still has the others' guns behind it.
        team = sorted(question.team, key=lambda operative: -tokens_left(view.world, operative, MOVEMENT_TOKEN))
        errands = {
            operative.id: self._rescue(view.world, operative) or self.errand(view, operative) for operative in team
        }
        for stage in (self._work, self._fight, self._walk):
            for operative in team:
                if choice := stage(question, operative, errands[operative.id]):
                    return choice
        return Choice(END, "Nobody has anything left to do.")

    def _rescue(self, world: World, operative: Figure) -> Errand | None:
        for friend in world.on_board(core.OPERATIVES) if operative.at and not core.is_rider(operative) else ():
            if core.DOWNED in friend.marks and world.board.distance(operative.location, friend.location) <= 2:
                return Errand(f"It goes to revive {friend.name}.", friend.footprint, [("revive", friend.id)])
        return None

    def _work(self, question: Operations, operative: Figure, errand: Errand | None) -> Choice | None:
        for act in errand.acts if errand and operative.at in errand.zones else ():
            if errand and not fault(question.world, operative, *act):
                return Choice(order(operative, [act]), errand.why)
        return None

    def _fight(self, question: Operations, operative: Figure, errand: Errand | None) -> Choice | None:
        world = question.world
        if not operative.at or not tokens_left(world, operative, ATTACK_TOKEN):
            return None
        sight, found = Sight(world), list[tuple[float, Act]]()
        for target in world.on_board():
            if target.side == core.OPERATIVES or core.is_blip(target) or not sight.sees(operative, target):
                continue
            for do, line in (("strike", "ability.knife"), ("shoot", "")):
                if self.worth(world, operative, target) > 0 and not fault(world, operative, do, target.id):
                    found.append((self._value(Weapon(world, operative, line), target), (do, target.id)))
            if not fault(world, operative, "grenade", zone := target.location):
                grenade = Weapon(world, operative, "ability.grenade")
                value = sum(self._value(grenade, caught) for caught in world.at(zone) if not core.is_blip(caught))
                found += [(value, ("grenade", zone))] * (value >= _WORTH_A_GRENADE)
        value, act = max(found, key=lambda scored: scored[0], default=(0, ("", "")))
        return Choice(order(operative, [act]), "It takes its best attack.") if value > 0 else None

    def _value(self, weapon: Weapon, target: Figure) -> float:
        """The damage expected, with more for a kill. Friends and bystanders count heavily against a blast."""
        world, left = weapon.world, wounds_left(weapon.world, target)
        odds = strength(weapon, target).odds()
        expected = sum(chance * (min(damage, left) + 2 * (damage >= left)) for damage, chance in enumerate(odds))
        return expected * (self.worth(world, weapon.figure, target) or -10)

    def _walk(self, question: Operations, operative: Figure, errand: Errand | None) -> Choice | None:
        world = question.world
        if not (errand and errand.zones) or operative.at in errand.zones:
            return None
        steps = self._steps(world, operative, errand.zones)
        here = steps.get(operative.at, _FAR) if operative.at else _FAR
        if core.is_rider(operative) or tokens_left(world, operative, MOVEMENT_TOKEN) or operative.mark(core.STRIDE):
            journeys = question.journeys(operative)
            if nearer := [zone for zone in journeys if steps.get(zone, _FAR) < here]:
                # One token at a time, so that the team keeps together.
                most = max(1, min(journeys[zone].tokens for zone in nearer))
                nearer = [zone for zone in nearer if journeys[zone].tokens <= most]
                zone = min(nearer, key=lambda zone: (steps[zone], journeys[zone].tokens, len(journeys[zone].seen_by)))
                return Choice(Option("go", (operative.id, zone)), errand.why)
        for zone, border in moving.ways(world, operative.at).items() if operative.at else ():
            act = ("bypass", border) if border in world.board.doors else ("cut", zone)
            if steps.get(zone, _FAR) < here and not fault(world, operative, *act):
                return Choice(order(operative, [act]), errand.why)
        return None

    def _steps(self, world: World, operative: Figure, zones: Sequence[str]) -> Mapping[str, int]:
        """Through the locked doors that it may work on, and through a fence if that saves enough."""
        board, corners = core.zones(world), world.setting("diagonals")
        if core.CAB in operative.marks:
            off_road = (name for name, border in board.borders.items() if not self._is_road(world, border.between))
            if operative.at in (driving := board.steps_to(zones, board.fences.union(off_road))):
                return driving
        locked = moving.locked_doors(world)
        shut = frozenset(d for d in locked if d in world[moving.SEALED] or world.ban(operative, "bypass", d))
        through, round_ = (
            board.steps_to(zones, shut | more, corners) for more in (frozenset(), moving.whole_fences(world))
        )
        start = operative.at or next(iter(moving.entrances(world, operative)), "")
        return through if round_.get(start, _FAR) - through.get(start, _FAR) >= _WORTH_CUTTING else round_

    def _is_road(self, world: World, between: tuple[str, str]) -> bool:
        return all(roads.is_road(world.board, zone) for zone in between)
