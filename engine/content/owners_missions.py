"""Missions that an owner writes from data alone, in the `missions` folder."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field

from opfor.engine.content.board_checks import faults
from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.mission_spec import MOST_POINTS, OBJECTIVE, WANTS, Arrival, Count, Happening, Victory
from opfor.engine.content.overrides import read_overrides
from opfor.engine.content.own_entries import outlines
from opfor.engine.content.owner import read_data_file
from opfor.engine.core import YOURS, Rules
from opfor.engine.core.data import Data, Fact
from opfor.engine.tactics.effects import with_known_names
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, parse_toml, read_text, validated
from opfor.maps.formats.loading import board_from_dict, load_board
from opfor.maps.names import file_name, pick, slug

T = TypeVar("T", bound=Schema)


class _Member(Schema):
    type: str
    name: str = ""
    entry: str = ""
    at: str = ""
    copies: Count = 1


class MissionFile(Schema):
    format: Literal[1] = 1
    game: str
    title: Annotated[str, Field(min_length=1, max_length=80)]
    goal: str
    like: str = ""
    """The bundled mission whose sides and logic trees it borrows. By default, the one that a skirmish is like."""
    wants: str = ""
    """What the enemy is after. It then follows the behaviour cards for that, and not the trees of `like`."""
    exit: str = ""
    board: dict[str, Any] | None = None
    """With none, it is played in quick mode, on a board that is traced for it, or on the skirmishes' board."""
    force: Annotated[list[_Member], Field(max_length=50)] = Field(default_factory=list)
    event: Annotated[list[Happening], Field(max_length=50)] = Field(default_factory=list)
    victory: Annotated[list[Victory], Field(min_length=1, max_length=20)]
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
    coming = (arrival.type for event in spec.event for arrival in event.arrive)
    mentioned = (*(way.none_left for way in spec.victory), *(name for e in spec.event for name in (e.kill, e.target)))
    types = (*(member.type for member in spec.force), *coming, *(n for n in mentioned if n and n not in game.sides))
    named = [*(("type", text) for text in types), *(("card", text) for text in spec.deck)]
    if not (strange := [(section, text) for section, text in named if not _lineage(game.data, section, text)]):
        return {}
    added = outlines(read_data_file(game).general_facts(game)) | dict(game.migrate_types(types))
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
    with located("like"):
        like = bundled[pick("mission", spec.like or game.skirmish["like"], bundled, partial=True)]
    board = board_from_dict(spec.board, name) if spec.board else load_board(game.folder / "boards" / "skirmish.toml")
    places = {place: place for place in board.places}

    def place(text: str) -> str:
        """A place of the board. A mission with no board of its own may have any, and a free table gets the usual."""
        is_known = spec.board and not board.free
        return text and (board.entry(text) if is_known else places.setdefault(slug(text), slug(text)))

    if like.spec.player not in game.sides:
        raise InputError(f"like: {like.title} has sides of its own, so no mission can be like it.")
    force = []
    for number, member in enumerate(spec.force, 1):
        with located(f"force {number}"):
            if bool(member.entry) == bool(member.at):
                raise InputError("give either the 'entry' that it waits at, or the place that it stands 'at'.")
            where = {"entry" if member.entry else "at": place(member.entry or member.at)}
            kind = data.find("type", member.type)
            force.append({"type": kind, "id": slug(member.name), "name": member.name, "copies": member.copies, **where})
    names = _Names(game, data, [str(member["id"]) for member in force if member["id"]], place)
    events, victories = _checked("event", spec.event, names.event), _checked("victory", spec.victory, names.victory)
    with located("wants"):
        wants = spec.wants and pick("aim", spec.wants, WANTS)
        place(OBJECTIVE * (wants not in ("", "hunt")))
    with located("deck"):
        deck = {data.find("card", card): copies for card, copies in spec.deck.items()}
    with located("exit"):
        exit_by = place(spec.exit)
    coming = (arrival.type for event in events for arrival in event.arrive)
    table = {
        **like.spec.model_dump(include={"player", "opponent", *game.spec.borrowed}),
        "title": spec.title,
        "goal": spec.goal,
        "like": like.name,
        "wants": wants,
        "number": 1000,
        "source": YOURS,
        "force": force,
        "event": events,
        "victory": victories,
        "places": {**game.spec.owners_places, **{name: _labelled(name) for name in places}},
        "roster": list(dict.fromkeys([*(member["type"] for member in force), *coming])),
        "rules": {"exit_by": exit_by, "stand-in": dict(game.spec.owners_settings)},
        "deck": {"yours": deck},
    }
    mission = Mission(game, name, table, Rules())
    overrides = read_overrides(mission.data, {"rules": spec.rules})
    mission.data, mission.boards = mission.data.with_facts(dict(own_entries) | overrides), (mission.fit(board),)
    mission.has_own_board = bool(spec.board)
    for number, event in enumerate(mission.spec.event, 1):
        with located(f"event {number}: effects"):
            for effect in event.effects:
                with_known_names(effect, mission.names_in(mission.data))
    if spec.board and (found := faults(mission, 1, board)):
        raise InputError(f"board: {' '.join(found)}")
    return mission


def _labelled(place: str) -> dict[str, str]:
    label = place.replace("-", " ")
    return {"label": label if label[-1].isdecimal() else f"the {label}", "mark": place[0] + place[-1]}


def _checked(key: str, entries: Sequence[T], check: Callable[[T], T]) -> list[T]:
    found = []
    for number, entry in enumerate(entries, 1):
        with located(f"{key} {number}"):
            found.append(check(entry))
    return found


class _Names(NamedTuple):
    """Checks the names in events and victories, and spells each as the mission does."""

    game: Game
    data: Data
    ids: Sequence[str]
    place: Callable[[str], str]

    def side(self, text: str) -> str:
        return text and pick("side", text, self.game.sides)

    def figure(self, text: str) -> str:
        return slug(text) if slug(text) in ("", *self.ids, *self.game.sides) else self.data.find("type", text)

    def spelt(self, entry: T, /, **spellers: Callable[[str], str]) -> T:
        update: dict[str, Any] = {"source": YOURS} if "source" in type(entry).model_fields else {}
        for key, speller in spellers.items():
            with located(key):
                update[key] = speller(getattr(entry, key))
        return entry.model_copy(update=update)

    def arrival(self, arrival: Arrival) -> Arrival:
        return self.spelt(arrival, type=partial(self.data.find, "type"), entry=self.place)

    def event(self, event: Happening) -> Happening:
        if sum(map(bool, (event.turn or event.every, event.kill, event.enter, event.hold, event.word))) != 1:
            raise InputError("give exactly one of: turn (or every), kill, enter, hold, word.")
        if not (event.message or event.arrive or event.effects or event.points):
            raise InputError("give at least one of: message, arrive, effects, points.")
        aimed = (e["do"] for e in event.effects if e["do"] not in ("change", "spawn") and "types" not in e)
        if not (event.target or event.enter) and (do := next(aimed, "")):
            raise InputError(f"target: say whom the effect {do!r} is for.")
        event = event.model_copy(update={"arrive": _checked("arrive", event.arrive, self.arrival)})
        return self.spelt(event, kill=self.figure, target=self.figure, enter=self.place, hold=self.place, by=self.side)

    def victory(self, victory: Victory) -> Victory:
        if not (victory.turn or victory.exited or victory.none_left or victory.hold or victory.points):
            raise InputError("give at least one of: turn, exited, none_left, hold, points.")
        winner = partial(pick, "side", known=[*self.game.sides, MOST_POINTS])
        victory = self.spelt(victory, winner=winner, none_left=self.figure, hold=self.place)
        if victory.winner == MOST_POINTS and not victory.turn:
            raise InputError("turn: say after which turn the points are compared.")
        return victory
