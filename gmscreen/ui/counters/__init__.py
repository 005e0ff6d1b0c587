"""This package lets the GM add and edit counters, and give some of one to the whole party."""

from gmscreen.ui.counters.award import AwardPopup
from gmscreen.ui.counters.dialog import edit_counters

__all__ = ["AwardPopup", "edit_counters"]
