"""The questions of an order: its first skill, its second, and where the rest of a team moves."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from opfor.engine.core import (
    Figure,
    Option,
    World,
)
from opfor.engine.games.infinity.rules import (
    attacks,
    core,
    moving,
    offering,
    orders,
    pointing,
    pools,
    reading,
    reserves,
    roster,
)
from opfor.engine.games.infinity.rules.orders import CLIMB, FACE, JUMP, MOVE, Deed
from opfor.engine.games.infinity.rules.skills import command, fighting, movement
from opfor.engine.games.infinity.rules.skills.skill import (
    FREE,
    Skill,
    as_option,
    deed_fault,
    deed_in,
    skill_named,
)
from opfor.engine.tactics.actions import GO
from opfor.engine.tactics.commands import POINT, Commands, Offer
from opfor.engine.tactics.orders import check_form
from opfor.maps.errors import InputError
from opfor.maps.names import unknown
from opfor.maps.table import parts

END_TURN, END_PHASE = Option("end", label="end the turn"), Option("end", label="go on to the Orders Phase")
IDLE = Option("end", label="no second skill")
_AT_THE_EDGE = 1.5
"""The inches from where a climb would end within which a drag means that climb."""


class Declaring(Commands):
    """The question of an order's first skill, or of its second. A move too long for one Move is both.

    An answer is "SKILL TROOPER [TARGET] [WEAPON] [DETAIL...]". The moves among the options are a few of those allowed,
    and each attack has its deadliest weapon. Any other answer that is legal is accepted too.
    """

    def __init__(self, world: World, side: str) -> None:
        self.order = orders.current(world)
        super().__init__("second skill" if self.order.figure else "order", side, world, world[orders.LAST])
        self.figure, self._reaches = self.order.figure, dict[str, dict[str, str]]()
        self.finish, self.step = END_PHASE if world[orders.IMPETUOUS_PHASE] else END_TURN, core.FIRST
        if self.figure:
            self.kind, self.step, self.default, self.finish = "orders", core.SECOND, IDLE, IDLE

    @cached_property
    def team(self) -> list[Figure]:
        world, side = self.world, self.side or ""
        troopers = [trooper for trooper in core.troopers(world, side) if not orders.is_disconnected(world, trooper)]
        if self.figure:
            # Any of a Controller and its Peripherals may be the one that the second skill is for.
            named = self.order.team if self.order.kind == orders.PERIPHERALS else [self.figure]
            return [trooper for trooper in troopers if trooper.id in named]
        if core.is_played_at_table(world, side) and not world[orders.IMPETUOUS_PHASE]:
            return troopers
        promised = [trooper for trooper in troopers if trooper.id in world[command.NEXT][:1]]
        may_arrive = roster.reserves(world, side) and not world[orders.IMPETUOUS_PHASE]
        return promised or [t for t in troopers if pools.may_have_an_order(world, t)] or troopers[: bool(may_arrive)]

    def about(self, option: Option) -> str:
        is_free = getattr(self.verbs.get(option.do), "length", "") == FREE and option.do != FACE
        return "" if is_free else "".join(option.args[:1]) or self.figure

    @property
    def prompt(self) -> str:
        side = core.side_name(self.world, self.side or "")
        if self.figure:
            return f"{self.title}? Enter for none."
        if self.world[orders.IMPETUOUS_PHASE]:
            return f"{side}'s Impetuous Phase: move {' or '.join(map(self.world.who, self.team))}, or type 'end'."
        return f"{side}'s next order ({pools.in_words(self.world)}): who, and its first skill? 'end' ends the turn."

    @property
    def title(self) -> str:  # type: ignore[override]
        if self.figure:
            return f"{self.world.who(self.world.figures[self.figure])}'s second skill"
        return (
            f"{core.side_name(self.world, self.side or '')}'s {'Impetuous ' * self.world[orders.IMPETUOUS_PHASE]}order"
        )

    def left(self, figure: Figure) -> str:
        world, moves = self.world, "-".join(map(str, moving.moves_left(self.world, figure)))
        own = sum(pools.kept(world, figure, kind) for kind in (core.OWN_ORDERS, core.TACTICAL_ORDERS))
        group = f", group {core.group_of(world, figure)}" * (core.group_of(world, figure) > 1)
        orders_kept = f", {own} order{'s' * (own > 1)} of its own" * bool(own)
        return f"MOV {moves}{group}{orders_kept}" + ", coordinated" * (figure.id in world[command.PARTY])

    def excuse(self, figure: Figure) -> str:
        if figure.gone == reserves.YET_TO_ARRIVE:
            return f"is {figure.gone}. Bring it on first: put {figure.id} POINT"
        if figure.gone or core.UNCONSCIOUS in figure.marks:
            return f"is {figure.gone or core.UNCONSCIOUS}"
        if self.figure:
            return f"must wait for {self.title}, or Enter for none"
        return "is Disconnected" if orders.is_disconnected(self.world, figure) else "has no order to spend"

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        (move, *rest), name = super().usage, self.team[0].id
        others = (f"{name} 4 north", "move so many inches that way"), (f"{name} to TARGET", "move into base contact")
        return [move, *others, *rest]

    # Reading

    def read(self, text: str) -> Option:
        if ";" in text or not text.strip():
            return super().read(text)
        option = reading.Reader(self.world, self.parser, self.figure).read(text)
        self.check(option := self.finish if option == self.finish else option, reported=True)
        return option

    # The page

    def go(self, figure_id: str, location: str) -> Option:
        """The answer for a drag: a Move or, to a height that only they reach, a jump or a climb."""
        world, figure = self.world, self.world.figures[figure_id]
        move = pointing.as_meant(world, Deed(figure_id, MOVE, location), self._is_legal)
        if self._is_legal(move) or core.level(world, figure, move.target) == core.level(world, figure):
            return as_option(move)
        climb, jump = (pointing.as_meant(world, move._replace(do=do), self._is_legal) for do in (CLIMB, JUMP))
        ways = [climb, jump] if parts.apart(climb.target, move.target) <= _AT_THE_EDGE else [jump]
        return as_option(next(filter(self._is_legal, ways), move))

    def aimed(self, option: Option, location: str) -> Option:
        figure, at = self.actor_in(option), [location if arg == POINT else arg for arg in option.args]
        deed = checked_deed(self.world, figure, Option(option.do, tuple(at)))
        return as_option(pointing.as_meant(self.world, deed, self._is_legal) if deed.target == location else deed)

    def _is_legal(self, deed: Deed) -> bool:
        return not deed_fault(self.world, deed)

    def can_act(self, figure: Figure) -> bool:
        return figure in self.team

    def reach(self, figure_id: str) -> Mapping[str, str]:
        """The furthest points in each of the eight directions, with one Move and with all that are left."""
        if figure_id not in self._reaches:
            world, figure = self.world, self.world.figures[figure_id]
            (x, y), moves = core.point(figure), moving.moves_left(world, figure)
            ends = (
                (parts.location(x + dx * (n - 0.1), y + dy * (n - 0.1)), n)
                for dx, dy in map(parts.ahead, parts.FACINGS)
                for n in dict.fromkeys((*moves[:1], sum(moves)))
            )
            legal = (
                (at, n)
                for at, n in ends
                if n and world.board.has(at) and not deed_fault(world, Deed(figure_id, MOVE, at))
            )
            self._reaches[figure_id] = {at: f'{n}"' for at, n in legal}
        return self._reaches[figure_id]

    def offers(self, figure_id: str) -> Sequence[Offer]:
        own = (offer for offer in super().offers(figure_id) if not self.verbs[offer.option.do].by_anyone)
        detailed = [one for offer in own for one in offering.in_detail(self._view, offer)]
        return [*offering.at_a_point(self.world, self.world.figures[figure_id]), *detailed]

    @cached_property
    def _view(self) -> World:
        """The world without the enemy's secrets, which the odds against a Marker would give away."""
        return self.world.seen_by(self.side or "")

    @property
    def shortlist(self) -> Sequence[Option]:
        """The page has the `offers`, and so is spared the work of listing the options."""
        return [self.finish]

    def side_offers(self) -> Sequence[Option]:
        world, figure, skills = self.world, self.team[0], self.verbs.values()
        deeds = (Deed(figure.id, s.name, to) for s in skills if s.by_anyone for to in s.targets(world, figure))
        return [
            as_option(deed, self.verbs[deed.do].words(world, figure, deed.target))
            for deed in filter(self._is_legal, deeds)
        ]

    # Checking

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option == self.finish:
            return
        if option.do == "report":
            raise InputError("declare the skill before you roll, so that AROs can come between.")
        if option.then:
            raise InputError("declare one skill at a time, so that AROs can come between.")
        world, figure = self.world, self.actor_in(option)
        deed = checked_deed(world, figure, option)
        reason = _impossible(world, deed) if reported and self.at_table else deed_fault(world, deed)
        if reason:
            raise InputError(f"{world.who(figure)} cannot {deed.do}: {reason}.")


def checked_deed(world: World, figure: Figure, option: Option) -> Deed:
    """The deed in an answer. Raises `InputError` if it is not written as one."""
    do = MOVE if option.do == GO else option.do
    if not isinstance(skill := world.rules.actions.get(do), Skill) or not (skill.offered or do == MOVE):
        raise unknown("skill", do, [name for name, action in world.rules.actions.items() if action.offered])
    if do != command.LINK:
        check_form(world, figure, Option(do, option.args[: 1 + bool(skill.aim)]))
    deed, moves = deed_in(world, option), isinstance(skill, movement.Movement)

    def fits(word: str) -> bool:
        if share := reading.SHARE.fullmatch(word):
            return isinstance(skill, fighting.Attack) and share[1] in world.figures
        return moves and (word in pointing.POSTURES or world.board.has(word))

    weapons = skill.weapons(world, figure) if hasattr(skill, "weapons") else ()
    if stray := [word for word in deed.details if not fits(word)] + [deed.weapon] * bool(deed.weapon and not weapons):
        raise InputError(f"{stray[0]!r} does not go with {do}.")
    if deed.weapon and not attacks.usable(world, figure, weapons, deed.weapon):
        raise InputError(f"{world.who(figure)} has no {deed.weapon} to use.")
    return deed


def _impossible(world: World, deed: Deed) -> str | None:
    """The reason why a deed makes no sense, even as a report from the table, or None."""
    figure, skill = world.figures[deed.figure], skill_named(world, deed.do)
    if reason := skill.impossible(world, figure, deed.target):
        return reason
    if orders.current(world).figure and (reason := skill.shortfall(world, figure, 0)):
        return reason
    targets = map(world.figures.__getitem__, (deed.target, *deed.split)) if isinstance(skill, fighting.Attack) else ()
    marker = next((target for target in targets if not skill.may_aim_at(world, figure, target)), None)  # type: ignore[attr-defined]
    if marker and Deed(figure.id, orders.DISCOVER, marker.id) not in orders.current(world).deeds:
        return f"that is a Marker, which must be Discovered first. If it has been, type: set {marker.id}.marker no"
    return None
