"""What is read from a page reaches the screen, whole and in its place."""

import random
import re

import pytest
from PySide6.QtGui import QFont

from gmscreen.binder.reading import read_page
from gmscreen.binder.spans import one_line
from gmscreen.ui.binder.document import PageDocument
from gmscreen.ui.binder.span_setting import PageStyle, SpanSetter
from gmscreen.ui.binder.typesetting import PageTypesetter
from tests.binder.test_evidence import LINES, PIECES, PLAIN, shown, words

STYLE = PageStyle(1.0, "serif", *["#000"] * 7)


def typeset(text):
    setter = PageTypesetter(SpanSetter(STYLE, lambda _: None, lambda _: None), 0)
    return PageDocument(setter, read_page("Page", text).blocks, QFont())


@pytest.mark.parametrize("seed", range(3))
def test_every_word_is_typeset_and_every_row_is_where_it_will_be_lit(qapp, seed):
    rng = random.Random(seed)
    for _ in range(60):
        marks = "".join(rng.choices(PIECES, k=rng.randint(0, 12)))
        parts = [marks, *(rng.choice(rng.choice([PLAIN, LINES])) for _ in range(rng.randint(1, 4)))]
        text = "\n".join(rng.sample(parts, len(parts)))
        paper = typeset(text)
        numbers = {word for word in words(text) | words(shown(text)) if word.isdecimal()}
        assert set(words(shown(text)) - words(paper.toPlainText())) <= numbers, text
        for (table, row), places in paper.setter.row_cells.items():
            cells = [paper.grids[frame].cellAt(at, column) for frame, at, column in places]
            cursor = cells[-1].firstCursorPosition()
            cursor.setPosition(cells[-1].lastPosition(), cursor.MoveMode.KeepAnchor)
            # A result may begin with a title that spans the columns, so its last word is taken.
            last = re.findall(r"[^\W_]+", one_line(table.rows[row].cells[-1]))[-1:]
            assert set(last) <= set(words(cursor.selectedText())) | numbers, text
        paper.deleteLater()


def test_a_negative_number_takes_a_sign_that_no_line_breaks_after(qapp):
    assert "Creature −1, pages 3–4" in typeset("Creature –1, pages 3–4").toPlainText()
