"""EP Mission 4: the guards are a third side, and fight the aliens while the squad runs for the exit."""

from collections.abc import Sequence
from functools import cached_property

from opfor.engine.core import PRINTED, RULING, Draft, Figure, Option, Rules, World
from opfor.engine.core.events import Corrected, Event, Exited, Killed, Noted
from opfor.engine.core.figures import NEUTRAL
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.trackers import Counter, Names
from opfor.engine.games.level7.rules import attacks, core, doors, enemies, quick_activation, rooms, spawning, walking
from opfor.engine.games.level7.rules.core import CLONE, COMMANDOS, GHIN, GUARD, HYBRID
from opfor.engine.games.level7.rules.downed import check_escape
from opfor.engine.games.level7.rules.enemies import EnemyActivation, EnemyOrders
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.tactics import behaviour_cards
from opfor.engine.tactics.naming import find_figure
from opfor.engine.tactics.orders import HOLD
from opfor.engine.tactics.outcomes import DEAD, HIT, MISS
from opfor.maps.errors import InputError

mission = Rules()

DOORS_TO_CRISIS = 4
_FILLER_WORDS = "move", "attack", "shoot", "to", "from", "and", "at", GUARD
_A_LIFT, _MOST_LIFTS = "the A-Lift", 9
_LIFTS, _DOORS_OPENED = Names("lifts-revealed"), Counter("doors-opened")
"""In quick play: the lifts that the player has reported, by name, and how many doors."""


@mission.at(SET_UP, source=RULING)
def set_up(draft: Draft) -> None:
    """The reserves list no warden, though a room card brings one and the guards' rule speaks of Ghin. Add one."""
    draft.append(spawning.RED_SIDE, *["exit"] * (not draft.is_quick))
    draft.emit(Noted("Add one warden to the reserves: a room card calls for it.", RULING))
    if draft.is_quick:
        draft.emit(Noted("Report each lift once its room is revealed, and each door that you open."))


def _hidden_lifts(world: World) -> dict[str, str]:
    lifts = {"a-lift": _A_LIFT} if _A_LIFT not in world[_LIFTS] else {}
    return lifts | ({"other": "another lift"} if len(world[_LIFTS]) < _MOST_LIFTS else {})


@mission.report("lift", "{} is revealed", each=_hidden_lifts, own_phase=True)
def _a_lift_is_revealed(draft: Draft, which: str) -> None:
    name = _A_LIFT if which == "a-lift" else f"lift {sum(lift != _A_LIFT for lift in draft[_LIFTS]) + 2}"
    draft.set(_LIFTS, (name, *draft[_LIFTS]) if name == _A_LIFT else (*draft[_LIFTS], name))
    draft.emit(Noted(f"From now on, guards may come by {'that lift. Call it ' * (name != _A_LIFT)}{name}."))


def _the_reported_lifts_arrive(draft: Draft) -> None:
    for lift in draft[_LIFTS]:
        draft.then(_roll_for_lift, lift)


@mission.at(core.SPAWN_STEP_END, source=PRINTED, quick=_the_reported_lifts_arrive)
def the_lifts_arrive(draft: Draft) -> None:
    """After each Spawn Enemies step, a black die (red in Hard Mode) is rolled for each lift in a revealed room, the
    A-Lift first. Each hit spawns a guard in it."""
    ground = Ground(draft)
    hidden = ground.bits.mask(square for room in draft[rooms.HIDDEN] for square in core.marked(draft, room))
    for lift in sorted(draft.places("lift-*")):
        if ground.place(lift) & ground.revealed & ~hidden:
            draft.then(_roll_for_lift, lift)


def _roll_for_lift(draft: Draft, lift: str) -> None:
    if draft.is_quick and not spawning.in_reserve(draft, GUARD):
        return
    colour, label = "red" if core.mode(draft) == core.HARD else "black", draft.setup.info.place_label(lift)
    hits = attacks.roll_hits(draft, colour, label, lift)
    draft.emit(Noted(f"The {colour} die for {label} shows {hits} hit{'s' * (hits != 1)}.", PRINTED))
    if hits:
        draft.then(spawning.spawn, GUARD, hits, spawning.Site(f"in {lift}" if draft.is_quick else lift))


class PlayersGuard(EnemyOrders):
    """The orders of a guard that the commandos activate. The default is its best attack on an alien."""

    def __init__(self, world: World, enemy: Figure) -> None:
        super().__init__(world, enemy, COMMANDOS)

    @cached_property
    def default(self) -> Option:  # type: ignore[override]
        ground, figures = Ground(self.world), self.world.figures

        def merit(option: Option) -> tuple[bool, float, bool]:
            deeds = EnemyActivation.of(option)
            chance = attacks.strength(ground, self.enemy, figures[deeds.target], False).chance
            return not self._is_harmed(deeds.to), chance, not deeds.to

        aliens = {alien.id for alien in self.world.on_board(core.OVERSEER)}
        return max(
            (option for option in self.options if EnemyActivation.of(option).target in aliens), key=merit, default=HOLD
        )

    @property
    def prompt(self) -> str:
        senior = core.senior(self.world)
        who = self.world.title(senior) if senior else "The squad"
        return f"{who} activates {self.world.who(self.enemy)}. Give a space, a target, or both. Enter: {self.default}."

    @property
    def usage(self) -> list[tuple[str, str]]:
        return [
            ("move SQUARE", "move it"),
            ("attack TARGET [from SQUARE]", "attack anyone but a guard"),
            ("done", "hold"),
        ]

    def read(self, text: str) -> Option:
        skipped = (*_FILLER_WORDS, self.enemy.id, self.enemy.location.lower())
        words = [word for word in text.replace(";", " ").replace(",", " ").split() if word.lower() not in skipped]
        if not text.strip():
            return self.default
        if words and words[0].lower() in ("done", "hold", "end"):
            return HOLD
        if words and words[-1].lower() in (MISS, HIT, DEAD):
            raise InputError(f"leave out {words[-1]!r}: the roll comes next.")
        if not 1 <= len(words) <= 2:
            raise InputError("give a space to move to, a target, or both.")
        world, deeds = self.world, EnemyActivation()
        for word in words:
            if word.upper() in world.board.graph and not world.at(word.upper()):
                deeds = deeds._replace(to=word.upper())
            else:
                deeds = deeds._replace(target=find_figure(world, word, world.on_board()).id)
        firing = [o for o in self.options if not deeds.to and EnemyActivation.of(o).target == deeds.target]
        option = min(firing, key=lambda o: self._route_rank(EnemyActivation.of(o).to), default=deeds.option(self.enemy))
        self.check(option, reported=True)
        return option

    def _is_harmed(self, square: str) -> bool:
        """True if the guard's way to a square is through gas or a peril."""
        ground = Ground(self.world)
        if not (square and self.world.setting(walking.HARM_ENEMIES) and walking.hazards(ground)):
            return False
        return any(walking.hazards_met(self.world, self.enemy, walking.enemy_route(ground, self.enemy, square)))

    def _route_rank(self, square: str) -> tuple[bool, float]:
        return self._is_harmed(square), self.world.board.distance(self.enemy.location, square) if square else 0


def _deal_the_guards_a_card(draft: Draft) -> None:
    guards = [guard.id for guard in draft.on_board(NEUTRAL)]
    draft.then(behaviour_cards.deal, guards, behaviour_cards.Dealing(core.ORDERS))


@mission.reminder
def _remind_who_has_the_guards(world: World, figures: Sequence[Figure], step: str) -> str | None:
    if figures[0].side != NEUTRAL:
        return None
    return (
        f"This card is only for the overseer's guards. You activate any within {_near(world)} spaces of a Ghin, clone "
        "or hybrid. Roll a black die for each other guard: on a single hit it is yours too."
    )


def _near(world: World) -> int:
    return 6 if core.mode(world) == core.EASY else 5


@mission.at(core.ACTIVATE_STEP_END, source=PRINTED, quick=_deal_the_guards_a_card)
def the_guards_act(draft: Draft) -> None:
    """Guards are friends only to guards, and each is activated for free as the Activate Enemies step ends. You have
    one within five spaces of a Ghin, clone or hybrid (six in Easy Mode). For any other a black die is rolled: you
    have it on a single hit, and otherwise the overseer does."""
    for guard in draft.on_board(NEUTRAL):
        draft.then(_activate_guard, guard.id)


mission.note("Those spaces are counted by a path, which walls and closed doors block.", RULING)


def is_near_an_alien(ground: Ground, guard: Figure) -> bool:
    near = ground.near(ground.under(guard), _near(ground.world))
    return any(near & ground.under(alien) for alien in core.of_breed(ground.world, GHIN, CLONE, HYBRID))


def _activate_guard(draft: Draft, guard_id: str) -> None:
    if not (guard := draft.standing(guard_id)):
        return
    yours = is_near_an_alien(Ground(draft), guard)
    yours = yours or attacks.roll_hits(draft, "black", f"control of {draft.who(guard)}", f"guard:{guard_id}") == 1
    if draft.standing(guard_id):
        enemies.activate(draft, guard_id, PlayersGuard if yours else EnemyOrders)


@mission.on(doors.Opened, source=PRINTED, when=lambda world, _: doors.opened(world) >= DOORS_TO_CRISIS)
def four_doors_are_open(draft: Draft, opened: doors.Opened) -> None:
    """The Crisis Point comes as round 8 starts, or once four doors are open."""
    core.trigger_crisis(draft, "four doors are open")


@mission.on(rooms.Revealed, source=PRINTED, when=lambda world, _: world.is_quick)
@mission.report("door", "A door is opened, but no new room", when=lambda world: not world[core.CRISIS], own_phase=True)
def _count_a_door(draft: Draft, revealed: Event | None = None) -> None:
    draft.add(_DOORS_OPENED, 1)
    if draft[_DOORS_OPENED] >= DOORS_TO_CRISIS:
        core.trigger_crisis(draft, "four doors are open")
    elif not draft[core.CRISIS]:
        draft.emit(Noted(f"Doors opened: {draft[_DOORS_OPENED]}. The fourth brings the Crisis Point.", PRINTED))


@mission.reminder
def _remind_of_the_crisis(world: World, figures: Sequence[Figure], step: str) -> str | None:
    die = ", and adds a black die" * quick_activation.is_attacking(world)
    return f"It has 1 more Speed{die}." if world[core.CRISIS] else None


@mission.modify("speed", "the Crisis Point", source=PRINTED)
@mission.modify("black", "the Crisis Point", source=PRINTED)
def _enemies_grow_fiercer(world: World, figure: Figure, target: Figure | None) -> int:
    return int(figure.side != COMMANDOS and world[core.CRISIS])


mission.note("After it, every enemy has 1 more Speed, and adds a black die to its attacks.", PRINTED)
mission.note("Guards count as enemies for that, whoever activates them.", RULING)


@mission.on(Killed, Exited, Corrected, source=PRINTED)
def the_way_out(draft: Draft, event: Event) -> None:
    """A commando who moves completely onto the enemy passage on tile 20A exits. The commandos win once more than half
    have, and the overseer once half are dead."""
    check_escape(draft)


mission.note("A large commando is completely on a smaller passage once it covers all of it.", RULING)
