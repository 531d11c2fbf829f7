"""Incursion's opponents: the book's printed logic as trees, and a player for either side where it prints none."""

from pathlib import Path

from opfor.ai.games.incursion import card_words
from opfor.ai.games.incursion.glance.card_files import cards_text
from opfor.ai.games.incursion.hard import UnscriptedTactics
from opfor.ai.games.incursion.look_ahead import LOOK_AHEAD
from opfor.ai.games.incursion.players import player_for
from opfor.ai.games.incursion.tactics import two_player_words as two_player_words  # likewise
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.playbook import Playbook, standard_policy
from opfor.ai.policy import Policy
from opfor.ai.search.styles import CAMPER, FIGHTER, RUSHER
from opfor.ai.trees.files import read_trees, titled
from opfor.engine.content.mission import Mission
from opfor.maps.formats.files import read_text

__all__ = ["PLAYBOOK", "card_words"]  # importing `card_words` adds to the vocabulary

_TREES = Path(__file__).parent / "trees"
_STYLES: dict[str, dict[str, float]] = {
    RUSHER: {"margin": -3, "caution": 0.4, "drive": 2.2, "mass": 2, "shrewd": 1, "best_first": 1},
    CAMPER: {"waiting": 4, "caution": 1.8, "drive": 0.5, "cover": 0.35, "shrewd": 1, "best_first": 1},
    FIGHTER: {"margin": 4, "drive": 0.7, "urgency": 2.2, "card_price": 0.2, "shrewd": 1, "best_first": 1},
}
"""Each has the weights for a cinematic mission's squad, and then those for a side of a two-player mission."""


def _for_both_sides(name: str, mission: Mission) -> str:
    sides = ", ".join(f'"{side}"' for side in sorted((mission.info.player, mission.info.opponent)))
    text = read_text(_TREES / f"{name}.toml").replace('"allies", "germans"', sides)
    return titled(text, mission, f"A player of {mission.title}")


def _trees_for(mission: Mission) -> str:
    if mission.spec.either_side:
        return _for_both_sides("regular", mission)
    return read_text(_TREES / f"{mission.name}.toml")


def _cards_for(mission: Mission) -> str:
    """Where the book prints the logic, that is the cards."""
    return cards_text(mission) if mission.spec.either_side or mission.spec.wants else _trees_for(mission)


def _standard(mission: Mission, side: str) -> Policy | None:
    return read_trees(_trees_for(mission), mission, WORDS) if mission.spec.either_side else player_for(mission, side)


def _easy(mission: Mission, side: str) -> Policy | None:
    return read_trees(_for_both_sides("easy", mission), mission, WORDS) if mission.spec.either_side else None


def _tactics(mission: Mission, side: str) -> Policy | None:
    """The policy that follows the look-ahead's plans. In a cinematic mission it is not the book's."""
    regular = read_trees(_for_both_sides("regular", mission), mission, WORDS)
    if mission.spec.either_side:
        return regular
    return UnscriptedTactics(regular, standard_policy(mission, side)) if side == mission.info.opponent else None


PLAYBOOK = Playbook(
    WORDS,
    _trees_for,
    {
        "standard": _standard,
        "easy": _easy,
    },
    LOOK_AHEAD,
    _cards_for,
    tactics=_tactics,
    styles=_STYLES,
    pace=lambda mission: 1000 if mission.spec.either_side else 3000,
)
