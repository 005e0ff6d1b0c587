"""The command language, read alike by the window's command bar and by `gmscreen do`."""

from gmscreen.campaign.commands.completion import completions
from gmscreen.campaign.commands.parser import Command, parse
from gmscreen.campaign.commands.replies import Reply, answer, preview, run_line

__all__ = ["Command", "Reply", "answer", "completions", "parse", "preview", "run_line"]
