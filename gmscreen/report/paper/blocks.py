"""This module defines measured pieces of a page.

A block is never split, which is what keeps a row on one page.

Lengths are tenths of a point, and fonts are sized in the same unit without hinting, so a page
breaks at the same places on every printer and screen.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from gmscreen.report.direction import fenced
from gmscreen.report.figure import PAPER_INKS, Ink

UNITS_PER_INCH = 720
INKS = {ink: QColor(name) for ink, name in PAPER_INKS.items()}
_SANS = ["Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans Condensed", "DejaVu Sans"]
_SERIF = ["Georgia", "Noto Serif", "DejaVu Serif Condensed", "DejaVu Serif"]


class Style(NamedTuple):
    size: int = 84
    bold: bool = False
    italic: bool = False
    serif: bool = False
    ink: Ink = "ink"
    right: bool = False


BODY = Style()
STRONG = Style(bold=True)
QUIET = Style(76, ink="soft")
NOTE = Style(italic=True, serif=True)
HEADING = Style(125, bold=True, serif=True)
TITLE = Style(230, bold=True, serif=True)


class Block(NamedTuple):
    height: float
    draw: Callable[[QPainter, float, float], None]
    """It is called with the painter and the block's top left corner."""
    keep_with_next: bool = False
    heading: "Block | None" = None
    """This heading is repeated above the block when it is the first on a page."""
    bookmark: str = ""
    """The contents and a PDF's bookmarks lead to the block's page by this name."""


@cache
def font_of(style: Style) -> QFont:
    font = QFont(_SERIF if style.serif else _SANS)
    font.setStyleHint(QFont.StyleHint.Serif if style.serif else QFont.StyleHint.SansSerif)
    font.setPixelSize(style.size)
    font.setBold(style.bold)
    font.setItalic(style.italic)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # A search of the PDF for "first" wouldn't find it written with a ligature.
    font.setFeature(QFont.Tag("liga"), 0)
    return font


@cache
def _option(right: bool, own_direction: bool) -> QTextOption:
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    option = QTextOption(side | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setUseDesignMetrics(True)
    if not own_direction:
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    return option


def gap(height: float) -> Block:
    return Block(height, lambda painter, x, y: None)


NOTHING = gap(0)


def text(words: str, style: Style, width: float, own_direction: bool = False) -> Block:
    """Lay out plain text, wrapped.

    A name or note by itself has its own direction; a sentence hasn't.
    """
    if not words:
        return NOTHING
    layout = QTextLayout(words if own_direction else fenced(words), font_of(style))
    layout.setTextOption(_option(style.right, own_direction))
    layout.setCacheEnabled(True)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        # Baselines keep to one grid, whichever font a script falls back on.
        line.setPosition(QPointF(0, height + style.size - line.ascent()))
        height += style.size * 1.3
    layout.endLayout()
    ink = INKS[style.ink]

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setPen(ink)
        layout.draw(painter, QPointF(x, y))

    return Block(height, draw)


def phrases(words: str, style: Style, width: float, joint: str = ", ") -> Block:
    """Lay out text that wraps between its phrases where it can, so that `Luck 8 → 7`
    stays whole.
    """
    measure = QFontMetricsF(font_of(style)).horizontalAdvance
    if "; " in words and measure(words) > width:
        return stack(*(phrases(part, style, width, joint) for part in words.split("; ")))
    if joint not in words or measure(words) <= width:
        return _phrase(words, style, width)
    *lines, rest = words.split(joint, 1)
    for phrase in rest.split(joint):
        if measure(lines[-1] + joint + phrase + joint) <= width:
            lines[-1] += joint + phrase
        else:
            lines[-1:] = lines[-1] + joint.rstrip(" ·"), phrase
    return stack(*(_phrase(line, style, width) for line in lines))


def _phrase(words: str, style: Style, width: float) -> Block:
    """A phrase too wide for its line breaks before its numbers: `Luck`, then `71 → 61`."""
    head, arrow, after = words.partition(" → ")
    name, _, before = head.rpartition(" ")
    holder, colon, change = words.partition(": ")
    is_too_wide = arrow and QFontMetricsF(font_of(style)).horizontalAdvance(words) > width
    if is_too_wide and colon:
        return stack(text(f"{holder}:", style, width), phrases(change, style, width))
    if is_too_wide and name:
        return stack(text(name, style, width), text(before + arrow + after, style, width))
    return text(words, style, width)


def rule(width: float, ink: Ink = "faint", thickness: float = 4) -> Block:
    return Block(
        thickness, lambda painter, x, y: painter.fillRect(QRectF(x, y, width, thickness), INKS[ink])
    )


def stack(*blocks: Block) -> Block:
    shown = [block for block in blocks if block.height]
    if len(shown) == 1:
        return shown[0]

    def draw(painter: QPainter, x: float, y: float) -> None:
        for block in shown:
            block.draw(painter, x, y)
            y += block.height

    return Block(sum(block.height for block in shown), draw)


def beside(cells: Iterable[tuple[float, Block]]) -> Block:
    """Place each block at its own distance from the left."""
    shown = [(left, block) for left, block in cells if block.height]

    def draw(painter: QPainter, x: float, y: float) -> None:
        for left, block in shown:
            block.draw(painter, x + left, y)

    return Block(max((block.height for _, block in shown), default=0), draw)


def shaded(block: Block, width: float) -> Block:
    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.fillRect(QRectF(x, y, width, block.height), INKS["wash"])
        block.draw(painter, x, y)

    return Block(block.height, draw)


def fitted(build: Callable[[float], Block], width: float, room: float) -> Block:
    """Return what `build` makes for this width, in smaller type if it would be taller
    than `room`.
    """
    block, scale = build(width), 1.0
    while block.height * scale > room:
        scale *= min(0.96, (room / (block.height * scale)) ** 0.5)
        block = build(width / scale)
    return scaled(block, scale)


def scaled(block: Block, scale: float, across: float | None = None) -> Block:
    if scale == 1:
        return block

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.save()
        painter.translate(x, y)
        painter.scale(across or scale, scale)
        block.draw(painter, 0, 0)
        painter.restore()

    return Block(block.height * scale, draw)


def in_bands(blocks: Sequence[Block], lefts: Sequence[float], spacing: float) -> list[Block]:
    """Place the blocks left to right at these distances, and then go on to the next band."""
    starts = range(0, len(blocks), len(lefts))
    return [stack(beside(zip(lefts, blocks[n:], strict=False)), gap(spacing)) for n in starts]


def section_heading(words: str, width: float) -> Block:
    return stack(gap(130), text(words, HEADING, width), gap(50))._replace(keep_with_next=True)


def masthead(above: str, title: str, lines: Iterable[str], width: float) -> Block:
    return stack(
        text(above, Style(105, bold=True, ink="soft"), width),
        gap(10),
        text(title, TITLE, width),
        gap(30),
        *(text(line, Style(92), width) for line in lines),
        gap(70),
        rule(width, "ink", 14),
        gap(14),
        rule(width, "ink"),
    )
