"""The pending question, and what can be corrected, as the page offers them."""

from opfor.app.service.game_in_play import GameInPlay
from opfor.app.web.scenes import Json
from opfor.engine.core.dice import Roll
from opfor.engine.core.questions import Option, Question
from opfor.engine.core.trackers import REAL, Area, Counter, Flag, Names
from opfor.engine.core.world import IN_PLAY, World
from opfor.engine.tactics.choices import Enter
from opfor.engine.tactics.commands import Commands, Offer
from opfor.engine.tactics.harm import wounds_left


def pending(game: GameInPlay) -> Json | None:
    """The question as every device shows it. Of one person's secret choice, that is the prompt alone."""
    if (question := game.question) is None:
        return None
    if side := game.hand_over_to:
        nothing: Json = {"figure": "", "chance": False, "options": [], "default": None, "tally": None}
        return {"kind": "secret", "prompt": question.prompt, "handOver": side} | nothing
    return asked(question, game.world)


def private(game: GameInPlay, side: str) -> Json:
    """What one person sees once the screen is theirs alone: their secrets, and any secret choice that is waiting."""
    question = game.question if game.hand_over_to == side else None
    return {
        "secrets": game.secrets_of(side),
        "question": question and asked(question, game.world),
    }


def asked(question: Question, world: World) -> Json:
    options, default = list(question.options), question.default
    shown: Json = {"kind": question.kind, "prompt": question.prompt, "figure": question.figure}
    if isinstance(question, Roll):
        options = list(question.outcomes())
        shown["dice"] = {"sides": question.die.sides, "count": question.count} if question.pips else None
    elif isinstance(question, Enter):
        shown["field"] = question.spec._asdict()
    elif isinstance(question, Commands):
        actors, default = question.actors(), question.finish
        options = [o for o in options if o not in (question.default, default) and not actors.keys() & o.args[:1]]
        shown |= {"kind": "commands"} | ({"title": question.title} if question.title else {})
        shown["placing"] = not world.turn
        shown["actors"] = {
            name: {
                "left": left,
                "reach": question.reach(name),
                "offers": [_offer(o, world) for o in question.offers(name)],
            }
            for name, left in actors.items()
        }
    return shown | {
        "chance": question.side is None,
        "options": [_option(option, world) for option in options if option != default],
        "default": default and _option(default, world),
        "tally": question.tally and question.tally._asdict(),
    }


def _option(option: Option, world: World) -> Json:
    """`route` is the locations that it names, for the board to show, and `near` has one in each place that it names."""
    named = [arg for part in (option, *option.then) for arg in part.args if world.board.has(arg)]
    places = (world.board.places.get(arg, ()) for arg in dict.fromkeys(option.args))
    card = world.data.under(f"card.{option.args[0]}") if option.args else {}
    group = f"{option.do} {card['name']}" if card else ""
    return {
        "name": option.name,
        "do": option.do,
        "label": str(option),
        "route": named,
        "group": group,
        "near": [at[0] for at in places if at],
    }


def _offer(offer: Offer, world: World) -> Json:
    odds = None
    if offer.odds:
        left = max(1, wounds_left(world, world.figures[offer.target]))
        odds = {"wound": 1 - offer.odds[0], "kill": sum(offer.odds[left:])}
    return {
        "name": offer.option.name,
        "label": str(offer.option),
        "verb": offer.verb,
        "aim": offer.aim,
        "target": offer.target,
        "odds": odds,
        "reports": [{"name": report.name, "label": report.label} for report in offer.reports],
    }


def correctable(world: World, side: str | None = None) -> Json:
    """`side` is the one whose secret trackers may be listed; by default, the player's."""
    data, info = world.data, world.setup.info
    roster = info.roster or data.entries("type")
    trackers = []
    for name, tracker in world.rules.trackers.items():
        if (
            tracker.label
            and info.may_see(side or info.player, name)
            and tracker is not REAL
            and not isinstance(tracker, Area)
        ):
            kind = "number" if isinstance(tracker, Counter) else "switch" if isinstance(tracker, Flag) else "names"
            among = tracker.among(world) if isinstance(tracker, Names) and tracker.among else []
            trackers.append(
                {"name": name, "label": tracker.label, "kind": kind, "value": world[tracker], "choices": among}
            )
    keys = [f"rules.{name}" for name in data.field_names("rules")]
    keys += [f"type.{kind}.{stat}" for kind in roster for stat in data.field_names("type")]
    return {
        "trackers": trackers,
        "facts": [fact(world, key) for key in keys if key in data.facts],
        "types": {kind: data[f"type.{kind}.name"] for kind in roster},
        "tokens": info.marks,
        "piles": [
            {"name": name, "label": info.trackers[name], "at": world.values.get(name, ())} for name in info.tokens
        ],
        "fallen": {figure.id: world.title(figure) for figure in world.figures.values() if figure.gone and figure.name},
        "lifts": [f"{card} {target}".strip() for card, target, _ in world[IN_PLAY]],
        "sides": info.sides,
        "called": {side: info.called(side) for side in info.sides},
        "real": world[REAL],
    }


def fact(world: World, key: str) -> Json:
    data = world.data
    described = {
        "name": key.removeprefix("type."),
        "label": data.label(key),
        "value": data[key],
        "source": data.source(key),
    }
    return data.field(key)._asdict() | described
