"""Dead monsters, Nests, and putting a monster or a token where the Sins player chooses."""

from collections.abc import Callable, Iterable, Sequence

from opfor.engine.core import PRINTED, Answer, Choose, Draft, Option, World
from opfor.engine.core.events import Killed, Remarked
from opfor.engine.core.trackers import Names
from opfor.engine.games.others.rules import core
from opfor.engine.games.others.rules.core import SINS, rules
from opfor.engine.tactics.reports import bring

NEAR_A_HERO, NEAR_AN_OBJECTIVE = "near-a-hero", "near-an-objective"
TIES = "ties: farthest from where you sit, then leftmost"
_UNCOUNTED = Names("uncounted-monsters")
"""A monster type, once for each figure of it that has turned up beyond its `figures` stat."""

rules.note("Summoning puts any monster that was killed, or that starts dead, on an unblocked Nest.", PRINTED)


def _off_the_board(world: World) -> dict[str, int]:
    """For each type that can die, its figures less those on the board. That is negative if our count is too low.

    A base story has only the figures that have come.
    """
    is_counted = not core.is_base_story(world)
    alive, undying = list(map(world.kind, world.on_board(SINS))), (core.APOCALYPSE, *core.DEMONS)
    return {
        kind: (is_counted and line.get("figures", 0)) + world[_UNCOUNTED].count(kind) - alive.count(kind)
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


def ways_to_place(world: World) -> list[str]:
    """What the Sins player picks among in quick play, in place of Spaces."""
    return [NEAR_A_HERO, *[NEAR_AN_OBJECTIVE] * core.has_objectives(world)]


def in_words(way: str, among: str) -> str:
    """Where one of the `ways_to_place` puts a monster. `among` is the kind of Space that it must come to."""
    near = "a hero" if way == NEAR_A_HERO else "an objective, an unguarded one if any, and then to a hero"
    return f"the {among} that is nearest to {near} ({TIES})"


def place(draft: Draft, kind: str, where: str, among: str, **fields: str) -> None:
    """Add a monster at a Space or, in quick play, by one of the `ways_to_place`."""
    if draft.is_quick:
        bring(draft, kind, in_words(where, among), **fields)
    else:
        draft.spawn(kind, at=where, **fields)


def _put_on_a_nest(draft: Draft, kinds: Callable[[World], Iterable[str]]) -> Answer | None:
    """Have the Sins player put a monster of one of some types on a Nest, if it can."""

    def question(world: World) -> Summoning | None:
        options = placement_options(list(kinds(world)), ways_to_place(world) if world.is_quick else open_nests(world))
        return Summoning("summon", options) if options else None

    if answer := draft.answer_to(question):
        place(draft, answer.option.args[0], answer.option.args[1], "unblocked Nest")
    return answer


def summon(draft: Draft, kind: str, count: int) -> None:
    """Summon dead monsters of a type onto Nests, as a card may."""
    if not _put_on_a_nest(draft, lambda world: [kind] * (kind in dead(world))):
        draft.emit(Remarked(f"No dead {draft.data[f'type.{kind}.name']} can be summoned."))
    elif count > 1:
        draft.then(summon, kind, count - 1)


def summon_any(draft: Draft) -> None:
    """Summon whichever dead monster the Sins player wants, if it can."""
    draft.give_reason(_put_on_a_nest(draft, dead))


def arrive(draft: Draft, kind: str) -> None:
    """Put a monster on a Nest, whether or not one of its type is dead."""
    if not _put_on_a_nest(draft, lambda _: [kind]):
        draft.emit(Remarked(f"No Nest is open, so no {draft.data[f'type.{kind}.name']} comes."))
