"""The commandos' turns: one after another, in any order, until the player ends the phase."""

from collections.abc import Mapping, Sequence

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Draft, Figure, Mode, Option, Tally, World, later
from opfor.engine.core.events import Noted, PhaseStarted
from opfor.engine.core.figures import ACTIVATED
from opfor.engine.core.gate import if_confirmed
from opfor.engine.core.rules import TURN_START
from opfor.engine.core.state import PHASE_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.level7.rules import actions, core, quick, walking
from opfor.engine.games.level7.rules.actions import ACTING
from opfor.engine.games.level7.rules.core import ADRENALINE, COMMANDOS, rules
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics.choices import Count
from opfor.engine.tactics.commands import END, Commands
from opfor.engine.tactics.executor import activate_for
from opfor.engine.tactics.positions import needs_upkeep
from opfor.maps.errors import InputError

_MOST_ADRENALINE = 99

rules.note("Actions add adrenaline, up to the stance's most. The senior commando sets the order of turns.", PUBLIC)
rules.note("Rank runs: Team Leader, Countermeasures, MEATSAC, Heavy Support, Rifleman, Recon, Ghin Commando.", PRINTED)


class CommandoOrders(Commands):
    """The question of what the commandos do next. On screen, a commando's turn is over once another has acted."""

    def __init__(self, world: World) -> None:
        super().__init__("turns", COMMANDOS, world, world[ACTING])

    def can_act(self, figure: Figure) -> bool:
        return figure in core.active(self.world) and (self.at_table or ACTIVATED not in figure.marks)

    @property
    def prompt(self) -> str:
        gauges = "; ".join(f"{self.world.title(commando)} {self._gauge(commando)}" for commando in self.team)
        verb = "Report what your commandos do" if self.at_table else "Your commandos' turns"
        return f"{verb}, and then type 'end'. Adrenaline: {gauges or 'nobody can act'}."

    def left(self, figure: Figure) -> str:
        return self._gauge(figure, " adrenaline")

    def _gauge(self, figure: Figure, unit: str = "") -> str:
        most = if_confirmed(self.world, lambda world: f"/{core.stance(world, figure)['adrenaline']}") or ""
        stance = core.stance_title(self.world, core.stance_key(self.world, figure))
        return f"{figure.mark(ADRENALINE)}{most}{unit}, {stance}"

    def excuse(self, figure: Figure) -> str:
        if core.DOWNED in figure.marks:
            return "is downed, and does nothing until revived"
        return "has had its turn" if figure.at else super().excuse(figure)

    def reach(self, figure_id: str) -> Mapping[str, str]:
        world, commando = self.world, self.world.figures[figure_id]
        ground, speed = Ground(world), max(1, core.speed(world, commando))
        moves = actions.moves_within(world, commando, actions.adrenaline_left(world, commando))
        layers, free = ground.reach(commando, moves * speed).by_cost, ground.room_for(commando)
        return {
            square: str(actions.cost_of_moves(world, commando, -(-cost // speed)))
            for cost, layer in enumerate(layers)
            for square in ground.bits.squares(layer & free if cost else 0)
        }


@rules.at(TURN_START, source=STAND_IN)
def clear_adrenaline(draft: Draft) -> None:
    """A commando's adrenaline stands until the next Timer Phase, and is then cleared."""
    for commando in draft.on_board(COMMANDOS):
        draft.mark(commando.id, **dict.fromkeys((core.MOVES, core.DIAGONAL, core.TRIED, ACTIVATED), 0))
        if commando.mark(ADRENALINE) and draft.setting("adrenaline_clears"):
            draft.mark(commando.id, **{ADRENALINE: 0})
        elif commando.mark(ADRENALINE):
            draft.emit(Noted(f"Lower {draft.who(commando)}'s adrenaline as your rules say, and correct it here."))


def commando_phase(draft: Draft) -> None:
    draft.within(PHASE_SCOPE, later(_start), clean_up=later(_end))


def _start(draft: Draft) -> None:
    draft.set(PHASE, COMMANDOS)
    draft.emit(PhaseStarted(COMMANDOS, "Commando Phase"))
    if draft.is_quick:
        draft.then(quick.commando_phase)
        return
    for commando in core.active(draft) if needs_upkeep(draft) else ():
        if not set(commando.footprint).isdisjoint(draft[core.GAS]):
            draft.then(walking.breathe_gas, commando.id)
    draft.then(_ask)


def _ask(draft: Draft) -> None:
    answer = draft.answer_to(CommandoOrders)
    if answer is None or answer.option == END:
        return
    activate_for(draft, answer)
    draft.then(_ask)


class _AdrenalineCheck(Count):
    """The check of the commandos' adrenaline. It also takes one number for each, in the order that they are listed."""

    def read(self, text: str) -> Option:
        numbers = text.replace(",", " ").split()
        if not numbers or not all(number.isdecimal() and len(number) < 3 for number in numbers):
            return super().read(text)
        if len(numbers) != len(self.tally.items):
            raise InputError(f"give {len(self.tally.items)} numbers, one for each commando.")
        names = [name for (name, *_), number in zip(self.tally.items, numbers, strict=True) for _ in range(int(number))]
        self.check(option := Option(self.tally.verb, tuple(names)))
        return option

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [super().usage[0], (" ".join("N" for _ in self.tally.items), "the real amounts, in that order")]


def _check_adrenaline(world: World) -> _AdrenalineCheck | None:
    if world.setup.mode is not Mode.TABLE or not (team := world.on_board(COMMANDOS)):
        return None
    counts, items = [c.mark(ADRENALINE) for c in team], [(c.id, world.title(c), 1, 1) for c in team]
    listed = ", ".join(f"{world.title(commando)} {commando.mark(ADRENALINE)}" for commando in team)
    tally, right = Tally("adrenaline", items, _MOST_ADRENALINE, start=counts), Option("right", label="that is right")
    return _AdrenalineCheck("adrenaline", COMMANDOS, f"Adrenaline gained, by our count: {listed}.", tally, [right])


def _end(draft: Draft) -> None:
    if (answer := draft.answer_to(_check_adrenaline)) and answer.option.do == "adrenaline":
        for commando in draft.on_board(COMMANDOS):
            draft.mark(commando.id, **{ADRENALINE: answer.option.args.count(commando.id)})
    draft.set(PHASE, "")
    draft.set(ACTING, "")
