"""The weapons that are aimed at a square: launchers, flame, and flashbangs."""

from collections.abc import Iterable

from opfor.engine.core import D6, PRINTED, RULING, STAND_IN, Draft, Figure, Rules, World, declare_mark
from opfor.engine.core.events import Acted, Event, Noted
from opfor.engine.core.rules import TURN_END
from opfor.engine.core.trackers import Tokens
from opfor.engine.games.incursion.rules import sight
from opfor.engine.games.incursion.rules.actions import Equipment, Exploding, blast_squares, explode, in_blast, landing
from opfor.engine.games.incursion.rules.attacks import DIRECT_HIT, LAUNCH, attack
from opfor.engine.games.incursion.rules.core import REACTION_FIRE, grid

rules = Rules()
rules.track(sight.SIGHT_LIMIT)

FIRE = rules.track(Tokens("fire", label="On Fire", mark="^^"))
"""The burning squares. Each has a token for every turn that it will still burn."""
FLASHED = declare_mark("flashed")
FLASHBANG_RANGE, DAZZLED_ON = 6, 4

rules.note("Ranges are counted up, down and across, so that a diagonal is two squares.", RULING)


class Burning(Event):
    """Flame is about to attack a model. A hook that only prepares the model for that returns False."""

    figure: str
    in_a_blast: bool = False


class AreaWeapon(Equipment):
    """An attack on a square in sight. `reach` names the setting for its range, if it has one."""

    aim, blast = "square", True
    reach = ""

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return blast_squares(world, figure) if figure.at and self.is_for(world, figure) else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if self.reach and sight.squares_apart(grid(world), figure.location, target) > world.setting(self.reach):
            return f"{target} is out of range"
        return None if sight.sees(world, figure, target) else f"it cannot see {target}"


@rules.action
class Launch(AreaWeapon):
    """An Anti-Tank Gun or a Bazooka adds 1 to the dice in its blast. On the square that it aimed at it adds 2, and a
    hit costs 2 DP. A PIAT-D adds 2 throughout."""

    name, source, stats, ap = LAUNCH, PRINTED, ("anti_tank", "piat"), "launcher_ap"
    help = "fire an Anti-Tank Gun, a Bazooka or a PIAT-D"
    does = "fires a round at {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        centre = landing(draft, figure, target)
        for victim in explode(draft, figure, self.name, centre, target):
            attack(draft, figure.id, victim.id, DIRECT_HIT if victim.at == centre else LAUNCH, within=in_blast(centre))


def ignite(draft: Draft, figure: Figure, do: str, squares: Iterable[str]) -> None:
    burning = list(squares)
    others = [square for square in draft[FIRE] if square not in burning]
    draft.set(FIRE, (*others, *burning * draft.setting("fire_turns")))
    draft.emit(Noted(f"On fire: {', '.join(burning)}."))
    caught = [other for other in draft.on_board() if other.at in burning]
    for victim in sorted(caught, key=lambda victim: victim.id == figure.id):
        if not draft.replaced(Burning(victim.id, do == Phosphorus.name)):
            attack(draft, figure.id, victim.id, do, within=lambda _, now: now.at in burning)


@rules.action
class Phosphorus(AreaWeapon):
    """A PIAT-D may fire phosphorus instead, which treats every square of its blast as a flamethrower would."""

    name, source, stats, ap = "phosphorus", PRINTED, ("piat",), "launcher_ap"
    help = "fire a PIAT-D's incendiary round"
    does = "fires phosphorus at {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        centre = landing(draft, figure, target)
        draft.replaced(Exploding(figure.id, self.name, centre, target))
        ignite(draft, figure, self.name, grid(draft).blast(centre, draft.closed))


def flamed(world: World, origin: str, target: str) -> list[str]:
    """The squares that a flamethrower at `origin` covers when it is aimed at `target`."""
    board = grid(world)
    around = (square for square in board.blast(target, world.closed) if sight.squares_apart(board, target, square) < 2)
    return [square for square in around if square != origin and board.sees(origin, square, world.closed)]


@rules.action
class Flame(AreaWeapon):
    """A flamethrower covers a square in range and the four beside it, as far as no wall shelters them."""

    name, source, stats, ap, reach = "flame", STAND_IN, ("flamer",), "flame_ap", "flame_range"
    help = "use a flamethrower"
    does = "flames {target}"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return "that is its own square" if target == figure.at else super().refusal(world, figure, target)

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        ignite(draft, figure, self.name, flamed(draft, figure.location, target))


def _spent_in_fire(world: World, acted: Acted) -> bool:
    """True if an action's AP were spent in fire, unless the model trampled its way out or lit the fire itself."""
    if not acted.cost or acted.at not in world[FIRE] or world.figures[acted.figure].at != acted.at:
        return False
    return acted.do != Phosphorus.name or acted.at not in grid(world).blast(acted.target, world.closed)


@rules.on(Acted, source=PRINTED, when=_spent_in_fire)
def fire_burns(draft: Draft, acted: Acted) -> None:
    """Flame attacks a model as it hits, and again for each AP that the model spends in a burning square. Leaving one is
    safe."""
    burn(draft, acted.figure, acted.cost)


def burn(draft: Draft, figure_id: str, times: int) -> None:
    for _ in range(times):
        if (figure := draft.standing(figure_id)) and not draft.replaced(Burning(figure_id)):
            flame = draft.setting("flame_dice"), draft.setting("flame_bonus")
            attack(draft, figure.id, figure.id, "Fire", fixed=flame)


rules.note("A step into a burning square is an AP spent in it.", RULING)


@rules.at(TURN_END, source=STAND_IN)
def _fires_die_down(draft: Draft) -> None:
    burning = dict.fromkeys(draft[FIRE])
    for square in burning:
        draft.take(FIRE, square)
    if out := [square for square in burning if square not in draft[FIRE]]:
        draft.emit(Noted(f"The fire goes out at {', '.join(out)}.", STAND_IN))


def dazzled(world: World, square: str) -> list[Figure]:
    """The models on reaction fire that would see a flashbang on a square."""
    return [f for f in world.on_board() if REACTION_FIRE in f.marks and sight.sees(world, f, square)]


@rules.action
class Flashbang(Equipment):
    """A flashbang costs 2 AP and goes up to 6 squares, over models. Each model that sees where it lands loses reaction
    fire on a 4 or more."""

    name, source, aim, stats = "flashbang", PRINTED, "square", ("flashbangs",)
    help = "throw a flashbang"
    ap, does = 2, "throws a flashbang at {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return grid(world).xy if figure.at and self.is_for(world, figure) else ()

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        board, here = grid(world), figure.location
        if figure.mark(FLASHED) >= world.base(figure, "flashbangs"):
            return "it has no flashbang left"
        if sight.squares_apart(board, here, target) > FLASHBANG_RANGE:
            return f"{target} is out of range"
        clear = board.sees(here, target, world.closed) and sight.faces(world, figure, target)
        return None if clear else f"it has no line to {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{FLASHED: figure.mark(FLASHED) + 1})
        for watcher in dazzled(draft, target):
            draft.then(_dazzle, watcher.id)


def _dazzle(draft: Draft, watcher_id: str) -> None:
    face = draft.roll(D6, "the flashbang", watcher_id, f"{DAZZLED_ON} or more ends its reaction fire")
    watcher = draft.mark(watcher_id, **{REACTION_FIRE: int(face < DAZZLED_ON)})
    outcome = "keeps its" if face < DAZZLED_ON else "is off"
    draft.emit(Noted(f"{draft.who(watcher)} rolls {face}, and {outcome} reaction fire.", PRINTED))
