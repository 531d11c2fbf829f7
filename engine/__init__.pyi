from .content.catalogue import find_mission
from .content.positions import load_position
from .core.figures import Figure
from .core.questions import Option, Question

__all__ = ["Figure", "Option", "Question", "find_mission", "load_position"]
