"""Doctors, Engineers, MediKits and GizmoKits."""

from collections.abc import Iterable

from opfor.engine.core import PUBLIC, Choose, Draft, Figure, World
from opfor.engine.games.infinity.rules import attacks, core, orders, pools, rolls, sight, states
from opfor.engine.games.infinity.rules.core import NO, UNCONSCIOUS, YES, rules
from opfor.engine.games.infinity.rules.hits import DEAD
from opfor.engine.games.infinity.rules.skills.skill import Task

TREAT, DOCTOR, ENGINEER, MEDIKIT, GIZMOKIT = "treat", "doctor", "engineer", "MediKit", "GizmoKit"
_FAULTS = core.IMMOBILIZED, core.IMMOBILIZED_B, core.ISOLATED, core.TARGETED

core.cite(
    "MediKit",
    "A MediKit, or for STR a GizmoKit, is used in contact or shot from afar. The patient then rolls PH, with the same "
    "results as a Doctor's roll.",
)


def _is_down(patient: Figure) -> bool:
    return UNCONSCIOUS in patient.marks or core.NO_INCAPACITATION in patient.marks


@rules.action
class Treat(Task):
    """In contact, itself or by a Servant, a Doctor revives a friend on a WIP roll, and a failure kills. An Engineer
    frees one from its states, or mends a wound of STR, and a failure to mend deals one. A Command Token rolls again
    for a Cube or Remote Presence. (N5: Doctor, Engineer)"""

    name, source, does, is_attack = TREAT, PUBLIC, "treats {target}", False
    help, by_servant, too_far = "revive, mend or free a friend", (DOCTOR, ENGINEER), "that is out of its reach"

    def means(self, world: World, figure: Figure, patient: Figure) -> list[str]:
        """The skills and kits with which a trooper could help a patient, the best first."""
        own, theirs = core.profile(world, self.doer(world, figure)), core.profile(world, patient)
        is_either = theirs["technorganic"] and UNCONSCIOUS in patient.marks
        is_sick = is_either or (not theirs.structure and _is_down(patient))
        is_broken = is_either or (theirs.structure and patient.wounds and core.DOGGED not in patient.marks)
        is_stunned, has_a_fault = core.STUNNED in patient.marks, not patient.marks.keys().isdisjoint(_FAULTS)
        kit = core.profile(world, figure).weapon
        found = {
            DOCTOR: own[DOCTOR] and (is_sick or (is_stunned and not theirs.structure)),
            ENGINEER: own[ENGINEER] and (is_broken or has_a_fault or (is_stunned and theirs.structure)),
            MEDIKIT: kit(MEDIKIT) and is_sick,
            GIZMOKIT: kit(GIZMOKIT) and is_broken,
        }
        return [means for means, helps in found.items() if helps]

    def is_for(self, world: World, figure: Figure) -> bool:
        return not self.unfit(world, self.doer(world, figure))

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        ailing = (f for f in world.on_board(figure.side) if f.marks or f.wounds) if self.is_for(world, figure) else ()
        return [friend.id for friend in ailing if self.means(world, figure, friend)]

    def unfit(self, world: World, figure: Figure) -> str | None:
        own = core.profile(world, figure)
        return (
            None
            if own[DOCTOR] or own[ENGINEER] or own.weapon(MEDIKIT) or own.weapon(GIZMOKIT)
            else "it can treat nobody"
        )

    def _touches(self, world: World, figure: Figure, patient: Figure) -> bool:
        return figure.id == patient.id or super().is_near(world, figure, patient)

    def _shot(self, world: World, figure: Figure, patient: Figure) -> tuple[str, int] | None:
        """The kit that can be shot at a patient, and the roll that it needs."""
        kits = (kit for name in self.means(world, figure, patient) if (kit := core.profile(world, figure).weapon(name)))
        lines = sight.lines_of_fire(world, figure, patient)
        shots = ((kit.name, attacks.shot(world, figure, patient, kit, line)) for kit in kits for line in lines)
        stunned = 3 * (core.STUNNED in figure.marks)  # which `rolls.check` takes off
        needs = ((name, shot.need + stunned) for name, shot in shots if shot)
        return max(needs, key=lambda found: found[1], default=None)

    def is_near(self, world: World, figure: Figure, thing: Figure) -> bool:
        is_free = not orders.engaged(world, thing)
        return is_free and (self._touches(world, figure, thing) or bool(self._shot(world, figure, thing)))

    def _need(self, world: World, figure: Figure, patient: Figure, means: str) -> int:
        if means in (MEDIKIT, GIZMOKIT):
            return core.profile(world, patient)["kit_ph"] or core.profile(world, patient).ph
        own = core.profile(world, self.doer(world, figure))
        return own.wip + own["treatment_bonus"]

    def chance(self, world: World, figure: Figure, thing: Figure) -> float:
        means = self.means(world, figure, thing)
        shot = None if self._touches(world, figure, thing) else self._shot(world, figure, thing)
        hits = min(1, max(0, shot[1]) / 20) if shot else 1
        return hits * min(1, self._need(world, figure, thing, shot[0] if shot else means[0]) / 20) if means else 0

    def resolve(self, draft: Draft, figure: Figure, target: str) -> None:
        patient = draft.figures[target]
        shot = None if self._touches(draft, figure, patient) else self._shot(draft, figure, patient)
        if shot and rolls.check(draft, figure, shot[1], f"to hit with its {shot[0]}"):
            return
        means = shot[0] if shot else self.means(draft, figure, patient)[0]
        is_for_a_wound = self._is_for_a_wound(draft, patient, means)
        if not self._passes(draft, figure, patient, means):
            kills = (DEAD,) * (means in (DOCTOR, MEDIKIT))
            if is_for_a_wound:
                states.inflict(draft, states.Harm(target, 1, "a failed treatment", "", kills))
        elif is_for_a_wound:
            heals_two = means == DOCTOR and core.profile(draft, self.doer(draft, figure))["heals_two"]
            states.heal(draft, patient, 2 if heals_two else 1)
        else:
            states.clear(draft, patient, core.STUNNED, *_FAULTS * (means == ENGINEER))

    def _is_for_a_wound(self, world: World, patient: Figure, means: str) -> bool:
        """False if the treatment is to cancel states. A patient that is down has its wound seen to first."""
        theirs = core.profile(world, patient)
        if means == ENGINEER and not (theirs.structure or theirs["technorganic"]):
            return False
        return _is_down(patient) or means == GIZMOKIT or patient.marks.keys().isdisjoint((*_FAULTS, core.STUNNED))

    def _passes(self, draft: Draft, figure: Figure, patient: Figure, means: str) -> bool:
        need, doer = self._need(draft, figure, patient, means), self.doer(draft, figure)
        theirs = core.profile(draft, patient)
        if means in (MEDIKIT, GIZMOKIT):
            return not rolls.check(draft, patient, need, f"PH for the {means}", counts=False)
        penalty = core.profile(draft, doer)["treatment_reroll"]
        if not rolls.check(draft, doer, need, means.title()) or (
            penalty and not rolls.check(draft, doer, need - penalty, "again")
        ):
            return True
        prompt = f"Spend a Command Token to roll again for {draft.who(patient)}?"
        question = Choose(f"reroll:{patient.id}", figure.side, prompt, [YES, NO], default=NO, step=core.CHOOSE)
        may_try_again = theirs.card.get("cube") if means == DOCTOR else theirs["remote_presence"]
        while may_try_again and not pools.why_no_token(draft, figure.side) and draft.ask(question) == YES:
            pools.spend_a_token(draft, figure.side, "to roll again")
            if not rolls.check(draft, doer, need, "again"):
                return True
        return False
