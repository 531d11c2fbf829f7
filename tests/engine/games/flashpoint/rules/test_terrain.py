"""The book's New Rules: outdoor areas, towers, trucks and large figures."""

import pytest

from opfor.engine.core import PRINTED
from opfor.engine.games.flashpoint.rules.action_tokens import tokens_left
from opfor.engine.games.flashpoint.rules.attacks import Weapon, strength
from opfor.engine.games.flashpoint.rules.damage import Downed
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.maps import InputError
from support.flashpoint import FIELD, LANE, Stage

ROAD = "....... ======= ......."
ALARM = {"alarm": True, "alarm-sounded": True}


def scene(plan, *figures, mission="dawn", **options):
    return Stage(mission, plan, figures, **options)


def on_the_road(*figures, plan=ROAD, values=None, **options):
    """A truck with its nose on D2 and its rear on C2, so that north is its left."""
    places = {"truck-rear": "A2", **options.pop("places", {})}
    values = {"hot-wired": True, **(values or {})}
    return scene(plan, "t truck D2", *figures, mission="hot-wired", places=places, values=values, **options)


def left(stage, token="movement"):
    return tokens_left(stage.world, stage["o1"], token)


def sees(stage, viewer, target):
    return Sight(stage.world).sees(stage[viewer], stage[target])


def has_cover(stage, target, attacker):
    return Sight(stage.world).has_cover(stage[target], stage[attacker])


@pytest.mark.parametrize(
    ("mission", "words"),
    [
        ("14a", "others' Tactics cards"),
        ("14a", "Lights Out"),
        ("14a", "free Movement action"),
        ("14a", "Deep Cover"),
        ("13", "Gear and Special Op cards"),
        ("19", "four each"),
    ],
)
def test_the_briefing_has_the_printed_rules_that_are_the_players_to_apply(mission, words):
    briefing = Stage(mission).world.rules.briefing
    assert [source for text, source in briefing if words in text] == [PRINTED]


# Getting onto the map


def test_an_outdoor_insertion_point_takes_a_movement_token_and_must_be_used_in_the_first_round():
    stage = scene("....", places={"insertion": "A1"}, settings={"operatives": 2}).next_turn()
    assert [operative.at for operative in stage.of_type("operative")] == [None, None]
    with pytest.raises(InputError, match="not on the board"):
        stage.type("o1 plant")
    stage.type("o1 A1")
    assert tokens_left(stage.world, stage["op-1"], "movement") == 1
    assert stage.type("end").at("operative") == ["A1", "A1"]


@pytest.mark.parametrize(("strategy", "start"), [("espionage", "A1"), ("black-op", None)])
def test_an_indoor_insertion_point_is_started_on_unless_halo_is_to_be_had(strategy, start):
    places, settings = {"insertion": "A1", "black-op": "L1"}, {"operatives": 1, "strategy": strategy}
    stage = scene("a" * 12, places=places, settings=settings).next_turn()
    assert stage["op-1"].at == start
    assert ("L1" in stage.question.reach("op-1")) == (strategy == "black-op")


@pytest.mark.parametrize(("zone", "spent"), [("A1", 0), ("L1", 1)])
def test_with_an_indoor_insertion_point_only_those_who_come_by_halo_pay_a_token(zone, spent):
    places, settings = {"insertion": "A1", "black-op": "L1"}, {"operatives": 1, "strategy": "black-op"}
    stage = scene("a" * 12, places=places, settings=settings).next_turn()
    assert stage.question.reach("op-1")[zone] == str(spent)
    assert stage.type(f"o1 {zone}")["op-1"].mark("spent_movement") == spent


# Water, trees and fences


@pytest.mark.parametrize(
    ("plan", "reached"),
    [(".......", "E1"), (".~.....", "C1"), (".~~....", "C1"), ("~......", "D1"), (".*.....", "D1"), (".++....", "E1")],
)
def test_water_and_full_trees_take_a_token_for_one_zone(plan, reached):
    assert max(scene(plan, "o1 operative A1").operative_phase().question.reach("o1")) == reached


def test_water_gives_a_red_die_for_stealth_and_cover():
    stage = scene(".*~.", "o1 operative B1 cover=1", "r reaver D1").operative_phase().type("o1 C1")
    assert (stage.question.count, has_cover(stage, "o1", "r")) == (3, True)


@pytest.mark.parametrize("trees", "+*")
def test_sight_goes_into_trees_but_not_through(trees):
    stage = scene(f".{trees}.", "o1 operative A1", "near reaver B1", "far reaver C1")
    assert (sees(stage, "o1", "near"), sees(stage, "o1", "far")) == (True, False)


def test_an_operative_in_cover_in_trees_is_hidden_from_the_unaware_alone():
    stage = scene(".+..", "o1 operative A1", "dull reaver C1", "keen reaver C1 aware=1").operative_phase().type("o1 B1")
    assert stage.question.key == "operations"
    assert (sees(stage, "dull", "o1"), sees(stage, "keen", "o1")) == (False, True)
    assert stage.type("o1 cover").question.key == "stealth:o1"


def fenced(*others):
    return scene(LANE, "o1 operative A1", *others, doors=["A1-B1 fence"], values=ALARM)


def test_a_fence_blocks_operatives_but_not_sight_or_enemies():
    stage = fenced("r ravagers C1").operative_phase()
    with pytest.raises(InputError, match="fence"):
        stage.type("o1 B1")
    assert sees(stage, "o1", "r")
    assert stage.type("end").moves_and_attacks()["r"].at == "A1"


def test_climbing_a_fence_takes_a_movement_token_and_deals_one_damage():
    stage = fenced().operative_phase().type("o1 climb B1")
    assert (stage["o1"].at, stage["o1"].wounds, left(stage)) == ("B1", 1, 1)


def test_cutting_a_fence_takes_an_order_token_and_leaves_a_gap_and_an_investigate_token():
    stage = fenced().operative_phase().type("o1 cut B1")
    assert (stage.value("investigate"), left(stage, "order")) == (("A1",), 1)
    assert (stage.type("o1 C1")["o1"].wounds, left(stage)) == (0, 1)


# Guard Towers


def towered(*figures, tower="B1", plan=LANE):
    return scene(plan, *figures, places={"towers": tower}, values=ALARM)


def test_an_operative_passes_under_a_tower_but_pays_a_token_to_enter_it():
    assert left(towered("o1 operative A1").operative_phase().type("o1 C1")) == 1
    assert left(towered("o1 operative A1", tower="C1").operative_phase().type("o1 C1")) == 0
    with pytest.raises(InputError, match="under a Guard Tower"):
        towered("o1 operative A1").operative_phase().type("move o1 B1;")


def test_a_move_that_is_cut_short_under_a_tower_does_not_end_in_it():
    options = {"places": {"towers": "B1"}, "values": {"cameras": ("D1",), "escalation": 5}}
    stage = scene(LANE, "o1 operative A1", mission="two-minutes", **options).operative_phase().roll(1, 1)
    assert (stage.type("o1 C1").value("alarm"), stage["o1"].at) == (True, "A1")


def test_a_tower_gives_cover_and_one_more_range_against_those_outside():
    stage = towered("o1 operative B1 range=2", "e reaver E1 range=2", "up reaver B1")
    shot = {name: Weapon(stage.world, stage[name]) for name in ("o1", "e")}
    assert shot["o1"].shot(Sight(stage.world), stage["e"])
    assert not shot["e"].shot(Sight(stage.world), stage["o1"])
    assert (has_cover(stage, "o1", "e"), has_cover(stage, "o1", "up")) == (True, False)


def test_only_an_enemy_gets_the_towers_green_bonus():
    stage = towered("o1 operative B1 aim=0", "in reaver B1 aim=0 defense=7", "o2 operative C1 defense=7")
    outside = stage["in"]._replace(at="C1")
    assert strength(Weapon(stage.world, stage["in"]), stage["o2"]).need == 6
    assert strength(Weapon(stage.world, stage["o1"]), outside).need == 7


def test_an_enemy_that_began_in_a_tower_stays_through_noise_and_alarm():
    stage = scene(LANE, places={"towers": "L1", "insertion": "A1"}, doors=["B1-C1"]).next_turn()
    stage.type("set alarm yes", "end")
    assert stage.at("vormacht-fireteam") == ["L1"]


def test_a_patrol_walks_into_a_tower_and_out_again():
    options = {"doors": ["K1-L1"], "places": {"towers": "B1"}, "values": {"investigate": ("B1", "F1")}}
    stage = scene(LANE, "o1 operative L1", "p patrol A1", **options).moves_and_attacks()
    assert (stage["p"].at, stage.value("investigate")) == ("B1", ("F1",))
    assert stage.moves_and_attacks()["p"].at == "E1"


def test_no_enemy_is_shoved_into_a_tower_even_toward_its_target():
    crowd = [f"r{n} reaver C1 speed=0" for n in range(7)]
    assert towered("o1 operative A1", *crowd).moves_and_attacks().at("reaver") == ["C1"] * 6 + ["D1"]


# Trucks


def test_a_truck_blocks_sight_across_it():
    stage = on_the_road("o1 operative D1", "across reaver D3", "past reaver F3")
    assert (sees(stage, "o1", "across"), sees(stage, "o1", "past")) == (False, True)


def test_beside_a_truck_an_operative_is_hidden_from_the_far_side_or_in_cover_from_it():
    stage = on_the_road("o1 operative D1", "north reaver F1", "south reaver D3", values=ALARM).operative_phase()
    stage.type("o1 D2", "")
    assert (sees(stage, "north", "o1"), sees(stage, "south", "o1")) == (True, False)
    stage.type("o1 cover")
    assert (sees(stage, "o1", "south"), has_cover(stage, "o1", "south"), has_cover(stage, "o1", "north")) == (
        True,
        True,
        False,
    )
    stage.type("o1 cover", "o1 side")
    assert (sees(stage, "north", "o1"), sees(stage, "south", "o1")) == (False, True)


@pytest.mark.parametrize(
    ("figure", "line"),
    [("D2 cab=1", "o1 dismount D2"), ("E2", "o1 D2"), ("E2", "o1 sneak D2"), ("D3", "o1 climb D2")],
)
@pytest.mark.parametrize(("side", "checked"), [("left", True), ("right", False), ("right cover", True)])
def test_an_operative_chooses_its_side_of_a_truck_before_anyone_sees_it(figure, line, side, checked):
    stage = on_the_road(f"o1 operative {figure}", "r reaver D1 stun=1", doors=["D2-D3 fence"]).operative_phase()
    stage.type(line, "set r.stun 0", side)
    assert stage["o1"].mark(side.split()[0]) == 1
    assert (stage.question.key == "stealth:o1") == checked


@pytest.mark.parametrize(("others", "asked"), [([], "operations"), (["r reaver G3"], "side:o1")])
def test_one_that_only_passes_a_truck_is_asked_for_its_side_only_if_that_changes_what_is_seen(others, asked):
    stage = on_the_road("o1 operative D1", *others, values=ALARM).operative_phase()
    assert stage.type("move o1 D2; move o1 D3").question.key == asked


def test_one_that_a_truck_has_driven_up_to_may_take_either_side():
    stage = on_the_road("o1 operative D2").operative_phase().type("o1 side", "right")
    assert (stage["o1"].mark("left"), stage["o1"].mark("right")) == (0, 1)


def test_the_cab_has_cover_and_is_seen_from_everywhere_but_the_rear():
    around = {"front": "F2", "left": "D1", "right": "D3", "rear": "A2"}
    stage = on_the_road("o1 operative D2 cab=1", *(f"{name} reaver {zone}" for name, zone in around.items()))
    assert [name for name in around if sees(stage, name, "o1")] == ["front", "left", "right"]
    assert [name for name in around if sees(stage, "o1", name)] == ["front", "left", "right"]
    assert has_cover(stage, "o1", "front")


def test_the_cargo_section_is_hidden_from_the_unaware_and_gives_cover_from_the_aware():
    stage = on_the_road("o1 operative C2 cargo=1", "dull reaver C1", "keen reaver C1 aware=1")
    assert (sees(stage, "dull", "o1"), sees(stage, "keen", "o1"), has_cover(stage, "o1", "keen")) == (False, True, True)


def test_the_cab_holds_two_and_getting_in_takes_a_token_but_getting_out_does_not():
    stage = on_the_road(*(f"o{n} operative C2" for n in (1, 2, 3))).operative_phase().type("o1 cab", "o2 cab")
    with pytest.raises(InputError, match="no room"):
        stage.type("o3 cab")
    assert (stage["o1"].at, left(stage)) == ("D2", 1)
    assert (stage.type("o1 dismount C2")["o1"].at, left(stage)) == ("C2", 1)


def test_a_truck_goes_four_zones_a_token_counted_at_its_nose_with_one_driver_a_round():
    crew = "o1 operative D2 cab=1", "o2 operative D2 cab=1", "o3 operative C2 cargo=1"
    stage = on_the_road(*crew, plan=" ".join(["." * 13, "=" * 13])).operative_phase().type("o1 H2")
    assert (stage["t"].footprint, stage["o2"].at, stage["o3"].at, left(stage)) == (("H2", "G2"), "H2", "G2", 1)
    with pytest.raises(InputError, match="only one driver"):
        stage.type("drive o2 I2;")


@pytest.mark.parametrize(("ahead", "places"), [("~", {}), (".", {}), ("=", {"towers": "F2"})])
def test_a_truck_keeps_to_paved_zones_and_out_of_towers(ahead, places):
    stage = on_the_road("o1 operative D2 cab=1", plan=f"....... ====={ahead}=", places=places).operative_phase()
    assert max(stage.question.reach("o1")) == "E2"


@pytest.mark.parametrize(("marks", "accuracy", "need"), [("", 0, 7), ("moving=1", 0, 9), ("moving=1", 1, 7)])
def test_a_truck_has_defense_seven_or_nine_on_the_move_and_is_resilient_one(marks, accuracy, need):
    stage = scene(
        ROAD, f"t truck D2 {marks}", f"o1 operative D1 aim=0 damage=5 accuracy={accuracy}", mission="hot-wired"
    )
    assert strength(Weapon(stage.world, stage["o1"]), stage["t"])[1:3] == (need, 1)


def test_blasts_and_remote_explosives_deal_a_truck_three():
    stage = on_the_road("o1 operative D1", values={"charges": ("C2",)}, facts={"ability.grenade.damage": 9})
    assert stage.operative_phase().roll(6, 6).type("o1 grenade D2")["t"].wounds == 3
    assert stage.type("set t.wounds 1", "o1 detonate C2")["t"].wounds == 4


@pytest.mark.parametrize(("lines", "damage"), [(["o1 E2"], 3), ([], 0)])
def test_riders_take_three_damage_through_any_armor_if_it_is_disabled_on_the_move(lines, damage):
    stage = on_the_road("o1 operative D2 cab=1 armor=5").operative_phase().type(*lines, "wound t 6")
    assert stage["o1"].wounds == damage


def test_a_truck_that_is_put_elsewhere_takes_its_riders():
    stage = on_the_road("o1 operative D2 cab=1", "o2 operative C2 cargo=1").operative_phase().type("put t G2")
    assert (stage["t"].footprint, stage["o1"].at, stage["o2"].at) == (("G2", "F2"), "G2", "F2")


# Large figures


def with_the_world_killer(operative, plan=FIELD, **options):
    figures = "world-killer world-killer B2", f"o1 operative {operative}"
    return scene(plan, *figures, mission="world-killer", values={"active": True, "risen": True, **ALARM}, **options)


def test_a_large_figure_can_be_shot_from_one_of_its_own_zones_at_a_minimum_range_of_one():
    stage = with_the_world_killer("B2 min_range=1")
    assert stage["world-killer"].footprint == ("B2", "C2", "B3", "C3")
    assert Weapon(stage.world, stage["o1"]).shot(Sight(stage.world), stage["world-killer"]) == ("B2", "C2")


def test_a_large_figure_draws_range_and_sight_from_its_best_zone():
    stage = with_the_world_killer("G3", plan="....... ...*... .......", facts={"ability.world-killer-3.range": 4})
    weapon = Weapon(stage.world, stage["world-killer"], "ability.world-killer-3")
    assert weapon.shot(Sight(stage.world), stage["o1"]) == ("C3", "G3")


@pytest.mark.parametrize("mission", ["dawn", "hot-wired"])
def test_an_operative_that_is_removed_as_it_is_downed_drops_nothing(mission):
    stage = scene(LANE, "o1 operative dead", "o2 operative A1", mission=mission)
    for hook in stage.world.rules.reactions[Downed]:
        stage.run(hook.run, Downed("", figure="o1"))
    assert (stage.of_type("barrel"), stage.events) == ([], [])


def test_cover_can_be_asked_about_figures_that_are_off_the_board():
    stage = scene(LANE, "o1 operative A1", "heavy vormacht-heavy dead")
    assert not has_cover(stage, "o1", "heavy")
    assert not has_cover(stage, "heavy", "o1")
