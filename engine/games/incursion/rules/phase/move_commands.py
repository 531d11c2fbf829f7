"""Routes for the `go` command. The player names the last square, and is asked the way only if reaction fire differs."""

from collections.abc import Sequence
from itertools import islice

from opfor.engine.core import Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Corrected, Warned
from opfor.engine.core.trackers import Names
from opfor.engine.games.incursion.rules import floors, movement
from opfor.engine.games.incursion.rules.actions import exit_squares
from opfor.engine.games.incursion.rules.core import OFF, REACTION_FIRE, TUNNEL, grid
from opfor.engine.games.incursion.rules.points import ap_left, points_for
from opfor.engine.tactics.actions import GO, Act, actions_in, fault
from opfor.engine.tactics.executor import as_given
from opfor.engine.tactics.orders import acts_in, check_form, order
from opfor.maps.errors import InputError
from opfor.maps.grid.poses import Goal, Leg, Path
from opfor.maps.grid.squares import FACINGS

NEXT_ORDER = Names("next-order")

MOVEMENT = ("enter", "stand", "move", "turn", "open", *floors.LADDER_MOVES)
_SLACK, _MOST_TRIED, _MOST_OFFERED = 4, 400, 4


def goals_of(world: World, figure: Figure, where: tuple[str, ...]) -> tuple[Goal, ...]:
    """The goal poses for `where`: a square and perhaps a facing, or `OFF`, which prefers an exit that is open."""
    if where[0] == OFF:
        exits = exit_squares(world, figure.side)
        usable = [square for square in exits if not world.ban(figure._replace(at=square), "exit")]
        tunnels = [square for square in usable or exits if square in world[TUNNEL]]
        return (*movement.exit_goals(grid(world), usable or exits), *movement.goals_on(grid(world), tunnels))
    return (Goal(where[0], where[1]),) if len(where) > 1 else movement.goals_on(grid(world), where)


def cheapest(world: World, figure: Figure, where: tuple[str, ...], *, reported: bool) -> Path | None:
    """The cheapest path to `where`.

    A `reported` move that the model could not pay for goes through other models, which have probably died or moved.
    """
    mover, goals = movement.RoutePlanner(world, figure), goals_of(world, figure, where)
    paths = mover.paths(goals) or floors.paths_by_ladder(world, figure, goals)
    if reported and (not paths or paths[0].cost > points_for(world, figure, "move")):
        direct = mover.paths(goals, through_models=True)
        direct = direct or floors.paths_by_ladder(world, figure, goals, through_models=True)
        paths = direct if direct and (not paths or direct[0].cost < paths[0].cost) else paths
    return paths[0] if paths else None


def attack(world: World, figure: Figure, victim: Figure) -> Option:
    """The order to attack for as long as a model's AP last: by shooting if it can, or else by closing in."""
    legs, do = tuple[Leg, ...](), "shoot"
    if fault(world, figure, do, victim.id):
        paths, do = movement.RoutePlanner(world, figure).paths(movement.melee_goals(world, victim.location)), "melee"
        if not paths or paths[0].cost > ap_left(world, figure):
            raise InputError(f"by our board, {world.who(figure)} cannot get to {world.who(victim)} in this turn.")
        legs = paths[0].legs
    spare = ap_left(world, figure) - sum(leg.cost for leg in legs)
    times = spare // max(1, actions_in(world)[do].cost(world, figure, victim.id))
    return order(figure, [*movement.acts_of(legs), *[(do, victim.id)] * max(times, not legs)])


def reach(world: World, figure: Figure) -> dict[str, str]:
    """The squares that a model can pay to reach, each with its cost. A cost that needs CP has a plus sign."""
    costs: dict[str, int] = {}
    points = points_for(world, figure, "move")
    by_ladder = ((trip.cost, onward) for trip, onward in floors.ladder_trips(world, figure))
    for spent, mover in [(0, movement.RoutePlanner(world, figure)), *by_ladder]:
        for (square, _), cost in mover.reachable(points - spent):
            costs[square] = min(spent + cost, costs.get(square, spent + cost))
    ap = ap_left(world, figure)
    return {square: f"{cost}{'+' * (cost > ap)}" for square, cost in costs.items() if square != figure.at}


def go(world: World, figure: Figure, square: str) -> Option:
    """The order for a drag to a square. The model ends facing the way it travelled, though a sidestep may cost less."""
    path = cheapest(world, figure, (square,), reported=world.setup.mode.at_table)
    legs = path.legs if path else ()
    squares = [figure.at, *(leg.square for leg in legs if leg.do not in ("turn", "open", "stand"))]
    if path and len(squares) > 1 and (previous := squares[-2]):
        board = grid(world)
        way = next((way for way in FACINGS if board.ahead(previous, way) == square), None)
        facing = way and cheapest(world, figure, (square, way), reported=False)
        if way and facing and (world.setup.mode.at_table or facing.cost <= points_for(world, figure, "move")):
            return Option("go", (figure.id, square, way))
    return Option("go", (figure.id, square))


def plan(draft: Draft, go: Option, reported: bool) -> Sequence[Act]:
    """The actions that an order takes. For `go`, they are its route."""
    if go.do != GO:
        return as_given(draft, go, reported)
    figure_id, where = go.args[0], go.args[1:]
    answer = draft.answer_to(_which_route, figure_id, where, reported)
    if (figure := draft.figures[figure_id]).gone:
        return ()
    if answer:
        acts = list(acts_in(answer.option))
    elif path := cheapest(draft, figure, where, reported=reported):
        acts = movement.acts_of(path.legs)
    else:
        draft.emit(Warned(f"By our board {draft.who(figure)} has no route there. Going by the table."))
        if where[0] != OFF:
            draft.update(figure_id, at=where[0], facing=(*where, figure.facing or "N")[1], entry="")
            draft.emit(Corrected(f"{draft.who(figure)} is now at {where[0]}."))
        acts = []
    return (*acts, *[("exit", "")] * (where[0] == OFF))


def _which_route(world: World, figure_id: str, where: tuple[str, ...], reported: bool) -> "WhichRoute | None":
    figure = world.figures[figure_id]
    if figure.gone or not any(REACTION_FIRE in enemy.marks for enemy in world.enemies(figure.side)):
        return None
    if (best := cheapest(world, figure, where, reported=reported)) is None or not best.legs:
        return None
    budget = min(best.cost + _SLACK, max(best.cost, points_for(world, figure, "move")))
    routes: dict[int, Option] = {}
    for path in (
        best,
        *islice(movement.RoutePlanner(world, figure).variants(goals_of(world, figure, where), budget), _MOST_TRIED),
    ):
        acts = movement.acts_of(path.legs)
        shots = [square for square, _ in movement.shots_along(world, figure, acts)]
        # A dearer route is likely only if it draws less fire.
        if len(shots) not in routes and (path.cost == best.cost or len(shots) < min(routes)):
            squares = " ".join(leg.square for leg in path.legs if leg.do in ("move", "enter"))
            fire = f"shot at on {', '.join(shots)}" if shots else "never shot at"
            routes[len(shots)] = order(figure, acts, f"by {squares}: {path.cost} AP, {fire}")
    options = list(routes.values())[:_MOST_OFFERED]
    return WhichRoute(world, figure, where, options) if len(options) > 1 else None


class WhichRoute(Choose):
    def __init__(self, world: World, figure: Figure, where: tuple[str, ...], routes: list[Option]) -> None:
        prompt = f"{world.who(figure)} may cross reaction fire. Which way?"
        super().__init__(f"route:{figure.id}", figure.side, prompt, routes, default=routes[0], figure=figure.id)
        self.world, self.where = world, where

    @property
    def usage(self) -> list[tuple[str, str]]:
        numbered = [(str(number), option.label) for number, option in enumerate(self.options, 1)]
        return [*numbered, ("via SQUARE...", "another way")]

    def check(self, option: Option, *, reported: bool = False) -> None:
        check_route(self.world, self.world.figures[self.figure], option)

    def read(self, text: str) -> Option:
        word, *squares = text.split() or ["1"]
        if word in map(str, range(1, len(self.options) + 1)):
            return self.options[int(word) - 1]
        if word.lower() != "via" or not squares:
            raise InputError(f"give a number from 1 to {len(self.options)}, or 'via' and the squares that it passed.")
        figure = self.world.figures[self.figure]
        return order(figure, route_via(self.world, figure, [*map(self.world.board.locate, squares)], self.where))


def check_route(world: World, figure: Figure, option: Option) -> None:
    if not all(part.do in MOVEMENT for part in (option, *option.then)):
        raise InputError(f"{option.name!r} is not a route.")
    check_form(world, figure, option)


def route_via(world: World, figure: Figure, squares: Sequence[str], where: tuple[str, ...]) -> list[Act]:
    """The cheapest actions that take a model through some squares in turn, and then to `where`."""
    acts = list[Act]()
    for stop in [*((square,) for square in squares), where]:
        if (path := cheapest(world, figure, stop, reported=False)) is None:
            raise InputError(f"there is no route on to {stop[0]}.")
        acts += (more := movement.acts_of(path.legs))
        world, figure = [(world, figure), *movement.after_each_action(world, figure, more)][-1]
    return acts
