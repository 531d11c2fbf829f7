"""Settings and numbers that the player gives during a game."""

from __future__ import annotations

from opfor.engine.core import STAND_IN, YOURS, Choose, Draft, Option, World
from opfor.engine.core.data import Fact, in_words
from opfor.engine.core.events import Learned
from opfor.engine.tactics import effects
from opfor.engine.tactics.effect_schema import read_effects, write_effects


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


def read_value(world: World, key: str, typed: str) -> object:
    """A typed value for a key, in its proper type. Raises `InputError` if it is not allowed."""
    field = world.data.field(key)
    if field.kind != "effects":
        return field.check(typed)
    names = effects.names(world.rules, world.data, world.setup.info)
    return [effects.with_known_names(effect, names) for effect in read_effects(typed)]


def written(world: World, key: str, value: object) -> str:
    """A value as the player would type it."""
    if isinstance(value, list | tuple):
        return write_effects(value) if world.data.field(key).kind == "effects" else " ".join(map(str, value))
    return in_words(value)


def learn(draft: Draft, key: str, typed: str) -> None:
    value = read_value(draft, key, typed)
    draft.set_fact(key, Fact(value, YOURS))
    draft.emit(Learned(key, value, f"{draft.data.label(key)} is now {written(draft, key, value)}."))
