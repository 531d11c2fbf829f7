"""What one side knows, as arrays of numbers from 0 to 1. It is given no other side's secret, so it can tell none."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opfor.ai.view import View
from opfor.app.learning.actions import MAX_OPTIONS, at_least, on_offer, way_to_finish
from opfor.app.learning.columns import columns_of, other_mark_column, word_columns
from opfor.app.learning.ground import ground_of
from opfor.app.learning.options import Meaning, meaning_of
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.core.figures import NEUTRAL

MAX_FIGURES = 80
Row = dict[str, float]
Floats = NDArray[np.float32]


def encode(view: View, question: Question, *, max_options: int = MAX_OPTIONS) -> "Encoding":
    """A policy's question as `pettingzoo_env` would show it. `choices[action]` is the option for an action."""
    return Encoding(view.world, view.side, question, at_least(2, "max_options", max_options))


class Encoding:
    """A side's observation. `question` is None unless that side has to decide. Each array is made when first read."""

    def __init__(self, world: World, side: str, question: Question | None, max_options: int) -> None:
        self._world, self._side, self._question, self._max_options = world.seen_by(side), side, question, max_options
        self._columns, self._ground = columns_of(mission_of(world)), ground_of(world.board)
        self._asked = world.figures.get(question.figure) if question else None
        self._enemies = world.enemies(side)
        self.choices: Sequence[Option] = on_offer(question, max_options) if question else ()
        """The option that each action stands for."""

    @property
    def columns(self) -> dict[str, list[str]]:
        """The names of each array's columns."""
        known = self._columns
        return {"observation": list(known.state), "figures": list(known.figure), "options": list(known.option)}

    def arrays(self) -> dict[str, NDArray[Any]]:
        """The environment's observation, in fresh arrays."""
        names = "observation", "figures", "options", "action_mask"
        return {name: getattr(self, name).copy() for name in names}

    @cached_property
    def action_mask(self) -> NDArray[np.int8]:
        return (np.arange(self._max_options) < len(self.choices)).astype(np.int8)

    @cached_property
    def observation(self) -> Floats:
        """The state of the game, and the kind of question."""
        world, friends = self._world, self._world.on_board(self._side)
        row: Row = {
            "is_player": self._side == world.setup.info.player,
            "turn": min(1, world.turn / max(1, mission_of(world).last_turn or mission_of(world).spec.turn_cap)),
            "friends": _amount(len(friends)),
            "enemies": _amount(len(self._enemies)),
            "friends_health": _amount(sum(map(self._health, friends))),
            "enemies_health": _amount(sum(map(self._health, self._enemies))),
            "closed_doors": len(world.closed) / max(1, len(world.board.doors), len(world.closed)),
        }
        for name in self._columns.trackers:
            value = world.values.get(name, world.rules.trackers[name].default)
            size = len(value) if isinstance(value, tuple) else value if isinstance(value, int | float) else bool(value)
            row[f"tracker:{name}"] = _amount(size)
        if question := self._question:
            row |= dict.fromkeys(("to_decide", f"kind:{question.kind}", *word_columns(question.key.split(":")[0])), 1)
        state: Floats = _table([row], 1, self._columns.state)[0]
        return state

    @cached_property
    def figures(self) -> Floats:
        """A row for each figure in play."""
        return _table(map(self._figure_row, self._listed), MAX_FIGURES, self._columns.figure)

    @cached_property
    def options(self) -> Floats:
        """A row for each of the `choices`."""
        return _table(map(self._option_row, self.choices), self._max_options, self._columns.option)

    # Figures

    @cached_property
    def _listed(self) -> list[Figure]:
        """Those on the board come first, so that it is those still to enter that find no room."""
        return sorted(self._world.in_play(), key=lambda figure: (not figure.at, figure.side != self._side))[
            :MAX_FIGURES
        ]

    @cached_property
    def _rows(self) -> dict[str, float]:
        return {figure.id: number / MAX_FIGURES for number, figure in enumerate(self._listed, 1)}

    def _health(self, figure: Figure) -> int:
        return max(0, int(self._world.base(figure, self._world.setup.info.health)) - figure.wounds)

    def _is_enemy(self, figure: Figure) -> bool:
        return figure.side not in (self._side, NEUTRAL)

    def _figure_row(self, figure: Figure) -> Row:
        world = self._world
        row: Row = {"present": 1, f"type:{figure.type}": 1, "health": _amount(self._health(figure))}
        row |= {"friend": figure.side == self._side, "enemy": self._is_enemy(figure), "asked": figure == self._asked}
        if figure.at:
            row["on_board"], (row["x"], row["y"]) = 1, self._ground.point(figure.at)
        if figure.facing in world.facings:
            angle = math.radians(world.facings[figure.facing])
            north, east = round(math.cos(angle), 6), round(math.sin(angle), 6)
            row |= {"north": max(0, north), "east": max(0, east), "south": max(0, -north), "west": max(0, -east)}
        for stat in self._columns.stats:
            if (value := world.base(figure, stat)) and isinstance(value, int | float):
                row[f"stat:{stat}"] = _amount(value)
        for mark, count in figure.marks.items():
            column = f"mark:{mark}" if mark in world.setup.info.marks else other_mark_column(mark)
            row[column] = max(row.get(column, 0), _amount(count))
        return row

    # Options

    def _option_row(self, option: Option) -> Row:
        assert self._question
        meaning = meaning_of(option, self._world, self._side, self._asked)
        row: Row = {"finishes": option == way_to_finish(self._question), "parts": _amount(1 + len(option.then))}
        for part in (option, *option.then):
            known = f"do:{part.do}" in self._columns.option
            row |= dict.fromkeys([f"do:{part.do}"] if known else word_columns(part.do), 1)
        for word in meaning.words:
            row |= dict.fromkeys(word_columns(word), 1)
        for role, figure in (("figure", meaning.figure), ("target", meaning.target)):
            if figure:
                row[f"{role}_row"], row[f"{role}:{figure.type}"] = self._rows.get(figure.id, 0), 1
                row[f"{role}_health"] = _amount(self._health(figure))
        row["target_is_enemy"] = bool(meaning.target and self._is_enemy(meaning.target))
        if meaning.odds:
            row["chance_to_wound"] = min(1, max(0, 1 - meaning.odds[0]))
            row["mean_wounds"] = _amount(sum(wounds * chance for wounds, chance in enumerate(meaning.odds)))
        return row | self._aim(meaning) | self._end(meaning)

    def _aim(self, meaning: Meaning) -> Row:
        if not meaning.aim:
            return {}
        (x, y), there = self._ground.point(meaning.aim), self._world.at(meaning.aim)
        return {
            "aim_x": x,
            "aim_y": y,
            "range": _amount(self._world.board.distance(meaning.at, meaning.aim)) if meaning.at else 0,
            "enemies_at_aim": _amount(sum(map(self._is_enemy, there))),
            "friends_at_aim": _amount(sum(figure.side == self._side for figure in there)),
        }

    def _end(self, meaning: Meaning) -> Row:
        """Where an option ends, and how that compares with where its figure stands."""
        figure, at, board, ground = meaning.figure, meaning.at, self._world.board, self._ground
        if not at:
            return {}
        start, (x, y), enemies = figure.at if figure else None, ground.point(at), self._landmarks["enemy"]
        row: Row = {"on_board": 1, "x": x, "y": y, "faces_enemy": ground.facing_toward(at, meaning.facing, enemies)}
        if figure and start:
            row["moved"] = _amount(board.distance(start, at))
            if meaning.facing != figure.facing:
                row["turns_to_enemy"] = max(0, row["faces_enemy"] - ground.facing_toward(at, figure.facing, enemies))
        if self._enemies:
            nearest = min((enemy.location for enemy in self._enemies), key=lambda there: board.distance(at, there))
            row["enemy_in_sight"] = board.sees(at, nearest, self._world.closed)
        for name, locations in self._landmarks.items():
            distance = ground.distance_to(locations)
            row[f"near:{name}"] = 1 - _amount(after := distance(at))
            if start and start != at and math.isfinite(gain := distance(start) - after):
                row[f"toward:{name}"], row[f"away:{name}"] = _amount(gain), _amount(-gain)
        friends = (other for other in self._friends if not figure or other.id != figure.id)
        row["near_friend"] = 1 - _amount(min((board.distance(at, f.location) for f in friends), default=math.inf))
        return row

    @cached_property
    def _friends(self) -> list[Figure]:
        return self._world.on_board(self._side)

    @cached_property
    def _landmarks(self) -> dict[str, frozenset[str]]:
        """The locations of the enemy, and of each of the mission's places and areas that is on this board."""
        world, found = self._world, {}
        for pattern in self._columns.places:
            found[f"place:{pattern}"] = frozenset(at for name in world.places(pattern) for at in world.place(name))
        for name in self._columns.areas:
            found[f"area:{name}"] = frozenset(filter(world.board.has, world.values.get(name, ())))
        enemies = frozenset(enemy.location for enemy in self._enemies)
        return {"enemy": enemies} | {name: locations for name, locations in found.items() if locations}


def _amount(number: float) -> float:
    """A count or a distance on a scale of 0 to 1, on which 4 is a half. A number below 0 counts as 0."""
    return 1 - 4 / (4 + number) if number > 0 else 0


def _table(rows: Iterable[Row], height: int, columns: Mapping[str, int]) -> Floats:
    """Some rows, and zeros below them. A name with no column, such as a type from another mission, is left out."""
    table = np.zeros((height, len(columns)), np.float32)
    for line, row in zip(table, rows, strict=False):
        for name, value in row.items():
            if value and name in columns:
                line[columns[name]] = value
    return table
