"""This module reads the single keys as lines for the bar: `3` selects, `r` rolls, and
`3r` does both.
"""

import re

from gmscreen.text import dotted
from gmscreen.ui.bar.panel import ShortLine
from gmscreen.ui.frame.menus import Menus
from gmscreen.ui.widgets.keys import in_latin


def read_short_line(menus: Menus, line: str) -> ShortLine | None:
    """Return what a short line means, or None for any other. One that can't be done is refused."""
    match = re.fullmatch(r"([0-9]?) ?(\S{0,2})", in_latin(line.strip()))
    found = [menus.with_short_line(part) for part in match.groups() if part] if match else []
    items = [item for item in found if item]
    if not items or items != found or (match and match[2].isdecimal()):
        return None

    def run() -> None:
        for item in items:
            menus.actions[item.name].trigger()

    *first, last = items
    # What the last one says of itself holds only for whoever is selected now.
    meanings = [item.meaning() for item in first if item.meaning]
    meanings.append(last.meaning() if last.meaning and not first else last.text.rstrip("…"))
    return ShortLine(dotted(*meanings), run)
