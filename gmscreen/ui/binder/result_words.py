"""This module shows a table's result, as large as will fit.

A click on what was rolled in it rolls that again.
"""

from html import escape
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, QUrl, Signal
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from gmscreen.binder.drawn import Part, Path
from gmscreen.ui import theme
from gmscreen.ui.theme import px

_SIZES = (3.1, 2.6, 2.15, 1.75, 1.45, 1.2, 1.05)


class ResultWords(QTextBrowser):
    part_clicked = Signal(object)
    """With its path."""

    def __init__(self, largest: float = _SIZES[0], on_card: bool = False) -> None:
        super().__init__()
        self._sizes = [size for size in _SIZES if size <= largest]
        self._paths: list[Path] = []
        self._shown: tuple[Part, str] = (Part(), "")
        self.setAccessibleName("The result")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if on_card:
            self.viewport().setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self._has_room = not on_card
        """For each column to have a line."""
        self._margin = 9 if on_card else 0
        self.anchorClicked.connect(self._clicked)
        theme.look.changed.connect(self._fit)

    def show_result(self, result: Part, working: str) -> None:
        if (result, working) != self._shown:
            self._shown = result, working
            self._fit()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), px(48))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (self.width(), self.height()) != self.property("fitted"):
            self._fit()

    def _fit(self) -> None:
        self.setProperty("fitted", (self.width(), self.height()))
        result, working = self._shown
        self._paths = []
        pieces = [self._html(part, (place,)) for place, part in enumerate(result.parts)]
        if self._has_room:
            for place, (part, following) in enumerate(pairwise(result.parts)):
                pieces[place] = (
                    "<br>" if following.labelled and part.kind == "words" else pieces[place]
                )
        words = "".join(pieces)
        look = f"{_small()}; margin:{px(5)}px 0 0 0"
        height = 100 if any(part.kind == "line" for _, part in result.walk()) else 90
        large = f"<p style='margin:0; line-height:{height}%'>{words}</p>" if words else ""
        self.setHtml(large + (f"<p style='{look}'>{escape(working)}</p>" if working else ""))
        paper = self.document()
        margins = paper.rootFrame().frameFormat()
        margins.setMargin(0)
        margins.setLeftMargin(px(self._margin))
        paper.rootFrame().setFrameFormat(margins)
        paper.setTextWidth(self.width())
        for size in self._sizes:
            paper.setDefaultFont(theme.font(size, bold=size > 1.5, serif=True))
            if paper.size().height() <= self.height():
                break
        margins.setTopMargin(max(0, (self.height() - paper.size().height()) // 2 - 1))
        paper.rootFrame().setFrameFormat(margins)
        paper.setTextWidth(self.viewport().width())

    def _html(self, part: Part, path: Path, within: Path | None = None) -> str:
        """`within` is the innermost table that these words came from, other than the first."""
        if part.kind == "dice":
            return self._link(path, escape(part.result))
        if part.kind == "line":
            return f"<span style='{_small()}'>{escape(part.text)}</span>"
        if part.kind == "secret":
            inner = (self._html(inner, (*path, n), within) for n, inner in enumerate(part.parts))
            look = f"{_small()}; color:{theme.colours().secret.name()}"
            return f"<span style='{look}'>{'<br>' * self._has_room} ◐&nbsp;{''.join(inner)} </span>"
        if part.kind == "words":
            words = escape(part.text)
            return self._link(within, words) if within else words
        name = f"<span style='{_small()}'>{escape(part.column)}&nbsp;&nbsp;</span>"
        within = path if part.kind == "table" and not part.labelled else within
        inner = (self._html(inner, (*path, n), within) for n, inner in enumerate(part.parts))
        return (name if part.labelled else "") + "".join(inner)

    def _link(self, path: Path, inside: str) -> str:
        self._paths.append(path)
        look = f"text-decoration:none; color:{theme.colours().accent.name()}"
        return f"<a href='{len(self._paths) - 1}' style='{look}'>{inside}</a>"

    def _clicked(self, address: QUrl) -> None:
        self.part_clicked.emit(self._paths[int(address.toString())])


def _small() -> str:
    font = f'font-family:"{theme.family()}"; font-size:{px(14)}px; font-weight:400'
    return f"{font}; color:{theme.colours().muted.name()}"
