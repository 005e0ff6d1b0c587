"""The notes' place in the window."""

from functools import partial

from gmscreen.ui.frame import Dock, Frame, Layout, Place
from gmscreen.ui.notes.panel import NotesPanel


def mount(frame: Frame) -> None:
    make, places = partial(NotesPanel, frame.controller), dict.fromkeys(Layout, Place.TAB)
    frame.layouts.add(Dock("notes", "Notes and reference", make, places, closed_in=[Layout.FIGHT]))
