"""Scenes for Infinity's missions, in which a trooper's number gives its part.

1 is the Lieutenant, 2 Heavy Infantry, 4 a Doctor, 5 an Engineer, 6 a Hacker and the Narrative Mode's character, 7 and 8
Forward Observers, 9 a plain trooper, 10 a Remote, and 11 the Servant of whichever Doctor or Engineer is there. Unless
it says otherwise here, each has BS 12, PH 11, WIP 13, ARM 1, one wound and a Combi Rifle, and costs 10 points.
"""

from opfor.engine.games.infinity.army.lists import ArmyList
from opfor.engine.games.infinity.army.table import Entry
from support.infinity import A, B, Stage, card

_REMOTE = {"troop": "REM", "structure": True, "base": 40, "s": 3, "mov1": 6, "ph": 8}
_PARTS = {
    1: {"name": "Officer", "skills": "Lieutenant"},
    2: {"name": "Gunner", "troop": "HI", "ph": 14, "arm": 4, "bts": 3, "w": 2, "points": 50},
    4: {"name": "Doctor", "skills": "Doctor"},
    5: {"name": "Engineer", "skills": "Engineer"},
    6: {"name": "Hacker", "skills": "Hacker", "wip": 14, "character": True},
    7: {"name": "Observer", "skills": "Forward Observer"},
    8: {"name": "Observer", "skills": "Forward Observer, Terrain (Total)"},
    10: {"name": "Remote", **_REMOTE},
    11: {"name": "Servant", "skills": "Peripheral (Servant)", "wip": 5, **_REMOTE, "base": 25, "s": 1},
}
PARAMEDIC, OPERATIVE = {"skills": "Paramedic"}, {"skills": "Specialist Operative"}


def part(trooper_id, **changes):
    return {"ph": 11, "wip": 13} | _PARTS.get(int(trooper_id[1:]), {}) | changes


def squads(mission, *figures, cast=None, **more):
    """A `Stage`. `cast` gives what differs from a trooper's part, or else a profile of the army table."""
    ids = [name for name in (text.split()[0] for text in figures) if name[0] in "ab" and name[1:].isdecimal()]
    given = {name: (cast or {}).get(name, {}) for name in ids}
    cards = {name: own if isinstance(own, str) else part(name, **own) for name, own in given.items()}
    return Stage(mission, *figures, cast=cards, **more)


def army(*groups, limit=300, faction=""):
    """A list as a game's data has it. Each Combat Group is some `card`s."""
    entries = (
        tuple(
            Entry(f"0-{group}-{n}", c["name"], c["name"], c["points"], 0, 99, (c,))
            for n, c in enumerate(map(card, cards))
        )
        for group, cards in enumerate(groups)
    )
    return ArmyList(faction, "", limit, tuple(entries)).to_text()


def mustered(mission, a=(), b=(), *, limit=300, faction="", **more):
    """A `Stage` before its first round. Each side's list is a plain Lieutenant, and then some `card`s."""
    leader = part("a1", points=limit // 2)
    facts = {f"army.{side}": army([leader, *cards], limit=limit, faction=faction) for side, cards in ((A, a), (B, b))}
    return Stage(mission, facts=facts, **more).draw("0", "0")
