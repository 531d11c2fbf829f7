"""Moving the rest of a Fireteam, a Coordinated Order or a Controller's Peripherals, after the first of them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from opfor.engine.core import Draft, Figure, Option, World
from opfor.engine.games.infinity.rules import core, moving, orders, pointing
from opfor.engine.games.infinity.rules.declaring import checked_deed
from opfor.engine.games.infinity.rules.orders import MOVE, Deed
from opfor.engine.games.infinity.rules.skills.skill import skill_named, why_illegal
from opfor.engine.tactics.actions import GO, Action
from opfor.engine.tactics.commands import POINT, Commands, Offer
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError
from opfor.maps.table import parts

KEEP_UP, STAY = Option("end", label="the rest keep up"), Option("end", label="the rest stay there")
_STAYING = "stay", "stays"


class Following(Commands):
    """Where the others of an order go, with the same skill. An answer is a chain of `go`, and may finish with `end`.

    Its `world` has the order as it was before the skill, so that each of them has the whole of it left.
    """

    step = core.FOLLOW

    def __init__(self, world: World, leader: Figure, deed: Deed, ids: Sequence[str], before: tuple[str, ...]) -> None:
        self.order = orders.current(world)
        super().__init__("follow", leader.side, orders.supposing(world, self.order._replace(skills=before)))
        self.leader, self.deed, self.ids = leader, deed, ids
        self.title = f"Move the others with {world.who(leader)}"
        self.keeping_up = [f for f in self.team if deed.do == MOVE and not _is_a_servants_pair(world, f, leader)]
        self.finish = self.default = KEEP_UP if self.keeping_up else STAY

    @property
    def prompt(self) -> str:
        names, example = ", ".join(map(self.world.who, self.team)), f"{self.team[0].id} 4 north"
        return f"{self.title}: {names}. Give each its move, as in '{example}'. Enter: {self.finish.label}."

    @cached_property
    def verbs(self) -> Mapping[str, Action]:
        return {MOVE: self.world.rules.actions[MOVE]}

    def can_act(self, figure: Figure) -> bool:
        return figure.id in self.ids and core.is_able(figure) and not orders.engaged(self.world, figure)

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return {}

    def go(self, figure_id: str, location: str) -> Option:
        deed = self.deed_for(Option(GO, (figure_id, location)))
        meant = pointing.as_meant(self.world, deed, lambda deed: not why_illegal(self.world, deed))
        return Option(GO, (figure_id, meant.target))

    def aimed(self, option: Option, location: str) -> Option:
        return Option(GO, (*self.go(self.actor_in(option).id, location).args, *option.args[2:]))

    def offers(self, figure_id: str) -> Sequence[Offer]:
        figure = self.world.figures[figure_id]
        stays = Offer(Option(GO, (figure_id, figure.location), label="stays there"), "stay")
        lies = Offer(Option(GO, (figure_id, POINT, "prone"), label="moves, and ends Prone"), "prone", "point")
        return [stays, *[lies] * (core.profile(self.world, figure).goes_prone and self.deed.do != orders.JUMP)]

    def side_offers(self) -> Sequence[Option]:
        return [self._all_stay()] if self.keeping_up else []

    def _all_stay(self) -> Option:
        return Option.chain([*(Option(GO, (f.id, f.location)) for f in self.team), self.finish], STAY.label)

    def read(self, text: str) -> Option:
        """Besides a move, which may end in "prone", "a2 stay" leaves one of them where it is, and "stay" all."""
        if ";" in text or not (words := pointing.split_words(text)):
            return super().read(text)
        posture = tuple(word.lower() for word in words if word.lower() in pointing.POSTURES)
        rest = [word for word in words if word.lower() not in (*pointing.POSTURES, *_STAYING)]
        if not rest and not posture:
            option = self._all_stay()
        elif not rest and len(self.team) > 1:
            raise InputError(f"say which trooper, as in: {self.team[0].id} {posture[0]}")
        elif len(rest) < len(words) and (named := self._named(rest)):
            option = Option(GO, (named.id, named.location, *posture))
        else:
            move = self.parser.read(pointing.normalize_move(self.world, self.team, "", " ".join(rest)))
            option = self.finish if move == self.finish else Option(move.do, (*move.args, *posture))
        self.check(option, reported=True)
        return option

    def _named(self, words: Sequence[str]) -> Figure | None:
        """The figure that some words name, if they do no more than that."""
        if not words and len(self.team) == 1:
            return self.team[0]
        with suppress(InputError):
            return find_figure(self.world, " ".join(words), self.team)
        return None

    def deed_for(self, part: Option) -> Deed:
        posture = tuple(word for word in self.deed.details if word == "prone")
        return Deed(part.args[0], self.deed.do, part.args[1], details=part.args[2:] or posture)

    def check(self, option: Option, *, reported: bool = False) -> None:
        world, moved = self.world, set[str]()
        for part in (part for part in (option, *option.then) if part != self.finish):
            figure = self.actor_in(part)
            if part.do != GO or figure.id in moved:
                raise InputError(f"give each one move, as in: {figure.id} 4 north")
            checked_deed(world, figure, part)
            stays = part.args[1:] == (figure.at,)
            if not (stays or (reported and self.at_table)) and (reason := why_illegal(world, self.deed_for(part))):
                raise InputError(f"{world.who(figure)} cannot go there: {reason}.")
            world, moved = world.with_figures({figure.id: figure._replace(at=part.args[1])}), {*moved, figure.id}

    def stride(self, figure: Figure) -> int:
        """The inches that one of them may go, without using more of the order than the first has."""
        used = len(self.order.skills) - len(orders.current(self.world).skills)
        return sum(moving.moves_left(self.world, figure)[:used])

    def place_in_line(self, world: World, figure: Figure) -> str | None:
        """Where one of them goes to keep its place by the leader, as nearly as it can."""
        (x0, y0), (x1, y1), (x, y) = (
            parts.xy(dict(self.order.paths)[self.leader.id][0]),
            core.point(self.leader),
            core.point(figure),
        )
        if start := dict(self.order.paths)[figure.id][:1]:
            x, y = parts.xy(start[0])
        ends = moving.nearest_free(world, figure, (x + x1 - x0, y + y1 - y0), 2), self.leader.location
        ways = filter(None, (moving.path(world, figure, at) for at in ends if at))
        found = [at for way in ways if (at := moving.toward(world, figure, way, self.stride(figure)))]
        legal = [at for at in found if not why_illegal(world, Deed(figure.id, MOVE, at))]
        near = (at for at in legal if core.in_zone_of_control(world, self.leader, figure, [at]))
        return next(near if self.order.kind != orders.COORDINATED else iter(legal), legal[-1] if legal else None)


def _is_a_servants_pair(world: World, one: Figure, other: Figure) -> bool:
    return any(core.profile(world, figure)["servant"] for figure in (one, other))


def follow(draft: Draft, deed: Deed, ids: Sequence[str], before: tuple[str, ...]) -> None:
    def question(world: World) -> Following | None:
        leader = world.standing(deed.figure)
        return asked if leader and (asked := Following(world, leader, deed, ids, before)).team else None

    if not ((answer := draft.answer_to(question)) and (asked := question(draft))):
        return
    given = [part for part in (answer.option, *answer.option.then) if part.do == GO]
    for part in given:
        _move(draft, asked.deed_for(part), before)
    rest = [name for name in ids if all(part.args[0] != name for part in given)]
    if (answer.option, *answer.option.then)[-1].do == GO:
        draft.then(follow, deed, rest, before)
        return
    for figure in (figure for figure in asked.keeping_up if figure.id in rest):
        if at := asked.place_in_line(orders.supposing(draft, orders.current(draft)._replace(skills=before)), figure):
            _move(draft, asked.deed_for(Option(GO, (figure.id, at))), before)


def _move(draft: Draft, deed: Deed, before: tuple[str, ...]) -> None:
    order, figure = orders.current(draft), draft.figures[deed.figure]
    if deed.target != figure.at or deed.details:
        orders.set_current(draft, order._replace(skills=(*before, deed.do)))
        skill_named(draft, deed.do).declare(draft, figure, deed)
        moved = orders.current(draft)
        skills, unnoticed = max(order.skills, moved.skills, key=len), order.unnoticed and moved.unnoticed
        orders.set_current(draft, moved._replace(skills=skills, unnoticed=unnoticed))
