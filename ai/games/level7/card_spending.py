"""The words for the overseer's own decisions with behaviour cards. Each is settled by the books, board or no board."""

from collections.abc import Callable, Sequence
from typing import Any

from opfor.ai.games.level7 import routes
from opfor.ai.games.level7 import spending as spending  # registers "energy-over"
from opfor.ai.games.level7.card_words import Progress, reach
from opfor.ai.games.level7.words import WORDS, evaluator_of
from opfor.ai.trees.vocabulary import ACTION, CONDITION, Cannot, Plan, Situation, Target, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.level7.rules import attacks, dashboard, doors, enemies, quick_activation, rooms, spawning
from opfor.engine.games.level7.rules.core import COMMANDOS, ENERGY, OVERSEER, is_hunted
from opfor.engine.games.level7.rules.dodging import DodgeQuestion
from opfor.engine.games.level7.rules.quick_activation import ADVANCE, ATTACK, HAZARD_SPACE, MOVE, USE


def _name(world: World, piece: str) -> str:
    return str(world.data[f"card.{piece}.name"])


def _leaving(each: int, whom: str) -> str:
    return f" that leaves {each} energy for each enemy {whom}" if each else ""


# Spawning


def _figures_from(world: World, piece: str) -> int:
    return sum(min(count, spawning.in_reserve(world, kind)) for kind, count in spawning.spawned_by(world, piece))


def _spawn(situation: Situation, each: int, rank: Callable[[str, int], Any]) -> list[Plan]:
    """Use the piece that ranks first by its name and price, at the spawn point that is nearest to a commando."""
    world, options = situation.world, [o for o in situation.options(USE) if _figures_from(situation.world, o.args[0])]
    if not world.is_quick:
        evaluator = evaluator_of(situation)
        options.sort(key=lambda option: evaluator.steps(evaluator.bits.mask(world.place(option.args[-1]))))
    nearest = {option.args[0]: option for option in reversed(options)}
    prices = {piece: dashboard.price(world, *option.args) for piece, option in nearest.items()}
    spare = world[ENERGY] - each * len(world.on_board(OVERSEER))
    pieces = require([piece for piece in prices if prices[piece] <= spare], "it cannot spare the energy for a piece")
    return [Plan(nearest[min(pieces, key=lambda piece: (rank(piece, prices[piece]), _name(world, piece)))])]


@WORDS.action("spawn-the-most", "number", needs_target=False)
def spawn_the_most(situation: Situation, target: Target | None, each: int) -> list[Plan]:
    """Of the pieces that leave this much energy for each enemy on the map, use the one that brings the most figures."""
    return _spawn(situation, each, lambda piece, price: (-_figures_from(situation.world, piece), price))


@WORDS.action("spawn-the-dearest", "number", needs_target=False)
def spawn_the_dearest(situation: Situation, target: Target | None, each: int) -> list[Plan]:
    """Of the spawning pieces that leave this much energy for each enemy on the map, use the one that costs the most."""
    return _spawn(situation, each, lambda piece, price: -price)


def _spawning(which: str) -> Callable[[Situation, int], str]:
    return lambda _, each: f"use the {which}{_leaving(each, 'on the map')}, at the spawn point nearest to a commando"


@WORDS.action("refresh-early", needs_target=False)
def refresh_early(situation: Situation, target: Target | None) -> list[Plan]:
    """If a spawning piece is locked, use a piece of the Spawn Enemies step that spawns nothing."""
    world = situation.world
    locked = set(dashboard.pieces(world, dashboard.SPAWNS)).intersection(world[dashboard.STACKED])
    require(any(spawning.spawned_by(world, piece) for piece in locked), "no spawning piece is locked")
    options = [option for option in situation.options(USE) if not spawning.spawned_by(world, option.args[0])]
    return [Plan(require(options, "no such piece is ready")[0])]


@WORDS.action("place-near-or-far", needs_target=False)
def place_near_or_far(situation: Situation, target: Target | None) -> list[Plan]:
    """A hunted figure, a vent or a nest goes as far from the commandos as it can, and anything else as near."""
    question, evaluator = situation.asked(spawning.SpawnSpace, "nothing is being placed"), evaluator_of(situation)
    rings = evaluator.rings[:: -1 if spawning.goes_far(situation.world, question.recruit, question.marker) else 1]
    return [Plan(Option("place", (evaluator.bits.first(routes.nearest(rings, question.spaces) or question.spaces),)))]


@WORDS.action("send-a-stack", needs_target=False)
def send_a_stack(situation: Situation, target: Target | None) -> list[Plan]:
    """Send a random stack by the passage nearest to a commando. Dr. Cronos's comes last, by the farthest."""
    stacks, options = dict(situation.world[rooms.STACKS]), require(situation.options("send"), "no stack is due")
    others = sorted({option.args[0] for option in options if "cronos-card" not in stacks[option.args[0]]})
    slot = situation.view.random.choice(others) if others else options[0].args[0]
    ways = [option for option in options if option.args[0] == slot]
    if ways[1:]:
        evaluator = evaluator_of(situation)
        ways.sort(key=lambda way: evaluator.steps(evaluator.ground.place(way.args[1])), reverse=not others)
    return [Plan(ways[0])]


@WORDS.action("open-the-nearest-room", needs_target=False)
def open_the_nearest_room(situation: Situation, target: Target | None) -> list[Plan]:
    """Open the door nearest to a commando. A room with an objective zone or the exit is opened only if one must be."""
    options = require(situation.options("open"), "no room can be opened")
    if situation.world.is_quick:
        return [Plan(options[0])]
    world, evaluator = situation.world, evaluator_of(situation)
    plain = [o for o in options if o.args[1] in rooms.slots(world) and not rooms.takes_an_extra(world, o.args[1])]
    options = require(plain if situation.question.default else plain or options, "they seek every such room")
    return [Plan(min(options, key=lambda o: evaluator.steps(doors.doorway_squares(evaluator.ground.board, o.args[0]))))]


# Activating


def _waiting(world: World) -> list[Figure]:
    return [enemy for enemy in world.on_board(OVERSEER) if enemy.id not in world[enemies.DONE]]


def _activate(situation: Situation, figures: Sequence[Figure], progress: Progress) -> list[Plan]:
    """On a board, activate the one of some figures that is nearest to a commando."""
    evaluator = evaluator_of(situation)
    enemy = min(figures, key=lambda figure: (evaluator.steps(under := evaluator.ground.under(figure)), under))
    return [Plan(Option("activate", (enemy.id,)), memo=progress.memo(situation.view))]


def _can_move(world: World, keep: int = 0) -> list[Figure]:
    return [
        e for e in _waiting(world) if enemies.activation_cost(world, e, combat=False) <= max(0, world[ENERGY] - keep)
    ]


@WORDS.action("move-the-hunted", needs_target=False)
def move_the_hunted(situation: Situation, target: Target | None) -> list[Plan]:
    """Activate the figures that the commandos need dead."""
    world = situation.world
    hunted = require([enemy for enemy in _can_move(world) if is_hunted(world, enemy)], "no hunted figure can move")
    if world.is_quick:
        return [Plan(Option(MOVE, (world.kind(hunted[0]),)))]
    return _activate(situation, hunted, Progress.of(situation.view))


def _the_hunted(situation: Situation) -> str:
    recruits = (situation.world.new_figure(kind) for kind in situation.world.setup.info.roster)
    names = [situation.world.title(recruit) for recruit in recruits if is_hunted(situation.world, recruit)]
    return f"move {' and '.join(require(names, 'nobody is hunted'))}"


def _next_to_attack(world: World, had: Sequence[str], each: int, sign: int) -> tuple[str, str]:
    """Return the type that is next to attack, and the boost for its first attacker or else ""."""
    left = [enemy for enemy in _waiting(world) if world.kind(enemy) not in had]
    costs = {enemy.id: enemies.activation_cost(world, enemy, combat=True) for enemy in left}
    able = require([enemy for enemy in left if costs[enemy.id] <= world[ENERGY]], "no other type can attack")
    first = min(able, key=lambda enemy: (sign * costs[enemy.id], world.title(enemy)))
    spare = world[ENERGY] - max(costs[first.id], each * len(left))
    boosts = (piece for piece in dashboard.unlocked(world, dashboard.BOOST) if dashboard.price(world, piece) <= spare)
    return world.kind(first), min(boosts, key=lambda p: (-dashboard.price(world, p), _name(world, p)), default="")


def _attack_by_type(situation: Situation, each: int, sign: int) -> list[Plan]:
    world, progress = situation.world, Progress.of(situation.view)
    if world.is_quick:
        kind, boost = _next_to_attack(world, world[quick_activation.HAD_THEIR_ATTACK], each, sign)
        return [Plan(Option(ATTACK, (kind, boost) if boost else (kind,)))]
    require(not progress.moving, "the attacks are over")
    while True:
        alike = (enemy for enemy in _waiting(world) if (world.kind(enemy),) == progress.had[-1:])
        if able := [enemy for enemy in alike if reach(situation, enemy, progress.boosts(situation.view, enemy))]:
            return _activate(situation, able, progress)
        kind, boost = _next_to_attack(world, progress.had, each, sign)
        progress = Progress((*progress.had, kind), boost)


@WORDS.action("attack-cheapest-first", "number", needs_target=False)
def attack_cheapest_first(situation: Situation, target: Target | None, each: int) -> list[Plan]:
    """Attack type by type, the cheapest first. A type's first attacker takes the dearest boost that leaves this much
    energy for each enemy that has yet to attack."""
    return _attack_by_type(situation, each, 1)


@WORDS.action("attack-dearest-first", "number", needs_target=False)
def attack_dearest_first(situation: Situation, target: Target | None, each: int) -> list[Plan]:
    """Like attack-cheapest-first, but the type whose combat activation costs the most goes first."""
    return _attack_by_type(situation, each, -1)


def _attacking(first: str) -> Callable[[Situation, int], str]:
    return lambda _, each: (
        f"attack with each type in turn, the {first} to activate first, and then by name. "
        f"A type's first attacker takes the dearest boost{_leaving(each, 'whose type has not finished')}"
    )


@WORDS.action("use-a-hazard", "number", needs_target=False)
def use_a_hazard(situation: Situation, target: Target | None, each: int) -> list[Plan]:
    """Use a hazard that leaves this much energy for each enemy that has not acted, where it catches most commandos."""
    world = situation.world
    spare = world[ENERGY] - each * len(_waiting(world))
    pieces = [piece for piece in dashboard.ready(world, dashboard.HAZARD) if dashboard.price(world, piece) <= spare]
    require(pieces and not Progress.of(situation.view).moving, "it cannot spare the energy for a hazard")
    if world.is_quick:
        return [Plan(Option(USE, (pieces[0],)))]
    ground = evaluator_of(situation).ground
    targets = [figure for figure in world.on_board() if attacks.is_target(world, figure)]
    near = {
        side: [ground.around(ground.under(figure)) for figure in targets if figure.side == side]
        for side in (COMMANDOS, OVERSEER)
    }

    def caught(square: str) -> tuple[int, int]:
        commandos, own = (sum(bool(mask & ground.bits.bit[square]) for mask in masks) for masks in near.values())
        return -commandos, own

    squares = [square for mask in near[COMMANDOS] for square in ground.bits.squares(mask & ground.revealed)]
    square = min(require(squares, "it would catch nobody"), key=lambda at: (caught(at), ground.bits.bit[at]))
    return [Plan(Option(USE, (pieces[0], square)))]


def _a_hazard(situation: Situation, each: int) -> str:
    require(dashboard.pieces(situation.world, dashboard.HAZARD), "the dashboard has no hazard")
    return f"use a hazard{_leaving(each, 'that has not acted')}, at {HAZARD_SPACE}"


@WORDS.action("move-the-rest", "number", needs_target=False)
def move_the_rest(situation: Situation, target: Target | None, keep: int) -> list[Plan]:
    """Move the enemies that have not acted, with all but this much of the pool."""
    movers = require(_can_move(situation.world, keep), "it cannot spare the energy for a move")
    if situation.world.is_quick:
        return [Plan(Option(ADVANCE, (str(min(keep, situation.world[ENERGY])),)))]
    return _activate(situation, movers, Progress(moving=True))


# Dodging


def _attacked(situation: Situation) -> Figure | None:
    return situation.question.target if isinstance(situation.question, DodgeQuestion) else None


@WORDS.condition("attack-on", "figure", "...", says=("the attack is on {}", "the attack is not on {}"))
def attack_on(situation: Situation, *names: str) -> bool:
    """A commando is attacking an enemy with one of these types or ids."""
    return bool((enemy := _attacked(situation)) and is_one_of(enemy, names))


@WORDS.condition(
    "attack-on-the-hunted",
    says=("the attack is on a figure that you must kill to win", "the attack is on no figure that you must kill"),
)
def attack_on_the_hunted(situation: Situation) -> bool:
    """A commando is attacking an enemy that the commandos win by killing."""
    return bool((enemy := _attacked(situation)) and is_hunted(situation.world, enemy))


@WORDS.action("dodge", needs_target=False)
def dodge(situation: Situation, target: Target | None) -> list[Plan]:
    """Use the Dodge."""
    if not _attacked(situation):
        raise Cannot("nobody is attacking")
    return [Plan(situation.question.options[0])]


_SENTENCES: dict[str, str | Callable[..., str]] = {
    "spawn-the-most": _spawning("piece with the most figures (then the cheapest, then by name)"),
    "spawn-the-dearest": _spawning("dearest spawning piece (then by name)"),
    "refresh-early": "use Accelerated Response, if a spawning piece is locked",
    "place-near-or-far": (
        "put a vent, a nest or a figure that you must kill as far from the commandos as it can go, and anything else "
        "as near"
    ),
    "send-a-stack": (
        "send a random stack by the passage nearest to a commando. Keep Dr. Cronos's for round 4, and send it by the "
        "farthest"
    ),
    "open-the-nearest-room": "open the door nearest to a commando, to a room with no objective zone and no exit",
    "move-the-hunted": _the_hunted,
    "attack-cheapest-first": _attacking("cheapest"),
    "attack-dearest-first": _attacking("dearest"),
    "use-a-hazard": _a_hazard,
    "move-the-rest": "move those that have not acted, but keep {} energy",
    "dodge": "use Dodge",
}
for _word, _sentence in _SENTENCES.items():
    WORDS.on_card(ACTION, _word, _sentence, by_the_books=True)
for _word in ("energy-over", "attack-on", "attack-on-the-hunted"):
    WORDS.on_card(CONDITION, _word, by_the_books=True)
