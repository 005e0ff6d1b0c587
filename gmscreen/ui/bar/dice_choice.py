"""This module lets the GM choose plain dice by mouse."""

import re

from PySide6.QtCore import QObject, Signal

from gmscreen.ui.widgets import ComboBox, SpinBox, row

SIDES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30, 100)
_EDGES = (("Normal", ""), ("Advantage", "adv"), ("Disadvantage", "dis"))
_WRITTEN = re.compile(r"(\d{0,3})d(\d{1,3})([-+]\d\d?)?(?: (adv|dis))?(?: vs (\d{1,3}))?$")


def target_box() -> SpinBox:
    box = SpinBox("Target", 0, 999)
    box.setSpecialValueText("none")
    box.setKeyboardTracking(True)
    return box


class DiceChoice(QObject):
    """These are the controls for a roll such as `2d6+3 vs 10`.

    Put `line` and `target` in a form.
    """

    changed = Signal()

    def __init__(self, parent: QObject, sides: int = 20) -> None:
        super().__init__(parent)
        self.count = SpinBox("Number of dice", 1, 100, 1)
        self.sides, self._edge = ComboBox("Die"), ComboBox("Advantage", _EDGES)
        self.sides.offer([(f"d{n}", n) for n in SIDES], sides)
        self._modifier, self.target = SpinBox("Modifier", -99, 99, signed=True), target_box()
        self.line = row(self.count, self.sides, self._modifier, self._edge)
        for box in (self.sides, self._edge):
            box.activated.connect(self._follow)
        for number in (self.count, self._modifier, self.target):
            number.setKeyboardTracking(True)
            number.valueChanged.connect(self._follow)

    def text(self) -> str:
        count, modifier, target = self.count.value(), self._modifier.value(), self.target.value()
        dice = f"{count if count > 1 else ''}d{self.sides.currentData()}"
        dice += f"{modifier:+}" if modifier else ""
        edge = self._edge.currentData() if count == 1 else ""
        return " ".join(filter(None, (dice, edge, f"vs {target}" if target else "")))

    def take_from(self, line: str) -> None:
        """Set the controls from the end of a line, if that is written as `text` would write it."""
        if found := _WRITTEN.search(line):
            count, sides, modifier, edge, target = found.groups()
            self.sides.choose(int(sides))
            self._edge.choose(edge or "")
            self.count.setValue(int(count or 1))
            self._modifier.setValue(int(modifier or 0))
            self.target.setValue(int(target or 0))

    def _follow(self) -> None:
        self._edge.setEnabled(self.count.value() == 1)
        self.changed.emit()
