"""This module clicks and types in the measured window, and times each to the end of
the paint that follows.
"""

from random import Random
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gmscreen import commands
from gmscreen.dice.sources import Dice
from gmscreen.ui.widgets.painted import RollButton
from tools.benchmark.saving import is_saving

_LEFT = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)


class Player(QObject):
    def __init__(self, window):
        super().__init__()
        self.window, self._rng = window, Random(1)
        self._painted = {}
        window.showNormal()  # As large as a laptop, with room for the players beside it.
        window.resize(1366, 720)
        window.controller.engine.dice = Dice(Random(1))
        self.watch(window)

    def watch(self, window):
        """From now on, a timed step isn't over until this window has been painted too."""
        self._painted[window] = 0
        window.installEventFilter(self)

    def turn_to(self, dialog):
        """From now on, keys go to this dialog."""
        self.window = dialog
        self.watch(dialog)

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)  # Paints every dirty widget, and hands the pixels to the display.
        self._painted[watched] = perf_counter()
        return True

    def click(self, widget, at=None):
        """Return a script's step that gives one click's milliseconds."""
        campaign, handle = self.window.controller.campaign, self.window.windowHandle()
        before = campaign.last_entry()
        at = widget.mapTo(self.window, at or QPoint(widget.width() // 3, widget.height() // 2))
        QTest.mouseMove(handle, at)
        QTest.mousePress(handle, *_LEFT, at)
        yield 1
        took = self.timed(lambda: QTest.mouseRelease(handle, *_LEFT, at))
        assert campaign.last_entry() is not before, f"{widget.accessibleName()} did nothing."
        return took

    def line(self, text):
        controller = self.window.controller
        controller.attempt(commands.parse(controller.campaign, text).action)

    def press(self, key):
        return self.timed(lambda: QTest.keyClick(self.window.windowHandle(), key))

    def until_saved(self):
        while "Saved" not in self.window.files.status.text() or is_saving():
            yield 5
        yield 5

    def card_button(self):
        cards = self.window.party.cards.values()
        buttons = (button for card in cards for button in card.findChildren(RollButton))
        return self._rng.choice(
            [b for b in buttons if b.visibleRegion().boundingRect() == b.rect()]
        )

    def timed(self, send):
        began = perf_counter()
        send()
        ended = None
        while ended != (ended := max(self._painted.values())):
            QApplication.processEvents()
        assert self._painted[self.window] > began, "Nothing was painted."
        return (ended - began) * 1000
