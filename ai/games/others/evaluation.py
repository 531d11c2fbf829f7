"""The Sins player's evaluation of Fights, Spaces and City Actions. The unit is one wound."""

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from opfor.engine.core import Figure, Option, World
from opfor.engine.games.others.rules import core, dominating, fights, reactions, suffering
from opfor.engine.games.others.rules.core import APOCALYPSE, HEROES, SINS
from opfor.engine.games.others.rules.reactions import Reaction
from opfor.engine.tactics.harm import wounds_left

KILL, CORRUPTION = 3.0, 0.15
"""The values of a hero's death, on top of its wounds, and of a point of corruption."""
_BY_AN_OBJECTIVE, _EXTRA_REACTION, _DENIAL = 0.15, 1.4, 0.12


class Weights(NamedTuple):
    """What each thing is worth to the Sins player, in wounds."""

    death: float = KILL
    """A hero's death, on top of its wounds."""
    per_die: float = 0.65
    """Keeping a monster alive, for each of its Fight dice."""
    quarry: float = 0.5
    """The same again, while the heroes' mission is to kill monsters."""
    guarding: float = 1.8
    """A monster on an objective."""
    pinning: float = 0.4
    near: float = 0.27
    """A monster near a hero."""
    patience: float = 0.45
    """The share of a later Reaction's value that it counts on, since the hero will move."""
    card: float = 0.55
    """Keeping a Sin card, with few in hand."""


USUAL = Weights()


class Merit(Enum):
    """What can be good about a monster's Space."""

    WITH_A_HERO = auto()
    NEAR_A_HERO = auto()
    ON_AN_OBJECTIVE = auto()
    BY_AN_OBJECTIVE = auto()
    SHUTS_A_DISTRICT = auto()
    ON_CORRUPTION = auto()
    NEAR_A_DISTRICT = auto()
    WITH_MONSTERS = auto()


class Odds(NamedTuple):
    value: float
    wounds: float
    death: float
    """The chance that the hero dies."""
    loss: float
    """The chance that it kills a monster."""


class Candidate(NamedTuple):
    monster: Figure
    reaction: Reaction
    value: float
    odds: Odds | None = None


class Evaluator:
    """The Sins player's evaluation of the city."""

    def __init__(self, world: World, weights: Weights = USUAL) -> None:
        self.weights = weights
        self.world, self.board, self.heroes = world, core.city(world), world.on_board(HEROES)
        self._fights: dict[tuple[object, ...], Odds] = {}
        self._space_values: dict[tuple[str | None, str, str], float] = {}
        self._uses: dict[str, float] = {}

    @cached_property
    def death(self) -> float:
        """The value of a hero's death. It is far higher for the last one, which wins the game."""
        return self.weights.death * (1 if suffering.reserve(self.world) else 4)

    def monster_value(self, monster: Figure) -> float:
        counts = self.world.values.get("to-kill", 0) > 0
        return self.weights.per_die * fights.worth_killing(self.world, monster) + self.weights.quarry * (
            counts and monster.type != APOCALYPSE
        )

    def odds(self, hero: Figure, monsters: list[Figure], idle: str = "", *, answered: bool = True) -> Odds:
        key = hero.id, hero.at, idle, answered, *sorted(monster.card for monster in monsters)
        if key not in self._fights:
            world = self.world
            fight = fights.fight_between(world, hero, monsters, idle=idle, answered=answered)
            harm, hits = fight.harm(world), fight.hits(world)
            wounds = sum(count * chance for count, chance in enumerate(harm.wounds))
            lost = loss = 0.0
            for count, chance in enumerate(hits):
                if chance > 1e-4 and (dead := fights.ways_to_kill(world, monsters, count)[0]):
                    lost, loss = lost + chance * sum(map(self.monster_value, dead)), loss + chance
            value = wounds + self.death * harm.wounds[-1] + CORRUPTION * harm.corruption - lost
            self._fights[key] = Odds(value, wounds, harm.wounds[-1], loss)
        return self._fights[key]

    def space_value(self, monster: Figure, space: str | None) -> float:
        """Return the value of a monster standing on a Space. Off the board it has none."""
        if (key := (space, monster.id, monster.card)) not in self._space_values:
            self._space_values[key] = sum(self.merits(monster, space).values()) if space else 0.0
        return self._space_values[key]

    def gap(self, space: str) -> int:
        """Return the steps from a Space to the nearest hero."""
        steps = self.board.steps_to([space])
        return min((steps[hero.location] for hero in self.heroes), default=9)

    def merits(self, monster: Figure, space: str) -> dict[Merit, float]:
        """Return what is good about a Space for a monster, with the value of each of those things."""
        world, steps, gap = self.world, self.board.steps_to([space]), self.gap(space)
        others, found = sum(other.id != monster.id for other in core.monsters_at(world, space)), {}
        if gap == 0:
            found[Merit.WITH_A_HERO] = self.weights.pinning * (1 + (monster.type == core.DEATH))
        elif self.heroes:
            found[Merit.NEAR_A_HERO] = self.weights.near * min(1, 2 / gap)
        if space in world[core.OBJECTIVES]:
            found[Merit.ON_AN_OBJECTIVE] = self.weights.guarding / (1 + others) * (1 if gap <= 2 else 0.6)
        elif any(steps[objective] == 1 for objective in world[core.OBJECTIVES]):
            found[Merit.BY_AN_OBJECTIVE] = _BY_AN_OBJECTIVE
        if monster.type == core.FAMINE:
            found[Merit.SHUTS_A_DISTRICT] = _DENIAL * len(core.city_actions_at(world, space)) * (gap <= 2)
        if monster.type == core.PESTILENCE:
            found[Merit.ON_CORRUPTION] = 0.1 * world[core.CORRUPTION].count(space)
        if monster.type == APOCALYPSE:
            in_reach = (at for at, count in steps.items() if count <= 2 * bool(gap))
            found[Merit.NEAR_A_DISTRICT] = 0.08 * max(len(core.city_actions_at(world, at)) for at in in_reach)
        found[Merit.WITH_MONSTERS] = 0.1 * min(others, 2) * (1 + (monster.type == core.WAR))
        return found

    # Reactions

    def candidates(self, monster: Figure) -> list[Candidate]:
        """Return each Reaction that a monster could make. A Dominate that one would rule out counts against it."""
        world, hero, found = self.world, core.actor(self.world), []
        there = [other for other in core.monsters_at(world, hero.at) if other.id != monster.id] if hero else []
        greater = next((other for other in there if other.type == APOCALYPSE), None)
        for reaction in reactions.reactions_of(world, monster):
            if reaction.apart and not (hero and self._may_keep_out(hero)):
                continue
            space, odds = reaction.to or monster.at, None
            value = self.space_value(monster, space) - self.space_value(monster, monster.at)
            if hero and reaction.fights:
                idle = greater.id if greater and reaction.apart else ""
                odds = self.odds(hero, [*there, *[monster] * (space == hero.at)], idle)
                value += odds.value + (odds.death * self._dominate_once_freed(hero) if reaction.apart else 0)
            involved = monster.type == APOCALYPSE or (greater and reaction.fights and not reaction.apart)
            found.append(Candidate(monster, reaction, value - self.dominate_value * bool(involved), odds))
        return found

    def _may_keep_out(self, hero: Figure) -> bool:
        """True if Apocalypse has Dominated, or means to. Otherwise it must take part in a Fight in its Space."""
        return self.world[reactions.DOMINATED] or self.dominate_value + self._dominate_once_freed(hero) > 0

    @cached_property
    def ranked(self) -> list[Candidate]:
        """Each different monster's best Reaction, the best first. On a tie, one that joins the Fight goes first."""
        different = {(monster.card, monster.at): monster for monster in reversed(reactions.movers(self.world))}
        reactions_of_each = filter(None, map(self.candidates, different.values()))
        best = (max(found, key=lambda candidate: candidate.value) for found in reactions_of_each)
        return sorted(best, key=lambda candidate: (-round(candidate.value, 9), not self.joins(candidate)))

    def joins(self, candidate: Candidate) -> bool:
        """True if the monster ends its move in the Space of the hero who has just acted."""
        hero = core.actor(self.world)
        return bool(hero and hero.at == (candidate.reaction.to or candidate.monster.at))

    def later_value(self, hero: Figure) -> float:
        """Estimate the value of a Reaction to a hero's coming turn, if the hero stays where it is."""
        there, steps = core.monsters_at(self.world, hero.at), self.board.steps_to([hero.location])
        near = [m for m in self.world.on_board(SINS) if 0 < steps[m.location] <= 2 and m.type != APOCALYPSE]
        strongest = sorted(near, key=lambda monster: self.world.base(monster, "fight"))[-1:]
        return max(0.4, self.odds(hero, there + strongest).value if there or near else 0)

    @cached_property
    def turns_to_come(self) -> list[Figure]:
        return core.turns_to_come(self.world)

    # Dominating

    @cached_property
    def districts(self) -> dict[str, float]:
        """The value of Dominating each District that Apocalypse may."""
        world, greater = self.world, core.unique_figure(self.world, APOCALYPSE)
        if not greater or world[reactions.DOMINATED]:
            return {}
        found = {}
        for space in dominating.districts(world):
            offered = core.city_actions_at(world, space)
            wanted = any(self.board.steps_to([space])[hero.location] <= 2 for hero in self.turns_to_come)
            moved = self.space_value(greater, space) - self.space_value(greater, greater.at)
            found[space] = sum(self._best_use(action) + _DENIAL * wanted for action in offered) + moved
        return found

    @cached_property
    def dominate_value(self) -> float:
        return max([0.0, *self.districts.values()])

    def _dominate_once_freed(self, hero: Figure) -> float:
        """Return the value that a hero's death would add by freeing Apocalypse to Dominate."""
        freed = Evaluator(dominating.without_hero(self.world, hero), self.weights)
        return max(0.0, freed.dominate_value - self.dominate_value)

    def _best_use(self, action: str) -> float:
        if action not in self._uses:
            options = dominating.city_action_options(self.world, action)
            self._uses[action] = max(map(self.use_value, options), default=0.0)
        return self._uses[action]

    def use_value(self, option: Option) -> float:
        """Return the value of one way to use a City Action."""
        world, args = self.world, option.args
        if option.do == core.HEAL:
            monster = world.new_figure(args[0])
            return self.weights.per_die * fights.worth_killing(world, monster) + self.space_value(monster, args[1])
        if option.do == core.REPENT:
            return self._corruption_value(args[0])
        if option.do == core.EXTRA_TURN:
            return _EXTRA_REACTION if len(self.turns_to_come) >= world[core.REACTIONS] else 0.0
        if option.do == core.INVENTORY:
            effects = world.data.under(f"card.{args[0]}").get("effects", ())
            return 0.1 + 0.08 * sum(effect.get("by", 1) for effect in effects)
        struck = sum(1 + self.death * (wounds_left(world, hero) <= 1) for hero in core.heroes_at(world, args[1]))
        return struck + 0.1 / (1 + self.gap(args[1]))

    def _corruption_value(self, space: str) -> float:
        world = self.world
        trodden = len(core.heroes_at(world, space)) + (space in world[core.OBJECTIVES])
        value = 0.1 + 0.08 * trodden * (1 + core.has_figure(world, space, core.PESTILENCE))
        opens = core.is_district(world, space) and space not in world[core.CORRUPTION]
        can_teleport_soon = world[core.LEVEL] >= core.TELEPORTS_FROM - 2
        return value + 0.06 * len(core.city_actions_at(world, space)) * (opens and can_teleport_soon)
