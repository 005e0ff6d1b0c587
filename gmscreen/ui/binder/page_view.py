"""This module shows a page as it plays.

Buttons and lit rows are painted behind its text, which stays text.
"""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QFrame, QTextBrowser, QToolTip

from gmscreen.binder.pages import BinderPage
from gmscreen.binder.spans import CodeSpan, DiceSpan
from gmscreen.binder.tables import Table
from gmscreen.engine.page_lines import LineButton
from gmscreen.engine.page_strikes import PageStrike
from gmscreen.ui import theme
from gmscreen.ui.binder.document import PageDocument, fragments, load_picture
from gmscreen.ui.binder.span_setting import HINT, PageStyle, Phrases, SpanSetter, hint_text
from gmscreen.ui.binder.targets import CalledRoll, OtherPart, TableButton, Target
from gmscreen.ui.binder.typesetting import CellPlace, PageTypesetter
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import set_tip

Lit = Collection[tuple[str, int]]
"""Rows, each by its table's name and its mark."""
_MOST_MARKS = 1_000


class PageView(QTextBrowser):
    clicked = Signal(object)
    """With a `Target`."""

    def __init__(
        self,
        button: Callable[[str], LineButton | None],
        picture: Callable[[BinderPage, str], Path | None],
        tip: Callable[[Target | tuple[Table, int]], str],
        phrases: Phrases,
    ) -> None:
        super().__init__()
        self._button, self._picture, self._tip, self._phrases = button, picture, tip, phrases
        self.page: BinderPage | None = None
        self.paper = PageDocument(self._typesetter(None, 0), (), theme.font())
        self.lit: Lit = ()
        self._lit_cells: list[list[CellPlace]] = []
        self._marks: list[QTextCursor] = []
        self._mark = 0
        """Which of the marked words the search is at."""
        self._hovered = ""
        self._dressed_for: object = None
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.anchorClicked.connect(self._clicked)
        self.highlighted.connect(self._hover)
        self.verticalScrollBar().valueChanged.connect(self.update_hints)

    def show_page(self, page: BinderPage, depends_on: object = None) -> None:
        """It is typeset again only if it, the theme or `depends_on` has changed."""
        wanted = (page.key, page.text, page.title, depends_on, theme.look.name, theme.look.scale)
        same_page = self.page is not None and self.page.key == page.key
        if wanted == self._dressed_for:
            return
        self.page, self._dressed_for = page, wanted
        scrolled = self.verticalScrollBar().value() if same_page else 0
        self._typeset(page, self.paper.setter.part or 0 if same_page else 0)
        if len(self.paper.setter.part_lines) <= (self.paper.setter.part or 0) > 0:
            self._typeset(page, 0)  # An edit has taken that part away.
        self.scroll_to(scrolled)

    def _typeset(self, page: BinderPage, part: int) -> None:
        old, setter = self.paper, self._typesetter(page, part)
        self.paper = PageDocument(setter, page.document.blocks, theme.font(1.08))
        self.setFont(self.paper.defaultFont())
        self.setViewportMargins(px(9), 0, px(6), 0)
        # Qt keeps the marks, and would later follow them into the document that has gone.
        self.mark_words("")
        self.setDocument(self.paper)
        old.deleteLater()
        self._find_lit_cells()

    def scroll_to(self, y: int) -> None:
        # A long page is laid out by degrees, and can't be scrolled to where that hasn't got to.
        if y > self.verticalScrollBar().maximum():
            self.paper.size()
        self.verticalScrollBar().setValue(y)

    def go_to_line(self, line: int, only_if_hidden: bool = False) -> None:
        part = max(0, bisect_right(self.paper.setter.part_lines, line) - 1)
        if self.page and part != self.paper.setter.part:
            self._typeset(self.page, part)
        lines, bar = self.paper.setter.lines, self.verticalScrollBar()
        before = bar.value()
        if not line and not only_if_hidden:
            bar.setValue(0)
        elif place := bisect_right(lines, line):
            self.scrollToAnchor(f"line{lines[place - 1]}")
            in_view = 0 <= bar.value() - before < self.viewport().height() * 0.8
            bar.setValue(before if only_if_hidden and in_view else bar.value())

    def top_line(self) -> int:
        """Return the line of the page that is at the top of the view."""
        block = self.cursorForPosition(QPoint(px(12), px(12))).block()
        while block.isValid():
            for name in (n for piece in fragments(block) for n in piece.charFormat().anchorNames()):
                return int(name.removeprefix("line"))
            block = block.previous()
        return 0

    def mark_words(self, typed: str) -> None:
        """Mark what was looked up: the words together if the page has them so, or else each."""
        self._marks = self._found([typed.strip()]) or self._found(typed.split())
        top = self.cursorForPosition(QPoint(0, px(12))).block().position()
        self._mark = next((n for n, m in enumerate(self._marks) if m.selectionStart() >= top), 0)
        self._show_marks()

    def go_to_next_mark(self) -> bool:
        """Return False if there is none after this one."""
        if has_next := self._mark + 1 < len(self._marks):
            self._mark += 1
            self._show_marks()
        return has_next

    def _found(self, phrases: list[str]) -> list[QTextCursor]:
        places: list[QTextCursor] = []
        for phrase in filter(None, phrases):
            found = QTextCursor(self.paper)
            while (
                len(places) < _MOST_MARKS and not (found := self.paper.find(phrase, found)).isNull()
            ):
                places.append(found)
        return sorted(places, key=QTextCursor.position)

    def _show_marks(self) -> None:
        colours, marks = theme.colours(), []
        faint = QColor(colours.accent)
        faint.setAlpha(70)
        for place, cursor in enumerate(self._marks):
            marks.append(mark := QTextBrowser.ExtraSelection())
            mark.cursor = cursor
            mark.format.setBackground(colours.accent if place == self._mark else faint)
            if place == self._mark:
                mark.format.setForeground(colours.on_accent)
        self.setExtraSelections(marks)
        area = self.cursorRect(self._marks[self._mark]) if marks else QRect(0, 0, 1, 1)
        if area.top() < 0 or area.bottom() > self.viewport().height():
            top = area.top() + self.verticalScrollBar().value()
            self.scroll_to(max(0, top - self.viewport().height() // 3))

    def light(self, rows: Lit) -> None:
        if rows != self.lit:
            self.lit, was_lit = rows, self._lit_areas()
            self._find_lit_cells()
            for area in (*was_lit, *self._lit_areas()):
                self.viewport().update(area.toAlignedRect())

    def update_hints(self) -> None:
        """Bring the targets and chances in view up to date."""
        if not self.paper.has_lines:
            return
        for block in reversed(list(self._blocks_in_view())):
            for fragment in reversed(list(fragments(block))):
                look = fragment.charFormat()
                target = self.target_at(look.anchorHref())
                if look.anchorHref().endswith(HINT) and isinstance(target, CodeSpan):
                    text = hint_text(self._button(target.text) or LineButton(""))
                    if text != fragment.text():
                        cursor, start = QTextCursor(self.paper), fragment.position()
                        cursor.setPosition(start)
                        cursor.setPosition(start + fragment.length(), cursor.MoveMode.KeepAnchor)
                        cursor.insertText(text, look)

    def targets_in_view(
        self, room: QRect | None = None
    ) -> Iterator[tuple[str, Target, QRectF, float]]:
        """Yield each with its address, its room on a line of the viewport, and the baseline."""
        shift = self._shift()
        for block in self._blocks_in_view(room):
            for address, (start, end) in self.paper.anchors(block).items():
                for area, baseline in self.paper.text_areas(block, start, end):
                    target = self.paper.targets[int(address)]
                    yield address, target, area.translated(shift), baseline + shift.y()

    def area_of(self, target: Target) -> QRect:
        areas = (area for _, shown, area, _ in self.targets_in_view() if shown is target)
        return next(areas, QRectF()).toRect()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The same words stay at the top. Qt would keep the distance, whatever now stands there."""
        bar = self.verticalScrollBar()
        if not bar.value() or event.size().width() == event.oldSize().width():
            return super().resizeEvent(event)
        top = self.cursorForPosition(QPoint(0, 0))
        before = self.cursorRect(top).top()
        super().resizeEvent(event)
        return self.scroll_to(self.cursorRect(top).top() - before + bar.value())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_lit_rows(painter)
            for address, target, area, baseline in self.targets_in_view(event.rect()):
                _paint_target(painter, target, area, baseline, address == self._hovered)
        super().paintEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            set_tip(self.viewport(), self.tip_at(event.pos()))
            QToolTip.showText(event.globalPos(), self.viewport().toolTip(), self)
            return True
        return super().viewportEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a button are two rolls, and select nothing."""
        if self.anchorAt(event.position().toPoint()):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def tip_at(self, point: QPoint) -> str:
        if target := self.target_at(self.anchorAt(point)):
            return self._tip(target)
        row = self.paper.table_row_at(self.cursorForPosition(point))
        return self._tip(row) if row else ""

    def _typesetter(self, page: BinderPage | None, part: int) -> PageTypesetter:
        c = theme.colours()
        inks = (c.text, c.muted, c.accent, c.on_accent, c.raised, c.amber, c.secret)
        words = SpanSetter(
            PageStyle(theme.look.scale, theme.family(serif=True), *(ink.name() for ink in inks)),
            lambda source: load_picture(self._picture(page, source) if page else None),
            self._button,
            self.devicePixelRatioF(),
            self._phrases,
        )
        return PageTypesetter(words, part)

    def _shift(self) -> QPointF:
        return -QPointF(self.horizontalScrollBar().value(), self.verticalScrollBar().value())

    def _blocks_in_view(self, part: QRect | None = None) -> Iterator[QTextBlock]:
        room = self.viewport().rect()
        if part:  # A button is taller than its line.
            room &= QRect(0, part.top() - px(8), room.width(), part.height() + px(16))
        block = self.cursorForPosition(room.topLeft()).block()
        last = self.cursorForPosition(room.bottomRight()).position()
        while block.isValid() and block.position() <= last:
            yield block
            block = block.next()

    def _paint_lit_rows(self, painter: QPainter) -> None:
        glow = QColor(theme.colours().accent)
        glow.setAlpha(46)
        for area in self._lit_areas():
            painter.fillRect(area, glow)
            area.setWidth(px(2))
            painter.fillRect(area, theme.colours().accent)

    def _lit_areas(self) -> list[QRectF]:
        """Rows below the view are left out, since Qt may not have laid them out yet."""
        last = self.cursorForPosition(self.viewport().rect().bottomRight()).position()
        return [
            self.paper.area_of(cells).translated(self._shift())
            for cells in self._lit_cells
            if self.paper.grids[cells[0].frame].firstPosition() <= last
        ]

    def _find_lit_cells(self) -> None:
        shown = self.paper.setter.row_cells.items() if self.lit else ()
        self._lit_cells = [cells for (t, row), cells in shown if (t.name, t.marks[row]) in self.lit]

    def target_at(self, address: str) -> Target | None:
        return self.paper.targets[int(address.removesuffix(HINT))] if address else None

    def _clicked(self, address: QUrl) -> None:
        target = self.target_at(address.toString())
        if isinstance(target, OtherPart) and self.page:
            is_earlier = target.part < (self.paper.setter.part or 0)
            self._typeset(self.page, target.part)
            self.scroll_to(round(self.paper.size().height()) if is_earlier else 0)
        else:
            self.clicked.emit(target)

    def _hover(self, address: QUrl) -> None:
        self._hovered = address.toString().removesuffix(HINT)
        self.viewport().update()


def _paint_target(
    painter: QPainter, target: Target, area: QRectF, baseline: float, hovered: bool
) -> None:
    colours = theme.colours()
    if isinstance(target, DiceSpan | CalledRoll | PageStrike):
        style = Qt.PenStyle.SolidLine if hovered else Qt.PenStyle.DotLine
        painter.setPen(QPen(colours.accent, 1, style))
        y = round(baseline) + px(3) - 0.5
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
    elif isinstance(target, CodeSpan) or (isinstance(target, TableButton) and not target.column):
        is_primary = isinstance(target, TableButton) and not target.table.may_be_steps
        if isinstance(target, TableButton) and not (is_primary or hovered):
            return
        edge = colours.text if is_primary else colours.muted
        ground, usual = (colours.accent,) * 2 if is_primary else (colours.raised, colours.line)
        height = px(24 if is_primary else 19)
        top = round(baseline - px(4.5) - height / 2) + 0.5
        painter.setPen(edge if hovered else usual)
        painter.setBrush(ground)
        pill = QRectF(round(area.left()) + 0.5, top, round(area.width()) - 1, height)
        painter.drawRoundedRect(pill, px(5), px(5))
