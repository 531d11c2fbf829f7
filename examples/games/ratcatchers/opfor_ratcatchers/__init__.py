"""Ratcatchers: each figure has two actions a turn, and the side that is left standing wins."""

from collections.abc import Iterable
from pathlib import Path

from opfor.ai.playbook import Playbook
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, Vocabulary
from opfor.ai.trees.words import COMMON
from opfor.engine import Figure, Option
from opfor.engine.content.game import Game
from opfor.engine.core.dice import D6
from opfor.engine.core.draft import Draft
from opfor.engine.core.events import Acted, Activated, Deactivated, Killed, Noted, PhaseStarted
from opfor.engine.core.rules import SET_UP, Rules
from opfor.engine.core.sources import YOURS
from opfor.engine.core.world import World
from opfor.engine.tactics import harm
from opfor.engine.tactics.actions import Action
from opfor.engine.tactics.commands import FigureCommands, unpacked

rules, WORDS = Rules(), Vocabulary(COMMON)


def beside(world: World, figure: Figure) -> list[str]:
    return list(world.board.graph[figure.at])


@rules.action
class Move(Action):
    """A figure steps to a free square beside it."""

    name, source, aim = "move", YOURS, "square"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in beside(world, figure) and target not in world.occupied else "that is no free step"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return world.board.heading(figure.at or target, target)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.update(figure.id, at=target)


@rules.action
class Strike(Action):
    """A blow wounds an enemy beside it, on a roll of its Guard or more."""

    name, source, aim = "strike", YOURS, "figure"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [enemy.id for enemy in world.enemies(figure.side) if enemy.at in beside(world, figure)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in self.targets(world, figure) else "that is no enemy beside it"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"strikes {world.who(world.figures[target])}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.emit(Noted(f"It rolls {(face := draft.roll(D6, 'the blow', figure.id))}."))
        harm.wound(draft, target, int(face >= draft.stat(draft.figures[target], "guard")), self.name)


class Orders(FigureCommands):
    """Asked of a whole side, or of the one `figure` that a logic tree is to drive."""

    def __init__(self, world: World, side: str, figure: str = "") -> None:
        team = [f for f in world.on_board(side) if f.mark("spent") < 2 and figure in ("", f.id)]
        super().__init__("orders", side, world, team)
        self.kind, self.figure, self.default = "orders" if figure else "activation", figure, self.finish

    prompt = "Who does what? Type 'end' when you are done."

    def left(self, figure: Figure) -> str:
        return f"{2 - figure.mark('spent')} actions"

    def shortfall(self, figure: Figure, do: str, target: str) -> str | None:
        return None

    def reach(self, figure_id: str) -> dict[str, str]:
        return {at: "1" for at in beside(self.world, self.world.figures[figure_id]) if at not in self.world.occupied}


def act(draft: Draft, side: str, figure_id: str = "") -> None:
    option = draft.ask(lambda world: asked if (asked := Orders(world, side, figure_id)).team else None)
    if option.do != "end":
        figure, (do, target) = draft.figures[option.args[0]], unpacked(option)[0][0]
        words, at = rules.actions[do].words(draft, figure, target), target if do == "move" else figure.at
        draft.emit(Activated(figure.id, draft.who(figure), side))
        draft.emit(Acted(figure.id, do, at, "", target, words, 1, figure.at))
        rules.actions[do].perform(draft, draft.mark(figure.id, spent=figure.mark("spent") + 1), target)
        draft.emit(Deactivated(figure.id, at, ""))
        draft.then(act, side, figure_id)


@rules.at(SET_UP, source=YOURS)
def set_out(draft: Draft) -> None:
    for member in draft.setup.mission.force:
        for square in draft.place(member.at):
            draft.spawn(member.type, at=square, id=member.id, name=member.name)


@rules.on(Killed, source=YOURS)
def last_side_standing(draft: Draft, killed: Killed) -> None:
    """A side wins when no enemy is left."""
    if len(sides := {figure.side for figure in draft.on_board()}) == 1:
        draft.finish(sides.pop(), "No enemy is left.")


class Ratcatchers(Game):
    id, title, package, health, facing, rules = "ratcatchers", "Ratcatchers", __name__, "life", False, rules
    sides = {"catchers": "Catchers", "rats": "Rats"}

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
