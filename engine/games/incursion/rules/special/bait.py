"""Zombie Bait, and the choice of flashbangs in its place, for the missions that field MI-13."""

from collections.abc import Iterable, Sequence

from opfor.engine.core import D6, PRINTED, Choose, Draft, Figure, Option, Rules, Tally, World, declare_mark, later
from opfor.engine.core.events import Activated, Noted
from opfor.engine.core.state import ACTION_SCOPE
from opfor.engine.core.trackers import PHASE, Tokens
from opfor.engine.games.incursion.rules import core, movement
from opfor.engine.games.incursion.rules.actions import Equipment
from opfor.engine.games.incursion.rules.phase import move_commands
from opfor.engine.games.incursion.rules.points import ap_left, leave_only_cp
from opfor.engine.games.incursion.rules.reporting import acting
from opfor.engine.games.incursion.rules.sight import sees, squares_apart
from opfor.engine.tactics.actions import Act, actions_in, why_not
from opfor.engine.tactics.choices import Count
from opfor.engine.tactics.executor import deactivate, perform
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.engine.tactics.orders import acts_in, order
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import COMPASS
from opfor.maps.no_board import ANYWHERE

rules = Rules()

BAIT = rules.track(Tokens("bait", label="Zombie Bait", mark="%%"))
BAIT_THROWN, TOO_CLOSE = declare_mark("baited"), 3
NEAREST = Option("nearest", label="those nearest to the bait, straight toward it")
NO_MORE = Option("stop", label="move no more")
STAY = Option("stay", label="it stays where it is")


class Kit(Count):
    """The choice of equipment, answered by `bait`, or by `flashbangs` and the models that take them."""

    def __init__(self, world: World, side: str, carriers: list[Figure]) -> None:
        tally = Tally("flashbangs", [(figure.id, figure.name, 1, 1) for figure in carriers], len(carriers))
        everyone = Option(tally.verb, tuple(figure.id for figure in carriers), label="flashbangs for all")
        options = [Option("bait", label="Zombie Bait for all"), everyone]
        super().__init__("kit", side, "Zombie Bait, or flashbangs?", tally, options)
        self.world, self.carriers, self.step = world, carriers, core.CHOOSE

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        some = [("flashbangs FIGURE...", "for those models only")] * (len(self.carriers) > 1)
        return [*((option.do, option.label) for option in self.options), *some]

    def read(self, text: str) -> Option:
        words = join_names(self.world, text.lower().replace(",", " ").split())
        if not words or "bait" in words:
            return self.options[0]
        names = words[words[0].startswith("flash") :]
        if names in ([], ["all"]):
            return self.options[1]
        chosen = dict.fromkeys(find_figure(self.world, name, self.carriers).id for name in names)
        return Option(self.tally.verb, tuple(chosen))


def choose_kit(draft: Draft, side: str) -> None:
    def question(world: World) -> Kit | None:
        carriers = [figure for figure in world.in_play(side) if world.base(figure, "bait")]
        return Kit(world, side, carriers) if carriers else None

    for name in dict.fromkeys(draft.ask(question).args):
        stats = {**draft.figures[name].stats, "bait": False, "flashbangs": draft.setting("flashbangs")}
        draft.update(name, stats=stats)
        draft.emit(Noted(f"{draft.figures[name].name} takes flashbangs in place of Zombie Bait."))


rules.note("A model with Zombie Bait may take flashbangs instead, as the game starts.", PRINTED)


@rules.action
class Bait(Equipment):
    """Throw Zombie Bait at a square in sight, for 1 AP, once a game for each model that carries it."""

    name, source, aim, stats = "bait", PRINTED, "square", ("bait",)
    help = "throw Zombie Bait at a square in sight, once a game"
    does = "throws Zombie Bait at {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return core.grid(world).xy if figure.at and self._carries(world, figure) else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if not self._carries(world, figure):
            return "it has no bait"
        return None if sees(world, figure, target) else f"it cannot see {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, baited=1)
        draft.append(BAIT, target)

    def _carries(self, world: World, figure: Figure) -> bool:
        return bool(world.base(figure, "bait")) and BAIT_THROWN not in figure.marks


def _throwers(world: World) -> list[Figure]:
    models = acting(world, _bait_side(world))
    return [model for model in models if BAIT_THROWN not in model.marks and world.base(model, "bait")]


@rules.report(Bait.name, "{} throws Zombie Bait", each=_throwers, own_phase=True)
def _bait_is_thrown(draft: Draft, model_id: str) -> None:
    Bait().perform(draft, draft.figures[model_id], ANYWHERE)
    draft.emit(Noted("Mark where the bait lands. It draws zombies as the enemy's next phase starts.", PRINTED))


def _lure_by_eye(draft: Draft) -> None:
    if draft[PHASE] != _bait_side(draft):
        for _ in draft[BAIT]:
            count = draft.roll(D6, "how many zombies take the bait")
            which = f"up to {count} zombie{'s' * (count > 1)}, of those more than {TOO_CLOSE} squares from your models"
            draft.emit(Noted(f"Zombie Bait: move {which}, toward it. That takes all their AP this turn.", PRINTED))
        draft.set(BAIT, ())


@rules.at(core.PHASE_START, source=PRINTED, quick=_lure_by_eye)
def zombies_take_the_bait(draft: Draft) -> None:
    """As the enemy's next phase starts, the thrower picks d6 zombies that are more than 3 squares from its models. The
    thrower moves each toward the bait, with up to its base AP."""
    if draft[PHASE] != _bait_side(draft):
        for square in draft[BAIT]:
            count = draft.roll(D6, "how many zombies take the bait")
            draft.emit(Noted(f"Up to {count} zombie{'s' * (count > 1)} will take the bait at {square}.", PRINTED))
            draft.then(_choose_zombie, square, count, False)
        draft.set(BAIT, ())


rules.note(
    "A baited zombie has no AP left that turn, locked on or not. A side that has CP may spend them on it.", PRINTED
)


def _bait_side(world: World) -> str:
    return str(world.data["type.commando.side"])


def _lurable(world: World, square: str) -> list[Figure]:
    """The zombies that may be baited, nearest to the bait first."""
    board, steps = core.grid(world), movement.steps_to_squares(world, [square])
    allies = [ally.location for ally in world.on_board(_bait_side(world)) if not core.is_zombie(ally)]
    zombies = [
        zombie
        for zombie in world.on_board(core.rival(world, _bait_side(world)))
        if core.is_zombie(zombie) and core.ACTIVATED not in zombie.marks and ap_left(world, zombie)
        if all(squares_apart(board, zombie.location, ally) > TOO_CLOSE for ally in allies)
    ]
    return sorted(zombies, key=lambda zombie: steps[zombie.location])


def _zombie_question(world: World, square: str, count: int) -> Choose | None:
    options = [Option("lure", (zombie.location,), label=world.who(zombie)) for zombie in _lurable(world, square)]
    prompt = f"Which zombie goes for the bait at {square}? You may move {count} more."
    asked = Choose("bait", _bait_side(world), prompt, [NEAREST, *options, NO_MORE], default=NEAREST, step=core.CHOOSE)
    return asked if options else None


def _ap_allowed(world: World, zombie: Figure) -> int:
    return int(min(world.base(zombie, "ap"), ap_left(world, zombie)))


def _straight_to(world: World, zombie: Figure, square: str) -> list[Act]:
    mover = movement.RoutePlanner(world, zombie)
    goals = movement.melee_goals(world, square) if square in mover.blocked else movement.goals_on(mover.board, [square])
    return movement.acts_of(mover.approach(goals, _ap_allowed(world, zombie)))


class BaitRoute(Choose):
    """The question of where a baited zombie goes. The options are the cheapest routes to squares nearer the bait.

    Any other route toward the bait is accepted too, typed as the squares that it passes and perhaps a last facing.
    """

    def __init__(self, world: World, zombie: Figure, bait: str) -> None:
        self.world, self.zombie, self.steps = world, zombie, movement.steps_to_squares(world, [bait])
        mover, straight = movement.RoutePlanner(world, zombie), _straight_to(world, zombie, bait)
        ap = _ap_allowed(world, zombie)
        poses = sorted(mover.reachable(ap), key=lambda pair: (self.steps[pair[0][0]], pair[1]))
        routes = {self._end(straight).at: straight} if straight else {}
        for pose, _ in poses:
            if self.steps[pose[0]] < self.steps[zombie.location] and pose[0] not in routes:
                routes[pose[0]] = movement.acts_of(mover.path_to(pose).legs)
        options = [
            order(zombie, acts, f"to {at}, facing {COMPASS[self._end(acts).facing]}") for at, acts in routes.items()
        ]
        options.append(STAY)
        prompt = f"Where does {world.who(zombie)} go, with up to {ap} AP toward the bait at {bait}?"
        super().__init__(
            f"bait-route:{zombie.id}", _bait_side(world), prompt, options, default=options[0], step=core.CHOOSE
        )

    def _end(self, acts: Sequence[Act]) -> Figure:
        return [self.zombie, *(moved for _, moved in movement.after_each_action(self.world, self.zombie, acts))][-1]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [
            ("SQUARE... [FACING]", f"the squares that it passes, and where it ends. Enter: {self.options[0].label}"),
            (STAY.do, STAY.label),
        ]

    def read(self, text: str) -> Option:
        words = [word for word in text.split() if word.lower() not in ("via", "to", "facing")]
        if not words or words == [STAY.do]:
            return STAY if words else self.options[0]
        if ";" in text or words[0] in move_commands.MOVEMENT:
            return Option.named(text)
        facing = () if any(map(str.isdigit, words[-1])) else (self.world.board.read_facing(words.pop()),)
        *passed, end = [self.world.board.locate(word) for word in words] or [self.zombie.location]
        acts = move_commands.route_via(self.world, self.zombie, passed, (end, *facing))
        return order(self.zombie, acts) if acts else STAY

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option in self.options:  # The shortest way round a blockage may lead further off at first.
            return
        move_commands.check_route(self.world, self.zombie, option)
        world, zombie, cost = self.world, self.zombie, 0
        for do, target in acts_in(option):
            if refusal := why_not(world, zombie, do, target):
                raise InputError(f"it cannot {do} there: {refusal}.")
            cost += actions_in(world)[do].cost(world, zombie, target)
            world, zombie = next(movement.after_each_action(world, zombie, [(do, target)]))
        if cost > (allowed := _ap_allowed(self.world, self.zombie)):
            raise InputError(f"that takes {cost} AP, and it has {allowed}.")
        further = self.steps[zombie.location] > self.steps[self.zombie.location]
        if further and not (reported and world.setup.mode.at_table):
            raise InputError(f"{zombie.at} is further from the bait.")


def _route_question(world: World, zombie_id: str, square: str) -> BaitRoute | None:
    zombie = world.standing(zombie_id)
    return BaitRoute(world, zombie, square) if zombie else None


def _choose_zombie(draft: Draft, square: str, count: int, nearest: bool) -> None:
    option = NEAREST if nearest else draft.ask(_zombie_question, square, count)
    zombies = [zombie for zombie in _lurable(draft, square) if option == NEAREST or option.args == (zombie.at,)]
    if zombies:
        draft.then(_lure, zombies[0].id, square, option == NEAREST)
    if zombies and count > 1:
        draft.then(_choose_zombie, square, count - 1, option == NEAREST)


def _lure(draft: Draft, zombie_id: str, square: str, straight: bool) -> None:
    if not (zombie := draft.standing(zombie_id)):
        return
    if straight:
        acts = tuple(_straight_to(draft, zombie, square))
    else:
        route = draft.ask(_route_question, zombie_id, square)
        acts = () if route == STAY else acts_in(route)
    zombie = draft.mark(zombie_id, **{core.ACTIVATED: 1})
    draft.emit(Activated(zombie.id, draft.who(zombie), zombie.side))
    draft.emit(Noted(f"It goes for the bait at {square}.", PRINTED))
    if acts:
        draft.within(ACTION_SCOPE, later(perform, zombie.id, acts))
    draft.then(_finish_lure, zombie.id)


def _finish_lure(draft: Draft, zombie_id: str) -> None:
    if core.is_two_player(draft) and not draft.figures[zombie_id].gone:
        leave_only_cp(draft, zombie_id)
        draft.mark(zombie_id, **{core.ACTIVATED: 0})
    deactivate(draft, zombie_id)
