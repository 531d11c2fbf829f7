"""The routes for campaigns."""

from collections.abc import Callable
from typing import Annotated, Any, cast

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, Field

from opfor.app.service import campaigns
from opfor.app.storage import campaign_files
from opfor.app.web import open_games, replies
from opfor.engine.content import catalogue
from opfor.engine.content.campaigns import Campaign, Played
from opfor.engine.content.mission import Mission
from opfor.maps.errors import InputError
from opfor.maps.names import pick


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=200)


class NewCampaign(_Body):
    game: str
    name: str = ""


class Change(_Body):
    version: str
    """That of the campaign as the page showed it. If the campaign has moved on, nothing is done."""


class Result(Change):
    mission: str
    won: bool
    turns: Annotated[int, Field(ge=1, le=999)] | None = None
    values: dict[str, str] = Field(default_factory=dict)


def add_campaigns(app: FastAPI) -> None:
    @app.post("/api/campaigns")
    def new_campaign(body: NewCampaign) -> replies.Created:
        return {"id": campaign_files.create(body.name, body.game).name}

    @app.get("/api/campaigns/{name}")
    def campaign(name: str) -> replies.Campaign:
        return _shown(campaign_files.load(named(name)))

    @app.post("/api/campaigns/{name}/results")
    def record(name: str, body: Result) -> replies.Campaign:
        mission = catalogue.find_mission(body.mission)
        return _change(name, body, lambda campaign: campaign.with_result(mission, body.won, body.turns, body.values))

    @app.post("/api/campaigns/{name}/undo")
    def undo(name: str, body: Change) -> replies.Campaign:
        return _change(name, body, Campaign.undone)

    @app.post("/api/campaigns/{name}/redo")
    def redo(name: str, body: Change) -> replies.Campaign:
        return _change(name, body, Campaign.redone)


def named(name: str) -> str:
    """The campaign of just that name. A part of one will not do, or a link to a lost one would open another."""
    return pick("campaign", name, campaign_files.names())


def _change(name: str, body: Change, edit: Callable[[Campaign], Campaign]) -> replies.Campaign:
    return _shown(campaign_files.change(named(name), edit, body.version))


def _save_of(played: Played) -> str:
    return played.log and open_games.id_of(campaign_files.log_path(played))


def _shown(campaign: Campaign) -> replies.Campaign:
    """A campaign as the page gets it. A log is named by its id as a save, and never by its path."""
    shown, saves = campaigns.standing(campaign), open_games.saves()
    for key, attempts in (("played", campaign.played), ("taken_back", campaign.taken_back)):
        for entry, played in zip(shown[key], attempts, strict=True):
            entry["log"] = game if (game := _save_of(played)) in saves else ""
    return cast(replies.Campaign, shown | {"version": campaign.version})


def before_playing(name: str, mission: Mission) -> tuple[dict[str, Any], replies.InCampaign]:
    """The settings that a campaign carries into a mission, and what the mission's page says of the campaign."""
    campaign = campaign_files.load(named(name))
    campaign.check_next(mission)
    shown = _shown(campaign)
    going = shown["played"][-1] if campaign.under_way else None
    return campaign.settings(mission), {"title": shown["title"], "going": going, "version": campaign.version}


def waiting_for(mission: Mission) -> list[str]:
    """The campaigns in which this mission may be played next."""
    readable = campaigns.readable() if mission.game.campaign else ()
    return [campaign.name for campaign in readable if mission in campaign.choices]


def link(name: str) -> replies.Link:
    try:
        state = campaigns.standing(campaign_files.load(name))
    except InputError as error:
        return {"id": name, "title": name, "note": str(error).rpartition(".toml: ")[2]}
    story = " or ".join(choice["title"] for choice in state["next"] if not choice["side_mission"])
    return {"id": name, "title": f"{state['title']}: {name}", "note": f"Next: {story}" if story else "Complete"}


def campaign_of(game: str) -> str:
    """The campaign whose latest mission is this save, if any."""
    return next((one.name for one in campaigns.readable() if one.played and _save_of(one.played[-1]) == game), "")
