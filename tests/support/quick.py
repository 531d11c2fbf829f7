"""Quick play for tests: a game, a player who reports at random, and a way to type at it."""

from random import Random

from opfor.ai.loading import quick_seat
from opfor.ai.seats import Seats
from opfor.app.service.narration import narrate
from opfor.engine import find_mission
from opfor.engine.core import Mode
from opfor.engine.core.events import CardDealt
from opfor.engine.record.log import Log, events_of
from opfor.engine.record.session import Session
from opfor.engine.tactics.reports import Reports


class Quick:
    """A quick game with OpFor's stand-ins. Every question but the player's reports gets its usual answer."""

    def __init__(self, mission, seed=1, side=None, real=(), stand_ins=True, policy="cards", facts=None):
        mission = (find_mission(mission) if isinstance(mission, str) else mission).played_as(side)
        log = Log.new(mission.setup(Mode.QUICK, facts=facts, real=real, stand_ins=stand_ins), seed)
        self.session = Session(log, Seats({mission.info.opponent: quick_seat(policy, log.setup)}, seed))

    @property
    def world(self):
        return self.session.pause.world

    @property
    def question(self):
        return self.session.question

    @property
    def events(self):
        logged = (event for entry in self.session.log.timeline() for event in events_of(entry))
        return [*logged, *self.session.pause.events]

    @property
    def cards(self):
        return [event for event in self.events if isinstance(event, CardDealt)]

    @property
    def story(self):
        """Everything that the player has been told, as one text."""
        return "\n".join(passage.text for passage in narrate(self.events, self.world))

    def until(self, stop):
        """Give the usual answer until `stop(question)` holds, or the game is over."""
        for _ in range(2000):
            if not (question := self.question) or stop(question):
                return self
            self.session.answer(question.default or question.options[0])
        raise AssertionError("that never came")

    def my_phase(self, turn=1):
        return self.until(lambda asked: asked.key == "reports" and self.world.turn >= turn)

    def type(self, *lines):
        for line in lines:
            self.session.answer(self.question.read(line))
        return self


def play_on(session, inputs, seed=0):
    """Answer at random, and return the questions. Reports grow likelier as the game goes on, so that it ends."""
    rng, asked = Random(seed), []
    while (question := session.question) and len(asked) < inputs:
        asked.append(question)
        if question.side is None and (not question.options or rng.random() < 0.3):
            session.leave_to_chance()
        elif not isinstance(question, Reports):
            usual = question.default if question.kind == "sheet" or rng.random() < 0.5 else None
            session.answer(usual or rng.choice(question.options))
        elif question.reports and rng.random() < min(0.7, 0.25 + session.world.turn / 20):
            verb = rng.choice(list(dict.fromkeys(report.do for report in question.reports)))
            session.answer(rng.choice([report for report in question.reports if report.do == verb]))
        else:
            session.answer(rng.choice(question.finishes))
    return asked
