"""The hooks by which a game or a mission changes what happens. They run in the order they were registered.

Four of the five are here: react to an event, replace an outcome, modify a number, forbid an action. The fifth, ending
a scope, is `Draft.end`. A hook's docstring is its line in the mission's briefing.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, Protocol, TypeVar

from opfor.engine.core.events import Event
from opfor.engine.core.figures import Figure
from opfor.engine.core.questions import Question
from opfor.engine.core.sources import Source

F = TypeVar("F", bound=Callable[..., Any])


class _Named(Protocol):
    @property
    def name(self) -> str: ...


K = TypeVar("K", bound=_Named)
A = TypeVar("A", bound=type[Any])
When = Callable[[Any, Any], object]
"""A test of a world and an event."""

SET_UP, DEPLOYMENT, TURN_START, TURN_PLAY, TURN_END = "set-up", "deployment", "turn start", "turn play", "turn end"
"""The moments that every game has, in order. The first two come once. A game may add its own."""
TURN_RESUME = "turn resume"
"""In a game that begins from a position, this takes the place of all the moments before its first `TURN_END`."""


class Hook(NamedTuple):
    run: Callable[..., Any]
    source: Source
    label: str = ""
    when: When | None = None


class Rules:
    """A set of hooks, actions and trackers. Sets are joined with `+`."""

    def __init__(self) -> None:
        self.reactions: dict[type[Event], list[Hook]] = {}
        self.moments: dict[str, list[Hook]] = {}
        self.replacements: dict[type[Event], list[Hook]] = {}
        self.modifiers: dict[str, list[Hook]] = {}
        self.bans: dict[str, list[Hook]] = {}
        self.placements: list[Callable[..., Figure]] = []
        self.corrections: dict[str, Callable[..., None]] = {}
        self.effects: dict[str, Callable[..., None]] = {}
        self.actions: dict[str, Any] = {}
        """Read these through `tactics.actions.actions_in`, which knows their type."""
        self.trackers: dict[str, Any] = {}
        self.briefing: list[tuple[str, Source]] = []
        self.sheets: list[Callable[..., Any]] = []
        self.ask_to_confirm: Callable[[Any, str], Question] | None = None
        """Makes the question that the gate asks about a stand-in, given the world and its key."""

    def on(self, *kinds: type[Event], source: Source, when: When | None = None, setting: str = "") -> Callable[[F], F]:
        """React to an event: `hook(draft, event)` runs as an interrupt after the step that raised it.

        `when(world, event)` is a quick test, made as that step ends, of whether the hook has anything to do.
        A hook of our own making names the `setting` by which the owner confirms it, or switches it off.
        """
        return self._register(self.reactions, kinds, source, when=when, setting=setting)

    def at(self, moment: str, *, source: Source, setting: str = "") -> Callable[[F], F]:
        """React to a moment of the turn: `hook(draft)` runs as a step."""
        return self._register(self.moments, [moment], source, setting=setting)

    def instead(self, kind: type[Event], *, source: Source, setting: str = "") -> Callable[[F], F]:
        """Replace an outcome: `hook(draft, event)` runs before it happens, and returns True if it took its place."""
        return self._register(self.replacements, [kind], source, setting=setting)

    def modify(self, stat: str, label: str, *, source: Source) -> Callable[[F], F]:
        """Modify a number: `hook(world, figure, target)` returns what to add, which is shown with its label."""
        return self._register(self.modifiers, [stat], source, label)

    def forbid(self, *actions: str, source: Source) -> Callable[[F], F]:
        """Forbid an action: `hook(world, figure, target)` returns the reason, or None to allow it."""
        return self._register(self.bans, actions, source)

    def on_placement(self, adjust: F) -> F:
        """Adjust a figure that is spawned or put down by hand: `adjust(world, figure)` returns it as it should be."""
        self.placements.append(adjust)
        return adjust

    def sheet(self, gather: F) -> F:
        """Ask for some stand-ins together: `gather(world, key)` returns the `Sheet` that has a key, or None."""
        self.sheets.append(gather)
        return gather

    def effect(self, name: str) -> Callable[[F], F]:
        """Carry out one kind of card effect in this game's own way: `resolve(draft, effect, target, card_name)`."""

        def register(resolve: F) -> F:
            self.effects[name] = resolve
            return resolve

        return register

    def action(self, kind: A) -> A:
        """Register a subclass of `Action`."""
        self.actions[kind.name] = kind()
        self.note(vars(kind).get("__doc__") or "", kind.source)
        return kind

    def track(self, tracker: K) -> K:
        """Register a tracker. One with a label can then be shown and corrected, and one with an owner is hidden."""
        self.trackers[tracker.name] = tracker
        return tracker

    def note(self, text: str, source: Source) -> None:
        """Put a rule in the briefing. Only the first paragraph of `text` is shown."""
        if text:
            self.briefing.append((" ".join(text.split("\n\n")[0].split()), source))

    def __add__(self, later: Rules) -> Rules:
        both = Rules()
        for rules in (self, later):
            for table in ("reactions", "moments", "replacements", "modifiers", "bans"):
                for key, hooks in getattr(rules, table).items():
                    getattr(both, table).setdefault(key, []).extend(hooks)
            both.placements += rules.placements
            both.sheets += rules.sheets
            both.ask_to_confirm = both.ask_to_confirm or rules.ask_to_confirm
            both.corrections |= rules.corrections
            both.effects |= rules.effects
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
        when: When | None = None,
        setting: str = "",
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            run = _by_setting(function, setting) if setting else function
            for key in keys:
                table.setdefault(key, []).append(Hook(run, source, label, when))
            self.note(inspect.getdoc(function) or "", source)
            return function

        return register


def _by_setting(hook: Callable[..., Any], setting: str) -> Callable[..., Any]:
    """A hook that runs only if a setting is on. The setting meets the gate only once the hook has changed something."""

    @wraps(hook)
    def run(draft: Any, *args: Any) -> Any:
        before = draft.progress
        try:
            return draft.data.unguarded.rules[setting] and hook(draft, *args)
        finally:
            if draft.progress != before or not draft.data.unguarded.rules[setting]:
                draft.setting(setting)

    return run
