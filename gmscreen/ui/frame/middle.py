"""This module builds what is between the docks: the stage and its bar, a layout's own
page, or the welcome.
"""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from gmscreen.engine.dice_desk import Update
from gmscreen.model.controller import Controller
from gmscreen.ui.bar import BarPanel
from gmscreen.ui.frame.dock import Layout
from gmscreen.ui.frame.layouts import Layouts
from gmscreen.ui.frame.scroll_when_cramped import ScrollWhenCramped
from gmscreen.ui.widgets import column


class Middle(QWidget):
    def __init__(
        self,
        controller: Controller,
        layouts: Layouts,
        banner: QWidget,
        stage: QWidget,
        bar: BarPanel,
    ) -> None:
        super().__init__()
        self._controller, self._layouts, self._bar = controller, layouts, bar
        self.makers: dict[Layout | None, Callable[[], QWidget]] = {}
        """The page under None is for when no campaign is open."""
        self._pages: dict[Layout | None, QWidget] = {}
        self._stage = stage
        self._notices = column(banner)
        self._foot = self._bars_place = column(bar)
        self._column = column(self._notices, stage, self._foot)
        self._column.setStretchFactor(stage, 1)
        self.setLayout(self._column)
        controller.loaded.connect(stage.setFocus)
        controller.refreshed.connect(self._refresh)
        controller.changed.connect(self._heard)
        layouts.changed.connect(self._turn)
        layouts.rearranged.connect(self._place_bar)
        bar.field.textChanged.connect(self._show_bar)

    def add_notice(self, notice: QWidget) -> None:
        self._notices.addWidget(notice)

    def open_bar(self, typed: str = "") -> None:
        """Give the bar the keyboard. In Prep, it shows only while it is in use."""
        self._bar.show()
        self._bar.field.jump_in(typed)

    def minimumSizeHint(self) -> QSize:
        # Between two views the stage can ask for more, and the window would never shrink back.
        return QSize(self._bar.minimumSizeHint().width(), super().minimumSizeHint().height())

    def showEvent(self, event: QShowEvent) -> None:
        self._show_page()

    def _wanted(self) -> Layout | None:
        return self._layouts.current if self._controller.is_open else None

    def _has_stage(self) -> bool:
        return self._controller.is_open and self._wanted() not in self.makers

    def _heard(self, update: Update) -> None:
        if update.entry.all_rolls() and not update.undone and not self._has_stage():
            self._layouts.show(Layout.PLAY)

    def _refresh(self) -> None:
        if self._controller.desk.in_hand and not self._has_stage():
            self._layouts.show(Layout.PLAY)
        self._show_page()

    def _turn(self) -> None:
        is_typing = self._bar.field.hasFocus()
        if not is_typing:
            self.setFocus()  # Or Qt would hunt for a control to take the keyboard from the stage.
        self._show_page()
        if self._has_stage() and not is_typing:
            self._stage.setFocus()

    def _show_page(self) -> None:
        wanted = self._wanted()
        if wanted in self.makers and wanted not in self._pages and self.isVisible():
            self._pages[wanted] = ScrollWhenCramped(self.makers[wanted]())
            self._column.insertWidget(1, self._pages[wanted], 1)
        for layout, page in self._pages.items():
            page.setVisible(layout is wanted)
        self._stage.setVisible(self._has_stage())
        self._show_bar()

    def _place_bar(self) -> None:
        """Put the bar at the foot of the middle column, which is usually under the log."""
        dock = self._layouts.lowest_in_the_middle()
        place = dock.foot if dock else self._foot
        if place is not self._bars_place:
            had_keyboard = self._bar.field.hasFocus()
            self._bars_place.removeWidget(self._bar)
            self._bars_place = place
            place.addWidget(self._bar)
            self._show_bar()
            if had_keyboard:
                self._bar.field.setFocus()

    def _show_bar(self) -> None:
        self._bar.setVisible(self._has_stage() or bool(self._bar.field.text()))
