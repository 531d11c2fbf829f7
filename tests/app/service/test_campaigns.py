import json

import pytest

from opfor.app.storage.saves import latest_save
from opfor.engine.record.reading import read_log
from support.playing import run

BRANCH_A, BRANCH_B = ["13", "14a", "15a", "16a"], ["13", "14b", "15b", "16b"]
SCREEN = "--mode", "screen", "--set", "operatives=2", "--set", "strategy=espionage"


def won(*missions):
    run("campaign", "new")
    for mission in missions:
        result = run("campaign", "record", *mission.split(), "won")
        assert result.exit_code == 0, result.stderr


def standing():
    return json.loads(run("campaign", "--json").stdout)


def story():
    return [choice["title"].partition(":")[0] for choice in standing()["next"] if not choice["side_mission"]]


def begun(*args):
    """The transcript and the settings of the next mission."""
    result = run("campaign", "play", *args, *SCREEN, typed=["quit"])
    assert result.exit_code == 0, result.stderr
    return result.stdout, read_log(latest_save()).log.setup.data.under("rules")


def test_it_starts_at_mission_thirteen_with_no_spec_op_and_branches_after_it():
    won()
    assert [choice["id"] for choice in standing()["next"]] == ["flashpoint/dawn-of-a-new-horror"]
    run("campaign", "record", "13", "won")
    assert (story(), len(standing()["next"])) == (["Mission 14a", "Mission 14b"], 7)
    assert "branches here" in run("campaign", "play").stderr


@pytest.mark.parametrize(
    ("branch", "display", "complications"),
    [
        (
            BRANCH_A,
            "Awakened, Vormacht Heavy, Vormacht Fireteam, Dominator",
            ["acquire_samples", "harvest_dna", "endgame"],
        ),
        (
            BRANCH_B,
            "Vormacht Grunts, Vormacht Heavy, Spotter Drones",
            ["rapid_assembly", "shielded_circuits", "endgame"],
        ),
    ],
)
def test_the_branch_decides_the_later_displays_and_the_special_complications(branch, display, complications):
    won(*branch)
    transcript, settings = begun()
    every = "acquire_samples", "rapid_assembly", "harvest_dna", "shielded_circuits", "endgame"
    assert f"Display: {display}" in transcript
    assert [name for name in every if settings[name]] == complications
    assert standing()["rewards"] == {"HQ Level IV": 1, "Tactics card": 3, "Base Upgrade": 3}


def test_mission_eighteens_rounds_go_into_nineteen_with_no_spec_op_between():
    won(*BRANCH_A, "17")
    assert "how many rounds" in run("campaign", "record", "18", "won").stderr
    run("campaign", "record", "18", "won", "--rounds", "6")
    assert [choice["id"] for choice in standing()["next"]] == ["flashpoint/world-killer"]
    assert "Each Operative exhausts 4 Action tokens" in begun()[0]


@pytest.mark.parametrize(("recovered", "left", "bags"), [("yes", ["Mission 20"], 2), ("no", [], None)])
def test_mission_twenty_follows_only_if_the_token_was_recovered(recovered, left, bags):
    won(*BRANCH_B, "17", "18 --rounds 3", f"19 --set recovered={recovered}")
    assert (story(), standing()["complete"], standing()["rewards"].get("Bag Upgrade")) == (left, not left, bags)


def test_the_whole_campaign_ends_with_mission_twenty():
    won(*BRANCH_A, "17", "18 --rounds 3", "19 --set recovered=yes", "20")
    assert standing()["complete"]
    assert "complete" in run("campaign", "play").stderr


@pytest.mark.parametrize(
    ("data", "canisters", "rewards"),
    [
        (0, 3, ["Tactics card or Base Upgrade"]),
        (2, 4, ["Valor", "Valor", "Tactics card", "Base Upgrade"]),
        (1, 2, ["Valor"]),
    ],
)
def test_smash_and_grabs_rewards_go_by_the_loot(data, canisters, rewards):
    won("13", f"op27 --set data-home={data} --set canisters-home={canisters}")
    assert [reward.partition(" token")[0] for reward in standing()["played"][-1]["rewards"]] == rewards


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("op27 won --set data-home=0 --set canisters-home=0", "A win in Smash and Grab needs data-home"),
        ("op27 won --set data-home=1 --set data=2 --set canisters-home=0", "given twice"),
        ("op27 won --set data-home=1 --set data-home=2 --set canisters-home=0", "each value once"),
        ("op29 won --set civilians-killed=-1", "whole number from 0"),
        ("zombie-country won", "not part of the World Killer campaign"),
    ],
)
def test_a_result_that_no_game_could_have_is_refused(args, message):
    won("13")
    assert message in run("campaign", "record", *args.split()).stderr
    assert len(standing()["played"]) == 1


def test_a_win_declared_without_its_loot_stays_open_until_the_loot_is_given():
    won("13")
    output = run("campaign", "play", "op27", *SCREEN, typed=["result operatives"]).stdout
    assert ("Smash and Grab: under way" in output, "needs data-home" in output) == (True, True)
    run("campaign", "play", typed=["undo", "set data-home 1", "result operatives"])
    assert [(played["won"], len(played["rewards"])) for played in standing()["played"][1:]] == [(True, 1)]


def damage(log):
    *lines, last = log.read_text().splitlines()
    log.write_text("\n".join([*lines, f"x{last}", ""]))


@pytest.mark.parametrize("command", [("campaign", "play"), ("resume",)])
def test_a_campaign_follows_a_recovered_log(command):
    run("campaign", "play", *SCREEN, typed=["set turn 2"])
    damage(latest_save())
    run(*command, typed=["result operatives"])
    assert [(played["won"], "-recovered" in played["log"]) for played in standing()["played"]] == [(True, True)]


def test_a_recorded_win_outlasts_damage_to_its_log():
    run("campaign", "play", *SCREEN, typed=["result operatives"])
    damage(latest_save())
    run("resume")
    assert story() == ["Mission 14a", "Mission 14b"]


def test_a_mission_whose_log_is_gone_says_how_to_go_on():
    run("campaign", "play", *SCREEN, typed=["quit"])
    latest_save().unlink()
    assert "saved game is missing" in run("campaign").stdout
    assert "opfor campaign undo" in run("campaign", "play").stderr


def test_a_lesson_in_pain_leaves_its_card_for_the_next_mission_alone():
    won("13")
    (value,) = next(choice["values"] for choice in standing()["next"] if "Lesson" in choice["title"])
    run("campaign", "record", "op29", "won", "--set", f"{value['name']}=1")
    assert begun("14a")[1]["morale"] == "low-morale"
    run("campaign", "record", "14a", "won")
    assert begun()[1]["morale"] == "none"


def test_a_game_is_recorded_as_it_ends_and_unrecorded_if_its_end_is_undone():
    run("campaign", "play", *SCREEN, typed=["quit"])
    assert standing()["played"][0]["won"] is None
    assert (
        "Mission 13: Dawn of a New Horror: won in 1 round."
        in run("campaign", "play", typed=["result operatives"]).stdout
    )
    run("resume", typed=["undo"])
    assert story() == ["Mission 13"]
    run("resume", typed=["concede"])
    assert [played["won"] for played in standing()["played"]] == [False]
    latest_save().unlink()
    assert ([played["won"] for played in standing()["played"]], story()) == ([False], ["Mission 13"])


def test_taking_back_missions_uncovers_a_game_whose_win_has_since_been_undone():
    run("campaign", "play", *SCREEN, typed=["result operatives"])
    for mission in "14a", "15a":
        run("campaign", "record", mission, "won")
    run("resume", typed=["undo"])
    run("campaign", "undo")
    shown = run("campaign", "undo").stdout
    assert ("Dawn of a New Horror: under way" in shown, "Rewards" in shown) == (True, False)


def test_a_mission_that_is_put_back_has_the_result_that_its_game_has_now():
    run("campaign", "play", *SCREEN, typed=["result operatives"])
    run("campaign", "undo")
    run("resume", typed=["undo", "concede"])
    assert "Dawn of a New Horror: lost" in run("campaign", "redo").stdout


def test_a_mission_out_of_turn_is_refused_and_starts_no_game(home):
    won("13", "14a")
    result = run("campaign", "play", "15b")
    assert (result.exit_code, "Next is its-not-delivery" in result.stderr) == (2, True)
    assert not (home / "saves").exists()


def test_undo_takes_back_the_last_mission_and_keeps_the_owners_comments(home):
    won("13", "14a")
    path = home / "campaigns" / "world-killer.toml"
    path.write_text(f"# With my brother.\n{path.read_text()}")
    run("campaign", "undo")
    assert (story(), path.read_text().splitlines()[0]) == (["Mission 14a", "Mission 14b"], "# With my brother.")


def test_missions_taken_back_can_be_put_back_until_another_is_recorded():
    won("13", "op27 --set data-home=2 --set canisters-home=4")
    run("campaign", "play", "14a", *SCREEN, typed=["quit"])
    before = standing()
    for _ in range(3):
        run("campaign", "undo")
    assert (standing()["played"], len(standing()["taken_back"])) == ([], 3)
    for _ in range(3):
        run("campaign", "redo")
    assert standing() == before
    assert "opfor campaign redo" in run("campaign", "undo").stdout
    run("campaign", "record", "14b", "lost")
    assert "nothing to put back" in run("campaign", "redo").stderr


def test_campaigns_are_kept_apart_by_name():
    won("13")
    assert "already a campaign" in run("campaign", "new", "World Killer").stderr
    run("campaign", "new", "../Second Go")
    run("campaign", "--name", "world", "record", "14b", "won")
    assert run("campaign", "list").stdout.split() == ["world-killer", "second-go"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('format = 2\ngame = "flashpoint"\nnew = 1', "newer OpFor"),
        ('game = "incursion"', "has no campaign"),
        ('game = "flashpoint"\n[[played]]\nmission = "dawn-of-a-new-horor"\nwon = true', "played 1: unknown mission"),
        ('game = "flashpoint"\n[[played]]\nmission = "crossfire"', "'won' is missing"),
        ("game = ", "not valid TOML"),
    ],
)
def test_a_bad_file_is_refused_and_left_as_it_is(home, text, message):
    (path := home / "campaigns" / "mine.toml").parent.mkdir(parents=True)
    path.write_text(text)
    result = run("campaign", "record", "13", "won")
    assert (result.exit_code, message in result.stderr, path.read_text()) == (2, True, text)
