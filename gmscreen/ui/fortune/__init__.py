"""The Fortune panel: the luck chart, successes against the odds, and the faces seen."""

from gmscreen.ui.fortune.panel import FortunePanel

__all__ = ["FortunePanel"]
