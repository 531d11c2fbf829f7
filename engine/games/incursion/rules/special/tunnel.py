"""The Hidden Tunnel card, which gives the Germans a new entry."""

from opfor.engine.core import PRINTED, STAND_IN, Choose, Draft, Option, Rules, World
from opfor.engine.core.events import Acted, Noted
from opfor.engine.core.state import ACTION_SCOPE
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.core import CHOOSE, GERMANS, TUNNEL, grid, is_two_player
from opfor.engine.games.incursion.rules.movement import square_of, squares_in, steps_to_squares, unavailable
from opfor.engine.games.incursion.rules.sight import sees
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import COMPASS

rules = Rules()

CARD = "hidden-tunnel"
rules.track(TUNNEL)
_CLOSEST = 3
"""The options begin with the squares that are this many steps from the Allies."""


class TunnelSquare(Choose):
    """Where the tunnel opens: `at SQUARE`. On screen it must be free, unseen, and in none of the mission's places."""

    def __init__(self, world: World) -> None:
        board, allies = grid(world), world.enemies(GERMANS)
        taken = {*squares_in(world, "*"), *unavailable(world, GERMANS)}
        hidden = [at for at in board.xy if at not in taken and not any(sees(world, ally, at) for ally in allies)]
        steps = steps_to_squares(world, (square_of(world, ally) for ally in allies))
        squares = sorted(hidden or board.xy, key=lambda at: (steps[at] < _CLOSEST, steps[at]))
        options = [Option("at", (square,)) for square in squares]
        super().__init__("tunnel", GERMANS, "On which square does the Hidden Tunnel open?", options, step=CHOOSE)
        self.world = world

    @property
    def usage(self) -> list[tuple[str, str]]:
        return [("SQUARE", "one that no trooper can see, unless your card says otherwise")]

    def check(self, option: Option, *, reported: bool = False) -> None:
        anywhere = reported and self.world.setup.mode.at_table and option.do == "at" and len(option.args) == 1
        if option not in self.options and not (anywhere and option.args[0] in grid(self.world).xy):
            raise InputError("the tunnel needs a free square that no trooper can see, outside the marked places.")

    def read(self, text: str) -> Option:
        return Option("at", (self.world.board.locate(text.removeprefix("at ")),))


def _is_the_tunnel(world: World, took: cards.TookEffect) -> bool:
    return world.data.behaves_as("card", took.card) == CARD


def _is_of_use(draft: Draft) -> bool:
    if (draft[PHASE] if is_two_player(draft) else draft.setup.info.player) != GERMANS:
        draft.emit(Noted("Only the Germans have a use for the Hidden Tunnel.", STAND_IN))
        return False
    return True


def _open_by_eye(draft: Draft, took: cards.TookEffect) -> None:
    if _is_of_use(draft):
        square = "any square" if draft.setup.info.player == GERMANS else "the square nearest to the Allies"
        draft.emit(Noted(f"Mark {square} that no trooper sees. It is a German entry from now on.", STAND_IN))


@rules.on(cards.TookEffect, source=STAND_IN, when=_is_the_tunnel, setting="tunnel_unseen", quick=_open_by_eye)
def hidden_tunnel(draft: Draft, took: cards.TookEffect) -> None:
    """Hidden Tunnel gives the Germans a new entry, on a square that no trooper sees."""
    if not _is_of_use(draft):
        return
    (square,) = draft.ask(TunnelSquare).args
    draft.set(TUNNEL, tuple(dict.fromkeys((*draft[TUNNEL], square))))
    draft.emit(Noted(f"The Hidden Tunnel opens at {square}. German arrivals may now enter there.", STAND_IN))


@rules.on(Acted, source=PRINTED, when=lambda world, acted: acted.do == "enter" and acted.at in world[TUNNEL])
def face_any_way_from_the_tunnel(draft: Draft, acted: Acted) -> None:
    """A model that enters by the Hidden Tunnel chooses its facing."""

    def question(world: World) -> Choose | None:
        ways = sorted(COMPASS, key=lambda way: way != acted.facing)
        options = [Option("face", (way,), label=COMPASS[way]) for way in ways]
        if not (figure := world.standing(acted.figure)):
            return None
        prompt = f"Which way does {world.who(figure)} face?"
        return Choose("face", figure.side, prompt, options, default=options[0], step=CHOOSE)

    (facing,) = draft.ask(question).args
    if facing != acted.facing:
        draft.update(acted.figure, facing=facing)
        draft.emit(Noted(f"It comes out of the tunnel facing {COMPASS[facing]}.", PRINTED))
        draft.end(ACTION_SCOPE)  # the rest of its route assumed the other facing
