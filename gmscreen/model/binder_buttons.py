"""What a command line on a page says as a button."""

from typing import NamedTuple


class LineButton(NamedTuple):
    text: str
    hint: str = ""
    """Its target and chance."""
    would: str = ""
    """What a click would do, or why it couldn't be done."""
