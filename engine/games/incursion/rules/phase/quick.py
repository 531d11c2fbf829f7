"""An action phase in quick play: the player's reports, or the enemy's battle cards and behaviour cards."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from opfor.engine.core import Choose, Draft, Figure, Option, World
from opfor.engine.games.incursion.rules import cards, core
from opfor.engine.games.incursion.rules.core import rules
from opfor.engine.games.incursion.rules.phase.orders import ready
from opfor.engine.games.incursion.rules.points import cp_counter
from opfor.engine.games.incursion.rules.spec import IncursionSpec
from opfor.engine.tactics import behaviour_cards, reports
from opfor.engine.tactics.actions import actions_in
from opfor.engine.tactics.behaviour_cards import BehaviourCard, Dealing
from opfor.engine.tactics.commands import END


def play_phase(draft: Draft, side: str) -> None:
    if side == draft.setup.info.player:
        reports.lose_track_of(draft, ready(draft, side))
        draft.then(reports.take_reports, "reports", "Play your action phase, and report what happens.")
    else:
        draft.then(_play_battle_cards, side)


def _play_battle_cards(draft: Draft, side: str) -> None:
    def question(world: World) -> Choose | None:
        options = cards.options(world, side)
        asked = cards.CardQuestion(
            "acting", world, "Which card?", [*options, END], default=END, side=side, step=core.ACTING
        )
        return asked if options else None

    if (answer := draft.answer_to(question)) and answer.option != END:
        draft.then(cards.use, side, answer.option)
        draft.then(_play_battle_cards, side)
    else:
        draft.then(behaviour_cards.deal, [model.id for model in ready(draft, side)], Dealing(), _show)


def _show(draft: Draft, ids: Sequence[str], card: BehaviourCard, dealing: Dealing) -> None:
    models = [draft.figures[name] for name in ids]
    notes = ["One that is waiting enters first, for 1 AP."] * any(model.entry for model in models)
    notes += ["After each action, start again from line 1, for as long as it has AP."]
    reports.lose_track_of(draft, models)
    if not (held := core.is_two_player(draft) and draft[core.ENEMY_CP]):
        behaviour_cards.carry_out(draft, ids, card, dealing, notes)
        return
    notes += [f"They have {held} CP. One buys an AP for a model that is out of AP, and that could then attack."]
    prompt, spent = "Carry that out. How many CP did it take?", reports.counts("spent", held)
    behaviour_cards.carry_out(draft, ids, card, dealing, notes, prompt, spent, _spend_cp)


def _spend_cp(draft: Draft, spent: Option) -> None:
    counter = cp_counter(draft, draft.setup.info.opponent)
    draft.set(counter, max(0, draft[counter] - int(spent.args[0])))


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
    at_the_exit = (model._replace(at=_way_out(world, model)) for model in world.on_board())
    return [model for model in at_the_exit if model.at and not world.ban(model, "exit")]


@rules.report(reports.EXIT, "{} leaves the board", each=_may_leave)
def _a_model_leaves(draft: Draft, model_id: str) -> None:
    actions_in(draft)["exit"].perform(draft, draft.figures[model_id], "")
