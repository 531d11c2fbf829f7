"""The rules of every mission: each figure has two actions a turn."""

from collections.abc import Iterable

from opfor.app.authoring import (
    SET_UP,
    YOURS,
    Action,
    Commands,
    Draft,
    MissionSpec,
    Rules,
    World,
    activate_for,
    declare_mark,
)
from opfor.engine import Figure

rules = Rules()
SPENT = declare_mark("spent")


def actions_left(figure: Figure) -> int:
    return 2 - figure.mark(SPENT)


def beside(world: World, figure: Figure) -> list[str]:
    return list(world.board.graph[figure.location])


class PaidAction(Action):
    """What the game's actions share: each takes one of a figure's two."""

    source = YOURS

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        return None if actions_left(figure) >= cost else "it has no action left"

    def pay(self, draft: Draft, figure: Figure, target: str, cost: int) -> None:
        draft.mark(figure.id, spent=figure.mark(SPENT) + cost)


@rules.action
class Move(PaidAction):
    """A figure steps to a free square beside it."""

    name, aim = "move", "square"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [square for square in beside(world, figure) if square not in world.occupied]

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in self.targets(world, figure) else "that is no free step"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return world.board.heading(figure.location, target)

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str, str]:
        return target, figure.facing

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.update(figure.id, at=target)


class Activation(Commands):
    """Asked of a whole side, or of the one `figure` that a logic tree is to drive."""

    prompt = "Who does what? Type 'end' when you are done."

    def __init__(self, world: World, side: str, figure: str) -> None:
        super().__init__("orders", side, world)
        self.kind, self.figure, self.default = "orders" if figure else "activation", figure, self.finish

    def can_act(self, figure: Figure) -> bool:
        return actions_left(figure) > 0 and self.figure in ("", figure.id)

    def left(self, figure: Figure) -> str:
        return f"{actions_left(figure)} actions"

    def reach(self, figure_id: str) -> dict[str, str]:
        return dict.fromkeys(self.verbs["move"].targets(self.world, self.world.figures[figure_id]), "1")


def act(draft: Draft, side: str, figure_id: str = "") -> None:
    """The step that asks for one action, and queues itself again until the side is done."""
    answer = draft.answer_to(lambda world: asked if (asked := Activation(world, side, figure_id)).team else None)
    if answer and answer.option.do != "end":
        activate_for(draft, answer)
        draft.then(act, side, figure_id)


@rules.at(SET_UP, source=YOURS)
def set_out(draft: Draft) -> None:
    for member in MissionSpec.of(draft).force:
        for square in draft.place(member.at):
            draft.spawn(member.type, at=square, id=member.id, name=member.name)
