"""Generator Control Panels that a mission tells apart, as the places `gcp-1`, `gcp-2` and so on."""

from collections.abc import Mapping, Sequence

from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.rules.actions import ModelAction, turns_to
from opfor.engine.games.incursion.rules.movement import step_ahead, steps_to_squares
from opfor.engine.tactics.actions import Act
from opfor.maps.grid.squares import FACINGS

PANELS = "gcp-*"


def _panel_ahead(world: World, figure: Figure) -> str | None:
    ahead = step_ahead(world, figure.location, figure.facing)
    return next((panel for panel in world.places(PANELS) if ahead in world.place(panel)), None)


class PanelSwitch(ModelAction):
    """An action that operates a panel from the square that faces it. Only the `live` panels can be operated."""

    does = "hits the switch"
    spent: str
    """The reason that is given for a panel that is not live."""

    def live(self, world: World, figure: Figure) -> Sequence[str]:
        raise NotImplementedError

    def panel(self, world: World, figure: Figure) -> str:
        """The panel that a model faces or, for a report that does not fit our board, the nearest one."""

        def steps(name: str) -> float:
            return steps_to_squares(world, world.place(name))[figure.location]

        return _panel_ahead(world, figure) or min(world.places(PANELS), key=steps, default="")

    def ways(self, world: World, figure: Figure) -> Mapping[str, Sequence[Act]]:
        facings = FACINGS if figure.at and world.places(PANELS) else ()
        turns = (turns_to(figure, way) for way in facings if _panel_ahead(world, figure._replace(facing=way)))
        return {"": [*min(turns, key=len, default=[]), (self.name, "")]} if facings else {}

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        reason = super().impossible(world, figure, target)
        return reason or (None if self.panel(world, figure) in self.live(world, figure) else self.spent)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if _panel_ahead(world, figure) else "it must be straight beside a GCP, and facing it"
