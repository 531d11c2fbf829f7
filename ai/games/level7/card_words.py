"""The words of an enemy's behaviour card. On a board each does just what its sentence says, with no odds.

A tie goes to the top row and then to the left, as it does for a player who sits at the bottom of the map.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from opfor.ai.games.level7 import routes
from opfor.ai.games.level7.evaluation import prefer
from opfor.ai.games.level7.race import open_panels
from opfor.ai.games.level7.words import WORDS, evaluator_of
from opfor.ai.trees.vocabulary import ACTION, CONDITION, ORDER, TARGET, Cannot, Plan, Situation, Target, require
from opfor.ai.view import View
from opfor.engine.core import Figure
from opfor.engine.games.level7.rules import core, dashboard, enemies
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, ENERGY, OVERSEER
from opfor.engine.games.level7.rules.enemies import EnemyActivation
from opfor.engine.tactics.harm import wounds_left
from opfor.engine.tactics.orders import HOLD
from opfor.maps.grid.reach import union_of

_MEMO = "cards"


class Progress(NamedTuple):
    """How far the Activate Enemies step has got on a board. It is kept in the side's memo."""

    had: tuple[str, ...] = ()
    """The types that have begun their attacks. The last is the one that is under way."""
    boost: str = ""
    """The piece for that type's first attacker."""
    moving: bool = False
    """True once the attacks are over."""

    @classmethod
    def of(cls, view: View) -> "Progress":
        match view.memo:
            case (str(name), int(turn), had, str(boost), moving) if (name, turn) == (_MEMO, view.turn):
                return cls(tuple(had), boost, bool(moving))
        return cls()

    def memo(self, view: View) -> list[Any]:
        return [_MEMO, view.turn, list(self.had), self.boost, self.moving]

    def boosts(self, view: View, enemy: Figure) -> tuple[str, ...]:
        """The piece that an enemy takes if it attacks now, if any. A piece that has been used is locked."""
        world = view.world
        is_due = self.had[-1:] == (world.kind(enemy),) and self.boost in dashboard.unlocked(world, dashboard.BOOST)
        return (self.boost,) if is_due else ()


def reach(situation: Situation, enemy: Figure, boosts: tuple[str, ...]) -> dict[str, int]:
    """Return the spaces from which an enemy can attack each commando in its reach, if the pool can pay for that."""
    world, evaluator = enemies.boosted(situation.world, enemy, boosts), evaluator_of(situation)
    cost = enemies.activation_cost(world, enemy, combat=True) + sum(dashboard.price(world, piece) for piece in boosts)
    if cost > world[ENERGY]:
        return {}
    ends, distance = evaluator.ends(enemy, boosts)[0].spaces, world.stat(enemy, "range")
    commandos = (figure for figure in enemies.prey(world, enemy) if figure.side == COMMANDOS)
    spaces = {one.id: ends & enemies.firing_spaces(evaluator.ground, enemy, one, distance) for one in commandos}
    return {name: found for name, found in spaces.items() if found}


def _boosts(situation: Situation) -> tuple[str, ...]:
    return Progress.of(situation.view).boosts(situation.view, situation.figure)


def _reach(situation: Situation) -> dict[str, int]:
    require(situation.figure.at, "it is not on the board")
    if situation.figure.side == OVERSEER and Progress.of(situation.view).moving:
        return {}
    return situation.once("reach", lambda: reach(situation, situation.figure, _boosts(situation)))


def _rings(situation: Situation, squares: Sequence[str]) -> Sequence[int]:
    evaluator = evaluator_of(situation)
    return evaluator.bits.rings(evaluator.bits.mask(squares), evaluator.ground.closed)


def _steps(situation: Situation, figure: Figure, rings: Sequence[int]) -> int:
    evaluator = evaluator_of(situation)
    return evaluator.steps(evaluator.ground.under(figure), rings)


def _first(situation: Situation, figures: Sequence[Figure], rank: Callable[[Figure], Any], none: str) -> Figure:
    bit = evaluator_of(situation).bits.bit
    return min(require(figures, none), key=lambda figure: (rank(figure), bit[figure.location]))


def _in_reach(situation: Situation, rank: Callable[[Figure], Any], within: int = -1) -> Figure:
    found = [situation.world.figures[name] for name, spaces in _reach(situation).items() if spaces & within]
    return _first(situation, found, rank, "it can attack no commando")


def _weakness(situation: Situation) -> Callable[[Figure], tuple[bool, int]]:
    return lambda commando: (DOWNED not in commando.marks, wounds_left(situation.world, commando))


# Targets


@WORDS.target("weakest-in-reach")
def weakest_in_reach(situation: Situation) -> list[Target]:
    """The commando in reach with the least Vitality left. Once the downed can be attacked, they come first."""
    return [situation.target(_in_reach(situation, _weakness(situation)))]


def _the_weakest(situation: Situation) -> str:
    world, weakest = situation.world, "commando in reach with the least Vitality left"
    if world.figures and not world[core.CRISIS]:
        return f"the active {weakest}"
    return f"the {weakest} (a downed one first{', after the Crisis Point' * (not world.figures)})"


@WORDS.target("nearest-in-reach")
def nearest_in_reach(situation: Situation) -> list[Target]:
    """The nearest commando in reach."""
    rings = _rings(situation, situation.figure.footprint)
    return [situation.target(_in_reach(situation, lambda commando: _steps(situation, commando, rings)))]


@WORDS.target("most-adrenaline")
def most_adrenaline(situation: Situation) -> list[Target]:
    """The commando in reach with the most adrenaline."""
    return [situation.target(_in_reach(situation, lambda commando: -commando.mark(core.ADRENALINE)))]


@WORDS.target("in-reach-nearest-to", "place")
def in_reach_nearest_to(situation: Situation, place: str) -> list[Target]:
    """The commando in reach who is nearest to a place, as if every door were open."""
    evaluator = evaluator_of(situation)
    rings = evaluator.bits.rings(require(evaluator.ground.place(place), "there is no such place"), frozenset())
    return [situation.target(_in_reach(situation, lambda commando: _steps(situation, commando, rings)))]


@WORDS.target("nearest-commando")
def nearest_commando(situation: Situation) -> list[Target]:
    """The nearest commando that it may attack, in reach or not."""
    rings = _rings(situation, [situation.location])
    commandos = [figure for figure in enemies.prey(situation.world, situation.figure) if figure.side == COMMANDOS]
    nearest = _first(situation, commandos, lambda one: _steps(situation, one, rings), "it may attack no commando")
    return [situation.target(nearest)]


def _the_nearest(situation: Situation) -> str:
    if not situation.world.figures:
        return "the nearest commando that it may attack"
    return "the nearest commando" if situation.world[core.CRISIS] else "the nearest active commando"


@WORDS.target("control-panel")
def control_panel(situation: Situation) -> list[Target]:
    """A control panel that can still take a token, and that no other enemy is on."""
    evaluator = evaluator_of(situation)
    others = evaluator.ground.sides.get(OVERSEER, 0) & ~evaluator.ground.under(situation.figure)
    free = union_of([panel for panel in open_panels(situation.world, evaluator.ground) if not panel & others])
    return [Target("the control panel", None, tuple(evaluator.bits.squares(require(free, "no panel needs it"))))]


def _a_panel(situation: Situation) -> str:
    require(situation.world.values.get("panels") or not situation.world.figures, "no panel is found")
    return "a control panel that no other enemy is on"


# Actions


def _plan(situation: Situation, spaces: int, target: Figure | None = None) -> list[Plan]:
    """Return the plan that ends on the nearest of some spaces. With no move and no target, it holds."""
    question = situation.asked(enemies.EnemyOrders, "no enemy is being given orders")
    spaces = routes.nearest(_rings(situation, [situation.location]), spaces) or spaces
    to = evaluator_of(situation).bits.first(spaces)
    deeds = EnemyActivation(_boosts(situation) if target else (), to * (to != situation.location))
    if not any(deeds := deeds._replace(target=target.id if target else "")):
        return [Plan(HOLD)]
    require(question.cost(deeds) <= situation.world[ENERGY], "the pool cannot pay for it")
    return [Plan(deeds.option(situation.figure, question.label(deeds)))]


def _firing_spaces(situation: Situation, target: Target) -> int:
    return require(_reach(situation).get(target.figure.id if target.figure else ""), "that is out of its reach")


def _ends(situation: Situation) -> int:
    """The spaces that it can move to without entering gas or a peril, its own included."""
    require(situation.figure.at, "it is not on the board")
    return evaluator_of(situation).ends(situation.figure)[0].spaces


def _on(situation: Situation, squares: int) -> int:
    return evaluator_of(situation).ground.stands(situation.figure, squares)


def _nearest_to(situation: Situation, target: Target, spaces: int) -> int:
    evaluator = evaluator_of(situation)
    rings = evaluator.rings_for(situation.figure, require(evaluator.bits.mask(target.footprint), "it is nowhere"))
    return require(routes.nearest((_on(situation, ring) for ring in rings), spaces), "it has no way there")


def _out_of_sight(situation: Situation, spaces: int) -> int:
    """Those of some spaces that no active commando sees, or else all of them."""
    evaluator = evaluator_of(situation)
    seen = union_of([evaluator.ground.sight(at) for commando in evaluator.commandos for at in commando.footprint])
    return prefer(spaces, ~_on(situation, seen))


@WORDS.action("strike")
def strike(situation: Situation, target: Target) -> list[Plan]:
    """Attack it, and move no more than that takes."""
    return _plan(situation, _firing_spaces(situation, target), target.figure)


@WORDS.action("snipe")
def snipe(situation: Situation, target: Target) -> list[Plan]:
    """Attack it from as far away as it can get."""
    spaces = _firing_spaces(situation, target)
    farthest = routes.nearest(reversed(_rings(situation, target.footprint)), spaces)
    return _plan(situation, farthest or spaces, target.figure)


def _attack_from(situation: Situation, spaces: int) -> list[Plan]:
    commando = _in_reach(situation, _weakness(situation), spaces)
    return _plan(situation, spaces & _reach(situation)[commando.id], commando)


@WORDS.action("defend")
def defend(situation: Situation, target: Target) -> list[Plan]:
    """If it is on the target, stay there, and attack the commando with the least Vitality left if it can."""
    require(not set(situation.figure.footprint).isdisjoint(target.footprint), f"it is not on {target.label}")
    try:
        return _attack_from(situation, evaluator_of(situation).bits.bit[situation.location])
    except Cannot:
        return [Plan(HOLD)]


@WORDS.action("fight-toward")
def fight_toward(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can, if it can attack from there: the commando with the least Vitality left."""
    return _attack_from(situation, _nearest_to(situation, target, _ends(situation)))


@WORDS.action("step-onto")
def step_onto(situation: Situation, target: Target) -> list[Plan]:
    """Move onto the target if it can get there, or stay on it."""
    there = _on(situation, evaluator_of(situation).bits.mask(target.footprint))
    return _plan(situation, require(there & _ends(situation), f"it cannot get to {target.label}"))


@WORDS.action("make-for")
def make_for(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can, or stay if it can get no nearer."""
    return _plan(situation, _nearest_to(situation, target, _ends(situation)))


@WORDS.action("stalk")
def stalk(situation: Situation, target: Target) -> list[Plan]:
    """Move as near to the target as it can while ending out of the commandos' sight, if any space is."""
    return _plan(situation, _nearest_to(situation, target, _out_of_sight(situation, _ends(situation))))


@WORDS.action("flee", needs_target=False)
def flee(situation: Situation, target: Target | None) -> list[Plan]:
    """Get out of the commandos' sight if it can, and as far from them as it can."""
    spaces = _out_of_sight(situation, _ends(situation))
    return _plan(situation, routes.nearest(reversed(evaluator_of(situation).rings), spaces) or spaces)


@WORDS.order("nearest-first")
def nearest_first(situation: Situation) -> int:
    """The enemy that is nearest to a commando acts first."""
    return _steps(situation, situation.figure, ())


WORDS.on_card(CONDITION, "hunted", by_the_books=True)
WORDS.on_card(CONDITION, "melee")
WORDS.on_card(TARGET, "weakest-in-reach", _the_weakest)
WORDS.on_card(TARGET, "nearest-in-reach", "the nearest commando in reach")
WORDS.on_card(TARGET, "most-adrenaline", "the commando in reach with the most adrenaline")
WORDS.on_card(TARGET, "in-reach-nearest-to", "the commando in reach who is nearest to {}")
WORDS.on_card(TARGET, "nearest-commando", _the_nearest)
WORDS.on_card(TARGET, "control-panel", _a_panel)
WORDS.on_card(ACTION, "strike", "attack {target}, moving as little as it can", attacks=True)
WORDS.on_card(ACTION, "snipe", "attack {target}, from as far away as it can", attacks=True)
WORDS.on_card(
    ACTION,
    "defend",
    "if it is on {target}, stay, and attack the commando in range with the least Vitality left",
    attacks=True,
)
WORDS.on_card(
    ACTION,
    "fight-toward",
    "run toward {target} and attack the commando in range with the least Vitality left, if one will be in range",
    attacks=True,
)
WORDS.on_card(ACTION, "step-onto", "if it can get onto {target}, go there and stay")
WORDS.on_card(ACTION, "make-for", "move as near to {target} as it can")
WORDS.on_card(ACTION, "stalk", "move toward {target}, but end out of the commandos' sight if it can")
WORDS.on_card(ACTION, "flee", "get out of the commandos' sight if it can, and as far from them as it can")
WORDS.on_card(ORDER, "nearest-first", "nearest to a commando first")
