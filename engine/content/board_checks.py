"""Checking that a board has what a mission needs."""

from collections.abc import Iterable

from opfor.engine.content.mission import Mission
from opfor.maps.board import Board


def faults(mission: Mission, number: int, board: Board) -> list[str]:
    """The reasons why a board cannot be a mission's map `number`, from 1."""
    info, board = mission.info, mission.fit(board)
    found = [f"Missing: {name} ({info.place_label(name)})." for name in mission.missing_places(board, number)]
    for name, inside in board.places.items():
        place, starting = info.place(name), sum(member.copies for member in mission.force if member.at == name)
        if place and place.shut and not board.doors_of(name):
            found.append(f"{name} needs a door.")
        if starting > len(inside) and not (board.shared or board.free):
            found.append(f"{name} has {len(inside)} squares, and {starting} figures start there.")
    joined = [name for name in board.places if (place := info.place(name)) and place.joins]
    return found + (mission.check_board(board) if not found else []) + unreachable(board, joined)


def unreachable(board: Board, joined: Iterable[str] = ()) -> list[str]:
    """A fault for each place that cannot be reached from the main part of the board, even with all doors open.

    A rule leads from one to another of the `joined` places whose names end alike, as "top-1" and "foot-1" do.
    """
    import networkx as nx

    if not board.places or board.free:
        return []
    places = {name: set(inside) & set(board.graph) for name, inside in board.places.items()}
    graph: nx.Graph[str] = nx.Graph(board.graph.edges)
    graph.add_nodes_from(board.graph)
    ends: dict[str, set[str]] = {}
    for name in joined:
        ends.setdefault(name.rpartition("-")[2], set()).update(places[name])
    for locations in ends.values():
        nx.add_path(graph, locations)
    parts = nx.connected_components(graph)
    main = max(parts, key=lambda part: (sum(bool(inside & part) for inside in places.values()), len(part)))
    cut_off = {name: inside - main for name, inside in places.items()}
    return [f"{name} cannot be reached: {min(lost)} is cut off." for name, lost in cut_off.items() if lost]
