"""A game that the player throws away: in the last turn, with the last Drohne in their sights, they end the phase."""

from support.playing import run

LAST_TURN = """
mission = "incursion/guns-of-gibraltar"
turn = 9
figure = [
    { id = "g1", type = "ape-grunt", at = "B2", facing = "E", fortitude = 9 },
    { id = "d1", type = "drohne", at = "G2", facing = "E", fortitude = 3, dp = 1, reaction_fire = false },
]
[board]
grid = '''
#########
#.......#
#########
'''
[board.places]
start = "B2"
entry-1 = "H2"
drohne-1 = "G2"
drohne-2 = "H2"
"""


def last_turn(folder, *typed, mode="screen", dice="app"):
    """Play that turn with some typed lines, and return the log's path and what was shown."""
    (position := folder / "last-turn.toml").write_text(LAST_TURN)
    log, how = folder / "last-turn.jsonl", ("--mode", mode, "--dice", dice, *["--box", "stand-ins"] * (mode == "table"))
    return log, run("play", position, *how, "--seed", 1, "--save", log, typed=typed).stdout
