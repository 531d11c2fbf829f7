"""The names of an observation's columns. They follow from the mission alone, so every game of it has the same."""

from functools import lru_cache
from zlib import crc32

from opfor.engine.content.mission import Mission
from opfor.engine.core.trackers import REAL, TURN
from opfor.engine.tactics.actions import GO

_WORD_COLUMNS, _MARK_COLUMNS = 32, 8
_NUMBERS = ("number", "switch", "count")


class Columns:
    """`state`, `figure` and `option` give the place of each column by its name."""

    def __init__(self, mission: Mission) -> None:
        info, data = mission.info, mission.data
        self.trackers = sorted(info.trackers.keys() - {TURN.name, REAL.name})
        self.stats = sorted(stat for stat in data.field_names("type") if data.fields[f"type.{stat}"].kind in _NUMBERS)
        self.places, self.areas = sorted(info.places), sorted(info.areas)
        types = sorted(info.roster or data.entries("type"))
        words = [f"word:{number}" for number in range(_WORD_COLUMNS)]
        landmarks = ["enemy", *_each("place", self.places), *_each("area", self.areas)]

        self.state = _numbered(
            *("is_player", "turn", "friends", "enemies", "friends_health", "enemies_health", "closed_doors"),
            *_each("tracker", self.trackers),
            *("to_decide", "kind:activation", "kind:orders", "kind:choice", *words),
        )
        self.figure = _numbered(
            *("present", "friend", "enemy", "asked", "on_board", "x", "y", "north", "east", "south", "west", "health"),
            *_each("type", types),
            *_each("stat", self.stats),
            *_each("mark", sorted(info.marks)),
            *(f"other_mark:{number}" for number in range(_MARK_COLUMNS)),
        )
        self.option = _numbered(
            *("finishes", "parts"),
            *_each("do", sorted({GO, "activate", *mission.rules.actions})),
            *words,
            *("figure_row", "figure_health", *_each("figure", types)),
            *("target_row", "target_health", "target_is_enemy", *_each("target", types)),
            *("aim_x", "aim_y", "range", "enemies_at_aim", "friends_at_aim", "chance_to_wound", "mean_wounds"),
            *("on_board", "x", "y", "moved", "faces_enemy", "turns_to_enemy", "enemy_in_sight", "near_friend"),
            *(f"{measure}:{name}" for name in landmarks for measure in ("near", "toward", "away")),
        )


columns_of = lru_cache(16)(Columns)


def word_columns(word: str) -> tuple[str, str]:
    """The two columns that stand for a word with none of its own, such as a card. Few words share both."""
    first, second = divmod(crc32(word.encode()) % _WORD_COLUMNS**2, _WORD_COLUMNS)
    return f"word:{first}", f"word:{second}"


def other_mark_column(mark: str) -> str:
    """The column of a mark that the player is not shown, such as the action points that a figure has spent."""
    return f"other_mark:{crc32(mark.encode()) % _MARK_COLUMNS}"


def _each(prefix: str, names: list[str]) -> list[str]:
    return [f"{prefix}:{name}" for name in names]


def _numbered(*names: str) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}
