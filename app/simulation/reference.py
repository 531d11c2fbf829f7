"""A reference for people who write policies, made from a game's own rules and data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from opfor.app.simulation.question_survey import FIGURE, TARGET, Asked, Topic, survey
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Setup
from opfor.engine.tactics.actions import Action

Entry = dict[str, Any]


def reference_for(
    setups: Sequence[Setup], games: int, jobs: int = 1, progress: Callable[[int], None] = lambda _: None
) -> dict[str, Any]:
    """The reference for some missions of one game, as JSON. The questions come from `games` sample games.

    An entry's `missions` are those that have it, or none if they all do.
    """
    game, asked = mission_of(setups[0]).game, survey(setups, games, jobs, progress)
    topics = sorted(asked, key=lambda topic: (topic.kind != "orders", topic.kind != "activation"))
    return {
        "game": game.id,
        "missions": [setup.info.id for setup in setups],
        "sampled": games,
        "questions": [_question(topic, asked[topic]) for topic in topics],
        "other_steps": [step for step in game.steps if all(topic.step != step for topic in topics)],
        **{name: _merged(setups, entries) for name, entries in _SECTIONS.items()},
    }


def _question(topic: Topic, asked: Asked) -> Entry:
    return {
        "kind": topic.kind,
        "step": topic.step,
        "sides": sorted(asked.sides),
        "figure": "always" if all(asked.has_figure) else "sometimes" if any(asked.has_figure) else "never",
        "prompt": asked.prompt,
        "options": [{"form": form, "example": option.name} for form, option in sorted(asked.forms.items())],
    }


def _merged(setups: Sequence[Setup], entries: Callable[[Setup], Iterator[Entry]]) -> list[Entry]:
    having: dict[tuple[tuple[str, Any], ...], list[str]] = {}
    for setup in setups:
        for entry in entries(setup):
            having.setdefault(tuple(entry.items()), []).append(mission_of(setup).name)
    merged = [dict(entry, missions=names * (len(names) < len(setups))) for entry, names in having.items()]
    return sorted(merged, key=lambda entry: bool(entry["missions"]))


def _verbs(setup: Setup) -> Iterator[Entry]:
    actions: Mapping[str, Action] = setup.rules.actions
    for name, action in actions.items():
        aim = {"square": setup.boards[0].noun, "figure": TARGET, "choice": "word"}.get(action.aim, action.aim).upper()
        does = "" if action.does == Action.does else f"It {action.does.format(name=name, target=aim)}."
        described = " ".join((action.__doc__ or action.help).split("\n\n")[0].split()) or does
        yield {"name": name, "form": f"{name} {FIGURE} {aim}".strip(), "side": action.side, "help": described}


def _types(setup: Setup) -> Iterator[Entry]:
    data, roster = setup.data, setup.info.roster
    listed = [*roster, *(member.type for member in mission_of(setup).force)] if roster else data.entries("type")
    for name in data.with_owners("type", listed):
        yield {"name": name, "side": data.stats[name].get("side", ""), "help": data.stats[name].get("name", "")}


def _marks(setup: Setup) -> Iterator[Entry]:
    return ({"name": name, "help": label} for name, label in setup.info.marks.items())


def _stats(setup: Setup) -> Iterator[Entry]:
    for name in setup.data.field_names("type"):
        field = setup.data.fields[f"type.{name}"]
        yield {"name": name, "kind": field.kind, "choices": field.choices, "help": field.label}


def _places(setup: Setup) -> Iterator[Entry]:
    return ({"name": name, "help": place.label.replace("#", "*")} for name, place in setup.info.places.items())


_SECTIONS = {"verbs": _verbs, "types": _types, "marks": _marks, "stats": _stats, "places": _places}
