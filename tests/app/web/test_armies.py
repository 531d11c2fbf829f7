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


def test_a_throw_is_previewed_in_a_position_with_an_added_trooper_and_the_game_stays_as_it_is(api):
    text = api.post("positions", mission="infinity/annihilation", empty=True)["position"]["text"]
    for correction in ("add a shaolin 1,30", "add b alguacil 1,20", "set orders 2"):
        text = api.post("positions/changes", text=text, correction=correction)["position"]["text"]
    game = api.post("positions/games", text=text)["id"]
    version = api.get(f"games/{game}")["state"]["version"]
    version = api.post(f"games/{game}/inputs", version=version, do="answer", text="side-a")["version"]
    throw = {"do": "go", "figure": "a1", "text": "1,27", "offer": "throw a1 POINT smoke-grenades"}
    (forecast,) = api.post(f"games/{game}/previews", version=version, **throw)["forecasts"]
    assert forecast["supposing"] == "if Alguacil B1 attacks with Combi Rifle"
    assert [words for _, words in forecast["chances"]] == ["to land", "to be wounded"]
    assert api.get(f"games/{game}")["state"]["version"] == version
    assert "moved on" in api.post(f"games/{game}/previews", 422, version=version + 1, **throw)["error"]
    assert api.post(f"games/{game}/previews", 422, version=version, do="answer", text="shoot a1 b9")["error"]
