"""This module offers what can still be done about a roll: buttons for what would turn it, and a
menu for the rest.
"""

from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from gmscreen.campaign.rows import Row
from gmscreen.model.controller import Controller
from gmscreen.play.ways_out import WayOut, ways_out
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Label, MenuButton, add_item, paint_chip
from gmscreen.ui.widgets.keys import key_tip, letter_hint
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs, runs_width
from gmscreen.wording.rolls import roll_title

WAY_KEYS = "JKL"
_HEIGHT, _GAP, _CHIP, _CAPTION = 44, 7, 30, 20


def way_text(way: WayOut) -> str:
    return f"{way.label}{': ' if way.gamble else ' '}{way.result} ({way.cost})"


def _ticked(way: WayOut, text: str) -> str:
    return f"✓ {text}" if way.gains else text


def add_ways(menu: QMenu, controller: Controller, ways: list[WayOut]) -> None:
    for way in ways:
        add_item(menu, _ticked(way, way_text(way)), partial(controller.do, way.action))


def offer_attaching(menu: QMenu, controller: Controller, who: str, key: str) -> None:
    """Add the items that spend this number on their latest roll, each naming that roll."""
    row = controller.attachable(who)
    roll = row.roll_of(who) if row else None
    if row is None or roll is None:
        return
    what = f"{controller.state.name(who)}'s {roll_title(roll)}"
    for way in ways_out(controller.campaign, row, who):
        if way.spends == key:
            add_item(menu, f"On {what}: {way_text(way)}", partial(controller.do, way.action))


class WayButton(PaintedButton):
    def __init__(self, controller: Controller, key: str) -> None:
        super().__init__(lambda: self.way and controller.do(self.way.action))
        self.way: WayOut | None = None
        self._key, self._hint = key, ""

    def show_way(self, way: WayOut) -> None:
        if (way, hint := letter_hint(self._key)) != (self.way, self._hint):
            self.way, self._hint = way, hint
            self.describe(way_text(way), dotted(way_text(way), key_tip(self._key)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Drop a double click's second half, which would pay for whatever lies here next."""

    def _lines(self) -> tuple[list[Run], list[Run]]:
        if self.way is None:
            return [Run("")], [Run("")]
        way = self.way
        label = f"{way.token.name} {way.token.noun}" if way.token else way.label
        result = f"{way.result} to succeed" if way.chance is not None else way.result
        result = result.removesuffix(": success")  # The tick says so.
        ink: theme.Ink = "success" if way.gains else "accent"
        says_its_cost = way.token or way.cost == f"for 1 {label.lower()}"
        top = [Run(label), Run("" if says_its_cost else way.cost, "muted", 0.88)]
        return top, [Run(_ticked(way, result), ink, 1, way.gains), Run(self._hint, "muted", 0.8)]

    def _left(self) -> int:
        return px(_CHIP + 16 if self.way and self.way.token else 11)

    def sizeHint(self) -> QSize:
        widest = max(runs_width(line, 7) for line in self._lines())
        return QSize(self._left() + widest + px(11), px(_HEIGHT))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, way, half = QPainter(self), self.way, self.height() // 2
        self.paint_plate(painter, edge=theme.colours().success if way and way.gains else None)
        if way and way.token:
            paint_chip(painter, QPoint(px(8), half - px(_CHIP) // 2), px(_CHIP), way.token)
        top, bottom = self._lines()
        width = self.width() - self._left() - px(4)
        paint_runs(painter, QRect(self._left(), px(4), width, half - px(3)), top, 7)
        paint_runs(painter, QRect(self._left(), half, width, half - px(4)), bottom, 7)


class WaysStrip(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.ways: list[WayOut] = []
        self.best: list[WayOut] = []
        """The first of `ways`: those that would turn the roll, and a reroll of a failure."""
        self.buttons: list[WayButton] = []
        self._placed, self._captioned = 0, True
        self._caption = Label(ink="muted", size=0.92, elide=True)
        self.more = MenuButton("", self._fill_more, name="Other options")
        self.more.text_size, self.more.least_width = 1.0, 200
        for part in (self._caption, self.more):
            part.setParent(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(_HEIGHT + _CAPTION * self._captioned))

    def show_ways(self, row: Row | None, who: str) -> None:
        self.ways = ways_out(self._controller.campaign, row, who) if row else []
        roll = row.roll_of(who) if row else None
        failed = roll is not None and roll.success is False
        sure = [way for way in self.ways if way.gains]
        rerolls = [way for way in self.ways if way.gamble and failed and way.chance != 0]
        # A reroll comes second, so that a handful of chips never crowds it out.
        self.best = [*sure[:1], *rerolls, *sure[1:]]
        self.ways = [*self.best, *(way for way in self.ways if way not in self.best)]
        while len(self.buttons) < len(self.best):
            number = len(self.buttons)
            self.buttons.append(WayButton(self._controller, WAY_KEYS[number : number + 1]))
            self.buttons[-1].setParent(self)
        for button, way in zip(self.buttons, self.best, strict=False):
            button.show_way(way)
        can = "can still make it" if failed else "can do better"
        name = self._controller.state.name(who)
        # A large group's lines need the room, so then the name alone stands before the buttons.
        captioned = row is None or len(row.rolls) <= (5 if self.best else 1)
        caption = f"{name} {can}:" if captioned else f"{name}:"
        self._caption.show_text(caption if self.best else "")
        if captioned != self._captioned:
            self._captioned = captioned
            self.updateGeometry()
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        top, height, gap = px(_CAPTION * self._captioned), px(_HEIGHT), px(_GAP)
        start = 0
        if self.best and not self._captioned:
            start = min(Run(self._caption.text(), size=0.92).width() + gap, self.width() // 4)
        self._caption.setGeometry(0, 0, start or self.width(), height if start else top)
        self.more.show_text("Other options" if self.best else "Options for this roll")
        more, left = self.more.sizeHint(), start
        self._placed = 0
        for button in self.buttons[: len(self.best)]:
            room = self.width() - (more.width() + gap) * (self._placed + 1 < len(self.ways))
            width = min(button.sizeHint().width(), room - start)
            if self._placed and left + width > room:
                break
            button.setGeometry(left, top, width, height)
            left += width + gap
            self._placed += 1
        for index, button in enumerate(self.buttons):
            button.setVisible(index < self._placed)
        self.more.setGeometry(QRect(QPoint(left, top + (height - more.height()) // 2), more))
        self.more.setVisible(self._placed < len(self.ways))

    def _fill_more(self, menu: QMenu) -> None:
        add_ways(menu, self._controller, self.ways[self._placed :])
