"""Tab follows what the eye sees, however late a card or a way out was made."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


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
    inside: Iterable[QWidget]
    if isinstance(widget, QScrollArea):
        inside = filter(None, [widget.widget()])
    elif layout := widget.layout():
        inside = _laid_out(layout)
    else:
        children = (child for child in widget.children() if isinstance(child, QWidget))
        inside = sorted(children, key=lambda child: (child.y(), child.x()))
    for child in inside:
        yield from _stops(child)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)
