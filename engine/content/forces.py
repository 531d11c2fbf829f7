"""The figures that a mission starts with, once the owner's own have joined them or taken their places."""

from collections.abc import Iterable, Sequence

from opfor.engine.content.mission import mission_of
from opfor.engine.content.mission_spec import Member
from opfor.engine.core import Setup, World
from opfor.engine.core.data import Data


def force_of(game: World | Setup) -> list[Member]:
    """The mission's force. An own figure that replaces a named one keeps its id, by which the rules know it."""
    data, listed = game.data, mission_of(game).force
    force = [_replaced(data, member) for member in listed]
    for kind in data.owners("type"):
        count, name = data.under(f"type.{kind}").get("joins", 0), data[f"type.{kind}.name"]
        for beside in comrades(data, listed, kind)[:1]:
            where = beside.model_dump(include={"entry", "at", "facing"})
            for number in range(1, count + 1):
                known_as = (
                    {"id": f"{kind}-{number}", "name": f"{name} {number}"} if count > 1 else {"id": kind, "name": name}
                )
                force.append(Member(type=kind, **where, **(known_as if beside.name else {})))
    return force


def _replaced(data: Data, member: Member) -> Member:
    for name in filter(None, (member.id, member.type)):
        kind = data.in_use("type", name)
        if kind != name and (name != member.type or data.behaves_as("type", kind) == name):
            number = member.name.rpartition(" ")[2]
            title = member.name and data[f"type.{kind}.name"] + f" {number}" * number.isdecimal()
            return member.model_copy(update={"type": kind, "name": title})
    return member


def comrades(data: Data, force: Sequence[Member], kind: str) -> list[Member]:
    """The members of a force that are on a type's side. First come those of the type that it is like."""
    same_side = (member for member in force if data.stats[member.type]["side"] == data.stats[kind]["side"])
    return sorted(same_side, key=lambda member: member.type != data.behaves_as("type", kind))


def names_of(data: Data, section: str, entries: Iterable[str]) -> dict[str, str]:
    """The name of each of some entries, by its id."""
    return {entry: data.under(f"{section}.{entry}").get("name", entry) for entry in entries}
