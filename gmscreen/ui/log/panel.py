"""This module builds the roll log's panel: the table, with its session chooser,
filters and search.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QMenu

from gmscreen.campaign.saved import GM
from gmscreen.model.controller import Controller
from gmscreen.model.log_model import LogModel
from gmscreen.model.log_search import Filter, kinds
from gmscreen.ui.log.notes import edit_note
from gmscreen.ui.log.sessions import fill_session_menu
from gmscreen.ui.log.view import LogView
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import (
    Button,
    Label,
    LineEdit,
    MenuButton,
    Panel,
    QuietButton,
    add_choice,
    add_item,
    column,
    escaped,
    row,
)

_OUTCOMES = {True: "Successes", False: "Failures"}


class LogPanel(Panel):
    title = "Roll log"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.model = LogModel(controller, self)
        self.view = LogView(controller, self.model)
        self.note_button = QuietButton("Note", self.write_note, "Write a note in the log")
        tip = "Open, rename or join a session"
        self.session_button = MenuButton("Session", self._fill_session_menu, tip, name="Session")
        tip = "Show one character, kind or outcome"
        self.filter_button = MenuButton("Filter", self._fill_filter_menu, tip, name="Filter")
        tip = "Search the log"
        self._search_button = QuietButton("", self.focus_search, tip, "search", tip)
        self.search = LineEdit("Search the whole campaign", "Search")
        self.search.leaves_on_escape = True
        self.search.setMinimumWidth(px(60))
        self.search.setMaximumWidth(px(150))
        self.search.textChanged.connect(self.model.search)
        self.search.returnPressed.connect(self.view.setFocus)
        self.search.installEventFilter(self)
        self.search.hide()
        for tool in (self.note_button, self.session_button, self.filter_button):
            self.tools.addWidget(tool)
        self.tools.addLayout(row(self._search_button, self.search))

        self.notice = Label(ink="accent", size=0.93, elide=True)
        self.back_button = Button("Back to the latest", self.show_latest, role="small")
        self.empty = Label(ink="muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.empty.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.viewport().setLayout(column(self.empty, margin=12))
        # It floats over the rows: taking room from them would change how far they scroll.
        self.newest_button = Button("↓ Newest", self.view.follow, role="small")
        self.newest_button.setParent(self.view)
        self.view.installEventFilter(self)
        layout = column(row(self.notice, None, self.back_button), self.view, gap=2)
        layout.setContentsMargins(px(6), 0, px(6), px(4))
        self.setLayout(layout)

        controller.loaded.connect(self.search.clear)
        self.model.modelReset.connect(self.refresh)
        self.view.following_changed.connect(self._offer_newest)
        self.refresh()

    def focus_search(self) -> None:
        self._show_search(True)
        self.search.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.search.selectAll()

    def _show_search(self, wanted: bool) -> None:
        self.search.setVisible(wanted)
        self._search_button.setVisible(not wanted)

    def write_note(self) -> None:
        edit_note(self.note_button, self.controller, None)

    def show_session(self, number: int) -> None:
        self.search.clear()
        self.model.show_session(number)

    def show_row(self, row_id: int) -> None:
        """Turn to a row of any session, and put it on the stage."""
        self.model.set_filter(Filter())
        self.show_session(self.model.session_of(row_id))
        self.view.choose(row_id)
        self.controller.show_row(row_id)

    def show_latest(self) -> None:
        self.model.set_filter(Filter())
        self.show_session(self.controller.campaign.session_number)

    def sizeHint(self) -> QSize:
        return QSize(px(660), px(270))

    def refresh(self) -> None:
        model = self.model
        count, notice = model.filter.count(), self._notice()
        self.session_button.show_text(
            "All sessions" if model.spans_sessions else f"Session {model.session}"
        )
        self.filter_button.show_text(f"Filter ({count})" if count else "Filter")
        self.notice.show_text(notice)
        self.notice.setVisible(bool(notice))
        self.back_button.setVisible(bool(notice))
        self.empty.show_text("" if model.rows else self._why_empty())
        self.empty.setVisible(not model.rows)
        self._offer_newest()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.search and event.type() == QEvent.Type.FocusIn:
            self.model.search_index.build()
        elif watched is self.search and event.type() == QEvent.Type.FocusOut:
            self._show_search(bool(self.search.text()))
        elif watched is self.view and event.type() == QEvent.Type.Resize:
            self._offer_newest()
        return False

    def _notice(self) -> str:
        """Return why the log isn't showing all of tonight's rows."""
        model, campaign = self.model, self.controller.campaign
        chosen, parts = model.filter, []
        if model.sought:
            parts.append(
                f"{len(model.rows):,} found" + (" so far…" if model.still_searching else "")
            )
        elif model.session != campaign.session_number:
            parts += [f"Session {model.session}", campaign.title(model.session)]
        for field, _, choices in self._choices():
            parts.append(choices.get(getattr(chosen, field), ""))
        if chosen.count() and not any(parts):
            return "Filtered"
        return " · ".join(filter(None, parts))

    def _why_empty(self) -> str:
        if self.model.still_searching:
            return "Searching…"
        if self.model.sought:
            return "No row holds all of those words. Esc clears the search."
        if self.model.filter.count():
            return "No row matches the filter."
        if self.model.session != self.controller.campaign.session_number:
            return "Nothing was logged in this session."
        return "Every roll is written here."

    def _offer_newest(self) -> None:
        button = self.newest_button
        button.setVisible(not self.view.following)
        if not self.view.following:
            button.adjustSize()
            left = (self.view.width() - button.width()) // 2
            button.move(left, self.view.height() - button.height() - px(4))

    def _choices(self) -> list[tuple[str, str, Mapping[Any, str]]]:
        """Return each part of the filter: its field, its name when off, and its choices."""
        state = self.controller.state
        return [
            ("who", "Everyone", {who: state.name(who) for who in (*state.order, GM)}),
            ("kind", "Every kind", kinds(state)),
            ("success", "Every outcome", _OUTCOMES),
        ]

    def _fill_session_menu(self, menu: QMenu) -> None:
        owner, shown = self.session_button, self.model.session
        fill_session_menu(menu, owner, self.controller, shown, self.show_session)

    def _fill_filter_menu(self, menu: QMenu) -> None:
        chosen = self.model.filter
        titles = ("Character", "Kind", "Outcome")
        for title, (field, anything, choices) in zip(titles, self._choices(), strict=True):
            current = getattr(chosen, field)
            part = menu.addMenu(escaped(f"{title}: {choices.get(current, anything)}"))
            for value, text in {None: anything, **choices}.items():
                choose = partial(self.model.set_filter, replace(chosen, **{field: value}))
                add_choice(part, text, choose, value == current)
        if chosen.count():
            menu.addSeparator()
            add_item(menu, "Clear the filter", partial(self.model.set_filter, Filter()))
