"""Apocalypse's Dominate, and the five City Actions as the Sins player uses them."""

from collections.abc import Sequence

from opfor.engine.core import PRINTED, RULING, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Acted, Noted, Remarked
from opfor.engine.core.figures import DEAD
from opfor.engine.core.trackers import Flag
from opfor.engine.games.others.rules import actions, core, summoning, upgrades
from opfor.engine.games.others.rules.core import APOCALYPSE, SINS, expansion
from opfor.engine.tactics import harm

DOMINATES_PER_ROUND = 2
DO_NOT, ENOUGH = Option("done", label="do not Dominate"), Option("done", label="use no more")
HELD_BACK = Flag("apocalypse-held-back")
"""True if Apocalypse has kept out of this Reaction's Fight, which it may do only in order to Dominate."""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")

expansion.note(
    "Twice a round, just before or after a Reaction in which it neither moves nor rolls, Apocalypse may move and "
    "Dominate its District, unless a hero's token or a Mark is there. It Marks it, and may use each City Action.",
    PRINTED,
)
expansion.note(
    "For the Sins player: Heal summons a dead monster, Repent puts a Corruption token anywhere, Extra Turn gives a "
    "Reaction token for this round, Inventory destroys an Upgrade on display, and Orbital Strike moves its token up to "
    "2 Spaces and wounds every hero there.",
    PRINTED,
)
expansion.note(
    "Apocalypse adds its dice to a Reaction's Fight in its Space, unless it keeps out in order to Dominate.", PRINTED
)
expansion.note(
    "It may Dominate with a hero present, and use the actions in any order. A new token waits for a later turn. "
    "A teleport is its Move, so a hero in its Space stops that too.",
    RULING,
)


def districts(world: World) -> dict[str, tuple[str, ...]]:
    """The Districts that Apocalypse can Dominate now, each with the path there."""
    if world[core.DOMINATES] >= DOMINATES_PER_ROUND or not (apocalypse := core.unique_figure(world, APOCALYPSE)):
        return {}
    return {
        space: way for space, way in core.monster_paths(world, apocalypse).items() if core.is_available(world, space)
    }


def without_hero(world: World, hero: Figure) -> World:
    """The world after a hero's death, which may free Apocalypse to move."""
    return world.with_figures({hero.id: hero._replace(at=None, gone=DEAD)})


def may_hold_back(world: World) -> bool:
    """True if Apocalypse could Dominate after a Fight with the hero who has just acted, at least if that hero dies."""
    return bool((hero := core.actor(world)) and districts(without_hero(world, hero)))


class _WhichDistrict(Choose):
    kind = "orders"


def which_district(world: World) -> Choose | None:
    if not ((found := districts(world)) and (apocalypse := core.unique_figure(world, APOCALYPSE))):
        return None
    options = [
        Option("dominate", (apocalypse.id, space), label=f"Dominate {core.space_name(world, space)}") for space in found
    ]
    prompt, decline = "Which District does Apocalypse Dominate?", None if world[HELD_BACK] else DO_NOT
    options += [decline] if decline else []
    return _WhichDistrict("dominate", SINS, prompt, options, default=decline, figure=apocalypse.id, step=core.DOMINATE)


def dominate(draft: Draft, space: str) -> None:
    if apocalypse := core.unique_figure(draft, APOCALYPSE):
        core.walk(draft, apocalypse, districts(draft)[space])
        draft.emit(
            Acted(apocalypse.id, "dominate", space, "", "", f"Dominates {core.space_name(draft, space)}", 0, space)
        )
        draft.emit(Noted(f"Put a Mark on {space}.", PRINTED))
        draft.add(core.DOMINATES, 1)
        draft.append(core.DOMINATED, space)
        draft.then(_use_an_action, apocalypse.id, tuple(core.city_actions_at(draft, space)))


def city_action_options(world: World, action: str) -> list[Option]:
    """The ways to use a City Action. Where OpFor cannot see the Upgrades, one is picked by its place in the row."""
    found: Sequence[tuple[str, ...]] = [()]
    if action == core.HEAL:
        found = [(kind, nest) for kind in summoning.dead(world) for nest in summoning.open_nests(world)]
    elif action == core.REPENT:
        found = [(space,) for space in core.city(world).zones]
    elif action == core.INVENTORY:
        shown = _ORDINALS[: world.setting("inventory")] if upgrades.are_real(world) else world[upgrades.DISPLAY]
        found = [(card,) for card in dict.fromkeys(shown)]
    elif action == core.ORBITAL_STRIKE:
        found = actions.strike_moves(world)
    return [Option(action, args) for args in found]


def _use_an_action(draft: Draft, apocalypse_id: str, left: tuple[str, ...]) -> None:
    def question(world: World) -> Choose | None:
        options = [option for action in dict.fromkeys(left) for option in city_action_options(world, action)]
        if not (options and world.standing(apocalypse_id)):
            return None
        options.append(ENOUGH)
        return Choose("city", SINS, "Which City Action?", options, default=ENOUGH, figure=apocalypse_id, step=core.CITY)

    if (option := draft.ask(question)) != ENOUGH:
        _carry_out(draft, option.do, option.args)
        used = left.index(option.do)
        draft.then(_use_an_action, apocalypse_id, left[:used] + left[used + 1 :])


def gain_a_token(draft: Draft) -> None:
    draft.add(core.REACTIONS, 1)
    tokens = draft[core.REACTIONS]
    draft.emit(Noted(f"Extra Turn: it gains a Reaction token for this round, and has {tokens}.", PRINTED))


def _carry_out(draft: Draft, action: str, args: tuple[str, ...]) -> None:
    if action == core.HEAL:
        draft.emit(Remarked("Heal: it summons a dead monster.", PRINTED))
        draft.spawn(args[0], at=args[1])
    elif action == core.REPENT:
        draft.append(core.CORRUPTION, args[0])
        draft.emit(Noted(f"Repent: place a Corruption token at {core.space_name(draft, args[0])}.", PRINTED))
    elif action == core.EXTRA_TURN:
        gain_a_token(draft)
    elif action == core.INVENTORY:
        real = upgrades.are_real(draft)
        which = f"the {args[0]} Upgrade from the left" if real else draft.data[f"card.{args[0]}.name"]
        draft.emit(Noted(f"Inventory: destroy {which}, and deal a new one.", PRINTED))
        if not real:
            upgrades.remove(draft, args[0])
    else:
        origin, space = args
        draft.take(core.STRIKES, origin)
        draft.append(core.STRIKES, space)
        how = f"goes from {origin} to {space}" if origin != space else f"strikes {space}, where it is"
        draft.emit(Noted(f"Orbital Strike: the token {how}.", PRINTED))
        for hero in core.heroes_at(draft, space):
            harm.wound(draft, hero.id, 1, "the Orbital Strike")
