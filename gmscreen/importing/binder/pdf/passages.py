"""This module gathers a PDF's lines, in reading order, into headings, items,
paragraphs and tables.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gmscreen.binder.numbers import follows
from gmscreen.importing.binder.pdf.lines import (
    BULLET,
    ITEM_NUMBER,
    ROW_NUMBER,
    PrintedLine,
    body_size,
)
from gmscreen.importing.binder.pdf.stat_lines import ends_entry
from gmscreen.importing.binder.pdf.tables import Cell, table_at

SENTENCE_END = re.compile(r"[.!?:…][”’\")\]]*$")
_LAST_ATTRIBUTE = re.compile(r"\bCha [-+–−][0-9]+$")
_LONGEST_HEADING, _LONGEST_BOLD_HEADING = 120, 60
_NEIGHBOURS = 8


@dataclass(eq=False)
class PrintedPassage:
    """This is a heading, a paragraph, a list's item or a table."""

    lines: list[PrintedLine]
    marker: str = ""
    """An item's bullet or number, as Markdown writes it."""
    is_close: bool = False
    """Whether it is the next line of the passage before, as in a stat block or an address."""
    rows: list[list[Cell]] = field(default_factory=list)

    @property
    def page(self) -> int:
        return self.lines[0].page


def counts_on(before: str, label: str) -> bool:
    """Tell whether a row's or an item's numbers follow those before, as `3-4.` follows `2.`."""
    if not (ROW_NUMBER.fullmatch(before) and ROW_NUMBER.fullmatch(label)):
        return False
    return follows(
        int(re.findall("[0-9]+", before)[-1]), int(re.findall("[0-9]+", label)[0]) or 100
    )


class Typography:
    """This knows the book's usual type and spacing, and so where each passage ends."""

    def __init__(self, lines: list[PrintedLine]) -> None:
        self._lines = lines
        usual = body_size(lines)
        self._body: dict[int, float] = {}
        """The size of each page's text. A licence in small print may outweigh a short book."""
        for page, grouped in groupby(lines, lambda line: line.page):
            sentences = [line for line in grouped if len(line.words) > 4]
            self._body[page] = max(usual, body_size(sentences) if len(sentences) > 5 else 0)
        steps: dict[float, Counter[int]] = defaultdict(Counter)
        for above, line in pairwise(lines):
            step = line.y - above.y
            if line.size == above.size and line.text[0].islower() and 0.8 < step / line.size < 2.5:
                steps[line.size][round(step)] += 1
        self._leading = {size: seen.most_common(1)[0][0] for size, seen in steps.items()}
        """For each size of type, the step from one line of a paragraph to the next."""

    def parts(self) -> Iterator[PrintedPassage]:
        place = 0
        part: PrintedPassage | None = None
        while place < len(self._lines):
            line = self._lines[place]
            rows, end = table_at(self._lines, place)
            if rows:
                yield (part := PrintedPassage(self._lines[place:end], rows=rows))
            elif part and not part.rows and self._continues(part, place):
                part.lines.append(line)
            elif part and part.rows and self._ends_last_cell(part, place):
                part.rows[-1][-1].append(line.words)
            else:
                yield (part := PrintedPassage([line], _marker(line), self._is_next_line(place)))
            place = max(end, place + 1)

    def is_heading(self, part: PrintedPassage, below: PrintedPassage) -> bool:
        if part.rows or part.marker == "-":
            return False
        first, last = part.lines[0], part.lines[-1]
        length = sum(len(line.text) for line in part.lines)
        if not any(map(str.isalpha, first.text)):
            return False
        if self._is_large(first):
            is_a_sentence = last.text.endswith((".", ",")) and length > _LONGEST_BOLD_HEADING / 2
            is_labelled = first.words[0].style.bold and not first.words[-1].style.bold
            return length <= _LONGEST_HEADING and not is_a_sentence and not is_labelled
        is_bold = all(line.is_bold for line in part.lines) and not first.text[0].islower()
        is_a_title = length <= _LONGEST_BOLD_HEADING and not last.text.endswith(tuple(".,:;!"))
        is_small_print = first.size < below.lines[0].size <= self._body[first.page]
        return is_bold and is_a_title and not part.is_close and not is_small_print

    def rank(self, heading: PrintedPassage) -> float:
        """A bold heading of about the body's size ranks below all that are larger."""
        return round(heading.lines[0].size) if self._is_large(heading.lines[0]) else 0

    def _is_large(self, line: PrintedLine) -> bool:
        return line.size > self._body[line.page] * 1.14

    def _is_close(self, place: int) -> bool:
        """Tell whether the line is right under the one before, with no gap between paragraphs."""
        above, line = self._lines[place - 1], self._lines[place]
        leading = self._leading.get(line.size, line.size * 1.3)
        return not line.is_in_new_column(above) and line.y - above.y <= leading * 1.12 + 0.5

    def _is_next_line(self, place: int) -> bool:
        above, line = self._lines[place - 1], self._lines[place]
        is_alike = place > 0 and above.size == line.size and self._is_close(place)
        is_row = ROW_NUMBER.fullmatch(line.words[0].text)
        return is_alike and bool(is_row or not SENTENCE_END.search(above.text))

    def _continues(self, passage: PrintedPassage, place: int) -> bool:
        """Tell whether the line is the rest of the passage. The first sign that applies decides."""
        above, line = self._lines[place - 1], self._lines[place]
        is_moved = line.is_in_new_column(above)
        if abs(line.size - above.size) > 0.5 or not (is_moved or self._is_close(place)):
            return False
        if self._is_large(line) and len(passage.lines) < 3:  # A heading may wrap.
            is_alike = line.is_bold == above.is_bold and not _starts_bold(above, line)
            return not is_moved and not _marker(line) and is_alike
        if above.text.rfind("(") > above.text.rfind(")") and ")" in line.text.partition("(")[0]:
            return True  # As in "(1d6 + / 1) damage", where "1)" begins no list.
        if counts_on(passage.lines[0].words[0].text, line.words[0].text):
            return False
        if _marker(line):
            return not is_moved and self._wraps_before_number(passage, place)
        return self._wraps(passage, place)

    def _wraps_before_number(self, passage: PrintedPassage, place: int) -> bool:
        """Tell the end of a sentence, as in "DC / 15.", from the start of a list's item."""
        above, line = self._lines[place - 1], self._lines[place]
        if _marker(line) in ("-", "1.", passage.marker) or SENTENCE_END.search(above.text):
            return False
        is_within = not passage.marker or line.left > passage.lines[0].left + line.size
        return is_within and self._is_full(place)

    def _wraps(self, passage: PrintedPassage, place: int) -> bool:
        """Tell a wrapped line from a new one: by its words, its emphasis, then its place."""
        above, line = self._lines[place - 1], self._lines[place]
        has_ended, is_second = bool(SENTENCE_END.search(above.text)), len(passage.lines) == 1
        starts_bold = _starts_bold(above, line)
        if re.search(r",$|\w-$", above.text) or (line.text[0].islower() and not starts_bold):
            return not has_ended or self._is_full(place)
        if ends_entry(passage.lines, line):
            return False
        if starts_bold and is_second and all(word.style.italic for word in above.words):
            return False  # A stat block's first field follows its line of size and kind.
        if above.is_bold and above.text.endswith(".") and not line.words[0].style.bold:
            return self._is_full(place)  # An action's name may fill its first line.
        if above.is_bold != line.is_bold and (line.is_bold or is_second):
            # One of the two is a title, unless a sentence ends in bold.
            return line.is_bold and line.text.endswith(".") and not has_ended
        is_whole = has_ended or _is_one_field(passage) or _LAST_ATTRIBUTE.search(above.text)
        if starts_bold and (is_whole or not self._is_full(place)):
            return False
        if line.is_in_new_column(above):
            goes_on = not has_ended or (above.text.endswith(":") and line.text[0].isdecimal())
            return goes_on and not starts_bold and self._is_full(place)
        if is_second and max(len(above.words), len(line.words)) < 5 and not passage.marker:
            return False  # They are entries in a list of names.
        indent = (line.left - above.left) / line.size
        if passage.marker and is_second and indent > 0.5:
            return True
        # A paragraph's first line is set in, and a hanging entry's is set out.
        is_a_first_line = (indent > 0.6 and has_ended) or (indent < -0.6 and not is_second)
        return not is_a_first_line and self._is_full(place)

    def _is_full(self, place: int) -> bool:
        """Tell whether the line before had no room left for this line's first word."""
        above, word = self._lines[place - 1], self._lines[place].words[0]
        edge, flush = above.right, 0
        for step in (-1, 1):
            for count in range(1, _NEIGHBOURS + 1):
                if not 0 <= (at := place - 1 + step * count) < len(self._lines):
                    break
                other = self._lines[at]
                if other.page != above.page or abs(other.left - above.left) > 4 * above.size:
                    break
                edge = max(edge, other.right)
                flush += abs(other.right - above.right) < 0.5
        if flush >= _NEIGHBOURS / 2:
            edge = above.right  # The text is justified, and a wider line is no part of it.
        is_wide = edge - above.left > 9 * above.size
        return is_wide and above.right + word.right - word.left + above.size > edge

    def _ends_last_cell(self, table: PrintedPassage, place: int) -> bool:
        """Tell whether the line is the rest of a last row that ran over into the next column."""
        above, line = self._lines[place - 1], self._lines[place]
        is_cut = line.text[0].islower() and not SENTENCE_END.search(above.text)
        return is_cut and line.size == above.size and bool(table.rows[-1][-1])


def _starts_bold(above: PrintedLine, line: PrintedLine) -> bool:
    return line.words[0].style.bold and not above.words[-1].style.bold


def _marker(line: PrintedLine) -> str:
    first = line.words[0].text
    if BULLET.fullmatch(first) or (first in ("-", "–", "−", "*") and _opens_item(line)):
        return "-"
    return f"{number[1]}." if (number := ITEM_NUMBER.fullmatch(first)) else ""


def _opens_item(line: PrintedLine) -> bool:
    """Tell a dash that is a bullet from one that a sentence or a sum has wrapped before."""
    return len(line.words) > 1 and (len(line.cells[0]) == 1 or line.words[1].text[0].isupper())


def _is_one_field(passage: PrintedPassage) -> bool:
    """Tell whether it is one bold label and its value, as a stat block's line is."""
    bold = [word.style.bold for line in passage.lines for word in line.words]
    return bold[0] and not any(after and not before for before, after in pairwise(bold))
