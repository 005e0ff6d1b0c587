"""This module remembers between runs where the GM was in the binder."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from gmscreen.model import preferences

_KEPT, _DRAWING = "binder-bookmarks", "binder-drawing"
_MOST_PLACES = 200


class _Remembered(msgspec.Struct):
    open_pages: dict[str, str] = {}
    """The key of each campaign's open page."""
    lines: dict[str, int] = {}
    """By campaign and page, the line at the top of the view."""


class Bookmarks:
    def __init__(self, campaign_id: str) -> None:
        self._campaign = campaign_id
        self._known, self._is_saved = _Remembered(), True
        with suppress(msgspec.MsgspecError):
            self._known = msgspec.json.decode(preferences.text(_KEPT), type=_Remembered)
        campaign, _, key = preferences.text(_DRAWING).partition(" ")
        self.unfinished = key if campaign == campaign_id else ""
        """The key of a page that the app was drawing when it was last stopped."""

    @property
    def open_page(self) -> str:
        return self._known.open_pages.get(self._campaign, "")

    def line(self, key: str) -> int:
        return self._known.lines.get(f"{self._campaign} {key}", 0)

    def put(self, key: str, line: int) -> None:
        if line != self.line(key):
            lines, name = self._known.lines, f"{self._campaign} {key}"
            lines.pop(name, None)
            lines[name], self._is_saved = line, False
            if len(lines) > _MOST_PLACES:
                del lines[next(iter(lines))]

    @contextmanager
    def drawing(self, key: str) -> Iterator[None]:
        """Remember a page as the open one, but only once it has been drawn."""
        preferences.put(_DRAWING, f"{self._campaign} {key}")
        yield
        if self.unfinished and self.unfinished != key:
            preferences.put(_DRAWING, f"{self._campaign} {self.unfinished}")
        else:
            preferences.forget(_DRAWING)
        self._is_saved = self._is_saved and key == self.open_page
        self._known.open_pages[self._campaign] = key
        self.save()

    def save(self) -> None:
        if not self._is_saved:
            self._is_saved = True
            preferences.put(_KEPT, msgspec.json.encode(self._known).decode())
