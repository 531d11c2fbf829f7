"""Missions that an owner writes from data alone, in the `missions` folder."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from opfor.engine.content.board_checks import faults
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.overrides import read_overrides
from opfor.engine.content.own_entries import outlines
from opfor.engine.content.owner import read_data_file
from opfor.engine.core import YOURS, Draft, Rules
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.events import Corrected, Exited, Killed
from opfor.engine.core.figures import EXITED
from opfor.engine.core.rules import TURN_END
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, parse_toml, read_text, validated
from opfor.maps.formats.loading import board_from_dict
from opfor.maps.names import file_name, pick, slug

Count = Annotated[int, Field(ge=1, le=99)]


class _Member(Schema):
    type: str
    name: str = ""
    entry: str = ""
    at: str = ""
    copies: Count = 1


class _Victory(Schema):
    """A way to win, once every condition given holds. One with `turn` or `hold` is checked as a turn ends."""

    winner: str
    why: str
    turn: Count | None = None
    exited: Count | None = None
    none_left: str = ""
    hold: str = ""

    def judge(self, draft: Draft, *event: object) -> None:
        theirs = [figure for figure in draft.figures.values() if figure.side == self.winner]
        if (
            draft.turn >= (self.turn or 1)
            and sum(figure.gone == EXITED for figure in theirs) >= (self.exited or 0)
            and not any(self.none_left in (figure.type, draft.kind(figure)) for figure in draft.in_play())
            and (not self.hold or any(figure.at in draft.place(self.hold) for figure in theirs))
        ):
            draft.finish(self.winner, self.why)


class MissionFile(Schema):
    format: Literal[1] = 1
    game: str
    title: Annotated[str, Field(min_length=1, max_length=80)]
    goal: str
    like: str
    """The bundled mission whose sides and logic trees it borrows."""
    exit: str = ""
    board: dict[str, Any]
    force: Annotated[list[_Member], Field(min_length=1, max_length=50)]
    victory: Annotated[list[_Victory], Field(min_length=1)]
    rules: dict[str, Any] = Field(default_factory=dict)
    deck: dict[str, Count] = Field(default_factory=dict)


def load_mission(path: Path, games: dict[str, Game], name: str = "") -> Mission:
    """The mission in a file. It is the same object for as long as the file says the same."""
    text = read_text(path)
    with located(path):
        return parse_mission(text, games, name or file_name(path.stem))


def parse_mission(text: str, games: dict[str, Game], name: str) -> Mission:
    """The mission that a file's text gives."""
    spec = _spec(text)
    game = games[pick("game", spec.game, games)]
    mission = _load(text, name, game, tuple(_own_entries(game, spec).items()))
    mission.text = text
    return mission


@lru_cache(64)
def _spec(text: str) -> MissionFile:
    return validated(MissionFile, parse_toml(text))


def _own_entries(game: Game, spec: MissionFile) -> dict[str, Fact]:
    """The outlines of the owner's own figures and cards that a mission names. If it names none, no file is read."""
    types = (*(member.type for member in spec.force), *filter(None, (victory.none_left for victory in spec.victory)))
    named = [*(("type", text) for text in types), *(("card", text) for text in spec.deck)]
    if not (strange := [(section, text) for section, text in named if not _lineage(game.data, section, text)]):
        return {}
    added = outlines(read_data_file(game).general_facts(game))
    data = game.data.with_facts(added)
    lineages = [(section, _lineage(data, section, text)) for section, text in strange]
    used = {f"{s}.{entry}" for s, found in lineages for entry in found if game.data.under(f"{s}.{found[-1]}")}
    return {key: fact for key, fact in added.items() if key.rpartition(".")[0] in used}


def _lineage(data: Data, section: str, text: str) -> list[str]:
    with suppress(InputError):
        return data.lineage(section, data.find(section, text))
    return []


@lru_cache(64)
def _load(text: str, name: str, game: Game, own_entries: tuple[tuple[str, Fact], ...]) -> Mission:
    spec, data = validated(MissionFile, parse_toml(text)), game.data.with_facts(dict(own_entries))
    bundled = {mission.name: mission for mission in bundled_missions(game)}
    if name in bundled:
        raise InputError(f"{game.title} already has a mission called {name}. Give this file another name.")
    like, board = bundled[pick("mission", spec.like, bundled, partial=True)], board_from_dict(spec.board, name)
    if like.spec.player not in game.sides:
        raise InputError(f"like: {like.title} has sides of its own, so no mission can be like it.")
    force = []
    for number, member in enumerate(spec.force, 1):
        with located(f"force {number}"):
            if bool(member.entry) == bool(member.at):
                raise InputError("give either the 'entry' that it waits at, or the place that it stands 'at'.")
            where = {"entry" if member.entry else "at": board.entry(member.entry or member.at)}
            kind = data.find("type", member.type)
            force.append({"type": kind, "id": slug(member.name), "name": member.name, "copies": member.copies, **where})
    places = {place: {"label": place.replace("-", " "), "mark": place[0] + place[-1]} for place in board.places}
    with located("deck"):
        deck = {data.find("card", card): copies for card, copies in spec.deck.items()}
    table = {
        **like.spec.model_dump(include={"player", "opponent", *game.spec.borrowed}),
        "title": spec.title,
        "goal": spec.goal,
        "like": like.name,
        "number": 1000,
        "source": YOURS,
        "force": force,
        "places": {**game.spec.owners_places, **places},
        "roster": list(dict.fromkeys(member["type"] for member in force)),
        "rules": {"exit_by": spec.exit and board.entry(spec.exit), "stand-in": dict(game.spec.owners_settings)},
        "deck": {"yours": deck},
    }
    mission = Mission(game, name, table, _victories(game, data, spec, list(board.places)))
    overrides = read_overrides(mission.data, {"rules": spec.rules})
    mission.data, mission.boards = mission.data.with_facts(dict(own_entries) | overrides), (board,)
    if found := faults(mission, 1, board):
        raise InputError(f"board: {' '.join(found)}")
    return mission


def _victories(game: Game, data: Data, spec: MissionFile, places: list[str]) -> Rules:
    rules = Rules()
    for number, victory in enumerate(spec.victory, 1):
        with located(f"victory {number}"):
            if not (victory.turn or victory.exited or victory.none_left or victory.hold):
                raise InputError("give at least one of: turn, exited, none_left, hold.")
            victory.winner = pick("side", victory.winner, game.sides)
            victory.none_left = victory.none_left and data.find("type", victory.none_left)
            victory.hold = victory.hold and pick("place", victory.hold, places)
        rules.at(TURN_END, source=YOURS)(victory.judge)
        if not (victory.turn or victory.hold):
            rules.on(Killed, Exited, Corrected, source=YOURS)(victory.judge)
        rules.note(f"The {game.sides[victory.winner]} win: {victory.why}", YOURS)
    return rules
