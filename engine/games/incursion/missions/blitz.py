"""The Blitz: Bomberzombies make for the Allies' armory."""

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Activated, Corrected, Event, Killed, Noted
from opfor.engine.core.trackers import PHASE, Counter
from opfor.engine.games.incursion.rules import core
from opfor.engine.games.incursion.rules.actions import Exploding, ModelAction
from opfor.engine.games.incursion.rules.cards import name_of
from opfor.engine.games.incursion.rules.reporting import acting
from opfor.engine.games.incursion.rules.special.weapons import FIRE
from opfor.engine.games.incursion.rules.two_player.by_eye import Announced
from opfor.engine.games.incursion.rules.two_player.deploying import RESERVE, WipedOut
from opfor.engine.games.incursion.rules.two_player.hands import Resolving
from opfor.engine.tactics import harm, positions
from opfor.engine.tactics.corrections import REPORTED
from opfor.engine.tactics.executor import carry_out, deactivate
from opfor.engine.tactics.orders import order

mission = Rules()

BOMBER = "bomberzombie"
_BLOWN_UP = "A Bomberzombie has blown up the armory."
_WAITING = Counter("waiting")
"""The number of German models that were off the board as the phase began."""

mission.note("The Generator Control Panels block movement and sight, and cannot be leapt.", PRINTED)
mission.note("The gap is a German entry in a wall. It is a clear square, which any model may cross.", PRINTED)


def bombers(world: World) -> list[Figure]:
    return [figure for figure in world.in_play(core.GERMANS) if figure.type == BOMBER]


@mission.instead(Exploding, source=PRINTED)
def the_armory_goes_up(draft: Draft, blast: Exploding) -> bool:
    """The Germans win when a Bomberzombie detonates inside the armory. A blast from outside does not count."""
    if blast.do == "detonate" and blast.centre in draft.place("armory"):
        draft.finish(core.GERMANS, _BLOWN_UP)
    return False


@mission.report("armory", "A Bomberzombie detonates inside the armory", when=lambda world: acting(world, core.GERMANS))
def _blown_up(draft: Draft) -> None:
    draft.finish(core.GERMANS, _BLOWN_UP)


@mission.on(Killed, Corrected, source=RULING)
def the_raid_is_spent(draft: Draft, event: Event) -> None:
    """The book gives the Allies no way to win. They win once no Bomberzombie is left, whatever their own losses."""
    if draft.turn and not bombers(draft):
        draft.finish(core.ALLIES, "No Bomberzombie is left.")


@mission.instead(WipedOut, source=PRINTED)
def the_armory_outlasts_its_guards(draft: Draft, wiped_out: WipedOut) -> bool:
    """Killing every Allied model does not win: a Bomberzombie must still get to the armory."""
    return True


@mission.instead(Killed, source=PRINTED, quick=False)
def _ask_how_it_died(draft: Draft, killed: Killed) -> bool:
    # A Bomberzombie that the Germans report dead in the armory, in their own phase, may have detonated.
    reported = killed.cause == REPORTED and draft[PHASE] == draft.setup.info.player == core.GERMANS
    if reported and draft.figures[killed.figure].type == BOMBER and killed.at in draft.place("armory"):
        draft.then(_detonated_or_killed, killed.figure)
        return True
    return False


def _detonated_or_killed(draft: Draft, figure_id: str) -> None:
    def question(world: World) -> Choose | None:
        if not (bomber := world.standing(figure_id)):
            return None
        options = [Option("yes", label="it detonated"), Option("no", label="it was killed first")]
        return Choose(
            "detonated", core.GERMANS, f"Did {world.who(bomber)} detonate in the armory?", options, step=core.CHOOSE
        )

    if draft.ask(question).do == "yes":
        draft.finish(core.GERMANS, _BLOWN_UP)
    harm.kill(draft, figure_id, "the enemy")


@mission.instead(Resolving, source=PRINTED)
def need_brains(draft: Draft, played: Resolving) -> bool:
    """Need Brains: there are no Sturmzombies. Brainwurst stays in the deck, and does nothing."""
    if worthless := played.card == "brainwurst":
        draft.emit(Noted("Need Brains: Brainwurst does nothing in this mission.", PRINTED))
    return worthless


@mission.instead(Killed, source=RULING)
def nobody_rises(draft: Draft, killed: Killed) -> bool:
    """Rackley Hated His Mask still costs a side its model, but no Sturmzombie takes that model's place."""
    if killed.cause != name_of(draft, "rackley-hated-his-mask"):
        return False
    draft.emit(Noted("Need Brains: no Sturmzombie takes its place in this mission.", RULING))
    draft.then(harm.kill, killed.figure, "the card")  # The card raises only a model that is dead by now.
    return True


# Constant Threat


def _off_the_board(world: World) -> list[Figure]:
    return [figure for figure in world.in_play(core.GERMANS) if not figure.at]


@mission.at(core.REINFORCEMENTS, source=RULING)
def held_back(draft: Draft) -> None:
    """A German model that is held back picks its entry afresh each turn."""
    draft.append(RESERVE, *(figure.id for figure in _off_the_board(draft) if figure.id not in draft[RESERVE]))


@mission.at(core.PHASE_START, source=PRINTED)
def _count_the_waiting(draft: Draft) -> None:
    draft.set(_WAITING, len(_off_the_board(draft)))


@mission.at(core.PHASE_END, source=PRINTED, quick=False)
def constant_threat(draft: Draft) -> None:
    """Constant Threat: at least one German model must enter each turn, until all have."""
    if draft[PHASE] != core.GERMANS:
        return
    model = draft.figures[draft.ask(_who_must_enter).args[0]]
    draft.emit(Activated(model.id, draft.who(model), core.GERMANS))
    draft.emit(Noted("Constant Threat: one model has to enter.", PRINTED))
    carry_out(draft, order(model, [("enter", _free_entry_squares(draft, model)[0])]), False)
    draft.then(deactivate, model.id)


mission.note("If none has when their phase ends, they pick one to step in, unless its entry is blocked.", RULING)


@mission.on(Announced, source=PRINTED, when=lambda world, told: told.side == world.setup.info.player == core.GERMANS)
def _tell_of_the_constant_threat(draft: Draft, told: Announced) -> None:
    draft.emit(Noted("Constant Threat: enter at least one of them each turn, until all are in.", PRINTED))


def _free_entry_squares(world: World, model: Figure) -> list[str]:
    return [square for square in world.place(model.entry) if square not in world.occupied]


def _who_must_enter(world: World) -> Choose | None:
    waiting = _off_the_board(world)
    options = [
        Option("enter", (model.id,), label=f"{world.title(model)}, by {world.setup.info.place_label(model.entry)}")
        for model in waiting
        if _free_entry_squares(world, model)
    ]
    if not options or len(waiting) < world[_WAITING]:
        return None
    prompt = "Constant Threat: no model has entered this turn. Which one does?"
    return Choose("constant-threat", core.GERMANS, prompt, options, default=options[0], step=core.CHOOSE)


@mission.action
class Douse(ModelAction):
    """For 1 AP, a model next to the Fire Suppression Terminal puts out every fire. There is no limit to this."""

    name, source, does = "douse", PRINTED, "puts out every fire"
    help = "put out every fire, from next to the Fire Suppression Terminal"

    def targets(self, world: World, figure: Figure) -> tuple[str, ...]:
        return ("",) if world[FIRE] else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        here = figure.location
        near = any(at == here or core.grid(world).adjacent(here, at, world.closed) for at in world.place("terminal"))
        return None if near else "it must be next to the Fire Suppression Terminal"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(FIRE, ())


mission.note("The terminal blocks nothing. It is worked from its own square or any beside it, facing any way.", RULING)


# Playing on from a position

positions.keep(mission, _WAITING)
mission.at(positions.FILL_IN, source=RULING)(_count_the_waiting)
