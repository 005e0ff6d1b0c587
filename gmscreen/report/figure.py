"""This module builds the luck chart as plain shapes, which the page, the HTML file and History all
draw.

Each character has a strip of their own: seven lines on one pair of axes can't be told apart in
black and white, least of all when everyone's Luck is 11. All lengths are in ems.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from gmscreen.report.chart import Chart, Point, Track

Ink = Literal["ink", "soft", "faint", "wash", "paper"]
PAPER_INKS: dict[Ink, str] = {
    "ink": "#000000",
    "soft": "#484848",
    "faint": "#b4b4b4",
    "wash": "#ebebeb",
    "paper": "#ffffff",
}

_TOP, _GAP, _FOOT = 2.7, 1.0, 1.9
_LETTER = 0.56
"""A letter is about this wide, which is exact enough to keep labels apart."""
_DOT = 0.26
_LEAST_SPAN = 4
_RULE_ROOM = 1.6
_COLUMNS = 240
_RANKS = ("session", "adventure", "long", "day", "short")
"""Those that come first are the first to be labelled."""


class Path(NamedTuple):
    points: tuple[tuple[float, float], ...]
    ink: Ink
    width: float
    """A path of no width is filled."""
    dashed: bool = False
    who: str | None = None
    """A screen may draw it in this character's colour."""


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    filled: bool


class FigureLabel(NamedTuple):
    x: float
    y: float
    text: str
    ink: Ink = "soft"
    size: float = 0.85
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    room: float = 0
    """A label is cut short at this width, unless that is 0."""


class Spot(NamedTuple):
    """A spot is a place in the figure that stands for a row of the log."""

    x: float
    y: float
    row: int


class ChartFigure(NamedTuple):
    width: float
    height: float
    paths: list[Path]
    discs: list[Disc]
    labels: list[FigureLabel]
    spots: list[Spot]


def chart_height(chart: Chart) -> float:
    return _top(chart) + len(chart.tracks) * (_strip_height(chart) + _GAP) + _FOOT


def figure_of(chart: Chart, width: float) -> ChartFigure:
    return _Drawing(chart, width).figure


def _top(chart: Chart) -> float:
    return _TOP if chart.pauses else _GAP / 2


def _strip_height(chart: Chart) -> float:
    """A small party gets taller strips."""
    return max(2.1, min(3.4, 15 / len(chart.tracks)))


class _Drawing:
    def __init__(self, chart: Chart, width: float) -> None:
        self.chart, self.tall = chart, _strip_height(chart)
        self.figure = ChartFigure(width, chart_height(chart), [], [], [], [])
        longest = max(len(track.name) for track in chart.tracks)
        self.names = min(longest * 0.72 + 0.8, width * 0.24)
        self.left, self.right = self.names + 2.2, width - 2.6
        self.bottom = self.figure.height - _FOOT - _GAP / 2
        # One scale for all, so that a point of Luck is the same drop in every strip.
        self.span = max(_LEAST_SPAN, *(max(_values(t)) - min(_values(t)) for t in chart.tracks))
        self.is_crowded = len(chart.pauses) * _RULE_ROOM > self.right - self.left
        # Where rolls crowd, their marks shrink, and then give way to the line.
        spacing = (self.right - self.left) / max(1, *(len(t.points) for t in chart.tracks))
        self.radius = min(_DOT, spacing / 2.6) if spacing > 0.4 and not self.is_crowded else 0
        for index, track in enumerate(chart.tracks):
            self._strip(track, _top(chart) + index * (self.tall + _GAP))
        self._pauses()
        self._foot()

    def _x(self, step: float) -> float:
        return self.left + (self.right - self.left) * step / self.chart.steps

    def _strip(self, track: Track, top: float) -> None:
        points, base = _thinned(track.points, self.chart.steps), top + self.tall + 0.3
        values = [point.value for point in points]
        # A line lies midway up its strip, except that 0 is never drawn above the foot.
        ceiling = max((max(values) + min(values) + self.span) / 2, min(0, *values) + self.span)

        def y(value: int) -> float:
            return top + self.tall * (ceiling - value) / self.span

        line = tuple(self._stairs(points, [y(value) for value in values]))
        _, _, paths, discs, labels, spots = self.figure
        paths.append(Path((*line, (self.right, base), (line[0][0], base)), "wash", 0))
        paths.append(Path(line, "ink", 0.12 if self.radius else 0.08, who=track.who))
        for point in points:
            place = self._x(point.step), y(point.value)
            if point.row is not None:
                spots.append(Spot(*place, point.row))
            if point.success is not None and self.radius:
                discs.append(Disc(*place, self.radius, point.success))
        middle = top + self.tall / 2
        labels.append(FigureLabel(0, middle, track.name, "ink", 1, bold=True, room=self.names))
        labels.append(FigureLabel(self.left - 0.45, y(values[0]), str(values[0]), anchor="end"))
        labels.append(
            FigureLabel(self.right + 0.45, y(values[-1]), str(values[-1]), "ink", 1, bold=True)
        )
        lowest = min(points, key=lambda point: point.value)
        if lowest.value < min(values[0], values[-1]) and self.radius:
            x = self._x(lowest.step) - 0.4
            labels.append(
                FigureLabel(x, y(lowest.value) + 0.4, str(lowest.value), "soft", 0.75, "end")
            )

    def _stairs(
        self, points: Sequence[Point], heights: list[float]
    ) -> Iterator[tuple[float, float]]:
        edges = [*(self._x(point.step) for point in points), self.right]
        for index, height in enumerate(heights):
            yield edges[index], height
            yield edges[index + 1], height

    def _pauses(self) -> None:
        """Draw and label the rests and sessions. Where they crowd, rests get only a tick."""
        taken: list[list[tuple[float, float]]] = [[], []]
        is_crowded = self.is_crowded
        drawn: set[tuple[bool, int]] = set()
        for pause in sorted(self.chart.pauses, key=lambda pause: _RANKS.index(pause.kind)):
            x, is_rest = self._x(pause.step), pause.kind in ("short", "long")
            is_tick = is_crowded and pause.kind != "session"
            if (place := (is_tick, round(x / 0.35))) in drawn or (
                is_crowded and pause.kind == "day"
            ):
                continue
            drawn.add(place)
            words = pause.label.removeprefix("Session ") if is_crowded else pause.label
            half = len(words) * _LETTER * 0.85 / 2
            middle = min(x, self.figure.width - half)
            free = (all(abs(middle - at) > half + wide for at, wide in line) for line in taken)
            level = next((n for n, is_free in enumerate(free) if is_free), None)
            if level is not None and not is_tick:
                taken[level].append((middle, half + 0.3))
                label = FigureLabel(middle, _TOP - 1.2 - level, words, anchor="middle")
                self.figure.labels.append(label)
            ends = ((x, self.bottom), (x, self.bottom + 0.45 if is_tick else _TOP - 0.6))
            self.figure.paths.append(
                Path(
                    ends,
                    "faint" if is_crowded and not is_tick else "soft",
                    0.07,
                    dashed=is_rest and not is_tick,
                )
            )
        if is_crowded:
            y = self.figure.height - _FOOT / 2 + 0.25
            self.figure.labels.append(
                FigureLabel(self.left, y, "Lines are sessions, and ticks are rests.")
            )

    def _foot(self) -> None:
        y, middle = self.figure.height - _FOOT / 2, (self.left + self.right) / 2
        first, last = self.chart.ends
        if first != last and not self.is_crowded and self.right - self.left > 19:
            self.figure.labels.append(FigureLabel(self.left, y, first))
            self.figure.labels.append(FigureLabel(self.right, y, last, anchor="end"))
        legend = ((middle - 4.6, "made it", True), (middle + 0.8, "failed", False))
        for x, words, filled in legend if self.figure.discs else ():
            self.figure.discs.append(Disc(x, y, _DOT, filled))
            self.figure.labels.append(FigureLabel(x + 0.6, y, words))


def _values(track: Track) -> list[int]:
    return [point.value for point in track.points]


def _thinned(points: Sequence[Point], steps: int) -> Sequence[Point]:
    """Of more points than can be drawn, keep each column's highest, lowest and last."""
    if len(points) <= _COLUMNS:
        return points
    kept = {points[0]}
    for _, column in groupby(points, lambda point: point.step * _COLUMNS // steps):
        by_value = sorted(column, key=lambda point: point.value)
        kept |= {by_value[0], by_value[-1], max(by_value, key=lambda point: point.step)}
    return sorted(kept, key=lambda point: point.step)
