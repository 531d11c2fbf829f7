"""The routes for the behaviour cards as a page to print."""

from collections.abc import Sequence

from fastapi import FastAPI
from fastapi.responses import HTMLResponse

from opfor.ai.seats import STANDARD
from opfor.app.service.printed_cards import as_html, card_set
from opfor.app.web import open_games
from opfor.app.web.playing import opponent, opponents
from opfor.app.web.routing import NamedMission
from opfor.engine.content.mission import Mission
from opfor.engine.record.reading import read_log

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'"
"""The page holds its own style, and no script."""


def add_printing(app: FastAPI, policies: Sequence[str]) -> None:
    def printed(mission: Mission, policy: str) -> HTMLResponse:
        cards = card_set(mission, opponent(policy, mission, policies, quick=True))
        return HTMLResponse(as_html(cards), headers={"content-security-policy": _POLICY})

    @app.get("/api/missions/{game}/{name}/cards")
    def of_a_mission(named: NamedMission, side: str | None = None, policy: str = STANDARD) -> HTMLResponse:
        return printed(named.played_as(side), policy)

    @app.get("/api/games/{game}/cards")
    def of_a_game(game: str) -> HTMLResponse:
        log = read_log(open_games.path_of(game)).log
        policy = str(log.header.get("policy"))
        return printed(log.mission, policy if policy in opponents(log.mission, policies, quick=True) else STANDARD)
