"""A game's policies, which a package registers under the entry point group `opfor.playbooks`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from opfor.ai.policy import Policy, RandomPolicy
from opfor.ai.search.look_ahead import LookAhead, LookAheadSpec
from opfor.ai.search.styles import STYLES
from opfor.ai.search.weights import WeightedPolicy
from opfor.ai.trees.files import read_trees
from opfor.ai.trees.tree import TreePolicy
from opfor.ai.trees.vocabulary import Vocabulary
from opfor.ai.trees.words import COMMON
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.maps.errors import located
from opfor.maps.formats.files import read_text

CARDS = "cards"

Maker = Callable[[Mission, str], Policy | None]
"""A function that returns a policy for a side of a mission, or None if it has none for that side."""


@dataclass(frozen=True)
class Playbook:
    """A game's vocabulary, trees and other policies."""

    vocabulary: Vocabulary = COMMON
    trees: Path | Callable[[Mission], str] | None = None
    """The standard opponent: a folder with a file of trees named after each mission, or a function that writes one."""
    policies: Mapping[str, Maker] = field(default_factory=dict)
    """The game's other policies by name. "standard" plays a side that has no trees."""
    search: LookAheadSpec | None = None
    """The game's look-ahead settings. If it has them, look-ahead is its "hard" policy."""
    cards: Callable[[Mission], str] | None = None
    """A function that writes a mission's behaviour cards, which are trees whose words a person can judge."""
    styles: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each style of player, the weights that make the standard policy for the player's side play in it."""
    tactics: Maker | None = None
    """The policy that follows the look-ahead's plans, where that is not the standard one."""
    pace: Callable[[Mission], int] = lambda _: 1500
    """About how many decisions a mission's standard policies make in a second. A review sizes its work by this."""

    @property
    def makers(self) -> Mapping[str, Maker]:
        makers: dict[str, Maker] = {"hard": look_ahead} if self.search else {}
        return {**self.policies, **makers, **({CARDS: card_trees} if self.cards else {})}

    def standard_trees(self, mission: Mission) -> TreePolicy | None:
        if mission.spec.wants:
            return card_trees(mission, mission.info.opponent)
        if like := mission.spec.like:
            return self.standard_trees(next(other for other in bundled_missions(mission.game) if other.name == like))
        if callable(self.trees):
            with located(f"the trees of {mission.id}"):
                return read_trees(self.trees(mission), mission, self.vocabulary)
        path = self.trees and self.trees / f"{mission.name}.toml"
        if not path or not path.exists():
            return None
        with located(path):
            return read_trees(read_text(path), mission, self.vocabulary)


def for_the_player(make: Callable[[Mission], Policy]) -> Maker:
    return lambda mission, side: make(mission) if side == mission.info.player else None


def from_trees(path: Path, *, either_side: bool = False) -> Maker:
    """Return a maker for an opponent that is a bundled file of trees."""

    def make(mission: Mission, side: str) -> Policy | None:
        if not either_side and side != mission.info.opponent:
            return None
        return read_trees(read_text(path), mission, playbook_for(mission.game.id).vocabulary)

    return make


@cache
def playbook_for(game_id: str) -> Playbook:
    points = entry_points(group="opfor.playbooks", name=game_id)
    return next((point.load() for point in points), Playbook())


@cache
def standard_policy(mission: Mission, side: str) -> Policy:
    playbook = playbook_for(mission.game.id)
    trees = playbook.standard_trees(mission) if side == mission.info.opponent else None
    maker = playbook.policies.get("standard")
    return trees or (maker and maker(mission, side)) or RandomPolicy()


@cache
def card_trees(mission: Mission, side: str) -> TreePolicy | None:
    """Return the "cards" policy, or None for a game or a side that has no behaviour cards."""
    playbook = playbook_for(mission.game.id)
    if side == mission.info.player and mission.spec.either_side:
        return card_trees(mission.played_as(mission.info.opponent), side)
    if not playbook.cards or side != mission.info.opponent:
        return None
    if mission.spec.like and not mission.spec.wants:
        return card_trees(next(m for m in bundled_missions(mission.game) if m.name == mission.spec.like), side)
    with located(f"the cards of {mission.id}"):
        return read_trees(playbook.cards(mission), mission, playbook.vocabulary)


@cache
def styled(mission: Mission, side: str, style: str) -> Policy | None:
    """Return a style's policy, or None for a side that only the opponent plays."""
    weights = playbook_for(mission.game.id).styles.get(style)
    is_a_players = side == mission.info.player or mission.spec.either_side
    return WeightedPolicy(standard_policy(mission, side), **weights) if weights and is_a_players else None


def tactics_for(mission: Mission, side: str) -> Policy | None:
    """Return the policy that "hard" plays by between its looks ahead, or None for a side that has no "hard"."""
    playbook = playbook_for(mission.game.id)
    if not playbook.search or (playbook.search.opponent_only and side != mission.info.opponent):
        return None
    return (playbook.tactics or standard_policy)(mission, side)


def look_ahead(mission: Mission, side: str, budget: int | None = None) -> LookAhead | None:
    """Return the "hard" policy, or None for a game or a side that has no look-ahead."""
    search, info = playbook_for(mission.game.id).search, mission.info
    if not (search and (own := tactics_for(mission, side))):
        return None
    other = info.player if side == info.opponent else info.opponent
    rivals = {style: styled(mission, other, style) or standard_policy(mission, other) for style in STYLES}
    return LookAhead(search, WeightedPolicy(own, **search.weights), rivals, budget)
