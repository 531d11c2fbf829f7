"""Small games of Infinity, for the tests of the page."""

from opfor.engine.content.owner import home

ILLEGAL = (
    "glsKc2hhc3Zhc3RpaQZMaXN0IDKBLAIBAQAKAIIVAQQAAIH2AQQAAIIQAQMAAIH1AQkAAIH9AQEAAIIUAQEAAIIUAQEAAIH3AQMAAIIQAQQAAI"
    "IMAQEAAgEABgCB%2FwEBAACFCgEDAACFCgEIAACFCgEGAACFEAECAACCAQGHJQA"
)
"""Shasvastii, with 418 points of 300."""
LEGAL = (
    "gfcHYmFrdW5pbgZMaXN0IDOBLAIBAAgBhC8BAQACga8BAwADga8BBQAEga0BAgAFgaABBgAGhkMBAQAHgZ4BAQAIgZ4BCQACAAcBgZkBAQACht"
    "UBAQADgZoBAQAEgZsBAgAFgZEBBgAGgZEBAQAHhkQBBAA"
)
UNKNOWN = (
    "gfYKY29ycmVnaWRvcgdMaXN0IDE2gSwCAQEACQCBpQEEAAAAgaUBBAAAAIdoAQkAAACBKAEBAAAAhg8AAQAAAIGLAQYAAACBlAEBAAAAgZQBAw"
    "AAAIEbAQEAAAIBAAUAgaoBAQAAAIF/AQIAAACHZQEBAAAAgSgBCgAAAIGaAQEAAA"
)
"""Corregidor, with three entries that the data lacks."""


def keep_list(name, *profiles):
    """Save a list of some profiles, and return its name."""
    (path := home() / "armies" / f"{name}.toml").parent.mkdir(parents=True, exist_ok=True)
    faction = "panoceania" if name == "mine" else "nomads"
    troopers = "".join(f'[[trooper]]\nlike = "{profile}"\n' for profile in profiles)
    path.write_text(f'faction = "{faction}"\n{troopers}', encoding="utf-8")
    return name


def skirmish(server, mine, theirs, *corrections, mission="annihilation", **options):
    """A game at the table, at Side A's first order. A core scenario has its 24 by 32 table."""
    lists = {"army": keep_list("mine", *mine), "enemy_army": keep_list("theirs", *theirs)}
    game = server.game(
        mission, settings=lists | {"points": "150", "close_calls": "no", "retreat_points": "0"}, **options
    )
    state = server.give(game)
    while state["question"].get("title") != "Side A's order":
        is_choosing_for_b = state["question"]["prompt"].startswith("Side B has")
        state = server.give(game, "second" if is_choosing_for_b else "end" * ("actors" in state["question"]))
    server.give(game, *(f"!{line}" for line in corrections), "!set orders 6")
    return game
