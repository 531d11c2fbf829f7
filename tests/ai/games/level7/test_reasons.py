"""The overseer's orders around gas and perils, and that each reason is true of its order."""

import random

import pytest

from opfor.ai.loading import seat_for
from opfor.engine.content.mission import mission_of
from opfor.engine.games.level7.rules.enemies import EnemyActivation
from support.level7 import HALL, LANE, M1, M2, M3, M4, M5, MISSIONS, Stage
from support.playing import view_of

CORNER = "........ #######. #######. #######."
RING = "....... .#####. ......."


def decide(stage, enemy="e", policy="standard"):
    """What a policy orders an enemy to do, and why."""
    question = stage.activate(enemy).question
    view = view_of(stage.state, "overseer", enemy, stage.world)
    choice = seat_for(policy, mission_of(stage.world), "overseer").policy.choose(view, question)
    question.check(choice.option)
    assert choice.source == "stand-in"
    return EnemyActivation.of(choice.option), choice.why


def scene(mission, plan, *figures, energy=9, places=None, settings=None, **values):
    values = {"energy": energy, "dashboard": ("hasten", "charge", "frenzy", "surprise-attack"), **values}
    return Stage(mission, plan, figures, values=values, places=places or {}, settings=settings or {})


def test_cronos_in_the_open_does_not_claim_to_be_out_of_sight_as_he_moves_and_attacks():
    deeds, why = decide(scene(M5, "......", "c recon A1", "e cronos C1 speed=4 range=5"))
    assert (deeds.to, deeds.target) == ("F1", "c")
    assert "They can shoot every space in its reach, so it goes as far from them as it can." in why
    assert "sight" not in why


@pytest.mark.parametrize(
    ("plan", "at", "claim"),
    [(CORNER, "G1", "ends out of the commandos' sight"), (LANE, "G1", "ends where no commando can shoot it without")],
)
def test_out_of_range_is_not_called_out_of_sight(plan, at, claim):
    assert claim in decide(scene(M5, plan, "c recon A1", f"e cronos {at} speed=4 range=5"))[1]


def test_a_ghin_still_backs_away_when_the_pool_cannot_pay_for_its_shot():
    ghin = "e handler C1 speed=4 range=5 move_cost=1 combat_cost=2"
    assert decide(scene(M3, "......", "c recon A1", ghin, energy=1))[0] == EnemyActivation(to="F1")


def test_a_guard_still_takes_the_panel_when_the_pool_cannot_pay_for_its_shot():
    stage = scene(M2, LANE, "c recon A1", "e guard G1", energy=1, places={"objective-1": "D1"}, panels=("objective-1",))
    assert decide(stage)[0] == EnemyActivation(to="D1")


@pytest.mark.parametrize(("mode", "sits"), [("normal", True), ("hard", False)])
def test_nobody_sits_on_a_panel_that_can_take_no_more_tokens(mode, sits):
    panel, places = ("objective-1",), {"objective-1": "H1"}
    stage = scene(
        M2,
        LANE,
        "c recon A1",
        "e rogue-clone F1",
        places=places,
        settings={"difficulty": mode},
        panels=panel,
        tokens=panel,
    )
    assert (decide(stage)[0].to == "H1") is sits


@pytest.mark.parametrize(
    ("at", "energy", "why"),
    [("M1", 9, "It can get at nobody this round."), ("F1", 1, "The overseer cannot spare the energy for its attack.")],
)
def test_a_move_with_no_attack_says_which_was_lacking(at, energy, why):
    deeds, told = decide(scene(M1, LANE, "c recon A1", f"e rogue-clone {at}", energy=energy))
    assert (bool(deeds.to), deeds.target, told.startswith(why)) == (True, "", True)


def test_easy_attacks_the_nearest_target_even_if_that_is_a_guard():
    deeds, why = decide(scene(M4, HALL, "c recon A1", "e rogue-clone E1", "g guard F1"), policy="easy")
    assert (deeds.target, why.startswith("Guard at F1 is its nearest target.")) == ("g", True)


@pytest.mark.parametrize("policy", ["easy", "standard"])
def test_the_overseer_has_no_guard_shoot_its_own_aliens(policy):
    assert decide(scene(M4, LANE, "c recon A1", "e guard T1", "x rogue-clone V1"), policy=policy)[0].target == ""


@pytest.mark.parametrize("policy", ["easy", "standard"])
def test_an_enemy_does_not_walk_into_gas_that_would_kill_it(policy):
    deeds, _ = decide(scene(M1, LANE, "c recon A1", "e rogue-clone F1", gas=("C1",), energy=20), policy=policy)
    assert (deeds.to in ("D1", "E1"), deeds.target) == (True, "")


@pytest.mark.parametrize("policy", ["easy", "standard"])
def test_it_takes_the_long_way_round_gas_that_chokes_the_short_one(policy):
    stage = scene(M1, RING, "c recon A1 range=1", "e rogue-clone E1 speed=3", gas=("C1",), energy=20)
    deeds, why = decide(stage, policy=policy)
    assert deeds.to in ("G2", "G3")
    assert policy == "easy" or "the long way round" in why


def test_a_tough_enemy_goes_through_gas_for_an_attack_that_is_worth_the_wound():
    deeds, why = decide(scene(M1, LANE, "c recon A1", "e rogue-clone F1 vitality=3 black=6", gas=("C1",)))
    assert (deeds.to, deeds.target, "It goes through gas" in why) == ("B1", "c", True)


@pytest.mark.parametrize(("defense", "attacks"), [(6, True), (1, False)])
def test_a_peril_is_weighed_by_its_odds(defense, attacks):
    stage = scene(M1, LANE, "c recon A1", f"e rogue-clone F1 defense={defense}", perils=("C1",))
    assert bool(decide(stage)[0].target) is attacks


def test_gas_that_spares_enemies_is_ignored():
    stage = scene(M1, LANE, "c recon A1", "e rogue-clone F1", gas=("C1",), settings={"hazards_harm_enemies": False})
    assert decide(stage)[0] == EnemyActivation(to="B1", target="c")


def test_a_hunted_ghin_never_shelters_through_gas():
    assert decide(scene(M5, LANE, "c recon A1", "e cronos D1 speed=4", gas=("F1",)))[0].to == "E1"


@pytest.mark.parametrize("seed", range(40))
def test_what_a_reason_says_of_sight_range_and_distance_holds_on_a_random_board(seed):
    rng = random.Random(seed)
    cells = [["#" if rng.random() < 0.15 else "." for _ in range(14)] for _ in range(7)]
    floor = [f"{chr(65 + x)}{y + 1}" for y, row in enumerate(cells) for x, cell in enumerate(row) if cell == "."]
    one, other, start = rng.sample(floor, 3)
    kind = rng.choice(["rogue-clone", "guard", "cronos", "cronos"])
    figures = f"c recon {one} range=4", f"d rifleman {other} range=4", f"e {kind} {start} speed={rng.randint(0, 4)}"
    stage = scene(rng.choice(MISSIONS[2::2]), " ".join(map("".join, cells)), *figures, energy=rng.choice([1, 9]))
    deeds, why = decide(stage)
    board, end = stage.world.board, deeds.to or start
    watchers = [at for at in (one, other) if board.path_sight.seen_from(at, frozenset()) & board.bits.bit[end]]
    shooters = [at for at in watchers if board.path_sight.within(at, 4, True) & board.bits.bit[end]]
    before, after = (
        board.bits.steps(board.bits.bit[at], board.bits.mask((one, other)), frozenset()) for at in (start, end)
    )
    claims = {
        "out of the commandos' sight": not watchers,
        "no commando can shoot it": not shooters,
        "They can shoot every space": bool(shooters),
        "It moves nearer": deeds.to and after < before,
        "It gets no nearer": deeds.to and after >= before,
        "as far from them as it can": deeds.to and after >= before,
        "of the time": deeds.target,
        "It holds": not any(deeds),
    }
    assert [claim for claim, holds in claims.items() if claim in why and not holds] == []
