"""The pending question, and what can be corrected, as the page offers them."""

import re
from collections.abc import Sequence

from opfor.app.service import status
from opfor.app.service.game_in_play import GameInPlay
from opfor.app.web import naming, replies, reporting, scenes
from opfor.engine.content.mission import mission_of
from opfor.engine.core import Option, Question, World
from opfor.engine.core.data import Data
from opfor.engine.core.dice import Roll
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.setup import MissionInfo
from opfor.engine.core.trackers import REAL, Area, Counter, Flag, Names
from opfor.engine.core.world import IN_PLAY
from opfor.engine.tactics import effects
from opfor.engine.tactics.commands import Commands, Offer
from opfor.engine.tactics.harm import wounds_left
from opfor.engine.tactics.orders import Orders
from opfor.engine.tactics.overruling import is_commanded
from opfor.engine.tactics.real_cards import RESOLVED
from opfor.engine.tactics.reports import HowMany, Reports
from opfor.engine.tactics.sheets import Confirmation

_HOW_TO_TYPE = re.compile(r"(?<=[.?]) (Enter: |Give a point, |Name them, |Pick one, or name )(?:[^.]|\.\d)*(\.|$)")
"""A prompt's sentence that is only for a keyboard."""


def pending(game: GameInPlay) -> replies.Question | None:
    """The question as every device shows it. Of one person's secret choice, that is only the prompt."""
    if (question := game.question) is None:
        return None
    if side := game.hand_over_to:
        return {**_bare("secret", question.prompt), "handOver": side}
    return asked(question, game.world)


def secrets(game: GameInPlay, side: str) -> replies.Secrets:
    """What one person sees once the screen is theirs alone: their secrets, and any secret choice that is waiting."""
    question = game.question if game.hand_over_to == side else None
    return {
        "version": game.version,
        "secrets": game.secrets_of(side),
        "question": asked(question, game.world) if question else None,
    }


def _bare(kind: str, prompt: str) -> replies.Question:
    prompt = _HOW_TO_TYPE.sub("", prompt)
    return {"kind": kind, "prompt": prompt, "figure": "", "chance": False, "options": [], "default": None}


def profiles(world: World) -> dict[str, Sequence[replies.Pair]]:
    game = mission_of(world).game
    return {figure.id: lines for figure in world.on_board() if (lines := game.profile(world, figure))}


def asked(question: Question, world: World) -> replies.Question:
    options, default = list(question.shortlist), question.default
    shown = _bare(question.kind, question.prompt)
    shown |= {"figure": question.figure, "chance": question.side is None}
    if isinstance(question, Roll):
        options = list(question.outcomes())
        if question.pips and question.count:
            shown["dice"] = {"sides": question.die.sides, "count": question.count}
    elif isinstance(question, Confirmation):
        shown["sheet"] = _sheet(question, world)
    elif isinstance(question, Reports | HowMany):
        options = list(question.finishes if isinstance(question, Reports) else question.options)
        shown["numbers"] = {o.args[0]: _choice(o, world) for o in options if len(o.args) == 1 and o.args[0].isdecimal()}
        options = [option for option in options if " ".join(option.args) not in shown["numbers"]]
        if isinstance(question, Reports):
            shown["reports"] = reporting.groups(question, world)
            if question.card:
                shown["card"] = reporting.card(question.card)
    elif isinstance(question, Commands):
        actors, default = question.actors(), question.finish
        options = [o for o in options if o != question.default and not actors.keys() & o.args[:1]]
        options += question.side_offers()
        title = question.title or _whose_move(question, world)
        if is_commanded(world, question) and question.figure in actors and question.default:
            # One order is the player's to give. To end the phase would skip every enemy that has yet to act.
            actors, default = {question.figure: actors[question.figure]}, question.default
            title, options = f"Your order for {world.who(world.figures[question.figure])}", []
        elif is_commanded(world, question) and default:
            default = Option(default.do, default.args, label="let OpFor give the order")
        shown |= {"kind": "commands", "title": title, "placing": not world.turn}
        shown["actors"] = {
            name: {
                "left": left,
                "reach": question.reach(name),
                "offers": [_offer(offer, world) for offer in question.offers(name)],
            }
            for name, left in actors.items()
        }
    if RESOLVED in question.options or question.key == "real-card":
        shown["byHand"] = True
    if default:
        shown["default"] = _choice(default, world)
    if question.tally:
        verb, items, budget, unit, start, ticks = question.tally
        shown["tally"] = {"verb": verb, "items": items, "budget": budget, "unit": unit, "start": start, "ticks": ticks}
    if question.free_text:
        shown |= {"freeText": question.free_text, "suggestions": question.suggestions}
    choices = [_choice(option, world) for option in options if option != default]
    for choice in choices if isinstance(question, Reports) else ():
        choice["group"] = reporting.group_of(Option.named(choice["name"]), options)
    for choice in choices if isinstance(question, Orders) else ():
        assert isinstance(question, Orders)
        point = question.point_of(Option.named(choice["name"]))
        choice |= {"route": [point] * world.board.has(point), "target": point * (point in world.figures)}
    for choice in filter(None, (*choices, shown["default"])):
        if not choice["route"] and (found := _forecasts(question, Option.named(choice["name"]), world)):
            choice["forecasts"] = found
    if question.kind == "activation" and not isinstance(question, Commands):
        for choice in choices:
            named = Option.named(choice["name"]).args
            choice["target"] = named[0] if len(named) == 1 and named[0] in world.figures else ""
    return {**shown, "options": choices}


def previewed(question: Question, option: Option, world: World) -> replies.Choice:
    """An answer with its odds, before it is given. Raises `InputError` if it would be refused."""
    question.check(option, reported=True)
    return {**_choice(option, world), "forecasts": _forecasts(question, option, world)}


def _forecasts(question: Question, option: Option, world: World) -> list[replies.Forecast]:
    return [
        {"target": target, "roll": roll, "chances": chances, "supposing": supposing}
        for target, roll, chances, supposing in mission_of(world).game.forecasts(question, option)
    ]


def _whose_move(question: Commands, world: World) -> str:
    info = world.setup.info
    return "Your move" if question.side == info.player else f"Your move, for {info.called(question.side or '')}"


def _sheet(question: Confirmation, world: World) -> replies.Sheet:
    data, cards = world.data, dict[str, list[replies.Setting]]()
    for key, value in question.values.items():
        name = data.under(key.rpartition(".")[0]).get("name", "")
        label = data.field(key).label if name else data.label(key)
        shown: replies.Setting = {**field(data, key), "label": label, "name": key, "value": value, "source": None}
        cards.setdefault(name, []).append(shown)
    listed = (key for key in question.values if data.field(key).kind == "effects")
    return {
        "title": question.title,
        "cards": [*cards.items()],
        "inWords": {key: effects.describe(data.unguarded, key.split(".")[1], world.setup.info) for key in listed},
        **naming.vocabulary(world.rules, data, world.setup.info),
    }


def chances(info: MissionInfo) -> replies.Chances:
    return {"dice": info.rolls, "cards": info.decks}


def _choice(option: Option, world: World) -> replies.Choice:
    named = [arg for part in (option, *option.then) for arg in part.args if world.board.has(arg)]
    places = (world.board.places.get(arg, ()) for arg in dict.fromkeys(option.args))
    card = world.data.under(f"card.{option.args[0]}") if option.args else {}
    return {
        "name": option.name,
        "do": option.do,
        "label": option.label or _plainly(option, world, has_verb=not card),
        "route": named,
        "group": f"{option.do} {card['name']}" if card else "",
        "near": [at[0] for at in places if at],
        "target": "",
    }


def _plainly(option: Option, world: World, *, has_verb: bool) -> str:
    """An option that has no label, with names in place of ids. A card's group has the verb already."""
    if option.then or not option.args:
        return option.name.replace("-", " ")
    names = (
        arg if world.board.has(arg) or arg in world.board.doors else status.name_of(world, arg) for arg in option.args
    )
    return f"{option.do.replace('-', ' ')} " * has_verb + ", ".join(names)


def _offer(offer: Offer, world: World) -> replies.Offer:
    odds: replies.Odds | None = None
    if offer.odds:
        left = max(1, wounds_left(world, world.figures[offer.target]))
        odds = {"wound": 1 - offer.odds[0], "kill": sum(offer.odds[left:])}
    shown: replies.Offer = {
        "name": offer.option.name,
        "label": str(offer.option),
        "verb": offer.verb,
        "aim": offer.aim,
        "target": offer.target,
        "odds": odds,
        "attacks": offer.attacks or bool(offer.odds),
        "doubt": offer.doubt,
        "reports": {report.name: report.label for report in offer.reports},
    }
    if offer.via:
        shown["via"] = True
    return {**shown, "weapon": offer.weapon, "roll": offer.roll, "burst": offer.burst} if offer.weapon else shown


def correctable(world: World, side: str) -> replies.Correctable:
    """`side` is the one whose secret trackers may be listed."""
    data, info = world.data, world.setup.info
    roster = data.with_owners("type", info.roster or data.entries("type"))
    addable = [kind for kind in roster if not world.is_quick or data.behaves_as("type", kind) not in info.fixtures]
    trackers: list[replies.Setting] = []
    for name, tracker in world.rules.trackers.items():
        if tracker.label and info.may_see(side, name) and tracker is not REAL and not isinstance(tracker, Area):
            kind = "number" if isinstance(tracker, Counter) else "switch" if isinstance(tracker, Flag) else "names"
            among = tracker.among(world) if isinstance(tracker, Names) and tracker.among else []
            held = world[tracker] if isinstance(tracker, Names) else ()
            if world.is_quick and kind == "names" and not (among or held):
                continue  # it lists doors, or something else that only a board has
            labels = naming.of_tracked(world, [*among, *held]) if among or held else {}
            label, value = tracker.label, world[tracker]
            trackers.append(
                {"name": name, "label": label, "kind": kind, "value": value, "choices": among, "labels": labels}
            )
    keys = [f"rules.{name}" for name in data.field_names("rules")]
    keys += [f"type.{kind}.{stat}" for kind in roster for stat in data.field_names("type")]
    return {
        "trackers": trackers,
        "facts": [setting(data, key) for key in keys if key in data.facts],
        "cards": {figure.id: (figure.card, figure.stats) for figure in world.in_play()},
        "types": naming.told_apart({kind: data[f"type.{kind}.name"] for kind in addable}),
        "byProfile": mission_of(world).game.armies is not None,
        "tokens": info.marks,
        "counted": info.counted,
        "chances": chances(info),
        "ownBox": info.confirms and uses_own_box(world),
        "piles": [scenes.area(world, name) for name in info.tokens if not world.is_quick],
        "fallen": {figure.id: world.title(figure) for figure in world.figures.values() if figure.gone and figure.name},
        "lifts": [f"{card} {target}".strip() for card, target, _ in world[IN_PLAY]],
        "called": {side: info.called(side) for side in info.sides},
        "real": world[REAL],
    }


def field(data: Data, key: str) -> replies.Field:
    label, kind, low, high, choices, or_false, *_ = data.field(key)
    control: replies.Field = {"label": label, "kind": kind, "low": low, "high": high, "choices": choices}
    control["or_false"] = or_false
    if kind == "text":
        control["longest"] = data.field(key).longest
    return {**control, "labels": naming.of_choices(data, choices)} if choices else control


def setting(data: Data, key: str) -> replies.Setting:
    """A stat or a rule's setting, under the name that a correction gives it."""
    name, label = key.removeprefix("type."), data.label(key)
    return {**field(data, key), "name": name, "label": label, "value": data[key], "source": data.source(key)}
