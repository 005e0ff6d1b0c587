"""This module defines the binder's pages, which stay outside the state, and the
changes that edit them.
"""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from gmscreen.campaign.entry import Change
from gmscreen.campaign.saved import Saved
from gmscreen.privacy import Private
from gmscreen.refusal import Refusal
from gmscreen.text import edited_part

NOTES = "notes"
"""The id of the page that the line `notes` reads and adds to."""


class Page(Saved, frozen=True):
    id: Private[str]
    title: Private[str]
    text: Private[str] = ""


def adding(page: Page, position: int) -> Change:
    return Change(f"pages/{page.id}/at/{position}", None, msgspec.to_builtins(page))


def removing(page: Page, position: int) -> Change:
    return Change(f"pages/{page.id}/at/{position}", msgspec.to_builtins(page), None)


def moving(page: Page, before: int, after: int) -> Change:
    return Change(f"pages/{page.id}/position", before, after)


def retitling(page: Page, title: str) -> Change:
    return Change(f"pages/{page.id}/title", page.title, title)


def rewriting(page: Page, text: str) -> Change:
    """Only the part that differs is logged, so that long pages don't swell the file."""
    offset, removed, inserted = edited_part(page.text, text)
    return Change(f"pages/{page.id}/text/{offset}", removed, inserted)


def edited(
    pages: tuple[Page, ...], changes: Iterable[Change], undoing: bool = False
) -> tuple[Page, ...]:
    """The change is refused where a page isn't as the change found or left it."""
    own = [change for change in changes if change.path.startswith("pages/")]
    if not own:
        return pages
    result = list(pages)
    for change in reversed(own) if undoing else own:
        old, new = (change.after, change.before) if undoing else (change.before, change.after)
        _, key, part, *number = change.path.split("/")
        if part == "at" and old is None:
            result.insert(int(number[0]), msgspec.convert(new, Page))
            continue
        place = next((n for n, page in enumerate(result) if page.id == key), None)
        if place is None or (part == "at" and msgspec.to_builtins(result[place]) != old):
            raise Refusal("Its page has been edited since.")
        page = result.pop(place)
        if part == "text":
            start = int(number[0])
            if not page.text.startswith(old, start):
                raise Refusal("Its page has been edited since.")
            page = replace(page, text=page.text[:start] + new + page.text[start + len(old) :])
        elif part == "title":
            page = replace(page, title=new)
        if part != "at":
            result.insert(new if part == "position" else place, page)
    return tuple(result)
