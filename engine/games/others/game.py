"""The Others as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine import effects
from opfor.engine.draft import Draft
from opfor.engine.game import Game, Lines
from opfor.engine.games.others import (
    actions,
    core,
    fights,
    hero_turns,
    reactions,
    setting_up,
    sin_cards,
    suffering,
    summoning,
)
from opfor.engine.mission import Mission
from opfor.engine.questions import Option
from opfor.engine.setups import Setup
from opfor.engine.world import Figure, World
from opfor.maps.board import Board
from opfor.maps.zones.board import ZoneBoard


class Others(Game):
    id = "others"
    title = "The Others: 7 Sins"
    package = __package__
    number = 4
    board_kind, turn = ZoneBoard.kind, "round"
    sides = {core.HEROES: "Heroes", core.SINS: "Sins"}  # noqa: RUF012
    rules = core.rules
    steps = core.STEPS
    health = "health"
    marks = core.MARKS

    def play_turn(self, draft: Draft) -> None:
        draft.then(hero_turns.play_round)

    def opponent_turn(self, draft: Draft) -> None:
        """Unless a position says otherwise, its first hero has just acted, and the Sins player has one token."""
        if core.REACTIONS.name not in draft.values:
            draft.set(core.REACTIONS, 1)
        draft.set(core.ACTED, draft[core.ACTED] or tuple(hero.id for hero in draft.on_board(core.HEROES)[:1]))
        draft.then(reactions.answer_the_turn)

    def completed(self, spec: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.completed(spec, self.data)

    def settled(self, world: World, figure: Figure) -> Figure:
        unique = figure.side == core.HEROES or figure.type in (core.APOCALYPSE, *core.DEMONS)
        return figure._replace(name=world.title(figure)) if unique else figure

    def faults(self, mission: Mission, board: Board) -> list[str]:
        return [f"{door} is a door, and a city has none." for door in list(board.doors)[:1]]

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        data = setup.data
        uses = {"Acolyte powers": ("acolytes",), "Sin cards": ("fight", "turn"), "Upgrades": ("upgrade",)}
        cards = {
            title: [
                (f"{data[f'card.{card}.name']}: {describe(data, card)}.", data.source(f"card.{card}.effects"))
                for card in data.entries("card")
                if data[f"card.{card}.use"] in kinds and data[f"card.{card}.effects"]
            ]
            for title, kinds in uses.items()
            for describe in [effects.describe if title == "Upgrades" else sin_cards.described]
        }
        lines = {
            section: [line for entry in data.entries(section) for line in data.described(f"{section}.{entry}")]
            for section in ("sin", "die", "task")
        }
        return {"Our chain of missions": lines["task"], "Sins": lines["sin"], **cards, "Dice": lines["die"]}

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        steps, here = core.city(world).steps_to(locations), figure.at or ""
        hero = figure.side == core.HEROES
        spaces = core.within(world, here, actions.steps_left(world)) if hero else list(core.walks(world, figure))
        nearest = min(spaces, key=lambda space: (steps[space], space != here))
        return None if nearest == here else Option("go" if hero else "move", (figure.id, nearest))

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        if figure.side == core.HEROES:
            return list(world.rules.actions["fight"].odds(world, figure, target.id))
        monsters = {monster.id: monster for monster in (figure, *core.monsters_at(world, target.at))}
        return list(fights.sized_up(world, target, list(monsters.values())).harm(world).wounds)

    def damage(self, draft: Draft, target: str, dice: int, bonus: int, cause: str) -> None:
        suffering.hazard(draft, target, max(0, dice + bonus), 0, cause)

    def bring_in(self, draft: Draft, kind: str, count: int) -> None:
        draft.then(summoning.summon, kind, count)

    def push(self, draft: Draft, target: str, by: int) -> None:
        """Figures have no facing here, so there is no ahead or back."""
