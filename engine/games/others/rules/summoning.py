"""Dead monsters, Nests, and putting a monster or a token where the Sins player chooses."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Option, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.others.rules import core
from opfor.engine.games.others.rules.core import SINS, rules
from opfor.engine.tactics.reports import bring

_UNCOUNTED = Names("uncounted-monsters")
"""A monster type, once for each figure of it that has turned up beyond its `figures` stat."""

rules.note("Summoning puts any monster that was killed, or that starts dead, on an unblocked Nest.", PRINTED)
rules.note("A defeated Demon is not a dead monster: it returns only as its own card says.", RULING)


def _off_the_board(world: World) -> dict[str, int]:
    """For each type that can die, its figures less those on the board. That is negative if our count is too low."""
    alive, undying = list(map(world.kind, world.on_board(SINS))), (core.APOCALYPSE, *core.DEMONS)
    return {
        kind: line.get("figures", 0) + world[_UNCOUNTED].count(kind) - alive.count(kind)
        for kind in world.data.entries("type")
        if (line := world.data.under(f"type.{kind}"))["side"] == SINS
        and world.data.behaves_as("type", kind) not in undying
        if world.data.in_use("type", kind) == kind
    }


def dead(world: World) -> dict[str, int]:
    """The number of dead figures of each type that has any."""
    return {kind: count for kind, count in _off_the_board(world).items() if count > 0}


@rules.instead(Killed, source=PRINTED)
def _the_killed_join_the_dead(draft: Draft, killed: Killed) -> bool:
    # This replaces nothing. It runs before each death so that the victim is still on the board to be counted.
    kind = draft.kind(draft.figures[killed.figure])
    draft.append(_UNCOUNTED, *[kind] * -_off_the_board(draft).get(kind, 0))
    return False


def open_nests(world: World) -> list[str]:
    blockers = {"heroes": world.on_board(core.HEROES), "figures": world.on_board(), "nothing": []}
    blocked = {figure.at for figure in blockers[world.setting("nests_blocked_by")]}
    return [nest for nest in dict.fromkeys(world[core.NESTS]) if nest not in blocked]


class Summoning(Choose):
    """The choice of where a monster is placed. Each option is `place TYPE SPACE`."""

    def __init__(self, key: str, options: Sequence[Option], *, secret: bool = False) -> None:
        super().__init__(key, SINS, "Which monster goes where?", options, secret=secret, step=core.PLACE)


def placement_options(kinds: Sequence[str], spaces: Sequence[str]) -> list[Option]:
    return [Option("place", (kind, space)) for kind in kinds for space in spaces]


def summon(draft: Draft, kind: str, count: int) -> None:
    """Summon dead monsters of a type onto Nests, as a card may."""

    def question(world: World) -> Summoning | None:
        options = placement_options([kind] * (kind in dead(world)), open_nests(world))
        return Summoning("summon", options) if options else None

    if draft.is_quick and kind in dead(draft):
        bring(draft, kind, "the unblocked Nest nearest to a hero")
    elif not draft.is_quick and (answer := draft.answer_to(question)):
        draft.spawn(kind, at=answer.option.args[1])
    else:
        draft.emit(Noted(f"No dead {draft.data[f'type.{kind}.name']} can be summoned."))
        return
    if count > 1:
        draft.then(summon, kind, count - 1)
