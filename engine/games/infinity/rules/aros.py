"""Who may react to an order, and with what."""

from collections.abc import Iterator

from opfor.engine.core import Answer, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Reacted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.games.infinity.rules import (
    alerts,
    core,
    deployables,
    hacking,
    orders,
    reminders,
    roster,
    sight,
    states,
)
from opfor.engine.games.infinity.rules.orders import (
    DISCOVER,
    DODGE,
    HACK,
    NOTHING,
    RESET,
    SHOOT,
    STRIKE,
    THROW,
    WAIT,
    Deed,
)
from opfor.engine.games.infinity.rules.skills import movement, secrecy
from opfor.engine.games.infinity.rules.skills.fighting import Attack
from opfor.engine.games.infinity.rules.skills.skill import Skill, attempts_of, skill_named, why_illegal
from opfor.engine.tactics import overruling
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.orders import trying
from opfor.maps.errors import InputError
from opfor.maps.names import slug

REACT = "react"
"""A mission forbids this to deny a figure its ARO. The target is the active trooper's id."""
AMBUSH, STAY_HIDDEN = Option("appear", label="appear, and declare an ARO"), Option(NOTHING, label="stay hidden")
_USUAL = STRIKE, SHOOT, HACK, DISCOVER, DODGE, RESET
_OTHER_WORDS = {"no": NOTHING, "none": NOTHING, "nothing": NOTHING, "turn": DODGE, "delay": WAIT}

core.cite(
    "ARO: Automatic Reaction Order",
    "A trooper gets one ARO, at the first chance, if it sees an active trooper, has one in its Zone of Control or "
    "Hacking Area, or is under its template or Comms Attack. It may declare an attack in case the second skill brings "
    "the target into reach. Stealth hides mere movement from those who do not see it.",
)


def _is_quiet(world: World, active: Figure, reactor: Figure) -> bool:
    order = orders.current(world)
    return not (order.deed_of(active.id) or order.is_a_long_move) and movement.is_stealthy(world, active, reactor)


def _is_affected(world: World, reactor: Figure, active: Figure) -> bool:
    deed = orders.current(world).deed_of(active.id)
    made = attempts_of(world, deed) if deed and isinstance(skill_named(world, deed.do), Attack) else ()
    return any(
        attack.affects(reactor.id) and (attack.placing or attack.is_comms or attack.do == STRIKE) for attack in made
    )


def is_provoked(world: World, reactor: Figure, active: Figure) -> bool:
    if world.ban(reactor, REACT, active.id) or orders.current(world).unnoticed:
        return False
    if not _is_quiet(world, active, reactor):
        hacks = (
            core.profile(world, reactor).programs and hacking.firewall_on_the_way(world, reactor, active) is not None
        )
        if hacks or core.in_zone_of_control(world, reactor, active, orders.points_of(world, active)):
            return True
    return bool(sight.lines_of_fire(world, reactor, active)) or _is_affected(world, reactor, active)


def _attacks(world: World, reactor: Figure, active: Figure) -> Iterator[Deed]:
    """Each attack that a reactor could declare, its best weapon first. A shot may be in hope of the second skill."""
    order = orders.current(world)
    may_come_nearer = not order.is_complete and core.gap(world, reactor, active) <= 8
    for skill in (skill_named(world, do) for do in (STRIKE, SHOOT, HACK)):
        assert isinstance(skill, Attack)
        deed = Deed(reactor.id, skill.name, active.id)
        if not skill.is_for(world, reactor) or skill.hindrance(world, reactor) or world.ban(reactor, *deed[1:3]):
            continue
        if skill.name == STRIKE and _a_friend_strikes(world, reactor, active):
            continue
        weapons = [attack.weapon.id for attack in skill.choices(world, reactor, deed) if attack.weapon]
        if len(weapons) > 1:
            best = skill.completed(world, reactor, deed).weapon
            yield from (deed._replace(weapon=weapon) for weapon in dict.fromkeys((best, *weapons)))
        elif weapons or (may_come_nearer and skill.name == SHOOT):
            yield deed


def _a_friend_strikes(world: World, reactor: Figure, active: Figure) -> bool:
    """Of several in one close combat only one attacks, and the others add to its Burst."""
    blows = (deed for deed in orders.current(world).reactions if (deed.do, deed.target) == (STRIKE, active.id))
    return any(world.figures[blow.figure].side == reactor.side for blow in blows)


def choices(world: World, reactor: Figure) -> list[Deed]:
    """The AROs that a reactor could declare now, if any."""
    order = orders.current(world)
    actives = [active for active in orders.active_troopers(world) if is_provoked(world, reactor, active)]
    if order.deed_of(reactor.id):  # it has delayed
        actives = [active for active in actives if not core.is_marker(active)]
    found = [deed for active in actives if not core.is_marker(active) for deed in _attacks(world, reactor, active)]
    if not actives or reactor.side == NEUTRAL or core.profile(world, reactor).is_deployable:
        return [deed for deed in found if attempts_of(world, deed)][:1]
    others = [Deed(reactor.id, DISCOVER, active.id) for active in actives if core.is_marker(active)]
    others.append(Deed(reactor.id, DODGE))
    is_ailing = not reactor.marks.keys().isdisjoint((core.IMMOBILIZED_B, core.ISOLATED, core.TARGETED))
    threats = (core.profile(world, active) for active in actives if not core.is_marker(active))
    if is_ailing or any(own["guided"] or any("Comms Attack" in w.traits for w in own.weapons) for own in threats):
        others.append(Deed(reactor.id, RESET))
    models = [active for active in actives if not core.is_marker(active)]
    others += _other_skills(world, reactor, models) if models else [Deed(reactor.id, alerts.LOOK_OUT)]
    waits = [Deed(reactor.id, WAIT)] * (len(models) < len(actives) and not order.is_complete)
    found += [*waits, *(deed for deed in others if not why_illegal(world, deed))]
    shared = _partners_skill(world, reactor)
    return [deed for deed in found if shared in ("", deed.do) and not overruling.is_refused_reaction(world, *deed[:3])]


def _other_skills(world: World, reactor: Figure, models: list[Figure]) -> Iterator[Deed]:
    """The AROs that are neither attacks nor defences: tasks, smoke, mines, Reload and the like."""
    for skill in actions_in(world).values():
        if not (isinstance(skill, Skill) and skill.as_aro) or skill.name in _USUAL or not skill.is_for(world, reactor):
            continue
        if skill.aim != "square" or any(sight.lines_of_fire(world, reactor, model) for model in models):
            targets = list(skill.targets(world, reactor)) if skill.aim else [""]
            yield from (Deed(reactor.id, skill.name, at) for at in (targets[:1] if skill.name == THROW else targets))


def _partners_skill(world: World, reactor: Figure) -> str:
    """The ARO that a trooper's Controller or Peripheral has declared, which its own must match, or ""."""
    master = orders.controller(world, reactor) or reactor
    for deed in (deed for deed in orders.current(world).reactions if deed.do not in (NOTHING, WAIT)):
        other = world.figures[deed.figure]
        if (orders.controller(world, other) or other).id == master.id:
            return deed.do
    return ""


class Reacting(Choose):
    """The question of an ARO. An answer is a skill, and its target and weapon where there is a choice."""

    is_reaction = True

    def __init__(self, world: World, reactor: Figure, deeds: list[Deed]) -> None:
        self.world, self.reactor, actives = world, reactor, orders.active_troopers(world)
        self.only = actives[0].id if len(actives) == 1 else ""
        self.deeds = {self._option(deed): deed for deed in (*deeds, Deed(reactor.id, NOTHING))}
        leader = world.who(actives[0]) + " and the others" * (len(actives) > 1)
        prompt, options = f"ARO against {leader}: what does {world.who(reactor)} do?", list(self.deeds)
        # That a Marker is asked at all shows that it is no mine.
        super().__init__(
            f"aro:{reactor.id}",
            reactor.side,
            prompt,
            options,
            default=options[0],
            figure=reactor.id,
            secret=core.is_marker(reactor),
            step=core.ARO,
        )

    def _option(self, deed: Deed) -> Option:
        label = {NOTHING: "do nothing", WAIT: "wait for its second skill"}.get(deed.do) or _in_words(self.world, deed)
        target = "" if deed.target == self.only else deed.target
        return Option(deed.do, tuple(filter(None, (target, deed.weapon))), label=label)

    def about(self, option: Option) -> str:
        return ""

    def deed_for(self, option: Option) -> Deed:
        """The deed that an answer means. Besides the options, an attack may leave out its weapon, smoke and mines may
        go on any point, and anyone may Reset."""
        for offered, deed in self.deeds.items():
            if option.do == offered.do and option.args == offered.args[: len(option.args)]:
                return self.deeds.get(option, deed)
        if option == Option(RESET):
            return Deed(self.figure, RESET)
        if option.args and self.world.board.has(option.args[0]) and any(old.do == option.do for old in self.deeds):
            return Deed(self.figure, option.do, option.args[0], "".join(option.args[1:2]))
        raise InputError(f"{option.name!r} is not one of the options.")

    def check(self, option: Option, *, reported: bool = False) -> None:
        deed = self.deed_for(option)
        is_taken_as_said = deed in self.deeds.values() or (reported and self.world.setup.mode.at_table)
        if not is_taken_as_said and (reason := why_illegal(self.world, deed)):
            raise InputError(f"{self.world.who(self.reactor)} cannot {option.do}: {reason}.")

    def read(self, text: str) -> Option:
        """Read an ARO. The reactor's name may come first, as it does in an order."""
        words = [word for word in text.lower().split() if word not in (self.figure, self.only, "with", "at")]
        words[:1] = [_OTHER_WORDS.get(word, word) for word in words[:1]]
        if len(words) > 1 and "," in words[1]:
            self.check(option := Option(words[0], (self.world.board.locate(words[1]), *words[2:3])), reported=True)
            return option
        if words == [RESET]:
            self.check(Option(RESET), reported=True)
            return Option(RESET)
        # Where the words fit several weapons or modes, the first is the best.
        fitting = (option for option in self.options if words and _begins_with(option, words))
        return next(fitting, None) or super().read(" ".join(words) or text)


def _begins_with(option: Option, words: list[str]) -> bool:
    typed = slug(" ".join(words))
    return slug(option.name) == typed or slug(option.name).startswith(f"{typed}-")


def _in_words(world: World, deed: Deed) -> str:
    """A deed as a thing to do: "shoot at Fusilier B3"."""
    words = skill_named(world, deed.do).deed_in_words(world, world.figures[deed.figure], deed)
    return words.replace("tries to", "try to") if words.startswith("tries") else trying(words).removeprefix("tries to ")


def _may_react(world: World, figure: Figure) -> bool:
    deed = orders.current(world).deed_of(figure.id)
    is_awake = bool(figure.at) and core.UNCONSCIOUS not in figure.marks and not orders.is_disconnected(world, figure)
    has_passed = figure.side in core.SIDES and figure.id in world[orders.PASSED[figure.side]]
    return is_awake and not has_passed and (not deed or deed.do == WAIT)


def declare_aros(draft: Draft) -> None:
    if not (actives := orders.active_troopers(draft)):
        return
    side = core.other(actives[0].side)
    turrets = (figure for figure in core.deployables(draft, side) if core.profile(draft, figure).ranged)
    for reactor in (*core.troopers(draft, side), *turrets, *core.armed_neutrals(draft)):
        # On screen most troopers have no ARO, and a step for each of them would be wasted.
        if _may_react(draft, reactor) and (
            sight.asks_close_calls(draft) or any(is_provoked(draft, reactor, a) for a in actives)
        ):
            draft.then(_declare, reactor.id)
    if roster.waiting(draft, side, roster.HIDDEN):
        draft.then(_spring_ambushes, side)
    if core.deployables(draft):
        draft.then(deployables.set_off)


def _spring_ambushes(draft: Draft, side: str) -> None:
    for key, card in roster.waiting(draft, side, roster.HIDDEN).items():
        world, figure = roster.supposing(draft, side, key, card["at"])
        deeds = [] if key in draft[orders.PASSED[side]] else choices(world, figure)
        if any(attempts_of(world, deed) for deed in deeds if deed.do in (SHOOT, STRIKE, HACK)):
            prompt = f"{card['name']}, hidden at {card['at']}, could react. Does it?"
            question = Choose(
                f"ambush:{key}", side, prompt, [AMBUSH, STAY_HIDDEN], default=STAY_HIDDEN, secret=True, step=core.CHOOSE
            )
            if draft.ask(question) == AMBUSH:
                draft.then(_declare, secrecy.show_a_hidden_trooper(draft, side, key).id)
            else:
                draft.append(orders.PASSED[side], key)


def _declare(draft: Draft, reactor_id: str) -> None:
    def question(world: World) -> Reacting | None:
        reactor = world.standing(reactor_id)
        deeds = choices(world, reactor) if reactor and _may_react(world, reactor) else []
        return Reacting(world, reactor, deeds) if reactor and deeds else None

    if not (reactor := draft.standing(reactor_id)):
        return
    # A question about what the opponent's Marker sees would show that it is no mine.
    for active in (
        () if core.is_marker(reactor) and reactor.side == draft.setup.info.opponent else orders.active_troopers(draft)
    ):
        faced = [at for at in orders.points_of(draft, active) if sight.in_arc(draft, reactor, at, 0.5)]
        sight.settle_sight(draft, reactor, active, faced)
    if reactor.side == NEUTRAL or core.profile(draft, reactor).is_deployable:
        answer = Answer(asked.options[0], NEUTRAL) if (asked := question(draft)) else None
    else:
        answer = draft.answer_to(question)
    if answer and (asked := question(draft)):
        _react(draft, draft.figures[reactor_id], asked.deed_for(answer.option), answer)


def _react(draft: Draft, reactor: Figure, deed: Deed, answer: Answer) -> None:
    overruling.reaction_is_given(draft, reactor)
    if deed.do == NOTHING and core.is_marker(reactor) and reactor.side in core.SIDES:
        draft.append(orders.PASSED[reactor.side], reactor.id)
        return
    if deed.do in (NOTHING, WAIT):
        orders.declare(draft, deed)
        return
    reactor, skill = roster.reveal(draft, reactor.id), skill_named(draft, deed.do)
    orders.declare(draft, deed := skill.completed(draft, reactor, deed))
    words = f"ARO: {draft.who(reactor)} will {_in_words(draft, deed)}.".replace("!.", "!")
    draft.emit(Reacted(f"{words} {answer.why}".strip(), answer.source, reactor.id, deed.do, deed.target))
    if not deed.weapon.endswith("suppressive-fire"):
        states.clear(draft, reactor, core.SUPPRESSIVE)
    reminders.remind(draft, reactor, reminders.ACTING)
