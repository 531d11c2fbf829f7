"""Rules that several missions share: the campaign's cards, retrieved tokens, and the reasons for orders."""

import pytest

from opfor.engine import find_mission
from opfor.engine.core import Mode
from opfor.engine.core.events import Decided
from opfor.engine.games.flashpoint.rules import threat
from support.flashpoint import LANE, Stage

ALARM = {"alarm": True, "alarm-sounded": True}
ROBOTS, CLONES = {"acquire-samples", "harvest-dna"}, {"rapid-assembly", "shielded-circuits"}


def special_complications(mission, **settings):
    stage = Stage(mission, settings=settings).next_turn()
    return set(threat.in_pile(stage.world, "special")) & set(stage.world[threat.COMPLICATIONS.left])


@pytest.mark.parametrize(
    ("mission", "cards"),
    [
        ("13", set()),
        ("14a", set()),
        ("14b", set()),
        ("15a", {"acquire-samples"}),
        ("15b", {"rapid-assembly"}),
        ("16a", ROBOTS),
        ("16b", CLONES),
    ],
)
def test_a_mission_played_on_its_own_has_the_complications_of_the_only_way_to_it(mission, cards):
    assert special_complications(mission) == cards


@pytest.mark.parametrize("mission", ["17", "18", "19"])
@pytest.mark.parametrize(("after", "cards"), [("16a", ROBOTS), ("16b", CLONES)])
def test_from_mission_seventeen_the_deck_has_endgame_and_the_cards_of_the_branch_taken(mission, after, cards):
    settings = {"mission_18_rounds": 2} if mission == "19" else {}
    assert special_complications(mission, after=after, **settings) == {"endgame", *cards}


def test_the_player_may_still_take_a_special_complication_out():
    assert special_complications("18", after="16a", harvest_dna=False) == {"endgame", "acquire-samples"}


@pytest.mark.parametrize(("mission", "mark"), [("13", "objective"), ("15b", "data"), ("op28", "data")])
@pytest.mark.parametrize(
    ("mode", "answers", "winner"), [(Mode.SCREEN, [], "operatives"), (Mode.TABLE, ["lost"], "xethan")]
)
def test_a_token_counts_once_it_is_held_but_at_the_table_the_player_rules_on_one_left_behind(
    mission, mark, mode, answers, winner
):
    figures, rest = ["o1 operative A1", f"o2 operative L1 {mark}=1"], {"rescued": True, "exploded": True}
    stage = Stage(mission, LANE, figures, mode=mode, values=rest, places={"extraction": "A1"}).operative_phase()
    assert stage.type("kill o2", "o1 extract", *answers).winner == winner


def test_loot_that_earns_no_reward_has_an_outcome_in_the_campaign():
    (meagre,) = (outcome for outcome in find_mission("op27").spec.campaign if not outcome.rewards)
    assert (meagre.when, meagre.unless) == ({"canisters-home": 1}, {"canisters-home": 3})


def reason(mission, *figures, **options):
    stage = Stage(mission, LANE, figures, **options).roll(*[1] * 8).moves_and_attacks()
    decided = next(event for event in stage.all(Decided) if event.figure == "e")
    return stage["e"].at, decided.why, decided.source


@pytest.mark.parametrize(
    ("zone", "end", "words", "source"),
    [
        ("L1", "I1", "Its Target Zone is the nearest Operative", "printed"),
        ("D1", "B1", "It stops where it can attack Operative 1.", "stand-in"),
        ("B1", "B1", "It stays, since it can attack Operative 1 from here.", "stand-in"),
    ],
)
def test_stopping_short_of_a_printed_target_zone_is_marked_as_ours(zone, end, words, source):
    at, why, marked = reason("16a", "o1 operative A1", f"e reaver {zone}")
    assert (at, words in why, marked) == (end, True, source)


def test_an_aware_enemy_that_cannot_get_nearer_waits_and_does_not_wander_off():
    options = {"doors": ["B1-C1 security"], "places": {"waypoints": "L1"}, "values": ALARM}
    at, why, _ = reason("13", "o1 operative A1", "e reaver C1", **options)
    assert (at, why.startswith("It can get no nearer to its Target Zone")) == ("C1", True)


def test_an_aware_enemy_that_searches_does_not_say_that_there_is_no_token():
    options = {"doors": ["B1-C1"], "places": {"waypoints": "L1"}, "values": {"investigate": ("E1",)}}
    _, why, _ = reason("13", "o1 operative A1", "e reaver F1 aware=1", **options)
    assert why == "It does not know where the Operatives are, so it patrols toward its next waypoint, L1."


@pytest.mark.parametrize(
    ("second", "why"),
    [
        ("C1 on_point=1", "It has Operative 2 in sight and in range. It picks the On-Point Operative."),
        ("L1 on_point=1", "It has Operative 1 in sight and in range."),
    ],
)
def test_an_attack_gives_a_preference_as_its_reason_only_if_that_decided_it(second, why):
    figures = "o1 operative B1", f"o2 operative {second}", "e enslaver A1"
    stage = Stage("13", LANE, figures, values=ALARM).roll(1, 1).moves_and_attacks()
    assert stage.all(Decided)[-1].why == why
