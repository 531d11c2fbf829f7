"""Hacking Areas, firewalls and Supportware."""

from opfor.engine.core import Figure, Tracker, World
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import core, fireteams, orders

ASSISTED_FIRE, ENHANCED_REACTION = "assisted-fire", "enhanced-reaction"
FAIRY_DUST, CONTROLLED_JUMP = "fairy-dust", "controlled-jump"
SUPPORTWARE = Tracker[tuple[tuple[str, str, str], ...]]("supportware", ())
"""Each Hacker that runs Supportware, the program, and the trooper or the troop type that it is for."""
REPEATERS_FIREWALL = 3

core.cite(
    "Hacking Area",
    "A Hacker reaches models in its Zone of Control, and in those of its side's Repeaters. Near an enemy Repeater it "
    "reaches every enemy Hacker, through a Firewall (-3). Isolated or Null, neither a Hacker nor a Repeater works.",
)
core.cite("Firewall", "A Firewall takes its number from a Comms Attack, and adds 3 to the saves. Only one counts.")


def has_supportware(world: World, side: str, program: str, *targets: str) -> bool:
    running = (
        world.figures[hacker] for hacker, name, target in world[SUPPORTWARE] if name == program and target in targets
    )
    return any(hacker.side == side and core.is_connected(hacker) for hacker in running)


def repeaters(world: World, side: str) -> list[Figure]:
    models = (f for f in world.on_board(side) if core.is_connected(f) and not core.is_marker(f))
    return [figure for figure in models if core.profile(world, figure)["repeater"]]


def _is_near(world: World, one: Figure, other: Figure) -> bool:
    ends = (one._replace(at=at) for at in orders.points_of(world, one))
    return any(core.in_zone_of_control(world, end, other, orders.points_of(world, other)) for end in ends)


def firewall_on_the_way(world: World, hacker: Figure, target: Figure) -> int | None:
    """None if a target is outside a Hacker's area. Otherwise 0, or the Firewall of an enemy Repeater."""
    if not core.is_connected(hacker):
        return None
    if orders.is_vouched_for(world, hacker.id, target.id) or any(
        _is_near(world, node, target) for node in (hacker, *repeaters(world, hacker.side))
    ):
        return 0
    is_hacker = core.is_marker(target) or core.profile(world, target)["hacker"]
    borrowed = is_hacker and any(_is_near(world, node, hacker) for node in repeaters(world, core.other(hacker.side)))
    return REPEATERS_FIREWALL if borrowed else None


def firewall(world: World, figure: Figure) -> int:
    own = core.profile(world, figure)
    dusted = 3 * has_supportware(world, figure.side, FAIRY_DUST, own.troop)
    return max(own["firewall"] * core.is_connected(figure), fireteams.best_of(world, figure, "team_firewall"), dusted)


def is_fit_target(world: World, weapon: Weapon, target: Figure) -> bool:
    """False if a weapon or a program does nothing to a figure of that kind."""
    own = core.profile(world, target)
    kinds = {"Hackable": own.hackable, "Hacker": own["hacker"], "TAG": own.troop == "TAG", "VITA": not own.structure}
    needs_a_cube = weapon.state == "Sepsitorized" and not own.card.get("cube")
    return bool(kinds.get(weapon.bracketed("Target ("), True)) and not needs_a_cube
