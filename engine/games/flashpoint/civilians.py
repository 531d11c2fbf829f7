"""Prisoners, for the missions that are lost if they die."""

from opfor.engine.draft import Draft
from opfor.engine.events import Killed
from opfor.engine.games.flashpoint.core import OPERATIVES, PRISONERS, is_rider
from opfor.engine.games.flashpoint.damage import BLAST, EXPLOSIVE
from opfor.engine.questions import Choose, Option
from opfor.engine.rules import Rules
from opfor.engine.setups import Mode
from opfor.engine.sources import RULING

rules = Rules()


@rules.instead(Killed, source=RULING)
def a_real_blast_may_miss(draft: Draft, killed: Killed) -> bool:
    """Enemies do not aim at the prisoners. At the table, you say whether a blast in their zone has damaged them."""
    prisoners = draft.figures[killed.figure]
    doubtful = killed.cause == BLAST or (killed.cause == EXPLOSIVE and is_rider(prisoners))
    if prisoners.type != PRISONERS or not doubtful or draft.setup.mode is not Mode.TABLE:
        return False
    hurt, spared = Option("yes", label="yes: they are killed"), Option("no", label="no")
    prompt = f"Did that attack damage the prisoners{', inside the truck' * is_rider(prisoners)}?"
    question = Choose("prisoners-hurt", OPERATIVES, prompt, [hurt, spared])
    if draft.ask(lambda _: question) == hurt:
        return False
    draft.update(killed.figure, wounds=0)
    return True
