"""The names that all of The Others' rules share."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import cast

from opfor.engine.content.mission_spec import MissionSpec
from opfor.engine.core import PRINTED, STAND_IN, Draft, Figure, Rules, World
from opfor.engine.core.events import Acted
from opfor.engine.core.gate import numbers_for
from opfor.engine.core.trackers import Counter, Flag, Names, Tokens
from opfor.maps.board import Board
from opfor.maps.zones.board import ZoneBoard

HEROES, SINS = "heroes", "sins"

rules = Rules()
expansion = Rules()
"""The briefing's lines on Apocalypse and the Demons, which a base story leaves out."""

CHOOSE, REACT, ORDERS, DOMINATE, CITY, PLACE, CARD = "choose", "react", "orders", "dominate", "city", "place", "card"
STEPS = CHOOSE, REACT, ORDERS, DOMINATE, CITY, PLACE, CARD
"""The kinds of decision that the Sins player makes."""
HEAL, REPENT, EXTRA_TURN, INVENTORY, ORBITAL_STRIKE = "heal", "repent", "extra-turn", "inventory", "orbital-strike"
CITY_ACTIONS = HEAL, REPENT, EXTRA_TURN, INVENTORY, ORBITAL_STRIKE
"""The City Actions. Each is also the name of the place that lists the Districts which offer it."""
FIGHTS, SKILL_ROLLS, SIN_CARDS = "fights", "skill-rolls", "sin-cards"
"""Two kinds of roll and a deck, which the player may roll or draw at the table."""
APOCALYPSE, ACOLYTE = "apocalypse", "acolyte"
DEMONS = WAR, PESTILENCE, FAMINE, DEATH = "war", "pestilence", "famine", "death"

CORRUPT, NO_HEALING = "corruption", "no_healing"
TURNS_USED, EXTRA_TURNS, CITY_USED = "turns_used", "extra_turns", "city_used"
MARKS = {
    CORRUPT: "corruption",
    TURNS_USED: "turn taken",
    EXTRA_TURNS: "Extra Turn token",
    CITY_USED: "City Action used",
    NO_HEALING: "unable to heal",
}

REACTIONS = rules.track(Counter("reactions", label="Reaction tokens"))
DOMINATES = rules.track(Counter("dominates", label="Dominates this round", high=2))
LEVEL = rules.track(Counter("level", label="Apocalypse Level", high=7))
SIN = rules.track(Names("sin", label="Sin", among=lambda world: world.data.entries("sin")))
ACOLYTES = rules.track(Names("acolytes", label="Acolytes", among=lambda world: cards(world, "acolytes")))
NESTS = rules.track(Tokens("nests", label="Nest", mark="N"))
CORRUPTION = rules.track(Tokens("corruption", label="Corruption", mark="c"))
FIRE = rules.track(Tokens("fire", label="Fire", mark="f"))
STRIKES = rules.track(Tokens("strikes", label="Orbital Strike token", mark="*"))
USED = rules.track(Tokens("used", label="Hero's City Action token", mark="u"))
DOMINATED = rules.track(Tokens("dominated", label="Mark", mark="M"))
OBJECTIVES = rules.track(Tokens("objectives", label="Objective", mark="!"))
UNMAPPED_OBJECTIVES = Flag("unmapped-objectives")
"""In quick play, true while the heroes may have objectives, which only the table shows."""
ACTED = rules.track(Names("acted", label="Turn of", among=lambda world: [hero.id for hero in world.on_board(HEROES)]))
"""The hero whose turn it is, or has just been."""
STRENGTH_AT, TELEPORTS_FROM = {2: 5, 4: 7, 7: 10}, 6

rules.note("A monster cannot leave a Space that holds a hero, and so stops on entering one.", PRINTED)
rules.note("Figures move between Spaces that share a side. Any number may share one.", STAND_IN)


def city(world: World) -> ZoneBoard:
    return cast(ZoneBoard, world.board)


def is_base_story(world: World) -> bool:
    """True for a mission that we have no book for. It is played as the base game is, with no Apocalypse or Demon."""
    return bool(MissionSpec.of(world).wants)


def has_objectives(world: World) -> bool:
    return bool(world[OBJECTIVES]) or world[UNMAPPED_OBJECTIVES]


def marked(world: World, place: str) -> tuple[str, ...]:
    """The Spaces of a place, or none if the board lacks it."""
    return world.board.places.get(place, ())


def cards(world: World, use: str) -> list[str]:
    data = world.data.unguarded
    return [card for card in data.entries("card") if data[f"card.{card}.use"] == use]


def sin_power(world: World, name: str, topic: str) -> int:
    """The dice that the Sin's power adds to a kind of roll. Until it is entered, a player who rolls adds them."""
    return sum(
        numbers_for(world, topic, lambda w: w.data.under(f"sin.{w[SIN][0]}").get(name, 0)) or 0 for _ in world[SIN][:1]
    )


def heroes_at(world: World, space: str | None) -> list[Figure]:
    return [figure for figure in world.figures.values() if figure.at == space and space and figure.side == HEROES]


def monsters_at(world: World, space: str | None) -> list[Figure]:
    return [figure for figure in world.figures.values() if figure.at == space and space and figure.side == SINS]


def unique_figure(world: World, kind: str) -> Figure | None:
    """The figure of a unique type, Apocalypse or a Demon, if it is on the board."""
    return next((figure for figure in world.figures.values() if figure.type == kind and figure.at), None)


def has_figure(world: World, space: str | None, kind: str) -> bool:
    return any(figure.type == kind and figure.at == space and space for figure in world.figures.values())


def actor(world: World) -> Figure | None:
    return world.standing(world[ACTED][0]) if world[ACTED] else None


def monster_free(world: World) -> list[str]:
    taken = {monster.at for monster in world.on_board(SINS)}
    return [space for space in city(world).zones if space not in taken]


def city_actions_at(world: World, space: str | None) -> tuple[str, ...]:
    """The City Actions of a District. One that it shows twice is listed twice."""
    return _city_actions(world.board, space)


@lru_cache(1024)
def _city_actions(board: Board, space: str | None) -> tuple[str, ...]:
    return tuple(action for action in CITY_ACTIONS for at in board.places.get(action, ()) if at == space)


def is_district(world: World, space: str | None) -> bool:
    return space in marked(world, "districts") or bool(city_actions_at(world, space))


def is_available(world: World, space: str | None) -> bool:
    """True if a Space is a District whose City Action slot is empty."""
    return is_district(world, space) and space not in world[USED] and space not in world[DOMINATED]


def space_name(world: World, space: str) -> str:
    """A Space's name, followed by its tile's if it is a District."""
    tile = city(world).zones[space].tile
    return f"{space} ({tile})" if tile and is_district(world, space) else space


def within(world: World, space: str, spaces: int) -> list[str]:
    """The Spaces within some distance of a Space, whatever stands in the way."""
    return [other for other, steps in city(world).steps_to([space]).items() if steps <= spaces]


def turns_left(world: World, hero: Figure) -> int:
    return max(0, int(world.setting("turns")) - hero.mark(TURNS_USED))


def turns_to_come(world: World) -> list[Figure]:
    """The heroes, each listed once for every turn that it has left in this round."""
    return [hero for hero in world.on_board(HEROES) for _ in range(turns_left(world, hero) + hero.mark(EXTRA_TURNS))]


def monster_paths(world: World, monster: Figure) -> dict[str, tuple[str, ...]]:
    """A shortest way to each Space that a monster can move to, its own included."""
    held, board = {hero.at for hero in world.on_board(HEROES)}, city(world)
    found: dict[str, tuple[str, ...]] = {monster.location: ()}
    edge, refused = list(found), world.refused(monster)
    for _ in range(world.setting("monster_move")):
        steps = ((at, to) for at in edge if at not in held for to in board.ways(at))
        onward = {to: (*found[at], to) for at, to in steps if to not in found and to not in refused}
        edge, found = list(onward), found | onward
    if monster.type == APOCALYPSE and world[LEVEL] >= TELEPORTS_FROM and monster.at not in held:
        return {space: (space,) for space in world[CORRUPTION] if is_district(world, space)} | found
    return found


def walk(draft: Draft, figure: Figure, path: Sequence[str]) -> None:
    """Move a figure along a path. A step to a Space that is not adjacent is a teleport."""
    for origin, space in pairwise((figure.location, *path)):
        if space in city(draft).ways(origin):
            draft.emit(Acted(figure.id, "move", space, "", space, draft.board.heading(origin, space), 1, origin))
        else:
            draft.emit(
                Acted(figure.id, "teleport", space, "", space, f"teleports to {space_name(draft, space)}", 1, origin)
            )
        draft.update(figure.id, at=space)
