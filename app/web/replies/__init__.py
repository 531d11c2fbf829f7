"""The types of the server's replies. `npm run types` generates the page's types from them.

Each is a `TypedDict` from typing_extensions, since before Python 3.12 pydantic cannot read typing's.
"""

from opfor.app.web.replies.campaigns import Campaign, InCampaign
from opfor.app.web.replies.forms import Chances, Field, Setting, Sheet, Vocabulary
from opfor.app.web.replies.games import Arranged, Correctable, EnemyTurn, GamePage, GameState, PositionPage
from opfor.app.web.replies.missions import ArmyChoices, ArmyRead, Briefing, Created, MissionPage
from opfor.app.web.replies.passages import Card, Instruction, News, Passage, Replay
from opfor.app.web.replies.questions import Choice, Forecast, Odds, Offer, OfferedReport, Question, ReportGroup, Secrets
from opfor.app.web.replies.scenes import (
    Allegiance,
    Area,
    Board,
    Figure,
    FreeTable,
    LocationShape,
    Pair,
    Place,
    Point,
    Scene,
    Squad,
    Stage,
)

__all__ = [
    "Allegiance",
    "Area",
    "ArmyChoices",
    "ArmyRead",
    "Arranged",
    "Board",
    "Briefing",
    "Campaign",
    "Card",
    "Chances",
    "Choice",
    "Correctable",
    "Created",
    "EnemyTurn",
    "Field",
    "Figure",
    "Forecast",
    "FreeTable",
    "GamePage",
    "GameState",
    "InCampaign",
    "Instruction",
    "LocationShape",
    "MissionPage",
    "News",
    "Odds",
    "Offer",
    "OfferedReport",
    "Pair",
    "Passage",
    "Place",
    "Point",
    "PositionPage",
    "Question",
    "Replay",
    "ReportGroup",
    "Scene",
    "Secrets",
    "Setting",
    "Sheet",
    "Squad",
    "Stage",
    "Vocabulary",
]
