"""EP Mission 2: two of four objective rooms hold the jammer's control panels."""

from collections.abc import Mapping, Sequence

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.trackers import Names
from opfor.engine.games.level7.rules import attacks, core, dashboard, doors, downed, quick_activation, spawning
from opfor.engine.games.level7.rules.actions import CommandoAction
from opfor.engine.games.level7.rules.core import COMMANDOS, GUARD, OVERSEER
from opfor.engine.games.level7.rules.rooms import Revealed
from opfor.engine.tactics import positions

mission = Rules()

CONTROL_PANEL, ENTRANCE, TO_WIN = "control-panel", "entrance", 2
PANELS = mission.track(Names("panels", label="Control panels", among=lambda world: world.places("objective-*")))
TOKENS = mission.track(Names("tokens", label="Objective tokens", among=lambda world: world.places("objective-*")))

mission.note(
    "The stacks in the four rooms with objective zones each get a control panel, a brute or a clear card.", PRINTED
)
mission.note("Those four cards are the two control panels, one brute and one clear card.", RULING)


def panel_under(world: World, figure: Figure) -> str:
    return next((panel for panel in world[PANELS] if not set(figure.footprint).isdisjoint(world.place(panel))), "")


def adrenaline_at(world: World, panel: str) -> int:
    return 6 if panel in world[TOKENS] else 4


def is_spent(world: World, panel: str) -> bool:
    return panel in world[TOKENS] and core.mode(world) == core.HARD


@mission.on(Revealed, source=PRINTED, when=lambda _, revealed: CONTROL_PANEL in revealed.cards)
def a_panel_is_found(draft: Draft, revealed: Revealed) -> None:
    """When the first control panel is found, the entrance becomes an enemy passage, and two guards spawn there free."""
    if draft.is_quick:
        _explain_the_panel(draft)
    else:
        room = set(core.marked(draft, revealed.room))
        for zone in [zone for zone in draft.places("objective-*") if room & {*draft.place(zone)}][:1]:
            draft.append(PANELS, zone)
            draft.emit(Noted(f"Place a control panel on {', '.join(draft.place(zone))}.", PRINTED))
    if ENTRANCE not in draft[spawning.RED_SIDE]:
        draft.append(spawning.RED_SIDE, ENTRANCE)
        draft.emit(Noted("Flip the entrance passage to its red side. Two guards spawn there.", PRINTED))
        draft.then(spawning.spawn, GUARD, 2, spawning.Site(ENTRANCE))
    else:
        draft.emit(Noted("Pieces that spawn guards now cost 1 less, but at least 1.", PRINTED))


def _explain_the_panel(draft: Draft) -> None:
    draft.append(PANELS, f"objective-{len(draft[PANELS]) + 1}")
    second = "A panel takes only one" if core.mode(draft) == core.HARD else "A second on the same panel costs 6"
    text = (
        "Place a control panel on that room's objective zone. Once a turn, with no enemy on it, a commando on it may "
        f"take a {_need(draft)} Intelligence challenge for 4 adrenaline, to place an objective token. {second}."
    )
    draft.emit(Noted(text, PRINTED))


def _need(world: World) -> int:
    return 3 if core.mode(world) == core.EASY else 4


def _open_panels(world: World) -> dict[str, str]:
    names = ["the first control panel found", "the second control panel found"] if world[PANELS][1:] else ["the panel"]
    return {panel: name for panel, name in zip(world[PANELS], names, strict=False) if not is_spent(world, panel)}


@mission.report("token", "An objective token is placed on {}", each=_open_panels, own_phase=True)
def _place_a_token(draft: Draft, panel: str) -> None:
    draft.append(TOKENS, panel)
    draft.then(check_victory)


@mission.modify(dashboard.PRICE, "the second panel", source=PRINTED)
def guards_come_cheaper(world: World, figure: Figure, target: Figure | None) -> int:
    """Once the second is found, pieces that spawn guards cost 1 less, but at least 1."""
    return -int(figure.type == GUARD and len(world[PANELS]) >= 2 and figure.stats["cost"] > 1)


@mission.action
class Disable(CommandoAction):
    """Once a turn, a commando on a control panel with no enemy on it may take a 4 Intelligence challenge (3 in Easy
    Mode) to place an objective token there. It costs 4 adrenaline, or 6 if the panel has a token. In Hard Mode a panel
    takes only one."""

    name, source, help = "disable", PRINTED, "try to place an objective token on its control panel"
    does = "works on the control panel"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        reason = super().impossible(world, figure, target)
        return reason or (None if panel_under(world, figure) else "it is not on a control panel")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        panel = panel_under(world, figure)
        if any(enemy.side != COMMANDOS for square in world.place(panel) for enemy in world.at(square)):
            return "an enemy is on the panel"
        if is_spent(world, panel):
            return "in Hard Mode a panel takes one token"
        return "it has tried once this turn" if core.TRIED in figure.marks else None

    def cost(self, world: World, figure: Figure, target: str) -> int:
        return adrenaline_at(world, panel_under(world, figure))

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        return attacks.CHALLENGE_OUTCOMES

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{core.TRIED: 1})
        if attacks.challenge(draft, figure.id, "intelligence", _need(draft)):
            _place_a_token(draft, panel_under(draft, figure))
            draft.emit(Noted("Place an objective token on the control panel.", PRINTED))


mission.note("The turn is the commando's own, so each has one try in a round.", RULING)


@mission.modify("black", "the Crisis Point", source=PRINTED)
def guards_fight_harder(world: World, figure: Figure, target: Figure | None) -> int:
    """The Crisis Point comes as round 8 starts, or with the first objective token. Guards then add a black die."""
    return int(figure.type == GUARD and world[core.CRISIS])


@mission.reminder
def _remind_of_their_die(world: World, figures: Sequence[Figure], step: str) -> str | None:
    is_fierce = world[core.CRISIS] and figures[0].type == GUARD and quick_activation.is_attacking(world)
    return "Guards add a black die." if is_fierce else None


@mission.at(core.OVERSEER_PHASE, source=PRINTED)
def the_overseer_may_open_a_room(draft: Draft) -> None:
    """From then on, as each Overseer Phase starts, the overseer may open a hidden room next to the revealed map."""
    doors.overseer_opens(draft, must=False)


@mission.on(Killed, Corrected, source=PRINTED)
def check_victory(draft: Draft, event: Event | None = None) -> None:
    """The commandos win with two objective tokens placed. The overseer wins once more than half of them are dead."""
    size, dead = len(core.squad(draft)), downed.dead(draft)
    if len(draft[TOKENS]) >= TO_WIN:
        draft.finish(COMMANDOS, "The jammer is disabled.")
    elif 2 * dead > size:
        draft.finish(OVERSEER, f"{dead} of the {size} commandos are dead.")
    elif draft[TOKENS]:
        core.trigger_crisis(draft, "the first objective token is placed")


# Playing on from a position


@mission.at(positions.FILL_IN, source=RULING)
def _flip_the_entrance_if_a_panel_is_found(draft: Draft) -> None:
    if draft[PANELS] and ENTRANCE not in draft[spawning.RED_SIDE]:
        draft.append(spawning.RED_SIDE, ENTRANCE)
