"""The hooks by which a game or a mission changes what happens. They run in the order they were registered.

Four of the five are here: react to an event, replace an outcome, modify a number, forbid an action. The fifth, ending
a scope, is `Draft.end`. A hook's docstring is its line in the mission's briefing.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import Any, NamedTuple, Protocol, TypeVar

from opfor.engine.core.events import Event, Noted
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

Quick = bool | str | Callable[..., Any]
"""What a hook does in quick play: the same (True), nothing (False), give an instruction, or run another function."""

SET_UP, DEPLOYMENT, TURN_START, TURN_PLAY, TURN_END = "set-up", "deployment", "turn start", "turn play", "turn end"
"""The moments that every game has, in order. The first two come once. A game may add its own."""
TURN_RESUME = "turn resume"
"""In a game that begins from a position, this takes the place of all the moments before its first `TURN_END`."""


class Hook(NamedTuple):
    run: Callable[..., Any]
    source: Source
    label: str = ""
    when: When | None = None
    quick: Quick = True


class Report(NamedTuple):
    """Something that the player tells OpFor in quick play. `Rules.report` describes the fields."""

    run: Callable[..., None]
    label: str
    each: Callable[[Any], Iterable[Figure] | Mapping[str, str]] | None
    when: Callable[[Any], object] | None
    own_phase: bool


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
        self.verbs: dict[str, Any] = {}
        """The corrections that a game reads in its own way. Read these through `tactics.corrections.verbs_in`."""
        self.effects: dict[str, Callable[..., None]] = {}
        self.actions: dict[str, Any] = {}
        """Read these through `tactics.actions.actions_in`, which knows their type."""
        self.trackers: dict[str, Any] = {}
        self.briefing: list[tuple[str, Source]] = []
        self.sheets: list[Callable[..., Any]] = []
        self.reports: dict[str, Report] = {}
        self.reminders: list[Callable[..., str | None]] = []
        self.ask_to_confirm: Callable[[Any, str], Question] | None = None
        """Makes the question that the gate asks about a stand-in, given the world and its key."""

    def on(
        self, *kinds: type[Event], source: Source, when: When | None = None, setting: str = "", quick: Quick = True
    ) -> Callable[[F], F]:
        """React to an event: `hook(draft, event)` runs as an interrupt after the step that raised it.

        `when(world, event)` is a quick test, made as that step ends, of whether the hook has anything to do.
        A hook of our own making names the `setting` by which the owner confirms it, or switches it off.
        One that needs to know where figures stand says what happens in `quick` play instead.
        """
        return self._register(self.reactions, kinds, source, when=when, setting=setting, quick=quick)

    def at(self, moment: str, *, source: Source, setting: str = "", quick: Quick = True) -> Callable[[F], F]:
        """React to a moment of the turn: `hook(draft)` runs as a step."""
        return self._register(self.moments, [moment], source, setting=setting, quick=quick)

    def instead(self, kind: type[Event], *, source: Source, setting: str = "", quick: Quick = True) -> Callable[[F], F]:
        """Replace an outcome: `hook(draft, event)` runs before it happens, and returns True if it took its place."""
        return self._register(self.replacements, [kind], source, setting=setting, quick=quick)

    def modify(self, stat: str, label: str, *, source: Source) -> Callable[[F], F]:
        """Modify a number: `hook(world, figure, target)` returns what to add, which is shown with its label."""
        return self._register(self.modifiers, [stat], source, label)

    def forbid(self, *actions: str, source: Source) -> Callable[[F], F]:
        """Forbid an action: `hook(world, figure, target)` returns the reason, or None to allow it."""
        return self._register(self.bans, actions, source)

    def report(
        self,
        name: str,
        label: str,
        *,
        each: Callable[[Any], Iterable[Figure] | Mapping[str, str]] | None = None,
        when: Callable[[Any], object] | None = None,
        own_phase: bool = False,
    ) -> Callable[[F], F]:
        """Offer something to report in quick play, `when(world)` it can happen: `run(draft)` keeps the books.

        With `each`, there is one for each figure that `each(world)` gives, or for each of its keys, and it is
        `run(draft, id_or_key)`. `{}` in the label then stands for the figure's name, or the key's value.
        One for the player's `own_phase` is not offered with the enemy's cards.
        """

        def register(run: F) -> F:
            self.reports[name] = Report(run, label, each, when, own_phase)
            return run

        return register

    def instruct(self, moment: str, text: str, source: Source, when: Callable[[Any], object] = bool) -> None:
        """Tell the player something at a moment of the turn, in quick play alone."""

        @self.at(moment, source=source)
        def instruct(draft: Any) -> None:
            if draft.is_quick and when(draft):
                draft.emit(Noted(text, source))

    def reminder(self, remind: F) -> F:
        """Add a line to behaviour cards: `remind(world, figures, step)` returns it, or None if it is not for them."""
        self.reminders.append(remind)
        return remind

    def remind(self, text: str, *kinds: str, step: str = "") -> None:
        """Add a line to the behaviour cards of some types of figure, or of all."""
        self.reminder(
            lambda _, figures, now: (
                text if step in ("", now or step) and (not kinds or figures[0].type in kinds) else None
            )
        )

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
            both.reports |= rules.reports
            both.reminders += rules.reminders
            both.ask_to_confirm = both.ask_to_confirm or rules.ask_to_confirm
            both.corrections |= rules.corrections
            both.verbs |= rules.verbs
            both.effects |= rules.effects
            both.actions |= rules.actions
            both.trackers |= rules.trackers
            both.briefing += rules.briefing
        return both

    def for_quick_play(self) -> Rules:
        """These rules, with each hook as it is in quick play."""
        rules = Rules() + self
        tables: list[dict[Any, list[Hook]]] = [rules.reactions, rules.moments, rules.replacements]
        for hooks in (hooks for table in tables for hooks in table.values()):
            hooks[:] = [_in_quick_play(hook) for hook in hooks if hook.quick]
        return rules

    def _register(
        self,
        table: dict[Any, list[Hook]],
        keys: Iterable[object],
        source: Source,
        label: str = "",
        when: When | None = None,
        setting: str = "",
        quick: Quick = True,
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            run = _by_setting(function, setting) if setting else function
            instead = _by_setting(quick, setting) if setting and callable(quick) else quick
            for key in keys:
                table.setdefault(key, []).append(Hook(run, source, label, when, instead))
            self.note(inspect.getdoc(function) or "", source)
            return function

        return register


def _in_quick_play(hook: Hook) -> Hook:
    def instruct(draft: Any, *_: Event) -> None:
        draft.emit(Noted(str(hook.quick), hook.source))

    return hook if hook.quick is True else hook._replace(run=hook.quick if callable(hook.quick) else instruct)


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
