"""The Apocalypse story: our stand-in chain of missions, or the owner's own, as the player reports them."""

from opfor.engine.content.mission import mission_of
from opfor.engine.core import PRINTED, RULING, STAND_IN, Choose, Draft, Figure, Mode, Option, Rules, World
from opfor.engine.core.events import Corrected, Event, Killed, Noted
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Counter
from opfor.engine.games.others.rules import actions, core, setting_up, summoning, track
from opfor.engine.games.others.rules.core import HEROES, OBJECTIVES, SINS
from opfor.engine.games.others.rules.spaces import WhichSpace
from opfor.engine.tactics import positions

mission = Rules() + track.rules

NUMBER = mission.track(Counter("task", label="Mission", low=1))
TO_CLEAR = mission.track(Counter("to-clear", label="Objectives to clear"))
TO_KILL = mission.track(Counter("to-kill", label="Monsters to kill"))
_NO_MORE = Option("done", label="that is all")
_ON_ANY_CITY = {"rifts": "nearest to the heroes' start, but not on it", "seals": "farthest from the heroes' start"}
"""Which Districts take our objectives in quick play."""

mission.note("Apocalypse starts on the board, and some monsters start dead.", PRINTED)
mission.note("Those are the story's figures that the board does not place.", STAND_IN)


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
        draft.then(_leave_the_spaces_to_the_sheet if draft.is_quick else _name_a_space)
        return
    task = draft.data.under(f"task.{number}")
    lay_out = _describe_the_objectives if draft.is_quick else _lay_the_objectives
    count, which = lay_out(draft, task["place"]) if task["place"] else (0, "")
    draft.set(TO_CLEAR, min(task["clear"], count))
    draft.set(TO_KILL, task["kills"])
    goals = [f"clear {draft[TO_CLEAR]} of {which}"] * bool(draft[TO_CLEAR])
    goals += [f"kill {task['kills']} monsters"] * bool(task["kills"])
    draft.emit(Noted(f"Mission {number}, {task['name']}: {' and '.join(goals) or 'nothing to do'}.", STAND_IN))
    if draft.is_quick:
        draft.set(core.UNMAPPED_OBJECTIVES, bool(draft[TO_CLEAR]))
        roll = f", and a Skill roll shows {task['eyes']} or more eyes" * bool(task["eyes"])
        if draft[TO_CLEAR]:
            draft.emit(
                Noted(f"A hero on an objective clears it with an action, if no monster is there{roll}.", STAND_IN)
            )
    draft.then(check_for_completion)


def _lay_the_objectives(draft: Draft, place: str) -> tuple[int, str]:
    """Return how many there are, and words for them. On a city with no Spaces marked for them, they go by the Nests."""
    draft.set(OBJECTIVES, spaces := core.marked(draft, place) or draft[core.NESTS])
    return len(spaces), f"the objectives at {', '.join(spaces)}"


def _describe_the_objectives(draft: Draft, place: str) -> tuple[int, str]:
    """In quick play, as many go on the player's city as on our first."""
    count = len(mission_of(draft).boards[0].places[place])
    return count, f"{count} objectives. Put them on the {count} Districts {_ON_ANY_CITY[place]} ({summoning.TIES})"


def _leave_the_spaces_to_the_sheet(draft: Draft) -> None:
    draft.set(core.UNMAPPED_OBJECTIVES, True)
    objective = "An objective is any Space that it sends the heroes to."
    draft.emit(Noted(f"Mission {draft[NUMBER]}: play it by your story sheet. {objective}"))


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


@mission.report("cleared", "An objective is cleared", when=lambda world: uses_stand_in_story(world) and world[TO_CLEAR])
def _report_an_objective(draft: Draft) -> None:
    draft.add(TO_CLEAR, -1)
    draft.emit(Noted(f"Take it off. That leaves {draft[TO_CLEAR]} to clear." * bool(draft[TO_CLEAR])))
    draft.then(check_for_completion)


def _ask_if_complete(draft: Draft) -> None:
    """Ask if the mission is complete. It is asked now, since the track may advance before the Reaction."""
    yes, no = Option("yes", label="yes"), Option("no", label="not yet")

    def question(world: World) -> Choose:
        return Choose("complete", HEROES, f"Is mission {world[NUMBER]} complete?", [yes, no], default=yes)

    if draft.ask(question) == yes:
        draft.then(_ask_if_last)


@mission.report("complete", "The mission is complete", when=lambda world: not uses_stand_in_story(world))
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
        if not ((draft[TO_CLEAR] and core.has_objectives(draft)) or prey):
            _complete(draft, not draft.data.under(f"task.{draft[NUMBER] + 1}"))


def _complete(draft: Draft, last: bool) -> None:
    if last:
        draft.finish(HEROES, "The last mission is complete.")
    are_left = bool(draft[OBJECTIVES]) or (draft[core.UNMAPPED_OBJECTIVES] and uses_stand_in_story(draft))
    draft.emit(Noted(f"Mission {draft[NUMBER]} is complete.{' Take its objectives off.' * are_left}"))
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
