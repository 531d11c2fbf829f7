import pytest

from opfor.engine.core import D6, PRINTED, YOURS, Choose, Mode, Option, Rules
from opfor.engine.core.events import DoorOpened, Killed, Noted, Warned
from opfor.engine.core.trackers import Counter
from opfor.engine.tactics import corrections, harm
from opfor.engine.tactics.decks import Deck
from opfor.maps import InputError
from support.toy import Bench

SCORE = Counter("score", label="Score")
DECK = Deck("deck", "deck")


def scoring():
    rules = Rules()
    rules.track(SCORE)
    return rules


def where_to(world):
    rat = world.standing("rat")
    return rat and Choose("flee", "good", "Where?", [Option("to", (square,)) for square in world.board.graph[rat.at]])


def draw(draft):
    DECK.fill(draft, ["ace"])
    DECK.draw(draft, {"ace": "Ace"})


PAUSES = {
    "dice": (lambda draft: draft.roll(D6, "luck"), "4"),
    "card": (draw, "ace"),
    "choice": (lambda draft: draft.ask(where_to), "to E2"),
}


@pytest.mark.parametrize("kind", PAUSES)
def test_a_correction_lands_once_at_any_kind_of_pause(kind):
    ask, answer = PAUSES[kind]

    def turn(draft):
        draft.update("hero", at=draft.board.ahead(draft.figures["hero"].at, "E"))
        draft.add(SCORE, 1)
        ask(draft)
        draft.add(SCORE, draft.roll(D6, "later"))

    bench = Bench(turn, scoring(), mode=Mode.TABLE)
    assert bench.world.figures["hero"].at == "B1"
    bench.type("put hero A2", "set score 10", answer, "3")
    assert (bench.world.figures["hero"].at, bench.world[SCORE], bench.question) == ("A2", 13, None)


def test_a_correction_at_a_sheet_is_made_before_the_step_that_needs_the_card():
    def turn(draft):
        draft.add(SCORE, draft.data["type.rat.life"])

    bench = Bench(turn, scoring(), mode=Mode.TABLE).type("set score 10", "life=3")
    assert (bench.world[SCORE], bench.question) == (13, None)


def test_the_question_is_built_again_after_a_correction():
    def turn(draft):
        draft.add(SCORE, 1)
        draft.update("rat", at=draft.ask(where_to).args[0])

    bench = Bench(turn, scoring()).type("put rat A2")
    assert {option.args[0] for option in bench.question.options} == {"A1", "B1", "B2"}


def test_one_figures_die_is_never_handed_to_another():
    def turn(draft):
        for name in ("rat", "hero"):
            draft.then(
                lambda draft, name: draft.add(SCORE, draft.roll(D6, "a", name) * draft.roll(D6, "b", name)), name
            )

    bench = Bench(turn, scoring()).type("6", "remove rat")
    assert bench.question.key == "a:hero"
    assert bench.type("2", "3").world[SCORE] == 6


def test_the_rules_react_to_a_report_before_the_question_comes_back():
    rules = scoring()
    rules.on(Killed, DoorOpened, source=PRINTED)(lambda draft, _: draft.add(SCORE, 1))
    bench = Bench(lambda draft: draft.roll(D6, "luck"), rules)
    assert bench.type("kill E1", "door c2 b2").world[SCORE] == 2
    assert bench.question.key == "luck:"


def test_removing_a_figure_raises_no_death_and_it_can_be_put_back():
    bench = Bench(lambda draft: draft.roll(D6, "luck")).type("remove rat")
    assert not any(isinstance(event, Killed) for event in bench.events)
    assert harm.wounds_left(bench.type("put rat c1 south").world, bench.world.standing("rat")) == 1


def test_an_odd_report_gets_a_warning_and_stands():
    bench = Bench(lambda draft: draft.roll(D6, "luck")).type("put rat A1")
    assert bench.world.figures["rat"].at == "A1"
    assert Warned("Hero is already on A1. Move one of them.") in bench.events


def test_stats_can_be_corrected_for_one_figure_or_for_a_type():
    bench = Bench(lambda draft: draft.roll(D6, "luck")).type("add rat D2", "set E1.speed 7", "set rat.life 3")
    rats = bench.world.on_board("evil")
    assert [(bench.world.stat(rat, "speed"), bench.world.stat(rat, "life")) for rat in rats] == [(7, 3), (2, 3)]
    assert bench.world.data.source("type.rat.life") is YOURS


@pytest.mark.parametrize(
    ("line", "winner"),
    [("concede", "evil"), ("result good", "good"), ("result draw", None), ("result both-lose", "both-lose")],
)
def test_the_player_can_end_the_game_in_mid_step(line, winner):
    def turn(draft):
        draft.emit(Noted("begun"))
        draft.roll(D6, "luck")

    assert Bench(turn).type(line).world.result.winner == winner


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("put hro A2", "Did you mean 'hero'"),
        ("put hero Z9", "off the board"),
        ("put hero", "write it as: put FIGURE SQUARE"),
        ("set scor 3", "Did you mean 'score'"),
        ("set score lots", "whole number"),
        ("door A1 B1", "unknown door"),
        ("wound hero 0", "from 1"),
    ],
)
def test_a_bad_correction_says_what_is_wrong(line, message):
    with pytest.raises(InputError, match=message):
        corrections.read(Bench(lambda draft: None, scoring()).world, line)
