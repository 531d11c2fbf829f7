"""Who may react to an order, and with what."""

from opfor.engine.core import PUBLIC, Answer, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.rules import core, sight, skills
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.skills import DODGE, SHOOT, STRIKE, Skill
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.maps.table import parts

TURN, NOTHING, REACT = "turn", "done", "react"
"""A mission forbids `REACT` to deny a figure its ARO. The target is the active trooper's id."""
_WORDS = {SHOOT: "shoot", DODGE: "Dodge", STRIKE: "fight in close combat", TURN: "Change Facing", NOTHING: "do nothing"}

rules.note(
    "A trooper that sees the active one, or has it in its Zone of Control, gets one ARO, at the first chance. Without "
    "sight it can only Change Facing, on PH-3.",
    PUBLIC,
)


def choices(world: World, reactor: Figure, active: Figure) -> list[Option]:
    """The AROs that a reactor could declare now, if any."""
    points = skills.points_of(world, active)
    reach = world.setting("zone_of_control") + core.radius(world, reactor) + core.radius(world, active)
    sees = bool(sight.lines_to(world, reactor, active, points))
    near = any(parts.apart(reactor.location, at) <= reach for at in points)
    behind = near and not sight.in_arc(world, reactor, active.location, 0)
    verbs = [STRIKE] * core.in_contact(world, reactor, active)
    if sees and not skills.engaged(world, reactor) and skills.best_shot(world, reactor, active, aro=True):
        verbs.append(SHOOT)
    if reactor.side == NEUTRAL:
        return [Option(verb) for verb in verbs[:1]]
    verbs += [DODGE] if sees or verbs else [TURN] * behind
    found = [Option(verb, label=_WORDS[verb]) for verb in verbs]
    for do, action in actions_in(world).items() if sees or near else ():
        if isinstance(action, Skill) and action.as_aro:
            legal = (t for t in action.targets(world, reactor) if not why_not(world, reactor, do, t))
            found += [Option(do, (target,), label=action.words(world, reactor, target)) for target in legal]
    return found


class Reacting(Choose):
    def __init__(self, world: World, reactor: Figure, active: Figure, options: list[Option]) -> None:
        prompt = f"ARO against {world.who(active)}: what does {world.who(reactor)} do?"
        every = [*options, Option(NOTHING, label=_WORDS[NOTHING])]
        super().__init__(
            f"aro:{reactor.id}", reactor.side, prompt, every, default=every[0], figure=reactor.id, step=core.ARO
        )

    def about(self, option: Option) -> str:
        return ""

    def read(self, text: str) -> Option:
        """Read an ARO. The reactor's name may come first, as it does in an order."""
        words = [word for word in text.split() if word.lower() != self.figure]
        return super().read(NOTHING if text.strip().lower() in ("no", "none", "nothing") else " ".join(words) or text)


def declare_aros(draft: Draft) -> None:
    order = skills.current_order(draft)
    if not (active := draft.standing(order.figure)):
        return
    asked = {name for name, _, _ in order.aros}
    for reactor in (*core.troopers(draft, core.other(active.side)), *core.armed_neutrals(draft)):
        may_react = reactor.id not in asked and core.is_able(reactor) and not draft.ban(reactor, REACT, active.id)
        # On screen most troopers have no ARO, and a step for each of them would be wasted.
        if may_react and (sight.asks_close_calls(draft) or choices(draft, reactor, active)):
            draft.then(_declare, reactor.id)


def _declare(draft: Draft, reactor_id: str) -> None:
    def question(world: World) -> Reacting | None:
        reactor, active = world.standing(reactor_id), world.standing(skills.current_order(world).figure)
        options = choices(world, reactor, active) if reactor and active and core.is_able(reactor) else []
        return Reacting(world, reactor, active, options) if reactor and active and options else None

    order = skills.current_order(draft)
    if not ((reactor := draft.standing(reactor_id)) and (active := draft.standing(order.figure))):
        return
    sight.settle_sight(draft, reactor, active, [at for at in order.points if sight.in_arc(draft, reactor, at, 0.5)])
    if reactor.side == NEUTRAL:
        answer = next((Answer(option, NEUTRAL) for option in choices(draft, reactor, active)), None)
    else:
        answer = draft.answer_to(question)
    if answer and (option := answer.option):
        skills.set_current(draft, order._replace(aros=(*order.aros, (reactor_id, option.do, "".join(option.args)))))
        if option.do != NOTHING:
            words = (
                f"will {_WORDS[option.do]}"
                if option.do in _WORDS
                else actions_in(draft)[option.do].words(draft, reactor, option.args[0])
            )
            draft.emit(Noted(f"ARO: {draft.who(reactor)} {words}. {answer.why}".strip(), answer.source))
