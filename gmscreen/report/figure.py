"""The luck chart as plain shapes, which the page, the HTML file and the Fortune panel all draw.

Each character has a strip of their own: seven lines on one pair of axes can't be told apart in
black and white, least of all when everyone's Luck is 11. All lengths are in ems.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gmscreen.report.chart import Chart, Track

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
"""About the width of a letter; enough to keep labels apart."""
_DOT = 0.26
_LEAST_SPAN = 4


class Path(NamedTuple):
    points: tuple[tuple[float, float], ...]
    ink: Ink
    width: float
    """0 fills it."""
    dashed: bool = False


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    filled: bool


class FigureLabel(NamedTuple):
    x: float
    y: float
    """Of its middle."""
    text: str
    ink: Ink = "soft"
    size: float = 0.85
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    room: float = 0
    """The width at which it is cut short, if any."""


class Figure(NamedTuple):
    width: float
    height: float
    paths: list[Path]
    discs: list[Disc]
    labels: list[FigureLabel]


def chart_height(chart: Chart) -> float:
    return _top(chart) + len(chart.tracks) * (_strip_height(chart) + _GAP) + _FOOT


def figure_of(chart: Chart, width: float) -> Figure:
    return _Drawing(chart, width).figure


def _top(chart: Chart) -> float:
    return _TOP if chart.pauses else _GAP / 2


def _strip_height(chart: Chart) -> float:
    """A small party gets taller strips, unless nobody's Luck moved."""
    moves = any(track.points[1:] for track in chart.tracks)
    return max(2.1, min(3.4, 15 / len(chart.tracks))) if moves else 1.4


class _Drawing:
    def __init__(self, chart: Chart, width: float) -> None:
        self.chart, self.tall = chart, _strip_height(chart)
        self.figure = Figure(width, chart_height(chart), [], [], [])
        longest = max(len(track.name) for track in chart.tracks)
        self.names = min(longest * 0.72 + 0.8, width * 0.24)
        self.left, self.right = self.names + 2.2, width - 2.6
        self.bottom = self.figure.height - _FOOT - _GAP / 2
        # One scale for all, so that a point of Luck is the same drop in every strip.
        self.span = max(_LEAST_SPAN, *(max(_values(t)) - min(_values(t)) for t in chart.tracks))
        # Where rolls crowd, their marks shrink, and then give way to the line.
        spacing = (self.right - self.left) / max(1, *(len(t.dots) for t in chart.tracks))
        self.radius = min(_DOT, spacing / 2.6) if spacing > 0.4 else 0
        for index, track in enumerate(chart.tracks):
            self._strip(track, _top(chart) + index * (self.tall + _GAP))
        self._pauses()
        self._foot()

    def _x(self, step: int) -> float:
        return self.left + (self.right - self.left) * step / self.chart.steps

    def _strip(self, track: Track, top: float) -> None:
        values, base = _values(track), top + self.tall + 0.3
        ceiling = (max(values) + min(values) + self.span) / 2

        def y(value: int) -> float:
            return top + self.tall * (ceiling - value) / self.span

        line = tuple(self._stairs(track, [y(value) for value in values]))
        _, _, paths, discs, labels = self.figure
        paths.append(Path((*line, (self.right, base), (self.left, base)), "wash", 0))
        paths.append(Path(line, "ink", 0.12))
        for dot in track.dots if self.radius else ():
            discs.append(Disc(self._x(dot.step), y(dot.value), self.radius, dot.success))
        middle = top + self.tall / 2
        labels.append(FigureLabel(0, middle, track.name, "ink", 1, bold=True, room=self.names))
        labels.append(FigureLabel(self.left - 0.45, y(values[0]), str(values[0]), anchor="end"))
        labels.append(
            FigureLabel(self.right + 0.45, y(values[-1]), str(values[-1]), "ink", 1, bold=True)
        )
        lowest = min(track.points, key=lambda point: point.value)
        if lowest.value < min(values[0], values[-1]):
            x = self._x(lowest.step) - 0.4
            labels.append(
                FigureLabel(x, y(lowest.value) + 0.4, str(lowest.value), "soft", 0.75, "end")
            )

    def _stairs(self, track: Track, heights: list[float]) -> Iterator[tuple[float, float]]:
        edges = [*(self._x(point.step) for point in track.points), self.right]
        for index, height in enumerate(heights):
            yield edges[index], height
            yield edges[index + 1], height

    def _pauses(self) -> None:
        """Labels, days first, take the lower of two lines with room; else only the rule shows."""
        taken: list[list[tuple[float, float]]] = [[], []]
        for pause in sorted(self.chart.pauses, key=lambda pause: not pause.new_day):
            x, half = self._x(pause.step), len(pause.label) * _LETTER * 0.85 / 2
            middle = min(x, self.figure.width - half)
            free = (all(abs(middle - at) > half + wide for at, wide in line) for line in taken)
            level = next((n for n, is_free in enumerate(free) if is_free), None)
            if level is not None:
                taken[level].append((middle, half + 0.3))
                label = FigureLabel(middle, _TOP - 1.2 - level, pause.label, anchor="middle")
                self.figure.labels.append(label)
            ends = ((x, _TOP - 0.6), (x, self.bottom))
            self.figure.paths.append(Path(ends, "soft", 0.07, dashed=not pause.new_day))

    def _foot(self) -> None:
        y, middle = self.figure.height - _FOOT / 2, (self.left + self.right) / 2
        if self.chart.first_time != self.chart.last_time and self.right - self.left > 19:
            self.figure.labels.append(FigureLabel(self.left, y, self.chart.first_time))
            self.figure.labels.append(
                FigureLabel(self.right, y, self.chart.last_time, anchor="end")
            )
        legend = ((middle - 4.6, "made it", True), (middle + 0.8, "failed", False))
        for x, words, filled in legend if self.figure.discs else ():
            self.figure.discs.append(Disc(x, y, _DOT, filled))
            self.figure.labels.append(FigureLabel(x + 0.6, y, words))


def _values(track: Track) -> list[int]:
    return [point.value for point in track.points]
