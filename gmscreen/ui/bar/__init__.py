"""This package holds what is under the log: the command bar, plain dice and saved rolls."""

from gmscreen.ui.bar.panel import BarPanel

__all__ = ["BarPanel"]
