"""Movement, attacks and reaction fire. Expected values are from the SNAFU book's FAQ and the stated defaults."""

import pytest

from opfor.engine.core import Mode
from opfor.engine.core.events import Acted, Attacked, Warned
from opfor.engine.games.incursion.rules.attacks import strength
from opfor.engine.games.incursion.rules.movement import shots_along
from opfor.engine.games.incursion.rules.points import ap_left
from opfor.maps import InputError
from support.stage import BEND, CORRIDOR, HALL, Stage

GRUNT = "grunt-1 ape-grunt {} ap=4 rof=2 fortitude=5 dp=2"
ZOMBIE = "z1 sturmzombie {} ap=4 fortitude=4 dp=1"
AGREED = {"stand-ins-kept": ("*",)}


def scene(board, *figures, **options):
    return Stage("zombie", board, figures, **options)


def allies(board, *figures, **options):
    return scene(board, *figures, **options).players_phase()


@pytest.mark.parametrize(
    ("line", "cost"), [("move D2", 1), ("move C2", 1), ("move C3", 2), ("move D4", 2), ("turn S", 2)]
)
def test_each_move_costs_its_default_and_a_step_keeps_the_facing(line, cost):
    stage = allies(HALL, GRUNT.format("D3 N")).type(line + (" N" if "move" in line else ""))
    assert ap_left(stage.world, stage["grunt-1"]) == 4 - cost


def test_a_diagonal_step_cuts_no_corner_and_squeezes_between_no_models():
    def steps(*others, **table):
        stage = allies(HALL, GRUNT.format("D3 N"), *others, **table).type("activate g1")
        return {option.args[1] for option in stage.question.options if option.do == "move"}

    assert steps() == {"C2", "D2", "E2", "C3", "E3", "D4"}
    assert "C2" not in steps(walls=[["C2", "C3"]])
    assert "C2" not in steps(doors=[{"between": ["C2", "C3"], "open": True}])
    assert steps(ZOMBIE.format("D2 S"), "z2 sturmzombie C3 E") == {"E2", "E3", "D4"}


def test_a_cp_buys_an_extra_ap_and_nothing_more_can_be_spent():
    stage = allies(CORRIDOR, GRUNT.format("B2 E"), values={"cp": 2})
    with pytest.raises(InputError, match="takes 7 AP, and Grunt 1 has 6"):
        stage.type("move I2")
    assert stage.type("move G2").value("cp") == 1


def test_on_screen_a_model_cannot_act_again_once_another_has():
    stage = allies(HALL, GRUNT.format("A1 E"), "grunt-2 ape-grunt A3 E").type("g1 B1", "g2 B3")
    with pytest.raises(InputError, match="already been activated"):
        stage.type("g1 C1")


def test_a_closed_door_blocks_sight_until_it_is_opened_for_one_ap():
    stage = allies(CORRIDOR, GRUNT.format("B2 E"), ZOMBIE.format("F2 W"), doors=[{"between": ["B2", "C2"]}])
    with pytest.raises(InputError, match="cannot see"):
        stage.type("shoot F2")
    stage.roll(1, 4).type("open", "shoot F2", "close")
    assert (stage["z1"].gone, ap_left(stage.world, stage["grunt-1"]), stage.world.closed) == ("dead", 1, {"B2-C2"})


def test_a_die_wounds_when_it_reaches_fortitude_and_a_six_is_nothing_special():
    stage = allies(CORRIDOR, GRUNT.format("B2 E"), "z1 sturmzombie F2 W fortitude=4 dp=9")
    assert stage.roll(3, 3, 4, 3, 6, 5).type("shoot F2 x3")["z1"].wounds == 3
    stage = allies(CORRIDOR, GRUNT.format("B2 E"), "z1 sturmzombie F2 W fortitude=7")
    assert stage.roll(6, 6).type("shoot F2")["z1"].wounds == 0


def test_odds_are_exact():
    stage = scene(CORRIDOR, GRUNT.format("B2 E"), "z1 sturmzombie F2 W fortitude=5")
    assert strength(stage.world, stage["grunt-1"], stage["z1"], "shoot").odds() == pytest.approx([4 / 9, 4 / 9, 1 / 9])


def test_models_block_sight_and_a_model_facing_the_wall_sees_both_ways():
    stage = allies(CORRIDOR, GRUNT.format("E2 N"), ZOMBIE.format("B2 E"), "z2 sturmzombie G2 W", "z3 sturmzombie J2 W")
    assert {o.args[1] for o in stage.type("activate g1").question.options if o.do == "shoot"} == {"z1", "z2"}


@pytest.mark.parametrize(("reach", "struck"), [("front-three", {"z1", "z2"}), ("front", {"z1"})])
def test_a_blow_reaches_the_front_squares(reach, struck):
    others = ZOMBIE.format("D2 S"), "z2 sturmzombie E2 S", "z3 sturmzombie C3 E"
    stage = allies(HALL, GRUNT.format("D3 N"), *others, facts={"rules.melee_reach": reach}).type("activate g1")
    assert {option.args[1] for option in stage.question.options if option.do == "melee"} == struck


def test_a_grenade_costs_two_and_catches_a_model_round_a_corner():
    stage = allies(BEND, "grunt-1 ape-grunt D2 E ap=4 grenades=1", ZOMBIE.format("H3 N"), "z2 sturmzombie H4 N")
    stage.roll(3).type("grenade H2")
    assert (stage["z1"].gone, stage["z2"].gone, ap_left(stage.world, stage["grunt-1"])) == ("dead", "", 2)
    with pytest.raises(InputError, match="no grenade"):
        stage.type("grenade H2")


def test_a_bomberzombies_blast_hits_its_friends_and_destroys_it():
    stage = scene(HALL, "b1 bomberzombie C3 E", GRUNT.format("D3 W"), "z1 sturmzombie B2 E ap=0 fortitude=4")
    stage.roll(4, 1, 3, 1).opponents_phase()
    assert (stage["b1"].gone, stage["z1"].gone, stage["grunt-1"].wounds) == ("dead", "dead", 1)


def test_strength_in_numbers_shows_its_source():
    stage = scene(HALL, ZOMBIE.format("C3 E"), "z2 sturmzombie E3 W", GRUNT.format("D3 W"))
    assert (
        str(strength(stage.world, stage["z1"], stage["grunt-1"], "melee"))
        == "1 die, needing 4+; Strength in Numbers +1"
    )


def test_only_an_armed_model_that_sees_no_enemy_goes_on_reaction_fire():
    stage = allies(BEND, GRUNT.format("B2 E"), "grunt-2 ape-grunt B4 E", ZOMBIE.format("H4 W")).type("end")
    assert [stage[name].mark("reaction_fire") for name in ("grunt-1", "grunt-2")] == [1, 0]


def test_every_action_in_sight_draws_one_shot_from_each_model_on_reaction_fire():
    figures = "z1 sturmzombie A3 N ap=2 fortitude=9", GRUNT.format("G3 W reaction_fire=1")
    stage = scene(HALL, *figures, "grunt-2 ape-grunt G1 W rof=2 reaction_fire=1").roll(*[1, 2] * 4).opponents_phase()
    assert [attack.figure for attack in stage.all(Attacked)] == ["grunt-1", "grunt-2"] * 2
    assert stage.question is None


def test_a_model_with_no_gun_fires_nothing_though_it_is_marked_as_on_reaction_fire():
    figures = "z1 sturmzombie A3 N ap=2", "grunt-1 ape-grunt G3 W rof=0 reaction_fire=1"
    stage = scene(HALL, *figures).opponents_phase()
    assert (stage["z1"].at != "A3", stage.all(Attacked), stage.question) == (True, [], None)


def test_a_free_turn_draws_no_fire():
    stage = scene(CORRIDOR, "d1 drohne B2 W ap=1", GRUNT.format("K2 W reaction_fire=1"), places={"sentry": "C2"})
    world = stage.world
    assert shots_along(world, stage["d1"], [("turn", "N"), ("turn", "E"), ("move", "C2")]) == [("C2", stage["grunt-1"])]


# Real dice


def gauntlet(*more, dp=1):
    figures = f"z1 sturmzombie B2 E ap=4 fortitude=4 dp={dp}", GRUNT.format("K2 W reaction_fire=1"), *more
    return scene(CORRIDOR, *figures).opponents_phase()


def test_a_run_through_reaction_fire_is_one_question():
    assert "Grunt 1 has up to 4 shots (2 dice, needing 4+): at C2, then D2, then E2" in gauntlet().question.prompt
    survived, died, empty = gauntlet().type("survived"), gauntlet().type("died E2"), gauntlet().type("ammo d2")
    assert [stage.question for stage in (survived, died, empty)] == [None] * 3
    assert (survived["z1"].at, survived["grunt-1"].mark("reaction_fire")) == ("F2", 1)
    assert (died["z1"].gone, died.all(Acted)[-1].at) == ("dead", "E2")
    assert (empty["z1"].at, len(empty.all(Attacked)), empty["grunt-1"].mark("reaction_fire")) == ("F2", 2, 0)


def test_after_a_wound_the_rest_of_the_run_is_asked_about():
    stage = gauntlet(dp=2).type("hit D2 1")
    assert ": at E2, then F2." in stage.question.prompt
    assert stage.type("6 1")["z1"].gone


def test_several_blows_are_one_question_and_a_kill_leaves_the_spare_ap():
    def mauling():
        return scene(CORRIDOR, ZOMBIE.format("B2 E"), GRUNT.format("C2 W"), "grunt-2 ape-grunt K2 W").opponents_phase()

    assert "makes 4 attacks on Grunt 1" in mauling().question.prompt
    assert (mauling().type("miss").question, mauling().type("hit 1")["grunt-1"].wounds) == (None, 1)
    assert mauling().type("dead 2")["z1"].at == "D2"


def test_moving_the_runner_at_a_reaction_shot_makes_it_plan_again():
    stage = gauntlet().type("put z1 G2", "survived")
    assert stage.type("survived")["z1"].at == "J2"


# At the table


def table(board, *figures, **options):
    return allies(board, *figures, mode=Mode.TABLE, values=AGREED | {"cp": 0}, **options)


def test_at_the_table_a_move_that_is_too_long_stands_with_one_warning():
    stage = table(CORRIDOR, GRUNT.format("B2 E")).type("Grunt 1 to K2 facing west")
    assert (stage["grunt-1"].at, stage["grunt-1"].facing, len(stage.all(Warned))) == ("K2", "W", 1)


def test_at_the_table_a_shot_with_no_line_of_sight_stands_with_a_warning():
    stage = table(BEND, GRUNT.format("B2 E"), ZOMBIE.format("B4 E")).type("shoot B4", "dead")
    assert stage["z1"].gone
    assert "cannot see" in stage.all(Warned)[0].text


def test_the_route_is_asked_for_only_where_reaction_fire_differs():
    def report(facing, on_reaction_fire):
        loop = "######## #.....## #.###.## #....... ########"
        drohne = f"d1 drohne H4 W reaction_fire={on_reaction_fire}"
        return table(loop, f"grunt-1 ape-grunt B3 {facing} ap=20", drohne).type("g1 F3")

    assert report("E", 0).question.kind == "orders"
    assert report("N", 1).question.kind == "orders"  # the short way is also the safe one
    assert {"never shot at" in option.label for option in report("E", 1).question.options} == {False, True}
    assert report("E", 1).type("via D2").question.kind == "orders"
    assert "Reaction fire at Grunt 1" in report("E", 1).type("via D4").question.prompt


def test_a_stand_in_is_asked_about_once_when_it_first_matters():
    stage = scene(CORRIDOR, "z1 sturmzombie B2 E", "z2 sturmzombie C2 E", GRUNT.format("K2 W"), mode=Mode.TABLE)
    stage.by_the_box({"type.sturmzombie.ap": 2}).opponents_phase()
    assert sum("type.sturmzombie.ap" in sheet.values for sheet in stage.sheets) == 1
    assert (stage["z1"].at, stage["z2"].at, stage.question) == ("D2", "E2", None)


def test_a_zombie_does_not_strike_a_model_that_is_moved_away_at_the_roll():
    stage = scene(CORRIDOR, GRUNT.format("E2 W"), ZOMBIE.format("F2 W"), values=AGREED).opponents_phase()
    assert stage.question.figures == ("grunt-1", "z1")
    stage.type("put grunt-1 B2 W")
    assert (stage.all(Attacked), stage["z1"].at) == ([], "C2")


def test_a_strike_that_was_reported_is_dropped_if_its_target_is_moved_out_of_reach():
    stage = allies(CORRIDOR, GRUNT.format("E2 E"), ZOMBIE.format("F2 W"), mode=Mode.TABLE, values=AGREED)
    stage.type("melee g1 z1", "put z1 K2").roll(6, 6)
    assert (stage.question.side, stage.all(Attacked)) == ("allies", [])


def test_a_grenade_still_lands_if_its_thrower_is_corrected_at_the_roll():
    stage = allies(CORRIDOR, GRUNT.format("C2 E") + " grenades=1", ZOMBIE.format("F2 W"), values=AGREED)
    stage.type("grenade g1 F2", "put g1 B2", "set g1.wounds 1")
    assert stage.question.key == "grenade:grunt-1"


def test_an_empty_line_does_not_end_an_activation():
    stage = allies(CORRIDOR, GRUNT.format("B2 E")).type("g1 C2")
    with pytest.raises(InputError, match="say what one of your figures does"):
        stage.type("")
