"""The Zombie Menace: Sturmzombies of neither side, which each controls when they are nearer to its enemy."""

import math
from collections.abc import Iterable, Sequence

from opfor.engine.core import D6, PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Noted, Placed
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.incursion.rules import forces, sight
from opfor.engine.games.incursion.rules.core import DUE, REINFORCEMENTS, grid, rival, subject_for
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.games.incursion.rules.two_player.turns import MAINTENANCE_END

rules = Rules()

FIRST_ARRIVALS = 2
YOURS = "yours"
"""The mark of a zombie that the player controls. Correcting it changes the zombie's side."""


def sides(world: World) -> list[str]:
    """The two sides in the order of the mission's file, whichever of them the player has taken."""
    return list(IncursionSpec.of(world).muster)


def characters(world: World, side: str) -> list[Figure]:
    return [figure for figure in world.in_play(side) if figure.type != ZOMBIE]


def zombies(world: World) -> list[Figure]:
    return [figure for figure in world.in_play() if figure.type == ZOMBIE]


def distance(world: World, square: str, others: Iterable[str]) -> float:
    """The range from a square to the nearest of `others`, with a diagonal as two. Infinite if there are none."""
    return min((sight.squares_apart(grid(world), square, other) for other in others), default=math.inf)


def roll_off(draft: Draft, purpose: str) -> tuple[str, str]:
    """Roll off until one side wins. Return that side, and the dice in words."""
    (one, other), called = sides(draft), draft.setup.info.called
    first = second = 0
    while first == second:
        first, second = draft.rolls(D6, 2, purpose, detail=f"first for {called(one)}, then for {called(other)}")
    return one if first > second else other, f"{max(first, second)} to {min(first, second)}"


def give_control(draft: Draft, zombie_id: str, side: str) -> None:
    draft.update(zombie_id, side=side)
    draft.mark(zombie_id, **{YOURS: int(side == draft.setup.info.player)})


@rules.at(REINFORCEMENTS, source=PRINTED)
def a_crowd_gathers(draft: Draft) -> None:
    """From turn 2, three Sturmzombies arrive each turn. A die picks the entry of each."""
    if draft.turn >= FIRST_ARRIVALS:
        kinds = [*[ZOMBIE] * draft.setting("arrivals"), *draft[DUE]]
        draft.set(DUE, ())
        forces.arrive_at_random(draft, kinds)


def _keep_for_the_opponent(draft: Draft, *_: Event) -> None:
    """In quick play every zombie is on the opponent's card, which tells the player which of them it is for."""
    for zombie in zombies(draft):
        give_control(draft, zombie.id, draft.setup.info.opponent)


def _settle_by_eye(draft: Draft) -> None:
    _keep_for_the_opponent(draft)
    if zombies(draft):
        text = (
            "Mark the Sturmzombies that are nearer to an enemy model than to any of yours, counting no diagonals: you "
            "move those this turn. At equal distances roll off, once for all that wait at an entry."
        )
        draft.emit(Noted(text, PRINTED))


rules.remind(
    "This card is only for the Sturmzombies that the enemy controls, and their enemies are your models.", ZOMBIE
)


@rules.at(MAINTENANCE_END, source=PRINTED, quick=_settle_by_eye)
def settle_control(draft: Draft) -> None:
    """As the Maintenance Phase ends, each zombie goes to the side whose nearest model is further from it, counting no
    diagonals. At equal distances they roll off, once for all that wait at an entry. Until the next Maintenance Phase
    that side activates it, and may spend CP and cards on it."""
    models = {side: [square_of(draft, f) for f in characters(draft, side)] for side in sides(draft)}
    groups: dict[str, list[str]] = {}
    for zombie in zombies(draft):
        groups.setdefault(zombie.at or zombie.entry, []).append(zombie.id)
    for where, ids in groups.items():
        away = {side: distance(draft, draft.place(where)[0], squares) for side, squares in models.items()}
        if len(set(away.values())) == 1:
            draft.then(_roll_for_control, where, tuple(ids))
            continue
        for zombie_id in ids:
            give_control(draft, zombie_id, max(away, key=away.__getitem__))
    draft.then(_tell_control)


rules.note(
    "Distance to a zombie ignores walls, as any range does. A model that waits to enter counts from its entry. A side "
    "with no model left controls every zombie.",
    RULING,
)


def _roll_for_control(draft: Draft, where: str, ids: Sequence[str]) -> None:
    info = draft.setup.info
    which = f"the Sturmzombie{'s' * (len(ids) > 1)} at {info.place_label(where)}"
    side, dice = roll_off(draft, f"control of {which}")
    draft.emit(Noted(f"Both sides are as near to {which}: {info.called(side)} win the roll, {dice}.", PRINTED))
    for zombie_id in ids:
        if not draft.figures[zombie_id].gone:
            give_control(draft, zombie_id, side)


def _tell_control(draft: Draft) -> None:
    info = draft.setup.info
    for side in sides(draft):
        held = [zombie.at or info.place_label(zombie.entry) for zombie in zombies(draft) if zombie.side == side]
        if held:
            subject, places = subject_for(draft, side), ", ".join(dict.fromkeys(held))
            draft.emit(Noted(f"{subject} control the Sturmzombie{'s' * (len(held) > 1)} at {places}.", PRINTED))


def _is_uncontrolled(world: World, placed: Placed) -> bool:
    figure = world.figures[placed.figure]
    return bool(world[PHASE]) and figure.type == ZOMBIE and figure.side not in sides(world)


@rules.on(Placed, source=RULING, when=_is_uncontrolled, quick=_keep_for_the_opponent)
def adopt(draft: Draft, placed: Placed) -> None:
    """A zombie that a card raises is controlled that turn by whoever played the card. A side cannot attack the zombies
    that it controls."""
    give_control(draft, placed.figure, draft[PHASE])
    zombie, info = draft.figures[placed.figure], draft.setup.info
    draft.emit(Noted(f"{draft.who(zombie)} goes to {info.called(zombie.side)}. If not, correct its token.", RULING))


@rules.on(Corrected, source=RULING, quick=_keep_for_the_opponent)
def _follow_the_table(draft: Draft, corrected: Corrected) -> None:
    player = draft.setup.info.player
    for zombie in zombies(draft):
        give_control(draft, zombie.id, player if YOURS in zombie.marks else rival(draft, player))


@rules.forbid("react", source=PRINTED)
def zombies_are_always_enemies(world: World, figure: Figure, target: str) -> str | None:
    """A model that sees any Sturmzombie cannot go on reaction fire, whoever controls it. It takes no reaction shot at
    one that its own side controls."""
    return "it sees a Sturmzombie" if any(sight.sees(world, figure, zombie.at) for zombie in zombies(world)) else None
