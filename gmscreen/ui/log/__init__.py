"""The roll log."""

from gmscreen.ui.log.panel import LogPanel

__all__ = ["LogPanel"]
