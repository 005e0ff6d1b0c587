"""A Word file as Markdown, by way of HTML."""

import re
import zipfile
from pathlib import Path
from typing import Any

import mammoth

from gmscreen.binder.spans import PICTURE_ENDINGS
from gmscreen.importing.binder import pictures
from gmscreen.importing.binder.html import as_markdown
from gmscreen.importing.child import report_progress
from gmscreen.refusal import Refusal

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='Read Aloud'] => blockquote > p:fresh
"""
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

    with path.open("rb") as file:
        if file.read(len(_OLD_OR_LOCKED)) == _OLD_OR_LOCKED:
            raise Refusal(
                "It is locked with a password, or in Word's old format. "
                "Save it from Word as .docx, without a password."
            )
        try:
            html = mammoth.convert_to_html(
                file,
                style_map=_STYLES,
                include_embedded_style_map=False,
                convert_image=mammoth.images.img_element(keep),
                transform_document=mammoth.transforms.paragraph(_restyled),
            ).value
        except (zipfile.BadZipFile, KeyError, OSError):
            raise Refusal("It is damaged, or isn't a Word file.") from None
    report_progress(0.7)
    return as_markdown(html), kept


def _restyled(paragraph: Any) -> Any:
    """Templates each have their own name for the style of a passage to read aloud."""
    if _BOXED_STYLE.search(paragraph.style_name or ""):
        return paragraph.copy(style_name="Read Aloud")
    return paragraph
