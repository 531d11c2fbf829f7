"""What `opfor odds infinity` works out: a face-to-face roll, from its numbers or from two profiles and a range."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from opfor.engine.content.game import Calculator
from opfor.engine.core import Figure, Mode, World
from opfor.engine.core.data import Field
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.army.profiles import PLAIN, Profile, without_secrets
from opfor.engine.games.infinity.army.table import army_table
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import attacks, attempts, core, hacking, odds, orders, templates
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.hits import hit_on
from opfor.engine.games.infinity.rules.sight import Line
from opfor.engine.games.infinity.rules.skills import fighting
from opfor.maps.errors import InputError, located
from opfor.maps.names import slug
from opfor.maps.table.board import TableBoard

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


def _inches(text: str) -> float:
    if not re.fullmatch(r"\d{1,3}([.,]\d+)?", number := text.strip().removesuffix('"')):
        raise InputError("--range should be a number of inches, such as 12 or 16.5.")
    return float(number.replace(",", "."))


def _duel(given: Mapping[str, Any]) -> World:
    """The two profiles facing each other on a bare table, in an order of the active one's."""
    from opfor.engine.content.catalogue import find_mission

    figures = {}
    for role, side, at, facing in zip(_ROLES, core.SIDES, ("1,9", "1,1"), "NS", strict=True):
        with located(f"--{role}"):
            entry = army_table().profile(given[role])
        stats = without_secrets(entry.cards[0])
        figures[role] = Figure(role, core.TROOPER[side], side, at, facing=facing, name=entry.label, stats=stats)
    setup = find_mission("infinity/annihilation").setup(Mode.POSITION, boards=[TableBoard(())])
    world = World.blank(setup).with_figures(figures).with_values({PHASE.name: core.SIDE_A})
    return orders.supposing(world, orders.Order("active", (("active", (figures["active"].location,)),)))


def _shot(world: World, own: Figure, other: Figure, gun: Weapon, line: Line) -> Attempt | None:
    """A BS Attack, if it reaches. A teardrop starts at the edge of its user's base, as a range does."""
    if not hacking.is_fit_target(world, gun, other):
        return None
    if not gun.direct_template:
        return attacks.shot(world, own, other, gun, line)
    gap = line.range - templates.teardrop_size(world, gun)[0]
    placing = templates.Placing(own.location, {other.id: gap})
    return attacks.covering(world, own, other, gun, placing, orders.SHOOT) if gap <= 0 else None


def _best_shot(world: World, own: Figure, other: Figure, line: Line, name: str | None) -> Attempt | None:
    guns = [
        gun for gun in attacks.usable(world, own, core.profile(world, own).ranged) if gun.bands or gun.direct_template
    ]
    if name and not (named := [gun for gun in guns if slug(name) in f"{gun.id} {slug(gun.title)}"]):
        has = ", ".join(gun.title for gun in guns) or "none"
        raise InputError(
            f"--{own.id}-weapon: {own.name} has no {name!r}. Its weapons with range bands or a template are: {has}."
        )
    shots = filter(None, (_shot(world, own, other, gun, line) for gun in (named if name else guns)))
    return max(shots, key=lambda shot: fighting.toll(world, shot), default=None)


def _from_profiles(given: Mapping[str, Any]) -> list[Attempt]:
    """The best shot of each, as they would be in a game. A Dodge is the ARO of one that has no shot, or is to."""
    if missing := [f"--{name}" for name in (*_ROLES, "range") if given[name] is None]:
        raise InputError(f"give {' and '.join(missing)} too.")
    if stray := [key for key in given if key.rpartition("_")[2] in _NUMBERS and given[key] is not None]:
        raise InputError(f"--{stray[0].replace('_', '-')} does not go with profiles, which have their own numbers.")
    world = _duel(given)
    active, reactive = (world.figures[role] for role in _ROLES)
    line = Line("", "", _inches(given["range"]), given["active_cover"], given["reactive_cover"])
    if not (shot := _best_shot(world, active, reactive, line, given["active_weapon"])):
        raise InputError(f"{active.name} has no shot at that range.")
    reply = None if given["dodge"] else _best_shot(world, reactive, active, line.reversed, given["reactive_weapon"])
    if given["reactive_weapon"] and not (reply or given["dodge"]):
        raise InputError(f"--reactive-weapon: {reactive.name} has no shot with it at that range.")
    reply = reply or attacks.dodge(world, reactive)
    return [
        attempts.faced(world, shot, reply)._replace(figure=active.name),
        attempts.faced(world, reply, shot)._replace(figure=reactive.name),
    ]


def _has_profiles(given: Mapping[str, Any]) -> bool:
    names = (*_ROLES, "range", "dodge", *(f"{role}_{name}" for role in _ROLES for name in ("weapon", "cover")))
    return any(given[name] not in (None, False) for name in names)


def _are_apart(active: Attempt, reactive: Attempt) -> bool:
    """True for two attacks that are not face to face, since one is a Direct Template."""
    return bool(reactive.hits) and (active.automatic or reactive.automatic)


def _chances(own: Attempt, other: Attempt, *, apart: bool) -> tuple[float, float]:
    """The chances that an attempt succeeds, and that it wounds."""
    against = odds.Dice() if apart or other.automatic else other.dice
    hit = next((hit for _, hit in own.hits if hit.wounds), None)
    if own.automatic:
        lands = 1 - sum(odds.successes(against).values())
        return lands, lands * (1 - odds.failures(hit, 0, own.burst)[0]) if hit else 0
    return sum(odds.successes(own.dice, against).values()), 1 - odds.harm(own.dice, against, hit)[0] if hit else 0


def face_to_face(**given: Any) -> dict[str, float]:
    if _has_profiles(given):
        active, reactive = _from_profiles(given)
    else:
        active, reactive = _from_numbers(given, *_ROLES), _from_numbers(given, *reversed(_ROLES))
    apart = _are_apart(active, reactive)
    wins, wounds = zip(_chances(active, reactive, apart=apart), _chances(reactive, active, apart=apart), strict=True)
    return {
        "p_active_wins": wins[0],
        "p_reactive_wins": wins[1],
        "p_neither": (1 - wins[0]) * (1 - wins[1]) if apart else max(0.0, 1 - sum(wins)),
        "p_active_wounds_reactive": wounds[0],
        "p_reactive_wounds_active": wounds[1],
    }


def _rolls_in_words(**given: Any) -> Iterator[str]:
    """Which profiles, weapons and modifiers the odds are for."""
    rolls = _from_profiles(given) if _has_profiles(given) else []
    for roll in rolls:
        does = f"shoots its {roll.weapon.title}" if roll.weapon else "Dodges"
        does += f" {roll.burst} times" * (roll.automatic and roll.burst > 1)
        saves = "".join(f" The Saving Roll is on {hit.against}." for _, hit in roll.hits if hit.saves)
        yield f"{roll.figure} {does}, with {roll}.{saves}"
    if rolls and _are_apart(*rolls):
        yield "A Direct Template is not face to face with an attack, so both may hit. To win is then to hit."


_OF_EACH = _NUMBERS | {
    "weapon": Field("weapon, with profiles. By default it is the deadliest", "text"),
    "cover": Field("Partial Cover, with profiles", "switch"),
}
CALCULATOR = Calculator(
    "A face-to-face roll in N5, from its numbers, or from two profiles and a range.",
    {
        **{role: Field(f"The {role} trooper's profile, such as 'fusilier hmg'.", "text") for role in _ROLES},
        "range": Field("The inches between the two profiles.", "text"),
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
    explain=_rolls_in_words,
)
