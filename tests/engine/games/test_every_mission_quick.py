"""The test that every mission passes in quick play."""

import re

import pytest

from opfor.ai.playbook import card_trees
from opfor.ai.trees.cards import MOST_LINES, unfit_words
from opfor.app.service import saved_games
from opfor.app.service.narration import narrate
from opfor.app.service.printed_cards import card_set
from opfor.engine.content.catalogue import games, missions
from opfor.engine.content.mission_spec import WANTS
from opfor.engine.content.skirmish import mission_for, usual_form
from opfor.engine.core import Mode, World
from opfor.engine.core.events import CardDealt
from opfor.engine.record.following import verify
from opfor.engine.record.log import events_of
from opfor.engine.record.reading import read_log
from support import quick
from support.effort import FULL, set_up
from support.playing import snapshot

A_POSITION = re.compile(r"\b(at|to|on|from) ([A-Z]{1,2}\d{1,2}\b|\d+(\.\d+)?,\d)")
A_CHOICE = re.compile(r"\b(choose|choice|you decide|of your choosing|whichever|either)\b", re.I)
CASES = [(mission.id, side) for mission in missions() for side in mission.sides[: None if FULL else 1]]
CASES += [(f"{game}/skirmish", wants) for n, game in enumerate(games()) for wants in (WANTS if FULL else [[*WANTS][n]])]


@pytest.fixture(params=CASES, ids=lambda case: f"{case[0].replace('/', '-')}-{case[1]}")
def mission(request):
    (name, detail), game = request.param, games()[request.param[0].partition("/")[0]]
    if name.endswith("/skirmish"):
        return mission_for(game, usual_form(game).model_copy(update={"wants": detail}))
    return next(mission for mission in missions() if mission.id == name).played_as(detail)


@pytest.mark.parametrize("seed", range(6 if FULL else 1))
def test_a_quick_game_ends_in_a_result_names_no_position_and_survives_stopping(mission, seed, tmp_path):
    """Even seeds are played by the player's own box with real dice, and odd ones with OpFor's stand-ins."""
    setup = set_up(mission, Mode.QUICK, real=() if seed % 2 else ("dice", "cards"), stand_ins=bool(seed % 2))
    session = saved_games.start(setup, seed=seed, path=(path := tmp_path / "game.jsonl")).session
    asked = quick.play_on(session, 15, seed)
    before = snapshot(session)
    session.undo()
    session.close()
    session = saved_games.resume(path).session
    session.redo()
    assert (snapshot(session), session.notices) == (before, [])
    session.save, notices = session.close(), session.notices
    asked += quick.play_on(session, 1500, seed)
    assert (bool(session.world.result), notices) == (True, [])
    assert verify(session.log) is None
    assert verify(read_log(path).log) is None

    events = [event for entry in session.log.timeline() for event in events_of(entry)]
    told = [passage.text for passage in narrate(events, session.world)] + [question.prompt for question in asked]
    assert not [text for text in told if A_POSITION.search(text) or "{" in text]
    for card in (event for event in events if isinstance(event, CardDealt)):
        assert 0 < len(card.lines) <= MOST_LINES
        assert not A_CHOICE.search(" ".join((*(line for line, _, _ in card.lines), *card.notes)))


def test_its_cards_keep_to_words_that_a_person_can_judge_and_can_be_printed(mission):
    assert unfit_words(card_trees(mission, mission.info.opponent), World.blank(mission.setup(Mode.QUICK))) == []
    assert card_set(mission).cards
