"""Where a rule or a number comes from."""

from enum import StrEnum


class Source(StrEnum):
    PRINTED = "printed"
    """In the rulebook."""
    PUBLIC = "public"
    """From a source cited in the game's page of the manual."""
    RULING = "ruling"
    """Our reading of an unclear passage."""
    STAND_IN = "stand-in"
    """Ours, so that the game plays at once. Never official."""
    YOURS = "yours"
    """Entered by the owner."""


PRINTED, PUBLIC, RULING, STAND_IN, YOURS = Source
