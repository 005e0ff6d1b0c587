"""The command language, read alike by the window's command bar and by `gmscreen do`."""

from typing import TYPE_CHECKING

from gmscreen.rules.on_first_use import loader

if TYPE_CHECKING:
    from gmscreen.campaign.commands.completion import completions
    from gmscreen.campaign.commands.parser import (
        Command,
        checked_saved_roll,
        parse,
        saved_roll_action,
    )
    from gmscreen.campaign.commands.replies import aim_words, answer, preview, run_line
else:
    __getattr__ = loader(
        __name__,
        completions="completion",
        **dict.fromkeys(("Command", "checked_saved_roll", "parse", "saved_roll_action"), "parser"),
        **dict.fromkeys(("aim_words", "answer", "preview", "run_line"), "replies"),
    )

__all__ = [
    "Command",
    "aim_words",
    "answer",
    "checked_saved_roll",
    "completions",
    "parse",
    "preview",
    "run_line",
    "saved_roll_action",
]
