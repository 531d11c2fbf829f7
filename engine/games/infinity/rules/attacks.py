"""The dice and the modifiers of each kind of attack, and of a Dodge, a Reset and Discover."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from opfor.engine.core import Figure, Tracker, World
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import attempts, core, fireteams, hacking, orders, sight, templates
from opfor.engine.games.infinity.rules.attempts import Attempt, Modifiers, listed
from opfor.engine.games.infinity.rules.hits import hit_on
from opfor.engine.games.infinity.rules.odds import Hit
from opfor.engine.games.infinity.rules.orders import DISCOVER, DODGE, HACK, RESET, SHOOT, STRIKE, THROW
from opfor.engine.games.infinity.rules.sight import Line
from opfor.maps.table import parts

SPECULATIVE, INTUITIVE, TRIANGULATED, GUIDED = "speculative", "intuitive", "triangulate", "guided"
COVER, MOST_BURST, MOST_GUIDED, SUPPRESSED_RANGE = 3, 6, 5, 24
SUPPRESSIVE_MODE = "Suppressive Fire"
USED = Tracker[tuple[tuple[str, str], ...]]("weapons-used", ())
"""A trooper and a weapon's name, for each use of a Disposable one."""
_DISCOVER = Weapon("Discover", bands=((8, 3), (32, 0), (48, -3), (96, -6)))

core.cite(
    "Combat Module",
    "Burst is 1 in ARO, but for Total Reaction, Neurocinetics and Suppressive Fire, and is never over 6. The active "
    "trooper may split it between targets. Each side picks the point of the move that it shoots from, or at.",
)
core.cite(
    "Ballistic Skills",
    "A shot into close combat is at -6 for each friend in it, and each die that fails hits one of them.",
)
core.cite("Saturation", "A shot into, out of or through a Saturation Zone has 1 less Burst at each target, down to 1.")


def uses_left(world: World, figure: Figure, weapon: Weapon) -> int:
    if not weapon.uses:
        return MOST_BURST
    laid: Sequence[str] = core.secret_card(world, figure).get("laid", ())
    return weapon.uses - world[USED].count((figure.id, weapon.name)) - laid.count(weapon.name)


def suppressive_weapon(world: World, figure: Figure) -> Weapon | None:
    """The weapon that a trooper lays down Suppressive Fire with, which is its hardest hitting, in that mode."""
    fit = [weapon for weapon in core.profile(world, figure).ranged if "Suppressive Fire" in weapon.traits]
    return _suppressive(min(fit, key=lambda weapon: (weapon.ps, weapon.has_impact_template))) if fit else None


@lru_cache(256)
def _suppressive(weapon: Weapon) -> Weapon:
    return replace(weapon, mode=SUPPRESSIVE_MODE, burst=3, bands=((16, 0), (SUPPRESSED_RANGE, -3)))


def usable(world: World, figure: Figure, among: Sequence[Weapon], name: str = "") -> list[Weapon]:
    """Those of some weapons that are not spent or disabled. With a `name`, only the modes that have it."""
    found = [weapon for weapon in among if uses_left(world, figure, weapon) > 0]
    if core.ISOLATED in figure.marks:
        found = [weapon for weapon in found if "Comms Attack" not in weapon.traits]
    if (
        core.SUPPRESSIVE in figure.marks
        and among is core.profile(world, figure).ranged
        and orders.is_reacting(world, figure)
    ):
        found = [*filter(None, [suppressive_weapon(world, figure)]), *found]
    exact = [weapon for weapon in found if weapon.id == name]
    return exact or [weapon for weapon in found if weapon.id.startswith(name)]


def burst_of(world: World, figure: Figure, weapon: Weapon) -> int:
    own, order, burst = core.profile(world, figure), orders.current(world), weapon.burst
    is_reacting = orders.is_reacting(world, figure)
    if weapon.is_melee:
        burst = (1 if is_reacting else burst) + own["martial_burst"]
    elif is_reacting:
        reacts_in_full = own["total_reaction"] or own["neurocinetics"] or weapon.mode == SUPPRESSIVE_MODE
        if not (weapon.is_ranged and reacts_in_full):
            burst = 1 + hacking.has_supportware(world, figure.side, hacking.ENHANCED_REACTION, figure.id)
    elif own["neurocinetics"] and weapon.is_ranged:
        burst = 1
    elif order.kind == orders.COORDINATED:
        burst = math.ceil(burst / 2) if figure.id == order.figure else 1
    return min(burst, MOST_BURST, uses_left(world, figure, weapon))


def _imposed(world: World, figure: Figure, weapon: Weapon, inches: float = 0) -> Modifiers:
    is_sudden = figure.id in orders.current(world).markers
    label = attempts.BS_ATTACK if weapon.is_ranged else "close combat" if weapon.is_melee else weapon.name
    found = {
        label: -weapon.opponent,
        attempts.SURPRISE: -core.profile(world, figure)["surprise"] * is_sudden,
        attempts.SUPPRESSION: -3 * (weapon.mode == SUPPRESSIVE_MODE and inches <= SUPPRESSED_RANGE),
    }
    return tuple((why, by) for why, by in found.items() if by)


def range_modifier(world: World, figure: Figure, weapon: Weapon, inches: float) -> int | None:
    modifier = weapon.band(inches)
    return modifier + 3 if modifier and modifier < 0 and core.profile(world, figure)["x_visor"] else modifier


def _has_cover(world: World, target: Figure, line: Line) -> bool:
    return line.cover and not core.profile(world, target)["no_cover"] and target.id not in orders.current(world).exposed


def _concealment(world: World, seer: Figure, target: Figure, line: Line, *, shoots: bool) -> dict[str, int]:
    """The modifiers to a shot or to Discover that come of how hard the target is to make out."""
    own, theirs, is_awake = core.profile(world, seer), core.profile(world, target), core.UNCONSCIOUS not in target.marks
    visor, is_assisted = own["multispectral"], hacking.has_supportware(world, seer.side, hacking.ASSISTED_FIRE, seer.id)
    is_marksman = own["marksmanship"] or is_assisted
    is_screened = shoots and is_awake and theirs["nanoscreen"]
    is_sheltered = is_screened or (_has_cover(world, target, line) and not theirs["limited_cover"])
    mimetism = theirs["mimetism"] * (is_awake and core.IMPERSONATING not in target.marks)
    is_shot_at = bool(line.haze) and sight.is_attacked_by(world, seer, target)
    return {
        "cover": -COVER * bool(is_sheltered and not (shoots and is_marksman)),
        "Mimetism": 0 if visor > 1 else -max(0, mimetism - 3 * visor),
        "Albedo": -theirs["albedo"] * bool(is_awake and (visor or is_marksman)),
        "visibility": sight.visibility(world, seer, line.haze, is_shot_at=is_shot_at) or 0,
        "Targeted": 3 * (core.TARGETED in target.marks),
    }


def friends_in_the_fight(world: World, shooter: Figure, target: Figure, at: str) -> list[Figure]:
    """The shooter's friends that are Engaged with a target, at the point of its movement where it is shot."""
    fighting = orders.engaged(world, target._replace(at=at))
    return [friend for friend in fighting if friend.side == shooter.side and friend.id != shooter.id]


def shot(
    world: World, shooter: Figure, target: Figure, weapon: Weapon, line: Line, do: str = SHOOT, dice: int = 0
) -> Attempt | None:
    """A BS Attack along a line, or None if that is too far. It leaves out who else an Impact Template covers.

    `dice` is its share of a split Burst. A mission may modify "bs" and "burst".
    """
    if (distance := range_modifier(world, shooter, weapon, line.range)) is None:
        return None
    own, theirs, level = core.profile(world, shooter), core.profile(world, target), fireteams.level(world, shooter)
    modifiers = {
        "range": distance,
        weapon.name: weapon.modifier,
        "Fireteam": int(level > 3),
        "Targeted": 3 * (core.TARGETED in target.marks),
    }
    if do == SHOOT:
        modifiers |= _concealment(world, shooter, target, line, shoots=True)
    elif do == SPECULATIVE:
        modifiers["Speculative"] = -6
    elif do == GUIDED:
        modifiers["ECM"] = -max(theirs["ecm_guided"], fireteams.best_of(world, target, "team_ecm_guided"))
    burst, is_blast = dice or burst_of(world, shooter, weapon), weapon.has_impact_template or do == GUIDED
    if world.rules.modifiers.keys() & {"bs", "burst"} and line.origin:
        there = shooter._replace(at=line.origin), target._replace(at=line.target)
        modifiers |= {modifier.label: modifier.by for modifier in world.modifiers(there[0], "bs", there[1])}
        burst += world.bonus(there[0], "burst", there[1])
    if line.origin:
        modifiers["close combat"] = -6 * len(friends_in_the_fight(world, shooter, target, line.target))
    bonus = COVER * bool((_has_cover(world, target, line) and not is_blast) or _is_screened(world, target, weapon))
    return Attempt(
        shooter.id,
        "shoots",
        1 if do in (SPECULATIVE, GUIDED) else max(1, burst - ("saturation" in line.haze)),
        getattr(own, weapon.attribute),
        listed(shooter, {} if do == TRIANGULATED else modifiers),
        target.id,
        ((target.id, hit_on(weapon, theirs, bonus)),),
        do,
        weapon.dice + (level > 1) if do in (SHOOT, GUIDED) else 0,
        weapon,
        line if do in (SHOOT, TRIANGULATED) else None,
        _imposed(world, shooter, weapon, line.range),
    )


def _is_screened(world: World, target: Figure, weapon: Weapon) -> bool:
    is_working = core.profile(world, target)["nanoscreen"] and core.UNCONSCIOUS not in target.marks
    return bool(is_working) and "Comms Attack" not in weapon.traits


def _hit_by_a_template(world: World, weapon: Weapon, victim: Figure) -> Hit:
    is_walled = "Comms Attack" in weapon.traits and hacking.firewall(world, victim)
    return hit_on(weapon, core.profile(world, victim), COVER * bool(is_walled or _is_screened(world, victim, weapon)))


def _with_template(world: World, attack: Attempt, placing: templates.Placing) -> Attempt:
    """An attack with all whom its template affects."""
    assert attack.weapon
    others = (world.figures[name] for name in placing.victims if name != attack.target)
    fit = (other for other in others if hacking.is_fit_target(world, attack.weapon, other))
    hits = ((other.id, _hit_by_a_template(world, attack.weapon, other)) for other in fit)
    return attack._replace(hits=(*attack.hits, *hits), placing=placing)


def template_attack(
    world: World, user: Figure, target: Figure, weapon: Weapon, do: str = SHOOT, dice: int = 0
) -> Attempt | None:
    """A Direct Template, laid to cover as many enemies as it can. Only an Intuitive Attack rolls for it."""
    if not (placing := templates.best(world, user, templates.teardrops(world, user, weapon, target), target)):
        return None
    return covering(world, user, target, weapon, placing, do, dice)


def covering(
    world: World,
    user: Figure,
    target: Figure,
    weapon: Weapon,
    placing: templates.Placing | None,
    do: str,
    dice: int = 0,
) -> Attempt:
    rolls, hits = do == INTUITIVE, ((target.id, _hit_by_a_template(world, weapon, target)),)
    burst, wip = 1 if rolls else dice or burst_of(world, user, weapon), core.profile(world, user).wip
    verb = "goes off at" if do == orders.DETONATE else "lays a template on"
    attack = Attempt(user.id, verb, burst, wip, (), target.id, hits, do, weapon=weapon, automatic=not rolls)
    attack = attack._replace(imposes=_imposed(world, user, weapon))
    return _with_template(world, attack, placing) if placing else attack


def _over_the_top(world: World, shooter: Figure, target: Figure) -> Iterator[Line]:
    """The lines that an attack which needs no sight is measured along."""
    for origin in orders.points_of(world, shooter):
        inches = core.between(core.body(world, shooter, origin), core.body(world, target))
        yield Line(origin, target.location, max(0, inches), False, False)


def bs_attack(
    world: World, shooter: Figure, target: Figure, weapon: Weapon, do: str = SHOOT, dice: int = 0
) -> Attempt | None:
    """A BS Attack with a weapon, from or at the best point of the order's movement. None if it cannot be made."""
    if not hacking.is_fit_target(world, weapon, target):
        return None
    if "Zone of Control" in weapon.traits:
        ends = ((shooter._replace(at=at), orders.points_of(world, target)) for at in orders.points_of(world, shooter))
        is_near = any(core.in_zone_of_control(world, there, target, points) for there, points in ends)
        return comms_attack(world, shooter, target, weapon, 0, dice)._replace(do=do) if is_near else None
    is_blind = do in (SPECULATIVE, GUIDED)
    lines = list(_over_the_top(world, shooter, target)) if is_blind else sight.lines_of_fire(world, shooter, target)
    if weapon.direct_template:
        return template_attack(world, shooter, target, weapon, do, dice) if lines or do == INTUITIVE else None
    ends_in_a_fight = len(lines) > 1 and bool(friends_in_the_fight(world, shooter, target, target.location))

    def circumstances(line: Line) -> tuple[object, ...]:
        fight = line.target if ends_in_a_fight else ""
        return weapon.band(line.range), line.range > SUPPRESSED_RANGE, fight, line.own_cover, line.cover, line.haze

    unlike = {circumstances(line): line for line in lines}
    is_blast = weapon.has_impact_template or do == GUIDED
    shots = [
        (found, line)
        for line in (lines if is_blast else unlike.values())
        if (found := shot(world, shooter, target, weapon, line, do, dice))
    ]
    for found, line in sorted(
        shots, key=lambda pair: (-pair[0].need, -pair[0].burst, pair[1].cover, not pair[1].own_cover)
    ):
        if not is_blast:
            return found
        placing = templates.circle(world, line.target, core.level(world, target, line.target))
        if templates.is_allowed(world, shooter, placing):
            return _with_template(world, found, placing)
    return None


def cc_attack(world: World, attacker: Figure, target: Figure, weapon: Weapon, bonus: int = 0) -> Attempt:
    own, order = core.profile(world, attacker), orders.current(world)
    evading = {deed.figure for deed in order.reactions if deed.do in (DODGE, RESET)}
    allies = core.troopers(world, attacker.side) if attacker.side in core.SIDES else ()
    helpers = (ally for ally in allies if ally.id != attacker.id and ally.id not in evading and core.is_able(ally))
    burst = burst_of(world, attacker, weapon) + sum(core.in_contact(world, ally, target) for ally in helpers)
    modifiers = {"skills": own["cc_bonus"], "Berserk": bonus, "Improvised": -6 * ("Improvised" in weapon.traits)}
    modifiers[weapon.name] = int(weapon.bracketed("CC Attack") or 0)
    hits = ((target.id, hit_on(weapon, core.profile(world, target))),)
    attack = Attempt(
        attacker.id, "strikes", min(MOST_BURST, burst), own.cc, listed(attacker, modifiers), target.id, hits, STRIKE
    )
    return attack._replace(special=weapon.dice, weapon=weapon, imposes=_imposed(world, attacker, weapon))


def comms_attack(
    world: World, hacker: Figure, target: Figure, program: Weapon, borrowed: int, dice: int = 0
) -> Attempt:
    """A Comms Attack. `borrowed` is the Firewall of an enemy Repeater that it goes through."""
    theirs, firewall = core.profile(world, target), max(borrowed, hacking.firewall(world, target))
    modifiers = {program.name: program.modifier, "Firewall": -firewall, "Targeted": 3 * (core.TARGETED in target.marks)}
    modifiers["ECM"] = -theirs["ecm_hacker"] * ("Program" in program.traits)
    burst, hits = dice or burst_of(world, hacker, program), ((target.id, hit_on(program, theirs, 3 * bool(firewall))),)
    attack = Attempt(
        hacker.id, "hacks", burst, core.profile(world, hacker).wip, listed(hacker, modifiers), target.id, hits, HACK
    )
    return attack._replace(special=program.dice, weapon=program, imposes=_imposed(world, hacker, program))


def hack(world: World, hacker: Figure, target: Figure, program: Weapon, dice: int = 0) -> Attempt | None:
    is_fit = hacking.is_fit_target(world, program, target) and (
        target.side != hacker.side or program.state == "Possessed"
    )
    borrowed = hacking.firewall_on_the_way(world, hacker, target) if is_fit else None
    return None if borrowed is None else comms_attack(world, hacker, target, program, borrowed, dice)


def throw(world: World, thrower: Figure, at: str, weapon: Weapon, *, speculative: bool = False) -> Attempt | None:
    """The roll to put a Targetless weapon on a point. None if that is too far or, unless `speculative`, unseen."""
    spot = Figure("", core.CIVILIAN, "", at, stats={"base": 10, "s": 0})
    own, level, points = core.profile(world, thrower), fireteams.level(world, thrower), orders.points_of(world, thrower)
    if not (speculative or "No LoF" in weapon.traits or orders.is_vouched_for(world, thrower.id, at)):
        seen = [line.target for line in sight.lines_to(world, spot, thrower, points, arc=False)]
        points = tuple(there for there in points if there in seen or parts.apart(there, at) < 1)
    inches = [max(0, parts.apart(there, at) - core.radius(world, thrower)) for there in points]
    reach = weapon if weapon.bands else replace(weapon, bands=((world.setting("zone_of_control"), 0),))
    if not (bands := [band for far in inches if (band := range_modifier(world, thrower, reach, far)) is not None]):
        return None
    modifiers = listed(thrower, {"range": max(bands), "Speculative": -6 * speculative, "Fireteam": int(level > 3)})
    attempt = Attempt(thrower.id, f"uses {weapon.name} at", 1, getattr(own, weapon.attribute), modifiers, at, do=THROW)
    return attempt._replace(weapon=weapon, special=0 if speculative else weapon.dice + own["bs_dice"] + (level > 1))


def dodge(world: World, figure: Figure) -> Attempt:
    own, actives = core.profile(world, figure), orders.active_troopers(world)
    is_blind = orders.is_reacting(world, figure) and not fireteams.has_sixth_sense(world, figure)
    is_blind = is_blind and not any(
        core.in_contact(world, figure, f) or sight.lines_of_fire(world, figure, f) for f in actives
    )
    modifiers = {"skills": own["dodge"], "Fireteam": int(fireteams.level(world, figure) > 2), "unseen": -3 * is_blind}
    modifiers["Immobilized"] = -6 * (core.IMMOBILIZED in figure.marks)
    if orders.is_warned(world, figure):
        modifiers |= {"unseen": 0, attempts.WARNING: -3}
    imposes = (("Dodge", -own["dodge_opponent"]),) * bool(own["dodge_opponent"])
    return Attempt(
        figure.id,
        "dodges",
        1,
        own["dodge_ph"] or own.ph,
        listed(figure, modifiers),
        do=DODGE,
        special=own["dodge_dice"],
        imposes=imposes,
    )


def reset(world: World, figure: Figure) -> Attempt:
    penalties = {
        core.IMMOBILIZED_B: -3,
        core.ISOLATED: -9,
        core.TARGETED: -3 * (not fireteams.has_sixth_sense(world, figure)),
    }
    modifiers = {core.MARKS[state]: by for state, by in penalties.items() if state in figure.marks}
    return Attempt(figure.id, "resets", 1, core.profile(world, figure).wip, listed(figure, modifiers), do=RESET)


def discover(world: World, seer: Figure, marker: Figure) -> Attempt | None:
    own, is_camouflaged, found = core.profile(world, seer), core.IMPERSONATING not in marker.marks, []
    for line in sight.lines_of_fire(world, seer, marker):
        if (distance := range_modifier(world, seer, _DISCOVER, line.range)) is not None:
            modifiers = {
                "range": distance,
                **_concealment(world, seer, marker, line, shoots=False),
                "skills": own["discover"],
            }
            modifiers |= {
                "Sensor": 6 * (own["sensor"] and is_camouflaged),
                "Fireteam": 3 * (fireteams.level(world, seer) > 2),
            }
            modifiers["Impersonation"] = -3 * (marker.mark(core.IMPERSONATING) == 1 and not own["biometric"])
            found.append(
                Attempt(seer.id, "tries to Discover", 1, own.wip, listed(seer, modifiers), marker.id, do=DISCOVER)
            )
    best = max(found, key=lambda attempt: attempt.need, default=None)
    return best and best._replace(automatic=is_camouflaged and own["multispectral"] > 2)
