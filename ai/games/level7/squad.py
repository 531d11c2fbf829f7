"""A commando player for simulations: it keeps together, shoots what it can, and makes for the mission's objective."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from opfor.ai.games.level7 import routes
from opfor.ai.games.level7.evaluation import FAR
from opfor.ai.games.level7.race import goal_of_the_commandos
from opfor.ai.policy import Choice, Policy
from opfor.ai.search.styles import CAMPER, FIGHTER, RUSHER
from opfor.ai.search.weights import notes_of, weights_of
from opfor.ai.view import View
from opfor.engine.core import Answer, Figure, Option, Question, World
from opfor.engine.games.level7.rules import actions, attacks, core, doors, spawning, walking
from opfor.engine.games.level7.rules.commando_phase import CommandoOrders
from opfor.engine.games.level7.rules.core import COMMANDOS, DOWNED, OVERSEER, is_hunted
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.record.following import is_legal
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.commands import END
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.board import GridBoard
from opfor.maps.grid.reach import union_of

_COSTS = {"shoot": "attack_cost", "open": "door_cost"}
_MOST_FREE_ACTIONS = 20
"""The limit for a round. Where attacks or doors cost no adrenaline, nothing else would stop it trying for ever."""
_PATIENCE = 14
"""The round after which every style gets on with the mission."""
_MOVING_UP, _OPEN_FIRE = "1", "2"
_REASONS = {
    "disable": "The mission needs it.",
    "take": "The mission needs it.",
    "revive": "That brings a commando back into the fight.",
    "bomb": "That stops enemies from coming in there.",
    "shoot": "That enemy is the most dangerous, for the odds.",
    "heal": "It is wounded.",
    "open": "That door is on the way to the objective.",
}
_FOR_RUNNING = "light-boots", "body-armor", "decoder", "breaching-bar"


class Manner(NamedTuple):
    """How the commandos play."""

    haste: float = 0
    """With 1, they take boots and door tools, and move as far as they can before they shoot."""
    pressing: float = 1
    """With 1, each makes a move after its first attack."""
    ahead: float = 7
    """How many steps a commando may get ahead of the last of the squad."""
    crowd: float = 2
    """The number of targets for which a commando takes its firing stance."""
    clearing: float = 0
    """A commando goes no further while it has a target within so many steps."""
    spare: float = 0
    """The adrenaline that each leaves unspent with no enemy in its sights, so as to starve the overseer."""


STYLES = {
    RUSHER: {"haste": 1, "ahead": 40, "crowd": 9},
    CAMPER: {"pressing": 0, "ahead": 4, "crowd": 1, "clearing": 9, "spare": 3},
    FIGHTER: {"pressing": 0, "crowd": 1},
}


class Squad(Policy):
    def choose(self, view: View, question: Question) -> Choice:
        manner = weights_of(view, Manner()) if view.turn <= _PATIENCE else Manner()
        if not isinstance(question, CommandoOrders):
            usual, boots = question.default or question.options[0], Option("kit", _FOR_RUNNING)
            return Choice(boots if manner.haste >= 0.5 and usual.do == "kit" and _allows(question, boots) else usual)
        planner = _Planner(view.world, manner)
        team = sorted(question.team, key=lambda commando: commando.id != question.last)
        stances = () if question.last else (planner.stance(commando) for commando in team)
        deeds = (choice for commando in team for choice in planner.deeds(commando))
        choice = next(filter(None, stances), None) or next(deeds, Choice(END, "Nothing more is worth its adrenaline."))
        option = choice.option
        if option.do in _COSTS and not view.world.setting(_COSTS[option.do]):
            turn, taken = notes_of(view).get("free", (0, 0))
            memo = {**notes_of(view), "free": [view.turn, taken * (turn == view.turn) + 1]}
            return Choice(option, choice.why, memo=memo) if memo["free"][1] <= _MOST_FREE_ACTIONS else Choice(END)
        return choice


def _allows(question: Question, option: Option) -> bool:
    return is_legal(question, Answer(option, ""))


@lru_cache(4096)
def _doors_off_the_way(
    board: GridBoard, closed: frozenset[str], keyed: frozenset[str], start: str, goal: int
) -> frozenset[str]:
    """Return the closed doors that a shortest route does not use. It avoids the `keyed` doorways if it can."""
    bits, groups = board.bits, doors.doorways(board)
    barred = closed.intersection(door for way in keyed for door in groups[way])
    here = bits.bit[start]
    barred = barred if bits.steps(here, goal, barred) is not None else frozenset()
    rings, used = bits.rings(goal, barred), set[str]()
    for ring in reversed(rings[: bits.steps(here, goal, barred) or 0]):
        there = bits.beside(here, bits.ways(closed)) & ring or bits.beside(here, bits.ways(barred)) & ring
        used.add(board.door_between(bits.first(here), bits.first(there)) or "")
        here = there & -there
    return closed.difference(door for group in groups.values() if used.intersection(group) for door in group)


class _Planner:
    """The commandos' goal in one position, and what each of them could do toward it."""

    def __init__(self, world: World, manner: Manner) -> None:
        self.world, self.manner, self.ground = world, manner, Ground(world)
        self.bits, self.team = self.ground.bits, core.active(world)
        self.enemies = [f for f in world.on_board() if f.side != COMMANDOS]
        self.hunted = [enemy for enemy in self.enemies if is_hunted(world, enemy)]
        self.goal = goal_of_the_commandos(self.ground) or self._middle()
        self.rings = self._rings()

    def _middle(self) -> int:
        """The middle of the map, which it holds with nowhere to search."""
        passages = [self.ground.place(passage) for passage in spawning.passages(self.world)]
        for steps in range(1, 60):
            near = self.bits.floor
            for passage in passages:
                near &= union_of(self.bits.rings(passage, self.ground.closed)[:steps])
            if near:
                return near
        return self.ground.sides.get(COMMANDOS, 0)

    def _rings(self) -> Sequence[int]:
        """Return the rings round the goal, through only the doors that are on the senior commando's way there."""
        world, senior = self.world, core.senior(self.world)
        locked = (way for way, marker in world[doors.SHOWN] if "passkey" in marker and marker not in world[doors.KEYS])
        keyed = frozenset(locked)
        start = senior.at if senior and senior.at else self.bits.first(self.bits.floor)
        return self.bits.rings(self.goal, _doors_off_the_way(self.ground.board, world.closed, keyed, start, self.goal))

    def _steps(self, mask: int) -> int:
        return next((count for count, ring in enumerate(self.rings) if ring & mask), FAR)

    def _targets(self, commando: Figure) -> list[Figure]:
        shots = self.ground.shots(commando, self.world.stat(commando, "range"))
        return [enemy for enemy in self.enemies if shots & self.ground.under(enemy)]

    def stance(self, commando: Figure) -> Choice | None:
        working = self.world.values.get("panels") and self._steps(self.ground.under(commando)) <= 4
        fights = len(self._targets(commando)) >= self.manner.crowd and not working and not self.hunted
        wanted = _OPEN_FIRE if fights else _MOVING_UP
        if wanted == str(self.world.base(commando, "stance")):
            return None
        why = "It has enough targets to stand and fight." if fights else "It needs to keep moving."
        return Choice(Option("stance", (commando.id, wanted)), why)

    def _can(self, commando: Figure, do: str, room: int) -> Iterator[Choice]:
        world = self.world
        if action := actions_in(world).get(do):
            for target in action.targets(world, commando):
                if not why_not(world, commando, do, target) and action.cost(world, commando, target) <= room:
                    yield Choice(Option(do, (commando.id, target) if target else (commando.id,)), _REASONS[do])

    def deeds(self, commando: Figure) -> Iterator[Choice]:
        """Yield a commando's choices, in order of preference."""
        world, ground, room = self.world, self.ground, actions.adrenaline_left(self.world, commando)
        if not room:
            return
        here, targets = ground.under(commando), self._targets(commando)
        for do in ("disable", "take", "revive"):
            yield from self._can(commando, do, room)
        # With every passage bombed, Dr. Cronos would never come to be killed.
        if self.hunted or len(spawning.passages(world)) > len(world.values.get("bombed", ())) + 1:
            yield from self._can(commando, "bomb", room)
        if way_out := ground.place(world.setting("exit_by")):
            inside = way_out & ~ground.stands(commando, self.bits.floor & ~way_out)
            yield from self._go(commando, inside, room, "It can reach the way out.")
        errands = [ground.around(ground.under(c)) for c in world.on_board(COMMANDOS) if DOWNED in c.marks]
        if errands and self.manner.haste < 0.5:
            beside, spare = ground.stands(commando, union_of(errands)), room - world.setting("aid_cost")
            yield from self._go(commando, beside, spare, "It goes to revive a downed commando.")
        if commando.wounds >= world.base(commando, "medic") and (not targets or wounds_left(world, commando) <= 2):
            yield from (heal for heal in self._can(commando, "heal", room) if heal.option.args[1] == commando.id)
        attack = world.setting("attack_cost")
        if self.hunted and not any(prize in targets for prize in self.hunted):
            firing = union_of([ground.shots(prize, world.stat(commando, "range")) for prize in self.hunted])
            yield from self._go(
                commando, ground.stands(commando, firing), room - attack, "It gets a shot at its quarry."
            )
        manner, keys = self.manner, self.bits.mask(world.values.get("passkey-tokens", ()))
        if manner.haste >= 0.5 and not (keys or any(prize in targets for prize in self.hunted)):
            yield from self._open(commando, here, room)
            yield from self._advance(commando, here, room)
        # It keeps moving: one attack, then a move, then whatever adrenaline is left.
        has_shot = commando.mark(core.ADRENALINE) >= attack and not commando.mark(core.MOVES)
        if manner.pressing >= 0.5 and has_shot and not self.hunted:
            yield from self._advance(commando, here, 1)
        if targets and room >= attack:
            target = max(targets, key=lambda enemy: self._merit(commando, enemy))
            yield Choice(Option("shoot", (commando.id, target.id)), _REASONS["shoot"])
        if keys:
            beside = ground.stands(commando, ground.around(keys))
            yield from self._go(commando, beside, min(room - 1, 2), "It goes for a passkey.")
        near = ground.near(here, int(manner.clearing)) if manner.clearing and targets else 0
        if any(near & ground.under(enemy) for enemy in targets) or (room := room - int(manner.spare)) <= 0:
            return
        yield from self._open(commando, here, room)
        if room > 1 or not targets:  # the last point would give enemies in melee a red die
            yield from self._advance(commando, here, 1 if targets else max(1, room - 1 - attack * bool(self.enemies)))

    def _merit(self, commando: Figure, enemy: Figure) -> float:
        world, under = self.world, self.ground.under(enemy)
        threat = world.base(enemy, "black") + 1.4 * world.base(enemy, "red") if enemy.side == OVERSEER else 1
        threat += 30 * (enemy in self.hunted) + 6 * bool(under & union_of(self.rings[:2]))
        threat += 2 * self.ground.adjacent(commando, under)
        chance = attacks.strength(self.ground, commando, enemy, False).chance
        return float(threat * chance / max(1, wounds_left(world, enemy)))

    def _ends(self, commando: Figure, adrenaline: int) -> list[int]:
        """Return the spaces that one move action can take a commando to, then two, and so on."""
        moves = actions.moves_within(self.world, commando, adrenaline) if adrenaline >= 0 else 0
        speed, free = max(1, core.speed(self.world, commando)), self.ground.room_for(commando)
        layers = self.ground.reach(commando, moves * speed).by_cost
        free &= ~self.ground.stands(commando, walking.hazards(self.ground))
        return [union_of(layers[1 : made * speed + 1]) & free for made in range(1, moves + 1)]

    def _go(self, commando: Figure, spaces: int, adrenaline: int, why: str) -> Iterator[Choice]:
        if spaces and not spaces & self.bits.bit[commando.location]:
            for ends in self._ends(commando, adrenaline):
                if ends & spaces:
                    best = routes.nearest(self.rings, ends & spaces) or ends & spaces
                    yield Choice(Option("go", (commando.id, self.bits.first(best))), why)

    def _open(self, commando: Figure, here: int, room: int) -> Iterator[Choice]:
        steps = self._steps(here)
        if max(self._steps(self.ground.under(other)) for other in self.team) <= steps + self.manner.ahead:
            for choice in self._can(commando, "open", room):
                beyond = self.bits.mask(self.world.board.doors[choice.option.args[1]].between) & ~here
                if self._steps(beyond) < steps:
                    yield choice

    def _advance(self, commando: Figure, here: int, adrenaline: int) -> Iterator[Choice]:
        room, steps = actions.adrenaline_left(self.world, commando), self._steps(here)
        ends = self._ends(commando, min(room, max(adrenaline, actions.cost_of_moves(self.world, commando, 1))))
        hindmost = max(self._steps(self.ground.under(other)) for other in self.team)
        for ring in self.rings[max(0, hindmost - int(self.manner.ahead) - 2) : steps] if ends else ():
            if spaces := self.ground.stands(commando, ring) & ends[-1]:
                yield Choice(Option("go", (commando.id, self.bits.first(spaces))), "It heads for the objective.")
                return
