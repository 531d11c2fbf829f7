"""A game that is a package of its own plays in the terminal and in the page, with no change to OpFor."""

import subprocess

from support.browser import Command
from support.effort import only_in_full
from support.packaging import OPFOR, install


@only_in_full
def test_it_is_played_in_the_terminal_and_resumed_by_touch(device, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", install("games/ratcatchers", tmp_path))
    typed = "A1 B1\nend\nend\nquit\n"
    played = subprocess.run(
        [*OPFOR, "play", "cellar", "--mode", "screen", "--seed", "1"], input=typed, text=True, capture_output=True
    )
    assert (played.stderr, "Rat at H1: 1 west to G1.\n    It goes for the weakest" in played.stdout) == ("", True)

    phone = device()
    phone.server = server = Command()
    try:
        phone.open(server.call("home")["saves"][0]["id"]).read_orders().drag("B1", "C1")
        while phone.read_orders().state["question"]:
            blows = [
                offer["target"] for actor in phone.state["question"]["actors"].values() for offer in actor["offers"]
            ]
            phone.tap(blows[0]) if blows else phone.next()
            if phone.in_sheet:
                phone.press("strikes")
        assert "No enemy is left" in phone.panel
    finally:
        phone.page.goto("about:blank")
        server.kill()
