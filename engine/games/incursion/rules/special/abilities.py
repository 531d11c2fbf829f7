"""Special rules of single models: the Gut Gun, Bambi, Lucky, Unstoppable and the harpoon."""

from collections.abc import Callable, Iterable

from opfor.engine.core import D6, PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Acted, Attacked, Corrected, Deactivated, Event, Killed, Noted, Wounded
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.state import ACTIVATION_SCOPE
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.actions import Attack, Equipment, Move
from opfor.engine.games.incursion.rules.attacks import LUCKY_ON, attack, strength
from opfor.engine.games.incursion.rules.core import CHOOSE, GERMANS, HARPOONED, KNOCKED_DOWN, REACTION_FIRE, grid
from opfor.engine.games.incursion.rules.movement import open_neighbours, unavailable
from opfor.engine.games.incursion.rules.points import HALTED
from opfor.engine.games.incursion.rules.special.weapons import FIRE, burn
from opfor.engine.tactics.corrections import REPORTED

rules = Rules()

GUT_GUN_RANGE, KNOCKED_DOWN_ON = 6, 4

rules.note("Simian: an extra AP costs the Panzeraffe 2 CP. With Sir Yes Sir!, those buy two.", PRINTED)
rules.note("The Hurricane: Zip Kelly's blows roll 2 dice at +1, and Strength in Numbers never applies to him.", PRINTED)


def _range(world: World, one: str | None, other: str | None) -> int:
    return sight.squares_apart(grid(world), one, other) if one and other else 999


def _fired(weapon: str) -> Callable[[World, Attacked], object]:
    return lambda world, shot: shot.do == "shoot" and world.base(world.figures[shot.figure], weapon)


def _showed(draft: Draft, shot: Attacked, faces: Iterable[int], words: str) -> bool:
    """True if a die showed one of `faces`. A player who has reported only the outcome is asked."""
    if shot.faces:
        return not set(faces).isdisjoint(shot.faces)
    yes, no = Option("yes", label="yes, one did"), Option("no", label="no, none did")
    prompt = f"Did any of {shot.who}'s dice show {words}?"
    return draft.ask(Choose("faces", draft.setup.info.player, prompt, [yes, no], default=no)) == yes


# Guns


@rules.modify("gun_bonus", "Shotgun", source=STAND_IN)
def shotgun(world: World, figure: Figure, target: Figure | None) -> int:
    """A shotgun, and so a Gut Gun, has a bonus at close range."""
    if not (target and world.base(figure, "shotgun")):
        return 0
    close = _range(world, figure.at, target.at) <= world.setting("shotgun_range")
    return int(world.setting("shotgun_bonus")) if close else 0


@rules.on(Attacked, source=PRINTED, when=_fired("gut_gun"))
def gut_gun(draft: Draft, shot: Attacked) -> None:
    """A Gut Gun rolls one die on reaction fire. Within 6 squares, a 4 or more knocks its target down, hurt or not."""
    target = draft.standing(shot.target)
    if not target or target.side == NEUTRAL or _range(draft, shot.origin, shot.at) > GUT_GUN_RANGE:
        return
    need = strength(draft, draft.figures[shot.figure], target, "shoot").need
    # A reported wound shows that a die reached `need`, which spares the question.
    if (shot.wounds and need >= KNOCKED_DOWN_ON) or _showed(draft, shot, range(KNOCKED_DOWN_ON, 7), "4 or more"):
        # The end of an activation wears one off, and this one must last through the next.
        draft.mark(target.id, **{KNOCKED_DOWN: 1 + shot.reaction, REACTION_FIRE: 0})
        draft.emit(Noted(f"{draft.who(target)} is knocked down.", PRINTED))
        if shot.reaction:
            draft.end(ACTIVATION_SCOPE)


@rules.forbid("react", source=PRINTED)
def stand_up_first(world: World, figure: Figure, target: str) -> str | None:
    """A model that is knocked down blocks no sight. It starts its next activation by standing, for 2 AP, and is up by
    the end of it in any case."""
    return "it must stand up first" if KNOCKED_DOWN in figure.marks else None


def forbid_when_knocked_down(among: Rules, actions: Iterable[str]) -> None:
    """Forbid these actions, apart from standing up, to a model that is knocked down."""
    for do in set(actions) - {"stand"}:
        among.bans.setdefault(do, []).insert(0, rules.bans["react"][0])


rules.note("Being knocked down ends a model's reaction fire, and any activation that it is in.", RULING)


@rules.on(Deactivated, source=PRINTED, when=lambda world, done: KNOCKED_DOWN in world.figures[done.figure].marks)
def _regain_footing(draft: Draft, done: Deactivated) -> None:
    draft.mark(done.figure, **{KNOCKED_DOWN: draft.figures[done.figure].mark(KNOCKED_DOWN) - 1})


@rules.on(Attacked, source=PRINTED, when=_fired("bambi"))
def bambi(draft: Draft, shot: Attacked) -> None:
    """If Slugger rolls a 1 with Bambi, he spends no more AP or CP that turn."""
    if draft.standing(shot.figure) and _showed(draft, shot, [1], "a 1"):
        draft.mark(shot.figure, **{HALTED: 1})
        draft.emit(Noted(f"Bambi shows a 1: {shot.who} spends nothing more this turn.", PRINTED))


@rules.instead(Wounded, source=PRINTED)
def lucky(draft: Draft, wounded: Wounded) -> bool:
    """Lucky: a roll of 5 or 6 cancels a DP. Report what is left after those rolls."""
    attacks = [event for event in draft.events if isinstance(event, Attacked)]
    reported = wounded.cause == REPORTED or (attacks and not attacks[-1].faces)
    if reported or not draft.base(draft.figures[wounded.figure], "lucky"):
        return False
    face = draft.roll(D6, "Lucky", wounded.figure, f"{LUCKY_ON} or more cancels the DP")
    outcome = "ignores" if face >= LUCKY_ON else "takes"
    draft.emit(Noted(f"Lucky: {wounded.who} rolls {face}, and {outcome} the DP.", PRINTED))
    return face >= LUCKY_ON


# Unstoppable


class SpecialAttack(Equipment, Attack):
    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [enemy.id for enemy in world.enemies(figure.side)] if self.is_for(world, figure) else ()


@rules.action
class Trample(SpecialAttack):
    """Unstoppable: a model pays to step into an enemy's square, and strikes it instead. That costs an MI-13 model 1 AP,
    and the Panzeraffe the AP of the step. If it kills, it may move in. Trample adds 2 to the dice."""

    name, source, does, stats = "trample", PRINTED, "tramples {target}", ("unstoppable",)
    help = "walk into an enemy, as an attack"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        victim, step = world.figures[target], Move()
        if victim.side in (figure.side, NEUTRAL):
            return "that is no enemy model"
        others = {name: other for name, other in world.figures.items() if name != target}
        without = World(world.setup, world.data, others, world.values, world.closed)
        return step.impossible(world, figure, victim.location) or step.refusal(without, figure, victim.location)

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return Move().cost(world, figure, world.figures[target].location) if figure.side == GERMANS else 1

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if not (victim := draft.standing(target)):  # A correction took it off between two Tweaker rolls.
            return
        origin, square = figure.location, victim.location
        cost = self.cost(draft, figure, target)
        attack(draft, figure.id, target, self.name)

        def question(world: World) -> Choose | None:
            if square in world.occupied or not (mover := world.standing(figure.id)):
                return None
            yes, no = Option("yes", label=f"move into {square}"), Option("no", label="stay")
            prompt = f"Does {world.who(mover)} move into {square}?"
            return Choose(f"move-in:{mover.id}", mover.side, prompt, [yes, no], default=yes, step=CHOOSE)

        if (answer := draft.answer_to(question)) and answer.option.do == "yes":
            draft.update(figure.id, at=square)
            heading = grid(draft).heading(origin, square)
            draft.emit(Acted(figure.id, "move", square, figure.facing, square, heading, 0, origin))
            burn(draft, figure.id, cost * (square in draft[FIRE]))


# The harpoon


@rules.action
class Harpoon(SpecialAttack):
    """A model that survives Hans's harpoon takes its reaction shot, and is then dragged to him."""

    name, source, does, stats = "harpoon", PRINTED, "harpoons {target}", ("harpoon",)
    help = "fire the harpoon"
    ap = "harpoon_ap"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        victim = world.figures[target]
        if victim.side in (figure.side, NEUTRAL):
            return "that is no enemy model"
        if _range(world, figure.at, victim.at) > world.setting("harpoon_range"):
            return f"{world.who(victim)} is out of range"
        return None if sight.sees(world, figure, victim.at) else f"it cannot see {world.who(victim)}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _release_harpoon(draft)
        attack(draft, figure.id, target, self.name)
        draft.then(_drag, figure.id, target)


def _drag(draft: Draft, hunter_id: str, target: str) -> None:
    if not ((hunter := draft.standing(hunter_id)) and (victim := draft.standing(target))):
        return
    board, here, goal = grid(draft), victim.location, hunter.location
    taken = unavailable(draft, victim.side)
    while not board.adjacent(here, goal, draft.closed) and sight.ladders(board).get(here) != goal:
        steps = (square for square in open_neighbours(draft, here) if square not in taken)
        nearer = min(steps, key=lambda square: board.distance(square, goal), default=here)
        if board.distance(nearer, goal) >= board.distance(here, goal):
            break
        here = nearer
    draft.update(target, at=here)
    draft.mark(target, **{HARPOONED: 1})
    dragged = f"dragged to {here}, and " if here != victim.at else ""
    draft.emit(Noted(f"{draft.who(victim)} is {dragged}held by the harpoon.", PRINTED))


@rules.forbid("move", "leap", "exit", "trample", source=PRINTED)
def held_fast(world: World, figure: Figure, target: str) -> str | None:
    """A harpooned model can do everything but move."""
    return "it is harpooned" if HARPOONED in figure.marks else None


def _release_harpoon(draft: Draft) -> None:
    for figure in draft.on_board():
        if HARPOONED in figure.marks:
            draft.mark(figure.id, **{HARPOONED: 0})
            draft.emit(Noted(f"{draft.who(figure)} is free of the harpoon.", STAND_IN))


def _harpoon_lets_go(world: World, event: Event) -> bool:
    """True if a model is harpooned, and Hans has just moved or is no longer on the board."""
    if isinstance(event, Acted):
        is_slack = event.at != event.origin and world.base(world.figures[event.figure], "harpoon")
    else:
        is_slack = not any(world.base(figure, "harpoon") for figure in world.on_board())
    return bool(is_slack) and any(HARPOONED in figure.marks for figure in world.figures.values())


@rules.on(Acted, Killed, Corrected, source=STAND_IN, when=_harpoon_lets_go, setting="harpoon_lets_go")
def the_line_goes_slack(draft: Draft, event: Event) -> None:
    """The harpoon always catches, and lets go when Hans moves, fires it again or dies."""
    _release_harpoon(draft)
