"""This module lets the GM enter or roll the scores that make up a total."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QWidget

from gmscreen.campaign.saved import GM
from gmscreen.dice.sources import Dice
from gmscreen.ui.widgets import Button, Label, Popup, SpinBox, column, row


class ScoresPopup(Popup):
    def __init__(
        self, owner: QWidget, parts: tuple[int, int, int], dice: Dice, use: Callable[[int], object]
    ) -> None:
        super().__init__(owner)
        count, self._dice_each, self._sides = parts
        self._dice, self._total = dice, Label(bold=True)
        self._scores = [SpinBox(f"Score {number + 1}", 0, 100) for number in range(count)]
        grid = QGridLayout()
        for index, score in enumerate(self._scores):
            score.setKeyboardTracking(True)
            score.valueChanged.connect(self._add_up)
            grid.addWidget(score, *divmod(index, 5))
        self._add_up()
        self.on_enter = lambda: self.finish(lambda: use(self._sum()))
        roll = Button(f"Roll {self._dice_each}d{self._sides} each", self._roll)
        done = Button("Use the total", self.on_enter, role="primary")
        title = Label(f"The {count} attribute scores", bold=True)
        self.show_body(column(title, grid, row(roll, None, self._total, done)), self._scores[0])

    def _sum(self) -> int:
        return sum(score.value() for score in self._scores)

    def _add_up(self) -> None:
        self._total.show_text(f"Total {self._sum()}")

    def _roll(self) -> None:
        for score in self._scores:
            faces = (self._dice.throw(GM, self._sides).face for _ in range(self._dice_each))
            score.setValue(sum(faces))
