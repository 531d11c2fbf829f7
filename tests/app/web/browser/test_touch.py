"""The play screen under a real finger."""

import pytest

from opfor.engine import find_mission
from opfor.maps.table.parts import apart
from support.armies import squads
from support.browser import DESKTOP, PHONE, SETTLED
from support.effort import FULL
from support.infinity_page import skirmish
from support.touch import Finger

SMALL, LANDSCAPE = {"width": 360, "height": 640}, {"width": 844, "height": 390}
GAMES = "zombie-country", "horse-of-a-different-color", "dawn-of-a-new-horror", "apocalypse", "flee-or-die"
SCREENS = SMALL, DESKTOP, PHONE, LANDSCAPE, SMALL
IN_THE_CORRIDOR = "first", "!put g1 D11 E", "!put g2 C8 N", "!add sturmzombie H11 W"
IN_MID_ROLL = "first", "1 1 1", *IN_THE_CORRIDOR[1:], "shoot g1 H11"
HEROES = "1", "", "ours"


@pytest.fixture
def finger(device):
    """Whatever a test does, the layout rules hold after each of its inputs."""
    made = Finger(device())
    yield made
    assert made.faults == []


def everywhere():
    return [(game, screen) for game in GAMES for screen in (SMALL, PHONE, LANDSCAPE, DESKTOP)]


@pytest.mark.parametrize(("mission", "screen"), everywhere() if FULL else [*zip(GAMES, SCREENS, strict=True)][::2])
def test_nothing_is_clipped_covered_moved_or_passed_unread(mission, screen, finger, server):
    finger.page.set_viewport_size(screen)
    finger.open(server.game(mission, real=["dice"], settings=squads(find_mission(mission)))).play(
        150 if FULL else 30 if mission == "flee-or-die" else 14
    )
    assert finger.state["scene"]["turn"] > 0


def test_an_unselected_figure_is_dragged_to_the_square_under_the_finger(finger, server):
    finger.open(server.game("zombie", *IN_THE_CORRIDOR))
    before = finger.point("C6")
    assert finger.drag("grunt-2", "C7").figure("grunt-2")["at"] == "C7"
    assert finger.point("C6") == before


def test_a_figure_that_is_dropped_off_the_board_says_so(finger, server):
    finger.open(server.game("zombie", *IN_THE_CORRIDOR)).stroke(finger.figure("grunt-2")["xy"], (520, 800))
    assert "has not moved" in finger.page.inner_text(".toast")


def test_blips_are_placed_before_the_next_question_is_put(finger, server):
    finger.page.set_viewport_size(SMALL)
    finger.open(server.game("dawn-of-a-new-horror", "", "", "!put o1 A8", "!set pool patrol patrol", real=["dice"]))
    read = finger.next().panel
    while finger.state["scene"]["turn"] == 1 or finger.next_label == "Next":
        read += finger.press(selector="[data-key=next]").panel
    assert "Place Patrol blip at" in read + finger.read_on().panel


def test_orders_that_follow_a_sheet_of_stand_ins_are_shown_with_the_question(finger, server):
    finger.open(server.game("zombie", "first", "1 3 5", box="mine", real=["dice", "cards"]))
    finger.drag("grunt-1", "C8").next().next().drag("grunt-2", "B8").next().next()
    assert "Which is it?" in finger.next().panel
    assert finger.panel.count("Enters at") == 3


def test_orders_outlast_a_resize_and_a_lost_connection(device, server, errors):
    lines = "first", "1 3 5", "g1 C8", "g2 B8"
    thumb = device(own=True).open(server.game("zombie", *lines, real=["dice", "cards"])).next()
    assert "Which is it?" in thumb.panel
    thumb.page.context.set_offline(True)
    thumb.page.wait_for_selector("text=Reconnecting")
    assert thumb.panel.count("Enters at") == 3
    thumb.page.set_viewport_size(PHONE | {"width": 400})
    thumb.page.evaluate(SETTLED)
    assert thumb.panel.count("Enters at") == 3
    thumb.page.close()
    errors.clear()  # the browser reports each request that failed


def test_an_attack_is_the_selected_figures_or_the_page_asks_whose(finger, server):
    finger.open(server.game("zombie", *IN_THE_CORRIDOR, mode="screen"))
    version = finger.tap("grunt-2").tap("H11").state["version"]
    assert "Who attacks Sturmzombie" in finger.page.inner_text("dialog")
    assert finger.press("Grunt 1").state["version"] > version


def test_a_double_tap_gives_one_die_and_one_roll(finger, server):
    finger.open(server.game("zombie", *IN_MID_ROLL, real=["dice"]))
    version = finger.state["version"]
    assert finger.press("Face 2").again().next_label.startswith("2 and 1 more")
    assert finger.press("Face 2").again().state["version"] > version
    assert "rolls 2 2" in finger.panel


def test_a_double_tap_on_next_does_not_pass_a_heros_turn(finger, server):
    finger.open(server.game("apocalypse", *HEROES, "leader D4")).next()
    while finger.next_label == "Next":
        finger.press(selector="[data-key=next]").again()
    assert finger.next_label.endswith("passes")
    assert "Bruiser A" in finger.next_label


def test_a_stray_tap_on_a_distant_door_reveals_nothing(finger, server):
    finger.open(server.game("zombie", *IN_THE_CORRIDOR))
    assert "E3-E4" in finger.tap("E3-E4").press("Close").state["scene"]["closed"]
    assert "E3-E4" not in finger.tap("E3-E4").press("Open it").state["scene"]["closed"]


def test_conceding_asks_first_and_shows_the_result_in_mid_roll(finger, server):
    finger.open(server.game("zombie", *IN_MID_ROLL, real=["dice"]))
    assert finger.press("Menu").press("Concede…").press("Play on").state["question"]
    assert "The Germans win" in finger.press("Menu").press("Concede…").press("Concede").panel


def test_reaction_fire_shows_its_faces_and_takes_a_kill_on_a_double(finger, server):
    finger.page.set_viewport_size(SMALL)
    lines = "first", "!put g1 D11 E", "!put g2 C8 N", "!add sturmzombie J10 S", "end"
    finger.open(server.game("zombie", *lines, real=["dice"], settings={"arrivals": "0", "flips": "0"}))
    assert finger.next().next_label == "Roll for me"  # and not "Read on"
    assert "4 shots (2 dice, needing 4+): 2 at J11, 1 at I11, 1 at H11." in finger.panel
    assert finger.page.locator(".dice button:visible").count() == 6
    finger.press("Killed it at J11 on a double")
    assert not any(figure["title"] == "Sturmzombie" for figure in finger.state["scene"]["figures"] if figure["at"])
    assert "Out of Ammo" in finger.press("What just happened").page.inner_text("dialog")


def test_the_fight_sheet_counts_like_monsters_together_and_outlives_a_refusal(finger, server, errors):
    def monsters():
        return [one["title"] for one in finger.state["scene"]["figures"] if one["at"] == "C5" and not one["mine"]]

    lines = "!add acolyte C5", "!add acolyte C5", "!add avatar C5", "!set sin_cards no", "leader fight"
    finger.open(server.game("apocalypse", *HEROES, *lines, real=["dice"])).read_orders().press("Something else")
    assert finger.page.locator("dialog .field", has_text="Acolyte killed").count() == 1
    finger.press("More: Acolyte").press("More: Avatar").press("More: Avatar").press("That is right")
    assert "dies once" in finger.page.inner_text(".toast")
    errors.remove(next(error for error in errors if "422" in error))  # the browser's own note of the refusal
    acolytes = monsters().count("Acolyte")
    finger.press("Less: Avatar").press("That is right")
    assert not finger.in_sheet
    assert monsters() == ["Acolyte"] * (acolytes - 1)


def test_what_the_player_reports_is_not_given_back_as_a_thing_to_do(finger, server):
    lines = *IN_THE_CORRIDOR, "!add sturmzombie I11 W", "!set g1.rof 9"
    finger.open(server.game("zombie", *lines)).tap("grunt-1").tap("H11").press("Dead")
    assert ("Sturmzombie at H11 is killed" in finger.panel, finger.page.locator(".todo").count()) == (True, 0)
    finger.tap("grunt-2").tap("I11").press("Nobody: it is dead")
    assert ("Sturmzombie at I11 is killed" in finger.panel, finger.page.locator(".todo").count()) == (True, 0)
    assert "shown before" not in finger.panel.lower()
    finger.press("Undo").press("Undo").read_orders().tap("grunt-1").tap("H11").press("Grunt 1 shoots")
    assert finger.page.locator(".todo").all_inner_texts() == ["Sturmzombie at H11 is killed."]  # by OpFor's dice


def test_a_saves_name_is_on_its_play_screen(finger, server):
    game, name = server.game("zombie", "first"), "<b>Friday</b> night at the kitchen table"
    server.call(f"saved/saves/{game}/name", {"name": name})
    assert name in finger.open(game).page.inner_text(".status")
    assert finger.page.title() == f"{name}: Zombie Country · OpFor"


def test_a_destroyed_entry_is_crossed_out(finger, server):
    finger.open(game := server.game("things-that-go-boom", "", "first"))
    entry = next(place for place in finger.boards[0]["places"] if place["label"].startswith("entry"))
    places = finger.page.locator(".board .place").count()
    given = {"version": finger.state["version"], "do": "correct", "text": f"set destroyed {' '.join(entry['at'])}"}
    server.call(f"games/{game}/inputs", given)
    finger.page.reload()
    assert finger.ready().page.locator(".board .place").count() == places - 1
    assert finger.page.locator(".board .fallen").count() == len(entry["at"])


def test_the_status_line_opens_on_each_figure_and_its_tokens(finger, server):
    lines = "", "", "!set leader.adrenaline 1", "!set heavy.downed yes"
    finger.open(server.game("horse-of-a-different-color", *lines)).press(selector=".status")
    figures = {line.partition(" at ")[0]: line for line in finger.page.locator(".legend span").all_inner_texts()}
    assert figures["Team Leader"].endswith("; adrenaline x1")
    assert figures["Heavy Support"].endswith("; downed")
    finger.press("Close").tap("leader")
    assert "1/6 adrenaline" in (prompt := finger.page.inner_text(".asked"))
    assert prompt.count("adrenaline") == 1


def test_each_type_of_enemy_has_an_outline_of_its_own(finger, server):
    finger.open(server.game("zombie", *IN_THE_CORRIDOR, "!add drohne G11", "!add blitzhund F11"))
    outlines = finger.page.eval_on_selector_all(
        ".board .token:not(.mine) .body", "all => all.map((one) => one.getAttribute('d'))"
    )
    assert len({*outlines}) == len({one["kind"] for one in finger.state["scene"]["figures"] if not one["mine"]}) >= 3


def test_nothing_is_put_back_in_a_game_on_screen(finger, server):
    finger.open(server.game("zombie", *IN_THE_CORRIDOR, mode="screen")).drag("grunt-1", "E11").press("Undo")
    assert (finger.figure("grunt-1")["at"], "Move Grunt" in finger.panel) == ("D11", False)


def test_a_trooper_is_large_enough_to_tap_and_its_place_is_given_in_inches(finger, server):
    finger.open(skirmish(server, ["fusilier"], ["alguacil"], mission="dark-mist")).read_orders().press(
        "Show the whole board"
    )
    trooper = next(one for one in finger.state["scene"]["figures"] if one["mine"])
    assert finger.page.locator(f'[data-figure="{trooper["id"]}"] .body').bounding_box()["width"] >= 22
    assert "″ from the" in finger.panel


def test_a_dodge_is_dragged_to_any_point_within_two_inches(finger, server):
    game = skirmish(server, ["fusilier"], ["alguacil"], "put a1 17,18 N", "put b1 17,12 S", "set real dice")
    server.give(game, "a1 dodge", "1 20")
    assert "Fusilier A1 may move 2 inches" in finger.open(game).read_orders().panel
    assert apart(finger.drag("a1", "18.2,18.6").figure("a1")["at"], "18.2,18.6") < 0.2


def test_an_enemys_move_is_animated_unless_the_player_prefers_less_motion(finger, server):
    counting = "() => { window.moves = 0; Element.prototype.animate = () => { window.moves++; }; }"
    for motion, is_animated in ("no-preference", True), ("reduce", False):
        finger.page.emulate_media(reduced_motion=motion)
        finger.open(server.game("zombie", *IN_THE_CORRIDOR)).page.evaluate(counting)
        assert bool(finger.next().read_orders().page.evaluate("moves")) == is_animated


STAND_IN_APIS = """
window.calls = [];
speechSynthesis.speak = ({ text }) => calls.push(["speak", text, window.event?.type ?? ""]);
Object.defineProperty(navigator, "wakeLock", { value: { request: async () => {
    calls.push(["lock"]);
    window.lock = { released: false, release: () => calls.push(["release"]) };
    return window.lock;
} } });
localStorage.speak = true;
"""


def test_speech_starts_from_a_tap_and_the_wake_lock_is_held_while_the_game_is_open(device, server):
    finger = Finger(device(own=True))
    finger.page.add_init_script(STAND_IN_APIS)
    finger.open(server.game("zombie", *IN_THE_CORRIDOR)).page.evaluate("lock.released = true")  # the phone was locked
    finger.next().page.evaluate("location.hash = '#/'")
    finger.page.wait_for_function("() => calls.at(-1)[0] === 'release'")
    calls = finger.page.evaluate("calls")
    spoken = [call[1:] for call in calls if call[0] == "speak"]
    assert "Sturmzombie at H11" in spoken[spoken.index(["", "click"]) + 1][0]
    assert calls.count(["lock"]) == 2
