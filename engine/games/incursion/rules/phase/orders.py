"""The question of the action phase: which model acts, and what does it do?"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from opfor.engine.core import Figure, Option, World
from opfor.engine.core.gate import if_confirmed
from opfor.engine.games.incursion.rules import cards, core
from opfor.engine.games.incursion.rules.core import ACTING, ACTIVATED, HARPOONED, INFILTRATING, OFF
from opfor.engine.games.incursion.rules.phase import move_commands
from opfor.engine.games.incursion.rules.points import ap_left, points_for, side_cp
from opfor.engine.tactics.actions import GO, MOVE, actions_in, fault
from opfor.engine.tactics.commands import END, Commands, Offer
from opfor.engine.tactics.naming import find_figure
from opfor.engine.tactics.orders import order
from opfor.engine.tactics.parsing import words_of
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import FACINGS

DONE = Option("done", label="end this model's activation")
ACTIVATE = "activate"


def ready(world: World, side: str) -> list[Figure]:
    unspent = [figure for figure in world.in_play(side) if ACTIVATED not in figure.marks]
    return [figure for figure in unspent if world.base(figure, "infiltration")] if world[INFILTRATING] else unspent


class ModelOrders(Commands):
    """The question of what a side does next. The options activate a model, or are the `active` model's actions.

    Also accepted: an order for any ready model, which activates it. `go` may end with a facing, or lead `OFF`.
    """

    def __init__(self, world: World, side: str, active: Figure | None = None) -> None:
        key = f"orders:{active.id}" if active else f"activate:{side}"
        super().__init__(key, side, world, active.id if active else "")
        self.active, self._side = active, side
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
                if not fault(world, figure, do, target):
                    words = action.words(world, figure, target)
                    legal.append(order(figure, [(do, target)], f"moves {words} to {target}" if do == "move" else words))
        return [*legal, *playable, DONE]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        *actions, end = super().usage
        return [*actions, *cards.usage(self.world, self._side), end]

    def can_act(self, figure: Figure) -> bool:
        return (self.at_table and self._is_players) or figure.id == self.figure or ACTIVATED not in figure.marks

    def excuse(self, figure: Figure) -> str:
        if figure.gone:
            return super().excuse(figure)
        left_out = self.world[INFILTRATING] and not self.world.base(figure, "infiltration")
        return "has no Infiltration" if left_out else "has already been activated this turn"

    def left(self, figure: Figure) -> str:
        return if_confirmed(self.world, lambda world: f"{ap_left(world, figure)} AP") or ""

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return move_commands.reach(self.world, self.world.figures[figure_id])

    def go(self, figure_id: str, location: str) -> Option:
        return move_commands.go(self.world, self.world.figures[figure_id], location)

    def offers(self, figure_id: str) -> Sequence[Offer]:
        """The actions for a touch screen. Even at the table, only a model that can pay for the way may exit."""
        world, figure = self.world, self.world.figures[figure_id]
        path = (
            figure.at
            and not world.ban(figure, "exit")
            and move_commands.cheapest(world, figure, (OFF,), reported=False)
        )
        can_leave = bool(path and path.cost <= points_for(world, figure, MOVE))
        return [offer for offer in super().offers(figure_id) if figure.at and (offer.option.do != GO or can_leave)]

    def read(self, text: str) -> Option:
        do, *words = words_of(self.world, text) or [""]
        if ";" in text or not do:
            return super().read(text)
        if do.lower() in cards.VERBS:
            option = cards.read(self.world, self._side, do.lower(), words)
        elif do.lower() == "attack" and self.active and not self._is_players and len(words) == 1:
            victim = find_figure(self.world, words[0], self.world.on_board())
            option = move_commands.attack(self.world, self.active, victim)
        elif self.active and not words and not self._is_players and self.world.board.has(do.upper()):
            option = self.go(self.active.id, do.upper())
        elif do.lower() == DONE.do:
            option = DONE
        elif named := "".join(words) if do.lower() == ACTIVATE else not words and self._lone_name(do):
            option = Option(ACTIVATE, (find_figure(self.world, named, self.world.in_play(self._side)).id,))
        else:
            return super().read(text)
        self.check(option, reported=True)
        return option

    def _lone_name(self, word: str) -> str:
        with suppress(InputError):
            return find_figure(self.world, word, self.world.in_play(self._side)).id * (word.lower() not in self.verbs)
        return ""

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do in cards.VERBS:
            cards.check(self.world, self._side, option, lenient=reported and self._is_players and self.at_table)
        elif option == DONE:
            if not self.active:
                raise InputError("no model is active. Type 'end' to end the phase.")
        elif option.do == ACTIVATE and not option.then:
            if (figure := self.actor_in(option)).id == self.figure and not (reported and self.at_table):
                raise InputError(f"{self.world.who(figure)} {self.excuse(figure)}.")
        else:
            super().check(option, reported=reported and self._is_players)

    def check_go(self, figure: Figure, option: Option, lenient: bool) -> None:
        world, where = self.world, option.args[1:]
        posed = 1 <= len(where) <= 2 and where[0] in world.board.graph and set(where[1:]) <= set(FACINGS)
        if not (posed or where == (core.OFF,)):
            raise InputError("write it as: go FIGURE SQUARE [FACING]")
        if not move_commands.goals_of(world, figure, where):
            raise InputError("this board has no exit.")
        if lenient:
            return
        if where[0] == core.OFF and (ban := world.ban(figure, "exit")):
            raise InputError(f"{world.who(figure)} cannot exit: {ban}.")
        if (path := move_commands.cheapest(world, figure, where, reported=False)) is None:
            reason = "is harpooned, and cannot move" if HARPOONED in figure.marks else "has no open route there"
            raise InputError(f"{world.who(figure)} {reason}.")
        cost, points = path.cost + (where[0] == core.OFF), points_for(world, figure, "move")
        if cost > points:
            raise InputError(f"that takes {cost} AP, and {world.who(figure)} has {points}, CP included.")
        if not cost and not path.legs:
            raise InputError(f"{world.who(figure)} is already there.")
