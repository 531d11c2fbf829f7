"""Wounds and corruption on a hero: taking them, reporting them, and who comes in when one dies."""

import re
from collections.abc import Sequence

from opfor.engine.core import PUBLIC, STAND_IN, Choose, Draft, Figure, Option, Tally, World
from opfor.engine.core.dice import OTHER_ROLLS
from opfor.engine.core.events import Killed, Noted, Remarked
from opfor.engine.games.others.rules import core, dice
from opfor.engine.games.others.rules.core import CORRUPT, HEROES, SINS, rules
from opfor.engine.games.others.rules.spaces import WhichSpace
from opfor.engine.tactics import harm
from opfor.engine.tactics.choices import Count
from opfor.maps.errors import InputError
from opfor.maps.names import pick

WOUND = "wound"
ROLL = Option("roll", label="have OpFor roll it")
_MOST = 60
_FILLERS = ("kill", "kills", "killed", "and", "no", "none", "nothing", "miss", "unhurt")
_DEAD = ("dead", "dies", "die")

rules.note("Five wounds kill a hero, and corruption beyond its most becomes wounds.", PUBLIC)


def corruption_room(world: World, hero: Figure) -> int:
    """How much more corruption a hero can take."""
    return max(0, int(world.setting("most_corruption")) - hero.mark(CORRUPT))


def suffer(draft: Draft, hero_id: str, wounds: int, corruption: int, cause: str) -> None:
    if not (hero := draft.standing(hero_id)):
        return
    if gained := min(corruption, corruption_room(draft, hero)):
        hero = draft.mark(hero_id, **{CORRUPT: hero.mark(CORRUPT) + gained})
        draft.emit(Noted(f"{draft.who(hero)} gains {gained} corruption, and is at {hero.mark(CORRUPT)}."))
    harm.wound(draft, hero_id, wounds + corruption - gained, cause)


class Outcome(Count):
    """The report of real dice: `result`, then "wound" and "corruption" repeated, and each monster killed.

    `first` is what a number by itself counts.
    """

    def __init__(
        self, world: World, key: str, prompt: str, hero: Figure, monsters: Sequence[Figure] = (), first: str = WOUND
    ) -> None:
        left, everyone = harm.wounds_left(world, hero), tuple(monster.id for monster in monsters)
        items = [(WOUND, "wounds", 1, 1), (CORRUPT, "corruption", 1, 1)]
        items += [(monster.id, f"{world.title(monster)} killed", 1, 1) for monster in monsters]
        killed = {
            (): ", no kill" * bool(monsters),
            everyone: f", {'all die' if len(monsters) > 1 else 'it dies'}" * bool(monsters),
        }
        options = [
            Option("result", (*[WOUND] * wounds, *dead), label=f"{world.setup.info.wounds(wounds)}{words}")
            for dead, words in killed.items()
            for wounds in range(min(left, 3))
        ]
        options += [Option("result", (WOUND,) * left, label=f"{world.title(hero)} dies"), ROLL]
        if first == CORRUPT:
            options = [*(Option("result", (CORRUPT,) * n, label=f"{n} corruption") for n in range(3)), ROLL]
        super().__init__(key, HEROES, prompt, Tally("result", items, _MOST, start=[0] * len(items)), options)
        self.default, self.figure, self._world, self._monsters = ROLL, hero.id, world, monsters
        self._first = first

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        if self._first == CORRUPT:
            return [("1", "corruption gained, or 0"), (ROLL.do, ROLL.label)]
        kills = [(f"2 1 {monster.card}", "and each monster killed, or 'all'") for monster in self._monsters[:1]]
        return [("2 1", "wounds taken, then corruption gained; 0 for nothing"), *kills, (ROLL.do, ROLL.label)]

    def objection(self, names: Sequence[str]) -> str | None:
        return "a monster dies once" if any(names.count(monster.id) > 1 for monster in self._monsters) else None

    def read(self, text: str) -> Option:
        typed = re.sub(r"\b(\d+)(?=[a-z])", r"\1 ", text.lower().replace(",", " ")).split()
        if not text.strip() or typed == [ROLL.do]:
            return ROLL
        if not typed:
            raise InputError(f"give {'the wounds taken' if self._first == WOUND else 'the corruption gained'}, or 0.")
        if typed[0] == self.tally.verb:
            return super().read(text)
        hero, words = self._world.figures[self.figure], [word for word in typed if word not in (*_FILLERS, *_DEAD)]
        counts, dead, bare, falls = dict[str, int](), list[str](), list[int](), False
        while words:
            word = words.pop(0)
            if word.isdecimal() and len(word) < 3:
                if what := _counted(words[0]) if words else "":
                    counts[what], words = int(word), words[1:]
                else:
                    bare.append(int(word))
            elif word == "all" and self._monsters:
                dead = [monster.id for monster in self._monsters]
            elif word in ("hero", hero.id, hero.id.partition("-")[0]):
                falls = True
            elif not (_counted(word) and "no" in typed):
                dead.append(self._victim(word, dead))
        order = (self._first,) if len(bare) == 1 and self._first not in counts else (WOUND, CORRUPT)
        if len(bare) > len(unnamed := [what for what in order if what not in counts]):
            raise InputError("give two numbers at most: the wounds, then the corruption.")
        counts = {WOUND: 0, CORRUPT: 0} | counts | dict(zip(unnamed, bare, strict=False))
        if not (dead or falls) and {*typed} & {*_DEAD, "kill", "kills", "killed"} and "no" not in typed:
            if self._monsters:
                raise InputError(f"say who died: a monster by its name, 'all' of them, or '{hero.id}'.")
            falls = True
        wounds = harm.wounds_left(self._world, hero) if falls else counts[WOUND]
        self.check(option := Option("result", (*[WOUND] * wounds, *[CORRUPT] * counts[CORRUPT], *dead)))
        return option

    def _victim(self, word: str, dead: list[str]) -> str:
        if not self._monsters:
            raise InputError(f"{word!r} is not a result of that roll. Give a number, or 0.")
        alive = {monster.id: monster.card for monster in self._monsters if monster.id not in dead}
        if word in alive:
            return word
        kind = pick("monster", word, dict.fromkeys(monster.card for monster in self._monsters), partial=True)
        if kind not in alive.values():
            raise InputError(f"that is one more {kind} than the Fight has.")
        return [name for name in alive if alive[name] == kind][-1]


def _counted(word: str) -> str:
    """`WOUND` or `CORRUPT` if a typed word names one, or else "". "co" could be the Controller."""
    return next((name for name in (WOUND, CORRUPT) if word.startswith(name[:3]) or word == name[0]), "")


def ask_for_result(
    draft: Draft, key: str, prompt: str, hero_id: str, monsters: Sequence[str] = (), first: str = WOUND, *, real: bool
) -> tuple[str, ...] | None:
    """Ask what `real` dice did, or return None if the app is to roll. The step stops if the hero is taken off."""

    def question(world: World) -> Outcome | None:
        hero, there = world.standing(hero_id), [figure for name in monsters if (figure := world.standing(name))]
        return Outcome(world, key, prompt, hero, there, first) if hero else None

    answer = draft.ask(question) if real else ROLL
    return None if answer == ROLL else answer.args


def hazard(draft: Draft, hero_id: str, burning: int, tainted: int, cause: str) -> None:
    """Roll Sin dice that nothing defends against: `burning` dice to wound, and `tainted` dice to corrupt."""
    if not (hero := draft.standing(hero_id)) or not (burning or tainted):
        return
    if draft.is_quick:
        draft.emit(Noted(f"{cause}: roll {burning} Sin dice against {draft.who(hero)}. Each hit is a wound.", STAND_IN))
        return
    parts = [f"{count} for {what}" for count, what in ((burning, "wounds"), (tainted, "corruption")) if count]
    prompt = f"{cause}: roll Sin dice against {draft.who(hero)}, {' and '.join(parts)}."
    first = WOUND if burning else CORRUPT
    if (
        result := ask_for_result(
            draft, f"hazard:{hero_id}", f"{prompt} What happened?", hero_id, (), first, real=draft.is_real(OTHER_ROLLS)
        )
    ) is not None:
        wounds, corruption = result.count(WOUND), result.count(CORRUPT)
    else:
        wounds = dice.roll(draft, "sin", burning, f"fire:{hero_id}")[dice.HIT]
        corruption = dice.roll(draft, "sin", tainted, f"corruption:{hero_id}")[dice.CORRUPTION]
        harmless = " They do nothing." * (not wounds and not corruption)
        draft.emit(Remarked(f"{cause}: Sin dice against {draft.who(hero)}, {' and '.join(parts)}.{harmless}", STAND_IN))
    suffer(draft, hero_id, wounds, corruption, cause)


def team(world: World) -> dict[str, str]:
    """Each hero's type, by the hero's id."""
    kinds = (kind for kind in world.data.entries("type") if world.data[f"type.{kind}.side"] == HEROES)
    return {kind if world.data.is_owners("type", kind) else kind.removeprefix("hero-"): kind for kind in kinds}


def name_of(world: World, hero_id: str) -> str:
    return str(world.data[f"type.{team(world)[hero_id]}.name"])


def reserve(world: World) -> list[str]:
    """The heroes who have not yet been on the board, as far as the team has room for them."""
    seen = [figure.card for figure in world.figures.values() if figure.side == HEROES]
    unseen = [hero_id for hero_id, kind in team(world).items() if kind not in seen]
    return unseen if len(seen) < world.setting("team_size") else []


def place_hero(draft: Draft, hero_id: str, marks: dict[str, int], space: str = "") -> None:
    hero = draft.spawn(
        team(draft)[hero_id], at=space or draft.place("start")[0], id=hero_id, name=name_of(draft, hero_id)
    )
    draft.mark(hero.id, **{CORRUPT: int(not draft.is_quick), **marks})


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
        if not (options := [Option(hero_id, label=name_of(world, hero_id)) for hero_id in reserve(world)]):
            return None
        return Choose("replacement", HEROES, "Who comes in from the reserve?", options, default=options[0])

    if not reserve(draft):
        draft.finish(SINS, "A hero is dead, and nobody is left in the reserve.")
    elif core.marked(draft, "start"):
        place_hero(draft, hero_id := draft.ask(question).do, marks, _where_it_comes(draft, hero_id))


def _where_it_comes(draft: Draft, hero_id: str) -> str:
    if not draft.setup.mode.at_table or draft.setting("reserve_at_start"):
        return ""
    if draft.is_quick:
        return "the Space that your rules give"
    prompt, start = (
        f"By your rules, where does {name_of(draft, hero_id)} come in?",
        Option("start", label="at the start"),
    )
    return "".join(draft.ask(WhichSpace(draft, "arrival", prompt, "at", list(core.city(draft).zones), start)).args)
