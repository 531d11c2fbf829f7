"""The question of the Operative Phase: what does an Operative do next?"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Option
from opfor.engine.core.setup import Mode
from opfor.engine.core.world import World
from opfor.engine.games.flashpoint.rules import attacks, core
from opfor.engine.games.flashpoint.rules.actions import Attack
from opfor.engine.games.flashpoint.rules.core import OPERATIVES
from opfor.engine.games.flashpoint.rules.deeds import MOVEMENT_TOKEN, TOKENS, deed, fault, shortfall, tokens_left
from opfor.engine.games.flashpoint.rules.phases import phrases
from opfor.engine.games.flashpoint.rules.phases.journeys import Journey, Planner
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.commands import Commands, Offer
from opfor.engine.tactics.orders import Act, acts_in, check_form, order
from opfor.maps.errors import InputError

END = Option("end", label="end the phase")
_ANY_DISTANCE = 10**6
_SHORT = "Mv", "Ord", "Atk"


class Operations(Commands):
    """The options are each Operative's single actions, and `go FIGURE ZONE`, which leaves the route to the engine.

    Also accepted: a chain of one Operative's actions and, at the table, `report FIGURE ATTACK TARGET OUTCOME` for an
    attack that has been resolved already.
    """

    kind, finish = "activation", END

    def __init__(self, world: World) -> None:
        super().__init__("operations", OPERATIVES)
        self.world, self._journeys = world, dict[str, dict[str, Journey]]()
        self._at_table = world.setup.mode is Mode.TABLE

    @cached_property
    def team(self) -> list[Figure]:
        return [figure for figure in self.world.in_play(OPERATIVES) if core.DOWNED not in figure.marks]

    @property
    def prompt(self) -> str:
        if self._at_table:
            return "Report what your Operatives do. Type 'end' when they are done."
        tokens = "; ".join(
            f"{self.world.title(self.world.figures[name])} {left}" for name, left in self.actors().items()
        )
        return f"Tokens left: {tokens}. Type 'end' when you are done."

    @cached_property
    def options(self) -> Sequence[Option]:
        world, found = self.world, []
        for figure in self.team:
            found += [
                Option("go", (figure.id, zone), label=f"{figure.name} to {zone}") for zone in self.journeys(figure)
            ]
            found += [
                order(figure, [act], f"{figure.name} {deed(world, act[0]).words(world, figure, act[1])}")
                for act in self._acts(figure)
                if not shortfall(world, figure, *act)
            ]
        return [*found, END]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return phrases.usage(self.world)

    def journeys(self, figure: Figure) -> dict[str, Journey]:
        """The zones that an Operative can pay to reach."""
        if figure.id not in self._journeys:
            tokens = tokens_left(self.world, figure, MOVEMENT_TOKEN)
            self._journeys[figure.id] = Planner(self.world, figure).journeys(tokens)
        return self._journeys[figure.id]

    def read(self, text: str) -> Option:
        option = phrases.read(self.world, text)
        self.check(option, reported=True)
        return option

    def actors(self) -> Mapping[str, str]:
        def left(figure: Figure) -> str:
            return " ".join(
                f"{tokens_left(self.world, figure, token)} {short}" for token, short in zip(TOKENS, _SHORT, strict=True)
            )

        return {figure.id: "" if self._at_table else left(figure) for figure in self.team}

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return {zone: str(journey.tokens) for zone, journey in self.journeys(self.world.figures[figure_id]).items()}

    def go(self, figure_id: str, location: str) -> Option:
        return Option("go", (figure_id, location))

    def offers(self, figure_id: str) -> Sequence[Offer]:
        """Those that the rules allow. At the table, tokens are the player's own business."""
        world, figure, found = self.world, self.world.figures[figure_id], []
        for do, target in self._acts(figure):
            if self._at_table or not shortfall(world, figure, do, target):
                action = deed(world, do)
                option = order(figure, [(do, target)], action.words(world, figure, target))
                offer = Offer(option, do.replace("-", " "), action.aim, target)
                found.append(self._with_odds(offer, figure, action) if isinstance(action, Attack) else offer)
        return found

    def check(self, option: Option, *, reported: bool = False) -> None:
        world, lenient = self.world, reported and self._at_table
        if option == END:
            return
        figure = world.figures.get(option.args[0] if option.args else "")
        if figure is None or figure not in self.team:
            raise InputError(f"{option.name!r} does not name an Operative who can act.")
        if option.do == "go":
            self._check_journey(figure, option, lenient)
            return
        if option.do == "report":
            option = self._reported_attack(figure, option, lenient)
        check_form(world, figure, option)
        (do, target), last = acts_in(option)[0], acts_in(option)[-1]
        if last[0] == "move" and last[1] in core.marked(world, "towers"):
            raise InputError("a move cannot end under a Guard Tower. Use 'go' to enter it.")
        if reason := deed(world, do).impossible(world, figure, target) if lenient else fault(world, figure, do, target):
            raise InputError(f"{world.who(figure)} cannot {do}: {reason}.")

    def _acts(self, figure: Figure) -> Iterator[Act]:
        world = self.world
        for do, action in actions_in(world).items():
            if action.side in ("", OPERATIVES) and deed(world, do).offered:
                targets = action.targets(world, figure)
                yield from ((do, target) for target in targets if not why_not(world, figure, do, target))

    def _with_odds(self, offer: Offer, figure: Figure, action: Attack) -> Offer:
        victim = self.world.figures[offer.target]
        power = attacks.strength(attacks.Weapon(self.world, figure, action.line), victim)
        miss, *hits, dead = attacks.outcomes(self.world, victim, power)
        reports = [
            Option("report", (figure.id, action.name, victim.id, (outcome.do, *outcome.args)[-1]), label=outcome.label)
            for outcome in (dead, *hits, miss)
        ]
        return offer._replace(odds=power.odds(), reports=reports if self._at_table else ())

    def _reported_attack(self, figure: Figure, option: Option, lenient: bool) -> Option:
        do, target, outcome = option.args[1:] if len(option.args) == 4 else ("", "", "")
        if not lenient or option.then or not isinstance(actions_in(self.world).get(do), Attack):
            raise InputError("only an attack at the table can be reported with its outcome.")
        if outcome not in (attacks.MISS, attacks.DEAD) and not attacks.is_amount(outcome):
            raise InputError(f"{outcome!r} is not an outcome.")
        return order(figure, [(do, target)])

    def _check_journey(self, figure: Figure, option: Option, lenient: bool) -> None:
        who, zone = self.world.who(figure), option.args[-1]
        if option.then or len(option.args) != 2 or zone not in self.world.board.graph:
            raise InputError("write it as: go FIGURE ZONE")
        if zone == figure.at:
            raise InputError(f"{who} is already there.")
        if not lenient and zone in self.journeys(figure):
            return
        journey = Planner(self.world, figure, reported=lenient).journeys(_ANY_DISTANCE, goal=zone).get(zone)
        if journey is None:
            ban = self.world.ban(figure, "drive" if core.CAB in figure.marks else "move", zone)
            raise InputError(f"{who} cannot go there: {ban or 'a fence, a locked door or the truck is in the way'}.")
        if not lenient and journey.tokens > (left := tokens_left(self.world, figure, MOVEMENT_TOKEN)):
            raise InputError(f"that takes {journey.tokens} Movement tokens, and {who} has {left}.")
