"""The actions that any model can take with its AP, and the base classes for those of missions."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from opfor.engine.core import D6, PRINTED, PUBLIC, RULING, STAND_IN, Draft, Figure, World, declare_mark
from opfor.engine.core.events import Acted, DoorOpened, Event, Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.incursion.rules import core
from opfor.engine.games.incursion.rules.attacks import attack, report_attacks, strength
from opfor.engine.games.incursion.rules.core import rules
from opfor.engine.games.incursion.rules.movement import barred, gait, open_neighbours, squares_in
from opfor.engine.games.incursion.rules.points import (
    FREE_SHOT,
    MOVED,
    SPUN,
    WALKED,
    ap_left,
    can_pay,
    grant_ap,
    pay,
    points_for,
)
from opfor.engine.games.incursion.rules.sight import in_reach, sees, watchers
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.tactics import harm
from opfor.engine.tactics.actions import GO, Act, Action, why_not
from opfor.engine.tactics.outcomes import DEAD, MISS
from opfor.engine.tactics.picking import pick_by_die
from opfor.maps.grid.poses import step_kind
from opfor.maps.grid.squares import AHEAD, COMPASS, FACINGS, quarter_turns, turned

THROWN = declare_mark("thrown")
BLASTED = "be blasted"
"""A mission forbids this to make a model immune to blasts."""


class Exploding(Event):
    """A blast is about to hit the models in its area. A hook that lets it hit something else too returns False."""

    figure: str
    do: str
    centre: str
    aimed: str
    """The square that was aimed at, which is the `centre` unless the shot scattered."""


class ModelAction(Action):
    """An action that is paid for with AP, and then with CP."""

    ap: int | str = 1
    """Its cost in AP, or the name of the setting that gives the cost."""

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return self.ap if isinstance(self.ap, int) else int(world.setting(self.ap))

    def doubt(self, world: World, figure: Figure, target: str) -> str | None:
        is_spent = not can_pay(world, figure, self.name, self.cost(world, figure, target))
        return why_not(world, figure, self.name, target) or ("it is out of AP and CP" if is_spent else None)

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        if can_pay(world, figure, self.name, cost):
            return None
        return f"that takes {cost} AP, and it has {points_for(world, figure, self.name)}"

    def pay(self, draft: Draft, figure: Figure, target: str, cost: int) -> None:
        """Take the cost, move the model to its new pose, and set the marks that later actions depend on."""
        pay(draft, figure, self.name, cost)
        at, facing = self.pose(draft, figure, target)
        if (at, facing) != (figure.at, figure.facing):
            draft.update(figure.id, at=at, facing=facing, entry="" if at else figure.entry)
        has_set_off = at != figure.at and MOVED not in figure.marks
        if not cost or SPUN in figure.marks or FREE_SHOT in figure.marks or has_set_off:
            spun = 0 if cost else figure.mark(SPUN) + 1
            draft.mark(figure.id, **{SPUN: spun, FREE_SHOT: 0, MOVED: figure.mark(MOVED) or int(at != figure.at)})
        if core.is_two_player(draft) and self.name != "turn":
            draft.mark(figure.id, **{WALKED: int(self.name == "move")})


def turns_to(figure: Figure, facing: str) -> list[Act]:
    """The quarter turns that bring a model to a facing."""
    return [("turn", way) for way in quarter_turns(figure.facing or facing, facing)]


def door_ahead(world: World, figure: Figure) -> str | None:
    board = core.grid(world)
    return (figure.at and board.edge(figure.at, board.ahead(figure.at, figure.facing))) or None


def _doors_in_reach(world: World, figure: Figure) -> list[str]:
    poses = [figure._replace(facing=way) for way in FACINGS] if core.has_no_facing(figure) else [figure]
    return [door for pose in poses if (door := door_ahead(world, pose))]


def _step_cost(world: World, figure: Figure, dx: int, dy: int) -> int | None:
    kind = ("diagonal" if dx and dy else "forward") if core.has_no_facing(figure) else step_kind(figure.facing, dx, dy)
    cost: int | None = getattr(gait(world, figure), kind) if kind else None
    return cost


@rules.forbid("move", "leap", "turn", "open", "close", "shoot", "grenade", "exit", source=RULING)
def prone_models_stay_down(world: World, figure: Figure, target: str) -> str | None:
    return "it must stand up first" if core.PRONE in figure.marks else None


rules.note("A model waits off the board while its entry is blocked.", RULING)


@rules.action
class Enter(ModelAction):
    """Entering the board is a step forward, which sets the model's facing."""

    name, source, aim = "enter", PRINTED, "square"
    help = "enter the board; a move does this by itself"
    ap, does = "enter", "enters at {target}"

    def is_for(self, world: World, figure: Figure) -> bool:
        return not figure.at

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return () if figure.at else world.place(figure.entry)

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in self.targets(world, figure) else "that is not where it is waiting to enter"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return "its entry is blocked" if target in world.occupied else None

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str, str]:
        return target, core.grid(world).inward(target)


@rules.action
class Move(ModelAction):
    """A step keeps the model's facing. A diagonal one cuts no corner and does not squeeze between two models."""

    name, source, aim = "move", STAND_IN, "square"
    help = "go there; the route, its doors and its AP are worked out"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return core.grid(world).graph[figure.at] if figure.at else ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if not figure.at or not core.grid(world).adjacent(figure.at, target, world.closed):
            return f"{target} is not one open step away"
        return None

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        board, occupied = core.grid(world), world.occupied
        dx, dy = board.offset(figure.location, target)
        if target in occupied:
            return f"{world.who(occupied[target])} is in the way"
        if target in barred(world, figure.side):
            return f"it may not enter {target}"
        if dx and dy and all(flank in occupied for flank in board.flanks(figure.location, dx, dy) or ()):
            return "it cannot squeeze between two models"
        return "it cannot step that way" if _step_cost(world, figure, dx, dy) is None else None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return _step_cost(world, figure, *core.grid(world).offset(figure.location, target)) or 1

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str, str]:
        return target, figure.facing

    def words(self, world: World, figure: Figure, target: str) -> str:
        return core.grid(world).heading(figure.location, target)


@rules.action
class Turn(ModelAction):
    name, source, aim = "turn", STAND_IN, "facing"
    help = "turn to face N, E, S or W"

    def ways(self, world: World, figure: Figure) -> Mapping[str, Sequence[Act]]:
        return {way: turns for way in FACINGS if figure.at and (turns := turns_to(figure, way))}

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        # Free turns are offered only twice running, so that a policy that takes any option cannot spin for ever.
        able = figure.at and figure.facing and figure.mark(SPUN) < 2
        return (turned(figure.facing, 1), turned(figure.facing, -1)) if able else ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        quarter = figure.at and figure.facing and target in (turned(figure.facing, 1), turned(figure.facing, -1))
        if figure.at and figure.facing in (target, ""):
            return "it already faces that way" if figure.facing else "it has no facing"
        return super().impossible(world, figure, target) or (None if quarter else "that is not a quarter turn")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.mark(SPUN) >= 4:
            return "it is only spinning on the spot"
        return "turning is forbidden" if gait(world, figure).turn is None else None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return gait(world, figure).turn or 0

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str | None, str]:
        return figure.at, target

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"turns {COMPASS[target]}"


class DoorAction(ModelAction):
    aim = "door"
    needs_closed = True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return _doors_in_reach(world, figure)

    def ways(self, world: World, figure: Figure) -> Mapping[str, Sequence[Act]]:
        doors = ((way, door_ahead(world, figure._replace(facing=way))) for way in FACINGS)
        fitting = ((way, door) for way, door in doors if door and (door in world.closed) == self.needs_closed)
        return {door: [*turns_to(figure, way), (self.name, door)] for way, door in fitting}

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if target not in _doors_in_reach(world, figure):
            return "that door is not straight ahead of it"
        if (target in world.closed) != self.needs_closed:
            return f"the door is {'open' if self.needs_closed else 'already closed'}"
        return None


@rules.action
class Open(DoorAction):
    """A door is opened or closed from the square that faces it."""

    name, source = "open", STAND_IN
    help = "open the door beside it"
    does = "opens the door {target}"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return "opening doors is forbidden" if gait(world, figure).door is None else None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return gait(world, figure).door or 1

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set_door(target, open=True)
        draft.emit(DoorOpened(target))


@rules.action
class Close(DoorAction):
    name, source, needs_closed = "close", PRINTED, False
    help = "close the door beside it"
    does = "closes the door {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set_door(target, open=False)


class Equipment(ModelAction):
    """An action for a model that has at least one of the `stats`."""

    stats: tuple[str, ...]
    unequipped = "it is not so equipped"

    def is_for(self, world: World, figure: Figure) -> bool:
        return any(world.base(figure, stat) for stat in self.stats)

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) if self.is_for(world, figure) else self.unequipped


@rules.action
class Stand(ModelAction):
    name, source, does = "stand", PRINTED, "stands up"
    help, on_card = "get up; a move does this by itself", "stand up"

    def is_for(self, world: World, figure: Figure) -> bool:
        return core.PRONE in figure.marks or core.KNOCKED_DOWN in figure.marks

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if self.is_for(world, figure) else "it is not prone"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        pinned = _model_on_top(world, figure) and not _step_off_square(world, figure)
        return "another model is on top of it, and has no room to step off" if pinned else None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return world.stat(figure, "stand")

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if (other := _model_on_top(draft, figure)) and (square := _step_off_square(draft, figure)):
            draft.emit(Noted(f"{draft.who(other)} is thrown off, to {square}.", RULING))
            draft.update(other.id, at=square)
        draft.mark(figure.id, **{core.PRONE: 0, core.KNOCKED_DOWN: 0})


def _model_on_top(world: World, figure: Figure) -> Figure | None:
    return world.occupied.get(figure.at) if figure.at and core.PRONE in figure.marks else None


def _step_off_square(world: World, figure: Figure) -> str | None:
    """A free square for the model that stands on a prone one to step off to, behind it if possible."""
    board, here = core.grid(world), figure.location
    behind = board.ahead(here, turned(world.occupied[here].facing, 2))
    free = (at for at in open_neighbours(world, here) if at not in world.occupied)
    return min(free, key=lambda at: (at != behind, board.distance(here, at)), default=None)


def exit_squares(world: World, side: str) -> list[str]:
    """The squares by which a side leaves. Germans who leave by their entries may use a Hidden Tunnel too."""
    if core.is_two_player(world):
        place = IncursionSpec.of(world).muster_of(side).exit
    else:
        place = world.setting("exit_by") if side == world.setup.info.player else ""
    return [*squares_in(world, place), *(world[core.TUNNEL] if place == "entry-*" and side == core.GERMANS else ())]


@rules.action
class Exit(ModelAction):
    """Where a mission has an exit, leaving the board is one more step, off its edge."""

    name, source, does = "exit", RULING, "leaves the board"
    help = "go to the exit and leave the board"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(exit_squares(world, figure.side))

    def ways(self, world: World, figure: Figure) -> Mapping[str, Sequence[Act]]:
        return {"": [(GO, core.OFF)]} if self.is_for(world, figure) else {}

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.at not in exit_squares(world, figure.side):
            return "it is not on an exit"
        return "it must face the way out" if self._cost(world, figure) is None else None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return self._cost(world, figure) or 1

    def _cost(self, world: World, figure: Figure) -> int | None:
        if figure.at in world[core.TUNNEL]:
            return 1
        return _step_cost(world, figure, *AHEAD[turned(core.grid(world).inward(figure.location), 2)])

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        harm.leave(draft, figure.id)


class Attack(ModelAction):
    aim, wounding = "figure", True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [other.id for other in (*world.enemies(figure.side), *world.on_board(NEUTRAL))]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        on_board = figure.at and target != figure.id and world.standing(target)
        return None if on_board else "it and its target must both be on the board"

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        return strength(world, figure, world.figures[target], self.name).odds()

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        wounded = {"1": "wounded"} if harm.wounds_left(world, world.figures[target]) > 1 else {}
        return {DEAD: "dead", **wounded, MISS: "missed"}

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        attack(draft, figure.id, target, self.name, report_attacks(self._repeats(draft, figure, target)))

    def _repeats(self, draft: Draft, figure: Figure, target: str) -> int:
        """The number of these attacks that follow each other with nothing in between, this one included."""
        acted = next(event for event in draft.events if isinstance(event, Acted))
        more = next((n for n, act in enumerate(acted.rest) if act != (self.name, target)), len(acted.rest))
        return 1 if not more or watchers(draft, figure) else 1 + min(more, points_for(draft, figure, self.name))


@rules.action
class Melee(Attack):
    """A hand-to-hand blow costs 1 AP."""

    name, source, does = "melee", PRINTED, "attacks {target}"
    help = "strike hand to hand; add x2 to repeat it"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        victim = world.figures[target]
        if victim.side == figure.side:
            return "that is a friend"
        if core.PRONE in figure.marks and victim.at != figure.at:
            return "while prone it can strike only its own square"
        return None if in_reach(world, figure, victim.at) else f"{world.who(victim)} is out of its reach"


@rules.action
class Shoot(Equipment, Attack):
    """A shot costs 1 AP and rolls one damage die for each point of ROF."""

    name, source, does, needs_sight = "shoot", PRINTED, "shoots {target}", True
    help = "shoot; add x2 to repeat it or, at the table, miss, hit or dead if you have rolled"
    stats, unequipped = ("rof",), "it has no gun"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        victim = world.figures[target]
        if victim.side == figure.side:
            return "that is a friend"
        return None if sees(world, figure, victim.at) else f"it cannot see {world.who(victim)}"

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 0 if FREE_SHOT in figure.marks else 1


@rules.action
class Lend(ModelAction):
    """Tactical Fulcrum: during his activation, your Sarge may give AP to another model."""

    name, source, aim = "lend", PRINTED, "figure"
    friendly, help = True, "give the Sarge's AP to another model"
    does = "lends an AP to {target}"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(world.base(figure, "fulcrum"))

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [friend.id for friend in world.in_play(figure.side)] if self.is_for(world, figure) else ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        commanded = core.is_two_player(world) or figure.side == world.setup.info.player
        if not (figure.at and world.base(figure, "fulcrum") and commanded):
            return "only your Sarge lends AP, and only from on the board"
        return None if target != figure.id and target in self.targets(world, figure) else "that is no comrade of his"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if not ap_left(world, figure):
            return "he has no AP of his own left"
        return "that model has already acted" if core.ACTIVATED in world.figures[target].marks else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        grant_ap(draft, target, 1)


rules.note("The Sarge lends AP only to a model that has not yet acted this turn.", RULING)


def caught_in_blast(world: World, centre: str) -> list[Figure]:
    area = core.grid(world).blast(centre, world.closed)
    return [figure for figure in world.on_board() if figure.at in area]


def in_blast(centre: str) -> Callable[[World, Figure], bool]:
    """Return a test of whether a model is in the blast around `centre`."""
    return lambda world, victim: victim.at in core.grid(world).blast(centre, world.closed)


def landing(draft: Draft, figure: Figure, target: str) -> str:
    """The square that a grenade or a round lands on. With the setting `scatter`, it may be one square off."""
    if not (most := draft.setting("scatter")):
        return target
    board, face = core.grid(draft), draft.roll(D6, "scatter", figure.id, f"{most} or less lands one square off")
    beside = [square for square in board.blast(target, draft.closed) if square != target]
    square = beside[pick_by_die(draft, "where it lands", beside)[0]] if face <= most and beside else target
    draft.emit(Noted(f"Scatter: rolled {face}, so it lands at {square}.", STAND_IN))
    return square


def explode(draft: Draft, figure: Figure, do: str, centre: str, aimed: str = "") -> Sequence[Figure]:
    """Return the models that a blast hits. The attacker is last, since a dead model makes no more rolls."""
    draft.replaced(Exploding(figure.id, do, centre, aimed or centre))
    caught = (victim for victim in caught_in_blast(draft, centre) if not draft.ban(victim, BLASTED))
    return sorted(caught, key=lambda victim: victim.id == figure.id)


def blast_squares(world: World, figure: Figure) -> list[str]:
    """The squares on which a blast would catch an enemy, or one of the mission's `blast_targets`."""
    board, targets = core.grid(world), IncursionSpec.of(world).blast_targets
    prey = [other.at for other in (*world.enemies(figure.side), *world.on_board(NEUTRAL)) if other.at]
    areas = (board.blast(square, world.closed) for square in (*prey, *squares_in(world, targets)))
    return list(dict.fromkeys(square for area in areas for square in area))


def grenades_left(world: World, figure: Figure) -> int:
    return int(world.base(figure, "grenades")) - figure.mark(THROWN)


@rules.action
class Grenade(ModelAction):
    """A grenade costs 2 AP and lands on a square in sight. Its 3x3 blast, cut short by walls, hits friends too."""

    name, source, aim, blast = "grenade", PUBLIC, "square", True
    help = "throw a grenade"
    ap, does = 2, "throws a grenade at {target}"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(world.base(figure, "grenades"))

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return blast_squares(world, figure) if figure.at and grenades_left(world, figure) > 0 else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if grenades_left(world, figure) <= 0:
            return "it has no grenade"
        if max(map(abs, core.grid(world).offset(figure.location, target))) > world.setting("grenade_range"):
            return f"{target} is out of range"
        return None if sees(world, figure, target) else f"it cannot see {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, thrown=figure.mark(THROWN) + 1)
        for victim in explode(draft, figure, self.name, centre := landing(draft, figure, target), target):
            attack(draft, figure.id, victim.id, self.name, within=in_blast(centre))


@rules.action
class Detonate(Equipment):
    """A Bomberzombie sets off its mine for 1 AP. The blast takes no bonus from cards, and destroys it."""

    name, source, does = "detonate", PRINTED, "detonates"
    help = "set off a mine"
    stats, unequipped = ("kaboom",), "it carries no mine"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        for victim in explode(draft, figure, self.name, figure.location):
            if victim.id != figure.id:
                attack(draft, figure.id, victim.id, self.name, within=in_blast(figure.location))
        harm.kill(draft, figure.id, self.name)
