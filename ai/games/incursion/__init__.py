"""Incursion's opponents, which are the book's printed logic as trees, and policies for the player's side."""

from pathlib import Path

from opfor.ai.games.incursion import marksmanship as marksmanship  # registers its words
from opfor.ai.games.incursion.players import player_for
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.playbook import Playbook

PLAYBOOK = Playbook(WORDS, Path(__file__).parent / "trees", {"standard": player_for})
