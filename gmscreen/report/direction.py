"""Keeping right-to-left names from dragging the numbers beside them out of order."""

import re

_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT_RUN = re.compile(f"[{_LETTER}](?:[{_LETTER} '’\u200c\u200d-]*[{_LETTER}])?")


def fenced(text: str) -> str:
    """For a left-to-right sentence: an invisible mark closes each right-to-left run."""
    return text if text.isascii() else RIGHT_TO_LEFT_RUN.sub("\\g<0>\u200e", text)
