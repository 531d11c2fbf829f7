"""Finding the figure that a person means."""

from opfor.engine.core import YOURS, Figure, World
from opfor.engine.core.figures import EXITED
from opfor.maps.errors import InputError
from opfor.maps.names import slug, unknown


def join_names(world: World, words: list[str]) -> list[str]:
    """The words, with a figure's two-word name ("Grunt 1") made one."""
    names = {slug(figure.name): figure.id for figure in world.figures.values() if " " in figure.name}
    joined: list[str] = []
    for word in words:
        if joined and (name := slug(f"{joined[-1]} {word}")) in names:
            joined[-1] = names[name]
        else:
            joined.append(word)
    return joined


def why_gone(figure: Figure) -> str:
    """Words to follow the name of a figure that is gone."""
    return "has left the board" if figure.gone == EXITED else f"is {figure.gone}"


def _of_type(world: World, wanted: str, figures: list[Figure]) -> list[Figure]:
    """The figures whose type has that id, or that name if the owner gave it, or else a part of either."""

    def names(figure: Figure) -> list[str]:
        key = f"type.{(kind := world.kind(figure))}.name"
        given = world.data.source(key) is YOURS
        return [slug(name).replace("-", "") for name in (kind, world.data[key] if given else kind)]

    whole = [figure for figure in figures if wanted in names(figure)]
    return whole or [f for f in figures if len(wanted) > 2 and any(wanted in name for name in names(f))]


def find_figure(world: World, text: str, among: list[Figure] | None = None) -> Figure:
    """The figure that a user's text names: by where it is or waits, its id, its name, or its initials ("g1").

    "TYPE@LOCATION" picks one of several that share a location.
    """
    figures, wanted = world.in_play() if among is None else among, slug(text).replace("-", "")
    if "@" in text and text not in world.figures:
        kind, _, location = text.rpartition("@")
        return find_figure(world, kind, [f for f in figures if world.board.locate(location) in f.footprint])
    by_location = [figure for figure in figures if wanted in map(str.lower, figure.footprint)]
    by_id = [figure for figure in figures if wanted in (slug(n).replace("-", "") for n in (figure.id, figure.name))]
    by_initials = [f for f in figures if f.name and wanted == "".join(word[0] for word in slug(f.name).split("-"))]
    waiting = [figure for figure in figures if figure.entry and slug(figure.entry).replace("-", "") == wanted]
    by_location = by_location or sorted(waiting, key=lambda figure: (bool(figure.name), len(figure.marks)))[:1]
    exact = [figure for figure in figures if figure.id == text]
    found = (exact or by_location or by_id or by_initials or _of_type(world, wanted, figures)) if wanted else []
    if len({world.who(figure) for figure in found}) > 1:
        if world.board.shared:
            listed = " or ".join(f"{figure.id} ({world.who(figure)})" for figure in found[:4])
            raise InputError(f"{text!r} could be {listed}. Give its id, or write TYPE@{world.board.noun.upper()}.")
        raise InputError(f"{text!r} could be {' or '.join(map(world.who, found[:4]))}. Give its square or its id.")
    if gone := [f for f in world.figures.values() if not found and among is None and f.gone and f.id == text]:
        remedy = f"put {gone[0].id} {world.board.noun.upper()}"
        raise InputError(f"{world.title(gone[0])} {why_gone(gone[0])}. {remedy!r} brings it back.")
    if not found:
        raise unknown("figure", text, (figure.id if figure.name else figure.at or figure.id for figure in figures))
    return found[-1]
