"""Turning round to face an enemy: Alert! after an attack, and Look Out! as an ARO."""

from collections.abc import Sequence

from opfor.engine.core import PUBLIC, Choose, Draft, Figure, World
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.rules import aftermath, core, orders, sight
from opfor.engine.games.infinity.rules.core import NO, YES, rules
from opfor.engine.games.infinity.rules.orders import Deed
from opfor.engine.games.infinity.rules.skills.skill import Skill, skill_named

LOOK_OUT = "look-out"

core.cite("Alert!", "A trooper that did nothing may turn round, if it or a friend in its Zone of Control was attacked.")


def _has_its_back_to(world: World, trooper: Figure, enemy: Figure) -> bool:
    """True for a trooper that has had no part in the order, and does not face an enemy."""
    order = orders.current(world)
    deed = order.deed_of(trooper.id)
    is_idle = trooper.id not in order.team and (not deed or deed.do in (orders.NOTHING, orders.WAIT))
    return is_idle and core.is_able(trooper) and not sight.in_arc(world, trooper, enemy.location, 0)


def within_earshot(world: World) -> list[tuple[str, str]]:
    """Each trooper that the order's attacks have alerted, with an attacker that it does not face."""
    found: dict[str, str] = {}
    for deed in orders.current(world).deeds:
        attacker, targets = world.standing(deed.figure), filter(None, map(world.standing, (deed.target, *deed.split)))
        for target in (target for target in targets if target.side in core.SIDES):
            if attacker and attacker.side != target.side and skill_named(world, deed.do).is_attack:
                near = (t for t in core.troopers(world, target.side) if core.in_zone_of_control(world, t, target))
                found = {t.id: attacker.id for t in near if _has_its_back_to(world, t, attacker)} | found
    return list(found.items())


def alert(draft: Draft, alerted: Sequence[tuple[str, str]]) -> None:
    for enemy in filter(None, map(draft.standing, dict.fromkeys(by for _, by in alerted))):
        troopers = (draft.figures[name] for name, by in alerted if by == enemy.id)
        if unaware := [trooper for trooper in troopers if _has_its_back_to(draft, trooper, enemy)]:
            prompt = f"Alert! Turn {', '.join(map(draft.who, unaware))} toward {draft.who(enemy)}?"
            question = Choose(f"alert:{enemy.id}", unaware[0].side, prompt, [YES, NO], default=YES, step=core.CHOOSE)
            if draft.ask(question) == YES:
                for trooper in filter(None, (draft.standing(trooper.id) for trooper in unaware)):
                    aftermath.turn_to(draft, trooper, enemy)


def _to_warn(world: World, side: str) -> list[Figure]:
    """The troopers that Look Out! turns round. A roll would end a Marker's state, or Suppressive Fire."""
    active = world.standing(orders.current(world).figure)
    free = (t for t in core.troopers(world, side) if not {core.MARKER, core.SUPPRESSIVE} & {*t.marks})
    return [trooper for trooper in free if active and _has_its_back_to(world, trooper, active)]


@rules.action
class LookOut(Skill):
    """Look Out! is an ARO for a trooper that sees the enemy. Each friend that faces away, and has no ARO of its own,
    Dodges at -3 to turn round. (N5: Look Out!)"""

    name, source, does, as_aro, offered = LOOK_OUT, PUBLIC, "calls Look Out!", True, False

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if not any(friend.id != figure.id for friend in _to_warn(world, figure.side)):
            return "every friend faces the enemy"
        sees = any(sight.lines_of_fire(world, figure, active) for active in orders.active_troopers(world))
        return None if sees else "it does not see the enemy"


def heed_a_warning(draft: Draft) -> None:
    """Give a Dodge to those whom Look Out! has warned, once the others have declared their AROs."""
    caller = next((draft.figures[deed.figure] for deed in orders.current(draft).deeds if deed.do == LOOK_OUT), None)
    if warned := _to_warn(draft, caller.side) if caller else []:
        draft.emit(Noted(f"Look Out! warns {', '.join(map(draft.who, warned))}.", PUBLIC))
    for trooper in warned:
        orders.declare(draft, Deed(trooper.id, orders.DODGE, details=(orders.WARNED,)))
