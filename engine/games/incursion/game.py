"""Incursion as the engine sees it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any

from opfor.engine.draft import Draft
from opfor.engine.events import Noted
from opfor.engine.game import Game, Lines
from opfor.engine.games.incursion import (
    activation,
    attacks,
    bidding,
    briefing,
    core,
    flipping,
    regular,
    sight,
    talents,
    tunnel,
)
from opfor.engine.games.incursion import forces as forces  # registers its hooks
from opfor.engine.games.incursion.deck import DECK
from opfor.engine.games.incursion.movement import Mover, acts_of, standing_on, striking
from opfor.engine.games.incursion.points import ap_left
from opfor.engine.games.incursion.regular import abilities, weapons
from opfor.engine.mission import Mission
from opfor.engine.orders import order
from opfor.engine.questions import Option
from opfor.engine.rules import Rules
from opfor.engine.setups import Setup
from opfor.engine.world import Figure, World
from opfor.maps.grid.squares import turned


class Incursion(Game):
    id = "incursion"
    title = "Incursion"
    package = __package__
    number = 1
    sides = {core.ALLIES: "Allies", core.GERMANS: "Germans"}  # noqa: RUF012
    rules = core.rules
    health = "dp"
    marks = core.MARKS
    single_marks = ("pinger", "hunted")
    underfoot = (core.PRONE,)
    default_settings = MappingProxyType(
        {"cp": 4, "arrivals": 0, "flips": 2, "first_flip": 2, "hand": 2, "initiative": 6, "initiative_with_sight": 5}
        | {"intelligence": True, "bonus_ap": "never", "bonus_ap_for": "any"}
    )
    places_needed = MappingProxyType({"entry-*": {"label": "entry #", "mark": "+#"}})
    steps = core.STEPS
    example = "positions/ambush.toml"

    def rules_for(self, mission: Mission) -> Rules:
        equipment = weapons.rules + abilities.rules + talents.rules + tunnel.rules
        if "muster" in mission.spec:
            rules = self.rules + regular.rules_for(list(mission.spec["muster"])) + equipment
        else:
            if "budget" not in mission.spec:  # its fixed force has none of these, so its briefing is spared them
                equipment.briefing.clear()
            rules = self.rules + core.cinematic + equipment
        abilities.keep_down(rules, [*rules.actions, *mission.special_rules.actions])
        return rules

    def completed(self, spec: Mapping[str, Any]) -> Mapping[str, Any]:
        return regular.completed(spec, self.data) if "muster" in spec else spec

    def after_set_up(self, draft: Draft) -> None:
        if core.is_regular(draft):
            draft.then(regular.set_up)

    def play_turn(self, draft: Draft) -> None:
        for step in (regular.play_turn,) if core.is_regular(draft) else (flipping.flip_cards, bidding.bid):
            draft.then(step)

    def opponent_turn(self, draft: Draft) -> None:
        draft.then(activation.action_phase, draft.setup.sheet.opponent)

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        return (regular.briefing if "muster" in setup.mission.spec else briefing.sections)(setup)

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        return sight.sees(world, figure, location)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        """Where another model stands on one of the squares, the route ends within striking distance of it."""
        mover = Mover(world, figure)
        goals = standing_on(mover.board, (square for square in locations if square not in mover.blocked))
        goals += tuple(goal for square in locations if square in mover.blocked for goal in striking(world, square))
        legs = mover.approach(goals, ap_left(world, figure))
        return order(figure, acts_of(legs)) if legs else None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        return attacks.strength(world, figure, target, do).odds()

    def damage(self, draft: Draft, target: str, dice: int, bonus: int, cause: str) -> None:
        attacks.attack(draft, target, target, cause, fixed=(dice, bonus))

    def bring_in(self, draft: Draft, kind: str, count: int) -> None:
        draft.append(core.DUE, *[kind] * count)

    def push(self, draft: Draft, target: str, by: int) -> None:
        figure, board = draft.figures[target], core.grid(draft)
        if core.has_no_facing(figure):
            return
        way = figure.facing if by > 0 or not figure.at else turned(figure.facing, 2)
        at = figure.at
        for _ in range(abs(by)):
            beyond = at and board.ahead(at, way)
            if at and beyond and beyond not in draft.occupied and board.adjacent(at, beyond, draft.closed):
                at = beyond
        if at != figure.at:
            draft.emit(Noted(f"{draft.who(figure)} is moved to {at}."))
            draft.update(target, at=at)

    def discard(self, draft: Draft, card: str) -> None:
        DECK.discard(draft, card)
