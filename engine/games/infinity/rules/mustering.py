"""The two armies: which list each side has, and its roster as the game begins."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import count
from random import Random

from opfor.engine.content.armies import ENEMY, OWN, list_key
from opfor.engine.content.forces import force_of
from opfor.engine.content.mission import mission_of
from opfor.engine.content.paths import is_taken
from opfor.engine.core import (
    PUBLIC,
    RULING,
    YOURS,
    Choose,
    Draft,
    Option,
    World,
)
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.dice import SecretDraw
from opfor.engine.core.events import Noted, Warned
from opfor.engine.games.infinity.army import building, choosing, slots
from opfor.engine.games.infinity.army.library import LIST
from opfor.engine.games.infinity.army.lists import USUAL_POINTS, ArmyList, TrooperSchema, faults, typed_entry
from opfor.engine.games.infinity.army.profiles import PLAIN, estimated_points
from opfor.engine.games.infinity.army.table import Card, Table, army_table, bundled_table, refreshed_path
from opfor.engine.games.infinity.rules import core, deployables, pools, roster
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import validated

BUILD = "build"
_LEAVE_OUT = Option("none", label="leave it out")
_NOT_INHERITED = "points", "structure", "hackable", "cube", "irregular", "character"
_SEEDS = [str(number) for number in range(256)]

core.cite(
    "Army List",
    "A list has up to 15 troopers in Combat Groups of up to 10, one Lieutenant, and 1 SWC for each 50 points. One that "
    "breaks a limit is played as it is, with a warning. A side with no list gets a legal one that OpFor builds.",
)


def army_facts(spec: InfinitySpec, mission: str, data: Data) -> dict[str, Fact]:
    """The lists that a new game's settings name, in full, so that its log needs no other file.

    The settings themselves are then blank, since a code would tell anyone what is private in its list.
    """
    found, entered = {}, slots.entered_sides(choosing.owners_slots(mission))
    for side, setting in ((spec.player, OWN), (spec.opponent, ENEMY)):
        if text := data.rules[setting] or choosing.migrated_name(side[-1]) * (side[-1] in entered):
            with located(setting.replace("_", " ")):
                found[list_key(side)] = Fact(choosing.find_list(text, army_table(), mission).to_text(), YOURS)
            found[f"rules.{setting}"] = Fact("", RULING)
    if is_taken(refreshed_path()) and army_table().chart != bundled_table().chart:
        found["army.chart"] = Fact(army_table().chart, PUBLIC)
    return found


def given_list(data: Data, side: str) -> ArmyList | None:
    return ArmyList.from_text(data[key]) if (key := list_key(side)) in data.facts else None


def _packed(army: ArmyList, label: str = "") -> Option:
    """An answer that holds a whole list. It is never shown."""
    return Option(LIST, (army.to_word(),), label=label)


def list_in(option: Option) -> ArmyList:
    return ArmyList.from_word("".join(option.args))


class _Typed(Choose):
    """A choice that may also be answered with a list, which the answer then holds."""

    def check(self, option: Option, *, reported: bool = False) -> None:
        list_in(option) if option.do == LIST else super().check(option)

    def typed(self, option: Option) -> str:
        return option.label if option.do == LIST else option.name

    def read(self, text: str) -> Option:
        if text.strip().lower() in ("", self._options[0].name):
            return self._options[0]
        with suppress(InputError):
            self.check(option := Option.named(text))
            return option
        return _packed(self.meant_by(text))

    def meant_by(self, text: str) -> ArmyList:
        raise NotImplementedError


class WhichArmy(_Typed):
    free_text = "A code, a link or a faction"

    def __init__(self, world: World, side: str) -> None:
        self.mission, player = mission_of(world).name, world.setup.info.player
        whose = "your army" if side == player else "the enemy's army"
        prompt = (
            f"What is {whose}? Paste its code or a link, or name a saved list or a faction. Enter: OpFor builds one."
        )
        self.suggestions = sorted(faction.name for faction in army_table().playable)
        usual = Option(BUILD, label="have OpFor build a list")
        super().__init__(list_key(side), player, prompt, [usual], default=usual, step=core.CHOOSE)

    @cached_property
    def options(self) -> Sequence[Option]:
        found = [*self._options]
        for name, read in choosing.saved_lists(army_table(), self.mission).items():
            with suppress(InputError):
                found.append(_packed(read().army._replace(pasted=""), name))
        return found

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        saved = ((option.label, "your saved list") for option in self.options[1:])
        return [
            ("CODE", "an army code, or a link that holds one"),
            ("FACTION", "have OpFor build a list of that faction"),
            *saved,
            (BUILD, self.options[0].label),
        ]

    def meant_by(self, text: str) -> ArmyList:
        return choosing.find_list(text.strip(), army_table(), self.mission)


class _WhichProfile(_Typed):
    free_text = "A like profile"

    def __init__(self, world: World, side: str, army: ArmyList, entry_id: str) -> None:
        self.faction = army.faction
        prompt = (
            f"The list of {core.side_name(world, side)} has the entry {entry_id}, which OpFor's data lacks. "
            "Name a like profile, with any numbers that differ, as in: fusilier hmg bs=13 points=24 name=Orc. "
            "Enter: leave it out."
        )
        super().__init__(
            f"{list_key(side)}:{entry_id}",
            world.setup.info.player,
            prompt,
            [_LEAVE_OUT],
            default=_LEAVE_OUT,
            step=core.CHOOSE,
        )

    def meant_by(self, text: str) -> ArmyList:
        entry = typed_entry(validated(TrooperSchema, choosing.typed_trooper(text)), army_table(), self.faction)
        return ArmyList(self.faction, groups=((entry,),))

    @property
    def usage(self) -> Sequence[tuple[str, str]]:
        return [("PROFILE [KEY=VALUE...]", "what it is like"), *super().usage]


@lru_cache(16)
def _built(faction: str, limit: int, needs: building.Needs, seed: str, table: Table) -> ArmyList:
    return building.build(table, faction, limit, Random(seed), needs)


def _chosen(draft: Draft, side: str) -> ArmyList:
    """A side's list, which has no troopers if it is to be built."""
    army = given_list(draft.data, side)
    if not army and draft.setup.mode.at_table and (answer := draft.ask(WhichArmy(draft, side))).do == LIST:
        army = list_in(answer)
    army, whose = army or ArmyList(""), f"{core.side_name(draft, side)}'s list"
    for entry_id in army.unknown:
        answer = draft.ask(_WhichProfile(draft, side, army, entry_id))
        if answer == _LEAVE_OUT:
            draft.emit(Warned(f"The entry {entry_id} of {whose} is left out: OpFor's data lacks it."))
        army = army.replacing(entry_id, None if answer == _LEAVE_OUT else list_in(answer).entries[0])
        if not army.entries:
            raise InputError(f"{whose} has no trooper that OpFor's data has.")
    return army


def muster(draft: Draft) -> None:
    """Give each side its roster: the force that the mission names, or else its list."""
    player = draft.setup.info.player
    forces = {side: list(_named_force(draft, side)) for side in (player, core.other(player))}
    armies = {side: _chosen(draft, side) for side, cards in forces.items() if not cards}
    points = draft.setting("points") or next((army.limit for army in armies.values() if army.limit), USUAL_POINTS)
    for side, cards in forces.items():
        seed = draft.ask(SecretDraw(f"muster:{side}", _SEEDS)).args[0]
        if army := armies.get(side):
            army = army._replace(limit=draft.setting("points") or army.limit or points)
            cards = _field(draft, side, army if army.groups else _build(draft, side, army, seed))
        _enlist(draft, side, cards, Random(seed))


def _build(world: World, side: str, wanted: ArmyList, seed: str) -> ArmyList:
    spec, table = InfinitySpec.of(world), army_table()
    faction = wanted.faction or spec.factions.get(side) or Random(seed).choice(table.playable).slug
    needs = spec.needs._replace(character=spec.characters.get(side, "") * world.setting("narrative"))
    return _built(faction, wanted.limit, needs, seed, table)


def _field(draft: Draft, side: str, army: ArmyList) -> list[Card]:
    """Tell of a side's list and of what is wrong with it, and return its cards."""
    table, name = army_table(), core.side_name(draft, side)
    private = [entry.name for entry in army.entries] if side != draft.setup.info.player else []
    warnings = [*(f"{name}'s list is illegal. {fault}" for fault in faults(army, table))]
    warnings += [f"{name}'s list: {note}" for note in army.notes]
    vague = f"{name}'s list has a warning that names a trooper. 'opfor army' shows it."
    for warning in dict.fromkeys(vague if any(word in text for word in private) else text for text in warnings):
        draft.emit(Warned(warning))
    draft.set(roster.FACTIONS[side], army.faction)
    draft.set(roster.LIMITS[side], army.limit)
    faction = table.factions[army.faction].name if army.faction in table.factions else army.name or "its own list"
    draft.emit(Noted(f"{name} fields {faction}, at {army.limit} points."))
    return list(_cards_of(army))


def _named_force(world: World, side: str) -> Iterator[Card]:
    for member in (member for member in force_of(world) if world.data.stats[member.type]["side"] == side):
        for number in range(1, member.copies + 1):
            known_as = {"id": member.id + f"-{number}" * (number > 1), "title": member.name} if member.id else {}
            yield card_of_type(world, member.type) | known_as | ({"post": member.at} if member.at else {})


def card_of_type(world: World, kind: str) -> Card:
    line, own = world.data.under(f"type.{kind}"), world.new_figure(kind).stats
    card = {key: world.data.stats[kind][key] for key in (*PLAIN, "group")}
    card |= {key: line[key] for key in _NOT_INHERITED if key in line}
    return {"points": estimated_points(core.profile_of(world, card))} | card | dict(own)


def _cards_of(army: ArmyList) -> Iterator[Card]:
    """A list's troopers. A Peripheral's `owner` is its Controller's place among them."""
    listed = [
        (number, entry, card) for number, group in enumerate(army.groups, 1) for entry in group for card in entry.cards
    ]
    for index, (group, entry, card) in enumerate(listed):
        owner = {}
        if "Peripheral" in card["skills"]:
            masters = [n for n, (_, _, other) in enumerate(listed) if "Peripheral" not in other["skills"]]
            tends = [n for n in masters if "Doctor" in listed[n][2]["skills"] or "Engineer" in listed[n][2]["skills"]]
            fit = [n for n in masters if listed[n][1] is entry] or tends or masters
            owner = {"owner": min(fit, key=lambda n: (n > index, abs(n - index)))} if fit else {}
        yield card | {"group": listed[owner["owner"]][0] if owner else min(group, len(pools.POOLS))} | owner


def _way_in(world: World, side: str, card: Card, cards: Sequence[Card]) -> str:
    own = core.profile_of(world, card)
    if own["ancillary"] and "owner" in card:
        return roster.CARRIED
    # Nothing is measured in quick play, so there all deploy. A Lieutenant that is not on the table is lost to its side,
    # which only a person would risk.
    if world.is_quick or (own["lieutenant"] and not core.is_played_at_table(world, side)):
        return roster.UNDEPLOYED
    is_airborne = (own["parachutist"] or own["combat_jump"]) and InfinitySpec.of(world).airborne
    if own["peripheral"]:
        flies_too = is_airborne and "owner" in card and _way_in(world, side, cards[card["owner"]], cards)
        return roster.AIRBORNE if flies_too == roster.AIRBORNE else roster.UNDEPLOYED
    return roster.AIRBORNE if is_airborne else roster.HIDDEN if own["hidden"] else roster.UNDEPLOYED


def _with_their_mines(world: World, cards: list[Card]) -> list[Card]:
    mines = []
    for index, card in enumerate(cards if not world.is_quick else ()):
        own = core.profile_of(world, card)
        laid = own.deployables[:1] * own["minelayer"] * (card["waiting"] != roster.AIRBORNE)
        card["laid"] = tuple(weapon.name for weapon in laid)
        mines += [
            deployables.card_for(weapon, card["group"]) | {"owner": index, "waiting": roster.UNDEPLOYED}
            for weapon in laid
        ]
    return [*cards, *mines]


def _enlist(draft: Draft, side: str, cards: list[Card], random: Random) -> None:
    """Give each card its key. The player's own go in their list's order, and the other side's give nothing away."""
    cards = _with_their_mines(draft, [card | {"waiting": _way_in(draft, side, card, cards)} for card in cards])
    is_open = side == draft.setup.info.player and draft.setup.mode.at_table
    shown = [
        n for n, card in enumerate(cards) if (is_open or card["waiting"] == roster.UNDEPLOYED) and "id" not in card
    ]
    markers = [
        n
        for n in shown
        if not is_open and ("Camouflage" in cards[n]["skills"] or "Impersonation" in cards[n]["skills"])
    ]
    order = [*(n for n in shown if n not in markers), *random.sample(markers, len(markers))]
    keys = {n: card.get("id") or f"{roster.RESERVE}{n + 1}" for n, card in enumerate(cards)}
    free = (key for number in count(1) if (key := f"{side[-1]}{number}") not in keys.values())
    keys |= dict(zip(order, free, strict=False))
    listed = sorted(keys, key=lambda n: order.index(n) if n in order else len(order))
    draft.set(
        roster.ROSTER[side],
        {keys[n]: cards[n] | ({"owner": keys[cards[n]["owner"]]} if "owner" in cards[n] else {}) for n in listed},
    )
    draft.set(
        pools.TOKENS[side], pools.COMMAND_TOKENS + max(core.profile_of(draft, card)["command_tokens"] for card in cards)
    )
