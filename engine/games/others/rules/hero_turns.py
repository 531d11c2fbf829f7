"""A round: heroes take turns in any order, and the Sins player may answer each."""

from collections.abc import Mapping

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Draft, Figure, Option, World
from opfor.engine.core.events import Noted, Warned
from opfor.engine.core.rules import TURN_END, TURN_START
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.others.rules import actions, core, quick, reactions, sin_cards, spaces
from opfor.engine.games.others.rules.actions import ACTION_TAKEN, STEPS_TAKEN
from opfor.engine.games.others.rules.core import ACTED, EXTRA_TURNS, HEROES, TURNS_USED, rules
from opfor.engine.tactics.actions import actions_in, why_not
from opfor.engine.tactics.commands import Commands
from opfor.engine.tactics.executor import activate_for
from opfor.engine.tactics.orders import unpacked
from opfor.maps.errors import InputError

END_TURN, END_ROUND = Option("end", label="end the turn"), Option("end", label="end the round")

rules.note("Each hero has two Turn tokens a round, and the heroes spend them in any order.", STAND_IN)
rules.note("The round is over once the Turn tokens are gone, and nobody wants an Extra Turn.", PUBLIC)


class HeroTurn(Commands):
    """The heroes' next command. Any hero with a token may begin a turn, which ends when it has nothing left to do."""

    def __init__(self, world: World) -> None:
        heroes, self.acting = world.on_board(HEROES), core.actor(world)
        due = sorted((hero for hero in heroes if core.turns_left(world, hero)), key=lambda hero: hero.mark(TURNS_USED))
        able = [*due, *(hero for hero in heroes if hero not in due and EXTRA_TURNS in hero.marks)]
        super().__init__("hero turn", HEROES, world, self.acting.id if self.acting else "")
        self.team = [self.acting] if self.acting else heroes if self.at_table else able
        self.figure = self.last
        if self.acting or not due:
            self.finish = END_TURN if self.acting else END_ROUND
        else:
            self.finish = Option("pass", (due[0].id,), label=f"{world.title(due[0])} passes")

    @property
    def prompt(self) -> str:
        if self.acting:
            return f"{self.world.title(self.acting)}'s turn: {self.left(self.acting)}. Type 'end' when it is over."
        if not self.world.on_board(HEROES):
            return "No hero is on the board. Bring one back with 'put', end the round with 'end', or give the 'result'."
        listed = "; ".join(f"{self.world.title(hero)} {self.left(hero)}" for hero in self.team)
        hint = " Type 'end' to end the round." if self.finish == END_ROUND else ""
        return f"Whose turn, and what do they do? {listed}.{hint}"

    def left(self, figure: Figure) -> str:
        if self.acting:
            steps = actions.steps_left(self.world)
            left = [f"{steps} to move"] * bool(steps) + ["an action"] * (not self.world[ACTION_TAKEN])
            return ", ".join(left) or "only its City Action is left"
        turns, extra = core.turns_left(self.world, figure), figure.mark(EXTRA_TURNS)
        return f"{turns}{f'+{extra}' * bool(extra)} turn{'s' * (turns + extra != 1)}"

    def can_act(self, figure: Figure) -> bool:
        return figure in self.team

    def reach(self, figure_id: str) -> Mapping[str, str]:
        world, hero = self.world, self.world.figures[figure_id]
        spaces = (space for space in core.within(world, hero.location, actions.steps_left(world)) if space != hero.at)
        tolls = {s: actions.toll(world, hero, actions.paths(world, hero, s)[0], world[STEPS_TAKEN]) for s in spaces}
        return {space: "!" if toll.weight else "" for space, toll in tolls.items()}

    def read(self, text: str) -> Option:
        reserved = [*self.verbs, "end", *(word for f in self.world.figures.values() for word in (f.id, f.card))]
        text = spaces.replace_district_names(self.world, text, reserved)
        words = text.lower().replace(";", " ").split()
        if words[:1] == ["end"] and self.finish.do != "end":
            raise InputError(f"no turn is under way. To skip one, type: {self.finish.name}")
        if words == [self.finish.do]:
            return self.finish
        if len(words) == 1 and self.team and _is_a_report(self.world, words[0]):
            text = f"{text} {self.team[0].id}"
        zones = {space.lower() for space in core.city(self.world).zones}
        if len(words) > 2 and words[0] not in self.verbs and words[1] in zones and words[2] in self.verbs:
            raise InputError(f"one thing at a time. Type '{words[0]} {words[1].upper()}', and then '{words[2]}'.")
        return super().read(text)

    def excuse(self, figure: Figure) -> str:
        if self.acting and not figure.gone:
            return f"must wait for {self.world.title(self.acting)}. Type 'end' if that turn is over"
        return super().excuse(figure) if figure.gone else "has no turn left"


def _is_a_report(world: World, do: str) -> bool:
    action = actions_in(world).get(do)
    return isinstance(action, actions.HeroAction) and action.report


@rules.at(TURN_START, source=STAND_IN)
def tokens_are_restored(draft: Draft) -> None:
    """As a round starts, the Sins player takes a Reaction token for each hero on the board."""
    draft.set(core.REACTIONS, len(draft.on_board(HEROES)) * draft.setting("reactions_each"))


def play_round(draft: Draft) -> None:
    draft.set(PHASE, HEROES)
    draft.then(quick.play_round if draft.is_quick else _ask)


def _ask(draft: Draft) -> None:
    if draft[ACTED] and not ((hero := core.actor(draft)) and _has_more_to_do(draft, hero)):
        _end_turn(draft)
        return
    heroes = draft.on_board(HEROES)
    if heroes and not draft[ACTED] and not any(core.turns_left(draft, h) or h.mark(EXTRA_TURNS) for h in heroes):
        return
    if (answer := draft.answer_to(HeroTurn)) is None or answer.option.do == "end":
        if draft[ACTED]:
            _end_turn(draft)
        return
    hero, (acts, _) = draft.figures[answer.option.args[0]], unpacked(answer.option)
    if not draft[ACTED] and not all(_is_a_report(draft, do) for do, _ in acts):
        _begin_turn(draft, hero)
    activate_for(draft, answer)
    draft.then(_end_turn if acts[-1][0] == "pass" else _ask)


def _has_more_to_do(world: World, hero: Figure) -> bool:
    return bool(actions.steps_left(world) or not world[ACTION_TAKEN] or not why_not(world, hero, "city"))


def _begin_turn(draft: Draft, hero: Figure) -> None:
    draft.set(ACTED, (hero.id,))
    if core.turns_left(draft, hero):
        draft.mark(hero.id, **{TURNS_USED: hero.mark(TURNS_USED) + 1})
    elif EXTRA_TURNS in hero.marks:
        draft.mark(hero.id, **{EXTRA_TURNS: hero.mark(EXTRA_TURNS) - 1})
    else:
        draft.emit(Warned(f"By our count {draft.who(hero)} had no turn left. Going by the table."))


def _end_turn(draft: Draft) -> None:
    draft.set(STEPS_TAKEN, 0)
    draft.set(ACTION_TAKEN, False)
    draft.then(reactions.answer_the_turn)
    draft.then(_ask)


@rules.at(TURN_END, source=PRINTED)
def the_slots_are_cleared(draft: Draft) -> None:
    """The Districts' City Action slots are cleared as the round ends."""
    if draft.is_quick or draft[core.USED] or draft[core.DOMINATED]:
        marks = "Marks and " * (not core.is_base_story(draft))
        draft.emit(Noted(f"Take the {marks}City Action tokens off the Districts."))
    for tokens in (core.USED, core.DOMINATED):
        draft.set(tokens, ())
    draft.set(core.DOMINATES, 0)
    draft.set(core.REACTIONS, 0)
    draft.set(sin_cards.POWER_USED, False)
    draft.set(PHASE, "")
    for hero in draft.on_board(HEROES):
        draft.mark(hero.id, **dict.fromkeys((TURNS_USED, core.CITY_USED, core.NO_HEALING), 0))
    draft.then(sin_cards.draw, draft.setting("cards_each_round"))
