"""This module draws a chip. Its colours are the game's, the same in every theme."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap

from gmscreen.rules.fields import Token
from gmscreen.ui import theme

FACE_AND_INK = {
    "white": ("#f2f0ea", "#1b1b1b"),
    "red": ("#c53229", "#ffffff"),
    "blue": ("#2a63cc", "#ffffff"),
    "green": ("#1b7a45", "#ffffff"),
    "bronze": ("#94591f", "#ffffff"),
    "silver": ("#bfc5cd", "#1b1b1b"),
    "gold": ("#e6b93c", "#1b1b1b"),
}


def paint_chip(painter: QPainter, top_left: QPoint, size: int, token: Token) -> None:
    painter.drawPixmap(top_left, chip_picture(token, size, painter.device().devicePixelRatioF()))


@lru_cache(maxsize=64)
def chip_picture(token: Token, size: int, ratio: float) -> QPixmap:
    face, ink = (QColor(name) for name in FACE_AND_INK[token.colour])
    picture = QPixmap(round(size * ratio), round(size * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    painter, disc = QPainter(picture), QRectF(0.5, 0.5, size - 1, size - 1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(face.darker(150), 1))
    painter.setBrush(face)
    painter.drawEllipse(disc)
    notch, inset = QColor(ink), size * 0.08
    notch.setAlpha(70 if face.lightness() > 127 else 150)
    painter.setPen(QPen(notch, size * 0.1, c=Qt.PenCapStyle.FlatCap))
    for sixth in range(6):
        painter.drawArc(disc.adjusted(inset, inset, -inset, -inset), sixth * 960 + 320, 320)
    worth, font = token.worth, QFont(theme.font(bold=True))
    font.setPixelSize(round(size * (0.4 if len(worth) <= 2 else 0.33)))
    painter.setFont(font)
    painter.setPen(ink)
    painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, worth)
    painter.end()
    return picture
