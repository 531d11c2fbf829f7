"""Words for what the missions ask of a model. A task gives an action that does it, and a target to head for."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from opfor.ai.games.incursion.glance.attacks import aimed
from opfor.ai.games.incursion.glance.moves import NEAREST_ENEMY, move, nearest_enemy, nearest_of
from opfor.ai.games.incursion.glance.spending import ANY_CP, budget, is_printed, plan, with_cp
from opfor.ai.games.incursion.pursuit import mover_of
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, CONDITION, TARGET, Cannot, Plan, Situation, Target, require
from opfor.ai.trees.words import place
from opfor.engine.core import Figure, World
from opfor.engine.games.incursion.missions import all_that_glitters as glitters
from opfor.engine.games.incursion.missions import blitz, hit_the_button, hive, hold_the_line, make_it_glow
from opfor.engine.games.incursion.missions import let_the_mecha_in as mecha
from opfor.engine.games.incursion.missions import things_that_go_boom_in_the_night as boom
from opfor.engine.games.incursion.rules.actions import exit_squares
from opfor.engine.games.incursion.rules.attacks import LAUNCH
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE
from opfor.engine.games.incursion.rules.movement import acts_of, square_of, steps_to_squares
from opfor.engine.games.incursion.rules.special.items import PICK_UP
from opfor.engine.tactics.actions import actions_in, why_not

_PINGER, _GOLD = hit_the_button.PINGER, glitters.GOLD


class Task(NamedTuple):
    line: str
    """What the card says, with `{}` for where."""
    actions: tuple[str, ...]
    """It is done by the first of these that the rules allow."""
    where: str
    """Where it is done, in words that need no books."""
    spots: Callable[[World, Figure], Iterable[str]]
    """The places or the squares at which it is still to be done."""
    able: Callable[[World, Figure], object] = lambda *_: True
    named: bool = False
    """True if a card that is dealt names the places."""
    beside: bool = False
    """True if it is done from the next square."""
    from_afar: bool = False
    """True if it is an attack, made from where the model stands."""

    def left(self, situation: Situation) -> list[str]:
        return (
            list(self.spots(situation.world, situation.figure)) if self.able(situation.world, situation.figure) else []
        )

    def squares(self, situation: Situation) -> list[str]:
        return [square for spot in self.left(situation) for square in situation.world.place(spot)]

    def in_words(self, situation: Situation) -> str:
        require(self.able(situation.world, situation.figure), "that is not for it")
        if is_printed(situation):
            return self.where
        labels = [
            situation.world.setup.info.place_label(spot) for spot in require(self.left(situation), "none is left")
        ]
        if not self.named or len(labels) == 1:
            return labels[0] if self.named else self.where
        *others, last = (label.rpartition(" ")[2] for label in labels)
        kind = labels[0].rpartition(" ")[0]
        return f"the {'nearest' if others[1:] else 'nearer'} of {kind}s {', '.join(others)} and {last}"


def _walk_and_do(
    situation: Situation, actions: Sequence[str], squares: Sequence[str], beside: bool = False
) -> list[Plan]:
    world, model, mover = situation.world, situation.figure, mover_of(situation)
    steps, points = steps_to_squares(world, squares), budget(situation, ANY_CP)
    require(steps[square_of(world, model)] <= points, "it is too far off")
    for pose, cost in sorted(mover.reachable(points), key=lambda found: found[1]):
        posed = model._replace(at=pose[0], facing=pose[1])
        for do in actions if steps[pose[0]] == beside else ():
            if not why_not(world, posed, do) and cost + actions_in(world)[do].cost(world, posed, "") <= points:
                return plan(situation, [*acts_of(mover.path_to(pose).legs), (do, "")])
    raise Cannot("it cannot get there and do it this turn")


def _add(action: str, target: str, task: Task) -> None:
    def do(situation: Situation, _: Target | None) -> list[Plan]:
        squares = require(task.squares(situation), "there is nothing of that for it to do")
        if not task.from_afar:
            return _walk_and_do(situation, task.actions, squares, task.beside)
        squares.sort(key=lambda square: situation.world.board.distance(situation.location, square))
        return aimed(situation, ((do, square) for square in squares for do in task.actions), ANY_CP)

    def line(situation: Situation) -> str:
        return task.line.format(task.in_words(situation)) + with_cp(situation, ANY_CP)

    def head_for(situation: Situation) -> list[Target]:
        if not (spots := task.left(situation)):
            return nearest_enemy(situation)
        world = situation.world
        steps = steps_to_squares(world, [square_of(world, situation.figure)])
        spot = min(spots, key=lambda spot: min(steps[square] for square in world.place(spot)))
        return [Target(world.setup.info.place_label(spot), None, world.place(spot))]

    def heading(situation: Situation) -> str:
        try:
            return task.in_words(situation) + f", or else {NEAREST_ENEMY}" * is_printed(situation)
        except Cannot:
            return NEAREST_ENEMY

    text = task.line.format(task.where)
    do.__doc__ = f"{text[0].upper()}{text[1:]}."
    head_for.__doc__ = f"{task.where[0].upper()}{task.where[1:]} or, for a model with no such task, {NEAREST_ENEMY}."
    if action:
        WORDS.action(action, needs_target=False)(do)
        WORDS.on_card(ACTION, action, line)
    if target:
        WORDS.target(target)(head_for)
        WORDS.on_card(TARGET, target, heading)


def _open_exits(world: World, model: Figure) -> list[str]:
    return [name for name, turn in hold_the_line.EXITS.items() if turn <= world.turn]


def _prizes(world: World, model: Figure) -> list[str]:
    return [*world[_GOLD], *world[_PINGER], *(world[glitters.UNSEARCHED] if glitters.gold_to_find(world) else ())]


def _switches(world: World, model: Figure) -> list[str]:
    return [] if world[mecha.LIFT_CALLED] else mecha.face_down(world)


def _the_room_for(world: World, model: Figure) -> list[str]:
    """Until the Pinger is in the open, every card reads as if its model had it."""
    return ["objective"] if _PINGER.name in model.marks or not _PINGER.is_revealed(world) else []


def _has_a_launcher(world: World, model: Figure) -> bool:
    return bool(world.base(model, "anti_tank") or world.base(model, "piat"))


def _standing_entries(world: World, model: Figure) -> list[str]:
    return boom.entries_left(world)


_NOW = ", if it can get there and do so this turn"
_AN_ENTRY = "the nearest standing German entry"
_TASKS = {
    ("blow-the-armory", ""): Task(
        f"detonate inside {{}}{_NOW}",
        ("detonate",),
        "the armory",
        lambda *_: ["armory"],
        lambda _, model: model.type == blitz.BOMBER,
    ),
    ("fire-at-an-entry", ""): Task(
        "fire a round at {} in sight, turning if need be",
        (LAUNCH,),
        _AN_ENTRY,
        _standing_entries,
        _has_a_launcher,
        from_afar=True,
    ),
    ("bomb-an-entry", ""): Task(
        "throw a grenade, if it has one, at {} in sight and in range",
        ("grenade",),
        _AN_ENTRY,
        _standing_entries,
        lambda world, model: world.base(model, "grenades") and not _has_a_launcher(world, model),
        from_afar=True,
    ),
    ("", "standing-entry"): Task("{}", (), _AN_ENTRY, _standing_entries),
    ("blow-the-door", ""): Task(
        "fire at {}, if in sight, turning if need be",
        (LAUNCH,),
        "the armored door",
        lambda *_: [mecha.DOOR],
        lambda _, model: model.type == mecha.GRACIE,
        from_afar=True,
    ),
    ("call-the-lift", "untried-gcp"): Task(
        f"hit the switch of {{}} for 1 AP{_NOW}",
        ("switch",),
        "the nearest untried GCP (until the lift is called)",
        _switches,
        lambda _, model: model.type != mecha.GRACIE,
        named=True,
        beside=True,
    ),
    ("take-a-gcp", "gcp-to-take"): Task(
        f"switch over {{}} for 1 AP{_NOW}",
        ("switch",),
        "the nearest GCP that its side lacks",
        lambda world, model: make_it_glow.not_held(world, model.side),
        lambda _, model: make_it_glow.can_switch(model),
        named=True,
        beside=True,
    ),
    ("plant-a-charge", "bare-target"): Task(
        f"plant a charge on {{}} for 2 AP{_NOW}",
        ("plant",),
        "the nearest target that is neither mined nor blown",
        lambda world, _: hive.bare(world),
        lambda _, model: hive.can_plant(model),
        named=True,
    ),
    ("defuse-a-charge", "ticking-charge"): Task(
        f"defuse the charge on {{}} for 2 AP{_NOW}",
        ("defuse",),
        "the nearest mined target",
        lambda world, _: hive.ticking(world),
        lambda _, model: hive.can_defuse(model),
        named=True,
    ),
    ("break-out", "open-exit"): Task(
        f"leave by {{}}{_NOW}", ("exit",), "the nearest open exit", _open_exits, named=True
    ),
    ("fetch-gold", "gold-or-marker"): Task(
        "go to {}, and search it (2 AP) or pick it up, if it can do both this turn",
        (PICK_UP, glitters.SEARCH),
        "the nearest face-down marker or loose gold",
        _prizes,
        lambda _, model: model.type != ZOMBIE,
    ),
    ("fetch-the-pinger", ""): Task(f"pick up {{}}{_NOW}", (PICK_UP,), "the loose Pinger", _prizes),
    ("press-the-button", ""): Task(
        "if it could get into {} with 3 AP to spare, report that, and it wins if it has the Pinger",
        (hit_the_button.PRESS,),
        "the objective room",
        _the_room_for,
    ),
}
for (_action, _target), _task in _TASKS.items():
    _add(_action, _target, _task)


# Things that are carried


@WORDS.condition("has-gold", says=("it has gold", "it has no gold"))
def has_gold(situation: Situation) -> bool:
    """It carries gold."""
    return _GOLD.name in situation.figure.marks


@WORDS.condition("has-the-pinger", says=("it has the Pinger", "it does not have the Pinger"))
def has_the_pinger(situation: Situation) -> bool:
    """It carries the Pinger openly."""
    return _PINGER.name in situation.figure.marks


def _enemy_carriers(situation: Situation) -> list[Figure]:
    return [model for model in _PINGER.carriers(situation.world) if model.side != situation.view.side]


@WORDS.target("the-pinger")
def the_pinger(situation: Situation) -> list[Target]:
    """The Pinger if it lies loose, or the enemy that carries it openly, or else the nearest enemy."""
    if squares := situation.world[_PINGER]:
        return [Target(_PINGER.noun, None, squares)]
    return nearest_of(situation, carriers) if (carriers := _enemy_carriers(situation)) else nearest_enemy(situation)


def _the_pinger(situation: Situation, otherwise: str = NEAREST_ENEMY) -> str:
    if is_printed(situation):
        return f"the Pinger, if it is loose or an enemy has it openly, or else {otherwise}"
    carriers = map(situation.world.who, _enemy_carriers(situation))
    return _PINGER.noun if situation.world[_PINGER] else next(carriers, otherwise)


@WORDS.target("the-pinger-or", "place")
def the_pinger_or(situation: Situation, name: str) -> list[Target]:
    """The Pinger if it lies loose, or the enemy that carries it openly, or else this place."""
    return the_pinger(situation) if situation.world[_PINGER] or _enemy_carriers(situation) else place(situation, name)


def _the_pinger_or(situation: Situation, name: str) -> str:
    return _the_pinger(situation, "the inside of {0}, leaving the way in clear")


@WORDS.action("run-for-home", needs_target=False)
def run_for_home(situation: Situation, target: Target | None) -> list[Plan]:
    """Move toward the nearest of its side's exits, and leave by it, with any CP."""
    squares = require(exit_squares(situation.world, situation.view.side), "its side has no exit")
    try:
        return _walk_and_do(situation, ("exit",), squares)
    except Cannot:
        return move(situation, Target("its way out", None, tuple(squares)), ANY_CP)


def _run_for_home(situation: Situation) -> str:
    """The line is left out until there is something to carry off."""
    world, model = situation.world, situation.figure
    may_come_by_it = _prizes(world, model) or any(item.held(world, model) for item in (_GOLD, _PINGER))
    require((may_come_by_it or is_printed(situation)) and not world.ban(model, PICK_UP), "it has nothing to carry off")
    return f"move toward its side's nearest entry, and leave by it{with_cp(situation, ANY_CP)}"


WORDS.on_card(CONDITION, "has-gold")
WORDS.on_card(CONDITION, "has-the-pinger")
WORDS.on_card(TARGET, "the-pinger-or", _the_pinger_or)
WORDS.on_card(TARGET, "the-pinger", _the_pinger)
WORDS.on_card(ACTION, "run-for-home", _run_for_home)
