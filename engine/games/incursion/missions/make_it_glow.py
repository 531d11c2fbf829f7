"""Make It Glow: both sides fight to draw power from three generators."""

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Noted, Warned
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import PHASE, Counter, Names
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, is_zombie, rival
from opfor.engine.games.incursion.rules.reporting import acting, labelled
from opfor.engine.games.incursion.rules.special.panels import PANELS, PanelSwitch
from opfor.engine.games.incursion.rules.two_player.deploying import WipedOut

mission = Rules()

POINTS_TO_WIN = 10
_WHOSE = {ALLIES: "Allied", GERMANS: "German"}

HELD = {
    side: mission.track(Names(f"{whose.lower()}-gcps", label=f"{whose} GCPs", among=lambda world: world.places(PANELS)))
    for side, whose in _WHOSE.items()
}
POWER = {
    side: mission.track(Counter(f"{whose.lower()}-power", label=f"{whose} power")) for side, whose in _WHOSE.items()
}

mission.note("The three GCPs start neutral. No model may move through one, but any may shoot or leap over it.", PRINTED)


def can_switch(figure: Figure) -> bool:
    return not is_zombie(figure)


def not_held(world: World, side: str) -> list[str]:
    return [panel for panel in world.places(PANELS) if panel not in world[HELD[side]]]


@mission.action
class SwitchOver(PanelSwitch):
    """For 1 AP, a model straight beside a GCP and facing it switches it to its own side. Zombies cannot."""

    name, source = "switch", PRINTED
    help = "switch the GCP beside it to your side"
    spent = "the nearest GCP powers its side already"

    def live(self, world: World, figure: Figure) -> list[str]:
        return not_held(world, figure.side)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return super().refusal(world, figure, target) if can_switch(figure) else "a zombie cannot work a GCP"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _switch(draft, self.panel(draft, figure), figure.side)


def _may_switch(world: World) -> dict[str, str]:
    return labelled(world, not_held(world, world[PHASE]) if any(map(can_switch, acting(world))) else ())


@mission.report(SwitchOver.name, "{} is switched over", each=_may_switch)
def _switch(draft: Draft, panel: str, side: str = "") -> None:
    info, side = draft.setup.info, side or draft[PHASE]
    draft.take(HELD[rival(draft, side)], panel)
    draft.set(HELD[side], tuple(sorted((*draft[HELD[side]], panel))))
    draft.emit(Noted(f"{info.place_label(panel)} now powers {info.called(side)}.", PRINTED))


mission.instruct(
    SET_UP, "Number the GCPs 1 to 3, from your left to your right. Report each switch that is hit.", RULING
)


mission.note("The zombies are Sturmzombies and Bomberzombies, so a Blitzhund may work a GCP.", RULING)


@mission.on(Corrected, source=RULING)
def _one_side_to_a_gcp(draft: Draft, corrected: Corrected) -> None:
    for panel in sorted({*draft[HELD[ALLIES]]} & {*draft[HELD[GERMANS]]}):
        draft.emit(Warned(f"{draft.setup.info.place_label(panel)} is down as powering both sides. Set the other list."))


def _income(world: World, side: str) -> int:
    return len(set(world[HELD[side]]))


@mission.at(TURN_END, source=PRINTED)
def power_flows(draft: Draft) -> None:
    """As each turn ends, a side gains a power point for each of its GCPs. The first to 10 wins. If both get there
    together, play goes on until one is ahead."""
    for side, power in POWER.items():
        draft.add(power, _income(draft, side))
    scores = (f"{draft.setup.info.sides[side]} {draft[POWER[side]]} (+{_income(draft, side)})" for side in POWER)
    draft.emit(Noted(f"Power points: {', '.join(scores)}.", PRINTED))
    behind, ahead = sorted(POWER, key=lambda side: draft[POWER[side]])
    low, high = draft[POWER[behind]], draft[POWER[ahead]]
    if high >= POINTS_TO_WIN and high > low:
        draft.finish(ahead, f"They have {high} power points to {low}.")


@mission.instead(WipedOut, source=PRINTED)
def only_power_counts(draft: Draft, wiped_out: WipedOut) -> bool:
    """Killing every enemy model does not win. A side with no model left still scores for its GCPs."""
    return True


@mission.at(TURN_END, source=RULING)
def nothing_can_change(draft: Draft) -> None:
    """The game is drawn if only zombies are left, and the GCPs as they stand can never make a winner."""
    ours, theirs = (_income(draft, side) for side in POWER)
    stuck = ours == theirs and (not ours or draft[POWER[ALLIES]] == draft[POWER[GERMANS]])
    if stuck and not any(map(can_switch, draft.in_play())):
        draft.finish(None, "Nobody is left who can work a GCP, and neither side can win as they stand.")
