"""What a commando can do, and the adrenaline that it costs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Choose, Draft, Figure, Option, Tracker, World
from opfor.engine.core.events import Noted, Warned
from opfor.engine.core.figures import ACTIVATED
from opfor.engine.games.level7.rules import attacks, core, dodging, doors, downed, rooms, walking
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, MOVES, rules
from opfor.engine.games.level7.rules.ground import Ground, grid
from opfor.engine.tactics.actions import Action, why_not
from opfor.maps.grid.reach import RouteStep, cost_to_reach

ACTING = Tracker[str]("acting", "")
"""The commando whose turn it is."""
_ANY_DISTANCE = 60


class CommandoAction(Action):
    """A commando's action, which costs adrenaline."""

    side = COMMANDOS

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return "it is downed" if DOWNED in figure.marks else super().impossible(world, figure, target)

    def doubt(self, world: World, figure: Figure, target: str) -> str | None:
        return why_not(world, figure, self.name, target)

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        room = adrenaline_left(world, figure)
        return f"that takes {cost} adrenaline, and its stance has room for {room}" if cost > room else None

    def pay(self, draft: Draft, figure: Figure, target: str, cost: int) -> None:
        """Add the adrenaline, and end the turn of the commando who acted before."""
        if draft[ACTING] not in ("", figure.id) and draft.standing(draft[ACTING]):
            draft.mark(draft[ACTING], **{ACTIVATED: 1})
        draft.set(ACTING, figure.id)
        draft.mark(figure.id, **{core.ADRENALINE: figure.mark(core.ADRENALINE) + cost})


def adrenaline_left(world: World, commando: Figure) -> int:
    """The adrenaline that a commando may still gain in its stance."""
    return max(0, int(core.stance(world, commando).get("adrenaline", 0)) - commando.mark(core.ADRENALINE))


def cost_of_moves(world: World, commando: Figure, moves: int) -> int:
    """The adrenaline for a commando's next `moves` move actions, whether combined or made one by one."""
    free, tokens = core.stance(world, commando).get("free_moves", 0), world.setting("move_tokens")
    made = commando.mark(MOVES)
    return sum(1 + (move >= tokens) - (move < free) for move in range(made, made + moves))


def moves_within(world: World, commando: Figure, adrenaline: int) -> int:
    moves = 0
    while cost_of_moves(world, commando, moves + 1) <= adrenaline:
        moves += 1
    return moves


class Route(NamedTuple):
    """A commando's route, and the number of move actions that it takes."""

    moves: int
    paces: list[RouteStep]


def _spaces_to_avoid(ground: Ground, commando: Figure, square: str) -> int:
    """The spaces that a commando would rather not cross on its way to a square."""
    ends = ground.under(ground.moved(commando, square)) | ground.under(commando)
    way_out = ground.place(ground.world.setting("exit_by"))
    return (walking.hazards(ground) | (0 if way_out & ends else way_out)) & ~ends


def find_route(ground: Ground, commando: Figure, square: str, *, wary: bool) -> Route | None:
    """The route to a square in the fewest move actions. A `wary` route avoids gas, perils and the exit."""
    goal, speed = ground.moved(commando, square), max(1, core.speed(ground.world, commando))
    avoiding = _spaces_to_avoid(ground, commando, square) if wary else 0
    for points in (3 * speed, _ANY_DISTANCE):
        reach = ground.reach(commando, points, avoiding)
        if (cost := cost_to_reach(reach, ground.bits.bit[goal.location])) is not None:
            return Route(-(-cost // speed), reach.route(goal.location))
    return None


def best_route(ground: Ground, commando: Figure, square: str) -> Route | None:
    """The route to a square. It goes round hazards if that takes no more move actions."""
    direct = find_route(ground, commando, square, wary=False)
    if not direct or not _spaces_to_avoid(ground, commando, square):
        return direct
    wary = find_route(ground, commando, square, wary=True)
    return wary if wary and wary.moves <= direct.moves else direct


@rules.action
class Move(CommandoAction):
    """A move action flips one of three move tokens, and costs 1 adrenaline, or 2 once all are red. A free move costs 1
    less. A combined move is several as one action, at their total cost. The Timer Phase turns the tokens back."""

    name, source, aim, help = "move", PRINTED, "square", "move there; OpFor counts the move actions"
    announced = False
    does = "moves to {target}"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        there = Ground(world).moved(figure, target).footprint == figure.footprint
        return super().impossible(world, figure, target) or ("it is already there" if there else None)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        ground = Ground(world)
        if not ground.room_for(figure) & ground.bits.bit[ground.moved(figure, target).location]:
            return "there is no room there"
        return None if find_route(ground, figure, target, wary=False) else "a closed door or an enemy is in the way"

    def cost(self, world: World, figure: Figure, target: str) -> int:
        way = find_route(Ground(world), figure, target, wary=False)
        return cost_of_moves(world, figure, way.moves if way else 1)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        ground = Ground(draft)
        if not (way := best_route(ground, figure, target)):
            goal = ground.moved(figure, target)
            way = Route(1, [RouteStep(goal.footprint, ground.board.offset(figure.location, goal.location))])
            draft.emit(Warned(f"We count that as one move action. Add any more with: exert {figure.id}"))
            draft.then(rooms.reveal)
        elif draft.setup.mode.at_table and (longer := _ask_for_detour(draft, ground, figure, target, way)):
            extra = cost_of_moves(draft, figure, longer.moves) - cost_of_moves(draft, figure, way.moves)
            figure, way = draft.mark(figure.id, **{core.ADRENALINE: figure.mark(core.ADRENALINE) + extra}), longer
        walking.walk(draft, draft.mark(figure.id, **{MOVES: figure.mark(MOVES) + way.moves}), way.paces)


def _ask_for_detour(draft: Draft, ground: Ground, commando: Figure, square: str, direct: Route) -> Route | None:
    """The longer way round a hazard, if the player says that they took it."""
    wary = find_route(ground, commando, square, wary=True) if _spaces_to_avoid(ground, commando, square) else None
    if not wary or wary.moves <= direct.moves:
        return None
    through, around = Option("through", label="through it"), Option("around", label="the long way round")
    crossed = "the gas or peril" if any(walking.hazards_met(draft, commando, direct.paces)) else "the exit"
    prompt = f"Did {draft.who(commando)} go through {crossed}?"
    question = Choose(f"route:{commando.id}", COMMANDOS, prompt, [through, around], default=through)
    answer = draft.ask(lambda world: question if world.standing(commando.id) == commando else None)
    return wary if answer == around else None


@rules.action
class ChangeStance(CommandoAction):
    """Each commando picks one of three stances before any acts. It sets Speed, Defenses and the most adrenaline."""

    name, source, aim, help = "stance", PUBLIC, "choice", "take stance 1, 2 or 3; it is kept until you change it"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return "1", "2", "3"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if target == str(world.base(figure, "stance")):
            return "it is already in that stance"
        return "stances are picked before anyone acts" if world[ACTING] and not world.setup.mode.at_table else None

    def doubt(self, world: World, figure: Figure, target: str) -> str | None:
        return None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 0

    def pay(self, draft: Draft, figure: Figure, target: str, cost: int) -> None:
        """Do nothing, since picking a stance begins nobody's turn."""

    def words(self, world: World, figure: Figure, target: str) -> str:
        title = core.stance_title(world, core.stance_card(world, figure, int(target)))
        return f"takes stance {target}, {title}".removesuffix(f", stance {target}")

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.update(figure.id, stats={**figure.stats, "stance": int(target)})


@rules.action
class Shoot(CommandoAction):
    name, source, aim, verb, melee = "shoot", STAND_IN, "figure", "shoots", False
    wounding = needs_sight = True
    help = "shoot; at the table, add miss, hit, hit N (wounds) or dead if you have rolled"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [other.id for other in world.on_board() if other.side != COMMANDOS]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        gone = target not in self.targets(world, figure)
        return super().impossible(world, figure, target) or ("that is no enemy on the map" if gone else None)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        ground = Ground(world)
        if ground.shots(figure, 1 if self.melee else world.stat(figure, "range")) & ground.under(world.figures[target]):
            return None
        return "that is not adjacent" if self.melee else "that is out of its sight or range"

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(world.setting("attack_cost"))

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"{self.verb} {world.who(world.figures[target])}"

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        return attacks.strength(Ground(world), figure, world.figures[target], self.melee).odds

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        return attacks.outcomes(world, world.figures[target], world.stat(figure, "damage"))

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        dodging.attack_with_dodge(draft, figure.id, target, self.melee)


@rules.action
class Strike(Shoot):
    name, verb, melee, help = "strike", "strikes", True, "attack an adjacent enemy in melee"
    needs_sight = False


@rules.action
class Open(CommandoAction):
    name, source, aim, help = "open", STAND_IN, "door", "try the door beside it; OpFor turns its marker over"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        beside = [door for door in sorted(world.closed) if {*world.board.doors[door].between} & {*figure.footprint}]
        return {doors.doorway_of(world, door): door for door in beside}.values()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) or (None if target in world.closed else "it is open")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        board = grid(world)
        beside = doors.doorway_squares(board, doors.doorway_of(world, target)) & board.bits.mask(figure.footprint)
        return None if beside else "it is not beside that door"

    def cost(self, world: World, figure: Figure, target: str) -> int:
        extra = doors.known_obstacle(world, doors.doorway_of(world, target)).get("adrenaline", 0)
        return int(world.setting("door_cost") + extra)

    def words(self, world: World, figure: Figure, target: str) -> str:
        name = doors.known_obstacle(world, doorway := doors.doorway_of(world, target)).get("name", "door")
        return f"tries the {name} {doorway}"

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        skill = doors.known_obstacle(world, doors.doorway_of(world, target)).get("skill", "none")
        return {} if skill == "none" else attacks.CHALLENGE_OUTCOMES

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        doors.try_door(draft, figure.id, doors.doorway_of(draft, target))


class _Aid(CommandoAction):
    source, aim, friendly = STAND_IN, "figure", True

    def needs_it(self, figure: Figure) -> bool:
        raise NotImplementedError

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [other.id for other in world.on_board(COMMANDOS) if self.needs_it(other)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        needless = target not in self.targets(world, figure)
        return super().impossible(world, figure, target) or ("that figure has no need of it" if needless else None)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        ground = Ground(world)
        return None if ground.adjacent(figure, ground.under(world.figures[target])) else "that is not adjacent"

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(world.setting("aid_cost"))

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"{self.name}s {'itself' if target == figure.id else world.who(world.figures[target])}"


@rules.action
class Heal(_Aid):
    """Use up a medkit, on an adjacent commando or on oneself."""

    name = "heal"

    def needs_it(self, figure: Figure) -> bool:
        return figure.wounds > 0 and DOWNED not in figure.marks

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return super().refusal(world, figure, target) if world.base(figure, "medkits") else "it has no medkit left"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        figure = draft.figures[figure.id]
        draft.update(figure.id, stats={**figure.stats, "medkits": max(0, draft.base(figure, "medkits") - 1)})
        healed = draft.update(target, wounds=max(0, draft.figures[target].wounds - draft.stat(figure, "medic")))
        draft.emit(Noted(f"{draft.who(healed)} now has {draft.setup.info.wounds(healed.wounds)}.", STAND_IN))


@rules.action
class Revive(_Aid):
    """Get an adjacent downed commando back on its feet."""

    name = "revive"

    def needs_it(self, figure: Figure) -> bool:
        return DOWNED in figure.marks

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        revived = downed.revive(draft, draft.figures[target])
        draft.emit(Noted(f"{draft.who(revived)} stands, with {draft.setup.info.wounds(revived.wounds)}.", STAND_IN))


@rules.action
class Exert(CommandoAction):
    """At the table, add 1 adrenaline for anything that OpFor does not model, such as a kit or an investigation."""

    name, source = "exert", STAND_IN
    does = "gains 1 adrenaline"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if world.setup.mode.at_table else "that is for the table"
