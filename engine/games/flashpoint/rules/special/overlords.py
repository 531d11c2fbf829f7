"""Overlords, who act by their dashboards.

An Overlord is a type with the stat `overlord`. The rows of its dashboard are the abilities "TYPE-1" to "TYPE-4".
"""

from opfor.engine.core import PRINTED, Draft
from opfor.engine.core.events import Noted
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.objectives import check_for_mission_end
from opfor.engine.games.flashpoint.rules.phases.enemies import give_orders
from opfor.engine.games.flashpoint.rules.spawning import deploy, deploy_points
from opfor.engine.games.flashpoint.rules.threat import draw_icon
from opfor.engine.tactics import harm
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing, carry_out

_BY_HAND = "Where its dashboard leaves a target open: the nearest Operative, then the most hurt, then the leftmost."


def act_on_a_card(draft: Draft, overlord_id: str) -> None:
    """Draw a Threat card, and resolve the ability that its icon picks."""
    if overlord := draft.standing(overlord_id):
        use_ability(draft, overlord_id, f"{overlord.type}-{draw_icon(draft, draft.title(overlord))}")


def resolve_by_hand(draft: Draft, overlord_id: str, instruction: str) -> None:
    """In quick play, give the player a card that has them resolve an Overlord's real dashboard."""
    card = BehaviourCard(((instruction, "Its dashboard says what it does.", PRINTED),), ties=_BY_HAND)
    draft.then(carry_out, [overlord_id], card, Dealing(core.THREAT, title="Overlord"), (), "Report what comes of it.")


def draw_by_hand(draft: Draft, overlord_id: str, cards: int, column: str) -> None:
    draw = f"Draw {cards} Threat cards, one at a time. For each," if cards > 1 else "Draw a Threat card, and"
    resolve_by_hand(draft, overlord_id, f"{draw} resolve the ability in its {column} column that has the card's icon.")


def use_ability(draft: Draft, overlord_id: str, ability: str) -> None:
    """Resolve an Overlord's ability: heal, deploy, move and attack, in that order, as far as it has each."""
    line = core.ability(draft, ability)
    if not (overlord := draft.standing(overlord_id)):
        return
    stats = draft.data.under(line)
    draft.emit(Noted(f"{draft.who(overlord)} uses {stats['name']}.", draft.data.source(f"{line}.damage")))
    if draft.is_quick and stats.get("heals"):
        draft.emit(Noted(f"It heals {stats['heals']} damage."))
    elif overlord.wounds and stats.get("heals"):
        healed = draft.update(overlord_id, wounds=max(0, overlord.wounds - stats["heals"]))
        draft.emit(Noted(f"It heals, and has {harm.wounds_left(draft, healed)} Health left."))
    points = deploy_points(draft) or list(overlord.footprint)
    for number in range(stats.get("deploys", 0)):
        deploy(draft, core.PATROL, points[(draft.turn + number) % len(points)])
    if stats.get("move"):
        draft.then(give_orders, overlord_id, core.MOVEMENT, line)
    if stats.get("damage"):
        draft.then(give_orders, overlord_id, core.ACTIVATION, line)
    draft.then(check_for_mission_end)
