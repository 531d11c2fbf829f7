"""The routes of quick play and of skirmishes."""

import pytest

from opfor.app.storage import layouts
from opfor.engine import find_mission
from opfor.maps.formats.loading import board_from_dict
from support.api import Api
from support.armies import squad, squads


@pytest.fixture
def api():
    return Api()


def start(api, mission, **options):
    return api.post("games", **{"mission": mission, "mode": "quick", "box": "stand-ins", "seed": 1} | options)["id"]


def say(api, game, *lines):
    state = api.get(f"games/{game}")["state"]
    for line in lines:
        state = api.post(f"games/{game}/inputs", version=state["version"], do="say", text=line)
    return state


def form(api, **changes):
    return api.get("skirmishes/incursion")["usual"] | changes


def test_arrivals_are_instructions_and_the_players_own_kill_is_not(api):
    game = start(api, "zombie")
    arrival = next(told for told in say(api, game, "first")["news"]["new"] if "Sturmzombie" in told["text"])
    assert arrival["todo"]
    state = say(api, game, "kill zombie")
    assert [(told["text"], told["todo"]) for told in state["news"]["new"]] == [("Sturmzombie is killed.", False)]
    (kills,) = (group["reports"] for group in state["question"]["reports"] if group["isKill"])
    assert [(kill["subject"], kill["side"], kill["count"]) for kill in kills] == [
        ("Sturmzombie", "enemy", 2),
        ("Grunt 1", "mine", 1),
        ("Grunt 2", "mine", 1),
    ]


def test_tasks_share_a_button_and_a_count_is_a_row_of_numbers(api):
    game = start(api, "infinity/candy-cloud", settings=squads(find_mission("candy-cloud")))
    state = api.get(f"games/{game}")["state"]
    while "task" not in state["question"]["prompt"]:
        state = say(api, game, "")
    question = state["question"]
    assert question["default"]["label"] == "Done"
    assert {option["group"] for option in question["options"]} == {"It synchronizes or activates"}
    question = say(api, game, "kill b3", "done")["question"]
    assert (list(question["numbers"]), question["options"]) == ([str(n) for n in range(7)], [])


def test_the_troopers_in_a_quadrant_are_ticked_off(api):
    game = start(api, "infinity/domination", settings=squads(find_mission("domination")))
    state = api.get(f"games/{game}")["state"]
    while "Quadrant" not in state["question"]["prompt"]:
        state = say(api, game, "")
    prompt, tally = state["question"]["prompt"], state["question"]["tally"]
    assert (prompt.endswith("Quadrant?"), tally["ticks"], len(tally["items"])) == (True, True, 12)


def test_a_restart_a_branch_and_the_list_of_saves_keep_the_mode(api):
    say(api, game := start(api, "zombie"), "first", "end")
    replay = api.get(f"games/{game}/replay")
    assert (replay["policies"], replay["stage"]["boards"]) == (["standard"], [])
    last = replay["instructions"][-1]
    assert last["passages"][-1]["card"]["title"].startswith("3 x Sturmzombie")
    for other in api.post(f"games/{game}/restart"), api.post(f"games/{game}/branches", entry=last["entry"]):
        assert api.get(f"games/{other['id']}")["stage"]["mode"] == "quick"
    assert {save["mode"] for save in api.get("saved")["saves"]} == {"Quick play"}


def test_a_campaign_shows_its_latest_games_mode_and_offers_it_again(api):
    name = api.post("campaigns", game="flashpoint")["id"]
    campaign = api.get(f"campaigns/{name}")
    mission = campaign["next"][0]["id"]
    assert api.get(f"missions/{mission}", campaign=name)["campaign"]["mode"] == ""
    start(api, mission, campaign=name, campaign_version=campaign["version"])
    assert api.get(f"missions/{mission}", campaign=name)["campaign"]["mode"] == "quick"
    assert api.get(f"campaigns/{name}")["played"][-1]["mode"] == "Quick play"


def test_a_damaged_board_does_not_stop_quick_play(api, home):
    mission = find_mission("zombie")
    layouts.lay_out(mission, 1, board_from_dict(mission.boards[0].to_dict() | {"name": "Mine"}))
    for board in (home / "boards").glob("*.toml"):
        board.write_text("not a board")
    assert api.get(f"missions/{mission.id}")["problems"]
    assert api.get(f"missions/{mission.id}", quick=True)["problems"] == []
    assert say(api, start(api, mission.id))["question"]


def test_the_cards_to_print_may_have_their_style_and_no_script(api):
    for path in "missions/incursion/zombie-country", f"games/{start(api, 'zombie')}":
        reply = api.client.get(f"/api/{path}/cards")
        assert "Zombie Country: cards for the Germans" in reply.text
        assert reply.headers["content-security-policy"].startswith("default-src 'none'; style-src 'unsafe-inline';")


@pytest.mark.parametrize("mode", ["quick", "screen"])
def test_a_skirmish_is_resumed_and_restarted_with_its_own_forces_after_the_server_restarts(api, mode):
    game = start(api, "incursion", mode=mode, skirmish=form(api, own=[{"type": "ape-grunt", "copies": 4}]))
    before, api = say(api, game, ""), Api()
    assert api.get(f"games/{game}")["state"]["question"] == before["question"]
    scene = api.get(f"games/{api.post(f'games/{game}/restart')['id']}")["state"]["scene"]
    assert sum("Grunt" in figure["title"] for figure in scene.get("roster", scene["figures"])) == 4


@pytest.mark.parametrize(
    ("changes", "field", "words"),
    [
        ({"own": []}, "own", "at least one figure"),
        ({"forces": [], "arrivals": []}, "forces", "at least one enemy"),
        ({"forces": [{"type": "dragon", "copies": 1}]}, "forces", "dragon"),
        ({"turns": 1}, "arrivals", "turn 2 never comes"),
        ({"wants": "cake"}, "wants", "cake"),
    ],
)
def test_a_skirmishs_mistake_names_its_field(api, changes, field, words):
    reply = api.post("games", 422, mission="incursion", skirmish=form(api, **changes))
    assert reply["field"] == field
    assert words in reply["error"]
    assert api.get("saved")["saves"] == []


def test_a_skirmish_is_kept_once_under_a_title_and_is_then_listed(api):
    kept = api.post("skirmishes/incursion", form=form(api, turns=5), title="The Bunker")["id"]
    assert api.post("skirmishes/incursion", 422, form=form(api), title="the bunker")["field"] == "title"
    (listed,) = (link for link in api.get("home")["games"][0]["missions"] if link["id"] == kept)
    assert (listed["title"], "You have 5 turns." in listed["note"]) == ("The Bunker", True)


@pytest.mark.parametrize(("game", "wants"), [("incursion", "guard"), ("infinity", "hold")])
def test_a_skirmish_is_played_on_a_traced_board_before_it_is_kept_and_then_keeps_that_board(api, game, wants):
    filled = api.get(f"skirmishes/{game}")["usual"] | {"wants": wants}
    traced = find_mission(f"{game}/skirmish").boards[0].to_dict() | {"name": "Mine"}
    assert api.post(f"missions/{game}/skirmish/maps/1", board=traced, save=True)["faults"] == []
    assert api.get(f"skirmishes/{game}")["board"] == "Mine"
    (board,) = api.get(f"games/{start(api, game, mode='table', skirmish=filled)}")["stage"]["boards"]
    kept = api.post(f"skirmishes/{game}", form=filled, title="The Bunker")["id"]
    assert (board["name"], layouts.laid_out(find_mission(kept), 1).name) == ("Mine", "Mine")


def test_an_infinity_skirmish_fields_the_armies_that_it_is_given_and_takes_one_more_trooper(api):
    page = api.get("skirmishes/infinity")
    assert "nomads" in page["armies"]["factions"]
    armies = {"army": squad("fusilier lieutenant"), "enemy_army": squad("alguacil lieutenant")}
    game = start(api, "infinity", skirmish=page["usual"], settings=armies)
    version = api.get(f"games/{game}")["state"]["version"]
    api.post(f"games/{game}/inputs", version=version, do="correct", text="add side-b zero sniper anywhere")
    assert "Zero B2" in [one["title"] for one in Api().get(f"games/{game}")["state"]["scene"]["roster"]]


def test_no_trooper_is_added_before_the_armies_are_given(api):
    version = api.get(f"games/{(game := start(api, 'annihilation'))}")["state"]["version"]
    reply = api.post(f"games/{game}/inputs", 422, version=version, do="correct", text="add a orc anywhere")
    assert "give both armies first" in reply["error"]
