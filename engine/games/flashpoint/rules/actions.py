"""The Operatives' actions other than moving: attacks, Remote Explosives, reviving and extraction."""

from collections.abc import Iterable, Mapping, Sequence

from opfor.engine.core import STAND_IN, Draft, Figure, World, declare_mark
from opfor.engine.core.events import Event, Noted
from opfor.engine.core.trackers import Counter, Tokens
from opfor.engine.games.flashpoint.rules import core
from opfor.engine.games.flashpoint.rules.action_tokens import ATTACK_TOKEN, ORDER_TOKEN, TokenAction
from opfor.engine.games.flashpoint.rules.attacks import Weapon, attack, attack_zone, outcomes, strength
from opfor.engine.games.flashpoint.rules.core import DOWNED, OPERATIVES, rules
from opfor.engine.games.flashpoint.rules.damage import EXPLOSIVE, explode
from opfor.engine.games.flashpoint.rules.moving import strategy
from opfor.engine.games.flashpoint.rules.roads import DISABLED
from opfor.engine.games.flashpoint.rules.sight import Sight
from opfor.engine.tactics import harm

CHARGES = rules.track(Tokens("charges", label="Remote Explosive", mark="*"))
EXTRACTED = Counter("extracted")
THROWN, PLANTED = map(declare_mark, ("thrown", "planted"))


class Extracted(Event):
    """An Operative has left by the Extraction Point. `carrying` lists the marks that it had."""

    figure: str
    carrying: tuple[str, ...]


class Attack(TokenAction):
    aim, token, wounding = "figure", ATTACK_TOKEN, True
    weapon = ""

    def line(self, world: World) -> str:
        """The data key of the weapon, or "" for the one on the Operative's card."""
        return self.weapon and core.ability(world, self.weapon)

    """The attack's line in the data, if it is not the Operative's own."""

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [other.id for other in world.on_board() if other.side != OPERATIVES] if figure.at else ()

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        victim = world.standing(target)
        if victim is None or victim.side == OPERATIVES:
            return "that is no target on the board"
        if core.is_blip(victim):
            return "a blip must spawn first"
        return super().impossible(world, figure, target)

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        victim, sight = world.figures[target], Sight(world)
        if victim.type in (core.TURRET, core.PRISONERS) or DISABLED in victim.marks:
            return f"{world.who(victim)} is not something to attack"
        if Weapon(world, figure, self.line(world)).shot(sight, victim):
            return None
        return f"{world.who(victim)} is {'out of range' if sight.sees(figure, victim) else 'not in its sight'}"

    def odds(self, world: World, figure: Figure, target: str) -> Sequence[float]:
        return strength(Weapon(world, figure, self.line(world)), world.figures[target]).odds()

    def outcomes(self, world: World, figure: Figure, target: str) -> Mapping[str, str]:
        victim = world.figures[target]
        miss, *hits, dead = outcomes(world, victim, strength(Weapon(world, figure, self.line(world)), victim).damage)
        return {(outcome.do, *outcome.args)[-1]: outcome.label for outcome in (dead, *hits, miss)}

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        attack(draft, figure.id, target, self.line(draft))


@rules.action
class Shoot(Attack):
    """Shoot at a figure in sight and in range, for an Attack token. It makes Noise."""

    name, source, does, needs_sight = "shoot", STAND_IN, "shoots {target}", True
    help = "shoot; at the table, add miss, hit N or dead if you have rolled"


@rules.action
class Strike(Attack):
    """Strike a figure in the same zone, for an Attack token. It is silent."""

    name, source, does, weapon = "strike", STAND_IN, "strikes {target}", "knife"
    help = "attack in its own zone, silently"


@rules.action
class Grenade(TokenAction):
    """Throw a grenade, for an Attack token: a blast attack on everything in a zone."""

    name, source, aim, token = "grenade", STAND_IN, "square", ATTACK_TOKEN
    help = "throw a grenade"
    does = "throws a grenade into {target}"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        if not figure.at or figure.mark(THROWN) >= world.stat(figure, "grenades"):
            return ()
        sight, most = Sight(world), world.data[f"{core.ability(world, self.name)}.range"] + 1
        return [zone for zone in world.board.graph if sight.range(figure.at, zone) <= most]

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if figure.mark(THROWN) >= world.stat(figure, "grenades"):
            return "it has no grenade left"
        reaches = Weapon(world, figure, core.ability(world, self.name)).shot(Sight(world), Figure("", "", "", target))
        return None if reaches else f"{target} is out of its sight or range"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{THROWN: figure.mark(THROWN) + 1})
        attack_zone(draft, figure.id, target, core.ability(draft, self.name))


@rules.action
class Plant(TokenAction):
    """With the Espionage Strategy, plant a Remote Explosive as an Order. Any Operative may set it off for free."""

    name, source, token, does = "plant", STAND_IN, ORDER_TOKEN, "plants a Remote Explosive"
    help = "plant a Remote Explosive"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        if strategy(world, figure) != "espionage":
            return "that takes the Espionage Strategy"
        return "it has none left" if figure.mark(PLANTED) >= world.stat(figure, "explosives") else None

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.mark(figure.id, **{PLANTED: figure.mark(PLANTED) + 1})
        draft.append(CHARGES, figure.location)


@rules.action
class Detonate(TokenAction):
    name, source, aim, does = "detonate", STAND_IN, "square", "sets off the Remote Explosive at {target}"
    help = "set one off"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return dict.fromkeys(world[CHARGES])

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        return super().impossible(world, figure, target) if target in world[CHARGES] else f"none is planted at {target}"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.take(CHARGES, target)
        line = draft.data.under(core.ability(draft, "remote-explosive"))
        explode(draft, target, line["damage"], EXPLOSIVE, figure.id, line["noise"])


@rules.action
class Revive(TokenAction):
    name, source, aim, token, does = "revive", STAND_IN, "figure", ORDER_TOKEN, "revives {target}"
    friendly = True
    help = "revive a downed Operative"

    def targets(self, world: World, figure: Figure) -> Iterable[str]:
        return [other.id for other in world.on_board(OPERATIVES) if DOWNED in other.marks]

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        is_downed = target in self.targets(world, figure)
        return super().impossible(world, figure, target) if is_downed else "it is not downed"

    def refusal(self, world: World, figure: Figure, target: str) -> str | None:
        return None if world.figures[target].at == figure.at else "they are not in the same zone"

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        revived = draft.mark(target, **{DOWNED: 0})
        revived = draft.update(target, wounds=max(0, draft.stat(revived, "health") - draft.setting("revived_health")))
        draft.emit(Noted(f"{draft.who(revived)} is up, with {harm.wounds_left(draft, revived)} Health.", STAND_IN))


def extraction(world: World) -> tuple[str, ...]:
    return core.marked(world, world.setting("exit_by"))


@rules.action
class Extract(TokenAction):
    """Leave the map from the Extraction Point, for free. The mission ends once nobody is left standing on it, and is
    won if its objective was achieved and someone got out."""

    name, source, does = "extract", STAND_IN, "leaves by the Extraction Point"
    help = "leave by the Extraction Point"

    def impossible(self, world: World, figure: Figure, target: str) -> str | None:
        reason = None if figure.at in extraction(world) else "it is not at an Extraction Point"
        return super().impossible(world, figure, target) or reason

    def perform(self, draft: Draft, figure: Figure, target: str) -> None:
        draft.add(EXTRACTED, 1)
        draft.emit(Extracted(figure.id, tuple(figure.marks)))
        harm.leave(draft, figure.id)
