"""Naming and deleting saves and campaigns loses nothing, whatever else is using them."""

import re

import pytest

from opfor.app.service import saved_games
from opfor.app.service.briefing import brief
from opfor.app.storage.saves import latest_save
from opfor.engine.content import catalogue
from support.api import Api
from support.playing import run


@pytest.fixture
def api():
    return Api()


def start(api, mission="zombie", **options):
    return api.post("games", mission=mission, seed=1, box="stand-ins", **options)["id"]


def concede(api, game):
    version = api.get(f"games/{game}")["state"]["version"]
    api.post(f"games/{game}/inputs", version=version, do="correct", text="concede")


def in_campaign(api):
    name = api.post("campaigns", game="flashpoint")["id"]
    return start(api, "13", campaign=name, campaign_version=api.get(f"campaigns/{name}")["version"])


def erase(api, *ids):
    assert api.client.post("/api/deleted/erase", json={"ids": ids}).status_code == 204


def test_a_name_outlives_a_restart_and_a_recovery_and_leaves_the_log_alone(api):
    run("play", "zombie", "--seed", 1, "--box", "stand-ins", typed=["first", "quit"])
    (save,), path = api.get("saved")["saves"], latest_save()
    log = path.read_bytes()
    api.post(f"saved/saves/{save['id']}/name", name="  Tuesday \n ../Яма ")
    for bad in ("x" * 41, "a\0b"):
        assert "40 characters" in api.post(f"saved/saves/{save['id']}/name", 422, name=bad)["error"]
    assert (Api().get("saved")["saves"], path.read_bytes()) == ([save | {"name": "Tuesday ../Яма"}], log)

    path.write_bytes(log.decode().encode("utf-16"))
    run("resume", typed=["quit"])
    assert [one["name"] for one in api.get("saved")["saves"]] == ["Tuesday ../Яма"] * 2
    assert api.post(f"saved/saves/{save['id']}/name", name=" ")["name"] == ""


def test_the_open_latest_save_is_deleted_and_comes_back_as_it_was(api):
    start(api, "jar")
    older, game, path = latest_save(), start(api), latest_save()
    named, log = api.post(f"saved/saves/{game}/name", name="Mine"), path.read_bytes()
    gone = api.post(f"saved/saves/{game}/delete")
    assert "deleted" in api.post(f"games/{game}/inputs", 404, version=0, do="next")["error"]
    assert (latest_save(), Api().get("deleted")) == (older, [gone])

    assert api.post(f"deleted/{gone['id']}/back") == named
    assert "no longer" in api.post(f"deleted/{gone['id']}/back", 422)["error"]
    assert (latest_save(), path.read_bytes(), api.get(f"games/{game}")["id"]) == (path, log, game)


def test_a_save_that_the_terminal_has_open_is_not_deleted(api):
    run("play", "zombie")
    playing, (save,) = saved_games.resume(), api.get("saved")["saves"]
    assert "open in another OpFor" in api.post(f"saved/saves/{save['id']}/delete", 422)["error"]
    playing.close()
    assert (len(api.get("saved")["saves"]), api.get("deleted")) == (1, [])


def test_a_save_in_the_players_own_folder_is_never_moved_or_erased(api, tmp_path):
    run("play", "zombie", "--save", path := tmp_path / "mine.jsonl")
    (save,) = api.get("saved")["saves"]
    gone = api.post(f"saved/saves/{save['id']}/delete")
    assert (api.get("saved")["saves"], api.post(f"deleted/{gone['id']}/back")) == ([], save)
    erase(api, api.post(f"saved/saves/{save['id']}/delete")["id"])
    assert (api.get("deleted"), path.exists()) == ([], True)


def test_erasing_takes_only_what_was_shown_and_is_still_deleted(api, home):
    games = [start(api) for _ in range(3)]
    shown, back, later = (api.post(f"saved/saves/{game}/delete")["id"] for game in games)
    api.post(f"deleted/{back}/back")
    erase(api, shown, back, "..", "")
    assert ([one["id"] for one in api.get("deleted")], len(list(home.rglob("*.jsonl")))) == ([later], 2)


def test_a_campaign_waits_for_its_deleted_game_and_keeps_the_result_of_one(api):
    game = in_campaign(api)
    gone = api.post(f"saved/saves/{game}/delete")
    assert "Bring it back" in api.get("campaigns/world-killer")["played"][0]["note"]
    assert api.post(f"deleted/{gone['id']}/back")["campaign"] == "World Killer campaign"
    concede(api, game)
    assert api.post(f"saved/saves/{game}/delete")["result"] == "Lost"
    assert [(one["won"], one["log"]) for one in api.get("campaigns/world-killer")["played"]] == [(False, "")]


def test_a_deleted_campaign_comes_back_beside_one_that_took_its_name(api):
    game = in_campaign(api)
    api.post("saved/campaigns/world-killer/name", name="Club night")
    gone = api.post("saved/campaigns/world-killer/delete")
    concede(api, game)
    assert api.post("campaigns", game="flashpoint")["id"] == "world-killer"
    name = api.post(f"deleted/{gone['id']}/back")["id"]
    back = api.get(f"campaigns/{name}")
    assert (back["label"], [(one["won"], one["log"]) for one in back["played"]]) == ("Club night", [(False, game)])
    other = api.get("campaigns/world-killer")
    assert (other["label"], other["played"]) == ("World Killer campaign", [])


def test_a_refused_result_names_a_value_by_its_label_alone(api):
    run("campaign", "new")
    run("campaign", "record", "13", "won")
    campaign = api.get("campaigns/world-killer")
    raid = next(choice for choice in campaign["next"] if "Smash" in choice["title"])
    nothing = {value["name"]: "0" for value in raid["values"]}
    result = {"version": campaign["version"], "mission": raid["id"], "won": True, "values": nothing}
    error = api.post("campaigns/world-killer/results", 422, **result)["error"]
    assert f"needs “{raid['values'][0]['label']}” at 1" in error


def test_no_briefing_on_the_page_has_an_id_a_key_or_a_command():
    for mission in catalogue.missions():
        setup = mission.setup()
        data, sections = setup.data, brief(setup, for_terminal=False)
        told = "\n".join(line.text for lines in sections.values() for line in lines)
        ids = {*data.entries("type"), *(choice for field in data.fields.values() for choice in field.choices)}
        found = [name for name in ids if "-" in name and re.search(f"{name}(?! [A-Za-z])", told)]
        found += [key for key in data.field_names("rules") if f"({key})" in told]
        assert found + re.findall(r"opfor |--|`|\w_\w|\[\d| '\w+' |\bids\b", told) == [], mission.id
