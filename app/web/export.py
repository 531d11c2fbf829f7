"""The replay viewer and one game, as a single page that needs no server."""

import json
import re
from base64 import b64encode
from html import escape
from pathlib import Path

from opfor.app.review.parts import Review
from opfor.app.review.report import kept_review
from opfor.app.service.sharing import shared
from opfor.app.web.instructions import replay
from opfor.engine.record.log import Log

STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'(?<=from ")\.[\w./-]+\.js(?=")')
_COMMENT_OR_INDENT = re.compile(r"/\*\*.*?\*/|^ +", re.DOTALL | re.MULTILINE)
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>{title}</title>
<link rel="icon" href="{icon}">
<style>{style}</style>
<script type="application/json" id="game">{game}</script>
<script type="module">{script}</script>
<div id="app"></div>
</html>
"""


def offline_page(log: Log, review: Review | None = None) -> str:
    """A page with only what the player has seen: it has no seed, and no secret of an unfinished game.

    It has the game's `review` if that is given, or has been made before.
    """
    shown = {**replay(shared(log)), "review": review or kept_review(log)}
    return _PAGE.format(
        title=escape(f"{log.setup.info.title}: an OpFor replay"),
        icon=_data_url("image/svg+xml", (STATIC / "icon.svg").read_text(encoding="utf-8")),
        style="\n".join(path.read_text(encoding="utf-8") for path in sorted(STATIC.glob("*.css"))),
        game=json.dumps(shown, separators=(",", ":")).replace("<", "\\u003c"),
        script=_inlined(STATIC / "offline.js"),
    )


def _inlined(module: Path) -> str:
    """A module's source, with each import made a data URL. An import map would need Safari 16.4."""
    source = _COMMENT_OR_INDENT.sub("", module.read_text(encoding="utf-8"))  # each importer holds its own copy
    return _IMPORT.sub(lambda imported: _data_url("text/javascript", _inlined(module.parent / imported[0])), source)


def _data_url(kind: str, text: str) -> str:
    return f"data:{kind};base64,{b64encode(text.encode()).decode()}"
