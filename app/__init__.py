"""The commands, the screens and the simulator."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from opfor.app.simulation import simulate
    from opfor.app.turn import play_turn

__all__ = ["play_turn", "simulate"]

_HOMES = {"play_turn": "turn", "simulate": "simulation"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `opfor --help` loads no heavy library."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
