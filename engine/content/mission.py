"""A mission is data plus a few hooks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from fnmatch import fnmatchcase
from functools import cache, cached_property
from importlib import import_module
from typing import Any, cast

from opfor.engine.content import real_map
from opfor.engine.content.game import Game
from opfor.engine.content.schedule import scheduled
from opfor.engine.core import Draft, Mode, Rules, Setup, World
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.dice import OTHER_DRAWS, OTHER_ROLLS
from opfor.engine.core.events import Corrected
from opfor.engine.core.figures import MARK_NAMES
from opfor.engine.core.rules import TURN_PLAY, TURN_RESUME, Hook
from opfor.engine.core.setup import MissionInfo
from opfor.engine.core.sources import Source
from opfor.engine.core.trackers import RESUME_AT, TURN, Area, Tokens
from opfor.engine.tactics import corrections, declared_sight, effects, overruling, reports, sheets
from opfor.engine.tactics.effects import check_names
from opfor.engine.tactics.positions import CATCH_UP, END, UNDER_WAY, fill_in_by_the_box
from opfor.maps.board import Board
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import read_toml, validated
from opfor.maps.formats.loading import load_board
from opfor.maps.names import pick, slug

_DATA_SECTIONS = ("fields", "rules", "type", "card", "deck", "ability")


class Mission:
    """A mission of a game, with the player on one side. `document` is its file."""

    text = ""
    """For an owner's mission, the text of its file, which a log keeps."""
    has_own_board = False
    """True for an owner's mission whose file has its board."""

    def __init__(self, game: Game, name: str, document: Mapping[str, Any], special_rules: Rules) -> None:
        self.game, self.name = game, name
        self.id = f"{game.id}/{name}"
        with located(self.id):
            self.spec = spec = validated(game.spec, game.complete_mission(document))
        self.special_rules = special_rules + scheduled(game, spec)
        self.title, self.label, self.source, self.force = spec.title, spec.label, spec.source, spec.force
        MARK_NAMES.update(game.terms.marks, spec.marks)

    @property
    def goal(self) -> str:
        """The player's goal."""
        return self.spec.goals.get(self.spec.player) or self.spec.goal

    @property
    def aliases(self) -> list[str]:
        if not self.label:
            return []
        *words, number = slug(self.label).split("-")
        short = number, f"{words[-1]}-{number}", words[-1] + number, words[-1][0] + number, slug(self.label)
        return [*short, *(f"{self.game.id}-{alias}" for alias in short)]

    @property
    def last_turn(self) -> int | None:
        """The turn with which the mission's time runs out, if it has a limit."""
        timed = (way.turn for way in self.spec.victory if way.turn and not (way.hold or way.exited or way.points))
        return min(timed, default=self.spec.last_turn)

    @property
    def sides(self) -> list[str]:
        """The sides that the player may take, with the usual one first."""
        return [self.spec.player, *[self.spec.opponent] * self.spec.either_side]

    def played_as(self, side: str | None) -> Mission:
        """This mission with the player on a side."""
        if side in (None, self.spec.player):
            return self
        if len(self.sides) == 1:
            raise InputError(f"in {self.title} you can only be {self.info.called(self.spec.player)}.")
        labels = {slug(self.info.sides[name]): name for name in self.sides} | {name: name for name in self.sides}
        named = [name for name in self.sides if slug(side or "") in slug(f"{name} {self.info.sides[name]}").split("-")]
        chosen = named[0] if len(named) == 1 else labels[pick("side", side or "", labels, partial=True)]
        return self if chosen == self.spec.player else self._swapped

    @cached_property
    def _swapped(self) -> Mission:
        other = copy(self)
        other.spec = self.spec.model_copy(update={"player": self.spec.opponent, "opponent": self.spec.player})
        vars(other).pop("info", None)
        vars(other)["_swapped"] = self
        return other

    @cached_property
    def rules(self) -> Rules:
        rules = corrections.rules + effects.rules + sheets.rules + overruling.rules + declared_sight.rules
        rules += reports.rules + self.game.rules_for(self.spec, self.special_rules)
        rules.moments[TURN_PLAY] = [Hook(self.game.play_turn, self.source)]
        rules.moments[TURN_RESUME] = [Hook(_catch_up, self.source), Hook(_resume_turn, self.source)]
        return rules

    @cached_property
    def _quick_rules(self) -> Rules:
        return self.rules.for_quick_play()

    def rules_in(self, mode: Mode) -> Rules:
        return self._quick_rules if mode is Mode.QUICK else self.rules

    @cached_property
    def data(self) -> Data:
        data = self.game.data.with_bundled(real_map.counts(self.spec))
        return data.with_bundled({name: getattr(self.spec, name) for name in _DATA_SECTIONS})

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        """The bundled stand-in boards, in the order they are played."""
        return tuple(self.fit(load_board(self.game.folder / "boards" / f"{name}.toml")) for name in self.spec.maps)

    @cached_property
    def info(self) -> MissionInfo:
        trackers, terms = self.rules.trackers.values(), self.game.terms
        terms = terms._replace(
            marks={**terms.marks, **self.spec.marks},
            rolls={**terms.rolls, OTHER_ROLLS: "Other rolls" if terms.rolls else "Rolls"},
            decks={**terms.decks, OTHER_DRAWS: "Other draws" if terms.decks else "Draws"},
        )
        return MissionInfo(
            id=self.id,
            title=self.title,
            player=self.spec.player,
            opponent=self.spec.opponent,
            sides={**(self.game.sides if self.spec.player in self.game.sides else {}), **self.spec.sides},
            health=self.game.health,
            areas={t.name: t.mark for t in trackers if isinstance(t, Area)},
            trackers={tracker.name: tracker.label for tracker in trackers if tracker.label}
            | {TURN.name: terms.turn.capitalize()},
            secrets={tracker.name: tracker.owner for tracker in trackers if tracker.owner},
            places=self.spec.places,
            tokens=tuple(tracker.name for tracker in trackers if isinstance(tracker, Tokens)),
            roster=self.spec.roster,
            fixtures=self.spec.fixtures,
            **terms._asdict(),
        )

    def names_in(self, data: Data) -> dict[str, list[str]]:
        """What each key of an effect may name, with the owner's own types."""
        return effects.names(self.rules, data, self.info)

    def source_of(self, board: Board) -> Source:
        return Source.STAND_IN if board in self.boards and not self.has_own_board else Source.YOURS

    def fit(self, board: Board) -> Board:
        """The board with the places blocked that this mission makes impassable."""
        if board.kind != self.game.board_kind:
            raise InputError(f"{board.name}: is a board of {board.noun}s, which {self.game.title} is not played on.")
        board.check_playable()
        board = self.game.add_mission_terrain(self.spec, board)
        return board.blocking(name for name in board.places if (place := self.info.place(name)) and place.blocked)

    def missing_places(self, board: Board, number: int) -> list[str]:
        """The places that a board lacks to serve as the mission's map `number`, from 1."""
        return [
            pattern
            for pattern, place in self.info.places.items()
            if not place.optional and number in (place.maps or (number,))
            if not any(fnmatchcase(name, pattern) for name in board.places)
        ]

    def check_board(self, board: Board) -> list[str]:
        """The game's own reasons that a board cannot be used, although it has every place."""
        setup = Setup(self.info, self.data, (board,), Mode.SCREEN, (), self.rules, self)
        return self.game.check_board(World.blank(setup))

    def setup(
        self,
        mode: Mode = Mode.SCREEN,
        *,
        boards: Sequence[Board] = (),
        facts: Mapping[str, Fact] | None = None,
        real: Sequence[str] = (),
        stand_ins: bool = False,
    ) -> Setup:
        """`boards` replace the bundled ones, from the first. `facts` replace the bundled numbers."""
        fitted = tuple(map(self.fit, boards))
        if mode is Mode.QUICK:
            if boards:
                raise InputError("quick play takes no board. To play on yours, use --mode table.")
            fitted = (real_map.no_board(self.spec, self.info),) * max(1, len(self.spec.maps))
        elif mode is not Mode.POSITION:
            if len(boards) > len(self.boards):
                raise InputError(f"{self.title} is played on {len(self.boards)} map(s), not {len(boards)}.")
            for number, board in enumerate(boards, 1):
                if missing := self.missing_places(fitted[number - 1], number):
                    listed = ", ".join(f"{name} ({self.info.places[name].label})" for name in missing)
                    raise InputError(f"{board.name}: {self.title} needs these under [board.places]: {listed}.")
                if board not in self.boards and (found := self.check_board(board)):
                    raise InputError(f"{board.name}: {' '.join(found)}")
            fitted += self.boards[len(boards) :]
        data = self.data.with_facts(facts or {})
        check_names(data, self.names_in(data))
        data = data.with_facts(self.game.complete_facts(self.spec, self.name, data))
        topics = ("dice", "cards", *self.info.rolls, *self.info.decks)
        real = tuple(pick("kind of roll or deck", topic, topics, partial=True) for topic in real)
        return Setup(self.info, data, fitted, mode, real, self.rules_in(mode), self, stand_ins and mode.at_table)


def mission_of(game: World | Setup) -> Mission:
    """The mission that is being played."""
    return cast(Mission, (game if isinstance(game, Setup) else game.setup).mission)


def _catch_up(draft: Draft) -> None:
    fill_in_by_the_box(draft)
    draft.reach(CATCH_UP)
    draft.then(Draft.emit, Corrected(""))  # so that the rules react to the table as they would to a corrected one


def _resume_turn(draft: Draft) -> None:
    stage = draft[RESUME_AT]
    draft.set(RESUME_AT, "")
    draft.set(UNDER_WAY, stage == draft.setup.info.player)
    if stage != END:
        mission_of(draft).game.resume_turn(draft, stage)


@cache
def bundled_missions(game: Game) -> list[Mission]:
    """The missions in a game's package, in the order of its book."""
    missions = []
    for path in (game.folder / "missions").glob("*.toml"):
        scripted = path.with_suffix(".py").exists()
        rules = import_module(f"{game.package}.missions.{path.stem}").mission if scripted else Rules()
        missions.append(Mission(game, path.stem.replace("_", "-"), read_toml(path), rules))
    return sorted(missions, key=lambda mission: (mission.spec.number, mission.label))
