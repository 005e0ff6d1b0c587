"""A pop-up stands beside a widget, and a word on a page or a row of a list isn't one."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from gmscreen.ui.widgets import Popup


def popup_at(owner: QWidget, area: QRect) -> Popup:
    stand_in = QWidget(owner)
    stand_in.setGeometry(area)
    popup = Popup(stand_in)
    stand_in.deleteLater()
    return popup
