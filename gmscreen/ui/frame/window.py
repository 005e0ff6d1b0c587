"""This module builds the bare window: a stage and its bar in the middle, and places
for everything else.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.bar import BarPanel
from gmscreen.ui.files import CampaignFiles
from gmscreen.ui.frame.dock import Layout
from gmscreen.ui.frame.intake import Intake, paths_in
from gmscreen.ui.frame.keyboard import Keyboard
from gmscreen.ui.frame.layouts import Layouts
from gmscreen.ui.frame.menus import Menus
from gmscreen.ui.frame.middle import Middle
from gmscreen.ui.frame.short_lines import read_short_line
from gmscreen.ui.frame.status import StatusBar
from gmscreen.ui.frame.tab_order import follow_layout
from gmscreen.ui.frame.toolbar import Toolbar
from gmscreen.ui.stage.panel import CentrePanel
from gmscreen.ui.widgets.dialog import save_open_popup

USUAL_SIZE = (1366, 720)


class Frame(QMainWindow):
    closed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.files = CampaignFiles(self, controller)
        self.centre, self.bar = CentrePanel(controller), BarPanel(controller)
        self.layouts = Layouts(self, controller)
        self.menus = Menus(self, controller)
        self.toolbar = Toolbar(controller)
        self.status = StatusBar(controller, self.files.status)
        self.intake = Intake(self, controller)
        self.middle = Middle(controller, self.layouts, self.files.banner, self.centre, self.bar)
        faces = self.centre.prompt.field
        self._keyboard = Keyboard(self, controller, self.menus, faces, self.middle.open_bar)
        self.bar.read_short_line = partial(read_short_line, self.menus)
        self.setCentralWidget(self.middle)
        self.addToolBar(self.toolbar)
        self.setStatusBar(self.status)
        QApplication.setWindowIcon(QIcon(theme.icon_path("gmscreen")))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._restore_geometry()
        self._dress()
        controller.refreshed.connect(self._refresh)
        controller.finish_typing.connect(save_open_popup)
        self.layouts.changed.connect(self.menus.refresh)
        theme.look.changed.connect(self._dress)

    def set_middle(self, layout: Layout, make: Callable[[], QWidget]) -> None:
        """Give a layout its own page in place of the stage. It is made when it is first shown."""
        self.middle.makers[layout] = make

    def add_notice(self, notice: QWidget) -> None:
        """Put a notice above the middle, in every layout. It must hide itself when idle."""
        self.middle.add_notice(notice)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        docked = [dock for dock in self.layouts.docks.values() if not dock.isFloating()]
        left = [dock for dock in docked if dock.x() < self.middle.x()]
        rest = sorted(set(docked) - set(left), key=lambda dock: (dock.x(), dock.y()))
        before, after = ([part for d in docks for part in d.parts()] for docks in (left, rest))
        follow_layout((self.toolbar, *before, self.middle, *after, self.status))
        return super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if paths_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.intake.take(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.layouts.remember()
        preferences.put("geometry", self.saveGeometry())
        event.setAccepted(self.files.close())
        if event.isAccepted():
            self.closed.emit()

    def _restore_geometry(self) -> None:
        # Qt moves a saved window back onto a screen that exists.
        if not self.restoreGeometry(preferences.blob("geometry")):
            self.resize(*map(theme.px, USUAL_SIZE))
            if self.screen().availableGeometry().width() > 1000:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _dress(self) -> None:
        # The window's darker ground shows only between the panels.
        self.setBackgroundRole(QPalette.ColorRole.Shadow)
        self.setAutoFillBackground(True)

    def _refresh(self) -> None:
        is_open = self.controller.is_open
        self.toolbar.setVisible(is_open)
        title = dotted(self.controller.state.settings.name if is_open else "", "GM Screen")
        # Qt reads "[*]" in a title as a placeholder, and "[*][*]" as the text itself.
        self.setWindowTitle(title.replace("[*]", "[*][*]"))
