"""A mission's briefing, made from what is registered, so that it cannot drift from the rules."""

from collections.abc import Iterator
from typing import NamedTuple

from opfor.ai.playbook import standard_policy
from opfor.ai.trees.tree import TreePolicy
from opfor.engine.data import Data, in_words
from opfor.engine.setups import Setup


class Line(NamedTuple):
    text: str
    source: str | None = None


def brief(setup: Setup) -> dict[str, list[Line]]:
    """Each section's title and lines."""
    mission, data, sheet = setup.mission, setup.data, setup.sheet
    own = {key for key, fact in mission.data.facts.items() if fact is not mission.game.data.facts.get(key)}
    settings = [f"rules.{name}" for name in data.field_names("rules") if f"rules.{name}" in data.facts]
    own_lines = {title: [Line(*line) for line in lines] for title, lines in mission.game.briefing(setup).items()}
    sections = {
        "Goal": [Line(f"You are {sheet.called(sheet.player)}. {mission.goal}", mission.source)],
        "Set-up": [
            *_set_up(setup),
            *own_lines.pop("Set-up", ()),
            *(_fact(data, key) for key in settings if key in own),
        ],
        "Special rules": [Line(*rule) for rule in mission.special_rules.briefing],
        "Enemy logic": list(_logic(setup)),
        "Models": [Line(*line) for kind in mission.spec.get("roster", ()) for line in data.described(f"type.{kind}")],
        **own_lines,
        "Core rules": [Line(*rule) for rule in mission.game.rules_for(mission).briefing],
        "Core settings": [_fact(data, key) for key in settings if key not in own],
    }
    return {title: lines for title, lines in sections.items() if lines}


def _fact(data: Data, key: str) -> Line:
    return Line(f"{data.label(key)} ({key.removeprefix('rules.')}): {in_words(data[key])}", data.source(key))


def _set_up(setup: Setup) -> Iterator[Line]:
    sheet, mission = setup.sheet, setup.mission
    for number, board in enumerate(setup.boards, 1):
        yield Line(f"Map {number}: {board.name}. See it with: opfor map show {mission.name}", mission.source_of(board))
    groups: dict[tuple[str, bool], list[str]] = {}
    for member in mission.force:
        kind = setup.data[f"type.{member.type}.name"]
        name = f"{member.name} ({kind})" if member.name and member.name != kind else kind
        groups.setdefault((member.entry or member.at, bool(member.entry)), []).extend([name] * member.copies)
    for (place, enters), names in groups.items():
        listed = ", ".join(f"{names.count(n)} x {n}" if names.count(n) > 1 else n for n in dict.fromkeys(names))
        where = "Entering by" if enters else "At" if setup.boards[0].shared else "Starting in"
        yield Line(f"{where} {sheet.place_label(place)}: {listed}.", mission.source)


def _logic(setup: Setup) -> Iterator[Line]:
    policy = standard_policy(setup.mission, setup.sheet.opponent)
    if isinstance(policy, TreePolicy):
        if policy.order:
            yield Line(f"Order of acting: {' '.join(phrase.word.help for phrase in policy.order)}", policy.order_source)
        for tree in policy.trees:
            for number, branch in enumerate(tree.branches, 1):
                yield Line(f"{tree.name} {number}, {branch.name}: {branch.summary}", branch.source)
