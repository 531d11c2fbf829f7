"""A game's story cut into instructions, each of which the player reads at one look."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from opfor.app.service.game_in_play import GameInPlay
from opfor.app.service.narration import ORDER, PHASE, TURN, Passage, narrate
from opfor.app.service.visibility import public_numbers, shown_events, shown_frames, world_at
from opfor.app.web import replies, scenes
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Mode, Setup, World, trackers
from opfor.engine.core.events import CardDealt, Event, Killed, Noted, Wounded
from opfor.engine.core.questions import Correction
from opfor.engine.core.world import MAP
from opfor.engine.record import progress
from opfor.engine.record.log import ANSWER, CORRECTION, Entry, Log, input_of, is_players
from opfor.engine.record.progress import Point
from opfor.engine.record.replay import Frame
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.corrections import REPORTED
from opfor.engine.tactics.orders import REPORT, Orders
from opfor.engine.tactics.put_back import put_back


class _Story(NamedTuple):
    passages: list[Passage]
    frames: dict[int, Frame]
    """The frame that each event is in, by the event's `id`."""
    numbers: Sequence[int]
    """The number that the page is given in place of each log entry's id."""
    log: Log
    live: Setup | None = None
    """The set-up with its rules, for a game in progress."""
    pending: Collection[int] = ()
    """The `id` of each event that is not in the log yet."""

    @classmethod
    def of(cls, log: Log, shown: Sequence[Frame], before: World) -> "_Story":
        events = [event for frame in shown for event in frame.events]
        by_event = {id(event): frame for frame in shown for event in frame.events}
        return cls(narrate(events, before), by_event, public_numbers(log), log)

    def frame_after(self, passage: Passage) -> Frame:
        return self.frames[id(passage.events[-1])]

    def is_news(self, event: Event) -> bool:
        """True if the player has yet to carry an event out on the table."""
        if self.log.setup.mode is Mode.QUICK:  # no step shows what a note does to the table
            return not (isinstance(event, Wounded | Killed) and event.cause == REPORTED)
        if isinstance(event, Noted):
            return self._alters_the_table(event)
        return not (isinstance(event, Wounded | Killed) and self._was_reported(event))

    def _was_reported(self, harm: Wounded | Killed) -> bool:
        """True if the last input before a wound or a death was the player's own report of it."""
        earlier = self.log.backwards(self.frames[id(harm)].entry)
        entry = next((entry for entry in earlier if entry["entry"] in (ANSWER, CORRECTION)), None)
        if entry is None or not is_players(entry):
            return False
        if isinstance(given := input_of(entry), Correction):
            return given.do in ("kill", "wound") and harm.figure in given.args
        return given.option.do == REPORT and harm.figure in given.option.args[2:3]

    def _alters_the_table(self, event: Event) -> bool:
        """True if an event's step changed a figure, a door or a token. All of the set-up counts."""
        frame, info = self.frames[id(event)], self.log.setup.info
        is_in_set_up = not any(trackers.TURN.name in _values(entry) for entry in islice(self.log.entries, frame.entry))
        if id(event) in self.pending or is_in_set_up:
            return True
        changes = (entry := self.log.entries[frame.entry - 1]).get("changes", {})
        seen = {"at", "gone", "type", "wounds", "facing", "marks"}
        moved = any(seen.intersection(change or ()) for change in changes.get("figures", {}).values())
        return moved or "closed" in changes or not {MAP.name, *info.areas}.isdisjoint(_values(entry))

    def instruction(self, passages: Sequence[Passage]) -> replies.Instruction:
        frame = self.frame_after(passages[-1])
        return {"entry": self.numbers[frame.entry], "scene": scenes.scene(frame.world), "passages": self.told(passages)}

    def told(self, passages: Sequence[Passage]) -> list[replies.Passage]:
        # The answer behind a reaction has no public number, so it goes by that of the step which tells of it.
        parts = (part for one in passages for part in (one, *one.results))
        entries = {id(d): self.numbers[self.frames[id(p.about or d)].entry] for p in parts for d in p.decisions}
        shown = [scenes.passage(one, self.frame_after(one).world, entries, self.is_news) for one in passages]
        for passage, reply in zip(passages, shown, strict=True):
            if self.live and passage.figure:
                then = self.frame_after(passage).world
                with_rules = World(self.live, then.data, then.figures, then.values, then.closed)
                reply["views"] = _views(with_rules, passage.figure)
        return shown


def _values(entry: Entry) -> Mapping[str, Any]:
    """The trackers that a step changed."""
    return dict(entry.get("changes", {}).get("values", {}))


def _views(world: World, figure_id: str) -> list[tuple[str, str]]:
    """The lines of sight between a figure and its enemies, in either direction."""
    figure, sees = world.standing(figure_id), mission_of(world).game.sees
    if not figure or not (here := figure.at):
        return []
    enemies = [(enemy, enemy.at) for enemy in world.enemies(figure.side) if enemy.at]
    return [(here, there) for enemy, there in enemies if sees(world, figure, there) or sees(world, enemy, here)]


def replay(log: Log) -> replies.Replay:
    """A whole game: each order or card is an instruction, and so is whatever lies between them."""
    story = _Story.of(log, list(shown_frames(log)), World.blank(log.setup))
    groups: list[list[Passage]] = []
    for passage in story.passages:
        only_headings = bool(groups) and all(earlier.kind in (TURN, PHASE) for earlier in groups[-1])
        if only_headings or (groups and not _stands_alone(groups[-1][-1]) and _is_a_plain_note(passage)):
            groups[-1].append(passage)
        else:
            groups.append([passage])
    return {"stage": scenes.stage(log.setup), "instructions": [story.instruction(group) for group in groups]}


def _stands_alone(passage: Passage) -> bool:
    return passage.kind == ORDER or isinstance(passage.about, CardDealt)


def _is_a_plain_note(passage: Passage) -> bool:
    return not _stands_alone(passage) and passage.kind not in (TURN, PHASE)


def news(game: GameInPlay) -> replies.News:
    """What the player has yet to move on from. What was on the screen before their last correction comes first."""
    log = game.log
    passed, earlier = (*islice(progress.points(log, passed=True), 2), Point())[:2]
    shown, now = next(progress.points(log, passed=False)), progress.point_at(log, game.session.pause.events)
    old, new = _story(game, passed, shown), _story(game, shown, now)
    lists, is_new = progress.put_backs(log), bool(game.put_back)
    return {
        "old": old.told(old.passages),
        "oldPutBack": [line for lines in lists[: len(lists) - is_new] for line in lines],
        "putBack": game.put_back if lists else [],
        "new": new.told(new.passages),
        "earlier": (before := _story(game, earlier, passed)).told(before.passages),
        "needsNext": game.session.is_between_orders or _must_be_read(game, [*old.passages, *new.passages], passed),
    }


def _story(game: GameInPlay, start: Point, end: Point) -> _Story:
    """The passages between two points of a game in progress."""
    log, world = game.log, game.world
    events = progress.events_between(log, start, end, game.session.pause.events) if start != end else []
    frames = {id(event): Frame(entry or log.head, [], world) for entry, event in events}
    passages = narrate(shown_events(log, (event for _, event in events)), world_at(log, start)) if events else []
    pending = {id(event) for entry, event in events if not entry}
    return _Story(passages, frames, public_numbers(log), log, log.playable_setup, pending)


def _must_be_read(game: GameInPlay, passages: Sequence[Passage], start: Point) -> bool:
    """True if the passages take a tap of Next before the question is put, since they change the real board.

    Only a question that is answered on the board waits for that. The page fits any other under the last of them.
    """
    question, orders = game.question, [passage for passage in passages if passage.kind == ORDER]
    headings = [passage for passage in passages if passage.kind in (TURN, PHASE)]
    goes_on, is_on_the_board = bool(headings), isinstance(question, Commands | Orders)
    if len(headings) == len(passages) or (question and not is_on_the_board):
        return False
    if question and not goes_on and progress.is_mid_order(game.log, game.pending_events):
        return False
    if any(order.side != game.side for order in orders):
        return goes_on or len(orders) > 1 or len(orders[0].route) > 1 or bool(orders[0].decisions)
    at_table = game.world.setup.mode is Mode.TABLE
    return at_table and goes_on and not orders and any(put_back(world_at(game.log, start), game.world))
