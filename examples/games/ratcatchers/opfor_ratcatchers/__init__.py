"""Ratcatchers, a game for OpFor. The entry points in pyproject.toml name `GAME` and `PLAYBOOK`."""

from pathlib import Path

from opfor.app.authoring import Draft, Game, PhaseStarted, Playbook, Terms

from . import core, fighting, words  # noqa: F401 - importing a module registers its rules


class RatcatchersGame(Game):
    id, title, package = "ratcatchers", "Ratcatchers", __name__
    sides = {"heroes": "Heroes", "monsters": "Monsters"}
    rules, health, terms = core.rules, "life", Terms(facing=False)

    def play_turn(self, draft: Draft) -> None:
        for figure in draft.on_board():
            draft.mark(figure.id, spent=0)
        draft.then(core.act, "heroes")
        draft.then(self.opponent_turn)

    def opponent_turn(self, draft: Draft) -> None:
        draft.emit(PhaseStarted("monsters", "The enemy's turn"))
        for monster in draft.on_board("monsters"):
            draft.then(core.act, "monsters", monster.id)


GAME = RatcatchersGame()
PLAYBOOK = Playbook(words.WORDS, Path(__file__).parent / "trees")
