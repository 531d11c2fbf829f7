"""The kernel: the world, steps, questions, events and hooks. It uses no disk, pydantic or shapely.

The names that most rules need can be imported from here. Events are in `events`, and kinds of tracker in `trackers`.
"""

from opfor.engine.core.dice import D6
from opfor.engine.core.draft import Draft, later
from opfor.engine.core.figures import Figure, declare_mark
from opfor.engine.core.questions import Answer, Choose, Option, Question, Tally
from opfor.engine.core.rules import Rules
from opfor.engine.core.setup import Mode, Setup
from opfor.engine.core.sources import PRINTED, PUBLIC, RULING, STAND_IN, YOURS
from opfor.engine.core.world import Tracker, World

__all__ = [
    "D6", "PRINTED", "PUBLIC", "RULING", "STAND_IN", "YOURS", "Answer", "Choose", "Draft", "Figure", "Mode", "Option",
    "Question", "Rules", "Setup", "Tally", "Tracker", "World", "declare_mark", "later",
]  # fmt: skip
