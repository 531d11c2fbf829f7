"""A game in the terminal: show what happened, put the question, and take the player's line."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, nullcontext
from difflib import get_close_matches
from functools import partial
from itertools import chain
from typing import NamedTuple

from opfor.app.cli import private_page
from opfor.app.cli.keyboard import interactive, line_reader
from opfor.app.cli.private_page import show_secrets
from opfor.app.cli.screen import Screen, quoted
from opfor.app.service import advice, saved_games, status, visibility
from opfor.app.service.briefing import brief_game
from opfor.app.service.game_in_play import GameInPlay, News
from opfor.app.service.history import latest_card, latest_orders, recent_passages
from opfor.app.service.narration import Passage, narrate
from opfor.app.storage.disk import SaveError
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Mode, Option, Question
from opfor.engine.core.gate import uses_own_box
from opfor.engine.record import progress
from opfor.engine.record.log import Entry
from opfor.engine.tactics import corrections
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.naming import join_names
from opfor.engine.tactics.overruling import ORDER_KINDS, is_commanded
from opfor.engine.tactics.put_back import put_back
from opfor.engine.tactics.reports import Reports
from opfor.maps.errors import InputError
from opfor.maps.names import unknown

_BACK_TO_THE_ORDER = "The game goes back to that order."


class Command(NamedTuple):
    usage: str
    help: str
    run: Callable[[str], None]


class Terminal:
    def __init__(self, game: GameInPlay) -> None:
        self.game, self.screen = game, Screen()
        self._routes: list[Passage] = []
        self._board_is_stale, self._quitting = True, False
        self._ties: list[tuple[Entry, str]] = []
        self._commands = {
            "help": Command("", "show this", self._help),
            "options": Command("", "list every legal answer", self._options),
            "board": Command("", "draw the board", lambda _: self._draw()),
            "status": Command("", "list counters, cards and figures", self._status),
            "why": Command("[FIGURE]", "explain an enemy's last order: the branches tried, and any tie", self._why),
            "take": Command("N", "after 'why', play tied option N instead", self._take),
            "refuse": Command("[FIGURE]", "rule out an enemy's last order; it takes its next best", self._refuse),
            "instead": Command("FIGURE [ORDER]", "give an enemy's last order yourself", self._instead),
            "hint": Command("", "say what OpFor's standard player would do in your place", self._hint),
            "story": Command("", "tell this turn and the last again", lambda _: self._recap(2)),
            "brief": Command("", "show the briefing, with the numbers now in force", self._brief),
            "secrets": Command(
                "[SIDE]", "remind you of your own secrets", lambda side: show_secrets(self.screen, self.game, side)
            ),
            "roll": Command(
                "", "have OpFor roll or draw, this once", lambda _: self._show(self.game.leave_to_chance())
            ),
            "undo": Command("", "take back your last input", lambda _: self._rewind(self.game.undo, "Undone.")),
            "redo": Command("", "put it back", lambda _: self._rewind(self.game.redo, "Redone.")),
            "restart": Command("", "start the mission again, with new dice; this game is kept", self._restart),
            "quit": Command("", "stop; the game is already saved", self._quit),
        }

    def run(self, *, resumed: bool = False) -> None:
        game, setup = self.game, self.game.log.playable_setup
        with ExitStack() as stack:
            stack.callback(lambda: self.game.close())
            self.screen.title(setup.info.title)
            who = "Two people play" if visibility.two_people(game.log) else f"You are {setup.info.called(game.side)}"
            self.screen.say(f"{who}. {mission_of(setup).goal}")
            if any(board.to_dict() == ours.to_dict() for board in setup.boards for ours in mission_of(setup).boards):
                self.screen.say("The board is our stand-in, not the book's. 'brief' marks each stand-in number.", "dim")
            if setup.mode.at_table and setup.info.confirms and not uses_own_box(game.world):
                self.screen.say("You play with OpFor's stand-ins. For your own cards, start with --box mine.", "dim")
            self.screen.say("Type 'help' at any time. Every answer is saved as you give it.", "dim")
            if resumed:
                self.screen.say("So far, all of which you have been shown before:", "dim")
                self._recap(1)
                self._put_back(chain.from_iterable(progress.put_backs(game.log)))
            else:
                self._tell(game.opening)
            read = line_reader(self._completions)
            self._ask()
            while not self._quitting and (line := read(secret=bool(game.hand_over_to))) is not None:
                self._take_line(line)
            verb = "resume" if self.game.question else "replay"
            self.screen.say(f"Saved. To {verb} it: opfor {verb} {quoted(self.game.path)}")

    def _take_line(self, line: str) -> None:
        question = self.game.question
        word, _, rest = line.partition(" ")
        word = word.lower()
        offered = question and any(typed.split()[0] == word for typed, _ in question.usage)
        offered = offered and not (word == "take" and self._ties and rest.strip().isdigit())
        offered = offered or (question and question.kind == "naming" and line[:1].isupper())
        try:
            if word in self._commands and not offered:
                if rest.strip() and not self._commands[word].usage:
                    raise InputError(f"'{word}' takes nothing after it.")
                self._commands[word].run(rest.strip())
            elif word in corrections.VERBS and not offered:
                self._show(self.game.correct(line))
            elif question is None:
                raise InputError("the game is over. Type 'undo', 'why', 'story', 'restart' or 'quit'.")
            elif not self.game.hand_over_to:
                option = self._read_answer(question, line, word)
                with self.screen.thinking() if self.game.log.header.get("policy") == "hard" else nullcontext():
                    events = self.game.answer(option)
                self._show(events)
            elif secret := private_page.answer(self.screen, question, self.game.log.setup.info, line):
                self._show(self.game.answer(secret))
            else:
                self._ask()
        except SaveError as error:
            if not interactive():
                raise  # the lines that follow in a pipe would answer the wrong questions
            self.screen.complain(f"{error} Your last input was not taken: make room, and give it again.")
        except InputError as error:
            self.screen.complain(str(error))

    def _read_answer(self, question: Question, line: str, word: str) -> Option:
        """The option that a line names. If there is none, the error suggests what its first word may have meant."""
        try:
            return question.read(line)
        except InputError as error:
            verbs, is_commands = list(self._completions([])), isinstance(question, Commands)
            if word not in verbs and get_close_matches(word, verbs, cutoff=0.7 if is_commands else 0.85):
                raise unknown("command", word, verbs) from None
            if not isinstance(question, Commands):
                raise InputError(f"{error} The question is: {question.prompt}") from None
            actors = question.actors()
            is_unknown = word not in (*verbs, *actors) and "command" in str(error)
            if is_unknown and get_close_matches(word, actors, cutoff=0.8):
                raise unknown("figure", word, actors) from None
            raise

    # Showing

    def _show(self, news: News) -> None:
        self._tell(news)
        self._ask()

    def _tell(self, news: News) -> None:
        before, after = news.before, self.game.world
        passages = narrate(news.events, before)
        self.screen.story(passages, before)
        theirs = [passage for passage in passages if passage.acts and passage.side != self.game.side]
        self._routes = self._routes + theirs if after.board is before.board else []
        # At the table the player has the real board for their own moves.
        moved = any(put_back(before, after)) and after.setup.mode is Mode.SCREEN
        placed = not {figure.id for figure in after.on_board()} <= before.figures.keys()
        self._board_is_stale |= bool(theirs) or moved or placed or after.board is not before.board
        self._ties = []

    def _ask(self) -> None:
        game = self.game
        while game.notices:
            self.screen.complain(game.notices.pop(0))
        game.note_as_read()
        if (question := game.question) is None:
            self.screen.say("The game is over. Type 'undo' to go back into it, or 'quit'.", "bold cyan")
            return
        if self._board_is_stale and (question.kind in ORDER_KINDS or game.session.is_between_orders):
            self._draw()
        if isinstance(question, Reports) and not question.card:
            self.screen.say(status.books(game.world), "bold")
        if game.hand_over_to:
            private_page.announce(self.screen, question, game.log.setup.info)
        else:
            self.screen.question(question)
        if isinstance(question, Commands) and is_commanded(game.world, question):
            self.screen.say("Give this one order. Then type 'end', and OpFor plays the rest.", "dim")

    def _draw(self) -> None:
        if not (world := self.game.world).is_quick:
            self.screen.board(world, self._routes)
        self.screen.status(world)
        self._routes, self._board_is_stale = [], False

    def _recap(self, turns: int) -> None:
        self.screen.story(recent_passages(self.game, turns), self.game.world)

    # Commands

    def _rewind(self, rewind: Callable[[], News], done: str) -> None:
        self._go_back(rewind, done)
        self._ask()

    def _go_back(self, rewind: Callable[[], News], done: str) -> None:
        news = rewind()
        self.screen.say(done, "bold")
        self._put_back(self.game.put_back)
        self._routes = []
        self._board_is_stale |= self.game.world.setup.mode is Mode.SCREEN
        self._tell(news)

    def _put_back(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.screen.say(line, indent=2)

    def _order_of(self, name: str) -> Entry:
        """The log entry with which an enemy's last order begins."""
        orders, entries = latest_orders(self.game, name)
        last = ([order for order in orders if not order.idle] or orders)[-1]
        return entries[id(last.decisions[0])]

    def _refuse(self, name: str) -> None:
        self._rewind(partial(self.game.refuse, self._order_of(name)), _BACK_TO_THE_ORDER)

    def _instead(self, text: str) -> None:
        name, *order = join_names(self.game.world, text.split()) or [""]
        if not ((question := self.game.question) and is_commanded(self.game.world, question)):
            self._go_back(partial(self.game.command, self._order_of(name), " ".join(order)), _BACK_TO_THE_ORDER)
        version = self.game.version
        if order:
            self._take_line(" ".join(order))
        if self.game.version == version:
            self._ask()

    def _help(self, _: str) -> None:
        question, noun = self.game.question, self.game.world.board.noun
        verbs = corrections.verbs_in(world := self.game.world).items()
        sections = {
            "Now": list(question.usage) if question and not self.game.hand_over_to else [],
            "At any time": [(f"{name} {c.usage}", c.help) for name, c in self._commands.items()],
            "To report or correct": [(f"{name} {corrections.usage(world, name)}", verb.help) for name, verb in verbs],
        }
        for heading, rows in sections.items():
            if rows:
                self.screen.say(heading, "bold underline")
                self.screen.table(rows, indent=2)
        shared = f", or as TYPE@{noun.upper()}" * self.game.world.board.shared
        self.screen.say(f"Name a FIGURE by its {noun}, its name or its initials{shared}. Tab completes a word.", "dim")

    def _options(self, _: str) -> None:
        if (question := self.game.question) is None:
            raise InputError("the game is over.")
        if self.game.hand_over_to:
            raise InputError("the options are secret. At a keyboard, Enter shows them in private.")
        self.screen.table([(question.typed(option), option.label) for option in question.options], indent=2)

    def _status(self, _: str) -> None:
        self.screen.status(self.game.world, everyone=True)

    def _brief(self, _: str) -> None:
        self.screen.briefing(self.game.world.setup.info, brief_game(self.game))

    def _why(self, name: str) -> None:
        if self.game.world.is_quick:
            self.screen.card(latest_card(self.game), explain=True)
            return
        orders, entries = latest_orders(self.game, name)
        self.screen.story(orders, self.game.world, explain=True)
        decisions = [decision for passage in orders for decision in passage.decisions]
        self._ties = [(entries[id(decision)], tie) for decision in decisions for tie, _ in decision.ties]
        if self._ties:
            self.screen.say("'take N' goes back to that order and plays a tied option instead.", "dim")
        elif not name:
            self.screen.say(f"For another figure, add its {self.game.world.board.noun}.", "dim")

    def _hint(self, _: str) -> None:
        told = advice.hint(self.game).told
        self.screen.say(f"Hint: {told.text}", "bold")
        self.screen.say(f"{told.why} This is our own player's advice, and it has not been played.".strip(), "dim", 2)

    def _take(self, number: str) -> None:
        if number not in map(str, range(1, len(self._ties) + 1)):
            raise InputError("ask 'why FIGURE' first, then give the number of one of its tied options.")
        entry, name = self._ties[int(number) - 1]
        self._board_is_stale = True
        self._rewind(lambda: self.game.take_tie(entry, name), _BACK_TO_THE_ORDER)

    def _restart(self, _: str) -> None:
        old, self.game = self.game, saved_games.restart(self.game)
        old.close()
        self._routes, self._board_is_stale = [], True
        self.screen.say(f"{self.game.notices.pop(0)} To go back to it: opfor resume {quoted(old.path)}", "bold")
        self._show(self.game.opening)

    def _quit(self, _: str) -> None:
        self._quitting = True

    def _completions(self, typed: list[str]) -> Iterator[str]:
        question, world = self.game.question, self.game.world
        for form, _ in question.usage if question else ():
            words = form.split()
            if words[: len(typed)] == typed:  # FIGURE and [xN] are not typed as they stand
                yield from (word for word in words[len(typed) :][:1] if not re.fullmatch(r"[A-Z.|]+|\[.*", word))
        if not typed:
            yield from (*self._commands, *corrections.VERBS)
            return
        if typed == ["set"]:
            yield from (*world.setup.info.trackers, *world.data.field_names("rules"))
        elif typed == ["add"]:
            yield from world.data.entries("type")
        elif question and len(typed) == 1:
            forms = (question.typed(option).replace(";", "").split() for option in question.options)
            targets = (words[1] for words in forms if words[:1] == typed and words[1:])
            yield from (target for target in targets if target not in world.figures)
        verbs = [form.split()[0] for form, _ in question.usage] if isinstance(question, Commands) else []
        if verbs and len(typed) == 1 and typed[0] not in (*verbs, *self._commands, *corrections.VERBS):
            yield from verbs  # a figure came first
        figures = world.in_play(self.game.side if typed == ["move"] else None)
        yield from (figure.id if figure.name else figure.at or figure.id for figure in figures)
