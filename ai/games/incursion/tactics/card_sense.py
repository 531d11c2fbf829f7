"""What a battle card is worth, from its effects."""

from opfor.ai.games.incursion.tactics.planning import ADVANCE, ATTACK, OBJECTIVE, RUSH
from opfor.ai.games.incursion.tactics.sizing import Field, chance
from opfor.engine.core.figures import Figure
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules.attacks import Strength
from opfor.engine.games.incursion.rules.core import ACTIVATED, ALLIES, GERMANS
from opfor.engine.games.incursion.rules.musters import ZOMBIE
from opfor.engine.games.incursion.rules.special import tunnel
from opfor.engine.tactics.effects import Effect

_GUNNERY, _BRAWLING = ("rof", "gun_bonus", "rerolls"), ("melee_dice", "melee_bonus")
_TOUGHNESS, _LASTING = ("fortitude", "wards"), 3
_TUNNEL = 1.0
"""The worth of a Hidden Tunnel, once it is known where the Allies are and there are Germans to come by it."""


def worth(field: Field, card: str, target: str, player: str) -> float:
    """To this side, if `player` plays it now."""
    world, own = field.world, getattr(field.mission, "card_worth", None)
    if own and (value := own(world, card, field.side)) is not None:
        return float(value)
    if card == tunnel.CARD:
        useful = player == GERMANS and world.on_board(ALLIES) and (field.more_are_coming or _waiting(world))
        return _TUNNEL * bool(useful) * (1 if field.side == player else -1)
    model, lasting = world.figures.get(target), world.data[f"card.{card}.lasts"] == "game"
    return sum(
        chance(effect.get("on", 1)) * _worth(field, effect, model, player, lasting)
        for effect in world.data[f"card.{card}.effects"]
    )


def _waiting(world: World) -> bool:
    return sum(not model.at for model in world.in_play(GERMANS)) > 1


def plans_that_use(world: World, card: str) -> tuple[str, ...]:
    """For a card that is wasted unless its model acts this turn, the kinds of plan that it helps."""
    stats = {effect.get("stat") for effect in world.data[f"card.{card}.effects"]}
    if world.data[f"card.{card}.lasts"] != "turn" or not stats or not stats <= {*_GUNNERY, *_BRAWLING, "ap", "steps"}:
        return ()
    return (ATTACK, OBJECTIVE, RUSH, ADVANCE) if stats & {"ap", "steps"} else (ATTACK,)


def _worth(field: Field, effect: Effect, model: Figure | None, player: str, lasting: bool) -> float:
    world = field.world
    sign = 1 if model and model.side == field.side else -1
    match effect["do"]:
        case "stat":
            models = [f for f in world.on_board() if f.type in effect["types"]] if "types" in effect else [model]
            return sum(_stat(field, f, effect["stat"], effect["by"], lasting) for f in models if f and not f.gone)
        case "damage" if model:
            return -sign * field.gain(
                model, Strength(effect["dice"], effect.get("bonus", 0), world.stat(model, "fortitude"))
            )
        case "heal" if model:
            return sign * (field.worth(model) - field.stake(model)) * min(1, effect["wounds"] / max(1, model.wounds))
        case "replace" if model:
            return -sign * (field.stake(model) - 0.4)
        case "spawn":
            return 0.3 * int(effect["count"]) * (1 if field.side == GERMANS else -1) * bool(world.values.get("zombies"))
        case "change":
            in_time = effect["by"] > 0 or world.values.get("first") == player
            return 0.2 * abs(int(effect["by"])) * bool(in_time) * (1 if player == field.side else -1)
    return 0


def _stat(field: Field, model: Figure, stat: str, by: int, lasting: bool) -> float:
    world, gap = field.world, field.gap(model)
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
    weight = 0.4 if model.type == ZOMBIE else field.worth(model) / 4
    return float(
        by
        * use
        * weight
        * (_LASTING if lasting and model.type != ZOMBIE else 1)
        * (1 if model.side == field.side else -1)
    )
