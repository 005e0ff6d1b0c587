"""This module paints the parts of a fighter's row: initiative, conditions and hit points."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from gmscreen.campaign.fights.state import DEAD, Foe, TurnSlot, bears
from gmscreen.campaign.rolls import Thrown
from gmscreen.campaign.state import Character, State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.fighters import standing_of
from gmscreen.rules.health import MAX_HP, TEMP, hit_points
from gmscreen.text import dotted, signed, written
from gmscreen.ui import theme
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import PaintedButton, Run, paint_runs, runs_width
from gmscreen.wording.fights.conditions import (
    condition_badge,
    condition_words,
    conditions_explained,
)

_BADGE_SIZE, _BADGE_PADDING, _BADGE_LINE, _ADD_WIDTH = 0.82, 6, 21, 20


def paint_centred(painter: QPainter, area: QRect, *runs: Run) -> None:
    left = max(0, (area.width() - runs_width(runs, 2)) // 2)
    paint_runs(painter, area.adjusted(left, 0, 0, 0), runs, 2)


class TextCell(PaintedButton):
    def __init__(self, on_click: Callable[[], object], text: str = "") -> None:
        super().__init__(on_click)
        self.run, self.is_flat = Run(text, "muted"), True

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        self.paint_plate(painter, flat=self.is_flat)
        paint_centred(painter, self.rect(), self.run)


class InitiativeCell(TextCell):
    """Where the GM chooses the order, it is the button that gives the turn."""

    def show_place(
        self, sheet: Character | Foe, place: TurnSlot, throw: Thrown | None, is_shared: bool
    ) -> None:
        """A pack shows its initiative once. One that is still to come looks like a field.

        Until a foe's is rolled, that field shows its bonus.
        """
        total = "–" if place.initiative is None else written(place.initiative)
        is_due = place.initiative is None and isinstance(sheet, Foe)
        self.run = Run("" if is_shared else signed(place.bonus) if is_due else total, "muted")
        self.is_flat = is_shared or place.initiative is not None
        faces = ", ".join(written(die.face) for die in throw.dice) if throw else ""
        working = dotted(
            faces and f"Rolled {faces}", f"Bonus {signed(place.bonus)}" * bool(place.bonus)
        )
        tip = f"Initiative: click to type it.\n{working}".strip()
        self.describe(f"Initiative of {sheet.name}: {total}", tip)

    def show_choice(self, name: str, has_acted: bool) -> None:
        self.run = Run("✓", "success") if has_acted else Run("Go", "accent", 0.88)
        self.is_flat = has_acted
        self.describe(f"Give {name} {'another' if has_acted else 'the'} turn")


class ConditionsCell(PaintedButton):
    """This shows a badge for each condition, and for each count such as Dying 2 or death saves.

    They take as many lines as they need. Without any, it can show a plus.
    """

    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self.badges: list[Run] = []
        self.shows_plus = False

    def show_conditions(self, state: State, who: str) -> None:
        tallies, conditions = standing_of(state, who)
        final = rulebook(state).fights.final
        conditions.sort(key=lambda c: not any(bears([c], name) for name in final))
        self.badges = [
            Run(words, "success" if tally.is_good else "failure", _BADGE_SIZE)
            for tally, words in tallies
        ] + [
            Run("◐ " * c.secret + condition_badge(c), "secret" if c.secret else "pip", _BADGE_SIZE)
            for c in conditions
        ]
        told = (*(words for _, words in tallies), *(condition_words(state, c) for c in conditions))
        tip = conditions_explained(state, conditions) or "Add a condition"
        self.describe(f"Conditions of {state.name(who)}: {', '.join(told) or 'none'}", tip)

    def wanted_width(self) -> int:
        return sum(_width(badge) + px(3) for badge in self.badges) or px(_ADD_WIDTH)

    def placed_badges(self, width: int) -> Iterator[tuple[Run, QRect]]:
        left = top = 0
        for badge in self.badges:
            if left and left + _width(badge) > width:
                left, top = 0, top + px(_BADGE_LINE)
            yield badge, QRect(left, top, min(_width(badge), width), px(18))
            left += _width(badge) + px(3)

    def height_for(self, width: int) -> int:
        return max(
            (area.top() + px(_BADGE_LINE) for _, area in self.placed_badges(width)), default=0
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if not self.badges and (self.shows_plus or self.hasFocus()):
            self.paint_plate(painter, flat=True)
            paint_centred(painter, self.rect(), Run("+", "muted"))
        down = (self.height() - self.height_for(self.width()) + px(3)) // 2
        for badge, area in self.placed_badges(self.width()):
            self._paint_badge(painter, badge, area.translated(0, down))

    def _paint_badge(self, painter: QPainter, badge: Run, area: QRect) -> None:
        colours, height = theme.colours(), area.height()
        is_marked = self.hasFocus() or self.underMouse()
        painter.setPen(colours.accent if is_marked else colours.ink(badge.ink))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), height / 2, height / 2)
        inside = area.adjusted(px(_BADGE_PADDING), 0, -px(4), 0)
        # The middle gives way, since a value such as the 2 of Frightened 2 comes last.
        text = badge.metrics().elidedText(badge.text, Qt.TextElideMode.ElideMiddle, inside.width())
        paint_runs(painter, inside, [badge._replace(text=text)])


def _width(badge: Run) -> int:
    return badge.width() + 2 * px(_BADGE_PADDING)


class HitPointsCell(PaintedButton):
    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__(on_click)
        self._points: tuple[int, int] | None = None
        self._temporary, self._has_maximum, self._at_0 = 0, True, ""

    def show_sheet(self, sheet: Character | Foe) -> None:
        name, numbers = sheet.name, sheet.numbers
        stopped = (condition_badge(c) for c in sheet.conditions if c.is_stopped)
        self._at_0 = next(stopped, DEAD) if bears(sheet.conditions, DEAD) else "Down"
        self._points, self._temporary = hit_points(sheet), TEMP.value(numbers)
        self._has_maximum = MAX_HP.key in numbers
        if self._points is None:
            self.describe(f"Hit points of {name}: not kept", "Set hit points")
            return
        temporary = f"{self._temporary} temporary" if self._temporary else ""
        words = dotted(("{} of {}" if self._has_maximum else "{}").format(*self._points), temporary)
        self.describe(f"Hit points of {name}: {words}", f"{words}. Click for damage or healing.")

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        self.paint_plate(painter, flat=True)
        if self._points is None:
            paint_centred(painter, self.rect(), Run("♥ –", "muted", 0.85))
            return
        now, most = self._points
        is_low = 2 * now <= most
        left = f"{now}/{most}" if self._has_maximum else str(now)
        figures = Run(left if now else self._at_0, "failure" if is_low else "text", 0.88)
        temporary = Run(f"+{self._temporary}" if self._temporary else "", "pip", 0.88, True)
        paint_centred(painter, self.rect().adjusted(0, 0, 0, -px(7)), figures, temporary)
        if not self._has_maximum:
            return
        bar = QRectF(px(4), self.height() - px(8), self.width() - px(8), px(4))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours.line)
        painter.drawRoundedRect(bar, px(2), px(2))
        if now:
            bar.setWidth(max(px(4), bar.width() * now / max(most, now)))
            painter.setBrush(colours.failure if is_low else colours.success)
            painter.drawRoundedRect(bar, px(2), px(2))
