"""Neither side of a two-player mission learns the other's hand, or its bid before both are shown."""

import json
import re

import pytest

from opfor.ai import Choice, Policy
from opfor.ai.loading import seat_for
from opfor.ai.seats import Seats
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.web import instructions
from opfor.app.web.open_games import OpenGame
from opfor.engine import find_mission
from opfor.engine.core import Mode, Option
from opfor.engine.games.incursion.rules.two_player import play_turn
from opfor.engine.games.incursion.rules.two_player.hands import replenish
from opfor.engine.record.log import Log
from opfor.engine.record.reading import read_log
from opfor.engine.record.replay import frames
from opfor.engine.record.session import Session
from support.encounter import encounter
from support.playing import run, view_of

MISSION = "incursion/exfiltration"
MODELS = "a ape-grunt B2 E", "z sturmzombie G2 W"
HANDS = ("snafu", "intel-briefing"), ("major-injury", "lucky-devil")
POLICIES = "easy", "standard", "hard"
NO_DRAWS = {"rules.allies_hand": 2, "rules.germans_hand": 2}


def known(stage, policy):
    """All that the side which must answer is shown, chooses, and imagines."""
    question = stage.question
    view = view_of(stage.state, question.side, question.figure, stage.world)
    choice = seat_for(policy, find_mission(MISSION), question.side).policy.choose(view, question)
    return view.world.values, question.prompt, question.options, question.usage, choice, view.fork().world.values


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(("side", "other"), [("allies", "germans"), ("germans", "allies")])
def test_a_bid_does_not_depend_on_the_other_sides_hand_or_bid(side, other, policy):
    seen = []
    for hand, bid in zip(HANDS, "05", strict=True):
        hands = {f"hand_{other}": hand, f"hand_{side}": ("extra-ammo", "medic-kit")}
        stage = encounter(*MODELS, side=side, turn=2, cp=6, enemy_cp=6, facts=NO_DRAWS, **hands)
        seen.append(known(stage.run(play_turn).type(bid), policy))
        assert (stage.question.side, stage.value(f"bid-{other}")) == (side, int(bid))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("policy", POLICIES)
def test_the_action_phase_does_not_depend_on_the_players_hand(policy):
    stages = [encounter(*MODELS, enemy_cp=2, hand_allies=hand, hand_germans=("booby-trap",)) for hand in HANDS]
    assert known(stages[0].enemy_phase(), policy) == known(stages[1].enemy_phase(), policy)


def test_the_list_of_real_cards_does_not_give_away_the_opponents_hand():
    stages = [encounter(*MODELS, real=("cards",), hand_germans=hand).run(replenish, "allies") for hand in HANDS]
    assert stages[0].question.options == stages[1].question.options


def names(world, cards):
    return re.compile("|".join(re.escape(word) for card in cards for word in (card, world.data[f"card.{card}.name"])))


@pytest.mark.parametrize(("side", "other"), [("allies", "germans"), ("germans", "allies")])
def test_nothing_of_the_opponents_hand_reaches_the_terminal_or_a_replay(side, other, tmp_path):
    path, set_up = tmp_path / "game.jsonl", ["1"] if side == "allies" else ["1", "no"]
    looks = "status", "story", "why", "options", "help", f"set hand-{other}", f"set bid-{other} 1"
    shown = run("play", MISSION, "--mode=screen", "--side", side, "--seed=2", "--save", path, typed=[*set_up, *looks])
    assert "Bid to go first" in shown.output
    log = read_log(path).log
    world = Session(log, Seats({}, 0)).pause.world
    secret = set(world.values[f"hand-{other}"]) - set(world.values[f"hand-{side}"])
    told = shown.output + run("replay", path).output + run("replay", path, "--json").output
    assert secret
    assert not names(world, secret).search(told)
    for frame in frames(log):
        assert {f"hand-{other}", f"bid-{other}"}.isdisjoint(frame.world.values)
        assert not names(world, secret).search(str(frame.events))


class Hoarder(Policy):
    """It bids as it is told and plays no card, but names its hand in every reason that should be secret."""

    def __init__(self, bid):
        self.bid = bid

    def choose(self, view, question):
        why = f"I hold {view.world.values.get('hand-germans')}." if question.secret else "It is my move."
        wanted = Option("bid", (self.bid,)), question.default, Option("end")
        return Choice(next(option for option in wanted if option in question.options), why)


def game(bid):
    mission = find_mission(MISSION)
    session = Session(
        Log.new(mission.setup(Mode.SCREEN), 2), Seats({"germans": seat_for(Hoarder(bid), mission, "germans")}, 0)
    )
    session.answer(session.question.default)
    return session


def page(session):
    return json.dumps([OpenGame(GameInPlay(session)).state(), instructions.replay(session.log)])


def test_the_page_is_the_same_whatever_the_opponent_has_bid():
    assert page(game("0")) == page(game("4"))


def test_nothing_of_the_opponents_hand_reaches_the_page_when_it_lets_a_card_pass():
    session = game("0")
    for line in "1", "play", "end":
        question = session.question
        session.answer(next(o for o in question.options if o.do == "play") if line == "play" else question.read(line))
    world = session.pause.world
    assert any("I hold" in entry.get("why", "") for entry in session.log.backwards())
    assert "I hold" not in (shown := page(session))
    # The page lists every card once, for correcting the player's own hand.
    assert [len(names(world, [card]).findall(shown)) for card in world.values["hand-germans"]] == [3, 3]
