"""How many taps and drags a turn at the table takes, from one of the player's phases to the next."""

import pytest

from support.browser import horde
from support.effort import FULL, only_in_full

QUIET, IN_CONTACT = 8, 16


def seeds(*quick):
    return pytest.mark.parametrize("seed", range(1, 9) if FULL else quick)


def finish_the_turn(thumb):
    """End the phase, and give every tap that OpFor asks for. Real dice all miss. Returns the turn's inputs."""
    turn = thumb.state["scene"]["turn"]
    thumb.next()
    while "actors" not in (question := thumb.read_orders().state["question"]):
        quiet = [option["label"] for option in question["options"] if option["do"] in ("miss", "survived")]
        if quiet:
            thumb.press(quiet[0])
        elif "dice" in question:
            for _ in range(question["dice"]["count"]):
                thumb.press("Face 2")
        else:
            thumb.next() if question["default"] else thumb.press("Discard")
    assert thumb.state["scene"]["turn"] == turn + 1
    print(f"{thumb.inputs} inputs")  # shown by pytest -rP
    return thumb.inputs


def move(thumb, squares):
    for figure, square in squares.items():
        version = thumb.read_orders().state["version"]
        assert thumb.drag(figure, square).state["version"] > version
    return thumb


def kill_two(thumb):
    for _ in range(2):
        offers = [offer for actor in thumb.state["question"]["actors"].values() for offer in actor["offers"]]
        target = next(offer["target"] for offer in offers if offer["reports"])
        assert thumb.tap(target).press("Dead").figure(target) is None
    return thumb


@seeds(1)
def test_a_quiet_turn(seed, device, server):
    """On some seeds the Germans act twice running and come under fire, and the turn is then one in contact."""
    thumb = device().open(server.game("zombie", "roll", "!put g1 C8 N", "!put g2 B8 E", "activate g1", seed=seed))
    inputs = finish_the_turn(move(thumb, {"grunt-1": "C5", "grunt-2": "C10"}))
    has_shots = any(
        told["sight"] for step in server.call(f"games/{thumb.game}/replay")["instructions"] for told in step["passages"]
    )
    assert inputs <= (IN_CONTACT if has_shots else QUIET)


@seeds(2)
def test_a_turn_in_contact(seed, device, server):
    """On the quick run's seeds, the Germans win the next initiative and so act twice running."""
    lines = horde("C11 E", "D11 E", "E11 E", "J9 S", "M11 W", "N11 W")
    thumb = device().open(server.game("zombie", "roll", *lines, seed=seed))
    assert finish_the_turn(kill_two(move(thumb, {"grunt-1": "G11", "grunt-2": "J11"}))) <= IN_CONTACT


@only_in_full
@seeds()
def test_a_round_of_level_7(seed, device, server):
    """Three moves, a kill and a miss, the adrenaline check, and then the whole Overseer Phase."""
    lines = "normal", "squad team-leader heavy-support rifleman", "", "!add guard L10", "!add guard M10"
    thumb = device().open(server.game("falling", *lines, "!add rogue-clone H6", seed=seed))
    killed, missed = thumb.figure("L10")["id"], thumb.figure("M10")["id"]
    move(thumb, {"leader": "J13", "heavy": "K13"}).tap(killed).press("Dead")
    move(thumb, {"rifleman": "M13"}).tap(missed).press("Missed").next()
    assert "Team Leader 1, Heavy Support 3, Rifleman 2" in thumb.panel  # Double Time's first move is free
    assert finish_the_turn(thumb) <= IN_CONTACT
    assert (thumb.figure(killed), thumb.figure(missed)["wounds"]) == (None, 0)


@only_in_full
@seeds()
def test_a_round_of_flashpoint(seed, device, server):
    """Four moves, a kill and a wound, and then the whole Enemy Phase."""
    thumb = device().open(server.game("dawn", "4", "espionage", "o1 A8", "o1 C7", "o2 C7", "o3 C7", "o4 C7", seed=seed))
    move(thumb, {"op-1": "E6", "op-2": "E7", "op-3": "D7", "op-4": "D8"}).read_orders()
    first, second = thumb.figure("F8")["id"], thumb.figure("H5")["id"]
    thumb.tap(first).press("Dead").read_orders().tap(second)
    if "Who attacks" in thumb.page.inner_text("dialog"):
        thumb.press("Operative 1")
    thumb.press("1 damage")
    assert (thumb.figure(first), thumb.figure(second)["wounds"]) == (None, 1)
    assert finish_the_turn(thumb.read_orders()) <= IN_CONTACT


@only_in_full
@seeds()
def test_a_turn_with_eight_figures_to_move(seed, device, server):
    """Half the limit goes on the player's own drags, and this turn may pass it by one."""
    thumb = device().open(server.game("sisterly", "2", "1", "1 1 1 3 3 3", seed=seed))
    zombies = {f"sturmzombie-{n}": at for n, at in enumerate(("L4", "L3", "L2", "I13", "I14", "I15"), 1)}
    assert finish_the_turn(move(thumb, zombies | {"gretel": "E2", "ilsa": "Q8"})) <= IN_CONTACT + 1


@only_in_full
@seeds()
def test_a_turn_of_eight_zombies_in_contact_with_real_dice(seed, device, server):
    """Each roll takes a tap to report, so this turn cannot keep to the limit."""
    squares = ("H7 S", "J7 S", "L7 S", "H8 S", "L8 S", "J11 N", "I11 E", "K11 W", "H11 E", "L11 W")
    lines = "!put g1 I9 E", "!put g2 K9 W", *(f"!add sturmzombie {square}" for square in squares), "activate g1"
    thumb = device().open(server.game("zombie", "1", "1 3 5", *lines, real=["dice"], seed=seed))
    assert finish_the_turn(kill_two(move(thumb, {"grunt-1": "J9"}))) <= 24
