"""EP Mission 3: four Ghin are hidden in the rooms, and the overseer grows stronger as they die."""

from opfor.engine import harm
from opfor.engine.draft import Draft
from opfor.engine.events import Corrected, Event, Killed, Noted
from opfor.engine.games.level7 import attacks, core, dashboard, doors, downed
from opfor.engine.games.level7.core import CLONE, COMMANDOS, GHIN, HYBRID, OVERSEER
from opfor.engine.games.level7.ground import Ground
from opfor.engine.rules import Rules
from opfor.engine.sources import PRINTED, RULING
from opfor.engine.trackers import Counter
from opfor.engine.world import Figure, World
from opfor.maps.grid.pacing import all_of

mission = Rules()

ALL_GHIN, CRISIS_AT, DOOR_COST = 4, 3, 5
KILLED = mission.track(Counter("ghin-killed", label="Ghin killed", high=ALL_GHIN))


def tile_at(ground: Ground, square: str) -> int:
    """The tile that the board marks there, or else the room, or else the stretch of corridor."""
    world, here = ground.world, ground.bits.bit[square]
    named = [ground.place(place) for place in (*world.places("tile-*"), *world.places("room-*"), "start")]
    corridor = all_of(ground.bits.rings(here, frozenset(ground.board.doors))) & ~all_of(named)
    return next((tile for tile in named if tile & here), corridor)


mission.note("Unless the board marks its tiles, each room counts as one, and so does each stretch of corridor.", RULING)


@mission.modify(dashboard.PRICE, "a Ghin's tile", source=PRINTED)
def ghin_draw_hybrids(world: World, figure: Figure, target: Figure | None) -> int:
    """A hybrid costs 1 less to spawn on a tile that holds a Ghin."""
    if not (figure.at and world.base(figure, "breed") == HYBRID and (ghin := core.of_breed(world, GHIN))):
        return 0
    ground = Ground(world)
    return -int(any(tile_at(ground, figure.at) & ground.under(one) for one in ghin))


mission.note("The tile that counts is the spawn point's.", RULING)


@mission.on(
    Killed, source=PRINTED, when=lambda world, killed: world.base(world.figures[killed.figure], "breed") == GHIN
)
def a_ghin_dies(draft: Draft, killed: Killed) -> None:
    """When a warden or handler is killed, a die is rolled for each hybrid and clone on its tile, but not in Hard Mode.
    A double hit removes that figure."""
    minimum = dashboard.pool_minimum(draft)
    draft.set(KILLED, min(ALL_GHIN, draft[KILLED] + 1))
    rise = f" The energy pool minimum is now {dashboard.pool_minimum(draft)}." * (
        dashboard.pool_minimum(draft) > minimum
    )
    draft.emit(Noted(f"That is {draft[KILLED]} of the {ALL_GHIN} Ghin.{rise}", PRINTED))
    the_hunt(draft)
    if killed.at and core.mode(draft) != core.HARD:
        ground = Ground(draft)
        for thrall in core.of_breed(draft, CLONE, HYBRID):
            if tile_at(ground, killed.at) & ground.under(thrall):
                draft.then(_loses_its_master, thrall.id)


mission.note("That die is black.", RULING)


def _loses_its_master(draft: Draft, thrall_id: str) -> None:
    if not (thrall := draft.standing(thrall_id)):
        return
    who = draft.who(thrall)
    if attacks.roll_hits(draft, "black", who, f"thrall:{thrall_id}") == 2:
        draft.emit(Noted(f"A double hit: remove {who}.", PRINTED))
        harm.leave(draft, thrall_id)
    else:
        draft.emit(Noted(f"No double hit: {who} stays.", PRINTED))


@mission.modify(dashboard.POOL_MINIMUM, "Ghin killed", source=PRINTED)
def the_pool_deepens(world: World, figure: Figure, target: Figure | None) -> int:
    """The pool minimum is 3 a commando once one Ghin is dead (not in Easy Mode), and 4 once two are."""
    each = 4 if world[KILLED] >= 2 else 3 if world[KILLED] and core.mode(world) != core.EASY else 0
    return max(0, each - int(world.setting("pool_minimum")))


@mission.modify("move_cost", "the Crisis Point", source=PRINTED)
def activations_come_cheaper(world: World, figure: Figure, target: Figure | None) -> int:
    """The Crisis Point comes as round 12 starts, or once three Ghin are dead. Activations then cost 1 less."""
    return -int(world[core.CRISIS])


@mission.modify("combat_cost", "the Crisis Point", source=PRINTED)
def _so_does_combat(world: World, figure: Figure, target: Figure | None) -> int:
    return -int(world[core.CRISIS])


@mission.at(core.ACTIVATE_STEP, source=PRINTED)
def the_overseer_may_buy_a_room(draft: Draft) -> None:
    """From then on, as each Activate Enemies step starts, the overseer may pay 5 to open a hidden room next to the
    revealed map."""
    doors.overseer_opens(draft, must=False, cost=DOOR_COST)


@mission.on(Killed, Corrected, source=PRINTED)
def the_hunt(draft: Draft, event: Event | None = None) -> None:
    """The commandos win once both wardens and both handlers are dead. The overseer wins once all of them are."""
    if draft[KILLED] >= ALL_GHIN:
        draft.finish(COMMANDOS, "All four Ghin are dead.")
    elif downed.dead(draft) == len(core.squad(draft)) > 0:
        draft.finish(OVERSEER, "Every commando is dead.")
    elif draft[KILLED] >= CRISIS_AT:
        core.trigger_crisis(draft, "three Ghin are dead")
