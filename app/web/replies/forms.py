"""The controls of a form, and the values that they hold."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict


class Field(TypedDict):
    """What a form's control accepts. `labels` has what to call each of the `choices`."""

    label: str
    kind: str
    choices: Sequence[str]
    labels: NotRequired[Mapping[str, str]]
    low: NotRequired[int]
    high: NotRequired[int]
    or_false: NotRequired[bool]
    longest: NotRequired[int]


class Setting(Field):
    name: str
    value: Any
    source: NotRequired[str | None]


class Vocabulary(TypedDict):
    """`effects` has the keys of each kind of effect, and `names` what each key may name, with what to call each."""

    effects: dict[str, list[str]]
    names: dict[str, dict[str, str]]


class Sheet(Vocabulary):
    """Cards to check, each a name and its values. `inWords` says what each of our lists of effects does."""

    title: str
    cards: list[tuple[str, list[Setting]]]
    inWords: dict[str, str]


class Chances(TypedDict):
    """The label of each kind of roll and of each deck."""

    dice: Mapping[str, str]
    cards: Mapping[str, str]
