"""Setting a mission up from the places on its board, and what every mission's file has in common."""

from collections.abc import Mapping, Sequence
from typing import Any

from opfor.engine.content.forces import force_of, names_of
from opfor.engine.content.mission import mission_of
from opfor.engine.content.mission_spec import Member
from opfor.engine.core import PRINTED, STAND_IN, YOURS, Draft, Figure, Option, Tally, World
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.events import Noted
from opfor.engine.core.gate import is_confirmed, uses_own_box
from opfor.engine.core.rules import SET_UP
from opfor.engine.games.flashpoint.rules import alarm, core, roster, threat
from opfor.engine.games.flashpoint.rules.core import OPERATIVES, XETHAN, rules
from opfor.engine.games.flashpoint.rules.objectives import place_tokens
from opfor.engine.games.flashpoint.rules.spawning import (
    DISPLAY,
    cards_for_the_display,
    deploy_points,
    display,
    is_empowered,
    place_enemy,
)
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics.choices import Count
from opfor.engine.tactics.settings import choose_setting
from opfor.maps.no_board import ANYWHERE
from opfor.maps.zones.parts import INDOOR

_OPERATIVE = "operative"
_OPTIONAL = {
    "towers": ("the Guard Towers", "T"),
    "guards": ("the Guard blips", ""),
    "elite-guards": ("the Elite Guard blips", ""),
    "patrols": ("the Patrol blips", ""),
    "elite-patrols": ("the Elite Patrol blips", ""),
    "waypoints": ("the patrol route's waypoints, in order", ""),
    "waypoints-2": ("a second patrol route's waypoints, in order", ""),
    "waypoints-3": ("a third patrol route's waypoints, in order", ""),
    "technicians": ("the Technicians", ""),
    "cameras": ("the cameras", ""),
    "control-room": ("the control room (the purple room on tile EX A)", ""),
    "black-op": ("the Black Op icons", "H"),
    "cover": ("cover", "▪"),
}
_PLACES: dict[str, Any] = {
    "insertion": {"label": "the Insertion Point", "mark": "in", "shape": "spots"},
    "extraction": {"label": "the Extraction Point", "mark": "ex"},
    "deploy-*": {"label": "Deploy Point #", "mark": "+#", "usual": 2},
}
_NOT_ASKED_IN_QUICK_PLAY = "strategy", "survivor"
"""The first never changes the books, and the second is asked when it comes to matter."""
_AFTER = {"label": "Which did you complete, Mission 16a or 16b", "kind": "choice", "choices": ["16a", "16b"]}
SPECIAL_COMPLICATIONS = {"16a": ("acquire-samples", "harvest-dna"), "16b": ("rapid-assembly", "shielded-circuits")}
"""The Special Complications that each branch of the campaign adds to the deck. Both add Endgame."""
_EXTINCTION_FIELDS = {
    "first_wave": {"label": "The Wave Tracker's first round", "low": 1, "high": 10},
    "threat_events": {"label": "In Extinction Mode, each Threat step draws a Threat Event", "kind": "switch"},
    "waves": {"label": "Each Deploy step shares the wave's blips out among the Deploy Points", "kind": "switch"},
}
_EXTINCTION = {"first_wave": 1, "threat_events": True, "waves": True, "alarm_on": True} | dict.fromkeys(
    ("threat", "patrols_return", "elite_each_round"), False
)


def with_defaults(spec: Mapping[str, Any], data: Data) -> dict[str, Any]:
    """Return a mission's file with the places, settings and roster that every mission shares."""
    spec = _as_a_skirmish(spec, data) if spec.get("wants") else spec
    branched = isinstance(spec["display"], dict)
    shown = [kind for row in spec["display"].values() for kind in row] if branched else spec["display"]
    places = {name: place for name, place in _PLACES.items() if name not in spec.get("without", ())}
    places |= spec.get("places", {})
    for name, (label, mark) in _OPTIONAL.items():
        usual = {"label": label, "mark": mark, "shape": "spots", "optional": name not in places}
        places[name] = usual | places.get(name, {})
    fields, settings = dict(spec.get("fields", {})), dict(spec.get("rules", {}))
    if branched:
        fields["rules"] = {"after": _AFTER | {"each_game": True}} | fields.get("rules", {})
        settings["stand-in"] = {"after": "16a"} | settings.get("stand-in", {})
        settings["printed"] = {"endgame": True} | settings.get("printed", {})
    if spec.get("extinction"):
        fields["rules"] = _EXTINCTION_FIELDS | fields.get("rules", {})
        settings = {"exit_by": "", **settings, "stand-in": _EXTINCTION | settings.get("stand-in", {})}
        settings["stand-in"] = {k: v for k, v in settings["stand-in"].items() if k not in settings.get("printed", {})}
    kinds = ["operative", *shown, *(member["type"] for member in spec.get("force", ())), *spec.get("roster", ())]
    weapons = ["knife", "grenade", "remote-explosive", *spec.get("ability", ())]
    return {
        "turn_cap": 30,
        **spec,
        "player": OPERATIVES,
        "opponent": XETHAN,
        "places": places,
        "fields": fields,
        "rules": settings,
        "asks": ["operatives", "strategy", *["after"] * branched, *spec.get("asks", ())],
        "roster": list(dict.fromkeys([*kinds, *core.SCATTERED.values()])),
        "uses": {
            "card": [*data.entries("card"), *spec.get("card", ())],
            "ability": weapons,
            **({} if spec.get("extinction") else {"wave": []}),
        },
    }


def _as_a_skirmish(spec: Mapping[str, Any], data: Data) -> dict[str, Any]:
    """A mission with no book. Each enemy that it names takes the slot of its initiative in the borrowed Display."""
    borrowed = spec["display"]["16a"] if isinstance(spec["display"], dict) else spec["display"]
    slots = {data.under(f"type.{kind}").get("initiative"): kind for kind in (*borrowed, *spec["roster"])}
    return {
        **spec,
        "display": [slots[initiative] for initiative in sorted(filter(None, slots))],
        "without": ["extraction", *["insertion"] * ("start" in spec["places"])],
        "places": {name: place for name, place in spec["places"].items() if not name.startswith("deploy-")},
    }


def implied_facts(data: Data) -> dict[str, Fact]:
    """The Special Complications that follow from the branch taken, once the player has said which that was."""
    if "rules.after" not in data.facts or data.source("rules.after") is STAND_IN:
        return {}
    keys = {
        f"rules.{card.replace('-', '_')}": branch for branch, cards in SPECIAL_COMPLICATIONS.items() for card in cards
    }
    unset = (key for key in keys if data.source(key) is STAND_IN)
    return {key: Fact(keys[key] == data["rules.after"], PRINTED) for key in unset}


@rules.at(SET_UP, source=STAND_IN)
def set_up(draft: Draft) -> None:
    for name in FlashpointSpec.of(draft).asks:
        if not (draft.is_quick and name in _NOT_ASKED_IN_QUICK_PLAY):
            draft.then(choose_setting, name)
    for step in (_set_out_enemies, _set_out_operatives):
        draft.then(step)


def _set_out_enemies(draft: Draft) -> None:
    for key, fact in implied_facts(draft.data).items():
        draft.set_fact(key, fact)
    spec, data = FlashpointSpec.of(draft), draft.data
    is_asked = spec.wants and uses_own_box(draft)
    draft.set(DISPLAY, _ask_for_the_display(draft) if is_asked else tuple(display(draft)))
    cards = (data[f"type.{kind}.name"] + " (Empowered)" * is_empowered(spec, data, kind) for kind in draft[DISPLAY])
    draft.emit(Noted(f"Display: {', '.join(cards)}.", YOURS if is_asked else spec.display_source))
    if draft.is_quick:
        roster.list_the_map(draft)
    else:
        _set_out_the_board(draft)
    if core.starts_alarmed(draft):
        alarm.start_with_the_alarm_on(draft)
    else:
        place_tokens(draft, core.CAMERAS, "cameras")
    threat.fill_complications(draft)


class _Display(Count):
    def objection(self, names: Sequence[str]) -> str | None:
        return None if names and len(set(names)) == len(names) else "give one or more cards, and each only once"


def _ask_for_the_display(draft: Draft) -> tuple[str, ...]:
    """Ask for the Display of a mission that we have no book for."""
    names, ours = names_of(draft.data, "type", cards_for_the_display(draft)), display(draft)
    guess = Option("display", tuple(ours), label=", ".join(names[kind] for kind in ours))
    rows = [(kind, name, 1, 1) for kind, name in names.items()]
    tally = Tally("display", rows, len(rows), start=[int(kind in ours) for kind in names])
    chosen = draft.ask(
        _Display("display", OPERATIVES, "Which cards are in your mission's Display?", tally, [guess])
    ).args
    return tuple(sorted(chosen, key=lambda kind: draft.data[f"type.{kind}.initiative"]))


def _set_out_the_board(draft: Draft) -> None:
    for member in (*force_of(draft), *(Member(type=kind, at=place) for place, kind in core.SCATTERED.items())):
        for zone in [None] if member.entry else core.marked(draft, member.at):
            for _ in range(member.copies):
                _set_out(draft, member, zone)
    if inactive := deploy_points(draft, active=False):
        draft.emit(Noted(f"Deploy Point, inactive side up: place one at {', '.join(inactive)}."))


def _set_out(draft: Draft, member: Member, zone: str | None) -> None:
    """Place one member of the mission's force. An enemy that starts on the map as a figure is a guard."""
    if member.id or draft.data[f"type.{member.type}.side"] != XETHAN:
        figure = draft.spawn(member.type, at=zone, entry=member.entry, id=member.id, name=member.name)
    else:
        figure = place_enemy(draft, member.type, zone, entry=member.entry, name=member.name)
    walks = figure.side == XETHAN and zone and draft.base(figure, "speed") and not draft.base(figure, "overlord")
    posted = int(bool(walks) and zone in core.marked(draft, "towers"))
    guard = int(bool(walks) and (figure.type in core.GUARD_BLIPS or not core.is_blip(figure)))
    figure = draft.mark(figure.id, **{core.GUARD: guard, core.POSTED: posted, **member.marks})
    draft.put(with_set_up_marks(draft, figure._replace(wounds=member.wounds, stats={**figure.stats, **member.stats})))


def with_set_up_marks(world: World, figure: Figure) -> Figure:
    """Return a figure that is set down by hand, with the marks that set-up would give such a figure there.

    A position or a correction need not know of them. A mission's `technicians_stay_in` is a place.
    """
    spec, marks = FlashpointSpec.of(world), dict(figure.marks)
    before = world.standing(figure.id)
    if before and before.at != figure.at:
        if figure.at not in core.marked(world, "towers"):
            marks.pop(core.POSTED, None)
        return figure._replace(marks=marks)
    for member in mission_of(world).force:
        if _is_the_member(world, figure, member):
            role = {name: value for name, value in member.marks.items() if name in (*spec.marks, core.STAYS)}
            marks = role | ({core.POSTED: 1} if member.at == "towers" else {}) | marks
    if figure.type == core.TECHNICIAN and figure.at in core.marked(world, spec.technicians_stay_in):
        marks[core.STAYS] = 1
    return figure._replace(marks=marks)


def _is_the_member(world: World, figure: Figure, member: Member) -> bool:
    """True if a figure is the one that the set-up names: by its id, by where it stands, or as the only one there is."""
    if figure.type != member.type:
        return False
    if figure.id == member.id or figure.type == "special-patrol":
        return True
    others = [other for other in world.on_board() if other.at == figure.at and other.id != figure.id]
    held = member.at == "towers" and any(core.POSTED in other.marks for other in others)
    return figure.at in core.marked(world, member.at) and not held


def _set_out_operatives(draft: Draft) -> None:
    """Add the Operatives. They start on an indoor Insertion Point, unless they may come by HALO."""
    if not draft.in_play(OPERATIVES):
        way_in = "insertion" if "insertion" in draft.setup.info.places else "start"
        zones = (ANYWHERE,) if draft.is_quick else draft.place(way_in)
        halo = draft.setting("strategy") == "black-op" and core.marked(draft, "black-op")
        placed = draft.is_quick or (len(zones) == 1 and core.zones(draft).terrain(zones[0]) == INDOOR and not halo)
        for number, kind in enumerate(_choose_operatives(draft), 1):
            at, entry = (zones[0], "") if placed else (None, way_in)
            name = draft.data[f"type.{kind}.name"] + f" {number}" * (kind == _OPERATIVE)
            roster.add(draft, kind, at, entry=entry, id=f"op-{number}", name=name)
    if draft.setting("morale") != "none":
        threat.put_in_play(draft, draft.setting("morale"), "From the last mission")


class _Team(Count):
    def objection(self, names: Sequence[str]) -> str | None:
        own = [name for name in names if name != _OPERATIVE]
        return "each of your own may be taken once" if len(set(own)) < len(own) else None


def _choose_operatives(draft: Draft) -> list[str]:
    """Each Operative's card. The player is asked only if they have added some, and our card fills any place left."""
    data, size, chosen = draft.data, draft.setting("operatives"), list[str]()
    if own := [kind for kind in data.owners("type") if data.behaves_as("type", kind) == _OPERATIVE]:
        names = names_of(data, "type", (*own, _OPERATIVE))
        teams = [*own, *[_OPERATIVE] * size][:size], [_OPERATIVE] * size
        options = [Option("team", tuple(team), label=", ".join(names[kind] for kind in team)) for team in teams]
        tally = Tally("team", [(kind, name, 1, 1) for kind, name in names.items()], size)
        chosen += draft.ask(_Team("team", OPERATIVES, "Which Operatives?", tally, options)).args
    return [*chosen, *[_OPERATIVE] * size][:size]


def draw_complications(draft: Draft) -> None:
    """Draw the starting Complications. This waits for round 1, so that set-up can take cards out first."""
    if core.draws_real(draft, core.COMPLICATION_CARDS) and not is_confirmed(draft, "rules.complications"):
        text = "Draw the mission's Complication cards, and put them in play."
        if draft.is_quick:
            draft.emit(Noted(f"{text} Report any token or blip that they add."))
        else:
            threat.ask_about_real_card(draft, text)
        return
    for _ in range(max(0, draft.setting("complications") - len(threat.complications_in_play(draft)))):
        draft.then(threat.draw_complication)
