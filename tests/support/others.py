"""A staged scene of The Others."""

from pathlib import Path

from opfor.engine.content.positions import with_placement_rules
from opfor.engine.core import Answer, Mode, Option, World
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.state import State
from opfor.engine.games.others.rules import core, hero_turns, reactions, track
from opfor.maps.formats.loading import board_in
from support.stage import Scene

HIT, EXPLODING, BLANK = 1, 3, 6
CORRUPTION = SHIELD = 4
EYE = 5
"""The scripted numbers that show each symbol. The Sins player's dice are rolled before the hero's."""

CITY = board_in(
    {
        "board": {
            "plan": ".=.=.=.\n=======\n",
            "tiles": {"Opera": "A1", "Amusement Park": "C1", "Clinic": "E1", "Docks": "G1"},
            "places": {
                "start": "G2",
                "heal": ["C1", "E1"],
                "repent": ["A1", "C1"],
                "extra-turn": ["C1"],
                "inventory": ["C1", "G1"],
                "orbital-strike": ["C1"],
            },
        }
    },
    Path("city.toml"),
)
"""Four Districts in the top row, with streets between them and below."""

_HERO = {"fight": 3, "defense": 1, "skill": 2, "range": 0}
_HEROES = "leader", "shooter-a", "shooter-b", "bruiser-a", "bruiser-b", "fixer-a", "fixer-b"
_OWNED = {
    **{f"type.hero-{hero}": _HERO for hero in _HEROES},
    "type.acolyte": {"fight": 2, "defense": 2, "figures": 2},
    "type.abomination": {"defense": 3, "figures": 1},
    "type.controller": {"fight": 4, "defense": 4, "figures": 1},
    "type.avatar": {"figures": 0},
    "type.pestilence": {"fight": 4, "defense": 4},
    "type.apocalypse": {"fight": 3, "defense": 3},
    "die.sin": {"hit": 2, "exploding": 1, "corruption": 2, "blank": 1},
    "die.hero": {"hit": 2, "exploding": 1, "shield": 1, "eye": 1, "blank": 1},
    "rules": {"corruption_dice": 0, "sin_cards": False, "story": "mine", "turns": 2, "parting_wounds": 1},
}
"""Plain numbers in place of the stand-ins, as an owner would enter them, so that no rule's test rests on those."""


def _in_full(text):
    """A figure whose id is its type need not repeat it: "leader A1", "war B2"."""
    name, *rest = text.split()
    kind = name if rest[0][0].isupper() or rest[0] == "dead" else rest.pop(0)
    return " ".join((name, f"hero-{kind}" if kind in _HEROES else kind, *rest))


class Stage(Scene):
    """The game pauses at each of the Sins player's decisions, for `order` to answer.

    With no `figures`, `next_turn` sets the story up in a bundled city. Other keywords are trackers.
    """

    def __init__(self, *figures, table=False, real=False, stand_ins=False, settings=None, facts=None, **values):
        owned = {f"{entry}.{field}": value for entry, line in _OWNED.items() for field, value in line.items()}
        facts = ({} if stand_ins else owned) | {f"rules.{k}": v for k, v in (settings or {}).items()} | (facts or {})
        values = {name.replace("_", "-"): value for name, value in values.items()}
        values = {"stand-ins-kept": () if stand_ins else ("*",), "level-resolved": values.get("level", 0), **values}
        values |= {"real": ("dice",) * real, "cards-held": len(values.get("hand", ()))}
        mode = Mode.TABLE if table or real or stand_ins else Mode.SCREEN
        board, placed = CITY if figures else None, [_in_full(text) for text in figures]
        super().__init__("others/apocalypse", board, placed, mode=mode, values=values, facts=facts)
        world = with_placement_rules(self.world)
        named = {k: f._replace(name=k.replace("-", " ").title()) if f.name else f for k, f in world.figures.items()}
        self.world = World(world.setup, world.data, named, world.values, world.closed)
        self.state = State(self.world)

    def heroes_turns(self):
        return self.run(hero_turns.play_round)

    def after_the_turn_of(self, hero, tokens=None):
        def answer(draft):
            draft.set(core.ACTED, (hero,))
            draft.set(core.REACTIONS, draft.values.get("reactions", 1) if tokens is None else tokens)
            reactions.answer_the_turn(draft)

        return self.run(answer)

    def advance_the_track(self):
        return self.run(track.advance)

    def end_of_round(self):
        return self.moment(TURN_END)

    def go_on(self):
        """From a pause for dice that have since been scripted."""
        return self._go(self.state)

    def order(self, *texts):
        for text in texts:
            assert self.question.side == core.SINS
            self.question.check(option := Option.named(text))
            self._go(self.state._replace(inputs=(*self.state.inputs, Answer(option, "test"))))
        return self

    def stats(self, figure_id):
        return tuple(self.world.stat(self[figure_id], stat) for stat in ("fight", "defense"))

    def spaces(self, do):
        """The last argument of each option with that verb."""
        return {option.args[-1] for option in self.question.options if option.do == do}

    @property
    def options(self):
        return [option.name for option in self.question.options]

    @property
    def winner(self):
        return self.world.result and self.world.result.winner

    def _answer(self, question, draft):
        if question.key == "upgrade" and question.side is None and not self.cards:
            return Answer(question.options[0], "test")
        return None if question.side == core.SINS else super()._answer(question, draft)
