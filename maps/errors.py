"""The one error that bad input raises, and help for wording it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_MOST_LISTED = 12


class InputError(ValueError):
    """Something that a user typed or wrote is wrong. The message says where, and how to mend it."""


@contextmanager
def located(where: object) -> Iterator[None]:
    """Put `where` (a file, a field) in front of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def slug(text: str) -> str:
    """A name with its case, accents and punctuation ironed out: "Pour It On!" is "pour-it-on"."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[\W_]+", "-", plain.casefold().replace("'", "")).strip("-")


def unknown(kind: str, word: str, known: Iterable[str]) -> InputError:
    """The error for a word that is not among `known`. It suggests the nearest one, or lists them."""
    names = {slug(name): name for name in known}
    message = f"unknown {kind} {word!r}."
    if close := get_close_matches(slug(word), names, n=1):
        return InputError(f"{message} Did you mean {names[close[0]]!r}?")
    if not names:
        return InputError(f"{message} There are none here.")
    more = ", ..." if len(names) > _MOST_LISTED else "."
    return InputError(f"{message} Choose from: {', '.join(list(names.values())[:_MOST_LISTED])}{more}")


def pick(kind: str, word: str, known: Iterable[str], *, partial: bool = False) -> str:
    """The name in `known` that `word` spells, in any case. With `partial`, an unambiguous part will do."""
    names = list(known)
    if word in names:
        return word
    wanted = slug(word)
    found = [name for name in names if slug(name) == wanted]
    if not found and partial and wanted:
        found = [name for name in names if slug(name).startswith(wanted)]
        found = found or [name for name in names if wanted in slug(name)]
    if len(found) > 1:
        raise InputError(f"{word!r} could be {' or '.join(found)}.")
    if not found:
        raise unknown(kind, word, names)
    return found[0]
