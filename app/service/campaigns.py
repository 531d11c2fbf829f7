"""Playing a campaign, and saying where it stands."""

from collections.abc import Callable, Iterator
from typing import Any

from opfor.app.service.game_in_play import GameInPlay
from opfor.app.storage import campaign_files
from opfor.app.storage.disk import editing
from opfor.engine.content.campaigns import Campaign, Played, keeps_turns, needed_to_win, outcome_trackers
from opfor.engine.content.catalogue import full_title
from opfor.engine.content.mission import Mission
from opfor.engine.content.paths import changed_at
from opfor.engine.core.trackers import Counter, Flag
from opfor.maps.errors import InputError


def readable(on_error: Callable[[InputError], None] = lambda _: None) -> Iterator[Campaign]:
    """The owner's campaigns that can be read, the latest first."""
    for name in campaign_files.names():
        try:
            yield campaign_files.load(name)
        except InputError as error:
            on_error(error)


def start_mission(
    name: str, mission: Mission, begin: Callable[[list[str]], GameInPlay], seen: str | None = None
) -> GameInPlay:
    """Start the campaign's next mission. `begin` takes the settings that the campaign carries, as "NAME=VALUE"."""
    with editing():
        campaign = campaign_files.load(name)
        campaign.check_next(mission)
        campaign.check_version(seen)
        game = begin([f"{key}={value}" for key, value in campaign.settings(mission).items()])
        try:
            played = Played(mission=mission.name, log=campaign_files.log_name(game.path))
            campaign_files.change(name, lambda campaign: campaign.with_next(played))
        except BaseException:
            game.discard()
            raise
    return game


def standing(campaign: Campaign) -> dict[str, Any]:
    """Where a campaign stands, as `opfor campaign --json` prints it."""
    return {
        "name": campaign.name,
        "game": campaign.game.id,
        "title": campaign.game.campaign,
        "turn": campaign.game.terms.turn,
        "complete": campaign.is_complete,
        "played": [_played(campaign, played) for played in campaign.played],
        "taken_back": [_played(campaign, played) for played in campaign.taken_back],
        "rewards": dict(campaign.rewards),
        "next": [_choice(campaign, mission) for mission in campaign.choices],
    }


def _played(campaign: Campaign, played: Played) -> dict[str, Any]:
    mission, outcomes = campaign.mission(played), campaign.outcomes_of(played)
    return {
        "id": mission.id,
        "title": full_title(mission),
        "won": played.won,
        "turns": played.turns,
        "values": played.values,
        "log": played.log,
        "note": _note(mission, played),
        "rewards": [reward for outcome in outcomes for reward in outcome.rewards],
        "consequences": [text for outcome in outcomes for text in outcome.consequences],
    }


def _note(mission: Mission, played: Played) -> str:
    """Why a mission that is under way cannot simply be played on, if it cannot."""
    if played.won is not None:
        return ""
    if played.values:
        return f"Its game ended as a win, but with nothing to show. {needed_to_win(mission)} Record its result."
    if not changed_at(campaign_files.log_path(played)):
        return "Its saved game is missing. Put the file back, or take the mission back and start it again."
    return ""


def _choice(campaign: Campaign, mission: Mission) -> dict[str, Any]:
    trackers = [mission.rules.trackers[name] for name in outcome_trackers(mission)]
    return {
        "id": mission.id,
        "title": full_title(mission),
        "goal": mission.goal,
        "side_mission": bool(mission.spec.side_mission),
        "settings": campaign.settings(mission),
        "keeps_turns": keeps_turns(mission),
        "values": [
            {"name": tracker.name, "label": tracker.label, "kind": "switch" if isinstance(tracker, Flag) else "number"}
            | ({"low": tracker.low, "high": tracker.high} if isinstance(tracker, Counter) else {"low": 0, "high": 1})
            for tracker in trackers
        ],
    }
