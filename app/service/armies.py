"""Army lists: giving them to a new game, and keeping those that are pasted for later games."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from opfor.app.storage import armies as storage
from opfor.engine.content import catalogue
from opfor.engine.content.armies import ENEMY, OWN, Armies, Army
from opfor.engine.content.game import Game
from opfor.engine.content.mission import mission_of
from opfor.engine.content.paths import changed_at
from opfor.engine.core import Option, Question, Setup
from opfor.maps.errors import InputError


def armies_of(game: Game | None = None) -> Armies:
    """A game's lists; by default, those of the first game that has any."""
    for each in [game] if game else catalogue.games().values():
        if each.armies:
            return each.armies
    raise InputError(f"{game.title if game else 'no game that is installed'} has no army lists.")


def saved(game: Game) -> dict[str, Army]:
    """The owner's lists that can be read, by the names that a setting or an answer may give."""
    found = {}
    for name, read in game.armies.saved().items() if game.armies else ():
        with suppress(InputError):
            found[name] = read()
    return found


def text_or_file(armies: Armies, given: str) -> str:
    """The setting for what was typed on a command line, which may be a file. Never give it text from the page."""
    path = Path(given)
    is_a_file = path.suffix.lower() in (".toml", ".txt") or bool(changed_at(path))
    return armies.setting_for(path) if is_a_file else given


def as_settings(game: Game, own: str | None, enemy: str | None) -> list[str]:
    """The settings for the two lists that a command line gives."""
    given = {name: text for name, text in ((OWN, own), (ENEMY, enemy)) if text is not None}
    return [f"{name}={text_or_file(armies_of(game), text)}" for name, text in given.items()]


def keep_from_settings(setup: Setup) -> list[str]:
    """Keep the lists whose codes a new game was given. Return what to tell the player."""
    armies = mission_of(setup).game.armies
    return [*_keep(armies, armies.pasted_in_settings(setup.data))] if armies else []


def keep_from_answer(setup: Setup, question: Question, option: Option) -> list[str]:
    """Keep a list whose code was the answer to a question. Return what to tell the player."""
    armies = mission_of(setup).game.armies
    return [*_keep(armies, armies.pasted_in_answer(question, option))] if armies else []


def _keep(armies: Armies, pasted: list[Army]) -> Iterator[str]:
    for army in pasted:
        try:
            if name := storage.keep(armies, army):
                yield f"That list is kept for later games, as {name}."
        except InputError as error:
            yield f"That list holds for this game only. {error}"
