"""This module keeps text in a CSV file from being run as a formula."""

import re

# A spreadsheet that expects another separator starts a new cell there, whatever the quotes say.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA = r"""(?='*(?:[ "]*=|"*[-+@]))"""


def guarded(text: str) -> str:
    """Return the text with an apostrophe wherever a formula could start."""
    return re.sub(_CELL_START + _FORMULA, "'", text)


def unguarded(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", cell)
