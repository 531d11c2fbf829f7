"""Wounds and corruption on a hero: taking them, reporting them, and who comes in when one dies."""

from collections.abc import Sequence

from opfor.engine import harm
from opfor.engine.draft import Draft
from opfor.engine.events import Killed, Noted
from opfor.engine.games.others import core, dice
from opfor.engine.games.others.core import CORRUPT, HEROES, SINS, rules
from opfor.engine.questions import Choose, Count, Option, Tally
from opfor.engine.sources import PUBLIC, STAND_IN
from opfor.engine.trackers import REAL
from opfor.engine.world import Figure, World
from opfor.maps.errors import InputError, pick

WOUND = "wound"
ROLL = Option("roll", label="have OpFor roll it")
_MOST = 60

rules.note("Five wounds kill a hero, and corruption beyond its most becomes wounds.", PUBLIC)


def room(world: World, hero: Figure) -> int:
    """For more corruption."""
    return max(0, int(world.setting("most_corruption")) - hero.mark(CORRUPT))


def suffer(draft: Draft, hero_id: str, wounds: int, corruption: int, cause: str) -> None:
    if not (hero := draft.standing(hero_id)):
        return
    if gained := min(corruption, room(draft, hero)):
        hero = draft.mark(hero_id, **{CORRUPT: hero.mark(CORRUPT) + gained})
        draft.emit(Noted(f"{draft.who(hero)} gains {gained} corruption, and is at {hero.mark(CORRUPT)}."))
    harm.wound(draft, hero_id, wounds + corruption - gained, cause)


class Outcome(Count):
    """What real dice did. An answer is `result`, then "wound" and "corruption" and each monster killed, repeated."""

    def __init__(self, world: World, key: str, prompt: str, hero: Figure, monsters: Sequence[Figure] = ()) -> None:
        left, everyone = harm.wounds_left(world, hero), tuple(monster.id for monster in monsters)
        items = [(WOUND, "wounds", 1, 1), (CORRUPT, "corruption", 1, 1)]
        items += [(monster.id, f"{world.title(monster)} killed", 1, 1) for monster in monsters]
        killed = {
            (): ", no kill" * bool(monsters),
            everyone: f", {'all die' if len(monsters) > 1 else 'it dies'}" * bool(monsters),
        }
        options = [
            Option("result", (*[WOUND] * wounds, *dead), label=f"{world.setup.sheet.wounds(wounds)}{words}")
            for dead, words in killed.items()
            for wounds in range(min(left, 3))
        ]
        options += [Option("result", (WOUND,) * left, label=f"{world.title(hero)} dies"), ROLL]
        super().__init__(key, HEROES, prompt, Tally("result", items, _MOST, start=[0] * len(items)), options)
        self.default, self.figure, self._world, self._monsters = None, hero.id, world, monsters

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        kills = [("2 1 acolyte", "and the monsters killed, or 'all'")] if self._monsters else []
        return [("2 1", "wounds taken, then corruption gained"), *kills, (ROLL.do, ROLL.label)]

    def objection(self, names: Sequence[str]) -> str | None:
        return "a monster dies once" if any(names.count(monster.id) > 1 for monster in self._monsters) else None

    def read(self, text: str) -> Option:
        words = [word for word in text.lower().replace(",", " ").split() if word not in ("kill", "killed", "and")]
        if not words:
            raise InputError("give the wounds taken, or 0.")
        if words == [ROLL.do] or words[0] == self.tally.verb:
            return super().read(text)
        counts, dead = {WOUND: 0, CORRUPT: 0}, list[str]()
        unnamed = iter(counts)
        while words:
            word = words.pop(0)
            if word.isdecimal() and len(word) < 3:
                following = words[0] if words else ""
                named = next((name for name in counts if following.startswith(name[:3]) or following == name[0]), "")
                if not (what := named or next(unnamed, "")):
                    raise InputError("give two numbers at most: the wounds, then the corruption.")
                counts[what], words = int(word), words[bool(named) :]
            elif word == "all":
                dead = [monster.id for monster in self._monsters]
            elif word == "dead":
                counts[WOUND] = harm.wounds_left(self._world, self._world.figures[self.figure])
            else:
                dead.append(self._victim(word, dead))
        self.check(option := Option("result", (*[WOUND] * counts[WOUND], *[CORRUPT] * counts[CORRUPT], *dead)))
        return option

    def _victim(self, word: str, dead: list[str]) -> str:
        alive = {monster.type: monster.id for monster in self._monsters if monster.id not in dead}
        return word if word in alive.values() else alive[pick("monster", word, alive, partial=True)]


def reported(draft: Draft, key: str, prompt: str, hero_id: str, monsters: Sequence[str] = ()) -> tuple[str, ...] | None:
    """What the player's real dice did, or None if the app is to roll. The step stops if the hero is taken off."""

    def question(world: World) -> Outcome | None:
        hero, there = world.standing(hero_id), [figure for name in monsters if (figure := world.standing(name))]
        return Outcome(world, key, prompt, hero, there) if hero else None

    answer = draft.ask(question) if "dice" in draft[REAL] else ROLL
    return None if answer == ROLL else answer.args


def hazard(draft: Draft, hero_id: str, burning: int, tainted: int, cause: str) -> None:
    """Sin dice that nothing defends against. Those that are `burning` wound, and those that are `tainted` corrupt."""
    if not (hero := draft.standing(hero_id)) or not (burning or tainted):
        return
    parts = [f"{count} for {what}" for count, what in ((burning, "wounds"), (tainted, "corruption")) if count]
    prompt = f"{cause}: roll Sin dice against {draft.who(hero)}, {' and '.join(parts)}."
    if (result := reported(draft, f"hazard:{hero_id}", f"{prompt} What happened?", hero_id)) is not None:
        wounds, corruption = result.count(WOUND), result.count(CORRUPT)
    else:
        wounds = dice.roll(draft, "sin", burning, f"fire:{hero_id}")[dice.HIT]
        corruption = dice.roll(draft, "sin", tainted, f"corruption:{hero_id}")[dice.CORRUPTION]
        harmless = " They do nothing." * (not wounds and not corruption)
        draft.emit(Noted(f"{cause}: Sin dice against {draft.who(hero)}, {' and '.join(parts)}.{harmless}", STAND_IN))
    suffer(draft, hero_id, wounds, corruption, cause)


def hero_types(world: World) -> list[str]:
    return [kind for kind in world.data.entries("type") if world.data[f"type.{kind}.side"] == HEROES]


def reserve(world: World) -> list[str]:
    """The heroes who have not yet been on the board, as far as the team has room for them."""
    seen = [figure.type for figure in world.figures.values() if figure.side == HEROES]
    return [kind for kind in hero_types(world) if kind not in seen] if len(seen) < world.setting("team_size") else []


def enlist(draft: Draft, kind: str, marks: dict[str, int]) -> None:
    hero = draft.spawn(kind, at=draft.place("start")[0], id=kind, name=draft.data[f"type.{kind}.name"])
    draft.mark(hero.id, **{CORRUPT: 1, **marks})


@rules.instead(Killed, source=PUBLIC)
def a_hero_is_replaced(draft: Draft, killed: Killed) -> bool:
    """A dead hero is replaced from the reserve. The Sins player wins when there is nobody left to come."""
    hero = draft.figures[killed.figure]
    if hero.side == HEROES:
        draft.then(_replace, {mark: hero.mark(mark) for mark in (core.TURNS_USED, core.CITY_USED)})
    return False


rules.note("The new hero comes at once, at the start, with the dead one's Turn and City Action tokens.", STAND_IN)


def _replace(draft: Draft, marks: dict[str, int]) -> None:
    def question(world: World) -> Choose | None:
        options = [Option(kind, label=world.data[f"type.{kind}.name"]) for kind in reserve(world)]
        return (
            Choose("replacement", HEROES, "Who comes in from the reserve?", options, default=options[0])
            if options
            else None
        )

    if not reserve(draft):
        draft.finish(SINS, "A hero is dead, and nobody is left in the reserve.")
    elif core.marked(draft, "start"):
        enlist(draft, draft.ask(question).do, marks)
