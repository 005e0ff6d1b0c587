"""This module defines how a feature puts its own widget on the stage, for its own kind of row."""

from collections.abc import Callable
from typing import Protocol, cast

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from gmscreen.campaign.rows import Row


class RowWidget(Protocol):
    """This is a QWidget. `show_row` is called on each refresh while the row is on the stage."""

    def show_row(self, row: Row, /) -> None: ...


class Plug(Struct):
    shows: Callable[[Row], bool]
    make: Callable[[], RowWidget]
    heading: bool = True
    _made: RowWidget | None = None

    def widget_for(self, row: Row) -> QWidget:
        """Return the widget, showing this row. It is made when it is first needed."""
        self._made = self._made or self.make()
        self._made.show_row(row)
        return cast(QWidget, self._made)


class Footer(Protocol):
    """This is a QWidget that belongs to no row, and keeps the last line while it has
    something to say.
    """

    def refresh(self) -> bool: ...
