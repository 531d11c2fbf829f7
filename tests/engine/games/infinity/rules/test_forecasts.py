"""The odds that are shown before an ARO, a throw or a split Burst. A plain trooper has BS 12, PH 10 and ARM 1."""

from itertools import product

import pytest

from opfor.engine.content.mission import mission_of
from opfor.engine.core import Option
from opfor.engine.games.infinity.rules import odds
from support.skirmish import NEAR, skirmish

SMOKE = {"weapons": "Combi Rifle, Smoke Grenades"}
FACES = range(1, 21)


def forecasts(scene, answer):
    return mission_of(scene.world).game.forecasts(scene.question, Option.named(answer))


def chances(forecast):
    return {words: chance for chance, words in forecast.chances}


def worth(face, need):
    return 21 if face == need else face * (face < need)


def beats(need, *rivals):
    """The chance that one die beats each rival's, which are given by their Success Values."""
    return sum(
        sum(
            all(worth(own, need) > worth(face, rival) for face, rival in zip(faces, rivals, strict=True))
            for own in FACES
        )
        for faces in product(FACES, repeat=len(rivals))
    ) / 20 ** (len(rivals) + 1)


def test_an_aro_is_weighed_against_the_attack_that_the_active_trooper_may_yet_declare():
    scene = skirmish(*NEAR, a1={"weapons": "Pistol [B1 PS7 N 16:+3]"}).with_aros().orders().type("a1 idle")
    (dodge,), (shot,) = forecasts(scene, "dodge"), forecasts(scene, "shoot")
    assert dodge.supposing == "if Trooper A1 attacks with Pistol"
    assert chances(dodge)["to Dodge"] == pytest.approx(beats(10, 15))
    critical = 0.05 * 0.95
    wounds = (beats(15, 15) - critical) * 0.6 + critical * (1 - 0.4**2)
    assert chances(shot) == pytest.approx({"to wound": wounds, "to be wounded": wounds})
    assert forecasts(scene, "done") == []


def test_an_aro_to_a_whole_order_of_movement_is_a_normal_roll():
    scene = skirmish(*NEAR).with_aros().orders().type("a1 16,40")
    (dodge,) = forecasts(scene, "dodge")
    assert (chances(dodge), dodge.supposing) == (pytest.approx({"to Dodge": 0.5}), "")


def test_smoke_must_beat_every_shot_that_has_been_declared_through_it():
    scene = skirmish(*NEAR, "b2 12,30", a1=SMOKE).with_aros().orders().type("a1 idle", "shoot", "shoot")
    (through,), (aside,) = forecasts(scene, "throw a1 10,37"), forecasts(scene, "throw a1 16,40")
    assert (through.roll, through.supposing) == ("1d20 needing 10", "")
    assert chances(through)["to land"] == pytest.approx(beats(10, 15, 15))
    assert chances(aside)["to land"] == pytest.approx(0.5)
    assert chances(aside)["to be wounded by Trooper B2"] == pytest.approx(0.7 * 0.6 + 0.05 * (1 - 0.4**2))


def test_one_throw_with_a_special_die_may_need_another_number_against_each_rival():
    rolls = [(odds.Dice(1, own, 1), odds.Dice(1, rival)) for own, rival in ((13, 15), (7, 9))]
    each = (
        [
            sum(max(worth(f, own.need) for f in faces) > worth(face, rival.need) for face in FACES)
            for own, rival in rolls
        ]
        for faces in product(FACES, repeat=2)
    )
    assert odds.beats_all(rolls) == pytest.approx(sum(one * other for one, other in each) / 20**4)


def test_each_share_of_a_burst_has_its_own_odds():
    scene = skirmish(*NEAR, "b2 12,30").with_aros().orders().type("a1 idle", "none", "dodge")
    main, second = forecasts(scene, "shoot a1 b1 combi-rifle b2:1")
    assert (main.target, main.roll, second.target) == ("b1", "2d20 needing 15: +3 range", "b2")
    assert chances(main)["to wound"] == pytest.approx(1 - (0.25 + 0.7 * 0.4 + 0.05 * 0.4**2) ** 2)
    critical = 0.05 * 0.95
    assert chances(second)["to wound"] == pytest.approx((beats(15, 10) - critical) * 0.6 + critical * (1 - 0.4**2))


def test_no_odds_turn_on_what_an_enemy_marker_is():
    def shown(**card):
        hidden = {"skills": "Camouflage"} | card
        scene = skirmish(*NEAR, "b2 12,30 marker=1", a1=SMOKE, b2=hidden).with_aros()
        found = forecasts(scene.orders(), "throw a1 10,37")
        scene.orders("side-b").type("b2 idle")
        return found + forecasts(scene, "dodge") + forecasts(scene, "discover")

    assert shown() == shown(bs=15, weapons="Heavy Machine Gun", skills="Camouflage, Surprise Attack (-3)")
    assert len(shown()) == 3


def test_a_marker_of_ones_own_is_weighed_as_the_model_that_it_shows():
    armoured = {"skills": "Camouflage", "arm": 13}
    scene = skirmish("a1 10,40", "b1 10,30 marker=1", b1=armoured).with_aros().orders().type("a1 idle")
    assert chances(*forecasts(scene, "dodge"))["to be wounded"] == pytest.approx(0)


def test_a_markers_surprise_attack_counts_in_the_odds_on_offer():
    def offered(skills):
        scene = skirmish("a1 10,40 marker=1", "b1 10,30", a1={"skills": skills, "weapons": "Gun [B1 PS0 N 16:+3]"})
        return next(1 - offer.odds[0] for offer in scene.orders().question.offers("a1") if offer.odds)

    critical = 0.05 * 0.95
    wounds = (beats(15, 12) - critical) * 0.95 + critical * (1 - 0.05**2)
    assert offered("Camouflage, Surprise Attack (-3)") == pytest.approx(wounds)
