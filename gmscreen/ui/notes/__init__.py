"""The campaign's notes, and the reference card."""

from gmscreen.ui.notes.panel import NotesPanel

__all__ = ["NotesPanel"]
