"""Orders as a player taps and drags them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.setup import Mode
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules import floors
from opfor.engine.games.incursion.rules.actions import Attack, DoorAction, Switch, exit_squares
from opfor.engine.games.incursion.rules.attacks import DEAD, MISS, strength
from opfor.engine.games.incursion.rules.core import grid
from opfor.engine.games.incursion.rules.movement import Mover
from opfor.engine.games.incursion.rules.phase import journeys
from opfor.engine.games.incursion.rules.phase.phrases import door_acts
from opfor.engine.games.incursion.rules.points import ap_left, points_for
from opfor.engine.tactics.actions import Action, actions_in, why_not
from opfor.engine.tactics.commands import Offer
from opfor.engine.tactics.harm import wounds_left
from opfor.engine.tactics.orders import Act, order
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import COMPASS, FACINGS, quarter_turns


def reach(world: World, figure: Figure) -> dict[str, str]:
    """A cost that takes CP as well has a plus sign."""
    costs: dict[str, int] = {}
    points = points_for(world, figure, "move")
    for spent, mover in [(0, Mover(world, figure)), *((trip.cost, on) for trip, on in floors.trips(world, figure))]:
        for (square, _), cost in mover.reachable(points - spent):
            costs[square] = min(spent + cost, costs.get(square, spent + cost))
    ap = ap_left(world, figure)
    return {square: f"{cost}{'+' * (cost > ap)}" for square, cost in costs.items() if square != figure.at}


def go(world: World, figure: Figure, square: str) -> Option:
    """The cheapest route may end on a step sideways or back. A miniature that is dragged ends facing its travel."""
    path = journeys.cheapest(world, figure, (square,), reported=world.setup.mode is Mode.TABLE)
    squares = [
        figure.at,
        *(leg.square for leg in (path.legs if path else ()) if leg.do not in ("turn", "open", "stand")),
    ]
    if path and len(squares) > 1 and (previous := squares[-2]):
        board = grid(world)
        way = next((way for way in FACINGS if board.ahead(previous, way) == square), None)
        facing = way and journeys.cheapest(world, figure, (square, way), reported=False)
        if way and facing and (world.setup.mode is Mode.TABLE or facing.cost <= points_for(world, figure, "move")):
            return Option("go", (figure.id, square, way))
    return Option("go", (figure.id, square))


def offers(world: World, figure: Figure, check: Callable[..., None]) -> list[Offer]:
    """Those that the rules allow. At the table, AP are the player's own business."""
    found = []
    for offer in _candidates(world, figure) if figure.at else ():
        with suppress(InputError):
            check(offer.option, reported=True)
            found.append(offer)
    return found


def _candidates(world: World, figure: Figure) -> Iterator[Offer]:
    for way in FACINGS:
        if turns := quarter_turns(figure.facing or way, way):
            yield Offer(
                order(figure, [("turn", turn) for turn in turns], f"face {COMPASS[way]}"), "turn", "facing", way
            )
    if exit_squares(world, figure.side) and not world.ban(figure, "exit"):
        path = journeys.cheapest(world, figure, (journeys.OFF,), reported=False)
        if path and path.cost <= points_for(world, figure, "move"):
            yield Offer(Option("go", (figure.id, journeys.OFF), label="leave the board"), "exit")
    for do, action in actions_in(world).items():
        if do not in ("enter", "move", "turn", "exit"):
            for acts in _ways(world, figure, action):
                yield _offer(world, figure, action, acts)


def _ways(world: World, figure: Figure, action: Action) -> Iterator[list[Act]]:
    """Each legal use of an action, after any turn that a door or a switch needs."""
    if isinstance(action, DoorAction):
        ways = []
        for door in (name for name, door in world.board.doors.items() if figure.at in door.between):
            with suppress(InputError):
                ways.append(door_acts(world, figure, action, [door]))
    elif isinstance(action, Switch) and world.places(action.place):
        ways = [[*(("turn", way) for way in action.turns_needed(world, figure)), (action.name, "")]]
    else:
        ways = [[(action.name, target)] for target in action.targets(world, figure)]
    for acts in ways:
        turned = figure._replace(facing=acts[-2][1]) if len(acts) > 1 else figure
        if not why_not(world, turned, *acts[-1]):
            yield acts


def _offer(world: World, figure: Figure, action: Action, acts: list[Act]) -> Offer:
    do, target = acts[-1]
    offer = partial(
        Offer, order(figure, acts, action.words(world, figure, target)), do, action.aim.replace("choice", ""), target
    )
    if not isinstance(action, Attack):
        return offer()
    victim = world.figures[target]
    outcomes = {DEAD: "dead", **({"1": "wounded"} if wounds_left(world, victim) > 1 else {}), MISS: "missed"}
    reports = [Option("report", (figure.id, do, target, outcome), label=label) for outcome, label in outcomes.items()]
    return offer(strength(world, figure, victim, do).odds(), reports if world.setup.mode is Mode.TABLE else ())
