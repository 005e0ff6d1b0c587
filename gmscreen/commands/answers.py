"""What a line gives when it asks rather than does."""

from collections.abc import Callable
from typing import Any, TypeAlias

from msgspec import Struct

from gmscreen.commands.reader import Reader
from gmscreen.play.actions import Action


class Reply(Struct, frozen=True):
    text: str
    keys: dict[str, Any] = {}
    """For `do --json`."""
    opens: str = ""
    """The key of the page that the window turns to."""
    finds: str = ""
    """What the window searches its pages and its log for."""


class Lookup(Struct, frozen=True):
    """Answered only when that is wanted, since a line is read at every key."""

    answer: Callable[[], Reply]
    preview: str = ""
    """Stands for the answer while the line is typed, where that is long or slow."""


Line: TypeAlias = Callable[[Reader], Action | Lookup]
"""Reads what follows a line's first word."""
