"""A trooper's profile in words, for a player who taps its figure."""

from collections.abc import Iterator

from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import attacks, core, fireteams


def profile_lines(world: World, figure: Figure) -> Iterator[tuple[str, str]]:
    """Each label and its text. `world` must be the reader's view, in which an enemy's card has no secrets."""
    if core.role(world, figure) == core.PROP:
        return
    own, is_known = core.profile(world, figure), bool(core.secret_card(world, figure))
    if core.is_marker(figure) and not is_known:
        yield "Marker", ", ".join((f"Silhouette {own.s}", *own.skills)) + ". What it is stays private."
        return
    if core.is_marker(figure):
        yield "It is", own.name
    numbers = {
        "MOV": "-".join(map(str, own.mov)),
        "CC": own.cc,
        "BS": own.bs,
        "PH": own.ph,
        "WIP": own.wip,
        "ARM": own.arm,
        "BTS": own.bts,
        "STR" if own.structure else "VITA": own.w,
        "S": own.s,
    }
    yield own.troop, " · ".join(f"{name}\u00a0{value}" for name, value in numbers.items())
    if own.skills:
        yield "Skills", ", ".join(own.skills)
    for weapon in own.weapons if not core.role(world, figure) else ():
        yield weapon.title, _weapon_line(world, figure, weapon)
    if figure.side in core.SIDES:
        yield "Combat Group", str(core.group_of(world, figure))
    if team := fireteams.team_of(world, figure):
        yield "Fireteam", fireteams.in_words(world, team)
    if own.manual:
        yield "Left to you", ", ".join(own.manual)


def _weapon_line(world: World, figure: Figure, weapon: Weapon) -> str:
    ammunition = "+".join(sorted(kind.upper() if len(kind) < 4 else kind.title() for kind in weapon.ammunition))
    bands = ", ".join(f"{modifier:+} to {limit}″".replace("+0", "0") for limit, modifier in weapon.bands)
    parts = [
        f"B {weapon.burst}" * bool(weapon.burst),
        f"PS {weapon.ps}" * bool(weapon.ps),
        ammunition * (ammunition != "N"),
        bands or weapon.direct_template,
        f"{attacks.uses_left(world, figure, weapon)} left" * bool(weapon.uses),
    ]
    return " · ".join(filter(None, parts))
