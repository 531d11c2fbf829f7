"""Playing a campaign, and saying where it stands. The terminal and the browser share this."""

from collections.abc import Callable, Mapping
from typing import Any

from opfor.app.storage import campaign_files
from opfor.engine.content import campaigns
from opfor.engine.content.campaigns import Campaign, Played
from opfor.engine.content.mission import Mission, bundled_missions
from opfor.engine.content.paths import changed_at
from opfor.engine.core.trackers import Counter, Flag
from opfor.engine.record.session import Session
from opfor.maps.errors import InputError


def start(name: str, mission: Mission, begin: Callable[[list[str]], Session]) -> Session:
    """Start the campaign's next mission. `begin` takes the settings that the campaign carries, as "NAME=VALUE"."""
    started: list[Session] = []

    def with_the_game(campaign: Campaign) -> Campaign:
        _check_turn(campaign, mission)  # so that a mission out of turn starts no game
        started.append(session := begin([f"{key}={value}" for key, value in campaign.settings(mission).items()]))
        assert session.save
        return campaign.with_next(Played(mission=mission.name, log=campaign_files.log_name(session.save.path)))

    try:
        campaign_files.change(name, with_the_game)
    except BaseException:
        for session in started:
            if session.save:
                session.save.discard()
        raise
    return started[0]


def _check_turn(campaign: Campaign, mission: Mission) -> None:
    if mission not in bundled_missions(campaign.game):
        raise InputError(f"{mission.title} is not part of the {campaign.game.campaign} campaign.")
    campaign.with_next(Played(mission=mission.name))


def record(name: str, mission: Mission, *, won: bool, turns: int | None, values: Mapping[str, str]) -> Campaign:
    def with_the_result(campaign: Campaign) -> Campaign:
        _check_turn(campaign, mission)
        return campaign.with_next(campaigns.by_hand(mission, won=won, turns=turns, values=values))

    return campaign_files.change(name, with_the_result)


def undo(name: str) -> Campaign:
    """Take the last mission off the record. Its log is kept, and `redo` puts it back."""
    return campaign_files.change(name, Campaign.undone)


def redo(name: str) -> Campaign:
    """Put back the mission that was last taken off the record. Starting or recording another ends that chance."""
    return campaign_files.change(name, Campaign.redone)


def standing(campaign: Campaign) -> dict[str, Any]:
    """As `opfor campaign --json` prints it."""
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


def _titled(mission: Mission) -> dict[str, Any]:
    return {"id": mission.id, "title": f"{mission.label}: {mission.title}" if mission.label else mission.title}


def _played(campaign: Campaign, played: Played) -> dict[str, Any]:
    outcomes = campaign.outcomes_of(played)
    return _titled(campaign.mission(played)) | {
        "won": played.won,
        "turns": played.turns,
        "values": played.values,
        "log": played.log,
        "note": _note(campaign.mission(played), played),
        "rewards": [reward for outcome in outcomes for reward in outcome.rewards],
        "consequences": [text for outcome in outcomes for text in outcome.consequences],
    }


def _note(mission: Mission, played: Played) -> str:
    """Why a mission that is under way cannot simply be played on, if it cannot."""
    if played.won is not None:
        return ""
    if played.values:
        return (
            f"Its game ended as a win, but with nothing to show. {campaigns.needed_to_win(mission)} Record its result."
        )
    if not changed_at(campaign_files.log_path(played)):
        return "Its saved game is missing. Put the file back, or take the mission back and start it again."
    return ""


def _choice(campaign: Campaign, mission: Mission) -> dict[str, Any]:
    trackers = [mission.rules.trackers[name] for name in campaigns.reported(mission)]
    return _titled(mission) | {
        "goal": mission.goal,
        "side_mission": bool(mission.spec.side_mission),
        "settings": campaign.settings(mission),
        "keeps_turns": campaigns.keeps_turns(mission),
        "values": [
            {"name": tracker.name, "label": tracker.label, "kind": "switch" if isinstance(tracker, Flag) else "number"}
            | ({"low": tracker.low, "high": tracker.high} if isinstance(tracker, Counter) else {"low": 0, "high": 1})
            for tracker in trackers
        ],
    }
