import pytest

from opfor.engine.core.rules import SET_UP, TURN_START
from opfor.engine.games.infinity.rules import core
from support.infinity import FAIL, PASS, A, B
from support.squads import PARAMEDIC, mustered, squads

BY_THE_CONSOLE, BY_A_CHAMBER, BY_A_GATE, SOURCE = "24,25.3", "24,33.3", "24,28.6", "s source 10,30"


def stage(*figures, **more):
    return squads("viral-outbreak", *figures, **more)


def is_infected(scene, name):
    return "infected" in scene[name].marks


@pytest.mark.parametrize(("face", "corner"), [(5, "20.8,20.8"), (6, "27.2,20.8"), (15, "27.2,27.2"), (16, "20.8,27.2")])
def test_the_hazmat_specialist_starts_in_the_corner_rolled(face, corner):
    assert mustered("viral-outbreak").roll(face).moment(SET_UP)["hazmat"].at == corner


@pytest.mark.parametrize(
    ("winner", "face", "at"), [(A, 11, "24,35"), (B, 11, "24,13"), (A, 6, "24,18"), (B, 20, "12.2,7.8")]
)
def test_a_source_scatters_by_one_die_from_the_zone_of_the_initiatives_winner(winner, face, at):
    scene = stage("a4 5,45", initiative=winner).roll(face).moment(TURN_START)
    assert [source.at for source in scene.of_type("source")] == [at]


@pytest.mark.parametrize(("turn", "points"), [(2, ["24,13", "24,35"]), (3, ["24,13", "24,35", "24,13"])])
def test_later_rounds_bring_more_sources_and_the_arrow_alternates(turn, points):
    scene = stage("a4 5,45", initiative=A, turn=turn).roll(11, 11, 11, 11).moment(TURN_START)
    assert [source.at for source in scene.of_type("source")] == points


@pytest.mark.parametrize(
    ("trooper", "face", "infected"),
    [("ph=11", 11, False), ("ph=11", 12, True), ("bts=3", 14, False), ("bts=9", 19, False), ("bts=12", 20, True)],
)
def test_crossing_a_source_takes_a_roll_of_ph_and_bts_which_a_20_always_fails(trooper, face, infected):
    scene = stage(f"a9 10,33.5 {trooper}", SOURCE).orders().roll(face).type("a9 10,26.5")
    assert (is_infected(scene, "a9"), list(scene.dice)) == (infected, [])


@pytest.mark.parametrize("trooper", ["a9 14,33", "a10 10,31", "a2 10,31 structure=1", "a9 10,31 infected=1"])
def test_no_roll_for_one_that_keeps_clear_has_str_or_is_infected(trooper):
    name, at = trooper.split()[:2]
    scene = stage(trooper, SOURCE).orders().roll(FAIL).type(f"{name} {at[:2]},29.5", "end")
    assert list(scene.dice) == [FAIL]


def test_two_sources_take_one_roll():
    scene = stage("a9 10,31", SOURCE, "t source 11,30").orders().roll(PASS, FAIL).type("a9 10,30", "end")
    assert not is_infected(scene, "a9")


@pytest.mark.parametrize(("aro", "infected"), [("shoot", True), ("done", False)])
def test_an_aro_in_a_source_takes_the_roll(aro, infected):
    scene = stage("a9 10,40", "b9 10,30", SOURCE).with_aros().orders().roll(FAIL, FAIL).type("a9 10,39", aro, "end")
    assert is_infected(scene, "b9") == infected


def test_dodging_into_a_source_takes_the_roll():
    scene = stage("a9 10,40", "b9 10,26", SOURCE).with_aros().orders().roll(PASS, FAIL)
    assert is_infected(scene.type("a9 10,39", "dodge", "end", "10,27.5"), "b9")


@pytest.mark.parametrize(("answer", "infected"), [("yes", True), ("no", False)])
def test_at_the_table_the_player_says_whether_a_move_went_round_a_source(answer, infected):
    scene = stage("a9 12,33.5", SOURCE, at_table=True).orders().roll(FAIL).type("a9 12,26.5", answer)
    assert is_infected(scene, "a9") == infected


def test_the_infected_of_both_sides_roll_before_a_turn_and_the_dead_give_no_order():
    scene = stage("a1 5,45", "a2 9,45 infected=1", "a4 7,45 infected=1", "b4 5,3 infected=1", lieutenant_a=("a1",))
    scene.roll(18, 11, 12).play_round()
    assert [scene[name].gone for name in ("a2", "a4", "b4")] == ["dead", "", "dead"]
    assert scene.value("orders") == 2


@pytest.mark.parametrize("patient", ["a4", "a9"])
def test_a_doctor_cures_itself_or_a_trooper_in_contact_with_no_roll(patient):
    scene = stage("a4 5,45 infected=1", "a9 6,45 infected=1").orders().type(f"a4 cure {patient}")
    assert [name for name in ("a4", "a9") if not is_infected(scene, name)] == [patient]


def test_only_a_doctor_in_contact_cures():
    scene = stage("a4 9,45", "a5 5,45", "a9 6,45 infected=1")
    assert scene.refusal("a5", "cure", "a9") == "it is no Doctor"
    assert scene.refusal("a4", "cure", "a9") == "that is not in base contact"


def test_a_chamber_that_either_side_has_activated_decontaminates():
    trooper = f"a9 {BY_A_CHAMBER} infected=1"
    assert stage(trooper).refusal("a9", "decontaminate", "south-chamber") == "nobody has activated it"
    scene = stage(trooper, done_b=("south-chamber",)).orders().type("a9 decontaminate south-chamber")
    assert not is_infected(scene, "a9")


@pytest.mark.parametrize(
    ("trooper", "narrative", "need"), [("a5", False, 10), ("a4", False, 13), ("a6", False, 11), ("a6", True, 14)]
)
def test_a_chamber_takes_wip_less_3_but_for_a_doctor_or_a_character(trooper, narrative, need):
    scene = stage(f"{trooper} {BY_A_CHAMBER}", settings={"narrative": narrative}, done_b=("south-chamber",)).orders()
    assert scene.roll(need + 1).type(f"{trooper} activate south-chamber").score() == 0
    assert scene.roll(need).type(f"{trooper} activate south-chamber").score() == 1
    assert scene.refusal(trooper, "activate", "south-chamber") == "its side has done that"


@pytest.mark.parametrize(("narrative", "need"), [(False, 14), (True, 17)])
def test_the_main_console_scores_three_on_wip_and_three_more_while_held(narrative, need):
    scene = stage(f"a6 {BY_THE_CONSOLE}", settings={"narrative": narrative}, done_b=("main-console",)).orders()
    assert scene.roll(need + 1).type("a6 activate main-console").score() == 3
    assert scene.roll(need).type("a6 activate main-console").score() == 6


def test_the_console_may_be_activated_in_aro_but_a_chamber_may_not():
    scene = stage("a9 22,22", "b4 25.3,24 W").with_aros().orders().roll(PASS)
    assert core.has_done(scene.type("a9 22,23", "activate main-console", "end").world, B, "main-console")
    scene = stage("a9 24,38", f"b4 {BY_A_CHAMBER}").with_aros().orders().type("a9 24,37")
    assert {option.split()[0] for option in scene.options} == {"shoot", "dodge", "done"}


def test_a_specialist_opens_every_gate_from_one_on_wip():
    scene = stage(f"a5 {BY_A_GATE}", "a9 19.4,24", "a10 24,19").orders()
    assert scene.refusal("a9", "open", "west-gate") == "it is no Specialist"
    scene.roll(14).type("a5 open south-gate")
    assert scene.refusal("a9", "move", "22,24") == "there is no way there for its base"
    scene.roll(13).type("a5 open south-gate")
    assert (scene.world.closed, scene.refusal("a9", "move", "22,24")) == (frozenset(), None)
    assert scene.refusal("a10", "move", "24,22") == "there is no way there for its base"


def test_a_gate_reported_open_opens_them_all():
    assert not stage("a9 5,45").orders().type("door west-gate open").world.closed


@pytest.mark.parametrize(("at", "beside", "points"), [(BY_THE_CONSOLE, "24,22.7", 3), ("22,21", "21,22", 1)])
def test_control_takes_a_specialist_who_is_not_infected_and_no_enemy(at, beside, points):
    def score(*figures):
        return stage(*figures, "hazmat civilian 21,21").score()

    assert score(f"a4 {at}") == score(f"a4 {at}", f"b9 {beside} unconscious=1") == points
    assert score(f"a4 {at} infected=1") == score(f"a9 {at}") == score(f"a4 {at}", f"b9 {beside}") == 0


@pytest.mark.parametrize(("enemy", "points"), [("b5", 3), ("b9", 0)])
def test_an_infected_specialist_denies_nothing_though_any_other_infected_trooper_does(enemy, points):
    assert stage(f"a5 {BY_THE_CONSOLE}", f"{enemy} 24,22.7 infected=1").score() == points


def test_a_paramedic_is_no_specialist_here():
    assert stage(f"a4 {BY_THE_CONSOLE}", cast={"a4": PARAMEDIC}).score() == 0


def test_the_contagion_spares_the_hazmat_specialist():
    scene = stage("a9 10,31 infected=1", "hazmat civilian 11,31", SOURCE, links=(("hazmat", "a9"),))
    assert not is_infected(scene.orders().roll(FAIL).type("a9 10,29", "end"), "hazmat")


def test_the_roll_against_a_source_does_not_reveal_a_marker():
    scene = stage("a9 10,33.5 marker=1", SOURCE, cast={"a9": {"skills": "Camouflage"}}).orders().roll(FAIL)
    assert scene.type("a9 10,30", "end")["a9"].marks == {core.MARKER: 1, "infected": 1}


def test_a_doctors_servant_cures_but_activates_no_chamber():
    scene = stage("a4 5,45", f"a11 {BY_A_CHAMBER}", "a9 24,34.3 infected=1")
    assert scene.refusal("a11", "activate", "south-chamber") == "it is no Specialist"
    assert not is_infected(scene.orders().type("a11 cure a9"), "a9")
