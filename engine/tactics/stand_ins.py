"""At the table, ask for a real number the first time that a stand-in matters."""

from opfor.engine.core import STAND_IN, YOURS, Choose, Draft, Figure, Mode, Option, World
from opfor.engine.core.data import Fact, in_words
from opfor.engine.core.events import Learned
from opfor.engine.core.trackers import KEPT
from opfor.engine.tactics.choices import Enter

ALL = Option("all", label="use stand-ins for everything in this game, and stop asking")


def asks_for_values(world: World) -> bool:
    return world.setup.mode is Mode.TABLE and "*" not in world[KEPT]


def needs_confirming(world: World, key: str) -> bool:
    """True if the player should be asked for the real value before this stand-in is used."""
    return asks_for_values(world) and world.data.source(key) is STAND_IN and key not in world[KEPT]


def confirm(draft: Draft, *keys: str) -> None:
    for key in keys if asks_for_values(draft) else ():
        if answer := draft.answer_to(_question, key):
            if answer.option.do == "value":
                learn(draft, key, answer.option.args[0])
            else:
                draft.append(KEPT, "*" if answer.option == ALL else key)


def confirm_stats(draft: Draft, figure: Figure, *stats: str) -> None:
    if asks_for_values(draft):
        confirm(draft, *(draft.stat_key(figure, stat) for stat in stats if stat not in figure.stats))


def choose_setting(draft: Draft, name: str) -> None:
    """Ask the player for a setting that is theirs to choose in each game, unless they already have."""
    key, field = f"rules.{name}", draft.data.field(f"rules.{name}")

    def question(world: World) -> Choose | None:
        if world.data.source(key) is not STAND_IN:
            return None
        values = field.choices or map(str, range(field.low, field.high + 1))
        options = {value: Option(value, label=value.replace("-", " ")) for value in values}
        usual = options[str(world.data[key])]
        return Choose(f"setting:{name}", world.setup.info.player, f"{field.label}?", [*options.values()], default=usual)

    if answer := draft.answer_to(question):
        draft.set_fact(key, Fact(field.check(answer.option.do), YOURS))


def learn(draft: Draft, key: str, typed: str) -> None:
    value = draft.data.field(key).check(typed)
    draft.set_fact(key, Fact(value, YOURS))
    draft.emit(Learned(key, value, f"{draft.data.label(key)} is now {str(value).lower()}."))


def _question(world: World, key: str) -> Enter | None:
    if not needs_confirming(world, key):
        return None
    value = in_words(world.data[key]).lower()
    prompt = f"{world.data.label(key)}. What does your game say? Our stand-in is {value}."
    keep = Option("keep", label=f"use {value} in this game")
    return Enter(f"stand-in:{key}", world.setup.info.player, prompt, world.data.field(key), [keep, ALL])
