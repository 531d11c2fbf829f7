"""Things that models carry: picking up, dropping, passing, and taking off the board.

A mission starts from these `rules` and tracks one `Item`. Its file gives the mark of the same name, and the settings
`pickup_ap`, `drop_ap` and `pass_ap`, which are in the core book.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from functools import cache

from opfor.engine.core import RULING, STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Killed, Noted
from opfor.engine.core.trackers import Tokens
from opfor.engine.games.incursion.rules import actions, sight
from opfor.engine.games.incursion.rules.actions import ModelAction
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.reporting import acting
from opfor.engine.tactics.reports import who
from opfor.maps.names import slug
from opfor.maps.no_board import ANYWHERE

rules = Rules()

PICK_UP, DROP, PASS = "pickup", "drop", "pass"


@dataclass(frozen=True)
class Item(Tokens):
    """A kind of item, tracked as the squares that it lies on. A carrier has one mark of the same name for each."""

    noun: str = ""
    """The words for one item, such as "the Pinger"."""

    def held(self, world: World, figure: Figure) -> int:
        return figure.mark(self.name)

    def carriers(self, world: World) -> list[Figure]:
        """The models that both sides know to be carrying the item."""
        return [figure for figure in world.in_play() if self.name in figure.marks]

    def give(self, draft: Draft, figure_id: str) -> None:
        draft.mark(figure_id, **{self.name: draft.figures[figure_id].mark(self.name) + 1})

    def take_from(self, draft: Draft, figure_id: str) -> None:
        draft.mark(figure_id, **{self.name: max(0, draft.figures[figure_id].mark(self.name) - 1)})


class CarriedOff(Noted):
    """A model has left the board with an item. This comes before the model's `Exited`."""

    _: KW_ONLY
    side: str


@cache
def _item_in(mission: Rules) -> Item:
    return next(tracker for tracker in mission.trackers.values() if isinstance(tracker, Item))


class ItemAction(ModelAction):
    source = STAND_IN

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return int(world.setting(f"{self.name}_ap"))

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        self.move_item(draft, _item_in(draft.rules), figure, target)

    def move_item(self, draft: Draft, item: Item, figure: Figure, target: str) -> None:
        raise NotImplementedError


@rules.action
class PickUp(ItemAction):
    """A model may pick up what lies in its own square. Carrying does not hinder it."""

    name, help = PICK_UP, "pick up what lies in its square"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return None if figure.at in world[_item_in(world.rules)] else "nothing lies in its square"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"picks up {_item_in(world.rules).noun}"

    def move_item(self, draft: Draft, item: Item, figure: Figure, target: str) -> None:
        draft.take(item, square_of(draft, figure))
        item.give(draft, figure.id)


class CarrierAction(ItemAction):
    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        item = _item_in(world.rules)
        if not item.held(world, figure):
            return f"it does not have {item.noun}"
        return super().impossible(world, figure, target)


@rules.action
class Drop(CarrierAction):
    """A model may drop what it carries in its own square."""

    name, help = DROP, "put down what it carries"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"drops {_item_in(world.rules).noun}"

    def move_item(self, draft: Draft, item: Item, figure: Figure, target: str) -> None:
        item.take_from(draft, figure.id)
        draft.append(item, square_of(draft, figure))


@rules.action
class Pass(CarrierAction):
    """A model may pass what it carries to an adjacent friend."""

    name, aim, friendly, help = PASS, "figure", True, "hand what it carries to an adjacent friend"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [friend.id for friend in world.on_board(figure.side) if friend.id != figure.id]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if target not in self.targets(world, figure):
            return "that is no friend on the board"
        return super().impossible(world, figure, target)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        friend = world.figures[target]
        return None if sight.adjacent(world, figure, friend) else f"{world.who(friend)} is not adjacent"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"passes {_item_in(world.rules).noun} to {world.who(world.figures[target])}"

    def move_item(self, draft: Draft, item: Item, figure: Figure, target: str) -> None:
        item.take_from(draft, figure.id)
        item.give(draft, target)


@rules.action
class Exit(actions.Exit):
    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        item = _item_in(draft.rules)
        for _ in range(item.held(draft, figure)):
            item.take_from(draft, figure.id)
            draft.emit(CarriedOff(f"{draft.title(figure)} takes {item.noun} off the board.", side=figure.side))
        super().perform(draft, figure, target)


@rules.instead(Killed, source=RULING)
def _drop_on_death(draft: Draft, killed: Killed) -> bool:
    # Not a reaction, since a model's marks are gone once it is dead.
    item, figure = _item_in(draft.rules), draft.figures[killed.figure]
    for _ in range(item.held(draft, figure)):
        square = ANYWHERE if draft.is_quick else square_of(draft, figure)
        item.take_from(draft, figure.id)
        draft.append(item, square)
        where = "in its square" if draft.is_quick else f"at {square}"
        draft.then(Draft.emit, Noted(f"{killed.who} leaves {item.noun} {where}."))
    return False


def offer_reports(mission: Rules, item: Item) -> None:
    """Let the player report, in quick play, that a mission's item is picked up, dropped or passed."""

    def able(world: World) -> list[Figure]:
        return [model for model in acting(world) if not world.ban(model, PICK_UP)]

    def holders(world: World) -> list[Figure]:
        return [model for model in acting(world) if item.held(world, model)]

    def takers(world: World, giver: Figure) -> list[Figure]:
        friends = (model for model in acting(world) if model.id != giver.id and not world.ban(giver, PASS, model.id))
        return list({world.title(model): model for model in friends}.values())

    def givers(world: World) -> list[Figure]:
        return [model for model in holders(world) if takers(world, model)]

    def give(draft: Draft, model: Figure) -> None:
        if not model.name:  # so that its death can be told from another's
            name = f"{draft.title(model)} carrier"
            if not draft.standing(slug(name)):
                draft.forget(model.id)
                model = draft.put(model._replace(id=slug(name), name=name))
            model = draft.figures[slug(name)]
        item.give(draft, model.id)
        draft.emit(Noted(f"{draft.who(model)} now has {item.noun}."))

    @mission.report(PICK_UP, f"{{}} picks up {item.noun}", each=able, when=lambda world: world[item])
    def pick_up(draft: Draft, model_id: str) -> None:
        draft.set(item, draft[item][1:])
        give(draft, draft.figures[model_id])

    @mission.report(DROP, f"{{}} drops {item.noun}", each=holders, own_phase=True)
    def drop(draft: Draft, model_id: str) -> None:
        item.take_from(draft, model_id)
        draft.append(item, ANYWHERE)
        draft.emit(Noted(f"{draft.who(draft.figures[model_id])} leaves {item.noun} in its square."))

    @mission.report(PASS, f"{{}} passes {item.noun}", each=givers, own_phase=True)
    def pass_on(draft: Draft, model_id: str) -> None:
        taker = who(draft, f"Who takes {item.noun}?", takers(draft, draft.figures[model_id]))
        item.take_from(draft, model_id)
        give(draft, taker)
