"""A game with no rules of its own, for testing the engine. A test gives it a turn and some hooks."""

from opfor.engine.content.game import Game
from opfor.engine.content.mission import Mission
from opfor.engine.core import PRINTED, Answer, Mode, Rules, World
from opfor.engine.core.data import Data
from opfor.engine.core.questions import PLAYER, Correction
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.state import Recorder, State
from opfor.engine.core.steps import advance
from opfor.engine.tactics import corrections
from support.boards import grid

DATA = {
    "fields": {"type": {"life": {"label": "life", "low": 1}, "speed": {"label": "speed"}}, "rules": {}},
    "type": {
        "hero": {"name": "Hero", "side": "good", "printed": {"life": 2, "speed": 3}},
        "rat": {"name": "Rat", "side": "evil", "stand-in": {"life": 1, "speed": 2}},
    },
}


class Toy(Game):
    id, title, health = "toy", "Toy", "life"

    def __init__(self, turn):
        self.sides, self.rules, self._turn = {"good": "Good", "evil": "Evil"}, Rules(), turn
        self.data = Data({}, {}).with_bundled(DATA)

        @self.rules.at(SET_UP, source=PRINTED)
        def set_out(draft):
            draft.spawn("hero", at="A1", facing="E", id="hero", name="Hero")
            draft.spawn("rat", at="E1", facing="W", id="rat")

    def play_turn(self, draft):
        draft.then(self._turn)

    opponent_turn = play_turn


def toy_setup(turn, rules=None, mode=Mode.SCREEN, real=(), cards=None):
    spec = {"title": "Toy", "player": "good", "opponent": "evil", "card": cards or {}}
    mission = Mission(Toy(turn), "toy", spec, rules or Rules())
    mission.boards = (grid("..... .....", doors=[{"between": ["B2", "C2"]}]),)
    return mission.setup(mode, real=real)


def skip_idle(question, draft):
    return Answer(question.default, PLAYER) if question.key == "idle" else None


class Bench(Recorder):
    """Runs one turn, pausing at every question."""

    def __init__(self, turn, rules=None, **options):
        self.events = []
        self._go(State(World.blank(toy_setup(turn, rules, **options))))

    def stepped(self, step, before, after, events):
        self.events += events

    def type(self, *lines):
        for line in lines:
            if line.split()[0] in corrections.VERBS:
                given: Answer | Correction = corrections.read(self.world, line)
            else:
                given = Answer(self.question.read(line), PLAYER)
            at_sheet = [given] * (self.question.kind == "sheet")
            self._go(self.state._replace(inputs=(*self.state.inputs, *[given] * (not at_sheet))), at_sheet)
        return self

    def _go(self, state, at_sheet=()):
        def answer(question, draft):
            return at_sheet.pop() if at_sheet and question.kind == "sheet" else skip_idle(question, draft)

        self.state, self.world, self.question, self.pending, _ = advance(state, answer, self, last_turn=1)
