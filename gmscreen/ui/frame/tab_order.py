"""Tab follows what the eye sees, however late a card or a way out was made."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget


def follow_layout(sections: Iterable[QWidget]) -> None:
    stops = [stop for section in sections for stop in _stops(section)]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
        return
    inside = [widget.widget()] if isinstance(widget, QScrollArea) else widget.children()
    for child in _in_reading_order(
        w for w in inside if isinstance(w, QWidget) and not w.isWindow()
    ):
        yield from _stops(child)


def _in_reading_order(widgets: Iterable[QWidget]) -> Iterator[QWidget]:
    """Yield them by position. Asking the layout isn't safe: `itemAt` leaves wrappers that outlive
    their items, and PySide then hands one out for whatever is next made at that address.
    """
    lines: list[list[QWidget]] = []
    for widget in sorted(filter(QWidget.isVisible, widgets), key=QWidget.y):
        if lines and widget.y() <= lines[-1][0].geometry().center().y():
            lines[-1].append(widget)
        else:
            lines.append([widget])
    for line in lines:
        yield from sorted(line, key=QWidget.x)
