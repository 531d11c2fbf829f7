import pytest

from opfor.engine.core import D6, PRINTED, RULING, Rules, later, steps
from opfor.engine.core.events import Acted, Killed, Noted, Wounded
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import ACTIVATION_SCOPE, PHASE_SCOPE
from opfor.engine.core.trackers import Counter
from opfor.engine.tactics import harm
from opfor.engine.tactics.actions import Action, why_not
from support.toy import Bench


def say(draft, text):
    draft.emit(Noted(text))


def said(bench):
    return [event.text for event in bench.events if isinstance(event, Noted)]


def on_hearing(rules, text):
    return rules.on(Noted, source=PRINTED, when=lambda _, note: note.text == text)


def walk(draft, *squares):
    if draft.standing("rat") and squares:
        draft.update("rat", at=squares[0])
        draft.emit(Acted("rat", "move", squares[0], "W"))
        draft.then(walk, *squares[1:])


def test_a_step_that_waits_shows_its_draft_but_leaves_the_state_alone():
    gas = Counter("gas")

    def turn(draft):
        draft.add(gas, 10)
        say(draft, "hiss")
        draft.add(gas, draft.roll(D6, "gas") + draft.roll(D6, "gas"))

    bench = Bench(turn)
    assert (bench.world[gas], bench.state.world[gas], bench.pending) == (10, 0, [Noted("hiss")])
    assert bench.type("2", "5").world[gas] == 17
    assert said(bench) == ["hiss"]


def test_a_figure_killed_in_mid_move_goes_no_further():
    rules = Rules()

    @rules.on(Acted, source=PRINTED)
    def trap(draft, acted):
        if draft.roll(D6, "trap") == 6:
            harm.wound(draft, "rat", 1, "trap")

    bench = Bench(lambda draft: walk(draft, "D1", "C1", "B1"), rules).type("1", "6")
    assert [(type(e), e.at) for e in bench.events if isinstance(e, Acted | Killed)] == [
        (Acted, "D1"),
        (Acted, "C1"),
        (Killed, "C1"),
    ]
    assert bench.question is None


def test_interrupts_three_deep_finish_innermost_first():
    rules = Rules()
    for heard, reply in (("act", "one"), ("one", "two"), ("two", "three")):

        @on_hearing(rules, heard)
        def react(draft, _, reply=reply):
            draft.roll(D6, reply)
            say(draft, reply)
            draft.then(say, f"{reply} ends")

    def turn(draft):
        say(draft, "act")
        draft.then(say, "act ends")

    bench = Bench(turn, rules).type("1", "1", "1")
    assert said(bench) == ["act", "one", "two", "three", "three ends", "two ends", "one ends", "act ends"]


def test_a_phase_ended_inside_a_reaction_keeps_its_draft_and_runs_every_clean_up():
    rules = Rules()

    @on_hearing(rules, "step")
    def alarm(draft, _):
        say(draft, "alarm")
        draft.then(say, "alarm ends")
        draft.end(PHASE_SCOPE, later(say, "afterwards"))

    on_hearing(rules, "step")(lambda draft, _: say(draft, "second reaction"))
    on_hearing(rules, "alarm")(lambda draft, _: say(draft, "echo"))

    def activation(draft):
        say(draft, "step")
        draft.then(say, "never: the rest of the move")

    def phase(draft):
        draft.within(ACTIVATION_SCOPE, later(activation), later(say, "activation over"))
        draft.then(say, "never: the next figure")

    def turn(draft):
        draft.within(PHASE_SCOPE, later(phase), later(say, "phase over"))
        draft.then(say, "next phase")

    assert said(Bench(turn, rules)) == [
        *("step", "alarm", "echo", "alarm ends", "second reaction"),
        *("activation over", "phase over", "afterwards", "next phase"),
    ]


def test_an_outcome_can_be_replaced():
    rules = Rules()

    @rules.instead(Killed, source=PRINTED)
    def falls(draft, killed):
        draft.mark(killed.figure, prone=1)
        return True

    bench = Bench(lambda draft: harm.wound(draft, "rat", 1, "test"), rules)
    assert bench.world.standing("rat").mark("prone") == 1
    assert not any(isinstance(event, Killed | Wounded) for event in bench.events)


def test_a_modified_number_shows_its_source_and_stays_positive():
    rules = Rules()
    rules.modify("speed", "Mud", source=RULING)(lambda world, figure, target: -2)
    world = Bench(lambda draft: None, rules).world
    assert [world.stat(figure, "speed") for figure in world.on_board()] == [1, 1]
    assert world.modifiers(world.figures["hero"], "speed") == [("Mud", -2, RULING)]


def test_an_action_can_be_forbidden():
    rules = Rules()

    @rules.action
    class Eat(Action):
        name, source = "eat", PRINTED

    rules.forbid("eat", source=PRINTED)(lambda world, figure, target: "Famine" if figure.side == "good" else None)
    world = Bench(lambda draft: None, rules).world
    assert [why_not(world, figure, "eat") for figure in world.on_board()] == ["Famine", None]


def test_finishing_the_game_drops_every_other_step():
    rules = Rules()
    rules.at(TURN_END, source=PRINTED)(lambda draft: say(draft, "never"))
    bench = Bench(lambda draft: draft.finish("evil", "Overrun."), rules)
    assert (bench.world.result, said(bench)) == (("evil", "Overrun."), [])


def test_a_loop_becomes_an_error(monkeypatch):
    monkeypatch.setattr(steps, "STEP_BUDGET", 100)
    rules = Rules()
    on_hearing(rules, "again")(lambda draft, _: say(draft, "again"))
    with pytest.raises(steps.RulesError, match="looping"):
        Bench(lambda draft: say(draft, "again"), rules)
