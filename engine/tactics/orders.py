"""Orders: a figure's actions, as one answer."""

from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.tactics.actions import GO, MOVE, Act, actions_in
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.maps.errors import InputError
from opfor.maps.names import unknown

REPORT = "report"
HOLD = Option("done", label="hold")


class Orders(Question):
    """What one of the opponent's figures does. A game gives the `options`."""

    kind = "orders"
    default: Option | None = HOLD

    def __init__(self, key: str, side: str, world: World, figure: Figure) -> None:
        super().__init__(f"{key}:{figure.id}", side)
        self.world, self.enemy, self.figure = world, figure, figure.id

    @property
    def prompt(self) -> str:
        return f"What does {self.world.who(self.enemy)} do?"

    @cached_property
    def shortlist(self) -> Sequence[Option]:
        """For each figure or location that it can go for, the simplest order that does so."""
        simplest: dict[str, Option] = {}
        for option in sorted(self.options, key=self._effort):
            simplest.setdefault(self.point_of(option), option)
        return [*simplest.values()]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        noun, world = self.world.board.noun, self.world
        aims = {self.point_of(option): option for option in self.shortlist}
        return [
            *[("attack FIGURE", "attack it, moving first if need be")] * any(aim in world.figures for aim in aims),
            *[(noun.upper(), f"move to that {noun}")] * any(map(world.board.has, aims)),
            *(
                (aim, str(option))
                for aim, option in aims.items()
                if aim not in world.figures and not world.board.has(aim)
            ),
        ]

    def point_of(self, option: Option) -> str:
        """What an order goes for: the figure that it attacks, or else where it ends, or else its name."""
        aims = [aim for _, aim in acts_in(option)]
        found = [aim for aim in aims if aim in self.world.figures] or list(filter(self.world.board.has, aims))
        return found[-1] if found else option.name

    def read(self, text: str) -> Option:
        """Also takes "attack FIGURE", a location, or both, as in "F5 attack heavy"."""
        world, words = self.world, join_names(self.world, text.replace(",", " ").split())
        words = [word for word in words if word.lower() not in ("move", "go", "to", "and", "instead")]
        if ";" in text or self.figure in words[1:2]:
            self.check(option := Option.named(text), reported=True)
            return option
        attacks = len(words) > 1 and words[-2].lower() in ("attack", "shoot", "fight")
        if not attacks and not (len(words) == 1 and any(map(str.isdigit, words[0]))):
            return super().read(text)
        to = [world.board.locate(word) for word in words[: -2 if attacks else None]]
        point = find_figure(world, words[-1]).id if attacks else to[0]
        fitting = (option for option in self.options if self.point_of(option) == point)
        fitting = (option for option in fitting if {*to} <= {self.enemy.at, *(aim for _, aim in acts_in(option))})
        if found := min(fitting, key=self._effort, default=None):
            return found
        what = f"attack {world.who(world.figures[point])}" if attacks else f"get to {point}"
        raise InputError(f"by our board, {world.who(self.enemy)} cannot {what}. If it can on yours, correct the board.")

    def _effort(self, option: Option) -> tuple[int, float]:
        board, here = self.world.board, self.enemy.at
        ends = [aim for _, aim in acts_in(option) if board.has(aim)]
        return len(option.then), board.distance(here, ends[-1]) if here and ends else 0


def order(figure: Figure, acts: Iterable[Act], label: str = "") -> Option:
    return Option.chain([Option(do, (figure.id, target) if target else (figure.id,)) for do, target in acts], label)


def report(figure: Figure, do: str, target: str, outcome: str, label: str = "") -> Option:
    """The order for an action whose dice the player has rolled already."""
    return Option(REPORT, (figure.id, do, target or "-", outcome), label=label)


def acts_in(option: Option) -> tuple[Act, ...]:
    return tuple((part.do, part.args[1] if len(part.args) > 1 else "") for part in (option, *option.then))


def check_form(world: World, figure: Figure, option: Option) -> None:
    """Raise `InputError` unless each part is an action of the figure's side, with the kind of target that it takes."""
    board, actions = world.board, actions_in(world)
    targets: dict[str, Container[str]] = {
        "facing": board.facings,
        "figure": world.figures,
        "door": board.doors,
    }
    for part in (option, *option.then):
        if part.do not in actions:
            raise unknown("action", part.do, actions)
        if actions[part.do].side not in ("", figure.side):
            raise InputError(f"{part.do!r} is not an action for this side.")
        if (aim := actions[part.do].aim) == "square":
            targets[aim] = [at for at in part.args[1:] if board.has(at)]
        elif aim == "choice":
            targets[aim] = list(actions[part.do].targets(world, figure))
        if (
            part.args[:1] != (figure.id,)
            or len(part.args) != 1 + bool(aim)
            or (aim and part.args[1] not in targets[aim])
        ):
            wanted = board.noun if aim == "square" else aim
            raise InputError(f"write it as: {part.do} {figure.id} {wanted.upper()}".strip())


def trying(doing: str) -> str:
    """An action that may fail, for an order that is told before its roll: "opens it" gives "tries to open it"."""
    verb, _, rest = doing.partition(" ")
    ending = "es" if verb.endswith(("ches", "shes", "sses", "oes")) else "s"
    return f"tries to {verb.removesuffix(ending)} {rest}".rstrip()


def unpacked(option: Option) -> tuple[tuple[Act, ...], str]:
    """The actions in an answer, and the outcome that was reported with it, if one was."""
    if option.do == REPORT:
        _, do, target, outcome = option.args
        return ((do, target.removeprefix("-")),), outcome
    return tuple((MOVE if do == GO else do, target) for do, target in acts_in(option)), ""
