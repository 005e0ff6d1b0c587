"""The main window: it puts the panels, menus and files around one controller."""

from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, cast, get_args

from PySide6 import QtGui
from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QPalette, QShowEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from gmscreen.campaign.state import GM
from gmscreen.games import FREE, LUCK_RULES, rules_in_use
from gmscreen.model import preferences
from gmscreen.model.controller import Controller
from gmscreen.model.dice_desk import Mode
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.bar import BarPanel
from gmscreen.ui.centre.panel import CentrePanel
from gmscreen.ui.chip_tray import ChipTray
from gmscreen.ui.docks import Dock, Docks
from gmscreen.ui.files import CampaignFiles
from gmscreen.ui.ladder import LadderPanel
from gmscreen.ui.log import LogPanel
from gmscreen.ui.menu_table import menus
from gmscreen.ui.menus import Menus
from gmscreen.ui.party import PartyPanel
from gmscreen.ui.party.panel import NUMBER_KEYS, card_order
from gmscreen.ui.tab_order import follow_layout
from gmscreen.ui.toolbar import Toolbar
from gmscreen.ui.welcome import Welcome, sample, sample_rules
from gmscreen.ui.widgets import Label, Panel, add_item, column, scrolling

if TYPE_CHECKING:
    from gmscreen.ui.players import PlayersWindow
    from gmscreen.ui.turns import TurnsPanel

USUAL_SIZE = (1366, 720)


class MainWindow(QMainWindow):
    def __init__(self, controller: Controller | None = None) -> None:
        super().__init__()
        self.controller = controller = controller or Controller()
        controller.desk.mode = cast(Mode, preferences.choice("dice", get_args(Mode)))
        self._players: PlayersWindow | None = None
        self._scale = theme.look.scale
        self.files = CampaignFiles(self, controller)
        self.centre, self.bar = CentrePanel(controller), BarPanel(controller)
        self.welcome: Welcome | None = None
        self._play = QWidget()
        play = column(gap=5)
        play.addWidget(scrolling(self.centre), 1)
        play.addWidget(self.bar)
        self._play.setLayout(play)
        self._pages = column(self.files.banner, self._play)
        self._central = QWidget()
        self._central.setLayout(self._pages)
        self.setCentralWidget(self._central)
        self.toolbar = Toolbar(controller)
        self.addToolBar(self.toolbar)
        self.docks = Docks(self, controller, self._make_docks())
        self.menus = Menus(self, controller, menus(self))
        self.toolbar.take_actions(self.menus.actions)
        self.last_said = Label(ink="muted", size=0.92, elide=True)
        self._rules = Label(ink="muted", size=0.92)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(6, 0, 8, 0)
        self.statusBar().addWidget(self.last_said, 1)
        self.statusBar().addPermanentWidget(self._rules)
        self.statusBar().addPermanentWidget(self.files.status)
        QApplication.setWindowIcon(QIcon(str(files("gmscreen.resources") / "icons/gmscreen.svg")))
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self._restore_geometry()
        self.docks.restore()
        self._dress()
        self._refresh()
        controller.refresh.connect(self._refresh)
        controller.loaded.connect(self.centre.setFocus)
        controller.said.connect(self._announce)
        controller.refused.connect(self._announce)
        self.bar.help_wanted.connect(self.show_keys)
        theme.look.changed.connect(self._dress)

    @property
    def party(self) -> PartyPanel:
        return cast(PartyPanel, self.docks.by_name["party"].panel())

    @property
    def ladder(self) -> LadderPanel:
        return cast(LadderPanel, self.docks.by_name["ladder"].panel())

    @property
    def chips(self) -> ChipTray:
        return cast(ChipTray, self.docks.by_name["chips"].panel())

    @property
    def log(self) -> LogPanel:
        return cast(LogPanel, self.docks.by_name["log"].panel())

    def players(self) -> "PlayersWindow":
        if self._players is None:
            from gmscreen.ui.players import PlayersWindow

            self._players = PlayersWindow(self.controller)
            self._players.visibility_changed.connect(self.menus.refresh)
        return self._players

    def players_visible(self) -> bool:
        return self._players is not None and self._players.isVisible()

    def players_blank(self) -> bool:
        return self._players is not None and self._players.blank

    def toggle_blank(self) -> None:
        self.players().set_blank(not self.players_blank())
        self._refresh()

    def new_campaign(self) -> None:
        from gmscreen.ui.dialogs.new_campaign import NewCampaignDialog

        NewCampaignDialog(self, self.controller, self.files.create).open()

    def edit_settings(self) -> None:
        from gmscreen.ui.dialogs.settings import SettingsDialog

        SettingsDialog(self, self.controller).open()

    def show_keys(self) -> None:
        from gmscreen.ui.dialogs.keys import KeysDialog

        KeysDialog(self, self.menus.actions.values(), self.controller.state).open()

    def paste_party(self) -> None:
        from gmscreen.ui.party_files import import_text

        import_text(self, self.controller, QApplication.clipboard().text())

    def fill_recent(self, menu: QMenu) -> None:
        for path in self.files.recent():
            add_item(menu, f"{path.stem}  ({path.parent})", partial(self.files.open, path))
        if menu.isEmpty():
            add_item(menu, "None yet")

    def fill_characters(self, menu: QMenu) -> None:
        state, keys = self.controller.state, iter(NUMBER_KEYS)
        for who in card_order(state):
            text = f"{state.name(who)}\t{next(keys, '')}"
            add_item(menu, text, partial(self.controller.select, who))
        add_item(menu, "Someone else\t0", partial(self.controller.select, GM))

    def fill_samples(self, menu: QMenu) -> None:
        for luck in sample_rules():
            add_item(menu, LUCK_RULES[luck].title, partial(self._open_sample, luck))

    def search_log(self) -> None:
        self.docks.set_open("log", True)
        self.log.activateWindow()
        self.log.focus_search()

    def go_to_ladder(self) -> None:
        self.docks.set_open("ladder", True)
        self.ladder.activateWindow()
        self.ladder.focus_rungs()

    def go_to_turns(self) -> None:
        self.docks.set_open("turns", True)
        turns = cast("TurnsPanel", self.docks.by_name["turns"].panel())
        turns.activateWindow()
        turns.focus_newcomers()

    def set_dice_mode(self, mode: Mode) -> None:
        preferences.put("dice", mode)
        self.controller.desk.set_mode(mode)

    def press_number(self, digit: str) -> None:
        """While a prompt waits, digits are its face wherever the keyboard is."""
        order = card_order(self.controller.state)
        if self.controller.desk.in_hand:
            self.activateWindow()
            self.centre.prompt.field.setFocus()
            self.centre.prompt.field.insert(digit)
        elif int(digit) <= len(order):
            self.controller.select([GM, *order][int(digit)])

    def step_selection(self, step: int) -> None:
        order, selected = card_order(self.controller.state), self.controller.selected
        if order:
            place = order.index(selected) + step if selected in order else 0
            self.controller.select(order[place % len(order)])

    def focusNextPrevChild(self, forwards: bool) -> bool:
        docked = [dock for dock in self.docks.by_name.values() if not dock.isFloating()]
        left = [dock for dock in docked if dock.x() < self._central.x()]
        rest = sorted(set(docked) - set(left), key=lambda dock: (dock.x(), dock.y()))
        before, after = ([part for d in docks for part in d.parts()] for docks in (left, rest))
        follow_layout((self.toolbar, *before, self._central, *after))
        return super().focusNextPrevChild(forwards)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from gmscreen.ui.party_files import import_file

        path = next(Path(u.toLocalFile()) for u in event.mimeData().urls() if u.isLocalFile())
        if self.controller.is_open:
            import_file(self, self.controller, path)
        else:
            self.files.open(path)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.controller.is_open and self.welcome is None:
            self.welcome = Welcome(self.new_campaign, self.files.choose_and_open, self.files.create)
            self._pages.addWidget(self.welcome)
            self.welcome.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.docks.remember()
        preferences.put("geometry", self.saveGeometry())
        event.setAccepted(self.files.close())
        if event.isAccepted() and self._players:
            self._players.close()

    def _make_docks(self) -> list[Dock]:
        controller = self.controller
        ladder = Dock("ladder", LadderPanel.title, partial(LadderPanel, controller))
        chips = Dock("chips", ChipTray.title, self._make_chip_tray)
        ladder.used_by = lambda settings: settings.ladder
        chips.used_by = lambda settings: settings.chips
        return [
            Dock("party", PartyPanel.title, partial(PartyPanel, controller)),
            ladder,
            chips,
            Dock("log", LogPanel.title, partial(LogPanel, controller)),
            Dock("turns", "Turn order", partial(_turns, controller)),
            Dock("fortune", "Fortune", partial(_fortune, controller)),
            Dock("notes", "Notes and reference", partial(_notes, controller)),
        ]

    def _make_chip_tray(self) -> ChipTray:
        tray = ChipTray(self.controller)
        tray.task_bump_chosen.connect(self._prepare_task_bump)
        return tray

    def _prepare_task_bump(self, who: str, colour: str) -> None:
        self.docks.set_open("ladder", True)
        self.ladder.prepare_bump(who, colour)

    def _open_sample(self, luck: str) -> None:
        self.files.create(sample(luck))

    def _restore_geometry(self) -> None:
        """Qt moves a saved window back onto a screen that exists."""
        if not self.restoreGeometry(preferences.blob("geometry")):
            self.resize(*USUAL_SIZE)
            if USUAL_SIZE[0] >= self.screen().availableGeometry().width() > 1000:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _dress(self) -> None:
        # The window's darker ground shows only between the panels.
        self.setBackgroundRole(QPalette.ColorRole.Shadow)
        self.setAutoFillBackground(True)
        if self._scale != theme.look.scale:
            self._scale = theme.look.scale
            self.docks.rearrange()

    def _refresh(self) -> None:
        is_open, settings = self.controller.is_open, self.controller.state.settings
        if self.welcome:
            self.welcome.setVisible(not is_open)
        self._play.setVisible(is_open)
        self.toolbar.setVisible(is_open)
        self.toolbar.refresh()
        self.menus.refresh()
        self.docks.follow_rules()
        titles = (rule.title for rule in rules_in_use(settings) if rule is not FREE and is_open)
        if self.players_blank():
            self._rules.show_text("The players' screen is blank (B)  ", "accent")
        else:
            self._rules.show_text(dotted(*titles) + "  ", "muted")
        # Qt reads "[*]" in a title as a placeholder, and "[*][*]" as the text itself.
        self.setWindowTitle(dotted(settings.name * is_open, "GM Screen").replace("[*]", "[*][*]"))

    def _announce(self, sentence: str) -> None:
        self.last_said.show_text(sentence)
        if QtGui.QAccessible.isActive():
            news = QtGui.QAccessibleAnnouncementEvent(self.centre, sentence)
            QtGui.QAccessible.updateAccessibility(news)


def _turns(controller: Controller) -> Panel:
    from gmscreen.ui.turns import TurnsPanel

    return TurnsPanel(controller)


def _fortune(controller: Controller) -> Panel:
    from gmscreen.ui.fortune import FortunePanel

    return FortunePanel(controller)


def _notes(controller: Controller) -> Panel:
    from gmscreen.ui.notes import NotesPanel

    return NotesPanel(controller)
