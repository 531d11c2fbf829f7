"""The value of a battle card, worked out from its effects."""

from opfor.ai.games.incursion.tactics.evaluation import Evaluator, chance
from opfor.ai.games.incursion.tactics.planning import ADVANCE, ATTACK, OBJECTIVE, RUSH
from opfor.ai.trees.words import is_one_of
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.rules.attacks import Strength
from opfor.engine.games.incursion.rules.core import ACTIVATED, ALLIES, GERMANS
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE
from opfor.engine.games.incursion.rules.special import tunnel
from opfor.engine.tactics.effects import Effect

_GUNNERY, _BRAWLING = ("rof", "gun_bonus", "rerolls"), ("melee_dice", "melee_bonus")
_TOUGHNESS, _LASTING = ("fortitude", "wards"), 3
_TUNNEL = 1.0
"""The worth of a Hidden Tunnel, once it is known where the Allies are and there are Germans to come by it."""


def card_value(evaluator: Evaluator, card: str, target: str, player: str) -> float:
    """Return a card's value to the evaluator's side, if `player` plays it now."""
    world, own = evaluator.world, getattr(evaluator.mission, "card_value", None)
    if own and (value := own(world, card, evaluator.side)) is not None:
        return float(value)
    if card == tunnel.CARD:
        waiting = sum(not model.at for model in world.in_play(GERMANS))
        useful = player == GERMANS and world.on_board(ALLIES) and (evaluator.more_are_coming or waiting > 1)
        return _TUNNEL * bool(useful) * (1 if evaluator.side == player else -1)
    model, lasting = world.figures.get(target), world.data[f"card.{card}.lasts"] == "game"
    effects = () if model and model.gone else world.data[f"card.{card}.effects"]
    return sum(chance(e.get("on", 1)) * _effect_value(evaluator, e, model, player, lasting) for e in effects)


def plans_that_use(world: World, card: str) -> tuple[str, ...]:
    """Return the kinds of plan that a card helps, if it is wasted unless its model acts this turn."""
    stats = {effect.get("stat") for effect in world.data[f"card.{card}.effects"]}
    if world.data[f"card.{card}.lasts"] != "turn" or not stats or not stats <= {*_GUNNERY, *_BRAWLING, "ap", "steps"}:
        return ()
    return (ATTACK, OBJECTIVE, RUSH, ADVANCE) if stats & {"ap", "steps"} else (ATTACK,)


def _effect_value(evaluator: Evaluator, effect: Effect, model: Figure | None, player: str, lasting: bool) -> float:
    world = evaluator.world
    sign = 1 if model and model.side == evaluator.side else -1
    match effect["do"]:
        case "stat":
            models = [f for f in world.on_board() if is_one_of(f, effect["types"])] if "types" in effect else [model]
            stat, by = effect["stat"], effect["by"]
            return sum(_stat_value(evaluator, f, stat, by, lasting) for f in models if f)
        case "damage" if model:
            power = Strength(effect["dice"], effect.get("bonus", 0), world.stat(model, "fortitude"))
            return -sign * evaluator.attack_value(model, power)
        case "heal" if model:
            lost = evaluator.value(model) - evaluator.value_left(model)
            return sign * lost * min(1, effect["wounds"] / max(1, model.wounds))
        case "replace" if model:
            return -sign * (evaluator.value_left(model) - 0.4)
        case "spawn" if world.values.get("zombies"):
            return 0.3 * int(effect["count"]) * (1 if evaluator.side == GERMANS else -1)
        case "change":
            in_time = effect["by"] > 0 or world.values.get("first") == player
            return 0.2 * abs(int(effect["by"])) * bool(in_time) * (1 if player == evaluator.side else -1)
    return 0


def _stat_value(evaluator: Evaluator, model: Figure, stat: str, by: int, lasting: bool) -> float:
    world, gap = evaluator.world, evaluator.gap(model)
    if not lasting and ACTIVATED in model.marks and stat not in _TOUGHNESS:
        return 0
    armed, reach = bool(world.base(model, "rof")), world.base(model, "ap")
    if stat in _GUNNERY:
        use = 0.5 * armed * (lasting or gap <= reach + 3)
    elif stat in _BRAWLING:
        use = 0.7 * (not armed) * (lasting or gap <= reach)
    elif stat in _TOUGHNESS:
        use = 0.5 * (lasting or gap <= 5)
    else:
        use = 0.25 if gap <= 2 * reach else 0.16
    weight = 0.4 if model.type == ZOMBIE else evaluator.value(model) / 4
    turns = _LASTING if lasting and model.type != ZOMBIE else 1
    return float(by * use * weight * turns * (1 if model.side == evaluator.side else -1))
