"""This module builds lines under a result, for what it still asks of the GM."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from gmscreen.model.controller import Controller
from gmscreen.play.ways_out import OpenQuestion
from gmscreen.text import listed
from gmscreen.ui.widgets import Button, Label, arranged, row


class OnceButton(Button):
    """Its click changes what is under the pointer, so a double click's second half is dropped."""

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()


class Answers(QWidget):
    """This has a button for each answer to what Made it or Failed has left open."""

    def __init__(self, controller: Controller, role: str) -> None:
        super().__init__()
        self._controller, self._role = controller, role
        self._question: OpenQuestion | None = None
        self._buttons: dict[str, OnceButton] = {}
        self._row = row(gap=3)
        self.setLayout(self._row)

    def show_question(self, question: OpenQuestion | None) -> None:
        self._question = question
        labels = [label for label, _ in question.answers] if question else []
        self._buttons = arranged(self._row, self._buttons, labels, self._button)
        self.setVisible(question is not None)

    def _button(self, label: str) -> OnceButton:
        tip = self._question.text if self._question else ""
        return OnceButton(label, partial(self._answer, label), tip, self._role)

    def _answer(self, label: str) -> None:
        if self._question:
            self._controller.do(dict(self._question.answers)[label])


class QuestionLine(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._text, self._answers = (
            Label(ink="accent", size=1.15, elide=True),
            Answers(controller, "primary"),
        )
        self.setLayout(row(self._text, self._answers, None, gap=10))

    def show_question(self, question: OpenQuestion) -> None:
        self._text.show_text(question.text)
        self._answers.show_question(question)


class OutdatedLine(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._text = Label(ink="amber", elide=True)
        tip = "The same dice, against the numbers that the correction gives"
        again = OnceButton("Update the results", controller.update_results, tip, "small")
        self.setLayout(row(self._text, again, None, gap=10))

    def show_rollers(self, rollers: Sequence[str]) -> None:
        names = listed(map(self._controller.state.name, rollers))
        self._text.show_text(f"⚠ Out of date for {names}")
