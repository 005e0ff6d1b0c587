"""This module remembers on this computer the paper that pages are laid out for."""

from PySide6.QtGui import QPageSize

from gmscreen.model import preferences
from gmscreen.report.paper.output import local_page_size
from gmscreen.ui.widgets import ComboBox

_KEY = "paper"
_PAPERS = {
    "A4": QPageSize.PageSizeId.A4,
    "Letter": QPageSize.PageSizeId.Letter,
    "Legal": QPageSize.PageSizeId.Legal,
    "A5": QPageSize.PageSizeId.A5,
    "A3": QPageSize.PageSizeId.A3,
}


def chosen_paper() -> QPageSize:
    name = preferences.text(_KEY)
    return QPageSize(_PAPERS[name]) if name in _PAPERS else local_page_size()


class PaperChoice(ComboBox):
    def __init__(self) -> None:
        super().__init__("Paper")
        chosen = next(name for name, size in _PAPERS.items() if size == chosen_paper().id())
        self.offer(((f"{name} paper", name) for name in _PAPERS), chosen)
        self.currentIndexChanged.connect(lambda: preferences.put(_KEY, self.currentData()))
