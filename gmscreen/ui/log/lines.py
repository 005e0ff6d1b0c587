"""This module works out where each piece of a log row goes: who and what from the left, the result
from the right.
"""

from typing import NamedTuple

from PySide6.QtGui import QFont, QFontMetrics

from gmscreen.campaign.entries import AdventureBegan, DaysPassed, Noted, Rested, SunRose
from gmscreen.campaign.fights.entries import FightBegan, FightEnded, TurnPassed
from gmscreen.campaign.rows import Row
from gmscreen.model.log_model import LogModel
from gmscreen.ui import theme
from gmscreen.ui.log.outcomes import marked
from gmscreen.ui.theme import Ink, px
from gmscreen.ui.widgets.controls import elided

_TEXT_SIZE = 0.96
_MOST_LINES = 3
_LANDMARKS = (Rested, SunRose, DaysPassed, AdventureBegan)
_INKS: dict[type, Ink] = {FightBegan: "accent", FightEnded: "accent", TurnPassed: "muted"}


class Piece(NamedTuple):
    left: int
    text: str
    ink: Ink
    line: int = 0
    italic: bool = False
    struck: bool = False
    bold: bool = False


class TypesetRow(NamedTuple):
    pieces: list[Piece]
    whole: bool
    """Nothing that the row has to say was cut or left out."""
    dot: tuple[int, int] | None
    """The place of the character's dot, and of their colour."""
    update_mark: range
    """Where a click does that."""

    def line_count(self) -> int:
        return max((piece.line for piece in self.pieces), default=0) + 1


def menu_width() -> int:
    return px(20)


def font_for(italic: bool = False, struck: bool = False, bold: bool = False) -> QFont:
    font = QFont(theme.font(_TEXT_SIZE, bold))
    font.setItalic(italic)
    font.setStrikeOut(struck)
    return font


class LogTypesetter:
    """A typesetter serves one look and one party.

    A name and a result go first, then the words, then the sum.
    """

    def __init__(self, model: LogModel) -> None:
        self._model = model
        self.metrics = QFontMetrics(font_for())
        self._slanted = QFontMetrics(font_for(italic=True))
        self._bold = QFontMetrics(font_for(bold=True))
        self._widest_name = max(map(self._wide, (*model.party_names(), "Party")))
        self._gap = px(8)

    def lay_out(self, row: Row, width: int) -> TypesetRow:
        model, gap, end = self._model, self._gap, width - menu_width()
        words, roomy = model.words(row), width >= px(520)
        pieces: list[Piece] = []
        left = px(5)
        if width >= px(380):
            pieces.append(Piece(left, model.when(row), "muted"))
            left += self._wide("S000 00:00" if model.spans_sessions else "00:00") + gap
        colour = model.colour_of(row)
        dot = None if colour is None else (left, colour)
        name = self._cut(words.who, width // 3)
        pieces.append(Piece(left + px(13), name, "text", struck=row.struck))
        left += px(13) + max(min(self._widest_name, width // 5), self._wide(name)) + gap

        is_note = isinstance(row.entry, Noted)  # One that stands alone needs no heading.
        title, cost = words.note if is_note else words.title, "" if row.struck else model.cost(row)
        marks = self._marks(row, roomy)
        shown = [(self._cut(text, (end - left) * 3 // 5), ink) for text, ink in marks]
        # The cost may send the words on to a second line; the sum only takes what they leave.
        spare = end - left - sum(self._wide(text) + gap for text, _ in shown) - self._wide(cost)
        if cost and spare >= min(self._wide(title) + 2 * gap, px(190)):
            marks, shown, cost = [*marks, (cost, "muted")], [*shown, (cost, "muted")], ""
        right, update_mark = end, range(0)
        for text, ink in reversed(shown):
            right -= self._wide(text)
            pieces.append(Piece(right, text, ink))
            right -= gap
        if model.update_words(row):  # Its mark is the leftmost.
            update_mark = range(right, right + gap + self._wide(shown[0][0]))
        ink = _INKS.get(type(row.entry), "text")
        lines = self._wrapped(title, right - left - gap, end - left, is_note)
        # A rest or a sunrise divides the evening, and is bold where that fits.
        heavy = self._bold.horizontalAdvance(title)
        bold = isinstance(row.entry, _LANDMARKS) and heavy <= right - left - gap
        pieces += [Piece(left, t, ink, n, is_note, row.struck, bold) for n, t in enumerate(lines)]
        working = "" if any(t.dealt for t in row.entry.thrown) else model.brief_working(row)
        working = words.remark if row.entry.ended else working  # A torch that went out comes first.
        room = right - left - (heavy if bold else self._wide(lines[0], is_note)) - 2 * gap
        if told := self._working(row, working, room):
            pieces.append(Piece(right - self._wide(told), told, "muted", struck=row.struck))
        elif row.rolls and lines[1:]:  # A long title leaves room at the end of its last line.
            told = self._working(row, working, end - left - self._wide(lines[-1]) - 2 * gap)
            pieces.append(
                Piece(end - self._wide(told), told, "muted", len(lines) - 1, False, row.struck)
            )
        below = len(lines)
        if cost and row.rolls:  # What a roll cost is worth a line of its own.
            paid = self._wrapped(cost, end - left, end - left, italic=False)
            pieces += [Piece(end - self._wide(t), t, "muted", n) for n, t in enumerate(paid, below)]
            cost, below = "" if " ".join(paid) == cost else cost, below + len(paid)
        aside = self._cut(f"◐ {row.aside}", end - left, italic=True) if row.aside else ""
        pieces += [Piece(left, aside, "secret", below, True, row.struck)] if aside else []
        said = (name, shown, " ".join(lines).strip(), told, aside[2:], cost, words.remark)
        whole = said == (words.who, marks, title, words.working, row.aside, "", "")
        return TypesetRow([piece for piece in pieces if piece.text], whole, dot, update_mark)

    def _marks(self, row: Row, roomy: bool) -> list[tuple[str, Ink]]:
        model, update = self._model, self._model.update_words(row)
        marks: list[tuple[str, Ink]] = [
            (update and f"⚠ {update}", "amber"),
            ("? Unanswered" if model.awaits_answer(row) else "", "amber"),
            ("☎" if row.by_phone else "", "muted"),
            ("Pinned" if model.is_pinned(row) else "", "accent"),
            (("◐ Secret" if roomy else "◐") if row.is_withheld else "", "secret"),
            ("Struck out", "muted") if row.struck else marked(model.words(row), row.rolls),
        ]
        return [mark for mark in marks if mark[0]]

    def _working(self, row: Row, working: str, room: int) -> str:
        if self._wide(working) <= room:
            return working
        if not row.rolls:
            return self._cut(working, room) if room > px(90) else ""
        roll = row.rolls[0]
        has_sum = roll.total is not None and roll.target is not None and not row.is_group
        result = f"{roll.total} vs {roll.target}" if has_sum else ""
        return result if self._wide(result) <= room else ""

    def _wrapped(self, text: str, first: int, later: int, italic: bool) -> list[str]:
        """Return the text in lines. The first shares its room with the result."""
        if self._wide(text, italic) <= first:
            return [text]
        lines, words = list[str](), text.split(" ")
        while True:
            room = later if lines else first
            count = 0
            while count < len(words) and self._wide(" ".join(words[: count + 1]), italic) <= room:
                count += 1
            if count == len(words) or len(lines) + 1 == _MOST_LINES or (lines and not count):
                return [*lines, self._cut(" ".join(words), room, italic)]
            lines.append(" ".join(words[:count]))
            del words[:count]

    def _cut(self, text: str, room: int, italic: bool = False) -> str:
        metrics = self._slanted if italic else self.metrics
        return elided(metrics, text, room)

    def _wide(self, text: str, italic: bool = False) -> int:
        """Return the text's width, rounded up so that text which just fits isn't cut."""
        return (self._slanted if italic else self.metrics).horizontalAdvance(text) + 1
