"""What is dropped on the window, or pasted into it, goes to the feature that can use it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QMenu, QWidget

from gmscreen.model.controller import Controller
from gmscreen.ui.widgets import add_item, pop_up


class Taker(NamedTuple):
    """`wants_file` and `wants_text` must be quick, and never raise. The others may refuse."""

    offer: str
    """Its line in the menu that asks, where several could use the same thing."""
    wants_file: Callable[[Path], bool]
    take_files: Callable[[Sequence[Path]], object]
    wants_text: Callable[[str], bool] = lambda _: False
    take_text: Callable[[str], object] = lambda _: None
    always: bool = False
    """Works with no campaign open."""


def paths_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Intake:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller
        self._takers: list[Taker] = []

    def add(self, taker: Taker) -> None:
        self._takers.append(taker)

    def take(self, data: QMimeData) -> None:
        takers = [t for t in self._takers if t.always or self._controller.is_open]
        if paths := paths_in(data):
            keen = [t for t in takers if all(map(t.wants_file, paths))]
            # A file's name can mislead, so one that nobody knows is offered to all.
            self._offer({t.offer: partial(t.take_files, paths) for t in keen or takers})
        elif text := data.text():
            self._offer({t.offer: partial(t.take_text, text) for t in takers if t.wants_text(text)})
        else:
            self._offer({})

    def _offer(self, ways: dict[str, Callable[[], object]]) -> None:
        def fill(menu: QMenu) -> None:
            for offer, take in ways.items():
                add_item(menu, offer, partial(self._controller.showing_refusal, take))
            menu.setActiveAction(menu.actions()[0])

        if len(ways) > 1:
            pop_up(self._window, fill, self._window.mapToGlobal(self._window.rect().center()))
        elif ways:
            self._controller.showing_refusal(*ways.values())
        else:
            self._controller.refused.emit("That holds no text or file that GM Screen can use.")
