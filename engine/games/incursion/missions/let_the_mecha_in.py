"""Let The Mecha In: MI-13 must call Gracie's lift, and get her a shot at an armored door."""

from opfor.engine.core import D6, PRINTED, RULING, Draft, Figure, Rules, World
from opfor.engine.core.dice import Draw
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.state import ACTION_SCOPE
from opfor.engine.core.trackers import Flag, Names
from opfor.engine.games.incursion.rules.actions import Exploding, ModelAction
from opfor.engine.games.incursion.rules.attacks import LAUNCH
from opfor.engine.games.incursion.rules.core import ALLIES, GERMANS, REINFORCEMENTS, grid, is_lost, is_zombie
from opfor.engine.games.incursion.rules.forces import starting_facing
from opfor.engine.games.incursion.rules.movement import steps_to_squares
from opfor.engine.games.incursion.rules.reporting import acting, labelled, tell_who_draws
from opfor.engine.games.incursion.rules.special.panels import PANELS, PanelSwitch
from opfor.engine.games.incursion.rules.two_player.deploying import WipedOut, buy
from opfor.maps.no_board import ANYWHERE

mission = Rules()

GRACIE, DOOR = "gracie", "armored-door"
REINFORCEMENT_RP, DIRECT_HIT_ON = 7, 2
_LIFT_MARKER, _MUSIC_MARKER = "1", "2"

TURNED = mission.track(Names("turned", label="Markers turned", among=lambda world: world.places(PANELS)))
MUSIC = mission.track(Names("music", label="Music playing at", among=lambda world: world.places(PANELS)))
LIFT_CALLED = mission.track(Flag("lift-called", label="Lift called"))


def gracie(world: World) -> Figure | None:
    """Gracie, alive or dead, or None if she has not arrived."""
    return next((figure for figure in world.figures.values() if figure.type == GRACIE), None)


def face_down(world: World) -> list[str]:
    return [panel for panel in world.places(PANELS) if panel not in world[TURNED]]


def _lay_by_eye(draft: Draft) -> None:
    draft.emit(Noted("Mix victory markers 1 and 2, and lay one face down on each GCP, unseen.", PRINTED))
    draft.emit(Noted("GCP 1 is the one further to your left, and GCP 2 is the other."))
    tell_who_draws(draft)


@mission.at(SET_UP, source=PRINTED, quick=_lay_by_eye)
def lay_markers(draft: Draft) -> None:
    """Victory markers 1 and 2 lie face down on the two GCPs, and neither side knows which is where."""
    draft.emit(Noted("Mix victory markers 1 and 2, and lay one face down on each GCP, unseen.", PRINTED))


@mission.action
class HitTheSwitch(PanelSwitch):
    """For 1 AP, a model straight beside a GCP and facing it turns its marker over. Marker 1 calls the lift. Marker 2
    starts the marching music, which a German player has to hum."""

    name, source = "switch", PRINTED
    help = "turn over the marker of the GCP beside it"
    spent = "the marker on the nearest GCP is face up already"

    def live(self, world: World, figure: Figure) -> list[str]:
        return face_down(world)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _turn_over(draft, self.panel(draft, figure))
        draft.end(ACTION_SCOPE)  # the rest of the order was given without knowing the marker


def _may_switch(world: World) -> dict[str, str]:
    return labelled(world, face_down(world) if not all(map(is_zombie, acting(world))) else ())


@mission.report(HitTheSwitch.name, "The switch of {} is hit", each=_may_switch)
def _turn_over(draft: Draft, panel: str) -> None:
    if _marker_on(draft, panel) == _LIFT_MARKER:
        draft.set(LIFT_CALLED, True)
        draft.emit(Noted("Marker 1: the lift is called. Gracie and more Germans arrive next turn.", PRINTED))
    else:
        draft.append(MUSIC, panel)
        draft.emit(Noted("Marker 2: marching music. The Germans hum until the Allies silence it.", PRINTED))
    draft.append(TURNED, panel)


def _marker_on(draft: Draft, panel: str) -> str:
    """Draw the marker that lies on a panel. Nobody has seen the markers, so none is fixed until it is turned."""
    if draft[LIFT_CALLED]:
        return _MUSIC_MARKER
    pool = [_LIFT_MARKER, *[_MUSIC_MARKER] * (len(face_down(draft)) - 1)]
    if len(pool) == 1:
        return _LIFT_MARKER
    prompt = f"Turn over the marker on {draft.setup.info.place_label(panel)}. Which is it?"
    return draft.ask(Draw("markers", prompt, pool, {marker: f"marker {marker}" for marker in pool})).args[0]


@mission.forbid(HitTheSwitch.name, source=RULING)
def zombies_hit_no_switch(world: World, figure: Figure, target: str) -> str | None:
    """A model of either side may hit a switch, but a zombie cannot, as in Make It Glow. The GCPs block nothing."""
    return "a zombie cannot work a GCP" if is_zombie(figure) else None


@mission.action
class Silence(ModelAction):
    """Any Allied model may spend 1 AP to stop the music."""

    name, source, side, help = "silence", PRINTED, ALLIES, "stop the music"
    does = "stops the music"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) if world[MUSIC] else "no music is playing"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(MUSIC, ())


@mission.report(
    Silence.name, "The music is stopped, for 1 AP", when=lambda world: world[MUSIC] and acting(world, ALLIES)
)
def _the_music_stops(draft: Draft) -> None:
    draft.set(MUSIC, ())


@mission.forbid("open", source=RULING)
def the_lift_is_away(world: World, figure: Figure, door: str) -> str | None:
    """Until Gracie arrives she is off the board, and nobody can open her lift."""
    shut = "lift" in world.board.places and door in world.board.doors_of("lift") and not gracie(world)
    return "the lift has not come yet" if shut else None


@mission.at(REINFORCEMENTS, source=PRINTED)
def the_lift_arrives(draft: Draft) -> None:
    """In the turn after the lift is called, its door opens on Gracie, and the Germans bring in 7 RP more. Neither
    side's CP or hand grows for that."""
    if not draft[LIFT_CALLED] or gracie(draft):
        return
    present = frozenset(draft.figures)
    if draft.is_quick:
        draft.put(draft.new_figure(GRACIE, at=ANYWHERE, id=GRACIE, name="Gracie"))
        draft.emit(Noted("The lift arrives. Open its door, and stand Gracie inside, facing out.", PRINTED))
    else:
        _open_the_lift(draft)
    draft.then(buy, GERMANS, REINFORCEMENT_RP)
    draft.then(_bring_no_cp_or_cards, present)


def _open_the_lift(draft: Draft) -> None:
    steps = steps_to_squares(draft, draft.place("lift"))
    square = min((at for at in (*draft.place("lift"), *steps) if at not in draft.occupied), key=steps.__getitem__)
    doors = draft.board.doors_of("lift")
    for door in doors:
        draft.set_door(door, open=True)
    draft.emit(Noted("The lift arrives." + "".join(f" Open the door {door}." for door in doors), PRINTED))
    outside = [at for door in doors for at in draft.board.doors[door].between if at not in draft.place("lift")]
    facing = starting_facing(draft, square, next(iter(outside), ""))
    draft.spawn(GRACIE, at=square, facing=facing, id=GRACIE, name="Gracie")


def _bring_no_cp_or_cards(draft: Draft, present: frozenset[str]) -> None:
    """Cancel the CP and the Prescience of each model that was not `present` before the lift arrived."""
    for figure in draft.in_play():
        if figure.id not in present and (draft.base(figure, "cp") or draft.base(figure, "prescience")):
            draft.update(figure.id, stats={**figure.stats, "cp": 0, "prescience": False})
            draft.emit(Noted(f"{draft.title(figure)} comes as a reinforcement, so adds no CP or cards.", PRINTED))


mission.note("The 7 RP need not buy Sturmzombies. Any that they do buy come every turn from then on.", RULING)


@mission.instead(Exploding, source=PRINTED)
def a_direct_hit(draft: Draft, blast: Exploding) -> bool:
    """MI-13 win when Gracie fires her Anti-Tank Gun at the armored door, which she must see, and rolls 2 or more."""
    if blast.do == LAUNCH and draft.figures[blast.figure].type == GRACIE and blast.aimed in draft.place(DOOR):
        _fire_at_the_door(draft, blast.figure)
    return False


@mission.report("door", "Gracie fires at the armored door", when=lambda world: gracie(world) in acting(world))
def _fire_at_the_door(draft: Draft, gracie_id: str = GRACIE) -> None:
    face = draft.roll(D6, "a direct hit on the armored door", gracie_id, f"{DIRECT_HIT_ON} or more destroys it")
    outcome = "hits" if face >= DIRECT_HIT_ON else "misses"
    draft.emit(Noted(f"Gracie rolls {face}, and {outcome} the door.", PRINTED))
    if face >= DIRECT_HIT_ON:
        draft.finish(ALLIES, "Gracie has destroyed the armored door.")


@mission.forbid("leap", source=RULING)
def the_door_bars_the_way(world: World, figure: Figure, target: str) -> str | None:
    """The armored door is a square that no model may enter or leap. Launch at it. A miss still explodes."""
    over = figure.at and grid(world).ahead(figure.at, figure.facing)
    return "the armored door is in the way" if over in world.board.places.get(DOOR, ()) else None


@mission.instead(WipedOut, source=PRINTED)
def gracie_is_on_her_way(draft: Draft, wiped_out: WipedOut) -> bool:
    """Killing every MI-13 model wins for the Germans only if the lift has not been called."""
    return wiped_out.side == ALLIES and draft[LIFT_CALLED]


@mission.on(Killed, Corrected, source=PRINTED)
def gracie_is_destroyed(draft: Draft, event: Event) -> None:
    """The Germans also win when Gracie is destroyed."""
    if is_lost(draft, GRACIE):
        draft.finish(GERMANS, "Gracie is destroyed.")
