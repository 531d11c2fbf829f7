"""Arranging a position by hand. Its text holds all that the player has said, and the rest is filled in afresh."""

from typing import NamedTuple

from opfor.app.service import positions
from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.app.service.turn import Turn, play_opponent
from opfor.engine.content.filling_in import filled_in, is_one_of_a_kind, named_figures, set_up
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.content.overrides import Settings
from opfor.engine.content.positions import Position, lay_out, opponent_to_act, parse_position, stages
from opfor.engine.core import Draft, Figure, Mode, World, later
from opfor.engine.core.chance import AppDice
from opfor.engine.core.draft import Run, Stop, Wait
from opfor.engine.core.events import Warned
from opfor.engine.core.figures import ACTIVATED
from opfor.engine.core.rules import DEPLOYMENT, SET_UP
from opfor.engine.core.state import Recorder, State
from opfor.engine.core.trackers import RESUME_AT
from opfor.engine.core.world import IN_PLAY
from opfor.engine.tactics import corrections
from opfor.engine.tactics.positions import GOES_FIRST, is_note
from opfor.maps.errors import InputError
from opfor.maps.formats.files import parse_toml
from opfor.maps.names import pick


class Arrangement(NamedTuple):
    """A position, the world that it gives, and that world with what it leaves out filled in."""

    position: Position
    given: World
    whole: World
    notices: list[str]

    @property
    def text(self) -> str:
        return positions.as_text(self.given, with_board=False)


def read(text: str, seed: int = 0) -> Arrangement:
    """The arrangement in a position's text. It is on the mission's own board, and the text can name no file."""
    position = parse_position(parse_toml(text))
    given, warnings = lay_out(position, positions.prepare(position, Mode.POSITION))
    whole, notices = filled_in(given, seed)
    return Arrangement(position, given, whole, warnings + notices)


def begin(mission: Mission, *, empty: bool, map_number: int = 1, settings: Settings = ()) -> Arrangement:
    """A position in the first turn: with no figure but the mission's neutrals, or as the standard policies set up."""
    position = Position(mission, {"map": map_number, "phase": mission.info.player})
    blank, _ = lay_out(position, positions.prepare(position, Mode.POSITION, settings=settings))
    if empty:
        return _arranged(blank.with_figures(filled_in(blank)[0].figures))
    start = set_up(blank.setup, blank.board, AutoPlayer(seats_for(mission, {}), 0).answer, SET_UP, DEPLOYMENT)
    # Kits and stat cards were chosen by a policy, and not by the player. A trooper's stats are all that it is.
    own = start.figures.keys() if mission.game.armies else {member.id for member in mission.force}
    figures = {
        name: figure._replace(stats={}) if figure.side == mission.info.player and name not in own else figure
        for name, figure in start.figures.items()
    }
    notes = {name for name, tracker in mission.rules.trackers.items() if is_note(tracker)}
    notes -= {*mission.game.set_up_choices, *filled_in(blank)[0].values}
    return _arranged(
        blank.with_figures(figures).with_values({name: start.values[name] for name in notes & {*start.values}})
    )


def corrected(old: Arrangement, text: str) -> Arrangement:
    """The arrangement after a correction. No rule reacts, since it is not something that happens in the game."""
    world = old.whole
    correction = corrections.read(world.seen_by(world.setup.info.player), text)
    if correction.do in ("result", "concede"):
        raise InputError("a position has no result.")
    draft = Draft(Run(State(world, (later(Draft.reach, ""),)), AppDice(0), Recorder()))
    if correction.do == "remove":
        draft.forget(*correction.args)
    else:
        try:
            world.rules.corrections[correction.do](draft, *correction.args)
        except (Stop, Wait):
            raise InputError("that takes a decision in the game. Play on, and report it there.") from None
    for name in draft.figures.keys() - world.figures.keys():
        _name(draft, draft.figures[name])
    after = _arranged(_with_changes(old, draft.frozen()))
    return after._replace(notices=[*(e.text for e in draft.events if isinstance(e, Warned)), *after.notices])


def at_stage(old: Arrangement, phase: str) -> Arrangement:
    """The arrangement with play to go on from another stage of the turn."""
    stage = pick("phase", phase, stages(old.position.mission))
    return _arranged(old.given.with_values({RESUME_AT.name: stage, GOES_FIRST.name: ""}))


def enemy_turn(old: Arrangement, policy: str, seed: int) -> tuple[Turn, Arrangement]:
    """What the opponent does now, and the arrangement after it, in which every figure may act again."""
    played = play_opponent(opponent_to_act(old.whole), policy, seed)
    shown, figures = set(played.after.setup.info.marks) - {ACTIVATED}, {}
    for name, figure in played.after.figures.items():
        had = old.whole.figures[name].marks if name in old.whole.figures else {}
        figures[name] = figure._replace(marks={k: v for k, v in figure.marks.items() if k in shown or k in had})
    passing = mission_of(old.whole).game.phase_trackers
    values = {name: value for name, value in played.after.values.items() if name not in passing}
    after = World(old.whole.setup, played.after.data, figures, {**old.whole.values, **values}, played.after.closed)
    return played, _arranged(_with_changes(old, after))


def _arranged(given: World) -> Arrangement:
    return read(positions.as_text(given, with_board=False))


def _with_changes(old: Arrangement, after: World) -> World:
    """The given world with the figures and doors of a later one, and the shown trackers that differ in it."""
    info = after.setup.info
    shown = (name for name in (*info.trackers, IN_PLAY.name) if info.may_see(info.player, name))
    changed = {name: after.values[name] for name in shown if after.values.get(name) != old.whole.values.get(name)}
    cards = [played for played in after[IN_PLAY] if not played[1] or played[1] in after.figures]
    values = {**old.given.values, **changed, IN_PLAY.name: tuple(cards)}
    figures = {
        name: f
        for name, f in after.figures.items()
        if not f.gone or is_one_of_a_kind(f) or name in {on for _, on, _ in cards}
    }
    return World(after.setup, after.data, figures, values, after.closed)


def _name(draft: Draft, added: Figure) -> None:
    """Make a new figure the mission's own one of that type, if one is missing, since rules know those by their ids."""
    missing = (f for f in named_figures(draft) if draft.kind(f) == draft.kind(added) and f.id not in draft.figures)
    if own := next(missing, None):
        draft.forget(added.id)
        draft.put(added._replace(id=own.id, name=own.name or added.name))
