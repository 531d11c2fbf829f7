"""The opponent's next turn in a position."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from opfor.ai.own_trees import check_own_trees
from opfor.ai.policy import Policy
from opfor.ai.seats import STANDARD
from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.app.service.narration import ORDER, Passage, narrate
from opfor.app.service.positions import load_turn
from opfor.app.service.setups import BoardChoice
from opfor.engine.content.mission import mission_of
from opfor.engine.content.overrides import Settings
from opfor.engine.core import Figure, World
from opfor.engine.core.events import Acted, Decided, Event
from opfor.engine.core.figures import DEAD
from opfor.engine.core.state import Recorder, State, Step
from opfor.engine.tactics.actions import actions_in
from opfor.maps.errors import located


class Turn(NamedTuple):
    before: World
    after: World
    passages: list[Passage]
    orders: list[dict[str, Any]]
    """Every opposing figure in the order it acted, as `opfor turn --json` prints it."""
    faults: list[str]
    """Where the policy raised or answered illegally, so that the standard one took over."""


class _Listener(Recorder):
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.last_seen: dict[str, Figure] = {}

    def stepped(self, step: Step, before: World, after: World, events: Sequence[Event]) -> None:
        self.events += events
        self.last_seen |= {figure.id: figure for figure in (*before.on_board(), *after.on_board())}


def play_turn(
    position: str | Path,
    *,
    policy: str | Policy = STANDARD,
    seed: int = 0,
    rolls: Iterable[int] = (),
    side: str | None = None,
    board: BoardChoice | None = None,
    settings: Settings = (),
) -> Turn:
    """Play the opponent's turn in a position file. `rolls` are used in order, and then the seed takes over.

    `side` (the player's), `board` and `settings` replace the file's own.
    """
    state = load_turn(position, side=side, board=board, settings=settings)
    return play_opponent(state, policy, seed, rolls, position)


def play_opponent(
    state: State, policy: str | Policy, seed: int = 0, rolls: Iterable[int] = (), where: str | Path = "The position"
) -> Turn:
    """Play the steps of a position's state. An error that the rules raise begins with `where`."""
    check_own_trees((before := state.world).setup)
    info, listener, faults = before.setup.info, _Listener(), list[str]()
    seats = seats_for(mission_of(before), {info.opponent: policy})
    with located(where):
        after = AutoPlayer(seats, seed, rolls=rolls, on_fault=faults.append).finish_turn(state, listener)
    acted: dict[str, list[Passage]] = {}
    for passage in (told := narrate(listener.events, before, idle=True)):
        if passage.kind == ORDER:
            acted.setdefault(passage.figure, []).append(passage)
    # A figure may have an order in each of several steps. It is said to hold only if it did nothing in any.
    acted = {name: [passage for passage in own if not passage.idle] or own[:1] for name, own in acted.items()}
    passages = [p for p in told if p.kind != ORDER or any(p is kept for kept in acted[p.figure])]
    ended = [event.why for event in listener.events if isinstance(event, Decided) and event.answer == "end"]
    sides = {name: after.figures[name].side for name in {**acted, **before.figures}}
    third = {name for name, own in acted.items() if own[0].acts and sides[name] != info.player}
    opposing = [name for name, side in sides.items() if side == info.opponent or name in third]
    orders = []
    for name in opposing:
        figure, own = after.figures[name], acted.get(name, [])
        seen = listener.last_seen.get(name, figure)
        idle = "It was killed before it could act." if figure.gone else ended[-1] if ended else "It was given no order."
        order = {
            "figure": name,
            "at": figure.at or seen.at,
            "facing": figure.facing,
            "alive": figure.gone != DEAD,
            "why": " ".join(dict.fromkeys(passage.why for passage in own if passage.why)) or idle,
            "text": " ".join(passage.text for passage in own),
            "sources": list(dict.fromkeys(source for passage in own for source in passage.sources)),
            "ties": [tie for passage in own for tie in passage.ties],
            "actions": [_action(after, act) for passage in own for act in passage.acts],
        }
        orders.append(order)
    return Turn(before, after, passages, orders, list(dict.fromkeys(faults)))


def _action(world: World, act: Acted) -> dict[str, str]:
    if act.at and act.at != act.origin:
        return {"do": "move", "to": act.at}
    aim = action.aim if (action := actions_in(world).get(act.do)) else ""
    key = {"figure": "target", "square": "at", "facing": "facing"}.get(aim)
    return {"do": act.do, **({key: act.target} if key else {})}
