"""Orders: a figure's actions, as one answer."""

from collections.abc import Container, Iterable

from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.tactics.actions import GO, MOVE, Act, actions_in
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
