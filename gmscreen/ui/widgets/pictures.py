"""This module decodes a GM's picture, which may be a very large map."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QImageReader

_MOST_MEGABYTES = 1100
"""Enough for 16,384 pixels square. Only a JPEG can be scaled down without decoding all of it."""


def decoded_picture(reader: QImageReader, largest: QSize) -> QImage | None:
    """Return the picture, scaled down to fit `largest`, or None if it can't be read."""
    # An SVG, whatever its name, could bring in other files.
    if bytes(reader.format().data()).startswith(b"svg"):
        return None
    QImageReader.setAllocationLimit(_MOST_MEGABYTES)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.boundedTo(largest) != size:
        reader.setScaledSize(size.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    return None if image.isNull() else image
