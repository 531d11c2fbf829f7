"""Skills that put something on the table or take it off: smoke, deployables, Supportware and the Deactivator."""

from collections.abc import Iterable, Sequence

from opfor.engine.core import PUBLIC, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.army.weapons import Weapon
from opfor.engine.games.infinity.rules import (
    attacks,
    core,
    deployables,
    directions,
    hacking,
    moving,
    orders,
    rolls,
    roster,
    sight,
    states,
    templates,
)
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.hits import DEAD
from opfor.engine.games.infinity.rules.orders import THROW, Deed
from opfor.engine.games.infinity.rules.skills.skill import LONG, SHORT, Skill
from opfor.maps.table import parts
from opfor.maps.table.routes import along

PLACE, LOB, SUPPORT = "place", "lob", "support"
_LANDING = Tracker[tuple[tuple[str, str, str], ...]]("landing", ())
"""What appears as the order concludes: whose it is, the weapon's id or a kind of cloud, and where."""


def _land_later(draft: Draft, figure: Figure, what: str, at: str) -> None:
    draft.set(_LANDING, (*draft[_LANDING], (figure.id, what, at)))


def land(draft: Draft) -> None:
    landing = draft[_LANDING]
    draft.set(_LANDING, ())
    for owner_id, what, at in landing:
        owner = draft.figures[owner_id]
        if what in sight.CLOUDS:
            name = next(name for n in range(1, 99) if (name := f"{what}-{n}") not in draft.figures)
            cloud = draft.put(Figure(name, what, NEUTRAL, at, name=name.replace("-", " ").title()))
            where = directions.by_the_edges(draft, parts.xy(at))
            draft.emit(Noted(f"Centre a Circular Template for {draft.who(cloud)}: {where}.", PUBLIC))
        elif what in roster.waiting(draft, owner.side):
            free = moving.nearest_free(draft, roster.figure_for(draft, owner.side, what), parts.xy(at), 3)
            directions.announce(draft, roster.enter(draft, owner.side, what, free or at))
        elif weapon := core.profile(draft, owner).weapon(what):
            deployables.put_down(draft, owner_id, deployables.card_for(weapon, core.group_of(draft, owner)), at)


def _toward_each_enemy(world: World, figure: Figure, inches: float) -> list[str]:
    enemies = sorted(world.enemies(figure.side), key=lambda enemy: core.gap(world, figure, enemy))[:3]
    return [parts.location(*along((core.point(figure), core.point(enemy)), inches)[-1]) for enemy in enemies]


class _WithAWeapon(Skill):
    source, aim, is_attack, as_aro, blast = PUBLIC, "square", True, True, True

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        raise NotImplementedError

    def weapon_in(self, world: World, figure: Figure, deed: Deed) -> Weapon | None:
        return next(iter(attacks.usable(world, figure, self.weapons(world, figure), deed.weapon)), None)

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(attacks.usable(world, figure, self.weapons(world, figure)))

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) or (
            None if self.is_for(world, figure) else "it has nothing for that"
        )

    def completed(self, world: World, figure: Figure, deed: Deed) -> Deed:
        return deed._replace(weapon=weapon.id) if (weapon := self.weapon_in(world, figure, deed)) else deed

    def deed_in_words(self, world: World, figure: Figure, deed: Deed) -> str:
        weapon, where = self.weapon_in(world, figure, deed), directions.by_the_edges(world, parts.xy(deed.target))
        return self.does.format(target=f"a point {where}") + (f", with {weapon.name}" if weapon else "")


@rules.action
class Throw(_WithAWeapon):
    """Smoke is thrown at any point in sight. Its roll is face to face with each shot that would pass through it, and
    must beat them all. It stays until the States Phase. A Pitcher or a Drop Bear lands likewise. (N5: Smoke
    Ammunition)"""

    name, does, help = THROW, "aims at {target}", "put smoke, a repeater or a mine on a point in sight. Add a weapon"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        return sorted(core.profile(world, figure).thrown, key=lambda weapon: not weapon.has_impact_template)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [figure.location, *_toward_each_enemy(world, figure, 7)] if self.is_for(world, figure) else ()

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        weapon = self.weapon_in(world, figure, deed)
        attempt = weapon and attacks.throw(world, figure, deed.target, weapon, speculative=self.length == LONG)
        return [attempt] if attempt else []

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if not self.weapon_in(world, figure, deed):
            return "it has no such weapon to use"
        return None if self.attempts(world, figure, deed) else "that is out of its sight or range"

    def won(self, draft: Draft, figure: Figure, attempt: Attempt) -> None:
        assert attempt.weapon
        kinds = attempt.weapon.ammunition & {sight.SMOKE, sight.ECLIPSE}
        cloud = sight.ECLIPSE if attempt.weapon.name == "Disco Baller" else next(iter(kinds), "")
        _land_later(draft, figure, cloud or attempt.weapon.id, attempt.target)


@rules.action
class Lob(Throw):
    name, length, as_aro, does = LOB, LONG, False, "makes a Speculative Attack at {target}"
    help = "the same at a point out of sight, as a Long Skill at -6"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        return [weapon for weapon in super().weapons(world, figure) if "Speculative Attack" in weapon.traits]

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return _toward_each_enemy(world, figure, 7)[:1] if self.is_for(world, figure) else ()


@rules.action
class Place(_WithAWeapon):
    """A deployable is put down against any point of the trooper's move, or in its Zone of Control if it is a Perimeter
    one. A mine cannot be put where its only prey is a Camouflage Marker. (N5: Place Deployable)"""

    name, does = PLACE, "puts something down at {target}"
    help = "put down a mine, a repeater, a turret or an Ancillary Peripheral. Add which"

    def weapons(self, world: World, figure: Figure) -> Sequence[Weapon]:
        waiting = roster.waiting(world, figure.side, roster.CARRIED).values() if figure.side in core.SIDES else ()
        carried = (Weapon(card["name"], mode="Peripheral") for card in waiting if card["owner"] == figure.id)
        return [*core.profile(world, figure).deployables, *carried]

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        inches = core.radius(world, figure) + 0.6
        return _toward_each_enemy(world, figure, inches)[:1] if self.is_for(world, figure) else ()

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if not (weapon := self.weapon_in(world, figure, deed)):
            return "it has no such thing to put down"
        token = Figure("", core.CIVILIAN, NEUTRAL, deed.target)
        reach = world.setting("zone_of_control") - 1 if "Perimeter" in weapon.traits else core.CONTACT
        if all(core.gap(world, figure._replace(at=at), token) > reach for at in orders.points_of(world, figure)):
            return "that is too far from it"
        area = templates.teardrop_size(world, weapon)[0] if weapon.direct_template else 0
        area = world.setting("zone_of_control") if "Boost" in weapon.traits else area
        near = (e for e in sight.watchers(world, figure.side) if core.gap(world, token, e) < area)
        prey = [e for e in near if core.IMPERSONATING not in e.marks and sight.line(world, token, e)]
        if prey and all(map(core.is_marker, prey)):
            return "only a Camouflage Marker would be in its Trigger Area"
        return None if moving.fits(world, token, parts.xy(deed.target)) else "it does not fit there"

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        deed = orders.current(draft).deed_of(figure.id)
        if weapon := self.weapon_in(draft, figure, deed) if deed else None:
            carried = roster.waiting(draft, figure.side, roster.CARRIED).items()
            keys = (key for key, card in carried if card["owner"] == figure.id and weapon.mode == "Peripheral")
            _land_later(draft, figure, next(keys, weapon.id), target)


@rules.action
class WhiteNoise(Skill):
    """On a WIP roll, White Noise puts a Circular Template in the Hacking Area until the States Phase. (N5: White
    Noise)"""

    name, source, aim, blast = "white-noise", PUBLIC, "square", True
    does, help = "runs White Noise at {target}", "put White Noise on a point of its Hacking Area"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(core.profile(world, figure)["white_noise"]) and core.is_connected(figure)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return _toward_each_enemy(world, figure, 5)[:1] if self.is_for(world, figure) else ()

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if not self.is_for(world, figure):
            return "it has no such program"
        reach, nodes = (
            world.setting("zone_of_control") - templates.circle_radius(world),
            (figure, *hacking.repeaters(world, figure.side)),
        )
        is_inside = any(parts.apart(node.location, deed.target) - core.radius(world, node) <= reach for node in nodes)
        return None if is_inside else "the template must be wholly in its Hacking Area"

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        if not rolls.check(draft, figure, core.profile(draft, figure).wip, "White Noise"):
            _land_later(draft, figure, sight.WHITE_NOISE, target)


@rules.action
class Support(Skill):
    """An EVO Hacker runs one Supportware program at a time, with no roll: Assisted Fire gives a Remote Marksmanship,
    Enhanced Reaction gives one Burst 2 in ARO, and Fairy Dust gives a troop type a Firewall. (N5: Hacking
    Device)"""

    name, source, aim, length, help = SUPPORT, PUBLIC, "choice", LONG, "run a Supportware program"
    wrong_target = "it cannot run that"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(core.profile(world, figure)["supportware"]) and core.is_connected(figure)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        if not self.is_for(world, figure):
            return ()
        own = core.troopers(world, figure.side)
        remotes = [f for f in own if core.is_remote(world, f) and hacking.firewall_on_the_way(world, figure, f) == 0]
        kinds = sorted({core.profile(world, f).troop for f in own} & {"HI", "REM", "TAG", "VH"})
        aimed = (f"{program}/{f.id}" for program in (hacking.ASSISTED_FIRE, hacking.ENHANCED_REACTION) for f in remotes)
        return [*aimed, *(f"{hacking.FAIRY_DUST}/{kind}" for kind in kinds)]

    def words(self, world: World, figure: Figure, target: str) -> str:
        program, _, aim = target.partition("/")
        whom = world.who(world.figures[aim]) if aim in world.figures else aim and f"every {aim}"
        return f"runs {program.replace('-', ' ').title()}" + f" on {whom}" * bool(aim)

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        program, _, aim = target.partition("/")
        others = (old for old in draft[hacking.SUPPORTWARE] if old[0] != figure.id and not (aim and old[2] == aim))
        draft.set(hacking.SUPPORTWARE, (*others, (figure.id, program, aim)))


@rules.action
class ControlledJump(Support):
    """Controlled Jump is Supportware that takes only a Short Skill. It adds 3 to its side's Combat Jump rolls, and
    takes 3 from the enemy's. (N5: Controlled Jump)"""

    name, aim, length, help, wrong_target = hacking.CONTROLLED_JUMP, "", SHORT, "run Controlled Jump", ""
    as_aro = True

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [""] * self.is_for(world, figure)

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if hacking.has_supportware(world, figure.side, self.name, ""):
            return "its side is running that already"
        return None if self.is_for(world, figure) else "it has no such program"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return "runs Controlled Jump"

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        super().resolve(draft, figure, self.name)


@rules.action
class Deactivate(Skill):
    """A Deactivator removes an enemy deployable in sight or Zone of Control, on a WIP roll with its range bands.
    (N5: Deactivator)"""

    name, source, aim, length, is_attack = "deactivate", PUBLIC, "figure", SHORT, True
    does, help = "tries to deactivate {target}", "switch off an enemy mine, turret or repeater"
    wrong_target = "that is nothing that it can deactivate"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(core.profile(world, figure).weapon("Deactivator"))

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        traps = core.deployables(world) if self.is_for(world, figure) else ()
        return [trap.id for trap in traps if trap.side != figure.side and not core.is_marker(trap)]

    def _modifier(self, world: World, figure: Figure, trap: Figure) -> int | None:
        tool, points = core.profile(world, figure).weapon("Deactivator"), orders.points_of(world, figure)
        near = [at for at in points if core.in_zone_of_control(world, trap, figure, [at])]
        points = (*near, *(line.origin for line in sight.lines_of_fire(world, figure, trap)))
        return (
            tool.band(min(core.gap(world, figure._replace(at=at), trap) for at in points)) if tool and points else None
        )

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        return (
            "that is out of its sight or range"
            if self._modifier(world, figure, world.figures[deed.target]) is None
            else None
        )

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        modifier = self._modifier(draft, figure, draft.figures[target]) or 0
        if not rolls.check(draft, figure, core.profile(draft, figure).wip + modifier, "Deactivator"):
            states.inflict(draft, states.Harm(target, 0, "a Deactivator", figure.id, (DEAD,)))


def _reloadable(world: World, figure: Figure) -> list[str]:
    """The names of a trooper's used weapons that a friend's Baggage could make good now."""
    own, used = core.profile(world, figure), (title for name, title in world[attacks.USED] if name == figure.id)
    spent = [title for title in dict.fromkeys(used) if (w := own.weapon(title)) and "Non-Reloadable" not in w.traits]
    friends = core.troopers(world, figure.side) if spent and not core.is_null(figure) else ()
    porters = (f for f in friends if f.id != figure.id and not core.is_null(f) and core.profile(world, f)["baggage"])
    points = orders.points_of(world, figure)
    return spent if any(core.in_zone_of_control(world, porter, figure, points) for porter in porters) else []


def reload(draft: Draft, figure: Figure) -> None:
    for title in _reloadable(draft, figure):
        draft.set(attacks.USED, tuple(use for use in draft[attacks.USED] if use != (figure.id, title)))
        draft.emit(Noted(f"Baggage reloads the {title} of {draft.who(figure)}.", PUBLIC))


@rules.action
class Reload(Skill):
    """Near a friend with Baggage, a trooper gets back the uses of its Disposable weapons. (N5: Reload)"""

    name, source, is_attack, does, help = "reload", PUBLIC, True, "reloads", "reload from a friend's Baggage"
    as_aro = True

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(_reloadable(world, figure))

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        return None if self.is_for(world, figure) else "it has nothing to reload, or no Baggage is near"

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        reload(draft, figure)
