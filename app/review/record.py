"""The player's record, by mission and by the opponent's strength, from their saves."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from typing_extensions import TypedDict

from opfor.app.service import summaries


class RecordLine(TypedDict):
    """The games against one `opponent` in one mission. A game that both sides lose counts as `lost`."""

    game: str
    mission: str
    opponent: str
    won: int
    drawn: int
    lost: int
    unfinished: int


class PlayersRecord(TypedDict):
    """`totals` has a line for each opponent, with no mission. `left_out` counts the saves that are in no line."""

    missions: list[RecordLine]
    totals: list[RecordLine]
    left_out: int


def record(paths: Iterable[Path]) -> PlayersRecord:
    """Count the whole games that the player played against OpFor."""
    counts, left_out = defaultdict[tuple[str, str, str], Counter[str]](Counter), 0
    for summary in map(summaries.of_save, {path.resolve() for path in paths}):
        left_out += not summary.opponent
        for key in [(summary.game, summary.title, summary.opponent), ("", "", summary.opponent)] * bool(
            summary.opponent
        ):
            counts[key][summary.result] += 1
    lines: list[RecordLine] = [
        {
            "game": game,
            "mission": mission,
            "opponent": opponent,
            "won": count[summaries.WON],
            "drawn": count[summaries.DRAWN],
            "lost": count[summaries.LOST] + count[summaries.BOTH_LOST],
            "unfinished": count[""],
        }
        for (game, mission, opponent), count in sorted(counts.items())
    ]
    missions, totals = ([line for line in lines if bool(line["mission"]) == wanted] for wanted in (True, False))
    return {"missions": missions, "totals": totals, "left_out": left_out}
