"""The commands for policies."""

import click


@click.group()
def policies() -> None:
    """List, show, scaffold, check and compare policies."""
