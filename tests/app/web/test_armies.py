"""Army lists and profiles, as the page is given them."""

import json

import pytest

from support.api import Api
from support.armies import BAHRAM, BAKUNIN, CORREGIDOR, PHALANX, SHASVASTII

MISSION = "missions/infinity/annihilation"


@pytest.fixture
def api():
    return Api()


def test_a_list_is_shown_as_it_was_read_but_the_enemys_troopers_are_not(api):
    own, enemy = (api.post(f"{MISSION}/army", text=f" {BAKUNIN.code}\n", is_enemy=flag) for flag in (False, True))
    assert ([len(group) for group in own["groups"].values()], own["warnings"]) == ([8, 7], [])
    assert (enemy["summary"], enemy["groups"]) == (own["summary"], {})


@pytest.mark.parametrize(
    ("text", "points", "warning"),
    [(SHASVASTII.code, 0, "418 points"), (BAKUNIN.code, 200, "limit is 200"), (CORREGIDOR.code, 0, "1896-1-9")],
)
def test_an_illegal_list_or_an_unknown_entry_gets_a_warning(api, text, points, warning):
    assert warning in " ".join(api.post(f"{MISSION}/army", text=text, points=points)["warnings"])


@pytest.mark.parametrize(("text", "error"), [(BAKUNIN.code[:70], "garbled"), ("../../armies/x", "no army code")])
def test_what_is_no_list_is_told_why(api, text, error):
    assert error in api.post(f"{MISSION}/army", 422, text=text)["error"]


def test_a_faction_shows_no_list_and_a_game_with_no_lists_has_no_choice_of_them(api):
    assert api.post(f"{MISSION}/army", text="Yu Jing")["summary"] == "OpFor builds a list of Yu Jing."
    assert api.get("missions/incursion/zombie")["armies"] is None


def test_a_pasted_list_is_offered_for_the_next_game_and_its_points_choose_the_table(api):
    api.post("games", mission="annihilation", mode="quick", settings={"army": PHALANX.code, "enemy_army": "nomads"})
    (name,) = api.get(MISSION)["armies"]["saved"]
    assert len(api.post(f"{MISSION}/army", text=name)["groups"]["Combat Group 1"]) == 8
    page = api.get(MISSION, ruling=f"army={name}")
    assert page["stage"]["boards"][page["onlyMap"]]["free"]["size"] == [32 * 50, 48 * 50]


def test_no_profile_tells_the_enemys_secrets(api):
    settings = {"army": BAHRAM.code, "enemy_army": BAHRAM.code}
    game = api.post("games", mission="annihilation", mode="screen", seed=1, settings=settings)["id"]
    state = api.get(f"games/{game}")["state"]
    while not state["scene"]["turn"]:
        do = "next" if state["news"]["needsNext"] else "say"
        state = api.post(f"games/{game}/inputs", version=state["version"], do=do, text="")
    own, enemy = ({name: lines for name, lines in state["profiles"].items() if name[0] == side} for side in "ab")
    assert ["Lieutenant" in json.dumps(side) for side in (own, enemy)] == [True, False]
    markers = [figure for figure in state["scene"]["figures"] if "marker" in figure["tokens"]]
    assert {(f["mine"], state["profiles"][f["id"]][0][0]) for f in markers} == {(True, "It is"), (False, "Marker")}
    assert all(len(enemy[figure["id"]]) == 1 for figure in markers if not figure["mine"])
