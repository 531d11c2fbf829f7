"""The two armies: which list each side has, and its roster as the game begins."""

import base64
import shlex
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from random import Random

from opfor.engine.content.forces import force_of
from opfor.engine.content.mission import mission_of
from opfor.engine.core import (
    PUBLIC,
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
from opfor.engine.games.infinity.army.lists import ArmyList, TrooperSchema, faults, typed_entry
from opfor.engine.games.infinity.army.profiles import PLAIN, estimated_points
from opfor.engine.games.infinity.army.table import BUNDLED, Card, Table, army_table, read_table
from opfor.engine.games.infinity.rules import core, deployables, pools, roster
from opfor.engine.games.infinity.rules.spec import InfinitySpec
from opfor.maps.errors import InputError, located
from opfor.maps.formats.files import validated

LIST, BUILD, USUAL_POINTS = "list", "build", 300
_LEAVE_OUT = Option("none", label="leave it out")
_SEEDS = [str(number) for number in range(256)]
_LONGEST_LIST = 2**17

core.cite(
    "Army List",
    "A list has up to 15 troopers in Combat Groups of up to 10, one Lieutenant, and 1 SWC for each 50 points. One that "
    "breaks a limit is played as it is, with a warning. A side with no list gets a legal one that OpFor builds.",
)


def _settings(player: str) -> dict[str, str]:
    return {player: "army", core.other(player): "enemy_army"}


def army_facts(spec: InfinitySpec, mission: str, data: Data) -> dict[str, Fact]:
    """The lists that a new game's settings name, in full, so that its log needs no other file."""
    found, table = {}, None
    for side, setting in _settings(spec.player).items():
        text = data.rules[setting]
        if not text and slots.has_slots(choosing.owners_slots(mission)):
            text = choosing.migrated_name(side[-1])
        if text:
            with located(setting.replace("_", " ")):
                found[f"army.{side}"] = Fact(choosing.find_list(text, table := army_table(), mission).to_text(), YOURS)
    if (table or army_table()).chart != read_table(BUNDLED).chart:
        found["army.chart"] = Fact(army_table().chart, PUBLIC)
    return found


def given_list(data: Data, side: str) -> ArmyList | None:
    return ArmyList.from_text(text) if (text := data.under("army").get(side)) else None


def _packed(do: str, army: ArmyList, label: str = "") -> Option:
    """An answer that holds a whole list."""
    return Option(do, (base64.urlsafe_b64encode(zlib.compress(army.to_text().encode())).decode(),), label=label)


def list_in(option: Option) -> ArmyList:
    try:
        (word,) = option.args
        return ArmyList.from_text(
            zlib.decompressobj().decompress(base64.urlsafe_b64decode(word), _LONGEST_LIST).decode()
        )
    except (ValueError, TypeError, zlib.error):
        raise InputError("that is no army list.") from None


class _Typed(Choose):
    """A choice that may also be answered with a list, which the answer then holds."""

    def check(self, option: Option, *, reported: bool = False) -> None:
        list_in(option) if option.do == LIST else super().check(option)

    def read(self, text: str) -> Option:
        with suppress(InputError):
            if not text.strip() or text.split()[0] in (LIST, *(option.do for option in self.options)):
                self.check(option := Option.named(text) if text.strip() else super().read(text))
                return option
        return _packed(LIST, self.meant_by(text))

    def meant_by(self, text: str) -> ArmyList:
        raise NotImplementedError


class WhichArmy(_Typed):
    def __init__(self, world: World, side: str) -> None:
        self.mission, player = mission_of(world).name, world.setup.info.player
        whose = "your army" if side == player else "the enemy's army"
        prompt = (
            f"What is {whose}? Paste its code or a link, or name a saved list or a faction. Enter: OpFor builds one."
        )
        usual = Option(BUILD, label="have OpFor build a list")
        super().__init__(f"army:{side}", player, prompt, [usual], default=usual, step=core.CHOOSE)

    @cached_property
    def options(self) -> Sequence[Option]:
        found = [*self._options]
        with suppress(InputError):
            for name, read in choosing.saved_lists(army_table(), self.mission).items():
                with suppress(InputError):
                    found.append(_packed(LIST, read(), name))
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
    def __init__(self, world: World, side: str, army: ArmyList, entry_id: str) -> None:
        self.faction = army.faction
        prompt = (
            f"The list of {core.side_name(world, side)} has the entry {entry_id}, which OpFor's data lacks. Name a like "
            "profile, with any numbers that differ, as in: fusilier hmg bs=13 points=24 name=Orc. Enter: leave it out."
        )
        super().__init__(
            f"entry:{side}:{entry_id}",
            world.setup.info.player,
            prompt,
            [_LEAVE_OUT],
            default=_LEAVE_OUT,
            step=core.CHOOSE,
        )

    def meant_by(self, text: str) -> ArmyList:
        try:
            words = shlex.split(text)
        except ValueError:
            raise InputError("a quotation mark is not closed.") from None
        fields = dict(word.split("=", 1) for word in words if "=" in word) | {
            "like": " ".join(w for w in words if "=" not in w)
        }
        entry = typed_entry(
            validated(TrooperSchema, {key.lower(): _as_typed(value) for key, value in fields.items()}),
            army_table(),
            self.faction,
        )
        return ArmyList(self.faction, groups=((entry,),))


def _as_typed(value: str) -> object:
    return (
        int(value) if value.isdecimal() else {"true": True, "yes": True, "false": False, "no": False}.get(value, value)
    )


@lru_cache(64)
def _built(faction: str, limit: int, needs: building.Needs, seed: str, table: Table) -> ArmyList:
    return building.build(table, faction, limit, Random(seed), needs)


def _chosen(draft: Draft, side: str) -> ArmyList:
    """A side's list, which has no troopers if it is to be built."""
    army = given_list(draft.data, side)
    if not army and draft.setup.mode.at_table and (answer := draft.ask(WhichArmy(draft, side))).do == LIST:
        army = list_in(answer)
    army = army or ArmyList("", limit=0)
    for entry_id in army.unknown:
        answer = draft.ask(_WhichProfile(draft, side, army, entry_id))
        if answer == _LEAVE_OUT:
            draft.emit(
                Warned(
                    f"The entry {entry_id} of {core.side_name(draft, side)}'s list is left out: OpFor's data lacks it."
                )
            )
        army = army.replacing(entry_id, None if answer == _LEAVE_OUT else list_in(answer).entries[0])
        if not army.groups or not army.entries:
            raise InputError(f"the list of {core.side_name(draft, side)} has no trooper that OpFor's data has.")
    return army


def muster(draft: Draft) -> None:
    """Give each side its roster: the force that the mission names, or else its list."""
    spec, table, player = InfinitySpec.of(draft), army_table(), draft.setup.info.player
    forces = {side: list(_named_force(draft, side)) for side in (player, core.other(player))}
    armies = {side: _chosen(draft, side) for side, cards in forces.items() if not cards}
    points = draft.setting("points") or next((army.limit for army in armies.values() if army.limit), USUAL_POINTS)
    for side, cards in forces.items():
        seed = draft.ask(SecretDraw(f"muster:{side}", _SEEDS)).args[0]
        if (army := armies.get(side)) and army.groups:
            for fault in (*faults(army._replace(limit=draft.setting("points") or army.limit), table), *army.notes):
                draft.emit(Warned(f"{core.side_name(draft, side)}'s list: {fault}"))
        elif army:
            faction = army.faction or spec.factions.get(side) or Random(seed).choice(table.playable).slug
            needs = spec.needs._replace(character=spec.characters.get(side, "") * draft.setting("narrative"))
            army = _built(faction, army.limit or points, needs, seed, table)
        if army:
            cards = list(_cards_of(army))
            draft.set(roster.FACTIONS[side], army.faction)
            draft.set(roster.LIMITS[side], draft.setting("points") or army.limit)
            faction = (
                table.factions[army.faction].name if army.faction in table.factions else army.name or "its own list"
            )
            draft.emit(
                Noted(f"{core.side_name(draft, side)} fields {faction}, at {draft[roster.LIMITS[side]]} points.")
            )
        _enlist(draft, side, cards, Random(seed))


def _named_force(world: World, side: str) -> Iterator[Card]:
    for member in (member for member in force_of(world) if world.data.stats[member.type]["side"] == side):
        for number in range(1, member.copies + 1):
            known_as = {"id": member.id + f"-{number}" * (number > 1), "title": member.name} if member.id else {}
            yield card_of_type(world, member.type) | known_as | ({"post": member.at} if member.at else {})


def card_of_type(world: World, kind: str) -> Card:
    line, own = world.data.under(f"type.{kind}"), world.new_figure(kind).stats
    card = {key: world.data.stats[kind][key] for key in (*PLAIN, "group")}
    card |= {
        key: line[key] for key in ("points", "structure", "hackable", "cube", "irregular", "character") if key in line
    }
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


def _way_in(world: World, card: Card) -> str:
    own = core.profile_of(world, card)
    if own["ancillary"] and "owner" in card:
        return roster.CARRIED
    # Nothing is measured in quick play, so there all deploy. So does a Lieutenant, or its side would have none.
    if world.is_quick or own["lieutenant"] or own["peripheral"]:
        return roster.UNDEPLOYED
    if (own["parachutist"] or own["combat_jump"]) and InfinitySpec.of(world).airborne:
        return roster.AIRBORNE
    return roster.HIDDEN if own["hidden"] else roster.UNDEPLOYED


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
    cards = _with_their_mines(draft, [card | {"waiting": _way_in(draft, card)} for card in cards])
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
    keys |= {n: f"{side[-1]}{place}" for place, n in enumerate(order, 1)}
    listed = sorted(keys, key=lambda n: order.index(n) if n in order else len(order))
    draft.set(
        roster.ROSTER[side],
        {keys[n]: cards[n] | ({"owner": keys[cards[n]["owner"]]} if "owner" in cards[n] else {}) for n in listed},
    )
    draft.set(
        pools.TOKENS[side], pools.COMMAND_TOKENS + max(core.profile_of(draft, card)["command_tokens"] for card in cards)
    )
