"""What a hero can do in a turn: a move, one action, and a City Action."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from opfor.engine.core import PRINTED, PUBLIC, RULING, STAND_IN, Choose, Draft, Figure, Mode, Option, Tracker, World
from opfor.engine.core.dice import OTHER_ROLLS
from opfor.engine.core.events import Noted
from opfor.engine.games.others.rules import core, dice, fights, suffering, upgrades
from opfor.engine.games.others.rules.core import CORRUPT, HEROES, SINS, rules
from opfor.engine.games.others.rules.spaces import WhichSpace
from opfor.engine.tactics import declared_sight, harm
from opfor.engine.tactics.actions import Action

STEPS_TAKEN, ACTION_TAKEN = Tracker[int]("steps-taken", 0), Tracker[bool]("action-taken", False)
STRIKE_DISTANCE, STRIKE_KILLS = 2, 3

core.expansion.note("A hero who enters or leaves Death's Space takes 1 more wound.", PRINTED)
core.expansion.note("Each Corruption token in Pestilence's Space rolls one more die.", PRINTED)
core.expansion.note("That is 1 wound each way for Death.", RULING)
rules.note(
    "A hero takes a wound for each monster in a Space that it leaves. Each Fire token in a Space that its move touches "
    "rolls a Sin die to wound it, and each Corruption token one to corrupt it.",
    STAND_IN,
)


class Toll(NamedTuple):
    """The cost of a move: certain wounds, and Sin dice for Fire and for Corruption."""

    wounds: int
    fire: int
    corruption: int

    @property
    def weight(self) -> float:
        return self.wounds + 0.6 * self.fire + 0.15 * self.corruption


def toll(world: World, hero: Figure, path: Sequence[str], already: int = 0) -> Toll:
    """The cost of a hero's path. If it has `already` moved some Spaces this turn, its own Space is paid for."""
    spaces = [hero.location, *path]
    wounds = sum(len(core.monsters_at(world, space)) for space in spaces[:-1]) * world.setting("parting_wounds")
    wounds += sum(core.has_figure(world, space, core.DEATH) for space in (*spaces[:-1], *path))
    touched = spaces[bool(already) :]
    tainted = sum(world[core.CORRUPTION].count(s) * (1 + core.has_figure(world, s, core.PESTILENCE)) for s in touched)
    if already < 2 <= already + len(path):
        tainted += core.sin_power(world, "haste", OTHER_ROLLS)
    return Toll(wounds, sum(map(world[core.FIRE].count, touched)), tainted)


def paths(world: World, hero: Figure, space: str) -> list[tuple[str, ...]]:
    """A hero's shortest paths to a Space, the cheapest first, and no two with the same toll."""
    board, found = core.city(world), [tuple[str, ...]()]
    steps = board.steps_to([space])
    for left in range(steps[hero.location] - 1, -1, -1):
        found = [
            (*way, to) for way in found[:6] for to in board.ways(way[-1] if way else hero.location) if steps[to] == left
        ]
    tolls = {toll(world, hero, way, world[STEPS_TAKEN]): way for way in reversed(found)}
    return [tolls[cost] for cost in sorted(tolls, key=lambda cost: cost.weight)]


def steps_left(world: World) -> int:
    return max(0, int(world.setting("hero_move")) - world[STEPS_TAKEN])


class HeroAction(Action):
    """A hero's action. Unless `free`, it is the turn's one action and ends any move. A `report` begins no turn."""

    side, free, report = HEROES, False, False

    def shortfall(self, world: World, figure: Figure, cost: int) -> str | None:
        return "it has taken its action" if world[ACTION_TAKEN] and not self.free and self.name != "pass" else None

    def pay(self, draft: Draft, figure: Figure, target: str, cost: int) -> None:
        if not self.free:
            draft.set(ACTION_TAKEN, True)
            draft.set(STEPS_TAKEN, draft[STEPS_TAKEN] and max(draft[STEPS_TAKEN], draft.setting("hero_move")))


@rules.action
class Move(HeroAction):
    """A hero's turn is a move of up to 2 Spaces and one action, in either order."""

    name, source, aim, free, help = "move", PUBLIC, "square", True, "move there"
    announced = False
    does = "moves to {target}"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) or ("it is already there" if target == figure.at else None)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        steps = core.city(world).steps_to([target])[figure.location]
        return f"that is {steps} Spaces, and it has {steps_left(world)} left" if steps > steps_left(world) else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        path, *others = paths(draft, figure, target)
        if others and draft.setup.mode.at_table:
            ways = [Option("by", way, label=f"by {', '.join(way[:-1])}") for way in (path, *others)]
            prompt = f"Which way did {draft.who(figure)} go?"
            question = Choose(f"route:{figure.id}", HEROES, prompt, ways, default=ways[0])
            path = draft.ask(lambda world: question if world.standing(figure.id) == figure else None).args
        cost = toll(draft, figure, path, draft[STEPS_TAKEN])
        core.walk(draft, figure, path)
        draft.add(STEPS_TAKEN, len(path))
        if cost.wounds:
            death = sum(core.has_figure(draft, space, core.DEATH) for space in (figure.at, *path[:-1], *path))
            causes = {"for leaving monsters": cost.wounds - death, "for Death": death}
            draft.emit(Noted(f"Wounds: {', '.join(f'{count} {why}' for why, count in causes.items() if count)}."))
        harm.wound(draft, figure.id, cost.wounds, "passing monsters")
        if (cost.fire or cost.corruption) and not draft.setting("tokens_roll"):
            draft.emit(Noted("Resolve the Fire and Corruption on that way by your rules, and report any change."))
        else:
            draft.then(suffering.hazard, figure.id, cost.fire, cost.corruption, "Moving")


@rules.action
class StartFight(HeroAction):
    name, source, aim, whole_location, needs_sight = "fight", PUBLIC, "figure", True, True
    help = "start a Fight; at the table, add dead or miss if you have rolled and are unhurt"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [monster.id for monster in world.on_board(SINS)]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        is_monster = target in self.targets(world, figure)
        return super().impossible(world, figure, target) or (None if is_monster else "that is no monster")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        here, there = figure.location, world.figures[target].location
        if here == there:
            return None
        if core.monsters_at(world, here):
            return "the monsters in its own Space come first"
        near = core.city(world).steps_to([there])[here] <= world.stat(figure, "range")
        declared = declared_sight.between(world, here, there)
        sees = world.board.sees(here, there) if declared is None else declared
        return None if near and sees else "that is out of its reach"

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"starts a Fight at {world.figures[target].at}"

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        monster = world.figures[target]
        survives = sum(
            fights.fight_between(world, figure, [monster]).hits(world)[: max(1, world.stat(monster, "defense"))]
        )
        return survives, 1 - survives

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        other = {"other": "something else…"} if world.is_real(core.FIGHTS) else {}
        return {"dead": "it dies; no harm", "miss": "no kill, no harm", **other}

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        fights.fight(draft, figure.id, draft.figures[target].location)


def skill_roll(draft: Draft, hero: Figure, purpose: str, most: int) -> int:
    """Make a hero's Skill roll, and return the eyes rolled, up to `most`."""
    if draft.is_real(core.SKILL_ROLLS):
        options = [Option(str(count), label=f"{count} {'eye' if count == 1 else 'eyes'}") for count in range(most + 1)]
        question = Choose(f"skill:{hero.id}", HEROES, f"Roll {draft.who(hero)}'s Skill for {purpose}.", options)
        return int(draft.ask(lambda world: question if world.standing(hero.id) else None).do)
    count = draft.stat(hero, "skill") + len(core.heroes_at(draft, hero.at)) - 1
    shown = dice.roll(draft, "hero", count, f"skill:{hero.id}")
    draft.emit(Noted(f"{count} Skill dice show {shown[dice.EYE]} {'eye' if shown[dice.EYE] == 1 else 'eyes'}."))
    return min(most, shown[dice.EYE])


@rules.action
class Cleanse(HeroAction):
    """Cleanse with a Skill roll. Each eye removes a token from the hero's Space, Fire first and then Corruption."""

    name, source, help = "cleanse", STAND_IN, "cleanse its Space"
    does = "cleanses"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        clean = figure.at not in (*world[core.FIRE], *world[core.CORRUPTION])
        return super().impossible(world, figure, target) or ("there is no Fire or Corruption here" if clean else None)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        if not draft.setting("eyes_cleanse"):
            draft.emit(Noted("Resolve the Cleanse by your rules, and correct the tokens that it removes."))
            return
        there = [tokens for tokens in (core.FIRE, core.CORRUPTION) for space in draft[tokens] if space == figure.at]
        for tokens in there[: skill_roll(draft, figure, "the cleansing", len(there))]:
            draft.take(tokens, figure.location)
            draft.emit(Noted(f"Remove a {tokens.label} token from {figure.at}."))


@rules.action
class UseCity(HeroAction):
    """Once a round, for free, a hero puts its token on its District's empty slot, and uses every City Action there."""

    name, source, free, help = "city", STAND_IN, True, "use its District's City Actions"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        in_district = core.is_district(world, figure.at)
        return super().impossible(world, figure, target) or (None if in_district else "it is not in a District")

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if core.has_figure(world, figure.at, core.FAMINE):
            return "Famine is in the District"
        if not core.is_available(world, figure.at):
            return "Apocalypse has Marked it" if figure.at in world[core.DOMINATED] else "a hero has used it this round"
        return "it has used its City Action token" if core.CITY_USED in figure.marks else None

    def words(self, world: World, figure: Figure, target: str) -> str:
        return f"uses the City Actions at {figure.at}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.append(core.USED, figure.location)
        draft.mark(figure.id, **{core.CITY_USED: 1})
        for action in core.city_actions_at(draft, figure.at):
            draft.then(_city_action, figure.id, action)


core.expansion.note("Heroes cannot use the City Actions of a Marked District, or of Famine's.", PRINTED)
rules.note(
    "For a hero, Heal takes off a wound and Repent 1 corruption. Extra Turn and Inventory give a token and an Upgrade. "
    "Orbital Strike moves a token up to 2 Spaces, and deals 3 hits there.",
    STAND_IN,
)


def _city_action(draft: Draft, hero_id: str, action: str) -> None:
    if not (hero := draft.standing(hero_id)):
        return
    who = draft.who(hero)
    if action == core.HEAL and hero.wounds and core.NO_HEALING in hero.marks:
        draft.emit(Noted(f"{who} cannot heal this round."))
    elif action == core.HEAL and hero.wounds:
        wounds = draft.update(hero_id, wounds=max(0, hero.wounds - draft.setting("city_amount"))).wounds
        draft.emit(Noted(f"{who} heals, and has {draft.setup.info.wounds(wounds)}."))
    elif action == core.REPENT and hero.mark(CORRUPT) > 1:
        draft.mark(hero_id, **{CORRUPT: (left := max(1, hero.mark(CORRUPT) - draft.setting("city_amount")))})
        draft.emit(Noted(f"{who} repents, and is at {left} corruption."))
    elif action == core.EXTRA_TURN:
        draft.mark(hero_id, **{core.EXTRA_TURNS: hero.mark(core.EXTRA_TURNS) + 1})
        draft.emit(Noted(f"{who} gains an Extra Turn token."))
    elif action == core.INVENTORY and upgrades.are_real(draft):
        draft.emit(Noted("Take an Upgrade. If it changes one of the hero's stats, correct that stat."))
    elif action == core.INVENTORY and draft[upgrades.DISPLAY]:
        cards = dict.fromkeys(draft[upgrades.DISPLAY])
        options = [Option(card, label=upgrades.described(draft, card)) for card in cards]
        chosen = draft.ask(Choose("upgrade", HEROES, "Which Upgrade?", options, default=options[0]))
        upgrades.equip(draft, hero_id, chosen.do)
    elif action == core.ORBITAL_STRIKE:
        _orbital_strike(draft)


def strike_moves(world: World) -> list[tuple[str, str]]:
    """Each Orbital Strike token's Space, with each Space that it can be moved to."""
    return [(at, to) for at in dict.fromkeys(world[core.STRIKES]) for to in core.within(world, at, STRIKE_DISTANCE)]


def _orbital_strike(draft: Draft) -> None:
    def question(world: World) -> Choose | None:
        spaces = list(dict.fromkeys(to for _, to in reversed(strike_moves(world))))
        prompt, leave = "Where does the Orbital Strike land?", Option("no", label="leave it")
        return WhichSpace(world, "strike", prompt, "strike", spaces, leave) if spaces else None

    if args := draft.ask(question).args:
        origins = [Option(at, label=f"the one at {at}") for at, to in strike_moves(draft) if to == args[0]]
        which = Choose("strike token", HEROES, "Which Orbital Strike token moves?", origins, default=origins[0])
        origin = (draft.ask(which) if len(origins) > 1 else origins[0]).do
        draft.take(core.STRIKES, origin)
        draft.append(core.STRIKES, args[0])
        draft.emit(Noted(f"The Orbital Strike token at {origin} strikes {args[0]}, and stays there."))
        if draft.setup.mode is Mode.SCREEN:
            for monster in fights.ways_to_kill(draft, core.monsters_at(draft, args[0]), STRIKE_KILLS)[0]:
                harm.kill(draft, monster.id, "the Orbital Strike")
        elif core.monsters_at(draft, args[0]):
            draft.emit(Noted("Resolve it by your rules, and report any monster that it kills."))


@rules.action
class Wait(HeroAction):
    name, source, help = "pass", PUBLIC, "spend its turn on nothing more"
    does = "does nothing more"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.set(STEPS_TAKEN, draft.setting("hero_move"))
