"""Mines, turrets and repeaters: putting one down, and setting one off."""

from opfor.engine.core import PUBLIC, Draft, Figure, World
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.army.profiles import DEPLOYABLE
from opfor.engine.games.infinity.army.table import Card
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import attacks, core, directions, moving, orders, roster, sight, templates
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.orders import DETONATE, Deed
from opfor.maps.table import parts

core.cite(
    "Mines",
    "A mine is a Camouflage Marker. It goes off, once, when an enemy acts within reach of its Small Teardrop, unless "
    "that would catch a friend. A Dodge at -3 avoids it. A weapon with Boost runs at a model in its Zone of Control.",
)


def card_for(weapon: Weapon, group: int) -> Card:
    """The card of what a weapon leaves on the table."""
    card = dict.fromkeys(("mov1", "mov2", "cc", "bs", "ph", "wip", "arm", "bts", "points"), 0)
    card |= {"w": 1, "s": 1, "base": 25, "group": group}
    name, skills = weapon.name, ""
    if weapon.name == "Armed Turret":
        armed = {
            "cc": 5,
            "bs": 10,
            "arm": 2,
            "bts": 3,
            "s": 2,
            "weapons": f"{weapon.payload or 'Combi Rifle'}, PARA CC Weapon (-3)",
        }
        return (
            card | armed | {"name": name, "troop": DEPLOYABLE, "structure": True, "skills": "360 Visor, Total Reaction"}
        )
    if weapon.name in ("Pitcher", "Deployable Repeater", "FastPanda"):
        name, skills = name.replace("Pitcher", "Deployable Repeater"), "Repeater"
    elif weapon.name == "Mine Dispenser":
        name = weapon.payload if weapon.payload.endswith("mine") else f"{weapon.payload or 'Shock'} Mine"
    if "Mine" in name or name in ("Cybermine", "Drop Bears"):
        card["s"], skills = 0, "Mimetism (-3)" + ", Camouflage" * ("Concealed" in weapon.traits)
    return card | {
        "name": name,
        "troop": DEPLOYABLE,
        "structure": True,
        "skills": skills,
        "weapons": name * (skills != "Repeater"),
    }


def put_down(draft: Draft, owner_id: str, card: Card, at: str) -> None:
    side = draft.figures[owner_id].side
    key = roster.free_id(draft, side)
    roster.note(draft, side, key, **card)
    free = moving.nearest_free(draft, roster.figure_for(draft, side, key), parts.xy(at), 3)
    directions.announce(draft, roster.enter(draft, side, key, free or at))


def attack_of(world: World, trap: Figure, target: Figure) -> Attempt | None:
    """What a mine or a weapon with Boost would do to a trooper that acts, or None if it is not set off."""
    for weapon in core.profile(world, trap).deployables:
        if weapon.direct_template:
            return attacks.template_attack(world, trap, target, weapon, DETONATE)
        if "Boost" in weapon.traits and not core.is_marker(target):
            near = [at for at in orders.points_of(world, target) if core.in_zone_of_control(world, trap, target, [at])]
            is_open = near and moving.way_to(world, trap, near[0])
            return attacks.covering(world, trap, target, weapon, None, DETONATE) if is_open else None
    return None


def set_off(draft: Draft) -> None:
    """Declare the attack of each trap that an order or an ARO has come within reach of."""
    for trap in core.deployables(draft):
        for target in orders.acting(draft) if core.profile(draft, trap).deployables else ():
            if (
                trap.side == target.side
                or core.IMPERSONATING in target.marks
                or orders.current(draft).deed_of(trap.id)
                or draft.ban(trap, DETONATE, target.id)
            ):
                continue
            if _is_set_off(draft, trap, target):
                orders.declare(draft, Deed(trap.id, DETONATE, target.id))
                trap = roster.reveal(draft, trap.id)
                draft.emit(Noted(f"{draft.who(target)} sets off {draft.who(trap)}.", PUBLIC))


def _is_set_off(draft: Draft, trap: Figure, target: Figure) -> bool:
    """At the table the player settles a close call, unless the question would show that a Marker is a mine."""
    weapon, is_secret = (
        core.profile(draft, trap).deployables[0],
        core.is_marker(trap) and trap.side == draft.setup.info.opponent,
    )
    if weapon.direct_template and sight.asks_close_calls(draft) and not is_secret:
        ways = templates.teardrops(draft, trap, weapon, target)
        if nearest := min(ways, key=lambda placing: placing.gaps[target.id], default=None):
            # A civilian under the template holds the mine back.
            gaps = {n: gap for n, gap in nearest.gaps.items() if n == target.id or core.role(draft, draft.figures[n])}
            templates.settle(draft, draft.who(trap), nearest._replace(gaps=gaps))
    return bool((now := draft.standing(target.id)) and draft.standing(trap.id) and attack_of(draft, trap, now))
