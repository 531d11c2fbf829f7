"""What a game gives the engine. A package registers one under the entry point group `opfor.games`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from opfor.engine.content.armies import Armies
from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.core import Draft, Figure, Option, Question, Rules, Setup, World
from opfor.engine.core.data import Data, Fact, Field
from opfor.engine.core.state import Step
from opfor.engine.core.trackers import PHASE
from opfor.engine.tactics import effects
from opfor.engine.tactics.commands import Forecast
from opfor.engine.tactics.positions import END, START
from opfor.maps.board import Board
from opfor.maps.errors import InputError
from opfor.maps.formats.files import read_toml

Lines = Sequence[tuple[str, str | None]]
"""Lines of a briefing, each with its source."""
Migration = Callable[[dict[str, Any]], None]
"""Rewrites a stored world, or a change to one, for the next version of a game's rules."""


class Terms(NamedTuple):
    """A game's words and tokens. `MissionInfo` describes each."""

    turn: str = "turn"
    wound: tuple[str, str] = ("wound", "wounds")
    plural: bool = True
    facing: bool = True
    base: str = ""
    marks: Mapping[str, str] = {}
    underfoot: Sequence[str] = ()
    single_marks: Mapping[str, str] = {}
    counted: Sequence[str] = ()
    rolls: Mapping[str, str] = {}
    decks: Mapping[str, str] = {}
    confirms: bool = True


class Calculator(NamedTuple):
    """A game's odds calculator. `work` takes the `inputs` as keywords, and returns the chances named in `outputs`."""

    help: str
    inputs: Mapping[str, Field]
    work: Callable[..., Mapping[str, float]]
    outputs: Mapping[str, str]
    optional: bool = False
    """True if `work` is given None for an input that is left out, and says itself which it needs."""
    explain: Callable[..., Iterable[str]] = lambda **_: ()
    """Takes the inputs too, and gives the lines that are printed above the chances."""


class Game(ABC):
    """A game. Its `package` holds `data/*.toml`, `boards/*.toml` and `missions/*.toml`.

    A mission's hooks are the `Rules` named `mission` in the module beside its file, if there is one.
    """

    id: str
    title: str
    package: str
    sides: Mapping[str, str]
    """Each side's id and label."""
    rules: Rules
    health: str
    """The stat that says how many wounds kill."""
    migrations: Sequence[Migration] = ()
    """A migration for each change to how the rules store a world, oldest first."""
    edition = 1
    """The version of its rules, counted by `migrations` from 1, with which today's edition of the game began."""
    spec: type[MissionSpec] = MissionSpec
    number = 1000
    """Its place in lists of games. The first game gives the commands their defaults."""
    board_kind = "grid"
    terms = Terms()
    steps: tuple[str, ...] = ()
    """The kinds of decision that the opponent makes, where there is more than one. A tree may be for one of them."""
    campaign = ""
    """The title of its campaign, if its missions' files make one."""
    calculator: Calculator | None = None
    """What `opfor odds` works out for this game."""
    armies: Armies | None = None
    """Its army lists, if players bring them."""
    parts: str = ""
    """The section whose entries "TYPE-1", "TYPE-2" and so on belong to a type, and are copied with it."""

    @abstractmethod
    def play_turn(self, draft: Draft) -> None:
        """The step that plays one whole turn, for every side."""

    @abstractmethod
    def opponent_turn(self, draft: Draft) -> None:
        """The step that a position plays: the opponent's next turn, reaction or order."""

    def complete_mission(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        """A mission's file, with whatever the game's missions all share filled in."""
        return document

    def complete_facts(self, spec: Any, name: str, data: Data) -> Mapping[str, Fact]:
        """The facts that follow from a new game's settings, such as the army lists that they name."""
        return {}

    def complete_position(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        """A position's file, with the game's own shorthands spelt out, and migrated if it is of an earlier format."""
        return document

    def migrate_numbers(self, tables: Mapping[str, Any], general: Mapping[str, Any]) -> Mapping[str, Any]:
        """Some tables of an owner's data file, as today's rules name them. They are laid over the `general` ones."""
        return tables

    def migrate_facts(self, facts: Mapping[str, Fact]) -> Mapping[str, Fact]:
        """The facts in a log's header, as today's rules name them."""
        return facts

    def migrate_types(self, names: Sequence[str]) -> Mapping[str, Fact]:
        """The facts of those types that an owner's mission names and that only an earlier format had."""
        return {}

    def take_up(self, turn: Sequence[World]) -> Step | None:
        """The step that finishes a turn which was logged before the `edition`, from each of its worlds so far.

        With None, today's rules are led through the turn's answers, as after a smaller change.
        """
        return None

    def rules_for(self, spec: Any, special_rules: Rules) -> Rules:
        """All the rules of a mission. A game with several kinds of mission picks the core rules here."""
        return self.rules + special_rules

    def add_mission_terrain(self, spec: Any, board: Board) -> Board:
        """The board with whatever a mission always puts on it."""
        return board

    def bring_in(self, draft: Draft, kind: str, copies: int, entry: str) -> None:
        """The step that brings figures by a place or, with none, as the game's arrivals usually come."""
        if not entry:
            effects.resolve_as(draft, "An arrival", {"do": "spawn", "type": kind, "count": copies}, "")
        for _ in range(copies if entry else 0):
            draft.spawn(kind, at=draft.place(entry)[0])

    def check_board(self, world: World) -> list[str]:
        """The game's own reasons that the board of an empty world is not fit for its mission."""
        return []

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        """The game's own lines for a mission's briefing, by the title of their section."""
        return {}

    def profile(self, world: World, figure: Figure) -> Sequence[tuple[str, str]]:
        """What a player may look up about a figure, as labels and their texts. `world` is that player's view."""
        return ()

    def forecasts(self, question: Question, option: Option) -> Sequence[Forecast]:
        """The odds of the rolls that a legal answer would lead to, from what the side that answers may know."""
        return ()

    def map_in_use(self, setup: Setup) -> int | None:
        """The index of the one map that a game would use, if a mission's maps are alternatives that the game picks."""
        return None

    # For the owner's own figures and cards

    def may_copy(self, data: Data, section: str, entry: str) -> bool:
        """True if the rules could bring a copy of an entry into play, so that the forms offer to make one."""
        return False

    def most_in_deck(self, data: Data, card: str) -> int:
        """How many copies of a card the owner may put in a mission's deck. 0 for one that is not drawn from it."""
        return 0

    def replaceable(self, spec: Any, data: Data, section: str, entry: str) -> Mapping[str, str]:
        """What an own entry may take the place of in a mission: each id, with its name. `Data.in_use` applies it."""
        return {}

    def may_join(self, spec: Any, data: Data, kind: str) -> bool:
        """True if figures of an own type may be added to the force that a mission sets out."""
        return False

    down_mark = ""
    """The mark of a figure that is still on the board but out of the fight, such as an unconscious one."""

    card_die = ""
    """When the die for its behaviour cards is rolled, if not once a turn for each card."""
    neutrals_have_cards = False
    """True if the opponent's behaviour cards also give orders to neutral figures."""

    def may_skirmish(self, data: Data, kind: str) -> bool:
        """True if a skirmish's form offers a type of figure."""
        return True

    # For positions
    stages: tuple[str, ...] = ()
    """The game's own stages of a turn that play can go on from, besides the start, a side's phase and the end."""
    order_varies = False
    """True if either side may have the first phase of a turn."""
    set_up_choices: tuple[str, ...] = ()
    """The trackers that its set-up chooses or draws. A position that leaves one out does not get it from there."""
    phase_trackers: tuple[str, ...] = ()
    """The trackers that belong to whichever side is acting, so that one side's value is not left for the other."""
    map_setting = ""
    """The setting that chooses among a mission's maps, if one does."""
    absences: tuple[str, ...] = ()
    """Its own ways for a figure to be `gone`."""

    def resume_turn(self, draft: Draft, stage: str) -> None:
        """The step that plays the rest of a turn, from one of its stages but the end."""
        draft.then(self.play_turn)

    def stage_of(self, turn: Sequence[World]) -> tuple[str, str]:
        """The stage that a turn has reached, and the side that had its first phase, from each of its worlds so far."""
        first = next((world[PHASE] for world in turn if world[PHASE]), "")
        had, info = {world[PHASE] for world in turn}, turn[-1].setup.info
        due = [side for side in (info.player, info.opponent) if side not in had]
        return turn[-1][PHASE] or (next(iter(due), END) if first else START), first

    # For shared logs
    deals = 100
    """How many fresh deals of its secrets are tried, in search of one that fits all that was seen in the last turn."""

    def can_restart_at(self, world: World) -> bool:
        """True if a shared game goes on from this world as from a position, because no deal would fit its turn."""
        return False

    # For policies

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        return figure.at is not None and world.board.sees(figure.at, location, world.closed)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        """An order that takes the figure as far as it can go now toward the nearest of the locations."""
        return None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        """The chance that one attack deals no wound, one wound, and so on."""
        return [1.0]

    def can_be_won_unaided(self, world: World) -> bool:
        """False if the player wins by reporting something that OpFor does not follow, so that no policy can."""
        return not any(event.word and event.points for event in MissionSpec.of(world).event)

    # Files

    @cached_property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    @cached_property
    def skirmish(self) -> Mapping[str, Any]:
        """Its `skirmish.toml`: the mission that a skirmish is `like`, and what the form for one starts with."""
        if not (path := self.folder / "skirmish.toml").exists():
            raise InputError(f"{self.title} has no skirmish, so a mission of your own needs 'like' and a [board].")
        return read_toml(path)

    @cached_property
    def data(self) -> Data:
        data = Data({}, {})
        for path in sorted((self.folder / "data").glob("*.toml")):
            data = data.with_bundled(read_toml(path))
        return data
