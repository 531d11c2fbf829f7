"""With --neutrals-only, neither person learns the other's secrets from the screen that they share."""

import json
import os
import re
import subprocess
import sys
from select import select

import pytest
from fastapi.testclient import TestClient

from opfor.app.web.server import make_app
from support.playing import run

TROOPERS = [{"name": name, "points": 20, "skills": "Lieutenant, Hacker"} for name in ("Officer", "Rifleman")]
LISTS = dict.fromkeys(("army", "enemy_army"), json.dumps({"trooper": TROOPERS}))
"""Each side may name either of its troopers as the Lieutenant."""
PLAY = ("play", "flee-or-die", "--neutrals-only", "--seed", 1, "--army", LISTS["army"], "--enemy-army", LISTS["army"])


def set_up(twin):
    """Each side's Lieutenant and sabotage differ between twins 1 and 2. Side A's come first."""
    lieutenants = (f"name {side}{twin}" for side in "ab")
    ships = (f"sabotage dropship-{side}{twin}" for side in "ba")
    return ["first", "none", "end", "end", *lieutenants, *ships]


def test_a_transcript_is_the_same_whatever_the_two_chose_in_secret(tmp_path):
    def shown(twin):
        *choices, last = set_up(twin)
        typed = [*choices, f"sabotage nothing-{twin}", "help", "options", last, "undo", "undo", "redo", "redo"]
        played = run(
            *PLAY, "--save", path := tmp_path / f"{twin}.jsonl", typed=[*typed, "none", "status", "story", "brief"]
        )
        resumed = run("resume", path, typed=["undo", "why", "secrets side-a", "redo"])
        run("replay", path, "--html", page := tmp_path / f"{twin}.html", "--share", log := tmp_path / f"{twin}.shared")
        replays = run("replay", path).output + run("replay", path, "--json").output
        return [(played.output + resumed.output).replace(str(path), ""), replays, page.read_text(), log.read_text()]

    first = shown(1)
    assert "Defender's next order" in first[0]
    assert first == shown(2)


def test_the_server_gives_a_secret_only_to_the_device_that_asks_for_it():
    def replies(twin):
        with TestClient(make_app(), "http://127.0.0.1:8737") as client:
            new = {"mission": "flee-or-die", "policy": "neutrals-only", "seed": 1, "settings": LISTS}
            game = f"/api/games/{client.post('/api/games', json=new).json()['id']}"
            states = [client.get(game).json()["state"]]
            for text in set_up(twin):
                given = {"version": states[-1]["version"], "do": "say", "text": text}
                states.append(client.post(f"{game}/inputs", json=given).json())
            own = [client.get(f"{game}/private?side={side}").json()["secrets"] for side in ("side-a", "side-b")]
            return [*states, client.get(f"{game}/replay").json(), client.get(f"{game}/log").text], own

    (first, own), (second, _) = replies(1), replies(2)
    assert first == second
    covered = [state["question"] for state in first[:-2] if "handOver" in state["question"]]
    assert [(asked["handOver"][-1], asked["options"], asked["default"]) for asked in covered] == [
        (side, [], None) for side in "aabab"
    ]
    assert own == [
        ["Lieutenant A: Officer A1.", "Sabotaged by A: Dropship B-1."],
        ["Lieutenant B: Officer B1.", "Sabotaged by B: Dropship A-1."],
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_keyboard_a_secret_is_chosen_and_looked_up_on_a_page_that_is_wiped():
    terminal, child_end = os.openpty()
    command = [sys.executable, "-c", "from opfor.app.cli import main; main()", *map(str, PLAY)]
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200", "PROMPT_TOOLKIT_NO_CPR": "1"}
    shown = ""

    def type_after(awaited, keys):
        nonlocal shown
        start = len(shown)
        while not re.search(rf"{awaited}.*\x1b\[\?2004h.*>", shown[start:], re.S):  # the prompt is ready for keys
            assert select([terminal], [], [], 30)[0], shown[start:]
            shown += os.read(terminal, 2**16).decode(errors="replace")
        os.write(terminal, f"{keys}\r".encode())

    with subprocess.Popen(command, stdin=child_end, stdout=child_end, stderr=child_end, env=environment) as process:
        os.close(child_end)
        try:
            type_after("", "first")
            type_after("Turn the screen", "none")
            type_after("Deploy Defender", "end")
            type_after("Deploy Attacker", "end")
            type_after("Turn the screen", "")
            type_after("wiped once you answer", "name a2")
            type_after("Attacker's Lieutenant", "name b2")
            type_after("Defender sabotaged", "sabotage dropship-b1")
            type_after("Attacker sabotaged", "sabotage dropship-a1")
            type_after("", "secrets a")
            type_after("Turn the screen", "")
            type_after("Enter wipes", "")
            type_after("", "\x1b[A\x1b[A")  # two lines back in the history is "end", and not a secret
            type_after("", "quit")
        finally:
            process.kill()
            os.close(terminal)
    private = re.compile(r"\x1b\[\?1049h.*?\x1b\[\?1049l", re.S)
    chosen, looked_up = private.findall(shown)
    assert "name a1" in chosen
    assert "Lieutenant A: Rifleman A2" in looked_up
    assert not re.search(r"name [ab]\d|Lieutenant A", private.sub("", shown))
