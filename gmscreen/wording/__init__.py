"""Rows and entries in the GM's words. The log, the centre, the page and `do` all read these."""

from gmscreen.wording.entries import entry_sentence, undo_name
from gmscreen.wording.rows import Words, roll_words, row_words

__all__ = ["Words", "entry_sentence", "roll_words", "row_words", "undo_name"]
