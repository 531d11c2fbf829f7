"""Two devices on one campaign: a request from a page that is out of date changes nothing."""

import pytest

from opfor.engine import find_mission
from support.api import Api
from support.playing import run

CAMPAIGN = "campaigns/world-killer"


def version_on_page_of(api, mission):
    return api.get(f"missions/{find_mission(mission).id}", campaign="world-killer")["campaign"]["version"]


def start(api, mission, version, status=200):
    return api.post("games", status, mission=mission, campaign="world-killer", campaign_version=version)


@pytest.mark.parametrize(
    "stale",
    [
        lambda api, seen: start(api, "14b", seen, 422),
        lambda api, seen: api.post(f"{CAMPAIGN}/results", 422, version=seen, mission="14b", won=True),
        lambda api, seen: api.post(f"{CAMPAIGN}/undo", 422, version=seen),
        lambda api, seen: api.post(f"{CAMPAIGN}/redo", 422, version=seen),
    ],
    ids=["start", "record", "take back", "put back"],
)
def test_a_stale_page_cannot_push_out_the_mission_that_another_device_started(stale, home):
    run("campaign", "new")
    run("campaign", "record", "13", "won")
    seen = version_on_page_of(api := Api(), "14b")
    game = start(api, "14a", seen)["id"]
    before = api.get(CAMPAIGN)
    assert "has moved on" in stale(api, seen)["error"]
    assert (api.get(CAMPAIGN), before["played"][-1]["log"]) == (before, game)
    assert len(list((home / "saves").glob("*.jsonl"))) == 1

    given_up_for = start(api, "14b", version_on_page_of(api, "14b"))["id"]
    assert api.get(CAMPAIGN)["played"][-1]["log"] == given_up_for
