"""The upper part of the players' screen: the heading, and the latest roll."""

from math import ceil

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QPainter

from gmscreen.model.players_feed import Heading, Result
from gmscreen.ui import theme
from gmscreen.ui.players.lettering import Word, named_numbers, width_of, write
from gmscreen.ui.widgets.die import paint_die
from gmscreen.wording.words import MARKS

_ROLLERS_A_LINE = 6


def paint_heading(painter: QPainter, place: QRect, heading: Heading) -> None:
    area, size = QRectF(place), min(place.height(), place.width() / 16)
    if heading.turn:
        turn = [Word(f"▶ {heading.turn}", size * 0.7, "accent", True)]
        turn.append(Word(f"   {heading.after}", size * 0.42, "muted"))
    else:
        turn = [Word(heading.title, size * 0.42, "muted")]
    counters = named_numbers(heading.counters, size * 0.5)
    right = area.adjusted(min(width_of(turn) + size, area.width() * 0.6), 0, 0, 0)
    area.setWidth(area.width() - write(painter, right, counters, align=1) - size / 2)
    write(painter, area, turn)


def paint_title(painter: QPainter, place: QRect, title: str, unit: float) -> None:
    """What stands in the roll's place until there is one."""
    write(painter, QRectF(place), [Word(title, unit * 1.1, "muted", True)], align=0.5)


def paint_result(painter: QPainter, place: QRect, result: Result) -> None:
    size = min(place.height() * 0.94, place.width() / 4)
    ink = theme.outcome_ink(result.success)
    title = [
        Word(f"{result.who}  ", size * 0.17, bold=True),
        Word(result.title, size * 0.13, "muted"),
    ]
    is_total = result.success is None and not result.rollers
    outcome = Word(result.outcome, size * (0.5 if is_total else 0.34), ink, True)
    lines = [(title, 0.25), ([outcome], 0.53 if is_total else 0.47)]
    if result.working:
        lines.append(([Word(result.working, size * 0.14)], 0.22))
    rows = ceil(len(result.rollers) / _ROLLERS_A_LINE)
    for line in range(rows):
        across, tall = ceil(len(result.rollers) / rows), min(0.2, 0.32 / rows)
        rollers = result.rollers[line * across : (line + 1) * across]
        lines.append((_marks(rollers, size * tall * 0.72), tall))
    beside = size * 1.1 if result.face else 0
    wide = min(place.width() - beside, max(width_of(words) for words, _ in lines) + 1)
    left = place.left() + (place.width() - wide - beside) / 2
    middle = QRectF(place).center().y()
    if result.face:
        box = QRectF(left, middle - size * 0.46, size * 0.92, size * 0.92)
        paint_die(painter, box, result.sides, result.face)
    top = middle - size * sum(height for _, height in lines) / 2
    for words, height in lines:
        write(painter, QRectF(left + beside, top, wide, size * height), words, 0 if beside else 0.5)
        top += size * height


def _marks(rollers: tuple[tuple[str, bool | None], ...], size: float) -> list[Word]:
    words: list[Word] = []
    for name, success in rollers:
        # A long name must not push the last roller's mark off the screen.
        name = name if len(name) <= 14 else f"{name[:13].rstrip()}…"
        mark = f"{'    ' if words else ''}{MARKS[success]} "
        words += [Word(mark, size, theme.outcome_ink(success), True), Word(name, size)]
    return words
