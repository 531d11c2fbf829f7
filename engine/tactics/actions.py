"""Actions: the things that a figure can be told to do. A game declares them, and the engine does the rest."""

from collections.abc import Iterable, Mapping, Sequence

from opfor.engine.core import Draft, Figure, World
from opfor.engine.core.sources import Source

Act = tuple[str, str]
"""An action's name and its target."""
MOVE, GO = "move", "go"
"""`go FIGURE LOCATION` is a command in every game. It is carried out as `move`, or as a route of actions."""


class Action:
    """Something that a figure can do. A subclass's docstring is its line in the briefing and the help."""

    name: str
    source: Source
    aim = ""
    """What its target is: "square", "facing", "figure", "door", a "choice" among its own `targets`, or "" for none."""
    does = "does {name}"
    """What the figure does, in words. "{target}" stands for the location, door or figure that it is aimed at."""
    side = ""
    """The only side that may do it, if not every side may."""
    help = ""
    """Its line in the help, where the docstring is too long."""
    friendly = False
    """True if the figure that it is aimed at is a friend."""
    whole_location = False
    """True if it is aimed at every figure in a location, so that any one of them will do as its target."""
    blast = False
    """True for an attack that is aimed at a location."""
    by_anyone = False
    """True if it makes no difference which figure does it, so that the player need not say."""
    wounding = False
    """True if a number of wounds may be reported as its outcome."""
    needs_sight = False
    """True for an attack at range. Reporting one declares that the figure sees its target."""
    offered = True
    """False for a step of a move. The player says where the figure goes, and the game works out the steps."""
    announced = True
    """False if it raises no `Acted` event, because it tells of itself as it is performed."""

    # Is it allowed?

    def is_for(self, world: World, figure: Figure) -> bool:
        """False if the figure has no use for it at all, as when it lacks the weapon."""
        return True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        """The targets worth considering. `refusal` has the last word on each."""
        return ("",)

    def ways(self, world: World, figure: Figure) -> Mapping[str, Sequence[Act]]:
        """For each target that a player may pick, the actions that it takes, such as a turn and then this one."""
        return {target: [(self.name, target)] for target in self.targets(world, figure)}

    on_card = ""
    """How a behaviour card tells an enemy to take it, such as "work on the bomb, if it is in the bomb room"."""

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        """The reason that the action makes no sense, even as a report from the table, or None."""
        return None if figure.at else "it is not on the board"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        """The reason that the rules forbid the action, apart from its cost, or None."""
        return None

    def doubt(self, world: World, figure: Figure, target: str) -> str | None:
        """The warning to give when the action is reported from the table. It is carried out all the same."""
        return fault(world, figure, self.name, target)

    # Paying

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 1

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        """The reason that the figure cannot pay, or None."""
        return None

    def pay(self, draft: Draft, figure: Figure, target: str, cost: int) -> None:
        """Take the cost, or as much of it as the figure has."""

    # Doing it

    def words(self, world: World, figure: Figure, target: str) -> str:
        """What the figure does, to follow its name: "opens the door"."""
        aimed_at = world.who(world.figures[target]) if self.aim == "figure" else target
        return self.does.format(name=self.name, target=aimed_at)

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str | None, str]:
        """Where the figure is afterwards, and its facing."""
        return figure.at, figure.facing

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        """For an attack, the chance of no wound, one wound, and so on."""
        return ()

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        """What a player who has already rolled for it may report, each with its label."""
        return {}

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        """Carry it out. It has been checked and paid for."""


def actions_in(world: World) -> Mapping[str, Action]:
    """The mission's actions, by name."""
    return world.setup.rules.actions


def why_not(world: World, figure: Figure, do: str, target: str = "") -> str | None:
    """Why an action is not allowed, by a ban or by its own terms. Its cost is not considered."""
    action: Action = world.setup.rules.actions[do]
    if action.side not in ("", figure.side):
        return "that is not for its side"
    reason = action.impossible(world, figure, target) or world.ban(figure, do, target)
    return reason or action.refusal(world, figure, target)


def fault(world: World, figure: Figure, do: str, target: str = "") -> str | None:
    """Why an action is not allowed, or cannot be paid for."""
    action: Action = world.setup.rules.actions[do]
    return why_not(world, figure, do, target) or action.shortfall(world, figure, action.cost(world, figure, target))


def posed_for(world: World, figure: Figure, acts: Sequence[Act]) -> Figure:
    """A figure as it will stand when it comes to the last of some actions."""
    for do, target in acts[:-1]:
        at, facing = actions_in(world)[do].pose(world, figure, target)
        figure = figure._replace(at=at, facing=facing)
    return figure


def open_ways(world: World, figure: Figure, action: Action) -> dict[str, Sequence[Act]]:
    """The `ways` of an action that the rules allow, whatever they cost."""
    return {
        target: acts
        for target, acts in action.ways(world, figure).items()
        if acts[-1][0] == GO or not why_not(world, posed_for(world, figure, acts), *acts[-1])
    }
