"""Spoiling good input at random, in its structure or in its bytes."""

import copy
import json
import tomllib

import tomlkit

WORDS = [
    "",
    " ",
    "A1",
    "ZZ999",
    "B2:A1",
    "0",
    "-1",
    "1e999",
    "nan",
    "24,24",
    "*",
    "..",
    "../x",
    "a;b",
    "[red]x",
    "\x00",
]
WORDS += ["\x1b[2J", "é" * 300, "٣", "²", "{target}", "%s", "N", "end", "9" * 5000, "sturmzombie", "entry-1", "none"]
VALUES = [*WORDS, 0, -1, 1, 7, 10**6, 2**63 - 1, 1.5, float("inf"), float("nan"), True, False]
VALUES += [[], [[]], [1], ["A1", "A1"], [[0, 0], [1, 1]], {}, {"a": {}}, [{}]]


def _slots(value):
    """Every container, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in list(keys):
        yield value, key
        yield from _slots(value[key])


def structure(document, rng):
    document = copy.deepcopy(document)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if not (slots := list(_slots(document))):
            break
        (holder, key), (donor, other), chance = rng.choice(slots), rng.choice(slots), rng.random()
        if chance < 0.15:
            del holder[key]
        elif chance < 0.25 and isinstance(holder, dict):
            holder[rng.choice(WORDS)] = holder.pop(key)
        elif chance < 0.5:
            holder[key] = copy.deepcopy(donor[other])
        elif chance < 0.65 and isinstance(holder[key], str):
            holder[key] = line(holder[key], rng)
        else:
            holder[key] = copy.deepcopy(rng.choice(VALUES))
    return document


def line(text, rng, vocabulary=()):
    words = text.split(" ")
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randint(0, 1)] = rng.sample(rng.choice([WORDS, vocabulary or words or WORDS]), 1)[
            : rng.randint(0, 3)
        ]
    return " ".join(words)


def raw(data, rng):
    at = rng.randrange(len(data))
    return (
        data[:at] + rng.randbytes(rng.randint(0, 3)) + (data[at + rng.randint(0, 9) :] if rng.random() < 0.8 else b"")
    )


def toml(text, rng):
    if rng.random() < 0.15:
        return raw(text.encode(), rng)
    return tomlkit.dumps(structure(tomllib.loads(text), rng)).encode()


def json_lines(text, rng):
    lines = text.encode().splitlines()
    at = 0 if rng.random() < 0.3 else rng.randrange(len(lines))
    lines[at] = (
        raw(lines[at], rng)
        if rng.random() < 0.15
        else json.dumps(structure(json.loads(lines[at]), rng), separators=(",", ":")).encode()
    )
    return b"\n".join(lines) + b"\n"
