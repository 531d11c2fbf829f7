"""Infinity in the page."""

import os
import re

import pytest

from opfor.app.storage import layouts
from opfor.engine import find_mission
from opfor.maps.table.parts import HEIGHTS, apart
from support.armies import BAKUNIN, CORREGIDOR, SHASVASTII, SQUAD
from support.browser import play_to_the_end
from support.effort import only_in_full
from support.infinity_page import skirmish, small_armies

INCH = 50


def picture(thumb, name):
    if folder := os.environ.get("OPFOR_SHOTS"):
        thumb.page.screenshot(path=f"{folder}/infinity-{name}.png")


@only_in_full
def test_a_mission_is_played_by_touch_as_side_b_from_the_home_screen_to_a_result(device):
    phone = device().home(seed=3)
    phone.page.get_by_role("link", name="Infinity").click()
    phone.page.get_by_role("link", name="Fleeting Alliance").click()
    phone.page.get_by_label("Side B").check()
    phone.page.get_by_label("On screen").check()
    for army in ("Your army: a code", "The enemy's army: a code"):
        phone.page.get_by_label(army).fill(SQUAD)
    picture(phone, "mission")
    phone.press("Start").ready()
    assert "Side" in play_to_the_end(phone)["why"] + phone.panel
    assert {f["id"][0] for f in phone.state["scene"]["figures"] if f["mine"]} == {"b"}
    picture(phone, "end")


def test_a_move_into_contact_and_a_task_take_two_inputs_at_the_table(device, server):
    remotes = (f"remove {way}-remote" for way in ("north", "south", "east", "west"))
    game = skirmish(server, ["trauma-doc"], ["alguacil"], "put a1 24,35.5", *remotes, mission="fleeting-alliance")
    phone = device().open(game).read_orders()
    phone.inputs = 0
    phone.drag("a1", "24.2,33.7")
    assert apart(phone.figure("a1")["at"], "24,32") == pytest.approx(1.35, abs=0.1)
    phone.tap("south-generator")
    picture(phone, "task")
    assert phone.inputs == 2
    assert "A1, WIP (needing" in phone.read_all()


def test_terrain_is_traced_named_and_played_on(device, server):
    thumb = device()
    thumb.page.goto(f"{server.url}#/mission/infinity/fleeting-alliance")
    thumb.page.get_by_role("link", name="Your board").click()
    thumb.press("Draw it with no photo")

    def stroke(*points):
        thumb.stroke(*([x * INCH, y * INCH] for x, y in points))

    stroke((6, 6), (12, 10))
    stroke((22, 30), (26, 34))
    assert "covers South Generator" in thumb.next().page.wait_for_selector("dialog").inner_text()
    thumb.press("Close").press("Rub out")
    stroke((24, 33))
    thumb.press("Outline").press("Low cover")
    for corner in (30, 36), (38, 36), (34, 41), (30, 36):
        stroke(corner)
    thumb.press("Name").page.get_by_label("Name").fill("silo <b>")
    stroke((8, 8))
    picture(thumb, "editor")
    thumb.next().press("Save and use it").page.wait_for_selector(".mission")

    silo, barrier = (p for p in layouts.laid_out(find_mission("fleeting-alliance"), 1).pieces if not p.fixed)
    assert (silo.name, silo.kind, barrier.name, barrier.kind) == ("silo <b>", "building", "barrier 1", "low")
    assert sum(silo.shape, ()) == pytest.approx((6, 6, 12, 6, 12, 10, 6, 10), abs=0.2)
    assert len(barrier.shape) == 3
    assert "silo <b>" in thumb.page.inner_html(".world").replace("&lt;", "<").replace("&gt;", ">")


def test_heights_and_special_terrain_are_traced_on_the_one_table_that_the_points_call_for(device, server):
    thumb = device()
    page = thumb.page
    page.goto(f"{server.url}#/mission/infinity/annihilation")
    page.get_by_label("Army Points").select_option("150")
    page.locator("figcaption").get_by_text("Back Yard").wait_for()
    assert page.get_by_role("link", name=re.compile("^Your .* table")).all_inner_texts() == ["Your 24 by 32 table"]
    thumb.follow("24 by 32", ".editor").press("Draw it with no photo")

    def stroke(*points):
        thumb.stroke(*([x * INCH, y * INCH] for x, y in points))

    stroke((2, 10), (6, 14))
    thumb.press("2 storeys")
    stroke((14, 10), (20, 14))
    stroke((14, 20), (20, 23))
    thumb.press("Special terrain")
    stroke((2, 18), (8, 23))
    page.get_by_label("Low visibility").check()
    picture(thumb, "effects")
    thumb.press("Done").press("Edit")
    stroke((17, 21))
    page.get_by_label("Another height").fill("3,5")
    thumb.press("Done").press("Turn")
    picture(thumb, "heights")
    thumb.next().press("Save and use it").page.wait_for_selector(".mission")

    def traced():
        board = layouts.laid_out(find_mission("annihilation"), 3)
        return board.size, [(piece.height, piece.effects) for piece in board.pieces if not piece.fixed]

    wanted = (
        (24, 32),
        [(HEIGHTS["one storey"], ()), (HEIGHTS["two storeys"], ()), (3.5, ()), (0, ("difficult", "low-visibility"))],
    )
    assert traced() == wanted
    page.reload()  # which forgets the points: the owner's table is used at any
    page.locator(".world").get_by_text('3.5"').wait_for()
    picture(thumb, "own-table")
    thumb.follow("24 by 32", ".editor").next().press("Save and use it").page.wait_for_selector(".mission")
    assert traced() == wanted


def test_armies_are_pasted_or_picked_and_a_garbled_code_stops_the_start(device, errors):
    thumb = device().home(seed=1)
    page = thumb.page
    page.goto(f"{thumb.server.url}#/mission/infinity/annihilation")
    page.get_by_label("Your army: a code").fill(f"https://infinitytheuniverse.com/army/list/{SHASVASTII.code}")
    page.get_by_text("It costs 418 points, and its limit is 300.").first.wait_for()
    page.get_by_label("The enemy's army: a code").fill(BAKUNIN.code[:60])
    thumb.press(re.compile("^Start$")).page.get_by_text("garbled or cut short").wait_for()
    assert "#/mission" in page.url
    assert [bool("status of 422" in error) for error in errors] == [True]
    errors.clear()
    page.get_by_label("The enemy's army: a saved list").select_option("nomads")
    page.locator(".armies").get_by_text("OpFor builds a list of Nomads").wait_for()
    told = thumb.press(re.compile("^Start$")).ready().read_all()
    assert ("Side A fields Shasvastii" in told, "Side B fields Nomads" in told) == (True, True)


def test_a_code_is_pasted_at_the_table_and_an_unknown_entry_is_given_a_like_profile(device, server):
    phone = device().open(server.game("annihilation", settings={"enemy_army": "nomads"})).read_orders()
    phone.page.get_by_label("A code, a link").fill(CORREGIDOR.code)
    phone.next().read_orders()
    assert ("which OpFor's data lacks" in phone.panel, "Enter:" in phone.panel) == (True, False)
    picture(phone, "unknown")
    asked = phone.state["question"]["prompt"]
    phone.page.get_by_label("A like profile").fill("fusilier hmg name=Stranger")
    assert phone.next().state["question"]["prompt"] != asked


def test_a_side_is_deployed_by_touch_with_a_secret_point_a_prone_trooper_and_a_fireteam(device, server):
    mine = "orc", "orc", "orc", "fusilier lieutenant", "swiss guard"
    phone = device().open(server.game("annihilation", settings=small_armies(mine, ["alguacil lieutenant"])))

    def go_on_to(words):
        while words not in phone.read_orders().panel:
            assert not phone.state["scene"]["turn"], phone.panel
            phone.next()

    go_on_to("hold back")
    phone.press("Fusilier A4")
    go_on_to("Hidden Deployment")
    phone.tap("4,30")
    go_on_to("Deploy Side A")
    phone.drag("a1", "9,29").drag("a2", "12,29").drag("a3", "15,29").press("Starts Prone")
    assert ("prone" in phone.figure("a3")["tokens"], phone.figure("a4")) == (True, None)
    go_on_to("with a Fireteam")
    phone.press("Tick them off")
    for name in ("A1", "A2"):
        phone.page.get_by_label(re.compile(f"^Orc.* {name}", re.IGNORECASE)).check()
    picture(phone, "ticks")
    phone.press("That is right")
    assert [name for name in ("a1", "a2", "a3") if "fireteam" in phone.figure(name)["tokens"]] == ["a1", "a2"]
    go_on_to("Side A's order")
    phone.press("Calls in Swiss Guard")
    assert apart(phone.figure("a5")["at"], "4,30") < 0.3


def test_each_weapon_shows_its_odds_before_the_shot_and_a_burst_is_split(device, server):
    placed = "put a1 16,26 N", "put b1 16,10 S", "put b2 18,10 S", "set real dice"
    game = skirmish(server, ["fusilier hmg"], ["alguacil", "alguacil"], *placed)
    phone = device().open(game).read_orders()
    version = phone.state["version"]
    sheet = phone.tap("b1").page.inner_text("dialog")
    picture(phone, "weapons")
    assert re.search(r"Heavy Machine Gun\s+\d+% to take out\s+4d20 needing 12", sheet)
    assert ("Pistol" in sheet, "BS\u00a011" in sheet, phone.state["version"]) == (True, True, version)
    phone.press("Split the Burst").press("Heavy Machine Gun").press("More: Alguacil B2")
    phone.page.get_by_text("1d20 needing 12").wait_for()
    picture(phone, "split")
    assert "B1 with Heavy Machine Gun (3d20" in phone.press("Declare it").read_all()


def test_smoke_is_thrown_at_a_tapped_point_and_a_roof_is_climbed(device, server):
    placed = "put a1 12,23.6", "put a2 6,20", "put b1 1,1", "put b2 20,2", "set b1.stunned yes", "set b1.prone yes"
    game = skirmish(server, ["fusilier", "zhanshi", "shaolin"], ["alguacil", "zero"], *placed, "put a3 17,20")
    phone = device().open(game).read_orders()
    phone.tap("a1").press("Move another way")
    picture(phone, "moves")
    phone.press("Climb").tap("12,20.5").read_orders()
    assert phone.figure("a1")["level"] == 2.5
    phone.tap("a2").press("Move another way").press("Move, and end Prone").press("By way of a point").tap("7,19")
    phone.tap("6,17").read_orders().next()
    assert "prone" in phone.figure("a2")["tokens"]
    phone.press("Menu").page.get_by_label("I roll real dice").check()
    phone.press("Close").read_orders().tap("a3")
    picture(phone, "order")
    assert "% to land" in phone.press("Throw Smoke").tap("17,14").panel
    phone.next().read_orders()
    for _ in range(phone.state["question"]["dice"]["count"]):
        phone.press("Face 5")
    picture(phone, "smoke")
    assert apart(phone.figure("smoke-1")["at"], "17,14") < 0.2
    assert "What it is stays private" in phone.tap("b2").page.inner_text("dialog")


def test_an_aro_is_picked_by_its_weapon_and_smoke_goes_on_a_tapped_point(device, server):
    placed = "put a1 17,18 N", "put b1 17,12 S"
    game = skirmish(server, ["shaolin"], ["alguacil"], *placed, policy="human")
    server.give(game, "end", "b1 idle")
    phone = device().open(game).read_orders()
    picture(phone, "aro")
    assert ("with Pistol" in phone.panel, "with Chain Rifle" in phone.panel + phone.next_label) == (True, True)
    assert "Combi Rifle" in phone.tap("b1").page.inner_text("dialog"), "a tap on an enemy declares nothing"
    assert re.search(r"Dodge\s+\d+% to Dodge, \d+% to be wounded", phone.press("Close").panel)
    told = phone.press("Throw at a point").tap("17,16").next().read_all()
    assert re.search(r"ARO: .* a point [67][.\d]* from the east edge, 1[56][.\d]* from the", told)


def test_the_rest_of_a_fireteam_is_dragged_or_keeps_up(device, server):
    placed = "put a1 16,28", "put a2 18,30", "put a3 14,30", "put b1 1,1"
    game = skirmish(server, ["fusilier"] * 3, ["alguacil"], *placed)
    server.give(game, "link a1 a2 a3")
    phone = device().open(game).read_orders().drag("a1", "16,25").read_orders()
    picture(phone, "follow")
    phone.drag("a2", "20,30").read_orders().next()
    assert apart(phone.figure("a2")["at"], "20,30") < 0.3
    assert 1 < apart(phone.figure("a3")["at"], "14,30") <= 4


def test_an_enemys_stat_is_corrected_and_its_profile_shows_that(device, server):
    phone = device().open(skirmish(server, ["fusilier"], ["alguacil"])).read_orders()
    box = phone.press("Fix the board").tap("b1").press("Its stats").page.get_by_label("BS", exact=True)
    box.fill("14")
    box.blur()
    assert "BS\u00a014" in phone.press("Close").next().read_orders().tap("b1").page.inner_text("dialog")


def test_an_enemys_aro_is_refused_from_its_reasons(device, server):
    game = skirmish(server, ["fusilier"], ["alguacil"], "put a1 17,18 N", "put b1 17,12 S")
    server.give(game, "a1 idle")
    phone = device().open(game)
    assert "will shoot" in phone.panel
    picture(phone, "enemy-aro")
    assert "will dodge" in phone.press("Why?").press("Not possible here").read_all()
