"""Prisoners on foot, for the missions that are lost if they die."""

from opfor.engine.draft import Draft
from opfor.engine.events import Killed
from opfor.engine.games.flashpoint.core import OPERATIVES, PRISONERS
from opfor.engine.games.flashpoint.damage import BLAST
from opfor.engine.questions import Choose, Option
from opfor.engine.rules import Rules
from opfor.engine.setups import Mode
from opfor.engine.sources import RULING

rules = Rules()


@rules.instead(Killed, source=RULING)
def _a_real_blast_may_miss(draft: Draft, killed: Killed) -> bool:
    # That a blast always hits the prisoners is our guess, and no game at the table should be lost on it.
    if draft.figures[killed.figure].type != PRISONERS or killed.cause != BLAST or draft.setup.mode is not Mode.TABLE:
        return False
    hurt, spared = Option("yes", label="yes: they are killed"), Option("no", label="no")
    question = Choose("prisoners-hurt", OPERATIVES, "Did that attack damage the prisoners?", [hurt, spared])
    if draft.ask(lambda _: question) == hurt:
        return False
    draft.update(killed.figure, wounds=0)
    return True
