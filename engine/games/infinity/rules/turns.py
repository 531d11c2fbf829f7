"""A player's turn: counting orders, and declaring each one's skills."""

from collections.abc import Mapping, Sequence

from opfor.engine.core import PUBLIC, Answer, Draft, Figure, Option, Tracker, World, later
from opfor.engine.core.events import Activated, Noted, PhaseStarted, Warned, Withdrawn
from opfor.engine.core.questions import PLAYER
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import ACTIVATION_SCOPE, PHASE_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.rules import (
    aros,
    civilians,
    core,
    directions,
    moving,
    pointing,
    pools,
    quick,
    reserves,
    resolving,
    scoring,
    sight,
    skills,
)
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.skills import FACE, LAST, MOVE, SHOOT, Order, Skill
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.engine.tactics import parsing
from opfor.engine.tactics.actions import GO, why_not
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.corrections import shift_warning
from opfor.engine.tactics.executor import deactivate, perform
from opfor.engine.tactics.naming import find_figure
from opfor.engine.tactics.orders import unpacked
from opfor.engine.tactics.positions import needs_upkeep
from opfor.maps.errors import InputError
from opfor.maps.table import parts
from opfor.maps.table.routes import length

FIRST = Tracker[str]("first-player", core.SIDE_A)
END_TURN, IDLE = Option("end", label="end the turn"), Option("end", label="no second skill")

rules.note(
    "An order goes: first skill, AROs, second skill, AROs from those who now have one, rolls, and wounds.", PUBLIC
)


@rules.action
class Move(Skill):
    """An order is two Moves, or a Move and a Short Skill in either order. Its halves happen at once, so a shot may come
    from any point of the path."""

    name, source, aim, movement, announced = MOVE, PUBLIC, "square", True, False
    help = "move there; a long way is both Moves of the order"
    does = "moves to {target}"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) or ("it is already there" if target == figure.at else None)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if reason := moving.obstruction(world, figure, parts.xy(target)):
            return reason
        if not (way := moving.path(world, figure, target)):
            return "there is no way there for its base"
        inches, most = length(way), sum(skills.moves_left(world, figure))
        return f"that is {inches:.1f} inches, and it has {most}" if inches > most + moving.SLACK else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        order, at = skills.current_order(draft), moving.clear_of_terrain(draft, figure, target)
        if warning := shift_warning(draft, figure._replace(at=at), target):
            draft.emit(Warned(warning))
        way = moving.path(draft, figure, at) or (core.point(figure), parts.xy(at))
        moves = 1 + (not order.skills and length(way) > skills.moves_left(draft, figure)[0] + moving.SLACK)
        points = tuple(dict.fromkeys((*order.points, *moving.samples(way))))
        skills.set_current(draft, order._replace(points=points, skills=(*order.skills, *[(MOVE, at)] * moves)))
        civilians.follow(draft, directions.walk(draft, figure, way, "moves "))


class Declaring(Commands):
    """The question of an order's first skill, or of its second. A move too long for one Move is both.

    The moves among the options are a few of those allowed. Any other that is legal is accepted too.
    """

    def __init__(self, world: World, side: str) -> None:
        self.order = skills.current_order(world)
        super().__init__("second skill" if self.order.figure else "order", side, world, world[LAST])
        able = [trooper for trooper in core.troopers(world, side) if core.is_able(trooper)]
        if self.order.figure:
            self.team = [trooper for trooper in able if trooper.id == self.order.figure]
        else:
            self.team = [t for t in able if core.is_played_at_table(world, side) or pools.may_have_an_order(world, t)]
        self.finish, self.step = (IDLE, core.SECOND) if self.order.figure else (END_TURN, core.FIRST)
        self.figure, self._reaches = self.order.figure, dict[str, dict[str, str]]()
        if self.order.figure:
            self.kind, self.default = "orders", IDLE

    def about(self, option: Option) -> str:
        return self.figure or "".join(option.args[:1])

    @property
    def prompt(self) -> str:
        if self.order.figure:
            return f"{self.title}? Enter for none."
        left = f"{self.world[pools.ORDERS]} in the pool"
        side = core.side_name(self.world, self.side or "")
        return f"{side}'s next order ({left}): who, and its first skill? 'end' ends the turn."

    @property
    def title(self) -> str:  # type: ignore[override]
        if self.order.figure:
            return f"{self.world.who(self.world.figures[self.figure])}'s second skill"
        return f"{core.side_name(self.world, self.side or '')}'s order"

    def left(self, figure: Figure) -> str:
        moves = "-".join(map(str, skills.moves_left(self.world, figure)))
        own = figure.mark(core.OWN_ORDERS)
        return f"MOV {moves}" + f", {own} of its own" * bool(own)

    def excuse(self, figure: Figure) -> str:
        if figure.gone == reserves.YET_TO_ARRIVE:
            return f"is {figure.gone}. Bring it on first: put {figure.id} POINT"
        if figure.gone or not core.is_able(figure):
            return f"is {figure.gone or (core.UNCONSCIOUS if core.is_null(figure) else core.IMMOBILIZED)}"
        if self.figure:
            return f"must wait for {self.title}, or Enter for none"
        return "has no order to spend"

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        (move, *rest), name = super().usage, self.team[0].id
        others = (f"{name} 4 north", "move so many inches that way"), (f"{name} to TARGET", "move into base contact")
        return [move, *others, *((f"{form} FACING" if form.startswith(FACE) else form, help) for form, help in rest)]

    def read(self, text: str) -> Option:
        words = text.split()
        if ";" not in text and FACE in map(str.lower, words[:2]):
            option = self._read_facing(words)
        elif len(words) == 2 and (task := self._read_task(*words) or self._read_task(*reversed(words))):
            option = task
        else:
            return super().read(pointing.normalize_move(self.world, self.team, self.last, text))
        self.check(option, reported=True)
        return option

    def _read_task(self, name: str, verb: str) -> Option | None:
        """Read a line such as "a4 activate", in which the trooper is the actor and not the target."""
        named = [trooper for trooper in self.team if trooper.id == name.lower()]
        is_task = isinstance(self.verbs.get(verb.lower()), skills.Task)
        return parsing.Parser(self.world, self.verbs, (), named, {}, "").read(verb) if named and is_task else None

    def _read_facing(self, words: Sequence[str]) -> Option:
        *named, facing = [word for word in words if word.lower() != FACE] or [""]
        if not (facing and (named or self.last)):
            raise InputError("write it as: face FIGURE FACING")
        figure = find_figure(self.world, " ".join(named) or self.last)
        return Option(FACE, (figure.id, self.world.board.read_facing(facing)))

    def go(self, figure_id: str, location: str) -> Option:
        return super().go(figure_id, pointing.snap_tap(self.world, self.world.figures[figure_id], location))

    def can_act(self, figure: Figure) -> bool:
        return figure in self.team

    def reach(self, figure_id: str) -> Mapping[str, str]:
        """The furthest points in each of the eight directions, with one Move and with all that are left."""
        if figure_id not in self._reaches:
            world, figure = self.world, self.world.figures[figure_id]
            (x, y), moves = core.point(figure), skills.moves_left(world, figure)
            spans = dict.fromkeys((*moves[:1], sum(moves)))
            ends = (
                (parts.location(x + dx * (n - 0.1), y + dy * (n - 0.1)), n)
                for dx, dy in map(parts.ahead, parts.FACINGS)
                for n in spans
            )
            legal = ((at, n) for at, n in ends if world.board.has(at) and not why_not(world, figure, MOVE, at))
            self._reaches[figure_id] = {at: f'{n}"' for at, n in legal}
        return self._reaches[figure_id]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do == "report":
            raise InputError("declare the skill before you roll, so that AROs can come between.")
        if option.then:
            raise InputError("declare one skill at a time, so that AROs can come between.")
        super().check(option, reported=reported)
        if option.args and self.order.short_skill and option.do not in (GO, MOVE, FACE):
            raise InputError("an order has one Short Skill at most.")


def play_round(draft: Draft, skip_first: bool = False) -> None:
    for side in (draft[FIRST], core.other(draft[FIRST]))[skip_first:]:
        draft.within(PHASE_SCOPE, later(_start, side), clean_up=later(_end, side))


def _start(draft: Draft, side: str) -> None:
    draft.set(PHASE, side)
    draft.emit(PhaseStarted(side, f"{core.side_name(draft, side)}'s turn"))
    if upkeep := needs_upkeep(draft):
        draft.reach(core.PLAYER_TURN)
    if upkeep or pools.ORDERS.name not in draft.values:
        draft.then(pools.count_orders, side)
    draft.then(quick.play_turn if draft.is_quick else next_order, side)


def next_order(draft: Draft, side: str, once: bool = False) -> None:
    # At the table the player ends their own turn, since their list may give orders that we know nothing of.
    if not (answer := draft.answer_to(lambda world: found if (found := Declaring(world, side)).team else None)):
        return
    if answer.option.do == "end":
        if answer.by != PLAYER and (left := draft[pools.ORDERS]):
            unspent = f"{left} order{'s' * (left > 1)}"
            text = f"{core.side_name(draft, side)} leaves {unspent} unspent. {answer.why}"
            draft.emit(Noted(text.strip(), answer.source))
        elif answer.by != PLAYER and any(map(draft.refused, draft.in_play(side))):
            draft.emit(Noted(f"{core.side_name(draft, side)} has no other order worth giving, and ends its turn."))
        return
    figure = draft.figures[answer.option.args[0]]
    if answer.option.do == FACE:
        draft.update(figure.id, facing=answer.option.args[1])
    elif _has_no_shot_after_all(draft, answer):
        draft.then(next_order, side, once)
        return
    else:
        draft.emit(Activated(figure.id, draft.who(figure), side))
        begin = later(_begin, figure.id, answer._replace(memo=None))
        draft.within(ACTIVATION_SCOPE, begin, clean_up=later(_finish, figure.id))
    if not once:
        draft.then(next_order, side)


def _has_no_shot_after_all(draft: Draft, answer: Answer) -> bool:
    """Settle a declared shot's line of fire. Return True if the player denies the opponent's."""
    if answer.option.do != SHOOT:
        return False
    figure, target = (draft.figures[name] for name in answer.option.args)
    points = skills.points_of(draft, figure)
    if answer.by == PLAYER and core.is_played_at_table(draft, figure.side):
        if not sight.lines_to(draft, target, figure, points, arc=False):
            text = f"By our board {draft.who(figure)} could not see {draft.who(target)}. Going by the table."
            draft.emit(Warned(text))
        sight.record_line_of_fire(draft, target, figure, points)
    elif sight.asks_close_calls(draft):
        sight.settle_sight(draft, target, figure, points)
        shooter, victim = map(draft.standing, answer.option.args)  # a correction may have answered the question
        if not (shooter and victim and skills.best_shot(draft, shooter, victim, aro=False)):
            draft.emit(Withdrawn(figure.id))
            return True
    return False


def _begin(draft: Draft, figure_id: str, answer: Answer) -> None:
    figure = draft.figures[figure_id]
    if not pools.orders_for(draft, figure):
        draft.emit(Warned(f"By our count {draft.who(figure)} had no order left. Going by the table."))
    skills.set_current(draft, Order(figure_id, (figure.location,)))
    pools.spend(draft, figure)
    draft.set(LAST, figure_id)
    draft.then(_declare, figure_id, answer)
    draft.then(_second_skill, figure.side)
    draft.then(resolving.resolve)


def _second_skill(draft: Draft, side: str) -> None:
    def question(world: World) -> Declaring | None:
        asked = Declaring(world, side)
        return asked if asked.team and len(asked.order.skills) == 1 else None

    answer = draft.answer_to(question)
    if answer and answer.option.do == FACE:
        draft.update(answer.option.args[0], facing=answer.option.args[1])
        draft.then(_second_skill, side)
    elif answer and _has_no_shot_after_all(draft, answer):
        draft.then(_second_skill, side)
    elif answer and answer.option != IDLE:
        draft.then(_declare, answer.option.args[0], answer._replace(memo=None))
    elif answer and sight.was_denied(draft, skills.current_order(draft).points):
        draft.give_reason(answer)  # the reason for its move may have promised a shot


def _declare(draft: Draft, figure_id: str, answer: Answer) -> None:
    perform(draft, figure_id, unpacked(answer.option)[0], answer.by == PLAYER)
    draft.then(aros.declare_aros)


def _finish(draft: Draft, figure_id: str) -> None:
    skills.set_current(draft, None)
    deactivate(draft, figure_id)


def _end(draft: Draft, side: str) -> None:
    for trooper in draft.on_board(side):
        draft.mark(trooper.id, **{core.OWN_ORDERS: 0})
    draft.set(pools.ORDERS, 0)
    draft.set(LAST, "")
    draft.reach(core.PLAYER_TURN_END)
    if draft[pools.RETREATING] and not InfinitySpec.of(draft).victory:
        draft.then(scoring.end_the_game, f"{core.side_name(draft, side)} is in Retreat!")
    elif draft[pools.LEADERLESS]:
        draft.then(pools.name_a_lieutenant, side)


@rules.at(TURN_END, source=PUBLIC)
def _the_round_ends(draft: Draft) -> None:
    draft.set(PHASE, "")
    if draft.turn >= core.ROUNDS and not InfinitySpec.of(draft).victory:
        draft.then(scoring.end_the_game, "The third round is over")
