from .learning import pettingzoo_env
from .learning.encoding import encode
from .service.matches import load_game, new_game
from .service.turn import play_turn
from .simulation.simulator import simulate

__all__ = ["encode", "load_game", "new_game", "pettingzoo_env", "play_turn", "simulate"]
