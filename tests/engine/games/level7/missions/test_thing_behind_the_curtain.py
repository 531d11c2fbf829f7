import pytest

from opfor.engine.core.events import Noted
from opfor.engine.games.level7.rules import dashboard
from opfor.maps import InputError
from support.level7 import BLANK, DOUBLE, HALL, LANE, M2, SINGLE, Stage, door, squad

FOUR, THREE = (DOUBLE, DOUBLE, BLANK), (SINGLE,) * 3
PANELS = {"objective-1": "A1:B2", "objective-2": "C1:D2"}


def at_the_panels(*others, mode="normal", tokens=()):
    values = {"panels": tuple(PANELS), "tokens": tokens}
    stage = Stage(M2, HALL, [*squad(3), *others], places=PANELS, values=values, settings={"difficulty": mode})
    return stage.commando_phase()


def two_rooms(**values):
    places = {"entrance": "A1:B1", "room-1": "H1:K1", "room-2": "L1:P1", "objective-1": "K1", "objective-2": "P1"}
    stacks = ("room-1", ("control-panel",)), ("room-2", ("control-panel",))
    values = {"hidden": ("room-1", "room-2"), "stacks": stacks, **values}
    return Stage(M2, LANE, ["c recon G1"], doors=door("G1-H1", "K1-L1"), places=places, values=values)


def test_the_four_objective_rooms_get_two_panels_a_brute_and_a_clear_card():
    stage = Stage(M2, table=True).next_turn().type("team-leader rifleman recon")
    world, added = stage.world, {room: cards[2] for room, cards in stage.value("stacks") if len(cards) == 3}
    zones = {square for zone in world.places("objective-*") for square in world.place(zone)}
    assert sorted(added.values()) == ["brute-card", "clear", "control-panel", "control-panel"]
    assert all(zones & set(world.place(room)) for room in added)
    assert (len(stage.value("stacks")), len(stage.value("emi"))) == (8, 1)


def test_the_first_panel_makes_the_entrance_an_enemy_passage_with_two_free_guards():
    stage = two_rooms(energy=5).commando_phase().type("open c")
    assert [guard.at for guard in stage.of_type("guard")] == ["A1", "B1"]
    assert (stage.value("energy"), stage.value("panels")) == (5, ("objective-1",))
    assert "use guard-patrol entrance" in stage.type("end").overseer_phase("spawn").options


def test_those_guards_go_on_the_passage_itself():
    stage = two_rooms()
    stage.asks = ("place",)
    assert stage.commando_phase().type("open c").options == ["place A1", "place B1"]
    assert stage.order("place B1").options == ["place A1"]
    assert "no room" not in stage.order("place A1").told


def test_a_guard_that_does_not_fit_on_the_passage_goes_next_to_it_and_that_is_marked_as_a_ruling():
    stage = two_rooms().commando_phase().type("add rifleman A1", "open c")
    assert [guard.at for guard in stage.of_type("guard")] == ["B1", "C1"]
    assert [note.source for note in stage.all(Noted) if "C1 is the nearest" in note.text] == ["ruling"]


def test_the_second_panel_makes_guards_one_cheaper_to_a_minimum_of_one():
    stage = two_rooms().commando_phase()
    lines = "open c", "door K1 L1", "set guard-patrol.cost 1"
    assert [dashboard.price(stage.type(line).world, "guard-patrol", "entrance") for line in lines] == [4, 3, 1]
    assert len(stage.of_type("guard")) == 2


@pytest.mark.parametrize(
    ("mode", "dice", "placed"),
    [("normal", THREE, 0), ("normal", FOUR, 1), ("easy", THREE, 1), ("easy", (DOUBLE, BLANK, BLANK), 0)],
)
def test_a_token_takes_four_adrenaline_and_a_four_intelligence_challenge_or_three_in_easy_mode(mode, dice, placed):
    stage = at_the_panels(mode=mode).roll(*dice).type("disable c1")
    assert (len(stage.value("tokens")), stage.adrenaline("c1"), stage.value("crisis")) == (placed, 4, bool(placed))


@pytest.mark.parametrize(("commando", "cost"), [("c2", 6), ("c3", 4)])
def test_a_second_token_wins_for_six_on_the_same_panel_or_four_on_the_other(commando, cost):
    stage = at_the_panels().roll(*FOUR, *FOUR).type("disable c1")
    assert stage.winner is None
    assert (stage.type(f"disable {commando}").winner, stage.adrenaline(commando)) == ("commandos", cost)


def test_a_commando_tries_once_each_turn():
    stage = at_the_panels().roll(*THREE).type("disable c1", "set c1.adrenaline 0")
    with pytest.raises(InputError, match="once this turn"):
        stage.type("disable c1")
    assert "disable c1" in stage.type("end").next_turn().options


def test_the_commando_must_be_on_a_panel_with_no_enemy():
    stage = at_the_panels("g guard B2", "far recon H1")
    assert [option for option in stage.options if option.startswith("disable")] == ["disable c3"]


def test_in_hard_mode_a_panel_takes_one_token():
    stage = at_the_panels(mode="hard", tokens=("objective-1",))
    assert [option for option in stage.options if option.startswith("disable")] == ["disable c3"]


def test_the_crisis_point_comes_as_round_eight_starts():
    assert [two_rooms().start_round(n).value("crisis") for n in (7, 8)] == [False, True]


@pytest.mark.parametrize(
    ("kind", "crisis", "dice"), [("guard", False, 3), ("guard", True, 4), ("rogue-clone", True, 3)]
)
def test_after_it_guards_add_a_black_die(kind, crisis, dice):
    stage = Stage(M2, LANE, ["c recon A1", f"e {kind} B1"], values={"energy": 5, "crisis": crisis})
    assert f"roll {dice} black needing" in stage.activate("e").order("attack e c").question.prompt


def test_after_it_the_overseer_may_open_a_room():
    assert two_rooms().overseer_phase("open").question is None
    stage = two_rooms(crisis=True).overseer_phase("open")
    assert stage.options == ["open G1-H1 room-1 0", "done"]
    assert stage.order("open G1-H1 room-1 0").value("panels") == ("objective-1",)


@pytest.mark.parametrize(("size", "needed"), [(3, 2), (4, 3), (5, 3)])
def test_the_overseer_wins_once_more_than_half_are_dead(size, needed):
    stage = Stage(M2, HALL, squad(size)).commando_phase()
    assert [stage.type(f"kill c{n + 1}").winner for n in range(needed)] == [None] * (needed - 1) + ["overseer"]
