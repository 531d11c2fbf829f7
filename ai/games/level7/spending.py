"""The words of the overseer's trees, for what it spends its energy on and where new figures go."""

from opfor.ai.games.level7 import budget, reasons, routes
from opfor.ai.games.level7.evaluation import prefer
from opfor.ai.games.level7.plans import Budget, budget_of
from opfor.ai.games.level7.words import WORDS, evaluator_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target, require
from opfor.ai.wording import percentage
from opfor.engine.core import Option
from opfor.engine.games.level7.rules import attacks, core, dashboard, doors, enemies, spawning
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER, is_hunted
from opfor.engine.games.level7.rules.dodging import DodgeQuestion
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.reach import union_of


@WORDS.action("spawn-what-pays", needs_target=False)
def spawn_what_pays(situation: Situation, target: Target | None) -> list[Plan]:
    """Use the piece whose figures bring the most for their energy, if that beats activating or saving."""
    evaluator, options = evaluator_of(situation), situation.question.options
    pieces = [*budget.spawns(evaluator, options), *budget.refreshes(evaluator, options)]
    require(pieces, "no piece is unlocked and paid for")
    funded, _ = budget.fund(evaluator, [*pieces, *budget.activations(evaluator), *budget.hazards(evaluator)])
    purchase = require([p for p in funded if p in pieces], "the energy is better spent on activations, or saved")[0]
    if len(purchase.option.args) == 1:
        return [Plan(purchase.option, "That frees its spawning pieces sooner.", whole=True)]
    return [Plan(purchase.option)]


@WORDS.action("follow-the-budget", needs_target=False)
def follow_the_budget(situation: Situation, target: Target | None) -> list[Plan]:
    """Budget the step by what each activation and hazard is expected to bring, and take the best first."""
    world, plan = situation.world, budget_of(situation.view)
    waiting = [enemy.id for enemy in world.on_board(OVERSEER) if enemy.id not in world[enemies.DONE]]
    if plan.queue is not None and (queued := [name for name, _ in plan.queue if name in waiting] or waiting):
        return [Plan(Option("activate", (queued[0],)))]
    evaluator = evaluator_of(situation)
    funded, price = budget.fund(evaluator, [*budget.activations(evaluator), *budget.hazards(evaluator)])
    if hazard := next((purchase for purchase in funded if purchase.option.do == "use"), None):
        return [Plan(hazard.option, reasons.for_a_hazard(evaluator, hazard.option.args[1]), whole=True)]
    require(waiting, "every enemy has had its chance")
    queue = tuple((purchase.option.args[0], purchase.cost) for purchase in funded) or ((waiting[0], 0),)
    return [Plan(Option("activate", (queue[0][0],)), "", Budget(queue, price).memo(situation.view))]


@WORDS.action("activate-nearest", needs_target=False)
def activate_nearest(situation: Situation, target: Target | None) -> list[Plan]:
    """The enemy that is nearest to a commando is next."""
    evaluator, figures = evaluator_of(situation), situation.world.figures
    options = require(situation.options("activate"), "every enemy has had its chance")
    return [Plan(min(options, key=lambda option: evaluator.steps(evaluator.ground.under(figures[option.args[0]]))))]


@WORDS.action("dodge-if-it-pays", needs_target=False)
def dodge_if_it_pays(situation: Situation, target: Target | None) -> list[Plan]:
    """Dodge if the wounds that it should save, on what that enemy is worth, are worth more than the energy."""
    question = situation.asked(DodgeQuestion, "nobody is attacking")
    evaluator, world = evaluator_of(situation), situation.world
    enemy, piece = question.target, question.options[0].args[0]
    before, after = (
        attacks.strength(ground, question.attacker, enemy, question.melee).chance
        for ground in (evaluator.ground, Ground(enemies.boosted(world, enemy, [piece])))
    )
    left, blocks = max(1, wounds_left(world, enemy)), bool(evaluator.posts & evaluator.ground.under(enemy))
    value = 3 + 6 / left if is_hunted(world, enemy) else (evaluator.attack_value(enemy) + blocks) * (1 + 1 / left)
    if (before - after) * value <= dashboard.price(world, piece) * budget.SAVED * 1.5:
        raise Cannot("the attack is not worth the energy")
    odds = f"The odds of a hit fall from {percentage(before)} to {percentage(after)}."
    return [
        Plan(
            question.options[0], odds * reasons.are_odds_known(world, question.attacker, enemy, question.melee, [piece])
        )
    ]


@WORDS.action("take-position", needs_target=False)
def take_position(situation: Situation, target: Target | None) -> list[Plan]:
    """A hunted figure goes far from the commandos. Another goes in their way, or near them and out of their sight. A
    hazard marker goes where they will walk, and a vent or a nest out of sight."""
    question, evaluator = situation.asked(spawning.SpawnSpace, "nothing is being placed"), evaluator_of(situation)
    ground, recruit, spaces, rings = evaluator.ground, question.recruit, question.spaces, evaluator.rings
    if recruit and is_hunted(evaluator.world, recruit):
        spaces, rings = prefer(spaces, ~ground.stands(recruit, evaluator.exposed)), rings[::-1]
    elif recruit:
        striking = union_of(rings[: core.speed(evaluator.world, recruit) + 1])
        safe, hidden = ~ground.stands(recruit, routes.dangers(ground)), ~ground.stands(recruit, evaluator.exposed)
        blocking, in_reach = ground.stands(recruit, evaluator.posts), ground.stands(recruit, striking)
        spaces = prefer(spaces, safe, blocking, in_reach, hidden, ground.cover)
    elif question.marker in (core.VENTS.name, core.NESTS.name, core.BARRICADES.name):
        spaces = prefer(spaces, ~union_of(rings[:4]))
    else:
        sills = union_of([doors.doorway_squares(ground.board, way) for way in doors.doorways(ground.board)])
        spaces = prefer(spaces, sills, ground.around(sills))
    spaces = routes.nearest(rings, spaces) or spaces
    return [Plan(Option("place", (situation.view.random.choice(list(evaluator.bits.squares(spaces))),)))]


@WORDS.condition("energy-over", "number", says=("the pool is over {}", "the pool is not over {}"))
def energy_over(situation: Situation, amount: int) -> bool:
    """The pool holds more than this."""
    return situation.world[ENERGY] > amount
