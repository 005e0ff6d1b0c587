"""Asking the table what a die shows: by keyboard or by clicking a face, with no dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.dice.faces import FUDGE, die_name, faces_of
from gmscreen.dice.sources import Die
from gmscreen.model.controller import Controller
from gmscreen.model.prompts import Question
from gmscreen.text import signed
from gmscreen.ui import theme
from gmscreen.ui.centre.pictures import FittedText
from gmscreen.ui.theme import px
from gmscreen.ui.widgets import Button, FlowLayout, Label, LineEdit, column, row
from gmscreen.ui.widgets.painted import Run, paint_plate

ANSWER_KEYS: dict[str, tuple[str, bool | None]] = {
    "M": ("Made it", True),
    "F": ("Failed", False),
    "A": ("App rolls", None),
}
_MOST_FACES = 120


class FacePad(QWidget):
    """Every face of the die, to click. The keyboard's way is the field beside it."""

    def __init__(self, on_face: Callable[[int], object]) -> None:
        super().__init__()
        self._on_face = on_face
        self._sides, self._compact = 20, False
        self._hovered: int | None = None
        self.setAccessibleName("Faces of the die")
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def show_die(self, sides: int, compact: bool) -> None:
        self.setVisible(sides <= _MOST_FACES)
        if (sides, compact) != (self._sides, self._compact):
            self._sides, self._compact = sides, compact
            self.updateGeometry()
            self.update()

    def _grid(self) -> tuple[int, int]:
        faces = len(faces_of(self._sides))
        across = min(faces, 20 if self._compact or faces > 30 else 12 if faces == 12 else 10)
        across = 10 if across * px(24) > self.width() > 100 else across
        return across, -(-faces // across)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(240), px(22) * self._grid()[1])

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(26 if self._compact or self._sides > 30 else 52) * self._grid()[1])

    def cell(self, face: int) -> QRect:
        across, down = self._grid()
        line, place = divmod(faces_of(self._sides).index(face), across)
        width, height = min(self.width() // across, px(90)), min(self.height() // down, px(56))
        return QRect(place * width, line * height, width - px(2), height - px(2))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        for face in faces_of(self._sides):
            cell = self.cell(face)
            edge = colours.accent if face == self._hovered else colours.line
            paint_plate(painter, cell, colours.raised, edge)
            painter.setFont(theme.font(1.4 if cell.width() > px(40) else 0.85, bold=True))
            painter.setPen(colours.text)
            text = signed(face) if self._sides == FUDGE and face else str(face)
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)

    def _face_at(self, event: QMouseEvent) -> int | None:
        point = event.position().toPoint()
        return next((f for f in faces_of(self._sides) if self.cell(f).contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (face := self._face_at(event)) != self._hovered:
            self._hovered = face
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        face = self._face_at(event)
        if face is not None and event.button() == Qt.MouseButton.LeftButton:
            self._on_face(face)


class _FaceField(LineEdit):
    """Takes faces only, so the window's other single keys keep working while it waits."""

    def __init__(self, on_key: Callable[[QKeyEvent], bool]) -> None:
        super().__init__("Face", "face")
        self._on_key = on_key
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            typed = event.text().upper()
            if (typed.isalpha() or typed in ("/", "[", "]")) and not self.text():
                event.setAccepted(typed in ANSWER_KEYS)
                return typed in ANSWER_KEYS
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._on_key(event):
            super().keyPressEvent(event)


class Prompt(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._question: Question | None = None
        self.headline = FittedText(2.0)
        self.field = _FaceField(self._key_pressed)
        self.field.returnPressed.connect(self._enter)
        self.pad = FacePad(self._click_face)
        self.answers = {
            key: Button(f"{text}  ({key})", partial(self.answer, answer), name=text)
            for key, (text, answer) in ANSWER_KEYS.items()
        }
        self._so_far = Label(ink="muted")
        self._so_far.setMargin(px(4))
        cancel = Button("Cancel  (Esc)", controller.desk.cancel, name="Cancel")
        self._buttons = QWidget()
        self._buttons.setLayout(FlowLayout(*self.answers.values(), cancel, self._so_far))
        self.setLayout(column(row(self.headline, self.field), self.pad, self._buttons, gap=4))

    def show_question(self, question: Question, compact: bool) -> None:
        """A group's rows have their own buttons, so its prompt is `compact`."""
        if question != self._question:
            self.field.clear()
        self._question = question
        self.headline.show_runs(
            Run(question.name, bold=True),
            Run(die_name(question.sides), "accent", bold=True),
            Run(question.needs and f"needs {question.needs}"),
            Run(question.chance, "muted", 0.6),
        )
        self.field.setAccessibleName(f"Face: {self.headline.text()}")
        self.field.setFont(theme.font(1.7, bold=True))
        self.field.setFixedWidth(px(96))
        self.pad.show_die(question.sides, compact)
        self._buttons.setVisible(not compact)
        for key in "MF":
            self.answers[key].setVisible(question.can_say)
        self._so_far.show_text(
            question.so_far and f"So far: {question.so_far}. Backspace takes one back."
        )

    def answer(self, answer: Die | bool | None) -> None:
        self.field.clear()
        self._controller.showing_refusal(partial(self._controller.desk.answer, answer))

    def _click_face(self, face: int) -> None:
        if self._question:
            self.answer(Die(self._question.sides, face, "table"))

    def _enter(self) -> None:
        typed = self.field.text()
        self.field.clear()
        self._controller.showing_refusal(partial(self._controller.desk.type_faces, typed))

    def _key_pressed(self, event: QKeyEvent) -> bool:
        desk, letter = self._controller.desk, event.text().upper()
        if event.key() == Qt.Key.Key_Escape:
            self.field.clear()
            desk.cancel()
        elif event.key() == Qt.Key.Key_Backspace and not self.field.text():
            if not event.isAutoRepeat():
                self._controller.showing_refusal(desk.take_back_face)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and desk.in_hand:
            waiting = desk.in_hand.waiting(self._controller.campaign)
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            desk.turn_to(waiting[(waiting.index(desk.asked) + step) % len(waiting)])
        elif letter == "A" or (letter in ANSWER_KEYS and self._question and self._question.can_say):
            self.answer(ANSWER_KEYS[letter][1])
        else:
            return letter.isalpha()
        return True
