"""This module builds what the window shows while no campaign is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gmscreen.campaign.state import Settings, State
from gmscreen.games.registry import GAMES, rulebook, with_game
from gmscreen.ui import theme
from gmscreen.ui.campaign.game_tiles import GameTile, Tiles
from gmscreen.ui.theme import icon_path, px
from gmscreen.ui.widgets import Button, Label, QuietButton, column, paint_chip, row, scrolling
from gmscreen.ui.widgets.die import paint_die
from gmscreen.ui.widgets.painted import paint_plate

_PROMISE = "The party's luck, the dice and the log, for a game at a real table."


class Welcome(QWidget):
    """`new` and `try_sample` are given a game's name."""

    def __init__(
        self,
        new: Callable[[str], object],
        try_sample: Callable[[str], object],
        choose: Callable[[], object],
    ) -> None:
        super().__init__()
        first, *others = GAMES
        tiles = []
        for name in others:
            called = f"Try a sample of {GAMES[name].title}"
            sample = QuietButton("Try a sample", partial(try_sample, name), name=called)
            sample.ink = "accent"
            tiles.append(GameTile(GAMES[name], partial(new, name)))
            tiles[-1].setLayout(column(None, row(None, sample), margin=3))
        crest = QLabel()
        crest.setPixmap(QIcon(icon_path("gmscreen")).pixmap(px(52)))
        title = column(Label("GM Screen", size=2, bold=True, serif=True), gap=0)
        title.addWidget(Label(_PROMISE, "muted", 1.05, wrap=True))
        top = row(crest, title, Button("Open a campaign…", choose), gap=14)
        top.setStretchFactor(title, 1)
        lines = column(
            top,
            _FirstTile(first, partial(new, first), partial(try_sample, first)),
            Label("Or play another game", "muted", 1.05),
            Tiles(tiles, gap=8),
            gap=14,
        )
        middle, page = QWidget(), QWidget()
        middle.setLayout(lines)
        middle.setMaximumWidth(px(1100))
        across = row(None, margin=12)
        across.addWidget(middle, 100)
        across.addStretch(1)
        page.setLayout(column(None, across, None))
        self.setLayout(column(scrolling(page)))


class _FirstTile(QWidget):
    def __init__(
        self, name: str, new: Callable[[], object], try_sample: Callable[[], object]
    ) -> None:
        super().__init__()
        game, self._new = GAMES[name], new
        start = Button("Start a campaign…", new, role="primary", name=game.title)
        sample = Button("Try a sample", try_sample, name=f"Try a sample of {game.title}")
        words = column(
            Label(game.title, size=2.1, bold=True, serif=True, wrap=True),
            Label(game.summary, size=1.1, wrap=True),
            row(start, sample, None, gap=8),
            gap=8,
        )
        layout = row(words, _Pieces(name), gap=20, margin=20)
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._new()

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_plate(QPainter(self), self.rect(), theme.colours().card, theme.colours().accent)


class _Pieces(QWidget):
    """This is a picture of what the game is played with: two dice, and its first few chips."""

    def __init__(self, game: str) -> None:
        super().__init__()
        fields = rulebook(State(with_game(Settings(""), game))).fields
        self._tokens = [field.token for field in fields if field.token][:3]
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(px(340), px(104))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, size = QPainter(self), self.width() * 0.29
        top, chip = (self.height() - size) / 2, round(size * 0.5)
        for place, (sides, face) in enumerate(((20, "7"), (12, "11"))):
            paint_die(painter, QRectF(place * size, top, size, size), sides, face)
        for place, token in enumerate(self._tokens):
            left = round(size * 2.1 + place * chip * 0.82)
            paint_chip(painter, QPoint(left, (self.height() - chip) // 2), chip, token)
