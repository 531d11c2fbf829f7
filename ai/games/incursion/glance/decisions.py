"""Words for a side's own decisions, which OpFor makes from the books: its force, bid, entries and battle cards."""

from collections.abc import Callable
from itertools import cycle, islice

from opfor.ai.games.incursion.glance.moves import by_type, facing_along, front_first, steps_to_enemies
from opfor.ai.games.incursion.tactics.side_decisions import able_to_act
from opfor.ai.games.incursion.words import WORDS
from opfor.ai.trees.vocabulary import ACTION, Cannot, Plan, Situation, Target, require
from opfor.ai.trees.words import is_one_of
from opfor.engine.core import Figure, Option, World
from opfor.engine.games.incursion.rules import cards
from opfor.engine.games.incursion.rules.core import GERMANS, hand_of, rival
from opfor.engine.games.incursion.rules.force_questions import Deployment, Force
from opfor.engine.games.incursion.rules.movement import squares_in, steps_to_squares
from opfor.engine.games.incursion.rules.phase.orders import ModelOrders
from opfor.engine.games.incursion.rules.two_player import by_eye
from opfor.engine.games.incursion.rules.two_player.deploying import ZOMBIES
from opfor.engine.games.incursion.rules.two_player.hands import PENDING
from opfor.engine.games.incursion.rules.two_player.mustering import fill_force, muster_of
from opfor.engine.games.incursion.rules.two_player.placing import PLACED, ModelPlacement
from opfor.engine.games.incursion.rules.two_player.turns import FIRST, INTEL_BRIEFING, INTELLIGENCE
from opfor.engine.tactics.commands import END
from opfor.engine.tactics.effects import Effect
from opfor.maps.errors import InputError

_GUNNERY, _BRAWLING, _FOR_ANYONE = (
    {"rof", "gun_bonus", "rerolls"},
    {"melee_dice", "melee_bonus"},
    {"ap", "fortitude", "wards"},
)


def _if_offered(situation: Situation, option: Option) -> list[Plan]:
    try:
        situation.question.check(option)
    except InputError as refusal:
        raise Cannot(str(refusal)) from None
    return [Plan(option)]


@WORDS.action("pick-the-usual", needs_target=False)
def pick_the_usual(situation: Situation, target: Target | None) -> list[Plan]:
    """The default or, with none, the first option."""
    return [Plan(situation.question.default or situation.question.options[0])]


# The force and the bid


@WORDS.action("buy", "figure", "...", needs_target=False)
def buy(situation: Situation, target: Target | None, *kinds: str) -> list[Plan]:
    """Buy what the mission calls for, then these types in turn while they fit, and then the dearest that fit."""
    world, question = situation.world, situation.asked(Force, "no force is being bought")
    force = fill_force(world.data, question.budget, muster_of(world, situation.view.side), kinds)
    return _if_offered(situation, Option("force", tuple(force)))


def _buy(situation: Situation, *kinds: str) -> str:
    world, side = situation.world, situation.view.side
    muster, roster = muster_of(world, side), world.data[f"type.{kinds[0]}.roster"]
    require(muster.rp and roster in (muster.rosters or [roster]), "that is not for sale")
    wanted = [kind for kind in muster.wants if world.data[f"type.{kind}.roster"] == roster]
    first, then = ([world.data[f"type.{kind}.name"] for kind in listed] for listed in (wanted, kinds))
    first = ["three Sturmzombies"] * (side == GERMANS) + first
    start = f"{', '.join(first)}, and then " * bool(first)
    return f"buy {start}these in turn, while the rules allow: {', '.join(then)}. Fill up with the dearest that fit"


@WORDS.action("bid", "number", needs_target=False)
def bid(situation: Situation, target: Target | None, cp: int) -> list[Plan]:
    """Bid so many CP, if it has them."""
    return _if_offered(situation, Option("bid", (str(cp),)))


@WORDS.action("claim-the-first-move", needs_target=False)
def claim_the_first_move(situation: Situation, target: Target | None) -> list[Plan]:
    """Use Allied Intelligence, if it may."""
    return _if_offered(situation, INTELLIGENCE)


# Entries and setting up


def _enter(situation: Situation, count: int, place: str = "") -> list[Plan]:
    world, question = situation.world, situation.question
    if not isinstance(question, Deployment):
        return _if_offered(situation, Option(by_eye.NEAREST, (str(min(count, by_eye.EVERY)), *filter(None, [place]))))
    steps = steps_to_squares(world, world.place(place)) if place else steps_to_enemies(world, situation.view.side)
    ranked = sorted(question.entries, key=lambda entry: min(steps[square] for square in world.place(entry)))
    used = ranked if count >= by_eye.EVERY or question.spread or question.anyone else ranked[:count]
    return _if_offered(situation, Option("deploy", tuple(islice(cycle(used), question.count))))


def _entries_in_words(count: int, aim: str) -> str:
    if count == 1:
        return f"send them all to the entry nearest to {aim}"
    among = "the two entries" if count == 2 else "every entry, starting with the one"
    return f"deal them out in turn to {among} nearest to {aim}"


@WORDS.action("enter-near-enemy", "number", needs_target=False)
def enter_near_enemy(situation: Situation, target: Target | None, count: int) -> list[Plan]:
    """Deal the arrivals out to the 1 or 2 entries nearest to an enemy or, for 3, to them all. Rooms are all used."""
    return _enter(situation, count)


@WORDS.action("enter-near", "place", "number", needs_target=False)
def enter_near(situation: Situation, target: Target | None, place: str, count: int) -> list[Plan]:
    """Like `enter-near-enemy`, for the entries nearest to a place."""
    return _enter(situation, count, place)


@WORDS.action("spread-out", needs_target=False)
def spread_out(situation: Situation, target: Target | None) -> list[Plan]:
    """Leave the models as far apart as they can be, and face each toward the nearest of the enemy's ways in."""
    world, question = situation.world, situation.asked(ModelPlacement, "no model is being set up")
    theirs = muster_of(world, rival(world, situation.view.side))
    steps = steps_to_squares(world, squares_in(world, theirs.entry or theirs.at))
    models = (world.figures[name] for name in question.places if world.figures[name].facing)
    turns = (Option("go", (m.id, m.location, facing_along(world, m.location, steps))) for m in models)
    return [Plan(Option.chain([*turns, PLACED]))]


# Battle cards


def _suits(world: World, effect: Effect, model: Figure) -> bool:
    """True if an effect does something to a model. OpFor does not know who is wounded, so it heals nobody."""
    attacking = _GUNNERY if world.base(model, "rof") else set() if world.base(model, "kaboom") else _BRAWLING
    stats = _FOR_ANYONE | attacking
    return effect["do"] in ("damage", "replace") or effect.get("stat") in stats


def _helps(world: World, effect: Effect, side: str) -> bool:
    """True if an effect that is aimed at no model helps a side."""
    if effect["do"] == "stat":
        whose = side if effect["by"] > 0 else rival(world, side)
        return any(is_one_of(model, effect.get("types", ())) for model in world.on_board(whose))
    if effect["do"] == "change":
        return bool(effect["by"] > 0 or world[FIRST] == side)
    return effect["do"] == "spawn" and side == GERMANS and bool(world[ZOMBIES])


def _uses(situation: Situation) -> list[Option]:
    """The plays that would do some good: cards against the enemy, then lasting ones, and on the dearest model."""
    world, side, ranked = situation.world, situation.view.side, []
    for play in cards.plays(world, side):
        line, model = world.data.under(f"card.{play.args[0]}"), world.figures.get(play.args[-1])
        if not play.args[1:] and any(_helps(world, effect, side) for effect in line["effects"]):
            ranked.append(((True, True, 0, 0.0), play))
        elif model and model.at and model.name and (model.side == side) == (line["aim"] == "own"):
            gap = 0 if world.is_quick else steps_to_enemies(world, model.side)[model.at]
            if any(_suits(world, effect, model) for effect in line["effects"]):
                ranked.append(((model.side == side, line["lasts"] == "turn", -world.base(model, "rp"), gap), play))
    return [play for _, play in sorted(ranked, key=lambda pair: pair[0])]


@WORDS.action("play-one-card", needs_target=False)
def play_one_card(situation: Situation, target: Target | None) -> list[Plan]:
    """Once a turn, play a card against the enemy, or else a lasting one, or else any that helps. It goes on the model
    with the most RP that it does something to, and the nearest to its enemies of those."""
    require(situation.view.memo != situation.world.turn, "it has played a card this turn")
    return [Plan(require(_uses(situation), "no card would help")[0], memo=situation.world.turn)]


@WORDS.action("discard-spare", needs_target=False)
def discard_spare(situation: Situation, target: Target | None) -> list[Plan]:
    """Discard any card but SNAFU, Intel Briefing and those for use against an enemy model. If it has to, discard one
    of those."""
    world, question = situation.world, situation.question
    offered = situation.options(cards.DISCARD)
    kept = [card for card in hand_of(world, situation.view.side) if card in (cards.SNAFU, INTEL_BRIEFING)]
    spare = [o for o in offered if o.args[0] not in kept and world.data[f"card.{o.args[0]}.aim"] != "enemy"]
    return [Plan(require(spare or offered * (len(offered) == len(question.options)), "it keeps its cards")[0])]


@WORDS.action("shield-a-model", needs_target=False)
def shield_a_model(situation: Situation, target: Target | None) -> list[Plan]:
    """Kill a card as the enemy plays it on one of the side's models: with SNAFU, or else with CP."""
    world, pending = situation.world, situation.world[PENDING]
    model = world.figures.get(pending[0][2]) if len(pending) == 1 else None
    require(model and model.name and model.side == situation.view.side, "no card is aimed at one of its models")
    return [Plan(require(situation.options(cards.SNAFU) or situation.options(cards.CANCEL), "it cannot kill it")[0])]


@WORDS.action("play-intel-briefing", needs_target=False)
def play_intel_briefing(situation: Situation, target: Target | None) -> list[Plan]:
    """Play Intel Briefing when the enemy is about to go first."""
    return _if_offered(situation, Option(cards.PLAY, (INTEL_BRIEFING,)))


@WORDS.action("next-model", needs_target=False)
def next_model(situation: Situation, target: Target | None) -> list[Plan]:
    """Activate the next model, `by-type` and then `front-first`, or end the phase."""
    view, question = situation.view, situation.question

    def rank(model: Figure) -> tuple[object, ...]:
        return by_type(its := Situation(view, question, model)), front_first(its)

    able = able_to_act(view.world, view.side) if isinstance(question, ModelOrders) else []
    return [Plan(Option("activate", (min(able, key=rank).id,)) if able else END)]


_SENTENCES: dict[str, str | Callable[..., str]] = {
    "pick-the-usual": "do nothing more, or take the first thing on offer",
    "buy": _buy,
    "bid": "bid {} CP",
    "claim-the-first-move": "use Allied Intelligence, if it may",
    "enter-near-enemy": lambda _, count: _entries_in_words(count, "an enemy"),
    "enter-near": lambda _, place, count: _entries_in_words(count, "{0}"),
    "spread-out": "stand the models as far apart as they can be, each facing the nearest of the enemy's ways in",
    "play-one-card": "play one card: one against an enemy model, or else a lasting one, or else any that helps. It "
    "goes on the model with the most RP that it does something to, and the nearest to its enemies of those",
    "discard-spare": "discard any card but SNAFU, Intel Briefing and those for use against an enemy model",
    "shield-a-model": "kill a card as it is played on one of its models, but for a Sturmzombie: by SNAFU, or else CP",
    "play-intel-briefing": "play Intel Briefing, if the enemy is about to go first",
    "next-model": "let each model act by its card",
}
for _name, _sentence in _SENTENCES.items():
    WORDS.on_card(ACTION, _name, _sentence, by_the_books=True)
