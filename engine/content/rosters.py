"""Fitting the owner's figures and cards into a mission: its deck, its force, and what they take the place of."""

from collections.abc import Mapping

from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.core.data import Data, Fact
from opfor.engine.core.sources import YOURS
from opfor.maps.errors import InputError, located
from opfor.maps.names import pick, slug

NONE = "none"
"""The value of `replaces` or `tree` that turns off one given for the whole game, or by the entry's model."""


def fitted(mission: Mission, general: Mapping[str, Fact], own: Mapping[str, Fact]) -> dict[str, Fact]:
    """The owner's facts for the whole game and their `own` for a mission, checked against what the mission has.

    A general `replaces` or `joins` is left out of a mission that has no place for it, so long as another has.
    """
    facts = {**general, **own}
    placing = [key for key in facts if key.startswith("deck.") or key.endswith((".replaces", ".joins"))]
    data, replaced = mission.data.with_facts(facts) if placing else mission.data, dict[tuple[str, str], str]()
    for key in placing:
        section, entry, *_ = key.split(".")
        with located(f"mission.{mission.name}: {key}" if key in own else key):
            if section == "deck":
                _check_copies(mission, data, entry)
            elif (value := _placed(mission, data, key, [] if key in own else bundled_missions(mission.game))) is None:
                del facts[key]
            else:
                facts[key] = Fact(value, YOURS)
                if key.endswith(".replaces") and replaced.setdefault((section, str(value)), entry) != entry:
                    raise InputError(f"{replaced[section, str(value)]} already takes the place of {value}.")
    return facts


def _check_copies(mission: Mission, data: Data, card: str) -> None:
    most = mission.game.most_in_deck(data, card)
    if not most:
        instead = "Give the card its own 'copies'" if "card.copies" in data.fields else "Take it out of [deck]"
        raise InputError(f"{data[f'card.{card}.name']} is not a card that [deck] can hold. {instead}.")
    if data[f"deck.{card}"] > most:
        raise InputError(f"should be {most} at most.")
    if any(mission.data.under("deck").values()) and not any(data.under("deck").values()):
        raise InputError(f"that would leave {mission.title} with no card in its deck.")


def _placed(mission: Mission, data: Data, key: str, others: list[Mission]) -> str | int | None:
    """A `replaces` or `joins` as the mission takes it. None if it is off, or is meant for one of the `others`."""
    (section, entry, field), game, value = key.split("."), mission.game, data[key]
    if not value or slug(str(value)) == NONE:
        return None
    if field == "joins":
        if game.may_join(mission.spec, data, entry):
            return int(value)
        if any(game.may_join(other.spec, data, entry) for other in others):
            return None
        raise InputError("there is no fixed force of its side for it to join.")
    here, everywhere = game.replaceable(mission.spec, data, section, entry), dict[str, str]()
    for other in others:
        everywhere |= game.replaceable(other.spec, data, section, entry)
    everywhere |= here
    if not everywhere:
        raise InputError("there is nothing that it can take the place of.")
    by_name = [name for name, shown in everywhere.items() if slug(shown) == slug(value) != slug(name)]
    found = by_name[0] if by_name and value not in everywhere else pick("thing to replace", value, everywhere)
    return found if found in here else None
