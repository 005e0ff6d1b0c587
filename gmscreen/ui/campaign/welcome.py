"""What the window shows while no campaign is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QWidget

from gmscreen.games.registry import GAMES
from gmscreen.ui.campaign.game_tiles import GameTile, Tiles
from gmscreen.ui.theme import icon_path, px
from gmscreen.ui.widgets import Button, Label, column, row, scrolling

_PROMISE = "Click rolls, keep your notes and fights at hand, and print the evening's log."


class Welcome(QWidget):
    """`new` and `try_sample` are given a game's name."""

    def __init__(
        self,
        new: Callable[[str], object],
        try_sample: Callable[[str], object],
        choose: Callable[[], object],
    ) -> None:
        super().__init__()
        tiles = []
        for name, game in GAMES.items():
            called = f"Try a sample of {game.title}"
            sample = Button("Try a sample", partial(try_sample, name), called, "link", called)
            tiles.append(QWidget())
            tile = GameTile(game, partial(new, name))
            tiles[-1].setLayout(column(tile, row(sample, None), gap=1))
        crest = QLabel()
        crest.setPixmap(QIcon(icon_path("gmscreen")).pixmap(px(64)))
        title = Label("GM Screen", size=2.4, bold=True, serif=True)
        own = Button("New campaign…", partial(new, ""))
        question = Label("What do you play?", size=1.7, bold=True, serif=True)
        lines = column(
            row(crest, column(title, Label(_PROMISE, "muted", 1.1, wrap=True), gap=0), gap=14),
            row(question, None, own, Button("Open a campaign…", choose)),
            Tiles(tiles, gap=10),
            gap=16,
        )
        middle, page = QWidget(), QWidget()
        middle.setLayout(lines)
        middle.setMaximumWidth(px(1100))
        across = row(None, margin=16)
        across.addWidget(middle, 100)
        across.addStretch(1)
        page.setLayout(column(None, across, None))
        self.setLayout(column(scrolling(page)))
