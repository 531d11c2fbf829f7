"""Fireteams: who may form one, its level, and how it comes apart."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from opfor.engine.core import PUBLIC, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted
from opfor.engine.games.infinity.army.table import Faction, army_table
from opfor.engine.games.infinity.rules import core, orders, roster
from opfor.engine.games.infinity.rules.core import FIRETEAM

SIZES = {"core": (5, 4, 3), "haris": (3,), "duo": (2,)}

core.cite(
    "Fireteams: Basic Rules",
    "A Fireteam is two to five troopers that their faction's chart allows, of one Combat Group and in their Leader's "
    "Zone of Control. One Regular Order moves them all, and only the Leader uses other skills.",
)
core.cite(
    "Fireteam Bonuses",
    "With two members of one Unit, a Fireteam has a Special Die to shoot; with three, +3 to Discover and +1 to Dodge; "
    "with four, +1 BS; with five, Sixth Sense.",
)
core.cite(
    "Fireteam Integrity",
    "A member leaves if it falls, is Isolated, strays, uses an order of its own, or declares another ARO than most do. "
    "It rejoins in a States Phase. If the Leader leaves, the Fireteam ends, unless it has a Number 2.",
)


class Fireteam(NamedTuple):
    kind: str
    leader: str
    members: tuple[tuple[str, tuple[str, ...]], ...]
    """Each trooper that it was formed with, and the Units that it counts as. One that has left has no mark."""

    @property
    def ids(self) -> list[str]:
        return [name for name, _ in self.members]

    @property
    def best_level(self) -> int:
        return max(Counter(unit for _, units in self.members for unit in units).values())


TEAMS = Tracker[tuple[tuple[Any, ...], ...]]("fireteams", ())


def teams(world: World) -> list[Fireteam]:
    return [Fireteam(*team) for team in world[TEAMS]]


def team_of(world: World, figure: Figure) -> Fireteam | None:
    return next((team for team in teams(world) if figure.id in team.ids), None) if FIRETEAM in figure.marks else None


def members(world: World, figure: Figure) -> list[Figure]:
    """The troopers that are now in a figure's Fireteam, with itself."""
    team = team_of(world, figure)
    return [f for name in team.ids if (f := world.standing(name)) and FIRETEAM in f.marks] if team else [figure]


def level(world: World, figure: Figure) -> int:
    if not (team := team_of(world, figure)):
        return 0
    present = [member.id for member in members(world, figure)]
    return team._replace(members=tuple(m for m in team.members if m[0] in present)).best_level if present else 0


def has_sixth_sense(world: World, figure: Figure) -> bool:
    return bool(core.profile(world, figure)["sixth_sense"] or level(world, figure) == 5)


def best_of(world: World, figure: Figure, feature: str) -> int:
    """The most that a trooper or its Fireteam has of something that a TinBot shares."""
    return max((core.profile(world, f)[feature] for f in members(world, figure) if core.is_connected(f)), default=0)


def may_join(world: World, figure: Figure) -> bool:
    own = core.profile(world, figure)
    barred = any(own[skill] for skill in ("peripheral", "infiltration", "parachutist", "combat_jump"))
    owned = (f for f in core.troopers(world, figure.side) if core.secret_card(world, f).get("owner") == figure.id)
    return core.is_connected(figure) and not (barred or core.is_marker(figure) or any(owned))


def _row(world: World, figure: Figure, rows: Sequence[Sequence[Any]]) -> int | None:
    """The line of a chart that a trooper comes under. One for an FTO takes only that option."""
    own = core.profile(world, figure)
    fitting = [
        n for n, row in enumerate(rows) if row[0] == own.card.get("unit") and ("FTO" not in row[4] or "FTO" in own.name)
    ]
    return max(fitting, key=lambda n: own.name.casefold()[:6] in rows[n][4].casefold(), default=None)


def _units(row: Sequence[Any]) -> tuple[str, ...]:
    """The Units that a line of a chart counts as: its own, and any in brackets."""
    name, *bracketed = re.split(r"[(),]", row[4].replace("FTO", "").casefold())
    return tuple(
        dict.fromkeys((row[0], *filter(None, (word.strip().removesuffix("s") for word in (name, *bracketed)))))
    )


def _formations(world: World, chart: Mapping[str, Any], troopers: Sequence[Figure]) -> Iterator[Fireteam]:
    wild = [row for team in chart["teams"] if not team["types"] for row in team["units"]]
    for team in (team for team in chart["teams"] if team["types"]):
        rows = [*team["units"], *wild * team["wildcards"]]
        listed = [(trooper, row) for trooper in troopers if (row := _row(world, trooper, rows)) is not None]
        starred = [n for n, row in enumerate(team["units"]) if row[3]] or range(len(team["units"]))
        for kind, size in [(name, size) for name in team["types"] for size in SIZES.get(name, ())]:
            for chosen in combinations(listed, size):
                counts = Counter(row for _, row in chosen)
                is_within = all(row[1] * (n < len(team["units"])) <= counts[n] <= row[2] for n, row in enumerate(rows))
                if is_within and any(counts[n] for n in starred):
                    yield Fireteam(kind, chosen[0][0].id, tuple((f.id, _units(rows[row])) for f, row in chosen))


def possible(world: World, side: str, *, coherent: bool = True) -> list[Fireteam]:
    """The Fireteams that a side could form of troopers that are in none, with the strongest first."""
    faction = army_table().factions.get(world[roster.FACTIONS[side]])
    if not (faction and faction.fireteams["teams"]):
        return []
    # A page asks once for each trooper, of a world that does not change.
    key = side, coherent, world.figures, teams(world), faction
    last = _LAST_ASKED[:]
    if last[:1] != [key]:
        _LAST_ASKED[:] = last = [key, _possible(world, side, faction, coherent)]
    return list(last[1])


_LAST_ASKED: list[Any] = []


def _possible(world: World, side: str, faction: Faction, coherent: bool) -> list[Fireteam]:
    free = [t for t in core.troopers(world, side) if FIRETEAM not in t.marks and may_join(world, t)]
    formed = Counter(team.kind for team in teams(world) if world.figures[team.leader].side == side)
    found: dict[tuple[str, ...], Fireteam] = {}
    for group in {core.group_of(world, trooper) for trooper in free}:
        for team in _formations(world, faction.fireteams, [t for t in free if core.group_of(world, t) == group]):
            leader = _central(world, team.ids) if coherent else team.leader
            if leader and formed[team.kind] < faction.fireteams["most"].get(team.kind, 0):
                found[tuple(team.ids)] = team._replace(leader=leader)
    return sorted(found.values(), key=lambda team: (-team.best_level, -len(team.members), team.ids))


def _central(world: World, ids: Sequence[str]) -> str:
    """A trooper that has all the others in its Zone of Control, or ""."""
    team = [world.figures[name] for name in ids]
    return next((one.id for one in team if all(core.in_zone_of_control(world, one, other) for other in team)), "")


def as_reported(world: World, ids: Sequence[str]) -> Fireteam:
    """The Fireteam that the player says that some troopers are, whatever our chart says."""
    side = world.figures[ids[0]].side
    known = (team for team in possible(world, side, coherent=False) if set(team.ids) == set(ids))
    units = tuple((name, (core.profile(world, world.figures[name]).name,)) for name in ids)
    kind = {2: "duo", 3: "haris"}.get(len(ids), "core")
    return next(known, Fireteam(kind, "", units))._replace(leader=ids[0])


def in_words(world: World, team: Fireteam) -> str:
    return f"a {team.kind.title()} of {', '.join(world.who(world.figures[name]) for name in team.ids)}"


def form(draft: Draft, team: Fireteam) -> None:
    others = (old._replace(members=tuple(m for m in old.members if m[0] not in team.ids)) for old in teams(draft))
    draft.set(TEAMS, (*(old for old in others if old.members), team))
    for name in team.ids:
        draft.mark(name, **{FIRETEAM: 1, core.SUPPRESSIVE: 0})
    leader = draft.figures[team.leader]
    text = f"{core.side_name(draft, leader.side)} forms {in_words(draft, team)}. {draft.who(leader)} leads it."
    draft.emit(Noted(text, PUBLIC))
    keep_together(draft)


def _replace(draft: Draft, old: Fireteam, new: Fireteam | None) -> None:
    draft.set(TEAMS, tuple(filter(None, (new if team == old else team for team in teams(draft)))))


def lead(draft: Draft, figure: Figure) -> None:
    if team := team_of(draft, figure):
        _replace(draft, team, team._replace(leader=figure.id))
        keep_together(draft)


def leave(draft: Draft, figure: Figure) -> None:
    if FIRETEAM in draft.figures[figure.id].marks:
        draft.emit(Noted(f"{draft.who(draft.mark(figure.id, **{FIRETEAM: 0}))} leaves its Fireteam.", PUBLIC))
        keep_together(draft)


def cancel(draft: Draft, team: Fireteam) -> None:
    _replace(draft, team, None)
    for name in team.ids:
        draft.mark(name, **{FIRETEAM: 0})
    draft.emit(Noted(f"The Fireteam of {draft.who(draft.figures[team.leader])} is cancelled.", PUBLIC))


def _stays(world: World, member: Figure, leader: Figure) -> bool:
    is_fit = core.is_connected(member) and not core.is_marker(member) and core.SUPPRESSIVE not in member.marks
    is_near = is_fit and leader.at and core.in_zone_of_control(world, leader, member, more=0.05)
    return bool(is_near) and core.group_of(world, member) == core.group_of(world, leader)


def keep_together(draft: Draft, *, rejoining: bool = False) -> None:
    """Take out of each Fireteam whoever cannot stay in it. In the States Phase, those that had left rejoin."""
    for team in teams(draft):
        listed, leader = [draft.figures[name] for name in team.ids], draft.figures[team.leader]
        present = [member for member in listed if FIRETEAM in member.marks or rejoining]
        if not core.is_connected(leader):
            leader = next((f for f in present if core.is_connected(f) and core.profile(draft, f)["number_2"]), leader)
        staying = [member for member in present if _stays(draft, member, leader)]
        if leader not in staying or len(staying) < 2:
            cancel(draft, team)
            continue
        _replace(draft, team, team._replace(leader=leader.id))
        for member in listed:
            if (member in staying) != (FIRETEAM in member.marks):
                draft.mark(member.id, **{FIRETEAM: int(member in staying)})
                if core.is_connected(member):
                    verb = "rejoins" if member in staying else "leaves"
                    draft.emit(Noted(f"{draft.who(member)} {verb} its Fireteam.", PUBLIC))


def aro_of(world: World, figure: Figure) -> str:
    """The skill that most of a trooper's Fireteam have declared as their ARO, or else its Leader's, or ""."""
    team, reactions = team_of(world, figure), orders.current(world).reactions
    deeds = [d for d in reactions if team and d.figure in team.ids and d.do not in (orders.NOTHING, orders.WAIT)]
    counts = Counter(deed.do for deed in deeds)
    if team and counts and 2 * counts.most_common(1)[0][1] <= len(deeds):
        return next((deed.do for deed in deeds if deed.figure == team.leader), counts.most_common(1)[0][0])
    return counts.most_common(1)[0][0] if counts else ""
