"""The Special Relationship: the Lucky Seventh and MI-13 go after the Pinger together."""

from opfor.engine.draft import Draft
from opfor.engine.events import Corrected, Event, Killed
from opfor.engine.games.incursion.actions import BLASTED
from opfor.engine.games.incursion.core import ALLIES, CHOOSE, GERMANS
from opfor.engine.games.incursion.points import PayingCp, Purse, side_cp, side_purses
from opfor.engine.games.incursion.regular.deploying import USE_ENTRY, Mustered, WipedOut, in_reserve, set_out
from opfor.engine.games.incursion.regular.turns import Tied, go_first
from opfor.engine.questions import Choose, Option
from opfor.engine.rules import SET_UP, TURN_START, Rules
from opfor.engine.sources import PRINTED, RULING, STAND_IN
from opfor.engine.standins import confirm
from opfor.engine.trackers import PHASE
from opfor.engine.world import Figure, World

mission = Rules()

PINGER, CONTROL_ROOM = "pinger", "control-room"
_VON_X = ("ilsa", "gretel")
_INSIDE, _OUTSIDE = Option("yes", label="start her there"), Option("no", label="let her enter as usual")

MI_13_CP = mission.track(
    Purse("mi-13-cp", label="MI-13 CP", side=ALLIES, types=("paddy-mayne", "commando"), apart=True)
)

mission.note(
    "The Lucky Seventh and MI-13 share one action phase, in any order. Each has its own CP, which only its own models "
    "may spend. They add them together to bid and to kill cards, and keep their CP and cards with no model left.",
    PRINTED,
)
mission.note(
    "The book seats three. Here one player, or OpFor, has both Allied commands: their two hands are pooled, they make "
    "one bid, and each CP of a bid or a kill comes from whichever has more. A card that drains CP takes the Lucky "
    "Seventh's.",
    RULING,
)
mission.note(
    "Two people who share the Allies talk in the Germans' hearing, except for a word aside when Paddy and Slugger are "
    "adjacent as an action phase starts or ends.",
    PRINTED,
)
mission.note("The Generator Control Panel blocks movement and fire.", PRINTED)


@mission.at(TURN_START, source=PRINTED)
def _confirm_mi_13s_cp(draft: Draft) -> None:
    before = draft.setting("mi_13_cp")
    confirm(draft, "rules.mi_13_cp")
    draft.add(MI_13_CP, draft.setting("mi_13_cp") - before)


@mission.instead(PayingCp, source=RULING)
def _share_the_cost(draft: Draft, paying: PayingCp) -> bool:
    for _ in range(min(paying.count, side_cp(draft, paying.side))):
        draft.add(max(side_purses(draft, paying.side), key=draft.__getitem__), -1)
    return True


@mission.instead(Tied, source=PRINTED)
def ties_go_to_the_allies(draft: Draft, tied: Tied) -> bool:
    """In this mission the Allies win a tied bid, with no die."""
    go_first(draft, ALLIES, "The bids are tied")
    return True


@mission.forbid(USE_ENTRY, source=STAND_IN)
def each_command_has_its_entry(world: World, figure: Figure, entry: str) -> str | None:
    """Each Allied command comes in by an entry of its own."""
    own = figure.side != ALLIES or entry == f"start-{world.base(figure, 'roster')}"
    return None if own else "that is the other command's entry"


@mission.on(Mustered, source=PRINTED, when=lambda _, mustered: mustered.side == GERMANS)
def found_in_the_control_room(draft: Draft, mustered: Mustered) -> None:
    """Ilsa and Gretel may each start in the control room, if the Germans field them."""

    def question(world: World, name: str) -> Choose:
        prompt = f"Does {name} start in the control room?"
        return Choose(CONTROL_ROOM, GERMANS, prompt, [_INSIDE, _OUTSIDE], default=_INSIDE, step=CHOOSE)

    sisters = [figure for figure in in_reserve(draft, GERMANS) if figure.type in _VON_X]
    set_out(draft, GERMANS, [f.id for f in sisters if draft.ask(question, f.name) == _INSIDE], CONTROL_ROOM)


mission.note("The book lets Hugo start there too, but we have no card for him, so he cannot be fielded.", RULING)


# The Pinger


@mission.at(SET_UP, source=PRINTED)
def set_up_the_pinger(draft: Draft) -> None:
    """The Pinger has Fortitude 5 and 2 DP, and blocks movement and sight. The Allies win by destroying it."""
    draft.spawn(PINGER, at=draft.place(PINGER)[0], facing="N", id=PINGER, name="Pinger")


def _is_destroyed(world: World) -> bool:
    return any(figure.type == PINGER and figure.gone for figure in world.figures.values())


@mission.on(Killed, Corrected, source=PRINTED)
def _the_pinger_falls_silent(draft: Draft, event: Event) -> None:
    if _is_destroyed(draft):
        draft.finish(ALLIES, "The Pinger is destroyed.")


@mission.instead(WipedOut, source=RULING)
def worth_the_price(draft: Draft, wiped_out: WipedOut) -> bool:
    """A blast that destroys both the Pinger and the last Allied model wins for the Allies."""
    return _is_destroyed(draft)


@mission.forbid("shoot", "melee", source=RULING)
def the_germans_spare_it(world: World, figure: Figure, target: str) -> str | None:
    """The Germans cannot attack the Pinger, and their blasts do not harm it."""
    own = figure.side == GERMANS and target in world.figures and world.figures[target].type == PINGER
    return "the Pinger is theirs" if own else None


@mission.forbid(BLASTED, source=RULING)
def _their_blasts_spare_it(world: World, figure: Figure, target: str) -> str | None:
    return "the blast is German" if figure.type == PINGER and world[PHASE] == GERMANS else None
