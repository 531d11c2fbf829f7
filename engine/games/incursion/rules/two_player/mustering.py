"""Each side's CP, hand size and budget, from a mission's file, and the forces that we suggest for that budget."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from opfor.engine.content.game import Lines
from opfor.engine.core import PRINTED, PUBLIC, STAND_IN, YOURS, Setup, World
from opfor.engine.core.data import Data
from opfor.engine.core.sources import Source
from opfor.engine.games.incursion.rules.core import GERMANS
from opfor.engine.games.incursion.rules.force_questions import ZOMBIE, ZOMBIE_CARD, Budget
from opfor.engine.games.incursion.rules.spec import IncursionSpec, Muster
from opfor.engine.tactics import effects
from opfor.maps.formats.files import read_toml

ROSTERS = {"lucky-seventh": "Lucky Seventh", "mi-13": "MI-13", "swd": "SWD"}
_PRINTED_CP = (10, 11, 12, 16, 24)
"""The RP levels at which the book shows the CP. Our formula fits them all."""
_HAND_SIZES = {18: 4, 14: 3, 6: 2, 0: 1}
"""The cards in hand, from each RP level up."""
_COMMON = Path(__file__).with_name("common.toml")
_SUGGESTIONS = {
    "lucky-seventh": (
        ("ape-grunt",),
        ("ape-sarge", "ape-grunt", "hmg-ape", "ape-grunt"),
        ("ape-grunt", "ape-blazer", "ape-grunt", "bazooka-ape"),
        ("slugger", "ape-grunt", "hmg-ape"),
    ),
    "mi-13": (
        ("corporal", "commando", "commando", "gut-gunner"),
        ("paddy-mayne", "commando", "grenadier", "commando"),
        ("gracie", "zip-kelly", "commando", "commando"),
    ),
    "swd": (
        ("drohne", ZOMBIE, "bomberzombie"),
        (ZOMBIE, "blitzhund", "bomberzombie"),
        ("gretel", "drohne", ZOMBIE, "blitzhund"),
        ("ilsa", "hans", "bomberzombie", ZOMBIE),
        ("panzeraffe", "drohne", "blitzhund"),
        ("gretel", "panzeraffe", "hans", "blitzhund", "drohne"),
        ("gretel", "hans", "ilsa", "drohne", "blitzhund"),
    ),
}
"""The types for each suggested force, by roster. A force takes from its list in turn until the RP are spent."""


def muster_of(world: World, side: str) -> Muster:
    return IncursionSpec.of(world).muster[side]


def cp_at(level: int) -> int:
    """The CP each turn for a force of so many RP."""
    return min(9, level // 3 + 2)


def hand_at(level: int) -> int:
    """The cards in hand for a force of so many RP."""
    return next(cards for rp, cards in _HAND_SIZES.items() if level >= rp)


def setting_for(side: str, name: str) -> str:
    return f"{side.replace('-', '_')}_{name}"


def _rosters(side: str, muster: Muster) -> Sequence[str]:
    return muster.rosters or (("swd",) if side == GERMANS else ("lucky-seventh", "mi-13"))


def _for_sale(data: Data, side: str, muster: Muster) -> list[str]:
    allowed = (kind for kind in data.entries("type") if data.behaves_as("type", kind) not in muster.barred)
    lines = {kind: data.under(f"type.{kind}") for kind in allowed}
    fitting = (kind for kind, line in lines.items() if line.get("roster") in _rosters(side, muster))
    return [kind for kind in fitting if muster.named or not lines[kind].get("named")] if muster.rp else []


def completed(spec: Mapping[str, Any], data: Data) -> dict[str, Any]:
    """Return a mission's file with its roster, the stand-in deck, and each side's CP and hand size added."""
    musters = {side: Muster(**table) for side, table in spec["muster"].items()}
    labels, common = {"allies": "Allies", GERMANS: "Germans", **spec.get("sides", {})}, read_toml(_COMMON)
    fields: dict[str, dict[str, Any]] = {}
    rules = {source: dict(spec.get("rules", {}).get(source, {})) for source in (PRINTED, PUBLIC, STAND_IN)}
    types, roster = common["type"], []
    for side, muster in musters.items():
        level, cp, hand = muster.level or muster.rp, setting_for(side, "cp"), setting_for(side, "hand")
        fields[cp] = {"label": f"CP each turn for the {labels[side]}"}
        fields[hand] = {"label": f"Cards in hand for the {labels[side]}", "high": 9}
        rules[PRINTED if muster.cp or level in _PRINTED_CP else STAND_IN][cp] = muster.cp or cp_at(level)
        rules[PRINTED if muster.hand else PUBLIC][hand] = muster.hand or hand_at(level)
        roster += (own := [*muster.given, *_for_sale(data, side, muster)])
        types |= {kind: {"side": side} for kind in own if data.under(f"type.{kind}").get("side", side) != side}
    for source, settings in spec.get("rules", {}).items():  # the file's own word beats what its RP would give
        rules = {other: {k: v for k, v in table.items() if k not in settings} for other, table in rules.items()}
        rules[source] = rules.get(source, {}) | settings
    player, opponent = musters
    return {
        "player": player,
        "opponent": opponent,
        "either_side": True,
        **spec,
        "roster": list(dict.fromkeys([*roster, *spec.get("roster", ())])),
        "fields": {**spec.get("fields", {}), "rules": fields | spec.get("fields", {}).get("rules", {})},
        "rules": {**spec.get("rules", {}), **rules},
        "type": types | spec.get("type", {}),
        "card": common["card"] | spec.get("card", {}),
        "deck": common["deck"],
    }


def budget(world: World, side: str, rp: int) -> Budget:
    """What a side may buy with `rp`. Reinforcements keep to the side's roster, and need no Sturmzombies."""
    muster, data = muster_of(world, side), world.data
    fielded = [world.kind(figure) for figure in world.figures.values() if figure.side == side and figure.name]
    rosters = {data.under(f"type.{kind}").get("roster") for kind in fielded} - {None} if world.turn else set()
    types = [kind for kind in _for_sale(data, side, muster) if not rosters or data[f"type.{kind}.roster"] in rosters]
    found = Budget(rp, types, (), fielded if world.turn else [*muster.given, *fielded], zombies=not world.turn)
    lists = (preferred for roster in _rosters(side, muster) for preferred in _SUGGESTIONS[roster])
    forces = (fill_force(data, found, muster, preferred) for preferred in lists)
    return found._replace(suggested=[force for force in forces if force])


def fill_force(data: Data, budget: Budget, muster: Muster, preferred: Sequence[str]) -> list[str]:
    """A force of what the mission calls for, then of the `preferred` types in turn, then of the dearest that fit."""
    force, roster = list[str](), data[f"type.{preferred[0]}.roster"]
    stock = [kind for kind in budget.types if data[f"type.{kind}.roster"] == roster]

    def take(kind: str) -> bool:
        more, line = [kind] * (ZOMBIE_CARD if kind == ZOMBIE else 1), data.under(f"type.{kind}")
        spare = budget.rp - sum(data[f"type.{other}.rp"] for other in force)
        allowed = kind in stock and [*budget.had, *force].count(kind) < (line.get("limit") or 9)
        if allowed and line["rp"] * len(more) <= spare:
            force.extend(more)
            return True
        return False

    for kind in (*[ZOMBIE] * budget.zombies, *muster.wants):
        take(kind)
    usual = [kind for kind in stock if any(kind in other for other in _SUGGESTIONS[roster])]
    for kinds in (preferred, sorted(usual, key=lambda kind: -data[f"type.{kind}.rp"])):
        while sum(map(take, kinds)):
            pass
    return sorted(force, key=stock.index)


def briefing(setup: Setup) -> dict[str, Lines]:
    data, deck = setup.data, setup.data.under("deck")
    described = (
        (
            f"{deck[card]} x {data[f'card.{card}.name']}: {effects.describe(data, card, setup.info)}.",
            YOURS if data.source(f"card.{card}.effects") is YOURS else STAND_IN,
        )
        for card in deck
        if deck[card]
    )
    return {
        "Set-up": [line for side in IncursionSpec.of(setup).muster for line in _set_up_lines(setup, side)],
        f"Battle cards ({sum(deck.values())} in our deck)": list(described),
    }


def _set_up_lines(setup: Setup, side: str) -> Iterator[tuple[str, Source]]:
    info, data, muster = setup.info, setup.data, IncursionSpec.of(setup).muster[side]

    def names(kinds: Sequence[str]) -> str:
        return ", ".join(f"{n} x " * (n > 1) + data[f"type.{kind}.name"] for kind, n in Counter(kinds).items())

    if muster.rp:
        rosters = " or ".join(ROSTERS[roster] for roster in _rosters(side, muster))
        limits = "" if muster.named else ", with no named character"
        limits += f", but not {names(muster.barred)}" if muster.barred else ""
        yield f"{info.sides[side]}: {muster.rp} RP of {rosters}{limits}.", PRINTED
    if muster.given:
        either = ", of the roster that they buy from" * (len(_rosters(side, muster)) > 1 and bool(muster.rp))
        yield f"{info.sides[side]} are given: {names(muster.given)}{either}.", PRINTED
    where = info.place_label(muster.at or muster.entry)
    yield f"{info.sides[side]} {'start in' if muster.at else 'enter by'} {where}.", Source(muster.start_source)
