"""The Apocalypse Track, the Demon deck, and the Demons' comings and goings."""

from random import Random

from opfor.engine.core import PRINTED, RULING, STAND_IN, Draft, Figure, Mode, Rules, World, declare_mark
from opfor.engine.core.dice import SecretDraw
from opfor.engine.core.events import Corrected, Event, Killed, Noted, Warned
from opfor.engine.core.rules import TURN_END, TURN_START
from opfor.engine.core.trackers import Counter, Names
from opfor.engine.games.others.rules import core, summoning
from opfor.engine.games.others.rules.core import APOCALYPSE, DEMONS, LEVEL, SINS, STRENGTH_AT
from opfor.engine.games.others.rules.summoning import Summoning, placement_options
from opfor.maps.no_board import ANYWHERE

rules = Rules()

TOP, SUMMONS_AT = 7, (1, 3, 5)
RESOLVED = Counter("level-resolved")
_TAKEN_BACK = declare_mark("taken_back")
"""The mark of a Demon that the player took off with `remove`. It was not defeated, so it does not return."""
_MONSTER_FREE = "Space with no monster"
_POWERS = {
    core.WAR: "Each other monster in {}'s Space rolls one more die in Fights.",
    core.PESTILENCE: "Each Corruption token in {}'s Space rolls one more die against heroes.",
    core.FAMINE: "Heroes cannot use the City Actions of {}'s District.",
    core.DEATH: "A hero who enters or leaves {}'s Space takes 1 more wound.",
}

rules.note(
    "Levels 1, 3 and 5 of the Apocalypse Track each summon a Demon: the Sins player draws two, keeps one, and puts the "
    "other under the deck. War comes to a Space with no monster, and the others to a Space with one. Apocalypse cards "
    "are not used.",
    PRINTED,
)
rules.note("In this story no dead monster is summoned between rounds.", PRINTED)
rules.note("A defeated Demon is not a dead monster: it returns only as its own card says.", RULING)
rules.note("From Level 6, Apocalypse's move may be a teleport to any District that holds Corruption.", PRINTED)
rules.note(
    "A Monster-Free Space may hold heroes. If there is none, a defeated Apocalypse stays where it is, and a defeated "
    "Demon tries again next round.",
    RULING,
)


def summoned(world: World) -> list[Figure]:
    """The Demons that have come, defeated or not."""
    return [f for f in world.figures.values() if f.type in DEMONS and (f.at or _TAKEN_BACK not in f.marks)]


def _in_the_deck(world: World) -> list[str]:
    return [demon for demon in DEMONS if all(figure.type != demon for figure in summoned(world))]


def _guess(world: World, random: Random) -> tuple[str, ...]:
    left = _in_the_deck(world)
    return tuple(random.sample(left, min(len(left), len(summoned(world)))))


UNDER_THE_DECK = rules.track(Names("demons-under", owner=SINS, guess=_guess))


def _growth(world: World, figure: Figure, stat: str) -> int:
    levels = STRENGTH_AT.items() if figure.type == APOCALYPSE else ()
    reached = [value for level, value in levels if world[LEVEL] >= level]
    return reached[-1] - int(world.base(figure, stat)) if reached else 0


@rules.modify("fight", "the Apocalypse Level", source=PRINTED)
def apocalypse_grows(world: World, figure: Figure, target: Figure | None) -> int:
    """Apocalypse has Fight and Defense 5 from Level 2, 7 from Level 4, and 10 at Level 7."""
    return _growth(world, figure, "fight")


@rules.modify("defense", "the Apocalypse Level", source=PRINTED)
def _apocalypse_defense_grows(world: World, figure: Figure, target: Figure | None) -> int:
    return _growth(world, figure, "defense")


def advance(draft: Draft) -> None:
    draft.set(LEVEL, min(TOP, draft[LEVEL] + 1))
    draft.then(resolve_levels)


@rules.on(Corrected, source=PRINTED, when=lambda world, _: world[LEVEL] != world[RESOLVED])
def resolve_levels(draft: Draft, event: Event | None = None) -> None:
    if draft[LEVEL] <= draft[RESOLVED] or draft.setup.mode is Mode.POSITION:
        came = summoned(draft)
        if draft[LEVEL] < draft[RESOLVED] and (early := came[sum(at <= draft[LEVEL] for at in SUMMONS_AT) :]):
            names = " and ".join(map(draft.title, early))
            draft.emit(Warned(f"{names} came at a higher Level. If that was a mistake, type: remove {early[0].id}"))
        draft.set(RESOLVED, draft[LEVEL])
        return
    draft.add(RESOLVED, 1)
    if (level := draft[RESOLVED]) in SUMMONS_AT:
        draft.emit(Noted(f"Apocalypse Level {level}.", PRINTED))
        if len(summoned(draft)) <= SUMMONS_AT.index(level):  # the level may have been set back, and reached again
            draft.then(_summon_a_demon)
    else:
        news = f"has Fight and Defense {STRENGTH_AT[level]}" if level in STRENGTH_AT else "may teleport"
        news += " to any District with Corruption, as its move" * (draft.is_quick and level not in STRENGTH_AT)
        draft.emit(Noted(f"Apocalypse Level {level}: Apocalypse now {news}.", PRINTED))
    draft.then(resolve_levels)


def _arrival_spaces(world: World, demon: str) -> list[str]:
    if world.is_quick:
        return summoning.ways_to_place(world)
    held = dict.fromkeys(monster.location for monster in world.on_board(SINS))
    return core.monster_free(world) if demon == core.WAR else list(held)


def _summon_a_demon(draft: Draft) -> None:
    drawn: list[str] = []
    while len(drawn) < 2 and (left := [demon for demon in _in_the_deck(draft) if demon not in drawn]):
        unseen = [demon for demon in left if demon not in draft[UNDER_THE_DECK]]
        top = draft.ask(SecretDraw("demon", unseen)).args[0] if unseen else None
        drawn.append(top or next(demon for demon in draft[UNDER_THE_DECK] if demon in left))

    def question(world: World) -> Summoning | None:
        options = [option for demon in drawn for option in placement_options([demon], _arrival_spaces(world, demon))]
        return Summoning("demon", options, secret=True) if options else None

    if answer := draft.answer_to(question):
        kept, space = answer.option.args
        draft.set(
            UNDER_THE_DECK, (*(d for d in draft[UNDER_THE_DECK] if d not in drawn), *(d for d in drawn if d != kept))
        )
        kind = draft.data.in_use("type", kept)
        name = draft.data[f"type.{kind}.name"]
        draft.emit(Noted(f"The Sins player summons {name}.", PRINTED))
        draft.forget(*[kept] * (kept in draft.figures))  # one that the player took back
        among = _MONSTER_FREE if kept == core.WAR else "Space with a monster"
        summoning.place(draft, kind, space, among, id=kept, name=name)
        draft.give_reason(answer)
        if draft.is_quick:
            draft.emit(Noted(_POWERS[kept].format(name), PRINTED))
    elif drawn:
        draft.emit(Noted("Neither Demon that the Sins player drew has a Space to come to, so none comes.", RULING))


def _place_in_monster_free_space(draft: Draft, figure_id: str, how: str) -> None:
    def question(world: World) -> Summoning | None:
        spaces = summoning.ways_to_place(world) if world.is_quick else core.monster_free(world)
        options = placement_options([world.kind(world.figures[figure_id])], spaces)
        return Summoning(f"return:{figure_id}", options) if options else None

    if answer := draft.answer_to(question):
        space = where = answer.option.args[1]
        if draft.is_quick:
            among = _MONSTER_FREE + ", other than his own," * bool(draft.standing(figure_id))
            space, where = ANYWHERE, summoning.in_words(where, among)
        figure = draft.update(figure_id, at=space, gone="", wounds=0)
        draft.emit(Noted(f"{draft.title(figure)} {how}: place him at {where}.", PRINTED))
        draft.give_reason(answer)
    else:
        figure = draft.figures[figure_id]
        outcome = "is defeated, and stays where he is" if figure.at else "cannot return this round"
        draft.emit(Noted(f"{draft.title(figure)} {outcome}: every Space has a monster.", RULING))


@rules.instead(Killed, source=PRINTED)
def apocalypse_cannot_die(draft: Draft, killed: Killed) -> bool:
    """When Apocalypse is defeated, it goes at once to a different Space with no monster."""
    if apocalypse := draft.figures[killed.figure].type == APOCALYPSE:
        draft.update(killed.figure, wounds=0)
        draft.then(_place_in_monster_free_space, killed.figure, "is defeated")
    return apocalypse


def _removed(world: World, corrected: Corrected) -> list[Figure]:
    """The Demon that a correction has just taken off the board. No other correction names one that is gone."""
    return [demon for demon in summoned(world) if demon.gone and corrected.text.startswith(f"{world.who(demon)} ")]


@rules.on(Corrected, source=RULING, when=_removed)
def _a_demon_is_taken_back(draft: Draft, corrected: Corrected) -> None:
    for demon in _removed(draft, corrected):
        draft.mark(demon.id, **{_TAKEN_BACK: 1})
        draft.emit(Noted(f"{draft.title(demon)} goes back in the Demon deck, and does not return as the round ends."))


@rules.at(TURN_START, source=PRINTED)
def _recall_the_powers(draft: Draft) -> None:
    # On a board OpFor applies them itself. One that has only just come was told with its Demon.
    if draft.is_quick:
        is_new = draft[LEVEL] in SUMMONS_AT and draft.setting("track_advances")
        for demon in summoned(draft)[: -1 if is_new else None]:
            draft.emit(Noted(_POWERS[demon.type].format(draft.title(demon)), PRINTED))


@rules.at(TURN_END, source=PRINTED)
def demons_return(draft: Draft) -> None:
    """A defeated Demon returns to a Space with no monster as the round ends."""
    for demon in summoned(draft):
        if demon.gone:
            draft.then(_place_in_monster_free_space, demon.id, "returns")


@rules.at(TURN_END, source=STAND_IN, setting="track_advances")
def the_track_advances(draft: Draft) -> None:
    """The track starts below Level 1. It advances as each round ends, and with each mission completed."""
    advance(draft)
