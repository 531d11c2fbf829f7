"""Booty and MetaChemistry: what a trooper gains by a roll, once it is on the table as a model."""

from opfor.engine.core import PUBLIC, Draft, Figure, Mode, World
from opfor.engine.core.events import Acted, Event, Noted
from opfor.engine.core.figures import declare_mark
from opfor.engine.games.infinity.army.weapons import read_weapon
from opfor.engine.games.infinity.rules import core, rolls, roster
from opfor.engine.games.infinity.rules.arrivals import ARRIVE
from opfor.engine.games.infinity.rules.core import rules
from opfor.engine.games.infinity.rules.resolving import OrderEnded

_ROLLED = declare_mark("chart_rolled")
_CHARTS = {
    "Booty": {
        2: "+1 ARM",
        4: "Light Flamethrower",
        6: "Grenades",
        8: "DA CC Weapon",
        9: "Multispectral Visor L1",
        10: "EXP CC Weapon",
        11: "Adhesive Launcher Rifle",
        12: "+2 ARM",
        13: "Panzerfaust",
        14: "Monofilament CC Weapon",
        15: "MOV 8-4",
        16: "MULTI Rifle",
        17: "MULTI Sniper Rifle",
        18: "+4 ARM",
        19: "Mimetism (-6)",
        20: "Heavy Machine Gun",
    },
    "MetaChemistry": {
        3: "+3 PH",
        5: "Super-Jump",
        7: "Regeneration",
        10: "Climbing Plus",
        12: "MOV 8-4",
        14: "+6 BTS",
        15: "No Wound Incapacitation",
        16: "+1 ARM, Immunity (ARM)",
        17: "Dogged, Immunity (Enhanced)",
        18: "MOV 6-4, Super-Jump",
        19: "MOV 8-4, Climbing Plus",
        20: "+3 PH, Regeneration",
    },
}
"""Each result, by the highest face that gives it."""
_TAGS_BOOTY = {12: "Immunity (AP)", 16: "BS Attack (Shock)", 18: "Immunity (ARM)", 20: "BS Attack (+1B)"}


def _due(world: World, event: Event | None = None) -> list[Figure]:
    models = (
        (t, core.profile(world, t)) for t in core.troopers(world) if not core.is_marker(t) and _ROLLED not in t.marks
    )
    return [trooper for trooper, own in models if own["booty"] or own["metachemistry"]]


def _has_one_appeared(world: World, event: Event) -> bool:
    is_a_placing = not isinstance(event, Acted) or event.do == ARRIVE
    return bool(is_a_placing and world.turn and world.setup.mode is not Mode.POSITION and _due(world))


@rules.at(core.DEPLOYED, source=PUBLIC)
@rules.on(Acted, roster.Revealed, OrderEnded, source=PUBLIC, when=_has_one_appeared)
def roll_on_the_charts(draft: Draft, event: Event | None = None) -> None:
    """A trooper with Booty or MetaChemistry rolls on that chart once it is on the table as a model. (N5: Booty,
    MetaChemistry)"""
    for trooper in _due(draft):
        own = core.profile(draft, draft.mark(trooper.id, **{_ROLLED: 1}))
        for title in (title for title in _CHARTS if own[title.lower()]):
            face, chart = draft.roll(rolls.D20, title, trooper.id), _CHARTS[title]
            chart = chart | _TAGS_BOOTY if (title, own.troop) == ("Booty", "TAG") else chart
            gain = chart[min(top for top in chart if top >= face)]
            is_a_weapon = read_weapon(gain, core.weapon_chart(draft.data))[0]
            roster.grant(draft, trooper.id, **{"weapons" if is_a_weapon else "skills": gain})
            draft.emit(Noted(f"{draft.who(trooper)} rolls {face} for {title}, and gains: {gain}.", PUBLIC))
