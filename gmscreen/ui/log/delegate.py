"""Draws a row of the log on one line: time, who, what, working, outcome and cost."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QTableView

from gmscreen.campaign.entries import Noted
from gmscreen.campaign.rows import Row
from gmscreen.model.log_model import Index, LogModel
from gmscreen.ui import theme
from gmscreen.ui.theme import Ink, px

if TYPE_CHECKING:
    from PySide6.QtWidgets import QStyleOptionViewItem

_TEXT_SIZE = 0.93
_LINES_KEPT = 200


class Piece(NamedTuple):
    left: int
    text: str
    ink: Ink
    struck: bool = False


class Line(NamedTuple):
    pieces: list[Piece]
    whole: bool
    """Nothing that the row has to say was cut or left out."""


def row_height() -> int:
    return px(26)


def menu_width() -> int:
    return px(22)


def _result(row: Row) -> str:
    roll = row.rolls[0]
    has_sum = roll.total is not None and roll.target is not None
    return f"{roll.total} vs {roll.target}" if has_sum else ""


class RowDelegate(QStyledItemDelegate):
    def __init__(self, model: LogModel, view: QTableView) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self._lines: dict[int, tuple[Row, int, Line]] = {}
        self.forget()
        model.modelReset.connect(self.forget)
        model.reworded.connect(self.forget)

    def forget(self) -> None:
        self._lines.clear()
        self._font = theme.font(_TEXT_SIZE)
        self._struck_font = QFont(self._font)
        self._struck_font.setStrikeOut(True)
        self._metrics = QFontMetrics(self._font)
        self._widest_name = max(map(self._wide, self._model.party_names()), default=0)
        self._baseline = (row_height() - self._metrics.height()) // 2 + self._metrics.ascent()
        self._rule = QColor(theme.colours().line)
        self._rule.setAlpha(110)

    def line(self, row: Row, width: int) -> Line:
        kept = self._lines.get(row.id)
        if kept is None or kept[0] is not row or kept[1] != width:
            if len(self._lines) > _LINES_KEPT:
                self._lines.clear()
            kept = self._lines[row.id] = row, width, self._lay_out(row, width)
        return kept[2]

    def paint(self, painter: QPainter, option: "QStyleOptionViewItem", index: Index) -> None:
        # The view is asked, since reading `option.state` builds all of QStyle's enums: 15 ms.
        area, colours, view = option.rect, theme.colours(), self._view
        left, top, width, height = area.x(), area.y(), area.width(), area.height()
        if view.selectionModel().isSelected(index):
            painter.fillRect(area, colours.raised)
            painter.fillRect(left, top, px(2), height, colours.accent)
        painter.fillRect(left, top + height - 1, width, 1, self._rule)
        if view.hasFocus() and view.currentIndex() == index:
            painter.setPen(colours.accent)
            painter.drawRect(QRect(left, top, width - 1, height - 1))
        for piece in self.line(self._model.rows[index.row()], width).pieces:
            painter.setFont(self._struck_font if piece.struck else self._font)
            painter.setPen(colours.ink(piece.ink))
            painter.drawText(QPoint(left + piece.left, top + self._baseline), piece.text)

    def _lay_out(self, row: Row, width: int) -> Line:
        words, when, gap = self._model.words(row), self._model.when(row), px(8)
        end = width - menu_width()
        pieces = [Piece(end + (menu_width() - self._wide("⋯")) // 2, "⋯", "muted")]
        whole = not words.remark

        def put(text: str, ink: Ink, left: int, right: int, strikes: bool = True) -> int:
            """Gives the place where the next text may begin."""
            nonlocal whole
            shown = self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, right - left)
            whole &= shown == text
            if not shown.strip("…"):
                return left
            struck = strikes and row.struck
            pieces.append(Piece(left, shown, "muted" if struck else ink, struck))
            return left + self._wide(shown) + gap

        # Where it is narrow, the sum and the cost go first, and then the time.
        roomy, left = width >= px(520), px(5)
        if width >= px(380):
            put(when, "muted", left, end, strikes=False)
            left += self._wide("S000 00:00" if self._model.sought else "00:00") + gap
        who_width = max(px(52), width // 11)
        if roomy:
            who_width = max(who_width, min(self._widest_name, width // 7))
        put(words.who, "text", left, left + who_width)
        left += who_width + gap
        shares = (0.36, 0.59, 0.78) if roomy else (0.58, 0.58, 1.0)
        working_at, outcome_at, cost_at = (left + round((end - left) * s) for s in shares)

        if row.secret:
            left = put("◐ Secret", "secret", left, end, strikes=False)
        # A note that stands alone needs no heading.
        title = words.note if isinstance(row.entry, Noted) else words.title
        working, cost = self._model.brief_working(row), words.cost
        whole &= working == words.working
        outcome, outcome_ink = words.marked_outcome, theme.outcome_ink(words.success)
        if row.struck:
            outcome, outcome_ink, cost = "Struck out", "muted", ""
        if not roomy and outcome:
            whole &= not (working or cost)
            working = cost = ""
        elif not roomy:
            working, cost = working or cost, ""

        if cost:
            needed = outcome_at + self._wide(outcome) + gap
            cost_at = max(min(cost_at, end - self._wide(cost)), min(needed, end - px(40)))
            put(cost, "muted", cost_at, end)
            end = cost_at - gap
        if outcome:
            put(outcome, outcome_ink, outcome_at, end, strikes=False)
            end = outcome_at - gap
        if working:
            # What the roll was for matters more than its sum, which gives way to its result.
            needed = left + self._wide(title) + gap
            is_sum = len(row.rolls) == 1
            if is_sum and needed + self._wide(working) > end:
                working, whole = _result(row), False
            least = self._wide(working) if is_sum else min(self._wide(working), px(64))
            working_at = min(max(working_at, needed), end - least)
            if not row.rolls:
                working_at = min(working_at, max(needed, end - self._wide(working)))
            put(working, "muted", working_at, end)
            end = working_at - gap
        put(title, "text", left, end)
        return Line(pieces, whole)

    def _wide(self, text: str) -> int:
        """Rounded up, since text is cut by its exact width."""
        return self._metrics.horizontalAdvance(text) + 1
