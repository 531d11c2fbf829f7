"""Games in which the player sets numbers to the least and the most that `set` accepts."""

from opfor.ai.loading import seat_for
from opfor.ai.playbook import look_ahead
from opfor.ai.seats import Seats
from opfor.engine.core import World
from opfor.engine.core.chance import AppDice
from opfor.engine.core.state import Recorder, State
from opfor.engine.core.steps import advance
from opfor.engine.core.trackers import Counter
from opfor.engine.tactics import corrections
from opfor.maps import InputError


def ranges(world):
    """Each number that `set` takes, with its least and its most. The turn is left out, since it would end the game."""
    data, fields = world.data, {}
    for key in data.facts:
        if data.source(key) and key.rpartition(".")[2] in data.field_names(key.partition(".")[0]):
            fields[key.partition(".")[2]] = data.field(key)
    for figure in world.on_board():
        fields |= {f"{figure.id}.{stat}": data.field(f"type.{stat}") for stat in data.field_names("type")}
    found = {name: (field.low, field.high) for name, field in fields.items() if field.kind == "number"}
    found |= {name: ("0 0", f"{field.high} {field.high}") for name, field in fields.items() if field.kind == "faces"}
    found |= {f"{f.id}.{mark}": (0, 99) for f in world.on_board() for mark in ("wounds", *world.setup.info.marks)}
    counters = (tracker for tracker in world.rules.trackers.values() if isinstance(tracker, Counter))
    return found | {counter.name: (counter.low, counter.high) for counter in counters if counter.name != "turn"}


def play_with(mission, strength, seed, lines, turns=2):
    """Play some turns. `lines(world)` gives the corrections that are typed at the player's first question of turn 1.

    A policy that raises or answers illegally fails the game. The result is the last pause, and the lines accepted.
    """
    player, opponent = mission.info.player, mission.info.opponent
    policy = look_ahead(mission, opponent, budget=1) if strength == "hard" else strength
    seats = {player: seat_for("standard", mission, player), opponent: seat_for(policy, mission, opponent)}
    policies, dice, waiting, typed = Seats(seats, seed), AppDice(seed), [], []

    def answerer(question, draft):
        if question.side == player and draft.turn:
            if not typed:
                waiting.extend(lines(draft))
            while waiting:
                try:
                    correction = corrections.read(draft, line := waiting.pop(0))
                except InputError:
                    continue
                typed.append(line)
                return correction
        return dice(question, draft) or policies(question, draft)

    return advance(State(World.blank(mission.setup())), answerer, Recorder(), last_turn=turns), typed
