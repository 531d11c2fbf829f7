"""Camouflage, Impersonation, Hidden Deployment and mines; and that nothing told gives a secret away."""

import pytest

from opfor.engine.games.infinity.army.profiles import PLAIN
from opfor.engine.games.infinity.rules import core, deployables, orders, roster
from opfor.engine.games.infinity.rules.skills.skill import skill_named
from opfor.maps.errors import InputError
from support.infinity import FAIL, PASS, A, B
from support.skirmish import MISSES, NEAR, WALL, armed, aros, dice, fight, parapet, saves, skirmish, state, unopposed

CAMOUFLAGED = "Camouflage, Mimetism (-3), Surprise Attack (-3)"
ENEMY_MARKER = "a1 10,40", "b1 10,30 marker=1"
OWN_MARKER = "a1 10,40 marker=1", "b1 10,30"


def is_marker(scene, name):
    return core.is_marker(scene[name])


def test_a_marker_is_neither_attacked_nor_touched():
    scene = unopposed("a1 10,40", "b1 10,36 marker=1", b1=CAMOUFLAGED)
    assert "must be Discovered first" in scene.refusal("a1", "shoot", "b1")
    assert scene.refusal("a1", "move", "10,37") == "nobody may touch Camouflage Marker B1"


@pytest.mark.parametrize(("y", "terrain", "need"), [(33, [], 12), (30, [], 9), (30, [parapet(30.6)], 6), (5, [], 6)])
def test_discover_is_wip_with_its_own_range_bands_and_the_modifiers_of_a_shot(y, terrain, need):
    scene = unopposed("a1 10,40", f"b1 10,{y} marker=1", b1=CAMOUFLAGED, terrain=terrain)
    assert dice(scene.type("a1 discover b1", "")) == f"1x{need}"


def test_an_attack_may_follow_discover_and_waits_on_it():
    scene = unopposed(*ENEMY_MARKER, b1=CAMOUFLAGED).roll(9).type("a1 discover b1", "shoot b1")
    assert (is_marker(scene, "b1"), dice(scene)) == (False, "3x12")


def test_a_failed_discover_wastes_the_attack_and_cannot_be_tried_again_by_that_trooper():
    scene = unopposed(*ENEMY_MARKER, "a2 13,40", b1=CAMOUFLAGED).roll(10).type("a1 discover b1", "shoot b1")
    assert "The attack of Trooper A1 comes to nothing" in scene.told
    assert (scene.refusal("a1", "discover", "b1"), scene.refusal("a2", "discover", "b1")) == (
        "it has tried that already",
        None,
    )


def test_a_marker_that_reacts_is_revealed_and_needs_no_discover():
    assert dice(fight(*ENEMY_MARKER, b1=CAMOUFLAGED).type("a1 discover b1", "shoot", "shoot b1")) == "3x12 1x15"


def test_an_aro_may_wait_for_a_surprise_attack():
    scene = fight(*OWN_MARKER, a1=CAMOUFLAGED).type("a1 10,39")
    assert aros(scene) == "wait discover dodge done"
    assert dice(scene.type("wait", "shoot b1", "shoot")) == "3x15 1x9"
    assert dice(scene.roll(*MISSES, FAIL).go_on().type("a1 shoot b1", "shoot")) == "3x15 1x12"


def test_an_aro_that_waits_is_lost_if_the_marker_stays_one():
    scene = fight(*OWN_MARKER, a1=CAMOUFLAGED).type("a1 10,39", "wait", "10,38")
    assert (scene.question.step, is_marker(scene, "a1")) == (core.FIRST, True)


@pytest.mark.parametrize(
    ("typed", "skills", "stays"),
    [
        ("a1 10,38", "", True),
        ("a1 cautious 10,38", "", True),
        ("a1 jump 10,38", "Super-Jump", True),
        ("a1 jump 10,38", "", False),
        ("a1 dodge", "", False),
        ("a1 suppress", "", False),
        ("a1 to b1", "", False),
    ],
)
def test_a_roll_a_long_skill_or_contact_reveals_a_marker(typed, skills, stays):
    scene = unopposed("a1 10,40 marker=1", "b1 10,36", a1=f"Camouflage, {skills}")
    assert is_marker(scene.type(typed), "a1") == stays


def test_a_marker_that_jumps_in_a_coordinated_order_is_revealed():
    scene = unopposed("a1 10,40", "a2 13,40 marker=1", a2="Camouflage", tokens_a=1)
    assert not is_marker(scene.type("coordinate a2", "a1 jump 10,36", "a2 13,36"), "a2")


def test_a_template_on_a_model_catches_a_marker_beside_it():
    scene = unopposed("a1 10,40", "b1 10,33", "b2 11,32 marker=1", a1=armed("Chain Rifle"), b2=CAMOUFLAGED)
    assert not is_marker(scene.roll(PASS, PASS).type("a1 shoot b1"), "b2")


def test_a_trooper_hides_again_only_out_of_sight():
    assert unopposed(*NEAR, a1=CAMOUFLAGED).refusal("a1", "hide") == "an enemy can see it"
    assert unopposed(*NEAR, a1="Camouflage (1 Use)", terrain=[WALL]).refusal("a1", "hide")
    for watcher in ("b1 10,30 unconscious=1", "b1 10,30 N"):
        assert is_marker(unopposed("a1 10,40", watcher, a1=CAMOUFLAGED).type("a1 hide"), "a1")


def test_a_third_level_visor_discovers_unrolled_and_shoots_at_a_marker():
    def scene():
        return unopposed(*ENEMY_MARKER, a1="Multispectral Visor L3", b1=CAMOUFLAGED)

    assert not is_marker(scene().type("a1 discover b1", ""), "b1")
    assert dice(scene().type("a1 shoot b1")) == "3x15"


# Impersonation


def impostor(**more):
    return fight("a1 10,40 marker=1", "b1 10,30", "b2 13,30", a1="Impersonation, Mimetism (-3)", **more)


def test_two_discovers_in_one_order_take_only_one_level_of_impersonation():
    scene = impostor().type("a1 10,39", "discover", "discover", "")
    assert dice(scene) == "1x9"
    assert scene.roll(PASS, PASS).go_on()["a1"].mark(core.IMPERSONATING) == 2
    assert dice(scene.type("a1 10,40", "discover", "nothing", "")) == "1x12"
    assert not is_marker(scene.roll(PASS).go_on(), "a1")


def test_a_biometric_visor_sees_through_both_levels():
    scene = impostor(b1="Biometric Visor").type("a1 10,39", "discover", "nothing", "")
    assert (dice(scene), is_marker(scene.roll(12).go_on(), "a1")) == ("1x12", False)


def test_an_impersonator_passes_for_a_friend():
    scene = unopposed("a1 10,40", "b1 10,33", "b2 10,35 marker=1", a1=armed("Chain Rifle, Pistol"), b2="Impersonation")
    with pytest.raises(InputError):
        scene.type("a1 shoot b1 chain")
    assert scene.refusal("a1", "intuitive", "b2")
    assert scene.type("a1 discover b2").refusal("a1", "shoot", "b2")


def test_cybermask_makes_a_hacker_an_impersonation_two_marker():
    scene = unopposed(*NEAR, a1="Hacker, Killer Hacking Device", terrain=[WALL]).type("a1 hide")
    assert scene["a1"].mark(core.IMPERSONATING) == 2


# Hidden Deployment


def with_a_sniper(at, side=B, **more):
    card = PLAIN | {"name": "Sniper", "skills": f"{CAMOUFLAGED}, Hidden Deployment", "group": 1, "points": 30}
    scene = skirmish("a1 10,40", "b1 40,3 N", **more)
    scene.run(lambda draft: roster.note(draft, side, "reserve-1", **card, waiting=roster.HIDDEN, at=at))
    return scene.with_aros().orders()


def test_a_hidden_trooper_may_appear_to_make_an_aro():
    scene = with_a_sniper("10,30").type("a1 10,39")
    assert (scene.question.side, scene.question.secret) == (B, True)
    assert dice(scene.type("appear", "shoot", "shoot b2")) == "3x12 1x15"


def test_a_hidden_trooper_that_lets_its_aro_go_is_not_asked_again_and_nothing_is_told():
    scene = with_a_sniper("10,30").type("a1 10,39", "done", "10,38")
    assert (scene.question.step, "Sniper" in scene.told or "Hidden" in scene.told) == (core.FIRST, False)
    assert scene.type("a1 10,39").question.key.startswith("ambush")


def test_a_hidden_trooper_spoils_an_attempt_to_hide():
    scene = with_a_sniper("10,30", a1="Camouflage").roll(FAIL).type("a1 hide", "appear", "shoot")
    assert (is_marker(scene, "a1"), "an enemy can see it" in scene.told) == (False, True)


@pytest.mark.parametrize(("at", "found"), [("10,33", ["b1", "b2"]), ("10,28", ["b1"])])
def test_a_sensor_finds_all_that_is_hidden_in_its_zone_of_control(at, found):
    scene = with_a_sniper(at, a1="Sensor", terrain=[WALL]).type("a1 sensor")
    assert dice(scene) == "1x18"
    assert [f.id for f in scene.roll(18).go_on().world.on_board(B) if not core.is_marker(f)] == found


# Mines


def mined(*figures, kind="Shock Mine", at="10,34", owner="b1", **more):
    """The mine has the next id of its owner's side."""

    def lay(draft):
        weapon = core.profile_of(draft, PLAIN | {"weapons": kind}).deployables[0]
        deployables.put_down(draft, owner, deployables.card_for(weapon, 1), at)

    scene = skirmish(*figures, **more).run(lay)
    scene.events.clear()
    return scene.with_aros().orders()


def test_a_mine_is_placed_in_contact_as_a_marker():
    scene = unopposed(*NEAR, a1=armed("Shock Mine"))
    assert scene.refusal("a1", "place", "10,37") == "that is too far from it"
    assert (is_marker(scene.type("a1 place 10,39"), "a2"), scene["a2"].at) == (True, "10,39")


@pytest.mark.parametrize(("others", "may"), [([], False), (["b2 13,34"], True)])
def test_a_mine_is_not_placed_where_its_only_prey_is_camouflaged(others, may):
    scene = unopposed("a1 10,40", "b1 10,34 marker=1", *others, a1=armed("Shock Mine"), b1=CAMOUFLAGED)
    assert (not scene.refusal("a1", "place", "10,39")) == may


def test_a_mine_goes_off_once_at_an_enemy_that_acts_within_its_reach():
    scene = mined("a1 10,46", "b1 40,3 N").type("a1 10,44", "")
    assert (scene.question.step, is_marker(scene, "b2")) == (core.FIRST, True)
    assert saves(scene.type("a1 10,41", "")) == [8]
    assert (state(scene.roll(FAIL).go_on(), "a1"), scene["b2"].at) == ("dead", None)


@pytest.mark.parametrize(
    ("kind", "skill", "need"), [("Shock Mine", "dodge", 7), ("Cybermine", "reset", 9), ("Crazykoala", "dodge", 10)]
)
def test_a_mine_is_avoided_at_minus_three_and_a_koala_on_a_plain_dodge(kind, skill, need):
    scene = mined("a1 10,44", "b1 40,3 N", kind=kind).type("a1 10,41", skill)
    assert dice(scene) == f"1x{need}"
    assert ("saves" in scene.roll(need).go_on().question.prompt, scene["b2"].at) == (False, None)


@pytest.mark.parametrize(("card", "mark"), [({}, core.STUNNED), ({"hackable": True}, core.IMMOBILIZED_B)])
def test_a_cybermine_stuns_or_immobilizes(card, mark):
    assert (
        mark
        in mined("a1 10,44", "b1 40,3 N", kind="Cybermine", a1=card).roll(PASS, FAIL).type("a1 10,41", "")["a1"].marks
    )


def test_a_dodge_may_beat_the_shots_and_still_fail_against_the_mine():
    scene = mined(*NEAR, owner="a1", at="14,30").roll(2, 3, 7, 8).type("a1 shoot b1", "dodge")
    assert (scene.question.key, saves(scene)) == ("save:b1", [8])
    assert scene.roll(PASS).go_on().question.step == core.GUTS


@pytest.mark.parametrize(
    ("figures", "kind", "skills"),
    [
        (("a1 10,42", "b1 10,38 unconscious=1"), "Shock Mine", ""),
        (("a1 10,42 marker=1", "b1 40,3 N"), "Shock Mine", "Impersonation"),
        (("a1 10,42 marker=1", "b1 40,3 N"), "Crazykoala", "Camouflage"),
    ],
)
def test_what_does_not_set_a_trap_off(figures, kind, skills):
    scene = mined(*figures, kind=kind, a1=skills).type("a1 10,41", "")
    assert (scene.question.step, scene["b2"].at) == (core.FIRST, "10,34")


def test_a_turret_shoots_back_by_itself_at_full_burst():
    assert dice(mined("a1 10,44", "b1 40,3 N", kind="Armed Turret (Combi Rifle)").type("a1 10,45", "")) == "3x13"


def test_a_deactivator_removes_a_repeater():
    scene = mined("a1 10,40", "b1 40,3 N", kind="Deployable Repeater", a1="Deactivator")
    assert state(scene.roll(PASS).type("a1 deactivate b2"), "b2") == "dead"


# Secrets

HEAVY = {"name": "Heavy", "arm": 6, "w": 3, "bs": 15, "weapons": "Heavy Machine Gun", "hackable": True}


def as_told_to_side_a(scene, *lines):
    """All that Side A is shown as some lines are typed. Side B's Markers let their AROs go."""
    shown = []
    for line in lines:
        try:
            scene.type(line)
        except InputError as error:
            shown.append(str(error))
        while scene.question.side == B:
            assert scene.question.secret
            scene.type("nothing")
        view = scene.world.seen_by(A)
        shown += [scene.question.prompt, scene.options, view.figures, orders.current(view)]
    return shown, scene.told


@pytest.mark.parametrize(
    "lines",
    [
        ("a1 20,44", "20,43", "a1 strike b2", "a1 shoot b2 pistol", "a1 hack b2"),
        ("a1 cautious 22,45", "a1 hide", "a1 discover b2", "shoot b2"),
    ],
)
def test_nothing_that_is_told_sets_a_mine_apart_from_a_trooper(lines):
    hacker = "Hacker, Hacking Device, Stealth, Camouflage"
    cast = {"a1": hacker, "b1": {}, "at_table": True}
    mine = mined("a1 21,44", "b1 40,3 N", at="10,34", **cast)
    secret = HEAVY | {"skills": f"{CAMOUFLAGED}, Sixth Sense, Repeater, Hacker, Hacking Device"}
    trooper = fight("a1 21,44", "b1 40,3 N", "b2 10,34 marker=1", b2=secret, **cast)
    assert as_told_to_side_a(mine, *lines) == as_told_to_side_a(trooper, *lines)


def test_the_odds_and_the_outcomes_of_an_attack_do_not_show_what_a_marker_is():
    def shown(card):
        shooter = armed("MULTI Rifle", "Multispectral Visor L3")
        scene = unopposed(*ENEMY_MARKER, a1=shooter, b1=card | {"skills": "Camouflage"})
        odds = skill_named(scene.world, "shoot").odds(scene.world, scene["a1"], "b1")
        return odds, scene.type("a1 shoot b1").question.prompt, scene.options

    assert shown(HEAVY) == shown({})


def test_a_model_does_not_show_its_cost_or_its_private_skills():
    scene = skirmish(*NEAR, b1={"skills": "Lieutenant (+1 Order), Chain of Command, Courage", "points": 47})
    known = core.profile(scene.world.seen_by(A), scene["b1"])
    assert (known.skills, known.card.get("points") or 0) == (["Courage"], 0)
