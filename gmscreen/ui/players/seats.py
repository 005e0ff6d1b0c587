"""The party's cards on the players' screen. Their lengths are in units of a card's own scale."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from gmscreen.model.players_feed import Seat
from gmscreen.rules.fields import Token
from gmscreen.ui import theme
from gmscreen.ui.players.lettering import Word, named_numbers, width_of, write
from gmscreen.ui.widgets import paint_chip

_NARROWEST, _WIDEST = 5.8, 8.5
_PAD, _GAP = 0.24, 0.2
_NAME, _BAR, _CHIPS, _COUNTERS = 0.95, 0.3, 0.82, 0.54
_COUNTERS_A_LINE = 3
_MOST_SEGMENTS = 20


class Seating(NamedTuple):
    unit: float
    places: tuple[QRect, ...]


def _height(seat: Seat) -> float:
    lines = ceil(len(seat.counters) / _COUNTERS_A_LINE)
    parts = _BAR * (seat.full is not None) + _CHIPS * (seat.chips is not None) + _COUNTERS * lines
    return 2 * _PAD + _NAME + parts


def arrange(seats: Sequence[Seat], area: QRectF, largest: float, centred: bool) -> Seating:
    """The fewest rows that make the cards about as large as they can be, at the foot of `area`."""
    if not seats:
        return Seating(0, ())
    count, tall = len(seats), _height(seats[0])

    def unit_with(rows: int) -> float:
        across = area.width() / (ceil(count / rows) * (_NARROWEST + _GAP) - _GAP)
        return min(largest, across, area.height() / (rows * (tall + _GAP) - _GAP))

    best = max(map(unit_with, range(1, count + 1)))
    rows = next(rows for rows in range(1, count + 1) if unit_with(rows) >= best * 0.95)
    unit, columns = unit_with(rows), ceil(count / rows)
    gap, height = unit * _GAP, unit * tall
    width = min(unit * _WIDEST, (area.width() + gap) / columns - gap)
    spare = area.height() - rows * (height + gap) + gap
    top = area.top() + (spare / 2 if centred else spare)
    places = []
    for index in range(count):
        line, column = divmod(index, columns)
        beside = min(columns, count - line * columns)
        left = area.center().x() - (beside * (width + gap) - gap) / 2 + column * (width + gap)
        places.append(QRectF(left, top + line * (height + gap), width, height).toRect())
    return Seating(unit, tuple(places))


def paint_seat(painter: QPainter, place: QRect, seat: Seat, unit: float) -> None:
    colours, edge, pad = theme.colours(), unit * 0.06, unit * _PAD
    painter.setBrush(colours.card)
    painter.setPen(QPen(colours.accent, edge) if seat.has_turn else QPen(colours.line, 1))
    plate = QRectF(place).adjusted(edge / 2, edge / 2, -edge / 2, -edge / 2)
    painter.drawRoundedRect(plate, pad, pad)
    line = QRectF(place.left() + pad * 1.3, place.top() + pad, place.width() - pad * 2.6, 0)

    def take(height: float) -> QRectF:
        line.moveTop(line.bottom())
        line.setHeight(height * unit)
        return QRectF(line)

    top = take(_NAME)
    is_low = seat.luck is not None and seat.full is not None and seat.luck * 2 <= seat.full
    if seat.luck is not None:
        luck = [Word(str(seat.luck), unit * 0.95, "failure" if is_low else "accent", True)]
        if seat.full is None:
            luck.insert(0, Word("Luck ", unit * 0.38, "muted"))
        else:
            luck.append(Word(f" /{seat.full}", unit * 0.38, "muted"))
        top.setWidth(top.width() - write(painter, top, luck, align=1) - pad)
    marker = [Word("▶ ", unit * 0.45, "accent")] if seat.has_turn else []
    write(painter, top, [*marker, Word(seat.name, unit * 0.62, bold=True)])
    if seat.luck is not None and seat.full is not None:
        bar = take(_BAR).adjusted(0, unit * 0.06, 0, -unit * 0.08)
        _paint_bar(painter, bar, seat.luck, seat.full, "failure" if is_low else "accent")
    if seat.chips is not None:
        _paint_chips(painter, take(_CHIPS), seat.chips, unit)
    for first in range(0, len(seat.counters), _COUNTERS_A_LINE):
        counters = seat.counters[first : first + _COUNTERS_A_LINE]
        write(painter, take(_COUNTERS), named_numbers(counters, unit * 0.4))


def _paint_bar(painter: QPainter, bar: QRectF, luck: int, full: int, ink: theme.Ink) -> None:
    colours, gap = theme.colours(), round(bar.height() * 0.35)
    if 0 < full <= _MOST_SEGMENTS:
        step = (bar.width() + gap) / full
        spans = [(n * step, (n + 1) * step - gap, n < luck) for n in range(full)]
    else:
        filled = bar.width() * min(1.0, luck / max(1, full))
        spans = [(0, bar.width(), False), (0, filled, True)]
    painter.setPen(Qt.PenStyle.NoPen)
    for start, end, is_held in spans:
        piece = QRectF(bar.left() + start, bar.top(), end - start, bar.height()).toRect()
        # Luck that is spent is thinner as well as dimmer.
        thinner = 0 if is_held else piece.height() // 3
        colour = colours.ink(ink) if is_held else colours.line
        painter.fillRect(piece.adjusted(0, thinner, 0, -thinner), colour)


def _paint_chips(
    painter: QPainter, line: QRectF, chips: Sequence[tuple[Token, int]], unit: float
) -> None:
    if not chips:
        write(painter, line, [Word("No chips", unit * 0.36, "muted")])
        return
    counts = [Word(f"×{count}" if count > 1 else "", unit * 0.42) for _, count in chips]
    scale = min(1.0, line.width() / (len(chips) * unit * 0.86 + width_of(counts)))
    size, x = max(2, round(unit * 0.7 * scale)), line.left()
    for (token, _), count in zip(chips, counts, strict=True):
        paint_chip(painter, QPoint(round(x), round(line.center().y() - size * 0.45)), size, token)
        x += size * 1.06
        after = QRectF(x, line.top() + size * 0.05, line.width(), line.height())
        x += write(painter, after, [count._replace(size=count.size * scale)]) + size * 0.16
