"""The odds that are shown, against every way that the engine's own dice can fall."""

import pytest

from opfor.engine.games.level7.rules import attacks
from support.level7 import HALL, M3, Stage
from support.odds import exact_odds


@pytest.mark.parametrize(
    ("commando", "values", "melee"),
    [
        ("A1 black=2 red=1", {}, False),
        ("A1 black=3 damage=2", {"rubble": ("C1",)}, False),
        ("A1 black=3 red=1", {"emi": ("A1",)}, False),
        ("B1 melee=3", {}, True),
    ],
)
def test_the_odds_are_those_of_the_dice(commando, values, melee):
    stage = Stage(M3, HALL, [f"c recon {commando}", "e guard C1 vitality=9"], values=values).commando_phase()
    (offer,) = [o for o in stage.question.offers("c") if o.option.do == ("strike" if melee else "shoot")]
    rolled = exact_odds(stage.world, lambda d: attacks.attack(d, "c", "e", melee), lambda w: w.figures["e"].wounds)
    assert {wounds: chance for wounds, chance in enumerate(offer.odds) if chance} == pytest.approx(rolled)
