"""This module writes a PDF's words as Markdown, with their emphasis, and mends words broken at a
line's end.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from gmscreen.binder.writing import literal
from gmscreen.importing.binder.pdf.lines import PrintedLine, Words, text_of

_PUNCTUATION = ".,;:!?()[]“”‘’\"'"

_COMPOUND_ENDS = ("haired", "eyed", "skinned", "legged", "bearded", "shaped", "looking", "smelling")


class WordWriter:
    def __init__(self, lines: Sequence[PrintedLine]) -> None:
        self._known = {
            word.strip(_PUNCTUATION)
            for before, line in pairwise([*lines[:1], *lines])
            for word in line.text.lower().split()[before.text.endswith("-") :]
        }
        """The book's own spellings, which tell `dou-ble` from `well-known`."""
        cut = [
            _halves(before.words[-1].text, line.words[0].text)
            for before, line in pairwise(lines)
            if _is_cut(before.words[-1].text, line.words[0].text)
        ]
        proven = sum(head + tail in self._known for head, tail in cut)
        self._breaks_words = proven * 3 > len(cut) or len(cut) * 20 > len(lines)
        """Many books never break a word, and then each hyphen at a line's end is the author's."""

    def plain(self, lines: Iterable[Words]) -> str:
        return _escaped(text_of(self._joined(lines)))

    def emphasised(self, lines: Iterable[Words]) -> str:
        parts = []
        for marks, words in groupby(
            self._joined(lines), lambda w: 2 * w.style.bold + w.style.italic
        ):
            parts.append("*" * marks + _escaped(text_of(words)) + "*" * marks)
        return " ".join(parts)

    def _joined(self, lines: Iterable[Words]) -> Words:
        words: Words = []
        for first, *rest in lines:
            if words and len(end := words[-1].text) > 1 and end[-1] in "-–—/":
                words[-1] = words[-1]._replace(text=self._mended(end, first.text))
            else:
                words.append(first)
            words += rest
        return words

    def _mended(self, start: str, end: str) -> str:
        """Return the word whole. Its hyphen stays if the book suggests that it belongs there."""
        head, tail = _halves(start, end)
        if not _is_cut(start, end) or f"{head}-{tail}" in self._known:
            return start + end
        if head + tail in self._known:
            return start[:-1] + end
        are_words = min(len(head), len(tail)) > 2 and {head.rpartition("-")[2], tail} <= self._known
        is_compound = tail in _COMPOUND_ENDS or (tail == "sized" and head in self._known)
        is_a_name = end[0].isupper() and not start.isupper()
        stays = are_words or is_compound or is_a_name or not self._breaks_words
        return start + end if stays else start[:-1] + end


def _is_cut(start: str, end: str) -> bool:
    return start[-1] == "-" and start[-2:-1].isalpha() and end[0].isalpha()


def _halves(start: str, end: str) -> tuple[str, str]:
    return start[:-1].lower().strip(_PUNCTUATION), end.lower().strip(_PUNCTUATION)


def _escaped(text: str) -> str:
    text = re.sub(r"(?: ?\.){5,} ?", " … ", text)  # The dots that lead to a page number.
    return literal(text).replace("%%", "%\\%").strip()
