"""Each list of choices that the page draws has a name for every item, and none is an id."""

import re

import pytest

from opfor.app.web import naming, prompts
from opfor.engine import find_mission
from opfor.engine.core import YOURS, World
from opfor.engine.core.data import Fact
from opfor.engine.tactics import effects


def is_an_id(label):
    return bool(re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)+", label)) or "_" in label or not label


@pytest.mark.parametrize("name", ["zombie", "over-the-rainbow", "dawn", "others/apocalypse", "train-rescue"])
def test_every_choice_has_a_name_of_its_own_and_no_effect_has_an_empty_list(name):
    mission = find_mission(name)
    fix = prompts.correctable(World.blank(mission.setup()), mission.info.player)
    words = naming.vocabulary(mission.rules, mission.data, mission.info)
    listed = [setting for setting in (*fix["facts"], *fix["trackers"]) if setting["choices"]]
    assert listed
    assert all(list(setting["labels"]) == list(setting["choices"]) for setting in listed)
    for labels in (*(setting["labels"] for setting in listed), *words["names"].values()):
        assert list(filter(is_an_id, labels.values())) == []
        assert len(set(labels.values())) == len(labels), labels
    assert all(words["names"][key] for keys in words["effects"].values() for key in keys if key in words["names"])


def test_fix_the_board_calls_figures_places_and_doors_what_the_player_does():
    def labels(name, tracker):
        mission = find_mission(name)
        trackers = prompts.correctable(World.blank(mission.setup()), mission.info.player)["trackers"]
        return next(setting["labels"] for setting in trackers if setting["name"] == tracker)

    assert labels("zombie", "due")["blitzhund-mk5"] == "Blitzhund Mark V"
    assert labels("zombie", "unexplored")["start"] == "The Allied entry"
    assert labels("dawn", "sealed")["E2-E3"] == "E2 to E3"
    assert labels("over-the-rainbow", "passkeys")["passkey-a"] == "Passkey A"


@pytest.mark.parametrize(
    ("name", "effect", "words"),
    [
        ("dawn", {"do": "mark", "mark": "cripple"}, "the target is now crippled"),
        ("dawn", {"do": "change", "counter": "escalation", "by": 1}, "+1 Escalation"),
        ("falling", {"do": "place", "token": "nests"}, "one Clone nest token where the target stands"),
    ],
)
def test_an_effect_calls_a_counter_a_token_or_a_mark_by_its_label(name, effect, words):
    mission = find_mission(name)
    card = mission.data.entries("card")[0]
    data = mission.data.with_facts({f"card.{card}.effects": Fact([effect], YOURS)})
    assert effects.describe(data, card, mission.info) == words
