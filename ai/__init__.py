"""The policies that make a side's decisions. A policy answers a question from a view of what its side knows."""

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import Fork, View

__all__ = ["Choice", "Fork", "Policy", "View"]
