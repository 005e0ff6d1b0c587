"""This module shows what is there to be read on the stage: a note, what a rest changed, or what
happened last time.
"""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.entries import Noted
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.ui.theme import Ink, px
from gmscreen.ui.widgets import Label, arranged, column, scrolling
from gmscreen.wording import Words
from gmscreen.wording.recap import SECRET_MARK, Recap

_SHORT = 60


class StageParagraph(NamedTuple):
    text: str
    ink: Ink = "text"
    size: float = 1.1
    bold: bool = False
    serif: bool = False


def headline(text: str, ink: Ink = "text") -> StageParagraph:
    return StageParagraph(text, ink, 2.2 if len(text) < _SHORT else 1.45, len(text) < _SHORT, True)


def event_paragraphs(row: Row, words: Words) -> list[StageParagraph]:
    title = words.note if isinstance(row.entry, Noted) else words.what
    lines = [line for line in (words.working, words.cost, *words.details) if line]
    is_idle = row.entry.passes_time and row.entry.who == GM and not row.entry.changes
    return [
        headline(title, "muted" if row.struck else "text"),
        StageParagraph(words.remark, "amber", 1.3, bold=True),
        StageParagraph("Nobody's numbers changed." if is_idle else "\n".join(lines), size=1.2),
    ]


def recap_paragraphs(recap: Recap, players: Recap) -> list[StageParagraph]:
    """Return the recap to read aloud, marking each line that the players haven't seen."""
    paragraphs, open_lines = [], {line for _, lines in players.sections for line in lines}
    for title, lines in recap.sections:
        paragraphs.append(StageParagraph(title, "accent", 0.92, bold=True))
        for line in lines:
            told = StageParagraph(line, size=1.45, serif=True)
            marked = "◐ " + line.removeprefix(f"{SECRET_MARK} ")
            private = StageParagraph(marked, "secret", 1.1)
            paragraphs.append(told if line in open_lines else private)
    return paragraphs


class ReadingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._labels: dict[tuple[int, StageParagraph], Label] = {}
        self._column = column(gap=5)
        content = QWidget()
        content.setLayout(column(self._column, None))
        self._scroll = scrolling(content)
        self.setLayout(column(self._scroll))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(240), px(60))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_paragraphs(self, paragraphs: Sequence[StageParagraph]) -> None:
        keys = list(enumerate(paragraph for paragraph in paragraphs if paragraph.text))
        if keys != list(self._labels):
            self._labels = arranged(self._column, self._labels, keys, lambda key: _label(key[1]))
            self._scroll.verticalScrollBar().setValue(0)


def _label(part: StageParagraph) -> Label:
    label = Label(part.text, part.ink, part.size, part.bold, wrap=True, serif=part.serif)
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    # A long web address in a note mustn't widen the window.
    label.setMinimumWidth(1)
    return label
