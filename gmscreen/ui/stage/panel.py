"""This module builds the stage: a title line, whichever view fits what is happening, and what can
be done next.
"""

from collections.abc import Callable
from typing import cast

from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QDockWidget, QLineEdit, QPlainTextEdit, QWidget

from gmscreen.campaign.entries import Noted
from gmscreen.campaign.fights.entries import Arrivals
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.engine.calls import GroupCall
from gmscreen.engine.prompts import DicePrompt, dice_prompt
from gmscreen.model.controller import Controller
from gmscreen.play.actions import JoinSession
from gmscreen.play.fights.fighters import order_is_chosen
from gmscreen.play.fights.turned_saves import needless_condition
from gmscreen.play.ways_out import open_question
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.log.outcomes import marked
from gmscreen.ui.stage.group_view import GroupView
from gmscreen.ui.stage.last_time import Opening
from gmscreen.ui.stage.loose_ends import OutdatedLine, QuestionLine
from gmscreen.ui.stage.pictures import FittedText
from gmscreen.ui.stage.plugs import Footer, Plug, RowWidget
from gmscreen.ui.stage.prompt import Prompt
from gmscreen.ui.stage.reading import ReadingView, StageParagraph, event_paragraphs
from gmscreen.ui.stage.roll_view import RollView
from gmscreen.ui.stage.title_line import TitleLine
from gmscreen.ui.stage.ways import WaysStrip
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, Label, Panel, QuietButton, column, row, scrolling
from gmscreen.ui.widgets.painted import Run
from gmscreen.wording import Words, row_words
from gmscreen.wording.recap import TITLE

_INITIATIVE = "Type each player's initiative beside their name. Roll initiative rolls the rest.\n"
_FIRST_TURN = "Next begins the first turn."

_ROWS_UNDER_NOTICE = 3
_ROLLERS_UNDER_VERDICT = 6


class CentrePanel(Panel):
    title = "Latest roll"

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._secret = False
        self._asked: DicePrompt | None = None
        self._views: list[Plug] = []
        self._strips: list[Plug] = []
        self._footers: list[Footer] = []
        self._titled: tuple[str, str, str, bool] | None = None
        self._opening = Opening(controller)
        self.title_line = TitleLine(controller, self._opening.offer_unpinning)
        self.heading, self.verdict = self.title_line.heading, FittedText(2.0)
        self.roll_view, self.reading = RollView(controller), ReadingView()
        self.prompt, self.group = Prompt(controller), GroupView(controller)
        self.ways = WaysStrip(controller)
        self._question, self._outdated = QuestionLine(controller), OutdatedLine(controller)
        self._note, self._aside = Label(size=1.1, wrap=True), Label(ink="secret", wrap=True)
        for label in (self._note, self._aside):
            label.setMinimumWidth(1)
        self._new_evening = Label(ink="accent", elide=True)
        self.continue_last = Button("Continue the last one", self._continue_last, role="small")
        dismiss = QuietButton("", self._keep_session, "Keep the new session", "close", "Dismiss")
        self._notice = QWidget()
        self._notice.setLayout(row(self._new_evening, self.continue_last, None, dismiss))
        self._parts: list[QWidget] = [
            *(self.title_line, self._note, self.verdict, self.roll_view, self.reading, self.group),
            *(self.prompt, self._aside, self._notice, self._outdated),
            *(self._question, self.ways),
        ]
        self._layout = column(*self._parts, gap=4)
        for view in (self.roll_view, self.reading, self.group):
            self._layout.setStretchFactor(view, 1)
        self.body = QWidget()
        self.body.setLayout(self._layout)
        # The footers stand outside what scrolls, so that no result can push them out of sight.
        self._whole = column(scrolling(self.body), gap=4)
        self._whole.setContentsMargins(px(16), px(8), px(12), px(10))
        self.setLayout(self._whole)

    def add_view(
        self, shows: Callable[[Row], bool], make: Callable[[], RowWidget], heading: bool = True
    ) -> None:
        """Give some rows a view of their own. Without `heading`, it shows its own title."""
        self._views.insert(0, Plug(shows, make, heading))

    def add_strip(self, shows: Callable[[Row], bool], make: Callable[[], RowWidget]) -> None:
        """Give some rows a line of buttons under their view."""
        self._strips.append(Plug(shows, make))

    def add_footer(self, footer: Footer) -> None:
        """The first keeps the last line, so that no later one ever takes its place."""
        self._footers.append(footer)
        self._parts.append(widget := cast(QWidget, footer))
        self._whole.insertWidget(1, widget)
        widget.hide()

    def note(self) -> None:
        self.title_line.write_note()

    def mend(self) -> None:
        self.title_line.open_menu()

    def take_way(self, number: int) -> None:
        if number < len(self.ways.best):
            self.controller.do(self.ways.best[number].action)

    def refresh(self) -> None:
        controller = self.controller
        call, asked = controller.desk.in_hand, dice_prompt(controller.engine)
        group = call if isinstance(call, GroupCall) else None
        shown = controller.campaign.log.row(group.row_id) if group else controller.shown_row()
        self.ways.show_ways(None if asked else shown, controller.shown_roller)
        footers = [cast(QWidget, each) for each in self._footers if not asked and each.refresh()]
        if asked:
            parts = self._show_question(asked, group, shown)
        else:
            parts = self._show_row(shown, bool(footers)) if shown else self._show_opening()
        parts += [self.ways] if self.ways.ways else []
        parts += footers
        # Play needs the room back. The log's menu can still join the sessions.
        is_new = len(controller.campaign.log.rows) <= _ROWS_UNDER_NOTICE
        parts += [self._notice] if is_new and controller.engine.automatic_session else []
        for part in sorted(self._parts, key=parts.__contains__):
            part.setVisible(part in parts)
        self._layout.setStretchFactor(self.prompt, 0 if group else 1)
        self._new_evening.show_text(f"Session {controller.campaign.session_number} has begun.")
        self._give_prompt_the_keyboard(asked)
        if self._secret != controller.engine.secret:
            self._secret = controller.engine.secret
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A note stands in the title only while it fits there.
        if self._titled and self._split_title(*self._titled)[1] != self._note.text():
            self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._secret:
            painter = QPainter(self)
            painter.setPen(QPen(theme.colours().secret, px(8)))
            painter.drawRect(self.rect())

    def _show_opening(self) -> list[QWidget]:
        recap = self._opening.recap()
        self.title_line.show_opening(*((TITLE, recap.heading) if recap else ("", "")))
        self.reading.show_paragraphs(self._opening.paragraphs())
        return [self.title_line, self.reading]

    def _show_question(
        self, asked: DicePrompt, group: GroupCall | None, shown: Row | None
    ) -> list[QWidget]:
        self.prompt.show_question(asked, compact=group is not None)
        if group is None:
            self.title_line.show_question(asked, ())
            return [self.title_line, self.prompt]
        self.group.show_group(shown, group)
        self.title_line.show_question(asked, list(self.group.members))
        return [self.title_line, self.group, self.prompt]

    def _show_row(self, shown: Row, is_crowded: bool) -> list[QWidget]:
        controller = self.controller
        waiting = controller.desk.unfinished_rows().get(shown.id, ())
        words = row_words(controller.state, shown, waiting)
        plug = None if shown.struck else next((p for p in self._views if p.shows(shown)), None)
        if plug:
            parts = [self._plugged(plug, shown, after=self.group, stretch=1)]
        else:
            parts = self._show_own_view(shown, words)
        what = "" if self.reading in parts else words.what
        warning = controller.engine.outdated(shown) or needless_condition(
            controller.campaign, shown
        )
        is_crowded = is_crowded or bool(warning) or len(shown.rolls) > _ROLLERS_UNDER_VERDICT
        if is_crowded and self.verdict in parts:  # The rollers' lines need its room.
            parts.remove(self.verdict)
            what = dotted(what, words.outcome)
        note = "" if isinstance(shown.entry, Noted) else shown.note
        self._titled = words.who, what, note, shown.is_withheld
        title, below = self._split_title(*self._titled)
        self.title_line.show_row(shown, words.who, title)
        self._note.show_text(below)
        self._aside.show_text(f"◐ Aside: {shown.aside}")
        if plug is None or plug.heading:
            parts += [self.title_line] + ([self._note] if below else [])
            parts += [self._aside] if shown.aside else []
        return parts if shown.struck else parts + self._show_loose_ends(shown)

    def _split_title(self, who: str, what: str, note: str, secret: bool) -> tuple[str, str]:
        """What the title has no room for goes on a line below it: first the note, and then all."""
        splits = ((dotted(what, note), ""), (what, note))
        fitting = (split for split in splits if self.title_line.holds(who, split[0], secret))
        return next(fitting, ("", dotted(what, note)))

    def _show_own_view(self, shown: Row, words: Words) -> list[QWidget]:
        if shown.is_group and not shown.struck:
            self.verdict.show_runs(Run(*marked(words, ()), bold=True, serif=True))
            self.group.show_group(shown, None)
            return [self.group, self.verdict]
        if words.outcome:
            self.roll_view.show_row(shown, words)
            return [self.roll_view]
        paragraphs, state = event_paragraphs(shown, words), self.controller.state
        if isinstance(shown.entry, Arrivals) and state.turns.order and not state.turns.round:
            is_due = state.turns.lacks_initiative and not order_is_chosen(state)
            paragraphs.append(StageParagraph(_INITIATIVE * is_due + _FIRST_TURN, "muted"))
        self.reading.show_paragraphs(paragraphs)
        return [self.reading]

    def _show_loose_ends(self, shown: Row) -> list[QWidget]:
        controller = self.controller
        strips = (plug for plug in self._strips if plug.shows(shown))
        parts = [self._plugged(plug, shown, after=self.ways) for plug in strips]
        if rollers := controller.engine.outdated(shown):
            self._outdated.show_rollers(rollers)
            parts.append(self._outdated)
        # A group's lines ask their own.
        asks = not shown.is_group and open_question(
            controller.campaign, shown, controller.shown_roller
        )
        if asks:
            self._question.show_question(asks)
            parts.append(self._question)
        return parts

    def _plugged(self, plug: Plug, shown: Row, after: QWidget, stretch: int = 0) -> QWidget:
        widget = plug.widget_for(shown)
        if widget not in self._parts:
            self._parts.append(widget)
            self._layout.insertWidget(self._layout.indexOf(after) + 1, widget, stretch)
        return widget

    def _give_prompt_the_keyboard(self, asked: DicePrompt | None) -> None:
        """Move the keyboard, unless the GM is typing elsewhere or a player's phone has acted."""
        focus, was_asking = QApplication.focusWidget(), self._asked is not None
        self._asked = asked
        if self.controller.engine.acting != GM:
            return
        typing = isinstance(focus, QPlainTextEdit) or (
            isinstance(focus, QLineEdit) and focus.text()
        )
        if asked and not typing:
            if isinstance(QApplication.activeWindow(), QDockWidget):
                self.activateWindow()
            self.prompt.field.setFocus()
        elif was_asking and not asked and not typing:
            self.setFocus()

    def _continue_last(self) -> None:
        self.controller.do(JoinSession(self.controller.campaign.session_number))

    def _keep_session(self) -> None:
        self.controller.engine.automatic_session = None
        self.controller.refresh()
