"""Clicking and typing in the measured window, timed to the end of the paint that follows."""

from random import Random
from time import perf_counter

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from gmscreen.dice.sources import Dice
from gmscreen.play.actions import NewAdventure
from gmscreen.ui.widgets.painted import RollButton
from tools.benchmark.inside import is_saving

_LEFT = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
_ROLLS_IN_AN_ADVENTURE = 50


class Player(QObject):
    def __init__(self, window):
        super().__init__()
        self.window, self._rng = window, Random(1)
        self._rolls = 0
        self._painted = {}
        window.controller.dice = Dice(Random(1))
        self.watch(window)
        self.dice = [b for b in window.bar.findChildren(QAbstractButton) if b.text() == "d20"]

    def watch(self, window):
        """From now on, a timed step isn't over until this window has been painted too."""
        self._painted[window] = 0
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        watched.event(event)  # Paints every dirty widget, and hands the pixels to the display.
        self._painted[watched] = perf_counter()
        return True

    def roll(self, buttons=None):
        """A script's step that gives one click's milliseconds."""
        controller = self.window.controller
        self._rolls += 1
        if self._rolls % _ROLLS_IN_AN_ADVENTURE == 1:
            controller.do(NewAdventure())  # Or Luck would dwindle until nearly every roll failed.
            yield from self.until_saved()
        button = self._rng.choice(buttons or self._some_buttons())
        before, handle = controller.campaign.last_entry(), self.window.windowHandle()
        at = button.mapTo(self.window, QPoint(button.width() // 3, button.height() // 2))
        QTest.mouseMove(handle, at)
        QTest.mousePress(handle, *_LEFT, at)
        yield 1
        took = self._timed(lambda: QTest.mouseRelease(handle, *_LEFT, at))
        entry = controller.campaign.last_entry()
        assert entry is not before and entry.rolls, f"{button.accessibleName()} didn't roll."
        return took

    def press(self, key):
        return self._timed(lambda: QTest.keyClick(self.window.windowHandle(), key))

    def until_saved(self):
        while "Saved" not in self.window.files.status.text() or is_saving():
            yield 5
        yield 5

    def _some_buttons(self):
        window = self.window
        party = window.party
        cards = [b for card in party.cards.values() for b in card.findChildren(RollButton)]
        groups = (cards, window.ladder.rungs.values(), self.dice)
        groups += (party.party_rolls.findChildren(RollButton),)
        (buttons,) = self._rng.choices(groups, (60, 20, 15, 5))
        return [b for b in buttons if b.visibleRegion().boundingRect() == b.rect()]

    def _timed(self, send):
        began = perf_counter()
        send()
        ended = None
        while ended != (ended := max(self._painted.values())):
            QApplication.processEvents()
        assert self._painted[self.window] > began, "Nothing was painted."
        return (ended - began) * 1000
