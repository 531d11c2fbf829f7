"""What a side may do between its orders, mostly with Command Tokens."""

from collections.abc import Iterable

from opfor.engine.core import PUBLIC, Draft, Figure, Tracker, World
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.infinity.army.lists import GROUP_SIZE, MOST_GROUPS
from opfor.engine.games.infinity.rules import core, fireteams, orders, pools
from opfor.engine.games.infinity.rules.core import OWN_ORDERS, rules
from opfor.engine.games.infinity.rules.orders import Deed
from opfor.engine.games.infinity.rules.skills.skill import FREE, Skill

COORDINATE, LINK, REGULAR, RALLY, MOST_COORDINATED = "coordinate", "link", "regular", "rally", 4
PARTY = Names("coordinated")
"""The troopers that are to share the next order."""
NEXT = Tracker[tuple[str, ...]]("next-order", ())
"""The trooper that the next order is promised to, and the kind of order if that has been said."""
HAS_BEGUN = Tracker[bool]("orders-begun", False)
"""True once the active side has spent an order in this turn."""
MOVED_FREELY = Tracker[bool]("regrouped-freely", False)

core.cite(
    "Command Tokens",
    "Each side has four. One buys a Coordinated Order, a new Fireteam, an Irregular Order made Regular, a trooper that "
    "ignores Retreat!, a Guts Roll's result or, before the first order, a change of Combat Group.",
)


class _Command(Skill):
    source, length, announced, reveals = PUBLIC, FREE, False, False
    takes_a_token = True
    unfit = "that is not for it"

    def is_for(self, world: World, figure: Figure) -> bool:
        return True

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        if not self.is_for(world, figure):
            return self.wrong_target or self.unfit
        return pools.why_no_token(world, figure.side) if self.takes_a_token else None


@rules.action
class Coordinate(_Command):
    """A Command Token and a Regular Order activate up to four troopers of one group and training, with the same skills
    and target. The Spearhead has half its Burst, and the others 1. (N5: Coordinated Orders)"""

    name, does = COORDINATE, "joins the next order, or leaves it"
    help = "add a trooper to a Coordinated Order. Then give the order to its Spearhead"
    unfit = "it is Isolated, or is in a Fireteam, or is or has a Peripheral"

    def is_for(self, world: World, figure: Figure) -> bool:
        is_bound = core.FIRETEAM in figure.marks or core.profile(world, figure)["peripheral"]
        owns = any(orders.controller(world, other) == figure for other in core.troopers(world, figure.side))
        return core.is_connected(figure) and not (is_bound or owns or world[orders.IMPETUOUS_PHASE])

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        party = [world.figures[name] for name in world[PARTY] if name != figure.id]
        kinds = {
            (core.group_of(world, f), bool(core.profile(world, f).card.get("irregular"))) for f in (*party, figure)
        }
        if len(party) >= MOST_COORDINATED or len(kinds) > 1:
            return "a Coordinated Order is four troopers at most, of one Combat Group and one training"
        has_an_order = pools.available(world, figure).get(pools.REGULAR)
        return super().objection(world, figure, deed) or (None if has_an_order else "its group has no Regular Order")

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        draft.take(PARTY, figure.id) if figure.id in draft[PARTY] else draft.append(PARTY, figure.id)


@rules.action
class Link(_Command):
    name, aim, help = LINK, "choice", "form a Fireteam, as in: link a1 a2 a3"

    def is_for(self, world: World, figure: Figure) -> bool:
        return fireteams.may_join(world, figure)

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        is_open = (
            not pools.why_no_token(world, figure.side)
            and core.FIRETEAM not in figure.marks
            and self.is_for(world, figure)
        )
        possible = fireteams.possible(world, figure.side) if is_open else ()
        return ["+".join(team.ids) for team in possible if figure.id in team.ids][:4]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        ids, own = target.split("+"), [trooper.id for trooper in core.troopers(world, figure.side)]
        return (
            None
            if 2 <= len({*ids}) == len(ids) <= 5 and {*ids} <= {*own}
            else "name two to five of its side's troopers"
        )

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        is_listed = any({*team.ids} == {*deed.target.split("+")} for team in fireteams.possible(world, figure.side))
        return super().objection(world, figure, deed) or (
            None if is_listed else "its chart has no such Fireteam, or they are too far apart"
        )

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"forms {fireteams.in_words(world, fireteams.as_reported(world, target.split('+')))}"

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        pools.spend_a_token(draft, figure.side, "on a Fireteam")
        fireteams.form(draft, fireteams.as_reported(draft, deed.target.split("+")))


@rules.action
class Disband(_Command):
    name, does, help, takes_a_token = "disband", "cancels its Fireteam", "cancel a Fireteam", False

    def is_for(self, world: World, figure: Figure) -> bool:
        return bool(fireteams.team_of(world, figure))

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        if team := fireteams.team_of(draft, figure):
            fireteams.cancel(draft, team)


@rules.action
class MakeRegular(_Command):
    name, does, help = (
        REGULAR,
        "gives its Irregular Order to the pool",
        "make its Irregular Order Regular, for a Command Token",
    )

    def is_for(self, world: World, figure: Figure) -> bool:
        return (
            bool(pools.kept(world, figure, OWN_ORDERS) > world.bonus(figure, OWN_ORDERS))
            and core.ISOLATED not in figure.marks
        )

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        pools.spend_a_token(draft, figure.side, "to make an Irregular Order Regular")
        pools.give(draft, figure, OWN_ORDERS, -1)
        draft.add(pools.POOLS[core.group_of(draft, figure)], 1)


@rules.action
class Rally(_Command):
    name, does, help = RALLY, "ignores Retreat!", "have it ignore Retreat!, for a Command Token"

    def is_for(self, world: World, figure: Figure) -> bool:
        return pools.is_retreating(world, figure)

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        pools.spend_a_token(draft, figure.side, f"so that {draft.who(figure)} ignores Retreat!")
        draft.mark(figure.id, **{core.RALLIED: 1})


@rules.action
class Regroup(_Command):
    name, aim, does = "regroup", "choice", "moves to Combat Group {target}"
    help, wrong_target = "before your first order, move it to another Combat Group", "it cannot join that group now"

    def is_for(self, world: World, figure: Figure) -> bool:
        return not world[HAS_BEGUN] and not core.profile(world, figure)["peripheral"]

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        own = (f for f in core.force(world, figure.side) if not f.gone and not core.profile(world, f)["peripheral"])
        groups = [core.group_of(world, f) for f in own]
        others = (
            n
            for n in range(1, MOST_GROUPS + 1)
            if n != core.group_of(world, figure) and 0 < groups.count(n) < GROUP_SIZE
        )
        return [str(number) for number in others]

    def _is_free(self, world: World, side: str) -> bool:
        return pools.leaders_skill(world, side, "strategos") > 1 and not world[MOVED_FREELY]

    def objection(self, world: World, figure: Figure, deed: Deed) -> str | None:
        is_free = self._is_free(world, figure.side) and self.is_for(world, figure)
        return None if is_free else super().objection(world, figure, deed)

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        if self._is_free(draft, figure.side):
            draft.set(MOVED_FREELY, True)
        else:
            pools.spend_a_token(draft, figure.side, "on a change of Combat Group")
        pool = pools.POOLS[core.group_of(draft, figure)]
        if draft[pool] and not pools.kept(draft, figure, OWN_ORDERS):
            draft.add(pool, -1)
            draft.add(pools.POOLS[int(deed.target)], 1)
        for moved in (figure, *(f for f in draft.on_board(figure.side) if orders.controller(draft, f) == figure)):
            draft.update(moved.id, stats={**moved.stats, "group": int(deed.target)})
        draft.emit(Noted(f"{draft.who(figure)} is now in Combat Group {deed.target}.", PUBLIC))
        fireteams.keep_together(draft)


@rules.action
class Spend(_Command):
    name, aim, takes_a_token = "spend", "choice", False
    help, wrong_target = "say which kind of order its next one is", "it has no such order"
    _KINDS = {
        "regular": pools.REGULAR,
        "irregular": OWN_ORDERS,
        "tactical": core.TACTICAL_ORDERS,
        "lieutenant": pools.LIEUTENANTS,
    }

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        available, usual = pools.available(world, figure), pools.next_kind(world, figure)
        return [word for word, kind in self._KINDS.items() if available.get(kind) and kind != usual]

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"is to spend {'an' if target == 'irregular' else 'a'} {target.title()} Order next"

    def declare(self, draft: Draft, figure: Figure, deed: Deed) -> None:
        draft.set(NEXT, (figure.id, self._KINDS[deed.target]))
