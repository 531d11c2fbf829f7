"""The four core scenarios. Every number is from the scenario's page of the rules."""

import pytest

from opfor.engine import find_mission
from opfor.engine.core import Mode, World
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.infinity.missions import domination
from opfor.engine.games.infinity.rules import core, pools, roster, scoring, setting_up
from support.infinity import PASS, A, B, card
from support.squads import OPERATIVE, PARAMEDIC, mustered, squads

SCENARIOS = "annihilation", "domination", "firefight", "supplies"
TABLES = {
    150: (24, 32, 8),
    200: (32, 48, 12),
    250: (32, 48, 12),
    300: (48, 48, 12),
    350: (48, 48, 12),
    400: (48, 48, 12),
}
LEADERS = {"lieutenant_a": ("a1",), "lieutenant_b": ("b1",)}
CAMOUFLAGED = {"skills": "Camouflage, Doctor"}


def costing(**points):
    return {name: {"points": cost} for name, cost in points.items()}


def parts_of(scene, side=A):
    return {part.label: part.by for part in scoring.breakdown(scene.world, side) if part.by}


def set_up(mission, points):
    """On the bundled table for that size."""
    scene = mustered(mission, limit=points)
    scene.world = World.blank(find_mission(f"infinity/{mission}").setup(Mode.SCREEN)).with_data(scene.world.data)
    return scene.moment(SET_UP)


def waiting(scene, side, way, **changes):
    return scene.run(lambda draft: roster.note(draft, side, "reserve-1", **card({"waiting": way, **changes})))


# What they share


@pytest.mark.parametrize("mission", SCENARIOS)
@pytest.mark.parametrize("points", TABLES)
def test_the_table_and_its_deployment_zones_go_by_the_points(mission, points):
    world, (width, length, depth) = set_up(mission, points).world, TABLES[points]
    assert core.table(world).size == (width, length)
    assert [core.deployment_zone(world, side) for side in (A, B)] == [(length - depth, length), (0, depth)]


@pytest.mark.parametrize(("points", "size"), [(100, 150), (170, 150), (180, 200), (280, 300), (500, 400)])
def test_other_points_are_played_as_the_nearest_size(points, size):
    assert setting_up.points_of_the_game(squads("supplies", "a9 5,45", settings={"points": points}).world) == size


@pytest.mark.parametrize("mission", SCENARIOS[1:])
def test_the_specialists_are_the_seven_listed_and_no_peripheral(mission):
    cast = {"a1": PARAMEDIC, "a2": OPERATIVE, "a3": {"skills": "Chain of Command"}}
    scene = squads(mission, *(f"a{n} {3 * n},45" for n in range(1, 12)), cast=cast)
    assert [core.is_specialist(scene.world, trooper) for trooper in scene.world.on_board(A)] == [True] * 8 + [False] * 3


@pytest.mark.parametrize("mission", SCENARIOS)
@pytest.mark.parametrize(("turn", "is_over"), [(2, False), (3, True)])
def test_it_ends_with_the_third_round_and_asks_for_no_classified_objective(mission, turn, is_over):
    scene = squads(mission, "a9 5,45", "b9 5,3", turn=turn, at_table=True).end_of_round()
    assert (bool(scene.world.result), scene.question) == (is_over, None)


@pytest.mark.parametrize("mission", ["annihilation", "firefight"])
@pytest.mark.parametrize(("state", "is_over"), [("", False), ("unconscious=1", True)])
def test_a_fight_ends_early_only_with_the_turn_of_a_side_whose_every_trooper_is_null(mission, state, is_over):
    scene = squads(mission, f"a9 5,45 {state}", "a2 dead", "b1 5,3", limit_a=300, lieutenant_b=("b1",)).play_round()
    if scene.question and scene.question.side == A:
        scene.type("end")
    assert bool(scene.world.result) == is_over


@pytest.mark.parametrize("mission", ["domination", "supplies"])
@pytest.mark.parametrize(("points", "least"), [(150, 38), (200, 50), (250, 63), (300, 75), (350, 88), (400, 100)])
def test_the_others_end_with_the_turn_of_a_side_that_began_it_under_the_minimum(mission, points, least):
    def result(left):
        scene = squads(mission, "a1 5,45", "b1 5,3", cast=costing(a1=left), limit_a=points, **LEADERS).play_round()
        assert not scene.world.result
        return scene.type("end").world.result

    assert (result(least), bool(result(least - 1))) == (None, True)


@pytest.mark.parametrize("mission", ["annihilation", "firefight"])
def test_a_score_that_turns_on_private_costs_is_told_only_at_the_end(mission):
    scene = squads(mission, "a1 5,45", "b1 5,3", "b2 40,3", cast=costing(a1=100, b1=100, b2=200), **LEADERS)
    scene.orders().type("kill b2", "a1 5,44", "end").end_of_round()
    assert (scene.value("score-a"), scene.value("score-b"), "scores" in scene.told) == (0, 0, False)
    scene.run(scoring.end_the_game, "")
    assert scene.value("score-a") == scene.score() > 0


@pytest.mark.parametrize("mission", ["domination", "supplies"])
@pytest.mark.parametrize(("cost", "winner"), [(11, A), (10, None), (9, B)])
def test_victory_points_break_a_tie(mission, cost, winner):
    scene = squads(mission, "a9 5,45", "b9 5,3", cast=costing(a9=cost), turn=3)
    assert scene.end_of_round().world.result.winner == winner


# Annihilation

BANDS = {
    150: (40, 75, 76, 125),
    200: (50, 100, 101, 150),
    250: (65, 125, 126, 200),
    300: (75, 150, 151, 250),
    350: (85, 175, 176, 270),
    400: (100, 200, 201, 300),
}


@pytest.mark.parametrize("points", BANDS)
def test_annihilation_scores_points_killed_and_points_surviving_by_the_chart(points):
    def scored(cost):
        scene = squads(
            "annihilation", "a9 5,45", "b9 dead", cast=costing(a9=cost, b9=cost), settings={"points": points}
        )
        return [parts_of(scene).get(label, 0) for label in ("points killed", "points surviving")]

    costs = BANDS[points][0] - 1, *BANDS[points], BANDS[points][-1] + 1
    assert [scored(cost) for cost in costs] == [[score] * 2 for score in (0, 1, 1, 3, 3, 4)]


@pytest.mark.parametrize(
    ("state", "killed"), [("dead", 80), ("5,3 unconscious=1", 80), ("5,3 sepsitorized=1", 80), ("5,3 isolated=1", 0)]
)
def test_a_trooper_is_killed_if_it_is_dead_or_ends_null(state, killed):
    scene = squads("annihilation", f"b9 {state}", cast=costing(b9=80))
    assert (scoring.points_lost(scene.world, B), pools.victory_points(scene.world, B, during_play=False)) == (
        killed,
        80 - killed,
    )


def test_a_disconnected_peripheral_is_null_too():
    assert scoring.points_lost(squads("annihilation", "b4 dead", "b11 5,3").world, B) == 20


@pytest.mark.parametrize("way", [roster.HIDDEN, roster.AIRBORNE])
def test_a_trooper_that_never_deploys_is_killed(way):
    scene = waiting(squads("annihilation", "a9 5,45", "b9 5,3", settings={"points": 300}), B, way, points=75)
    assert (parts_of(scene, A), parts_of(scene, B)) == ({"points killed": 1}, {})


@pytest.mark.parametrize(("fallen", "points"), [("b1", 2), ("b9", 0)])
def test_killing_the_lieutenant_scores_two(fallen, points):
    assert squads("annihilation", "b1 5,3", "b9 9,3", **LEADERS).orders(B).type(f"kill {fallen}").score() == points


# Domination


@pytest.mark.parametrize(
    ("points", "consoles"),
    [(150, "6,12 18,12 6,20 18,20"), (200, "8,18 24,18 8,30 24,30"), (300, "12,18 36,18 12,30 36,30")],
)
def test_a_console_stands_in_the_middle_of_each_quadrant(points, consoles):
    assert [console.at for console in set_up("domination", points).of_type("console")] == consoles.split()


def dominated(*figures, **more):
    scene = squads("domination", *figures, **more).end_of_round()
    return scene.score(A), scene.score(B)


@pytest.mark.parametrize(
    ("figures", "points"),
    [
        (["a9 5,45", "b9 5,3"], (0, 0)),
        (["a9 5,30", "b9 5,3"], (2, 0)),
        (["a9 5,30", "b9 5,18"], (1, 1)),
        (["a9 5,30", "b9 9,34"], (0, 0)),
        (["a9 5,30", "a4 7,30", "b2 9,34"], (0, 2)),
        (["a9 5,30", "a4 40,30", "b2 5,18"], (2, 0)),
        (["a9 5,30", "b2 9,34 unconscious=1"], (2, 0)),
    ],
)
def test_more_quadrants_score_two_and_as_many_score_one(figures, points):
    assert dominated(*figures) == points


@pytest.mark.parametrize(
    ("state", "own", "points"),
    [
        ("marker=1", {"skills": "Camouflage"}, 2),
        ("marker=1", {"skills": "Camouflage", "troop": "DEP"}, 0),
        ("unconscious=1", {"skills": "Shasvastii"}, 2),
        ("sepsitorized=1", {"skills": "Shasvastii"}, 0),
    ],
)
def test_a_marker_and_an_embryo_count_and_a_mine_does_not(state, own, points):
    assert dominated(f"b9 5,30 {state}", cast={"b9": own}) == (0, points)


@pytest.mark.parametrize(
    ("at", "quadrant"), [("23.9,30", "sw"), ("24.1,30", "se"), ("24,30", ""), ("5,36.1", ""), ("24.1,24.1", "")]
)
def test_more_than_half_of_a_base_must_be_inside(at, quadrant):
    world = squads("domination", f"a9 {at}").world
    assert "".join(name for name in domination.QUADRANTS if domination.strength(world, A, name)) == quadrant


def test_quadrants_are_scored_as_each_round_ends_and_not_before():
    scene = squads("domination", "a9 5,30", "b9 5,3")
    assert scene.score() == 0
    assert scene.end_of_round().end_of_round().value("score-a") == 4
    assert "10" not in scene.told


@pytest.mark.parametrize(("beaten", "points"), [("a", 0), ("b", 2)])
def test_a_game_that_ends_early_scores_the_quadrants_only_if_its_round_is_complete(beaten, points):
    scene = squads("domination", "a1 5,30", "b1 5,3", **{f"limit_{beaten}": 300}, **LEADERS).play_round()
    while not scene.world.result:
        scene.type("none" if scene.question.key == "strategy" else "end")
    assert scene.value("score-a") == points


@pytest.mark.parametrize(("trooper", "need"), [("a4", 13), ("a6", 17)])
def test_a_specialist_hacks_a_console_on_wip_and_a_hacker_with_three_more(trooper, need):
    scene = squads("domination", f"{trooper} 12,31.3").orders()
    assert scene.roll(need + 1).type(f"{trooper} activate sw-console").score() == 0
    assert scene.roll(need).type(f"{trooper} activate sw-console").score() == 1


def test_a_console_counts_for_the_last_side_to_hack_it():
    scene = squads("domination", "a4 12,31.3", done_b=("sw-console", "ne-console")).orders().roll(PASS)
    assert (scene.type("a4 activate sw-console").score(A), scene.score(B)) == (1, 1)


def test_hacking_takes_a_specialist_in_contact_and_is_no_aro():
    scene = squads("domination", "a9 12,31.3", "a5 5,45", "a11 12,28.7", "b4 36,19.3")
    refusals = [scene.refusal(name, "activate", "sw-console") for name in ("a9", "a11", "a5")]
    assert refusals == ["it is no Specialist", "it is no Specialist", "that is not in base contact"]
    assert "activate ne-console" not in scene.with_aros().orders().type("a9 14,33").options


# Firefight


@pytest.mark.parametrize(
    ("figures", "scored"),
    [
        (["a4 5,45", "b4 5,3"], {}),
        (["a4 5,45", "a5 7,45", "b4 5,3"], {"more Specialists left": 2}),
        (["a9 dead", "b4 dead"], {"more Specialists killed": 1}),
        (["a9 dead", "b1 5,3 unconscious=1"], {"more Lieutenants killed": 3}),
        (["a9 dead", "b2 dead"], {"more points killed": 4}),
        (["a1 dead", "a4 dead", "b1 dead", "b4 dead"], {}),
    ],
)
def test_firefight_scores_for_having_more_and_nothing_for_a_tie(figures, scored):
    scene = squads("firefight", *figures, **LEADERS)
    assert (parts_of(scene, A), parts_of(scene, B)) == (scored, {})


def test_a_specialist_that_never_deploys_is_killed_and_does_not_survive():
    scene = waiting(squads("firefight", "a4 5,45", "b9 5,3"), B, roster.AIRBORNE, skills="Doctor")
    assert scene.score() == 2 + 1 + 4


def test_the_lieutenant_is_open_information_and_on_the_table_even_as_a_marker():
    scene = mustered("firefight", b=[{"skills": "Camouflage, Hidden Deployment, Lieutenant"}]).roll(9, 8).next_turn()
    scene.type("first", "end", "end", "name b2")
    assert "Officer A1 is Side A's Lieutenant" in scene.told
    assert "Camouflage Marker B2 is Side B's Lieutenant" in scene.told


def test_a_lost_lieutenant_is_replaced_at_once_and_each_one_killed_counts():
    scene = squads("firefight", "a1 dead", "a2 5,45", "a9 9,45", "b1 dead", "b2 5,3", **LEADERS).play_round()
    scene.type("name a9")
    assert ("Trooper A9 is Side A's Lieutenant" in scene.told, scene.value("orders")) == (True, 2)
    assert "more Lieutenants killed" not in parts_of(scene, B)
    assert parts_of(scene.type("kill a9"), B)["more Lieutenants killed"] == 3


def test_an_isolated_lieutenant_is_not_replaced_at_once():
    scene = squads("firefight", "a1 5,45 isolated=1", "a9 9,45", "b1 5,3", **LEADERS).play_round()
    assert scene.world[pools.LEADERLESS]


# Supplies


@pytest.mark.parametrize(
    ("points", "boxes"), [(150, "8,16 12,16 16,16"), (250, "8,24 16,24 24,24"), (400, "8,24 24,24 40,24")]
)
def test_the_boxes_lie_on_the_centre_line_in_its_middle_and_8_inches_from_the_edges(points, boxes):
    assert [box.at for box in set_up("supplies", points).of_type("supply-box")] == boxes.split()


def test_the_player_is_warned_of_scenery_in_the_way_of_a_box():
    assert "in the way of West Box" in mustered("supplies", terrain=[(6, 22, 10, 26)]).moment(SET_UP).told


def supplies(*figures, **more):
    return squads("supplies", *figures, **more)


def test_a_specialist_picks_up_one_box_with_no_roll():
    scene = supplies("a4 8,25", "a9 24,25", "a11 40,25", "a5 20,30")
    refusals = [
        scene.refusal(name, "take", f"{box}-box") for name, box in (("a9", "middle"), ("a11", "east"), ("a5", "west"))
    ]
    assert refusals == ["it is no Specialist", "it is no Specialist", "that is not in base contact"]
    assert scene.orders().type("a4 take west-box").score() == 4
    assert scene.type("put a4 24,23").refusal("a4", "take", "middle-box") == "it carries one already"


@pytest.mark.parametrize("carrier", ["a5 6,45", "a5 6,45 unconscious=1", "b5 6,45 unconscious=1"])
def test_a_box_is_taken_from_a_friend_or_a_null_model(carrier):
    scene = supplies("a4 5,45", f"{carrier} supply_box=1").orders().type(f"a4 take {carrier[:2]}")
    assert [trooper.id for trooper in scene.world.on_board() if "supply_box" in trooper.marks] == ["a4"]


def test_it_is_not_taken_from_an_enemy_that_is_only_immobilized():
    scene = supplies("a4 5,45", "b5 6,45 supply_box=1 immobilized=1")
    assert scene.refusal("a4", "take", "b5") == "an enemy has hold of it"


def test_only_a_model_carries_one():
    scene = supplies("a4 8,25 marker=1", cast={"a4": CAMOUFLAGED}).orders().type("a4 take west-box")
    assert (scene["a4"].marks, scene.refusal("a4", "hide")) == ({"supply_box": 1}, "it carries a Supply Box")


@pytest.mark.parametrize("reports", [["kill a4"], ["wound a4", "wound a4"], ["wound a4", "remove a4"]])
def test_a_box_stays_on_the_table_when_its_carrier_leaves_it(reports):
    scene = supplies("a4 8,25", "a9 5,45").orders().type("a4 take west-box", "a4 8,29", "end", *reports)
    assert sorted(box.at for box in scene.of_type("supply-box")) == ["24,24", "40,24", "8,29"]


@pytest.mark.parametrize(
    ("ours", "theirs", "points"), [(0, 0, (0, 0)), (1, 1, (2, 2)), (2, 1, (6, 2)), (2, 0, (6, 0)), (3, 0, (10, 0))]
)
def test_each_box_scores_two_and_so_do_more_and_all(ours, theirs, points):
    carriers = [f"a{4 + n} {5 + 3 * n},45 supply_box=1" for n in range(ours)] + ["b4 5,3 supply_box=1"] * theirs
    scene = supplies("a9 40,45", *carriers)
    assert (scene.score(A), scene.score(B)) == points


@pytest.mark.parametrize(
    ("state", "other", "points"),
    [
        ("", "a9 6,45", 4),
        ("unconscious=1", "a9 6,45", 0),
        ("", "b9 6,45", 0),
        ("", "b9 6,45 unconscious=1", 0),
        ("", "b9 7,45", 4),
    ],
)
def test_a_carrier_that_is_null_or_touches_any_enemy_model_controls_nothing(state, other, points):
    assert supplies(f"a4 5,45 supply_box=1 {state}", other).score() == points
