"""Prep's preview scrolls by the keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gmscreen.play.actions import AddPages
from gmscreen.ui.binder.prep_panels import PreviewPanel
from tests.ui.gm import settle


def test_page_down_scrolls_the_preview_after_a_click_in_it(gm):
    gm.open("game:pf2e", "add Kyra").controller.do(AddPages((("Road", "A mile.\n\n" * 200),)))
    gm.tool("Prep")
    view = next(one.view for one in gm.window.findChildren(PreviewPanel) if one.isVisible())
    settle()
    assert view.isVisible() and view.page.title == "Road"
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton)
    QTest.keyClick(gm.window.focusWidget(), Qt.Key.Key_PageDown)
    assert view.verticalScrollBar().value() == view.verticalScrollBar().pageStep() > 0
