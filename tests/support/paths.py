"""Folders that tests read from."""

from pathlib import Path

TESTS = Path(__file__).parents[1]
ROOT = TESTS.parent
EXAMPLES, FROZEN, GAME_TESTS = ROOT / "examples", TESTS / "frozen", TESTS / "engine" / "games"
