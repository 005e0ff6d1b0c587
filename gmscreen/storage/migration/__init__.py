"""Bringing a campaign of format 1 up to format 2. It reads the old file as plain JSON."""

from gmscreen.storage.migration.campaign import from_format_1

__all__ = ["from_format_1"]
