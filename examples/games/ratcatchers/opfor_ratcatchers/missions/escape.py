"""The special rules of Escape."""

from opfor.app.authoring import TURN_END, YOURS, Draft, Rules

mission = Rules()


@mission.at(TURN_END, source=YOURS)
def escape_in_time(draft: Draft) -> None:
    """You win if a hero ends a turn on the exit, and lose if none has by the end of turn 6."""
    if any(hero.at in draft.place("exit") for hero in draft.on_board("heroes")):
        draft.finish("heroes", "A hero has escaped.")
    elif draft.turn >= 6:
        draft.finish("monsters", "Time has run out.")
