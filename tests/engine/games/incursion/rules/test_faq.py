"""One test for each answer in the SNAFU book's FAQ that concerns a rule which OpFor has, in the book's order."""

import pytest

from opfor.engine import find_mission
from opfor.engine.core.events import Attacked
from opfor.engine.core.rules import TURN_START
from opfor.engine.games.incursion.rules.attacks import strength
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.engine.games.incursion.rules.deck import DECK
from opfor.engine.games.incursion.rules.points import ap_left, points_for
from opfor.engine.games.incursion.rules.two_player.deploying import reinforce
from opfor.engine.games.incursion.rules.two_player.mustering import completed
from opfor.engine.tactics.actions import why_not
from opfor.maps import InputError
from support import stage as cinematic
from support.encounter import encounter, struck
from support.regular import Stage
from support.stage import BEND, HALL

GRUNT, SARGE = "a ape-grunt {} ap=4 rof=2 fortitude=5 dp=2", "s ape-sarge {} ap=4"
ZOMBIE = "z sturmzombie {} ap=4 fortitude=4 dp=1"


def on(figure, *cards):
    return tuple((card, figure, True) for card in cards)


# The maintenance phase


def test_sides_with_14_and_12_rp_hold_3_and_2_cards():
    spec = {"muster": {"allies": {"rp": 14}, "germans": {"rp": 12}}}
    hands = completed(spec, find_mission("incursion/exfiltration").game.data)["rules"]["public"]
    assert (hands["allies_hand"], hands["germans_hand"]) == (3, 2)


def test_cp_and_cards_go_by_the_missions_rp_and_not_by_those_spent():
    def allowance(force):
        stage = Stage("exfiltration").set_up().type(force, "3 zombies", "no").moment(TURN_START)
        return stage.value("cp"), stage.world.setting("allies_hand")

    assert allowance("2 grunts") == allowance("5 grunts") == (7, 3)


def test_sturmzombies_are_shared_among_the_entries_one_by_one():
    stage = Stage("exfiltration", GRUNT.format("B2 E"), zombies=3).run(reinforce, "germans").type("1 2 2")
    assert [zombie.entry for zombie in stage.of_type("sturmzombie")] == ["entry-1", "entry-2", "entry-2"]


def test_entering_is_a_step_forward_for_1_ap_and_sets_the_facing():
    stage = Stage("exfiltration", GRUNT.format("start N")).phase().type("enter a")
    assert (stage["a"].pose, ap_left(stage.world, stage["a"])) == ("A7, facing E", 3)


def test_a_model_that_enters_by_the_hidden_tunnel_picks_its_facing():
    figures = "grunt-1 ape-grunt E6 N", "gretel gretel B2 E", "ilsa ilsa I15 N"
    stage = cinematic.Stage("sisterly", None, figures, values={"hand": ("hidden-tunnel",), "due": ("sturmzombie",)})
    stage.players_phase().roll(2).type("play tunnel", "F11", "end").moment(REINFORCEMENTS).type("F11")
    stage.players_phase().type("enter F11", "face N")
    assert [zombie.pose for zombie in stage.of_type("sturmzombie")] == ["F11, facing N"]


# Movement and sight


def test_a_control_panel_blocks_neither_movement_nor_sight_unless_the_mission_says_so():
    figures = "grunt-1 ape-grunt B2 E", "grunt-2 ape-grunt K2 W", ZOMBIE.format("F2 W")
    stage = cinematic.Stage("killing-jar", cinematic.CORRIDOR, figures, places={"generator": "C2"}).players_phase()
    assert why_not(stage.world, stage["grunt-1"], "shoot", "z") is None
    assert stage.type("move grunt-1 C2")["grunt-1"].at == "C2"


@pytest.mark.parametrize(("zombie", "step"), [("B2 E", "C2"), ("K2 W", "J2")])
def test_a_model_that_faces_the_wall_reacts_both_ways(zombie, step):
    stage = encounter(GRUNT.format("F2 N reaction_fire=1"), ZOMBIE.format(zombie)).enemy_phase().roll(1, 2)
    assert struck(stage.type(f"z {step}")) == [("z", 0)]


def test_a_line_that_touches_a_walls_corner_is_clear():
    stage = encounter(GRUNT.format("G2 E"), ZOMBIE.format("H3 N"), "y sturmzombie H4 N", board=BEND)
    assert (stage.refusal("a", "shoot", "z"), "cannot see" in stage.refusal("a", "shoot", "y")) == (None, True)


# Reaction fire


@pytest.mark.parametrize(("face", "attackers"), [(5, ["z"]), (4, ["z", "a"])])
def test_a_model_killed_by_an_action_does_not_react_to_it(face, attackers):
    stage = encounter(ZOMBIE.format("B2 E"), GRUNT.format("C2 W reaction_fire=1 wounds=1")).enemy_phase()
    assert [attack.figure for attack in stage.roll(face, 1, 2).type("melee a").all(Attacked)] == attackers


def out_of_ammo():
    figures = "z sturmzombie B2 E fortitude=4 dp=3", GRUNT.format("K2 W reaction_fire=1")
    return encounter(*figures).enemy_phase().roll(5, 5).type("z E2", "end")


def test_the_hits_of_an_out_of_ammo_roll_stand():
    assert struck(out_of_ammo()) == [("z", 2)]


def test_out_of_ammo_ends_reaction_fire_but_not_shooting():
    stage = out_of_ammo()
    assert not stage["a"].mark("reaction_fire")
    assert stage.phase().roll(4, 1).type("shoot z")["z"].gone


# Grenades and flame


def test_a_blast_is_3_by_3_and_walls_absorb_it():
    zombies = [f"z-{at.lower()} sturmzombie {at} W" for at in ("D2", "F4", "G3", "E1", "F3")]
    walls = [[f"E{row}", f"F{row}"] for row in (2, 3, 4)]

    def caught(**table):
        stage = encounter(GRUNT.format("A3 E"), *zombies, board=HALL, table=table).phase().roll(1, 1, 1, 1, 1)
        return {target for target, _ in struck(stage.type("grenade E3"))}

    assert (caught(), caught(walls=walls)) == ({"z-d2", "z-f4", "z-f3"}, {"z-d2"})


def test_a_grenade_needs_sight_of_its_square_and_not_of_an_enemy():
    stage = encounter(GRUNT.format("D2 E"), ZOMBIE.format("H3 N"), board=BEND).phase()
    assert "cannot see" in stage.refusal("a", "shoot", "z")
    assert stage.roll(6).type("grenade H2")["z"].gone


def test_the_grenade_drill_drops_one_at_the_apes_own_feet_for_2_ap():
    stage = encounter(GRUNT.format("C2 E"), ZOMBIE.format("B2 E")).phase().type("activate a")
    assert "grenade a C2" in stage.options
    assert struck(stage.roll(6, 1).type("grenade C2")) == [("z", 1), ("a", 0)]
    assert ap_left(stage.world, stage["a"]) == 2


def flamed():
    stage = encounter("a ape-blazer B2 E", "h blitzhund F2 W dp=9", facts={"rules.flame_range": 5})
    return stage.phase().roll(*[6] * 9).type("flame E2", "end").enemy_phase()


def test_flame_attacks_as_it_hits_and_again_for_each_ap_spent_in_the_fire():
    assert (flamed()["h"].wounds, flamed().type("turn E")["h"].wounds) == (1, 3)


def test_leaving_a_burning_square_is_safe():
    stage = flamed().type("move G2 W")
    assert (stage["h"].at, stage["h"].wounds) == ("G2", 1)


# Hand to hand, and the Gut Gun


@pytest.mark.parametrize("kind", ["sturmzombie", "bomberzombie"])
def test_every_zombie_may_strike_an_ape(kind):
    stage = encounter(GRUNT.format("C2 E"), f"y {kind} B2 E", f"z {kind} D2 W").enemy_phase().roll(1, 1)
    assert struck(stage.type("melee y a", "melee z a")) == [("a", 0), ("a", 0)]


@pytest.mark.parametrize(("square", "bonus"), [("E2", 1), ("F2", 0)])
def test_a_gut_gun_is_a_shotgun_too(square, bonus):
    facts = {"rules.shotgun_range": 3, "rules.shotgun_bonus": 1}
    stage = encounter("u gut-gunner B2 E", ZOMBIE.format(f"{square} W"), facts=facts)
    assert strength(stage.world, stage["u"], stage["z"], "shoot").bonus == bonus


# Orders of battle


@pytest.mark.parametrize(("dice", "points"), [((1, 6), 0), ((2, 2), 8)])
def test_a_1_with_bambi_ends_sluggers_ap_and_cp_for_the_turn(dice, points):
    stage = encounter("s slugger B2 E ap=4 rof=2", "d drohne F2 W dp=9", cp=5).phase().roll(*dice).type("shoot d")
    assert points_for(stage.world, stage["s"], "move") == points
    assert points_for(stage.type("end").moment(TURN_START).world, stage["s"], "move") >= 4


@pytest.mark.parametrize(("card", "lent"), [("bucking-for-a-medal", 6), ("bat-outa-hell", 4)])
def test_the_sarge_lends_a_cards_plain_ap_but_not_those_for_moving(card, lent):
    stage = encounter(SARGE.format("C2 E"), GRUNT.format("B2 E"), cp=5, in_play=on("s", card)).phase()
    assert ap_left(stage.type("lend s a x9").world, stage["a"]) == 4 + lent


def test_the_sarge_lends_only_from_the_board_and_in_his_own_activation():
    with pytest.raises(InputError, match="only from on the board"):
        Stage("exfiltration", SARGE.format("start E"), GRUNT.format("B7 E")).phase().type("lend s a")
    with pytest.raises(InputError, match="already been activated"):
        encounter(SARGE.format("C2 E"), GRUNT.format("B2 E")).phase().type("s D2", "a C2", "lend s a")


def test_a_harpooned_model_reacts_before_it_is_dragged():
    stage = encounter(GRUNT.format("G2 W reaction_fire=1"), "n hans B2 E").enemy_phase().roll(1, 1, 2).type("harpoon a")
    assert ([(shot.figure, shot.origin) for shot in stage.all(Attacked)], stage["a"].at) == (
        [("n", "B2"), ("a", "G2")],
        "C2",
    )


def test_a_harpooned_model_does_everything_but_move():
    stage = encounter(GRUNT.format("C2 W harpooned=1"), "n hans B2 E").phase().type("activate a")
    assert {name.split()[0] for name in stage.options} == {"turn", "shoot", "melee", "grenade", "done"}
    with pytest.raises(InputError, match="is harpooned"):
        stage.type("move D2")


def test_no_card_adds_to_ka_boom():
    def blast(*cards):
        stage = encounter("b bomberzombie B2 E", GRUNT.format("C2 W"), in_play=on("b", *cards)).enemy_phase()
        (attack,) = stage.roll(3, 3, 6, 6).type("detonate").all(Attacked)
        return attack

    assert blast("crushing-blow", "battle-rage", "critical-hit", "pour-it-on") == blast()


# Battle cards


def test_each_free_square_of_bat_outa_hell_draws_a_reaction_shot():
    figures = ZOMBIE.format("B2 E"), GRUNT.format("K2 W reaction_fire=1")
    stage = encounter(*figures, in_play=on("z", "bat-outa-hell")).enemy_phase().roll(*[1, 2] * 3).type("z E2")
    assert ([shot.at for shot in stage.all(Attacked)], ap_left(stage.world, stage["z"])) == (["C2", "D2", "E2"], 4)


def crushing(dice):
    figures = f"a commando B2 E melee_dice={dice}", "d drohne C2 W fortitude=5 dp=9"
    return encounter(*figures, in_play=on("a", "crushing-blow")).phase()


def test_crushing_blow_does_not_grow_from_blow_to_blow():
    assert [wounds for _, wounds in struck(crushing(1).roll(4, 3, 3).type("melee d x3"))] == [1, 0, 0]


def test_crushing_blow_adds_to_each_die():
    assert struck(crushing(2).roll(4, 4).type("melee d")) == [("d", 2)]


def test_a_medic_kit_cannot_save_a_model_from_wounds_that_kill_it():
    figures = GRUNT.format("C2 E"), "b ape-grunt B2 E", "d drohne F2 W rof=2"
    stage = encounter(*figures, hand_allies=("medic-kit",)).enemy_phase().roll(6, 6).type("shoot a")
    assert (stage["a"].gone, stage.question.side) == ("dead", "germans")
    assert [name for name in stage.type("end").phase().options if "play" in name] == ["play medic-kit b"]


def test_pour_it_on_works_on_reaction_fire_and_can_undo_out_of_ammo():
    figures = GRUNT.format("K2 W reaction_fire=1"), ZOMBIE.format("B2 E")
    stage = encounter(*figures, in_play=on("a", "pour-it-on")).enemy_phase().roll(2, 2, 3, 6).type("z C2")
    assert (stage["a"].mark("reaction_fire"), [shot.faces for shot in stage.all(Attacked)]) == (1, [(2, 3)])


def unmasked(*lines):
    stage = encounter("h blitzhund B2 E", "d drohne K2 W", hand_germans=("rackley-hated-his-mask",)).enemy_phase()
    return stage.roll(6).type(*lines, "play rackley h")


def test_rackley_may_be_played_on_a_friend():
    assert (unmasked()["h"].gone, [zombie.at for zombie in unmasked().of_type("sturmzombie")]) == ("dead", ["B2"])


def test_rackleys_zombie_does_not_activate_if_its_model_had():
    assert unmasked().type("B2 C2").of_type("sturmzombie")[0].at == "C2"
    with pytest.raises(InputError, match="already been activated"):
        unmasked("h C2", "done").type("C2 D2")


@pytest.mark.parametrize(("snafus", "ap"), [(1, 4), (2, 3), (3, 4)])
def test_a_snafu_cancels_a_snafu_in_a_chain(snafus, ap):
    hands = {"hand_allies": ("snafu",) * (1 + snafus // 3), "hand_germans": ("minor-injury", *["snafu"] * (snafus > 1))}
    stage = encounter(GRUNT.format("B2 E"), ZOMBIE.format("K2 W"), **hands).enemy_phase()
    stage.type("play minor a", *["snafu"] * snafus)
    assert (stage.world.stat(stage["a"], "ap"), stage.world[DECK.discards].count("snafu")) == (ap, snafus)
