"""Reading logic trees from TOML. A tree is only data: reading one runs nothing that it names."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from pydantic import Field

from opfor.ai.trees.tree import ANY, Branch, Phrase, Tree, TreePolicy
from opfor.ai.trees.vocabulary import ACTION, CONDITION, ORDER, TARGET, Vocabulary
from opfor.engine.content.mission import Mission
from opfor.engine.core.data import whole_number
from opfor.engine.core.sources import Source
from opfor.engine.core.trackers import Counter, Flag
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import Schema, parse_toml, toml_string, validated
from opfor.maps.names import pick, slug

FORMAT = 1
_SPLICE = "# A mission's own branches go here.\n\n"


class _BranchSchema(Schema):
    name: str
    when: str | list[str] = Field(default_factory=list)
    target: str | None = None
    do: str
    why: str = ""
    source: Source = Source.YOURS


class _TreeSchema(Schema):
    name: str = ""
    figures: str | list[str] = Field(alias="for")
    during: str = ""
    branch: list[dict[str, Any]]


class _FileSchema(Schema):
    format: int = FORMAT
    title: str = ""
    mission: str = ""
    order: list[str] = Field(default_factory=list)
    order_source: Source = Source.YOURS
    tree: list[dict[str, Any]] = Field(default_factory=list)


def read_trees(text: str, mission: Mission, vocabulary: Vocabulary, own_types: Collection[str] = ()) -> TreePolicy:
    spec = validated(_FileSchema, parse_toml(text))
    if not spec.tree and not spec.order:
        raise InputError("has no [[tree]] table. 'opfor policies new' writes a file to start from.")
    reader = _Reader(mission, vocabulary, own_types)
    with located("order"):
        order = tuple(reader.phrase(ORDER, words) for words in spec.order)
    trees = []
    for number, fields in enumerate(spec.tree, 1):
        with located(f"tree {fields.get('name', number)!r}"):
            trees.append(reader.tree(validated(_TreeSchema, fields)))
    return TreePolicy(spec.title, tuple(trees), order, spec.order_source, text)


def with_mission_branches(core: Path, title: str) -> Callable[[Mission], str]:
    """Return a function that gives the text of a mission's trees. `{}` in `title` stands for the mission's.

    They are the trees in `core`, plus the file beside it that is named after the mission, if there is one. That file's
    first branches go in at the marked line, and its own trees at the end. A mission with no book takes the file for
    what its enemy wants, such as "wants-guard.toml".
    """

    def trees_for(mission: Mission) -> str:
        path = core.with_name(f"wants-{mission.spec.wants}.toml" if mission.spec.wants else f"{mission.name}.toml")
        branches, start, trees = (path.read_text(encoding="utf-8") if path.exists() else "").partition("[[tree]]")
        shared = core.read_text(encoding="utf-8").replace(_SPLICE, branches and f"{branches.strip()}\n\n")
        return titled(f"{shared}\n{start}{trees}", mission, title.format(mission.title)).strip() + "\n"

    return trees_for


def titled(trees: str, mission: Mission, title: str) -> str:
    """Return the text of some trees, with a title and their mission above them."""
    return f"title = {toml_string(title)}\nmission = {toml_string(mission.id)}\n{trees}"


def mission_named_in(text: str) -> str:
    try:
        return str(parse_toml(text).get("mission", ""))
    except InputError:
        return ""


class _Reader:
    def __init__(self, mission: Mission, vocabulary: Vocabulary, own_types: Collection[str]) -> None:
        self._mission, self._words = mission, vocabulary.words
        ids = [*(member.id for member in mission.force if member.id), *(prop.id for prop in mission.spec.props)]
        self._known: dict[str, Collection[str]] = {
            "figure": dict.fromkeys([*mission.data.entries("type"), *own_types, *ids]),
            "flag": [name for name, tracker in mission.rules.trackers.items() if isinstance(tracker, Flag)],
            "counter": [name for name, tracker in mission.rules.trackers.items() if isinstance(tracker, Counter)],
            "mark": mission.info.marks,
            "action": [name for name, action in mission.rules.actions.items() if not action.aim],
            "task": [name for name, action in mission.rules.actions.items() if action.aim == "figure"],
            "deed": getattr(mission.spec, "deeds", ()),
            "place": mission.info.places,
            "token": mission.info.tokens,
        }

    def tree(self, spec: _TreeSchema) -> Tree:
        with located("for"):
            names, groups = _listed(spec.figures), (ANY, *self._mission.info.sides)
            figures = tuple(name if name in groups else str(self._argument("figure", name)) for name in names)
        with located("during"):
            during = spec.during and pick("step", spec.during, self._mission.game.steps)
        branches = []
        for number, fields in enumerate(spec.branch, 1):
            with located(f"branch {fields.get('name', number)!r}"):
                branches.append(self._branch(validated(_BranchSchema, fields)))
        return Tree(spec.name or ", ".join(figures), figures, tuple(branches), during)

    def _branch(self, spec: _BranchSchema) -> Branch:
        when = tuple(self.phrase(CONDITION, words) for words in _listed(spec.when))
        target = self.phrase(TARGET, spec.target) if spec.target else None
        do = self.phrase(ACTION, spec.do)
        if do.word.needs_target and target is None:
            raise InputError(f"{do.word.name!r} needs a target. Choose from: {', '.join(self._words[TARGET])}.")
        return Branch(spec.name, when, target, do, spec.why or f"{spec.name}.", spec.source)

    def phrase(self, kind: str, text: str) -> Phrase:
        words = text.split()
        negated = kind == CONDITION and len(words) > 1 and words[0].lower() == "not"
        name, *args = words[negated:] or [""]
        word = self._words[kind][pick(kind, name, self._words[kind])]
        takes = list(word.takes)
        if takes[-1:] == ["..."]:
            takes[-1:] = [takes[-2]] * (len(args) - len(takes) + 1)
        if len(args) != len(takes):
            raise InputError(f"{text!r} should be written as {word.usage!r}.")
        return Phrase(word, tuple(map(self._argument, takes, args)), negated)

    def _argument(self, kind: str, text: str) -> str | int:
        if kind == "number":
            if (number := whole_number(text)) is None:
                raise InputError(f"{text!r} should be a whole number.")
            return number
        if kind == "facing":
            return self._mission.boards[0].read_facing(text)
        if kind == "place" and self._mission.info.place(slug(text)):
            return slug(text)
        return pick(kind, text, self._known[kind])


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
