"""The Others' `Game`: how the engine sets it up, plays a round, and resolves card effects."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.content.forces import names_of
from opfor.engine.content.game import Game, Lines, Terms
from opfor.engine.core import Draft, Figure, Option, Rules, Setup, World
from opfor.engine.core.data import Data
from opfor.engine.core.events import Noted
from opfor.engine.games.others.rules import (
    actions,
    base_story,
    core,
    fights,
    hero_turns,
    reactions,
    resuming,
    setting_up,
    sin_cards,
    suffering,
    summoning,
)
from opfor.engine.games.others.rules import sheets as sheets
from opfor.engine.record.migrations import rename_tracker
from opfor.engine.tactics import effects
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.effects import Effect
from opfor.maps.zones.board import ZoneBoard


class Others(Game):
    id = "others"
    title = "The Others: 7 Sins"
    package = __package__
    number = 4
    board_kind = ZoneBoard.kind
    sides = {core.HEROES: "Heroes", core.SINS: "Sins"}
    rules = core.rules
    migrations = (rename_tracker("reported", None),)
    terms = Terms(
        "round",
        marks=core.MARKS,
        counted=(core.CORRUPT, core.TURNS_USED, core.EXTRA_TURNS),
        rolls={core.FIGHTS: "Fights", core.SKILL_ROLLS: "Skill rolls"},
        decks={core.SIN_CARDS: "Sin cards"},
    )
    steps = core.STEPS
    health = "health"
    card_die = "after each hero's turn"
    set_up_choices, map_setting = resuming.SET_UP_CHOICES, "city"
    phase_trackers = (core.ACTED.name,)

    def play_turn(self, draft: Draft) -> None:
        draft.then(hero_turns.play_round)

    def opponent_turn(self, draft: Draft) -> None:
        """Answer one hero's turn. By default the first hero has just acted, and there is one token."""
        if core.REACTIONS.name not in draft.values:
            draft.set(core.REACTIONS, 1)
        draft.set(core.ACTED, draft[core.ACTED] or tuple(hero.id for hero in draft.on_board(core.HEROES)[:1]))
        draft.then(reactions.answer_the_turn)

    def complete_mission(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.with_defaults(document, self.data)

    def rules_for(self, spec: Any, special_rules: Rules) -> Rules:
        return self.rules + special_rules + (base_story.rules if spec.wants else core.expansion)

    def bring_in(self, draft: Draft, kind: str, copies: int, entry: str) -> None:
        for _ in range(copies):
            draft.spawn(kind, at=draft.place(entry)[0]) if entry else draft.then(summoning.arrive, kind)

    def may_skirmish(self, data: Data, kind: str) -> bool:
        """The base game's monsters. The set-up asks for the heroes."""
        is_a_demon = data.behaves_as("type", kind) in (core.APOCALYPSE, *core.DEMONS)
        return data.stats[kind]["side"] == core.SINS and not is_a_demon

    def check_board(self, world: World) -> list[str]:
        return [f"{door} is a door, and a city has none." for door in list(world.board.doors)[:1]]

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        data = setup.data
        uses = {"Acolyte powers": ("acolytes",), "Sin cards": ("fight", "turn"), "Upgrades": ("upgrade",)}
        cards = {
            title: [
                (
                    f"{data[f'card.{card}.name']}: {describe(data, card, setup.info)}.",
                    data.source(f"card.{card}.effects"),
                )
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

    def may_copy(self, data: Data, section: str, entry: str) -> bool:
        return section in ("type", "card", "sin")

    def replaceable(self, spec: Any, data: Data, section: str, entry: str) -> Mapping[str, str]:
        like = data.behaves_as(section, entry)
        return names_of(data, section, [like] if section == "type" and data.stats[like]["side"] == core.SINS else [])

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        if figure.at is None:
            return None
        steps, here = core.city(world).steps_to(locations), figure.location
        hero = figure.side == core.HEROES
        spaces = (
            core.within(world, here, actions.steps_left(world)) if hero else list(core.monster_paths(world, figure))
        )
        nearest = min(spaces, key=lambda space: (steps[space], space != here))
        return None if nearest == here else Option("go" if hero else "move", (figure.id, nearest))

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        if figure.side == core.HEROES:
            return list(actions_in(world)["fight"].odds(world, figure, target.id))
        monsters = {monster.id: monster for monster in (figure, *core.monsters_at(world, target.at))}
        return list(fights.fight_between(world, target, list(monsters.values())).harm(world).wounds)

    def can_be_won_unaided(self, world: World) -> bool:
        is_the_owners_story = core.APOCALYPSE in world.setup.info.roster and world.setting("story") != "ours"
        return super().can_be_won_unaided(world) and not is_the_owners_story


@core.rules.on_placement
def _name_unique_figure(world: World, figure: Figure) -> Figure:
    unique = figure.side == core.HEROES or figure.type in (core.APOCALYPSE, *core.DEMONS)
    return figure._replace(name=world.title(figure)) if unique else figure


@core.rules.effect("damage")
def _damage(draft: Draft, effect: Effect, target: str, card: str) -> None:
    suffering.hazard(draft, target, max(0, effect["dice"] + effect.get("bonus", 0)), 0, card)


@core.rules.effect("place")
def _place(draft: Draft, effect: Effect, target: str, card: str) -> None:
    if not draft.is_quick:
        effects.place_token(draft, effect, target, card)
    elif figure := draft.standing(target):
        label = draft.rules.trackers[effect["token"]].label
        draft.emit(Noted(f"{label}: place one in {draft.who(figure)}'s Space."))


@core.rules.effect("spawn")
def _spawn(draft: Draft, effect: Effect, target: str, card: str) -> None:
    draft.then(summoning.summon, draft.data.in_use("type", effect["type"]), effect["count"])
