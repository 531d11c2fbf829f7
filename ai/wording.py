"""Numbers as a policy's reasons give them."""


def percentage(chance: float) -> str:
    """A chance as a percentage, which is never rounded to 0% or 100% while the roll could go either way."""
    if 0.995 <= chance < 1 - 1e-9:
        return "over 99%"
    return "under 1%" if 1e-9 < chance < 0.005 else f"{chance:.0%}"


def counted(count: int, noun: str) -> str:
    """A count with its noun: "1 step", "2 steps"."""
    return f"{count} {noun}{'s' * (count != 1)}"
