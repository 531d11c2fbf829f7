"""With the player's own box, no stand-in changes the game until they have confirmed it."""

from collections import deque

import pytest

from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.engine.content.catalogue import missions
from opfor.engine.core import STAND_IN, World
from opfor.engine.core.state import Recorder, State
from opfor.engine.core.steps import advance
from opfor.engine.record.log import input_of
from support import own_box
from support.effort import FULL
from support.playing import snapshot

MISSIONS = [mission for mission in missions() if mission.info.confirms][:: 1 if FULL else 2]
ROUNDS = 6 if FULL else 1


class Boards(Recorder):
    """Plays a log's answers with another set-up, and keeps the board after every step that changes it.

    Where the enemy's logic is a rule, and not our judgement, it is asked afresh.
    """

    def __init__(self, log, setup):
        self.seen, mission = [], log.mission
        inputs = deque(entry for entry in log.timeline() if "key" in entry)
        is_scripted = mission.game.id == "flashpoint" or (mission.game.id == "incursion" and not mission.spec.muster)
        enemy = Seats({setup.info.opponent: seat_for("standard", mission, setup.info.opponent)}, log.header["seed"])

        def answer(question, draft):
            if not inputs:
                return None
            entry = inputs.popleft()
            assert question.key == entry["key"]
            return (is_scripted and enemy(question, draft)) or input_of(entry)

        advance(State(World.blank(setup)), answer, self)

    def stepped(self, step, before, after, events):
        self.seen.append((step.run.__name__, after.figures, after.values, after.closed))


@pytest.mark.parametrize("mission", MISSIONS, ids=lambda mission: mission.name)
def test_the_same_answers_give_the_same_boards_whatever_the_stand_ins_are(mission):
    both = [(), ("dice", "cards")]
    for real in both if FULL else [both[MISSIONS.index(mission) % 2]]:
        session = own_box.table_game(mission, real=real)
        own_box.play(session, ROUNDS, rolls_all=False)
        log = session.log
        ours, others = Boards(log, log.setup).seen, Boards(log, own_box.with_other_stand_ins(log.setup)).seen
        assert len(ours) > 20
        for one, other in zip(ours, others, strict=True):
            assert one == other
        assert snapshot(own_box.open_log(log)) == snapshot(session)


GOVERNED = {
    "free_second_shot": "the model's Two Gun or HMG",
    "the_point_passes": "point_passes",
    "clear_adrenaline": "adrenaline_clears",
    "nobody_is_left_standing": "it acts only on screen, or with nobody on the map",
    "tokens_are_restored": "reactions_each",
    "the_story_begins": "story",
    "check_for_completion": "story",
}
"""The rules of our making that have no switch on their hook, each with what the player confirms in its place."""


def test_every_rule_of_our_making_waits_for_a_switch_or_for_a_number():
    tables = (t for m in MISSIONS for t in (m.rules.moments, m.rules.reactions, m.rules.replacements))
    hooks = (hook for table in tables for hooks in table.values() for hook in hooks if hook.source is STAND_IN)
    unswitched = {hook.run.__name__ for hook in hooks if hook.run.__doc__ and not hasattr(hook.run, "__wrapped__")}
    assert unswitched == GOVERNED.keys()
