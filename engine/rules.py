"""The hooks by which a game or a mission changes what happens. They run in the order they were registered.

Four of the five are here: react to an event, replace an outcome, modify a number, forbid an action. The fifth, ending
a scope, is `Draft.end`. A hook's docstring is its line in the mission's briefing.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from opfor.engine.events import Event
from opfor.engine.sources import Source
from opfor.engine.trackers import Tracker

if TYPE_CHECKING:
    from opfor.engine.draft import Draft
    from opfor.engine.world import Figure, World

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K", bound=Tracker[Any])
A = TypeVar("A", bound="type[Action]")

SET_UP, TURN_START, TURN_END = "set-up", "turn start", "turn end"
"""The moments that every game has. A game may add its own."""


class Hook(NamedTuple):
    run: Callable[..., Any]
    source: Source
    label: str = ""
    when: Callable[[World, Any], object] | None = None


class Action:
    """Something that a figure can do. Its docstring is its line in the briefing and the help."""

    name: str
    source: Source
    aim = ""
    """What its target is: "square", "facing", "figure", "door", a "choice" among its own `targets`, or "" for none."""
    friendly = False
    """Whether the figure that it is aimed at is a friend."""
    whole_location = False
    """Whether it is aimed at every figure in a location, so that any one of them will do as its target."""
    help = ""
    """Its line in the help, where the docstring is too long."""
    side = ""
    """The only side that may do it, if not every side may."""
    announced = True
    """False for one that only leads to other actions, which are told instead."""

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        """Targets worth considering. `refusal` has the last word on each."""
        return ("",)

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        """Why it makes no sense, even as a report from the table."""
        return None if figure.at else "it is not on the board"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        """Why the rules do not allow it, cost apart. A report from the table gets this as a warning."""
        return None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return 1

    def words(self, world: World, figure: Figure, target: str) -> str:
        """What the figure does, to follow its name: "opens the door"."""
        raise NotImplementedError

    def pose(self, world: World, figure: Figure, target: str) -> tuple[str | None, str]:
        """Where the figure is afterwards, and its facing."""
        return figure.at, figure.facing

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        """For an attack, the chance of no wound, one wound, and so on."""
        return ()

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        """What a player who has already rolled for it may report, each with its label."""
        return {}

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        """Everything but the paying and the change of pose."""


class Rules:
    def __init__(self) -> None:
        self.reactions: dict[type[Event], list[Hook]] = {}
        self.moments: dict[str, list[Hook]] = {}
        self.replacements: dict[type[Event], list[Hook]] = {}
        self.modifiers: dict[str, list[Hook]] = {}
        self.bans: dict[str, list[Hook]] = {}
        self.actions: dict[str, Action] = {}
        self.trackers: dict[str, Tracker[Any]] = {}
        self.briefing: list[tuple[str, Source]] = []

    def on(
        self, *kinds: type[Event], source: Source, when: Callable[[World, Any], object] | None = None
    ) -> Callable[[F], F]:
        """React to an event: `hook(draft, event)` runs as an interrupt after the step that raised it.

        `when(world, event)` is a quick test, made as that step ends, of whether the hook has anything to do.
        """
        return self._register(self.reactions, kinds, source, when=when)

    def at(self, moment: str, *, source: Source) -> Callable[[F], F]:
        """React to a moment of the turn: `hook(draft)` runs as a step."""
        return self._register(self.moments, [moment], source)

    def instead(self, kind: type[Event], *, source: Source) -> Callable[[F], F]:
        """Replace an outcome: `hook(draft, event)` runs before it happens, and returns True if it took its place."""
        return self._register(self.replacements, [kind], source)

    def modify(self, stat: str, label: str, *, source: Source) -> Callable[[F], F]:
        """Modify a number: `hook(world, figure, target)` returns what to add, which is shown with its label."""
        return self._register(self.modifiers, [stat], source, label)

    def forbid(self, *actions: str, source: Source) -> Callable[[F], F]:
        """Forbid an action: `hook(world, figure, target)` returns the reason, or None to allow it."""
        return self._register(self.bans, actions, source)

    def action(self, kind: A) -> A:
        self.actions[kind.name] = kind()
        self.note(vars(kind).get("__doc__") or "", kind.source)
        return kind

    def track(self, tracker: K) -> K:
        self.trackers[tracker.name] = tracker
        return tracker

    def note(self, text: str, source: Source) -> None:
        """Put a rule in the briefing. Only the first paragraph of `text` is shown."""
        if text:
            self.briefing.append((" ".join(text.split("\n\n")[0].split()), source))

    def refusal(self, world: World, figure: Figure, do: str, target: str = "") -> str | None:
        """Why an action is not allowed, by a ban or by its own terms."""
        action = self.actions[do]
        if action.side not in ("", figure.side):
            return "that is not for its side"
        reason = action.impossible(world, figure, target) or self.ban(world, figure, do, target)
        return reason or action.refusal(world, figure, target)

    def ban(self, world: World, figure: Figure, do: str, target: str = "") -> str | None:
        for hook in self.bans.get(do, ()):
            if reason := hook.run(world, figure, target):
                return str(reason)
        return None

    def __add__(self, later: Rules) -> Rules:
        both = Rules()
        for rules in (self, later):
            for table in ("reactions", "moments", "replacements", "modifiers", "bans"):
                for key, hooks in getattr(rules, table).items():
                    getattr(both, table).setdefault(key, []).extend(hooks)
            both.actions |= rules.actions
            both.trackers |= rules.trackers
            both.briefing += rules.briefing
        return both

    def _register(
        self,
        table: dict[Any, list[Hook]],
        keys: Iterable[object],
        source: Source,
        label: str = "",
        when: Callable[[World, Any], object] | None = None,
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            for key in keys:
                table.setdefault(key, []).append(Hook(function, source, label, when))
            self.note(inspect.getdoc(function) or "", source)
            return function

        return register
