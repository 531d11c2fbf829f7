"""The home screen, a mission's page, the forms and a campaign's page, as the server fills them."""

import pytest

from opfor.app.storage import packs
from opfor.app.web import guard
from opfor.engine.content import catalogue
from support.api import Api

ZOMBIE, FORTITUDE = "missions/incursion/zombie-country", "type.sturmzombie.fortitude"
COVERING_FIRE = "flashpoint/covering-fire"


@pytest.fixture
def api():
    return Api()


def stored(api, key, mission=ZOMBIE):
    fields = (field for form in api.get(f"{mission}/data")["forms"] for field in form["fields"])
    return next((field["value"], field["source"]) for field in fields if field["name"] == key)


def after_16b(api, name):
    """A campaign that has come to Mission 17 by the branch that is not the stand-in."""
    name = api.post("campaigns", game="flashpoint", name=name)["id"]
    campaign = api.get(f"campaigns/{name}")
    while (story := [one for one in campaign["next"] if not one["side_mission"]])[-1]["id"] != COVERING_FIRE:
        values = {value["name"]: "0" for value in story[-1]["values"]}
        result = {"mission": story[-1]["id"], "won": True, "turns": 5, "values": values}
        campaign = api.post(f"campaigns/{name}/results", version=campaign["version"], **result)
    return name


def test_a_missions_page_in_a_campaign_tells_what_the_game_will_start_with(api):
    name = after_16b(api, "Моя война")
    inside, outside = api.get(f"missions/{COVERING_FIRE}", campaign=name), api.get(f"missions/{COVERING_FIRE}")
    assert "or 16b: 16b" in str(inside["briefing"])
    assert "or 16b: 16a" in str(outside["briefing"])
    assert (inside["problems"], inside["nextIn"], outside["nextIn"]) == ([], [], [[name, "Моя война"]])

    game = api.post("games", mission=COVERING_FIRE, campaign=name, campaign_version=inside["campaign"]["version"])["id"]
    assert api.get(f"missions/{COVERING_FIRE}", campaign=name)["campaign"]["going"]["log"] == game
    assert "cannot be played at this point" in api.get("missions/flashpoint/dawn", campaign=name)["problems"][0]


def test_a_link_to_a_lost_campaign_does_not_lead_into_one_with_a_longer_name(api, home):
    first, second = (api.post("campaigns", game="flashpoint")["id"] for _ in range(2))
    (home / "campaigns" / f"{first}.toml").unlink()
    api.get(f"campaigns/{first}", 422)
    api.post("games", 422, mission="dawn", campaign=first)
    assert api.get(f"campaigns/{second}")["played"] == []


def test_taking_back_a_campaigns_mission_can_be_undone(api):
    name = api.post("campaigns", game="flashpoint")["id"]
    api.post("games", mission="dawn", campaign=name, campaign_version=api.get(f"campaigns/{name}")["version"])
    before = api.get(f"campaigns/{name}")
    after = api.post(f"campaigns/{name}/undo", version=before["version"])
    assert after["taken_back"] == before["played"]
    assert api.post(f"campaigns/{name}/redo", version=after["version"]) == before


def test_a_ruling_for_one_game_shows_in_the_briefing_or_is_refused(api):
    assert ": 7', 'yours'" in str(api.get(ZOMBIE, ruling="rules.cp=7")["briefing"])
    assert "whole number" in api.get(ZOMBIE, 422, ruling="rules.cp=1500")["error"]
    assert "--set" not in api.post("games", 422, mission="zombie", settings={"rules.cp": "1500"})["error"]


def test_a_form_that_shows_an_old_value_does_not_write_over_the_new_one(api):
    api.post(f"{ZOMBIE}/data", key=FORTITUDE, value="6", shown=4)
    assert "changed elsewhere" in api.post(f"{ZOMBIE}/data", 422, key=FORTITUDE, value=4, shown=4)["error"]
    assert stored(api, FORTITUDE) == (6, "yours")


def test_a_stat_that_a_line_lacks_is_not_shown_as_a_value_that_it_could_not_have(api):
    assert stored(api, "type.technician.models", "missions/flashpoint/crossfire") == ("", None)
    assert stored(api, "type.civilian.weapons", "missions/infinity/candy-cloud") == ("", None)


def test_a_form_offers_no_effect_that_its_mission_has_nothing_for(api):
    missions = [next(m for m in catalogue.missions() if bool(m.info.tokens) == has) for has in (True, False)]
    assert ["place" in api.get(f"missions/{mission.id}/data")["effects"] for mission in missions] == [True, False]


def test_a_pack_that_clashes_is_imported_when_asked(api):
    assert "nothing to pack" in api.get("pack", 422)["error"]
    api.post(f"{ZOMBIE}/data", key=FORTITUDE, value=6)
    pack = api.client.get("/api/pack").content
    api.post(f"{ZOMBIE}/data", key=FORTITUDE, value=2)
    refusal = api.upload("pack", pack, 409, name="mine.zip")
    assert (refusal["clash"], "--" in refusal["error"], stored(api, FORTITUDE)) == (True, False, (2, "yours"))
    api.upload("pack", pack, name="mine.zip", replace=True)
    assert stored(api, FORTITUDE) == (6, "yours")


def test_the_page_takes_the_largest_pack():
    assert guard.MAX_UPLOAD_BYTES > packs.MAX_BYTES


@pytest.mark.parametrize("content", [b'x = "', b"\x00\xff\x81", b"type = 3\ngame = 4\nlike = 5", None])
def test_damaged_files_are_named_and_stop_no_page(api, home, content):
    files = "data/incursion.toml", "missions/m.toml", "campaigns/c.toml", "policies/p.toml", "saves/s.jsonl"
    for path in (home / name for name in files):
        path.parent.mkdir(parents=True)
        path.mkdir() if content is None else path.write_bytes(content)
    lobby = api.get("home")
    missions = [mission for game in lobby["games"] for mission in game["missions"]]
    assert (len(missions), len(lobby["campaigns"]), "m.toml" in lobby["problems"][0]) == (52, 1, True)
    assert "incursion.toml" in api.get(ZOMBIE)["problems"][0]
    assert "incursion.toml" in api.get(f"{ZOMBIE}/data")["problem"]
    assert api.get(f"{ZOMBIE}/maps/1")["problems"] == []
    assert api.get("missions/flashpoint/dawn")["problems"] == []
    assert api.get("missions/flashpoint/dawn/data")["forms"]
    assert any("m.toml" in reason for reason in api.get("pack/left-out"))
    assert "c.toml" in api.get("missions/flashpoint/dawn", campaign="c")["problems"][0]
