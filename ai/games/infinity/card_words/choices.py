"""The cards' lines for an ARO, for deployment, and for a side's other choices."""

from opfor.ai.games.infinity import by_eye, deploying, threats
from opfor.ai.games.infinity.card_words.naming import (
    in_a_list,
)
from opfor.ai.games.infinity.words import WORDS, evaluator_of
from opfor.ai.trees.vocabulary import ACTION, Plan, Situation, Target, require
from opfor.engine.games.infinity.rules import core, deployment, orders
from opfor.engine.games.infinity.rules.deployment import Deployment
from opfor.engine.games.infinity.rules.orders import DODGE, SHOOT, STRIKE

_WORTH_AN_ARO = 8
_PROGRAMS = "Trinity", "Oblivion", "Carbonite", "Spotlight"


def _aro(situation: Situation, *verbs: str) -> list[Plan]:
    return [Plan(require(situation.options(*verbs), "it cannot")[0])]


@WORDS.action("strike-back", needs_target=False)
def strike_back(situation: Situation, target: Target | None) -> list[Plan]:
    """In base contact, make a CC Attack as the ARO."""
    return _aro(situation, STRIKE)


@WORDS.action("shoot-back", needs_target=False)
def shoot_back(situation: Situation, target: Target | None) -> list[Plan]:
    """Shoot as the ARO, with a template or on an 8 or better."""
    world, reactor, plans = situation.world, situation.figure, _aro(situation, SHOOT)
    shots = by_eye.attempts_at(world, reactor, SHOOT, orders.current(world).figure)
    require(
        any(shot.automatic or shot.burst * shot.need >= _WORTH_AN_ARO for shot in shots),
        "it would need too low a number",
    )
    return plans


def _shoot_back_in_words(situation: Situation) -> str:
    own = core.profile(situation.world, situation.figure)
    require(own.ranged, "it has no gun")
    if own["total_reaction"] or own["neurocinetics"]:
        return "if it sees the active trooper, shoot with its whole Burst"
    return f"if it has a template in reach, or a shot that needs {_WORTH_AN_ARO} or more, shoot"


@WORDS.action("stay-hidden", needs_target=False)
def stay_hidden(situation: Situation, target: Target | None) -> list[Plan]:
    """Declare no ARO."""
    return _aro(situation, orders.NOTHING)


@WORDS.action("hack-back", needs_target=False)
def hack_back(situation: Situation, target: Target | None) -> list[Plan]:
    """As the ARO, run Trinity, Oblivion, Carbonite or Spotlight: the first that it can."""
    hacks = require(situation.options(orders.HACK), "it cannot")
    return [Plan(next((o for name in _PROGRAMS for o in hacks if name.lower() in o.args), hacks[0]))]


def _hack_back_in_words(situation: Situation) -> str:
    world = situation.world
    require(not world.figures or core.profile(world, situation.figure).programs, "it is no Hacker")
    return f"if it can hack the active trooper, run the first that it can of {', '.join(_PROGRAMS)}"


@WORDS.action("dodge", needs_target=False)
def dodge(situation: Situation, target: Target | None) -> list[Plan]:
    """As the ARO, Discover a Marker, or else Dodge."""
    return _aro(situation, orders.DISCOVER, DODGE)


@WORDS.action("keep-it-simple", needs_target=False)
def keep_it_simple(situation: Situation, target: Target | None) -> list[Plan]:
    """Hold nobody back."""
    require(situation.question.key.startswith(deployment.HOLD_BACK), "that is not the question")
    return [Plan(require(situation.question.default, "it must choose"))]


@WORDS.action("take-up-positions", needs_target=False)
def take_up_positions(situation: Situation, target: Target | None) -> list[Plan]:
    """Deploy long guns in cover with a view of the middle, and the rest out of sight."""
    team = situation.asked(Deployment, "nobody is to deploy").team
    return [Plan(deploying.deploy(evaluator_of(situation), team, situation.view.random))]


def _positions_in_words(situation: Situation) -> str:
    world = situation.world
    sentries = [trooper for trooper in world.in_play(situation.view.side) if threats.is_a_sentry(world, trooper)]
    who = (
        in_a_list(situation, sentries, "each of", "each sniper, and each trooper with Total Reaction,")
        if sentries or not world.figures
        else ""
    )
    first = f"put {who} in cover, with a view of the middle of the table. Then " * bool(who)
    where = "Specialists toward their tasks, and Infiltrators well forward"
    teams = deploying.fireteams_for(world, situation.view.side) if world.figures else []
    linked = "".join(f". Keep {in_a_list(situation, team, 'the Fireteam of', '')} together" for team in teams)
    linked = linked if world.figures else ". Keep the members of its two best Fireteams together"
    return f"{first}put the rest where your Deployment Zone cannot see them, 3 inches apart: {where}{linked}"


WORDS.on_card(ACTION, "strike-back", "if it is in base contact, attack in close combat")
WORDS.on_card(ACTION, "stay-hidden", "it stays a Marker, and does nothing", final=True)
WORDS.on_card(ACTION, "hack-back", _hack_back_in_words)
WORDS.on_card(ACTION, "shoot-back", _shoot_back_in_words)
WORDS.on_card(ACTION, "dodge", "Discover a Marker, or else Dodge, and move 2 inches out of sight if it can")
WORDS.on_card(ACTION, "take-up-positions", _positions_in_words, final=True)
for _name, _sentence in {
    "pick-for-the-mission": "make its toughest trooper the DataTracker, and show a sabotage as soon as it can",
    "keep-it-simple": "hold nobody back",
    "form-its-fireteams": "form the Fireteams that deployed together",
    "pick-the-first": "play first, and name the first trooper on its list that qualifies",
}.items():
    WORDS.on_card(ACTION, _name, _sentence, by_the_books=True)
