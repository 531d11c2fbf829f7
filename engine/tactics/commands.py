"""The question of a player's phase, made from a game's actions: what does one of the side's figures do next?"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option, Question
from opfor.engine.core.setup import Mode
from opfor.engine.core.world import World
from opfor.engine.tactics import parsing
from opfor.engine.tactics.actions import Action, actions_in, why_not
from opfor.engine.tactics.orders import Act, acts_in, check_form, order
from opfor.maps.errors import InputError

END = Option("end", label="end the phase")


class Offer(NamedTuple):
    """An action for a touch screen to offer. `aim` and `target` say what is tapped for it, as for an `Action`."""

    option: Option
    verb: str
    aim: str = ""
    target: str = ""
    odds: Sequence[float] = ()
    reports: Sequence[Option] = ()
    """At the table, the same attack with its outcome already known."""


class Commands(Question):
    """A question that a touch screen answers on the board: any of a side's figures may be moved or told to act."""

    finish: Option
    """The answer that ends the side's go."""

    @property
    def title(self) -> str:
        """A few words to head the page's commands, where "Your move" would not say enough."""
        return ""

    def actors(self) -> Mapping[str, str]:
        """The figures that may act, each with what it has left to spend, in words."""
        raise NotImplementedError

    def reach(self, figure_id: str) -> Mapping[str, str]:
        """The locations that a figure can pay to reach, each with a short label for its cost."""
        raise NotImplementedError

    def go(self, figure_id: str, location: str) -> Option:
        """The answer that takes a figure to a location, facing the way that it travelled."""
        raise NotImplementedError

    def offers(self, figure_id: str) -> Sequence[Offer]:
        """Everything else that a figure can do."""
        raise NotImplementedError


class FigureCommands(Commands):
    """The options are each figure's single actions, and `go FIGURE LOCATION`, which leaves the route to the game.

    Also accepted: a chain of one figure's actions and, at the table, `report FIGURE ACTION TARGET OUTCOME` for an
    action that has been resolved already. The action `move` is what `go` carries out.
    """

    kind, finish = "activation", END

    def __init__(self, key: str, side: str, world: World, team: Sequence[Figure], last: str = "") -> None:
        """`last` is the figure that a typed line need not name."""
        super().__init__(key, side)
        self.world, self.team, self.last = world, team, last
        self.at_table = world.setup.mode is Mode.TABLE

    def shortfall(self, figure: Figure, do: str, target: str) -> str | None:
        """Why a figure cannot pay for an action, or may not act just now."""
        raise NotImplementedError

    def left(self, figure: Figure) -> str:
        """What it has left to spend, in words."""
        raise NotImplementedError

    def excuse(self, figure: Figure) -> str:
        """Why one of the side's figures is not in the team, to follow its name."""
        return f"is {figure.gone}" if figure.gone else "cannot act now"

    @cached_property
    def verbs(self) -> dict[str, Action]:
        return {do: action for do, action in actions_in(self.world).items() if action.side in ("", self.side)}

    @cached_property
    def options(self) -> Sequence[Option]:
        world, found = self.world, []
        for figure in self.team:
            who = world.who(figure)
            found += [Option("go", (figure.id, to), label=f"{who} to {to}") for to in self.reach(figure.id)]
            found += [
                order(figure, [act], f"{who} {self.verbs[act[0]].words(world, figure, act[1])}")
                for act in self._acts(figure)
                if not self.shortfall(figure, *act)
            ]
        return [*found, self.finish]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [*parsing.usage(self.world, self.verbs), (self.finish.do, self.finish.label)]

    def read(self, text: str) -> Option:
        own = (figure for figure in self.world.figures.values() if figure.side == self.side)
        idle = {figure.id: self.excuse(figure) for figure in own if figure not in self.team}
        option = parsing.read(self.world, text, self.verbs, self.team, self.last, idle)
        option = self.finish if option == self.finish else option
        self.check(option, reported=True)
        return option

    def actors(self) -> Mapping[str, str]:
        return {figure.id: self.left(figure) for figure in self.team}

    def go(self, figure_id: str, location: str) -> Option:
        return Option("go", (figure_id, location))

    def offers(self, figure_id: str) -> Sequence[Offer]:
        """Those that the rules allow. At the table, paying for them is the player's own business."""
        world, figure, found = self.world, self.world.figures[figure_id], []
        for do, target in self._acts(figure):
            if self.at_table or not self.shortfall(figure, do, target):
                action = self.verbs[do]
                option = order(figure, [(do, target)], action.words(world, figure, target))
                reports = [
                    Option("report", (figure.id, do, target or "-", outcome), label=label)
                    for outcome, label in (action.outcomes(world, figure, target).items() if self.at_table else ())
                ]
                aim, odds = action.aim.replace("choice", ""), action.odds(world, figure, target)
                found.append(Offer(option, do.replace("-", " "), aim, target, odds, reports))
        return found

    def check(self, option: Option, *, reported: bool = False) -> None:
        world, lenient = self.world, reported and self.at_table
        if option == self.finish:
            return
        figure = next((figure for figure in self.team if option.args[:1] == (figure.id,)), None)
        if figure is None:
            raise InputError(f"{option.name!r} does not name a figure of yours that can act.")
        if option.do == "report" and (not lenient or option.then or len(option.args) != 4):
            raise InputError("only at the table can an action be reported with its outcome.")
        acts, outcome = unpacked(option)
        check_form(world, figure, order(figure, acts))
        do, target = acts[0]
        reason = self.verbs[do].impossible(world, figure, target)
        if not (reason or lenient):
            reason = why_not(world, figure, do, target) or self.shortfall(figure, do, target)
        if reason:
            raise InputError(f"{world.who(figure)} cannot {do}: {reason}.")
        known = self.verbs[do].outcomes(world, figure, target) if outcome else {}
        if outcome and not known:
            raise InputError(f"there is no roll to report yet. Leave out {outcome!r}, and OpFor asks if one is needed.")
        wounds = "hit" in known and outcome.isascii() and outcome.isdecimal() and len(outcome) < 3
        if outcome and outcome not in known and not wounds:
            raise InputError(f"{outcome!r} is not an outcome of that. Choose from: {', '.join(known)}.")

    def _acts(self, figure: Figure) -> Iterator[Act]:
        world = self.world
        for do, action in self.verbs.items():
            targets = action.targets(world, figure) if do != "move" else ()
            yield from ((do, target) for target in targets if not why_not(world, figure, do, target))


def unpacked(option: Option) -> tuple[tuple[Act, ...], str]:
    """The actions in an answer, and the outcome that was reported with it, if one was."""
    if option.do == "report":
        _, do, target, outcome = option.args
        return ((do, target.removeprefix("-")),), outcome
    return tuple(("move" if do == "go" else do, target) for do, target in acts_in(option)), ""
