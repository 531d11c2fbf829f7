"""Dodge: the overseer's chance to respond after a commando declares an attack, and before its result."""

from collections.abc import Sequence

from opfor.engine.core import STAND_IN, Choose, Draft, Figure, Option, World
from opfor.engine.games.level7.rules import attacks, core, dashboard
from opfor.engine.games.level7.rules.core import OVERSEER, rules
from opfor.engine.tactics.outcomes import MISS, REPORTED, reported_outcome

TAKE_IT = Option("done", label="let it come")

rules.note(
    "Dodge answers a commando's attack, and is paid for from what the pool kept. If you have already reported a hit, "
    "the overseer decides without knowing it, and you are asked whether it still stands.",
    STAND_IN,
)


class DodgeQuestion(Choose):
    def __init__(self, pieces: Sequence[str], attacker: Figure, target: Figure, melee: bool) -> None:
        options = [*(Option("use", (piece,)) for piece in pieces), TAKE_IT]
        super().__init__(f"dodge:{target.id}", OVERSEER, "Does it dodge?", options, default=TAKE_IT, step=core.DODGE)
        self.attacker, self.target, self.melee = attacker, target, melee


def attack_with_dodge(draft: Draft, attacker_id: str, target_id: str, melee: bool) -> None:
    def question(world: World) -> DodgeQuestion | None:
        attacker, target = world.standing(attacker_id), world.standing(target_id)
        pieces = dashboard.ready(world, dashboard.DODGE)
        if not (pieces and attacker and target and target.side == OVERSEER):
            return None
        return DodgeQuestion(pieces, attacker, target, melee)

    if (answer := draft.answer_to(question)) and answer.option != TAKE_IT:
        dashboard.use_on(draft, answer.option.args[0], target_id, answer)
        if reported_outcome(draft) not in ("", MISS):
            draft.set(REPORTED, ((attacker_id, target_id, attacks.ASK),))
    draft.then(attacks.attack, attacker_id, target_id, melee)
    draft.then(dashboard.lift, target_id)
