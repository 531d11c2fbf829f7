"""The question of the action phase: which model acts, and what does it do?"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.setup import Mode
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.actions import Attack
from opfor.engine.games.incursion.rules.attacks import DEAD
from opfor.engine.games.incursion.rules.core import ACTING, ACTIVATED, HARPOONED, INFILTRATING, hand_of
from opfor.engine.games.incursion.rules.phase import journeys, phrases, touch
from opfor.engine.games.incursion.rules.points import ap_left, can_pay, points_for, side_cp
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.commands import Commands, Offer
from opfor.engine.tactics.orders import acts_in, check_form, order
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import FACINGS

DONE, END = Option("done", label="end this model's activation"), Option("end", label="end the phase")


def ready(world: World, side: str) -> list[Figure]:
    unspent = [figure for figure in world.in_play(side) if ACTIVATED not in figure.marks]
    return [figure for figure in unspent if world.base(figure, "infiltration")] if world[INFILTRATING] else unspent


class Orders(Commands):
    """With no `active` model, the options activate one. With one, they are its single actions.

    Also accepted: an order for any ready model, which activates it; a chain of actions (see `Option.then`); and
    `go FIGURE SQUARE [FACING]`, which leaves the route to the engine. At the table, `report FIGURE ATTACK TARGET
    OUTCOME` is an attack whose dice have been rolled already.
    """

    finish = END

    def __init__(self, world: World, side: str, active: Figure | None = None) -> None:
        super().__init__(f"orders:{active.id}" if active else f"activate:{side}", side)
        self.world, self.active, self._side = world, active, side
        self.kind, self.figure, self.default = ("orders", active.id, DONE) if active else ("activation", "", None)
        self.step = "" if active else ACTING
        self._is_players = side == world.setup.info.player

    @property
    def prompt(self) -> str:
        world, waiting = self.world, ready(self.world, self._side)
        parts = [f"{world.who(self.active)} has {ap_left(world, self.active)} AP left."] if self.active else []
        if waiting:
            names = (who + f" x{count}" * (count > 1) for who, count in Counter(map(world.who, waiting)).items())
            parts.append(f"Still to act: {', '.join(names)}.")
        if self._is_players:
            parts.append(f"{side_cp(world, self._side)} CP." + " Type 'end' when you are done." * (not waiting))
        return " ".join(parts)

    @cached_property
    def options(self) -> Sequence[Option]:
        world = self.world
        playable = cards.options(world, self._side)
        if self.active is None:
            models = [Option("activate", (f.id,), label=world.who(f)) for f in ready(world, self._side)]
            return [*models, *playable, END]
        figure, legal = self.active, []
        for do, action in actions_in(world).items():
            for target in action.targets(world, figure):
                if not self._fault(figure, do, target):
                    words = action.words(world, figure, target)
                    legal.append(order(figure, [(do, target)], f"moves {words} to {target}" if do == "move" else words))
        return [*legal, *playable, DONE]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return phrases.usage(self.world, self._side, holding=bool(hand_of(self.world, self._side)))

    def read(self, text: str) -> Option:
        option = phrases.read(self.world, self._side, self.active, text)
        self.check(option, reported=True)
        return option

    def actors(self) -> Mapping[str, str]:
        world, lenient = self.world, self.world.setup.mode is Mode.TABLE
        able = (f for f in world.in_play(self._side) if lenient or f.id == self.figure or ACTIVATED not in f.marks)
        return {figure.id: f"{ap_left(world, figure)} AP" for figure in able}

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return touch.reach(self.world, self.world.figures[figure_id])

    def go(self, figure_id: str, location: str) -> Option:
        return touch.go(self.world, self.world.figures[figure_id], location)

    def offers(self, figure_id: str) -> Sequence[Offer]:
        return touch.offers(self.world, self.world.figures[figure_id], self.check)

    def check(self, option: Option, *, reported: bool = False) -> None:
        world = self.world
        lenient = reported and self._is_players and world.setup.mode is Mode.TABLE
        if option == END or (option == DONE and self.active):
            return
        if option.do in cards.VERBS:
            cards.check(world, self._side, option, lenient=lenient)
            return
        if option == DONE:
            raise InputError("no model is active. Type 'end' to end the phase.")
        figure = world.figures.get(option.args[0] if option.args else "")
        if figure is None or figure.gone or figure.side != self._side:
            raise InputError(f"{option.name!r} does not name a model of this side that is in play.")
        if ACTIVATED in figure.marks and not lenient and (figure.id != self.figure or option.do == "activate"):
            left_out = world[INFILTRATING] and not world.base(figure, "infiltration")
            reason = "has no Infiltration" if left_out else "has already been activated this turn"
            raise InputError(f"{world.who(figure)} {reason}.")
        if option.do == "report":
            if not lenient or len(option.args) != 4 or not isinstance(actions_in(world).get(option.args[1]), Attack):
                raise InputError("only an attack at the table can be reported with its outcome.")
            if option.args[3] not in (DEAD, *"0123456789"):
                raise InputError(f"{option.args[3]!r} is not an outcome.")
            self._check_actions(figure, order(figure, [(option.args[1], option.args[2])]), lenient)
        elif option.do == "go":
            self._check_journey(figure, option, lenient)
        elif option.do != "activate" or option.then:
            self._check_actions(figure, option, lenient)

    def _check_journey(self, figure: Figure, option: Option, lenient: bool) -> None:
        world, where = self.world, option.args[1:]
        posed = 1 <= len(where) <= 2 and where[0] in world.board.graph and set(where[1:]) <= set(FACINGS)
        if option.then or not (posed or where == (journeys.OFF,)):
            raise InputError("write it as: go FIGURE SQUARE [FACING]")
        if not journeys.goals_of(world, figure, where):
            raise InputError("this board has no exit.")
        if lenient:
            return
        if where[0] == journeys.OFF and (ban := world.ban(figure, "exit")):
            raise InputError(f"{world.who(figure)} cannot exit: {ban}.")
        if (path := journeys.cheapest(world, figure, where, reported=False)) is None:
            reason = "is harpooned, and cannot move" if HARPOONED in figure.marks else "has no open route there"
            raise InputError(f"{world.who(figure)} {reason}.")
        cost, points = path.cost + (where[0] == journeys.OFF), points_for(world, figure, "move")
        if cost > points:
            raise InputError(f"that takes {cost} AP, and {world.who(figure)} has {points}, CP included.")
        if not cost and not path.legs:
            raise InputError(f"{world.who(figure)} is already there.")

    def _check_actions(self, figure: Figure, option: Option, lenient: bool) -> None:
        world, actions = self.world, actions_in(self.world)
        check_form(world, figure, option)
        do, target = acts_in(option)[0]
        if fault := actions[do].impossible(world, figure, target) if lenient else self._fault(figure, do, target):
            raise InputError(f"{world.who(figure)} cannot {do}: {fault}.")

    def _fault(self, figure: Figure, do: str, target: str) -> str | None:
        world = self.world
        if refusal := why_not(world, figure, do, target):
            return refusal
        if can_pay(world, figure, do, cost := actions_in(world)[do].cost(world, figure, target)):
            return None
        return f"that takes {cost} AP, and it has {points_for(world, figure, do)}"
