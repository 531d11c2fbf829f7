"""A staged scene of Infinity."""

from opfor.engine import find_mission
from opfor.engine.content.positions import with_placement_rules
from opfor.engine.core import Answer, Mode
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import State
from opfor.engine.core.trackers import PHASE
from opfor.engine.games.infinity.army.profiles import PLAIN
from opfor.engine.games.infinity.army.table import army_table
from opfor.engine.games.infinity.rules import core, ordering, pools, roster, scoring, setting_up, turns
from opfor.engine.tactics.actions import why_not
from opfor.maps.formats.table import from_dict
from support.stage import Scene

A, B = core.SIDES
PASS, FAIL = 1, 20
"""Faces that pass and fail any ordinary roll or save."""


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
    kind = f"trooper-{name[0]}" if "," in rest[0] or rest[0] in ("dead", "exited") else rest.pop(0)
    at, facing = rest.pop(0), rest.pop(0) if rest and rest[0].isupper() else "N" if name.startswith("a") else "S"
    return " ".join((name, kind, at, facing, *rest))


def card(profile):
    """A card from a profile of the army table ("fusilier hmg"), or from what differs from a Fusilier's (a dict)."""
    return army_table().profile(profile).cards[0] if isinstance(profile, str) else PLAIN | {"points": 10} | profile


def _enlist(draft, cast):
    for figure in [figure for figure in draft.figures.values() if figure.type in core.TROOPER.values()]:
        roster.note(draft, figure.side, figure.id, **{"group": 1, **card(cast.get(figure.id, {})), **figure.stats})
        roster.note(draft, figure.side, figure.id, shown=not core.is_marker(figure))
        own = roster.figure_for(draft, figure.side, figure.id)
        draft.put(figure._replace(name=own.name, stats=own.stats, marks={**own.marks, **figure.marks}))


class Stage(Scene):
    """The mission's markers and terrain on an otherwise bare table. Both sides' decisions are typed.

    `cast` gives the `card` of any trooper that is no plain one, by its id. A trooper with `marker=1` is a Marker, whose
    card only its side knows. `without` names markers to leave off. Other keywords are trackers: `turn=2`,
    `done_a=("console",)`.
    """

    def __init__(
        self, mission, *figures, cast=None, terrain=(), without=(), at_table=False, settings=None, facts=None, **values
    ):
        facts = {f"rules.{name}": value for name, value in (settings or {}).items()} | (facts or {})
        values = {"stand-ins-kept": ("*",)} | {name.replace("_", "-"): value for name, value in values.items()}
        mode, placed = Mode.TABLE if at_table else Mode.SCREEN, [_in_full(text) for text in figures]
        super().__init__(
            f"infinity/{mission}", _fitted(mission, terrain), placed, mode=mode, values=values, facts=facts
        )
        if figures:
            self.run(lambda draft: _enlist(draft, cast or {}))
            self.world = with_placement_rules(self.world)
            self.run(setting_up.set_out_the_props).run(lambda draft: draft.forget(*without))
            self.state, self.events = State(self.world), []

    def orders(self, side=A, count=10):
        """Up to the side's first order, with so many in its pool."""

        def start(draft):
            draft.set(PHASE, side)
            draft.set(pools.ORDERS, count)
            draft.then(ordering.next_order, side)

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
