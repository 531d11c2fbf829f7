"""A mission's briefing, made from what is registered, so that it cannot drift from the rules."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from opfor.ai.playbook import card_trees, standard_policy
from opfor.ai.trees.tree import Phrase, TreePolicy
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.service.status import cards_in_play
from opfor.app.service.visibility import two_people
from opfor.engine.content import armies, real_map
from opfor.engine.content.forces import force_of
from opfor.engine.content.mission import mission_of
from opfor.engine.core import YOURS, Figure, Mode, Rules, Setup, World
from opfor.engine.core.data import Data, in_words
from opfor.engine.core.setup import MissionInfo
from opfor.engine.core.world import IN_PLAY
from opfor.engine.record.log import CORRECTION, Log
from opfor.engine.tactics import effects


class Line(NamedTuple):
    text: str
    source: str | None = None


def brief(setup: Setup, *, for_terminal: bool = True) -> dict[str, list[Line]]:
    """A mission's briefing: the lines of each section, by its title. Only the terminal's has ids, keys and commands."""
    mission, data, info = mission_of(setup), setup.data, setup.info
    own = {key for key, fact in mission.data.facts.items() if fact is not mission.game.data.facts.get(key)}
    settings = [f"rules.{name}" for name in data.field_names("rules") if f"rules.{name}" in data.facts]
    if mission.game.armies:  # the game's own lines tell of them
        settings = [key for key in settings if key.removeprefix("rules.") not in armies.SETTINGS]
    if setup.mode is not Mode.QUICK:
        settings = [key for key in settings if data.field(key).sheet != real_map.SHEET]
    own_lines = {title: [Line(*line) for line in lines] for title, lines in mission.game.briefing(setup).items()}
    own_settings = [_fact(data, key, for_terminal) for key in settings if key in own]
    goal = f"You are {info.called(info.player)}. {mission.goal}"
    kinds = data.with_owners("type", mission.spec.roster)
    sections = {
        "Goal": [Line(goal, mission.spec.goal_source or mission.source)],
        "Set-up": [*_set_up(setup, for_terminal), *own_lines.pop("Set-up", ()), *own_settings],
        "Special rules": [Line(*rule) for rule in mission.special_rules.briefing],
        "Enemy logic": list(_logic(setup)),
        "Models": [line for kind in kinds for line in _model(data, kind, for_terminal)],
        **own_lines,
        "Core rules": [Line(*rule) for rule in mission.game.rules_for(mission.spec, Rules()).briefing],
        "Core settings": [_fact(data, key, for_terminal) for key in settings if key not in own],
    }
    return {title: lines for title, lines in sections.items() if lines}


def _model(data: Data, kind: str, for_terminal: bool) -> Iterator[Line]:
    line = data.under(f"type.{kind}")
    if data.is_owners("type", kind):
        tree = f", and follows your tree {line['tree']}" if line.get("tree") in data.under("tree") else ""
        key = f" ({kind})" if for_terminal else ""
        yield Line(f"{line['name']}{key} is like {data.stats[line['like']]['name']}{tree}.", YOURS)
    yield from (Line(*described) for described in data.described(f"type.{kind}"))


def brief_game(game: GameInPlay, *, for_terminal: bool = True) -> dict[str, list[Line]]:
    """The briefing of a game in progress, with the numbers that are now in force."""
    world, log = game.world, game.log
    sections = brief(replace(world.setup, data=world.data), for_terminal=for_terminal)
    if two_people(log):
        sections.pop("Enemy logic", None)
    changed = [*_changed_facts(world), *_cards(world), *_changed_figures(world, log)]
    return {"Goal": sections["Goal"]} | ({"Changed in this game": changed} if changed else {}) | sections


def _changed_facts(world: World) -> Iterator[Line]:
    data, first, info = world.data, world.setup.data.facts, world.setup.info
    for key, fact in data.facts.items():
        now, before = _in_words(data, key, info), key in first and _in_words(world.setup.data, key, info)
        if now != before:
            was = f" (it was {before})" if key in first else ""
            yield Line(f"{data.label(key)}: {now}{was}", fact.source)


def _in_words(data: Data, key: str, info: MissionInfo) -> str:
    if key.startswith("card.") and key.endswith(".effects"):
        return effects.describe(data, key.split(".")[1], info)
    return data.worded(key)


def _cards(world: World) -> Iterator[Line]:
    for name, (card, _, applied) in zip(cards_in_play(world), world[IN_PLAY], strict=True):
        if applied:
            does = effects.describe(world.data, card, world.setup.info)
            yield Line(f"In play: {name}: {does}", world.data.source(f"card.{card}.effects"))
        else:
            yield Line(f"In play: {name}, which you resolve from your own card")


def _changed_figures(world: World, log: Log) -> Iterator[Line]:
    """Each stat that differs from the stat line of a figure's type. Figures that differ alike share a line."""
    settings = (entry["args"] for entry in log.timeline() if entry["entry"] == CORRECTION and entry["do"] == "set")
    corrected = {(args[1], args[2]): args[3] for args in settings if args[0] == "figure"}
    alike: dict[Line, list[str]] = {}
    for figure in world.in_play():
        by_source: dict[str | None, list[str]] = {}
        for stat in world.data.field_names("type"):
            if text := _changed_stat(world, figure, stat):
                typed, field = corrected.get((figure.id, stat)), world.data.field(f"type.{stat}")
                yours = typed is not None and field.check(typed) == world.base(figure, stat)
                by_source.setdefault(YOURS if yours else None, []).append(text)
        for source, texts in by_source.items():
            alike.setdefault(Line(", ".join(texts), source), []).append(world.who(figure))
    return (Line(f"{', '.join(dict.fromkeys(who))}: {line.text}", line.source) for line, who in alike.items())


def _changed_stat(world: World, figure: Figure, stat: str) -> str:
    usual, own = world.data.stats[world.kind(figure)].get(stat, 0), world.base(figure, stat)
    modifiers = world.modifiers(figure, stat) if figure.at and type(own) is int else []
    if own == usual and not modifiers:
        return ""
    notes = [f"its type has {in_words(usual)}"] if own != usual else []
    notes += [f"{modifier.by:+} for {modifier.label}" for modifier in modifiers]
    now = world.stat(figure, stat) if modifiers else own
    return f"{world.data.field(f'type.{stat}').label} {in_words(now)} ({'; '.join(notes)})"


def _fact(data: Data, key: str, for_terminal: bool) -> Line:
    if not for_terminal:
        return Line(f"{data.label(key)}: {data.worded(key)}", data.source(key))
    return Line(f"{data.label(key)} ({key.removeprefix('rules.')}): {in_words(data[key])}", data.source(key))


def _set_up(setup: Setup, for_terminal: bool) -> Iterator[Line]:
    info, mission = setup.info, mission_of(setup)
    for number, board in enumerate(setup.boards if setup.mode is not Mode.QUICK else (), 1):
        command = f" See it with: opfor map show {mission.name}" if for_terminal else ""
        yield Line(f"Map {number}: {board.name}.{command}", mission.source_of(board))
    groups: dict[tuple[str, bool], list[str]] = {}
    for member in force_of(setup):
        kind = setup.data[f"type.{member.type}.name"]
        name = f"{member.name} ({kind})" if member.name and member.name != kind else kind
        groups.setdefault((member.entry or member.at, bool(member.entry)), []).extend([name] * member.copies)
    for (place, enters), names in groups.items():
        listed = ", ".join(f"{names.count(n)} x {n}" if names.count(n) > 1 else n for n in dict.fromkeys(names))
        where = "Entering by" if enters else "At" if setup.boards[0].shared else "Starting in"
        yield Line(f"{where} {info.place_label(place)}: {listed}.", mission.source)
    for key in setup.data.facts:
        if key.endswith(".replaces"):
            section, entry, _ = key.split(".")
            replaced = mission.game.replaceable(mission.spec, setup.data, section, entry).get(setup.data[key])
            yield Line(f"{setup.data[f'{section}.{entry}.name']} takes the place of {replaced}.", YOURS)
        elif key.endswith(".joins") or (
            key.startswith("deck.") and setup.data.facts[key] != mission.data.facts.get(key)
        ):
            yield Line(f"{setup.data.label(key)}: {setup.data[key]}.", YOURS)


def _logic(setup: Setup) -> Iterator[Line]:
    policy = (card_trees if setup.mode is Mode.QUICK else standard_policy)(mission_of(setup), setup.info.opponent)
    if isinstance(policy, TreePolicy):
        if policy.order:
            order = " ".join(_order_in_words(setup, phrase) for phrase in policy.order)
            yield Line(f"Order of acting: {order}", policy.order_source)
        for tree in policy.trees:
            for number, branch in enumerate(tree.branches, 1):
                yield Line(f"{tree.name} {number}, {branch.name}: {branch.summary}", branch.source)


def _order_in_words(setup: Setup, phrase: Phrase) -> str:
    """One rule of the order of acting. The one that lists types and figures is given with their names."""
    if phrase.word.name != "first":
        return phrase.word.help
    names = {member.id: member.name for member in force_of(setup)}
    listed = (setup.data.under(f"type.{key}").get("name") or names.get(key) or key for key in phrase.args)
    return f"These act first, in this order: {', '.join(listed)}."
