"""The routes for campaigns."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, cast

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, Field

from opfor.app.service import campaigns
from opfor.app.service.summaries import campaign_label, of_save
from opfor.app.storage import campaign_files, deleted
from opfor.app.web import open_games, replies
from opfor.engine.content import catalogue
from opfor.engine.content.campaigns import Campaign, Played, outcome_trackers
from opfor.engine.content.mission import Mission
from opfor.engine.content.paths import changed_at
from opfor.engine.record.reading import read_log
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
        try:
            return _change(name, body, lambda old: old.with_result(mission, body.won, body.turns, body.values))
        except InputError as error:
            raise InputError(_without_keys(str(error), mission)) from None

    @app.post("/api/campaigns/{name}/undo")
    def undo(name: str, body: Change) -> replies.Campaign:
        return _change(name, body, Campaign.undone)

    @app.post("/api/campaigns/{name}/redo")
    def redo(name: str, body: Change) -> replies.Campaign:
        return _change(name, body, Campaign.redone)


def named(name: str) -> str:
    """The campaign of just that name. A part of one will not do, or a link to a lost one would open another."""
    try:
        return pick("campaign", name, campaign_files.names())
    except InputError:
        raise InputError("There is no such campaign here. If it was deleted, Saved games can bring it back.") from None


def _without_keys(text: str, mission: Mission) -> str:
    """A message without the names by which the terminal takes a mission's values."""
    for name in outcome_trackers(mission):
        label = mission.info.trackers[name]
        text = text.replace(f"{name} ({label})", f"“{label}”").replace(f"{name}: ", f"{label}: ")
    return text


def _is_deleted(played: Played) -> bool:
    log = campaign_files.log_path(played)
    return not changed_at(log) and any(one.path.name == log.name for one in deleted.listing())


def _change(name: str, body: Change, edit: Callable[[Campaign], Campaign]) -> replies.Campaign:
    return _shown(campaign_files.change(named(name), edit, body.version))


def save_of(played: Played) -> str:
    return played.log and open_games.id_of(campaign_files.log_path(played))


def _shown(campaign: Campaign) -> replies.Campaign:
    """A campaign as the page gets it. A log is named by its id as a save, and never by its path."""
    shown, saves = campaigns.standing(campaign), open_games.saves()
    for key, attempts in (("played", campaign.played), ("taken_back", campaign.taken_back)):
        for entry, played in zip(shown[key], attempts, strict=True):
            entry["log"] = game if (game := save_of(played)) in saves else ""
            entry["mode"] = of_save(saves[game]).mode if game in saves else ""
            entry["note"] = _without_keys(entry["note"], campaign.mission(played))
    if campaign.under_way and _is_deleted(campaign.under_way):
        going = shown["played"][-1]
        going["note"] = f"You deleted the game of {going['title']}. Bring it back from Saved games, or start again."
    return cast(replies.Campaign, shown | {"version": campaign.version, "label": campaign_label(campaign)})


def before_playing(name: str, mission: Mission) -> tuple[dict[str, Any], replies.InCampaign]:
    """The settings that a campaign carries into a mission, and what the mission's page says of the campaign."""
    campaign = campaign_files.load(named(name))
    if mission not in campaign.choices:
        instead = " or ".join(choice.title for choice in campaign.choices if not choice.spec.side_mission)
        why = f"Next is {instead}." if instead else "The campaign is complete."
        raise InputError(f"{mission.title} cannot be played at this point of the campaign. {why}")
    shown = _shown(campaign)
    going = shown["played"][-1] if campaign.under_way else None
    mode = _latest_mode(campaign)
    return campaign.settings(mission), {
        "label": shown["label"],
        "going": going,
        "version": shown["version"],
        "mode": mode,
    }


def _latest_mode(campaign: Campaign) -> str:
    for played in (played for played in reversed(campaign.played) if played.log):
        with suppress(InputError):
            return read_log(campaign_files.log_path(played)).log.setup.mode
    return ""


def waiting_for(mission: Mission) -> list[replies.Pair]:
    """The name and label of each campaign in which this mission may be played next."""
    readable = campaigns.readable() if mission.game.campaign else ()
    return [(campaign.name, campaign_label(campaign)) for campaign in readable if mission in campaign.choices]


def campaign_of(game: str) -> str:
    """The campaign whose latest mission is this save, if any."""
    return next((one.name for one in campaigns.readable() if one.played and save_of(one.played[-1]) == game), "")
