"""Ratcatchers: each figure has two actions a turn, and the side that is left standing wins."""

from collections.abc import Iterable
from pathlib import Path

from opfor.app.authoring import (
    COMMON,
    D6,
    SET_UP,
    YOURS,
    Action,
    Cannot,
    Commands,
    Draft,
    Game,
    Killed,
    MissionSpec,
    Noted,
    PhaseStarted,
    Plan,
    Playbook,
    Rules,
    Situation,
    Target,
    Terms,
    Vocabulary,
    World,
    activate_for,
    declare_mark,
    wound,
)
from opfor.engine import Figure, Option

rules, WORDS = Rules(), Vocabulary(COMMON)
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


@rules.action
class Strike(PaidAction):
    """A blow wounds an enemy beside it, on a roll of its Guard or more."""

    name, aim = "strike", "figure"
    does = "strikes {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [enemy.id for enemy in world.enemies(figure.side) if enemy.at in beside(world, figure)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in self.targets(world, figure) else "that is no enemy beside it"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        face = draft.roll(D6, "the blow", figure.id)
        draft.emit(Noted(f"It rolls {face}."))
        wound(draft, target, int(face >= draft.stat(draft.figures[target], "guard")), self.name)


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


@rules.on(Killed, source=YOURS)
def last_side_standing(draft: Draft, killed: Killed) -> None:
    """A side wins when no enemy is left."""
    if len(sides := {figure.side for figure in draft.on_board()}) == 1:
        draft.finish(sides.pop(), "No enemy is left.")


class Ratcatchers(Game):
    id, title, package, health, rules = "ratcatchers", "Ratcatchers", __name__, "life", rules
    sides = {"catchers": "Catchers", "rats": "Rats"}
    terms = Terms(facing=False)

    def play_turn(self, draft: Draft) -> None:
        for figure in draft.on_board():
            draft.mark(figure.id, spent=0)
        draft.then(act, "catchers")
        draft.then(self.opponent_turn)

    def opponent_turn(self, draft: Draft) -> None:
        draft.emit(PhaseStarted("rats", "The rats' turn"))
        for rat in draft.on_board("rats"):
            draft.then(act, "rats", rat.id)


@WORDS.action("go-for")
def go_for(situation: Situation, target: Target) -> list[Plan]:
    """Strike the target, or else take the step that leaves the shortest way to it."""
    rat, prey, board = situation.figure, target.figure or situation.figure, situation.world.board
    if (blow := Option("strike", (rat.id, prey.id))) in situation.question.options:
        return [Plan(blow)]
    steps = [(board.route(o.args[1], prey.location), o) for o in situation.question.options if o.do == "go"]
    if not (ways := {route.cost: option for route, option in steps if route}):
        raise Cannot("it is hemmed in")
    return [Plan(ways[min(ways)])]


GAME, PLAYBOOK = Ratcatchers(), Playbook(WORDS, Path(__file__).parent / "trees")
