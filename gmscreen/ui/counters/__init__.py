"""Adding, editing and removing counters."""

from gmscreen.ui.counters.dialog import edit_counters

__all__ = ["edit_counters"]
