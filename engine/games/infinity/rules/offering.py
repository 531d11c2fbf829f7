"""What a touch screen offers a trooper: each weapon with its odds, and the skills that take a tapped point."""

from collections.abc import Iterator

from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.rules import attacks, core, forecasts, moving, orders
from opfor.engine.games.infinity.rules.orders import CAUTIOUS, CLIMB, JUMP, MOVE, Deed
from opfor.engine.games.infinity.rules.skills import command, fighting, movement
from opfor.engine.games.infinity.rules.skills.skill import FREE, Skill, as_option, deed_fault, deed_in, skill_named
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.commands import POINT, Offer

_OTHER_MOVES, _COMMAND = "move another way", "command"
_AT_A_POINT = {"throw": "throw {}", "lob": "lob {} out of sight", "place": "put down {}"}
_FOR_A_TOKEN = command.COORDINATE, command.LINK, command.REGULAR, command.RALLY, "regroup"


def in_detail(world: World, offer: Offer) -> Iterator[Offer]:
    """The offers that stand for a general one. There are none for a skill that `at_a_point` has."""
    deed = deed_in(world, offer.option)
    skill, figure = skill_named(world, deed.do), world.figures[deed.figure]
    if isinstance(skill, fighting.Attack):
        acting = forecasts.about_to_act(world, figure)
        yield from _by_weapon(acting, acting.figures[figure.id], skill, deed, offer)
    elif skill.length == FREE and deed.do != orders.FACE:
        yield offer._replace(option=as_option(deed, _command_label(world, deed, offer)), verb=_COMMAND)
    elif skill.aim != "square":
        yield offer


def _command_label(world: World, deed: Deed, offer: Offer) -> str:
    if deed.do == command.COORDINATE:
        if deed.figure in world[command.PARTY]:
            return "leaves the Coordinated Order"
        return "joins a Coordinated Order (a Command Token)"
    return offer.option.label + " (a Command Token)" * (deed.do in _FOR_A_TOKEN)


def _by_weapon(world: World, figure: Figure, skill: fighting.Attack, deed: Deed, offer: Offer) -> Iterator[Offer]:
    """An attack once for each weapon that can make it, the deadliest first."""
    found = sorted(skill.choices(world, figure, deed), key=lambda attack: -fighting.toll(world, attack))
    rolls = {attack.weapon: attack for attack in found if attack.weapon}
    for weapon in rolls or attacks.usable(world, figure, skill.weapons(world, figure)):
        armed, attack = deed._replace(weapon=weapon.id), rolls.get(weapon)
        is_one_shot = weapon.direct_template or weapon.bracketed("Burst") or skill.length != fighting.Shoot.length
        yield offer._replace(
            option=as_option(armed, skill.deed_in_words(world, figure, armed)),
            odds=skill.odds_of(world, figure, armed) if attack else (),
            attacks=True,
            weapon=weapon.title if deed.do in (orders.SHOOT, orders.STRIKE) else f"{offer.verb}: {weapon.title}",
            roll=str(attack or ""),
            burst=1 if is_one_shot else attacks.burst_of(world, figure, weapon),
        )


def at_a_point(world: World, figure: Figure) -> Iterator[Offer]:
    """The skills that are aimed at any point, and the ways to move that a plain drag is not."""
    for skill in actions_in(world).values():
        is_aimed = isinstance(skill, Skill) and skill.aim == "square" and not isinstance(skill, movement.Movement)
        if is_aimed and skill.offered and _is_open(world, figure, skill.name):
            yield from _aimed(world, figure, skill_named(world, skill.name))
    yield from _moves(world, figure)


def _is_open(world: World, figure: Figure, do: str) -> bool:
    """True if a trooper could declare a skill now, given the right point. At the table it needs no order."""
    skill = skill_named(world, do)
    is_its_own_count = core.is_played_at_table(world, figure.side) and not orders.current(world).figure
    is_paid_for = is_its_own_count or not skill.shortfall(world, figure, 0)
    return is_paid_for and skill.is_for(world, figure) and not skill.hindrance(world, figure)


def _aimed(world: World, figure: Figure, skill: Skill) -> Iterator[Offer]:
    deed, verb = Deed(figure.id, skill.name, POINT), skill.name.replace("-", " ")
    if not hasattr(skill, "weapons"):
        yield Offer(as_option(deed, verb), verb, "point")
        return
    for weapon in attacks.usable(world, figure, skill.weapons(world, figure)):
        label = _AT_A_POINT.get(skill.name, verb + " {}").format(weapon.title)
        yield Offer(as_option(deed._replace(weapon=weapon.id), label), verb, "point")


def _moves(world: World, figure: Figure) -> Iterator[Offer]:
    if not (moving.moves_left(world, figure) and _is_open(world, figure, MOVE)):
        return
    own, is_prone = core.profile(world, figure), core.PRONE in figure.marks
    may_lie = own.goes_prone and not world[orders.IMPETUOUS_PHASE]
    ways = {
        "move, and end Prone": (MOVE, ("prone",), may_lie),
        "crawl": (MOVE, ("crawl",), may_lie and is_prone),
        "climb": (CLIMB, (), not own["motorcycle"]),
        "jump": (JUMP, (), True),
        "move cautiously": (CAUTIOUS, (), may_lie and own.troop != "REM"),
    }
    yield Offer(as_option(Deed(figure.id, MOVE, POINT), "move by way of a point"), _OTHER_MOVES, "route", via=True)
    for label, (do, details, applies) in ways.items():
        if applies and _is_open(world, figure, do):
            option = as_option(Deed(figure.id, do, POINT, details=details), label)
            yield Offer(option, _OTHER_MOVES, "point", via=do in (MOVE, CAUTIOUS))
    in_place = Deed(figure.id, MOVE, figure.location, details=() if is_prone else ("prone",))
    if may_lie and not deed_fault(world, in_place):
        yield Offer(as_option(in_place, "stand up" if is_prone else "go Prone here"), _OTHER_MOVES)
