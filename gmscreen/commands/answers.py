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
    """The page that the window turns to."""


class Question(Struct, frozen=True):
    """Answered only when that is wanted, since a line is read at every key."""

    answer: Callable[[], Reply]


Line: TypeAlias = Callable[[Reader], Action | Question]
"""Reads what follows a line's first word."""
