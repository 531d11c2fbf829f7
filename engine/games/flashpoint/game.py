"""Flashpoint's `Game`: how the engine sets it up, plays a round, and resolves card effects."""

from collections.abc import Mapping, Sequence
from itertools import chain, cycle, islice
from typing import Any

from opfor.engine.content.forces import names_of
from opfor.engine.content.game import Game, Lines, Terms
from opfor.engine.core import Draft, Figure, Option, Rules, Setup, World
from opfor.engine.core.data import COPIES, Data
from opfor.engine.games.flashpoint.rules import (
    alarm,
    attacks,
    briefing,
    core,
    damage,
    moving,
    roads,
    setting_up,
    spawning,
)
from opfor.engine.games.flashpoint.rules import resuming as resuming  # registers its hooks
from opfor.engine.games.flashpoint.rules import sheets as sheets
from opfor.engine.games.flashpoint.rules.action_tokens import MOVEMENT_TOKEN, tokens_left
from opfor.engine.games.flashpoint.rules.actions import Attack
from opfor.engine.games.flashpoint.rules.phases import enemies, enemy_phase, quick
from opfor.engine.games.flashpoint.rules.phases.journeys import Planner
from opfor.engine.games.flashpoint.rules.phases.operative_phase import operative_phase
from opfor.engine.games.flashpoint.rules.real_table import zone_of
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.record.migrations import rename_tracker
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.effects import Effect, place_token
from opfor.engine.tactics.orders import order
from opfor.engine.tactics.outcomes import ATTACK_ROLLS
from opfor.maps.zones.board import ZoneBoard


class Flashpoint(Game):
    id = "flashpoint"
    title = "Earth Under Siege: Flashpoint"
    package = __package__
    number = 3
    board_kind = ZoneBoard.kind
    campaign = "World Killer"
    sides = {core.OPERATIVES: "Operatives", core.XETHAN: "Xethan"}
    rules = core.rules
    migrations = (rename_tracker("reported", None),)
    spec = FlashpointSpec
    terms = Terms(
        "round",
        ("damage", "damage"),
        marks=core.MARKS,
        underfoot=(core.DOWNED,),
        single_marks=dict.fromkeys((core.ON_POINT, "objective", "devastator"), "game"),
        rolls=ATTACK_ROLLS | {core.CHECKS: "Checks"},
        decks={
            core.THREAT_CARDS: "Threat cards",
            core.COMPLICATION_CARDS: "Complications",
            core.SPAWN_CARDS: "Spawn cards",
        },
    )
    steps = (core.MOVEMENT, core.ACTIVATION, core.SHOVE)
    health = "health"
    down_mark = core.DOWNED
    stages = (core.THREAT, core.MOVEMENT, core.ACTIVATION, core.DEPLOY, core.ESCALATION_STEP)

    def play_turn(self, draft: Draft) -> None:
        if draft.turn == 1:
            draft.then(setting_up.draw_complications)
        draft.then(operative_phase)
        draft.then(enemy_phase.enemy_phase)

    def resume_turn(self, draft: Draft, stage: str) -> None:
        if stage == core.OPERATIVES:
            draft.then(operative_phase)
        if stage in self.stages:
            enemy_phase.resume(draft, stage)
        else:
            draft.then(enemy_phase.enemy_phase if stage in self.sides else self.play_turn)

    def stage_of(self, turn: Sequence[World]) -> tuple[str, str]:
        return turn[-1][enemy_phase.STEP] or super().stage_of(turn)[0], ""

    def opponent_turn(self, draft: Draft) -> None:
        draft.then(enemy_phase.moves_and_attacks)

    def complete_mission(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return setting_up.with_defaults(document, self.data)

    def rules_for(self, spec: FlashpointSpec, special_rules: Rules) -> Rules:
        return self.rules + quick.task_reports(special_rules) + special_rules

    def bring_in(self, draft: Draft, kind: str, copies: int, entry: str) -> None:
        """Figures are shared out among the entry's zones. With no entry, they come by the Deploy Points."""
        if not entry or draft.data[f"type.{kind}.side"] != core.XETHAN:
            super().bring_in(draft, kind, copies, entry)
            return
        for zone in islice(cycle(draft.place(entry)), copies):
            spawning.place_enemy(draft, kind, zone)

    def may_skirmish(self, data: Data, kind: str) -> bool:
        """The Display's cards, the blips and the Technicians. Anything else needs a mission's own rules."""
        return bool(data.stats[kind]["initiative"]) or data.behaves_as("type", kind) in core.SCATTERED.values()

    def may_copy(self, data: Data, section: str, entry: str) -> bool:
        """A Threat card's bottom half comes only with its top half."""
        return section in ("type", "ability") or not {"bottom", "pile"}.isdisjoint(data.under(f"{section}.{entry}"))

    def most_in_deck(self, data: Data, card: str) -> int:
        """The Threat deck holds each card by its top half."""
        return COPIES.high * ("bottom" in data.under(f"card.{card}"))

    def replaceable(self, spec: FlashpointSpec, data: Data, section: str, entry: str) -> Mapping[str, str]:
        """An own enemy card may replace any in the Display, and an own weapon or ability any other."""
        if section == "ability":
            return names_of(data, section, spec.uses[section])
        shown = chain(*spec.display.values()) if isinstance(spec.display, dict) else spec.display
        return names_of(data, section, shown if data.under(f"{section}.{entry}").get("initiative") else ())

    def check_board(self, world: World) -> list[str]:
        board, spec = core.zones(world), FlashpointSpec.of(world)
        found = roads.board_problems(spec, board)
        for zone in (zone for place in spec.large for zone in board.places[place]):
            if not any(zone in footprint for footprint in board.footprints.values()):
                found.append(f"{zone} needs to be one of four zones that meet at a corner, for a large figure.")
        return found

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        return briefing.sections(setup)

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        return Sight(world).sees_zone(figure, location)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        mine = figure.side == core.OPERATIVES
        barred = moving.locked_doors(world) | (moving.uncut_fences(world) if mine else frozenset())
        steps = core.zones(world).steps_to(locations, barred, world.setting("diagonals"))
        if mine:
            journeys = Planner(world, figure).journeys(tokens_left(world, figure, MOVEMENT_TOKEN))
            ways = {zone: journey.acts for zone, journey in journeys.items()}
        else:
            ways = enemies.reach(world, figure)
        so_far = steps.get(figure.at, 999) if figure.at else 999
        nearer = [zone for zone in ways if steps.get(zone, 999) < so_far]
        return order(figure, ways[min(nearer, key=steps.__getitem__)]) if nearer else None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        action = actions_in(world).get(do)
        line = action.line(world) if isinstance(action, Attack) else world[attacks.USING]
        return attacks.strength(attacks.Weapon(world, figure, line), target).odds()


def _anchor(board: ZoneBoard, zone: str) -> str:
    """The zone that a large figure counts as standing at, when it is set down on `zone`."""
    anchors = (anchor for anchor, footprint in board.footprints.items() if zone in footprint)
    return zone if zone in board.footprints else next(anchors, zone)


@core.rules.on_placement
def _adjust_placed_figure(world: World, figure: Figure) -> Figure:
    figure = setting_up.with_set_up_marks(world, figure)
    if figure.type == core.TRUCK and not world.is_quick:
        return roads.parked(world, figure)
    if figure.type in core.GUARD_BLIPS:
        return figure._replace(marks={**figure.marks, core.GUARD: 1})
    if world.is_quick:
        return spawning.empowered(world, figure)
    aboard = (figure.at in roads.parked(world, truck).footprint for truck in core.of_type(world, core.TRUCK))
    if core.is_rider(figure) and not any(aboard):
        figure = figure._replace(marks={k: v for k, v in figure.marks.items() if k not in (core.CAB, core.CARGO)})
    if world.base(figure, "large"):
        return moving.moved_to(world, figure, _anchor(core.zones(world), figure.location))
    return spawning.empowered(world, figure)


@core.rules.effect("damage")
def _damage(draft: Draft, effect: Effect, target: str, card: str) -> None:
    """Deal a card's damage without rolling: each die, and the bonus, counts as 1."""
    damage.hurt(draft, target, max(0, effect["dice"] + effect.get("bonus", 0)), card)


@core.rules.effect("spawn")
def _spawn(draft: Draft, effect: Effect, target: str, card: str) -> None:
    kind, count = draft.data.in_use("type", effect["type"]), effect["count"]
    for _ in range(count):
        if draft.data.behaves_as("type", kind) in core.PATROLS:
            alarm.add_to_pool(draft, kind, "By the card")
        elif points := spawning.deploy_points(draft):
            spawning.deploy(draft, kind, points[0])


@core.rules.effect("place")
def _place(draft: Draft, effect: Effect, target: str, card: str) -> None:
    if effect["token"] == core.INVESTIGATE.name and (figure := draft.standing(target)):
        alarm.investigate(draft, zone_of(draft, figure))
    else:
        place_token(draft, effect, target, card)
