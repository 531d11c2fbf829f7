"""A staged scene of Infinity."""

from opfor.engine import find_mission
from opfor.engine.content.positions import with_placement_rules
from opfor.engine.core import Answer, Mode
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import State
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.rules import core, pools, scoring, setting_up, turns
from opfor.engine.tactics.actions import why_not
from opfor.maps.formats.table import from_dict
from support.stage import Scene

A, B = core.SIDES
PASS, FAIL = 1, 20
"""Faces that pass and fail any ordinary roll. For a save it is the other way round."""


def table(*terrain):
    """Each piece is a box, or a board file's table."""
    return from_dict({"inches": [48, 48], "terrain": [p if isinstance(p, dict) else {"box": p} for p in terrain]})


_FITTED = {}


def _fitted(mission, terrain):
    """Scenes share a table, since laying its routes is most of their cost."""
    if (key := (mission, repr(terrain))) not in _FITTED:
        _FITTED[key] = find_mission(f"infinity/{mission}").fit(table(*terrain))
    return _FITTED[key]


def _in_full(text):
    """ "a4 24,30" is that trooper, facing the enemy's edge."""
    name, *rest = text.split()
    kind = name if "," in rest[0] or rest[0] in ("dead", "exited") else rest.pop(0)
    at, facing = rest.pop(0), rest.pop(0) if rest and rest[0].isupper() else "N" if kind.startswith("a") else "S"
    return " ".join((name, kind, at, facing, *rest))


class Stage(Scene):
    """The mission's markers and terrain on an otherwise bare table. Both sides' decisions are typed.

    `without` names markers to leave off. Other keywords are trackers: `turn=2`, `done_a=("console",)`.
    """

    def __init__(self, mission, *figures, terrain=(), without=(), at_table=False, settings=None, facts=None, **values):
        facts = {f"rules.{name}": value for name, value in (settings or {}).items()} | (facts or {})
        values = {"stand-ins-kept": ("*",)} | {name.replace("_", "-"): value for name, value in values.items()}
        mode, placed = Mode.TABLE if at_table else Mode.SCREEN, [_in_full(text) for text in figures]
        super().__init__(
            f"infinity/{mission}", _fitted(mission, terrain), placed, mode=mode, values=values, facts=facts
        )
        if figures:
            self.world = with_placement_rules(self.world)
            self.run(setting_up.set_out_the_props).run(lambda draft: draft.forget(*without))
            self.state, self.events = State(self.world), []

    def orders(self, side=A, count=10):
        """Up to the side's first order, with so many in its pool."""

        def start(draft):
            draft.set(PHASE, side)
            draft.set(pools.ORDERS, count)
            draft.then(turns.next_order, side)

        return self.run(start)

    def play_round(self):
        return self.run(turns.play_round)

    def end_of_round(self):
        return self.moment(TURN_END)

    def go_on(self):
        """From a pause for dice that have since been scripted."""
        return self._go(self.state)

    def score(self, side=A):
        return scoring.score(self.world, side)

    def refusal(self, figure_id, do, target=""):
        return why_not(self.world, self[figure_id], do, target)

    @property
    def options(self):
        return [option.name for option in self.question.options]

    def _answer(self, question, draft):
        """Nobody reacts unless `aros` is set."""
        if question.side is None:
            return super()._answer(question, draft)
        return Answer(question.options[-1], "test") if question.step == core.ARO and not self.aros else None

    aros = False

    def with_aros(self):
        self.aros = True
        return self
