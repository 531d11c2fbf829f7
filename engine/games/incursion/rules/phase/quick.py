"""An action phase in quick play: the player's reports, or the enemy's battle cards and behaviour cards."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from opfor.engine.core import PUBLIC, RULING, Choose, Draft, Figure, Option, World
from opfor.engine.core.events import Noted
from opfor.engine.core.rules import SET_UP
from opfor.engine.core.world import IN_PLAY
from opfor.engine.games.incursion.rules import cards, core
from opfor.engine.games.incursion.rules.core import rules
from opfor.engine.games.incursion.rules.phase.orders import ready
from opfor.engine.games.incursion.rules.points import purses_for
from opfor.engine.games.incursion.rules.reporting import acting
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.tactics import behaviour_cards, real_cards, reports
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing
from opfor.engine.tactics.commands import END

_LEARNT_BY = 2
"""The last turn in which every card spells out how to move and to spend CP."""
DETOUR = 4
"""The most extra AP that a model on one of our own cards spends to go round others."""


def has_cp(world: World, model: Figure) -> bool:
    """True if there are CP for a model to spend. A printed card, which knows no turn, takes it that there are."""
    return core.is_two_player(world) and (not world.turn or any(world[p] for p in purses_for(world, model)))


def play_phase(draft: Draft, side: str) -> None:
    if side != draft.setup.info.player:
        draft.then(_play_battle_cards, side)
        return
    reports.lose_track_of(draft, ready(draft, side))
    what = "Move your infiltrators" if draft[core.INFILTRATING] else "Play your action phase"
    draft.then(reports.take_reports, "reports", f"{what}, and report what happens.")


def _play_battle_cards(draft: Draft, side: str) -> None:
    def question(world: World) -> Choose | None:
        options = cards.options(world, side)
        asked = cards.CardQuestion(
            "acting", world, "Which card?", [*options, END], default=END, side=side, step=core.ACTING
        )
        return asked if options else None

    if (answer := draft.answer_to(question)) and answer.option != END:
        if answer.option.do == cards.PLAY and answer.option.args[1:]:
            _say_which(draft, draft.figures[answer.option.args[1]])
        draft.then(cards.use, side, answer.option)
        draft.then(_play_battle_cards, side)
    else:
        deal(draft, [model.id for model in ready(draft, side)])
        draft.then(_go_on_reaction_fire, side)


def _say_which(draft: Draft, model: Figure) -> None:
    alike = [other for other in draft.in_play(model.side) if draft.kind(other) == draft.kind(model)]
    if len(alike) > 1 and not reports.is_told_apart(draft, model):
        kind = draft.title(model._replace(name=""))
        draft.emit(Noted(f"For the next card, {draft.who(model)} is the {kind} nearest to the other side's models."))


def _go_on_reaction_fire(draft: Draft, side: str) -> None:
    if any(draft.data.unguarded.stats[model.card]["rof"] for model in draft.on_board(side)):
        draft.emit(Noted("Each of their models that has a gun, and sees none of yours, goes on reaction fire.", PUBLIC))


def deal(draft: Draft, ids: Sequence[str]) -> None:
    """Queue the behaviour cards of some of the opponent's models."""
    draft.then(behaviour_cards.deal, ids, Dealing(), _show)


def _show(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    models = [draft.mark(name, **{core.ACTIVATED: 1}) for name in ids]
    notes = ["One that is waiting enters first, for 1 AP."] * any(model.entry for model in models)
    reports.lose_track_of(draft, models)
    purses = purses_for(draft, models[0])
    if not has_cp(draft, models[0]):
        behaviour_cards.carry_out(draft, ids, card, dealing, notes)
        return

    def spend_cp(draft: Draft, spent: Option) -> None:
        owed = int(spent.args[0])
        for purse in purses:
            draft.add(purse, -(paid := min(owed, draft[purse])))
            owed -= paid

    held = sum(draft[purse] for purse in purses)
    prompt = f"Do the first line that each can. They have {held} CP: how many did they spend?"
    behaviour_cards.carry_out(
        draft, ids, card, dealing, notes, prompt, reports.counts("spent", held, "{} CP"), spend_cp
    )


rules.instruct(
    SET_UP,
    "On your map, the start is your way in, entries 1 and 2 are the enemy's first two, and the objective is what the "
    "mission is about.",
    RULING,
    when=lambda world: IncursionSpec.of(world).wants,
)


# Reminders

rules.remind("After each action, start again from line 1.")
rules.remind("One that detonates is destroyed, so report it killed.", "bomberzombie")


@rules.reminder
def _finding_the_way(world: World, models: Sequence[Figure], step: str) -> str | None:
    is_our_card = core.is_two_player(world) or IncursionSpec.of(world).wants
    if world.turn > _LEARNT_BY or not is_our_card:
        return None
    return f"It goes round other models if that takes at most {DETOUR} AP more, or else queues. It stops short of fire."


@rules.reminder
def _spending_cp(world: World, models: Sequence[Figure], step: str) -> str | None:
    if not has_cp(world, models[0]):
        return None
    is_new = world.turn <= _LEARNT_BY
    notes = {
        "CP buy it more AP once it has none. A line's limit counts all that the model has spent.": is_new,
        "Each AP costs it 2 CP.": world.base(models[0], "simian"),
        "Roll for Tweaker with each CP.": world.base(models[0], "tweaker"),
    }
    return " ".join(note for note, applies in notes.items() if applies)


@rules.reminder
def _cards_in_play(world: World, models: Sequence[Figure], step: str) -> str:
    """The cards that are on these models, or on none and may be for their type."""

    def is_for_them(card: str) -> bool:
        if not real_cards.is_known(world, card):
            return True
        kinds = {models[0].type, world.kind(models[0])}
        return any(kinds.intersection(effect.get("types", ())) for effect in world.data[f"card.{card}.effects"])

    ids = [model.id for model in models]
    found = [(card, on) for card, on, _ in world[IN_PLAY] if (on in ids if on else is_for_them(card))]
    return " ".join(f"In play: {cards.named(world, card, on)}{cards.effect_of(world, card)}." for card, on in found)


@rules.reminder
def _extra_ap_for_closing_in(world: World, models: Sequence[Figure], step: str) -> str | None:
    rule = world.data.rules.get("bonus_ap", "never")
    if (
        rule == "never"
        or models[0].side != core.GERMANS
        or world.setting("bonus_ap_for") not in ("any", models[0].type)
    ):
        return None
    when = "has moved adjacent to" if rule == "after-moving" else "is adjacent to"
    return f"One that {when} an enemy gets 1 extra AP, for a blow only."


# Reports


def _cards_to_use(world: World, verb: str) -> dict[str, str]:
    usable = (option for option in cards.options(world, world.setup.info.player) if option.do == verb)
    return {option.args[0]: cards.name_of(world, option.args[0]) for option in usable}


def _offer_cards(verb: str, label: str) -> None:
    @rules.report(verb, label, each=lambda world: _cards_to_use(world, verb), own_phase=True)
    def use_a_card(draft: Draft, card: str) -> None:
        player = draft.setup.info.player
        ways = [option for option in cards.options(draft, player) if (option.do, option.args[0]) == (verb, card)]
        if len(ways) > 1:
            ways = list({draft.title(draft.figures[way.args[1]]): way for way in ways}.values())
            named = [Option(way.args[1], label=draft.title(draft.figures[way.args[1]])) for way in ways]
            chosen = draft.ask(Choose("card target", player, f"{cards.name_of(draft, card)}: on whom?", named))
            ways = [ways[named.index(chosen)]]
        for way in ways:
            draft.then(cards.use, player, way)


_offer_cards(cards.PLAY, "Play {}")
_offer_cards(cards.CANCEL, "Spend CP to kill {}")
_offer_cards(cards.SNAFU, "SNAFU on {}")
_offer_cards(cards.DISCARD, "Discard {}")


def _way_out(world: World, model: Figure) -> str:
    """The location by which a model's side may leave the board, if it has one."""
    own = world.setting("exit_by") if model.side == world.setup.info.player else ""
    pattern = IncursionSpec.of(world).muster_of(model.side).exit or own
    return next((at for name, (at,) in world.board.places.items() if fnmatchcase(name, pattern)), "")


def _may_leave(world: World) -> list[Figure]:
    at_the_exit = (model._replace(at=_way_out(world, model)) for model in acting(world) if model.at)
    return [model for model in at_the_exit if model.at and not world.ban(model, "exit")]


@rules.report(reports.EXIT, "{} leaves the board", each=_may_leave)
def _a_model_leaves(draft: Draft, model_id: str) -> None:
    actions_in(draft)["exit"].perform(draft, draft.figures[model_id], "")
