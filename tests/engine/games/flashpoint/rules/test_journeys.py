"""An Operative's way to a zone, and what the player is told on it."""

import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.core import Mode
from opfor.engine.games.flashpoint.rules import attacks, threat
from support.flashpoint import LANE, Stage
from support.odds import exact_odds

ALARM = {"alarm": True, "alarm-sounded": True}


def yard(valor, mode):
    stage = Stage("smash-and-grab", "...\n...", ["o1 operative A1"], mode=mode, values=ALARM | {"valor": valor})
    return stage.operative_phase()


@pytest.mark.parametrize("valor", ["B1", "B2"])
def test_on_screen_a_way_that_costs_no_more_picks_up_the_valor(valor):
    assert yard((valor,), Mode.SCREEN).type("o1 C2")["o1"].mark("valor") == 1


def test_at_the_table_the_player_says_whether_the_way_passed_the_valor():
    stage = yard(("B2",), Mode.TABLE).type("o1 C2")
    first, second = stage.question.options
    assert first.label.endswith("(Valor at B2)")
    assert "Valor" not in second.label
    assert stage.type(second.name).value("valor") == ("B2",)


def test_the_on_point_marker_goes_to_the_operative_that_the_player_names():
    stage = Stage("smash-and-grab", LANE, ["o1 operative A1 on_point=1", "o2 operative B1"]).operative_phase()
    assert threat.on_point(stage.type("set o2.on_point yes").world).id == "o2"


@pytest.mark.parametrize(
    "target", ["dominator C1", "dominator C1 vulnerable=1", "dominator C1 armor=1 resilient=1", "truck C1 moving=1"]
)
def test_the_odds_shown_are_those_of_the_engines_own_dice(target):
    world = Stage("smash-and-grab", "......\n......", ["o1 operative A1", f"t {target} health=30"], values=ALARM).world
    shown = mission_of(world).game.odds(world, world.figures["o1"], world.figures["t"], "shoot")
    exact = exact_odds(world, lambda draft: attacks.attack(draft, "o1", "t"), lambda after: after.figures["t"].wounds)
    assert shown == pytest.approx([exact.get(damage, 0) for damage in range(len(shown))])


def test_an_operative_with_no_speed_has_no_move_but_a_reported_one_is_taken():
    def stage(mode):
        return Stage("smash-and-grab", LANE, ["o1 operative A1 speed=0"], mode=mode, values=ALARM).operative_phase()

    assert "go" not in {option.do for option in stage(Mode.SCREEN).question.options}
    assert stage(Mode.TABLE).type("o1 C1")["o1"].at == "C1"
