"""Dead monsters, Nests, and putting a monster or a token where the Sins player chooses."""

from collections.abc import Sequence

from opfor.engine.draft import Draft
from opfor.engine.events import Noted
from opfor.engine.games.others import core
from opfor.engine.games.others.core import SINS, rules
from opfor.engine.questions import Choose, Option
from opfor.engine.sources import PRINTED, RULING
from opfor.engine.world import World

rules.note("Summoning puts any dead monster, those that start dead included, on an unblocked Nest.", PRINTED)
rules.note("A beaten Demon cannot be summoned that way.", RULING)


def dead(world: World) -> dict[str, int]:
    """The types of which a figure is dead, and how many are."""
    alive = [monster.type for monster in world.on_board(SINS)]
    limits = {kind: world.data.table(f"type.{kind}").get("figures", 0) for kind in world.data.entries("type")}
    return {kind: limit - alive.count(kind) for kind, limit in limits.items() if limit > alive.count(kind)}


def open_nests(world: World) -> list[str]:
    blockers = {"heroes": world.on_board(core.HEROES), "figures": world.on_board(), "nothing": []}
    blocked = {figure.at for figure in blockers[world.setting("nests_blocked_by")]}
    return [nest for nest in dict.fromkeys(world[core.NESTS]) if nest not in blocked]


class Placing(Choose):
    """Each option is `place TYPE SPACE`."""

    def __init__(self, key: str, options: Sequence[Option], *, secret: bool = False) -> None:
        super().__init__(key, SINS, "Which monster goes where?", options, secret=secret, step=core.PLACE)


def placings(kinds: Sequence[str], spaces: Sequence[str]) -> list[Option]:
    return [Option("place", (kind, space)) for kind in kinds for space in spaces]


def summon(draft: Draft, kind: str, count: int) -> None:
    """For a card that names the type."""

    def question(world: World) -> Placing | None:
        options = placings([kind] * (kind in dead(world)), open_nests(world))
        return Placing("summon", options) if options else None

    if answer := draft.answer_to(question):
        draft.spawn(kind, at=answer.option.args[1])
        if count > 1:
            draft.then(summon, kind, count - 1)
    else:
        draft.emit(Noted(f"No dead {draft.data[f'type.{kind}.name']} can be summoned."))
