"""A file's contents as the Markdown of a page."""

import os
from collections.abc import Iterator
from pathlib import Path

from gmscreen.binder.limits import MAX_PAGE, MAX_PAGES
from gmscreen.disk.atomic import cause
from gmscreen.refusal import Refusal
from gmscreen.text import checked_text

_TEXT = (".md", ".markdown", ".txt", ".text")
_GRIDS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_HTML = (".html", ".htm")
ENDINGS = (*_TEXT, *_GRIDS, *_HTML, ".json")
_TO_COPY = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages")
_MOST_BYTES = 20_000_000
_MOST_ENTRIES = 50_000


def page_text(path: Path) -> tuple[str, str]:
    """With the encoding that it was read as, if not Unicode. A refusal doesn't name the file."""
    from gmscreen.binder.from_html import as_markdown
    from gmscreen.importing import grids
    from gmscreen.importing.binder.foundry import foundry_page
    from gmscreen.importing.binder.sheets import sheets_page

    ending = path.suffix.lower()
    if ending in _TO_COPY:
        raise Refusal("Open it, copy the text that you want, and paste that into the binder.")
    data = _bytes(path)
    if ending in _GRIDS:
        found = grids.read_bytes(data)
        text, encoding = sheets_page(found, path.stem), found[0].encoding if found else ""
    else:
        text, encoding = grids.decode(data)
        text = foundry_page(text) if ending == ".json" else text
        text = as_markdown(text) if ending in _HTML else text
    return as_page(text), grids.ENCODINGS.get(encoding, "")


def as_page(text: str) -> str:
    for odd in ("\r\n", "\r", "\f", "\v", "\x85", "\u2028", "\u2029"):
        text = text.replace(odd, "\n")
    return checked_text(text.rstrip("\x1a"), "A page", MAX_PAGE)


def _bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refusal("It isn't an ordinary file.")
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"It can't be opened: {cause(error)}.") from None
    if len(data) > _MOST_BYTES:
        raise Refusal(f"A file for the binder can be {_MOST_BYTES // 10**6} MB at most.")
    return data


def is_page(path: Path) -> bool:
    """For a file that the GM didn't pick out. Most JSON, a campaign for one, is no table."""
    if path.suffix.lower() != ".json":
        return path.suffix.lower() in ENDINGS
    try:
        with path.open("rb") as file:
            start = file.read(20_000)
    except OSError:
        return False
    return b'"results"' in start and (b'"range"' in start or b'"formula"' in start)


def walk(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Its files and folders, but nothing hidden and no link out. Raises OSError for the top."""
    waiting, seen = [str(folder)], 0
    while waiting:
        place = waiting.pop()
        try:
            with os.scandir(place) as listing:
                entries = sorted(listing, key=lambda entry: entry.name.casefold())
        except OSError:
            if seen:
                continue
            raise
        seen += len(entries)
        if seen > _MOST_ENTRIES:
            raise Refusal(f"{folder.name} holds over {_MOST_ENTRIES:,} files: choose a part of it.")
        shown = [e for e in entries if not e.name.startswith((".", "~$")) and not e.is_symlink()]
        yield from (entry for entry in shown if entry.is_file() or entry.is_dir())
        waiting += [entry.path for entry in reversed(shown) if entry.is_dir()]


def require_few(count: int, folder: Path) -> None:
    if count > MAX_PAGES:
        raise Refusal(f"{folder.name} holds over {MAX_PAGES:,} pages: choose a part of it.")
