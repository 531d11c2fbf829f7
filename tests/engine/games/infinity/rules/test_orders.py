"""Every kind of order, Lieutenants, Retreat!, Command Tokens, Coordinated Orders and the Impetuous Phase."""

from random import Random

import pytest

from opfor.engine.games.infinity.rules import core, pools, states_phase
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS, A, B
from support.skirmish import MISSES, NEAR, armed, dice, fight, skirmish, state, unopposed

FAR = "b1 40,3 N"
TRIO = "a1 5,45", "a2 8,45", "a3 11,45"
IRREGULAR = {"irregular": True}


def turn(*figures, **more):
    """Side A's second turn, with A1 and B1 as the Lieutenants."""
    return skirmish(*figures, **{"lieutenant_a": ("a1",), "lieutenant_b": ("b1",), "turn": 2} | more).play_round()


def orders(scene, *names):
    return [pools.orders_for(scene.world, scene[name]) for name in names]


def test_each_conscious_trooper_gives_an_order_even_if_immobilized():
    force = "a1 5,45", "a2 7,45 immobilized=1", "a3 9,45 unconscious=1", "a4 dead", "a5 11,45"
    assert turn(*force, FAR).value("orders") == 3


def test_each_combat_group_has_its_own_pool():
    scene = turn(*TRIO, FAR, a3={"group": 2}).type("a3 11,40")
    assert (scene.value("orders"), orders(scene, "a2", "a3")) == (2, [2, 0])
    with pytest.raises(InputError, match="Trooper A3 has no order to spend"):
        scene.type("a3 11,45")


def test_spending_the_lieutenants_order_comes_last_and_reveals_the_lieutenant():
    scene = turn("a1 5,45", FAR).type("a1 5,40")
    assert "Lieutenant" not in scene.told
    assert "Trooper A1 is Side A's Lieutenant" in scene.type("a1 5,45").told
    assert scene.question.side == B


def test_an_nco_spends_the_lieutenants_order_and_reveals_nobody():
    scene = turn(*TRIO, FAR, a2="NCO").type("a2 8,40")
    assert (scene.value("orders"), orders(scene, "a1"), "Lieutenant" in scene.told) == (3, [3], False)


@pytest.mark.parametrize(("card", "pool", "own"), [(IRREGULAR, 2, 3), ("Tactical Awareness", 3, 4)])
def test_a_trooper_spends_an_order_of_its_own_first_and_what_is_unspent_lapses(card, pool, own):
    scene = turn(*TRIO, FAR, a2=card, b1={"points": 50})
    assert orders(scene, "a3", "a2") == [pool, own]
    assert orders(scene.type("a2 8,40"), "a3", "a2") == [pool, pool]
    assert turn(*TRIO, FAR, a2=card).type("end")["a2"].marks == {}


def test_the_player_may_say_which_order_is_spent():
    scene = turn(*TRIO, FAR, a2=IRREGULAR).type("spend a2 regular", "a2 8,40")
    assert (scene.value("orders"), scene["a2"].mark(core.OWN_ORDERS)) == (1, 1)


def test_an_isolated_trooper_has_only_its_own_order():
    assert orders(turn("a1 5,45", "a2 8,45 isolated=1", "a3 11,45", FAR), "a2", "a3") == [1, 2]


# Lieutenants and Retreat!


@pytest.mark.parametrize("fate", ["dead", "exited", "5,45 unconscious=1", "5,45 isolated=1"])
def test_without_a_lieutenant_everyone_is_irregular_and_another_is_named_as_the_turn_ends(fate):
    scene = turn(f"a1 {fate}", *TRIO[1:], "a4 14,45", "a5 17,45", FAR, a4=IRREGULAR, a5={"troop": "REM"})
    assert (scene.value("orders"), orders(scene, "a2", "a3")) == (0, [1, 1])
    assert (scene.type("end").options, scene.question.secret) == (["name a2", "name a3"], True)
    assert scene.type("a3").value("lieutenant-a") == ("a3",)


def test_chain_of_command_takes_over_unannounced():
    scene = turn("a1 dead", *TRIO[1:], FAR, a3="Chain of Command")
    assert (scene.value("orders"), scene.value("lieutenant-a"), "A3" in scene.told) == (2, ("a3",), False)


def test_the_enemy_cannot_see_who_the_lieutenant_is_and_guesses_among_those_who_may_be():
    world = turn(*TRIO, FAR, a1="Lieutenant", a3=IRREGULAR).world
    assert (world.seen_by(A)[pools.LIEUTENANT[A]], world.seen_by(B)[pools.LIEUTENANT[A]]) == (("a1",), ())
    assert {pools.LIEUTENANT[A].guess(world.seen_by(B), Random(n)) for n in range(20)} == {("a1",), ("a2",)}


@pytest.mark.parametrize(
    ("points", "limit", "rest", "retreats"),
    [
        (75, 300, "dead", True),
        (76, 300, "dead", False),
        (63, 250, "5,45 unconscious=1", True),
        (64, 250, "5,45 unconscious=1", False),
        (75, 300, "exited", False),
    ],
)
def test_a_force_retreats_at_a_quarter_of_its_points(points, limit, rest, retreats):
    scene = skirmish("a1 10,40", f"a2 {rest}", a1={"points": points}, a2={"points": limit - points})
    assert pools.is_in_retreat(scene.world, A) == retreats


def in_retreat(a1="10,40", **more):
    return turn(f"a1 {a1}", "b1 10,30", "a2 dead", a2={"points": 100}, **more)


def test_in_retreat_a_trooper_is_irregular_and_cannot_attack_unless_a_token_is_spent():
    scene = in_retreat(tokens_a=1)
    assert (orders(scene, "a1"), scene.refusal("a1", "shoot", "b1")) == ([1], "it is in Retreat!")
    assert (scene.refusal("a1", "dodge"), scene.refusal("a1", "cautious", "12,40")) == (None, None)
    assert scene.type("rally a1").refusal("a1", "shoot", "b1") is None


@pytest.mark.parametrize(("skill", "pool"), [("Courage", 0), ("Religious Troop", 0), ("Warhorse", 1)])
def test_some_troopers_ignore_retreat(skill, pool):
    scene = skirmish(*NEAR, "a2 dead", a1=skill, a2={"points": 100}, turn=2).play_round()
    assert (scene.refusal("a1", "shoot", "b1"), scene.value("orders")) == (None, pool)


def test_retreat_reveals_a_marker_and_leaves_out_the_impetuous_phase():
    scene = turn("a1 10,40 marker=1", "a3 20,40", FAR, "a2 dead", a1="Camouflage", a2={"points": 100}, a3="Impetuous")
    assert (core.is_marker(scene["a1"]), "Impetuous" in scene.question.prompt) == (False, False)


# Command Tokens


def test_a_token_makes_an_irregular_order_regular():
    scene = turn(*TRIO, FAR, a2=IRREGULAR, a3=IRREGULAR, tokens_a=1).type("regular a2")
    assert (scene.value("orders"), scene.value("tokens-a")) == (2, 0)
    assert scene.refusal("a3", "regular") == "its side has no Command Token left"


def test_a_token_moves_a_trooper_and_its_order_to_another_group_before_the_first_order():
    scene = turn(*TRIO, FAR, a3={"group": 2}, tokens_a=2).type("regroup a2 2")
    assert (scene.value("orders"), scene.value("orders-2"), scene.value("tokens-a")) == (1, 2, 1)
    assert scene.type("a1 5,40").refusal("a2", "regroup", "1")


def first_turn(count, **more):
    return turn(*(f"a{n} {3 * n},45" for n in range(1, count + 1)), FAR, turn=1, tokens_a=4, tokens_b=4, **more)


@pytest.mark.parametrize(("skill", "left"), [("", 9), ("Counterintelligence", 10)])
def test_the_second_player_may_take_two_orders_from_more_than_ten(skill, left):
    assert "orders 1" not in first_turn(10).options
    scene = first_turn(11, a2=skill).type("orders 1")
    assert (scene.value("orders"), scene.value("tokens-b")) == (left, 3)


def test_the_second_player_may_limit_the_first_to_one_token_or_start_in_suppressive_fire():
    scene = first_turn(3, a2=IRREGULAR, a3=IRREGULAR).type("limit", "regular a2")
    assert scene.refusal("a3", "regular") == "its side may spend no more Command Tokens in this turn"
    assert core.SUPPRESSIVE in first_turn(1).type("suppress b1")["b1"].marks


def test_a_coordinated_order_halves_the_spearheads_burst_and_draws_one_aro():
    scene = fight(
        *NEAR, "a2 13,40", "a3 7,40", "a4 30,47", a1=armed("Heavy Machine Gun"), tokens_a=1, terrain=[(24, 30, 25, 48)]
    )
    scene.type("coordinate a2", "coordinate a3", "coordinate a4", "a1 shoot b1", "shoot a1")
    assert (dice(scene), scene.value("orders"), scene.value("tokens-a")) == ("2x12 1x15", 9, 0)
    assert dice(scene.roll(*MISSES).go_on()) == "1x15"
    assert scene.roll(FAIL, FAIL).go_on().question.step == core.FIRST  # A4 has no line of fire


def test_in_a_coordinated_charge_only_the_spearhead_strikes():
    scene = unopposed("a1 10,34", "b1 10,30", "a2 13,30", "a3 7,30", tokens_a=1).type("coordinate a2", "coordinate a3")
    scene.type("a1 to b1", "a2 11,30", "a3 9,30", "strike b1")
    assert dice(scene) == "3x13"
    assert scene.roll(*MISSES).go_on().question.step == core.FIRST


@pytest.mark.parametrize("card", [IRREGULAR, {"group": 2}])
def test_a_coordinated_order_is_of_one_group_and_one_training(card):
    scene = unopposed(*TRIO, FAR, a3=card, tokens_a=1, orders_2=1).type("coordinate a2")
    assert "one Combat Group and one training" in scene.refusal("a3", "coordinate")
    assert "cannot lead the Coordinated Order" in scene.type("a3 11,40").told
    assert scene.value("tokens-a") == 1


# The Impetuous Phase


def impetuous(*figures):
    return turn("a1 5,45", "a2 10,40", *figures, a2="Impetuous")


def test_an_impetuous_order_is_free_and_may_be_left_unused():
    scene = impetuous(FAR).type("a2 10,36", "")
    assert (scene.value("orders"), scene.question.prompt.startswith("Side A's next order")) == (2, True)
    assert orders(impetuous(FAR).type("end"), "a2") == [2]


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("a2 10,38", "whole MOV"),
        ("a2 10,44", "whole MOV"),
        ("a2 10,36 prone", "stays on its feet"),
        ("a2 shoot b1", "must move"),
        ("a2 idle", "must move"),
        ("a2 suppress", "must move"),
        ("a1 5,41", "no order"),
    ],
)
def test_an_impetuous_trooper_must_go_headlong(typed, error):
    with pytest.raises(InputError, match=error):
        impetuous("b1 10,20").type(typed)


def test_an_impetuous_trooper_must_reach_an_enemy_if_it_can():
    scene = impetuous("b1 13,41")
    assert "can reach Trooper B1" in scene.refusal("a2", "move", "10,36")
    assert dice(scene.type("a2 to b1", "strike b1")) == "1x13"


# The States Phase


def test_stunned_ends_and_the_dogged_die():
    scene = fight(*NEAR, "a2 30,45 stunned=1", a1="Dogged").roll(2, FAIL).type("a1 10,39", "shoot", "", "prone")
    assert scene.refusal("a1", "shoot", "b1") is None
    assert (state(scene.run(states_phase.play), "a1"), scene["a2"].marks) == ("dead", {})


@pytest.mark.parametrize(("face", "fate"), [(10, "unhurt"), (11, "dead")])
def test_regeneration_is_a_ph_roll(face, fate):
    scene = skirmish("a1 10,40 unconscious=1 wounds=1", a1="Regeneration").roll(face)
    assert state(scene.run(states_phase.play), "a1") == fate


@pytest.mark.parametrize(("save", "is_frenzied"), [(FAIL, 1), (PASS, 0)])
def test_frenzy_needs_a_wound_dealt(save, is_frenzied):
    scene = unopposed(*NEAR, a1="Frenzy").roll(2, FAIL, FAIL, save).type("a1 shoot b1").run(states_phase.play)
    own = core.profile(scene.world, scene["a1"])
    assert (own["impetuous"], own["limited_cover"]) == (is_frenzied, is_frenzied)


@pytest.mark.parametrize(("porter", "is_reloaded"), [("14,44", True), ("30,44", False), ("14,44 unconscious=1", False)])
def test_baggage_reloads_in_the_states_phase_or_for_a_short_skill(porter, is_reloaded):
    def spent():
        scene = unopposed(*NEAR, f"a2 {porter}", a1=armed("Panzerfaust"), a2="Baggage")
        return scene.roll(FAIL, FAIL).type("a1 shoot b1", "a1 shoot b1")

    assert (not spent().run(states_phase.play).refusal("a1", "shoot", "b1")) == is_reloaded
    assert not is_reloaded or not spent().type("a1 reload").refusal("a1", "shoot", "b1")
