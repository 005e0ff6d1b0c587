"""This module shows paragraphs of a stat block, with their controls drawn as small
buttons among the words.
"""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil

from PySide6.QtCore import QPoint, QRect, QSizeF, Qt, QUrl, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QTextBrowser

from gmscreen.engine.block_controls import AttackChoice, BlockWords, Control, Paragraph, Spell, Use
from gmscreen.ui import theme
from gmscreen.ui.binder.document import fragments
from gmscreen.ui.theme import px
from gmscreen.ui.widgets.painted import paint_plate

_LEAST_HEIGHT = 110


class BlockText(QTextBrowser):
    """It is never taller than its text, and scrolls if it is given less room."""

    clicked = Signal(object)
    """This signal carries a `Control`."""

    def __init__(self, name: str, ink: theme.Ink = "text") -> None:
        super().__init__()
        self._ink = ink
        self.controls: list[Control] = []
        self._shown: object = None
        self._chosen, self._unfolded, self._hovered = "", "", ""
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLineWrapMode(QTextBrowser.LineWrapMode.FixedPixelWidth)
        self.document().setDocumentMargin(1)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.anchorClicked.connect(self._clicked)
        self.highlighted.connect(self._hover)

    def show_paragraphs(
        self, paragraphs: Sequence[Paragraph], chosen_attack: str = "", unfolded: str = ""
    ) -> None:
        shown = (paragraphs, chosen_attack, unfolded, theme.look.name, theme.look.scale)
        if shown != self._shown:
            # Cast's own line may wrap otherwise once it is clicked. What is below it stays put.
            stays_open = unfolded and unfolded == self._unfolded
            height = self.document().size().height()
            self._shown, self._chosen, self.controls = shown, chosen_attack, []
            self._unfolded, self._hovered = unfolded, ""
            self.setFont(theme.font())
            scrolled = self.verticalScrollBar().value()
            self.setHtml("".join(map(self._paragraph, paragraphs)))
            grown = round(self.document().size().height() - height) if stays_open else 0
            self.verticalScrollBar().setValue(scrolled + grown)
            self.setVisible(bool(paragraphs))

    def place_of(self, control: Control) -> QRect:
        return next(area for place, area in self._plates() if self.controls[place] is control)

    def scroll_to(self, control: Control, room_above: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.place_of(control).top() - room_above)

    def below(self, control: Control) -> QPoint:
        """Return the place on the screen for this control's menu."""
        return self.viewport().mapToGlobal(self.place_of(control).bottomLeft())

    def _paragraph(self, pieces: Paragraph) -> str:
        look = f"margin:0 0 {px(5)}px 0; line-height:{px(21)}px; -qt-line-height-type:minimum"
        look += f"; color:{theme.colours().ink(self._ink).name()}"
        return f"<p style='{look}; white-space:pre-wrap'>{''.join(map(self._piece, pieces))}</p>"

    def _piece(self, piece: BlockWords | Control) -> str:
        colours, text = theme.colours(), escape(piece.text).replace("\n", "<br>")
        if not isinstance(piece, BlockWords):
            self.controls.append(piece)
            ink = colours.on_accent if self._is_chosen(piece) else colours.accent
            look = f"color:{ink.name()}; text-decoration:none"
            words = (text if self._is_bare(piece) else f" {text} ").replace(" ", "&nbsp;")
            return f"<a href='{len(self.controls) - 1}' style='{look}'>{words}</a>"
        heading = f'font-family:"{theme.family(serif=True)}"; font-size:{px(15)}px'
        looks = {
            "label": "font-weight:600",
            "name": "font-weight:600; font-style:italic",
            "heading": f"font-weight:600; color:{colours.accent.name()}; {heading}",
        }
        return f"<span style='{looks[piece.style]}'>{text}</span>" if piece.style else text

    def _is_bare(self, control: Control) -> bool:
        """A caster has too many spells and slots for each to have a button's plate."""
        return isinstance(control, Spell | Use) and not self._is_chosen(control)

    def _is_chosen(self, control: Control) -> bool:
        if isinstance(control, Spell):
            return control.text == self._unfolded
        return isinstance(control, AttackChoice) and control.name == self._chosen

    def _plates(self) -> Iterator[tuple[int, QRect]]:
        block, cursor, metrics = self.document().begin(), self.textCursor(), theme.metrics()
        while block.isValid():
            for fragment in fragments(block):
                if address := fragment.charFormat().anchorHref():
                    cursor.setPosition(fragment.position())
                    start, width = (
                        self.cursorRect(cursor),
                        metrics.horizontalAdvance(fragment.text()),
                    )
                    yield int(address), QRect(start.x(), start.center().y() - px(8), width, px(19))
            block = block.next()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self.viewport()) as painter:
            for place, area in self._plates():
                if self._is_bare(self.controls[place]):
                    continue
                is_chosen = self._is_chosen(self.controls[place])
                ground, edge = (
                    (colours.accent,) * 2 if is_chosen else (colours.raised, colours.line)
                )
                edge = colours.muted if str(place) == self._hovered else edge
                paint_plate(painter, area, ground, edge)
        super().paintEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Two quick clicks on a button are two rolls, and select nothing."""
        self.mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Always leave room for the scroll bar, or its coming would lengthen the text it is for."""
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        if width != self.lineWrapColumnOrWidth():
            self.setLineWrapColumnOrWidth(width)
        super().resizeEvent(event)

    def _fit(self, size: QSizeF) -> None:
        height = ceil(size.height()) + px(3)
        self.setMinimumHeight(min(height, px(_LEAST_HEIGHT)))
        self.setMaximumHeight(height)

    def _clicked(self, address: QUrl) -> None:
        self.clicked.emit(self.controls[int(address.toString())])

    def _hover(self, address: QUrl) -> None:
        self._hovered = address.toString()
        self.viewport().update()
