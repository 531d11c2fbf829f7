"""The Deployment Phase, and the troopers that come on later. Side A wins the initiative, and deploys first.

A list starts with its Lieutenant, A1 or B1. The other troopers have PH 10 and WIP 12.
"""

import math
from collections import deque

import pytest

from opfor.engine.games.infinity.rules import arrivals, attacks, core, deployment, pools, roster
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS, A, B, Stage
from support.squads import army, mustered, part, squads

PLAIN = {}
SCOUT = {"name": "Scout", "skills": "Camouflage, Mimetism (-3), Infiltration"}
SAPPER = {**SCOUT, "skills": f"{SCOUT['skills']}, Minelayer", "weapons": "Rifle, Shock Mine"}
NINJA = {"name": "Ninja", "skills": f"{SCOUT['skills']}, Hidden Deployment"}
SPY = {"name": "Spy", "skills": "Impersonation"}
JUMPER, PARACHUTIST = {"name": "Jumper", "skills": "Combat Jump"}, {"name": "Raider", "skills": "Parachutist"}
_SET_UP = {"dark-mist": ((1,), ("normal",)), "flee-or-die": ((), ())}
"""The dice and the answers that a mission's own set-up takes."""


def begun(a=(), b=(), mission="annihilation", turn="first", **more):
    dice, answers = _SET_UP.get(mission, ((), ()))
    scene = mustered(mission, a, b, **more).roll(*dice, *(9, 8) * (mission != "flee-or-die"))
    return scene.next_turn().type(*answers, turn)


def deploying(*a, **more):
    """With nobody held back."""
    scene = begun(a, **more)
    return scene.type("none") if scene.question.key == deployment.HOLD_BACK else scene


def to_the_first_order(scene):
    while scene.question.step != core.FIRST:
        scene.type((scene.question.default or scene.question.options[0]).name)
    return scene


def on_the_table(scene, side=A):
    return [figure.id for figure in scene.world.on_board(side)]


def why_not(scene, figure_id, at):
    return deployment.why_cannot_deploy(scene.world, scene[figure_id], at)


def told_to(scene, side):
    return " ".join(event.text for event in scene.events if hasattr(event, "text") and event.seen_by in (None, side))


# The zone


def test_the_suggested_points_are_legal():
    scene = to_the_first_order(deploying(*[PLAIN] * 6, part("a10"), SAPPER, SPY, b=[SAPPER, part("b10")]))
    assert len(scene.world.on_board()) == 15
    assert {why_not(scene, figure.id, figure.at) for figure in scene.world.on_board()} == {None}


def test_a_crowded_zone_still_has_a_point_for_everyone():
    scene = deploying(*[{"base": 55}] * 9, terrain=[(0, 36, 48, 45.5)])
    assert [why_not(scene, name, scene[name].at) for name in on_the_table(scene)] == [None] * 10


def test_a_base_must_be_wholly_in_its_zone_and_clear_of_others():
    scene = deploying(PLAIN).type("a1 10, 36.5")
    assert scene["a1"].at == "10,36.5"
    with pytest.raises(InputError, match="outside its Deployment Zone"):
        scene.type("a2 20,36.3")
    with pytest.raises(InputError, match="Officer A1 is in the way"):
        scene.type("a2 10.5,37")


def test_at_the_table_a_trooper_may_deploy_further_forward_with_a_warning():
    scene = deploying(at_table=True).type("a1 10,26")
    assert scene["a1"].at == "10,26"
    assert "outside its Deployment Zone. Going by the table" in scene.told


def test_a_point_just_inside_terrain_is_not_moved_in_silence():
    scene = deploying(at_table=True, terrain=[(10, 40, 20, 44)])
    assert scene.question.go("a1", "15,40.2").args == ("a1", "15,40.2")
    scene.type("a1 15,40.2")
    assert f"does not fit at 15,40.2, so it stands at {scene['a1'].at}." in scene.told
    assert why_not(scene, "a1", scene["a1"].at) is None


def test_a_trooper_may_start_on_a_roof():
    scene = deploying(terrain=[{"box": (10, 40, 20, 44), "height": 5}]).type("a1 15,42")
    assert core.level(scene.world, scene["a1"]) == 5


def test_several_troopers_go_on_one_line_by_id_or_name_with_a_facing_or_prone():
    scene = deploying({"name": "Leila Sharif"}, SCOUT).type("a1 5,40 ne; leila sharif 9, 40 prone; prone scout; end")
    assert [(scene[name].pose, core.PRONE in scene[name].marks) for name in ("a1", "a2")] == [
        ("5,40, facing NE", False),
        ("9,40, facing N", True),
    ]
    assert (core.PRONE in scene["a3"].marks, scene.question.side) == (True, B)


def test_prone_stays_until_it_is_told_to_stand_and_a_tag_cannot_go_prone():
    scene = deploying({"troop": "TAG"}).type("a1 prone", "a1 5,40 prone")
    assert (core.PRONE in scene["a1"].marks, core.PRONE in scene.type("stand a1")["a1"].marks) == (True, False)
    with pytest.raises(InputError, match="cannot go Prone"):
        scene.type("a2 prone")


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("prone", "say which trooper"),
        ("show a1", "is no Marker"),
        ("end; a1 5,40", "goes last"),
        ("a1 99,3", "off the table"),
        ("b1 prone", "b1"),
    ],
)
def test_a_faulty_line_is_refused_with_its_cause(line, error):
    with pytest.raises(InputError, match=error):
        deploying().type(line)


def test_a_marker_may_start_as_its_model_and_an_airborne_trooper_on_the_table():
    scene = deploying(SCOUT, PARACHUTIST).type("show a2; show raider", "a3 30,40")
    assert (scene["a2"].name, scene["a3"].name, scene["a3"].at) == ("Scout A2", "Raider A3", "30,40")
    assert to_the_first_order(scene).value("orders") == 3


def test_troopers_that_are_taken_off_during_deployment_stay_off():
    scene = deploying(PLAIN, at_table=True).type("kill a2", "remove a1")
    assert (scene.question.step, scene.question.side, on_the_table(scene)) == (core.DEPLOY, B, [])


def test_an_enemy_marker_that_is_taken_off_and_put_back_is_still_a_marker():
    scene = to_the_first_order(deploying(b=[SCOUT], at_table=True)).type("remove b2", "put b2 5,5")
    assert core.is_marker(scene["b2"])
    assert "Scout" not in told_to(scene, A)


@pytest.mark.parametrize(
    ("mission", "banned", "allowed", "reason"),
    [
        ("train-rescue", "18,24", "18,27", "inside or in contact with the Mag-Lev Train"),
        ("train-rescue", "4,26.6", "4,27", "inside or in contact with the Mag-Lev Train"),
        ("fleeting-alliance", "22,22", "8,26", "inside or in contact with the Objective Room"),
        ("fleeting-alliance", "28.6,26", "29,26", "inside or in contact with the Objective Room"),
        ("fleeting-alliance", "24,33.3", "24,34", "in contact with South Generator"),
        ("dark-mist", "8,38.3", "8,39", "in contact with Antenna S1"),
        ("dark-mist", "24,25.3", "24,26", "in contact with Console"),
        ("flee-or-die", "16,28.3", "16,28.5", "within 4 inches of the centre line"),
        ("viral-outbreak", "22,28.6", "22,29", "inside or in contact with the Objective Room"),
        ("defiant-truth", "10,32.3", "10,32.5", "in the Exclusion Zone"),
        ("candy-cloud", "5,15.7", "5,15.5", "in the Exclusion Zone"),
        ("candy-cloud", "12,33.3", "12,34", "in contact with SW Console"),
        ("supplies", "8,25", "8,25.5", "in contact with West Box"),
    ],
)
def test_no_skill_avoids_a_missions_ban(mission, banned, allowed, reason):
    scene = squads(mission, "a9 30,45", cast={"a9": SPY})
    assert reason in why_not(scene, "a9", banned)
    assert why_not(scene, "a9", allowed) is None


# Holding back


def test_each_side_holds_one_back_and_they_come_in_the_order_of_deployment():
    scene = begun([PLAIN], [PLAIN], turn="second").type("hold a2", "end", "b2", "end")
    assert (on_the_table(scene), on_the_table(scene, B), scene.question.ids) == (["a1", "a2"], ["b1"], ["a2"])
    with pytest.raises(InputError, match="has deployed already"):
        scene.type("a1 5,40")
    assert scene.type("end").question.ids == ["b2"]


def test_the_second_side_is_not_asked_if_the_first_has_deployed_everyone():
    assert deploying(PLAIN, b=[PLAIN]).type("end").question.step == core.DEPLOY


@pytest.mark.parametrize(
    ("skills", "turn", "held", "tokens"),
    [
        ("Lieutenant", "second", 1, 4),
        ("Lieutenant", "first", 2, 3),
        ("Strategos L1", "second", 1, 4),
        ("Lieutenant, Strategos L1", "second", 2, 4),
        ("Lieutenant, Strategos L2", "first", 3, 3),
    ],
)
def test_a_lieutenant_with_strategos_holds_two_and_the_first_player_one_more_for_a_token(skills, turn, held, tokens):
    scene = begun([{"skills": skills}, *[PLAIN] * 4], turn=turn)
    while scene.question.key.startswith(deployment.HOLD_BACK):
        scene.type(scene.options[-1])
    assert (6 - len(on_the_table(scene)), scene.world[pools.TOKENS[A]]) == (held, tokens)
    assert f"Side A holds {held} trooper" in told_to(scene, B)


def test_peripherals_and_mines_wait_with_their_trooper():
    scene = begun([part("a4"), part("a11"), SAPPER], at_table=True)
    assert scene.options == ["none", "hold a1", "hold a2", "hold a4"]
    assert on_the_table(scene.type("doctor", "hold scout")) == ["a1"]
    assert scene.type("end", "end").question.ids == ["a2", "a3", "a4", "a5"]


# Deploying forward


@pytest.mark.parametrize(
    ("skill", "furthest", "too_far"),
    [
        ('Forward Deployment (+4")', "5,32.5", "5,32.3"),
        ('Forward Deployment (+8")', "5,28.5", "5,28.3"),
        ("Infiltration", "5,24.5", "5,12.3"),
    ],
)
def test_a_skill_deploys_a_trooper_so_far_forward_with_no_roll(skill, furthest, too_far):
    scene = deploying({"skills": skill})
    assert "inches in at most" in why_not(scene, "a2", too_far)
    assert (scene.type(f"a2 {furthest}; end").question.side, scene["a2"].at) == (B, furthest)


def test_impersonation_reaches_the_enemys_zone_with_no_roll():
    scene = deploying(SPY).type("a2 5,12.5; end")
    assert (scene.question.side, scene["a2"].mark(core.IMPERSONATING)) == (B, 1)


@pytest.mark.parametrize(
    ("mission", "trooper", "at", "need"),
    [
        ("annihilation", SCOUT, "5,24.3", 7),
        ("annihilation", {"skills": "Camouflage, Infiltration (PH=18)"}, "5,13", 15),
        ("annihilation", SPY, "5,5", 12),
        ("dark-mist", SCOUT, "5,18", 4),
        ("dark-mist", SPY, "5,5", 9),
        ("flee-or-die", SCOUT, "15,18", 4),
        ("flee-or-die", SPY, "15,5", 9),
        ("flee-or-die", SCOUT | {"character": True}, "15,18", 7),
        ("flee-or-die", SPY | {"character": True}, "15,5", 9),
    ],
)
def test_further_on_takes_a_roll_and_one_that_fails_starts_as_a_model_at_its_own_edge(mission, trooper, at, need):
    def rolled(face):
        scene = deploying(trooper, mission=mission, settings={"narrative": mission == "flee-or-die"})
        return scene.roll(face).type(f"a2 {at}; end")["a2"]

    passed, failed = rolled(need), rolled(need + 1)
    assert (passed.at, core.is_marker(passed)) == (at, True)
    assert (core.point(failed)[1], failed.marks) == (47.5, {})


def test_nobody_deploys_in_contact_with_an_enemy():
    scene = deploying(b=[SPY]).type("a1 10,40; end")
    assert why_not(scene, "b2", "11,40") == "nobody deploys in contact with Officer A1"


# Minelayers


def test_a_mine_follows_its_minelayer_and_stays_in_its_zone_of_control_and_its_half():
    scene = deploying(SAPPER, at_table=True).type("a2 40,26")
    assert core.in_zone_of_control(scene.world, scene["a2"], scene["a3"])
    assert why_not(scene, "a3", "40,35.5") == "that is outside its Minelayer's Zone of Control"
    assert (why_not(scene, "a3", "40,24.5"), why_not(scene, "a3", "40,22")) == (
        None,
        "it may deploy 24 inches in at most",
    )


@pytest.mark.parametrize(("face", "left"), [(PASS, ["a1", "a2", "a3"]), (FAIL, ["a1", "a2"])])
def test_a_mine_is_lost_with_its_minelayers_roll(face, left):
    scene = deploying(SAPPER, at_table=True).type("a2 40,18; a3 40,14")
    assert (why_not(scene, "a3", "40,14"), bool(why_not(scene, "a3", "40,12"))) == (None, True)
    assert on_the_table(scene.roll(face).type("end")) == left


@pytest.mark.parametrize(
    ("enemy", "terrain", "allowed"), [(SCOUT, (), False), (SCOUT, [(0, 23, 20, 24)], True), (SPY, (), True)]
)
def test_no_mine_is_laid_with_an_enemy_in_its_trigger_area(enemy, terrain, allowed):
    scene = deploying(enemy, b=[SAPPER], terrain=terrain).type("a2 10,26; end")
    (mine,) = core.deployables(scene.world, B)
    scene.type(f"{deployment.minelayer_of(scene.world, mine).id} 10,16")
    assert (why_not(scene, mine.id, "10,20") is None) == allowed


@pytest.mark.parametrize(("skill", "mines"), [("Minelayer", 1), ("Minelayer (2)", 2)])
def test_the_mines_that_it_lays_are_taken_from_its_uses(skill, mines):
    scene = to_the_first_order(deploying({"skills": skill, "weapons": "Rifle, Shock Mine"}))
    weapon = core.profile(scene.world, scene["a2"]).deployables[0]
    assert (len(core.deployables(scene.world, A)), attacks.uses_left(scene.world, scene["a2"], weapon)) == (
        mines,
        3 - mines,
    )
    assert scene.value("orders") == 2


def test_nothing_tells_the_enemys_mine_from_its_trooper():
    mines = set()
    for seed in "0123":
        scene = mustered("annihilation", b=[SAPPER, SCOUT], at_table=True)
        scene.cards = deque(["0", seed])
        scene = to_the_first_order(scene.roll(9, 8).next_turn())
        markers = scene.world.on_board(B)[1:]
        assert [marker.name for marker in markers] == [f"Camouflage Marker B{n}" for n in (2, 3, 4)]
        assert all((marker.stats, marker.marks) == (markers[0].stats, markers[0].marks) for marker in markers)
        assert ("Mine" in told_to(scene, A), "Scout" in told_to(scene, A)) == (False, False)
        mines |= {mine.id for mine in core.deployables(scene.world, B)}
    assert len(mines) > 1


# Hidden Deployment


def test_a_hidden_trooper_has_no_figure_and_gives_no_order_and_then_comes_on_with_its_own():
    scene = to_the_first_order(deploying(NINJA, at_table=True).type("20,26"))
    assert (on_the_table(scene), scene.value("orders")) == (["a1"], 1)
    assert ("Ninja" in told_to(scene, B), "idden" in told_to(scene, B)) == (False, False)
    scene.type("arrive a2", "a2 20,24", "end")
    assert (scene["a2"].at, core.is_marker(scene["a2"]), scene.value("orders")) == ("20,24", True, 1)


def test_a_hidden_trooper_leaves_no_gap_in_the_enemys_ids():
    scene = to_the_first_order(deploying(b=[NINJA, PLAIN, JUMPER, SCOUT], at_table=True))
    assert on_the_table(scene, B) == ["b1", "b2", "b3"]


def test_it_may_deploy_in_the_open_instead():
    assert on_the_table(deploying(NINJA).type("show")) == ["a1", "a2"]


def test_its_point_must_be_one_that_it_could_deploy_at_though_at_the_table_that_is_a_warning():
    with pytest.raises(InputError, match="36 inches in at most"):
        deploying(NINJA).type("20,5")
    scene = deploying(NINJA, at_table=True).roll(PASS).type("20,5")
    assert ("Going by the table" in told_to(scene, A), "Ninja" in told_to(scene, B)) == (True, False)


@pytest.mark.parametrize(
    ("face", "names"), [(7, ["Officer A1", "Camouflage Marker A3"]), (8, ["Ninja A2", "Officer A1"])]
)
def test_a_hidden_minelayer_rolls_for_the_enemys_half_and_lays_its_mine_only_if_it_passes(face, names):
    ninja = SAPPER | {"name": "Ninja", "skills": f"{NINJA['skills']}, Minelayer"}
    scene = deploying(ninja, at_table=True).roll(face).type("20,18")
    assert [figure.name for figure in scene.world.on_board(A)] == names
    assert all(math.dist(core.point(mine), (20, 18)) < 9 for mine in core.deployables(scene.world))


# Peripherals and Fireteams


@pytest.mark.parametrize(("kind", "follows"), [("Synchronized", True), ("Servant", False)])
def test_a_synchronized_peripheral_is_kept_by_its_controller(kind, follows):
    scene = deploying(part("a4"), part("a11", skills=f"Peripheral ({kind})")).type("a2 3,45")
    assert core.in_zone_of_control(scene.world, scene["a2"], scene["a3"]) == follows
    assert to_the_first_order(scene).value("orders") == 2


def fusiliers(**more):
    scene = deploying(*[{"name": "Orc", "unit": "orc-troops"}] * 3, faction="panoceania", **more)
    return scene.type("a1 3,45; a2 20,40; a3 22,40; a4 40,40; end", "end")


def test_a_fireteam_that_is_in_coherency_is_formed_for_no_token():
    scene = fusiliers()
    assert scene.options == ["link a2 a3", "none"]
    with pytest.raises(InputError, match="too far apart"):
        scene.type("a2 a4")
    scene.type("a3, a2")
    assert ([f.id for f in scene.world.on_board() if core.FIRETEAM in f.marks], scene.world[pools.TOKENS[A]]) == (
        ["a2", "a3"],
        4,
    )


# Airborne Deployment


def airborne(trooper, **more):
    return to_the_first_order(deploying(trooper, at_table=False, **more)).type("arrive reserve-2")


@pytest.mark.parametrize(
    ("mission", "skill", "at", "error"),
    [
        ("annihilation", "Parachutist", "0.5,13", None),
        ("annihilation", "Parachutist", "3,24", "at a table edge"),
        ("annihilation", "Parachutist", "0.5,11", "outside the enemy's Deployment Zone"),
        ("annihilation", "Parachutist (Dep. Zone)", "0.5,11", None),
        ("firefight", "Parachutist", "0.5,11", None),
        ("candy-cloud", "Parachutist", "0.5,24", "Exclusion Zone"),
        ("candy-cloud", "Combat Jump", "20,20", "Exclusion Zone"),
        ("flee-or-die", "Combat Jump", "1.5,37.5", "inside a Dropship"),
    ],
)
def test_where_an_airborne_trooper_may_arrive(mission, skill, at, error):
    scene = airborne({"skills": skill}, mission=mission)
    if error:
        with pytest.raises(InputError, match=error):
            scene.type(at)
    else:
        assert (scene.type(at)["a2"].at, scene.value("orders"), scene.question.step) == (at, 1, core.FIRST)


@pytest.mark.parametrize(
    ("mission", "skill", "need"),
    [
        ("annihilation", "Combat Jump", 10),
        ("annihilation", "Combat Jump (PH=14)", 14),
        ("annihilation", "Combat Jump (+3)", 13),
        ("firefight", "Combat Jump", 13),
        ("dark-mist", "Combat Jump", 7),
        ("flee-or-die", "Combat Jump", 7),
    ],
)
def test_a_combat_jump_lands_on_ph_or_else_as_a_model_at_its_own_edge(mission, skill, need):
    passed, failed = (
        airborne({"skills": f"{skill}, Camouflage"}, mission=mission).roll(face).type("15,16")["a2"]
        for face in (need, need + 1)
    )
    assert (passed.at, core.is_marker(passed), failed.at, core.is_marker(failed)) == ("15,16", True, "15,47.5", False)


def test_an_arrival_is_reacted_to_and_has_no_cover():
    scene = airborne(JUMPER, terrain=[{"box": (20, 14, 28, 15), "kind": "low"}]).with_aros()
    scene.type("put b1 24,6").roll(PASS).type("24,15.6", "shoot")
    assert (scene.question.side, "needing 15: +3 range)" in scene.question.prompt) == (None, True)


def test_it_may_stay_in_the_air_after_all():
    scene = airborne(JUMPER).type("none")
    assert (scene.question.step, list(roster.waiting(scene.world, A))) == (core.FIRST, ["reserve-2"])


def test_nobody_lands_in_the_objective_room_or_in_smoke():
    scene = squads("fleeting-alliance", "a9 5,45", "cloud smoke 10,34", cast={"a9": JUMPER})
    reasons = [arrivals.why_cannot_land(scene.world, scene["a9"], at) for at in ("22,22", "10,36", "10,38")]
    assert ("Objective Room" in reasons[0], reasons[1:]) == (True, ["nobody lands in poor visibility", None])


# Booty and MetaChemistry


def gained(skill, face, **more):
    scene = squads("annihilation", "a9 5,45", cast={"a9": {"skills": skill, **more}}).roll(face).moment(core.DEPLOYED)
    return core.profile(scene.world, scene["a9"])


@pytest.mark.parametrize(("skill", "troop"), [("Booty", "LI"), ("Booty", "TAG"), ("MetaChemistry", "LI")])
def test_every_result_on_the_charts_is_applied(skill, troop):
    profiles = [gained(skill, face, troop=troop) for face in range(1, 21)]
    assert [own.manual for own in profiles] == [[]] * 20
    assert all(len(own.skills) > 1 or len(own.weapons) > 3 for own in profiles)


def test_the_results_are_those_of_the_charts():
    assert [gained("Booty", face).arm for face in (2, 3, 12, 18)] == [2, 1, 3, 5]
    assert [gained("Booty", face).weapons[-1].name for face in (4, 13, 20)] == [
        "Light Flamethrower",
        "Panzerfaust",
        "Heavy Machine Gun",
    ]
    assert (
        gained("Booty", 15).mov,
        gained("Booty", 19)["mimetism"],
        gained("Booty", 18, troop="TAG")["immune_arm"],
    ) == ((8, 4), 6, 1)
    assert [gained("MetaChemistry", face).ph for face in (3, 4, 20)] == [14, 11, 14]
    assert (gained("MetaChemistry", 13).bts, gained("MetaChemistry", 18).mov) == (6, (6, 4))


def test_a_marker_rolls_once_when_it_is_revealed():
    scene = squads("annihilation", "a9 5,45 marker=1", cast={"a9": {"skills": "Camouflage, Booty"}}).roll(18, 18)
    assert len(scene.moment(core.DEPLOYED).dice) == 2
    scene.orders().type("set a9.marker no", "a9 5,44", "end", "a9 hide", "set a9.marker no", "a9 5,43", "end")
    assert (core.profile(scene.world, scene["a9"]).arm, len(scene.dice)) == (5, 1)


def test_a_trooper_may_be_prone_in_hidden_deployment():
    scene = to_the_first_order(deploying(NINJA, at_table=True).type("20,26 prone")).type("arrive a2")
    assert core.PRONE in scene["a2"].marks
    with pytest.raises(InputError, match="cannot start Prone"):
        deploying(NINJA | {"troop": "TAG"}).type("20,26 prone")


@pytest.mark.parametrize(("skills", "appears"), [("", True), (", Courage", False)])
def test_retreat_ends_hidden_deployment(skills, appears):
    scene = deploying(NINJA | {"skills": NINJA["skills"] + skills}, at_table=True, limit=2000).type("20,26")
    scene = to_the_first_order(scene).type("kill a1").play_round()
    assert [core.is_marker(figure) for figure in scene.world.on_board(A)] == [False] * appears


def test_a_side_whose_lieutenant_is_hidden_has_lost_it():
    facts = {"army.side-a": army([{**NINJA, "skills": "Lieutenant, Hidden Deployment"}, {"points": 140}], limit=150)}
    facts["army.side-b"] = army([part("b1", points=150)], limit=150)
    scene = Stage("annihilation", facts=facts, at_table=True).draw("0", "0").roll(9, 8).next_turn().type("first")
    assert "has lost its Lieutenant" in to_the_first_order(scene).told


def test_a_peripheral_with_parachutist_lands_with_its_controller():
    bot = {"name": "Bot", "skills": "Peripheral (Servant), Parachutist"}
    scene = to_the_first_order(deploying(PARACHUTIST | {"skills": "Parachutist, Doctor"}, bot, at_table=True))
    assert (on_the_table(scene), scene.refusal("a1", "arrive", "a3")) == (["a1"], "nobody of that name is waiting")
    scene.type("arrive a2", "0.5,24")
    assert (scene["a2"].at, scene["a3"].at) == ("0.5,24", "0.5,25")


@pytest.mark.parametrize(("answer", "need"), [("yes", 7), ("no", 10)])
def test_controlled_jump_is_an_aro_to_a_combat_jump_anywhere(answer, need):
    scene = airborne(JUMPER, b=[{"skills": "Hacker, EVO Hacking Device"}]).type("15,30", answer)
    assert f"needing {need}" in scene.question.prompt


def test_booty_is_rolled_as_a_trooper_lands_and_before_any_aro():
    scene = airborne({"skills": "Parachutist, Booty"}).with_aros().type("put b1 0.5,14").type("0.5,24")
    assert "for Booty" in scene.question.prompt
