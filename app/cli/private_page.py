"""Two people at one terminal: a secret is chosen or looked up on a private page, and leaves no trace on the screen."""

from opfor.app.cli.keyboard import interactive, line_reader
from opfor.app.cli.screen import Screen
from opfor.app.service import visibility
from opfor.app.service.game_in_play import GameInPlay
from opfor.engine.core import Option, Question
from opfor.engine.core.setup import MissionInfo
from opfor.maps.errors import InputError
from opfor.maps.names import pick


def announce(screen: Screen, question: Question, info: MissionInfo) -> None:
    """Say who has a secret choice to make, and what it is about."""
    screen.say(question.prompt, "bold cyan")
    who = info.called(question.side or "")
    how = " Turn the screen to them, and press Enter to see the options in private. What is typed here is hidden."
    screen.say(f"This is a secret for {who} alone.{how if interactive() else ''}", "cyan", indent=2)


def answer(screen: Screen, question: Question, info: MissionInfo, line: str) -> Option | None:
    """The answer that a hidden line gives. At a keyboard, an empty one opens the private page.

    None if that page is left with no answer.
    """
    if line or not interactive():
        try:
            return question.read(line)
        except InputError:  # its message would repeat the line, or list the options
            raise InputError(f"that is not one of the answers. The question is: {question.prompt}") from None
    read = line_reader(lambda typed: [] if typed else [option.name for option in question.options])
    with screen.privately():
        screen.title(f"For {info.called(question.side or '')} alone")
        screen.question(question)
        screen.say("This page is wiped once you answer. 'back' leaves it with no answer.", "dim")
        while (typed := read()) is not None and typed.lower() not in ("back", "undo", "quit"):
            try:
                return question.read(typed)
            except InputError as error:
                screen.say(str(error), "yellow")
    return None


def show_secrets(screen: Screen, game: GameInPlay, side: str) -> None:
    """Show a person their own secrets. With two people, that is on the private page."""
    keepers, info = visibility.secret_keepers(game.log), game.log.setup.info
    if not keepers:
        raise InputError("you keep no secrets in this game.")
    if not side and len(keepers) > 1:
        raise InputError(f"say whose: {' or '.join(f'secrets {keeper}' for keeper in keepers)}.")
    side = pick("side", side or keepers[0], keepers, partial=True)
    lines = "\n".join(game.secrets_of(side))
    if not visibility.two_people(game.log):
        screen.say(lines)
        return
    if not interactive():
        raise InputError("with two people, secrets are shown only at a keyboard, where the screen can be wiped.")
    read = line_reader(lambda _: ())
    screen.say(f"Turn the screen to {info.called(side)}, and press Enter. Anything else goes back.", "bold cyan")
    if read() == "":
        with screen.privately():
            screen.title(f"For {info.called(side)} alone")
            screen.say(lines)
            screen.say("Enter wipes this page.", "dim")
            read()
