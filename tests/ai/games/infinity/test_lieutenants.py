"""Guessing the enemy's Lieutenant."""

import pytest

from opfor.ai.games.infinity.lieutenants import suspects
from opfor.engine.games.infinity.rules import pools, roster
from support.infinity import A, B, Stage

# In PanOceania's list a Fusilier with a Combi Rifle may be the Lieutenant. One with an HMG may not, nor may a Remote.
CAST = {"a1": "fusilier lieutenant", "a2": "fusilier combi", "a3": "sierra", "a4": "fusilier hmg"}


def as_b_sees_it(lieutenant, **values):
    world = Stage("annihilation", "a1 4,44", "a2 8,44", "a3 12,44", "a4 16,44", "b1 4,4", cast=CAST).world
    known = {roster.FACTIONS[A].name: "panoceania", pools.LIEUTENANT[A].name: (lieutenant,), **values}
    return world.with_values(known).seen_by(B)


@pytest.mark.parametrize("lieutenant", ["a1", "a2"])
def test_troopers_that_look_like_a_lieutenant_option_are_equally_suspect(lieutenant):
    assert suspects(as_b_sees_it(lieutenant), A) == {"a1": 0.5, "a2": 0.5}


def test_a_lieutenant_that_has_shown_itself_clears_the_others():
    assert suspects(as_b_sees_it("a1", **{pools.OPEN_LIEUTENANTS.name: ("a1",)}), A) == {"a1": 1}


def test_a_list_of_no_known_faction_has_no_suspects():
    assert suspects(as_b_sees_it("a1", **{roster.FACTIONS[A].name: ""}), A) == {}
