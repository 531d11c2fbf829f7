"""The words of the overseer's trees, for its cards: picking them, hiding them, and bringing them into play."""

from collections.abc import Sequence
from statistics import fmean

from opfor.ai.games.level7.plans import Weights
from opfor.ai.games.level7.words import WORDS, evaluator_of
from opfor.ai.search.weights import weights_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, best, require
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.level7.rules import doors, rooms, spawning
from opfor.engine.games.level7.rules.core import is_hunted
from opfor.maps.grid.reach import union_of

_LEADERS = ("cronos-card",)
_A_RED_DIE = 1.4
"""About its worth in black dice."""


def _recruits(world: World, cards: Sequence[str]) -> list[tuple[Figure, int]]:
    return [(spawning.recruit(world, kind), n) for card in cards for kind, n in spawning.spawned_by(world, card)]


def _strength(world: World, cards: Sequence[str]) -> float:
    return float(sum(count * (1 + world.base(recruit, "vitality")) for recruit, count in _recruits(world, cards)))


def _holds_hunted(world: World, cards: Sequence[str]) -> bool:
    return any(is_hunted(world, recruit) for recruit, _ in _recruits(world, cards))


@WORDS.action("open-the-best-room", needs_target=False)
def open_the_best_room(situation: Situation, target: Target | None) -> list[Plan]:
    """Open the room with the strongest enemies near the commandos, but none that holds what they are looking for, or
    that shortens their way out. If it need not, it opens none that is not worth the cost."""
    evaluator, world, stacks = evaluator_of(situation), situation.world, dict(situation.world[rooms.STACKS])
    onward = evaluator.ground.around(evaluator.way_out)

    def merit(option: Option) -> float:
        doorway, room, cost = option.args
        cards, sills = stacks.get(room, ()), doors.doorway_squares(evaluator.ground.board, doorway)
        gives_away = 20 * ("control-panel" in cards or _holds_hunted(world, cards)) + 8 * bool(sills & onward)
        return _strength(world, cards) - gives_away - evaluator.steps(sills) / 4 - int(cost) / 2

    option = max(situation.options("open"), key=merit, default=None)
    if option is None or (situation.question.default and merit(option) <= 0):
        raise Cannot("no room is worth opening")
    return [Plan(option)]


@WORDS.action("send-the-best-stack", needs_target=False)
def send_the_best_stack(situation: Situation, target: Target | None) -> list[Plan]:
    """Keep Dr. Cronos back until he must come, and then as far from the commandos as can be. Send the strongest of the
    other stacks by the passage nearest to them."""
    evaluator, world, stacks = evaluator_of(situation), situation.world, dict(situation.world[rooms.STACKS])

    def merit(option: Option) -> tuple[bool, float]:
        cards, steps = stacks[option.args[0]], evaluator.steps(evaluator.ground.place(option.args[1]))
        prize = _holds_hunted(world, cards)
        return not prize, steps if prize else _strength(world, cards) - abs(steps - 6)

    option = max(require(situation.options("send"), "no stack is due"), key=merit)
    if _holds_hunted(world, stacks[option.args[0]]):
        return [Plan(option, "It can keep that stack back no longer, and sends it far from the commandos.", whole=True)]
    return [Plan(option)]


@WORDS.action("hide-cunningly", needs_target=False)
def hide_cunningly(situation: Situation, target: Target | None) -> list[Plan]:
    """At random, but leaning toward: door markers and strong stacks on the likely way, and what the commandos seek far
    from their start. A stack for Dr. Cronos leans to the strongest."""
    evaluator, world, random = evaluator_of(situation), situation.world, situation.view.random
    ground, bits, stacks = evaluator.ground, evaluator.bits, dict(situation.world[rooms.STACKS])
    start = ground.place("start")
    zones = union_of([ground.place(zone) for zone in world.places("objective-*")])
    goal = ground.place(world.setting("exit_by")) or zones

    def steps(one: int, other: int) -> int:
        return bits.steps(one, other, frozenset()) or 0

    def on_the_way(mask: int) -> float:
        detour = steps(mask, start) + steps(mask, goal) - steps(start, goal) if goal else steps(mask, start) / 2
        return 1 / (1 + max(0, detour) / 4)

    def importance(slot: str) -> float:
        """A room that may hide an objective matters most, and the further the more, since it will be kept for that."""
        room = ground.place(slot)
        return 1 + steps(room, start) / 100 if room & zones else on_the_way(room)

    options = require(situation.options("marker", "stack", "extra"), "nothing is being hidden")

    def leaning(option: Option) -> float:
        slot, *cards = option.args
        if option.do == "marker":
            return on_the_way(doors.doorway_squares(ground.board, slot))
        if not (room := ground.place(slot)):
            return _strength(world, stacks.get(slot, ())) / 10 * any(card in _LEADERS for card in cards)
        if "control-panel" in cards or _holds_hunted(world, cards):
            return steps(room, start) / 10 - 1 + _strength(world, stacks.get(slot, ())) / 20
        if option.do == "extra":
            return _strength(world, cards) / 4 * importance(slot)
        # The rooms are filled in a fixed order, so each takes the stack whose rank matches its own among those left.
        free = [other for other in rooms.slots(world) if other not in stacks and ground.place(other)]
        rank = fmean(importance(other) < importance(slot) for other in free)
        return -2 * abs(rank - fmean(_strength(world, o.args[1:]) < _strength(world, cards) for o in options))

    leanings = [leaning(option) for option in options]
    return [
        Plan(random.choices(options, [evaluator.weights.cunning ** (lean - max(leanings)) for lean in leanings])[0])
    ]


@WORDS.action("pick-the-better-card", needs_target=False)
def pick_the_better_card(situation: Situation, target: Target | None) -> list[Plan]:
    """The stat card with more dice and endurance for its cost, or the cheaper hazard. Only `hard` is so shrewd."""
    require(weights_of(situation.view, Weights()).shrewd, "it would rather vary")
    world = situation.world

    def merit(option: Option) -> float:
        if option.do == "piece":
            return -float(world.data[f"card.{option.args[0]}.cost"])
        line = world.data.stats[option.args[0]]
        dice = (line["black"] + _A_RED_DIE * line["red"]) * line["attacks"] * line["damage"]
        return float(dice * line["vitality"] * line["defense"] / max(1, line["combat_cost"]))

    return [Plan(option) for option in best(situation.options("card", "piece"), lambda o: -merit(o), "no card is due")]
