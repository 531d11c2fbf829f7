"""How Flashpoint's words read on a behaviour card, and the words that fit the Movement step on one.

A sentence raises `Cannot` where the books show that its line is not for this enemy, which leaves the line out.
"""

from contextlib import suppress

from opfor.ai.games.flashpoint import words
from opfor.ai.games.flashpoint.words import WORDS as WORDS
from opfor.ai.trees import words as common
from opfor.ai.trees.vocabulary import ACTION, CONDITION, ORDER, TARGET, Cannot, Plan, Situation, Target, require
from opfor.engine.core.gate import uses_own_box
from opfor.engine.games.flashpoint.missions.hot_wired_to_self_destruct import NORTHBOUND
from opfor.engine.games.flashpoint.rules import alarm, core
from opfor.engine.games.flashpoint.rules.attacks import known_preference
from opfor.engine.games.flashpoint.rules.spec import FlashpointSpec
from opfor.engine.tactics.orders import HOLD

_SENTRY = "sentry"
_PICKED = {
    "nearest": "the nearest Operative",
    "most-hurt": "the Operative with the least Health left",
    "least-hurt": "the Operative with the most Health left",
    "on-point": "the On-Point Operative",
    "in-a-crowd": "the zone with the most Operatives, less any other figures,",
}


@WORDS.condition("driving", says=("it is the truck's driver", "it is not the truck's driver"))
def driving(situation: Situation) -> bool:
    """It is the driver whom the mission gives a truck."""
    return "trucker" in situation.figure.marks


@WORDS.target("nearest-to", "place")
def nearest_to(situation: Situation, name: str) -> list[Target]:
    """Of the Operatives that it is aware of, the one nearest to a place in a straight line."""
    world, zones = situation.world, situation.world.place(name)
    return situation.best_targets(
        words.known(situation),
        lambda operative: min(world.board.distance(operative.location, zone) for zone in zones),
        "it knows of no Operative",
    )


@WORDS.action("keep-post", needs_target=False)
def keep_post(situation: Situation, target: Target | None) -> list[Plan]:
    """Hold if it began in a tower, is a guard at its post, or is aware and has a Surprise token."""
    marks = situation.figure.marks
    is_startled = core.SURPRISE in marks and words.aware(situation) and core.CAB not in marks
    require(is_startled or core.POSTED in marks or core.GUARD in marks, "nothing keeps it where it is")
    return [Plan(HOLD)]


@WORDS.action("pursue")
def pursue(situation: Situation, target: Target) -> list[Plan]:
    """If it is aware, `advance`, or hold where it can get no nearer."""
    require(words.aware(situation), "it is unaware")
    return _toward(situation, target)


@WORDS.action("search", needs_target=False)
def search(situation: Situation, target: Target | None) -> list[Plan]:
    """Make for the nearest Investigate token if it is unaware, or else for its next waypoint."""
    with suppress(Cannot):
        require(not words.aware(situation), "it is aware")
        tokens = words.nearest_token(situation, core.INVESTIGATE.name)
        return [plan for token in tokens for plan in _toward(situation, token)]
    return words.advance(situation, words.waypoint(situation)[0])


@WORDS.action("walk-beat", needs_target=False)
def walk_beat(situation: Situation, target: Target | None) -> list[Plan]:
    """If it is the sentry of Mission 14a and is unaware, walk to the other end of its beat."""
    require(_SENTRY in situation.figure.marks and not words.aware(situation), "it is no unaware sentry")
    (end,) = common.place(situation, "sentry-north" if situation.world[NORTHBOUND] else "sentry-south")
    return _toward(situation, end)


def _toward(situation: Situation, target: Target) -> list[Plan]:
    with suppress(Cannot):
        return words.advance(situation, target)
    return [Plan(HOLD, f"It can get no nearer to {target.label}.", whole=True)]


# Sentences


def _is_in_print(situation: Situation) -> bool:
    """True for a card of the printed set, which must serve for a whole game."""
    return not situation.world.figures


def _is_known_aware(situation: Situation) -> bool:
    return core.is_known_aware(situation.world, situation.figure)


def _is_the_sentry(situation: Situation) -> bool:
    return _SENTRY in (situation.figure.id, *situation.figure.marks)


def _must_walk(situation: Situation) -> None:
    enemy = situation.figure
    is_a_guard = enemy.type in core.GUARD_BLIPS and (core.GUARD in enemy.marks or _is_in_print(situation))
    require(not is_a_guard and enemy.type not in (core.TECHNICIAN, core.TURRET), "it does not move")


def _keep_post_reads(situation: Situation) -> str:
    world, enemy = situation.world, situation.figure
    if enemy.type in core.GUARD_BLIPS and _is_in_print(situation):
        return "stay put until it is disturbed, and then act as a Patrol blip"
    _must_walk(situation)
    require(not core.is_blip(enemy) and not world.base(enemy, "overlord"), "it has no post")
    cases = {
        "began in a tower": _is_in_print(situation) and any(m.at == "towers" for m in FlashpointSpec.of(world).force),
        "is a guard that nothing has disturbed": not (world[core.ALARM] or core.starts_alarmed(world)),
        "is aware and has a Surprise token": world.setting("surprise") and alarm.is_unsettled(world),
    }
    return (
        f"if it {', or '.join(require([case for case, may_be in cases.items() if may_be], 'it has no post'))}, stay put"
    )


def _stop_in_range_reads(situation: Situation) -> str:
    _must_walk(situation)
    require(not core.is_blip(situation.figure), "a blip cannot attack")
    aware = "" if _is_known_aware(situation) else " is aware and"
    if not situation.world.setting("stop_in_range"):
        return f"if it{aware} is too close to its target to attack, back off until it can"
    return f"if it{aware} can attack from here or on its way, stop there. If it is too close to attack, back off"


def _advance_reads(situation: Situation) -> str:
    _must_walk(situation)
    return "move toward {target}"


def _close_in_reads(situation: Situation) -> str:
    stops = situation.world.setting("stop_in_range") and not core.is_blip(situation.figure)
    return _advance_reads(situation) + ", and stop once it can attack" * stops


def _pursue_reads(situation: Situation) -> str:
    return "if it is aware, " * (not _is_known_aware(situation)) + _advance_reads(situation)


def _search_reads(situation: Situation) -> str:
    world = situation.world
    _must_walk(situation)
    require(not _is_known_aware(situation) and not _is_the_sentry(situation), "it has somewhere else to go")
    ways = ["toward the nearest Investigate token if it is unaware"] * alarm.tokens_stay_out(world)
    if world.setting("patrols_walk"):
        ways.append("along its patrol route, if your map has one")
    elif uses_own_box(world):
        ways.append("as your core book moves a Patrol")
    return f"move {', or else '.join(require(ways, 'it has nowhere to go'))}"


def _walk_beat_reads(situation: Situation) -> str:
    require(_is_the_sentry(situation) and not _is_known_aware(situation), "it is no unaware sentry")
    if _is_in_print(situation):
        return "if it is unaware, walk south past the gate in an odd round, and back to its start in an even one"
    way = "back north to where it started" if situation.world[NORTHBOUND] else "south, past the front of the gate"
    return f"if it is unaware, walk {way}"


def _driving_reads(situation: Situation) -> str:
    raise Cannot("a mission's script moves its truck, and gives the instruction")


def _attack_reads(situation: Situation) -> str:
    require(not core.is_blip(situation.figure), "a blip cannot attack")
    return "attack {target}"


def _use_reads(situation: Situation, action: str) -> str:
    world = situation.world
    if action == "flip":
        may_have_one = world.setting("surprise") and alarm.is_unsettled(world)
        require(may_have_one and not core.is_blip(situation.figure), "it has no Surprise token")
        require(not world.base(situation.figure, "overlord"), "it has no Surprise token")
        where = "in its zone" if alarm.tokens_stay_out(world) else "on the Escalation Track (report it)"
        return f"flip that, and put an Investigate token {where}"
    if action == "raise-alarm":
        require(not (world[core.ALARM] or core.starts_alarmed(world)), "the alarm is on")
        return f"if it is aware{' of the Covert team' * core.has_two_teams(world)}, it triggers the alarm (report it)"
    if action == "overwatch":
        return "give it an Overwatch token, if it has none"
    return _driving_reads(situation) if action == "escape" else f"take the action '{action}'"


def _give_way_reads(situation: Situation) -> str:
    raise Cannot("shoves are the player's to resolve, by their core book")


def _target_zone_reads(situation: Situation) -> str:
    world, rule = situation.world, situation.world.setting("target_zone")
    if core.has_two_teams(world) and not (world[core.ALARM] or _is_in_print(situation)):
        return _nearest_marked_reads(situation, core.EXPOSED)
    usual = _PICKED.get(rule, "the nearest Operative in its sight")
    if place := FlashpointSpec.of(world).target_with_nobody_in_sight:
        return f"{usual} or, if it sees no Operative, {world.setup.info.place_label(place)}"
    if rule in _PICKED:
        return usual
    if world.base(situation.figure, "overlord"):
        return f"{usual}, or else the nearest"
    last = ", or else the nearest" * _is_known_aware(situation)
    last = last or ", or after the alarm the nearest" * _is_in_print(situation)
    return f"{usual}, or else where one was last seen{last}"


def _nearest_marked_reads(situation: Situation, mark: str) -> str:
    return f"the nearest Operative who is {situation.world.setup.info.marks[mark]}"


def _preferred_reads(situation: Situation) -> str:
    if not (rule := known_preference(situation.world, situation.figure)):
        return "the Operative in its sight and range whom its own card picks, or else the nearest, then the most hurt"
    if rule == "on-point":
        return "the On-Point Operative if in its sight and range, or else the nearest who is, then the most hurt"
    return f"{_PICKED[rule]} in its sight and range. Of equals, the {'most hurt' if rule == 'nearest' else 'nearest'}"


for _name in ("aware", "surprised", "sees-operative", "can-attack"):
    WORDS.on_card(CONDITION, _name)
WORDS.on_card(CONDITION, "driving", by_the_books=True)
WORDS.on_card(TARGET, "target-zone", _target_zone_reads)
WORDS.on_card(TARGET, "nearest-operative", _PICKED["nearest"])
WORDS.on_card(TARGET, "nearest-marked", _nearest_marked_reads)
WORDS.on_card(TARGET, "nearest-to", "the Operative nearest to {}")
WORDS.on_card(TARGET, "nearest-token", "the nearest {} token")
WORDS.on_card(TARGET, "waypoint", "the next waypoint of its patrol route")
WORDS.on_card(TARGET, "nearest-in-range", "the nearest Operative in its sight and range")
WORDS.on_card(TARGET, "preferred", _preferred_reads)
WORDS.on_card(ACTION, "keep-post", _keep_post_reads)
WORDS.on_card(ACTION, "stop-in-range", _stop_in_range_reads)
WORDS.on_card(ACTION, "advance", _advance_reads)
WORDS.on_card(ACTION, "close-in", _close_in_reads)
WORDS.on_card(ACTION, "pursue", _pursue_reads)
WORDS.on_card(ACTION, "search", _search_reads)
WORDS.on_card(ACTION, "walk-beat", _walk_beat_reads)
WORDS.on_card(ACTION, "drive", _driving_reads)
WORDS.on_card(ACTION, "drive-and-get-out", _driving_reads)
WORDS.on_card(ACTION, "attack", _attack_reads, attacks=True)
WORDS.on_card(ACTION, "use", _use_reads)
WORDS.on_card(ACTION, "give-way", _give_way_reads)
WORDS.on_card(ORDER, "nearest-first", "by initiative, then nearest first")
