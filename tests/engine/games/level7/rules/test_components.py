"""The missions' lists, as the Extreme Prejudice rulebook prints them, and the dice."""

from collections import Counter
from itertools import product

import pytest

from opfor.engine import find_mission
from opfor.engine.tactics.dice_pools import Pool
from support.level7 import M1, M2, M3, M4, M5, MISSIONS

ENEMIES = ["rogue-clone", "warrior-clone", "guard", "fear-hunter", "blaster", "reject", "brute", "handler", "warden"]
RESERVES = {
    M1: (8, 0, 10, 1, 0, 0, 0, 0, 0),
    M2: (8, 6, 10, 3, 2, 1, 2, 1, 1),
    M3: (10, 8, 10, 3, 2, 0, 2, 2, 2),
    M4: (10, 8, 10, 3, 2, 4, 2, 0, 0),
    M5: (10, 8, 6, 3, 2, 4, 2, 2, 2),
}
EVERY_DASHBOARD = "Accelerated Response, Charge, Clone Flankers, Dodge, Frenzy, Hasten, Surprise Attack"
DASHBOARDS = {
    M1: "Cave In, Guard Patrol",
    M2: "Fear Hunter, Blaster, Guard Patrol, Clone Reinforcements",
    M3: "Blaster, Fear Hunter, Brute, Guard Patrol, Clone Reinforcements",
    M4: "Blaster, Brute, Cave In, Clone Reinforcements, Fear Hunter, Reject",
    M5: "Blaster, Brute, Cave In, Fear Hunter, Reject",
}
STACKS = {
    M1: "Guard Station, Clear; Armed Response, Vent; Hunting Party, Corrosive Gas; Flanking Party, Rubble; "
    "Faulty Intel, Flanking Party; Armed Response, Clear; Corrosive Gas, Clone Nest; Armed Response, EMI",
    M2: "Hunting Party, Vent; Gunnery Team, EMI; Brute, Warden; Guard Station, EMI; Armed Response, Vent; "
    "Clone Nest, EMI; Corrosive Gas, EMI; Handler, Reject",
    M3: "Warden, Fire Team; Warden, Vanguard; Handler, Flanking Party; Handler, Brute; Armed Response, Faulty Intel; "
    "Guard Station, Gunnery Team; Brute, Vent; Fear Hunter, Clone Nest",
    M4: "Gunnery Team, Rubble; Hunting Party, Rubble; Armed Response, Fire Team; Brute, Guard Station; "
    "Warden, Armed Response; Corrosive Gas, Recon Patrol",
    M5: "Armed Response, Recon Patrol, Blaster; Armed Response, Vanguard, Brute; "
    "Flanking Party, Recon Patrol, Fear Hunter; Vanguard, Fire Team, Brute; Reject, Reject, Reject",
}
USUAL_DOORS = ["locked", "jammed", "short-circuit"]
DOORS = {
    M1: ["passkey-a", "passkey-b", "passkey-c", *USUAL_DOORS],
    M2: USUAL_DOORS * 2,
    M3: USUAL_DOORS * 2,
    M4: USUAL_DOORS,
    M5: [],
}


@pytest.mark.parametrize("name", MISSIONS)
def test_the_reserves_dashboard_stacks_and_doors_are_the_books(name):
    mission = find_mission(name)
    data, spec = mission.data, mission.spec

    def printed(key):
        return data[key] if key in data.facts and data.source(key) == "printed" else 0

    def names(cards):
        return [data[f"card.{card}.name"] for card in cards]

    assert tuple(printed(f"type.{kind}.reserves") for kind in ENEMIES) == RESERVES[name]
    assert sorted(names(spec.dashboard)) == sorted(f"{EVERY_DASHBOARD}, {DASHBOARDS[name]}".split(", "))
    assert [", ".join(names(stack)) for stack in spec.stacks] == STACKS[name].split("; ")
    assert Counter(spec.doors) == Counter(DOORS[name])
    assert printed("rules.pool_minimum") == (3 if name == M5 else 2)


@pytest.mark.parametrize(("black", "red"), [(0, 0), (1, 0), (0, 1), (3, 1), (2, 3)])
@pytest.mark.parametrize("faces", [(0, 0, 1, 1, 1, 2), (0, 0, 0, 3)])
def test_the_odds_equal_a_count_of_every_roll(black, red, faces):
    reds = 0, 1, 1, 1, 2, 2
    pool = Pool((("black", black, faces), ("red", red, reds)))
    totals = [sum(roll) for roll in product(*[faces] * black, *[reds] * red)]
    assert pool.odds == pytest.approx([totals.count(hits) / len(totals) for hits in range(max(totals) + 1)])
    for need in range(-1, max(totals) + 2):
        assert pool.at_least(need) == pytest.approx(sum(total >= need for total in totals) / len(totals))
