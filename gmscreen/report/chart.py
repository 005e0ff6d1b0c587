"""This module charts everyone's luck through a span of play.

Its rolls and rests, evenly spaced, are the clock.
"""

from bisect import bisect_right
from collections.abc import Container
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.entries import SessionBegan
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.cast import Member, actors, attendance
from gmscreen.play.luck.course import Course, LuckStep, MilestoneKind, Moment
from gmscreen.play.records import Record


class Point(NamedTuple):
    step: float
    value: int
    row: int | None = None
    success: bool | None = None
    """Only a roll against luck has a success."""


class Pause(NamedTuple):
    step: int
    label: str
    kind: MilestoneKind


class Track(Struct, frozen=True):
    who: str
    name: str
    points: tuple[Point, ...]
    """The first point is the start, and each later one is a change or a roll against luck."""

    @property
    def moves(self) -> bool:
        return any(point.value != self.points[0].value for point in self.points)


class Chart(Struct, frozen=True):
    heading: str
    steps: int
    tracks: tuple[Track, ...]
    pauses: tuple[Pause, ...]
    ends: tuple[str, str] = ("", "")
    """It begins and ends at these times of day."""

    @property
    def is_blank(self) -> bool:
        return not any(track.moves for track in self.tracks)

    def without_idle(self) -> "Chart":
        """Leave out those whose luck neither moved nor was rolled against."""
        return replace(self, tracks=tuple(track for track in self.tracks if track.points[1:]))

    def course(self, track: Track) -> str:
        """Return a track in words, for where no picture can go: `13 → 12 (Long rest) → 13`."""
        pauses = [(pause.step, 0, f" ({pause.label})") for pause in self.pauses]
        steps = zip(track.points, track.points[1:], strict=False)
        changes = [(b.step, 1, f" → {b.value}") for a, b in steps if a.value != b.value]
        return str(track.points[0].value) + "".join(w for *_, w in sorted(pauses + changes))


def chart_of(state: State, course: Course, shown: Container[str], span: str) -> Chart | None:
    """Chart the luck of those who are `shown`, and whatever their rule gives the GM."""
    book = rulebook(state)
    if book.luck is None or book.luck_rule is None:
        return None
    strips = [
        (who, state.name(who), book.luck.key)
        for who, key in course.steps
        if key == book.luck.key and who in shown
    ]
    pools = (f for f in book.luck_rule.fields if course.steps.get((GM, f.key), [])[1:])
    strips += [(GM, f"GM's {field.label}", field.key) for field in pools if strips]
    steps = [step for who, _, key in strips for step in course.steps[who, key]]
    # What a new session gives is there from its start, and takes none of the evening.
    starts = {s.at for s in steps if s.row and isinstance(s.row.entry, SessionBegan)}
    moments = sorted({s.at for s in steps} - starts | {m.at for m in course.milestones})
    places = {at: max(0, bisect_right(moments, at) - 1) for at in (*moments, *starts)}
    tracks = tuple(
        Track(who, name, tuple(_point(step, places) for step in course.steps[who, key]))
        for who, name, key in strips
    )
    pauses = tuple(Pause(places[m.at], m.label, m.kind) for m in course.milestones if places[m.at])
    return Chart(f"{book.luck.label} {span}", len(moments), tracks, pauses) if tracks else None


def _point(step: LuckStep, places: dict[Moment, int]) -> Point:
    place = places[step.at] - 0.5 * step.is_found
    return Point(place, step.value, step.row.id if step.row else None, step.success)


def session_chart(record: Record, cast: dict[str, Member], course: Course) -> Chart | None:
    """Chart the PCs who were there, and any NPC whose luck came into it."""
    state = record.closing if rulebook(record.closing).luck else record.opening
    luck = rulebook(state).luck
    there = actors(record).union(attendance(record, cast)[0])
    tested = {
        who for (who, key), own in course.steps.items() if luck and key == luck.key and own[1:]
    }
    shown = {who for who in there & cast.keys() if who in tested or not cast[who].last.npc}
    names = replace(state, characters={who: member.last for who, member in cast.items()})
    chart = chart_of(names, course, shown, "through the evening")
    played = (row.entry for row in record.rows if not row.struck and not row.entry.is_edit)
    times = [f"{e.time:%H:%M}" for e in played if not isinstance(e, SessionBegan)] or [""]
    return chart and replace(chart, ends=(times[0], times[-1]))
