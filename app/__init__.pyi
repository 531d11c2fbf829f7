from .service.matches import load_game, new_game
from .service.turn import play_turn
from .simulation.simulator import simulate

__all__ = ["load_game", "new_game", "play_turn", "simulate"]
