"""The `Game` class for Level 7, and its card effects."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.content.forces import names_of
from opfor.engine.content.game import Game, Lines, Terms
from opfor.engine.core import Draft, Figure, Option, Setup, World
from opfor.engine.core.data import Data
from opfor.engine.core.trackers import RESUME_AT
from opfor.engine.games.level7.rules import (
    actions,
    attacks,
    briefing,
    core,
    downed,
    enemies,
    own_cards,
    resuming,
    setting_up,
    spawning,
)
from opfor.engine.games.level7.rules import sheets as sheets
from opfor.engine.games.level7.rules.commando_phase import commando_phase
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.overseer_phase import overseer_phase
from opfor.engine.games.level7.rules.spec import Level7Spec
from opfor.engine.record.migrations import rename_tracker
from opfor.engine.tactics.effects import Effect, place_token
from opfor.engine.tactics.outcomes import ATTACK_ROLLS


class Level7(Game):
    id = "level7"
    title = "Level 7 [Omega Protocol]"
    package = __package__
    number = 2
    sides = {core.COMMANDOS: "Commandos", core.OVERSEER: "Overseer's forces"}
    rules = core.rules
    migrations = (rename_tracker("reported", None),)
    spec = Level7Spec
    terms = Terms(
        "round",
        facing=False,
        marks=core.MARKS,
        counted=(core.ADRENALINE, core.MOVES),
        rolls=ATTACK_ROLLS | {attacks.CHALLENGES: "Challenges"},
    )
    steps = core.STEPS
    health = "vitality"
    down_mark = core.DOWNED
    neutrals_have_cards = True
    parts = "stance"
    stages, set_up_choices = (core.SPAWN, core.ACTIVATE), resuming.SET_UP_CHOICES

    def play_turn(self, draft: Draft) -> None:
        draft.then(commando_phase)
        draft.then(overseer_phase)

    def resume_turn(self, draft: Draft, stage: str) -> None:
        if stage in (core.OVERSEER, *self.stages):
            overseer_phase(draft, stage if stage in self.stages else "")
        else:
            draft.then(self.play_turn)

    def stage_of(self, turn: Sequence[World]) -> tuple[str, str]:
        if (stage := super().stage_of(turn)[0]) == core.OVERSEER:
            stage = core.ACTIVATE if turn[-1][enemies.DONE] else core.SPAWN
        return stage, ""

    def opponent_turn(self, draft: Draft) -> None:
        overseer_phase(draft, draft[RESUME_AT] if draft[RESUME_AT] in self.stages else "")

    def complete_mission(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.completed(document, self.data)

    def check_board(self, world: World) -> list[str]:
        return setting_up.faults(world)

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        return briefing.sections(setup)

    def may_copy(self, data: Data, section: str, entry: str) -> bool:
        return section in ("type", "card", "door")

    def most_in_deck(self, data: Data, card: str) -> int:
        return int(own_cards.is_piece(data, card))

    def replaceable(self, spec: Level7Spec, data: Data, section: str, entry: str) -> Mapping[str, str]:
        return names_of(data, section, own_cards.replaceable(spec, data, section, entry))

    def bring_in(self, draft: Draft, kind: str, copies: int, entry: str) -> None:
        if entry:
            spawning.spawn(draft, kind, copies, spawning.Site(entry))
        else:
            super().bring_in(draft, kind, copies, entry)

    def may_skirmish(self, data: Data, kind: str) -> bool:
        return data.is_owners("type", kind) or not kind.endswith(spawning.ALTERNATE)

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        ground = Ground(world)
        there = next((ground.under(other) for other in world.at(location)), ground.bits.bit[location])
        return ground.sees(figure, there)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        if figure.at is None:
            return None
        ground, points = Ground(world), core.speed(world, figure)
        if figure.side == core.COMMANDOS:
            points *= actions.moves_within(world, figure, actions.adrenaline_left(world, figure))
        elif enemies.activation_cost(world, figure, combat=False) > world[core.ENERGY]:
            return None
        ends, here = enemies.destinations(ground, figure, points), ground.bits.bit[figure.location]
        rings = ground.bits.rings(ground.bits.mask(locations), ground.closed)
        nearest = next((found for ring in rings if (found := ground.stands(figure, ring) & ends)), here)
        verb = "go" if figure.side == core.COMMANDOS else "move"
        return None if nearest & here else Option(verb, (figure.id, ground.bits.first(nearest)))

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        melee = do in ("strike", "melee") or attacks.is_melee(world, figure)
        return attacks.strength(Ground(world), figure, target, melee).odds


@core.rules.on_placement
def _adjust_placement(world: World, figure: Figure) -> Figure:
    if figure.side == core.COMMANDOS:
        figure = figure._replace(name=figure.name or world.title(figure))
        if core.DOWNED in figure.marks and downed.FULL not in figure.marks:
            figure = downed.as_downed(world, figure)
    figure = figure._replace(facing="", stats={**spawning.recruit(world, figure.type).stats, **figure.stats})
    return (
        Ground(world).moved(figure, figure.at)
        if figure.at and not world.is_quick and world.base(figure, "large")
        else figure
    )


@core.rules.effect("damage")
def _damage(draft: Draft, effect: Effect, target: str, card: str) -> None:
    attacks.hazard(draft, target, effect["dice"], effect.get("bonus", 0), card)


@core.rules.effect("spawn")
def _spawn(draft: Draft, effect: Effect, target: str, card: str) -> None:
    kind, count = effect["type"], effect["count"]
    if site := spawning.current_site(draft):
        draft.then(spawning.spawn, kind, count, site)
    elif draft.is_quick:
        draft.then(spawning.spawn, kind, count, spawning.Site("by the enemy passage nearest to the squad"))
    elif points := spawning.spawn_points(Ground(draft), kind):
        draft.then(spawning.spawn, kind, count, spawning.Site(points[0], draft.setting("spawn_distance")))


@core.rules.effect("place")
def _place(draft: Draft, effect: Effect, target: str, card: str) -> None:
    location = target and draft.figures[target].at
    if not location and (site := spawning.current_site(draft)):
        draft.then(spawning.place_marker, effect["token"], site)
    else:
        place_token(draft, effect, target, card)
