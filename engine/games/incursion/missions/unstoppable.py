"""Unstoppable: a Blitzhund that bullets only knock down."""

from collections.abc import Iterable

from opfor.engine.core import D6, PRINTED, RULING, Choose, Draft, Figure, Mode, Option, Rules, World
from opfor.engine.core.dice import Roll, faces_of
from opfor.engine.core.events import Activated, Killed, Noted, Remarked, Wounded
from opfor.engine.core.state import ACTION_SCOPE
from opfor.engine.games.incursion.rules import reaction
from opfor.engine.games.incursion.rules.actions import Exploding, ModelAction
from opfor.engine.games.incursion.rules.attacks import Strength, strength
from opfor.engine.games.incursion.rules.cinematic import flipping, table_notes
from opfor.engine.games.incursion.rules.core import ACTIVATED, ALLIES, GERMANS, PRONE, REINFORCEMENTS, grid
from opfor.engine.games.incursion.rules.points import grant_ap, use_up_ap
from opfor.engine.games.incursion.rules.sight import in_reach, sees
from opfor.engine.tactics import harm
from opfor.engine.tactics.reports import yes_or_no

mission = Rules() + table_notes.rules

HOUND, HUNTED, DISCHARGE = "blitzhund-mk5", "hunted", "discharge"
GCP_FORTITUDE = 5

table_notes.number_the_entries(mission)
table_notes.tell_at_the_start(
    mission,
    f"The GCP has Fortitude {GCP_FORTITUDE} and 1 DP. Destroying it kills everything in the generator room, and "
    "nothing else kills the Mark V.",
)


def _is_hound(world: World, figure_id: str) -> bool:
    return world.figures[figure_id].type == HOUND


def hound_in_the_room(world: World) -> bool:
    return any(figure.type == HOUND and figure.at in world.place("generator-room") for figure in world.on_board())


mission.note("The Mark V and each Sturmzombie roll for their entry.", PRINTED)


@mission.forbid("enter", source=RULING)
def zombies_let_the_hound_in(world: World, figure: Figure, square: str) -> str | None:
    """The Mark V moves first, so while it waits at a blocked entry no zombie enters there ahead of it."""
    queued = any(other.type == HOUND and other.entry == figure.entry for other in world.in_play(GERMANS))
    return "the Mark V is waiting to enter there" if queued and figure.type != HOUND else None


@mission.instead(flipping.Aiming, source=PRINTED)
def cards_hit_the_model_closest_to_the_gcp(draft: Draft, aiming: flipping.Aiming) -> bool:
    """A hostile card hits the model closest to the GCP that has not already had it."""
    flipping.aim_at_the_closest(draft, aiming.card, draft.place("generator"), "the GCP")
    return True


@mission.on(Activated, source=PRINTED, when=lambda world, activated: _is_hound(world, activated.figure))
def burst_of_speed(draft: Draft, activated: Activated) -> None:
    """The Mark V is a Blitzhund with 4 DP that adds a d6 to its AP each time it activates."""
    extra = draft.roll(D6, "the Mark V's extra AP", activated.figure)
    grant_ap(draft, activated.figure, extra)
    draft.emit(Remarked(f"The Mark V rolls {extra} extra AP.", PRINTED))


table_notes.remind_in_print(mission, "Roll a d6 as it activates, and add that to its AP.", HOUND)


def _lay_the_hound_down(draft: Draft, killed: Killed) -> bool:
    if is_hound := _is_hound(draft, killed.figure):
        draft.emit(Noted(f"{killed.who} is not dead. Lay it on its side: it is prone, and no enemy for now.", PRINTED))
    return is_hound


@mission.instead(Killed, source=PRINTED, quick=_lay_the_hound_down)
def the_hound_falls_prone(draft: Draft, killed: Killed) -> bool:
    """Out of DP, the Mark V falls prone. It then counts as no enemy, and may only attack its own square or stand
    up for 1 AP."""
    hound = draft.figures[killed.figure]
    if hound.type != HOUND or killed.cause == DISCHARGE or not hound.at:
        return False
    draft.update(hound.id, wounds=draft.base(hound, "dp"))
    draft.mark(hound.id, prone=1)
    if ACTIVATED in hound.marks:
        use_up_ap(draft, hound.id)
    draft.emit(Noted(f"{killed.who} falls prone. Lay it on its side.", PRINTED))
    return True


@mission.instead(Wounded, source=RULING)
def the_prone_hound_ignores_damage(draft: Draft, wounded: Wounded) -> bool:
    """Falling ends its activation. While prone it blocks neither movement nor sight, and ignores damage."""
    return _is_hound(draft, wounded.figure) and PRONE in draft.figures[wounded.figure].marks


@mission.at(REINFORCEMENTS, source=PRINTED)
def the_hound_regenerates(draft: Draft) -> None:
    """The Mark V regains all its DP in each reinforcement phase."""
    for hound in draft.on_board(GERMANS):
        if hound.type == HOUND and (hound.wounds or draft.is_quick):
            draft.update(hound.id, wounds=0)
            draft.emit(Noted(f"{draft.who(hound)} regains all its DP.", PRINTED))


@mission.instead(reaction.Reacting, source=PRINTED)
def reaction_fire_at_the_hound(draft: Draft, reacting: reaction.Reacting) -> bool:
    """A trooper who reacts to the Mark V may shoot the GCP instead. It stops to kill one who shoots it."""
    if not _is_hound(draft, reacting.target):
        return False
    choice = draft.answer_to(_hound_or_gcp, reacting.figure)
    if not (firer := draft.standing(reacting.figure)):
        return True
    if choice and choice.option.do == "gcp":
        if _attack_gcp(draft, firer.id, "shoot"):
            reaction.run_out_of_ammo(draft, firer.id)
        return True
    reaction.fire(draft, firer.id, reacting.target)
    if HUNTED not in firer.marks:
        draft.mark(firer.id, hunted=1)
        draft.end(ACTION_SCOPE)  # its route was to somebody else
    return True


mission.note("He must see the GCP too. A trooper who fires on the Mark V is its target until he is dead.", RULING)


mission.remind(
    "A trooper who fires on it by reaction is hunted until he is dead. He may shoot the GCP instead, if he sees it.",
    HOUND,
)
mission.remind(
    "It has 4 DP. With none left it falls prone and stops. Prone, it reaches only its own square, and stands for 1 AP.",
    HOUND,
)


def _hound_or_gcp(world: World, firer_id: str) -> Choose | None:
    """Ask what a trooper shoots at. With the hound outside the room, the GCP only loses, so nothing is asked."""
    firer = world.standing(firer_id)
    if not firer or world.setup.mode is Mode.POSITION or not hound_in_the_room(world):
        return None
    if not any(sees(world, firer, square) for square in world.place("generator")):
        return None
    options = [
        Option("gcp", label="shoot the GCP; everything in the room dies with it"),
        Option("hound", label="shoot the Mark V"),
    ]
    prompt = f"The Mark V is in the generator room, and {world.who(firer)} may react."
    return Choose(f"react:{firer_id}", ALLIES, prompt, options, default=options[0], figure=firer_id)


@mission.action
class Wreck(ModelAction):
    """Attack the GCP, which has Fortitude 5 and 1 DP. Its destruction kills everything in the generator room."""

    name, source, side, does = "wreck", PRINTED, ALLIES, "attacks the GCP"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return ("",) if "generator" in world.board.places else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if _attack_for(world, figure) else "it cannot see the GCP"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _attack_gcp(draft, figure.id, _attack_for(draft, figure) or "shoot")


def _attack_for(world: World, figure: Figure) -> str | None:
    squares = world.place("generator")
    if world.base(figure, "rof") and any(sees(world, figure, square) for square in squares):
        return "shoot"
    return "melee" if any(in_reach(world, figure, square) for square in squares) else None


@mission.instead(Exploding, source=RULING)
def a_blast_can_hit_the_gcp(draft: Draft, blast: Exploding) -> bool:
    """The GCP blocks nothing, and any attack may hit it, a grenade's blast included."""
    if set(grid(draft).blast(blast.centre, draft.closed)) & set(draft.board.places.get("generator", ())):
        draft.then(_blast_the_gcp, blast)
    return False


def _blast_the_gcp(draft: Draft, blast: Exploding) -> None:
    _attack_gcp(draft, blast.figure, blast.do)


def _attack_gcp(draft: Draft, attacker_id: str, do: str) -> bool:
    """Roll an attack on the GCP. Return True if the dice showed a double."""

    def power(world: World) -> Strength:
        gcp = Figure("gcp", "", "", stats={"fortitude": GCP_FORTITUDE})
        return strength(world, world.figures[attacker_id], gcp, do)

    def question(world: World) -> Roll:
        outcomes = [Option("miss", label="no wound"), Option("destroyed", label="the GCP is destroyed")]
        prompt = f"{world.who(world.figures[attacker_id])} attacks the GCP: {power(world)}. What happened?"
        return Roll(f"gcp:{attacker_id}", D6, power(world).dice, lambda: prompt, lambda: outcomes)

    option = draft.ask(question)
    faces = faces_of(option)
    if faces and power(draft).reroll and max(faces) < power(draft).need <= 6:
        faces = (*sorted(faces)[1:], draft.roll(D6, f"a reroll of the {min(faces)}", attacker_id))
    destroyed = option.do == "destroyed" or any(face >= power(draft).need for face in faces)
    dice = f" ({power(draft)}) rolls {' '.join(map(str, faces))}" if faces else ""
    draft.emit(Noted(f"The attack on the GCP{dice}: {'it is destroyed' if destroyed else 'no hit'}."))
    if destroyed:
        _discharge(draft)
    return len(set(faces)) < len(faces)


mission.note(
    "Destroying the GCP with the Mark V outside loses at once. With it inside you win, whoever else dies.", RULING
)


_MISSED = "The GCP is destroyed with the Mark V outside, and nothing else can kill it."


@mission.report("wreck", "The GCP is destroyed")
def _the_gcp_is_destroyed(draft: Draft) -> None:
    has_entered = any(figure.type == HOUND for figure in draft.on_board())
    if has_entered and yes_or_no(draft, "caught", "Is the Mark V in the generator room?", usually=True):
        draft.finish(ALLIES, "The discharge has killed the Mark V, and everything else in the room.")
    draft.finish(GERMANS, _MISSED)


def _discharge(draft: Draft) -> None:
    caught = hound_in_the_room(draft)
    for figure in draft.on_board():
        if figure.at in draft.place("generator-room"):
            harm.kill(draft, figure.id, DISCHARGE)
    if caught:
        survivors = len(draft.in_play(ALLIES))
        draft.finish(ALLIES, f"The discharge has killed the Mark V, and {survivors or 'none'} of your men survived.")
    else:
        draft.finish(GERMANS, _MISSED)
