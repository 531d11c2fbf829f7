"""The small moves that follow an order's rolls: after a Dodge, and after a failed Guts Roll."""

from collections.abc import Sequence

from opfor.engine.core import PUBLIC, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.rules import (
    civilians,
    core,
    directions,
    moving,
    orders,
    pointing,
    pools,
    rolls,
    sight,
    states,
)
from opfor.engine.games.infinity.rules.core import PRONE
from opfor.engine.games.infinity.rules.skills import fighting
from opfor.maps.errors import InputError
from opfor.maps.table import parts

STEP = 2
STAY, GO_PRONE = Option("done", label="stay there"), Option("prone", label="go Prone")
STAND = Option("stand", label="stand its ground")
_BY_A_TOKEN = Option("token", label="stand its ground, for a Command Token")

core.cite(
    "Guts Roll",
    "A trooper that is hit and stays up rolls WIP, or fails by choice. If it fails, it moves 2 inches out of its "
    "attackers' sight, or else into cover, or else goes Prone. Courage may pass unrolled, and a Religious Troop does.",
)


def _way_in_words(world: World, start: str, end: str) -> str:
    return f"{directions.in_inches(parts.apart(start, end))} {world.board.heading(start, end)}"


class Sidestep(Choose):
    """A short move: `go POINT`, for any point within its inches, or one of the `others`."""

    def __init__(
        self, world: World, figure: Figure, step: str, inches: float, others: Sequence[Option], prompt: str
    ) -> None:
        self.world, self.mover, self.inches, (x, y) = world, figure, inches, core.point(figure)
        ring = (
            parts.location(x + dx * (inches - 0.1), y + dy * (inches - 0.1))
            for dx, dy in map(parts.ahead, parts.FACINGS)
        )
        near = (
            foe
            for foe in core.troopers(world, core.other(figure.side))
            if 0 < core.gap(world, figure, foe) - core.CONTACT < inches
        )
        contacts = (
            at
            for foe in near
            for at in sorted(moving.beside(world, figure, foe), key=lambda at: parts.apart(at, figure.location))[:1]
        )
        points = self.preferred([at for at in (*ring, *contacts) if not self.fault(at)])
        moves = [Option("go", (at,), label=_way_in_words(world, figure.location, at)) for at in points]
        must_move = moves and step == core.GUTS
        options = [*moves, *(other for other in others if not (must_move and other in (GO_PRONE, STAY)))]
        usual = options[0] if options[-1] == _BY_A_TOKEN else options[-1]
        super().__init__(
            f"{step}:{figure.id}", figure.side, prompt, options, default=usual, figure=figure.id, step=step
        )

    def preferred(self, points: list[str]) -> list[str]:
        """Those of some points that it must choose among."""
        return points

    def about(self, option: Option) -> str:
        return ""

    def fault(self, at: str) -> str | None:
        if not self.world.board.has(at):
            return "that is off the table"
        if reason := moving.obstruction(self.world, self.mover, parts.xy(at)):
            return reason
        way = moving.way_to(self.world, self.mover, at)
        if (
            not way
            or way.inches > self.inches + moving.SLACK
            or (way.rise and not core.profile(self.world, self.mover)["climbing_plus"])
        ):
            return "that is too far"
        return moving.hindrance(self.world, self.mover, way.points)

    def check(self, option: Option, *, reported: bool = False) -> None:
        is_at_the_table = reported and self.world.setup.mode.at_table
        if option == GO_PRONE and is_at_the_table:
            return
        if option.do != "go" or len(option.args) != 1:
            super().check(option)
        elif not (is_at_the_table and self.world.board.has(option.args[0])) and (reason := self.fault(option.args[0])):
            raise InputError(f"{self.world.who(self.mover)} cannot go there: {reason}.")

    def read(self, text: str) -> Option:
        words = [word for word in pointing.split_words(text) if word.lower() not in ("go", "move", self.mover.id)]
        at = None if words == ["prone"] else pointing.read_point(self.world, self.mover, words, self.inches)
        option = Option("go", (at,)) if at else GO_PRONE if words == ["prone"] else super().read(text)
        self.check(option, reported=True)
        return option


class _FallingBack(Sidestep):
    def __init__(self, world: World, figure: Figure, attackers: Sequence[Figure], standing: Sequence[Option]) -> None:
        self.attackers = attackers
        is_prone = PRONE in figure.marks
        last_resort = GO_PRONE if core.profile(world, figure).goes_prone and not is_prone else STAY
        asks = "Does it try to stand its ground, or fall back?" if STAND in standing else "It must fall back."
        super().__init__(
            world,
            figure,
            core.GUTS,
            STEP / (1 + is_prone),
            [last_resort, *standing],
            f"Guts for {world.who(figure)}. {asks}",
        )

    def _shelter(self, at: str) -> int:
        """2 for a point out of every attacker's sight, 1 for one with cover from them all, and else 0."""
        lines = [
            line for attacker in self.attackers if (line := sight.line(self.world, attacker, self.mover, target=at))
        ]
        is_free = not orders.engaged(self.world, self.mover._replace(at=at))
        return is_free * (2 if not lines else all(line.cover for line in lines))

    def preferred(self, points: list[str]) -> list[str]:
        shelters, now = {at: self._shelter(at) for at in points}, self._shelter(self.mover.location)
        self._best = max((shelter for shelter in shelters.values() if shelter > now), default=3)
        return [at for at, shelter in shelters.items() if shelter == self._best]

    def check(self, option: Option, *, reported: bool = False) -> None:
        super().check(option, reported=reported)
        if (
            option.do == "go"
            and not (reported and self.world.setup.mode.at_table)
            and self._shelter(option.args[0]) < min(2, self._best)
        ):
            raise InputError("it must get out of its attackers' sight if it can, and else into cover.")


def queue(draft: Draft, stunned: Sequence[str]) -> None:
    """`stunned` are those that this order has Stunned."""
    for name in sorted(draft[fighting.DODGED], key=lambda name: draft.figures[name].side != draft[PHASE]):
        draft.then(_dodge_away, name)
    for name in dict.fromkeys(name for name, by in draft[rolls.SHAKEN] if by):
        if _needs_guts(draft, draft.figures[name]):
            draft.then(_test_guts, name, name in stunned)


def _step(draft: Draft, figure_id: str, option: Option, verb: str) -> None:
    before = draft.figures[figure_id]
    if option == GO_PRONE and PRONE not in before.marks:
        draft.emit(Noted(f"{draft.who(draft.mark(figure_id, **{PRONE: 1}))} goes Prone.", PUBLIC))
    elif option.do == "go":
        moved = draft.update(figure_id, at=option.args[0])
        way = _way_in_words(draft, before.location, moved.location)
        draft.emit(Noted(f"{draft.who(moved)} {verb} {way} (it ends {directions.whereabouts(draft, moved)})."))
        civilians.follow(draft, moved)


def turn_to(draft: Draft, figure: Figure, other: Figure) -> None:
    """Turn a figure toward another that is outside its arc, and tell the player to turn the miniature."""
    if not sight.in_arc(draft, figure, other.location, 0):
        facing = draft.update(figure.id, facing=parts.bearing(core.point(figure), core.point(other))).facing
        draft.emit(Noted(f"Turn {draft.who(figure)} to face {parts.in_words(facing)}."))


def _dodge_away(draft: Draft, figure_id: str) -> None:
    def question(world: World) -> Sidestep | None:
        if not core.is_able(figure := world.figures[figure_id]):
            return None
        own = core.profile(world, figure)
        inches, prone = STEP + own["dodge_inches"], [GO_PRONE] * (own.goes_prone and PRONE not in figure.marks)
        return Sidestep(
            world, figure, core.DODGE, inches, [*prone, STAY], f"{world.who(figure)} may move {inches} inches."
        )

    option = STAY if orders.is_warned(draft, draft.figures[figure_id]) else draft.ask(question)
    stands_up = option.do == "go" and PRONE in draft.figures[figure_id].marks
    if stands_up:
        draft.mark(figure_id, **{PRONE: 0})
    _step(draft, figure_id, option, "stands up and dodges" if stands_up else "dodges")
    if (active := draft.standing(orders.current(draft).figure)) and active.side != draft.figures[figure_id].side:
        turn_to(draft, draft.figures[figure_id], active)


def _needs_guts(world: World, figure: Figure) -> bool:
    is_a_trooper = figure.side in core.SIDES and core.is_able(figure) and not core.profile(world, figure).is_deployable
    return is_a_trooper and not orders.engaged(world, figure)


def _test_guts(draft: Draft, figure_id: str, fails_unrolled: bool) -> None:
    def question(world: World, standing: Sequence[Option]) -> Sidestep | None:
        attackers = [f for name, by in world[rolls.SHAKEN] if name == figure_id and (f := world.standing(by))]
        figure = world.figures[figure_id]
        return _FallingBack(world, figure, attackers, standing) if _needs_guts(world, figure) else None

    option, figure = draft.ask(question, [STAND]), draft.figures[figure_id]
    is_religious = core.profile(draft, figure)["religious"]
    if is_religious and option != STAND:
        option = option if _has_the_nerve(draft, figure, "WIP to fall back") else STAND
    elif option == STAND and not (is_religious or pools.has_courage(draft, figure)):
        has_passed = not fails_unrolled and _has_the_nerve(draft, figure, "Guts")
        may_pay = figure.side == draft[PHASE] and not pools.why_no_token(draft, figure.side)
        option = STAND if has_passed else draft.ask(question, [_BY_A_TOKEN] * may_pay)
    if option == _BY_A_TOKEN:
        pools.spend_a_token(draft, figure.side, "on a Guts Roll")
    elif option != STAND:
        states.clear(draft, draft.figures[figure_id], core.SUPPRESSIVE)
        _step(draft, figure_id, option, "falls back")


def _has_the_nerve(draft: Draft, figure: Figure, purpose: str) -> bool:
    near = (f for f in core.troopers(draft) if not core.is_marker(f) and core.profile(draft, f)["journalist"])
    sides = {f.side == figure.side for f in near if core.in_zone_of_control(draft, f, figure)}
    need = core.profile(draft, figure).wip + sum(3 if is_friendly else -3 for is_friendly in sides)
    return not rolls.check(draft, figure, need, purpose, counts=False)
