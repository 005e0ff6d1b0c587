"""This package holds the manual and the About box, each imported on first use."""

from PySide6.QtWidgets import QWidget

__all__ = ["show_about", "show_manual"]


def show_manual(window: QWidget, page: str = "manual") -> None:
    """`page` is the name of a page in docs, with or without a heading: `import#columns`."""
    from gmscreen.ui.help.manual import Manual

    manual = window.window().findChild(Manual) or Manual(window.window())
    manual.pages.open_page(page)
    manual.show()
    manual.raise_()
    manual.activateWindow()


def show_about(window: QWidget) -> None:
    from gmscreen.ui.help.about import AboutDialog

    AboutDialog(window, lambda: show_manual(window, "install#licences")).open()
