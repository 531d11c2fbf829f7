"""An Infinity player in three strengths, for either side."""

from pathlib import Path

from opfor.ai.games.infinity.card_words import WORDS
from opfor.ai.games.infinity.look_ahead import LOOK_AHEAD
from opfor.ai.playbook import Playbook, from_trees
from opfor.ai.search.styles import CAMPER, FIGHTER, RUSHER
from opfor.ai.trees.files import with_mission_branches

_TREES = Path(__file__).parent / "trees"
_POLICIES = {name: from_trees(_TREES / f"{name}.toml", either_side=True) for name in ("standard", "easy")}
_CARDS = with_mission_branches(Path(__file__).parent / "cards" / "core.toml", "The cards for {}")
_STYLES: dict[str, dict[str, float]] = {
    RUSHER: {"drive": 2.2, "nerve": 1.2, "caution": 0.7, "forward": 0.5},
    CAMPER: {"drive": 0.6, "caution": 1.7, "staying": 0.8, "patience": 1},
    FIGHTER: {"drive": 0.6, "orders": 0.25, "hunt": 0.8, "support": 0.3},
}
PLAYBOOK = Playbook(
    WORDS,
    with_mission_branches(_TREES / "standard.toml", "A player of {}"),
    _POLICIES,
    LOOK_AHEAD,
    cards=_CARDS,
    styles=_STYLES,
    pace=lambda _: 75,
)
