"""This module builds a tile for each game."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.games.registry import Game
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_plate, paint_runs


class GameTile(PaintedButton):
    """A `brief` one has only its title, and stays pressed."""

    def __init__(self, game: Game, on_click: Callable[[], object], brief: bool = False) -> None:
        super().__init__(on_click)
        self._game, self._brief = game, brief
        self.setCheckable(brief)
        self.setAutoExclusive(brief)
        self.describe(game.title, game.summary)

    def sizeHint(self) -> QSize:
        return QSize(px(196), px(32)) if self._brief else QSize(px(250), px(96))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        if self.isChecked():
            edge = colours.text if self.hasFocus() else colours.accent
            paint_plate(painter, self.rect(), colours.accent, edge)
        else:
            paint_plate(painter, self.rect(), colours.card, colours.line)
            self.paint_plate(painter, flat=True)
        ink: theme.Ink = "on_accent" if self.isChecked() else "text"
        title = Run(self._game.title, ink, 1.05 if self._brief else 1.2, bold=True, serif=True)
        top, width = 0 if self._brief else px(2), self.width() - px(20)
        paint_runs(painter, QRect(px(10), top, width, px(32)), [title])
        if not self._brief:
            painter.setFont(theme.font(0.95))
            painter.setPen(colours.muted)
            beneath = QRect(px(10), px(33), width, self.height() - px(54))
            painter.drawText(beneath, Qt.TextFlag.TextWordWrap, self._game.summary)


class Tiles(QWidget):
    """This has as many equal columns as there is room for."""

    def __init__(self, tiles: Sequence[QWidget], gap: int) -> None:
        super().__init__()
        self._tiles, self._across = tiles, 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(gap))
        self._widest = max(tile.sizeHint().width() for tile in tiles)
        self._arrange(4)

    def minimumSizeHint(self) -> QSize:
        return QSize(self._widest, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        gap = self._grid.spacing()
        self._arrange(max(1, (self.width() + gap) // (self._widest + gap)))

    def _arrange(self, across: int) -> None:
        if across != self._across:
            self._across = across
            for place, tile in enumerate(self._tiles):
                self._grid.addWidget(tile, *divmod(place, across))
