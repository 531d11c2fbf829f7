"""The Mark V always follows the book: one that kept out of the generator room could never be killed."""

from opfor.engine.core import Figure, World


def is_scripted(world: World, model: Figure) -> bool:
    return model.type == "blitzhund-mk5"
