"""A policy for the Operatives: each has a job, and fights what is in the way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from opfor.ai.games.flashpoint.walking import FAR
from opfor.ai.policy import Choice, Policy
from opfor.ai.search.styles import CAMPER, FIGHTER, RUSHER
from opfor.ai.search.weights import weights_of
from opfor.ai.view import View
from opfor.engine.content.mission_spec import OBJECTIVE
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.flashpoint.rules import core, moving, roads
from opfor.engine.games.flashpoint.rules.action_tokens import ATTACK_TOKEN, MOVEMENT_TOKEN, Task, tokens_left
from opfor.engine.games.flashpoint.rules.actions import extraction
from opfor.engine.games.flashpoint.rules.attacks import Weapon, strength
from opfor.engine.games.flashpoint.rules.phases.commands import Operations
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics.actions import Act, actions_in, fault
from opfor.engine.tactics.commands import END
from opfor.engine.tactics.harm import wounds_left
from opfor.engine.tactics.orders import order

_WORTH_CUTTING = 6
"""A fence is cut if the way round is this many zones longer."""
_WORTH_A_GRENADE = 4.0


class Manner(NamedTuple):
    """How the Operatives play."""

    haste: float = 0
    """With 1, they move before they fight."""
    waiting: float = 0
    """An Operative with an attack left goes no further while an enemy that is no blip is within so many zones."""
    hunting: float = 0
    """They leave their jobs to hunt such an enemy within so many zones."""


STYLES: dict[str, dict[str, float]] = {RUSHER: {"haste": 1}, CAMPER: {"waiting": 3}, FIGHTER: {"hunting": 3}}


class Job(NamedTuple):
    """An Operative's job: to go to any of some zones, and there take the first of `acts` that is allowed."""

    why: str
    zones: Sequence[str]
    acts: Sequence[Act] = ()


def leave(world: World) -> Job:
    return Job("It makes for the Extraction Point.", extraction(world), [("extract", "")])


def task(world: World, do: str, why: str) -> Job:
    """Return the job of doing a mission's `Task`."""
    action = actions_in(world)[do]
    assert isinstance(action, Task)
    return Job(why, action.zones(world), [(do, "")])


def hunt(world: World, operative: Figure, prey: Sequence[Figure], why: str) -> Job:
    """Return the job of getting one of some figures in the Operative's sights, or of walking up to a blip."""
    sight, weapon_range = Sight(world), world.stat(operative, "range")
    zones = [zone for target in prey for zone in target.footprint]
    shootable = [target for target in prey if target.at and not core.is_blip(target)]
    for shooter in (operative._replace(at=zone) for zone in world.board.graph):
        if any(sight.shot(shooter, target, 1, weapon_range) for target in shootable):
            zones.append(shooter.location)
    return Job(why, zones)


def hunt_enemies(world: World, operative: Figure) -> Job:
    return hunt(world, operative, world.enemies(operative.side), "It hunts the enemy.")


def spread_out(world: World, operative: Figure, job: Job, room: Sequence[str]) -> Job:
    """Return a job with only those of its zones that are in a room and hold no other Operative."""
    taken = {friend.at for friend in core.operatives(world) if friend.id != operative.id}
    return job._replace(zones=[zone for zone in job.zones if zone in room and zone not in taken])


def disable_turret(world: World, turret: Figure) -> Job:
    return Job("It goes to disable a Turret.", world.place("scanner"), [("disable", turret.id)])


class Team(Policy):
    """The Operatives' policy. Unless a mission overrides `job`, they make for any objective or exit, or else hunt."""

    def job(self, world: World, operative: Figure) -> Job | None:
        if FlashpointSpec.of(world).wants not in ("", "hunt"):
            return Job("It makes for the objective.", world.place(OBJECTIVE))
        return leave(world) if extraction(world) else hunt_enemies(world, operative)

    def priority(self, world: World, target: Figure) -> float:
        """Return how much the Operatives want to attack a figure: 1 for an ordinary enemy, and 0 to leave it alone."""
        return float(target.side == core.XETHAN)

    def choose(self, view: View, question: Question) -> Choice | None:
        if not isinstance(question, Operations):
            return Choice(question.default or question.options[0], "The usual choice.")
        # The rearmost goes first, so that whoever finds the enemy still has the others' guns behind it.
        world, manner = view.world, weights_of(view, Manner())
        team = sorted(question.team, key=lambda operative: -tokens_left(world, operative, MOVEMENT_TOKEN))
        jobs = {operative.id: self._next_job(world, operative, manner) for operative in team}
        for stage in (self._work, *(self._fight, self._walk)[:: -1 if manner.haste >= 0.5 else 1]):
            for operative in team:
                if choice := stage(question, operative, jobs[operative.id]):
                    return choice
        return Choice(END, "Nobody has anything left to do.")

    def _next_job(self, world: World, operative: Figure, manner: Manner) -> Job | None:
        job, within = self._rescue(world, operative), max(manner.waiting, manner.hunting)
        if not job and within and operative.at and tokens_left(world, operative, ATTACK_TOKEN):
            seen = (e for e in world.enemies(operative.side) if not core.is_blip(e) and self.priority(world, e))
            if near := [e for e in seen if world.board.distance(operative.location, e.location) <= within]:
                return hunt(world, operative, near, "It hunts the enemy.") if manner.hunting else None
        return job or self.job(world, operative)

    def _rescue(self, world: World, operative: Figure) -> Job | None:
        for friend in world.on_board(core.OPERATIVES) if operative.at and not core.is_rider(operative) else ():
            if core.DOWNED in friend.marks and world.board.distance(operative.location, friend.location) <= 2:
                return Job(f"It goes to revive {friend.name}.", friend.footprint, [("revive", friend.id)])
        return None

    def _work(self, question: Operations, operative: Figure, job: Job | None) -> Choice | None:
        for act in job.acts if job and operative.at in job.zones else ():
            if job and not fault(question.world, operative, *act):
                return Choice(order(operative, [act]), job.why)
        return None

    def _fight(self, question: Operations, operative: Figure, job: Job | None) -> Choice | None:
        world = question.world
        if not operative.at or not tokens_left(world, operative, ATTACK_TOKEN):
            return None
        sight, found = Sight(world), list[tuple[float, Act]]()
        for target in world.on_board():
            if target.side == core.OPERATIVES or core.is_blip(target) or not sight.sees(operative, target):
                continue
            for do, line in (("strike", core.ability(world, "knife")), ("shoot", "")):
                if self.priority(world, target) > 0 and not fault(world, operative, do, target.id):
                    found.append((self._attack_value(Weapon(world, operative, line), target), (do, target.id)))
            if not fault(world, operative, "grenade", zone := target.location):
                grenade = Weapon(world, operative, core.ability(world, "grenade"))
                value = sum(self._attack_value(grenade, other) for other in world.at(zone) if not core.is_blip(other))
                found += [(value, ("grenade", zone))] * (value >= _WORTH_A_GRENADE)
        value, act = max(found, key=lambda scored: scored[0], default=(0, ("", "")))
        return Choice(order(operative, [act]), "It takes its best attack.") if value > 0 else None

    def _attack_value(self, weapon: Weapon, target: Figure) -> float:
        """Return an attack's expected damage, with more for a kill. Friends and bystanders count heavily against it."""
        world, left = weapon.world, wounds_left(weapon.world, target)
        odds = strength(weapon, target).odds()
        expected = sum(chance * (min(damage, left) + 2 * (damage >= left)) for damage, chance in enumerate(odds))
        return expected * (self.priority(world, target) or -10)

    def _walk(self, question: Operations, operative: Figure, job: Job | None) -> Choice | None:
        world = question.world
        if not (job and job.zones) or operative.at in job.zones:
            return None
        steps = self._steps_to(world, operative, job.zones)
        here = steps.get(operative.at, FAR) if operative.at else FAR
        if core.is_rider(operative) or tokens_left(world, operative, MOVEMENT_TOKEN) or operative.mark(core.STRIDE):
            journeys = question.journeys(operative)
            if nearer := [zone for zone in journeys if steps.get(zone, FAR) < here]:
                # One token at a time, so that the team keeps together.
                most = max(1, min(journeys[zone].tokens for zone in nearer))
                nearer = [zone for zone in nearer if journeys[zone].tokens <= most]
                zone = min(nearer, key=lambda zone: (steps[zone], journeys[zone].tokens, len(journeys[zone].seen_by)))
                if not fault(world, operative, *journeys[zone].acts[0]):  # or it would give this order for ever
                    return Choice(Option("go", (operative.id, zone)), job.why)
        for zone, border in moving.ways(world, operative.at).items() if operative.at else ():
            act = ("bypass", border) if border in world.board.doors else ("cut", zone)
            if steps.get(zone, FAR) < here and not fault(world, operative, *act):
                return Choice(order(operative, [act]), job.why)
        return None

    def _steps_to(self, world: World, operative: Figure, zones: Sequence[str]) -> Mapping[str, int]:
        """Return each zone's steps to some zones, through doors that it can bypass and fences worth cutting."""
        board, corners = core.zones(world), world.setting("diagonals")
        if core.CAB in operative.marks:
            roads_only = {zone for zone in board.zones if roads.is_road(board, zone)}
            off_road = (name for name, border in board.borders.items() if not roads_only.issuperset(border.between))
            if operative.at in (driving := board.steps_to(zones, board.fences.union(off_road))):
                return driving
        locked = moving.locked_doors(world)
        shut = frozenset(d for d in locked if d in world[moving.SEALED] or world.ban(operative, "bypass", d))
        through = board.steps_to(zones, shut, corners)
        round_ = board.steps_to(zones, shut | moving.uncut_fences(world), corners)
        start = operative.at or next(iter(moving.entrances(world, operative)), "")
        return through if round_.get(start, FAR) - through.get(start, FAR) >= _WORTH_CUTTING else round_
