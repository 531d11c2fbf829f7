"""Spec Op 27: five rounds to loot a depot, and to get back to the Extraction Point."""

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World, declare_mark
from opfor.engine.core.dice import OTHER_DRAWS
from opfor.engine.core.events import Acted, Corrected, Event, Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Counter, Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import Task, TokenAction
from opfor.engine.games.flashpoint.rules.actions import Extract
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, XETHAN
from opfor.engine.games.flashpoint.rules.damage import BLAST, explode
from opfor.engine.games.flashpoint.rules.moving import Disengaging
from opfor.engine.games.flashpoint.rules.objectives import NobodyLeft, place_tokens
from opfor.engine.games.flashpoint.rules.real_table import at, leave_to_the_player, spots
from opfor.engine.games.flashpoint.rules.spawning import Pulled, deploy, place_blip
from opfor.engine.games.flashpoint.rules.special import extinction
from opfor.engine.tactics import positions
from opfor.engine.tactics.decks import Deck
from opfor.engine.tactics.reports import yes_or_no

mission = Rules() + extinction.rules

# What an Operative holds of each of these three is its mark of the same name.
CANISTERS = mission.track(Tokens("canisters", label="Face-down Objective token", mark="?"))
DATA = mission.track(Tokens("data", label="Data token", mark="d"))
VALOR = mission.track(core.VALOR)
CANISTERS_HOME = mission.track(Counter("canisters-home", label="Canisters brought home", high=4))
DATA_HOME = mission.track(Counter("data-home", label="Data tokens brought home", high=2))

FACES = Deck("canister-faces", "set of Objective tokens")
_SAFE, _VOLATILE = "x", "explosive"
_FACES = {_SAFE: '"X"', _VOLATILE: '"!"'}
_MIX = (*[_SAFE] * 4, _VOLATILE)
EXPLOSION, CANISTERS_FOR_A_REWARD = 2, 3
_JUST_FOUND, _DISENGAGE_PAID = map(declare_mark, ("just_found", "slipping"))
"""Marks on an Operative: the Valor that its last step picked up, and that Valor has paid for this move's Disengages."""


@mission.at(SET_UP, source=PRINTED)
def set_out_the_tokens(draft: Draft) -> None:
    """The five Objective tokens are shuffled and laid face down. Only red and green Valor is drawn for the map."""
    for tokens in (CANISTERS, DATA, VALOR):
        place_tokens(draft, tokens, tokens.name)
    FACES.fill(draft, _MIX)


leave_to_the_player(
    mission,
    "Shuffle the five Objective tokens face down, and draw red and green Valor for the map. An Operative picks up "
    "Valor by entering its zone, uses it only on itself, and may discard it to Disengage automatically for a move. "
    "Nobody may use an Access Point, or leave the map. Be in the Extraction Point as wave 10 ends.",
)


# The waves


@mission.instead(extinction.EliteDue, source=PRINTED)
def red_blips_are_yellow(draft: Draft, due: extinction.EliteDue) -> bool:
    """The Wave Tracker starts at round 6, and brings a Patrol for each Elite Patrol. There is no Elite Spawn deck."""
    deploy(draft, core.PATROL, due.zone)
    return True


mission.note("The book shows those blips by colour. We take red for an Elite Patrol, and yellow for a Patrol.", RULING)


@mission.on(extinction.StealthDrawn, source=PRINTED)
def patrols_at_the_access_points(draft: Draft, drawn: extinction.StealthDrawn) -> None:
    """A Threat Event with the Stealth icon puts a Patrol at each Access Point. Operatives may not use those."""
    for zone in spots(draft, "access-points"):
        place_blip(draft, core.PATROL, zone)


# Valor


@mission.on(Acted, source=PRINTED, when=lambda world, acted: world.figures[acted.figure].side == OPERATIVES)
def _clear_valor_marks(draft: Draft, acted: Acted) -> None:
    draft.mark(acted.figure, **{_JUST_FOUND: 0}, **({_DISENGAGE_PAID: 0} if acted.cost else {}))


def _operatives_on_valor(world: World) -> list[Figure]:
    return [operative for operative in core.operatives(world) if operative.at in world[VALOR]]


@mission.on(Acted, Pulled, Corrected, source=PRINTED, when=lambda world, _: _operatives_on_valor(world), quick=False)
def power_ups(draft: Draft, event: Event) -> None:
    """An Operative picks up the Valor in any zone that it moves into. Only it may use that Valor, and on itself."""
    while finders := _operatives_on_valor(draft):
        finder = finders[0]
        _pick_up(draft, finder, VALOR)
        draft.mark(finder.id, **{_JUST_FOUND: finder.mark(_JUST_FOUND) + 1})
        draft.emit(Noted(f"{draft.who(finder)} picks up the Valor token at {finder.at}.", PRINTED))


def _pick_up(draft: Draft, operative: Figure, tokens: Tokens) -> None:
    draft.take(tokens, operative.location)
    _add_carried(draft, operative.id, tokens, 1)


def _add_carried(draft: Draft, operative_id: str, tokens: Tokens, more: int) -> None:
    draft.mark(operative_id, **{tokens.name: max(0, draft.figures[operative_id].mark(tokens.name) + more)})


@mission.instead(Disengaging, source=PRINTED)
def valor_disengages(draft: Draft, leaving: Disengaging) -> bool:
    """An Operative may discard a Valor token that it carries to Disengage automatically for the whole of one move."""
    discard, keep = Option("yes", label="discard it"), Option("no", label="keep it, and make the check")

    def question(world: World) -> Choose | None:
        operative = world.figures[leaving.figure]
        # We make the check after the step, but a token found by that step was not carried when it left the enemy.
        if operative.mark(VALOR.name) <= operative.mark(_JUST_FOUND):
            return None
        prompt = f"Does {world.who(operative)} discard a Valor token to Disengage automatically?"
        return Choose(f"valor:{operative.id}", OPERATIVES, prompt, [discard, keep], default=discard)

    if _DISENGAGE_PAID in draft.figures[leaving.figure].marks:
        return True
    if (answer := draft.answer_to(question)) is None or answer.option != discard:
        return False
    _add_carried(draft, leaving.figure, VALOR, -1)
    operative = draft.mark(leaving.figure, **{_DISENGAGE_PAID: 1})
    draft.emit(Noted(f"{draft.who(operative)} discards a Valor token, and Disengages.", PRINTED))
    return True


@mission.action
class UseValor(TokenAction):
    """Spend a carried Valor token on its own effect, which is yours to resolve."""

    name, source, does = "valor", RULING, "uses a Valor token"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) if VALOR.name in figure.marks else "it holds no Valor"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        _add_carried(draft, figure.id, VALOR, -1)


# The loot


@mission.action
class Grab(Task):
    """A Pick Up action flips an Objective token. An "X" is a canister, and is kept. The one "!" is discarded, and deals
    2 damage to everything in its zone."""

    name, source, does, place = "grab", PRINTED, "flips an Objective token", CANISTERS
    report, is_personal = "An Operative flips an Objective token (a Pick Up)", True

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.then(_flip, figure.id, figure.location)


def _flip(draft: Draft, operative_id: str, zone: str) -> None:
    if zone not in draft[CANISTERS]:
        return
    if not draft[FACES.left]:  # a correction has laid more than five
        FACES.fill(draft, _MIX)
    face = _face_at(draft, zone)
    draft.take(CANISTERS, zone)
    if face == _SAFE:
        _add_carried(draft, operative_id, CANISTERS, 1)
        draft.emit(Noted(f'It is an "X": {draft.who(draft.figures[operative_id])} keeps the canister.', PRINTED))
    else:
        draft.emit(
            Noted(f'It is the "!", which explodes for {EXPLOSION} damage{at(draft, zone)}. Discard it.', PRINTED)
        )
        explode(draft, zone, EXPLOSION, BLAST, operative_id)


def _face_at(draft: Draft, zone: str) -> str | None:
    """Reveal the Objective token in a zone. At the table the player reads the real one, whoever draws the cards."""
    prompt = f"Flip the Objective token{at(draft, zone)}. Which is it?"
    if not draft.setup.mode.at_table or draft.is_real(OTHER_DRAWS):
        return FACES.draw(draft, _FACES, prompt)
    options = [Option(face, label=label) for face, label in _FACES.items()]
    face = draft.ask(Choose(f"face:{zone}", OPERATIVES, prompt, options)).do
    draft.take(FACES.left, face)
    return face


@mission.action
class TakeData(Task):
    """A Pick Up action takes a Data token. These ones draw no Special Ops in the HQ Phase."""

    name, source, does, place = "take", PRINTED, "picks up a Data token", DATA
    report, is_personal = "An Operative picks up a Data token", True

    def succeed(self, draft: Draft, figure: Figure, target: str) -> None:
        _pick_up(draft, figure, DATA)


# Back to Base


@mission.action
class StayOnTheMap(Extract):
    """Nobody may leave by the Extraction Point. Whoever is outside it as round 10 of the Wave Tracker ends is captured,
    and its loot is lost."""

    source = PRINTED

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return "nobody leaves in this mission. Be in the Extraction Point as the last round ends"


@mission.at(TURN_END, source=RULING)
def back_to_base(draft: Draft) -> None:
    """The book names no victory here, so the mission counts as won if any loot is brought to the Extraction Point. A
    downed Operative keeps its loot, and is safe there. The loot is counted early if every Operative is down."""
    if extinction.is_last_round(draft):
        _count_the_loot(draft)


@mission.instead(NobodyLeft, source=RULING)
def _nobody_can_fetch_more(draft: Draft, nobody: NobodyLeft) -> bool:
    _count_the_loot(draft)
    return True


def _at_home(draft: Draft, team: list[Figure]) -> list[Figure]:
    if not draft.is_quick:
        return [operative for operative in team if operative.at in core.marked(draft, "extraction")]
    if team[1:] and yes_or_no(draft, "home", "Is every Operative in the Extraction Point?", usually=True):
        return team
    return [op for op in team if yes_or_no(draft, f"home:{op.id}", f"Is {draft.title(op)} in the Extraction Point?")]


def _count_the_loot(draft: Draft) -> None:
    team = draft.in_play(OPERATIVES)
    home = _at_home(draft, team)
    if captured := [draft.title(operative) for operative in team if operative not in home]:
        draft.emit(Noted(f"Captured: {', '.join(captured)}.", PRINTED))
    canisters, data = (sum(operative.mark(tokens.name) for operative in home) for tokens in (CANISTERS, DATA))
    for counter, count in ((CANISTERS_HOME, canisters), (DATA_HOME, data)):
        draft.set(counter, min(count, counter.high))
    haul = f"{canisters} canister{'s' * (canisters != 1)} and {data} Data token{'s' * (data != 1)}"
    if not home:
        draft.finish(XETHAN, "Nobody is back in the Extraction Point.")
    elif data or canisters:
        unrewarded = not data and canisters < CANISTERS_FOR_A_REWARD
        draft.finish(OPERATIVES, f"The team brings home {haul}{', which earns no reward' * unrewarded}.")
    else:
        draft.finish(XETHAN, "The team brings home no loot.")


# Playing on from a position

positions.keep(mission, FACES.left, positions.list_of(positions.one_of("face", lambda _: _FACES)))
