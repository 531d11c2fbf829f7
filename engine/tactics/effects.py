"""Cards as data: playing one, keeping it in play, and saying what it does.

A card is the data entry "card.ID", with `effects` and `lasts` ("now", "turn" or "game").
"""

from collections.abc import Callable, Mapping
from typing import Any

from opfor.engine.core import D6, Draft, Rules, World
from opfor.engine.core.data import Data
from opfor.engine.core.events import Noted
from opfor.engine.core.figures import ACTIVATED
from opfor.engine.core.setup import MissionInfo
from opfor.engine.core.trackers import Counter
from opfor.engine.core.world import IN_PLAY
from opfor.engine.tactics.harm import kill, wound
from opfor.maps.errors import located
from opfor.maps.names import pick

Effect = Mapping[str, Any]

rules = Rules()


def play(
    draft: Draft, card: str, target: str = "", *, applied: bool = True, adapt: Callable[[Effect], Effect] = dict
) -> bool:
    """Play a card, and return whether it stays in play. If it is not `applied`, the player resolves the real card.

    `adapt` may fit each effect to whoever plays it.
    """
    for effect in draft.data[f"card.{card}.effects"] if applied else ():
        if effect["do"] != "stat":
            draft.then(resolve, card, adapt(effect), target)
    if draft.data[f"card.{card}.lasts"] == "now":
        return False
    draft.set(IN_PLAY, (*draft[IN_PLAY], (card, target, applied)))
    return True


def remove(draft: Draft, doomed: Callable[[str, str], object], most: int | None = None) -> list[str]:
    """Take out of play the cards for which `doomed(card, target)` holds, and return them."""
    kept, removed = [], list[str]()
    for card, target, applied in draft[IN_PLAY]:
        if len(removed) != most and doomed(card, target):
            removed.append(card)
        else:
            kept.append((card, target, applied))
    draft.set(IN_PLAY, tuple(kept))
    return removed


def is_on(world: World, card: str, target: str) -> bool:
    return any(played[:2] == (card, target) for played in world[IN_PLAY])


def describe(data: Data, card: str, info: MissionInfo) -> str:
    """What a card does, from its effects. `info` has the names of the counters, tokens and marks."""
    lasts = {"now": "", "turn": " this turn", "game": " while in play"}[data[f"card.{card}.lasts"]]
    return "; ".join(_describe(data, effect, lasts, info) for effect in data[f"card.{card}.effects"]) or str(
        data.under(f"card.{card}").get("summary", "no effect")
    )


def names(rules: Rules, data: Data, info: MissionInfo) -> dict[str, list[str]]:
    """What each key of an effect may name."""
    return {
        "stat": data.field_names("type"),
        "type": data.entries("type"),
        "types": data.entries("type"),
        "counter": [name for name, tracker in rules.trackers.items() if isinstance(tracker, Counter)],
        "token": list(info.tokens),
        "mark": list(info.marks),
    }


def with_known_names(effect: dict[str, Any], known: Mapping[str, list[str]]) -> dict[str, Any]:
    """Spell an effect's names as the mission does. Raises `InputError` if it lacks one."""
    for key in known.keys() & effect.keys():
        if key == "types":
            effect[key] = [pick("type", name, known[key]) for name in effect[key]]
        else:
            effect[key] = pick(key, effect[key], known[key])
    return effect


def check_names(data: Data, known: Mapping[str, list[str]]) -> None:
    """Raise `InputError` if an effect names a stat, a type or anything else that the mission lacks."""
    for card in data.entries("card"):
        with located(f"card.{card}.effects"):
            for effect in data[f"card.{card}.effects"]:
                with_known_names(effect, known)


def _describe(data: Data, effect: Effect, lasts: str, info: MissionInfo) -> str:
    kinds = [data[f"type.{kind}.name"] for kind in effect.get("types", [effect["type"]] if "type" in effect else [])]
    match effect["do"]:
        case "stat":
            whose = f" for every {' and '.join(filter(None, (', '.join(kinds[:-1]), kinds[-1])))}" if kinds else ""
            words = f"{effect['by']:+} {data.fields['type.' + effect['stat']].label}{whose}{lasts}"
        case "damage":
            dice = f"{effect['dice']} {'die' if effect['dice'] == 1 else 'dice'}"
            words = f"an attack of {dice}" + (f" at {effect['bonus']:+}" if effect.get("bonus") else "")
        case "heal":
            words = f"heals {effect['wounds']} wound{'s' * (effect['wounds'] > 1)}"
        case "change":
            words = f"{effect['by']:+} {_label(info.trackers, effect['counter'])}"
        case "spawn":
            words = f"{effect['count']} more {kinds[0]}{'s' * (effect['count'] > 1)}"
        case "replace":
            words = f"the model becomes a {kinds[0]}"
        case "place":
            words = f"one {_label(info.trackers, effect['token']).removesuffix(' token')} token where the target stands"
        case "mark":
            words = f"the target is now {_label(info.marks, effect['mark'])}"
        case _:
            words = f"moves {abs(effect['by'])} {'ahead' if effect['by'] > 0 else 'back'}"
    return f"on a {effect['on']}{'+' * (effect['on'] < 6)}, {words}" if "on" in effect else words


def _label(labels: Mapping[str, str], name: str) -> str:
    return labels.get(name) or name.replace("_", " ").replace("-", " ")


def resolve(draft: Draft, card: str, effect: Effect, target: str) -> None:
    resolve_as(draft, draft.data[f"card.{card}.name"], effect, target)


def resolve_as(draft: Draft, name: str, effect: Effect, target: str) -> None:
    """Carry out an effect, of a card or of anything else with that name."""
    figure = draft.figures.get(target)
    aimless = effect["do"] in ("change", "spawn") or (effect["do"] == "place" and not target)
    if not aimless and (figure is None or figure.gone):
        return
    if "on" in effect:
        face = draft.roll(D6, name, target, f"it works on {effect['on']} or more")
        draft.emit(Noted(f"{name}: rolled {face}, so {'it works' if face >= effect['on'] else 'nothing happens'}."))
        if face < effect["on"]:
            return
    if carry_out := draft.rules.effects.get(effect["do"]):
        carry_out(draft, effect, target, name)
    else:
        does = _describe(draft.data, effect, "", draft.setup.info)
        draft.emit(Noted(f"{name}: {does}. This game has no rule for that, so report it."))


@rules.effect("change")
def _change(draft: Draft, effect: Effect, target: str, card: str) -> None:
    counter = draft.rules.trackers[effect["counter"]]
    draft.set(counter, max(0, draft[counter] + effect["by"]))


@rules.effect("damage")
def _damage(draft: Draft, effect: Effect, target: str, card: str) -> None:
    wound(draft, target, effect["dice"], card)


@rules.effect("heal")
def _heal(draft: Draft, effect: Effect, target: str, card: str) -> None:
    healed = draft.update(target, wounds=max(0, draft.figures[target].wounds - effect["wounds"]))
    draft.emit(Noted(f"{draft.who(healed)} now has {draft.setup.info.wounds(healed.wounds)}."))


@rules.effect("place")
def place_token(draft: Draft, effect: Effect, target: str, card: str) -> None:
    if location := target and draft.figures[target].at:
        put_token(draft, effect["token"], location)


def put_token(draft: Draft, name: str, location: str) -> None:
    draft.append(tokens := draft.rules.trackers[name], location)
    draft.emit(Noted(f"{tokens.label}: place one at {location}."))


@rules.effect("mark")
def _mark(draft: Draft, effect: Effect, target: str, card: str) -> None:
    marked = draft.mark(target, **{effect["mark"]: 1})
    draft.emit(Noted(f"{draft.who(marked)} is now {draft.setup.info.marks[effect['mark']]}."))


@rules.effect("replace")
def _replace(draft: Draft, effect: Effect, target: str, card: str) -> None:
    victim = draft.figures[target]
    kill(draft, target, card)
    if victim.at and draft.figures[target].gone:
        at = f"the spot where {draft.title(victim)} stood" if draft.is_quick else victim.at
        risen = draft.spawn(effect["type"], at=at, facing=victim.facing)
        draft.update(risen.id, at=victim.at if draft.is_quick else risen.at)
        draft.mark(risen.id, **{ACTIVATED: victim.mark(ACTIVATED)})
