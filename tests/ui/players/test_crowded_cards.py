"""A card on the players' screen grows to name its conditions."""

from PySide6.QtCore import QRectF

from gmscreen.players.scene import Person, Seat
from gmscreen.ui.players.seats import arrange


def test_long_conditions_take_more_lines_up_to_three(qtbot):
    def height(count):
        conditions = tuple(f"A long and lingering fever stage {n}" for n in range(count))
        seat = Seat(Person("Kyra", 1), None, (), (), (), "♥ 9/20", conditions, False)
        return arrange([seat] * 4, QRectF(0, 0, 800, 220), 40, False).lines.conditions

    assert 0 == height(0) < height(1) < height(2) < height(3) == height(9)
