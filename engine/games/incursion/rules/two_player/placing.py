"""Where models stand, and which way they face, within the places that they start in."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from opfor.engine.core.draft import Draft
from opfor.engine.core.events import Placed
from opfor.engine.core.questions import Option
from opfor.engine.core.world import World
from opfor.engine.games.incursion.rules.core import PLACING
from opfor.engine.games.incursion.rules.movement import barred, squares_in
from opfor.engine.tactics.commands import Commands, Offer
from opfor.engine.tactics.naming import find_figure, join_names
from opfor.maps.errors import InputError
from opfor.maps.grid.squares import COMPASS, FACINGS

PLACED = Option("end", label="they are set up")


class Placing(Commands):
    """The models stand where we suggest. `go MODEL SQUARE FACING` moves one, and a chain may finish with `end`."""

    kind, finish, step = "activation", PLACED, PLACING

    def __init__(self, world: World, side: str, places: Mapping[str, str]) -> None:
        super().__init__("placing", side)
        self.world, self.default = world, PLACED
        self.places = {name: place for name, place in places.items() if world.standing(name)}

    @property
    def title(self) -> str:
        return "Set up"

    @property
    def prompt(self) -> str:
        poses = "; ".join(
            f"{self.world.title(f)} at {f.pose}" for f in map(self.world.figures.__getitem__, self.places)
        )
        return f"Set up: {poses}. Move any, as in 'FIGURE SQUARE FACING', and then type 'end'."

    @cached_property
    def options(self) -> Sequence[Option]:
        return [PLACED]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [
            ("FIGURE SQUARE [FACING]", "stand it there instead"),
            ("FIGURE FACING", "turn it"),
            (PLACED.do, PLACED.label),
        ]

    def squares(self, figure_id: str) -> list[str]:
        """Those that it may start on, whoever is on them now."""
        off_limits = barred(self.world, self.side or "")
        return [square for square in squares_in(self.world, self.places[figure_id]) if square not in off_limits]

    def actors(self) -> Mapping[str, str]:
        return dict.fromkeys(self.places, "")

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return {square: "" for square in self.squares(figure_id) if square not in self.world.occupied}

    def go(self, figure_id: str, location: str) -> Option:
        return Option("go", (figure_id, location))

    def offers(self, figure_id: str) -> Sequence[Offer]:
        figure = self.world.figures[figure_id]
        return [
            Offer(Option("go", (figure_id, figure.location, way), label=f"face {COMPASS[way]}"), "turn", "facing", way)
            for way in FACINGS
            if figure.facing not in (way, "")
        ]

    def check(self, option: Option, *, reported: bool = False) -> None:
        world, taken = self.world, {figure.id: figure.at for figure in self.world.on_board()}
        for part in (option, *option.then):
            if part == PLACED:
                continue
            if part.do != "go" or len(part.args) not in (2, 3) or part.args[0] not in self.places:
                raise InputError("write it as: FIGURE SQUARE [FACING]")
            if not set(part.args[2:]) <= set(FACINGS):
                raise InputError(f"a facing is one of {', '.join(FACINGS)}.")
            if part.args[1] not in self.squares(part.args[0]):
                label = world.setup.info.place_label(self.places[part.args[0]])
                raise InputError(
                    f"{world.who(world.figures[part.args[0]])} starts in {label}. To overrule that, use 'put'."
                )
            taken[part.args[0]] = part.args[1]
            moved = part.args[0]
        if option != PLACED and len(set(taken.values())) < len({figure.at for figure in world.on_board()}):
            raise InputError(f"{taken[moved]} is taken.")

    def read(self, text: str) -> Option:
        world = self.world
        words = [
            word
            for word in join_names(world, text.split())
            if word.lower() not in ("go", "move", "turn", "to", "facing")
        ]
        if ";" in text or [word.lower() for word in words] in ([], ["end"]):
            return Option.named(text) if ";" in text else PLACED
        if not 2 <= len(words) <= 3:
            raise InputError("write it as: FIGURE SQUARE [FACING]")
        figure = find_figure(world, words[0], [world.figures[name] for name in self.places])
        if len(words) == 2 and words[1].isalpha():
            words.insert(1, figure.location)
        facing = map(world.board.read_facing, words[2:])
        self.check(option := Option("go", (figure.id, world.board.locate(words[1]), *facing)))
        return option


def adjust(draft: Draft, side: str, places: tuple[tuple[str, str], ...]) -> None:
    """`places` are each model and the place that it starts in."""
    option = draft.ask(Placing, side, dict(places))
    for part in (option, *option.then):
        if part.do == "go":
            figure_id, square, *facing = part.args
            before = draft.figures[figure_id].facing  # A face-down marker has none, and is given none.
            draft.update(figure_id, at=square, facing=facing[0] if facing and before else before)
    if PLACED not in (Option(option.do), *option.then):
        draft.then(adjust, side, places)
        return
    for figure in filter(None, (draft.standing(name) for name, _ in places)):
        draft.emit(Placed(figure.id, draft.title(figure), figure.at, figure.facing))
