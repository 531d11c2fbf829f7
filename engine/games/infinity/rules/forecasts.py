"""The odds of a deed before it is declared: an ARO, a throw, or each part of a split Burst."""

from collections.abc import Iterator, Sequence

from opfor.engine.core import Figure, World
from opfor.engine.games.infinity.army.profiles import without_secrets
from opfor.engine.games.infinity.rules import attempts, core, orders
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.orders import DISCOVER, DODGE, HACK, RESET, SHOOT, STRIKE, THROW, Deed
from opfor.engine.games.infinity.rules.skills import fighting
from opfor.engine.games.infinity.rules.skills.skill import attempts_of, skill_named
from opfor.engine.tactics.commands import Forecast

_SUCCESS = {DODGE: "to Dodge", RESET: "to Reset", THROW: "to land", DISCOVER: "to Discover"}


def forecasts(world: World, deed: Deed) -> list[Forecast]:
    """The odds of each of a deed's rolls, from what its trooper's side knows.

    An enemy that has yet to declare is taken to attack this trooper with its deadliest weapon.
    """
    if not (figure := world.standing(deed.figure)) or deed.do in (orders.NOTHING, orders.WAIT):
        return []
    world = about_to_act(world.seen_by(figure.side), figure)
    figure, order = world.figures[figure.id], orders.current(world)
    deed, is_reacting = skill_named(world, deed.do).completed(world, figure, deed), orders.is_reacting(world, figure)
    is_on_their_word = world.setup.mode.at_table and not is_reacting and not attempts_of(world, deed)
    vouched = (*order.vouched, *[(figure.id, deed.target)] * is_on_their_word)
    world = orders.supposing(world, order._replace(deeds=(*order.deeds, deed), vouched=vouched))
    own = attempts_of(world, deed)
    if not is_reacting and any(attempt.hits for attempt in own):
        return [_of_a_share(world, attack) for attack in own]
    declared, expected = list(_declared(world, figure)), list(_expected(world, figure, deed) if own else ())
    return [_of_a_roll(world, attempt, declared, expected) for attempt in own]


def about_to_act(world: World, figure: Figure) -> World:
    """The world once a trooper's order has begun, if none has, and it shows its model, if it is a Marker."""
    if not orders.current(world).figure:
        markers = (figure.id,) * core.is_marker(figure)
        world = orders.supposing(world, orders.Order(figure.id, ((figure.id, (figure.location,)),), markers=markers))
    if not core.is_marker(figure):
        return world
    marks = {mark: number for mark, number in figure.marks.items() if mark not in (core.MARKER, core.IMPERSONATING)}
    stats = {**figure.stats, **without_secrets(core.secret_card(world, figure) or core.profile(world, figure).card)}
    return world.with_figures({figure.id: figure._replace(marks=marks, stats=stats)})


def _declared(world: World, figure: Figure) -> Iterator[Attempt]:
    """The rolls that a trooper's enemies have declared in this order."""
    for deed in orders.current(world).deeds:
        if world.figures[deed.figure].side != figure.side:
            yield from attempts_of(world, deed)


def _expected(world: World, figure: Figure, deed: Deed) -> Iterator[Attempt]:
    """The attack on a trooper of each enemy model that may yet declare one in this order."""
    order = orders.current(world)
    if orders.is_reacting(world, figure):
        enemies = [] if order.is_complete else orders.active_troopers(world)
        enemies = [enemy for enemy in enemies if order.kind == orders.COORDINATED or enemy.id == order.figure]
    else:
        enemies = [] if order.skills else core.troopers(world, core.other(figure.side))
    for enemy in (enemy for enemy in enemies if core.is_able(enemy) and not core.is_marker(enemy)):
        kinds = (HACK, STRIKE, SHOOT) if deed.do == RESET else (STRIKE, SHOOT, HACK)
        if attack := next(filter(None, (_best_attack(world, Deed(enemy.id, do, figure.id)) for do in kinds)), None):
            yield attack


def _best_attack(world: World, deed: Deed) -> Attempt | None:
    attacker, skill = world.figures[deed.figure], skill_named(world, deed.do)
    assert isinstance(skill, fighting.Attack)
    is_barred = skill.hindrance(world, attacker) or world.ban(attacker, deed.do, deed.target)
    return None if is_barred else skill.best(world, attacker, deed)


def _harm(world: World, attack: Attempt, defence: Attempt | None, victim: int = 0) -> tuple[float, str]:
    """The chance that an attack has its effect on a victim, and that effect as a past participle."""
    hit = attack.hits[victim][1]
    effect = "wounded" if hit.wounds or not hit.states else core.MARKS.get(hit.states[0], "killed")
    return 1 - attempts.harm(world, attack, defence, victim)[0], effect


def _to_harm(world: World, attack: Attempt, defence: Attempt | None) -> tuple[float, str]:
    chance, effect = _harm(world, attack, defence)
    return chance, "to wound" if effect == "wounded" else f"to leave it {effect}"


def _of_a_share(world: World, attack: Attempt) -> Forecast:
    """An active trooper's attack on one target, against the ARO that the odds of a whole Burst allow for."""
    reply = fighting.likely_reply(world, attack)
    faced = attempts.faced(world, attack, reply)
    return Forecast(attack.target, str(faced), (_to_harm(world, attack, reply),))


def _of_a_roll(world: World, own: Attempt, declared: Sequence[Attempt], expected: Sequence[Attempt]) -> Forecast:
    """One roll's chance of success, and the chance that each attack on its trooper gets through."""
    others = [*declared, *expected]
    rivals = [other for other in others if attempts.are_opposed(world, own, other)]
    if own.hits:
        defence = next((other for other in rivals if attempts.opposes(world, other, own, own.target)), None)
        chances = [_to_harm(world, own, defence)]
    else:
        chances = [(attempts.chance_to_beat_all(world, own, rivals), _SUCCESS.get(own.do, "to succeed"))]
    threats = [attack for attack in others if attack.affects(own.figure)]
    for attack in threats:
        chance, effect = _harm(world, attack, own, [name for name, _ in attack.hits].index(own.figure))
        by = f" by {world.who(world.figures[attack.figure])}" * (len(threats) > 1)
        chances.append((chance, f"to be {effect}{by}"))
    supposed = " and ".join(
        f"{world.who(world.figures[attack.figure])} attacks with {attack.weapon.title}"
        for attack in expected
        if attack.weapon
    )
    faced = attempts.faced(world, own, next(iter(rivals), None))
    return Forecast(own.target, str(faced), tuple(chances), supposed and f"if {supposed}")
