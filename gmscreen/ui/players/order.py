"""This module draws the order of a fight, down the side of the players' screen."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from gmscreen.campaign.fights.state import DEAD, is_called
from gmscreen.players.scene import Fight, Fighter, Person
from gmscreen.text import unnumbered
from gmscreen.ui.players.lettering import Word, colour_of, colours, condition_words, width_of, write

MOST_LINES = 16
_LOWER_LINE = 0.6
"""A line of conditions has this share of the name's height."""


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
    told = [_beside_a_card(f) if f.person in seated else f for f in fighters]
    room, y = area.bottom() - top.bottom(), top.bottom()
    size = min(room / len(told) * 0.62, unit * 0.34)
    below = [lines_below(fighter, area.width(), size) for fighter in told]
    tall = min(unit * 0.66, room / sum(1 + _LOWER_LINE * len(lines) for lines in below))
    for fighter, lines in zip(told, below, strict=True):
        line = QRectF(area.left(), y, area.width(), tall)
        _paint_fighter(painter, line, fighter, min(tall * 0.62, size), lines)
        y += tall * (1 + _LOWER_LINE * len(lines))


def _beside_a_card(fighter: Fighter) -> Fighter:
    """Keep only Dead, without which they would look better off than when they were down."""
    return replace(fighter, conditions=tuple(c for c in fighter.conditions if is_called(c, DEAD)))


def lines_below(fighter: Fighter, width: float, size: float) -> list[list[str]]:
    """Return the conditions in lines of their own, if they would crowd the name."""
    room, small = width - size * 1.75, size * 0.8
    beside = (*_name(fighter, size), *condition_words(fighter.conditions, small))
    if width_of((*beside, Word(fighter.health, size * 0.85))) + size * 0.7 <= room:
        return []
    lines: list[list[str]] = []
    for condition in fighter.conditions:
        if not lines or width_of(condition_words((*lines[-1], condition), small)) > room:
            lines.append([])
        lines[-1].append(condition)
    return lines


def _name(fighter: Fighter, size: float) -> list[Word]:
    is_foe = fighter.person.colour is None
    name = [Word(fighter.person.name, size, "muted" if fighter.is_down else "text", not is_foe)]
    if fighter.is_next or fighter.has_acted:
        name.append(Word("  next" if fighter.is_next else "  ✓", size * 0.8, "accent"))
    return name


def _paint_fighter(
    painter: QPainter, line: QRectF, fighter: Fighter, size: float, below: list[list[str]]
) -> None:
    lower = line.height() * _LOWER_LINE
    if fighter.has_turn:
        painter.setPen(QPen(colours().accent, size * 0.09))
        painter.setBrush(colours().raised)
        whole = line.adjusted(1, 1, -1, lower * len(below) - 1)
        painter.drawRoundedRect(whole, size * 0.3, size * 0.3)
    _paint_mark(painter, QPointF(line.left() + size * 0.75, line.center().y()), fighter, size * 0.3)
    line = line.adjusted(size * 1.35, 0, -size * 0.4, 0)
    for number, conditions in enumerate(below, 1):
        write(painter, line.translated(0, lower * number), condition_words(conditions, size * 0.8))
    health = Word(fighter.health, size * 0.85, "failure" if fighter.is_down else "muted")
    line.setWidth(line.width() - write(painter, line, [health], align=1) - size * 0.3)
    name, *sign = _name(fighter, size)
    name = keeping_its_number(name, line.width() - width_of(sign))
    line.setLeft(line.left() + write(painter, line, [name, *sign]) + size * 0.4)
    write(painter, line, condition_words(() if below else fighter.conditions, size * 0.8))


def keeping_its_number(name: Word, room: float) -> Word:
    """Shrink a long name a little, and then cut its words, but never the 2 of Goblin 2."""
    if name.width() <= room:
        return name
    name = name._replace(size=name.size * max(0.8, room / name.width() - 0.02))
    kind = unnumbered(name.text)
    number = name._replace(text=name.text.removeprefix(kind))
    cut = name.font()[1].elidedText(kind, Qt.TextElideMode.ElideRight, room - number.width())
    return name._replace(text=cut + number.text)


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
