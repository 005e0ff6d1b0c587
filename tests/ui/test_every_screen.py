"""Every game's sample, in every layout, on the screens that GMs have."""

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QScreen

from gmscreen.games.registry import GAMES
from gmscreen.ui import theme
from gmscreen.ui.campaign.samples import sample
from gmscreen.ui.widgets import painted
from tests.ui.gm import settle
from tests.ui.looks import clipped, scrolled

FIGHT = "fight skorn x6 hp=7 ac=11 spear=+1/1d6 and ogre hp=40 ac=12 club=+4/2d8"
FRAME_AND_TASKBAR = QSize(0, 48)


@pytest.fixture
def font(request, qapp):
    """Fonts differ in width, so each screen is tried with another, where it is installed."""

    def use(families):
        theme._SANS = families
        for remembered in (theme.family, theme._font, theme._metrics, painted._width):
            remembered.cache_clear()
        qapp.setFont(theme.font())

    usual, usual_font = theme._SANS, qapp.font()
    use((request.param,))
    yield
    qapp.setFont(usual_font)
    use(usual)


@pytest.mark.parametrize(
    ("screen", "text", "font"),
    [
        ((1280, 720), "screen", "DejaVu Sans"),
        ((1366, 768), "screen", "Inter"),
        ((1920, 1080), "screen", "Noto Sans"),
        ((1366, 768), "200", "Inter"),
    ],
    ids=str,
    indirect=["font"],
)
def test_nothing_is_clipped_and_only_large_text_scrolls(font, gm, monkeypatch, screen, text):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, *screen))
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(*screen))
    theme.choose("text-size", text)
    window, size, faults = gm.start().window, QSize(*screen) - FRAME_AND_TASKBAR, []

    def look(where):
        found = clipped(window) + (scrolled(window) if text == "screen" else [])
        if window.size() != size:
            found.append(f"The window has grown to {window.size().toTuple()}")
        faults.extend(f"{where}: {fault}" for fault in dict.fromkeys(found))
        window.resize(size)

    window.resize(size)
    settle()
    look("The welcome")
    for game in GAMES:
        campaign = sample(game)
        gm.now = campaign.entries[-1].time
        window.files.create(campaign)
        for layout in ("Play", "Prep", "Fight"):
            if layout == "Fight":
                window.bar.field.setText(FIGHT)
                window.bar.field.returnPressed.emit()
            settle()
            gm.tool(layout)
            look(f"{game}, {layout}")
    assert not faults, "\n".join(faults)
