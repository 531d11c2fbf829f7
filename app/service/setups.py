"""Preparing a mission's set-up from the owner's boards and numbers."""

from collections.abc import Sequence
from pathlib import Path

from opfor.app.service.visibility import PEOPLE as PEOPLE
from opfor.app.storage.layouts import laid_out
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import Mission
from opfor.engine.content.overrides import Settings, read_settings
from opfor.engine.content.owner import owner_facts
from opfor.engine.core.setup import Mode, Setup
from opfor.maps.board import Board
from opfor.maps.formats.loading import load_board

BoardChoice = str | Path | Board


def prepare(
    mission: Mission, mode: Mode, boards: Sequence[BoardChoice] = (), settings: Settings = (), real: Sequence[str] = ()
) -> Setup:
    """A set-up with the owner's boards and numbers, and with `settings` for this game alone."""
    facts = owner_facts(mission) | read_settings(mission.data, settings)
    chosen = [board if isinstance(board, Board) else load_board(board) for board in boards]
    chosen += [laid_out(mission, n) or ours for n, ours in enumerate(mission.boards, 1) if n > len(boards)]
    return mission.setup(mode, boards=chosen, facts=facts, real=real)


def prepare_by_name(
    mission: str, side: str | None, board: BoardChoice | Sequence[BoardChoice] | None, settings: Settings
) -> Setup:
    """A set-up for play on screen, from the arguments that the Python API takes."""
    boards = [board] if isinstance(board, BoardChoice) else board or ()
    return prepare(find_mission(mission).played_as(side), Mode.SCREEN, boards, settings)
