from random import Random

import pytest

from opfor.engine.core.events import Acted, Attacked, Decided
from opfor.engine.games.incursion.missions.shell_game import HANS_UNDER
from support.regular import Stage
from support.stage import BEND

FAR_MARKERS = "m2 marker X2 N", "m3 marker X12 N"
GRUNT = "a1 ape-grunt B2 E"


def round_the_bend(*figures, hans="m1", **more):
    """The Grunt sees along the top row. The markers are out of its sight, below."""
    figures = figures or (GRUNT, "m1 marker H4 N", "m2 marker B4 N")
    return Stage("shell-game", *figures, board=BEND, **{"hans_under": (hans,), "zombies": 3, **more})


def without_facing(scene):
    return scene.run(lambda draft: [draft.update(marker.id, facing="") for marker in scene.of_type("marker")])


def test_the_allies_have_14_rp_and_two_entries():
    scene = Stage("shell-game").set_up()
    assert (scene.question.budget.rp, len(scene.world.places("start-*"))) == (14, 2)


def test_the_germans_buy_7_rp_without_the_sisters_or_a_second_hans_and_count_as_14():
    scene = Stage("shell-game").set_up().type("4 grunt")
    assert scene.question.budget.rp == 7
    assert {"gretel", "ilsa"}.isdisjoint(scene.question.budget.types)
    assert scene.world.setting("germans_hand") == 3
    with pytest.raises(ValueError, match="limit for Hans"):
        scene.type("3 sturmzombie hans")


def test_a_marker_starts_in_each_room_and_only_the_germans_know_which_is_hans():
    scene = Stage("shell-game").set_up().type("4 grunt", "3 sturmzombie bomberzombie", "end")
    assert (scene.question.side, scene.question.secret) == ("germans", True)
    world = scene.type("marker-b").world
    assert [m.at in world.place(f"pen-{n}") for n, m in enumerate(scene.of_type("marker"), 1)] == [True] * 3
    assert (scene.of_type("hans"), len(scene.of_type("bomberzombie"))) == ([], 1)
    assert (world.seen_by("germans")[HANS_UNDER], world.seen_by("allies")[HANS_UNDER]) == (("marker-b",), ())


def test_a_guess_at_the_secret_may_be_any_marker_until_hans_is_seen():
    world = round_the_bend().world.seen_by("allies")
    assert {HANS_UNDER.guess(world, Random(seed)) for seed in range(9)} == {("m1",), ("m2",)}
    assert HANS_UNDER.guess(round_the_bend("h hans H4 N", "m2 marker B4 N").world, Random(0)) == ()


def test_a_marker_has_4_ap_whichever_way_it_goes_and_may_be_given_cp():
    scene = round_the_bend(enemy_cp=1).enemy_phase()
    with pytest.raises(ValueError, match="takes 6 AP"):
        round_the_bend(GRUNT, "m1 marker H4 N", enemy_cp=1).enemy_phase().type("m1 B4")
    assert (scene.type("m1 C4")["m1"].at, scene.value("enemy-cp")) == ("C4", 0)


@pytest.mark.parametrize(("hans", "kind"), [("m1", "hans"), ("m2", "bomberzombie")])
def test_a_marker_that_comes_into_sight_is_revealed_and_the_germans_face_it(hans, kind):
    scene = round_the_bend(hans=hans, cp=2).phase().type("a1 G2")
    assert scene["m1"].type == "marker"
    scene.type("a1 H2")
    assert (scene.question.side, scene["m1"].type, scene["m2"].type) == ("germans", kind, "marker")
    assert scene.type("west")["m1"].facing == "W"


def test_a_marker_behind_a_model_is_revealed_when_that_model_dies():
    scene = round_the_bend(GRUNT, "z sturmzombie D2 W", "m1 marker F2 N", "m2 marker B4 N").phase()
    assert scene.type("kill z")["m1"].type == "hans"


def test_a_marker_behind_the_allies_backs_stays_hidden():
    scene = round_the_bend("a1 ape-grunt B2 W", "m1 marker H4 N", "m2 marker B4 N").enemy_phase()
    assert (scene.type("m1 F2")["m1"].at, scene["m1"].type) == ("F2", "marker")


@pytest.mark.parametrize(("watching", "shots"), [(0, []), (1, [0])])
def test_a_marker_that_walks_into_sight_stops_and_is_shot_at_as_what_it_is(watching, shots):
    scene = round_the_bend(f"{GRUNT} reaction_fire={watching}", "m1 marker H4 N", "m2 marker B4 N").enemy_phase()
    scene.roll(4, 3).type("m1 F2", "west")  # a 4 would kill a Bomberzombie
    assert (scene["m1"].type, scene["m1"].at, scene["m1"].mark("spent")) == ("hans", "H2", 2)
    assert [shot.wounds for shot in scene.all(Attacked)] == shots
    assert scene.type("m1 F2")["m1"].at == ("G2" if watching else "F2")


def test_the_germans_may_reveal_a_marker_for_nothing():
    scene = round_the_bend().enemy_phase().type("reveal m2", "east")
    assert (scene["m2"].type, scene["m2"].facing, scene["m2"].mark("spent")) == ("bomberzombie", "E", 0)


def test_a_marker_may_strike_any_adjacent_model_and_stay_face_down():
    scene = without_facing(round_the_bend("a1 ape-grunt B2 W", "m1 marker C2 E")).enemy_phase()
    scene.roll(6).type("melee m1 a1")
    assert (scene["a1"].wounds, scene["m1"].type) == (1, "marker")


def test_a_marker_has_no_facing_and_walks_and_opens_doors_without_turning():
    scene = Stage("shell-game").set_up().type("4 grunt", "3 sturmzombie", "marker-a V4", "end", "marker-b")
    assert [marker.facing for marker in scene.of_type("marker")] == [""] * 3
    scene.enemy_phase().type("marker-a T3")
    assert [act.do for act in scene.all(Acted)] == ["open", "move", "move", "move"]
    assert (scene["marker-a"].pose, scene["marker-a"].mark("spent")) == ("T3", 4)
    assert scene.type("put marker-a T2")["marker-a"].facing == ""
    assert not any(offer.aim == "facing" for offer in scene.question.offers("marker-a"))
    with pytest.raises(ValueError, match="has no facing"):
        scene.type("turn marker-b N")


@pytest.mark.parametrize(("hans", "face", "wounds"), [("m1", 3, 0), ("m1", 4, 1), ("m2", 3, 1)])
def test_fire_attacks_a_marker_as_what_it_is(hans, face, wounds):
    scene = without_facing(round_the_bend(hans=hans, fire=("G4",))).enemy_phase().roll(face).type("m1 F4")
    assert [attack.wounds for attack in scene.all(Attacked)] == [wounds]


def test_a_phosphorus_blast_spares_a_marker_round_a_corner():
    scene = round_the_bend("a1 grenadier E2 E", "m1 marker H3 N", "m2 marker B4 N").phase().roll(4)
    scene.type("phosphorus a1 H2")
    assert (scene["m1"].type, scene["m1"].wounds) == ("marker", 0)


def test_a_german_may_stand_on_an_allied_entry():
    assert Stage("shell-game", "z sturmzombie B2 W").refusal("z", "move", "A2") is None


@pytest.mark.parametrize("report", ["kill a1 m1", "kill m1 a1"])
def test_hans_dying_with_the_last_ally_wins_for_the_allies(report):
    assert round_the_bend().phase().type(report).winner == "allies"


def test_two_cards_cannot_target_a_marker():
    scene = round_the_bend(hand_allies=("booby-trap", "rackley-hated-his-mask", "minor-injury")).phase()
    assert [name for name in scene.options if name.endswith("m1")] == ["play minor-injury m1"]


def test_a_blast_does_not_hurt_a_marker():
    scene = round_the_bend("a1 ape-grunt E2 E", "m1 marker H3 N", "m2 marker B4 N").phase().roll(6)
    scene.type("grenade a1 H2")
    assert (scene["m1"].type, scene["m1"].wounds, scene.all(Attacked)) == ("marker", 0, [])


@pytest.mark.parametrize(("victim", "winner"), [("m1", "allies"), ("m2", None), ("a1", "germans")])
def test_the_game_ends_when_hans_or_the_last_ally_dies(victim, winner):
    assert round_the_bend().phase().type(f"kill {victim}").winner == winner


def test_the_german_policy_says_and_does_the_same_whichever_marker_is_hans():
    def played(hans):
        scene = Stage("shell-game", "a1 ape-grunt O7 E", "m1 marker S3 N", *FAR_MARKERS, hans_under=(hans,))
        scene._answer = lambda question, draft: scene._seats(question, draft)
        return scene.enemy_phase().all(Acted | Decided)

    assert played("m1") == played("m2") == played("m3") != []


def test_a_marker_that_is_reported_dead_while_it_waits_to_enter_is_revealed():
    scene = Stage("shell-game", GRUNT, *FAR_MARKERS, hans_under=("m2",), zombies=3).phase().type("add marker entry-1")
    (waiting,) = [marker for marker in scene.of_type("marker") if not marker.at]
    dead = scene.type(f"kill {waiting.id}")[waiting.id]
    assert (dead.type, dead.gone) == ("bomberzombie", "dead")
