"""EP Mission 3: four Ghin are hidden in the rooms, and the overseer grows stronger as they die."""

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.trackers import Counter, Flag, Names
from opfor.engine.games.level7.rules import attacks, core, dashboard, doors, downed, spawning
from opfor.engine.games.level7.rules.core import CLONE, COMMANDOS, GHIN, HYBRID, OVERSEER
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics import harm, reports
from opfor.maps.grid.reach import union_of

mission = Rules()

ALL_GHIN, CRISIS_AT, DOOR_COST = 4, 3, 5
KILLED = mission.track(Counter("ghin-killed", label="Ghin killed", high=ALL_GHIN))
_COUNTED = Names("ghin-counted")
"""The ids of the Ghin that count as killed."""
_BY_A_GHIN = Flag("spawning-by-a-ghin")
"""In quick play, that this round's hybrids would spawn on a Ghin's tile."""


def tile_at(ground: Ground, square: str) -> int:
    """The tile that holds a square: a marked tile, or else its room, or else its stretch of corridor."""
    world, here = ground.world, ground.bits.bit[square]
    named = [ground.place(place) for place in (*world.places("tile-*"), *world.places("room-*"), "start")]
    corridor = union_of(ground.bits.rings(here, frozenset(ground.board.doors))) & ~union_of(named)
    return next((tile for tile in named if tile & here), corridor)


mission.note("Unless the board marks its tiles, each room is one, and so is each stretch of corridor.", STAND_IN)


def _cheap_spaces(world: World, recruit: Figure, point: str) -> int:
    """The free spaces of a spawn point at which a hybrid would be on a Ghin's tile. There are none for other types."""
    if world.base(recruit, "breed") != HYBRID or not (ghin := core.of_breed(world, GHIN)):
        return 0
    ground = Ground(world)
    tiles = union_of([tile_at(ground, square) for one in ghin for square in one.footprint])
    site = spawning.Site(point, world.setting("spawn_distance"))
    return site.room_for(ground, recruit._replace(at=None)) & ground.stands(recruit, tiles)


@mission.modify(dashboard.PRICE, "a Ghin's tile", source=PRINTED)
def ghin_draw_hybrids(world: World, figure: Figure, target: Figure | None) -> int:
    """A hybrid costs 1 less to spawn on a tile that holds a Ghin."""
    if not (at := figure.at):
        return -int(world[_BY_A_GHIN] and world.base(figure, "breed") == HYBRID)
    point = next((passage for passage in spawning.passages(world) if world.place(passage)[0] == at), at)
    return -int(bool(_cheap_spaces(world, figure, point)))


@mission.at(core.SPAWN_STEP, source=PRINTED)
def _ask_about_the_ghins_tile(draft: Draft) -> None:
    draft.set(_BY_A_GHIN, False)
    if not (draft.is_quick and core.of_breed(draft, GHIN)):
        return
    pieces = (
        p for p in dashboard.unlocked(draft, dashboard.SPAWNS) if dashboard.price(draft, p) <= draft[core.ENERGY] + 1
    )
    kinds = (kind for piece in pieces for kind, _ in spawning.spawned_by(draft, piece))
    if kind := next((k for k in kinds if core.breed(draft, k) == HYBRID and spawning.in_reserve(draft, k)), None):
        points = " or ".join(spawning.points_in_words(draft, kind))
        question = f"Is the revealed {points} that is nearest to a commando on a tile with a Ghin?"
        draft.set(_BY_A_GHIN, reports.yes_or_no(draft, "ghin's tile", question))


@mission.forbid(spawning.SPAWN, source=STAND_IN)
def hybrids_go_where_they_were_paid_for(world: World, figure: Figure, target: str) -> str | None:
    """The overseer takes that discount whenever the spawn point has room on such a tile, and so puts it there."""
    cheap = 0 if target in world.places("room-*") else _cheap_spaces(world, figure, target)
    return "it was paid for on a Ghin's tile" if cheap and not cheap & Ground(world).under(figure) else None


@mission.on(
    Killed, source=PRINTED, when=lambda world, killed: world.base(world.figures[killed.figure], "breed") == GHIN
)
def a_ghin_dies(draft: Draft, killed: Killed) -> None:
    """When a warden or handler is killed, a die is rolled for each hybrid and clone on its tile, but not in Hard Mode.
    A double hit removes that figure."""
    minimum = dashboard.pool_minimum(draft)
    draft.set(KILLED, min(ALL_GHIN, draft[KILLED] + 1))
    draft.append(_COUNTED, killed.figure)
    raised = dashboard.pool_minimum(draft)
    rise = f" The energy pool minimum is now {raised}." if raised > minimum else ""
    draft.emit(Noted(f"That is {draft[KILLED]} of the {ALL_GHIN} Ghin.{rise}", PRINTED))
    check_victory(draft)
    if core.mode(draft) == core.HARD:
        return
    if draft.is_quick and core.of_breed(draft, CLONE, HYBRID):
        text = (
            "Roll a black die for each hybrid and clone on its tile. On a double hit, remove it and report it killed."
        )
        draft.emit(Noted(text, PRINTED))
    elif killed.at and not draft.is_quick:
        ground = Ground(draft)
        for thrall in core.of_breed(draft, CLONE, HYBRID):
            if tile_at(ground, killed.at) & ground.under(thrall):
                draft.then(_roll_for_removal, thrall.id)


mission.note("That die is black. A Ghin's death counts as the commandos' kill, whatever its cause.", RULING)


def _roll_for_removal(draft: Draft, thrall_id: str) -> None:
    if not (thrall := draft.standing(thrall_id)):
        return
    who = draft.who(thrall)
    if attacks.roll_hits(draft, "black", who, f"thrall:{thrall_id}") == 2:
        draft.emit(Noted(f"A double hit: remove {who}.", PRINTED))
        harm.leave(draft, thrall_id)
    else:
        draft.emit(Noted(f"No double hit: {who} stays.", PRINTED))


@mission.modify(dashboard.POOL_MINIMUM, "Ghin killed", source=PRINTED)
def raise_pool_minimum(world: World, figure: Figure, target: Figure | None) -> int:
    """The pool minimum is 3 a commando once one Ghin is dead (not in Easy Mode), and 4 once two are."""
    each = 4 if world[KILLED] >= 2 else 3 if world[KILLED] and core.mode(world) != core.EASY else 0
    return max(0, each - int(world.setting("pool_minimum")))


@mission.modify("move_cost", "the Crisis Point", source=PRINTED)
def activations_come_cheaper(world: World, figure: Figure, target: Figure | None) -> int:
    """The Crisis Point comes as round 12 starts, or once three Ghin are dead. Activations then cost 1 less."""
    return -int(world[core.CRISIS])


@mission.modify("combat_cost", "the Crisis Point", source=PRINTED)
def _combat_comes_cheaper(world: World, figure: Figure, target: Figure | None) -> int:
    return -int(world[core.CRISIS])


@mission.at(core.ACTIVATE_STEP, source=PRINTED)
def the_overseer_may_buy_a_room(draft: Draft) -> None:
    """From then on, as each Activate Enemies step starts, the overseer may pay 5 to open a hidden room next to the
    revealed map."""
    doors.overseer_opens(draft, must=False, cost=DOOR_COST)


@mission.on(Corrected, source=PRINTED, when=lambda world, _: any(map(world.standing, world[_COUNTED])))
def _a_ghin_is_put_back(draft: Draft, corrected: Corrected) -> None:
    for ghin in filter(draft.standing, draft[_COUNTED]):
        draft.take(_COUNTED, ghin)
        draft.set(KILLED, max(0, draft[KILLED] - 1))
    draft.emit(Noted(f"That leaves {draft[KILLED]} of the {ALL_GHIN} Ghin killed."))


@mission.on(Killed, Corrected, source=PRINTED)
def check_victory(draft: Draft, event: Event | None = None) -> None:
    """The commandos win once both wardens and both handlers are dead, and the overseer once every commando is."""
    if draft[KILLED] >= ALL_GHIN:
        draft.finish(COMMANDOS, "All four Ghin are dead.")
    elif downed.dead(draft) == len(core.squad(draft)) > 0:
        draft.finish(OVERSEER, "Every commando is dead.")
    elif draft[KILLED] >= CRISIS_AT:
        core.trigger_crisis(draft, "three Ghin are dead")
