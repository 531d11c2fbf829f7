"""The routes for campaigns."""

from typing import Annotated

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, Field

from opfor.app import campaigning
from opfor.app.web import tables
from opfor.app.web.scenes import Json
from opfor.engine import campaign_files, catalogue
from opfor.engine.campaigns import Campaign
from opfor.maps.errors import InputError


class NewCampaign(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=200)

    game: str
    name: str = ""


class Result(BaseModel):
    model_config = ConfigDict(extra="forbid", str_max_length=200)

    mission: str
    won: bool
    turns: Annotated[int, Field(ge=1, le=999)] | None = None
    values: dict[str, str] = Field(default_factory=dict)


def add_campaigns(app: FastAPI) -> None:
    @app.post("/api/campaigns")
    def new_campaign(body: NewCampaign) -> Json:
        return {"id": campaign_files.create(body.name, body.game).name}

    @app.get("/api/campaigns/{name}")
    def campaign(name: str) -> Json:
        return _shown(campaign_files.load(name))

    @app.post("/api/campaigns/{name}/results")
    def record(name: str, body: Result) -> Json:
        mission = catalogue.find_mission(body.mission)
        return _shown(campaigning.record(name, mission, won=body.won, turns=body.turns, values=body.values))

    @app.post("/api/campaigns/{name}/undo")
    def undo(name: str) -> Json:
        return _shown(campaigning.undo(name))


def _shown(campaign: Campaign) -> Json:
    """A log is named by its id as a save, and never by its path."""
    shown, saves = campaigning.standing(campaign), tables.saves()
    for entry, played in zip(shown["played"], campaign.played, strict=True):
        game = played.log and tables.id_of(campaign_files.log_path(played))
        entry["log"] = game if game in saves else ""
    return shown


def listing() -> list[Json]:
    found = []
    for name in campaign_files.names():
        try:
            state = campaigning.standing(campaign_files.load(name))
        except InputError as error:
            found.append({"id": name, "title": name, "note": str(error).rpartition(".toml: ")[2]})
            continue
        story = " or ".join(choice["title"] for choice in state["next"] if not choice["side_mission"])
        found.append(
            {"id": name, "title": f"{state['title']}: {name}", "note": f"Next: {story}" if story else "Complete"}
        )
    return found


def campaign_of(game: str) -> str:
    """The campaign whose latest mission is this save, if any."""
    for name in campaign_files.names():
        try:
            last = campaign_files.load(name).played[-1:]
        except InputError:
            continue
        if any(played.log and tables.id_of(campaign_files.log_path(played)) == game for played in last):
            return name
    return ""
