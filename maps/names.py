"""Names that people type: matching them, and the forms that ids and files need."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from opfor.maps.errors import InputError

_LONGEST_FILE_NAME, _MOST_LISTED = 60, 12
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]|conin\$|conout\$")


def slug(text: str) -> str:
    """Return a name without its case, accents and punctuation: "Pour It On!" is "pour-it-on"."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.sub(r"[\W_]+", "-", plain.casefold().replace("'", "")).strip("-")


def file_name(name: str) -> str:
    """The name, without an ending, of the file for something that a person has named. It is valid on every system.

    Names that differ only in case, spacing, punctuation, Latin accents or Unicode normalisation are the same name.
    Unlike `slug`, this keeps apart names that differ in another script's marks, in an emoji, or after many letters.
    """
    text = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    text = re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['\u2019\ufe0e\ufe0f]", "", text)
    words = "".join(c if _is_kept(c) else " " for c in unicodedata.normalize("NFC", text)).split()
    if not words:
        if not name.strip():
            raise InputError("a name cannot be blank.")
        words = [slug(unicodedata.name(c, f"u{ord(c):x}")) for c in name if not c.isspace()]
    stem = "-".join(words)
    if len(stem) > _LONGEST_FILE_NAME or len(stem.encode()) > 2 * _LONGEST_FILE_NAME:
        start = stem.encode()[: _LONGEST_FILE_NAME - 9].decode(errors="ignore").rstrip("-")
        stem = f"{start}-{hashlib.sha256(stem.encode()).hexdigest()[:8]}"
    return f"{stem}_" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def _is_kept(character: str) -> bool:
    """True for a letter, a digit, a mark or a symbol such as an emoji, unless a shell or file system interprets it."""
    return character.isalnum() or (not character.isascii() and unicodedata.category(character)[0] in "MS")


def is_portable(stem: str) -> bool:
    """True if Windows, macOS and Linux all allow a file of that name, with an ending."""
    forbidden = re.search(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', stem)
    device = _WINDOWS_DEVICE.fullmatch(unicodedata.normalize("NFKC", stem).partition(".")[0].rstrip().lower())
    return not (forbidden or device) and len(stem.encode()) <= 250


def same_name(first: str, second: str) -> bool:
    """True if two names have the same `file_name`."""
    return bool(first.strip() and second.strip()) and file_name(first) == file_name(second)


def printable(text: str, substitute: str = "") -> str:
    """Return some text with a substitute for each control character, which XML and comments cannot hold."""
    return "".join(character if character.isprintable() else substitute for character in text)


def listing(names: Sequence[str], most: int = _MOST_LISTED) -> str:
    """Join some names with commas. Past the first `most`, they are only counted."""
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def unknown(kind: str, word: str, known: Iterable[str], most: int = _MOST_LISTED) -> InputError:
    """The error for a word that is not among `known`. It suggests the nearest one, or lists them."""
    names = {slug(name): name for name in known}
    message = f"unknown {kind} {word!r:.200}."
    if close := get_close_matches(slug(word), names, n=1):
        return InputError(f"{message} Did you mean {names[close[0]]!r}?")
    if not names:
        return InputError(f"{message} There are none here.")
    more = ", ..." if len(names) > most else "."
    return InputError(f"{message} Choose from: {', '.join(list(names.values())[:most])}{more}")


def pick(kind: str, word: str, known: Iterable[str], *, partial: bool = False) -> str:
    """The name in `known` that `word` spells, in any case. With `partial`, an unambiguous part will do."""
    names = list(known)
    if word in names:
        return word
    wanted = slug(word)
    found = [name for name in names if slug(name) == wanted]
    if len(found) > 1 or not wanted:
        found = [name for name in names if same_name(name, word)] or (found if wanted else [])
    if not found and partial and wanted:
        found = [name for name in names if slug(name).startswith(wanted)]
        found = found or [name for name in names if wanted in slug(name)]
    if len(found) > 1:
        raise InputError(f"{word!r} could be {' or '.join(found)}.")
    if not found:
        raise unknown(kind, word, names)
    return found[0]
