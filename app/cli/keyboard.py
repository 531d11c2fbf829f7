"""Lines from the player: with completion and history at a keyboard, or plainly from a pipe."""

import sys
from collections.abc import Callable, Iterable

import click

from opfor.app.cli.screen import printable

Words = Callable[[list[str]], Iterable[str]]
"""Given the words typed so far, the candidates for the next."""


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def line_reader(words: Words) -> Callable[..., str | None]:
    """A function that gives the next line, or None when the input ends.

    A line that is read with `secret=True` is not shown, completed or remembered.
    """
    return _keyboard(words) if interactive() else _pipe


def _pipe(*, secret: bool = False) -> str | None:
    while line := sys.stdin.readline():
        if not (text := line.strip().lstrip("\ufeff")).startswith("#"):
            click.echo(f"> {'(in secret)' if secret else printable(text)}".rstrip())
            return text
    return None


def _keyboard(words: Words) -> Callable[..., str | None]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter

    def candidates() -> list[str]:
        typed = session.default_buffer.document.text_before_cursor
        return list(dict.fromkeys(words(typed.split() if typed.endswith(" ") else typed.split()[:-1])))

    completer = WordCompleter(candidates, ignore_case=True, WORD=True)
    session: PromptSession[str] = PromptSession(
        "> ", completer=completer, complete_while_typing=False, reserve_space_for_menu=4
    )

    def read(*, secret: bool = False) -> str | None:
        reader = PromptSession[str]("> ", is_password=True, erase_when_done=True) if secret else session
        try:
            return reader.prompt().strip()
        except (EOFError, KeyboardInterrupt):
            return None

    return read
