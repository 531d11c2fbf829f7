"""A figure imagines its advance a few times, and stays put if it usually dies on the way."""

from opfor.ai import Choice, Policy

TRIES = 5


class Wary(Policy):
    def choose(self, view, question):
        figure = view.figure
        if question.kind != "orders" or not figure.at or not view.enemies:
            return None
        nearest = min(view.enemies, key=lambda enemy: view.board.distance(figure.at, enemy.at))
        advance = view.route(figure, nearest)
        if advance is None or not any(enemy.marks.get("reaction_fire") for enemy in view.enemies):
            return None
        deaths = sum(view.fork().play(advance).world.standing(figure.id) is None for _ in range(TRIES))
        if 2 * deaths < TRIES:
            return None
        return Choice(question.default, why=f"It died in {deaths} of {TRIES} imagined advances, so it waits.")
