"""A staged scene in a real mission: a board, some figures, scripted dice and typed lines."""

from collections import deque

from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.app.service.narration import narrate
from opfor.engine import find_mission
from opfor.engine.content.mission import mission_of
from opfor.engine.core import YOURS, Answer, Figure, Mode, Option, Setup, World, later
from opfor.engine.core.data import Fact
from opfor.engine.core.dice import Roll, rolled
from opfor.engine.core.questions import CHANCE, PLAYER
from opfor.engine.core.state import TURN_SCOPE, Recorder, State, Step
from opfor.engine.core.steps import advance
from opfor.engine.core.trackers import KEPT
from opfor.engine.games.incursion.rules.deck import rebuild
from opfor.engine.games.incursion.rules.phase.activation import action_phase
from opfor.engine.tactics import corrections
from opfor.engine.tactics.sheets import Confirmation
from support.boards import grid
from support.toy import skip_idle

CORRIDOR = "############ #..........# ############"
BEND = "######### #.......# #######.# #.......# #########"
HALL = "....... ....... ....... ....... ......."


class Scene(Recorder):
    """A figure is written "ID TYPE LOCATION [FACING] [KEY=VALUE...]". With no `board`, the mission's own is used.

    The game pauses where the scripted dice or cards run out, so no test passes by luck.
    """

    def __init__(self, mission, board=None, figures=(), *, mode=Mode.SCREEN, values=None, facts=None, side=None):
        mission = find_mission(mission).played_as(side)
        boards = (mission.fit(board), *mission.boards[1:]) if board else mission.boards
        data = mission.data.with_facts({key: Fact(value, YOURS) for key, value in (facts or {}).items()})
        blank = World.blank(Setup(mission.info, data, boards, mode, (), mission.rules, mission))
        placed = {figure.id: figure for figure in (_figure(blank, text) for text in figures)}
        values = {**blank.values, "turn": 1 if figures else 0, **(values or {})}
        self.world = World(blank.setup, data, placed, values, boards[values.get("map", 0)].closed)
        self.state, self.question, self.events = State(self.world), None, []
        self.dice, self.cards = deque(), deque()
        self.box, self.sheets, self._at_sheet = None, [], []
        self.against("standard")

    def by_the_box(self, real=None):
        """Play on by the player's own box, and answer each sheet: the `real` values, and otherwise ours."""
        self.box, self.world = real or {}, self.world.with_values({KEPT.name: ()})
        return self

    def against(self, policy):
        mission, opponent = mission_of(self.world), self.world.setup.info.opponent
        self._seats = Seats({opponent: seat_for(policy, mission, opponent)}, seed=0)
        return self

    def stepped(self, step, before, after, events):
        self.events += events

    def roll(self, *faces):
        self.dice += faces
        return self

    def draw(self, *cards):
        self.cards += cards
        return self

    def run(self, step, *args):
        """Run one step, and all that follows from it, as part of the current turn."""
        self._last_turn = self.world.turn
        return self._go(State(self.world, (later(lambda draft: draft.within(TURN_SCOPE, Step(step, args))),)))

    def next_turn(self):
        self._last_turn = self.world.turn + 1
        return self._go(State(self.world))

    def moment(self, name):
        return self.run(lambda draft: draft.reach(name))

    def type(self, *lines):
        for line in lines:
            is_correction = line.partition(" ")[0] in corrections.VERBS
            given = corrections.read(self.world, line) if is_correction else Answer(self.question.read(line), PLAYER)
            if isinstance(self.question, Confirmation):
                self._at_sheet = [given]
                self._go(self.state)
            else:
                self._go(self.state._replace(inputs=(*self.state.inputs, given)))
        return self

    def __getitem__(self, figure_id):
        return self.world.figures[figure_id]

    def value(self, name):
        return self.world[self.world.rules.trackers[name]]

    def of_type(self, kind):
        return [figure for figure in self.world.in_play() if figure.type == kind]

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def told(self):
        return " ".join(p.text for passage in narrate(self.events, self.world) for p in (passage, *passage.results))

    def _answer(self, question, draft):
        if isinstance(question, Confirmation) and self._at_sheet:
            return self._at_sheet.pop()
        if isinstance(question, Confirmation) and self.box is not None:
            self.sheets += [question] * (question.key not in [sheet.key for sheet in self.sheets])
            changes = {key: str(value) for key, value in self.box.items() if key in question.values}
            return Answer(question.answer_with(changes), PLAYER)
        if isinstance(question, Roll):
            enough = len(self.dice) >= question.count > 0
            return Answer(rolled([self.dice.popleft() for _ in range(question.count)]), CHANCE) if enough else None
        if question.side is None:
            return Answer(Option("drew", (self.cards.popleft(),)), CHANCE) if self.cards else None
        return skip_idle(question, draft) or self._seats(question, draft)

    def _go(self, state):
        self.state, self.world, self.question, *_ = advance(state, self._answer, self, last_turn=self._last_turn)
        return self


class Stage(Scene):
    """A scene of Incursion. `board` is a grid, with a space between its rows."""

    def __init__(
        self, mission, board=None, figures=(), *, mode=Mode.SCREEN, values=None, facts=None, side=None, **table
    ):
        board = board and grid(board, **table)
        super().__init__(mission, board, figures, mode=mode, values=values, facts=facts, side=side)

    def with_deck(self):
        return self.run(rebuild)

    def players_phase(self):
        return self.run(action_phase, self.world.setup.info.player)

    def opponents_phase(self):
        return self.run(action_phase, self.world.setup.info.opponent)


def _figure(world, text):
    name, kind, at, *rest = text.split()
    facing = rest.pop(0) if world.facings else ""
    extras = {key: int(value) for key, value in (pair.split("=") for pair in rest)}
    stats = {key: extras.pop(key) for key in list(extras) if key in world.data.field_names("type")}
    label = next((member.name for member in mission_of(world).force if member.id == name), "")
    where = {"entry": at} if at in world.board.places else {"gone": at} if at.islower() else {"at": at}
    wounds, side = extras.pop("wounds", 0), world.data[f"type.{kind}.side"]
    return Figure(
        name,
        kind,
        side,
        facing=facing,
        name=label,
        wounds=wounds,
        stats=stats,
        marks={k: v for k, v in extras.items() if v},
        **where,
    )
