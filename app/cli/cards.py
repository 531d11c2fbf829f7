"""The command that shows or prints the behaviour cards of quick play."""

from pathlib import Path

import click

from opfor.app.cli import options
from opfor.app.cli.screen import Screen
from opfor.app.service.printed_cards import as_html, card_set
from opfor.app.storage.disk import write_whole
from opfor.engine.content.catalogue import find_mission


@click.command()
@click.argument("mission")
@options.side
@click.option("--policy", metavar="FILE.toml", default="cards", help="Your own trees, in place of the mission's cards.")
@click.option("--html", type=options.FILE, callback=options.ending_in(".html", ".htm"), help="Write a page to print.")
def cards(mission: str, side: str | None, policy: str, html: Path | None) -> None:
    """Show the behaviour cards of quick play, as a set that plays with a die and no device."""
    printed, screen = card_set(find_mission(mission).played_as(side), policy), Screen()
    if html:
        write_whole(html, as_html(printed))
        click.echo(f"Wrote {html}.")
        return
    screen.title(printed.title)
    for line in printed.how_to_use:
        screen.say(line)
    for card in printed.cards:
        screen.say()
        screen.card(card)
