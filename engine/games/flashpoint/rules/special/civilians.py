"""Prisoners, for the missions that are lost if they die."""

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Killed
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, PRISONERS, is_rider
from opfor.engine.games.flashpoint.rules.damage import BLAST, EXPLOSIVE
from opfor.engine.games.flashpoint.rules.spawning import Pulled
from opfor.engine.tactics import reports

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


# Quick play


def _prisoners(world: World) -> list[Figure]:
    return core.of_type(world, PRISONERS)


def _are_on_foot(world: World) -> bool:
    return any(not is_rider(prisoners) for prisoners in _prisoners(world))


@rules.report("escape", "The prisoners reach the Extraction Point", when=_are_on_foot, own_phase=True)
def _they_reach_the_exit(draft: Draft) -> None:
    for prisoners in _prisoners(draft):
        draft.update(prisoners.id, at=draft.place("extraction")[0])
    draft.emit(Pulled("Take the prisoners' blip off the map.", PRINTED))


@rules.report("hurt", "The prisoners suffer damage, which kills them", when=_prisoners)
def _they_are_hurt(draft: Draft) -> None:
    for prisoners in _prisoners(draft):
        reports.kill(draft, prisoners.id)
