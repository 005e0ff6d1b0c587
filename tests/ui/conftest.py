import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QScreen

from gmscreen.ui import theme
from tests.ui.gm import GM


@pytest.fixture
def gm(qtbot, monkeypatch, home):
    """The real window, not yet started, on a laptop's screen."""
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, 1366, 768))
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(1366, 768))
    driver = GM()
    yield driver
    driver.quit()
    theme.choose("theme", "system")
    theme.choose("text-size", "100")
