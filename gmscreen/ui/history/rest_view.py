"""This module shows a rest on the stage: what it gave each character, and what the stretch before
it cost them.
"""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.rows import Row
from gmscreen.model.controller import Controller
from gmscreen.play.fights.offers import reminders
from gmscreen.play.luck.moves import dealt_in
from gmscreen.text import dotted
from gmscreen.ui.history.figures import FigureLine, FigureTable
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, column, scrolling
from gmscreen.wording import row_words
from gmscreen.wording.luck import left_out_of_rest, rest_accounts


class RestView(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._news = Label(ink="amber", size=1.15, bold=True, wrap=True)
        self._nothing = Label("Nobody's numbers changed.", size=1.2)
        self.table = FigureTable("What the rest gave", in_words=True)
        content = QWidget()
        content.setLayout(column(self._news, self._nothing, self.table, None))
        self.setLayout(column(scrolling(content)))

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(60))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_row(self, row: Row) -> None:
        state, stretch = self._controller.state, self._controller.engine.luck.before_rest(row)
        news, accounts = row_words(state, row).remark, rest_accounts(state, row, stretch)
        # Where the healing is still to be typed, a column of “Nothing” would mislead.
        first = 0 if any(gave for _, gave, _ in accounts) else 1
        last = 2 if any(cost for _, _, cost in accounts) else 1
        lines = [
            FigureLine(name, (gave or "Nothing", cost or "·")[first:last])
            for name, gave, cost in accounts
        ]
        giver = "The rest and the sunrise" if dealt_in(row.entry) else "The rest"
        self.table.show_lines((f"{giver} gave", "Spent or given away")[first:last], lines)
        if self._controller.campaign.log.rows[-1:] == [row]:
            news = dotted(news, *left_out_of_rest(state))
        self._news.show_text(news)
        is_idle = not lines and not reminders(self._controller.campaign)
        for part, has in ((self._news, news), (self.table, lines), (self._nothing, is_idle)):
            part.setVisible(bool(has))
