"""A panel with two pages: the GM's notes, and the rules in brief."""

from functools import partial
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QStackedWidget, QTextBrowser, QWidget

from gmscreen.model.controller import Controller
from gmscreen.report.reference import reference_card
from gmscreen.ui import theme
from gmscreen.ui.notes.editor import NotesEditor
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, Panel, column

_NO_RULES = "This campaign uses free rolls alone. Its settings offer Luck, the ladder and chips."


class NotesPanel(Panel):
    title = "Notes"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._card_of: object = None
        self.editor = NotesEditor(controller)
        self.editor.trouble.connect(self._show_trouble)
        self.setFocusProxy(self.editor)
        self.card = QTextBrowser()
        self.card.setAccessibleName("Reference card")
        self.card.setFrameShape(QFrame.Shape.NoFrame)
        self.message = Label(ink="failure", wrap=True)
        self.message.hide()
        self._pages = QStackedWidget()
        self._buttons: dict[QWidget, Button] = {}
        for text, page in (("Notes", self.editor), ("Reference", self.card)):
            self._buttons[page] = Button(text, partial(self._turn_to, page), role="small")
            self._buttons[page].setCheckable(True)
            self.tools.addWidget(self._buttons[page])
            self._pages.addWidget(page)
        self._buttons[self.editor].setChecked(True)
        layout = column(self._pages, self.message)
        layout.setContentsMargins(px(6), px(2), px(6), px(6))
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(px(320), px(280))

    def refresh(self) -> None:
        self.editor.catch_up()
        state = self.controller.state
        card_of = (state.settings, state.counters, theme.look.name, theme.look.scale)
        if self._pages.currentWidget() is self.card and card_of != self._card_of:
            self._card_of = card_of
            self.card.setHtml(_as_html(reference_card(state)))

    def _turn_to(self, page: QWidget) -> None:
        self._pages.setCurrentWidget(page)
        for own_page, button in self._buttons.items():
            button.setChecked(own_page is page)
        self.refresh()
        if page is self.editor:
            page.setFocus()

    def _show_trouble(self, text: str) -> None:
        self.message.show_text(f"✗ {text}")
        self.message.setVisible(bool(text))


def _as_html(card: list[tuple[str, list[str]]]) -> str:
    heading = f"margin:{px(10)}px 0 0 0; font-weight:bold; color:{theme.colours().accent.name()}"
    parts = []
    for title, lines in card:
        parts.append(f"<p style='{heading}'>{escape(title)}</p>")
        parts += [f"<p style='margin:{px(5)}px 0 0 0'>{escape(line)}</p>" for line in lines]
    return "".join(parts) or f"<p>{_NO_RULES}</p>"
