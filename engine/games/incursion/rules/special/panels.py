"""Generator Control Panels that a mission tells apart, as the places `gcp-1`, `gcp-2` and so on."""

from collections.abc import Sequence

from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules.actions import Switch
from opfor.engine.games.incursion.rules.movement import walk_to

PANELS = "gcp-*"


class PanelSwitch(Switch):
    """An action that operates a panel. Only the `live` panels can be operated."""

    place, does = PANELS, "hits the switch"
    spent: str
    """The reason that is given for a panel that is not live."""

    def live(self, world: World, figure: Figure) -> Sequence[str]:
        raise NotImplementedError

    def panel(self, world: World, figure: Figure) -> str:
        """The panel that a model faces or, for a report that does not fit our board, the nearest one."""

        def steps(name: str) -> float:
            return walk_to(world, world.place(name))[figure.location]

        return self.faced_place(world, figure) or min(world.places(PANELS), key=steps, default="")

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        reason = super().impossible(world, figure, target)
        return reason or (None if self.panel(world, figure) in self.live(world, figure) else self.spent)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if self.faced_place(world, figure) else "it must be straight beside a GCP, and facing it"
