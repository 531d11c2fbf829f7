"""The rules that a mission gives as data, for every mode to read: its events, its points and its ways to win."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from opfor.engine.content.game import Game
from opfor.engine.content.mission_spec import MOST_POINTS, Happening, MissionSpec, Victory
from opfor.engine.core import Draft, Figure, Rules, World
from opfor.engine.core.events import Acted, Corrected, Event, Exited, Killed, Noted
from opfor.engine.core.figures import EXITED
from opfor.engine.core.rules import TURN_END, TURN_START
from opfor.engine.core.trackers import Counter, Flag, Names
from opfor.engine.tactics import effects, positions
from opfor.engine.tactics.effect_schema import write_effects
from opfor.engine.tactics.reports import is_so

HAPPENED = Names("events-happened")
"""The number of each event that has happened. One that repeats for each figure that enters is "NUMBER:FIGURE" too."""


class Scored(Noted):
    pass


def scheduled(game: Game, spec: MissionSpec) -> Rules:
    rules, words = Rules(), _Words(game, spec)
    if spec.event:
        positions.keep(rules, HAPPENED, positions.list_of(positions.a_word))
    for side in dict.fromkeys(event.by or spec.player for event in spec.event if event.points):
        rules.track(Counter(_points(side).name, label=f"Points ({words.sides[side]})"))
    for number, event in enumerate(spec.event, 1):
        _add_event(rules, game, event.model_copy(update={"by": event.by or spec.player}), str(number), words)
    for number, victory in enumerate(spec.victory, 1):
        judge = _step(_judge, victory, number, words)
        rules.at(TURN_END, source=victory.source)(judge)
        if not (victory.turn or victory.hold):
            rules.on(Killed, Exited, Corrected, Scored, source=victory.source, when=lambda world, _: world.turn)(judge)
        rules.note(words.victory(victory), victory.source)
    return rules


def _step(run: Callable[..., None], *args: Any) -> Callable[..., None]:
    """A hook that calls `run(draft, *args)`, whatever event it is given."""

    def hook(draft: Draft, *_: Event) -> None:
        run(draft, *args)

    hook.__name__ = run.__name__
    return hook


def _points(side: str) -> Counter:
    return Counter(f"points-{side}")


def is_one_of(world: World, figure: Figure, name: str) -> bool:
    return name in (figure.id, figure.type, world.kind(figure), figure.side)


def is_down(world: World, figure: Figure) -> bool:
    mission: Any = world.setup.mission
    return mission.game.down_mark in figure.marks


def _inside(world: World, side: str, place: str) -> list[Figure]:
    standing = (figure for figure in world.on_board(side) if not is_down(world, figure))
    return [figure for figure in standing if any(world.board.holds(place, at) for at in figure.footprint)]


# Events


def _add_event(rules: Rules, game: Game, event: Happening, number: str, words: "_Words") -> None:
    happen = partial(_happen, game=game, event=event, number=number)

    def may_happen(world: World) -> bool:
        return event.repeats or number not in world[HAPPENED]

    def on_time(draft: Draft) -> None:
        late = draft.turn - (event.turn or event.every or 0)
        if late == 0 or (late > 0 and event.every and late % event.every == 0):
            happen(draft)

    def on_a_kill(draft: Draft, killed: Killed) -> None:
        if may_happen(draft) and is_one_of(draft, draft.figures[killed.figure], event.kill):
            happen(draft)

    def newcomers(world: World, *_: Event) -> list[Figure]:
        inside = _inside(world, event.by, event.enter) if world.turn and may_happen(world) else []
        return [figure for figure in inside if f"{number}:{figure.id}" not in world[HAPPENED]]

    def on_entering(draft: Draft, *_: Event) -> None:
        for figure in newcomers(draft)[: None if event.repeats else 1]:
            entered(draft, figure.id)

    def entered(draft: Draft, figure_id: str = "") -> None:
        draft.append(HAPPENED, *[f"{number}:{figure_id}"] * bool(figure_id))
        happen(draft, figure_id=figure_id)

    def on_holding(draft: Draft) -> None:
        question = words.holding(event.by, event.hold, 1)
        if is_so(draft, f"event:{number}", question, lambda: _inside(draft, event.by, event.hold)):
            happen(draft)

    def on_the_word(draft: Draft, *_: Event) -> None:
        draft.set(said, not event.repeats)
        happen(draft)

    source, said = event.source, Flag(f"event-{number}", label=event.word)
    if event.turn or event.every:
        rules.at(TURN_START, source=source)(on_time)
    elif event.kill:
        rules.on(Killed, source=source)(on_a_kill)
    elif event.enter:
        rules.on(Acted, Corrected, source=source, when=newcomers, quick=False)(on_entering)
        label = f"{{}} enters {words.place(event.enter)}"
        rules.report(f"enter-{number}", label, each=lambda world: world.in_play(event.by), when=may_happen)(entered)
    elif event.hold:
        rules.at(TURN_END, source=source)(on_holding)
    else:
        rules.track(said)
        rules.on(Corrected, source=source, when=lambda world, _: world[said] and may_happen(world))(on_the_word)
        rules.report(said.name, event.word, when=may_happen)(on_the_word)
    for effect in (effect for effect in event.effects if effect["do"] == "stat"):
        rules.modify(effect["stat"], event.word or f"event {number}", source=source)(_modifier(event, number, effect))
    rules.note(words.event(event), source)


def _modifier(event: Happening, number: str, effect: Mapping[str, Any]) -> Callable[..., int]:
    def modify(world: World, figure: Figure, target: Figure | None) -> int:
        names = effect.get("types") or [event.target] * bool(event.target)
        if not names:
            return int(effect["by"]) * (f"{number}:{figure.id}" in world[HAPPENED])
        return int(effect["by"]) * (number in world[HAPPENED] and any(is_one_of(world, figure, n) for n in names))

    return modify


def _happen(draft: Draft, game: Game, event: Happening, number: str, figure_id: str = "") -> None:
    draft.append(HAPPENED, *[number] * (number not in draft[HAPPENED]))
    if event.message:
        draft.emit(Noted(event.message, event.source))
    for arrival in event.arrive:
        draft.then(game.bring_in, arrival.type, arrival.copies, arrival.entry)
    targets = [f.id for f in draft.on_board() if is_one_of(draft, f, event.target)] if event.target else [figure_id]
    for effect in (effect for effect in event.effects if effect["do"] != "stat"):
        for target in [""] if effect["do"] in ("change", "spawn") else filter(None, targets):
            draft.then(effects.resolve_as, event.word or "The event", effect, target)
    if event.points:
        draft.set(score := _points(event.by), max(0, draft[score] + event.points))
        side = draft.setup.info.called(event.by)
        draft.then(Draft.emit, Scored(f"{event.points:+} for {side}, which makes {draft[score]}.", event.source))


# Victory


def _is_any_left(world: World, name: str) -> bool:
    """A side whose figures are all down has none left."""
    left = (figure for figure in world.in_play() if is_one_of(world, figure, name))
    return any(figure.side != name or not is_down(world, figure) for figure in left)


def _judge(draft: Draft, victory: Victory, number: int, words: "_Words") -> None:
    side, info = victory.winner, draft.setup.info
    out = sum(figure.gone == EXITED and figure.side == side for figure in draft.figures.values())
    if (
        draft.turn < (victory.turn or 1)
        or out < (victory.exited or 0)
        or draft[_points(side)] < (victory.points or 0)
        or (victory.none_left and _is_any_left(draft, victory.none_left))
    ):
        return
    if side == MOST_POINTS:
        low, high = sorted((info.player, info.opponent), key=lambda one: draft[_points(one)])
        score = draft[_points(high)], draft[_points(low)]
        draft.finish(high if score[0] > score[1] else None, f"{victory.why} The points are {score[0]} to {score[1]}.")
    elif not victory.hold or (
        len(draft.in_play(side)) >= victory.count
        and is_so(
            draft,
            f"victory:{number}",
            words.holding(side, victory.hold, victory.count),
            lambda: len(_inside(draft, side, victory.hold)) >= victory.count,
        )
    ):
        draft.finish(side, victory.why)


class _Words:
    """Events and victories as the briefing tells them."""

    def __init__(self, game: Game, spec: MissionSpec) -> None:
        self._game, self._spec, self._turn = game, spec, game.terms.turn
        self.sides = {**game.sides, **spec.sides}

    def side(self, side: str) -> str:
        return f"{'the ' * self._game.terms.plural}{self.sides[side]}"

    def place(self, name: str) -> str:
        return self._spec.places[name].label if name in self._spec.places else name.replace("-", " ")

    def figure(self, name: str) -> str:
        """A type, an id or a side, as one figure."""
        if name in self.sides:
            return f"figure of {self.side(name)}"
        named = (member.name for member in self._spec.force if member.id == name)
        return next(named, "") or str(self._game.data.under(f"type.{name}").get("name", name.replace("-", " ")))

    def holding(self, side: str, place: str, count: int) -> str:
        who = f"Are {count} figures" if count > 1 else "Is a figure"
        return f"{who} of {self.side(side)} in {self.place(place)}?"

    def event(self, event: Happening) -> str:
        turn, by = self._turn, self.side(event.by)
        triggers = {
            f"As {turn} {event.turn or event.every} starts": event.turn or event.every,
            f"When a {self.figure(event.kill)} is killed": event.kill,
            f"When a figure of {by} enters {self.place(event.enter)}": event.enter,
            f"As a {turn} ends with a figure of {by} in {self.place(event.hold)}": event.hold,
            f"When you report '{event.word}'": event.word,
        }
        again = f", and every {f'{event.every} {turn}s' if (event.every or 0) > 1 else turn} after" * bool(event.every)
        again += ", the first time" * bool(not event.repeats and (event.kill or event.enter))
        return f"{next(text for text, holds in triggers.items() if holds)}{again}: {' '.join(self._results(event))}"

    def _results(self, event: Happening) -> Iterator[str]:
        yield from [event.message] * bool(event.message)
        for arrival in event.arrive:
            where = f" by {self.place(arrival.entry)}" * bool(arrival.entry)
            yield f"{arrival.copies} x {self.figure(arrival.type)} will arrive{where}."
        yield from [f"Effects: {write_effects(event.effects)}."] * bool(event.effects)
        yield from [f"{event.points:+} points for {self.side(event.by)}."] * bool(event.points)

    def victory(self, victory: Victory) -> str:
        holders = f"{victory.count} of their figures are" if victory.count > 1 else "one of their figures is"
        conditions: Sequence[tuple[str, object]] = (
            (f"{self._turn} {victory.turn} is over", victory.turn),
            (f"{holders} in {self.place(victory.hold)} as a {self._turn} ends", victory.hold),
            (f"{victory.exited} of their figures have left the board", victory.exited),
            (f"no {self.figure(victory.none_left)} is left", victory.none_left),
            (f"they have {victory.points} points", victory.points),
        )
        winner = "the side with more points" if victory.winner == MOST_POINTS else self.side(victory.winner)
        return f"A win for {winner}: once {' and '.join(text for text, holds in conditions if holds)}."
