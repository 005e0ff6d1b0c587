"""This package holds the roll log."""

from gmscreen.ui.log.panel import LogPanel

__all__ = ["LogPanel"]
