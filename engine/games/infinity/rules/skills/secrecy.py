"""Skills that find a Marker out, or make a trooper one again."""

from collections.abc import Iterable, Sequence

from opfor.engine.core import PUBLIC, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.rules import attacks, core, directions, moving, orders, rolls, roster, sight
from opfor.engine.games.infinity.rules.attempts import Attempt
from opfor.engine.games.infinity.rules.core import IMPERSONATING, rules
from opfor.engine.games.infinity.rules.orders import DISCOVER, Deed
from opfor.engine.games.infinity.rules.skills.skill import BASIC, LONG, Skill
from opfor.maps.table import parts

HIDE, SENSOR = "hide", "sensor"
BAFFLED = Tracker[tuple[tuple[str, str], ...]]("baffled", ())
"""Each trooper that has tried to Discover a Marker in this turn and failed, and that Marker."""
FOUND_OUT = Tracker[tuple[str, ...]]("found-out", ())
"""The Impersonation Markers that have lost a level in this order, and can lose no other."""

core.cite(
    "Camouflaged State",
    "A Marker cannot be attacked or touched. An ARO against it is Discover, Dodge or Reset, or waits to see if its "
    "second skill reveals it. It is revealed by any attack, roll or Long Skill of its own, and by having to save.",
)
core.cite(
    "Surprise Attack", "A trooper that began its order as a Marker takes this from its targets' face-to-face rolls."
)


def show_a_hidden_trooper(draft: Draft, side: str, key: str) -> Figure:
    """Put a trooper in Hidden Deployment on the table, at its point or as near as it fits."""
    at = draft[roster.ROSTER[side]][key]["at"]
    free = moving.nearest_free(draft, roster.figure_for(draft, side, key), parts.xy(at))
    figure = roster.enter(draft, side, key, free or at)
    figure = draft.update(figure.id, facing=moving.facing_the_enemy(draft, figure))
    draft.emit(Noted(f"{core.side_name(draft, side)} had a trooper in Hidden Deployment.", PUBLIC))
    directions.announce(draft, figure)
    return figure


@rules.action
class Discover(Skill):
    """Discover is a WIP roll with the modifiers of a shot, and -3 against Impersonation-1, which it makes
    Impersonation-2. It may be followed by an attack on that Marker. One that fails cannot be tried again in the turn.
    (N5: Discover)"""

    name, source, aim, length, as_aro, in_retreat = DISCOVER, PUBLIC, "figure", BASIC, True, True
    does, help, wrong_target = "tries to Discover {target}", "find out what a Marker is", "that is no enemy Marker"
    needs_sight = True

    def is_for(self, world: World, figure: Figure) -> bool:
        return any(self.targets(world, figure))

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [foe.id for foe in orders.foes(world, figure) if core.is_marker(foe)]

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if (figure.id, deed.target) in world[BAFFLED] or deed in orders.current(world).deeds:
            return "it has tried that already"
        return None if self.attempts(world, figure, deed) else "that is out of its sight"

    def attempts(self, world: World, figure: Figure, deed: Deed) -> Sequence[Attempt]:
        marker = world.standing(deed.target)
        return list(
            filter(None, [attacks.discover(world, figure, marker) if marker and core.is_marker(marker) else None])
        )

    def won(self, draft: Draft, figure: Figure, attempt: Attempt) -> None:
        marker = draft.figures[attempt.target]
        if core.profile(draft, figure)["biometric"] or (
            marker.mark(IMPERSONATING) != 1 and marker.id not in draft[FOUND_OUT]
        ):
            roster.reveal(draft, marker.id)
        elif marker.mark(IMPERSONATING) == 1:
            draft.mark(marker.id, **{IMPERSONATING: 2})
            draft.set(FOUND_OUT, (*draft[FOUND_OUT], marker.id))
            draft.emit(Noted(f"{draft.who(marker)} is now Impersonation-2.", PUBLIC))

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        if target not in draft[FOUND_OUT]:
            draft.set(BAFFLED, (*draft[BAFFLED], (figure.id, target)))


@rules.action
class Sensor(Skill):
    """On WIP+6, Sensor Discovers every Camouflaged or hidden enemy in the trooper's Zone of Control. (N5: Sensor)"""

    name, source, is_attack, does, help = SENSOR, PUBLIC, True, "uses its Sensor", "Discover all that is near it"

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(core.profile(world, figure)["sensor"])

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        return None if self.is_for(world, figure) else "it has no Sensor"

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        if rolls.check(draft, figure, core.profile(draft, figure).wip + 6, "Sensor"):
            return
        enemy, points = core.other(figure.side), orders.points_of(draft, figure)
        for key, card in roster.waiting(draft, enemy, roster.HIDDEN).items():
            if core.in_zone_of_control(
                draft, roster.figure_for(draft, enemy, key)._replace(at=card["at"]), figure, points
            ):
                show_a_hidden_trooper(draft, enemy, key)
        for foe in orders.foes(draft, figure):
            if IMPERSONATING not in foe.marks and core.in_zone_of_control(draft, foe, figure, points):
                roster.reveal(draft, foe.id)


@rules.action
class Hide(Skill):
    """Out of every enemy's sight, a Long Skill makes a trooper with Camouflage, Impersonation or Cybermask a Marker
    again. (N5: Camouflaged State)"""

    name, source, length, reveals = HIDE, PUBLIC, LONG, False
    does, help = "becomes a Marker", "become a Marker again"

    def _level(self, world: World, figure: Figure) -> int | None:
        """The level of Impersonation that it would have, 0 for Camouflage, or None."""
        own = core.profile(world, figure)
        if own["impetuous"] or core.is_marker(figure):
            return None
        if own["impersonation"] or (own["camouflage"] and not own["camouflage_once"]):
            return own["impersonation"]
        return 2 if own["cybermask"] and core.is_connected(figure) else None

    def is_for(self, world: World, figure: Figure) -> bool:
        return self._level(world, figure) is not None

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if (level := self._level(world, figure)) is None:
            return "it cannot become a Marker"
        sensors = (
            enemy
            for enemy in world.enemies(figure.side)
            if not core.is_marker(enemy) and core.profile(world, enemy)["sensor"]
        )
        if not level and any(core.in_zone_of_control(world, enemy, figure) for enemy in sensors):
            return "an enemy's Sensor is too near"
        return "an enemy can see it" if sight.is_watched(world, figure, figure.location) else None

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        if not any(name == figure.id for name, _ in draft[rolls.SHAKEN]):
            roster.hide(draft, figure, self._level(draft, figure) or 0)
            draft.set(BAFFLED, tuple(pair for pair in draft[BAFFLED] if pair[1] != figure.id))
            draft.emit(Noted(f"Replace {draft.who(figure)} with {draft.who(draft.figures[figure.id])}.", PUBLIC))
