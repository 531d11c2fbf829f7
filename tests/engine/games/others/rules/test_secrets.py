"""The heroes do not learn the Sins player's hand or the Demon under the deck, and nobody learns the dice."""

import json
import re

from opfor.ai import Policy
from opfor.ai.loading import seat_for
from opfor.ai.playbook import look_ahead, standard_policy
from opfor.ai.seats import Seats
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.service.narration import narrate
from opfor.app.web import instructions
from opfor.app.web.open_games import OpenGame
from opfor.engine import find_mission
from opfor.engine.core import YOURS, Mode
from opfor.engine.core.data import Fact
from opfor.engine.record.log import Log
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import frames
from opfor.engine.record.session import Session
from support.others import Stage
from support.playing import run, view_of

MISSION = find_mission("others/apocalypse")
HARD = look_ahead(MISSION, "sins", budget=30)
CARDS = {"settings": {"sin_cards": True, "story": "ours"}, "objectives": ("E1",), "to_clear": 1, "task": 1}


def set_up(dice, policy="standard"):
    """A game at the table, at the heroes' first turn."""
    session = Session(
        Log.new(MISSION.setup(Mode.TABLE, stand_ins=True), dice), Seats({"sins": seat_for(policy, MISSION, "sins")}, 1)
    )
    while session.question.key != "hero turn":
        session.answer(session.question.default)
    return session


def test_the_hand_and_the_demon_under_the_deck_reach_no_screen_narration_reason_or_replay(tmp_path):
    session, path = set_up(1), tmp_path / "game.jsonl"
    session.correct("set level 1")
    values = session.pause.world.values
    assert (len(values["hand"]), len(values["demons-under"])) == (5, 1)
    secret = re.compile(
        "|".join(rf"\b{name.replace('-', '.')}\b" for name in values["hand"] + values["demons-under"]), re.I
    )

    typed = ["", "", "set level 1", "status", "story", "why", "options", "set hand none", "undo", "redo"]
    shown = run("play", "apocalypse", "--box", "stand-ins", "--seed", 1, "--save", path, typed=typed).output
    assert "The Sins player summons" in shown
    assert not secret.search(shown + run("replay", path).output + run("replay", path, "--json").output)
    for log in session.log, read_log(path).log:
        for frame in frames(log):
            assert {"hand", "demons-under"}.isdisjoint(frame.world.values)
            assert not secret.search(f"{frame.events} {narrate(frame.events, frame.world)}")

    # The page lists every type that can be added, so it is compared with that of a game with other secrets.
    def page(one):
        return len(secret.findall(json.dumps([OpenGame(GameInPlay(one)).state(), instructions.replay(one.log)])))

    others = (set_up(seed) for seed in range(2, 20))
    other = next(one for one in others if {*one.pause.world.values["hand"]} != {*values["hand"]})
    assert page(session) == page(other)


def decisions(stage, policies):
    view = view_of(stage.state, stage.question.side, stage.question.figure, stage.world)
    choices = [policy.choose(view, stage.question) for policy in policies]
    return dict(view.world.figures), view.world.values, stage.question.options, choices, view.fork().world.values


def test_the_heroes_view_options_choice_and_forks_do_not_depend_on_the_secrets():
    policies, seen = [standard_policy(MISSION, "heroes"), look_ahead(MISSION, "heroes", budget=30)], []
    for hand, under in (("dread", "ambush"), "war"), (("onslaught", "kindling"), "famine"):
        stage = Stage("leader A1", "death C1", "apocalypse G1", hand=hand, demons_under=(under,), level=1, **CARDS)
        seen.append(decisions(stage.heroes_turns(), filter(None, policies)))
    assert seen[0] == seen[1]


def test_no_strength_knows_a_reported_result_when_it_decides_on_a_card():
    policies, seen = [seat_for("easy", MISSION, "sins").policy, standard_policy(MISSION, "sins"), HARD], []
    for outcome in "miss", "dead":
        stage = Stage("leader A1", "a acolyte A1", table=True, hand=("dread",), **CARDS).heroes_turns()
        assert stage.type(f"leader fight {outcome}").question.step == "card"
        seen.append(decisions(stage, policies)[:-1])
    assert seen[0] == seen[1]


def test_hard_chooses_the_same_whatever_the_dice_will_show():
    seen = {}

    class Watched(Policy):
        def choose(self, view, question):
            choice = (standard_policy(MISSION, "sins") if dice in seen else HARD).choose(view, question)
            if question.step == "react":
                seen.setdefault(dice, (dict(view.world.figures), view.world.values, question.options, choice))
            return choice

    setup = MISSION.setup(Mode.TABLE, facts={"rules.sin_cards": Fact(False, YOURS)}, stand_ins=True)
    for dice in 1, 2:  # with no cards, since the seed deals those too
        session = Session(Log.new(setup, dice), Seats({"sins": seat_for(Watched(), MISSION, "sins")}, 1))
        for line in "1", "", "ours", "leader C3", "end":
            session.answer(session.question.read(line))
    assert seen[1] == seen[2]
    assert seen[1][-1].trace[-1][0] == "Look-ahead"
