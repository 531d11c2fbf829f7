"""Policies: who does what. A policy answers a question from a view that hides what its side cannot know."""

from opfor.ai.policy import Choice, Policy
from opfor.ai.view import Fork, View

__all__ = ["Choice", "Fork", "Policy", "View"]
