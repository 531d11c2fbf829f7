"""The route that reads an army list for a mission's page, before any game is started with it."""

from fastapi import FastAPI
from pydantic import Field

from opfor.app.service.armies import armies_of, saved
from opfor.app.web import replies
from opfor.app.web.routing import Body, NamedMission
from opfor.engine.content.game import Game
from opfor.maps.names import slug


class GivenArmy(Body):
    text: str
    points: int = Field(0, ge=0, le=1000)
    is_enemy: bool = False


def choices(game: Game) -> replies.ArmyChoices | None:
    if not game.armies:
        return None
    return {"factions": game.armies.factions(), "saved": {name: army.summary for name, army in saved(game).items()}}


def add_armies(app: FastAPI) -> None:
    @app.post("/api/missions/{game}/{name}/army")
    def read(mission: NamedMission, body: GivenArmy) -> replies.ArmyRead:
        """The troopers of the enemy's list are private. A list that OpFor builds is not known until the game begins."""
        army = armies_of(mission.game).find(body.text, body.points)
        kept = {slug(name): own for name, own in saved(mission.game).items()}.get(slug(body.text))
        if not (kept.groups if kept else "code" in army.document):
            faction = armies_of(mission.game).factions().get(army.fields["faction"], army.fields["faction"])
            return {"summary": f"OpFor builds a list of {faction}.", "groups": {}, "warnings": [], "notes": []}
        groups, notes = ({}, ()) if body.is_enemy else (army.groups, army.notes)
        return {"summary": f"{army.summary}.", "groups": groups, "warnings": army.warnings, "notes": notes}
