"""The `Game` class for Incursion, and its card effects."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.content.forces import comrades
from opfor.engine.content.game import Game, Lines, Terms
from opfor.engine.content.mission_spec import OBJECTIVE
from opfor.engine.core import RULING, Draft, Figure, Option, Rules, Setup, World
from opfor.engine.core.data import COPIES, Data
from opfor.engine.core.events import Noted
from opfor.engine.core.trackers import RESUME_AT
from opfor.engine.games.incursion.rules import attacks, briefing, core, forces, resuming, sight, two_player
from opfor.engine.games.incursion.rules.cinematic import bidding, flipping
from opfor.engine.games.incursion.rules.deck import BATTLE_CARDS, DECK
from opfor.engine.games.incursion.rules.movement import RoutePlanner, acts_of, goals_on, melee_goals, step_ahead
from opfor.engine.games.incursion.rules.phase import activation
from opfor.engine.games.incursion.rules.points import SPUN, ap_left, make_ready
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.games.incursion.rules.special import abilities, talents, tunnel, weapons
from opfor.engine.games.incursion.rules.two_player.turns import FIRST
from opfor.engine.tactics import effects
from opfor.engine.tactics.corrections import Lifted
from opfor.engine.tactics.effects import Effect
from opfor.engine.tactics.orders import order
from opfor.engine.tactics.outcomes import ATTACK_ROLLS
from opfor.engine.tactics.positions import END, GOES_FIRST, START
from opfor.maps.grid.squares import turned


class Incursion(Game):
    id = "incursion"
    title = "Incursion"
    package = __package__
    number = 1
    sides = {core.ALLIES: "Allies", core.GERMANS: "Germans"}
    rules = core.rules
    spec = IncursionSpec
    terms = Terms(
        marks=core.MARKS,
        underfoot=(core.PRONE,),
        single_marks={"pinger": "game", "hunted": "game"},
        rolls=ATTACK_ROLLS,
        decks={BATTLE_CARDS: "Battle cards"},
    )
    health = "dp"
    steps = core.STEPS

    def rules_for(self, spec: IncursionSpec, special_rules: Rules) -> Rules:
        equipment = weapons.rules + abilities.rules + talents.rules + tunnel.rules
        if spec.muster:
            rules = self.rules + two_player.rules_for(list(spec.muster)) + equipment
        else:
            if not spec.budget:  # its fixed force has none of these, so its briefing is spared them
                equipment.briefing.clear()
            rules = self.rules + core.cinematic + equipment
        abilities.forbid_when_knocked_down(rules, [*rules.actions, *special_rules.actions])
        return rules + special_rules

    def complete_mission(self, document: Mapping[str, Any]) -> Mapping[str, Any]:
        return two_player.completed(document, self.data) if "muster" in document else document

    stages, set_up_choices, order_varies = resuming.STAGES, resuming.SET_UP_CHOICES, True

    def play_turn(self, draft: Draft) -> None:
        for step in (two_player.play_turn,) if core.is_two_player(draft) else (flipping.flip_cards, bidding.bid):
            draft.then(step)

    def resume_turn(self, draft: Draft, stage: str) -> None:
        self.play_turn(draft) if stage == START else resuming.resume_turn(draft, stage)

    def stage_of(self, turn: Sequence[World]) -> tuple[str, str]:
        if (now := turn[-1])[core.CP_SET_ASIDE]:
            return resuming.INFILTRATION, now[FIRST] or now[GOES_FIRST]
        stage, first = super().stage_of([world for world in turn if not world[core.CP_SET_ASIDE]])
        return (stage, first) if first else resuming.stage_before_the_phases(turn)

    def opponent_turn(self, draft: Draft) -> None:
        info = draft.setup.info
        if draft[RESUME_AT] == END or (draft[RESUME_AT] == info.player and draft[GOES_FIRST] == info.opponent):
            make_ready(draft)  # its phase of this turn is over, so this is its next
        draft.then(activation.action_phase, info.opponent)

    def briefing(self, setup: Setup) -> Mapping[str, Lines]:
        return (two_player.briefing if IncursionSpec.of(setup).muster else briefing.sections)(setup)

    def may_copy(self, data: Data, section: str, entry: str) -> bool:
        """The rules offer SNAFU and Intel Briefing by name, each at its own moment."""
        return section in ("type", "card") and "timing" not in data.under(f"{section}.{entry}")

    def most_in_deck(self, data: Data, card: str) -> int:
        return COPIES.high * (self.may_copy(data, "card", card) or not data.is_owners("card", card))

    def replaceable(self, spec: IncursionSpec, data: Data, section: str, entry: str) -> Mapping[str, str]:
        return forces.replaceable(spec, data, entry) if section == "type" and not spec.muster else {}

    def may_join(self, spec: IncursionSpec, data: Data, kind: str) -> bool:
        return not spec.muster and bool(comrades(data, spec.force, kind))

    def bring_in(self, draft: Draft, kind: str, copies: int, entry: str) -> None:
        for _ in range(copies):
            if entry == OBJECTIVE:
                forces.appear(draft, kind, entry)
            elif entry:
                forces.arrive(draft, kind, entry)
            else:
                draft.append(core.DUE, kind)

    def may_skirmish(self, data: Data, kind: str) -> bool:
        """A model that is in no roster belongs to one mission."""
        return "roster" in data.unguarded.under(f"type.{kind}")

    def sees(self, world: World, figure: Figure, location: str) -> bool:
        return sight.sees(world, figure, location)

    def route(self, world: World, figure: Figure, locations: Sequence[str]) -> Option | None:
        """An order toward some squares. For an occupied square, the route ends within melee reach of it.

        A model that has just turned for free is not sent round again, or two policies could spin it back and forth.
        """
        mover = RoutePlanner(world, figure)
        goals = goals_on(mover.board, (square for square in locations if square not in mover.blocked))
        goals += tuple(goal for square in locations if square in mover.blocked for goal in melee_goals(world, square))
        legs = mover.approach(goals, ap_left(world, figure))
        only_spins = figure.mark(SPUN) and all(leg.do == "turn" and not leg.cost for leg in legs)
        return order(figure, acts_of(legs)) if legs and not only_spins else None

    def odds(self, world: World, figure: Figure, target: Figure, do: str) -> list[float]:
        return attacks.strength(world, figure, target, do).odds()


@core.rules.effect("damage")
def _damage(draft: Draft, effect: Effect, target: str, card: str) -> None:
    dice, bonus = effect["dice"], effect.get("bonus", 0)
    if draft.is_quick:  # the player keeps the wounds
        roll = f"{dice} damage {'die' if dice == 1 else 'dice'}" + f" at {bonus:+}" * bool(bonus)
        draft.emit(Noted(f"{card}: roll {roll} against {draft.who(draft.figures[target])}. Report it if it dies."))
    else:
        attacks.attack(draft, target, target, card, fixed=(dice, bonus))


@core.rules.effect("heal")
def _heal(draft: Draft, effect: Effect, target: str, card: str) -> None:
    if draft.is_quick:
        draft.emit(
            Noted(f"{card}: take {draft.setup.info.wounds(effect['wounds'])} off {draft.who(draft.figures[target])}.")
        )
    else:
        effects.rules.effects["heal"](draft, effect, target, card)


@core.rules.effect("spawn")
def _spawn(draft: Draft, effect: Effect, target: str, card: str) -> None:
    draft.append(core.DUE, *[effect["type"]] * effect["count"])


@core.rules.effect("move")
def _move(draft: Draft, effect: Effect, target: str, card: str) -> None:
    figure = draft.figures[target]
    if draft.is_quick:
        draft.emit(Noted(f"Move {draft.who(figure)} {abs(effect['by'])} {'ahead' if effect['by'] > 0 else 'back'}."))
    if not (at := figure.at) or core.has_no_facing(figure):
        return
    way = figure.facing if effect["by"] > 0 else turned(figure.facing, 2)
    for _ in range(abs(effect["by"])):
        if (beyond := step_ahead(draft, at, way)) and beyond not in draft.occupied:
            at = beyond
    if at != figure.at:
        draft.emit(Noted(f"{draft.who(figure)} is moved to {at}."))
        draft.update(target, at=at)


@core.rules.instead(Lifted, source=RULING)
def _a_lifted_card_is_discarded(draft: Draft, lifted: Lifted) -> bool:
    DECK.discard(draft, lifted.card)
    return True
