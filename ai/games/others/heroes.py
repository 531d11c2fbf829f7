"""A hero player for simulations: each turn, the move and the action that promise the most."""

from itertools import chain
from typing import NamedTuple

from opfor.ai.policy import Choice, Policy
from opfor.ai.search.styles import CAMPER, FIGHTER, RUSHER
from opfor.ai.search.weights import weights_of
from opfor.ai.view import View
from opfor.engine.core import Answer, Figure, Option, Question, World
from opfor.engine.games.others.rules import actions, core, dice, fights, suffering
from opfor.engine.games.others.rules.hero_turns import HeroTurn
from opfor.engine.record.following import is_legal
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.harm import wounds_left

_FIGHTERS = "bruiser-a", "bruiser-b", "shooter-a", "leader"
_REASONS = {
    "go": "That Space offers the most, for the danger of going there.",
    "city": "A City Action is free, and this one is of use.",
    "work": "The mission needs it.",
    "fight": "Its likely kills are worth its likely wounds.",
    "cleanse": "It has nothing better to do than put out the Fire.",
}


class Manner(NamedTuple):
    """What each thing is worth to the heroes."""

    wound: float = 0.6
    death: float = 3.0
    step: float = 0.8
    """A step nearer to what the mission needs."""
    objective: float = 5.0
    kill: float = 0.25
    """Each Fight die of a monster that is killed."""
    danger: float = 1.2
    """Ending a turn where the monsters could hit hard."""
    bruisers: float = 0
    """With 1, the team starts with its best fighters."""
    eager: float = 0
    """With 1, a hero who can get to an unguarded objective goes next."""


STYLES = {
    RUSHER: {"death": 4, "step": 0.55, "objective": 4, "kill": 0.28, "bruisers": 1, "eager": 1},
    CAMPER: {"wound": 1.0, "death": 5, "step": 0.5, "danger": 2.5, "bruisers": 1},
    FIGHTER: {"kill": 0.6, "step": 0.6, "bruisers": 1},
}


class Heroes(Policy):
    def choose(self, view: View, question: Question) -> Choice:
        world, manner = view.world, weights_of(view, Manner())
        if isinstance(question, HeroTurn):
            option = _next_option(world, manner, question)
            return Choice(option, _REASONS.get(option.do, ""))
        if (
            question.key == "team"
            and manner.bruisers >= 0.5
            and is_legal(question, Answer(Option("team", _FIGHTERS), ""))
        ):
            return Choice(Option("team", _FIGHTERS))
        if question.key == "setting:city" or question.default is None:
            return Choice(view.random.choice(question.options))
        if question.key.startswith("temptation") and view.figure:
            return Choice(question.options[suffering.corruption_room(world, view.figure) < 5])
        if question.key == "strike":
            return Choice(
                max(question.options, key=lambda o: _strike_value(world, manner, o.args[0]) if o.args else 0.1)
            )
        return Choice(question.default)


def _strike_value(world: World, manner: Manner, space: str) -> float:
    dead = fights.ways_to_kill(world, core.monsters_at(world, space), actions.STRIKE_KILLS)[0]
    return sum(_kill_value(world, manner, monster) for monster in dead)


def _kill_value(world: World, manner: Manner, monster: Figure) -> float:
    counts = world.values.get("to-kill") and monster.type != core.APOCALYPSE
    return (
        manner.kill * fights.worth_killing(world, monster)
        + 2 * bool(counts)
        + 2.5 * (monster.at in world[core.OBJECTIVES])
    )


def _next_option(world: World, manner: Manner, question: HeroTurn) -> Option:
    # At the table the team also holds heroes with no turn left, in case our count is wrong.
    able = [hero for hero in question.team if core.turns_left(world, hero) or hero.mark(core.EXTRA_TURNS)]
    if not (question.acting or able):
        return question.finish
    unguarded = {
        space for space in world[core.OBJECTIVES] if manner.eager >= 0.5 and not core.monsters_at(world, space)
    }
    near = (
        h
        for h in able
        if unguarded and not unguarded.isdisjoint(core.within(world, h.location, actions.steps_left(world)))
    )
    in_turn = (hero for hero in able if (hero.id,) == question.finish.args)
    hero = question.acting or next(chain(near, in_turn), able[0])
    if not why_not(world, hero, "city") and _city_value(world, manner, hero, hero.location) > 0.3:
        return Option("city", (hero.id,))
    acted, steps = world[actions.ACTION_TAKEN], actions.steps_left(world)
    here = (0.0, None) if acted else _best_action(world, manner, hero)
    plans = [(here[0] + _position_value(world, manner, hero), here[1])]
    for space in core.within(world, hero.location, steps):
        if space != hero.at:
            there, toll = hero._replace(at=space), actions.toll(world, hero, actions.paths(world, hero, space)[0])
            fatal = toll.wounds + (toll.fire > 0) >= wounds_left(world, hero)
            gain = _position_value(world, manner, there) + _city_value(world, manner, there, space)
            value = gain - manner.wound * toll.weight - manner.death * fatal
            plans.append(
                (value + (0 if acted else _best_action(world, manner, there)[0]), Option("go", (hero.id, space)))
            )
    stay = question.finish if question.acting else Option("pass", (hero.id,))
    return max(plans, key=lambda plan: plan[0])[1] or stay


def _position_value(world: World, manner: Manner, hero: Figure) -> float:
    """Score a hero's Space for being near what the mission needs, beside a friend, and out of danger."""
    prey = [monster.location for monster in world.on_board(core.SINS) if not monster.name]
    unguarded = [space for space in world[core.OBJECTIVES] if len(core.monsters_at(world, space)) < 2]
    goals = unguarded or list(world[core.OBJECTIVES]) or prey or [hero.location]
    steps, monsters = core.city(world).steps_to([hero.location]), world.on_board(core.SINS)
    coming = max((world.stat(m, "fight") for m in monsters if 0 < steps[m.location] <= 2), default=0)
    blows = coming + sum(world.stat(monster, "fight") for monster in monsters if monster.at == hero.at)
    danger = max(0, 0.6 * blows - world.base(hero, "defense")) * bool(world[core.REACTIONS])
    danger /= max(1, wounds_left(world, hero))
    company = any(other.id != hero.id for other in core.heroes_at(world, hero.at))
    return -manner.step * core.city(world).steps_to(goals)[hero.location] - manner.danger * danger + 0.25 * company


def _city_value(world: World, manner: Manner, hero: Figure, space: str) -> float:
    has_used_one = core.CITY_USED in hero.marks
    if has_used_one or not core.is_available(world, space) or core.has_figure(world, space, core.FAMINE):
        return 0.0
    value = {
        core.HEAL: manner.wound * bool(hero.wounds),
        core.REPENT: 0.05 * hero.mark(core.CORRUPT),
        core.EXTRA_TURN: 0.7,
    }
    return sum(value.get(action, 0.4) for action in core.city_actions_at(world, space))


def _best_action(world: World, manner: Manner, hero: Figure) -> tuple[float, Option | None]:
    found: list[tuple[float, Option | None]] = [(0.0, None)]
    if "work" in actions_in(world) and not why_not(world, hero, "work"):
        need = world.data.under(f"task.{world.values.get('task')}").get("eyes", 0)
        fails = sum(dice.eyes(dice.Faces.of(world.data, "hero"), world.stat(hero, "skill"))[:need])
        found.append((manner.objective * (1 - fails), Option("work", (hero.id,))))
    if hero.at in world[core.FIRE]:
        found.append((0.3, Option("cleanse", (hero.id,))))
    reach, fight = core.within(world, hero.location, world.base(hero, "range")), actions_in(world)["fight"]
    for space in reach:
        if (monsters := core.monsters_at(world, space)) and not fight.refusal(world, hero, monsters[0].id):
            sides = fights.fight_between(world, hero, monsters, answered=space == hero.at)
            wounds = sides.harm(world).wounds
            won = sum(
                chance
                * sum(_kill_value(world, manner, monster) for monster in fights.ways_to_kill(world, monsters, hits)[0])
                for hits, chance in enumerate(sides.hits(world))
                if chance > 0.003
            )
            lost = manner.wound * sum(count * chance for count, chance in enumerate(wounds)) + manner.death * wounds[-1]
            found.append((won - lost, Option("fight", (hero.id, monsters[0].id))))
    return max(found, key=lambda pair: pair[0])
