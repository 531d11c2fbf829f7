"""The skill that makes a civilian follow a trooper."""

from collections.abc import Iterable

from opfor.engine.core import PUBLIC, Draft, Figure, World
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.rules import civilians, core
from opfor.engine.games.infinity.rules.civilians import SYNC, Synchronized
from opfor.engine.games.infinity.rules.core import CIVILIAN, rules
from opfor.engine.games.infinity.rules.skills.skill import Task


@rules.action
class Synchronize(Task):
    """A trooper that is no Remote or Peripheral synchronizes a free civilian in contact, on a WIP roll. Civilians
    give no orders, block no line of fire, and cannot be attacked."""

    name, source, does, specialists_only = SYNC, PUBLIC, "synchronizes {target}", False
    help, is_personal = "synchronize a civilian in base contact", True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        conscious = (neutral for neutral in world.on_board(NEUTRAL) if core.UNCONSCIOUS not in neutral.marks)
        return [neutral.id for neutral in conscious if core.role(world, neutral) == CIVILIAN]

    def unfit(self, world: World, figure: Figure) -> str | None:
        return "a Remote cannot" if core.is_remote(world, figure) or core.profile(world, figure)["peripheral"] else None

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        return "it has that civilian already" if civilians.leader(world, thing.id) == figure else None

    def modifier(self, world: World, figure: Figure, thing: Figure) -> int:
        return int(world.setting("sync_modifier")) + world.bonus(figure, SYNC, thing)

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        others = (link for link in draft[civilians.LINKS] if link[0] != thing.id)
        draft.set(civilians.LINKS, (*others, (thing.id, figure.id)))
        draft.emit(Synchronized(f"{draft.who(thing)} now goes with {draft.who(figure)}.", None, figure.id, thing.id))
        civilians.follow(draft, figure)  # it may have touched the civilian earlier in its Move

    def fail(self, draft: Draft, figure: Figure, thing: Figure, by: int) -> None:
        if draft.setting("civilians_flee") and not civilians.leader(draft, thing.id):
            draft.then(civilians.flee, thing.id)


@rules.forbid(SYNC, source=PUBLIC)
def _only_a_free_civilian(world: World, figure: Figure, target: str) -> str | None:
    # As a ban it is only a warning at the table, where the player's rulebook may free a civilian in other ways.
    return f"{world.who(trooper)} has it" if (trooper := civilians.leader(world, target)) else None
