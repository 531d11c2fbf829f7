"""Smash and Grab: each Operative goes for loot that leaves it time to get back, with Data first."""

from opfor.ai.games.flashpoint.team import Job, Team
from opfor.ai.missions import pair_off
from opfor.engine.core import Figure, World
from opfor.engine.games.flashpoint.missions.smash_and_grab import CANISTERS, DATA
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, tokens_left
from opfor.engine.games.flashpoint.rules.special.extinction import LAST_WAVE, WAVE
from opfor.engine.tactics.actions import fault

_PICK_UP = [("take", ""), ("grab", "")]


class Operatives(Team):
    def job(self, world: World, operative: Figure) -> Job:
        if any(not fault(world, operative, *act) for act in _PICK_UP):
            return Job("It picks up the loot.", operative.footprint, _PICK_UP)
        if zone := _share_out(world).get(operative.id):
            return Job(f"It goes for the loot at {zone}.", [zone], _PICK_UP)
        return Job("It heads back to the Extraction Point.", world.place("extraction"))


def _share_out(world: World) -> dict[str, str]:
    """Give each piece of loot to the nearest Operative who has none to fetch yet, and can still get home from it."""
    board, home = core.zones(world), world.place("extraction")
    back, trips = board.steps_to(home), []
    for operative in world.in_play(core.OPERATIVES):
        if core.DOWNED in operative.marks:
            continue
        out = board.steps_to(operative.footprint or world.place("insertion"))
        trips += [
            (zone not in world[DATA], out[zone], operative.id, zone)
            for zone in world[DATA] + world[CANISTERS]
            if out[zone] + back[zone] <= _zones_left(world, operative)
        ]
    return pair_off((operative_id, zone) for *_, operative_id, zone in sorted(trips))


def _zones_left(world: World, operative: Figure) -> int:
    later = (LAST_WAVE - world[WAVE]) * world.stat(operative, "movement_tokens")
    now = tokens_left(world, operative, MOVEMENT_TOKEN) - (not operative.at)
    return now * moving.speed(world, operative) + later * world.stat(operative, "speed") + operative.mark(core.STRIDE)
