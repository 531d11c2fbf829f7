"""Prisoners, for the missions that are lost if they die."""

from opfor.engine.core import RULING, Choose, Draft, Option, Rules
from opfor.engine.core.events import Killed
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, PRISONERS, is_rider
from opfor.engine.games.flashpoint.rules.damage import BLAST, EXPLOSIVE

rules = Rules()


@rules.instead(Killed, source=RULING)
def a_real_blast_may_miss(draft: Draft, killed: Killed) -> bool:
    """Enemies do not aim at the prisoners. At the table, you say whether a blast in their zone has damaged them."""
    prisoners = draft.figures[killed.figure]
    doubtful = killed.cause == BLAST or (killed.cause == EXPLOSIVE and is_rider(prisoners))
    if prisoners.type != PRISONERS or not doubtful or not draft.setup.mode.at_table:
        return False
    hurt, spared = Option("yes", label="yes: they are killed"), Option("no", label="no")
    prompt = f"Did that attack damage the prisoners{', inside the truck' * is_rider(prisoners)}?"
    question = Choose("prisoners-hurt", OPERATIVES, prompt, [hurt, spared])
    if draft.ask(question) == hurt:
        return False
    draft.update(killed.figure, wounds=0)
    return True
