"""Where a trooper may deploy, and the questions that ask for a point."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile

from opfor.engine.core import Choose, Figure, Option, World
from opfor.engine.games.infinity.army.profiles import without_secrets
from opfor.engine.games.infinity.army.table import Card
from opfor.engine.games.infinity.rules import core, directions, moving, pointing, roster, sight
from opfor.engine.tactics.actions import GO, MOVE
from opfor.engine.tactics.commands import Deploying, Offer
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError
from opfor.maps.names import slug
from opfor.maps.table import parts

DEPLOYED = Option("end", label="they are deployed")
ROLLS = INFILTRATION, IMPERSONATION, COMBAT_JUMP = "infiltration", "impersonation", "combat-jump"
"""The rolls to deploy, which a mission may modify."""
HOLD_BACK, HIDE, PRONE, STAND, SHOW = "hold-back", "hide", "prone", "stand", "show"
_IN_THE_OPEN = 3
"""In inches: how much further a suggested point may be, so as to be against terrain."""

core.cite(
    "Infiltration",
    "Forward Deployment adds its inches to the zone. Infiltration reaches the centre line, or on PH-3 the enemy's "
    "zone. Impersonation reaches that zone, or on WIP enters it. One that fails starts at its own edge, as a model.",
)
core.cite(
    "Minelayer",
    "A Minelayer starts with a deployable in its Zone of Control, where it could deploy itself, and with no enemy in "
    "reach of it.",
)


# Where


def advance(world: World, figure: Figure, at: str) -> float:
    """How far the front of a base at a point is from its side's edge of the table."""
    y = parts.xy(at)[1]
    middle = core.table(world).size[1] - y if figure.side == core.SIDE_A else y
    return middle + core.radius(world, figure) - moving.SLACK


def limits(world: World, figure: Figure) -> tuple[float, float]:
    """How far forward a trooper may deploy with no roll, and with one.

    A deployable makes no roll, so it passes the first limit only if its Minelayer has.
    """
    if layer := minelayer_of(world, figure):
        sure, most = limits(world, layer)
        return (most, most) if advance(world, layer, layer.location) > sure else (sure, sure)
    length, depth, own = core.table(world).size[1], core.zone_depth(core.table(world)), core.profile(world, figure)
    if own["impersonation"]:
        return length - depth, length
    sure = max(depth + own["forward"], length / 2 * own["infiltration"])
    return sure, length - depth if own["infiltration"] else sure


def minelayer_of(world: World, figure: Figure) -> Figure | None:
    """The trooper that a deployable starts with. One in Hidden Deployment is given a figure, at its secret point."""
    owner = core.secret_card(world, figure).get("owner") if core.profile(world, figure).is_deployable else None
    if not owner or owner in world.figures:
        return world.standing(owner or "")
    card = world[roster.ROSTER[figure.side]].get(owner, {})
    if "at" not in card:
        return None
    hidden = roster.supposing(world, figure.side, owner, card["at"])[1]
    return hidden._replace(stats={**hidden.stats, **without_secrets(card)})


def _enemy_in_reach(world: World, trap: Figure) -> Figure | None:
    """An enemy that is in the Trigger Area of a mine, or in the Zone of Control of a weapon with Boost."""
    weapon = next(iter(core.profile(world, trap).deployables), None)
    for enemy in world.on_board(core.other(trap.side)) if weapon else ():
        if core.IMPERSONATING in enemy.marks:
            continue
        if weapon and weapon.direct_template:
            is_near = core.gap(world, trap, enemy) <= world.setting("teardrop_length") / 25.4
            if is_near and sight.lines_to(world, trap, enemy, [enemy.location], arc=False):
                return enemy
        elif core.in_zone_of_control(world, trap, enemy):
            return enemy
    return None


def why_cannot_stand(world: World, figure: Figure, at: str) -> str | None:
    """The reason why no skill can put a trooper down at a point, or None."""
    if reason := world.ban(figure, core.DEPLOY, at) or moving.obstruction(world, figure, parts.xy(at)):
        return reason
    others = (f for f in world.on_board() if f.side != figure.side and not world.base(f, "template"))
    touched = next((other for other in others if core.in_contact(world, figure._replace(at=at), other)), None)
    return touched and f"nobody deploys in contact with {world.who(touched)}"


def why_cannot_deploy(world: World, figure: Figure, at: str) -> str | None:
    """The reason why a trooper cannot deploy at a point. A mission's ban comes first, as no skill avoids it."""
    if ban := world.ban(figure, core.DEPLOY, at):
        return ban
    if advance(world, figure, at) > (most := limits(world, figure)[1]):
        is_usual = most == core.zone_depth(core.table(world))
        return "that is outside its Deployment Zone" if is_usual else f"it may deploy {most:g} inches in at most"
    if layer := minelayer_of(world, figure):
        if not core.in_zone_of_control(world, layer, figure, [at]):
            return "that is outside its Minelayer's Zone of Control"
        if enemy := _enemy_in_reach(world, figure._replace(at=at)):
            return f"{world.who(enemy)} would be in reach of it"
    return why_cannot_stand(world, figure, at)


def points_near(world: World, figure: Figure, ideal: parts.Point) -> Iterator[str]:
    """The points on the ground where a trooper may deploy with no roll: the nearest first, and against terrain."""

    def cost(spot: Sequence[float]) -> float:
        is_on_the_grid = spot[0] % 2 == spot[1] % 2 == 1  # the other spots follow the edges of the terrain
        return math.dist(spot, ideal) + _IN_THE_OPEN * is_on_the_grid

    board, sure = core.table(world), limits(world, figure)[0]
    points = (parts.location(*spot) for spot in sorted(board.spots[board.levels == 0].tolist(), key=cost))
    return (at for at in points if advance(world, figure, at) <= sure and not why_cannot_deploy(world, figure, at))


def at_its_own_edge(world: World, figure: Figure, x: float) -> str | None:
    """The free point on a side's table edge that is nearest to `x`."""
    (width, length), radius = core.table(world).size, math.ceil(core.radius(world, figure) * 10) / 10
    y = length - radius if figure.side == core.SIDE_A else radius
    across = sorted((half / 2 for half in range(int(2 * width))), key=lambda other: abs(other - x))
    points = (parts.location(other, y) for other in across)
    return next((at for at in points if not why_cannot_stand(world, figure, at)), None)


# The questions


def key_named(cards: Mapping[str, Card], text: str) -> str | None:
    """The key of the one card that has this key, or this in its name."""
    if (wanted := slug(text)) in cards:
        return wanted
    found = [key for key, card in cards.items() if wanted and f"-{wanted}-" in f"-{slug(card['name'])}-"]
    return found[0] if len(found) == 1 else None


class Deployment(Deploying):
    """Where some troopers start. Besides `go`, an answer may have `prone`, `stand` or `show`, and a trooper."""

    step = core.DEPLOY

    def __init__(self, world: World, side: str, ids: Sequence[str]) -> None:
        super().__init__("deploy", side, world, DEPLOYED)
        self.title, self.ids = f"Deploy {core.side_name(world, side)}", ids
        self.airborne = roster.waiting(world, side, roster.AIRBORNE)

    @property
    def prompt(self) -> str:
        example = f"{self.team[0].id} {self.team[0].at}"
        return (
            f"{self.title}: move any trooper, as in '{example}' (inches from the west edge, then from the north), "
            "then type 'end'."
        )

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        move, finish = super().usage
        return [
            move,
            (f"FIGURE [POINT] {PRONE}|{STAND}", "have it start Prone, or stand again"),
            (f"{SHOW} FIGURE", "deploy a Marker as its model, or an airborne trooper with the rest"),
            ("...; ...", "give several on one line"),
            finish,
        ]

    def can_act(self, figure: Figure) -> bool:
        return bool(figure.at) and figure.id in self.ids

    def excuse(self, figure: Figure) -> str:
        return "has deployed already"

    def go(self, figure_id: str, location: str) -> Option:
        """The answer for a drag. On screen it snaps to a point that fits; at the table it is kept as reported."""
        snapped = pointing.snap_tap(self.world, self.world.figures[figure_id], location, contact=False)
        return super().go(figure_id, location if self.at_table else snapped)

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return {}

    def offers(self, figure_id: str) -> Sequence[Offer]:
        figure = self.world.figures[figure_id]
        own, found = core.profile(self.world, figure), []
        if own.goes_prone:
            do, label = (STAND, "stands") if core.PRONE in figure.marks else (PRONE, "starts Prone")
            found.append(Offer(Option(do, (figure_id,), label=label), do))
        if core.is_marker(figure) and not own.is_deployable:
            found.append(Offer(Option(SHOW, (figure_id,), label="starts as a model"), SHOW))
        return found

    def objection(self, world: World, figure: Figure, reported: bool) -> str | None:
        return None if reported and self.at_table else why_cannot_deploy(world, figure, figure.location)

    def check(self, option: Option, *, reported: bool = False) -> None:
        moves = []
        if any(part.do == DEPLOYED.do for part in (option, *option.then)[:-1]):
            raise InputError(f"'{DEPLOYED.do}' goes last.")
        for part in (option, *option.then):
            if part.do in (PRONE, STAND):
                if not core.profile(self.world, figure := self.actor_in(part)).goes_prone:
                    raise InputError(f"{self.world.who(figure)} cannot go Prone.")
            elif part.do != SHOW:
                moves.append(Option(part.do, part.args))
            elif "".join(part.args) not in self.airborne and not core.is_marker(figure := self.actor_in(part)):
                raise InputError(f"{self.world.who(figure)} is no Marker.")
        if moves:
            super().check(Option.chain(moves), reported=reported)

    def read(self, text: str) -> Option:
        steps = [step for clause in text.split(";") if clause.strip() for step in self._steps_in(clause)]
        if not steps:
            return super().read(text)
        self.check(option := Option.chain(steps), reported=True)
        return option

    def _steps_in(self, clause: str) -> Iterator[Option]:
        """Read "TROOPER POINT [FACING]", with or without one of the other verbs."""
        words = pointing.split_words(clause)
        verb = next((word.lower() for word in words if word.lower() in (PRONE, STAND, SHOW)), "")
        words = [word for word in words if word.lower() not in (verb, GO, MOVE)]
        name = list(takewhile(lambda word: not word[0].isdigit(), words))
        cards = {trooper.id: {"name": core.profile(self.world, trooper).name} for trooper in self.team}
        if key := key_named(cards | (self.airborne if verb == SHOW else {}), " ".join(name)):
            words, name = [key, *words[len(name) :]], [key]
        if verb:
            if not name:
                raise InputError(f"say which trooper, as in: {verb} {self.team[0].id}")
            yield Option(verb, (key or find_figure(self.world, " ".join(name)).id,))
            if words == name:
                return
        has_a_facing = len(words) > 2 and "," in words[-2] and words[-1].upper() in self.world.facings
        facing = [words.pop().upper()] if has_a_facing else []
        line = pointing.normalize_move(self.world, self.team, "", " ".join(words))
        match line.split():
            case ["move", figure_id, at] if figure_id in self.ids and self.world.board.has(at):
                yield Option(GO, (figure_id, at, *facing))
            case _:
                yield super().read(line or clause)


class Spotting(Choose):
    """A secret point for a trooper that has no figure yet: `go POINT`, for any that is allowed, or one of the `others`.

    `trooper` is its figure in `world`. In Hidden Deployment "prone" may follow the point.
    """

    def __init__(
        self,
        world: World,
        key: str,
        trooper: Figure,
        prompt: str,
        points: Sequence[str],
        fault: Callable[[str], str | None],
        *others: Option,
    ) -> None:
        self.world, self.trooper, self.fault = world, trooper, fault
        options = [*(Option(GO, (at,), label=directions.by_the_edges(world, parts.xy(at))) for at in points), *others]
        super().__init__(key, trooper.side, prompt, options, default=options[0], secret=True, step=core.CHOOSE)

    def check(self, option: Option, *, reported: bool = False) -> None:
        may_lie = self.key.startswith(HIDE) and core.profile(self.world, self.trooper).goes_prone
        if option.do == GO and option.args[1:] == (PRONE,) and not may_lie:
            raise InputError(f"{self.trooper.name} cannot start Prone.")
        if (
            option.do != GO
            or option.args[1:] not in ((), (PRONE,))
            or not self.world.board.has("".join(option.args[:1]))
        ):
            super().check(option)
        elif not (reported and self.world.setup.mode.at_table) and (reason := self.fault(option.args[0])):
            raise InputError(f"{self.trooper.name} cannot go there: {reason}.")

    def read(self, text: str) -> Option:
        words = pointing.split_words(text)
        points, posture = [word for word in words if "," in word], [PRONE] * (PRONE in map(str.lower, words))
        option = Option(GO, (self.world.board.locate(points[-1]), *posture)) if points else super().read(text)
        self.check(option, reported=True)
        return option

    def warning(self, at: str) -> str:
        """What to say of a point that breaks a rule, and that the player has reported all the same."""
        reason = self.fault(at)
        return f"By our board {self.trooper.name} could not go there: {reason}. Going by the table." if reason else ""
