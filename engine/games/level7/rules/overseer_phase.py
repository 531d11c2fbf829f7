"""The Overseer Phase: collect and refresh, spawn, activate."""

from collections.abc import Sequence
from functools import cached_property

from opfor.engine.core import PRINTED, STAND_IN, Answer, Draft, Figure, Option, Question, World, later
from opfor.engine.core.events import Noted, PhaseStarted
from opfor.engine.core.gate import require
from opfor.engine.core.state import PHASE_SCOPE
from opfor.engine.core.trackers import PHASE, Counter, Flag
from opfor.engine.games.level7.rules import attacks, core, dashboard, enemies, quick_activation, spawning
from opfor.engine.games.level7.rules.core import ENERGY, OVERSEER, rules
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics import effects, real_cards, reports
from opfor.maps.errors import InputError

DONE = Option("done", label="spawn no more")
END = Option("end", label="end the phase")
HAS_A_PASSAGE, _NO_PASSAGE = Flag("passage-revealed"), Counter("no-passage")
"""In quick play: that an enemy passage is known to be revealed, and the last round in which none was."""

rules.note("The Overseer Phase has a Spawn Enemies step and an Activate Enemies step.", PRINTED)
rules.note("It collects and refreshes first, and then spawns. A new enemy may be activated at once.", STAND_IN)
rules.note(
    "A hazard is used in the Activate Enemies step. It strikes everyone on or next to a revealed space.", STAND_IN
)


class SpawnQuestion(Question):
    """The question of what to spawn: `use PIECE POINT`, or `use PIECE` in quick play or if it spawns nothing."""

    step, default = core.SPAWN, DONE
    prompt = "What does the overseer spawn?"

    def __init__(self, world: World) -> None:
        super().__init__("spawn", OVERSEER)
        self.world = world

    @cached_property
    def options(self) -> Sequence[Option]:
        world, found = self.world, []
        for piece in dashboard.unlocked(world, dashboard.SPAWNS):
            spawned, name = spawning.spawned_by(world, piece), world.data[f"card.{piece}.name"]
            kinds = [kind for kind, _ in spawned if spawning.in_reserve(world, kind)]
            if kinds and world.is_quick and world[_NO_PASSAGE] == world.turn and _needs_a_passage(world, piece):
                continue
            if kinds and not world.is_quick:
                ground = Ground(world)
                points = dict.fromkeys(point for kind in kinds for point in spawning.spawn_points(ground, kind))
                paid = (point for point in points if dashboard.price(world, piece, point) <= world[ENERGY])
                found += [Option("use", (piece, point), label=f"{name} at {point}") for point in paid]
            elif (kinds or not spawned) and dashboard.price(world, piece) <= world[ENERGY]:
                found.append(Option("use", (piece,), label=name))
        return [*found, DONE]


class ActivationQuestion(Question):
    """The question of who acts next: `activate FIGURE`, or `use PIECE SQUARE` for a hazard on any revealed square."""

    kind, step, default = "activation", core.ACTIVATE, END
    prompt = "Which enemy does the overseer activate?"

    def __init__(self, world: World) -> None:
        super().__init__("activate", OVERSEER)
        self.world = world

    @cached_property
    def waiting(self) -> list[Figure]:
        return [enemy for enemy in self.world.on_board(OVERSEER) if enemy.id not in self.world[enemies.DONE]]

    @cached_property
    def options(self) -> Sequence[Option]:
        world = self.world
        found = [Option("activate", (enemy.id,), label=world.who(enemy)) for enemy in self.waiting]
        squares = [commando.location for commando in world.on_board(core.COMMANDOS)]
        found += [Option("use", (piece, at)) for piece in dashboard.ready(world, dashboard.HAZARD) for at in squares]
        return [*found, END]

    def check(self, option: Option, *, reported: bool = False) -> None:
        if option.do == "use" and len(option.args) == 2 and not option.then:
            piece, square = option.args
            ground = Ground(self.world)
            if piece not in dashboard.ready(self.world, dashboard.HAZARD):
                raise InputError(f"{piece!r} is no hazard that the dashboard has ready.")
            if not ground.bits.bit.get(square, 0) & ground.revealed:
                raise InputError(f"{square!r} is not a revealed space.")
        elif option != END and not any(option == Option("activate", (enemy.id,)) for enemy in self.waiting):
            raise InputError(f"{option.name!r} is not one of the options.")


def overseer_phase(draft: Draft, step: str = "") -> None:
    draft.within(PHASE_SCOPE, later(_start, step), clean_up=later(_end))


def _start(draft: Draft, step: str) -> None:
    """A position may give the `step` that is under way."""
    draft.set(PHASE, OVERSEER)
    draft.emit(PhaseStarted(OVERSEER, "Overseer Phase"))
    if not step:
        dashboard.collect(draft)
        dashboard.refresh(draft)
        draft.reach(core.OVERSEER_PHASE)
        draft.reach(core.SPAWN_STEP)
    if step != core.ACTIVATE:
        draft.then(_spawn)
        draft.reach(core.SPAWN_STEP_END)
        draft.reach(core.ACTIVATE_STEP)
    draft.then(quick_activation.activate if draft.is_quick else _start_activating)
    draft.reach(core.ACTIVATE_STEP_END)


def _spawn(draft: Draft) -> None:
    answer = draft.answer_to(SpawnQuestion)
    if answer is None or answer.option == DONE:
        return
    piece, point = (*answer.option.args, "")[:2]
    if draft.is_quick:
        draft.then(_spawn_with_no_board, piece, answer)
    else:
        dashboard.pay(draft, piece, f" at {spawning.point_label(draft, point)}" if point else "", answer, point)
        spawning.play_at(draft, piece, spawning.Site(point, draft.setting("spawn_distance")))
    draft.then(_refresh_early, piece)
    draft.then(_spawn)


def _points_for(world: World, piece: str) -> list[str]:
    spawned = spawning.spawned_by(world, piece)
    return [*dict.fromkeys(point for kind, _ in spawned for point in spawning.points_in_words(world, kind))]


def _needs_a_passage(world: World, piece: str) -> bool:
    """True if a piece can spawn only at an enemy passage, and none is known to be revealed."""
    return len(_points_for(world, piece)) == 1 and not (world[HAS_A_PASSAGE] or world[spawning.RED_SIDE])


def _spawn_with_no_board(draft: Draft, piece: str, answer: Answer) -> None:
    if _needs_a_passage(draft, piece):
        if not reports.yes_or_no(draft, "passage", "Is an enemy passage revealed?", usually=True):
            draft.set(_NO_PASSAGE, draft.turn)
            return
        draft.set(HAS_A_PASSAGE, True)
    points = " or ".join(_points_for(draft, piece))
    dashboard.pay(draft, piece, "", answer)
    if points:
        draft.emit(Noted(f"Use the revealed {points} nearest to a commando, but not one that a commando is on."))
    spawning.play_at(draft, piece, spawning.Site("by that spawn point"))


def _refresh_early(draft: Draft, piece: str) -> None:
    if tokens := draft[dashboard.REFRESH]:
        dashboard.refresh(draft, tokens, but=piece)
        draft.emit(Noted(f"Up to {tokens} tokens come off every other piece.", STAND_IN))


def _start_activating(draft: Draft) -> None:
    for enemy in draft.on_board(OVERSEER):  # the overseer is about to share its energy out among them
        require(draft, *(draft.stat_key(enemy, stat) for stat in ("speed", "range", "move_cost", "combat_cost")))
    ground, aura = Ground(draft), 0
    for commando in core.active(draft):
        if spaces := draft.stat(commando, "aura"):
            aura |= ground.shots(commando, spaces + core.stance(draft, commando).get("aura", 0), blind=True)
    for enemy in draft.on_board(OVERSEER) if aura else ():
        draft.mark(enemy.id, **{core.DISRUPTED: int(bool(aura & ground.under(enemy)))})
    draft.then(_activate_next)


def _activate_next(draft: Draft) -> None:
    answer = draft.answer_to(ActivationQuestion)
    if answer is None or answer.option == END:
        if answer and draft[ENERGY]:
            draft.emit(Noted(f"The overseer stops with {draft[ENERGY]} energy. {answer.why}".strip(), answer.source))
        return
    if answer.option.do == "activate":
        enemies.activate(draft, answer.option.args[0])
    else:
        _use_hazard(draft, answer)
    draft.then(_activate_next)


def _use_hazard(draft: Draft, answer: Answer) -> None:
    piece, square = answer.option.args
    dashboard.pay(draft, piece, f" at {square}", answer)
    real_cards.resolve(draft, piece, f"{draft.data[f'card.{piece}.name']} at {square}", later(_strike, piece, square))


def _strike(draft: Draft, piece: str, square: str) -> None:
    caught = [figure.id for figure in draft.on_board() if _is_beside(draft, figure.id, square)]
    for effect in draft.data[f"card.{piece}.effects"]:
        if effect["do"] == "place":
            draft.then(effects.put_token, effect["token"], square)
        elif effect["do"] in ("change", "spawn"):
            draft.then(effects.resolve, piece, effect, "")
        elif effect["do"] != "stat":
            for target in caught:
                draft.then(_catch, piece, effect, target, square)


def _is_beside(world: World, figure_id: str, square: str) -> bool:
    ground, figure = Ground(world), world.standing(figure_id)
    return bool(figure and ground.adjacent(figure, ground.bits.bit[square]))


def _catch(draft: Draft, piece: str, effect: effects.Effect, target: str, square: str) -> None:
    if _is_beside(draft, target, square):
        with draft.depending_on(target, holds=lambda world: _is_beside(world, target, square)):
            effects.resolve(draft, piece, effect, target)


def _end(draft: Draft) -> None:
    dashboard.cap_pool(draft)
    for enemy in draft.on_board():
        draft.mark(enemy.id, **{core.DISRUPTED: 0})
    draft.set(enemies.DONE, ())
    draft.set(attacks.ATTACKED, ())
    draft.set(PHASE, "")
