"""This module keeps right-to-left names from dragging the numbers beside them out of order."""

import re

_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT_RUN = re.compile(f"[{_LETTER}](?:[{_LETTER} '’\u200c\u200d-]*[{_LETTER}])?")


def fenced(text: str) -> str:
    """Fit text into a left-to-right sentence, by closing each right-to-left run with
    an invisible mark.
    """
    return text if text.isascii() else RIGHT_TO_LEFT_RUN.sub("\\g<0>\u200e", text)
