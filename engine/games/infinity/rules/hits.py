"""What a hit does to its target: the Saving Rolls, by ammunition, traits, armour and immunities."""

from functools import lru_cache

from opfor.engine.games.infinity.army.profiles import Profile
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import core
from opfor.engine.games.infinity.rules.odds import Hit

DEAD = "dead"
"""Among a hit's states: it kills outright."""
_STATES = {
    "IMM-A": core.IMMOBILIZED,
    "IMM-B": core.IMMOBILIZED_B,
    "Isolated": core.ISOLATED,
    "Stunned": core.STUNNED,
    "Targeted": core.TARGETED,
    "Possessed": core.POSSESSED,
    "Sepsitorized": core.SEPSITORIZED,
    "Dead": DEAD,
}
_WOUNDING = {"n", "ap", "da", "exp", "shock", "t2"}

core.cite(
    "Saving Roll",
    "Each hit forces a Saving Roll, at or under the weapon's PS plus ARM or BTS. A critical forces one more.",
)
core.cite(
    "Ammunition Summary Chart",
    "AP halves ARM or BTS. DA forces two saves, and EXP three. T2 deals two wounds. Shock kills a trooper of VITA 1. "
    "E/M forces two at half BTS, which Isolate, and Immobilize machines. PARA Immobilizes on a failed PH-6.",
)
core.cite("Immunity", "To a trooper that is immune, the ammunition is Normal. That is no help against a Comms Attack.")


def _states(weapon: Weapon, victim: Profile) -> list[str]:
    named = weapon.state
    if "/" in named:
        named = "IMM-B" if victim.hackable else "Stunned"
    found = [_STATES[named]] if named in _STATES else []
    found += [core.IMMOBILIZED] * ("para" in weapon.ammunition) + [core.STUNNED] * ("stun" in weapon.ammunition)
    if "e/m" in weapon.ammunition:
        found += [core.ISOLATED, *[core.IMMOBILIZED_B] * (victim.troop in ("HI", "REM", "TAG", "VH"))]
    barred = [state for state in (core.ISOLATED, core.IMMOBILIZED_B, core.POSSESSED) if victim[f"immune_{state}"]]
    return [state for state in dict.fromkeys(found) if state not in barred]


@lru_cache(2**12)
def hit_on(weapon: Weapon, victim: Profile, bonus: int = 0) -> Hit:
    """A hit on a victim that adds `bonus` to its Saving Rolls, as for cover."""
    states, is_viral = _states(weapon, victim), bool(weapon.bracketed("Bioweapon"))
    if weapon.save.startswith("PH"):
        if not victim.ph:
            return Hit(wounds=0)
        need = (victim.ph - 6,)
        critical = () if victim["immune_critical"] else need
        return Hit(need, critical, 0, states=tuple(states), against=f"PH {victim.ph} less 6")
    if not weapon.save:
        return Hit(wounds=0, states=tuple(states))
    attributes = [name for name in ("arm", "bts") if name.upper() in weapon.save]
    may_resist = "Comms Attack" not in weapon.traits and not (is_viral and victim["vulnerable_to_viral"])

    def resists(what: str) -> bool:
        return may_resist and bool(victim[f"immune_{what}"])

    is_immune = all(map(resists, attributes))
    is_halved = "/2" in weapon.save and not is_immune and not ("ap" in weapon.ammunition and resists("ap"))
    values = [0 if "=0" in weapon.save and not is_immune else getattr(victim, name) for name in attributes]
    values = [-(-value // 2) if is_halved else value for value in values]
    needs = tuple(weapon.ps + value + bonus for value in values)
    infects = is_viral and not victim.structure and not is_immune
    is_lethal = "Non-lethal" not in weapon.traits and not weapon.ammunition.isdisjoint(_WOUNDING)
    shocks = ("shock" in weapon.ammunition or infects) and not (is_immune or resists("shock"))
    words = (f"{name.upper()} {value}" for name, value in zip(attributes, values, strict=True))
    return Hit(
        needs if is_immune or len(needs) > 1 else needs * max(weapon.saves, 1 + infects),
        () if resists("critical") else needs[:1],
        is_lethal * (2 if "t2" in weapon.ammunition and not is_immune else 1),
        is_lethal and shocks and victim.w == 1 and not victim.structure,
        is_lethal and "Continuous Damage" in weapon.traits and not (is_immune or resists("continuous")),
        tuple(state for state in states if not is_immune or state == core.STUNNED),
        f"PS {weapon.ps}, {' and '.join(words)}" + f", {bonus:+}" * bool(bonus),
    )
