"""This module turns a Word file into Markdown, by way of HTML."""

import re
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import mammoth
from mammoth.documents import Paragraph, Run, Text
from mammoth.transforms import get_descendants_of_type

from gmscreen.binder.spans import PICTURE_ENDINGS
from gmscreen.importing.binder import pictures
from gmscreen.importing.binder.html import as_markdown
from gmscreen.importing.binder.word_numbers import with_marks_as_numbers, with_numbers_marked
from gmscreen.importing.child import report_progress
from gmscreen.refusal import Refusal

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='Read Aloud'] => blockquote > p:fresh
"""
_USUAL_SIZE, _LONGEST_HEADING = 11, 100
_BOXED_STYLE = re.compile(r"quote|read.?aloud|boxed|descriptive", re.IGNORECASE)


def word_page(path: Path) -> tuple[str, dict[str, bytes]]:
    """Return its text, and its pictures by the names that the text uses."""
    kept: dict[str, bytes] = {}

    def keep(image: Any) -> dict[str, str]:
        ending = "." + (image.content_type or "").rpartition("/")[2]
        if ending not in PICTURE_ENDINGS:
            return {}
        with image.open() as file:
            data = file.read(pictures.MOST_BYTES + 1)
        if len(data) > pictures.MOST_BYTES:
            return {}
        name = pictures.copy_name(path.with_suffix(ending), data)
        kept[name] = data
        return {"src": name}

    data = path.read_bytes()
    if data.startswith(_OLD_OR_LOCKED):
        raise Refusal(
            "It is locked with a password, or in Word's old format. "
            "Save it from Word as .docx, without a password."
        )
    try:
        html = mammoth.convert_to_html(
            with_numbers_marked(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(keep),
            transform_document=_restyled,
        ).value
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ExpatError):
        raise Refusal("It is damaged, or isn't a Word file.") from None
    report_progress(0.7)
    return as_markdown(with_marks_as_numbers(html)), kept


def _restyled(document: Any) -> Any:
    """Name the styles of passages to read aloud, and of headings that are only set larger."""
    paragraphs = get_descendants_of_type(document, Paragraph)
    runs = [_letters_by_size(paragraph) for paragraph in paragraphs]
    sizes: Counter[float] = Counter()
    for own in runs:
        sizes.update(own)
    body = max(sizes, key=sizes.__getitem__, default=0)
    large = []
    for paragraph, own in zip(paragraphs, runs, strict=True):
        is_plain = not paragraph.numbering and (paragraph.style_name or "").lower() in (
            "",
            "normal",
        )
        if _BOXED_STYLE.search(paragraph.style_name or ""):
            paragraph.style_name = "Read Aloud"
        elif is_plain and 0 < own.total() <= _LONGEST_HEADING and min(own) > body * 1.14:
            large.append((paragraph, min(own)))
    ranks = sorted({size for _, size in large}, reverse=True)
    for paragraph, size in large:
        paragraph.style_name = f"Heading {min(ranks.index(size) + 1, 6)}"
    return document


def _letters_by_size(paragraph: Any) -> Counter[float]:
    sizes: Counter[float] = Counter()
    for run in get_descendants_of_type(paragraph, Run):
        for text in run.children:
            if isinstance(text, Text) and text.value.strip():
                sizes[run.font_size or _USUAL_SIZE] += len(text.value)
    return sizes
