"""The figures, cards and other entries that an owner adds to a game. Each is `like` one that is there already."""

import unicodedata
from collections.abc import Iterator, Mapping
from itertools import product
from string import ascii_uppercase, digits

from opfor.engine.core.data import ENTRY_FIELDS, Data, Fact
from opfor.engine.core.sources import YOURS
from opfor.maps.errors import InputError, located
from opfor.maps.names import file_name, same_name

MOST_OWN = 200
"""How many entries an owner may add to one game."""
_RESERVED = ("any", "all", "none", "rules")


def id_for(name: str) -> str:
    """The id of a new entry with that name: "Tunnel Hound" is "tunnel-hound"."""
    return file_name(ENTRY_FIELDS["name"].check(name)).rstrip("_")


def find_entry(data: Data, section: str, text: str) -> str:
    """Like `Data.find`, but it keeps apart own entries whose names differ only in another script's marks."""
    own = file_name(text).rstrip("_") if text.strip() else ""
    return own if data.is_owners(section, own) else data.find(section, text)


def new_entries(data: Data, section: str, likes: Mapping[str, tuple[object, str]]) -> dict[str, Fact]:
    """The facts that add entries to a section. `likes` has, by name, what each is like and where that was written."""
    if len(likes) > MOST_OWN:
        raise _too_many()
    bundled = [entry for entry in data.entries(section) if not data.is_owners(section, entry)]
    facts, written = dict[str, Fact](), dict[str, tuple[object, str]]()
    for name, (like, where) in likes.items():
        with located(where):
            entry = id_for(name)
            if taken := [e for e in bundled if e == entry or same_name(name, data[f"{section}.{e}.name"])]:
                raise InputError(f"{taken[0]} comes with OpFor, so it cannot be like another. Give yours a new name.")
            if entry in written or entry in _RESERVED or not entry:
                raise InputError(f"the name {name!r} is taken. Give it another.")
        written[entry] = like, where
        if not data.is_owners(section, entry):
            shown = name.replace("-", " ").title() if name == entry else ENTRY_FIELDS["name"].check(name)
            facts[f"{section}.{entry}.name"] = Fact(shown, None)
    models = data.with_facts(facts)
    for entry, (like, where) in written.items():
        with located(f"{where}: like"):
            text = ENTRY_FIELDS["like"].check(like)
            model = id_for(text) if id_for(text) in written else find_entry(models, section, text)
            facts[f"{section}.{entry}.like"] = Fact(model, YOURS)
    added = data.with_facts(facts)
    for entry, (_, where) in written.items():
        if added.is_owners(section, (chain := added.lineage(section, entry))[-1]):
            circle = " is like ".join((*chain, added[f"{section}.{chain[-1]}.like"]))
            raise InputError(f"{where}: like: goes round in a circle ({circle}). Make one like a bundled {section}.")
    if sum(len(added.owners(each)) for each in added.sections()) > MOST_OWN:
        raise _too_many()
    return facts


def _too_many() -> InputError:
    return InputError(f"is over the limit of {MOST_OWN} figures and cards of your own.")


def outlines(facts: Mapping[str, Fact]) -> dict[str, Fact]:
    """Of the owner's facts, those that say which entries they have added: each one's `like` and `name`."""
    added = [key.removesuffix(".like") for key in facts if key.endswith(".like")]
    return {key: facts[key] for entry in added for key in (f"{entry}.name", f"{entry}.like") if key in facts}


def glyphs(data: Data) -> dict[str, Fact]:
    """A glyph for each of the owner's types that no other type has. It is as long as its model's, and in its case."""
    own, found = data.owners("type"), {}
    taken = {data.stats[kind].get("glyph") for kind in data.entries("type") if kind not in own}
    for kind in own:
        if model := data.stats[data.behaves_as("type", kind)].get("glyph"):
            cased = str.lower if model.islower() else str.upper if model.isupper() else str.capitalize
            free = (
                glyph for glyph in map(cased, _letters(data[f"type.{kind}.name"], len(model))) if glyph not in taken
            )
            taken.add(glyph := next(free, model))
            found[f"type.{kind}.glyph"] = Fact(glyph, None)
    return found


def _letters(name: str, length: int) -> Iterator[str]:
    """Glyphs for a name, best first. A letter that is two columns wide in a terminal would break the board's rows."""
    words = ["".join(filter(_is_narrow, word)) for word in name.split()]
    letters = "".join((*(word[:1] for word in words), *(word[1:] for word in words), ascii_uppercase))
    if length == 1:
        return iter(letters)
    return (first + second for (i, first), (j, second) in product(enumerate(letters + digits), repeat=2) if i != j)


def _is_narrow(letter: str) -> bool:
    one_in_any_case = len(letter.upper()) == len(letter.lower()) == 1
    left_to_right = unicodedata.bidirectional(letter) == "L"
    return letter.isalpha() and one_in_any_case and left_to_right and unicodedata.east_asian_width(letter) not in "WF"
