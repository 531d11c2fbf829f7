"""The squad, the overseer's alternates, and the doors and rooms that it hides things in."""

import pytest

from opfor.engine.games.level7.rules import dashboard, doors
from opfor.maps import InputError
from support.level7 import BLANK, DOUBLE, LANE, M1, M3, Stage, door

FIVE = "team-leader", "heavy-support", "rifleman", "recon", "countermeasures"
THREE = f"squad {' '.join(FIVE[:3])}"


@pytest.mark.parametrize(("size", "points"), [(3, 6), (4, 5), (5, 4)])
def test_the_optional_kit_points_fall_as_the_squad_grows(size, points):
    stage = Stage(M1, settings={"harder_kits": True, "kit_points": 9}).next_turn().type(" ".join(FIVE[:size]))
    assert f"has {points} kit points" in stage.question.prompt
    with pytest.raises(InputError, match=f"the most is {points}"):
        stage.type("armor-piercing-rounds body-armor scope")


def test_a_kit_changes_its_commando():
    stage = Stage(M1).next_turn().type(THREE, "body-armor")
    assert [stage.world.stat(stage[name], "vitality") for name in ("leader", "heavy")] == [5, 4]


@pytest.mark.parametrize("line", ["recon rifleman", "recon recon rifleman", " ".join([*FIVE, "meatsac"])])
def test_a_squad_is_three_to_five_different_commandos(line):
    with pytest.raises(InputError, match=r"3 commandos or more|once|most is 5"):
        Stage(M1).next_turn().type(line)


def test_the_overseer_picks_stat_cards_a_hazard_and_the_books_electrified_door():
    stage = Stage(M1, table=True, asks=["choose"], facts={"type.rogue-clone-alternate.speed": 9})
    stage.next_turn().type(THREE).order("card rogue-clone-alternate", "card fear-hunter", "piece explosion")
    assert stage.options == ["keep", "swap locked encrypted", "swap jammed wrecked", "swap short-circuit electrified"]
    stage.order("swap short-circuit electrified").type("add rogue-clone B15")
    markers = sorted(marker for _, marker in stage.value("door-markers"))
    assert markers == ["electrified", "jammed", "locked", "passkey-a", "passkey-b", "passkey-c"]
    assert dashboard.pieces(stage.world, "hazard") == ["explosion"]
    assert stage.world.stat(*stage.of_type("rogue-clone"), "speed") == 9


def at_a_door(marker="", cards=("armed-response", "vent"), **more):
    values = {"door-markers": (("B1-C1", marker),), "hidden": ("room-1",), "stacks": (("room-1", cards),)}
    stage = Stage(M3, LANE, ["c recon B1"], doors=door("B1-C1"), places={"room-1": "C1:H1"}, values=values, **more)
    return stage.commando_phase()


def test_opening_a_door_turns_up_the_rooms_stack():
    stage = at_a_door().type("open c")
    assert "Room 1 is revealed: Armed Response, Vent." in stage.told
    assert {guard.at for guard in stage.of_type("guard")} == {"C1", "D1", "E1"}
    assert (stage.value("hidden"), len(stage.value("vents")), stage.adrenaline("c")) == ((), 1, 1)


@pytest.mark.parametrize(("marker", "skill"), [("jammed", "Strength"), ("locked", "Intelligence")])
def test_a_marked_door_stays_shut_until_its_challenge_is_passed(marker, skill):
    stage = at_a_door(marker, facts={f"door.{marker}.need": 4}).type("open c")
    assert f"4 {skill} challenge" in stage.question.prompt
    assert (stage.type("3").world.closed, stage.value("hidden")) == ({"B1-C1"}, ("room-1",))
    assert not stage.roll(DOUBLE, DOUBLE, BLANK).type("open c").world.closed


def test_a_short_circuit_shocks_whoever_opens_it():
    stage = at_a_door("short-circuit").type("open c", "hit")
    assert (stage["c"].wounds, stage.world.closed) == (1, frozenset())


def test_a_card_that_feeds_the_pool_says_so():
    assert "Faulty Intel: +3 energy" in at_a_door(cards=("faulty-intel",)).type("open c").told


def test_a_marker_with_no_room_is_not_dropped_in_silence():
    assert "Barricade: there is no room" in at_a_door(cards=("guard-station",)).type("open c").told


def test_doors_side_by_side_open_as_one():
    stage = Stage(M3, "..... .....", ["c recon B2"], doors=door("B1-C1", "B2-C2")).commando_phase().type("open c")
    assert (stage.world.closed, doors.opened(stage.world)) == (frozenset(), 1)
