"""What every request must pass: the right Host and Origin, the token if there is one, and a cap on its size."""

import ipaddress
import secrets
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from opfor.app.storage import packs

COOKIE = "opfor-token"
UPLOADS = "/api/uploads/"
MAX_BYTES, MAX_UPLOAD_BYTES = 256 * 2**10, packs.MAX_BYTES + 2**20
"""The largest upload is a full pack, with the zip's own headers."""
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Guard:
    """Middleware that refuses unsafe requests. With no `token`, it serves only this machine."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        if scope["type"] != "http":
            return
        request, received = Request(scope), 0
        limit = MAX_UPLOAD_BYTES if scope["path"].startswith(UPLOADS) else MAX_BYTES
        too_large = 413, f"That is over the limit of {limit // 2**10:,} KB."

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            if (received := received + len(message.get("body", b""))) > limit:
                raise HTTPException(*too_large)
            return message

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if self._token and self._matches(request.query_params.get("token")):
                    cookie = f"{COOKIE}={self._token}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        length = request.headers.get("content-length", "0")
        refusal = self._refusal(request) or (too_large if not length.isdecimal() or int(length) > limit else None)
        app = JSONResponse({"error": refusal[1]}, refusal[0]) if refusal else self._app
        await app(scope, counted, stamped)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        host, headers = request.headers.get("host", ""), request.headers
        if not self._is_ours(host):
            return 400, "This server does not answer to that name."
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.url.path != "/"
        if foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "Requests from other sites are refused."
        bearer = headers.get("authorization", "").removeprefix("Bearer ")
        offered = request.query_params.get("token"), request.cookies.get(COOKIE), bearer
        if self._token and not any(map(self._matches, offered)):
            return 401, "Scan the QR code that 'opfor serve --lan' printed, or open its link."
        return None

    def _matches(self, token: str | None) -> bool:
        return secrets.compare_digest((token or "").encode(), (self._token or "").encode())

    def _is_ours(self, host: str) -> bool:
        """True if `host` is this machine. Another site can point its own name here, but cannot use a bare address."""
        name = None
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname if "@" not in host else None
            return ipaddress.ip_address(name or "").is_loopback or bool(self._token)
        machine = socket.gethostname().lower()
        return name == "localhost" or (bool(self._token) and name in (machine, f"{machine}.local"))
