import pytest

from opfor.engine.core import Mode
from opfor.engine.games.flashpoint.rules import core
from opfor.maps import InputError
from support.flashpoint import LANE, Stage

MISSION = "some-disassembly-required"
REAL_DICE = {"mode": Mode.TABLE, "values": {"real": ("dice",)}}


def near_a_target(*figures, values=None, **options):
    values = {"alarm": True, "alarm-sounded": True, "targets": ("C1", "L1"), **(values or {})}
    return Stage(MISSION, LANE, figures or ["o1 operative B1"], values=values, **options).operative_phase()


def test_it_is_set_up_in_extinction_mode_with_four_targets():
    stage = Stage(MISSION).next_turn()
    assert (len(stage.value("targets")), stage.value("wave"), stage.value("alarm")) == (4, 1, True)
    assert len(stage.world.places("inactive-deploy-*")) == 2


@pytest.mark.parametrize(("damage", "left"), [(2, ("C1", "L1")), (3, ("L1",))])
def test_a_blast_destroys_a_target_only_with_three_damage(damage, left):
    stage = near_a_target(facts={"ability.grenade.damage": damage}).type("o1 grenade C1")
    assert stage.value("targets") == left


def test_only_a_weapon_with_blast_can_be_aimed_at_a_target():
    with pytest.raises(InputError, match="no Blast"):
        near_a_target().type("o1 blast C1")
    assert near_a_target("o1 operative B1 blast=1").type("o1 blast C1").value("targets") == ("L1",)


@pytest.mark.parametrize("attack", ["grenade", "blast"])
@pytest.mark.parametrize(("answer", "left"), [("no", ("C1", "L1")), ("yes", ("L1",))])
def test_a_player_with_real_dice_says_whether_the_blast_dealt_three(attack, answer, left):
    assert near_a_target(**REAL_DICE).type(f"o1 {attack} C1", answer).value("targets") == left


def test_a_remote_explosive_destroys_a_target_whatever_its_damage():
    stage = near_a_target("o1 operative C1", facts={"ability.remote-explosive.damage": 1})
    assert stage.type("o1 plant", "o1 B1", "o1 detonate C1").value("targets") == ("L1",)


def test_a_rolled_barrel_destroys_a_target_and_deals_five_damage_there():
    stage = near_a_target("o1 operative B1", "o2 operative C1", "b barrel B1")
    stage.type("o1 barrel", "o1 drop C1", "o1 shoot barrel")
    assert (stage.value("targets"), stage["o2"].wounds, stage["o1"].wounds) == (("L1",), 5, 0)


def test_an_explosion_next_door_destroys_nothing():
    assert near_a_target().type("o1 grenade D1").value("targets") == ("C1", "L1")


@pytest.mark.parametrize(("card", "patrols"), [("radio-check", ["K1", "L1"]), ("all-quiet", [])])
def test_the_stealth_icon_puts_a_patrol_at_each_inactive_deploy_point(card, patrols):
    places = {"deploy-1": "J1", "inactive-deploy-1": "K1", "inactive-deploy-2": "L1"}
    stage = Stage(MISSION, "aa..........", ["o1 operative A1"], doors=["B1-C1"], places=places)
    assert stage.draw(card).moment(core.THREAT).at("patrol") == patrols


def test_an_enemy_makes_for_the_nearest_operative_whatever_the_usual_target_zone():
    figures = ["o1 operative A1 wounds=5", "o2 operative L1", "r reaver H1 speed=1"]
    stage = Stage(MISSION, LANE, figures, values={"alarm": True}, settings={"target_zone": "most-hurt"})
    assert stage.moves_and_attacks()["r"].at == "I1"


@pytest.mark.parametrize(
    ("wave", "targets", "downed", "winner"),
    [(9, (), 0, None), (10, (), 0, "operatives"), (10, ("C1",), 0, "xethan"), (10, (), 1, "xethan")],
)
def test_it_is_won_after_round_ten_with_no_target_left_and_someone_standing(wave, targets, downed, winner):
    figures = ["o1 operative A1 downed=1", f"o2 operative A1 downed={downed}"]
    assert Stage(MISSION, LANE, figures, values={"wave": wave, "targets": targets}).end_of_round().winner == winner
