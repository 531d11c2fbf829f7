"""The command that serves the table companion."""

import threading
import webbrowser
from contextlib import suppress

import click
import segno
import uvicorn

from opfor.app.web import listening
from opfor.app.web.server import make_app


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8737, show_default=True, help="0 takes any free one.")
@click.option("--lan", is_flag=True, help="Let phones on your network in, with a token given as a QR code.")
@click.option("--new-token", is_flag=True, help="With --lan: lock out the devices that have the old token.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--policy", "policies", multiple=True, metavar="POLICY", help="Also offer this opponent. May be repeated."
)
def serve(port: int, lan: bool, new_token: bool, no_browser: bool, policies: tuple[str, ...]) -> None:
    """Play and replay in a browser."""
    listener = listening.listen(port, lan=lan)
    token = listening.lan_token(renew=new_token) if lan else None
    rest = f":{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
    click.echo(f"OpFor is at http://127.0.0.1{rest}")
    for number, address in enumerate(listening.lan_addresses() if lan else ()):
        click.echo(f"On your network: http://{address}{rest}")
        if number == 0:
            segno.make(f"http://{address}{rest}", micro=False).terminal(compact=True, border=2)
    click.echo("Ctrl-C stops it. Every game is saved as you play.")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[f"http://127.0.0.1{rest}"], daemon=True).start()
    config = uvicorn.Config(make_app(token, policies), log_level="warning", proxy_headers=False, ws="none")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
