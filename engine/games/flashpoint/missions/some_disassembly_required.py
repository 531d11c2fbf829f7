"""Mission 16a: blow up four targets in the factory, and outlast ten waves."""

from collections.abc import Iterable

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Noted
from opfor.engine.core.rules import SET_UP, TURN_END
from opfor.engine.core.trackers import Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import ATTACK_TOKEN, TokenAction
from opfor.engine.games.flashpoint.rules.attacks import Weapon, attack_zone
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, XETHAN
from opfor.engine.games.flashpoint.rules.damage import BLAST, Exploded
from opfor.engine.games.flashpoint.rules.objectives import place_tokens
from opfor.engine.games.flashpoint.rules.real_table import at
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.games.flashpoint.rules.spawning import deploy, deploy_points
from opfor.engine.games.flashpoint.rules.special import barrels, extinction
from opfor.engine.tactics.outcomes import MY_ATTACKS

mission = Rules() + extinction.rules + barrels.rules

TARGETS = mission.track(Tokens("targets", label="Objective token", mark="X"))
LEAST_BLAST = 3
_YES, _NO = Option("yes", label="yes: it is destroyed"), Option("no", label="no")

mission.note("An enemy's Target Zone is that of the nearest Operative, in its sight or not.", PRINTED)


@mission.at(SET_UP, source=PRINTED)
def set_out_the_tokens(draft: Draft) -> None:
    place_tokens(draft, TARGETS, "targets")


@mission.on(Exploded, source=PRINTED, when=lambda world, blast: blast.zone in world[TARGETS])
def a_target_is_hit(draft: Draft, blast: Exploded) -> None:
    """A barrel or a Remote Explosive destroys the Objective token in its zone, as does a Blast for 3 damage or more."""
    if blast.cause == BLAST and not _is_strong_enough(draft, blast):
        draft.emit(Noted(f"The Objective token at {blast.zone} stands: a Blast must deal {LEAST_BLAST}.", PRINTED))
        return
    _destroy(draft, blast.zone)


@mission.report(
    "destroy",
    f"An Objective token is destroyed: by a barrel, a Remote Explosive, or a Blast for {LEAST_BLAST} or more damage",
    when=lambda world: world[TARGETS],
)
def _destroy(draft: Draft, zone: str = "") -> None:
    draft.take(TARGETS, zone or draft[TARGETS][0])
    left = f"{len(draft[TARGETS])} to go." if draft[TARGETS] else "That was the last: now hold out until round 10 ends."
    draft.emit(Noted(f"Remove the Objective token{at(draft, zone)}. {left}", PRINTED))


def _is_strong_enough(draft: Draft, blast: Exploded) -> bool:
    """True if a Blast destroys the token. With real dice, only the player knows what it dealt."""
    by_our_numbers = _YES if blast.damage >= LEAST_BLAST else _NO
    if not draft.is_real(MY_ATTACKS):
        return by_our_numbers == _YES

    def question(world: World) -> Choose | None:
        prompt = f"Did that Blast deal {LEAST_BLAST} or more damage to the Objective token at {blast.zone}?"
        asked = Choose(f"blast:{blast.zone}", OPERATIVES, prompt, [_YES, _NO], default=by_our_numbers)
        return asked if blast.zone in world[TARGETS] else None

    return draft.ask(question) == _YES


@mission.action
class Blast(TokenAction):
    """An Operative whose weapon has Blast may aim it at an Objective token. With our dice no Blast misses a token, and
    an enemy's counts too."""

    name, source, aim, token = "blast", RULING, "square", ATTACK_TOKEN
    does = "makes a Blast attack on {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return dict.fromkeys(world[TARGETS])

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        there = target in world[TARGETS]
        return super().impossible(world, figure, target) if there else f"no Objective token is at {target}"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        weapon = Weapon(world, figure)
        if not weapon.base("blast") and not world.is_real(MY_ATTACKS):  # real Gear may give it Blast
            return "its weapon has no Blast"
        return None if weapon.shot(Sight(world), Figure("", "", "", target)) else f"{target} is out of sight or range"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        attack_zone(draft, figure.id, target)


@mission.on(extinction.StealthDrawn, source=PRINTED)
def assembly_line(draft: Draft, drawn: extinction.StealthDrawn) -> None:
    """A Threat Event with the Stealth icon puts a Patrol at each inactive Deploy Point."""
    for zone in deploy_points(draft, active=False):
        deploy(draft, core.PATROL, zone)


@mission.at(TURN_END, source=PRINTED)
def the_last_round_ends(draft: Draft) -> None:
    """As round 10 ends, the mission is won if no Objective token is left and an Operative is not downed."""
    if not extinction.is_last_round(draft):
        return
    if not core.operatives(draft):
        draft.finish(XETHAN, "Every Operative is down.")
    elif draft[TARGETS] and not draft[core.ACHIEVED]:
        draft.finish(
            XETHAN, f"Time is up, with an Objective token still{at(draft, ', '.join(draft[TARGETS]), 'standing')}."
        )
    else:
        draft.finish(OPERATIVES, "Every Objective token is destroyed, and the team has held out.")
