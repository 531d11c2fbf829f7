from collections import Counter

import pytest

from opfor.engine.core.rules import TURN_END
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules.cinematic import flipping
from opfor.engine.games.incursion.rules.cinematic.bidding import opponent_needs
from opfor.engine.games.incursion.rules.core import REINFORCEMENTS
from opfor.maps import InputError
from support.stage import Stage

DROHNES = "d1 drohne R3 W", "d2 drohne S11 W"


def scene(*figures, **values):
    return Stage("guns", None, figures, values=values)


def test_two_drohnes_start_on_reaction_fire_against_eleven_rp():
    stage = Stage("guns").next_turn()
    assert [drohne.mark("reaction_fire") for drohne in stage.of_type("drohne")] == [1, 1]
    with pytest.raises(InputError, match="costs 12 RP, and you have 11"):
        stage.type("4 grunts")


def test_four_panels_block_movement_and_sight():
    board = Stage("guns").world.board
    assert (len(board.places["gcp"]), board.sees("H6", "J6"), "I6" in board.graph) == (4, False, False)


def test_nobody_has_grenades():
    with pytest.raises(InputError, match="nobody has grenades"):
        scene("a1 ape-grunt D7 E", *DROHNES).players_phase().type("grenade F7")


@pytest.mark.parametrize(
    ("watchers", "need"),
    [((), 6), (("z1 sturmzombie F7 W",), 5), (("d3 drohne A7 W",), 4), (("z1 sturmzombie F7 W", "d3 drohne A7 W"), 4)],
)
def test_a_drohnes_sight_is_worth_more_than_a_zombies_for_initiative(watchers, need):
    assert opponent_needs(scene("a1 ape-grunt D7 E", *DROHNES, *watchers).world) == need


def test_cards_hit_the_model_closest_to_a_drohne():
    stage = scene("a1 ape-grunt J7 E", "a2 ape-grunt N11 E", *DROHNES).run(flipping.resolve, "major-injury")
    assert stage.world[IN_PLAY][0][1] == "a2"


def test_one_zombie_comes_by_each_entry_and_three_roll():
    zombies = scene("a1 ape-grunt D7 E").roll(1, 2, 6).moment(REINFORCEMENTS).of_type("sturmzombie")
    assert Counter(zombie.entry for zombie in zombies) == {"entry-1": 3, "entry-2": 1, "entry-3": 2}


def test_both_drohnes_must_die_by_the_end_of_turn_nine():
    assert scene("a1 ape-grunt D7 E", *DROHNES, turn=8).moment(TURN_END).world.result is None
    stage = scene("a1 ape-grunt D7 E", *DROHNES, turn=9).players_phase().type("kill d1")
    assert stage.world.result is None
    assert stage.type("kill d2").world.result.winner == "allies"
    assert scene("a1 ape-grunt D7 E", DROHNES[0], turn=9).moment(TURN_END).world.result.winner == "germans"
