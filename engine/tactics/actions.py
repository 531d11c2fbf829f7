"""Actions: the things that a figure can be told to do."""

from collections.abc import Iterable, Mapping, Sequence

from opfor.engine.core.draft import Draft
from opfor.engine.core.figures import Figure
from opfor.engine.core.sources import Source
from opfor.engine.core.world import World


class Action:
    """Something that a figure can do. Its docstring is its line in the briefing and the help."""

    name: str
    source: Source
    aim = ""
    """What its target is: "square", "facing", "figure", "door", a "choice" among its own `targets`, or "" for none."""
    friendly = False
    """Whether the figure that it is aimed at is a friend."""
    whole_location = False
    """Whether it is aimed at every figure in a location, so that any one of them will do as its target."""
    help = ""
    """Its line in the help, where the docstring is too long."""
    side = ""
    """The only side that may do it, if not every side may."""
    announced = True
    """False for one that only leads to other actions, which are told instead."""

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        """Targets worth considering. `refusal` has the last word on each."""
        return ("",)

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        """Why it makes no sense, even as a report from the table."""
        return None if figure.at else "it is not on the board"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        """Why the rules do not allow it, cost apart. A report from the table gets this as a warning."""
        return None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 1

    def words(self, world: World, figure: Figure, target: str) -> str:
        """What the figure does, to follow its name: "opens the door"."""
        return f"does {self.name}"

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
        """Everything but the paying and the change of pose."""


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
