"""The attacks that are open to a model, and what each would be worth from a given square."""

from collections.abc import Iterator
from typing import NamedTuple

from opfor.ai.games.incursion.tactics.aiming import FAR
from opfor.ai.games.incursion.tactics.sizing import Field
from opfor.engine.core.figures import NEUTRAL, Figure
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.actions import BLASTED, grenades_left
from opfor.engine.games.incursion.rules.attacks import DIRECT_HIT, LAUNCH, strength
from opfor.engine.games.incursion.rules.core import HARPOONED, has_no_facing
from opfor.engine.games.incursion.rules.movement import gait, square_of
from opfor.engine.games.incursion.rules.special.weapons import flamed
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.squares import AHEAD, FACINGS

_GRENADE_PRICE, _BEST_CENTRES = 0.7, 3


class Chance(NamedTuple):
    """An attack that can be made from a square."""

    rate: float
    """What each AP spent on it brings."""
    points: float
    """The AP that it is expected to take up."""
    cost: int
    do: str
    target: str
    facings: str
    """Those from which it can be made."""


class _Blast(NamedTuple):
    value: float
    do: str
    centre: str
    cost: int
    area: frozenset[str]


def arc(dx: int, dy: int) -> str:
    """The facings that have an offset in their front half."""
    return "N" * (dy <= 0) + "E" * (dx >= 0) + "S" * (dy >= 0) + "W" * (dx <= 0)


class Arsenal:
    """`points` is the most that the model could spend."""

    def __init__(self, field: Field, model: Figure, points: int) -> None:
        world = self.world = field.world
        self.field, self.model, self.board = field, model, field.board
        self.all_round, self.gun = bool(world.base(model, "turret")), bool(world.base(model, "rof"))
        self.harpoon, self.mine = self._has("harpoon", "harpoon"), bool(world.base(model, "kaboom"))
        self.blow = "trample" if self._has("trample", "unstoppable") and HARPOONED not in model.marks else "melee"
        self.diagonal_blows = len(sight.reach_offsets(world)) > 1
        here = square_of(world, model)
        self.prey = [
            other
            for other in (*field.enemies, *world.on_board(NEUTRAL))
            if not self._spares(other)
            if self.gun or self.harpoon or self.board.distance(here, other.at or here) <= 1.5 * (points + 1)
        ]
        self._rates: dict[tuple[str, str], tuple[float, float]] = {}
        self.blasts = sorted(self._blasts(here, points), reverse=True)[:_BEST_CENTRES]

    def _spares(self, other: Figure) -> bool:
        """True for a friend, or a thing of its own side's. A face-down marker spares everyone, since it may be Hans."""
        if other.side == NEUTRAL and self.world.ban(self.model, "melee", other.id):
            return True
        return other.side == self.model.side or has_no_facing(self.model)

    def _has(self, do: str, *stats: str) -> bool:
        return do in actions_in(self.world) and any(self.world.base(self.model, stat) for stat in stats)

    def _rate(self, do: str, target: Figure) -> tuple[float, float]:
        """What each attack brings on average, and the AP that a kill takes."""
        if (do, target.id) not in self._rates:
            world, model = self.world, self.model
            power = strength(world, model, target, do)
            # A card that cancels a wound is used up by it, so over several attacks it is one more DP.
            odds, left = power._replace(wards=0).odds(), max(1, wounds_left(world, target)) + power.wards
            wounds = sum(count * share for count, share in enumerate(odds))
            attacks = max(left / wounds, 1 / (1 - odds[0])) if wounds else FAR
            if do == "shoot" and world.base(model, "two_gun"):
                attacks = max(1, attacks / 2)
            futile = not wounds or world.ban(model, do, target.id)
            self._rates[do, target.id] = (0 if futile else self.field.stake(target) / attacks), attacks
        return self._rates[do, target.id]

    def _splash(self, do: str, centre: str, area: frozenset[str]) -> float:
        world, total = self.world, 0.0
        for victim in map(world.occupied.get, sorted(area)):
            if victim and victim.id != self.model.id and not world.ban(victim, BLASTED):
                direct = do == LAUNCH and victim.at == centre
                gain = self.field.gain(victim, strength(world, self.model, victim, DIRECT_HIT if direct else do))
                total += -1.5 * gain if self._spares(victim) else gain
        return total

    def _blasts(self, here: str, points: int) -> Iterator[_Blast]:
        world, board, model = self.world, self.board, self.model
        weapons = [LAUNCH] * self._has(LAUNCH, "anti_tank", "piat") + ["flame"] * self._has("flame", "flamer")
        weapons += ["phosphorus"] * self._has("phosphorus", "piat")
        weapons += ["grenade"] * (grenades_left(world, model) > 0 and not world.ban(model, "grenade"))
        close = (
            [other.location for other in self.prey if board.distance(here, other.location) <= points + 8]
            if weapons
            else []
        )
        for do in weapons:
            cost = actions_in(world)[do].cost(world, model, here)
            # A grenade is not worth a lone Sturmzombie, so most of the time there is nothing to work out.
            crowded = [at for at in close if do != "grenade" or self._crowded(at)] if cost <= points else []
            for centre in dict.fromkeys(square for at in crowded for square in board.blast(at, world.closed)):
                area = frozenset(
                    [*flamed(world, centre, centre), centre] if do == "flame" else board.blast(centre, world.closed)
                )
                if len(area & world.occupied.keys()) > (do == "grenade" and centre in world.occupied and self.gun):
                    value = self._splash(do, centre, area) - _GRENADE_PRICE * (do == "grenade")
                    yield from [_Blast(value, do, centre, cost, area)] * (value > 0)

    def _crowded(self, at: str) -> bool:
        return not self.gun or sum(self.board.distance(at, other.at or at) < 3 for other in self.prey) > 1

    def _reaches(self, blast: _Blast, square: str) -> bool:
        world, board = self.world, self.board
        if blast.do == "grenade" and max(map(abs, board.offset(square, blast.centre))) > world.setting("grenade_range"):
            return False
        if blast.do == "flame" and sight.squares_apart(board, square, blast.centre) > world.setting("flame_range"):
            return False
        safe = square not in blast.area or (blast.do == "flame" and square != blast.centre)
        return safe and sight.in_line(world, square, blast.centre, self.model.at)

    def _breach(self, door: str, enemy: Figure, facing: str) -> Iterator[Chance]:
        """No route leads through a door with an enemy right behind it, so opening that door counts as an attack."""
        world, model = self.world, self.model
        if (cost := gait(world, model).door) is not None and not world.ban(model, "open", door):
            rate, attacks = max(
                self._rate(do, enemy) for do in ("melee", *["shoot"] * self.gun, *["detonate"] * self.mine)
            )
            yield Chance(rate * attacks / (attacks + cost), attacks + cost, cost + 1, "open", door, facing)

    def chances(self, square: str) -> tuple[list[Chance], str]:
        """The best rate first; and the facings in which it would see an enemy."""
        world, board, found, seeing = self.world, self.board, list[Chance](), ""
        (x, y), shoots = board.xy[square], self.gun or self.harpoon
        for other in self.prey:
            at = other.location
            dx, dy = board.xy[at][0] - x, board.xy[at][1] - y
            if -1 <= dx <= 1 and -1 <= dy <= 1 and board.adjacent(square, at, world.closed):
                ways = (
                    w
                    for w in FACINGS
                    if AHEAD[w] == (dx, dy) or (self.diagonal_blows and AHEAD[w][0] * dx + AHEAD[w][1] * dy > 0)
                )
                flanks = board.flanks(square, dx, dy) if dx and dy and self.blow == "trample" else None
                squeezed = flanks and all(flank in world.occupied and flank != self.model.at for flank in flanks)
                do = "melee" if other.side == NEUTRAL or squeezed or at in self.field.barred else self.blow
                found.append(Chance(*self._rate(do, other), 1, do, other.id, "".join(ways)))
            elif abs(dx) + abs(dy) == 1 and (door := board.door_between(square, at)) and door in world.closed:
                found += self._breach(door, other, next(way for way in FACINGS if AHEAD[way] == (dx, dy)))
            if shoots and board.ray(square, at) is not None and sight.in_line(world, square, at, self.model.at):
                facings = "NESW" if self.all_round else arc(dx, dy)
                seeing += facings * (other.side != NEUTRAL)
                if self.gun:
                    found.append(Chance(*self._rate("shoot", other), 1, "shoot", other.id, facings))
                elif other.side != NEUTRAL and 2 < abs(dx) + abs(dy) <= world.setting("harpoon_range"):
                    cost = world.setting("harpoon_ap")
                    found.append(
                        Chance((self._rate("harpoon", other)[0] + 0.3) / cost, cost, cost, "harpoon", other.id, facings)
                    )
        for blast in self.blasts:
            if self._reaches(blast, square):
                facings = "NESW" if self.all_round else arc(*board.offset(square, blast.centre))
                found.append(Chance(blast.value / blast.cost, blast.cost, blast.cost, blast.do, blast.centre, facings))
                break
        if self.mine and found:
            value = self._splash("detonate", square, frozenset(board.blast(square, world.closed)))
            found = [Chance(value - 0.3 * self.field.worth(self.model), FAR, 1, "detonate", "", "NESW"), *found]
        return sorted((option for option in found if option.rate > 0), reverse=True), seeing
