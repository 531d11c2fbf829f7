import pytest

from opfor.engine.games.level7.rules import core, spawning
from opfor.maps import InputError
from support.level7 import BLANK, DOUBLE, HALL, LANE, M4, SINGLE, Stage, door, squad


def test_two_of_the_three_door_markers_are_drawn_and_a_warden_is_added():
    stage = Stage(M4, table=True).draw("locked").next_turn().type("team-leader rifleman recon")
    assert sorted(marker for _, marker in stage.value("door-markers")) == ["jammed", "short-circuit"]
    assert (spawning.in_reserve(stage.world, "warden"), "Add one warden" in stage.told) == (1, True)


def lifts(mode="normal"):
    places = {"lift-b": "D1:E1", "lift-a": "H1:I1", "lift-c": "V1:W1", "room-1": "U1:X1"}
    values, settings = {"hidden": ("room-1",)}, {"difficulty": mode}
    return Stage(M4, LANE, squad(1), places=places, doors=door("T1-U1"), values=values, settings=settings)


def test_each_hit_spawns_a_guard_in_a_revealed_lift_starting_with_the_a_lift():
    stage = lifts().roll(DOUBLE, SINGLE, DOUBLE).overseer_phase("activate")
    assert ([guard.at for guard in stage.of_type("guard")], list(stage.dice)) == (["H1", "I1", "D1"], [DOUBLE])


@pytest.mark.parametrize(("mode", "colour"), [("normal", "black"), ("hard", "red")])
def test_the_lifts_die_is_rolled_after_spawning_and_is_red_in_hard_mode(mode, colour):
    assert lifts(mode).overseer_phase("spawn").order("done").question.prompt == f"Roll a {colour} die for lift A."


def guards_turn(alien="X1", *dice, mode="normal", **more):
    figures = ["c recon A1", "g guard E1", f"e rogue-clone {alien}"]
    stage = Stage(M4, LANE, figures, settings={"difficulty": mode, "pool_minimum": 0}, **more)
    return stage.roll(*dice).overseer_phase("orders")


@pytest.mark.parametrize(
    ("mode", "alien", "side"),
    [("normal", "J1", "commandos"), ("normal", "K1", None), ("easy", "K1", "commandos"), ("easy", "L1", None)],
)
def test_no_roll_is_made_for_a_guard_within_five_spaces_of_an_alien_or_six_in_easy_mode(mode, alien, side):
    assert guards_turn(alien, mode=mode).question.side == side


def test_those_spaces_are_counted_by_a_path():
    assert guards_turn("G1", doors=door("F1-G1")).question.key == "guard:g"


@pytest.mark.parametrize(("die", "side"), [(BLANK, "overseer"), (SINGLE, "commandos"), (DOUBLE, "overseer")])
def test_any_other_guard_is_the_commandos_on_a_single_hit(die, side):
    assert guards_turn("X1", die).question.side == side


def test_the_overseers_guard_attacks_a_commando_once_and_for_free():
    stage = guards_turn("X1", BLANK).order("attack g c").type("hit")
    assert (stage["c"].wounds, stage.value("energy"), stage.question) == (1, 0, None)


def test_the_overseer_cannot_buy_a_guards_activation():
    stage = Stage(M4, LANE, ["c recon A1", "g guard E1", "e rogue-clone X1"]).overseer_phase("activate")
    assert stage.options == ["activate e", "end"]


@pytest.mark.parametrize(
    ("line", "at"), [("", "E1"), ("J1", "E1"), ("guard F1 attack J1", "F1"), ("attack rogue from G1", "G1")]
)
def test_the_commandos_guard_attacks_an_alien(line, at):
    stage = guards_turn("J1", table=True)
    assert stage.question.prompt.startswith("Recon activates Guard at E1")
    assert (stage.type(line, "dead")["e"].gone, stage["g"].at) == ("dead", at)


def test_a_bad_order_for_it_says_why():
    with pytest.raises(InputError, match="roll comes next"):
        guards_turn("J1", table=True).type("J1 dead")


def test_guards_and_aliens_are_not_friends():
    stage = Stage(M4, LANE, ["c recon A1", "g guard E1", "e rogue-clone F1"], values={"energy": 2}).activate("e")
    assert ("attack e g" in stage.options, "move e D1" in stage.options) == (True, False)


def test_the_crisis_point_comes_as_round_eight_starts():
    assert [Stage(M4, LANE, squad(1)).start_round(n).value("crisis") for n in (7, 8)] == [False, True]


def test_the_crisis_point_comes_with_the_fourth_door():
    ways = "C1-D1", "F1-G1", "I1-J1", "L1-M1"
    stage = Stage(M4, LANE, squad(1), doors=door(*ways)).commando_phase()
    assert [stage.type(f"door {way}").value("crisis") for way in ways] == [False, False, False, True]


def test_after_it_every_enemy_has_one_more_speed_and_one_more_black_die():
    stage = Stage(M4, LANE, ["c recon A1", "g guard E1", "e rogue-clone B1"], values={"crisis": True, "energy": 2})
    assert [core.speed(stage.world, stage[name]) for name in "cge"] == [3, 6, 6]
    assert [stage.activate(name).order(f"attack {name} c").question.count for name in "ge"] == [4, 4]


def test_a_commando_exits_only_when_completely_on_the_passage():
    stage = Stage(M4, HALL, [*squad(2), "m meatsac C3"], places={"exit": "E3:F4"}).commando_phase()
    assert [stage.type(f"m {square}")["m"].gone for square in ("D3", "E3")] == ["", "exited"]


@pytest.mark.parametrize(
    ("lines", "winner"), [(["c1 A2", "c2 B2", "c3 C2"], "commandos"), (["kill c1", "kill c2"], "overseer")]
)
def test_more_than_half_must_exit_before_half_are_dead(lines, winner):
    stage = Stage(M4, HALL, squad(4), places={"exit": "A2:D2"}).commando_phase()
    assert [stage.type(line).winner for line in lines] == [None] * (len(lines) - 1) + [winner]


def test_the_commandos_guard_may_attack_a_commando_but_not_a_guard():
    stage = Stage(M4, HALL, ["c recon A1", "g guard E1", "h guard E2", "e rogue-clone F1"])
    options = stage.overseer_phase().options
    assert ("attack g c" in options, "attack g e" in options, "attack g h" in options) == (True, True, False)
    assert stage.question.default.name == "attack g e"


def test_its_default_order_keeps_out_of_gas():
    stage = Stage(M4, HALL, ["c recon A6", "g guard E1 range=1", "e rogue-clone H1"], values={"gas": ("G1",)})
    assert (stage.overseer_phase().type("", "dead")["e"].gone, stage["g"].gone) == ("dead", "")
