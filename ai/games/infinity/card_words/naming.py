"""Who a line of a card is about, and how it names them."""

from collections.abc import Callable, Iterable, Sequence

from opfor.ai.trees.vocabulary import Plan, Situation, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.infinity.missions.supplies import CARRIES
from opfor.engine.games.infinity.rules import civilians, core, declaring, orders, quick
from opfor.engine.games.infinity.rules.special import data_boxes


def with_orders(situation: Situation) -> list[Figure]:
    """The troopers that a line may name: those with an order, and the one whose order this is."""
    world, side = situation.world, situation.view.side
    able, active = quick.with_an_order(world, side), orders.current(world).figure
    return [trooper for trooper in core.troopers(world, side) if trooper in able or trooper.id == active]


def may_act(situation: Situation, named: Iterable[Figure]) -> list[Figure]:
    """Those of some troopers that the question is about. For a second skill, that is the active one."""
    question = situation.asked(declaring.Declaring, "no skill is to be declared")
    require(not situation.world[orders.IMPETUOUS_PHASE], "it is the Impetuous Phase")
    return require([trooper for trooper in named if trooper in question.team], "it has nobody for that")


def is_laden(world: World, trooper: Figure) -> bool:
    return bool(
        civilians.led_by(world, trooper) or data_boxes.box_of(trooper) == data_boxes.MAIN or CARRIES in trooper.marks
    )


def in_a_list(
    situation: Situation,
    figures: Sequence[Figure],
    of_several: str,
    otherwise: str,
    name: Callable[[World, Figure], str] = World.who,
) -> str:
    """Some figures in a sentence. A printed card knows of none, and has `otherwise`."""
    if not (world := situation.world).figures:
        return otherwise
    of_several = of_several.replace("nearest", "nearer") if len(figures) == 2 else of_several
    *most, last = (name(world, figure) for figure in require(figures, "there is none"))
    return f"{of_several} {', '.join(most)} and {last}" if most else last


def move_to(trooper: Figure, at: str | None) -> list[Plan]:
    return [Plan(Option("go", (trooper.id, require(at, "it can get no nearer"))))]


def kinds_in_words(world: World, kinds: Sequence[str]) -> str:
    """Some ids or types of the mission's own figures, for a printed card."""

    def in_words(kind: str) -> str:
        props = [prop.name for prop in mission_of(world).spec.props if kind in (prop.id, prop.type)]
        name = props[0] if len(props) == 1 else str(world.data[f"type.{kind}.name"])
        return "the civilian" if name == "Civilian" else name if len(props) == 1 else f"the nearest {name}"

    return " or ".join(map(in_words, kinds))


def figure_of(situation: Situation, kind: str) -> Figure:
    found = (thing for thing in situation.world.on_board() if is_one_of(thing, (kind,)) and not core.is_null(thing))
    return require(next(found, None), "that is not on the table")
