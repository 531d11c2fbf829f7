"""The routes that list, name, delete and bring back saves and campaigns."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI
from pydantic import Field
from typing_extensions import TypedDict

from opfor.app.service import summaries
from opfor.app.service.campaigns import readable
from opfor.app.storage import campaign_files, deleted
from opfor.app.storage.deleted import Kind
from opfor.app.storage.disk import editing
from opfor.app.storage.given_names import give_name, name_of
from opfor.app.web import campaigns, open_games
from opfor.app.web.open_games import OpenGames
from opfor.app.web.routing import Body
from opfor.engine.content.paths import changed_at
from opfor.maps.errors import InputError


class Saved(TypedDict):
    """A save or a campaign in a list. `name` is the one that the player gave it, and `played` is in Unix time.

    `campaign` is what a save's campaign is called. A save that is `elsewhere` is outside the folder of saves. The id
    of a `deleted` one is that of its deletion.
    """

    kind: Kind
    id: str
    name: str
    title: str
    game: str
    progress: str
    mode: str
    result: str
    problem: str
    played: float
    campaign: str
    elsewhere: bool
    deleted: bool


class SavedPage(TypedDict):
    saves: list[Saved]
    campaigns: list[Saved]


class Naming(Body):
    name: str


class Erasing(Body):
    ids: Annotated[list[str], Field(max_length=5000)]
    """Those that the page showed, so that nothing deleted since then is erased unseen."""


class Listing:
    """Describes saves and campaigns. Making one brings each campaign's record up to date with its latest game."""

    def __init__(self) -> None:
        self._campaign_of = {
            campaigns.save_of(played): label
            for campaign in readable()
            for label in [summaries.campaign_label(campaign)]
            for played in campaign.played
        }

    def describe(self, kind: Kind, path: Path) -> Saved:
        is_save = kind == "saves"
        summary = summaries.of_save(path) if is_save else summaries.of_campaign(path)
        key = open_games.id_of(path) if is_save else path.stem
        return {
            "kind": kind,
            "id": key,
            "name": name_of(path),
            "title": _encodable(summary.title),
            "game": summary.game,
            "progress": _encodable(summary.progress),
            "mode": summary.mode,
            "result": _encodable(summary.result),
            "problem": _encodable(summary.problem),
            "played": changed_at(path) / 1e9,
            "campaign": self._campaign_of.get(key, "") if is_save else "",
            "elsewhere": is_save and deleted.is_elsewhere(path),
            "deleted": False,
        }

    def describe_deleted(self, one: deleted.Deleted) -> Saved:
        return {**self.describe(one.kind, one.path), "id": one.folder.name, "elsewhere": False, "deleted": True}

    def campaigns(self) -> list[Saved]:
        return [self.describe("campaigns", campaign_files.path_of(name)) for name in campaign_files.names()]


def _encodable(text: str) -> str:
    """Text from a damaged file, which must not stop the whole page."""
    return text.encode(errors="replace").decode()


def save_paths() -> list[Path]:
    """Every save, the last played first."""
    return sorted(open_games.saves().values(), key=changed_at, reverse=True)


def _path(kind: Kind, key: str) -> Path:
    return open_games.path_of(key) if kind == "saves" else campaign_files.path_of(campaigns.named(key))


def add_saved(app: FastAPI, games: OpenGames) -> None:
    @app.get("/api/saved")
    def saved() -> SavedPage:
        listing = Listing()
        return {"saves": [listing.describe("saves", path) for path in save_paths()], "campaigns": listing.campaigns()}

    @app.post("/api/saved/{kind}/{key}/name")
    def name(kind: Kind, key: str, body: Naming) -> Saved:
        with editing():
            give_name(path := _path(kind, key), body.name)
        return Listing().describe(kind, path)

    @app.post("/api/saved/{kind}/{key}/delete")
    def delete(kind: Kind, key: str) -> Saved:
        if kind == "campaigns":
            return Listing().describe_deleted(deleted.delete_campaign(_path(kind, key)))
        with games.closed(key):
            listing, path = Listing(), _path(kind, key)  # a campaign must note the result before its log goes
            try:
                return listing.describe_deleted(deleted.delete_save(path))
            except InputError as error:
                raise type(error)(str(error).removeprefix(f"{path}: ")) from None

    @app.get("/api/deleted")
    def deleted_list() -> list[Saved]:
        return list(map(Listing().describe_deleted, deleted.listing()))

    @app.post("/api/deleted/{key}/back")
    def bring_back(key: str) -> Saved:
        kind, path = deleted.find(key).kind, deleted.bring_back(key)
        return Listing().describe(kind, path)

    @app.post("/api/deleted/erase", status_code=204)
    def erase(body: Erasing) -> None:
        deleted.erase(body.ids)
