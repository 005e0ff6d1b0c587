"""This module draws the order of a fight, down the side of the players' screen."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from gmscreen.players.scene import Fight, Fighter, Person
from gmscreen.ui.players.lettering import Word, colour_of, colours, condition_words, width_of, write

MOST_LINES = 16


def lines_shown(fighters: Sequence[Fighter]) -> Sequence[Fighter]:
    """Where the order is too long to read from the table, show it from just before
    the present turn.
    """
    if len(fighters) <= MOST_LINES:
        return fighters
    turn = next((place for place, fighter in enumerate(fighters) if fighter.has_turn), 1)
    return [fighters[(turn - 1 + n) % len(fighters)] for n in range(MOST_LINES)]


def paint_order(
    painter: QPainter, place: QRect, fight: Fight, unit: float, seated: Sequence[Person]
) -> None:
    """Those who are `seated` have their conditions on their cards, where there is more room."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours().panel)
    painter.drawRoundedRect(QRectF(place), unit * 0.2, unit * 0.2)
    area = QRectF(place).adjusted(unit * 0.12, unit * 0.05, -unit * 0.12, -unit * 0.12)
    fighters = lines_shown(fight.fighters)
    top = QRectF(area.left() + unit * 0.15, area.top(), area.width() - unit * 0.3, unit * 0.66)
    title = f"Round {fight.round}" if fight.round else "Turn order"
    write(painter, top, [Word(title, unit * 0.44, "accent", True, serif=True)])
    if more := len(fight.fighters) - len(fighters):
        write(painter, top, [Word(f"and {more} more", unit * 0.26, "muted")], align=1)
    tall = min(unit * 0.66, (area.bottom() - top.bottom()) / len(fighters))
    for index, fighter in enumerate(fighters):
        line = QRectF(area.left(), top.bottom() + index * tall, area.width(), tall)
        told = replace(fighter, conditions=()) if fighter.person in seated else fighter
        _paint_fighter(painter, line, told, min(tall * 0.62, unit * 0.34))


def _paint_fighter(painter: QPainter, line: QRectF, fighter: Fighter, size: float) -> None:
    if fighter.has_turn:
        painter.setPen(QPen(colours().accent, size * 0.09))
        painter.setBrush(colours().raised)
        painter.drawRoundedRect(line.adjusted(1, 1, -1, -1), size * 0.3, size * 0.3)
    _paint_mark(painter, QPointF(line.left() + size * 0.75, line.center().y()), fighter, size * 0.3)
    line = line.adjusted(size * 1.35, 0, -size * 0.4, 0)
    is_foe = fighter.person.colour is None
    health = Word(fighter.health, size * 0.85, "failure" if fighter.is_down else "muted")
    line.setWidth(line.width() - write(painter, line, [health], align=1) - size * 0.3)
    name = [Word(fighter.person.name, size, "muted" if fighter.is_down else "text", not is_foe)]
    if fighter.is_next or fighter.has_acted:
        name.append(Word("  next" if fighter.is_next else "  ✓", size * 0.8, "accent"))
    conditions = condition_words(fighter.conditions, size * 0.8)
    kept = min(width_of(conditions) + size * 0.4, line.width() * 0.55) if conditions else 0
    named = write(painter, line.adjusted(0, 0, -kept, 0), name)
    write(painter, line.adjusted(named + size * 0.4, 0, 0, 0), conditions)


def _paint_mark(painter: QPainter, centre: QPointF, fighter: Fighter, radius: float) -> None:
    """Paint a disc for one of the party and a diamond for a foe, so that colour isn't
    the only sign.
    """
    painter.setPen(Qt.PenStyle.NoPen)
    if fighter.person.colour is not None:
        painter.setBrush(colour_of(fighter.person))
        painter.drawEllipse(centre, radius, radius)
        return
    painter.setBrush(colours().line if fighter.is_down else colours().failure)
    corners = (QPointF(0, -1), QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0))
    painter.drawPolygon(QPolygonF([centre + corner * radius * 1.1 for corner in corners]))
