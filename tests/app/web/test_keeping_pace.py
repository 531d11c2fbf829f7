"""A table that follows only what the page shows always matches OpFor's board."""

from itertools import cycle, product
from random import Random

import pytest
from pydantic_core import to_json

from opfor.app.service import visibility
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.web import instructions
from opfor.engine import find_mission
from opfor.engine.content.catalogue import missions
from opfor.engine.core import Mode
from opfor.engine.record.following import verify
from opfor.engine.record.log import Log
from opfor.engine.record.reading import parse_log
from opfor.engine.tactics.commands import Commands
from opfor.maps.errors import InputError
from support import own_box
from support.effort import FULL, set_up
from support.model_table import ModelTable

ONE_OF_EACH = ["zombie-country", "twister", "crossfire", "apocalypse", "dark-mist"]
GAMES = [*product((one.id for one in missions()), (False, True))] if FULL else [*zip(ONE_OF_EACH, cycle((True, False)))]


class Player:
    """Plays at random, and often fixes the board, undoes, takes a tie, refuses an order or restarts the server."""

    def __init__(self, mission, seed, stand_ins):
        log = Log.new(set_up(find_mission(mission), Mode.TABLE, stand_ins=stand_ins), seed)
        self.game, self.rng = GameInPlay(own_box.open_log(log, paced=True)), Random(seed)
        self.table, self.done = ModelTable(), []
        self.table.follow(self.game)

    def take_a_step(self):
        deeds = [self.go_on, self.fix, self.undo, self.redo, self.take_tie, self.refuse, self.restart]
        overrules = 4 if self._orders() else 0
        (deed,), version = self.rng.choices(deeds, [14, 2, 2, 1, overrules, overrules, 1]), self.game.version
        answers = deed == self.go_on and not self.game.session.is_between_orders
        try:
            deed()
        except InputError:
            assert self.game.version == version
        if self.game.version != version:
            self.done.append(deed.__name__)
            self.table.follow(self.game, answers)

    def go_on(self):
        session = self.game.session
        if instructions.news(self.game)["needsNext"]:
            session.move_on()
        elif isinstance(session.question, Commands) and session.question.finish and self.rng.random() < 0.3:
            session.answer(session.question.finish)
        elif session.question:
            option = own_box.next_answer(session, self.rng)
            session.answer(option) if option else session.leave_to_chance()

    def fix(self):
        world = self.game.world
        if figures := [figure for figure in world.on_board() if len(figure.footprint) == 1 and not world.board.free]:
            figure = self.rng.choice(figures)
            free = [at for at in world.board.graph[figure.at] if at not in world.occupied] or [figure.at]
            fixes = [f"put {figure.id} {self.rng.choice(free)}"] * 3 + [f"wound {figure.id}"]
            self.game.session.correct(self.rng.choice(fixes + [f"door {door}" for door in sorted(world.closed)[:1]]))

    def undo(self):
        self.game.session.undo()

    def redo(self):
        self.game.session.redo()

    def take_tie(self):
        if tied := [decision for order in self._orders() for decision in order if decision["ties"]]:
            decision = self.rng.choice(tied)
            self.game.session.take_tie(self._entry(decision), decision["ties"][0][0])

    def refuse(self):
        if orders := self._orders():
            self.game.session.refuse(self._entry(self.rng.choice(orders)[0]))

    def restart(self):
        before = instructions.news(self.game), self.game.version
        log = parse_log(self.game.log.lines().encode()).log
        self.game = GameInPlay(own_box.open_log(log, paced=True))
        after = instructions.news(self.game), self.game.version
        assert to_json(after) == to_json(before)
        self.done.append("restart")

    def _orders(self):
        news = instructions.news(self.game)
        return [passage["decisions"] for passage in news["old"] + news["new"] if passage["decisions"]]

    def _entry(self, decision):
        return visibility.entry_numbered(self.game.log, decision["entry"])


@pytest.mark.parametrize(("mission", "stand_ins"), GAMES)
def test_a_table_that_follows_the_page_matches_it(mission, stand_ins):
    player = Player(mission, seed=1 + stand_ins, stand_ins=stand_ins)
    for _ in range(300 if FULL else 28):
        player.take_a_step()
    assert verify(player.game.log) is None
    assert {"go_on", "undo", "restart"} <= set(player.done)
