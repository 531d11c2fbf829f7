"""The question of a side's phase in every game: what does one of its figures do next?"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.core.gate import if_confirmed
from opfor.engine.tactics import parsing
from opfor.engine.tactics.actions import GO, MOVE, Action, actions_in, fault, open_ways, why_not
from opfor.engine.tactics.naming import why_gone
from opfor.engine.tactics.orders import REPORT, acts_in, check_form, order, report, unpacked
from opfor.engine.tactics.outcomes import is_amount
from opfor.maps.errors import InputError

END = Option("end", label="end the phase")
POINT = "POINT"
"""In an offer whose `aim` is "point", the word that the tapped point takes the place of."""


class Offer(NamedTuple):
    """An action for a touch screen to offer. `aim` and `target` say what is tapped for it, as for an `Action`."""

    option: Option
    verb: str
    aim: str = ""
    target: str = ""
    odds: Sequence[float] = ()
    reports: Sequence[Option] = ()
    """At the table, the same attack with its outcome already known."""
    doubt: str = ""
    """Why our board would not allow it. At the table, the player may declare an attack all the same."""
    attacks: bool = False
    weapon: str = ""
    """What an attack is made with, where a figure has a choice."""
    roll: str = ""
    """Its dice and what they need, in words."""
    via: bool = False
    """True for a move that may go by way of other points, which are added to the answer. With the `aim` "route", and
    not "point", the first tap is such a point."""
    burst: int = 1
    """The dice that may be split among targets. The answer then ends in "TARGET:DICE" for each other one."""


class Forecast(NamedTuple):
    """The odds of one roll that an answer would lead to. `target` is the figure or the point that it is aimed at."""

    target: str
    roll: str
    """Its dice and what they need, in words."""
    chances: Sequence[tuple[float, str]]
    """Each with the words that follow it, such as "to wound"."""
    supposing: str = ""
    """What they take an enemy to do that has yet to declare, as a clause that starts with "if"."""


class Commands(Question):
    """A question that is answered by typing a command, or by dragging and tapping figures.

    The options are each figure's single actions, and `go FIGURE LOCATION`, which leaves the route to the game.
    Also accepted: a chain of one figure's actions and, at the table, `report FIGURE ACTION TARGET OUTCOME` for an
    action that has been rolled already. A game says who may act, and how far each can go.
    """

    kind = "activation"
    finish = END
    """The answer that ends the side's go."""
    title = ""
    """A few words to head the page's commands, where "Your move" would not say enough."""

    def __init__(self, key: str, side: str, world: World, last: str = "") -> None:
        """`last` is the figure that a typed line need not name."""
        super().__init__(key, side)
        self.world, self.last, self.at_table = world, last, world.setup.mode.at_table

    # What a game says

    @abstractmethod
    def can_act(self, figure: Figure) -> bool:
        """True if one of the side's figures in play may be given a command now."""

    @abstractmethod
    def reach(self, figure_id: str) -> Mapping[str, str]:
        """The locations that a figure can pay to reach, each with a short label for its cost."""

    def left(self, figure: Figure) -> str:
        """What a figure has left to spend, in words."""
        return ""

    def excuse(self, figure: Figure) -> str:
        """Why one of the side's figures cannot act, to follow its name."""
        return why_gone(figure) if figure.gone else "cannot act now"

    def go(self, figure_id: str, location: str) -> Option:
        """The answer that a drag to a location means."""
        return Option(GO, (figure_id, location))

    def aimed(self, option: Option, location: str) -> Option:
        """The answer that a tap means, for an offer that has `POINT` in it."""
        return Option(option.do, tuple(location if arg == POINT else arg for arg in option.args))

    def side_offers(self) -> Sequence[Option]:
        """What a touch screen offers with no figure picked, since it is the whole side's to do."""
        return ()

    def check_go(self, figure: Figure, option: Option, lenient: bool) -> None:
        """Raise `InputError` if a figure cannot go there. A game that plans routes of several actions replaces this."""
        self.check_acts(figure, order(figure, [(MOVE, " ".join(option.args[1:]))]), lenient)

    # What follows from that

    @cached_property
    def team(self) -> list[Figure]:
        return list(filter(self.can_act, self.world.in_play(self.side)))

    @cached_property
    def verbs(self) -> Mapping[str, Action]:
        return {do: action for do, action in actions_in(self.world).items() if action.side in ("", self.side)}

    @cached_property
    def options(self) -> Sequence[Option]:
        world, found = self.world, []
        for figure in self.team:
            who = world.who(figure)
            found += [Option(GO, (figure.id, to), label=f"{who} to {to}") for to in self.reach(figure.id)]
            for action in self._offered():
                legal = (
                    target for target in action.targets(world, figure) if not fault(world, figure, action.name, target)
                )
                found += [order(figure, [(action.name, t)], f"{who} {action.words(world, figure, t)}") for t in legal]
        return [*found, self.finish]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        world, typed = self.world, (action for do, action in self.verbs.items() if action.offered or do == MOVE)
        useful = (action for action in typed if any(action.is_for(world, f) for f in world.in_play(self.side)))
        return [*(parsing.usage(world, action) for action in useful), (self.finish.name, self.finish.label)]

    def actors(self) -> Mapping[str, str]:
        """The figures that may act, each with what it has left."""
        return {figure.id: self.left(figure) for figure in self.team}

    def offers(self, figure_id: str) -> Sequence[Offer]:
        """Everything but moving that the rules allow a figure.

        At the table, paying for it is the player's business, and so is whether a target is in sight and range.
        """
        world, figure, found = self.world, self.world.figures[figure_id], []
        for action in self._offered():
            allowed = open_ways(world, figure, action)
            declarable = self.at_table and action.needs_sight and action.is_for(world, figure)
            enemies = (enemy.id for enemy in world.enemies(figure.side)) if declarable else ()
            doubted = {enemy: [(action.name, enemy)] for enemy in enemies if enemy not in allowed}
            for target, acts in (allowed | doubted).items():
                with suppress(InputError):
                    self.check(option := order(figure, acts, action.words(world, figure, target)), reported=True)
                    found.append(self._offer(figure, action, target, option, target in doubted))
        return found

    def _offer(self, figure: Figure, action: Action, target: str, option: Option, is_doubted: bool) -> Offer:
        world, do = self.world, action.name
        known = action.outcomes(world, figure, target) if self.at_table else {}
        reports = [report(figure, do, target, outcome, label) for outcome, label in known.items()]
        odds = None if is_doubted else if_confirmed(world, lambda world: action.odds(world, figure, target))
        doubt = why_not(world, figure, do, target) if is_doubted else ""
        verb, aim = do.replace("-", " "), action.aim.replace("choice", "")
        return Offer(option, verb, aim, target, odds or (), reports, doubt or "", action.wounding or action.needs_sight)

    @cached_property
    def parser(self) -> parsing.Parser:
        own = (figure for figure in self.world.figures.values() if figure.side == self.side)
        excuses = {figure.id: self.excuse(figure) for figure in own if figure not in self.team}
        firsts = dict.fromkeys(form.split()[0] for form, _ in self.usage)
        listed = [word for word in firsts if word.islower() and word not in self.world.figures]
        return parsing.Parser(self.world, self.verbs, listed, self.team, excuses, self.last)

    def read(self, text: str) -> Option:
        if not text.strip() and self.default == self.finish:
            return self.default
        option = self.parser.read(text)
        option = self.finish if option == self.finish else option
        self.check(option, reported=True)
        return option

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option == self.finish:
            return
        figure, lenient = self.actor_in(option), reported and self.at_table
        if option.do == GO and not option.then:
            self.check_go(figure, option, lenient)
        elif option.do != REPORT:
            self.check_acts(figure, option, lenient)
        elif not lenient or option.then or len(option.args) != 4:
            raise InputError("only at the table can an action be reported with its outcome.")
        else:
            (act,), outcome = unpacked(option)
            self.check_acts(figure, order(figure, [act]), lenient)
            self._check_outcome(figure, self.verbs[act[0]], act[1], outcome)

    def actor_in(self, option: Option) -> Figure:
        """The figure that an order is for. Raises `InputError` unless it can act."""
        figure = self.world.figures.get(option.args[0] if option.args else "")
        if figure is None or figure.side != self.side:
            raise InputError(f"{option.name!r} does not name a figure of yours.")
        if figure.gone or not self.can_act(figure):
            raise InputError(f"{self.world.who(figure)} {self.excuse(figure)}.")
        return figure

    def check_acts(self, figure: Figure, option: Option, lenient: bool) -> None:
        """Raise `InputError` unless the first action is legal or, if `lenient`, is possible."""
        check_form(self.world, figure, option)
        do, target = acts_in(option)[0]
        action = actions_in(self.world)[do]
        world = self.world
        if reason := action.impossible(world, figure, target) if lenient else fault(world, figure, do, target):
            raise InputError(f"{self.world.who(figure)} cannot {do}: {reason}.")

    def _check_outcome(self, figure: Figure, action: Action, target: str, outcome: str) -> None:
        if not (known := action.outcomes(self.world, figure, target)):
            raise InputError("there is no roll to report yet. Leave out how it went, and OpFor asks if one is needed.")
        if outcome not in known and not (action.wounding and is_amount(outcome)):
            said = f"hit {outcome}".removesuffix(" 1") if is_amount(outcome) else outcome
            raise InputError(f"{said!r} is not an outcome of that. Choose from: {', '.join(known)}.")

    def _offered(self) -> list[Action]:
        return [action for do, action in self.verbs.items() if action.offered and do != MOVE]


class Deploying(Commands):
    """Setting a side's figures up. They stand where we suggest, and `go` moves one. A chain may finish with `end`."""

    def __init__(self, key: str, side: str, world: World, finish: Option) -> None:
        super().__init__(key, side, world)
        self.finish = self.default = finish

    @abstractmethod
    def objection(self, world: World, figure: Figure, reported: bool) -> str | None:
        """Why a figure may not start where it stands, in a world where the whole chain has been carried out."""

    @cached_property
    def verbs(self) -> Mapping[str, Action]:
        return {MOVE: _Deploy()}

    def check(self, option: Option, *, reported: bool = False) -> None:
        world, moves = self.world, [part for part in (option, *option.then) if part != self.finish and part.do != "end"]
        for move in moves:
            figure, (at, *facing) = self.actor_in(move), move.args[1:] or [""]
            if move.do != GO or not world.board.has(at) or facing[1:] or not set(facing) <= set(world.facings):
                raise InputError(f"write it as: {parsing.usage(world, self.verbs[MOVE])[0]}")
            world = world.with_figures({figure.id: figure._replace(at=at)})
        for figure in (world.figures[move.args[0]] for move in moves):
            if reason := self.objection(world, figure, reported):
                raise InputError(f"{self.world.who(self.world.figures[figure.id])} cannot deploy there: {reason}.")


class _Deploy(Action):
    name, aim, help = MOVE, "square", "stand it there instead"
