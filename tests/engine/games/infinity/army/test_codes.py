"""Army codes read the same in each layout, and however they were pasted."""

import base64
from contextlib import suppress
from urllib.parse import quote, unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opfor.engine.games.infinity.army.choosing import find_list
from opfor.engine.games.infinity.army.codes import read_code
from opfor.engine.games.infinity.army.table import army_table
from opfor.maps.errors import InputError
from support.armies import BAKUNIN, SHARED, SHASVASTII, code_of, shown
from support.playing import run


def wrapped(code, between):
    return between.join(code[start : start + 30] for start in range(0, len(code), 30))


PASTINGS = {
    "plain": lambda code: code,
    "unpadded": lambda code: code.rstrip("="),
    "URL-encoded": lambda code: quote(code, safe=""),
    "encoded twice": lambda code: quote(quote(code, safe=""), safe=""),
    "URL-safe": lambda code: code.replace("+", "-").replace("/", "_"),
    "pluses lost": lambda code: code.replace("+", " "),
    "a link": lambda code: f"https://infinityuniverse.com/army/list/{quote(code, safe='')}",
    "a link, not encoded": lambda code: f"https://infinitytheuniverse.com/army/infinity/list/{code}/?utm_source=x#top",
    "a query": lambda code: f"https://example.org/lists?lang=en&code={quote(code, safe='')}&v=5",
    "a forum's link": lambda code: f"[url=https://infinityuniverse.com/army/list/{code}]Open in Infinity Army[/url]",
    "a message": lambda code: f"Tonight\u2019s list:\r\n\u201c{code}\u201d. Any good?",
    "spaces and marks": lambda code: f"\ufeff  `{code[:9]}\u200b{code[9:]}`\xa0\n",
    "broken over lines": lambda code: wrapped(code, "\r\n"),
    "quoted in a mail": lambda code: "> " + wrapped(code, "\n> "),
    "lines joined by spaces": lambda code: wrapped(code, " "),
    "a link broken over lines": lambda code: wrapped(f"https://infinityuniverse.com/army/list/{quote(code)}", "\n"),
}


def ids(groups):
    return " | ".join(" ".join(group) for group in groups)


@pytest.mark.parametrize("shared", SHARED, ids=lambda shared: shared.faction)
def test_a_shared_code_gives_its_faction_entries_and_points(shared):
    army = shown(run("army", shared.code, "--json"))
    entries = [entry for group in army["groups"] for entry in group]
    assert (army["faction"], army["points"]) == (shared.faction, shared.points)
    assert ids([entry["id"] for entry in group] for group in army["groups"]) == shared.groups
    assert sum(entry["name"] is None for entry in entries) == shared.unknown
    assert sum(entry["points"] for entry in entries) == shared.points


@pytest.mark.parametrize("pasting", PASTINGS)
def test_a_code_reads_the_same_however_it_was_pasted(pasting):
    has_pluses = code_of("1-1-1 254-1-1 1790-1-1", name="~~~ >>> ???")
    assert {"+", "/"} <= {*has_pluses}
    for code in (has_pluses, *(unquote(shared.code) for shared in SHARED)):
        assert read_code(PASTINGS[pasting](code)) == read_code(code)


_ENTRY = st.tuples(st.integers(1, 2**15 - 1), st.integers(0, 3), st.integers(1, 5000)).map(
    lambda numbers: "-".join(map(str, numbers))
)


@given(
    st.lists(st.lists(_ENTRY, min_size=1, max_size=12), min_size=1, max_size=4),
    st.sampled_from([(0, 1), (1, 1), (1, 2)]),
    st.text("aZ 9é軍🙂", max_size=150),
    st.sampled_from([50, 127, 128, 300, 400]),
)
def test_any_list_reads_back_in_each_layout(groups, layout, name, points):
    code = read_code(code_of(*map(" ".join, groups), name=name, points=points, layout=layout[0], zeros=layout[1]))
    assert (ids(code.groups), code.name, code.points) == (ids(groups), name.strip(), points)


def test_an_empty_group_is_left_out_and_reinforcements_are_pointed_out():
    army = shown(run("army", code_of("1-1-1", "", "1-1-2", reinforcements=[3]), "--json"))
    assert [len(group) for group in army["groups"]] == [1, 1]
    assert "Group 2 is Reinforcements" in army["warnings"][-1]


@pytest.mark.parametrize(
    "text",
    [
        BAKUNIN.code[:-12],
        BAKUNIN.code[5:],
        BAKUNIN.code[:30],
        BAKUNIN.code[:60] + BAKUNIN.code[61:],
        BAKUNIN.code.lower(),
        f"https://infinityuniverse.com/army/list/{SHASVASTII.code[:80]}",
        "https://infinityuniverse.com/army/",
    ],
)
def test_a_garbled_code_gets_a_clear_error(text):
    result = run("army", text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "garbled or cut short" in result.stderr


@pytest.mark.parametrize(
    ("text", "error"), [(code_of(), "no troopers"), ("A" * 20_001, "too long"), ("nomadz", "Did you mean 'nomads'")]
)
def test_what_is_no_list_is_refused_with_its_cause(text, error):
    result = run("army", text)
    assert (result.exit_code, error in result.stderr) == (2, True)


@given(st.integers(0, 110), st.binary(max_size=3))
def test_damage_to_a_code_gives_a_list_or_an_input_error(place, junk):
    raw = base64.b64decode(BAKUNIN.code + "==")
    with suppress(InputError):
        assert find_list(base64.b64encode(raw[:place] + junk + raw[place + 1 :]).decode(), army_table()).entries


def test_a_lists_name_cannot_act_on_the_terminal():
    assert "\x1b" not in run("army", code_of("1-1-1", name="\x1b[2J[bold]Patrol")).stdout
