"""The attacks, and Dodge and Reset."""

from collections.abc import Iterable, Sequence

from opfor.engine.core import PUBLIC, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import DEAD, NEUTRAL
from opfor.engine.core.trackers import Counter
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import (
    attacks,
    attempts,
    core,
    deployables,
    moving,
    orders,
    rolls,
    sight,
    states,
    templates,
)
from opfor.engine.games.infinity.rules.attacks import GUIDED, INTUITIVE, SPECULATIVE, TRIANGULATED
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.hits import hit_on
from opfor.engine.games.infinity.rules.orders import DETONATE, DISCOVER, DODGE, HACK, RESET, SHOOT, STRIKE, Deed
from opfor.engine.games.infinity.rules.skills.movement import travel
from opfor.engine.games.infinity.rules.skills.skill import LONG, Skill, attempts_of, skill_named
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.maps.table import parts

DODGED = Tracker[tuple[str, ...]]("dodgers", ())
FOILED = Tracker[tuple[tuple[str, str], ...]]("foiled", ())
"""Each trooper whose Intuitive Attack has failed in this turn, and its target."""
GUIDED_ATTACKS = Counter("guided-attacks")
BERSERK, DEMOLISH = "berserk", "demolish"
_CHEST_MINE = "Chest Mine"


def _as_known(world: World, attacker: Figure, victims: Iterable[str]) -> World:
    """The world in which an attack is weighed. Its odds must not show what a Marker is."""
    is_at_a_marker = attacker.side in core.SIDES and any(core.is_marker(world.figures[name]) for name in victims)
    return world.seen_by(attacker.side) if is_at_a_marker else world


def toll(world: World, attack: Attempt, defence: Attempt | None = None) -> float:
    """How many enemy troopers an attack is expected to take out of the game."""
    world = _as_known(world, world.figures[attack.figure], (name for name, _ in attack.hits))
    chances = (attempts.harm(world, attack, defence, number) for number in range(len(attack.hits)))
    return sum(
        states.toll(world, world.figures[name], hit, odds)
        for (name, hit), odds in zip(attack.hits, chances, strict=True)
    )


def declared_reply(world: World, attack: Attempt) -> Attempt | None:
    """The roll that an attack's target has declared against it, if any."""
    deed = orders.current(world).deed_of(attack.target)
    replies = attempts_of(world, deed) if deed else ()
    return next((reply for reply in replies if attempts.opposes(world, reply, attack, attack.target)), None)


class Attack(Skill):
    """An attack with one weapon, which is the deadliest unless it is named. Its Burst may be split."""

    source, aim, is_attack = PUBLIC, "figure", True
    wrong_target = "that is nobody that it can attack"
    cannot = "that is out of its sight or range"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        raise NotImplementedError

    def attack(self, world: World, figure: Figure, target: Figure, weapon: Weapon, dice: int = 0) -> Attempt | None:
        raise NotImplementedError

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(self.weapons(world, figure))

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [foe.id for foe in orders.foes(world, figure)] if self.is_for(world, figure) else ()

    def may_aim_at(self, world: World, figure: Figure, target: Figure) -> bool:
        """False for a Marker that must be Discovered first."""
        return not core.is_marker(target)

    def choices(self, world: World, figure: Figure, deed: Deed) -> list[Attempt]:
        """The attack on the Main Target with each weapon that the deed allows, as far as the attacker can know it."""
        found = self._with_each_weapon(world, figure, deed)
        known = _as_known(world, figure, (name for attack in found for name, _ in attack.hits))
        return found if known is world else self._with_each_weapon(known, figure, deed)

    def _with_each_weapon(self, world: World, figure: Figure, deed: Deed) -> list[Attempt]:
        if not (target := world.standing(deed.target)):
            return []
        found: list[Attempt] = []
        for weapon in attacks.usable(world, figure, self.weapons(world, figure), deed.weapon):
            left = attacks.burst_of(world, figure, weapon) - sum(deed.split.values())
            if left > 0 and not (deed.split and weapon.bracketed("Burst")):
                found += filter(None, [self.attack(world, figure, target, weapon, left * bool(deed.split))])
        return found

    def best(self, world: World, figure: Figure, deed: Deed) -> Attempt | None:
        found = self.choices(world, figure, deed)
        if len(found) < 2 or (found[0].weapon and found[0].weapon.mode == attacks.SUPPRESSIVE_MODE):
            return next(iter(found), None)

        def merit(attack: Attempt) -> float:
            return toll(world, attack) * (0.8 if attack.automatic or (attack.weapon and attack.weapon.uses) else 1)

        return max(found, key=merit)

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        order = orders.current(world)
        for name in (deed.target, *deed.split):
            target, is_sought = world.standing(name), Deed(figure.id, DISCOVER, name) in order.deeds
            if not target or name not in self.targets(world, figure):
                return self.wrong_target
            if not self.may_aim_at(world, figure, target) and not (is_sought and target.mark(core.IMPERSONATING) != 1):
                return "that is a Marker, which must be Discovered first"
        if not attacks.usable(world, figure, self.weapons(world, figure), deed.weapon):
            return "it has no such weapon to use"
        if deed.split and (orders.is_reacting(world, figure) or deed.target in deed.split or 0 in deed.split.values()):
            return "its Burst cannot be split so"
        if not (best := self.best(world, figure, deed)) or not best.weapon:
            return "its Burst is too small for that, or that is out of its reach" if deed.split else self.cannot
        if deed.split and not self._from_one_point(world, figure, deed._replace(weapon=best.weapon.id)):
            return "no one point of its move has all of those within reach"
        return None

    def completed(self, world: World, figure: Figure, deed: Deed) -> Deed:
        best = self.best(world, figure, deed)
        weapon = best.weapon if best else self.weapon_in(world, figure, deed)
        return deed._replace(weapon=weapon.id) if weapon else deed

    def weapon_in(self, world: World, figure: Figure, deed: Deed) -> Weapon | None:
        return next(iter(attacks.usable(world, figure, self.weapons(world, figure), deed.weapon)), None)

    def deed_in_words(self, world: World, figure: Figure, deed: Deed) -> str:
        weapon = self.weapon_in(world, figure, deed) if deed.weapon else None
        others = "".join(f", and {dice} at {world.who(world.figures[name])}" for name, dice in deed.split.items())
        return self.words(world, figure, deed.target) + (f" with {weapon.title}" if weapon else "") + others

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        found = self._from_one_point(world, figure, deed) if deed.split else None
        found = found or self._at_each_target(world, figure, deed)
        return [attack for attack in found if self.may_aim_at(world, figure, world.figures[attack.target])]

    def _at_each_target(self, world: World, figure: Figure, deed: Deed) -> list[Attempt]:
        """The attack on each target that can be reached. The Special Dice go to the Main Target."""
        found, weapon = self._with_each_weapon(world, figure, deed)[:1], self.weapon_in(world, figure, deed)
        for name, dice in deed.split.items():
            target = world.standing(name)
            if weapon and target and (other := self.attack(world, figure, target, weapon, dice)):
                found.append(other._replace(special=0))
        return found

    def _from_one_point(self, world: World, figure: Figure, deed: Deed) -> list[Attempt]:
        """A split Burst, from the best point of the trooper's move that reaches every target, if there is one."""
        order, volleys = orders.current(world), []
        for at in orders.points_of(world, figure):
            there, known = figure._replace(at=at), world
            if figure.id in order.team:
                known = orders.supposing(world.with_figures({figure.id: there}), order.with_path(figure.id, (at,)))
            volleys.append(self._at_each_target(known, there, deed))
        whole = (volley for volley in volleys if len(volley) > len(deed.split))
        return max(whole, key=lambda volley: sum(attack.burst * attack.need for attack in volley), default=[])

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        return self.odds_of(world, figure, Deed(figure.id, self.name, target))

    def odds_of(self, world: World, figure: Figure, deed: Deed) -> Sequence[float]:
        """The chance of each number of wounds, against the ARO that the target has declared or else its best."""
        if not (attack := self.best(world, figure, deed)):
            return (1.0,)
        world = _as_known(world, figure, [attack.target])
        none, *some = attempts.harm(world, attack, likely_reply(world, attack))
        return (none, *[0.0] * attack.hits[0][1].shock, *some) if attack.hits[0][1].wounds else ()


def likely_reply(world: World, attack: Attempt) -> Attempt | None:
    """The roll that is declared against an attack or, before any ARO is, the one that would best stop it."""
    attacker, target = world.figures[attack.figure], world.figures[attack.target]
    if orders.current(world).skills or not core.is_able(target) or core.role(world, target):
        return declared_reply(world, attack)
    deed = Deed(attacker.id, attack.do, target.id)
    world = orders.supposing(world, orders.Order(attacker.id, ((attacker.id, (attacker.location,)),), deeds=(deed,)))
    replies = [attacks.reset(world, target) if attack.is_comms else attacks.dodge(world, target)] * (
        target.side != NEUTRAL
    )
    skill = skill_named(world, STRIKE if attack.do == STRIKE else SHOOT)
    assert isinstance(skill, Attack)
    back = (
        None if skill.hindrance(world, target) else skill.best(world, target, Deed(target.id, skill.name, attacker.id))
    )
    return back if back and attempts.opposes(world, back, attack, target.id) else next(iter(replies), None)


@rules.action
class Shoot(Attack):
    name, does, needs_sight, as_aro = SHOOT, "shoots at {target}", True, True
    help = "make a BS Attack. Add a weapon, and 'b4:1' for a die at a second target"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        return core.profile(world, figure).ranged

    def attack(self, world: World, figure: Figure, target: Figure, weapon: Weapon, dice: int = 0) -> Attempt | None:
        return attacks.bs_attack(world, figure, target, weapon, self.name, dice)

    def may_aim_at(self, world: World, figure: Figure, target: Figure) -> bool:
        sees_through = core.profile(world, figure)["multispectral"] > 2 and not orders.is_reacting(world, figure)
        return not core.is_marker(target) or (sees_through and core.IMPERSONATING not in target.marks)

    def settle(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        for attack in self.attempts(draft, figure, deed) if sight.asks_close_calls(draft) else ():
            if attack.line and attack.weapon:
                limits = [limit for limit, _ in attack.weapon.bands]
                sight.settle_shot(draft, figure, draft.figures[attack.target], attack.line, limits)
            if attack.placing:
                others = {name: gap for name, gap in attack.placing.gaps.items() if name != attack.target}
                templates.settle(draft, draft.who(figure), attack.placing._replace(gaps=others))


class _SpecialShot(Shoot):
    length, as_aro, needs_sight, trait = LONG, False, False, ""

    def may_aim_at(self, world: World, figure: Figure, target: Figure) -> bool:
        return not core.is_marker(target)

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        return [weapon for weapon in core.profile(world, figure).ranged if self.trait in weapon.traits]


@rules.action
class Speculative(_SpecialShot):
    """A Speculative Attack is a Long Skill: one die at -6, with no need of sight. (N5: Speculative Attack)"""

    name, trait, does = SPECULATIVE, "Speculative Attack", "makes a Speculative Attack on {target}"
    help, cannot = "lob a weapon at a target that it cannot see", "that is out of its range, or a friend is too near"


@rules.action
class Intuitive(_SpecialShot):
    """An Intuitive Attack is a Long Skill: a WIP roll to lay a template on a Camouflage Marker, or through smoke.
    (N5: Intuitive Attack)"""

    name, trait, does = INTUITIVE, "Intuitive Attack", "makes an Intuitive Attack on {target}"
    help = "lay a template on a Camouflage Marker, or through smoke"

    def may_aim_at(self, world: World, figure: Figure, target: Figure) -> bool:
        return core.IMPERSONATING not in target.marks

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if (figure.id, deed.target) in world[FOILED]:
            return "it has failed at that in this turn"
        target = world.figures[deed.target]
        is_in_smoke = sight.line(world, figure, target) and not sight.lines_of_fire(world, figure, target)
        is_hidden = core.is_marker(target) or is_in_smoke
        return super().objection(world, figure, deed) or (
            None if is_hidden else "that is no Marker, and is not in smoke"
        )

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        if (target, figure.id) not in draft[rolls.SHAKEN]:
            draft.set(FOILED, (*draft[FOILED], (figure.id, target)))


@rules.action
class Triangulated(_SpecialShot):
    """Triangulated Fire is a Long Skill: a BS Attack with no modifier. (N5: Triangulated Fire)"""

    name, does, help = TRIANGULATED, "triangulates its fire on {target}", "shoot with no modifier, by Triangulated Fire"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        own = core.profile(world, figure)
        return [weapon for weapon in own.ranged if weapon.bands] * own["triangulated"]


@rules.action
class Guided(Shoot):
    """A Guided attack needs no sight of a Targeted enemy. It has one die and a Circular Template, and a side makes
    five in a turn at most. A Dodge or a Reset opposes it. (N5: BS Attack)"""

    name, does, as_aro, needs_sight = GUIDED, "fires a Guided attack at {target}", False, False
    help, cannot = "fire at a Targeted enemy, with no sight of it", "that is out of its range, or a friend is too near"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        own = core.profile(world, figure)
        guns = [weapon for weapon in own.ranged if weapon.bands and weapon.attribute == "bs"] * own["guided"]
        return [
            gun
            for gun in guns
            if gun.has_impact_template or not any(g.name == gun.name and g.has_impact_template for g in guns)
        ]

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if core.TARGETED not in world.figures[deed.target].marks:
            return "that is not Targeted"
        if world[GUIDED_ATTACKS] >= attacks.MOST_GUIDED:
            return "five have been fired"
        return super().objection(world, figure, deed)

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.add(GUIDED_ATTACKS, 1)


@rules.action
class Strike(Attack):
    """In contact with an enemy, a trooper is Engaged. Its CC Attack has 1 more Burst for each friend that touches the
    target, and kills an unconscious one with no roll. (N5: Close Combat)"""

    name, does, help = STRIKE, "attacks {target} in close combat", "make a CC Attack. Add a weapon"
    as_aro, in_close_combat, cannot = True, True, "that is not in base contact"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        return core.profile(world, figure).melee

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        prey = InfinitySpec.of(world).may_be_struck if self.is_for(world, figure) else ()
        return [*super().targets(world, figure), *(f.id for f in world.on_board(NEUTRAL) if f.id in prey)]

    def attack(self, world: World, figure: Figure, target: Figure, weapon: Weapon, dice: int = 0) -> Attempt | None:
        is_out_of_reach = core.profile(world, target)["aerial"] and core.UNCONSCIOUS not in target.marks
        if is_out_of_reach or not (
            core.in_contact(world, figure, target) or orders.is_vouched_for(world, figure.id, target.id)
        ):
            return None
        blow = attacks.cc_attack(
            world, figure, target, weapon, core.profile(world, figure)["berserk_bonus"] * (self.name == BERSERK)
        )
        if weapon.name == _CHEST_MINE:
            others = [f for f in world.on_board() if f.id != target.id and core.in_contact(world, figure, f)]
            if any(other.side == figure.side for other in others):
                return None
            caught = (other for other in others if not core.role(world, other))
            blow = blow._replace(hits=(*blow.hits, *((f.id, hit_on(weapon, core.profile(world, f))) for f in caught)))
        return blow._replace(burst=dice) if dice else blow

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        blows = super().attempts(world, figure, deed)
        return [blow for blow in blows if core.UNCONSCIOUS not in world.figures[blow.target].marks]

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        if (victim := draft.standing(target)) and core.UNCONSCIOUS in victim.marks:
            states.inflict(draft, states.Harm(target, 1, states.CLOSE_COMBAT, figure.id, (DEAD,)))


@rules.action
class Berserk(Strike):
    """Berserk is a Long Skill: both Moves into contact with an enemy in sight, and a CC Attack. (N5: Berserk)"""

    name, length, as_aro, does, help = BERSERK, LONG, False, "charges {target}", "charge an enemy in sight, and strike"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(core.profile(world, figure)["berserk"]) and super().is_for(world, figure)

    def charge(self, world: World, figure: Figure, target: Figure) -> moving.Way | None:
        ways = (moving.way_to(world, figure, at) for at in moving.beside(world, figure, target))
        climbs, most = core.profile(world, figure)["climbing_plus"], sum(moving.allowance(world, figure)) + moving.SLACK
        open_ways = (way for way in ways if way and way.inches <= most and (climbs or not way.rise))
        return min(
            (way for way in open_ways if not moving.hindrance(world, figure, way.points)),
            key=lambda way: way.inches,
            default=None,
        )

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        target = world.figures[deed.target]
        if core.in_contact(world, figure, target):
            return super().objection(world, figure, deed)
        if core.gap(world, figure, target) > sum(moving.allowance(world, figure)) or orders.engaged(world, figure):
            return "it cannot get there"
        if core.is_marker(target) or not sight.lines_of_fire(world, figure, target):
            return "that is no model in its sight"
        return None if self.charge(world, figure, target) else "it cannot get there"

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        target = draft.figures[deed.target]
        if not core.in_contact(draft, figure, target):
            spots = moving.beside(draft, figure, target) or [figure.location]
            nearest = parts.xy(min(spots, key=lambda at: parts.apart(at, figure.location)))
            way = self.charge(draft, figure, target) or moving.Way((core.point(figure), nearest), 0)
            travel(draft, figure, way, "moves ")
        if figure.id == orders.current(draft).figure:  # the rest of its team only add to its Burst
            orders.declare(draft, self.completed(draft, draft.figures[figure.id], deed))

    def completed(self, world: World, figure: Figure, deed: Deed) -> Deed:
        has_arrived = core.in_contact(world, figure, world.figures[deed.target])
        return super().completed(world, figure, deed) if has_arrived else deed


@rules.action
class Demolish(Attack):
    """D-Charges are set with no roll on an enemy in contact that is Immobilized or unconscious. (N5: D-Charges)"""

    name, does, help = DEMOLISH, "sets a charge on {target}", "blow up an Immobilized or unconscious enemy in contact"
    cannot = "that is no Immobilized or unconscious enemy in base contact"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        return [weapon for weapon in core.profile(world, figure).weapons if weapon.mode == "Demolition"]

    def attack(self, world: World, figure: Figure, target: Figure, weapon: Weapon, dice: int = 0) -> Attempt | None:
        is_near = core.in_contact(world, figure, target) or orders.is_vouched_for(world, figure.id, target.id)
        if core.is_able(target) or not is_near:
            return None
        return attacks.covering(world, figure, target, weapon, None, self.name)._replace(verb="sets a charge on")


@rules.action
class Hack(Attack):
    """Carbonite Immobilizes and Oblivion Isolates a Hackable trooper, Spotlight makes any Targeted, Total Control
    takes over a TAG, and Trinity wounds a Hacker. A Reset opposes them, and a Dodge does not. (N5: Hacking Programs
    Chart)"""

    name, does, help, as_aro = HACK, "hacks {target}", "run a Hacking Program. Add its name", True
    cannot = "that is outside its Hacking Area, or no target for its programs"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        return core.profile(world, figure).programs

    def attack(self, world: World, figure: Figure, target: Figure, weapon: Weapon, dice: int = 0) -> Attempt | None:
        return attacks.hack(world, figure, target, weapon, dice)


@rules.action
class Detonate(Skill):
    name, source, aim, offered, does = DETONATE, PUBLIC, "figure", False, "goes off at {target}"

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        target = world.standing(deed.target)
        return list(filter(None, [target and deployables.attack_of(world, figure, target)]))

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.emit(Noted(f"Take {draft.who(figure)} off the table.", PUBLIC))
        draft.update(figure.id, at=None, gone=DEAD, marks={})


@rules.action
class Dodge(Skill):
    """A Dodge is one PH roll against every attack but Comms Attacks. It is at -3 against a mine, or with no sight of
    the enemy. If it beats them all, the trooper may move 2 inches, and is no longer Immobilized-A. (N5: Dodge)"""

    name, source, help, does = DODGE, PUBLIC, "oppose every attack of this order with PH", "dodges"
    as_aro, in_close_combat, in_retreat = True, True, True

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        return [attacks.dodge(world, figure)]

    def won(self, draft: Draft, figure: Figure, attempt: Attempt) -> None:
        states.clear(draft, figure, core.IMMOBILIZED)
        draft.set(DODGED, (*draft[DODGED], figure.id))


@rules.action
class Reset(Skill):
    """A Reset is one WIP roll against every Comms Attack. If it wins, the trooper is no longer Targeted (-3),
    Immobilized-B (-3) or Isolated (-9). (N5: Reset)"""

    name, source, help, does = RESET, PUBLIC, "oppose Comms Attacks with WIP, and shake off their states", "resets"
    as_aro, in_close_combat, in_retreat = True, True, True

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        return [attacks.reset(world, figure)]

    def won(self, draft: Draft, figure: Figure, attempt: Attempt) -> None:
        states.clear(draft, figure, core.TARGETED, core.IMMOBILIZED_B, core.ISOLATED)


@rules.action
class Suppress(Skill):
    """Suppressive Fire is a Long Skill. Until the trooper does anything else or fails a Guts Roll, its AROs have Burst
    3 out to 24 inches, and put the enemy at -3. (N5: Suppressive Fire State)"""

    name, source, length, is_attack = "suppress", PUBLIC, LONG, True
    does, help = "goes into Suppressive Fire", "go into Suppressive Fire"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(attacks.suppressive_weapon(world, figure))

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        return None if self.is_for(world, figure) else "it has no weapon for that"

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{core.SUPPRESSIVE: 1})
