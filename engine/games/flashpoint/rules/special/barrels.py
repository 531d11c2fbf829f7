"""Explosive barrels, for the missions that have them. Each gives their Noise as the setting `barrel_noise`."""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.core.figures import DEAD, EXITED
from opfor.engine.games.flashpoint.rules import core, moving
from opfor.engine.games.flashpoint.rules.action_tokens import Task, TokenAction
from opfor.engine.games.flashpoint.rules.core import BARREL
from opfor.engine.games.flashpoint.rules.damage import BARREL_BLAST, Downed, explode, is_exposed
from opfor.engine.games.flashpoint.rules.real_table import leave_to_the_player

rules = Rules()

leave_to_the_player(
    rules,
    "Barrels: a Pick Up takes one, and it is dropped or rolled 1 zone for free. Attacks on one always hit, and any "
    "damage sets it off, for 5 damage to everything in its zone.",
)


@rules.action
class PickUpBarrel(Task):
    """Pick up a barrel, one at a time. Dropping it, or rolling it into an adjacent zone, is free."""

    name, source, does = "barrel", PRINTED, "picks up a barrel"

    def zones(self, world: World) -> tuple[str, ...]:
        return tuple(barrel.location for barrel in core.of_type(world, BARREL))

    def unavailable(self, world: World, figure: Figure) -> str | None:
        return "it already carries one" if BARREL in figure.marks else None

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        barrel = next(barrel for barrel in core.of_type(draft, BARREL) if barrel.at == figure.at)
        draft.update(barrel.id, at=None, gone=EXITED)
        draft.mark(figure.id, **{BARREL: 1})


@rules.action
class DropBarrel(TokenAction):
    name, source, aim = "drop", PRINTED, "square"
    help = "drop or roll a barrel"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        if not figure.at or BARREL not in figure.marks:
            return ()
        barred = world.closed | moving.uncut_fences(world)
        return [figure.at, *(zone for zone, border in moving.ways(world, figure.at).items() if border not in barred)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) if BARREL in figure.marks else "it carries no barrel"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if target in self.targets(world, figure) else f"a barrel cannot be rolled to {target} from there"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return "drops its barrel" if target == figure.at else f"rolls its barrel to {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{BARREL: 0})
        draft.spawn(BARREL, at=target)


@rules.instead(Killed, source=PRINTED)
def barrels_explode(draft: Draft, killed: Killed) -> bool:
    """An attack on a barrel hits automatically. Any damage sets it off, for 5 damage to everything in its zone."""
    barrel = draft.figures[killed.figure]
    if barrel.type != BARREL or not barrel.at:
        return False
    draft.update(barrel.id, at=None, gone=DEAD)
    draft.emit(Noted(f"The barrel at {barrel.at} explodes.", PRINTED))
    draft.then(_blow_up, barrel.at, draft.base(barrel, "damage"), killed.by)
    return True


def _blow_up(draft: Draft, zone: str, damage: int, by: str) -> None:
    explode(draft, zone, damage, BARREL_BLAST, by or _ask_who_set_it_off(draft, zone), draft.setting("barrel_noise"))


def _ask_who_set_it_off(draft: Draft, zone: str) -> str:
    """The id of an Assault team member if that team set off a barrel reported with no attacker, or else "".

    The player is asked only where it matters: while there is such a team, and no alarm.
    """
    yes, no = Option("yes", label="yes: it makes no Noise check"), Option("no", label="no")

    def assault_team(world: World) -> list[Figure]:
        return [figure for figure in world.in_play(core.OPERATIVES) if is_exposed(figure)]

    def question(world: World) -> Choose | None:
        if world[core.ALARM] or not assault_team(world):
            return None
        prompt = f"Did an action of the Assault team set off the barrel at {zone}?"
        return Choose(f"barrel:{zone}", core.OPERATIVES, prompt, [yes, no])

    answer = draft.answer_to(question)
    return assault_team(draft)[0].id if answer and answer.option == yes else ""


@rules.on(Downed, source=RULING, when=lambda world, downed: BARREL in world.figures[downed.figure].marks)
def the_downed_drop_barrels(draft: Draft, downed: Downed) -> None:
    """A barrel is safe while it is carried, and a downed Operative drops it. None rolls through a fence."""
    if draft.standing(downed.figure):
        draft.spawn(BARREL, at=draft.mark(downed.figure, **{BARREL: 0}).location)
