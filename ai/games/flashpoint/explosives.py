"""The Operatives' jobs with explosives: barrels, and the Devastator."""

from collections.abc import Sequence

from opfor.ai.games.flashpoint.team import Job, task
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.core import BARREL
from opfor.engine.games.flashpoint.rules.special.devastator import DROPPED


def devastator_job(world: World) -> Job:
    """Return the job of getting the Devastator to its target. Whoever does not carry it goes along as an escort."""
    if world[DROPPED]:
        return task(world, "recover", "It goes to pick the Devastator up.")
    return task(world, "place", "It helps to bring the Devastator to its target.")


def barrel_job(world: World, operative: Figure, targets: Sequence[str]) -> Job | None:
    """Return the next job in fetching a barrel, rolling it into a target and shooting it. None if no barrel is left."""
    barrels = core.of_type(world, BARREL)
    ready = [zone for zone in targets if any(barrel.at == zone for barrel in barrels)]
    wanting = [zone for zone in targets if zone not in ready]
    carriers = [friend for friend in core.operatives(world) if BARREL in friend.marks]
    if BARREL in operative.marks and wanting:
        return Job("It takes its barrel to a target.", _next_to(world, wanting), _ways_in(world, wanting, "drop"))
    spare = [barrel.location for barrel in barrels if barrel.at not in targets]
    if BARREL not in operative.marks and spare and len(carriers) < len(wanting) and not ready:
        return task(world, "barrel", "It fetches a barrel.")._replace(zones=spare)
    if zones := ready or wanting * bool(carriers):
        return Job("It gets a barrel in its sights.", _next_to(world, zones), _ways_in(world, zones, ""))
    return None


def barrel_priority(world: World, figure: Figure, targets: Sequence[str]) -> float:
    """Return a high priority for a barrel that is on a target with no Operative beside it, and otherwise 0."""
    primed = figure.type == BARREL and figure.at in targets
    return 5.0 if primed and not any(operative.at == figure.at for operative in core.operatives(world)) else 0.0


def _next_to(world: World, zones: Sequence[str]) -> list[str]:
    barred = moving.uncut_fences(world) | moving.locked_doors(world)
    beside = (beyond for zone in zones for beyond, border in moving.ways(world, zone).items() if border not in barred)
    return [zone for zone in beside if zone not in zones]


def _ways_in(world: World, zones: Sequence[str], do: str) -> list[tuple[str, str]]:
    doors = [border for zone in zones for border in moving.ways(world, zone).values() if border in world.closed]
    return [*((do, zone) for zone in zones if do), *(("open", door) for door in doors)]
