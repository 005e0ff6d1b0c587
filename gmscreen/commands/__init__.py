"""This package reads the command language, alike for the window's command bar and for
`gmscreen do`.
"""

from gmscreen.commands.answers import Reply
from gmscreen.commands.completion import completions
from gmscreen.commands.parser import (
    Command,
    checked_saved_roll,
    named_action,
    parse,
    saved_roll_action,
)
from gmscreen.commands.replies import aim_words, answer, preview, result_keys

__all__ = [
    "Command",
    "Reply",
    "aim_words",
    "answer",
    "checked_saved_roll",
    "completions",
    "named_action",
    "parse",
    "preview",
    "result_keys",
    "saved_roll_action",
]
