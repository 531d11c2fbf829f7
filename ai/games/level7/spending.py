"""The words of the overseer's trees, for what it spends its energy on and where new figures go."""

from opfor.ai.games.level7 import budget, reasons, routes
from opfor.ai.games.level7.plans import plan_of
from opfor.ai.games.level7.prospects import prefer
from opfor.ai.games.level7.words import WORDS, field_of
from opfor.ai.trees.vocabulary import Cannot, Plan, Situation, Target
from opfor.ai.wording import share
from opfor.engine.core.questions import Option
from opfor.engine.games.level7.rules import attacks, core, dashboard, doors, enemies, rooms, spawning
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER
from opfor.engine.games.level7.rules.dodging import Dodging
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics.harm import wounds_left
from opfor.maps.grid.pacing import all_of

_LEADERS = ("cronos-card",)


@WORDS.action("spawn-what-pays", needs_target=False)
def spawn_what_pays(situation: Situation, target: Target | None) -> list[Plan]:
    """Use the piece whose figures bring the most for their energy, if that beats activating or saving."""
    field, options = field_of(situation), situation.question.options
    if not (pieces := [*budget.spawns(field, options), *budget.refreshes(field, options)]):
        raise Cannot("no piece is unlocked and paid for")
    funded, _ = budget.fund(field, [*pieces, *budget.activations(field), *budget.hazards(field)])
    if not (want := next((want for want in funded if want in pieces), None)):
        raise Cannot("the energy is better spent on activations, or saved")
    if len(want.option.args) == 1:
        return [Plan(want.option, "That frees its spawning pieces sooner.", whole=True)]
    return [Plan(want.option)]


@WORDS.action("follow-the-budget", needs_target=False)
def follow_the_budget(situation: Situation, target: Target | None) -> list[Plan]:
    """Budget the step by what each activation and hazard is expected to bring, and take the best first."""
    world, plan = situation.world, plan_of(situation.view)
    waiting = [enemy.id for enemy in world.on_board(OVERSEER) if enemy.id not in world[enemies.DONE]]
    if plan.queue is not None and (queued := [name for name, _ in plan.queue if name in waiting] or waiting):
        return [Plan(Option("activate", (queued[0],)))]
    field = field_of(situation)
    funded, price = budget.fund(field, [*budget.activations(field), *budget.hazards(field)])
    if hazard := next((want for want in funded if want.option.do == "use"), None):
        return [Plan(hazard.option, reasons.for_a_hazard(field, hazard.option.args[1]), whole=True)]
    if not waiting:
        raise Cannot("every enemy has had its chance")
    queue = tuple((want.option.args[0], want.cost) for want in funded) or ((waiting[0], 0),)
    return [Plan(Option("activate", (queue[0][0],)), "", plan._replace(queue=queue, price=price).memo)]


@WORDS.action("activate-nearest", needs_target=False)
def activate_nearest(situation: Situation, target: Target | None) -> list[Plan]:
    """The enemy that is nearest to a commando is next."""
    field, figures = field_of(situation), situation.world.figures
    if not (options := [option for option in situation.question.options if option.do == "activate"]):
        raise Cannot("every enemy has had its chance")
    return [Plan(min(options, key=lambda option: field.steps(field.ground.under(figures[option.args[0]]))))]


@WORDS.action("dodge-if-it-pays", needs_target=False)
def dodge_if_it_pays(situation: Situation, target: Target | None) -> list[Plan]:
    """Dodge if the wounds that it should save, on what that enemy is worth, are worth more than the energy."""
    question, field, world = situation.question, field_of(situation), situation.world
    if not isinstance(question, Dodging):
        raise Cannot("nobody is attacking")
    enemy, piece = question.target, question.options[0].args[0]
    before, after = (
        attacks.strength(ground, question.attacker, enemy, question.melee).chance
        for ground in (field.ground, Ground(enemies.boosted(world, enemy, [piece])))
    )
    left = max(1, wounds_left(world, enemy))
    worth = (
        3 + 6 / left
        if field.is_prize(enemy)
        else (field.punch(enemy) + bool(field.posts & field.ground.under(enemy))) * (1 + 1 / left)
    )
    if (before - after) * worth <= dashboard.price(world, piece) * budget.SAVED * 1.5:
        raise Cannot("the attack is not worth the energy")
    return [Plan(question.options[0], f"The odds of a hit fall from {share(before)} to {share(after)}.")]


@WORDS.action("take-position", needs_target=False)
def take_position(situation: Situation, target: Target | None) -> list[Plan]:
    """A hunted figure goes far from the commandos. Another goes in their way, or near them and out of their sight. A
    hazard marker goes where they will walk, and a vent or a nest out of sight."""
    question, field = situation.question, field_of(situation)
    if not isinstance(question, spawning.SpawnSpace):
        raise Cannot("nothing is being placed")
    ground, recruit, spaces = field.ground, question.recruit, question.spaces
    rings = field.rings
    if recruit and field.is_prize(recruit):
        spaces, rings = prefer(spaces, ~ground.stands(recruit, field.exposed)), rings[::-1]
    elif recruit:
        striking = all_of(rings[: core.speed(field.world, recruit) + 1])
        hidden = ~ground.stands(recruit, field.exposed)
        spaces = prefer(
            spaces,
            ~ground.stands(recruit, routes.dangers(ground)),
            ground.stands(recruit, field.posts),
            ground.stands(recruit, striking),
            hidden,
            ground.cover,
        )
    elif question.marker in (core.VENTS.name, core.NESTS.name, core.BARRICADES.name):
        spaces = prefer(spaces, ~all_of(rings[:4]))
    else:
        sills = all_of([doors.sills(ground.board, way) for way in doors.doorways(ground.board)])
        spaces = prefer(spaces, sills, ground.around(sills))
    spaces = next((ring & spaces for ring in rings if ring & spaces), spaces)
    return [Plan(Option("place", (situation.view.random.choice(list(field.bits.squares(spaces))),)))]


def _strength(situation: Situation, cards: tuple[str, ...]) -> float:
    world = situation.world
    figures = (pair for card in cards for pair in spawning.spawned_by(world, card))
    recruits = ((spawning.recruit(world, kind), count) for kind, count in figures)
    return float(sum(count * (1 + world.base(recruit, "vitality")) for recruit, count in recruits))


def _holds_a_prize(situation: Situation, cards: tuple[str, ...]) -> bool:
    world, field = situation.world, field_of(situation)
    return any(
        field.is_prize(spawning.recruit(world, k)) for card in cards for k, _ in spawning.spawned_by(world, card)
    )


@WORDS.action("open-the-best-room", needs_target=False)
def open_the_best_room(situation: Situation, target: Target | None) -> list[Plan]:
    """Open the room with the strongest enemies near the commandos, but none that holds what they are looking for, or
    that shortens their way out. If it need not, it opens none that is not worth the cost."""
    field, stacks = field_of(situation), dict(situation.world[rooms.STACKS])
    onward = field.ground.around(field.way_out)

    def merit(option: Option) -> float:
        doorway, room, cost = option.args
        cards, sills = stacks.get(room, ()), doors.sills(field.ground.board, doorway)
        gives_away = 20 * ("control-panel" in cards or _holds_a_prize(situation, cards)) + 8 * bool(sills & onward)
        return _strength(situation, cards) - gives_away - field.steps(sills) / 4 - int(cost) / 2

    option = max((option for option in situation.question.options if option.do == "open"), key=merit, default=None)
    if option is None or (situation.question.default and merit(option) <= 0):
        raise Cannot("no room is worth opening")
    return [Plan(option)]


@WORDS.action("send-the-best-stack", needs_target=False)
def send_the_best_stack(situation: Situation, target: Target | None) -> list[Plan]:
    """Keep Dr. Cronos back until he must come, and then as far from the commandos as can be. Send the strongest of the
    other stacks by the passage nearest to them."""
    field, stacks = field_of(situation), dict(situation.world[rooms.STACKS])

    def merit(option: Option) -> tuple[bool, float]:
        cards, steps = stacks[option.args[0]], field.steps(field.ground.place(option.args[1]))
        prize = _holds_a_prize(situation, cards)
        return not prize, steps if prize else _strength(situation, cards) - abs(steps - 6)

    if not (options := [option for option in situation.question.options if option.do == "send"]):
        raise Cannot("no stack is due")
    option = max(options, key=merit)
    if _holds_a_prize(situation, stacks[option.args[0]]):
        return [Plan(option, "It can keep that stack back no longer, and sends it far from the commandos.", whole=True)]
    return [Plan(option)]


@WORDS.action("hide-cunningly", needs_target=False)
def hide_cunningly(situation: Situation, target: Target | None) -> list[Plan]:
    """At random, but leaning toward: door markers and strong stacks on the likely way, and what the commandos seek far
    from their start. A stack for Dr. Cronos leans to the strongest."""
    field, world, random = field_of(situation), situation.world, situation.view.random
    ground, bits, stacks = field.ground, field.bits, dict(situation.world[rooms.STACKS])
    start = ground.place("start")
    goal = ground.place(world.setting("exit_by")) or all_of(
        [ground.place(zone) for zone in world.places("objective-*")]
    )

    def steps(one: int, other: int) -> int:
        return bits.steps(one, other, frozenset()) or 0

    def on_the_way(mask: int) -> float:
        detour = steps(mask, start) + steps(mask, goal) - steps(start, goal) if goal else steps(mask, start) / 2
        return 1 / (1 + max(0, detour) / 4)

    def leaning(option: Option) -> float:
        slot, *cards = option.args
        if option.do == "marker":
            return on_the_way(doors.sills(ground.board, slot))
        if not (room := ground.place(slot)):
            return _strength(situation, stacks.get(slot, ())) / 10 * any(card in _LEADERS for card in cards)
        if "control-panel" in cards or _holds_a_prize(situation, tuple(cards)):
            return steps(room, start) / 10 - 1
        return (on_the_way(room) - 0.5) * _strength(situation, tuple(cards)) / 4

    options = [option for option in situation.question.options if option.do in ("marker", "stack", "extra")]
    if not options:
        raise Cannot("nothing is being hidden")
    leanings = [leaning(option) for option in options]
    return [Plan(random.choices(options, [8 ** (lean - max(leanings)) for lean in leanings])[0])]


@WORDS.condition("energy-over", "number", says=("the pool is over {}", "the pool is not over {}"))
def energy_over(situation: Situation, amount: int) -> bool:
    """The pool holds more than this."""
    return situation.world[ENERGY] > amount
