"""This package puts rows and entries into the GM's words.

The log, the stage, the page and `do` all read these.
"""

from gmscreen.wording.entries import entry_sentence, undo_name
from gmscreen.wording.rolls import roll_words
from gmscreen.wording.rows import row_words
from gmscreen.wording.words import Words

__all__ = ["Words", "entry_sentence", "roll_words", "row_words", "undo_name"]
