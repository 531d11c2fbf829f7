"""What `opfor odds infinity` works out: a face-to-face roll, from its numbers or from two profiles and a range."""

from collections.abc import Mapping
from typing import Any

from opfor.engine.content.game import Calculator
from opfor.engine.core import Figure, Mode, World
from opfor.engine.core.data import Field
from opfor.engine.games.infinity.army.profiles import PLAIN, Profile, without_secrets
from opfor.engine.games.infinity.army.table import army_table
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import attacks, attempts, core, odds, orders
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.hits import hit_on
from opfor.engine.games.infinity.rules.sight import Line
from opfor.engine.games.infinity.rules.skills import fighting
from opfor.maps.errors import InputError
from opfor.maps.names import slug

_ROLES = "active", "reactive"
_AMMUNITION = "n", "ap", "da", "exp", "shock", "t2", "ap+da", "ap+exp", "ap+shock", "ap+t2"
_NUMBERS = {
    "burst": Field("dice", high=20),
    "target": Field("Success Value, with every modifier", low=-40, high=60),
    "ps": Field("PS", low=-40, high=20),
    "damage": Field("Damage, in place of PS, which is 20 less it", high=60),
    "ammunition": Field("ammunition. By default it is Normal", "choice", choices=_AMMUNITION),
    "arm": Field("own ARM, with its cover", high=60),
    "special": Field("Special Dice", high=6),
}


def _from_numbers(given: Mapping[str, Any], role: str, other: str) -> Attempt:
    own = {name: given[f"{role}_{name}"] for name in _NUMBERS}
    if own["ps"] is not None and own["damage"] is not None:
        raise InputError(f"give --{role}-ps or --{role}-damage, but not both.")
    own["ps"] = 20 - own["damage"] if own["damage"] is not None else own["ps"]
    if missing := [f"--{role}-{name}" for name in ("burst", "target", "ps", "arm") if own[name] is None]:
        raise InputError(f"give {', '.join(missing)}. Or give two profiles: --active, --reactive and --range.")
    weapon = Weapon("", ps=own["ps"], save="ARM")
    for kind in (own["ammunition"] or "n").split("+"):
        weapon = weapon.with_ammunition(kind)
    hits = ((other, hit_on(weapon, Profile(PLAIN | {"arm": given[f"{other}_arm"]}, army_table().chart))),)
    return Attempt(role, "", own["burst"], own["target"], hits=hits, special=own["special"] or 0)


def _from_profiles(given: Mapping[str, Any]) -> list[Attempt]:
    """The best shot of each, as they would be in a game. A Dodge is the ARO of one that has no shot, or is to."""
    from opfor.engine.content.catalogue import find_mission

    if missing := [f"--{name}" for name in (*_ROLES, "range") if given[name] is None]:
        raise InputError(f"give {' and '.join(missing)} too.")
    if stray := [key for key in given if key.rpartition("_")[2] in _NUMBERS and given[key] is not None]:
        raise InputError(f"--{stray[0].replace('_', '-')} does not go with profiles, which have their own numbers.")
    stats = (without_secrets(army_table().profile(given[role]).cards[0]) for role in _ROLES)
    pair = [
        Figure(role, core.TROOPER[side], side, at, stats=own)
        for role, side, at, own in zip(_ROLES, core.SIDES, ("1,1", "1,9"), stats, strict=True)
    ]
    world = World.blank(find_mission("infinity/annihilation").setup(Mode.POSITION)).with_figures(
        {f.id: f for f in pair}
    )
    world = orders.supposing(world, orders.Order(pair[0].id, ((pair[0].id, (pair[0].location,)),)))
    line, found = Line("", "", given["range"], given["active_cover"], given["reactive_cover"]), list[Attempt | None]()
    for (own, other), seen in ((pair, line), (pair[::-1], line.reversed)):
        guns = attacks.usable(world, own, [weapon for weapon in core.profile(world, own).ranged if weapon.bands])
        named = [gun for gun in guns if slug(given[f"{own.id}_weapon"] or "") in f"{gun.id} {slug(gun.title)}"]
        if guns and not named:
            raise InputError(
                f"the {own.id} trooper has no {given[f'{own.id}_weapon']}. It has: {', '.join(gun.title for gun in guns)}."
            )
        shots = filter(None, (attacks.shot(world, own, other, gun, seen) for gun in named))
        found.append(max(shots, key=lambda shot: fighting.toll(world, shot), default=None))
    if not (shot := found[0]):
        raise InputError("the active trooper has no weapon that reaches so far.")
    dodge = attacks.dodge(orders.supposing(world, orders.Order()), pair[1])
    reply = dodge if given["dodge"] or not found[1] else found[1]
    return [attempts.faced(world, shot, reply), reply if reply is dodge else attempts.faced(world, reply, shot)]


def face_to_face(**given: Any) -> dict[str, float]:
    by_name = any(given[name] is not None for name in (*_ROLES, "range"))
    active, reactive = (
        _from_profiles(given) if by_name else (_from_numbers(given, *pair) for pair in (_ROLES, _ROLES[::-1]))
    )

    def wounds(attack: Attempt, other: Attempt) -> float:
        return (
            1 - odds.harm(attack.dice, other.dice, attack.hits[0][1])[0]
            if attack.hits and attack.hits[0][1].wounds
            else 0
        )

    wins = (
        sum(odds.successes(active.dice, reactive.dice).values()),
        sum(odds.successes(reactive.dice, active.dice).values()),
    )
    return {
        "p_active_wins": wins[0],
        "p_reactive_wins": wins[1],
        "p_neither": max(0.0, 1 - sum(wins)),
        "p_active_wounds_reactive": wounds(active, reactive),
        "p_reactive_wounds_active": wounds(reactive, active),
    }


_OF_EACH = _NUMBERS | {
    "weapon": Field("weapon, with profiles. By default it is the deadliest", "text"),
    "cover": Field("Partial Cover, with profiles", "switch"),
}
CALCULATOR = Calculator(
    "A face-to-face roll in N5, from its numbers, or from two profiles and a range.",
    {
        **{role: Field(f"The {role} trooper's profile, such as 'fusilier hmg'.", "text") for role in _ROLES},
        "range": Field("The inches between the two profiles.", high=200),
        "dodge": Field("The reactive profile Dodges, and does not shoot.", "switch"),
        **{
            f"{role}_{name}": field._replace(label=f"The {role} trooper's {field.label}.")
            for role in _ROLES
            for name, field in _OF_EACH.items()
        },
    },
    face_to_face,
    {
        "p_active_wins": "the active trooper wins the roll",
        "p_reactive_wins": "the reactive trooper wins it",
        "p_neither": "neither does",
        "p_active_wounds_reactive": "the reactive trooper is wounded",
        "p_reactive_wounds_active": "the active trooper is wounded",
    },
    optional=True,
)
