"""Words for whom a model attacks, and with what. Each leaves its line off the card of a model that lacks the weapon."""

from collections.abc import Callable, Iterable, Sequence

from opfor.ai.games.incursion.glance.moves import NEAREST_ENEMY, nearest_of, quarry, quarry_in_words
from opfor.ai.games.incursion.glance.spending import budget, cost_of, plan, with_cp
from opfor.ai.games.incursion.pursuit import attack_goals, mover_of
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, Cannot, Plan, Situation, Target, require
from opfor.engine.core import Figure
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.actions import caught_in_blast, turns_to
from opfor.engine.games.incursion.rules.attacks import LAUNCH
from opfor.engine.games.incursion.rules.core import grid
from opfor.engine.games.incursion.rules.movement import acts_of, gait
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.tactics.actions import Act, why_not
from opfor.maps.grid.squares import FACINGS

_A_CROWD = 3


def _has(situation: Situation, *stats: str) -> bool:
    return any(situation.world.base(situation.figure, stat) for stat in stats)


def aimed(situation: Situation, acts: Iterable[Act], cp: int) -> list[Plan]:
    """The first of some attacks that the model can make and pay for from its square, turning if it has to."""
    world, model, points = situation.world, situation.figure, budget(situation, cp)
    require(model.at, "it is not on the board")
    turn = gait(world, model).turn
    facings = sorted(FACINGS, key=lambda way: len(turns_to(model, way))) if turn is not None else [model.facing]
    for act in acts:
        way = next((way for way in facings if not why_not(world, model._replace(facing=way), *act)), None)
        if way and (turning := len(turns := turns_to(model, way)) * (turn or 0)) + cost_of(situation, act) <= points:
            repeats = max(1, ap_left(world, model) - turning) if act[0] == "shoot" else 1
            return plan(situation, [*turns, *[act] * repeats])
    raise Cannot("it has no such attack to make")


def _by_range(situation: Situation, models: Iterable[Figure]) -> list[Figure]:
    """Those of some models that it sees or could turn to see, with the nearest first."""
    world, here = situation.world, situation.location
    seen = (m for m in situation.unrefused(models) if m.at and sight.has_line_of_sight(world, here, m.at))
    return sorted(seen, key=lambda model: sight.squares_apart(grid(world), here, model.location))


def _shoot(situation: Situation, models: Sequence[Figure], cp: int) -> list[Plan]:
    return aimed(situation, (("shoot", model.id) for model in models), cp)


def _close_in(situation: Situation, models: Sequence[Figure], cp: int) -> list[Plan]:
    """Get to the nearest of some models with an AP to spare, and strike or detonate."""
    world, model, points = situation.world, situation.figure, budget(situation, cp)
    for target in nearest_of(situation, (other for other in models if other.at)):
        assert target.figure
        for path in mover_of(situation).paths(attack_goals(world, model, target.figure))[:1]:
            if path.cost < points:
                blows = [("melee", target.figure.id)] * max(1, ap_left(world, model) - path.cost)
                return plan(
                    situation, [*acts_of(path.legs), *([("detonate", "")] if _has(situation, "kaboom") else blows)]
                )
    raise Cannot("it cannot get to an enemy with an AP to spare")


def _attack(situation: Situation, models: Sequence[Figure], cp: int) -> list[Plan]:
    _require_a_model(situation)
    if _has(situation, "rof"):
        return _shoot(situation, _by_range(situation, models), cp)
    return _close_in(situation, models, cp)


def _require_a_model(situation: Situation) -> None:
    require(situation.figure.type not in IncursionSpec.of(situation.world).without_facing, "it is only a marker")


def _attack_line(situation: Situation, whom: str, cp: int, within: str = "") -> str:
    _require_a_model(situation)
    if _has(situation, "rof"):
        return f"shoot {whom} that it sees{within}, turning if need be{with_cp(situation, cp)}"
    does = f"detonate beside {whom}" if _has(situation, "kaboom") else f"strike {whom}"
    return f"{does}, if it can get there with an AP to spare{with_cp(situation, cp)}"


@WORDS.action("attack", "number", needs_target=False)
def attack(situation: Situation, target: Target | None, cp: int) -> list[Plan]:
    """Shoot the nearest enemy that it sees or can turn to see. With no gun, strike the nearest or detonate beside it,
    if it can get there with an AP to spare. It may spend up to so many CP."""
    return _attack(situation, situation.view.enemies, cp)


@WORDS.action("attack-within", "number", "number", needs_target=False)
def attack_within(situation: Situation, target: Target | None, reach: int, cp: int) -> list[Plan]:
    """Like `attack`, but only an enemy within so many squares, with a diagonal as two. The second number is the CP."""
    board, here = grid(situation.world), situation.location
    near = [enemy for enemy in situation.view.enemies if sight.squares_apart(board, here, enemy.location) <= reach]
    return _attack(situation, near, cp)


def _within(situation: Situation, reach: int, cp: int) -> str:
    if _has(situation, "rof"):
        return _attack_line(situation, NEAREST_ENEMY, cp, f" within {reach} squares")
    return _attack_line(situation, f"{NEAREST_ENEMY} within {reach} squares", cp)


@WORDS.action("finish-off", "number", needs_target=False)
def finish_off(situation: Situation, target: Target | None, cp: int) -> list[Plan]:
    """Like `attack`, but a gun shoots the enemy with the most wounds, and the nearest of those."""
    if not _has(situation, "rof"):
        return attack(situation, target, cp)
    return _shoot(situation, sorted(_by_range(situation, situation.view.enemies), key=lambda e: -e.wounds), cp)


def _finish_off(situation: Situation, cp: int) -> str:
    if not _has(situation, "rof"):
        return _attack_line(situation, NEAREST_ENEMY, cp)
    return _attack_line(situation, "the most wounded enemy", cp, " (the nearest of those)")


@WORDS.action("attack-quarry", "number", "figure", "...", needs_target=False)
def attack_quarry(situation: Situation, target: Target | None, cp: int, *names: str) -> list[Plan]:
    """Like `attack`, but only the first of these types that is in play."""
    return _attack(situation, quarry(situation, names), cp)


def _attack_quarry(situation: Situation, cp: int, *names: str) -> str:
    whom = quarry_in_words(situation, names)
    if _has(situation, "rof") and not whom.startswith("the nearest"):
        return f"shoot {whom}, if in sight, turning if need be{with_cp(situation, cp)}"
    return _attack_line(situation, whom, cp)


def _blast(situation: Situation, do: str, least: int, cp: int) -> list[Plan]:
    def is_worth_it(enemy: Figure) -> bool:
        caught = caught_in_blast(situation.world, enemy.location)
        return len(caught) >= least and all(model.side != situation.figure.side for model in caught)

    enemies = filter(is_worth_it, _by_range(situation, situation.view.enemies))
    return aimed(situation, ((do, enemy.location) for enemy in enemies), cp)


def _special_weapon(situation: Situation, cp: int) -> tuple[str, Callable[[], list[Plan]]]:
    """A model's special weapon: its line, and the way to use it on a board."""

    def at_a_model(do: str) -> list[Plan]:
        return aimed(situation, ((do, enemy.id) for enemy in _by_range(situation, situation.view.enemies)), cp)

    clear = "with no friend beside it"
    if _has(situation, "unstoppable"):
        return "trample an enemy that it can step onto, turning if need be", lambda: at_a_model("trample")
    if _has(situation, "anti_tank", "piat"):
        return f"fire a round at {NEAREST_ENEMY} in sight {clear}", lambda: _blast(situation, LAUNCH, 1, cp)
    if _has(situation, "flamer"):
        return f"flame {NEAREST_ENEMY} in sight and in range {clear}", lambda: _blast(situation, "flame", 1, cp)
    require(_has(situation, "harpoon"), "it has no special weapon")
    return f"harpoon {NEAREST_ENEMY} in sight and in range", lambda: at_a_model("harpoon")


@WORDS.action("special-weapon", "number", needs_target=False)
def special_weapon(situation: Situation, target: Target | None, cp: int) -> list[Plan]:
    """Trample, launch, flame or harpoon the nearest enemy that it can, but never with a friend in the blast."""
    return _special_weapon(situation, cp)[1]()


@WORDS.action("bomb-a-crowd", needs_target=False)
def bomb_a_crowd(situation: Situation, target: Target | None) -> list[Plan]:
    """Throw a grenade at the nearest enemy in sight that has two more enemies beside it, and no friend."""
    require(_has(situation, "grenades"), "it carries no grenade")
    return _blast(situation, "grenade", _A_CROWD, 0)


def _bomb_a_crowd(situation: Situation) -> str:
    require(_has(situation, "grenades"), "it carries no grenade")
    return f"throw a grenade, if it has one, at {NEAREST_ENEMY} in sight with two more beside it and no friend"


WORDS.on_card(ACTION, "attack", lambda situation, cp: _attack_line(situation, NEAREST_ENEMY, cp), attacks=True)
WORDS.on_card(ACTION, "attack-within", _within, attacks=True)
WORDS.on_card(ACTION, "finish-off", _finish_off, attacks=True)
WORDS.on_card(ACTION, "attack-quarry", _attack_quarry, attacks=True)
WORDS.on_card(ACTION, "special-weapon", lambda s, cp: _special_weapon(s, cp)[0] + with_cp(s, cp), attacks=True)
WORDS.on_card(ACTION, "bomb-a-crowd", _bomb_a_crowd, attacks=True)
