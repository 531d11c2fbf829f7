"""The base classes of Flashpoint's actions, and the Action tokens that pay for them."""

from opfor.engine.core import STAND_IN, Draft, Figure, World, declare_mark
from opfor.engine.core.trackers import Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.checks import sabotage
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, STRIDE, rules
from opfor.engine.tactics.actions import Action, actions_in, fault, why_not
from opfor.engine.tactics.orders import trying

TOKENS = MOVEMENT_TOKEN, ORDER_TOKEN, ATTACK_TOKEN = "movement", "order", "attack"
SPENT = {token: declare_mark(f"spent_{token}") for token in TOKENS}
"""The mark that counts each kind of token as it is exhausted."""

rules.note(
    "Operatives act in any order, each paying with its own Movement, Order and Attack tokens, which are refreshed as "
    "the round ends. A stunned one has one fewer of each. Their cards, gear and Valor are yours to resolve.",
    STAND_IN,
)


class TokenAction(Action):
    """An action that costs an Operative one kind of `token`. An enemy may take it only in one of its `steps`."""

    side = OPERATIVES
    token = ""
    steps: tuple[str, ...] = ()
    moves = False
    """True if the figure ends up in the target zone."""

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return "it is downed" if core.DOWNED in figure.marks else super().impossible(world, figure, target)

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(bool(self.token))

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        if figure.side != OPERATIVES:
            return "it has no movement left" if cost and self.token == MOVEMENT_TOKEN else None
        if world[core.INTERRUPTED] and core.PASSING not in figure.marks:
            return "it has been interrupted"
        is_short = cost and cost > tokens_left(world, figure, self.token)
        return f"it has no {self.token.title()} token left" if is_short else None

    def doubt(self, world: World, figure: Figure, target: str) -> str | None:
        """Give no warning for a shortage of tokens if their number is a stand-in, or for an interruption."""
        is_ours = world.data.source(f"type.{figure.card}.{self.token}_tokens") is STAND_IN
        return (why_not if is_ours or world[core.INTERRUPTED] else fault)(world, figure, self.name, target)

    def pay(self, draft: Draft, figure: Figure, target: str, cost: int) -> None:
        draft.mark(figure.id, **{STRIDE: self.stride(draft, figure, target)})
        if figure.side == OPERATIVES and cost:
            exhaust(draft, figure.id, self.token, cost)

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str | None, str]:
        return target if self.moves else figure.at, ""

    def stride(self, world: World, figure: Figure, target: str) -> int:
        """The zones left in the figure's move afterwards. A free action does not end a move."""
        return 0 if self.cost(world, figure, target) else figure.mark(STRIDE)


class Task(TokenAction):
    """A mission's action at a `place`: an Order or, with a target number `tn`, a Sabotage action.

    A mission gives `does` and `succeed`. `unavailable` says why there is nothing to do just now.
    """

    token, by_anyone = ORDER_TOKEN, True
    place: str | Tokens = ""
    """Where it is done: at a place on the board, or wherever some tokens lie."""
    tn = 0
    report = ""
    """Its success, as the player reports it in quick play. A task that never changes the books has none."""
    is_personal = False
    """True if it matters who does it, so that quick play asks."""

    @property
    def help(self) -> str:  # type: ignore[override]
        return f"it {self.does}"

    def zones(self, world: World) -> tuple[str, ...]:
        return core.marked(world, self.place) if isinstance(self.place, str) else world[self.place]

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return None

    def may_be_reported(self, world: World, figure: Figure) -> bool:
        """True if, as far as the books show, an Operative could do it now."""
        return not self.unavailable(world, figure) and bool(self.zones(world))

    def target_number(self, world: World) -> int:
        return self.tn

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        raise NotImplementedError

    def fail(self, draft: Draft, figure: Figure, target: str) -> None:
        """Resolve a failed Sabotage check."""

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if reason := super().impossible(world, figure, target) or self.unavailable(world, figure):
            return reason
        if not (zones := self.zones(world)):
            return "there is nowhere left to do that"
        return None if figure.at in zones else f"that is done at {' or '.join(dict.fromkeys(zones[:4]))}"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return "it is in the truck" if core.is_rider(figure) else None

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"{trying(self.does)} (Sabotage, TN {self.target_number(world)})" if self.tn else self.does

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        passed = not self.tn or sabotage(draft, figure.id, self.target_number(draft))
        (self.succeed if passed else self.fail)(draft, draft.figures[figure.id], target)


def action_named(world: World, do: str) -> TokenAction:
    action = actions_in(world)[do]
    assert isinstance(action, TokenAction), "every action of this game is a Deed"
    return action


def tokens_left(world: World, operative: Figure, token: str) -> int:
    return max(0, world.stat(operative, f"{token}_tokens") - operative.mark(SPENT[token]) - operative.mark(core.STUN))


def exhaust(draft: Draft, operative_id: str, token: str, count: int = 1) -> None:
    draft.mark(operative_id, **{SPENT[token]: draft.figures[operative_id].mark(SPENT[token]) + count})
