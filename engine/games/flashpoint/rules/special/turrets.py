"""Defense Turrets, for the missions that have them. Each gives the place `scanner`, and the setting `turret_tn`."""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, Draft, Figure, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import DEAD
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import Task
from opfor.engine.games.flashpoint.rules.core import TURRET
from opfor.engine.games.flashpoint.rules.phases.enemies import deal_cards, give_orders

rules = Rules()


def _deal_their_card(draft: Draft) -> None:
    deal_cards(draft, [turret.id for turret in core.of_type(draft, TURRET)], core.ACTIVATION)


@rules.at(core.OPERATIVE_PHASE, source=PRINTED, quick=_deal_their_card)
def turrets_activate(draft: Draft) -> None:
    for turret in core.of_type(draft, TURRET):
        give_orders(draft, turret.id, core.ACTIVATION)


@rules.action
class Disable(Task):
    """Disable a Turret with a Sabotage action at the Security Scanner. Each takes an action of its own."""

    name, source, aim, place, tn, does = "disable", PRINTED, "figure", "scanner", 5, "disables a Turret"
    report = "An Operative at the Security Scanner disables a Turret (Sabotage, TN 5)"

    def may_be_reported(self, world: World, figure: Figure) -> bool:
        return bool(core.of_type(world, TURRET))

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [turret.id for turret in core.of_type(world, TURRET)]

    def target_number(self, world: World) -> int:
        return int(world.setting("turret_tn"))

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        is_turret = target in self.targets(world, figure)
        return super().impossible(world, figure, target) if is_turret else "that is no Turret"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"works on {world.who(world.figures[target])} (Sabotage, TN {self.target_number(world)})"

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        target = target or core.of_type(draft, TURRET)[0].id
        draft.emit(Noted(f"{draft.who(draft.figures[target])} is disabled.", PRINTED))
        draft.update(target, at=None, gone=DEAD, marks={})
