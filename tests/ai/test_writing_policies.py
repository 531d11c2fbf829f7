"""What someone who writes a policy starts from: options' parts, routes, the starters and the manual's example."""

import re

import pytest

from opfor.ai import Choice, Policy
from opfor.ai.loading import seat_for
from opfor.ai.playbook import standard_policy
from opfor.ai.starters import python_starter, tree_starter
from opfor.app.service.autoplay import AutoPlayer, seats_for
from opfor.engine import Option
from opfor.engine.content.catalogue import find_mission, missions
from opfor.engine.core.events import Acted
from opfor.engine.core.state import Recorder
from opfor.engine.tactics.commands import Commands
from support.effort import FULL, only_in_full, set_up
from support.paths import ROOT
from support.playing import run
from support.stage import Stage

ONE_OF_EACH = ["guns-of-gibraltar", "getting-over-the-rainbow", "dawn-of-a-new-horror", "apocalypse", "annihilation"]
EVERY = [mission.id for mission in missions()]


class Until(AutoPlayer):
    """Plays until `done()`, and raises at a policy's first fault."""

    def __init__(self, seats, done):
        super().__init__(seats, seed=1)
        self.done = done

    def answer(self, question, draft):
        return None if self.done() else super().answer(question, draft)


def test_an_option_gives_its_parts():
    option = Option.named("boost g1 charge; move g1 G9; attack g1 leader")
    assert [part.name for part in option.parts] == ["boost g1 charge", "move g1 G9", "attack g1 leader"]
    assert (option.figure, option.target, option.part("move").target) == ("g1", "leader", "G9")
    assert option.part("shoot", "attack") == Option("attack", ("g1", "leader"))
    assert option.part("shoot") is None
    assert Option.chain(option.parts) == option
    assert (option.do, option.args) == ("boost", ("g1", "charge"))


def test_an_option_that_names_nothing_has_no_figure_or_target():
    done, stand = Option("done"), Option.named("move z1 B2; stand z1")
    assert (done.parts, done.figure, done.target) == ((done,), None, None)
    assert (stand.figure, stand.target) == ("z1", None)


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_the_manuals_policy_attacks_in_every_game(name):
    """The attack must be the policy's own answer, and the rules must then carry it out."""
    page, mission = (ROOT / "docs" / "policies.md").read_text(encoding="utf-8"), find_mission(name)
    source, side = re.search(r"```python\n(# hunter.py\n.*?)```", page, re.DOTALL)[1], mission.info.opponent
    ordered, made = [], []

    class Watcher(Recorder):
        def given(self, question, given):
            if given.by == "policy:hunter.py" and "wounded" in given.why:
                ordered.append(given.option.name.split("; ")[-1].split()[:3])

        def stepped(self, step, before, after, events):
            acts = ([event.do, event.figure, event.target] for event in events if isinstance(event, Acted))
            made.extend(act for act in acts if act in ordered)

    seats = seats_for(mission, {}) | {side: seat_for("hunter.py", mission, side, source)}
    world = Until(seats, lambda: made).play_game(set_up(mission), Watcher())
    _, attacker, victim = made[0]
    assert (world.figures[attacker].side, world.figures[victim].side) == (side, mission.info.player)


@pytest.mark.parametrize("name", EVERY if FULL else ["apocalypse", "dawn-of-a-new-horror", "annihilation"])
def test_a_route_for_the_figure_being_ordered_is_legal_or_none(name):
    mission, routes = find_mission(name), []

    class Router(Policy):
        def choose(self, view, question):
            team = question.team[:1] if isinstance(question, Commands) else []
            for figure in filter(None, [view.figure, *team]):
                assert view.route(figure, []) is None
                if figure.side == view.side and view.enemies:
                    routes.append(route := view.route(figure, view.enemies[0]))
                    if route:
                        question.check(route)

    seats = seats_for(mission, {side: Router() for side in (mission.info.player, mission.info.opponent)})
    Until(seats, lambda: not FULL and len(routes) > 60).play_game(set_up(mission))
    assert any(routes)


def test_a_route_does_not_spin_a_model_that_has_just_turned_for_free():
    stage = Stage("killing-jar", figures=["a1 ape-grunt T6 E", "z1 drohne U6 E"])
    drohne, prey = stage.world.figures["z1"], stage.world.figures["a1"]
    route = find_mission("killing-jar").game.route
    assert {part.do for part in route(stage.world, drohne, [prey.at]).parts} == {"turn"}
    assert route(stage.world, drohne._replace(marks={"spun": 2}), [prey.at]) is None


def test_a_monster_that_is_not_yet_being_ordered_still_has_a_route():
    mission, routes = find_mission("apocalypse"), []

    class Planner(Policy):
        def choose(self, view, question):
            if question.step == "react":
                routes.extend(filter(None, (view.route(monster, view.enemies[0]) for monster in view.friends)))
                return Choice(question.default)
            return None

    Until(seats_for(mission, {"sins": Planner()}), lambda: routes).play_game(set_up(mission))
    assert routes[0].do == "move"


@pytest.mark.parametrize("file", ["mine.py", "mine.toml"])
@pytest.mark.parametrize("name", ["apocalypse", "guns-of-gibraltar"])
def test_a_starter_plays_a_game_with_no_fault(name, file):
    mission, answers = find_mission(name), []
    side = mission.info.opponent
    text = python_starter(name, file) if ".py" in file else tree_starter(standard_policy(mission, side), name, file)

    class Watcher(Recorder):
        def given(self, question, given):
            answers.append(given.by)

    seats = seats_for(mission, {}) | {side: seat_for(file, mission, side, text)}
    assert AutoPlayer(seats, 1).play_game(set_up(mission), Watcher()).result
    assert f"policy:{file}" in answers


@only_in_full
@pytest.mark.parametrize("file", ["mine.py", "mine.toml"])
@pytest.mark.parametrize("name", EVERY)
def test_a_starter_passes_the_check_in_every_mission(name, file, tmp_path):
    assert run("policies", "new", tmp_path / file, "--mission", name).exit_code == 0
    result = run("policies", "check", tmp_path / file, name, "--games", 1)
    assert result.exit_code == 0, result.output
