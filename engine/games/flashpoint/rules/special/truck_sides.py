"""The choice that an Operative makes as it enters a truck's zone: which side it is on, and whether it takes cover."""

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Acted, Noted
from opfor.engine.games.flashpoint.rules import core, moving, roads
from opfor.engine.games.flashpoint.rules.action_tokens import TokenAction
from opfor.engine.games.flashpoint.rules.core import COVER, LEFT, OPERATIVES, RIGHT, XETHAN
from opfor.engine.games.flashpoint.rules.sight import Sight

rules = Rules()

rules.note(
    "An Operative who enters a truck's zone, or gets out of the truck, chooses a side and whether to take cover. The "
    "truck blocks sight to its other side, unless the Operative is in cover: then it gives cover instead.",
    PRINTED,
)


def choose_side(draft: Draft, figure_id: str, *, passing: bool = False) -> None:
    """Ask where an Operative in a truck's zone stands. Call it in the step that moves it, before anyone looks.

    One that is only `passing` through is not asked if its choice would change nobody's sight.
    """

    def question(world: World) -> Choose | None:
        figure = world.standing(figure_id)
        if not figure or figure.side != OPERATIVES or core.is_rider(figure):
            return None
        if not (truck := roads.truck_at(world, figure)):
            return None
        options = _stances(world, truck)
        if passing and len({_sight_lines(world, _with_stance(figure, option)) for option in options}) == 1:
            return None
        prompt = f"Which side of the truck is {world.who(figure)} on?"
        usual = options[(RIGHT in figure.marks) + 2 * (COVER in figure.marks)]
        return Choose(f"side:{figure_id}", OPERATIVES, prompt, options, default=usual, figure=figure_id)

    if answer := draft.answer_to(question):
        figure = draft.put(_with_stance(draft.figures[figure_id], answer.option))
        cover = ", in cover" * (COVER in figure.marks)
        draft.emit(Noted(f"{draft.who(figure)} is on the truck's {answer.option.do}{cover}."))


def _stances(world: World, truck: Figure) -> list[Option]:
    facing = f" as it faces {world.board.heading(truck.covers[0], truck.location)}" if truck.covers else ""
    return [
        Option(side, (COVER,) * in_cover, label=f"its {side}{facing}, {'in' if in_cover else 'with no'} cover")
        for in_cover in (False, True)
        for side in (LEFT, RIGHT)
    ]


def _with_stance(operative: Figure, stance: Option) -> Figure:
    marks = {name: value for name, value in operative.marks.items() if name not in (LEFT, RIGHT, COVER)}
    return operative._replace(marks=marks | dict.fromkeys((stance.do, *stance.args), 1))


def _sight_lines(world: World, operative: Figure) -> tuple[tuple[bool, bool, bool], ...]:
    """For each enemy and camera: if it sees the Operative, if it is seen, and if the Operative has cover."""
    sight = Sight(world)
    others = [*world.on_board(XETHAN), *(Figure("", "", XETHAN, zone) for zone in world[core.CAMERAS])]
    return tuple(
        (seen := sight.sees(other, operative), sight.sees(operative, other), seen and sight.has_cover(operative, other))
        for other in others
    )


def order_continues(draft: Draft) -> bool:
    """True if more of the same order follows the action that this step is carrying out."""
    return any(isinstance(event, Acted) and event.rest for event in draft.events)


class _ChoosesASide(TokenAction):
    """A mixin for the core's steps, any of which may bring an Operative into a truck's zone."""

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        super().perform(draft, figure, target)
        choose_side(draft, figure.id, passing=order_continues(draft))


@rules.action
class Move(_ChoosesASide, moving.Move):
    pass


@rules.action
class Sneak(_ChoosesASide, moving.Sneak):
    pass


@rules.action
class Climb(_ChoosesASide, moving.Climb):
    pass


@rules.action
class Enter(_ChoosesASide, moving.Enter):
    pass


@rules.action
class ChangeSide(TokenAction):
    """An Operative beside a truck may change sides for free. One that a truck drives up to is on neither side until it
    does."""

    name, source = "side", RULING
    help = "change to the truck's other side"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if reason := super().impossible(world, figure, target):
            return reason
        return None if roads.truck_at(world, figure) and not core.is_rider(figure) else "it is not beside a truck"

    def words(self, world: World, figure: Figure, target: str) -> str:
        if {LEFT, RIGHT}.isdisjoint(figure.marks):
            return "takes a side of the truck"
        return f"takes the truck's {RIGHT if LEFT in figure.marks else LEFT} side"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if {LEFT, RIGHT}.isdisjoint(figure.marks):
            choose_side(draft, figure.id)
        else:
            draft.mark(figure.id, **{LEFT: figure.mark(RIGHT), RIGHT: figure.mark(LEFT)})
