"""Finding the policy that a user names: a bundled one, a tree, a Python file or an entry point."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from opfor.ai.dealer import Dealer
from opfor.ai.playbook import CARDS, card_trees, playbook_for, standard_policy, styled
from opfor.ai.policy import Policy, RandomPolicy
from opfor.ai.search.styles import STYLES
from opfor.ai.seats import STANDARD, PolicyError, Seat
from opfor.ai.trees.cards import unfit_words
from opfor.ai.trees.files import read_trees
from opfor.ai.trees.tree import Branch, Tree, TreePolicy
from opfor.ai.view import Decide
from opfor.engine.content.mission import Mission, mission_of
from opfor.engine.content.owner import own_types
from opfor.engine.core import YOURS, Setup, World
from opfor.engine.core.chance import digest
from opfor.engine.core.data import Data
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import read_text
from opfor.maps.names import unknown

GROUP = "opfor.policies"
_STRENGTHS = ("easy", "hard")


def bundled_names(mission: Mission) -> list[str]:
    makers = playbook_for(mission.game.id).makers
    own = (name for name, make in makers.items() if name not in _STRENGTHS or make(mission, mission.info.opponent))
    return list(dict.fromkeys((STANDARD, "random", *own)))


def file_of(spec: str | Policy) -> Path | None:
    """Return the file that a policy's name points to, or None if it names no file."""
    if isinstance(spec, Policy):
        return None
    if spec.lower().endswith((".toml", ".py")):
        return Path(spec)
    file = spec.rpartition(":")[0]
    return Path(file) if file.lower().endswith(".py") else None


def seat_for(
    spec: str | Policy, mission: Mission, side: str, text: str | None = None, data: Data | None = None
) -> Seat:
    """Return a seat for a policy, or for a name as `--policy` takes it. With `text`, its file is not read.

    Trees may name the own types in `data`, which is by default what the owner has now.
    """
    standard = standard_policy(mission, side)

    def find(spec: str | Policy, side: str) -> Decide:
        return seat_for(spec, mission, side, data=data).imagine

    if isinstance(spec, Policy):
        return Seat(type(spec).__name__, spec, standard, find)
    policy = standard if spec == STANDARD else _load(spec, mission, side, text, data)
    return Seat(Path(spec).name, policy, standard, find)


def quick_seat(spec: str, setup: Setup, text: str | None = None) -> Seat:
    """Return the opponent's seat for quick play: the mission's cards, under a user's trees if `spec` names some."""
    mission, side = mission_of(setup), setup.info.opponent
    if not (bundled := card_trees(mission, side)):
        raise InputError(f"{mission.game.title} has no behaviour cards, so it cannot be played in quick mode.")
    seat = seat_for(CARDS, mission, side)._replace(name=STANDARD, policy=(ours := Dealer(bundled)), standard=ours)
    if spec in (STANDARD, CARDS):
        return seat
    if not spec.lower().endswith(".toml"):
        raise InputError(f"quick play deals behaviour cards, so it takes 'cards' or FILE.toml, and not {spec!r}.")
    own = _load(spec, mission, side, text, setup.data)
    assert isinstance(own, TreePolicy)
    if unfit := unfit_words(own, World.blank(setup)):
        raise InputError(f"{spec}: cannot be used in quick play. {' '.join(unfit)}")
    return seat._replace(name=Path(spec).name, policy=Dealer(own, bundled))


def users_trees(text: str, mission: Mission, data: Data | None = None) -> TreePolicy:
    """Read a user's trees. A branch keeps its source mark only if it is the bundled one, unchanged and unmoved."""
    playbook = playbook_for(mission.game.id)
    own = data.owners("type") if data else own_types(mission)
    policy, bundled = read_trees(text, mission, playbook.vocabulary, own), playbook.standard_trees(mission)
    trees = bundled.trees if bundled else ()
    originals = {(figure, *ranked) for tree in trees for figure in tree.figures for ranked in enumerate(tree.branches)}

    def marked(tree: Tree) -> Iterator[Branch]:
        for rank, branch in enumerate(tree.branches):
            is_bundled = all((figure, rank, branch) in originals for figure in tree.figures)
            yield branch if is_bundled else branch._replace(source=YOURS)

    if not bundled or policy.order != bundled.order:
        policy.order_source = YOURS
    policy.trees = tuple(tree._replace(branches=tuple(marked(tree))) for tree in policy.trees)
    return policy


def _load(spec: str, mission: Mission, side: str, text: str | None, data: Data | None) -> Policy:
    if path := file_of(spec):
        text = read_text(path) if text is None else text
        if path.suffix.lower() == ".py":
            return _from_source(text, path, "" if spec.lower().endswith(".py") else spec.rpartition(":")[2])
        with located(path):
            return users_trees(text, mission, data)
    if spec == "random":
        return RandomPolicy()
    if (maker := playbook_for(mission.game.id).makers.get(spec)) and (policy := maker(mission, side)):
        return policy
    if policy := styled(mission, side, spec):
        return policy
    installed = entry_points(group=GROUP)
    if spec in installed.names:
        try:
            found = installed[spec].load()
        except Exception as error:
            raise PolicyError(f"the plug-in {spec} ({installed[spec].value}) failed to load: {error!r}.") from error
        return _instance(found, spec)
    if spec in (*_STRENGTHS, *STYLES, CARDS):
        others = ", ".join(name for name in bundled_names(mission) if name != spec)
        lack = f"{mission.title} has no {spec!r} policy for {mission.info.called(side)}."
        raise InputError(f"{lack} Choose from: {others}.")
    styles = [style for style in STYLES if styled(mission, side, style)]
    raise unknown(
        "policy", spec, [*bundled_names(mission), *styles, *sorted(installed.names), "FILE.toml", "FILE.py:Name"]
    )


def _from_source(source: str, path: Path, name: str) -> Policy:
    module_name = f"opfor_policy_{digest(real := path.resolve()):x}"
    module = ModuleType(module_name)
    module.__file__, sys.modules[module_name] = str(path), module
    if (folder := str(real.parent)) not in sys.path:
        sys.path.append(folder)  # last, so that the policy finds its own helpers and shadows no other module
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, str(path), "exec"), vars(module))
    except SyntaxError as error:
        raise PolicyError(f"{path}, line {error.lineno}: {error.msg}.") from None
    except (Exception, SystemExit) as error:
        line = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)][-1:]
        raise PolicyError(f"{path}, line {line[0] if line else 1}: raised {type(error).__name__}: {error}.") from None
    types = {key: value for key, value in vars(module).items() if isinstance(value, type)}
    classes = [key for key, value in types.items() if issubclass(value, Policy) and value.__module__ == module_name]
    with located(path):
        if not name and len(classes) != 1:
            choices = f"Name one, as in {path}:{classes[0]}." if classes else "Define a subclass of opfor.ai.Policy."
            raise InputError(f"has {len(classes)} policies. {choices}")
        if name and not hasattr(module, name):
            raise unknown("policy", name, classes)
    return _instance(getattr(module, name or classes[0]), f"{path}:{name or classes[0]}")


def _instance(found: object, name: str) -> Policy:
    try:
        policy = found() if isinstance(found, type) else found
    except Exception as error:
        raise PolicyError(f"{name}: making the policy, with no arguments, raised {error!r}.") from None
    if not isinstance(policy, Policy):
        raise PolicyError(f"{name}: is not a subclass of opfor.ai.Policy.")
    return policy
