"""The console comes before everything in the first round, since otherwise both sides lose."""

from opfor.ai.games.infinity.objectives import Objectives, doing, holding
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.infinity.missions import fleeting_alliance as mission
from opfor.engine.games.infinity.rules import civilians, core, orders

BETTER_SECOND = True


def objectives(world: World, trooper: Figure) -> Objectives:
    authorized = mission.AUTHORIZED in trooper.marks
    done = core.has_done(world, trooper.side, "console")
    for objective in doing(world, trooper, "activate", mission.CONSOLE, 1 if done else 9 + authorized):
        yield objective._replace(urgent=not done)
    if done or world.turn > 1:
        for generator in mission.GENERATORS:
            yield from doing(world, trooper, "activate", generator, 1.5)
        yield from doing(world, trooper, civilians.SYNC, mission.OFFICER, 1.6)
        yield from holding(world, trooper, mission.CONSOLE, 1)
    lead = len(mission.evacuated(world, trooper.side)) - len(mission.evacuated(world, core.other(trooper.side)))
    # Before the last round, a trooper that leaves takes an order with it.
    value = ((lead < mission.MOST_FOR_EVACUATING) + authorized) * (1 if world.turn >= core.ROUNDS else 0.6)
    if not value or civilians.led_by(world, trooper):
        return
    for elevator in sorted(core.of_type(world, "elevator"), key=lambda e: core.gap(world, trooper, e))[:2]:
        for objective in doing(world, trooper, "evacuate", elevator.id, value, (elevator.location,)):
            if objective.reached or not world.ban(trooper, orders.MOVE, elevator.location):
                yield objective


def suits_a_card(world: World, trooper: Figure, thing: Figure) -> bool:
    """A card leaves the Console to the Authorized Specialist while it stands."""
    authorized = [friend for friend in core.troopers(world, trooper.side) if mission.AUTHORIZED in friend.marks]
    return thing.id != mission.CONSOLE or not authorized or trooper in authorized


def needs_the_enemy(world: World, side: str) -> bool:
    return world.turn == 1 and not core.has_done(world, core.other(side), "console")


def extra_value(world: World, enemy: Figure) -> float:
    """An enemy that has yet to activate the console is needed alive."""
    if enemy.side in core.SIDES and needs_the_enemy(world, core.other(enemy.side)):
        return -9 if core.is_specialist(world, enemy) or core.is_marker(enemy) else -0.8
    return 0


def pick(view: View, question: Question) -> Option | None:
    """Take no orders from an enemy that must reach the Console, and authorize a Specialist that fits through a gate."""
    world = view.world
    if question.key == "strategy":
        return question.default
    if not (question.key.startswith(mission.AUTHORIZED) and question.options[0].args):
        return None
    specialists = {option: world.figures[option.args[0]] for option in question.options if option.args}
    return min(specialists, key=lambda o: (world.base(specialists[o], "base") > 25, core.is_marker(specialists[o])))
