"""The turn order."""

from gmscreen.ui.turns.panel import TurnsPanel

__all__ = ["TurnsPanel"]
