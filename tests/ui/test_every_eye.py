"""Contrast, large text, names for a screen reader, tab order, and a Secret that can't be missed."""

from itertools import pairwise
from typing import get_args

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox

from gmscreen.ui import theme
from gmscreen.ui.campaign.game_tiles import GameTile
from gmscreen.ui.widgets.chip import FACE_AND_INK
from tests.ui.gm import LAPTOP, name_of, showing, words
from tests.ui.looks import called, clipped, dialogs_and_pop_ups

RULES = ["percentile", "dwindling", "toll"]
PARTY = ("add Brand level=5 skill.archery=2", "add Mira", "give Brand gold", "give Brand red")


def contrast(one, other):
    """As WCAG 2 defines it."""

    def light(colour):
        parts = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), parts, strict=True)) + 0.05

    darker, lighter = sorted(light(QColor(colour).getRgbF()[:3]) for colour in (one, other))
    return lighter / darker


def controls(window):
    return [
        widget
        for widget in showing(window)
        if widget.isEnabled()
        and (widget.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(widget, QAbstractButton))
        and not isinstance(widget.parentWidget(), QAbstractSpinBox)
    ]


def nameless(window):
    """A name has to be words: a screen reader makes little of a lone arrow or cross."""
    return [
        f"{called(widget)} in {called(widget.parentWidget())}"
        for widget in controls(window)
        if not any(map(str.isalnum, name_of(widget))) and not widget.inherits("QTabBar")
    ]


def tab_stops(gm):
    stops = []
    gm.press("Tab")
    while gm.focus not in stops:
        stops.append(gm.focus)
        # A page takes a Tab for each of its links.
        for _ in range(40):
            gm.press("Tab")
            if gm.focus is not stops[-1]:
                break
    return stops


def test_the_measure_of_contrast():
    assert contrast("black", "white") == pytest.approx(21)
    assert contrast("#777777", "white") == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("name", ["dark", "light", "contrast"])
def test_every_ink_reads_on_every_ground(name):
    colours = theme.all_colours()[name]
    inks = set(get_args(theme.Ink)) - {"on_accent"}
    grounds = ("window", "panel", "card", "raised", "field")
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    pairs += [("on_accent", "accent"), ("on_accent", "secret")]
    ratios = {pair: contrast(*(getattr(colours, part) for part in pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


@pytest.mark.parametrize("name", ["dark", "light", "contrast"])
def test_each_character_has_a_colour_that_reads(name):
    colours = theme.all_colours()[name]
    assert len({colours.character(index).name() for index in range(10)}) == 10
    for colour in colours.characters:
        for other in (colours.window, colours.panel, colours.card, colours.on_accent):
            assert contrast(colour, other) >= 4.5, colour.name()


@pytest.mark.parametrize(
    ("screen", "scale"),
    [((1280, 680), 1), ((1366, 728), 1), ((1920, 1040), 1.25), ((2560, 1400), 1.625)],
)
def test_text_suits_the_screen(screen, scale):
    assert theme.scale_for(QSize(*screen)) == scale


@pytest.mark.parametrize("colour", FACE_AND_INK)
def test_a_chips_letter_reads_on_its_face(colour):
    assert contrast(*FACE_AND_INK[colour]) >= 4.5


def test_a_theme_is_chosen_in_the_menu_and_remembered(gm):
    gm.open("dwindling", *PARTY)
    for title, name in (("High contrast", "contrast"), ("Light", "light")):
        gm.menu("View", "Theme", title)
        assert gm.window.centre.grab().toImage().pixelColor(2, 2) == theme.all_colours()[name].panel
    gm.restart()
    gm.menu("View", "Theme")
    assert [item.text() for item in gm.popup.actions() if item.isChecked()] == ["Light"]


@pytest.mark.parametrize("luck", RULES)
def test_nothing_in_the_window_is_clipped_at_double_size(gm, luck):
    usual = gm.open(luck, *PARTY).card("Brand").heading.height()
    gm.menu("View", "Text size", "200%")
    assert gm.card("Brand").heading.height() == 2 * usual
    faults = set()
    for keys in (["R"], ["D"], ["P", "Esc"], ["Ctrl+3", "R"], ["P"], ["Esc"]):
        gm.press(*keys)
        faults |= set(clipped(gm.window))
    for dock in ("ladder", "chips"):
        gm.raise_dock(dock)
        faults |= set(clipped(gm.window))
    assert gm.window.size().toTuple() == LAPTOP
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize("size", ["100", "200"])
def test_every_dialog_and_pop_up_fits_and_names_its_controls(gm, size):
    theme.choose("text-size", size)
    gm.open("dwindling", *PARTY, "Brand save @ 20")
    faults = []
    for name, window in dialogs_and_pop_ups(gm):
        found = clipped(window) + [f"{control} has no name" for control in nameless(window)]
        if window.width() > LAPTOP[0] or window.height() > LAPTOP[1]:
            found.append(f"It is {window.size().toTuple()}")
        faults += [f"{name}: {fault}" for fault in dict.fromkeys(found)]
    assert not faults, "\n".join(faults)


def test_every_control_of_the_window_has_a_name(gm):
    assert nameless(gm.start().window) == []
    gm.quit()
    gm.open("dwindling", *PARTY)
    for keys in (["R"], ["Ctrl+3", "R"], ["P"], ["Esc"]):
        gm.press(*keys)
        assert nameless(gm.window) == []
    gm.menu("View", "Binder")
    assert nameless(gm.window) == []
    gm.click(gm.dock("party"), "History")
    assert nameless(gm.window) == []


def test_tab_reaches_every_control_a_panel_at_a_time_in_reading_order(gm):
    gm.open("dwindling", *PARTY).load_dice(20)
    gm.press("R")
    stops, window = tab_stops(gm), gm.window
    assert [called(w) for w in controls(window) if w not in stops] == [], called(stops[-1])
    parts = {"toolbar": window.toolbar, "centre": window.centre, "bar": window.bar}
    parts |= {name: gm.dock(name) for name in ("party", "ladder", "chips", "log")}
    faults = []
    for name, part in parts.items():
        inside = [part.isAncestorOf(stop) for stop in stops]
        visits = sum(now and not inside[n - 1] for n, now in enumerate(inside))
        first = next(n for n, now in enumerate(inside) if now and not inside[n - 1])
        own = [stop for stop in stops[first:] + stops[:first] if part.isAncestorOf(stop)]
        faults += [f"{name} is visited {visits} times"] * (visits > 1) + backwards(own)
    assert not faults, "\n".join(faults)


def test_a_screen_reader_is_given_no_markup(gm):
    gm.open("dwindling", *PARTY).press("R", "Ctrl+L", "Ctrl+Z")
    # Qt's rule. Asking QAccessible itself leaves stale wrappers behind, which break later tests.
    texts = [widget.accessibleDescription() or widget.toolTip() for widget in showing(gm.window)]
    assert any("Undo" in text for text in texts)
    assert [text for text in texts if "<" in text] == []


def backwards(stops):
    faults = []
    for one, following in pairwise(stops):
        a, b = (
            w.rect().translated(w.mapTo(w.window(), w.rect().topLeft())) for w in (one, following)
        )
        if b.bottom() < a.top() or (b.top() < a.center().y() and b.right() < a.left()):
            faults.append(f"{called(one)} is followed by {called(following)}")
    return faults


def test_tab_walks_a_new_campaign_from_top_to_bottom(gm):
    gm.start().press("Ctrl+N")
    gm.click("Luck and Toll")
    gm.click("Campaign name")
    *stops, name = tab_stops(gm)
    assert backwards([name, *stops]) == []
    assert {w for w in controls(gm.dialog) if not isinstance(w, GameTile)} <= {name, *stops}


def test_results_prompts_and_refusals_are_announced(gm, monkeypatch):
    heard = []

    class Reader(QAccessible):
        isActive = staticmethod(lambda: True)
        updateAccessibility = staticmethod(lambda event: heard.append(event.message()))

    monkeypatch.setattr("PySide6.QtGui.QAccessible", Reader)
    gm.open("dwindling", *PARTY).load_dice(15)
    gm.press("R")
    assert all(part in heard[-1] for part in ("Brand", "15", "Failure"))
    gm.press("J")
    assert "Success" in heard[-1]
    gm.press("Ctrl+Z")
    assert heard[-1].startswith("Undid")
    gm.press("Ctrl+3", "R")
    assert all(part in name_of(gm.focus) for part in ("Brand", "d20", "13"))
    gm.type("21\n")
    assert "1 to 20" in heard[-1]


@pytest.mark.parametrize("name", ["dark", "light", "contrast"])
def test_secret_cannot_be_missed(gm, name):
    def framed():
        image = gm.window.centre.grab().toImage()
        right, bottom = image.width() - 2, image.height() - 2
        edges = ((1, bottom // 2), (right, bottom // 2), (right // 2, 1), (right // 2, bottom))
        return all(image.pixelColor(*edge) == theme.colours().secret for edge in edges)

    theme.choose("theme", name)
    gm.open("dwindling", *PARTY).tool("Secret")
    assert framed() and "Secret is on" in words(gm.window)
    gm.type("r/d6")
    assert framed() and "Secret" in gm.centre and gm.controller.shown_row().secret
    gm.press("Esc", "S", "R")
    assert not framed() and "Secret" not in gm.centre + gm.message
    assert not gm.controller.shown_row().secret
