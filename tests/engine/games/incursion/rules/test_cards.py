"""The cinematic rules for cards and turn bidding."""

import pytest

from opfor.engine.core import Mode
from opfor.engine.core.events import PhaseStarted
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.cinematic import flipping
from opfor.engine.games.incursion.rules.cinematic.bidding import bid
from opfor.engine.games.incursion.rules.deck import DECK
from support.stage import CORRIDOR, Stage

PAIR = ["grunt-1 ape-grunt B2 E ap=4 fortitude=5 dp=2 rof=2", "grunt-2 ape-grunt C2 E ap=4"]


def scene(figures=PAIR, *, mode=Mode.SCREEN, facts=None, **values):
    values = {name.replace("_", "-"): value for name, value in values.items()}
    facts = {"card.minor-injury.kill": 2, "rules.arrivals": 0} | (facts or {})
    return Stage("zombie", CORRIDOR, figures, mode=mode, values=values, facts=facts).with_deck()


def injured(stage):
    return [target for _, target, _ in stage.world[IN_PLAY]]


def test_a_hostile_card_hits_a_random_model_then_the_other_and_then_nobody():
    stage = scene().roll(4)
    for _ in range(3):
        stage.run(flipping.resolve, "minor-injury")
    assert (injured(stage), stage.world[DECK.discards]) == (["grunt-2", "grunt-1"], ("minor-injury",))
    assert stage.world.stat(stage["grunt-1"], "ap") == 3


def test_a_hostile_card_repeats_on_the_only_model_left():
    stage = scene(PAIR[:1]).run(flipping.resolve, "minor-injury").run(flipping.resolve, "minor-injury")
    assert injured(stage) == ["grunt-1", "grunt-1"]


def test_killing_a_card_fails_on_a_one_and_can_be_tried_again():
    stage = scene(PAIR[:1], cp=5).run(flipping.resolve, "minor-injury").roll(1).type("cancel")
    assert stage.value("cp") == 3
    stage.roll(2).type("cancel")
    assert (stage.value("cp"), injured(stage), stage.question) == (1, [], None)


def test_a_lasting_card_can_be_killed_later():
    stage = scene(PAIR[:1], cp=2).run(flipping.resolve, "minor-injury").type("")
    assert injured(stage.players_phase().roll(6).type("cancel minor")) == []


@pytest.mark.parametrize(("face", "ap"), [(1, 4), (2, 6)])
def test_a_card_that_the_player_plays_is_killed_on_a_one(face, ap):
    stage = scene(hand=("bucking-for-a-medal",)).players_phase().roll(face).type("play Bucking on Grunt 2")
    assert (stage.world.stat(stage["grunt-2"], "ap"), stage.value("hand")) == (ap, ())
    assert stage.type("end").moment(TURN_END).world[DECK.discards] == ("bucking-for-a-medal",)


def test_a_third_card_must_be_played_or_discarded():
    stage = scene(hand=("medic-kit", "wild-weasel")).run(flipping.resolve, "lucky-devil").type("discard medic")
    assert (stage.value("hand"), stage.question) == (("wild-weasel", "lucky-devil"), None)


def test_an_empty_deck_is_reshuffled():
    stage = scene(first_flip=1)
    stage.run(lambda draft: (DECK.fill(draft, []), draft.append(DECK.discards, "medic-kit", "wild-weasel")))
    assert len(stage.draw("medic-kit", "wild-weasel").run(flipping.flip_cards).value("hand")) == 2


def test_lucky_devil_cancels_one_wound_and_goes():
    stage = scene(PAIR[:1]).run(lambda draft: draft.set(IN_PLAY, (("lucky-devil", "grunt-1", True),)))
    stage.roll(6, 6).run(flipping.resolve, "booby-trap").run(flipping.resolve, "booby-trap")
    assert (stage["grunt-1"].wounds, injured(stage)) == (1, [])


def test_rackley_replaces_the_model_with_a_zombie_on_its_square():
    stage = scene().roll(1, 6).run(flipping.resolve, "rackley-hated-his-mask")
    assert (stage["grunt-1"].gone, [zombie.at for zombie in stage.of_type("sturmzombie")]) == ("dead", ["B2"])


def test_an_owners_card_is_data():
    effects = [{"do": "move", "by": 3}, {"do": "change", "counter": "cp", "by": 1}]
    stage = scene(["grunt-1 ape-grunt J2 E"], facts={"card.booby-trap.effects": effects}).run(
        flipping.resolve, "booby-trap"
    )
    assert (stage["grunt-1"].at, stage.value("cp")) == ("K2", 1)


def test_at_the_table_a_card_that_we_do_not_know_is_left_to_the_player():
    stage = scene(PAIR[:1], mode=Mode.TABLE).by_the_box().run(flipping.resolve, "minor-injury")
    assert stage.question.prompt.startswith("Resolve your Minor Injury on Grunt 1")
    stage.type("resolved")
    assert (injured(stage), stage.world.stat(stage["grunt-1"], "ap")) == (["grunt-1"], 4)


@pytest.mark.parametrize(
    ("facing", "face", "first"), [("E", 5, "allies"), ("E", 6, "germans"), ("W", 4, "allies"), ("W", 5, "germans")]
)
def test_the_germans_go_first_on_a_six_or_on_a_five_if_they_see_a_trooper(facing, face, first):
    stage = scene([PAIR[0], f"z1 sturmzombie K2 {facing}"]).roll(face).run(bid).type("roll")
    assert stage.all(PhaseStarted)[0].side == first


def test_allied_intelligence_takes_the_first_move_once_without_a_roll():
    stage = scene().run(bid).type("first", "end")
    assert stage.all(PhaseStarted)[0].side == "allies"
    assert stage.run(bid).question.kind == "dice"


def test_a_model_that_has_had_a_card_is_passed_over_even_once_it_is_out_of_play():
    stage = scene(cp=0).roll(1).run(flipping.resolve, "minor-injury")
    stage.run(lambda draft: draft.set(IN_PLAY, ())).run(flipping.resolve, "minor-injury")
    assert stage.world[IN_PLAY] == (("minor-injury", "grunt-2", True),)


def test_no_cp_can_be_wasted_on_a_card_whose_effects_have_all_happened():
    spawn = [{"do": "spawn", "type": "sturmzombie", "count": 2}]
    for facts, offers in (({}, 1), ({"card.minor-injury.effects": spawn}, 0)):
        stage = scene(PAIR[:1], cp=5, facts=facts).run(flipping.resolve, "minor-injury").type("accept")
        assert len(cards.cancels(stage.world, "allies")) == offers
