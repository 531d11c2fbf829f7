"""The models share out the markers, take gold home, and hunt whoever has the enemy's. Zombies only hunt."""

from opfor.ai.games.incursion.tactics.objectives import Objective, Objectives, near, steps_from
from opfor.ai.missions import pair_off
from opfor.ai.view import View
from opfor.engine.core import Figure, Option, Question, World
from opfor.engine.games.incursion.missions.all_that_glitters import GOLD, SEARCH, UNSEARCHED, gold_to_find
from opfor.engine.games.incursion.rules.actions import exit_squares
from opfor.engine.games.incursion.rules.core import rival
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE
from opfor.engine.games.incursion.rules.movement import square_of
from opfor.engine.games.incursion.rules.special.items import PICK_UP
from opfor.engine.games.incursion.rules.two_player.menace import characters

_ON_THE_WAY = 3
"""The steps that a model with gold will go out of its way for more."""


def objectives(world: World, model: Figure) -> Objectives:
    if model.type == ZOMBIE:
        return
    prizes = [*world[GOLD], *(world[UNSEARCHED] if gold_to_find(world) else ())]
    steps = steps_from(world, square_of(world, model))
    if GOLD.held(world, model):
        home = frozenset(exit_squares(world, model.side))
        yield Objective("take its gold off the board", home, value=15, do="exit", pull=0.6)
        if GOLD.held(world, model) == 1:
            yield from (_fetch(world, square) for square in prizes if steps[square] <= _ON_THE_WAY)
        return
    own = _prize_for(world, model, prizes)
    yield from (_fetch(world, square) for square in prizes if square == own or steps[square] <= _ON_THE_WAY)
    thieves = [square_of(world, carrier) for carrier in GOLD.carriers(world) if carrier.side != model.side]
    if thieves:
        yield Objective("stop the enemy's gold", near(world, thieves, 2), pull=0.3)


def _fetch(world: World, square: str) -> Objective:
    if square in world[GOLD]:
        return Objective(f"pick up the gold at {square}", frozenset([square]), value=9, do=PICK_UP, pull=0.5)
    return Objective(f"search the marker at {square}", frozenset([square]), value=6, do=SEARCH, pull=0.4)


def _prize_for(world: World, model: Figure, prizes: list[str]) -> str | None:
    """Return the prize that a model is to fetch. The nearest model and prize are paired first, and so on."""
    free = [friend for friend in characters(world, model.side) if not GOLD.held(world, friend)]
    pairs = sorted((steps_from(world, at)[square_of(world, friend)], friend.id, at) for at in prizes for friend in free)
    return pair_off((friend, square) for _, friend, square in pairs).get(model.id)


def extra_value(world: World, model: Figure) -> float:
    return 4 * GOLD.held(world, model)


def pick(view: View, question: Question) -> Option | None:
    """Place an ambusher where it can get at the searcher, on the side of the searcher's way home."""
    if not (question.key.startswith("ambush") and (exits := exit_squares(view.world, rival(view.world, view.side)))):
        return None
    home, searcher = (steps_from(view.world, square) for square in (exits[0], question.key.partition(":")[2]))
    return min(question.options, key=lambda option: (max(2, searcher[option.do]), home[option.do]))
