"""Preparing a mission's set-up from the owner's boards and numbers."""

from collections.abc import Sequence
from pathlib import Path

from opfor.ai.own_trees import check_own_trees
from opfor.app.storage.layouts import laid_out
from opfor.engine.content.catalogue import find_mission
from opfor.engine.content.mission import Mission
from opfor.engine.content.overrides import Settings, read_settings
from opfor.engine.content.owner import owner_facts
from opfor.engine.core import Mode, Setup
from opfor.maps.board import Board
from opfor.maps.formats.loading import load_board

BoardChoice = str | Path | Board
Boards = BoardChoice | Sequence[BoardChoice] | None
"""A board or its file, or one for each of a mission's maps."""


def prepare(
    mission: Mission,
    mode: Mode = Mode.SCREEN,
    boards: Boards = (),
    settings: Settings = (),
    real: Sequence[str] = (),
    stand_ins: bool = False,
) -> Setup:
    """A set-up with the owner's boards and numbers, and with `settings` for this game alone."""
    facts = (own := owner_facts(mission)) | read_settings(mission.data.with_facts(own), settings)
    given = [boards] if isinstance(boards, BoardChoice) else boards or ()
    chosen = [board if isinstance(board, Board) else load_board(board) for board in given]
    if mode is not Mode.QUICK:
        chosen += [laid_out(mission, n) or ours for n, ours in enumerate(mission.boards, 1) if n > len(given)]
    check_own_trees(setup := mission.setup(mode, boards=chosen, facts=facts, real=real, stand_ins=stand_ins))
    return setup


def prepare_by_name(mission: str, side: str | None = None, boards: Boards = (), settings: Settings = ()) -> Setup:
    """A set-up for play on screen."""
    return prepare(find_mission(mission).played_as(side), Mode.SCREEN, boards, settings)
