import pytest

from opfor.engine.content.board_checks import unreachable
from opfor.engine.core.events import Attacked
from opfor.engine.core.rules import TURN_END, TURN_START
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from support.regular import Stage

TOP, FOOT, TARGET = "H6", "Y6", "O2"
FAR_OFF = "far commando B3 E"
TWO_BLOWN = "target-2", "target-3"


def hive(*figures, **values):
    return Stage("hive", *figures, zombies=3, **values)


def test_mi_13_have_24_rp_9_cp_and_4_cards_against_16_7_and_3():
    scene = Stage("hive").set_up()
    assert (scene.question.budget.rp, "ape-grunt" in scene.question.budget.types) == (24, False)
    assert scene.type("1 grenadier").question.budget.rp == 16
    settings = "allies_cp", "allies_hand", "germans_cp", "germans_hand"
    assert [scene.world.setting(name) for name in settings] == [9, 4, 7, 3]


# Charges


def test_a_charge_costs_2_ap_and_explodes_as_the_third_turn_ends():
    scene = hive(f"a commando {TARGET} W").phase().type("plant a")
    assert (scene["a"].mark("spent"), scene.value("charge-1")) == (2, 3)
    scene.type("put a B3")
    after_each = [(scene.moment(TURN_END).value("charge-1"), scene.value("blown")) for _ in range(3)]
    assert after_each == [(2, ()), (1, ()), (0, ("target-1",))]


def test_a_charge_attacks_its_square_and_those_beside_it_with_one_die_at_plus_1():
    scene = hive(f"a commando {TARGET} W", "b drohne N3 W", "c commando M2 W", charge_1=1).roll(3, 4).moment(TURN_END)
    assert ([scene[name].wounds for name in "abc"], scene.question) == ([0, 1, 0], None)


@pytest.mark.parametrize(
    ("figure", "values", "why"),
    [
        (f"gracie {TARGET} W", {}, "clumsy"),
        ("commando N2 E", {}, "not on a target"),
        (f"commando {TARGET} W knocked_down=1", {}, "stand up"),
        (f"commando {TARGET} W", {"charge_1": 2}, "already ticking"),
        (f"commando {TARGET} W", {"blown": ("target-1",)}, "already blown"),
        (f"drohne {TARGET} W", {}, "not for its side"),
    ],
)
def test_who_may_not_plant(figure, values, why):
    assert why in hive(f"a {figure}", **values).refusal("a", "plant")


def test_defusing_costs_2_ap_and_removes_the_die():
    scene = hive(FAR_OFF, f"d drohne {TARGET} W", side="germans", charge_1=1).phase().type("defuse d")
    assert (scene["d"].mark("spent"), scene.value("charge-1"), scene.winner) == (2, 0, None)


@pytest.mark.parametrize("kind", ["sturmzombie", "bomberzombie"])
def test_zombies_may_not_defuse(kind):
    assert "zombie" in hive(f"z {kind} {TARGET} W", charge_1=1).refusal("z", "defuse")


def test_a_blitzhund_is_no_zombie_and_may_defuse():
    assert hive(f"h blitzhund {TARGET} W", charge_1=1).refusal("h", "defuse") is None


@pytest.mark.parametrize(("blown", "winner"), [(TWO_BLOWN[:1], None), (TWO_BLOWN, "allies")])
def test_the_third_target_wins(blown, winner):
    assert hive(FAR_OFF, charge_1=1, blown=blown).moment(TURN_END).winner == winner


def test_the_germans_win_when_the_allies_are_dead_and_no_charge_ticks():
    assert hive(FAR_OFF).phase().type("kill far").winner == "germans"
    scene = hive(FAR_OFF, f"d drohne {TARGET} W", side="germans", charge_1=2).phase()
    assert scene.type("kill far").winner is None
    assert scene.type("defuse d").winner == "germans"


@pytest.mark.parametrize(("blown", "winner"), [((), "germans"), (TWO_BLOWN, "allies")])
def test_the_last_charge_decides_after_the_allies_are_dead(blown, winner):
    assert hive(FAR_OFF, charge_1=1, blown=blown).phase().type("kill far").moment(TURN_END).winner == winner


@pytest.mark.parametrize(("turn", "drohnes"), [(4, 0), (5, 2), (6, 0)])
def test_two_drohnes_come_on_turn_5_and_bring_no_cp(turn, drohnes):
    scene = hive(FAR_OFF, turn=turn, facts={"type.drohne.cp": 1}).moment(REINFORCEMENTS).moment(TURN_START)
    assert (len(scene.of_type("drohne")), scene.value("enemy-cp")) == (drohnes, 7)


# Ladders


def test_the_floors_meet_only_at_the_ladders():
    board = Stage("hive").world.board
    assert board.route(TOP, FOOT) is None
    assert unreachable(board, ["ladder-top-1", "ladder-foot-1"]) == []
    assert unreachable(board, ["ladder-top-1", "ladder-foot-2"])


@pytest.mark.parametrize(("do", "start", "end", "cost"), [("slide", TOP, FOOT, 2), ("climb", FOOT, TOP, 3)])
def test_sliding_costs_2_ap_and_climbing_3(do, start, end, cost):
    scene = hive(f"a commando {start} E").phase().type(f"{do} a")
    assert (scene["a"].at, scene["a"].mark("spent")) == (end, cost)
    assert "not at the" in scene.refusal("a", do)


@pytest.mark.parametrize(("face", "wounds"), [(4, 0), (5, 1)])
def test_a_jump_costs_1_ap_and_a_dp_if_the_die_beats_the_base_ap(face, wounds):
    jumper = hive(f"a commando {TOP} E ap=4 extra=2").phase().roll(face).type("jump a")["a"]
    assert (jumper.at, jumper.mark("spent"), jumper.wounds) == (FOOT, 1, wounds)


def test_a_model_that_is_landed_on_rolls_too():
    scene = hive(f"a commando {TOP} E", f"d drohne {FOOT} E").phase().roll(1, 4).type("jump a")
    assert (scene["a"].wounds, scene["d"].wounds, scene["a"].at) == (0, 1, "Z6")


@pytest.mark.parametrize(("face", "gone", "at"), [(2, "", "Z6"), (3, "dead", FOOT)])
def test_an_unstoppable_model_jumps_unhurt_and_adds_2_to_the_die_below(face, gone, at):
    scene = hive(f"a gracie {TOP} E", f"z sturmzombie {FOOT} E").phase().roll(face).type("jump a")
    assert (scene["a"].wounds, scene["z"].gone, scene["a"].at) == (0, gone, at)


def test_an_unstoppable_model_is_not_hurt_by_being_landed_on():
    scene = hive(f"a commando {TOP} E", f"p panzeraffe {FOOT} E").phase().roll(1, 6).type("jump a")
    assert (scene["p"].wounds, list(scene.dice)) == (0, [6])


def test_gracie_may_not_climb():
    assert "weight" in hive(f"a gracie {FOOT} E").refusal("a", "climb")


@pytest.mark.parametrize("mark", ["knocked_down", "harpooned"])
def test_a_model_that_cannot_move_takes_no_ladder(mark):
    assert hive(f"a commando {TOP} E {mark}=1").refusal("a", "slide").startswith(("it must stand", "it is harpooned"))


def test_only_a_jump_may_end_on_a_friend():
    scene = hive(f"a commando {TOP} E", f"b commando {FOOT} E")
    assert ("in the way" in scene.refusal("a", "slide"), scene.refusal("a", "jump")) == (True, None)


def test_only_models_on_a_ladders_two_ends_can_shoot_between_floors():
    scene = hive(f"a commando {TOP} W", "b commando G6 E", f"d drohne {FOOT} E", "e drohne Z6 E")
    allowed = [not scene.refusal(firer, "shoot", target) for firer, target in ("ad", "da", "ae", "bd")]
    assert allowed == [True, True, False, False]
    assert all((scene.refusal("a", "melee", "d"), scene.refusal("a", "grenade", FOOT)))


def test_a_gut_gun_is_at_close_range_along_a_ladder():
    scene = hive(f"a gut-gunner {TOP} W", f"p panzeraffe {FOOT} E").phase().roll(4, 1).type("shoot a p")
    assert scene["p"].mark("knocked_down")


@pytest.mark.parametrize(("face", "shots"), [(3, 1), (4, 0)])
def test_reaction_fire_comes_after_the_damage_from_a_jump(face, shots):
    scene = hive(f"a commando {TOP} E", f"d drohne {FOOT} E wounds=1 reaction_fire=1")
    assert len(scene.phase().roll(1, face, 1, 2).type("jump a").all(Attacked)) == shots


def test_a_model_put_behind_the_one_on_the_ladder_is_still_shot_at():
    scene = hive(
        f"a commando {FOOT} E", f"g gretel {TOP} N reaction_fire=1", "z sturmzombie G6 E", "y sturmzombie H5 S"
    )
    scene.phase().roll(1, 2, 5).type("climb a")
    assert (scene["a"].at, scene["a"].wounds) == ("H7", 1)
