"""The server's routes, called as the page calls them."""

from fastapi.testclient import TestClient

from opfor.app.web.server import make_app

HOME = "http://127.0.0.1:8737"


class Api:
    def __init__(self):
        self.client = TestClient(make_app(), HOME)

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
