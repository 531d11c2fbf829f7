"""The Apocalypse story: our stand-in chain of missions, or the owner's own, as the player reports them."""

from opfor.engine.core import RULING, STAND_IN, Choose, Draft, Figure, Mode, Option, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Counter
from opfor.engine.games.others.rules import actions, core, setting_up, track
from opfor.engine.games.others.rules.core import HEROES, OBJECTIVES, SINS
from opfor.engine.games.others.rules.spaces import WhichSpace
from opfor.engine.tactics import positions

mission = Rules() + track.rules

NUMBER = mission.track(Counter("task", label="Mission", low=1))
TO_CLEAR = mission.track(Counter("to-clear", label="Objectives to clear"))
TO_KILL = mission.track(Counter("to-kill", label="Monsters to kill"))
_NO_MORE = Option("done", label="that is all")


def uses_stand_in_story(world: World) -> bool:
    return bool(world.setting("story") == "ours")


@mission.at(SET_UP, source=STAND_IN)
def the_story_begins(draft: Draft) -> None:
    """The story's own missions are not in the book. Play our chain of three or, at the table, those on your story
    sheet: name the Spaces that matter, and say when each mission is complete."""
    _choose_the_story(draft)
    draft.then(_begin, 1)


def _choose_the_story(draft: Draft) -> None:
    if draft.setup.mode.at_table:
        stories = {"ours": "our stand-in chain of three", "mine": "those on your story sheet"}
        likeliest_first = dict(reversed(stories.items())) if uses_own_box(draft) else stories
        setting_up.ask_for_this_game(draft, "story", "Whose missions?", likeliest_first)
        if uses_stand_in_story(draft) and uses_own_box(draft):
            draft.keep(*(key for key in draft.data.facts if key.startswith("task.")))


def _begin(draft: Draft, number: int) -> None:
    draft.set(NUMBER, number)
    draft.set(OBJECTIVES, ())
    if not uses_stand_in_story(draft):
        draft.then(_name_a_space)
        return
    task = draft.data.under(f"task.{number}")
    # On an owner's city with no Spaces marked for it, a mission goes by the Nests.
    draft.set(OBJECTIVES, (core.marked(draft, task["place"]) or draft[core.NESTS]) if task["place"] else ())
    draft.set(TO_CLEAR, min(task["clear"], len(draft[OBJECTIVES])))
    draft.set(TO_KILL, task["kills"])
    goals = [f"clear {draft[TO_CLEAR]} of the objectives at {', '.join(draft[OBJECTIVES])}"] * bool(draft[TO_CLEAR])
    goals += [f"kill {task['kills']} monsters"] * bool(task["kills"])
    draft.emit(Noted(f"Mission {number}, {task['name']}: {' and '.join(goals) or 'nothing to do'}.", STAND_IN))
    draft.then(check_for_completion)


def _name_a_space(draft: Draft) -> None:
    def question(world: World) -> Choose:
        spaces = [space for space in core.city(world).zones if space not in world[OBJECTIVES]]
        asked = "does another Space matter" if world[OBJECTIVES] else "which Spaces do the heroes need to reach"
        return WhichSpace(world, "objective", f"Mission {world[NUMBER]}: {asked}?", "at", spaces, _NO_MORE, True)

    named = draft.ask(question).args
    draft.append(OBJECTIVES, *named)
    if len(named) == 1:  # a touch screen gives them one at a time
        draft.then(_name_a_space)


@mission.action
class Work(actions.HeroAction):
    """In our chain, a hero's action clears an objective if no monster is there."""

    name, source, help = "work", STAND_IN, "work on the objective in its Space; in your own story, it is then cleared"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        at_objective = figure.at in world[OBJECTIVES]
        return super().impossible(world, figure, target) or (None if at_objective else "no objective is here")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return "a monster is there" if uses_stand_in_story(world) and core.monsters_at(world, figure.at) else None

    def words(self, world: World, figure: Figure, target: str) -> str:
        return "works on the objective" if uses_stand_in_story(world) else "clears the objective"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        need = draft.data.under(f"task.{draft[NUMBER]}").get("eyes", 0)
        if (
            not (uses_stand_in_story(draft) and need)
            or actions.skill_roll(draft, figure, "the objective", need) >= need
        ):
            draft.take(OBJECTIVES, figure.location)
            draft.set(TO_CLEAR, max(0, draft[TO_CLEAR] - 1))
            draft.emit(Noted(f"The objective at {figure.at} is cleared."))
            draft.then(check_for_completion if uses_stand_in_story(draft) or draft[OBJECTIVES] else _ask_if_complete)


def _ask_if_complete(draft: Draft) -> None:
    """Ask if the mission is complete. It is asked now, since the track may advance before the Reaction."""
    yes, no = Option("yes", label="yes"), Option("no", label="not yet")

    def question(world: World) -> Choose:
        return Choose("complete", HEROES, f"Is mission {world[NUMBER]} complete?", [yes, no], default=yes)

    if draft.ask(question) == yes:
        draft.then(_ask_if_last)


def _ask_if_last(draft: Draft) -> None:
    more, last = Option("no", label="another follows"), Option("yes", label="the heroes win")
    question = Choose("last mission", HEROES, "Was that the story's last mission?", [last, more], default=more)
    _complete(draft, draft.ask(question) == last)


@mission.action
class Complete(actions.HeroAction):
    name, source, free, report = "complete", STAND_IN, True, True
    help = "in your own story, report that the mission is complete; it takes no turn"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return "OpFor keeps track of our chain by itself" if uses_stand_in_story(world) else None

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"completes mission {world[NUMBER]}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.then(_ask_if_last)


@mission.on(
    Killed, source=STAND_IN, when=lambda world, killed: world[TO_KILL] and world.figures[killed.figure].side == SINS
)
def _count_the_kill(draft: Draft, killed: Killed) -> None:
    draft.set(TO_KILL, max(0, draft[TO_KILL] - 1))
    check_for_completion(draft)


@mission.on(Corrected, source=STAND_IN, when=lambda world, _: world.turn)
def check_for_completion(draft: Draft, event: Event | None = None) -> None:
    """In our chain, a mission for kills is also complete once Apocalypse is the only monster on the board."""
    if uses_stand_in_story(draft) and draft.setup.mode is not Mode.POSITION:
        prey = draft[TO_KILL] and any(monster.type != core.APOCALYPSE for monster in draft.on_board(SINS))
        if not ((draft[TO_CLEAR] and draft[OBJECTIVES]) or prey):
            _complete(draft, not draft.data.under(f"task.{draft[NUMBER] + 1}"))


def _complete(draft: Draft, last: bool) -> None:
    if last:
        draft.finish(HEROES, "The last mission is complete.")
    draft.emit(Noted(f"Mission {draft[NUMBER]} is complete.{' Take its objectives off.' * bool(draft[OBJECTIVES])}"))
    if draft.setting("missions_advance"):
        track.advance(draft)
    _begin(draft, draft[NUMBER] + 1)


# Playing on from a position


@mission.at(positions.CATCH_UP, source=RULING)
def _take_up_the_story(draft: Draft) -> None:
    _choose_the_story(draft)
    draft.set(NUMBER, draft[NUMBER] or 1)
    if uses_stand_in_story(draft) and not draft.data.under(f"task.{draft[NUMBER]}"):
        draft.set(NUMBER, len(draft.data.entries("task")))
    if not any(tracker.name in draft.values for tracker in (OBJECTIVES, TO_CLEAR, TO_KILL)):
        draft.then(_begin, draft[NUMBER])
    elif uses_stand_in_story(draft) and not (draft[TO_CLEAR] or draft[TO_KILL]):
        draft.set(TO_CLEAR, len(draft[OBJECTIVES]))
        if not draft[OBJECTIVES]:
            draft.then(_begin, draft[NUMBER])
