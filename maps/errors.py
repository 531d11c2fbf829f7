"""The error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something that a user typed or wrote is wrong. The message says where, and how to mend it."""


@contextmanager
def located(where: object) -> Iterator[None]:
    """Put `where` (a file, a field) in front of any `InputError` raised inside. The error keeps its type."""
    try:
        yield
    except InputError as error:
        error.args = (f"{where}: {error}",)
        raise error from None
