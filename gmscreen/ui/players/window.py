"""The players' window: where it shows, which parts it has, and repainting only what changed."""

import warnings
from functools import partial

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QApplication, QMenu, QWidget
from shiboken6 import isValid

from gmscreen.model import preferences
from gmscreen.model.controller import Controller, Update
from gmscreen.model.players_feed import PARTS, PlayersFeed, Scene
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.players import seats, stage
from gmscreen.ui.widgets import add_item

_DISPLAY, _PARTS = "players-display", "players-parts"
_IN_A_WINDOW = "window"
_USUAL_PARTS = " ".join(part for part in PARTS if part != "pools")


class PlayersWindow(QWidget):
    visibility_changed = Signal(bool)

    def __init__(self, controller: Controller) -> None:
        super().__init__(None, Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus)
        self._feed = PlayersFeed(controller)
        self.blank = False
        self.parts = set(preferences.text(_PARTS, _USUAL_PARTS).split())
        self.scene = Scene()
        self._stale = True
        self._display: QScreen | None = None
        self._gm_window: QWidget | None = None
        self._unit = 0.0
        self._heading_place = self._roll_place = QRect()
        self._seating = seats.Seating(0, ())
        self.setWindowTitle("Players' screen")
        self.setAccessibleName("Players' screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setMinimumSize(480, 270)
        self.resize(800, 450)
        controller.changed.connect(self._hear)
        controller.loaded.connect(self._forget)
        controller.refresh.connect(self._catch_up)
        theme.look.changed.connect(self.update)
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            application.screenRemoved.connect(self._display_removed)

    def show_on(self, screen: QScreen | None) -> None:
        """Full screen on that display, or else as an ordinary window."""
        if not self.isActiveWindow():
            self._gm_window = QApplication.activeWindow() or self._gm_window
        # `showFullScreen` would take the keyboard.
        self.setWindowState(Qt.WindowState.WindowNoState)
        if screen:
            self.hide()
            self.setScreen(screen)
            self.move(screen.geometry().topLeft())
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        self._display = screen
        self.setCursor(Qt.CursorShape.BlankCursor if screen else Qt.CursorShape.ArrowCursor)
        self.show()

    def toggle(self) -> None:
        if self.isVisible():
            self.close()
        else:
            self.show_on(_chosen_display())

    def set_blank(self, blank: bool) -> None:
        self.blank = blank
        self.update()

    def fill_menu(self, menu: QMenu) -> None:
        """Call it each time that the menu opens, since displays come and go."""
        chosen = self._display if self.isVisible() else _chosen_display()
        places: dict[str, QScreen | None] = {"In a window": None}
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            size = f"{screen.size().width()} × {screen.size().height()}"
            places[dotted(f"Full screen on display {number}", screen.name(), size)] = screen
        for text, place in places.items():
            item = add_item(menu, text, partial(self._choose_display, place))
            item.setCheckable(True)
            item.setChecked(place is chosen)
        menu.addSeparator()
        for part, text in PARTS.items():
            item = add_item(menu, text, partial(self._switch_part, part))
            item.setCheckable(True)
            item.setChecked(part in self.parts)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()
        if not event.spontaneous():
            self.visibility_changed.emit(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._forget()
            self.visibility_changed.emit(False)

    def changeEvent(self, event: QEvent) -> None:
        """Some desktops hand it the keyboard although it asks them not to."""
        taken = event.type() == QEvent.Type.ActivationChange and self.isActiveWindow()
        if taken and self._gm_window and isValid(self._gm_window):
            self._gm_window.activateWindow()
            if QGuiApplication.platformName() == "wayland":
                # The compositor may refuse. Then keys go on arriving here, and only this call
                # makes Qt match them with the shortcuts and the focus of the GM's window.
                with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                    QApplication.setActiveWindow(self._gm_window)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        field = QApplication.focusWidget()
        if field and field.window() is not self:
            QApplication.sendEvent(field, event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        self.keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._choose_display(None if self.isFullScreen() else self.screen())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, scene, region = QPainter(self), self.scene, event.region()
        if self.blank:
            painter.fillRect(event.rect(), Qt.GlobalColor.black)
            return
        painter.fillRect(event.rect(), theme.colours().window)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for seat, place in zip(scene.seats, self._seating.places, strict=True):
            if region.intersects(place):
                painter.setClipRect(place)
                seats.paint_seat(painter, place, seat, self._seating.unit)
        if region.intersects(self._heading_place):
            painter.setClipRect(self._heading_place)
            stage.paint_heading(painter, self._heading_place, scene.heading)
        if region.intersects(self._roll_place):
            painter.setClipRect(self._roll_place)
            if scene.result:
                stage.paint_result(painter, self._roll_place, scene.result)
            else:
                stage.paint_title(painter, self._roll_place, scene.campaign, self._unit)

    def _hear(self, update: Update) -> None:
        self._feed.hear(update)
        self._stale = True

    def _forget(self) -> None:
        self._feed.rest()
        self._stale = True

    def _catch_up(self) -> None:
        if not self._stale or not self.isVisible():
            return
        self._stale = False
        before, self.scene = self.scene, self._feed.scene(self.parts)
        if self._lay_out():
            self.update()
            return
        if before.heading != self.scene.heading:
            self.update(self._heading_place)
        if (before.result, before.campaign) != (self.scene.result, self.scene.campaign):
            self.update(self._roll_place)
        for was, now, place in zip(
            before.seats, self.scene.seats, self._seating.places, strict=True
        ):
            if was != now:
                self.update(place)

    def _lay_out(self) -> bool:
        """Whether anything has moved."""
        before, scene = (self._seating, self._roll_place), self.scene
        unit = self._unit = min(self.width() / 16, self.height() / 9)
        area = QRectF(self.rect()).adjusted(unit * 0.35, unit * 0.15, -unit * 0.35, -unit * 0.3)
        self._heading_place = QRectF(area.left(), area.top(), area.width(), unit * 0.85).toRect()
        area.setTop(self._heading_place.bottom() + 2)
        below = area.adjusted(0, area.height() * 0.36 if scene.shows_rolls else unit * 0.1, 0, 0)
        largest = unit * (0.8 if scene.shows_rolls else 1.3)
        self._seating = seats.arrange(scene.seats, below, largest, centred=not scene.shows_rolls)
        if scene.seats:
            area.setBottom(self._seating.places[0].top() - unit * 0.1)
        self._roll_place = area.toRect() if scene.shows_rolls or not scene.seats else QRect()
        return before != (self._seating, self._roll_place)

    def _choose_display(self, screen: QScreen | None) -> None:
        preferences.put(_DISPLAY, screen.name() if screen else _IN_A_WINDOW)
        self.show_on(screen)

    def _switch_part(self, part: str) -> None:
        self.parts ^= {part}
        preferences.put(_PARTS, " ".join(sorted(self.parts)))
        self._stale = True
        self._catch_up()

    def _display_removed(self, screen: QScreen) -> None:
        """Otherwise it would move to the GM's display, and cover all of it."""
        if screen is self._display:
            self._display = None
            self.close()


def _chosen_display() -> QScreen | None:
    """The remembered one, or else one that the GM isn't working on. A lone display stays theirs."""
    name, screens = preferences.text(_DISPLAY), QGuiApplication.screens()
    if name == _IN_A_WINDOW or len(screens) < 2:
        return None
    working = QApplication.activeWindow()
    own = working.screen() if working else QGuiApplication.primaryScreen()
    others = [screen for screen in screens if screen is not own]
    return next((screen for screen in others if screen.name() == name), others[0])
