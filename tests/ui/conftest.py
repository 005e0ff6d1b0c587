import gc

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QScreen

from gmscreen.ui import theme
from tests.ui.gm import GM


@pytest.fixture(autouse=True)
def collected_on_this_thread():
    """The saver's thread could otherwise collect an earlier test's Qt objects, and crash."""
    gc.disable()
    yield
    gc.collect(1)
    gc.enable()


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
