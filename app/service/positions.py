"""Positions on the owner's boards and with the owner's numbers, and saved games as positions."""

from collections.abc import Sequence
from pathlib import Path

from opfor.ai.own_trees import check_own_trees
from opfor.app.service.setups import BoardChoice
from opfor.app.service.visibility import audience, shown_frames
from opfor.app.storage.layouts import laid_out
from opfor.engine.content.filling_in import check_undecided, filled_in, first_checkpoint, is_one_of_a_kind
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.content.overrides import Settings, read_settings
from opfor.engine.content.owner import owner_facts
from opfor.engine.content.position_writing import position_toml
from opfor.engine.content.positions import Position, lay_out, one_turn_setup, opponent_to_act, read_position
from opfor.engine.core import Mode, Setup, World
from opfor.engine.core.data import Data
from opfor.engine.core.gate import SHEET
from opfor.engine.core.questions import CHANCE
from opfor.engine.core.state import State
from opfor.engine.core.trackers import PHASE, RESUME_AT
from opfor.engine.core.world import IN_PLAY, MAP
from opfor.engine.record.log import ANSWER, Entry, Log, is_players
from opfor.engine.record.replay import Frame
from opfor.engine.tactics.positions import END, GOES_FIRST, START
from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats.loading import load_board


def prepare(
    position: Position,
    mode: Mode,
    boards: Sequence[BoardChoice] = (),
    settings: Settings = (),
    real: Sequence[str] = (),
    stand_ins: bool = False,
) -> Setup:
    """The set-up for a position. `boards` replace the mission's from the first, and so may replace the position's."""
    mission, facts = position.mission, position.all_facts(settings)
    index = position.map_index(facts)
    given = ({index: position.board} if position.board else {}) | dict(enumerate(map(_board, boards)))
    if mode is Mode.POSITION:
        return one_turn_setup(position, given.get(index) or _own_board(mission, index), settings)
    chosen = [given.get(n) or _own_board(mission, n) for n in range(max(len(mission.boards), len(boards)))]
    check_own_trees(setup := mission.setup(mode, boards=chosen, facts=facts, real=real, stand_ins=stand_ins))
    return setup


def check(position: Position, setup: Setup) -> None:
    """Raise `InputError` if a game cannot be played on from a position."""
    world, _ = filled_in(given := lay_out(position, setup)[0])
    first_checkpoint(world, given)
    check_undecided(world)


def load_turn(
    path: str | Path, *, side: str | None = None, board: BoardChoice | None = None, settings: Settings = ()
) -> State:
    """The state in which the opponent is about to act, on the mission's own board if the file gives none.

    `side`, `board` and `settings` replace the file's own.
    """
    position = read_position(path, side, board)
    read_settings(usual_data(position.mission), settings)  # so that the file is not blamed for them
    with located(path):
        setup = prepare(position, Mode.POSITION, settings=settings)
        return opponent_to_act(*lay_out(position, setup))


def as_text(world: World, *, with_board: bool = True) -> str:
    """A world as a position. It holds its board, unless that is ours and the owner has no other."""
    mission = mission_of(world)
    index = world[MAP]
    same = (board.to_dict() == world.board.to_dict() for board in (mission.boards[index], _own_board(mission, index)))
    return position_toml(world, usual_data(mission), world.board if with_board and not all(same) else None)


def usual_data(mission: Mission) -> Data:
    return mission.data.with_facts(owner_facts(mission))


def from_log(log: Log, turn: int | None = None) -> str:
    """A logged game as a position: as it stands, or at the player's first decision in a turn."""
    if log.setup.mode is Mode.QUICK:
        raise InputError("is a game of quick play, which keeps no positions.")
    shown = list(shown_frames(log))
    worlds = [frame.world for frame in (_until_first_decision(log, shown, turn) if turn else shown)]
    if not worlds or not (last := worlds[-1].seen_by(audience(log))).turn:
        raise InputError("is still being set up, so it has no position yet.")
    setup, game = log.playable_setup, log.mission.game
    # The rules forget the nameless dead, but one that a position left out would be taken to be alive.
    lost = {f.id: f for world in worlds for f in world.figures.values() if f.id not in last.figures}
    carrying = {on for _, on, _ in last[IN_PLAY]}
    figures = {
        name: figure
        for name, figure in {**last.figures, **{name: figure for name, figure in lost.items() if figure.gone}}.items()
        if not figure.gone or is_one_of_a_kind(figure) or name in carrying
    }
    # An empty one is written too, or it would be asked for again.
    settled = () if last[RESUME_AT] else game.set_up_choices
    chosen = {name: tracker.default for name, tracker in setup.rules.trackers.items() if name in settled}
    so_far = [World(setup, w.data, w.figures, w.values, w.closed) for w in worlds if w.turn == last.turn]
    values = chosen | dict(last.values) | stage_values(log, so_far)
    return as_text(World(setup, setup.data.with_facts(last.data.facts), figures, values, last.closed))


def _until_first_decision(log: Log, shown: Sequence[Frame], turn: int) -> list[Frame]:
    info, turns = log.setup.info, [frame.world.turn for frame in shown[1:] if frame.world.turn]
    if turns and turn not in turns:
        raise InputError(f"has no {info.turn} {turn}: it runs from {info.turn} {turns[0]} to {turns[-1]}.")
    kept = []
    for frame in (frame for frame in shown if frame.world.turn <= turn):
        kept.append(frame)
        if frame.world.turn == turn and _is_a_decision(log.entries[frame.entry - 1], frame.world):
            break
    return kept


def _is_a_decision(entry: Entry, world: World) -> bool:
    """True for an answer of the player's that is more than a roll, a draw or a number from a card."""
    if entry["entry"] != ANSWER or world[RESUME_AT] or entry["key"].startswith(("stand-in", SHEET)):
        return False
    # In a simulated game a policy answers for the player.
    is_theirs = is_players(entry) or world[PHASE] == world.setup.info.player
    return is_theirs and entry["by"] != CHANCE and not entry["answer"].startswith(("rolled", "drew"))


def stage_values(log: Log, turn: Sequence[World]) -> dict[str, str]:
    """The stage that a turn has reached and who had its first phase, from each of its worlds so far."""
    game, given = log.mission.game, turn[0][RESUME_AT]
    stage, first = game.stage_of(turn)
    if given:  # the turn was taken up from a position, so it had come further than the log shows
        if not any(world[PHASE] for world in turn):
            stage = given if stage == START else stage
        first = turn[-1][GOES_FIRST] or first
        was_skipped = stage == (first if game.order_varies else log.setup.info.player)
        if was_skipped and any(world[PHASE] for world in turn) and not turn[-1][PHASE]:
            stage = END
    return {RESUME_AT.name: stage, GOES_FIRST.name: first if game.order_varies else ""}


def _own_board(mission: Mission, index: int) -> Board:
    return laid_out(mission, index + 1) or mission.boards[index]


def _board(choice: BoardChoice) -> Board:
    return choice if isinstance(choice, Board) else load_board(choice)
