"""Army codes as Infinity Army shares them, and a writer of more."""

import base64
import json
from typing import NamedTuple


class Shared(NamedTuple):
    code: str
    faction: str
    groups: str
    points: int
    unknown: int = 0


NOMADS = Shared(  # two troopers, and no Lieutenant
    "gfUGbm9tYWRzASCBLAEBAQACAIbiAQEAAIGeAQEA",
    "nomads",
    "1762-1-1 414-1-1",
    26,
)
SHASVASTII = Shared(  # layout 1, over its points, with hidden and airborne troopers
    "glsKc2hhc3Zhc3RpaQZMaXN0IDKBLAIBAQAKAIIVAQQAAIH2AQQAAIIQAQMAAIH1AQkAAIH9AQEAAIIUAQEAAIIUAQEAAIH3AQMA"
    "AIIQAQQAAIIMAQEAAgEABgCB%2FwEBAACFCgEDAACFCgEIAACFCgEGAACFEAECAACCAQGHJQA",
    "shasvastii",
    "533-1-4 502-1-4 528-1-3 501-1-9 509-1-1 532-1-1 532-1-1 503-1-3 528-1-4 524-1-1 | 511-1-1 1290-1-3 1"
    "290-1-8 1290-1-6 1296-1-2 513-1-1829",
    418,
)
BAKUNIN = Shared(  # layout 0
    "gfcHYmFrdW5pbgZMaXN0IDOBLAIBAAgBhC8BAQACga8BAwADga8BBQAEga0BAgAFgaABBgAGhkMBAQAHgZ4BAQAIgZ4BCQACAAcB"
    "gZkBAQAChtUBAQADgZoBAQAEgZsBAgAFgZEBBgAGgZEBAQAHhkQBBAA",
    "bakunin",
    "1071-1-1 431-1-3 431-1-5 429-1-2 416-1-6 1603-1-1 414-1-1 414-1-9 | 409-1-1 1749-1-1 410-1-1 411-1-2"
    " 401-1-6 401-1-1 1604-1-4",
    300,
)
BAHRAM = Shared(  # layout 0, with Markers
    "gZIQaGFzc2Fzc2luLWJhaHJhbQCBLAIBAAoBgVEBBAACgVEBAgADgS0BDgAEgT0BAQAFgT4BAQAGgUwBAQAHgwsBAQAIgwsBAQAJ"
    "gTgBBAAKgTgBBAACAAUBgU4BAQACgVQBBQADgVQBBQAEhgsBAwAFhgsBAwA%3D",
    "hassassin-bahram",
    "337-1-4 337-1-2 301-1-14 317-1-1 318-1-1 332-1-1 779-1-1 779-1-1 312-1-4 312-1-4 | 334-1-1 340-1-5 3"
    "40-1-5 1547-1-3 1547-1-3",
    296,
)
PHALANX = Shared(  # 200 points
    "gr4Nc3RlZWwtcGhhbGFueAdMaXN0IDEygMgBAQEACACCXQEBAACC0QEDAACCTAEDAACCTAECAACCTAEEAACCWQEDAACCYwGIYQAAglMBAQA%3D",
    "steel-phalanx",
    "605-1-1 721-1-3 588-1-3 588-1-2 588-1-4 601-1-3 611-1-2145 595-1-1",
    200,
)
CORREGIDOR = Shared(  # the newest layout, with three entries that our data lacks
    "gfYKY29ycmVnaWRvcgdMaXN0IDE2gSwCAQEACQCBpQEEAAAAgaUBBAAAAIdoAQkAAACBKAEBAAAAhg8AAQAAAIGLAQYAAACBlAEB"
    "AAAAgZQBAwAAAIEbAQEAAAIBAAUAgaoBAQAAAIF/AQIAAACHZQEBAAAAgSgBCgAAAIGaAQEAAA",
    "corregidor",
    "421-1-4 421-1-4 1896-1-9 296-1-1 1551-0-1 395-1-6 404-1-1 404-1-3 283-1-1 | 426-1-1 383-1-2 1893-1-1"
    " 296-1-10 410-1-1",
    179,
    3,
)
PANOCEANIA = Shared(  # the newest layout, padded
    "ZQpwYW5vY2VhbmlhB0xpc3QgMTiBLAEBAQADAAEBAQAAAAkBAwAAAIcQAQMAAA==",
    "panoceania",
    "1-1-1 9-1-3 1808-1-3",
    103,
)
ARIADNA = Shared(  # a unit's own options
    "gS0HYXJpYWRuYQEggSwBAQEAAgCF8gABAACF8gACAA%3D%3D",
    "ariadna",
    "1522-0-1 1522-0-2",
    72,
)
SHARED = NOMADS, SHASVASTII, BAKUNIN, BAHRAM, PHALANX, CORREGIDOR, PANOCEANIA, ARIADNA


def squad(*profiles, points=100):
    """The setting for a list of PanOceanian profiles."""
    return json.dumps({"faction": "panoceania", "points": points, "trooper": [{"like": like} for like in profiles]})


SQUAD = squad("1-1-10", "1-1-2", "1-1-6", "1-1-8", "trauma-doc", "machinist")
"""Four Fusiliers (a Lieutenant, an HMG, a Hacker and a Forward Observer), a Doctor and an Engineer."""


def squads(mission, text=SQUAD):
    """In a game with army lists, the settings that make a mission quick to play."""
    return {"army": text, "enemy_army": text} if mission.game.armies else {}


def code_of(*groups, faction=(101, "panoceania"), name="Patrol", points=300, layout=1, zeros=1, reinforcements=()):
    """The code of some groups, each of which is its entries' ids with spaces between."""

    def numbers(*values):
        return b"".join(bytes([n]) if n < 128 else (n + 2**15).to_bytes(2) for n in values)

    def text(words):
        return numbers(len(words.encode())) + words.encode()

    raw = numbers(faction[0]) + text(faction[1]) + text(name) + numbers(points, len(groups))
    for number, group in enumerate(groups, 1):
        raw += numbers(number, layout, *[number in reinforcements] * layout, len(group.split()))
        for place, entry in enumerate(group.split(), 1):
            raw += numbers(0 if layout else place, *map(int, entry.split("-")), *[0] * zeros)
    return base64.b64encode(raw).decode()


def shown(result):
    """The JSON that a command has printed."""
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
