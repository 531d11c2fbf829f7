"""The commando player's set-up: the mode, the squad, its kits, and its places on the map."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, Choose, Draft, Figure, Option, Tally, World
from opfor.engine.core.events import Noted
from opfor.engine.games.level7.rules import core, spawning
from opfor.engine.games.level7.rules.core import COMMANDOS, rules
from opfor.engine.games.level7.rules.ground import Ground
from opfor.engine.games.level7.rules.wording import describe
from opfor.engine.tactics.choices import Count
from opfor.maps.errors import InputError

LEAST, MOST = 3, 5
HARDER_KIT_POINTS = {3: 6, 4: 5, 5: 4}
DISRUPTOR = "disruptor"
_USUAL = ("team-leader", "heavy-support", "rifleman", "recon", "countermeasures")

rules.note("A squad is three to five commandos.", PUBLIC)
rules.note("For a harder game, three, four or five commandos get 6, 5 or 4 kit points each.", PRINTED)
rules.note("On screen you pick from our kits. At the table your real kits are yours to resolve.", STAND_IN)


def commando_types(world: World) -> list[str]:
    return [kind for kind in world.data.entries("type") if world.data[f"type.{kind}.side"] == COMMANDOS]


def kit_points(world: World) -> int:
    harder = HARDER_KIT_POINTS.get(len(core.squad(world))) if world.setting("harder_kits") else None
    return harder or int(world.setting("kit_points"))


class _EachOnce(Count):
    def objection(self, names: Sequence[str]) -> str | None:
        return "each may be taken once" if len(set(names)) < len(names) else None


class _Squad(_EachOnce):
    def objection(self, names: Sequence[str]) -> str | None:
        return f"a squad has {LEAST} commandos or more" if len(names) < LEAST else super().objection(names)


def choose_squad(draft: Draft) -> None:
    names = {kind: draft.data[f"type.{kind}.name"] for kind in commando_types(draft)}
    options = [Option("squad", _USUAL[:n], label=", ".join(names[kind] for kind in _USUAL[:n])) for n in (4, 3, 5)]
    tally = Tally("squad", [(kind, name, 1, 1) for kind, name in names.items()], MOST)
    chosen = draft.ask(_Squad("squad", COMMANDOS, "Which commandos?", tally, options)).args
    for kind in (kind for kind in names if kind in chosen):
        figure_id = kind if draft.data.is_owners("type", kind) else draft.data[f"type.{kind}.short"]
        set_down(draft, kind, "start", figure_id, names[kind])
    draft.then(_choose_kits)


def set_down(draft: Draft, kind: str, place: str, figure_id: str = "", name: str = "") -> None:
    """Put a new figure on the free square of a place that is nearest to a door, but not in a doorway."""
    if draft.is_quick:
        draft.spawn(kind, at=draft.place(place)[0], id=figure_id, name=name)
        return
    ground = Ground(draft)
    if not (free := spawning.SpawnSpace(ground, spawning.Site(place), spawning.recruit(draft, kind)).spaces):
        raise InputError(f"{draft.board.name}: there is no room for {draft.data[f'type.{kind}.name']} in {place}.")
    doors = ground.bits.mask(square for door in draft.board.doors.values() for square in door.between)
    nearest = (found for ring in ground.bits.rings(doors, draft.closed)[1:] if (found := ring & free))
    draft.spawn(kind, at=ground.bits.first(next(nearest, free)), id=figure_id, name=name)


def _choose_kits(draft: Draft) -> None:
    if draft.setup.mode.at_table and draft.setting("harder_kits"):
        draft.emit(Noted(f"Each commando has {kit_points(draft)} kit points.", PRINTED))
    for commando in draft.on_board(COMMANDOS):
        draft.then(_choose_kit, commando.id)


def _kit_question(world: World, commando: Figure) -> Count:
    data, points = world.data, kit_points(world)
    cards = {card: data.under(f"card.{card}") for card in data.entries("card")}
    kits = {
        card: {"cost": 0, **line}
        for card, line in cards.items()
        if line["use"] == "kit" and line.get("only", commando.type) == commando.type
    }
    usual = list[str]()
    for card in data[f"type.{commando.type}.kit"]:
        if card in kits and sum(kits[kit]["cost"] for kit in (*usual, card)) <= points:
            usual.append(card)
    what = {card: describe(data, card, world.setup.info) for card in kits}
    items = [(card, f"{line['name']} ({what[card]})", line["cost"], 1) for card, line in kits.items()]
    option = Option("kit", tuple(usual), label=", ".join(kits[card]["name"] for card in usual) or "no kit")
    prompt = f"{world.title(commando)} has {points} kit points. Which kit?"
    return _EachOnce(f"kit:{commando.id}", COMMANDOS, prompt, Tally("kit", items, points, "points"), [option])


def _disruptor_question(world: World, commando: Figure) -> Choose | None:
    """Ask whether a commando has the Disruptor, the one real kit that changes what the overseer pays."""
    if commando.type != world.data[f"card.{DISRUPTOR}.only"]:
        return None
    no, yes = Option("no", label="no"), Option("yes", (DISRUPTOR,), label="yes")
    return Choose("disruptor", COMMANDOS, f"Does {world.title(commando)} carry the Disruptor?", [yes, no], default=no)


def _choose_kit(draft: Draft, commando_id: str) -> None:
    build = _disruptor_question if draft.setup.mode.at_table else _kit_question
    for card in draft.ask(build, draft.figures[commando_id]).args:
        for effect in draft.data[f"card.{card}.effects"]:
            if effect["do"] == "stat":
                commando, stat = draft.figures[commando_id], effect["stat"]
                draft.update(commando_id, stats={**commando.stats, stat: draft.base(commando, stat) + effect["by"]})
