"""This module draws the party's cards on the players' screen.

Their lengths are in units of a card's own scale.
"""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from gmscreen.players.scene import Luck, Seat
from gmscreen.rules.fields import Token
from gmscreen.ui.players.lettering import (
    Word,
    colour_of,
    colours,
    condition_words,
    conditions_within,
    named_numbers,
    width_of,
    write,
)
from gmscreen.ui.widgets import paint_chip

_NARROWEST, _WIDEST = 5.8, 8.5
_PAD, _GAP = 0.24, 0.2
_NAME, _BAR, _TOKENS, _LINE = 0.95, 0.44, 0.82, 0.58
_COUNTERS_A_LINE = 3
_MOST_SEGMENTS = 20
_MOST_LINES_OF_CONDITIONS = 3


class Lines(NamedTuple):
    """Every card has these heights for the lines beneath its name, so that the cards align."""

    bar: float = 0
    thresholds: float = 0
    health: float = 0
    tokens: float = 0
    counters: float = 0
    conditions: float = 0
    """These lines go beneath their health, and only while some card needs them."""


class Seating(NamedTuple):
    unit: float
    places: tuple[QRect, ...]
    lines: Lines


def _wrapped(seat: Seat, width: float, unit: float) -> list[list[str]]:
    """Return its conditions by lines. The first goes beside its health, and may have none."""
    lines, room = [list[str]()], width - width_of(_health_words(seat, unit))
    for one in seat.conditions:
        is_full = width_of(condition_words((*lines[-1], one), unit * 0.42)) > room
        if is_full and (lines[-1] or not lines[1:]):
            lines, room = [*lines, []], width
        lines[-1].append(one)
    return lines


def _lines(seats: Sequence[Seat]) -> Lines:
    return Lines(
        _BAR if any(seat.luck and not seat.thresholds for seat in seats) else 0,
        _LINE if any(seat.thresholds for seat in seats) else 0,
        _LINE if any(seat.health or seat.tallies or seat.conditions for seat in seats) else 0,
        _TOKENS if any(seat.tokens for seat in seats) else 0,
        _LINE * max(ceil(len(seat.counters) / _COUNTERS_A_LINE) for seat in seats),
    )


def arrange(seats: Sequence[Seat], area: QRectF, largest: float, centred: bool) -> Seating:
    """Use the fewest rows that make the cards about as large as they can be, at the
    foot of `area`.
    """
    if not seats:
        return Seating(0, (), Lines())
    for below in range(_MOST_LINES_OF_CONDITIONS + 1):
        lines = _lines(seats)._replace(conditions=_LINE * below)
        seating = _arranged(seats, lines, area, largest, centred)
        width = seating.places[0].width() - seating.unit * _PAD * 2.6
        if all(len(_wrapped(seat, width, seating.unit)) <= below + 1 for seat in seats):
            break
    return seating


def _arranged(
    seats: Sequence[Seat], lines: Lines, area: QRectF, largest: float, centred: bool
) -> Seating:
    count, tall = len(seats), 2 * _PAD + _NAME + sum(lines)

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
    return Seating(unit, tuple(places), lines)


def paint_seat(painter: QPainter, place: QRect, seat: Seat, seating: Seating) -> None:
    unit, lines, own = seating.unit, seating.lines, colour_of(seat.person)
    edge, pad = unit * 0.06, unit * _PAD
    painter.setBrush(colours().card)
    painter.setPen(QPen(colours().accent, edge) if seat.has_turn else QPen(colours().line, 1))
    plate = QRectF(place).adjusted(edge / 2, edge / 2, -edge / 2, -edge / 2)
    painter.drawRoundedRect(plate, pad, pad)
    line = QRectF(place.left() + pad * 1.3, place.top() + pad, place.width() - pad * 2.6, 0)

    def take(height: float) -> QRectF:
        line.moveTop(line.bottom())
        line.setHeight(height * unit)
        return QRectF(line)

    top, bar = take(_NAME), take(lines.bar)
    if luck := seat.luck:
        label, number = [Word(f"{luck.label} ", unit * 0.36, "muted")], _luck_words(luck, unit)
        if lines.bar:
            bar.setRight(bar.right() - write(painter, bar, label, align=1) - pad)
        else:
            number = label + number
        top.setWidth(top.width() - write(painter, top, number, align=1) - pad)
        if lines.bar and luck.full is not None:
            bar.adjust(0, unit * 0.14, 0, -unit * 0.14)
            _paint_bar(painter, bar, luck.value, luck.full, luck.is_percent, own)
    write(painter, top, [Word(seat.person.name, unit * 0.62, own, bold=True)])
    write(painter, take(lines.thresholds), named_numbers(seat.thresholds, unit * 0.42))
    _paint_standing(painter, take(lines.health), take(lines.conditions), seat, unit)
    held = take(lines.tokens)
    if seat.tokens:
        _paint_tokens(painter, held, seat.tokens, unit)
    for first in range(0, len(seat.counters), _COUNTERS_A_LINE):
        counters = seat.counters[first : first + _COUNTERS_A_LINE]
        write(painter, take(_LINE), named_numbers(counters, unit * 0.42))


def _health_words(seat: Seat, unit: float) -> list[Word]:
    words = [Word(f"{seat.health}   ", unit * 0.44, "failure", True)] if seat.health else []
    for tally, is_good in seat.tallies:
        words.append(Word(f"{tally}  ", unit * 0.52, "success" if is_good else "failure", True))
    return words


def _paint_standing(
    painter: QPainter, line: QRectF, below: QRectF, seat: Seat, unit: float
) -> None:
    """Write their health and conditions. Those that don't fit beside it go on the lines below."""
    health, size, conditions = _health_words(seat, unit), unit * 0.42, seat.conditions
    room = line.width() - width_of(health)
    if not below.height():
        write(painter, line, [*health, *conditions_within(conditions, size, room)])
        return
    beside, *others = _wrapped(seat, line.width(), unit)
    write(painter, line, [*health, *condition_words(beside, size)])
    last = round(below.height() / line.height()) - 1
    rest = [one for words in others[last:] for one in words]
    for place, words in enumerate((*others[:last], rest), 1):
        area = line.translated(0, place * line.height())
        write(painter, area, conditions_within(words, size, line.width()))


def _luck_words(luck: Luck, unit: float) -> list[Word]:
    number = Word(str(luck.value), unit * 0.95, "failure" if luck.is_low else "text", True)
    if luck.full is None or luck.value > luck.full:
        return [number]
    return [number, Word(f" /{luck.full}", unit * 0.38, "muted")]


def _paint_bar(
    painter: QPainter, bar: QRectF, luck: int, full: int, is_percent: bool, ink: QColor
) -> None:
    gap = round(bar.height() * 0.35)
    if not is_percent and luck <= full and 0 < full <= _MOST_SEGMENTS:
        step = (bar.width() + gap) / full
        spans = [(n * step, (n + 1) * step - gap, n < luck) for n in range(full)]
    else:
        # One scale for a percentile game, so that 5 of 5 doesn't look as good as 70 of 70.
        point = bar.width() / max(100, full, luck)
        spans = [(0, bar.width(), False), (0, luck * point, True)]
        base = QRectF(bar.left() + full * point - gap / 2, bar.top(), gap, bar.height())
        painter.fillRect(base.adjusted(0, -gap, 0, gap), colours().muted)
    for start, end, is_held in spans:
        piece = QRectF(bar.left() + start, bar.top(), end - start, bar.height()).toRect()
        # What is spent is thinner as well as dimmer.
        thinner = 0 if is_held else piece.height() // 3
        painter.fillRect(
            piece.adjusted(0, thinner, 0, -thinner), ink if is_held else colours().line
        )


def _paint_tokens(
    painter: QPainter, line: QRectF, tokens: Sequence[tuple[Token, int]], unit: float
) -> None:
    counts = [Word(f"×{count}" if count > 1 else "", unit * 0.42) for _, count in tokens]
    scale = min(1.0, line.width() / (len(tokens) * unit * 0.86 + width_of(counts)))
    size, x = max(2, round(unit * 0.7 * scale)), line.left()
    for (token, _), count in zip(tokens, counts, strict=True):
        paint_chip(painter, QPoint(round(x), round(line.center().y() - size * 0.45)), size, token)
        x += size * 1.06
        after = QRectF(x, line.top() + size * 0.05, line.width(), line.height())
        x += write(painter, after, [count._replace(size=count.size * scale)]) + size * 0.16
