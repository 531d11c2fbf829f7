"""Hit The Button: one of the Allies, and the Germans do not know which, carries the Pinger to the objective room."""

from random import Random

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Corrected, Killed, Noted, Warned
from opfor.engine.core.trackers import Names
from opfor.engine.games.incursion.rules.actions import ModelAction
from opfor.engine.games.incursion.rules.core import ALLIES, CHOOSE, GERMANS
from opfor.engine.games.incursion.rules.reporting import acting
from opfor.engine.games.incursion.rules.special import items
from opfor.engine.games.incursion.rules.two_player.deploying import Mustered
from opfor.engine.tactics import positions
from opfor.engine.tactics.naming import find_figure

mission = items.rules + Rules()

PRESS = "press"

mission.note("The Germans win by killing every Allied model.", PRINTED)


class Pinger(items.Item):
    """The Pinger as an item. Its first carrier is secret, and so has no mark, since marks are public."""

    def held(self, world: World, figure: Figure) -> int:
        return int(figure.id in world[CARRIER]) or super().held(world, figure)

    def take_from(self, draft: Draft, figure_id: str) -> None:
        draft.take(CARRIER, figure_id)
        super().take_from(draft, figure_id)

    def is_revealed(self, world: World) -> bool:
        return bool(world[self] or self.carriers(world))


def _suspects(world: World) -> list[str]:
    return [figure.id for figure in world.in_play(ALLIES)]


def _guess(world: World, random: Random) -> tuple[str, ...]:
    suspects = _suspects(world)
    return (random.choice(suspects),) if suspects and not PINGER.is_revealed(world) else ()


PINGER = mission.track(Pinger("pinger", label="Pinger", mark="Pg", noun="the Pinger"))
CARRIER = mission.track(Names("carrier", label="Secret carrier", owner=ALLIES, guess=_guess, among=_suspects))


class WhoCarries(Choose):
    def __init__(self, world: World) -> None:
        self.world, self.models = world, world.in_play(ALLIES)
        options = [Option(model.id, label=model.name) for model in self.models]
        prompt = "Who carries the Pinger? The Germans are not told."
        super().__init__("carrier", ALLIES, prompt, options, secret=True, step=CHOOSE)

    def read(self, text: str) -> Option:
        return Option(find_figure(self.world, text.strip(), self.models).id) if text.strip() else super().read(text)


@mission.on(Mustered, source=PRINTED, when=lambda _, mustered: mustered.side == ALLIES)
def hide_the_pinger(draft: Draft, mustered: Mustered) -> None:
    """The Allies give the Pinger to one of their models in secret. It stays a secret until that model activates it,
    drops it or dies. A carrier that dies leaves it in its square, for a model of either side to pick up."""
    draft.set(CARRIER, (draft.ask(lambda world: WhoCarries(world) if _suspects(world) else None).do,))
    draft.emit(Noted("One of the Allied models now carries the Pinger, in secret.", PRINTED))


@mission.on(Killed, source=PRINTED, when=lambda world, killed: world.figures[killed.figure].side == ALLIES)
def _turn_its_marker(draft: Draft, killed: Killed) -> None:
    if not PINGER.is_revealed(draft):
        draft.emit(Noted(f"{killed.who} did not have the Pinger."))


@mission.forbid(items.PASS, source=PRINTED)
def no_secret_passing(world: World, figure: Figure, target: str) -> str | None:
    """The Pinger changes hands only after its secret carrier has dropped it, or died."""
    return "it must drop the Pinger first, which ends the secret" if figure.id in world[CARRIER] else None


@mission.on(Corrected, source=RULING, when=lambda world, _: world[CARRIER])
def _follow_the_table(draft: Draft, corrected: Corrected) -> None:
    if PINGER.is_revealed(draft):
        draft.set(CARRIER, ())
    elif set(draft[CARRIER]).isdisjoint(_suspects(draft)):
        draft.emit(Warned("The Pinger's carrier is off the board. Put it back, or correct where the Pinger is."))


@mission.action
class Press(ModelAction):
    """The Allies win when a model of theirs that has the Pinger activates it in the objective room, for 3 AP."""

    name, source, side, help = PRESS, PRINTED, ALLIES, "activate the Pinger in the objective room, for 3 AP"
    ap, does = 3, "activates the Pinger"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        if not PINGER.held(world, figure):
            return "it does not have the Pinger"
        return super().impossible(world, figure, target)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if figure.at in world.place("objective") else "it is not in the objective room"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.finish(ALLIES, f"{draft.who(figure)} has activated the Pinger.")


def _may_press(world: World) -> list[Figure]:
    """The Allied models that have the Pinger, as far as the player knows."""
    is_a_secret = world.setup.info.player == GERMANS and not PINGER.is_revealed(world)
    return [model for model in acting(world, ALLIES) if is_a_secret or PINGER.held(world, model)]


@mission.report(PRESS, "{} can activate the Pinger in the objective room", each=_may_press)
def _the_button_is_tried(draft: Draft, model_id: str) -> None:
    if PINGER.held(draft, model := draft.figures[model_id]):
        Press().perform(draft, model, "")
    else:
        draft.emit(Noted(f"{draft.who(model)} does not have the Pinger, so it skips that line from now on."))


items.offer_reports(mission, PINGER)


@mission.forbid("exit", source=RULING)
def only_the_carrier_leaves(world: World, figure: Figure, target: str) -> str | None:
    """Any model, a zombie included, can carry the Pinger, and does so openly. Only a carrier may leave the board."""
    return None if PINGER.held(world, figure) else "it does not have the Pinger"


@mission.on(items.CarriedOff, source=PRINTED, when=lambda _, off: off.side == GERMANS)
def the_pinger_is_captured(draft: Draft, off: items.CarriedOff) -> None:
    """The Germans also win by taking the Pinger off the board at any of their entries."""
    draft.finish(GERMANS, "They have carried off the Pinger.")


# Playing on from a position


@mission.at(positions.CATCH_UP, source=RULING)
def _ask_who_carries_it(draft: Draft) -> None:
    if not (draft[CARRIER] or PINGER.is_revealed(draft)):
        hide_the_pinger(draft, Mustered(ALLIES))
