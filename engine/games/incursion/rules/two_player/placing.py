"""Where models stand, and which way they face, within the places that they start in."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from opfor.engine.core import Draft, Figure, Option, World
from opfor.engine.core.events import Placed
from opfor.engine.games.incursion.rules.core import PLACING
from opfor.engine.games.incursion.rules.movement import barred, squares_in
from opfor.engine.tactics.commands import Deploying, Offer
from opfor.engine.tactics.naming import find_figure
from opfor.engine.tactics.parsing import words_of
from opfor.maps.grid.squares import COMPASS, FACINGS

PLACED = Option("end", label="they are set up")


class ModelPlacement(Deploying):
    """The question of where a side's models start, within their `places`. `go MODEL SQUARE FACING` moves one."""

    step, title = PLACING, "Set up"

    def __init__(self, world: World, side: str, places: Mapping[str, str]) -> None:
        super().__init__("placing", side, world, PLACED)
        self.places = {name: place for name, place in places.items() if world.standing(name)}

    @property
    def prompt(self) -> str:
        figures = (self.world.figures[name] for name in self.places)
        poses = "; ".join(f"{self.world.title(figure)} at {figure.pose}" for figure in figures)
        return f"Set up: {poses}. Move any, as in 'FIGURE SQUARE FACING', and then type 'end'."

    @cached_property
    def options(self) -> Sequence[Option]:
        return [PLACED]

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        move, end = super().usage
        return [move, ("FIGURE FACING", "turn it"), end]

    def squares(self, figure_id: str) -> list[str]:
        """The squares that a model may start on, whoever is on them now."""
        off_limits = barred(self.world, self.side or "")
        return [square for square in squares_in(self.world, self.places[figure_id]) if square not in off_limits]

    def can_act(self, figure: Figure) -> bool:
        return figure.id in self.places

    def reach(self, figure_id: str) -> Mapping[str, str]:
        return {square: "" for square in self.squares(figure_id) if square not in self.world.occupied}

    def offers(self, figure_id: str) -> Sequence[Offer]:
        figure = self.world.figures[figure_id]
        return [
            Offer(Option("go", (figure_id, figure.location, way), label=f"face {COMPASS[way]}"), "turn", "facing", way)
            for way in FACINGS
            if figure.facing not in (way, "")
        ]

    def objection(self, world: World, figure: Figure, reported: bool) -> str | None:
        # A model that did not fit in its place was put beside it, and may stay there.
        if figure.at not in (*self.squares(figure.id), self.world.figures[figure.id].at):
            return f"it starts in {world.setup.info.place_label(self.places[figure.id])}. To overrule that, use 'put'"
        return f"{figure.at} is taken" if len(world.at(figure.location)) > 1 else None

    def read(self, text: str) -> Option:
        words = [word for word in words_of(self.world, text) if word.lower() != "turn"]
        if len(words) == 2 and words[1].isalpha():
            words.insert(1, find_figure(self.world, words[0], self.team).location)
        return super().read(text if ";" in text else " ".join(words))


def adjust(draft: Draft, side: str, places: tuple[tuple[str, str], ...]) -> None:
    """Let a side move its models about until it is done. `places` pairs each model with the place that it starts in."""
    option = draft.ask(ModelPlacement, side, dict(places))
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
