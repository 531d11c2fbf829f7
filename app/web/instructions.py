"""A game's story cut into instructions, each of which the player reads at one look."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from opfor.app.service.game_in_play import GameInPlay
from opfor.app.service.narration import ORDER, PHASE, TURN, Passage, narrate
from opfor.app.service.sharing import BEGUN_AT
from opfor.app.service.status import put_back
from opfor.app.service.visibility import public_numbers, shown_frames
from opfor.app.web import replies, scenes
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Mode, Setup, World
from opfor.engine.core.events import Attacked, Event, Killed, Wounded
from opfor.engine.record.log import CHECKPOINT, Log, is_players
from opfor.engine.record.replay import Frame

_MOST_ORDERS = 5
"""More arrows than this are hard to follow on a phone."""


class _Story(NamedTuple):
    passages: list[Passage]
    frames: dict[int, Frame]
    """The frame that each event is in, by the event's `id`."""
    numbers: Sequence[int]
    """The number that the page is given in place of each log entry's id."""
    live: Setup | None = None
    """The set-up with its rules, for a game in progress."""

    @classmethod
    def of(cls, log: Log, shown: Sequence[Frame], before: World) -> "_Story":
        events = [event for frame in shown for event in frame.events]
        by_event = {id(event): frame for frame in shown for event in frame.events}
        return cls(narrate(events, before), by_event, public_numbers(log))

    def frame_after(self, passage: Passage) -> Frame:
        return self.frames[id(passage.events[-1])]

    def instruction(self, passages: Sequence[Passage]) -> replies.Instruction:
        frame = self.frame_after(passages[-1])
        decisions = (id(decision) for passage in passages for decision in passage.decisions)
        entries = {decision: self.numbers[self.frames[decision].entry] for decision in decisions}
        shown = [scenes.passage(passage, frame.world, entries) for passage in passages]
        for passage, reply in zip(passages, shown, strict=True):
            if self.live and passage.figure:
                then = self.frame_after(passage).world
                with_rules = World(self.live, then.data, then.figures, then.values, then.closed)
                reply["views"] = _views(with_rules, passage.figure)
        return {"entry": self.numbers[frame.entry], "scene": scenes.scene(frame.world), "passages": shown}


def _views(world: World, figure_id: str) -> list[tuple[str, str]]:
    """The lines of sight between a figure and its enemies, in either direction."""
    figure, sees = world.standing(figure_id), mission_of(world).game.sees
    if not figure or not (here := figure.at):
        return []
    enemies = [(enemy, enemy.at) for enemy in world.enemies(figure.side) if enemy.at]
    return [(here, there) for enemy, there in enemies if sees(world, figure, there) or sees(world, enemy, here)]


def replay(log: Log) -> replies.Replay:
    """A whole game: each order is an instruction, and so is whatever lies between orders."""
    story = _Story.of(log, list(shown_frames(log)), World.blank(log.setup))
    groups: list[list[Passage]] = []
    for passage in story.passages:
        only_headings = bool(groups) and all(earlier.kind in (TURN, PHASE) for earlier in groups[-1])
        more_notes = bool(groups) and groups[-1][-1].kind != ORDER and passage.kind not in (ORDER, TURN, PHASE)
        if only_headings or more_notes:
            groups[-1].append(passage)
        else:
            groups.append([passage])
    return {"stage": scenes.stage(log.setup), "instructions": [story.instruction(group) for group in groups]}


def news(game: GameInPlay) -> tuple[list[replies.Instruction], list[replies.Passage]]:
    """What has happened since the player's last input: the instructions that take a tap of Next, and the rest.

    The rest is shown with the question, since it asks nothing of the player or leads straight up to a roll.
    """
    log, question = game.log, game.question
    start = _start_of_news(log)
    every = list(shown_frames(log, start - 1))
    before = next((frame.world for frame in reversed(every) if frame.entry < start), World.blank(log.setup))
    pending = Frame(log.head, game.pending_events, game.world)
    shown = [*(frame for frame in every if frame.entry >= start), pending]
    story = _Story.of(log, shown, before)._replace(live=log.playable_setup)

    groups = list(_grouped(story.passages, game.side))
    rest = groups.pop() if groups and not any(_is_enemy_order(p, game.side) for p in groups[-1]) else []
    leads_to_a_roll = question and question.side is None and not any(p.kind in (TURN, PHASE) for p in rest)
    if groups and (leads_to_a_roll or (question and len(groups) == 1 and _tells_of_a_roll(groups[0]))):
        rest = groups.pop() + rest
    elif game.world.setup.mode is Mode.TABLE and (changes := _board_changes(story, rest, before)):
        groups, rest = [*groups, changes], rest[len(changes) :]
    return [story.instruction(group) for group in groups], story.instruction(rest)["passages"] if rest else []


def _start_of_news(log: Log) -> int:
    """The id of the player's last input, or of the first entry since the game was played on from another."""
    for entry in log.backwards():
        if entry["id"] == log.header.get(BEGUN_AT):
            return int(entry["id"]) + 1
        if is_players(entry):
            return int(entry["id"])
    simulated = "player" in log.header  # it has no inputs, so only its last turn is news
    return next((entry["id"] for entry in log.backwards() if simulated and entry["entry"] == CHECKPOINT), 0)


def _board_changes(story: _Story, rest: list[Passage], before: World) -> list[Passage]:
    """The notes before the player's phase, if they change the real board, and so must not be missed."""
    turn = next((index for index, passage in enumerate(rest) if passage.kind == TURN), 0)
    if not turn or any(passage.kind == ORDER for passage in rest[:turn]):
        return []
    index = next(index for index, passage in enumerate(story.passages) if passage is rest[0])
    start = story.frame_after(story.passages[index - 1]).world if index else before
    return rest[:turn] if any(put_back(start, story.frame_after(rest[turn - 1]).world)) else []


def _is_enemy_order(passage: Passage, side: str) -> bool:
    return passage.kind == ORDER and passage.side != side


def _is_fight(event: Event) -> bool:
    return isinstance(event, Killed | Wounded) or (isinstance(event, Attacked) and bool(event.faces))


def _tells_of_a_roll(passages: Sequence[Passage]) -> bool:
    """True if the passages tell only of the attack whose dice the player has just given."""
    orders = [passage for passage in passages if passage.kind == ORDER]
    return len(orders) == 1 and len(orders[0].route) <= 1 and not orders[0].decisions


def _grouped(passages: Sequence[Passage], side: str) -> Iterator[list[Passage]]:
    """Group harmless orders, and leave each fight alone. Whatever leads up to an order goes with it."""
    lead: list[Passage] = []
    for are_orders, run in groupby(passages, key=lambda passage: _is_enemy_order(passage, side)):
        if not are_orders:
            lead = list(run)
            continue
        for is_fight, alike in groupby(run, key=lambda order: any(map(_is_fight, order.events))):
            orders, size = list(alike), 1 if is_fight else _MOST_ORDERS
            while orders:
                moving = [index for index, order in enumerate(orders) if order.acts]
                cut = moving[size] if len(moving) > size else len(orders)
                yield [*lead, *orders[:cut]]
                lead, orders = [], orders[cut:]
    if lead:
        yield lead
