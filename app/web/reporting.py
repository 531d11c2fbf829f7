"""Quick play as the page shows it: behaviour cards, the roster, and the player's reports in groups."""

from collections import Counter
from collections.abc import Sequence

from opfor.app.service import status
from opfor.app.web import replies
from opfor.engine.core import Figure, Option, World
from opfor.engine.core.events import CardDealt
from opfor.engine.core.figures import ACTIVATED, NEUTRAL
from opfor.engine.tactics.reports import KILL, Reports, is_told_apart

_SOMEONE = {"enemy": "an enemy", "mine": "one of yours"}
_MOST_UNGROUPED, _MOST_VERBS = 2, 3


def card(dealt: CardDealt) -> replies.Card:
    return {"title": dealt.title, "lines": dealt.lines, "notes": dealt.notes, "why": dealt.why}


def _allegiance(world: World, figure: Figure) -> replies.Allegiance:
    return "mine" if figure.side == world.setup.info.player else "neutral" if figure.side == NEUTRAL else "enemy"


def _is_one_of_a_kind(world: World, figure: Figure) -> bool:
    """A log that is only being viewed has no mission, and so goes by the names alone."""
    return is_told_apart(world, figure) if world.setup.mission else bool(figure.name)


def _title(world: World, figure: Figure) -> str:
    return world.title(figure if _is_one_of_a_kind(world, figure) else figure._replace(name=""))


def roster(world: World) -> list[replies.Squad]:
    """The figures in play, without the mission's fixtures. Those that the player cannot tell apart share a row."""
    rows: dict[tuple[str, ...], replies.Squad] = {}
    for figure in (figure for figure in world.in_play() if figure.type not in world.setup.info.fixtures):
        title, side = _title(world, figure), _allegiance(world, figure)
        marks = {mark: count for mark, count in figure.marks.items() if mark != ACTIVATED}
        condition = status.condition(world, figure._replace(marks=marks))
        kind = "" if _is_one_of_a_kind(world, figure) else world.kind(figure)
        blank: replies.Squad = {
            "title": title,
            "side": side,
            "type": kind,
            "condition": ", ".join(condition),
            "ids": [],
        }
        rows.setdefault((title, side, *condition), blank)["ids"].append(figure.id)
    return list(rows.values())


def groups(question: Reports, world: World) -> list[replies.ReportGroup]:
    """The reports on offer, with a group for each verb."""
    by_verb: dict[str, list[Option]] = {}
    for option in question.reports:
        by_verb.setdefault(option.do, []).append(option)
    return [_group(verb, options, world) for verb, options in by_verb.items()]


def _group(verb: str, options: Sequence[Option], world: World) -> replies.ReportGroup:
    before, _, after = world.rules.reports[verb].label.partition("{}")
    named = [(_title(world, figure), figure) for figure in world.in_play()]
    sides, counts = {title.lower(): _allegiance(world, f) for title, f in named}, Counter(t.lower() for t, _ in named)
    reports: list[replies.OfferedReport] = []
    for option in options:
        subject = option.label[len(before) : len(option.label) - len(after)] or option.label
        side, count = sides.get(subject.lower()), counts[subject.lower()]
        reports.append({"name": option.name, "label": option.label, "subject": subject, "side": side, "count": count})
    wording = {side: f"{before}{words}{after}…" for side, words in _SOMEONE.items()}
    if all(report["side"] for report in reports):
        label = f"{before}a figure{after}"
    else:
        label = f"{before}something{after}" if after else _how_they_start(options) or before.rstrip()
    return {"isKill": verb == KILL, "label": f"{label}…", "labels": wording, "reports": reports}


def group_of(finish: Option, finishes: Sequence[Option]) -> str:
    """The button that a way to finish shares with others of its verb, if there are many."""
    alike = [other for other in finishes if other.do == finish.do]
    return (_how_they_start(alike) or "Another answer") if len(alike) > _MOST_UNGROUPED else ""


def _how_they_start(options: Sequence[Option]) -> str:
    """The words that some labels share and the verbs that follow, as in "It opens or closes", if those are few."""
    shared = list[str]()
    for words in zip(*(option.label.split() for option in options), strict=False):
        *others, last = dict.fromkeys(words)
        if others:
            are_verbs = len(others) < _MOST_VERBS and all(word.islower() and word.endswith("s") for word in words)
            return " ".join([*shared, f"{', '.join(others)} or {last}"] if shared and are_verbs else shared)
        shared.append(last)
    return " ".join(shared)
