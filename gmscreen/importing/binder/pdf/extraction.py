"""This module takes each page's words out of a PDF, with PDFium, in the order in
which they were drawn.
"""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from statistics import median
from typing import Any

import pypdfium2
from pypdfium2 import raw as pdfium

from gmscreen.importing.binder.pdf.lines import (
    PrintedArea,
    PrintedLine,
    PrintedSheet,
    PrintedWord,
    TypeStyle,
    Words,
)
from gmscreen.importing.binder.pdf.weights import font_of, nameless_bold_fonts
from gmscreen.importing.child import report_progress
from gmscreen.refusal import Refusal

MAX_SHEETS = 1_500
UNKNOWN_LETTER = "\ufffd"
_TEX_LIGATURES = dict(enumerate(("ff", "fi", "fl", "ffi", "ffl"), 0x1B))
_SHARE_OF_THE_WORK = 0.8
_LINE_END_HYPHEN = "\ufffe\x02"
_WORD = re.compile(rf"(?:[^\s{_LINE_END_HYPHEN}]+|[\x1c-\x1f])+[{_LINE_END_HYPHEN}]?")
_LATER_DIGIT = re.compile("(?<=[0-9])[0-9]")
_NO_LETTER = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd\uffff\u200b\ufeff]")
_BOLD = re.compile(
    r"bold|black|heavy|demi|-medi?(?:ital?)?$|^cmbx|^sfbx|[a-z][TO]BI?$", re.IGNORECASE
)
_ITALIC = re.compile(r"ital|oblique|it$|^cmti", re.IGNORECASE)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_FontName = ctypes.c_char * 128
_PALEST = 250


def read_sheets(path: Path) -> list[PrintedSheet]:
    sheets = []
    try:
        with path.open("rb") as file, closing(pypdfium2.PdfDocument(file)) as document:
            count = len(document)
            if count > MAX_SHEETS:
                raise Refusal(f"A PDF can have {MAX_SHEETS:,} pages at most, not {count:,}.")
            for number in range(count):
                with closing(document[number]) as page:
                    sheets.append(_sheet(page, number))
                report_progress(_SHARE_OF_THE_WORK * (number + 1) / count)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise Refusal(
                "It is locked with a password. Open it in a PDF reader, save a copy without the "
                "password, and add that."
            ) from None
        raise Refusal("It is damaged, or isn't a PDF.") from None
    return sheets


def stated_title(path: Path) -> str:
    with path.open("rb") as file, closing(pypdfium2.PdfDocument(file)) as document:
        try:
            return _NO_LETTER.sub(" ", document.get_metadata_value("Title"))
        except UnicodeError:
            return ""


def _sheet(page: Any, number: int) -> PrintedSheet:
    left, bottom, right, top = page.get_bbox()
    lines: list[PrintedLine] = []
    bold_fonts = nameless_bold_fonts(page)
    with closing(page.get_textpage()) as text_page:
        for word, y, follows_break in _words(text_page, (left, bottom, right, top), bold_fonts):
            if lines and _goes_on(lines[-1], word, y):
                _extend(lines[-1].words, word, follows_break)
            else:
                lines.append(PrintedLine([word], y, number))
    lines = list(map(_without_letter_spacing, lines))
    width, height = page.get_size()
    return PrintedSheet(width, height, lines, *_shapes_and_images(page.raw, left, top))


def _goes_on(line: PrintedLine, word: PrintedWord, y: float) -> bool:
    last = line.words[-1]
    size = max(word.style.size, last.style.size)
    gap = (word.left - last.right) / size
    # A heading that is alone in its column may be level with the next column's first line.
    is_other_text = gap > 3 and word.style.size * 1.14 < last.style.size
    return abs(y - line.y) < size * 0.42 and gap > -1 and not is_other_text


def _extend(words: Words, word: PrintedWord, follows_break: bool) -> None:
    """On a page of narrow lists, PDFium may see a line break after each letter of a word."""
    last = words[-1]
    is_a_fraction = (last.text[-1] + word.text[0]).isdecimal() and last.style != word.style
    if follows_break and word.left - last.right < word.style.size * 0.1 and not is_a_fraction:
        words[-1] = last._replace(text=last.text + word.text, right=word.right)
    else:
        words.append(word)


def _without_letter_spacing(line: PrintedLine) -> PrintedLine:
    """Join the letters of a heading that is set W I D E."""
    letters = sum(len(word.text) == 1 and word.text.isalpha() for word in line.words[:12])
    if letters < 4 or letters * 3 < len(line.words) * 2:
        return line
    gaps = line.gaps
    widest = min(median(gaps) * 1.5, line.size * 0.5)
    words = line.words[:1]
    for gap, word in zip(gaps, line.words[1:], strict=True):
        if gap <= widest:
            words[-1] = words[-1]._replace(text=words[-1].text + word.text, right=word.right)
        else:
            words.append(word)
    return line.with_words(words)


def _words(
    text_page: Any, box: tuple[float, float, float, float], bold_fonts: set[bytes]
) -> Iterator[tuple[PrintedWord, float, bool]]:
    """Yield each word, its baseline, and whether PDFium sees a line break before it.

    Places are measured as if the page were turned to read the word.
    """
    handle, count = text_page.raw, text_page.count_chars()
    text = text_page.get_text_range() if count else ""
    if len(text) != count:  # Its offsets must be those of the page's characters.
        text = "".join(
            chr(min(pdfium.FPDFText_GetUnicode(handle, n), 0x10FFFF)) for n in range(count)
        )
    left, bottom, right, top = box
    x, y, end = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    styles: dict[bytes, tuple[TypeStyle, int]] = {}
    spans = [found.span() for found in _WORD.finditer(text)][::-1]
    while spans:
        first, after = spans.pop()
        written = text[first:after]
        if cut := _first_small_digit(handle, text, first, after):
            spans += [(cut, after), (first, cut)]
            continue
        # A large initial isn't typical of its word, but in small capitals the first letter is.
        typical = first + (after - first > 2 and not written.isupper())
        run = bytes(pdfium.FPDFText_GetTextObject(handle, typical))
        if run not in styles:
            styles[run] = _style_and_turn(handle, typical, bold_fonts)
        style, turn = styles[run]
        pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
        pdfium.FPDFText_GetLooseCharBox(handle, after - 1, end)
        if turn == 0 and end.top < y.value and after - first > 1:
            # PDFium takes a column of single digits for one word that is written downward.
            spans += [(n, n + 1) for n in reversed(range(first, after))]
            continue
        if turn == 0:
            start, stop, baseline = x.value - left, end.right - left, top - y.value
        elif turn == 1:
            start, stop, baseline = y.value - bottom, end.top - bottom, x.value - left
        elif turn == 2:
            start, stop, baseline = right - x.value, right - end.left, y.value - bottom
        else:
            start, stop, baseline = top - y.value, top - end.bottom, right - x.value
        if letters := _letters(written):
            yield (
                PrintedWord(letters, start, max(start, stop), style),
                baseline,
                text[first - 1] == "\n",
            )


def _first_small_digit(handle: Any, text: str, first: int, after: int) -> int:
    """Return where a fraction or a footnote's mark joins a number, or 0, so that 4½ isn't 41⁄2."""
    size = pdfium.FPDFText_GetFontSize
    places = (found.start() for found in _LATER_DIGIT.finditer(text, first + 1, after))
    return next((at for at in places if size(handle, at) < size(handle, at - 1) * 0.8), 0)


def _letters(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    word = re.sub(f"[-\xad‐‑]{{2,}}|[‐‑{_LINE_END_HYPHEN}]|\xad$", "-", word)
    word = word.replace("\xad", "").replace("‒", "–")
    word = re.sub("[ﬀ-ﬆ]", lambda joined: unicodedata.normalize("NFKC", joined[0]), word)
    word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _NO_LETTER.sub(UNKNOWN_LETTER, word.translate(_TEX_LIGATURES).strip("\u200b\ufeff"))


def _style_and_turn(handle: Any, index: int, bold_fonts: set[bytes]) -> tuple[TypeStyle, int]:
    """Return a character's style, and how many quarter turns to the left it is drawn at."""
    matrix, flags, name = pdfium.FS_MATRIX(), ctypes.c_int(), _FontName()
    pdfium.FPDFText_GetMatrix(handle, index, matrix)
    pdfium.FPDFText_GetFontInfo(handle, index, name, len(name), flags)
    if font_of(pdfium.FPDFText_GetTextObject(handle, index)) in bold_fonts:
        flags.value |= _BOLD_FLAG
    size = abs(pdfium.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
    *colour, opacity = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFText_GetFillColor(handle, index, *colour, opacity)
    ink = tuple(part.value for part in colour)
    return _style(name.value, flags.value, max(1, round(size * 2) / 2), ink), turn


@lru_cache(maxsize=1024)
def _style(font: bytes, flags: int, size: float, colour: tuple[int, ...]) -> TypeStyle:
    name = font.decode("latin-1").rpartition("+")[2]
    is_bold = bool(flags & _BOLD_FLAG or _BOLD.search(name))
    is_italic = bool(flags & _ITALIC_FLAG or _ITALIC.search(name))
    return TypeStyle(size, is_bold, is_italic, re.split("[-,]", name)[0], colour)


def _shapes_and_images(
    page: Any, page_left: float, page_top: float
) -> tuple[list[PrintedArea], list[PrintedArea]]:
    shapes: list[PrintedArea] = []
    images: list[PrintedArea] = []
    edges = [ctypes.c_float() for _ in range(4)]
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        thing = pdfium.FPDFPage_GetObject(page, index)
        kind = pdfium.FPDFPageObj_GetType(thing)
        # A form is a drawing that was placed whole, as a map from another program is.
        is_image = kind in (pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM)
        if is_image or (kind == pdfium.FPDF_PAGEOBJ_PATH and _is_visible(thing)):
            pdfium.FPDFPageObj_GetBounds(thing, *edges)
            left, bottom, right, top = (edge.value for edge in edges)
            area = PrintedArea(left - page_left, page_top - top, right - left, top - bottom)
            (images if is_image else shapes).append(area)
    return shapes, images


def _is_visible(path: Any) -> bool:
    is_filled, is_outlined = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(path, is_filled, is_outlined)
    *colour, opacity = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFPageObj_GetFillColor(path, *colour, opacity)
    is_tinted = opacity.value and min(part.value for part in colour) < _PALEST
    return bool(is_outlined.value or (is_filled.value and is_tinted))
