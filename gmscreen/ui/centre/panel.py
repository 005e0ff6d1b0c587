"""The centre's frame: a title line, and whichever view fits what is happening."""

from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QDockWidget, QLineEdit, QMenu, QPlainTextEdit, QWidget

from gmscreen.campaign.rows import Row
from gmscreen.model.calls import GroupCall
from gmscreen.model.controller import Controller
from gmscreen.model.prompts import Question, question
from gmscreen.play.actions import JoinSession
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.centre.group_view import GroupView
from gmscreen.ui.centre.pictures import FittedText
from gmscreen.ui.centre.prompt import Prompt
from gmscreen.ui.centre.roll_view import EventView, RollView
from gmscreen.ui.centre.ways import WaysStrip
from gmscreen.ui.log.mending import edit_note, fill_row_menu
from gmscreen.ui.theme import outcome_ink, px
from gmscreen.ui.widgets import Button, Label, Panel, column, pop_up, row
from gmscreen.ui.widgets.painted import Run
from gmscreen.wording import Words, row_words

_FIRST_ROLL = (
    "Click a roll on a card, a rung of the ladder, or a die below.",
    "Ctrl+Z undoes anything.",
)


class CentrePanel(Panel):
    title = "Latest roll"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._secret = False
        self._asked: Question | None = None
        self.heading, self.verdict = FittedText(1.25), FittedText(2.0)
        self._note = Button("Note", self.note, "Add a note to this roll. Key: N", "small")
        self._mend = Button(
            "Fix ▾", lambda: pop_up(self._mend, self._fill_menu), "Fix, strike out or hide", "small"
        )
        desk = controller.desk
        self._rest = Button("App rolls the rest", self._hand_rest_to_app, role="small")
        self._stop = Button("Cancel", desk.cancel, "Stop waiting for the rest. Key: Esc", "small")
        self.roll_view, self.event_view = RollView(controller), EventView()
        self.prompt, self.group = Prompt(controller), GroupView(controller)
        self.ways = WaysStrip(controller)
        self._new_evening = Label(ink="accent", elide=True)
        self.continue_last = Button("Continue the last one", self._continue_last, role="small")
        dismiss = Button("✕", self._keep_session, "Keep the new session", "flat", "Dismiss")
        self._notice = QWidget()
        self._notice.setLayout(row(self._new_evening, self.continue_last, None, dismiss))
        top = row(self.heading, self._note, self._mend, self._rest, self._stop, gap=4)
        self._views = (
            self.verdict,
            self.prompt,
            self.roll_view,
            self.event_view,
            self.group,
            self.ways,
        )
        layout = column(self._notice, top, *self._views, gap=4)
        layout.setContentsMargins(px(12), px(7), px(10), px(7))
        for view in (self.prompt, self.roll_view, self.event_view):
            layout.setStretchFactor(view, 1)
        layout.setStretchFactor(self.group, 2)
        self._layout = layout
        self.setLayout(layout)

    def note(self) -> None:
        shown = None if self.controller.desk.in_hand else self.controller.shown_row()
        edit_note(self._note if self._note.isVisible() else self.heading, self.controller, shown)

    def mend(self) -> None:
        if self._mend.isVisible():
            self._mend.click()

    def take_way(self, number: int) -> None:
        if number < len(self.ways.ways):
            self.controller.do(self.ways.ways[number].action)

    def refresh(self) -> None:
        controller = self.controller
        call, asked = controller.desk.in_hand, question(controller)
        group = call if isinstance(call, GroupCall) else None
        shown = controller.campaign.log.row(group.row_id) if group else controller.shown_row()
        views = self._show_question(asked, group, shown) if asked else self._show_row(shown)
        open_to = shown if shown and not asked else None
        self.ways.show_ways(open_to, controller.shown_roller)
        views += [self.ways] if self.ways.ways else []
        self.ways.allow_lines(1 if self.group in views or self.width() < px(400) else 2)
        for view in self._views:
            view.setVisible(view in views)
        self._layout.setStretchFactor(self.prompt, 0 if group else 1)
        self._note.setVisible(open_to is not None)
        self._mend.setVisible(bool(open_to and not open_to.struck and self.event_view not in views))
        self._rest.setVisible(group is not None or bool(asked and asked.others_follow))
        self._stop.setVisible(group is not None)
        self._notice.setVisible(controller.automatic_session is not None)
        self._new_evening.show_text(f"Session {controller.campaign.session_number} has begun.")
        self._give_prompt_the_keyboard(asked)
        if self._secret != controller.secret:
            self._secret = controller.secret
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._secret:
            painter = QPainter(self)
            painter.setPen(QPen(theme.colours().secret, px(8)))
            painter.drawRect(self.rect())

    def _show_heading(self, who: str, what: str, secret: bool) -> None:
        runs = (Run("◐ Secret" * secret, "secret"), Run(who, bold=True), Run(what, "muted", 0.9))
        self.heading.show_runs(*runs)

    def _show_question(
        self, asked: Question, group: GroupCall | None, shown: Row | None
    ) -> list[QWidget]:
        self.prompt.show_question(asked, compact=group is not None)
        if group is None:
            self._show_heading("Table dice", asked.what, asked.secret)
            return [self.prompt]
        self._show_heading("Party", dotted(asked.what, "M made it, F failed"), asked.secret)
        self.group.show_group(shown, group)
        return [self.prompt, self.group]

    def _show_row(self, shown: Row | None) -> list[QWidget]:
        if shown is None:
            self._show_heading("", "", False)
            self.event_view.show_event("Nothing rolled yet", _FIRST_ROLL)
            return [self.event_view]
        words = row_words(
            self.controller.state, shown, shown.id in self.controller.desk.unfinished_rows()
        )
        if shown.is_group and not shown.struck:
            self._show_heading(words.who, words.title, shown.secret)
            self.verdict.show_runs(Run(words.marked_outcome, outcome_ink(words.success), bold=True))
            self.group.show_group(shown, None)
            return [self.verdict, self.group]
        if words.outcome:
            self._show_heading(words.who, words.title, shown.secret)
            self.roll_view.show_row(shown, words)
            return [self.roll_view]
        self._show_heading(words.who, "struck out" * shown.struck, shown.secret)
        self.event_view.show_event(words.what, _event_lines(words))
        return [self.event_view]

    def _give_prompt_the_keyboard(self, asked: Question | None) -> None:
        """Not while the GM is in the middle of typing something else."""
        focus, was_asking = QApplication.focusWidget(), self._asked is not None
        self._asked = asked
        typing = isinstance(focus, QPlainTextEdit) or (
            isinstance(focus, QLineEdit) and focus.text()
        )
        if asked and not typing:
            if isinstance(QApplication.activeWindow(), QDockWidget):
                self.activateWindow()
            self.prompt.field.setFocus()
        elif was_asking and not asked and not typing:
            self.setFocus()

    def _fill_menu(self, menu: QMenu) -> None:
        if shown := self.controller.shown_row():
            fill_row_menu(menu, self._mend, self.controller, shown)

    def _hand_rest_to_app(self) -> None:
        self.controller.showing_refusal(self.controller.desk.hand_all_to_app)

    def _continue_last(self) -> None:
        self.controller.do(JoinSession(self.controller.campaign.session_number))

    def _keep_session(self) -> None:
        self.controller.automatic_session = None
        self.controller.settle()


def _event_lines(words: Words) -> tuple[str, ...]:
    lines = tuple(filter(None, (words.note, words.cost, *words.details)))
    return lines or ("Nobody's numbers changed.",) * (not words.who)
