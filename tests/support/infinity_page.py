"""Small games of Infinity, for the tests of the page."""

from support.armies import squad


def small_armies(mine, theirs):
    """The settings for two lists of a few profiles. A core scenario then has its 24 by 32 table."""
    lists = {"army": squad(*mine, points=40), "enemy_army": squad(*theirs, points=40)}
    return lists | {"close_calls": "no", "retreat_points": "0"}


def skirmish(server, mine, theirs, *corrections, mission="annihilation", **options):
    """A game at the table, at Side A's first order."""
    game = server.game(mission, settings=small_armies(mine, theirs), **options)
    state = server.give(game)
    while state["question"].get("title") != "Side A's order":
        is_choosing_for_b = state["question"]["prompt"].startswith("Side B has")
        state = server.give(game, "second" if is_choosing_for_b else "end" * ("actors" in state["question"]))
    server.give(game, *(f"!{line}" for line in corrections), "!set orders 6")
    return game
