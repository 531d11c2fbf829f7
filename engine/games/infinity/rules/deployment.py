"""The Deployment Phase: where a trooper may start, who is held back or hidden, and the first Fireteams."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from opfor.engine.core import (
    PUBLIC,
    Choose,
    Draft,
    Figure,
    Option,
    World,
)
from opfor.engine.core.events import Noted, Warned
from opfor.engine.core.questions import PLAYER
from opfor.engine.games.infinity.army.profiles import DEPLOYABLE, without_secrets
from opfor.engine.games.infinity.rules import (
    core,
    directions,
    fireteams,
    moving,
    pointing,
    pools,
    reminders,
    rolls,
    roster,
)
from opfor.engine.games.infinity.rules.core import SIDES
from opfor.engine.tactics.actions import GO
from opfor.engine.tactics.commands import Deploying, Offer
from opfor.engine.tactics.corrections import shift_warning
from opfor.engine.tactics.naming import find_figure
from opfor.maps.errors import InputError
from opfor.maps.table import parts

DEPLOYED = Option("end", label="they are deployed")
ROLLS = INFILTRATION, IMPERSONATION, COMBAT_JUMP = "infiltration", "impersonation", "combat-jump"
"""The rolls to deploy, which a mission may modify."""
HOLD_BACK, HIDE, LINK, PRONE = "hold-back", "hide", "fireteam", "prone"
NOBODY, IN_THE_OPEN = Option("none", label="nobody"), Option("show", label="deploy it in the open")
_NUDGE = 1.2
"""In inches: how far a reported point may be moved, so that a base which is just inside terrain stands beside it."""

core.cite(
    "Initiative and Deployment",
    "Each side deploys wholly in its Deployment Zone, and may hold one trooper back until the other has deployed: two "
    "with Strategos, and one more for a Command Token if it plays first. Nobody starts in contact with an objective.",
)
core.cite(
    "Infiltration",
    "Forward Deployment adds its inches to the zone. Infiltration reaches the centre line, or on PH-3 the enemy's zone. "
    "Impersonation reaches that zone, or on WIP enters it. One that fails starts at its own table edge, as a model.",
)
core.cite("Minelayer", "A Minelayer starts with a deployable in its Zone of Control, where it could deploy itself.")
core.cite(
    "Hidden Deployment State",
    "A trooper in Hidden Deployment has a secret point, and keeps its order. It appears for that order, or for an ARO.",
)


# Where


def advance(world: World, figure: Figure, at: str) -> float:
    """How far the front of a base at a point is from its side's edge of the table."""
    y = parts.xy(at)[1]
    return (
        (core.table(world).size[1] - y if figure.side == core.SIDE_A else y) + core.radius(world, figure) - moving.SLACK
    )


def limits(world: World, figure: Figure) -> tuple[float, float]:
    """How far forward a trooper may deploy with no roll, and with one. A deployable goes by its Minelayer."""
    length, depth, own = core.table(world).size[1], core.zone_depth(core.table(world)), core.profile(world, figure)
    if layer := _minelayer(world, figure):
        return limits(world, layer)
    if own["impersonation"]:
        return length - depth, length
    sure = max(depth + own["forward"], length / 2 * own["infiltration"])
    return sure, length - depth if own["infiltration"] else sure


def _minelayer(world: World, figure: Figure) -> Figure | None:
    owner = core.secret_card(world, figure).get("owner") if core.profile(world, figure).is_deployable else None
    if not owner or owner in world.figures:
        return world.standing(owner or "")
    at = world[roster.ROSTER[figure.side]].get(owner, {}).get("at")
    hidden = roster.supposing(world, figure.side, owner, at)[1] if at else None
    return hidden and hidden._replace(
        stats={**hidden.stats, **without_secrets(world[roster.ROSTER[figure.side]][owner])}
    )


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
    if (layer := _minelayer(world, figure)) and not core.in_zone_of_control(world, layer, figure, [at]):
        return "that is outside its Minelayer's Zone of Control"
    return why_cannot_stand(world, figure, at)


def _spots_by(world: World, figure: Figure, ideal: parts.Point) -> Iterator[str]:
    """The points on the ground where a trooper may deploy with no roll: the nearest first, and against terrain."""
    board = core.table(world)
    spots = board.spots[board.levels == 0].tolist()
    ranked = sorted(spots, key=lambda spot: math.dist(spot, ideal) + 3 * (spot[0] % 2 == spot[1] % 2 == 1))
    points, sure = (parts.location(*spot) for spot in ranked), limits(world, figure)[0]
    return (at for at in points if advance(world, figure, at) <= sure and not why_cannot_deploy(world, figure, at))


def at_its_own_edge(world: World, figure: Figure, x: float) -> str | None:
    """The free point on a side's table edge that is nearest to `x`."""
    (width, length), radius = core.table(world).size, math.ceil(core.radius(world, figure) * 10) / 10
    row = (
        parts.location(n / 2, length - radius if figure.side == core.SIDE_A else radius) for n in range(int(2 * width))
    )
    return next(
        (at for at in sorted(row, key=lambda at: abs(parts.xy(at)[0] - x)) if not why_cannot_stand(world, figure, at)),
        None,
    )


# The questions


class Deployment(Deploying):
    """Where some troopers start. Besides `go`, an answer may have `prone TROOPER`."""

    step = core.DEPLOY

    def __init__(self, world: World, side: str, ids: Sequence[str]) -> None:
        super().__init__("deploy", side, world, DEPLOYED)
        self.title, self.ids = f"Deploy {core.side_name(world, side)}", ids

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
        return [move, (f"{PRONE} FIGURE", "have it start Prone, or stand again"), finish]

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
        label = "stands" if core.PRONE in figure.marks else "starts Prone"
        return [Offer(Option(PRONE, (figure_id,), label=label), PRONE)] * core.profile(self.world, figure).goes_prone

    def objection(self, world: World, figure: Figure, reported: bool) -> str | None:
        return None if reported and self.at_table else why_cannot_deploy(world, figure, figure.location)

    def check(self, option: Option, *, reported: bool = False) -> None:
        for part in (part for part in (option, *option.then) if part.do == PRONE):
            if not self.offers((figure := self.actor_in(part)).id):
                raise InputError(f"{self.world.who(figure)} cannot go Prone.")
        if rest := [part for part in (option, *option.then) if part.do != PRONE]:
            super().check(Option.chain(rest), reported=reported)

    def read(self, text: str) -> Option:
        if PRONE not in (words := text.lower().split()) or ";" in text:
            return super().read(pointing.normalize_move(self.world, self.team, "", text))
        rest = " ".join(word for word in words if word != PRONE)
        move = (
            [self.read(rest)]
            if len(words) > 2 and any(map(str.isdigit, words[-2 if words[-1] == PRONE else -1])) and "," in rest
            else []
        )
        lying = Option(PRONE, (move[0].args[0] if move else find_figure(self.world, rest).id,))
        self.check(option := Option.chain([*move, lying]), reported=True)
        return option


class Spotting(Choose):
    """A secret point for a trooper that has no figure yet: `go POINT`, for any that is allowed, or one of the `others`.

    `trooper` is its figure in `world`, which has it at the first of the points on offer.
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
        if option.do != GO or len(option.args) != 1 or not self.world.board.has(option.args[0]):
            super().check(option)
        elif not (reported and self.world.setup.mode.at_table) and (reason := self.fault(option.args[0])):
            raise InputError(f"{self.trooper.name} cannot go there: {reason}.")

    def read(self, text: str) -> Option:
        words = pointing.split_words(text)
        option = Option(GO, (self.world.board.locate(words[-1]),)) if words and "," in words[-1] else super().read(text)
        self.check(option, reported=True)
        return option


class _Linking(Choose):
    def __init__(self, world: World, side: str, teams: Sequence[fireteams.Fireteam]) -> None:
        self.world, self.teams = world, teams
        options = [Option("link", tuple(team.ids), label=fireteams.in_words(world, team)) for team in teams[:5]]
        prompt = f"Does {core.side_name(world, side)} start with a Fireteam? Pick one, or name its members."
        last = Option("none", label="no more")
        super().__init__(LINK, side, prompt, [*options, last], default=last, step=core.CHOOSE)

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do != "link":
            super().check(option)
        elif reason := self.world.rules.actions["link"].impossible(
            self.world, self.world.figures[self.teams[0].leader], "+".join(option.args)
        ):
            raise InputError(f"{reason}.")
        elif not (reported and self.world.setup.mode.at_table) and all(
            {*team.ids} != {*option.args} for team in self.teams
        ):
            raise InputError("its chart has no such Fireteam, or they are too far apart.")

    def read(self, text: str) -> Option:
        if len(
            words := [word for word in text.replace(",", " ").split() if word.lower() != "link"]
        ) < 2 or text.lower().startswith("no"):
            return super().read(text)
        self.check(option := Option("link", tuple(find_figure(self.world, word).id for word in words)), reported=True)
        return option


# The steps


def deploy(draft: Draft, side: str, may_hold_back: bool, plays_first: bool = False) -> None:
    """Deploy all of a side's troopers that are yet to, but for any that it holds back."""
    held = _hold_back(draft, side, plays_first) if may_hold_back else []
    hidden = [key for key, card in roster.waiting(draft, side, roster.HIDDEN).items() if "at" not in card]
    for key in hidden:
        draft.then(_hide, side, key)
    draft.then(_set_out, side, held)


def _hold_back(draft: Draft, side: str, plays_first: bool) -> list[str]:
    cards, held = roster.waiting(draft, side, roster.UNDEPLOYED), list[str]()
    most = 1 + any(
        core.profile_of(draft, card)["strategos"] and "Lieutenant" in card["skills"] for card in cards.values()
    )
    while len(held) < most + (plays_first and bool(draft[pools.TOKENS[side]])) and len(cards) > len(held) + 1:
        free = (key for key, card in cards.items() if key not in held and "owner" not in card and "post" not in card)
        options = [Option("hold", (key,), label=f"{cards[key]['name']} {key.upper()}") for key in free]
        price = ", for a Command Token" * (len(held) == most)
        prompt = f"Whom {'else ' * bool(held)}does {core.side_name(draft, side)} hold back until the enemy has deployed{price}?"
        key = f"{HOLD_BACK}{'-for-a-token' * bool(price)}"
        if (
            answer := draft.ask(
                Choose(key, side, prompt, [NOBODY, *options], default=NOBODY, secret=True, step=core.CHOOSE)
            )
        ) == NOBODY:
            break
        held += answer.args
        if price:
            pools.spend_a_token(draft, side, "to hold another trooper back")
            break
    if held:
        draft.emit(
            Noted(f"{core.side_name(draft, side)} holds {len(held)} trooper{'s' * (len(held) > 1)} back.", PUBLIC)
        )
    return held


def _hide(draft: Draft, side: str, key: str) -> None:
    (width, length), name = core.table(draft).size, draft[roster.ROSTER[side]][key]["name"]
    world, figure = roster.supposing(draft, side, key, parts.location(width / 2, length / 2))
    row = limits(world, figure)[0] - 2
    ideals = ((width * n / 4, length - row if side == core.SIDE_A else row) for n in (2, 1, 3))
    points = list(dict.fromkeys(at for ideal in ideals for at in islice(_spots_by(world, figure, ideal), 1)))
    prompt = (
        f"Where is {name} in Hidden Deployment? Give a point, such as {next(iter(points), '12,40')}. It stays secret."
    )
    answer = draft.ask(
        Spotting(
            world,
            f"{HIDE}:{key}",
            figure._replace(name=name),
            prompt,
            points,
            lambda at: why_cannot_deploy(world, figure, at),
            IN_THE_OPEN,
        )
    )
    if answer == IN_THE_OPEN:
        roster.note(draft, side, key, waiting=roster.UNDEPLOYED)
    elif _gets_there(draft, world, figure._replace(at=answer.args[0], name="A hidden trooper")):
        roster.note(draft, side, key, at=answer.args[0])
    else:
        _send_back(draft, roster.enter(draft, side, key, answer.args[0]))


def _set_out(draft: Draft, side: str, held: Sequence[str]) -> None:
    """Suggest a deployment, spread across the zone, and then ask for the side's own."""
    cards = roster.waiting(draft, side, roster.UNDEPLOYED)
    keys = sorted(
        (key for key, card in cards.items() if {key, card.get("owner")}.isdisjoint(held)),
        key=lambda key: "owner" in cards[key],
    )
    (north, south), board, ids = core.deployment_zone(draft, side), core.table(draft), list[str]()
    for index, key in enumerate(keys):
        figure = roster.enter(draft, side, key, None)
        owner = _minelayer(draft, figure) or draft.standing(core.secret_card(draft, figure).get("owner", ""))
        ideal = (
            core.point(owner)
            if owner
            else (board.size[0] * (index + 0.5) / len(keys), north + 3 if side == core.SIDE_A else south - 3)
        )
        if at := next(_spots_by(draft, figure, ideal), None):
            ids.append(draft.update(figure.id, at=at).id)
        elif core.profile(draft, figure).is_deployable:
            draft.forget(figure.id)
        else:
            raise InputError(f"{board.name}: has no room for {draft.title(figure)} in its Deployment Zone.")
    in_order = [name for name in draft[roster.ROSTER[side]] if name in ids and name in cards] + [
        name for name in ids if name not in cards
    ]
    draft.figures = {name: f for name, f in draft.figures.items() if name not in ids} | {
        name: draft.figures[name] for name in in_order
    }
    draft.then(_ask_where, side, in_order)


def _set_trooper_down(draft: Draft, figure: Figure, reported: str) -> None:
    """No route starts inside terrain, so a trooper that is reported just inside is put beside it."""
    at = (
        reported
        if moving.fits(draft, figure, parts.xy(reported))
        else moving.nearest_free(draft, figure, parts.xy(reported), _NUDGE)
    )
    if warning := shift_warning(draft, draft.update(figure.id, at=at or reported), reported):
        draft.emit(Warned(warning))


def _ask_where(draft: Draft, side: str, ids: Sequence[str]) -> None:
    if not (answer := draft.answer_to(lambda world: asked if (asked := Deployment(world, side, ids)).team else None)):
        return
    given = answer.option, *answer.option.then
    for part in given:
        if part.do == GO:
            _set_trooper_down(draft, draft.figures[part.args[0]], part.args[1])
        elif part.do == PRONE:
            draft.mark(part.args[0], **{core.PRONE: int(core.PRONE not in draft.figures[part.args[0]].marks)})
    for figure in (draft.figures[part.args[0]] for part in given if part.do == GO and answer.by == PLAYER):
        if reason := why_cannot_deploy(draft, figure, figure.location):
            draft.emit(
                Warned(f"By our board {draft.who(figure)} could not deploy there: {reason}. Going by the table.")
            )
    if answer.by == PLAYER and side != draft.setup.info.player:
        draft.set(core.PEOPLE, SIDES)
    if given[-1].do != DEPLOYED.do:
        draft.then(_ask_where, side, ids)
        return
    for name in ids:
        draft.then(_settle_in, name, answer.by != PLAYER)


def _settle_in(draft: Draft, figure_id: str, is_told: bool) -> None:
    if not (figure := draft.standing(figure_id)):
        return
    if is_told:
        directions.announce(draft, figure)
    if (
        (layer := _minelayer(draft, figure))
        and not core.in_zone_of_control(draft, layer, figure)
        and not draft.setup.mode.at_table
    ):
        draft.update(figure.id, at=next(_spots_by(draft, figure, core.point(layer)), figure.at))
    if not _gets_there(draft, draft, figure):
        _send_back(draft, figure)
    reminders.remind(draft, draft.figures[figure_id], reminders.DEPLOY)


def _gets_there(draft: Draft, world: World, figure: Figure) -> bool:
    """Make any roll that a trooper needs for its point."""
    own, (sure, most) = core.profile(world, figure), limits(world, figure)
    if own.is_deployable or sure == most or advance(world, figure, figure.location) <= sure:
        return True
    kind, need = (
        (IMPERSONATION, own.wip) if own["impersonation"] else (INFILTRATION, (own["infiltration_ph"] or own.ph) - 3)
    )
    return rolls.passes(draft, figure.name, need + world.bonus(figure, kind), kind.title())


def _send_back(draft: Draft, figure: Figure) -> None:
    figure = roster.reveal(draft, figure.id)
    directions.announce(
        draft, draft.update(figure.id, at=at_its_own_edge(draft, figure, core.point(figure)[0]) or figure.at)
    )
    for key, card in draft[roster.ROSTER[figure.side]].items():
        if card.get("owner") == figure.id and card["troop"] == DEPLOYABLE:
            roster.strike_off(draft, figure.side, key)
            if mine := draft.standing(key):
                draft.emit(Noted(f"Take {draft.who(mine)} off the table.", PUBLIC))
                draft.forget(key)


def form_fireteams(draft: Draft, side: str) -> None:
    def question(world: World) -> _Linking | None:
        return _Linking(world, side, teams) if (teams := fireteams.possible(world, side)) else None

    if (answer := draft.ask(question)).args:
        known = (team for team in fireteams.possible(draft, side) if {*team.ids} == {*answer.args})
        fireteams.form(draft, next(known, None) or fireteams.as_reported(draft, answer.args))
        draft.then(form_fireteams, side)
