"""This module lists the files of a folder, as the binder sees them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from gmscreen.binder.limits import MAX_PAGES
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME

_MOST_ENTRIES = 50_000
_MONSTER_KEY = re.compile(r"^(?:statblock|hp)\s*:", re.MULTILINE | re.IGNORECASE)


def title_of(path: Path) -> str:
    return " ".join(printable(path.stem).split())[:MAX_NAME].strip() or "Page"


def printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in name)


def without_properties(text: str) -> str:
    """Drop a note's front matter, which no page shows, unless it may be a stat block."""
    from gmscreen.binder.source import without_front_matter

    body = without_front_matter(text)
    return text if _MONSTER_KEY.search(text, 0, len(text) - len(body)) else body


def walk(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Yield its files and folders, but nothing hidden and no link. Only the top raises OSError."""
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


def require_few(count: int, folder: Path, most: int = MAX_PAGES) -> None:
    if count > most:
        raise Refusal(f"{folder.name} holds over {most:,} pages: choose a part of it.")
