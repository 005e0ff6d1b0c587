"""This module draws the joining link as a QR code."""

from io import BytesIO

import segno
from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QImage, QPainter

_POSTER_SIDE, _CAPTION_HEIGHT = 900, 70


def code_image(link: str, side: int) -> QImage:
    """Return the code, no wider than `side`, in whole pixels so that it stays sharp."""
    code, data = segno.make_qr(link), BytesIO()
    code.save(data, kind="png", scale=max(1, side // int(code.symbol_size()[0])))
    return QImage.fromData(data.getvalue())


def code_poster(link: str) -> bytes:
    """Return a picture of the code with the link written beneath it."""
    code = code_image(link, _POSTER_SIDE)
    poster = QImage(code.width(), code.height() + _CAPTION_HEIGHT, QImage.Format.Format_RGB32)
    poster.fill(Qt.GlobalColor.white)
    font = QFont()
    font.setPixelSize(40)
    font.setPixelSize(int(40 * 0.95 * code.width() / QFontMetrics(font).horizontalAdvance(link)))
    painter = QPainter(poster)
    painter.drawImage(0, 0, code)
    painter.setFont(font)
    painter.setPen(Qt.GlobalColor.black)
    caption = QRect(0, code.height(), code.width(), _CAPTION_HEIGHT)
    painter.drawText(caption, Qt.AlignmentFlag.AlignHCenter, link)
    painter.end()
    data = QBuffer()
    poster.save(data, "PNG")  # type: ignore[call-overload]
    return bytes(data.data().data())
