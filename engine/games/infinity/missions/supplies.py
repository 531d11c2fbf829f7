"""A core scenario: fetch three Supply Boxes from the centre line, and keep hold of them."""

from collections.abc import Iterable
from itertools import count

from opfor.engine.core import PUBLIC, Draft, Figure, Rules, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.games.infinity.rules import (
    core,
    directions,
    scoring,
    setting_up,
)
from opfor.engine.games.infinity.rules.scoring import SCORE
from opfor.engine.games.infinity.rules.skills.skill import AUTOMATIC, Task
from opfor.engine.games.infinity.rules.special import scenarios
from opfor.engine.tactics.corrections import Removing

mission = Rules() + scenarios.rules

BOX, CARRIES, TAKE = "supply-box", "supply_box", "take"
_FROM_THE_EDGE, _BOXES = 8, 3

mission.note(f"{scenarios.ENDS_AT_THE_MINIMUM} (N5: Supplies)", PUBLIC)


@mission.at(setting_up.TABLE_LAID, source=PUBLIC)
def place_the_boxes(draft: Draft) -> None:
    """Three Supply Boxes lie on the centre line: in its middle, and 8 inches from each edge. (N5: Supplies)"""
    (width, length), carried = scenarios.table_size(draft), any(CARRIES in figure.marks for figure in draft.on_board())
    places = {"west": _FROM_THE_EDGE, "middle": width / 2, "east": width - _FROM_THE_EDGE}
    if not (carried or core.of_type(draft, BOX)):
        scenarios.set_out(
            draft, BOX, {f"{name}-box": (f"{name.title()} Box", (x, length / 2)) for name, x in places.items()}
        )


@mission.action
class PickUp(Task):
    """A Specialist in contact picks up a Supply Box with no roll: from the table, a friend, or a Null model. It carries
    one at most, and cannot become a Marker. (N5: Supplies)"""

    name, source, does, help = TAKE, PUBLIC, "takes {target}", "pick up a Supply Box, or the one that a trooper has"
    wip_modifier, is_personal = AUTOMATIC, True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [
            other.id
            for other in world.on_board()
            if other.id != figure.id and (other.type == BOX or CARRIES in other.marks)
        ]

    def unavailable(self, world: World, figure: Figure, thing: Figure) -> str | None:
        if CARRIES in figure.marks:
            return "it carries one already"
        return "an enemy has hold of it" if thing.side == core.other(figure.side) and not core.is_null(thing) else None

    def named(self, world: World, thing: Figure) -> str:
        return world.who(thing) if thing.type == BOX else f"the Supply Box on {world.who(thing)}"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"picks up {self.named(world, world.figures[target])}"

    def succeed(self, draft: Draft, figure: Figure, thing: Figure) -> None:
        draft.forget(thing.id) if thing.type == BOX else draft.mark(thing.id, **{CARRIES: 0})
        draft.emit(Noted(f"{draft.who(draft.mark(figure.id, **{CARRIES: 1}))} now carries a Supply Box.", PUBLIC))


@mission.forbid("hide", source=PUBLIC)
def _a_carrier_stays_a_model(world: World, figure: Figure, target: str) -> str | None:
    return "it carries a Supply Box" if CARRIES in figure.marks else None


@mission.instead(Killed, source=PUBLIC)
@mission.instead(Removing, source=PUBLIC)
def _the_box_stays_on_the_table(draft: Draft, event: Killed | Removing) -> bool:
    if (carrier := draft.standing(event.figure)) and CARRIES in carrier.marks:
        draft.mark(carrier.id, **{CARRIES: 0})
        name = next(name for number in count(1) if (name := f"box-{number}") not in draft.figures)
        box = setting_up.place_neutral(draft, BOX, carrier.location, name, name.replace("-", " ").title())
        directions.announce(draft, box, f"where {draft.who(carrier)} was")
    return False


def controlled(world: World, side: str) -> int:
    def is_contested(carrier: Figure) -> bool:
        if world.is_quick:
            return f"{carrier.id} contested" in world[scoring.HELD]
        return any(core.in_contact(world, carrier, enemy) for enemy in core.force(world, core.other(side)))

    return sum(CARRIES in f.marks and not (core.is_null(f) or is_contested(f)) for f in world.on_board(side))


@mission.at(scoring.GAME_ENDING, source=PUBLIC)
def _ask_who_is_in_contact(draft: Draft) -> None:
    for carrier in (trooper for trooper in core.troopers(draft) if CARRIES in trooper.marks):
        question = core.yes_or_no(
            draft, f"contested:{carrier.id}", f"Does an enemy model touch {draft.who(carrier)}?", core.NO
        )
        draft.append(scoring.HELD, *[f"{carrier.id} contested"] * (draft.ask(question) == core.YES))


@mission.modify(SCORE, "Supply Boxes", source=PUBLIC)
def boxes(world: World, figure: Figure, target: Figure | None) -> int:
    """Score 2 for each Supply Box on a model that is not Null and touches no enemy model, 2 for having more than the
    enemy, and 2 for having all three. (N5: Supplies)"""
    own = controlled(world, figure.side)
    return 2 * (own + (own > controlled(world, core.other(figure.side))) + (own == _BOXES))
