"""This module asks the table what a die shows: by keyboard or by clicking a face,
with no dialog.
"""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.dice.faces import die_name
from gmscreen.dice.sources import Die
from gmscreen.engine.prompts import DicePrompt
from gmscreen.model.controller import Controller
from gmscreen.text import dotted
from gmscreen.ui import theme
from gmscreen.ui.stage.face_pad import FacePad
from gmscreen.ui.stage.pictures import FittedText
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, FlowLayout, Label, LineEdit, QuietButton, column, row
from gmscreen.ui.widgets.painted import Run

ANSWER_KEYS: dict[str, tuple[str, bool | None]] = {
    "M": ("Made it", True),
    "F": ("Failed", False),
    "A": ("App rolls", None),
}


def _spells_natural(typed: str) -> bool:
    """In `24 nat 20`, the A isn't the key that hands the dice to the app."""
    letters = re.search(r"[a-z]+$", typed.lower())
    return letters is not None and "natural".startswith(letters[0])


class _FaceField(LineEdit):
    """The prompt sees each key first."""

    def __init__(self, on_key: Callable[[QKeyEvent], bool]) -> None:
        super().__init__("Face", "face")
        self._on_key = on_key
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._on_key(event):
            super().keyPressEvent(event)


class Prompt(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._question: DicePrompt | None = None
        self.headline = FittedText(2.0)
        self.field = _FaceField(self._key_pressed)
        self.field.returnPressed.connect(self._enter)
        self.pad = FacePad(self._click_face)
        self.answers = {
            key: Button(f"{text}  ({key})", partial(self.answer, answer), name=text)
            for key, (text, answer) in ANSWER_KEYS.items()
        }
        self._total = Button(
            "", self._enter_total, "With every bonus, in place of the faces", name="Total"
        )
        self._naturals = [
            QuietButton(f"Natural {face}", partial(self._add_natural, face), "Goes with the total")
            for face in (20, 1)
        ]
        tip = "Which of the two players call out, from now on"
        self._switch = QuietButton("", self._switch_asking, tip)
        self._so_far = Label(ink="muted", elide=True)
        self.answering = Label(ink="muted", elide=True)
        self._back = QuietButton("Take one back", self._take_back, "The last face  (Backspace)")
        cancel = Button("Cancel  (Esc)", controller.desk.cancel, name="Cancel")
        self._buttons = QWidget()
        self._buttons.setLayout(FlowLayout(*self.answers.values(), cancel, self._total))
        # The pad takes the spare room, so that the buttons lie in one place for every die.
        layout = column(
            row(self.headline, self.field),
            self.answering,
            self.pad,
            row(self._back, *self._naturals, None, self._switch, gap=2),
            self._so_far,
            self._buttons,
            gap=5,
        )
        layout.setStretchFactor(self.pad, 1)
        self.setLayout(layout)

    def show_question(self, question: DicePrompt, compact: bool) -> None:
        """A group's rows have their own buttons, so its prompt is `compact`."""
        # Another player's answer mustn't wipe what the GM is typing.
        if not self._question or question != self._question._replace(answering=question.answering):
            self.field.clear()
        self._question = question
        what = f"total of {question.totals.of}" if question.totals else die_name(question.sides)
        self.headline.show_runs(
            Run(question.name, bold=True),
            Run(what, "accent", bold=True),
            Run(question.need.words),
            Run(dotted(question.chance, "" if question.totals else question.die), "muted", 0.6),
        )
        asked = "Total" if question.totals else "Face"
        self.field.setAccessibleName(f"{asked}: {self.headline.text()}")
        self.field.setPlaceholderText(asked.lower())
        self.field.setFont(theme.font(1.7, bold=True))
        self.field.setFixedWidth(px(96))
        if question.totals:
            self.pad.show_totals(question.totals, compact)
        else:
            self.pad.show_die(question.sides, question.need, compact)
        self._total.setVisible(bool(question.total))
        self._total.show_text(f"{question.total}  (=)")
        self._buttons.setVisible(not compact)
        for key in "MF":
            self.answers[key].setVisible(question.can_say)
        for button in self._naturals:
            button.setVisible(bool(question.totals) and question.sides == 20)
        self._switch.show_text("Ask for the dice" if question.totals else "Ask for totals")
        self._switch.setVisible(question.can_ask_total)
        self.answering.show_text(question.answering)
        self.answering.setVisible(bool(question.answering))
        self._so_far.setVisible(bool(question.so_far) and not compact)
        self._so_far.show_text(question.so_far and f"So far: {question.so_far}")
        # With several dice it keeps its room, so that the pad stays still after the first.
        policy = self._back.sizePolicy()
        policy.setRetainSizeWhenHidden(bool(question.die))
        self._back.setSizePolicy(policy)
        self._back.setVisible(bool(question.so_far))

    def answer(self, answer: Die | bool | None) -> None:
        self.field.clear()
        self._controller.showing_refusal(partial(self._controller.desk.answer, answer))

    def _click_face(self, face: int) -> None:
        if self._question and self._question.totals:
            natural = self._question.totals.said(face).natural
            natural_typed = self.field.text().partition("n")[2] or natural
            self.field.setText(f"={face} n{natural_typed}" if natural_typed else f"={face}")
            self._enter()
        elif self._question:
            self.answer(Die(self._question.sides, face, "table"))

    def _take_back(self) -> None:
        self._controller.showing_refusal(self._controller.desk.take_back_face)
        self.field.setFocus()

    def _switch_asking(self) -> None:
        desk = self._controller.desk
        desk.ask_for_totals(not desk.asks_for_totals)
        self.field.setFocus()

    def _enter(self) -> None:
        typed = self.field.text()
        self.field.clear()
        self._controller.showing_refusal(partial(self._controller.desk.type_faces, typed))

    def _enter_total(self) -> None:
        """What is in the field is the total; or else it is typed next."""
        typed = self.field.text().lstrip("= ")
        self.field.setText(f"={typed}")
        self.field.setFocus()
        if typed:
            self._enter()

    def _add_natural(self, face: int) -> None:
        """With the total in the field, that is the answer. Otherwise the total comes next."""
        typed = self.field.text().partition("n")[0].strip()
        self.field.setText(f"{typed}n{face}")
        self.field.setFocus()
        self.field.setCursorPosition(0)
        if typed:
            self._enter()
        else:
            self._so_far.show_text(f"A natural {face}. Now click or type the total.")
            self._so_far.show()

    def _key_pressed(self, event: QKeyEvent) -> bool:
        desk, letter = self._controller.desk, event.text().upper()
        if event.key() == Qt.Key.Key_Escape:
            self.field.clear()
            desk.cancel()
        elif event.key() == Qt.Key.Key_Backspace and not self.field.text():
            if not event.isAutoRepeat():
                self._take_back()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and desk.in_hand:
            waiting = desk.in_hand.waiting(self._controller.campaign)
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            desk.turn_to(waiting[(waiting.index(desk.asked) + step) % len(waiting)])
        elif _spells_natural(self.field.text() + event.text()):
            return False
        elif letter == "A" or (letter in ANSWER_KEYS and self._question and self._question.can_say):
            self.answer(ANSWER_KEYS[letter][1])
        else:
            return letter.isalpha()
        return True
