"""EP Mission 5: the room stacks pour into a hangar, Dr. Cronos among them, while the squad bombs the passages."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, Tally, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Flag, Names
from opfor.engine.games.level7.rules import attacks, core, dashboard, downed, overseer_phase, rooms, spawning
from opfor.engine.games.level7.rules.actions import CommandoAction
from opfor.engine.games.level7.rules.core import COMMANDOS, OVERSEER
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics import positions
from opfor.engine.tactics.choices import Count

mission = Rules()

CRONOS, CRONOS_CARD, BOMBS = "cronos", "cronos-card", "bombs"
CRONOS_BY, WAVE_DISTANCE, MOST_CARRIED = 4, 3, 2
BOMBED = mission.track(Names("bombed", label="Bombed", among=spawning.passages))
SURGE = mission.track(Flag("surge", label="Pool minimum raised"))
_ALL_BOMBED = Flag("all-bombed")
"""In quick play, that the player has reported a bomb marker under every passage."""

mission.note("A handler, a warden or the Dr. Cronos card is added to each room stack.", PRINTED)
mission.note("Those are Dr. Cronos, whom the reserves omit, and the reserves' two handlers and two wardens.", RULING)


class _Bombs(Count):
    def objection(self, names: Sequence[str]) -> str | None:
        overloaded = any(names.count(name) > MOST_CARRIED for name in names)
        return f"a commando carries {MOST_CARRIED} at most" if overloaded else None


def _set_up_with_no_board(draft: Draft) -> None:
    draft.set(overseer_phase.HAS_A_PASSAGE, True)
    challenge = " and a 3 Intelligence challenge" * (core.mode(draft) == core.HARD)
    text = (
        f"Divide the bomb markers among the commandos, {MOST_CARRIED} each at most. For {_bomb_cost(draft)} "
        f"adrenaline{challenge}, a commando puts one under an adjacent enemy passage. No room stack can come by it."
    )
    draft.emit(Noted(text, PRINTED))


def _bomb_cost(world: World) -> int:
    return 1 if core.mode(world) == core.EASY else 2


@mission.report(
    "bombed",
    "Every enemy passage has a bomb marker",
    when=lambda world: world[rooms.STACKS] and not world[_ALL_BOMBED],
    own_phase=True,
)
def _every_passage_is_bombed(draft: Draft) -> None:
    draft.set(_ALL_BOMBED, True)
    draft.emit(Noted("No more room stacks can arrive.", PRINTED))


@mission.at(SET_UP, source=PRINTED, quick=_set_up_with_no_board)
def divide_the_bombs(draft: Draft) -> None:
    """The commandos divide the bomb markers among themselves, two each at most."""

    def question(world: World) -> Count | None:
        team, count = world.on_board(COMMANDOS), world.setting(BOMBS)
        shares = (team * MOST_CARRIED)[:count]
        label = ", ".join(
            f"{world.title(commando)} {shares.count(commando)}" for commando in team if commando in shares
        )
        even = Option(BOMBS, tuple(commando.id for commando in shares), label=label)
        tally = Tally(BOMBS, [(commando.id, world.title(commando), 1, 1) for commando in team], count)
        return _Bombs(BOMBS, COMMANDOS, f"Who carries the {count} bomb markers?", tally, [even]) if shares else None

    carriers = draft.ask(question).args
    for commando in draft.on_board(COMMANDOS):
        draft.mark(commando.id, **{BOMBS: carriers.count(commando.id)})


@mission.action
class Bomb(CommandoAction):
    """A commando with a bomb marker puts it under an adjacent enemy passage, for 2 adrenaline (1 in Easy Mode). In Hard
    Mode that takes a 3 Intelligence challenge."""

    name, source, aim, help = "bomb", PRINTED, "choice", "put a bomb marker under the enemy passage beside it"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return spawning.passages(world)

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if target not in spawning.passages(world):
            return "that is no enemy passage"
        if target in world[BOMBED]:
            return "that passage has a bomb marker"
        return super().impossible(world, figure, target)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if BOMBS not in figure.marks:
            return "it has no bomb marker"
        ground = Ground(world)
        return None if ground.adjacent(figure, ground.place(target)) else "that is not adjacent"

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return _bomb_cost(world)

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"bombs {spawning.point_label(world, target)}"

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        return attacks.CHALLENGE_OUTCOMES if core.mode(world) == core.HARD else {}

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if core.mode(draft) != core.HARD or attacks.challenge(draft, figure.id, "intelligence", 3):
            draft.mark(figure.id, **{BOMBS: max(0, figure.mark(BOMBS) - 1)})
            draft.append(BOMBED, target)
            draft.emit(Noted("Put the bomb marker under the passage.", PRINTED))


mission.note("A bomb bars only room stacks. A commando who fails the challenge keeps the marker.", RULING)


def open_passages(world: World) -> list[str]:
    """The enemy passages that have no bomb marker."""
    return [passage for passage in spawning.passages(world) if passage not in world[BOMBED]]


def _fits(ground: Ground, cards: rooms.Stack, passage: str) -> bool:
    """True if there are enough free spaces near a passage for the enemies on some cards."""
    world = ground.world
    counts = Counter(kind for card in cards for kind, count in spawning.spawned_by(world, card) for _ in range(count))
    sizes = {kind: 4 if world.base(spawning.recruit(world, kind), "large") else 1 for kind in counts}
    needed = sum(min(count, spawning.in_reserve(world, kind)) * sizes[kind] for kind, count in counts.items())
    return needed <= (spawning.Site(passage, WAVE_DISTANCE).mask(ground) & ~ground.filled).bit_count()


def _wave_question(world: World) -> Choose | None:
    left = dict(world[rooms.STACKS])
    due = [slot for slot, cards in left.items() if CRONOS_CARD in cards and world.turn >= CRONOS_BY] or list(left)
    if world.is_quick:
        options = [Option("send", (slot,)) for slot in due if not world[_ALL_BOMBED]]
    else:
        ground, ways = Ground(world), [(slot, passage) for slot in due for passage in open_passages(world)]
        roomy = [(slot, passage) for slot, passage in ways if _fits(ground, left[slot], passage)]
        options = [Option("send", way) for way in roomy or ways]
    if not options:
        return None
    return Choose("wave", OVERSEER, "Which stack, and where?", options, secret=True, step=core.WAVE)


def _a_stack_arrives_in_words(draft: Draft) -> None:
    if answer := draft.answer_to(_wave_question):
        (slot,) = answer.option.args
        way = (
            "farthest from the commandos" if CRONOS_CARD in dict(draft[rooms.STACKS])[slot] else "nearest to a commando"
        )
        heading = f"A room stack comes by the enemy passage with no bomb marker that is {way}"
        rooms.turn_up(draft, slot, spawning.Site("within three spaces of that passage"), heading, enemies_only=True)


@mission.at(core.SPAWN_STEP, source=PRINTED, quick=_a_stack_arrives_in_words)
def a_stack_arrives(draft: Draft) -> None:
    """As each Spawn Enemies step starts, the overseer picks a room stack, and spawns its enemies within three spaces of
    an enemy passage that has no bomb marker. It must pick Dr. Cronos's by round 4."""
    if answer := draft.answer_to(_wave_question):
        slot, passage = answer.option.args
        heading = f"A room stack comes by {spawning.point_label(draft, passage)}"
        rooms.turn_up(draft, slot, spawning.Site(passage, WAVE_DISTANCE), heading, enemies_only=True)
    elif draft[rooms.STACKS]:
        draft.emit(Noted("Every enemy passage has a bomb marker, so no stack can arrive.", PRINTED))


mission.note("A stack costs nothing, and none comes after the fifth. The three spaces are counted by a path.", RULING)


@mission.modify(dashboard.POOL_MINIMUM, "the third stack", source=PRINTED)
def raise_pool_minimum(world: World, figure: Figure, target: Figure | None) -> int:
    """The Crisis Point comes at once. The pool minimum rises to 4 a commando as the third stack's round ends."""
    return max(0, 4 - int(world.setting("pool_minimum"))) * world[SURGE]


@mission.on(Killed, Corrected, source=PRINTED)
def cronos_or_the_squad(draft: Draft, event: Event) -> None:
    """The commandos win by killing Dr. Cronos. The overseer wins if all of them die."""
    if isinstance(event, Killed) and draft.figures[event.figure].type == CRONOS:
        draft.finish(COMMANDOS, "Dr. Cronos is dead.")
    elif downed.dead(draft) == len(core.squad(draft)) > 0:
        draft.finish(OVERSEER, "Every commando is dead.")


mission.note("His death is the commandos' win whatever its cause, since the overseer needs him alive.", RULING)


@mission.at(TURN_END, source=PRINTED)
def _the_round_ends(draft: Draft) -> None:
    if len(draft[rooms.TURNED]) >= 3 and not draft[SURGE]:
        draft.set(SURGE, True)
        draft.emit(Noted(f"The energy pool minimum is now {dashboard.pool_minimum(draft)}.", PRINTED))


# Playing on from a position


@mission.at(positions.CATCH_UP, source=RULING)
def _ask_who_carries_the_bombs(draft: Draft) -> None:
    if not (draft[BOMBED] or any(BOMBS in figure.marks or figure.gone for figure in core.squad(draft))):
        divide_the_bombs(draft)
