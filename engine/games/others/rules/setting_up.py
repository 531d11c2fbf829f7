"""Setting up: the city, the heroes, and the Sins player's choice of Sin and Acolytes."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.content.forces import force_of
from opfor.engine.content.mission import mission_of
from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, YOURS, Choose, Draft, Option, Tally, World
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.events import Noted
from opfor.engine.core.gate import uses_own_box
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.others.rules import base_story, core, sin_cards, suffering, summoning, upgrades
from opfor.engine.games.others.rules.core import APOCALYPSE, HEROES, SINS, rules
from opfor.engine.tactics.choices import Count
from opfor.engine.tactics.reports import ask_how_many, bring

_MONSTERS = {"acolytes": "acolyte", "abominations": "abomination", "controller": "controller", "avatar": "avatar"}
_TOKENS = core.NESTS, core.CORRUPTION, core.FIRE, core.STRIKES
_USUAL = ("leader", "bruiser-a", "shooter-a", "fixer-a")
_PLACES: dict[str, Any] = {
    "start": {"label": "the heroes' start", "mark": "S"},
    APOCALYPSE: {"label": "Apocalypse's start"},
    "nests": {"label": "the Nests", "shape": "spots"},
    **{
        action: {
            "label": f"the {action.replace('-', ' ').title()} Districts",
            "caption": action.replace("-", " ").title(),
            "mark": action[0].upper(),
            "shape": "spots",
        }
        for action in core.CITY_ACTIONS
    },
    **{
        name: {"label": label, "shape": "spots", "optional": True}
        for name, label in {
            "districts": "Districts with no City Action",
            "corruption": "the Corruption tokens",
            "fire": "the Fire tokens",
            "strikes": "the Orbital Strike tokens",
            "acolytes": "the Acolytes",
            "abominations": "the Abominations",
            "controller": "the Controller",
            "avatar": "the Avatar",
        }.items()
    },
}

rules.note(
    "The team is seven heroes, of whom three or four are on the board. The Sins player picks a Sin and Acolytes.",
    PUBLIC,
)


def with_defaults(spec: Mapping[str, Any], data: Data) -> dict[str, Any]:
    types, places = data.entries("type"), _PLACES | spec.get("places", {}) | _PLACES
    if spec.get("wants"):
        spec = {**spec, "rules": spec["rules"] | {STAND_IN: base_story.SETTINGS}}
        types = [kind for kind in types if kind in spec["roster"] or kind not in (APOCALYPSE, *core.DEMONS)]
        places = {name: place for name, place in places.items() if name not in (APOCALYPSE, *_MONSTERS)}
    uses = {"type": types, "card": data.entries("card")}
    usual = {"player": HEROES, "opponent": SINS, "turn_cap": 20, "uses": uses}
    return usual | dict(spec) | {"places": places, "roster": types}


def ask_for_this_game(draft: Draft, setting: str, prompt: str, answers: Mapping[str, str]) -> None:
    """Ask for a setting, unless the player has set it already. The first answer is the default."""
    key, options = f"rules.{setting}", [Option(answer, label=label) for answer, label in answers.items()]

    def question(world: World) -> Choose | None:
        unset = world.data.source(key) is STAND_IN
        return Choose(f"setting:{setting}", HEROES, prompt, options, default=options[0]) if unset else None

    if answer := draft.answer_to(question):
        draft.set_fact(key, Fact(draft.data.field(key).check(answer.option.do), YOURS))


class _Team(Count):
    def objection(self, names: Sequence[str]) -> str | None:
        return None if len(set(names)) == len(names) >= 3 else "give three or four different heroes"


@rules.at(SET_UP, source=PRINTED)
def set_up(draft: Draft) -> None:
    if len(draft.setup.boards) > 1 and not draft.is_quick:
        cities = {str(number): board.name for number, board in enumerate(draft.setup.boards, 1)}
        ask_for_this_game(draft, "city", "Which city?", cities)
        draft.change_map(draft.setting("city") - 1)
    for step in (_set_out_the_city, _choose_heroes, choose_the_sin, upgrades.refill):
        draft.then(step)


def _set_out_the_city(draft: Draft) -> None:
    for tokens in () if draft.is_quick else _TOKENS:
        draft.set(tokens, spaces := core.marked(draft, tokens.name))
        if spaces:
            draft.emit(Noted(f"{tokens.label}: place one at {'each of ' * (len(spaces) > 1)}{', '.join(spaces)}."))
    if not core.is_base_story(draft):
        (_count_the_monsters if draft.is_quick else _place_the_monsters)(draft)
    for member in force_of(draft):
        for _ in range(member.copies):
            draft.spawn(member.type, at=draft.place(member.at or member.entry)[0], id=member.id, name=member.name)
    if dead := summoning.dead(draft):
        listed = ", ".join(f"{count} x {draft.data[f'type.{kind}.name']}" for kind, count in dead.items())
        ours = any(draft.data.source(f"type.{kind}.figures") is STAND_IN for kind in dead)
        draft.emit(Noted(f"Keep beside the board, to start dead: {listed}.", STAND_IN if ours else YOURS))


def _place_the_monsters(draft: Draft) -> None:
    for space in core.marked(draft, APOCALYPSE)[:1]:
        draft.spawn(draft.data.in_use("type", APOCALYPSE), at=space, id=APOCALYPSE)
    for place, kind in _MONSTERS.items():
        for space in core.marked(draft, place):
            draft.spawn(draft.data.in_use("type", kind), at=space)


def _count_the_monsters(draft: Draft) -> None:
    """In quick play, take the monsters from an owner's mission, or else ask. Our own city's are the guess."""
    mission = mission_of(draft)
    marked = mission.boards[0].places
    usual = {draft.data.in_use("type", kind): len(marked.get(place, ())) for place, kind in _MONSTERS.items()}
    kinds: Sequence[str] = [kind for kind, count in usual.items() for _ in range(count)]
    if not mission.spec.like:
        prompt = "Set the city up by your story's map. Which monsters start on it, besides Apocalypse?"
        kinds = ask_how_many(draft, "monsters", prompt, usual)
    if APOCALYPSE in marked:
        bring(draft, draft.data.in_use("type", APOCALYPSE), "its Space on the map", id=APOCALYPSE)
    for kind in kinds:
        bring(draft, kind, "their Spaces on the map" if kinds.count(kind) > 1 else "its Space on the map")


def _choose_heroes(draft: Draft) -> None:
    if draft.on_board(HEROES):
        return
    names = {hero_id: suffering.name_of(draft, hero_id) for hero_id in suffering.team(draft)}
    options = [Option("team", _USUAL[:n], label=", ".join(names[kind] for kind in _USUAL[:n])) for n in (3, 4)]
    tally = Tally("team", [(kind, name, 1, 1) for kind, name in names.items()], len(_USUAL))
    for kind in draft.ask(_Team("team", HEROES, "Which heroes start on the board?", tally, options)).args:
        suffering.place_hero(draft, kind, {})


def choose_the_sin(draft: Draft) -> None:
    data, chosen = draft.data, []
    for tracker, section, entries in (
        (core.SIN, "sin", data.entries("sin")),
        (core.ACOLYTES, "card", core.cards(draft, "acolytes")),
    ):
        owned = [Option("pick", (entry,)) for entry in entries if data.under(f"{section}.{entry}").get("owned")]
        if owned and tracker.name not in draft.values:
            question = Choose(tracker.name, SINS, f"Which {tracker.label}?", owned, step=core.CHOOSE)
            draft.set(tracker, draft.ask(question).args)
            chosen.append(data[f"{section}.{draft[tracker][0]}.name"])
    if chosen:
        draft.emit(Noted(f"The Sins player picks {' and '.join(chosen)}.", PUBLIC))
    if chosen and draft.is_quick:
        draft.emit(Noted("Apply the Sin's power yourself, as its card says. OpFor says when the Acolytes' is used."))
    elif chosen and uses_own_box(draft):
        draft.emit(Noted("Whenever the Sin's power does more than add Sin dice, resolve it and report the change."))
    if uses_own_box(draft) and not (draft[sin_cards.HELD] or draft.is_quick):
        answers = {"yes": "yes", "no": "no: it is weaker without"}
        ask_for_this_game(draft, "sin_cards", "Does the Sins player hold Sin cards?", answers)
    if sin_cards.HELD.name not in draft.values:
        draft.then(sin_cards.draw, draft.setting("opening_hand"))
