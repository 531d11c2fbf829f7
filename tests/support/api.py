"""The server's routes, called as the page calls them."""

from functools import cache
from unittest.mock import patch

from fastapi.testclient import TestClient

from opfor.app.web.open_games import OpenGames
from opfor.app.web.server import make_app

HOME = "http://127.0.0.1:8737"


@cache
def shared_app():
    """An app and its open games, which are all that it remembers. Building one costs more than a short test does."""
    games = OpenGames(())
    with patch("opfor.app.web.server.OpenGames", return_value=games):
        return make_app(), games


def restarted_app():
    app, games = shared_app()
    games.close_idle(0)
    return app


class Api:
    def __init__(self):
        self.client = TestClient(restarted_app(), HOME)

    def get(self, path, status=200, **params):
        return self._checked(self.client.get(f"/api/{path}", params=params), status)

    def post(self, path, status=200, **body):
        return self._checked(self.client.post(f"/api/{path}", json=body), status)

    def upload(self, path, content, status=200, **params):
        return self._checked(self.client.post(f"/api/uploads/{path}", content=content, params=params), status)

    @staticmethod
    def _checked(reply, status):
        assert reply.status_code == status, reply.text
        return reply.json()
