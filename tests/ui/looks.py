"""Finding what a GM couldn't read or reach, and opening everything that can be opened."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
)

from gmscreen.ui.binder.write_panel import WritePanel
from gmscreen.ui.frame.heading import DockHeading
from gmscreen.ui.stage.pictures import FittedText
from gmscreen.ui.widgets.painted import RollButton
from tests.ui.gm import name_of, showing

SEVEN = ("Brand", "Mira", "Wren", "Arne", "Malach", "Isolde", "Tam")


def called(widget):
    text = widget.text() if isinstance(widget, QLabel) else name_of(widget)
    return f"{type(widget).__name__} “{text[:40]}”"


def clipped(window):
    """What is cut by its parent's edge, has too little room for its text, or is off the toolbar."""
    faults = []
    for widget in showing(window):
        parent = widget.parentWidget()
        scrolls = isinstance(parent.parentWidget(), QAbstractScrollArea)
        # Qt itself sizes the buttons inside a tab bar or a field.
        if isinstance(parent, QTabBar | QLineEdit) or widget.size().isEmpty():
            continue
        if widget.objectName() == "qt_toolbar_ext_button":
            faults.append("The toolbar overflows")
        elif isinstance(widget, QTabBar) and isinstance(parent, DockHeading):
            if widget.width() < widget.sizeHint().width():
                faults.append(f"The tabs beside {widget.tabText(0)} are cut")
        elif scrolls and isinstance(area := parent.parentWidget(), QScrollArea):
            if widget.width() > parent.width() and not area.horizontalScrollBar().isVisible():
                faults.append(f"{called(area.parentWidget())} is cut at the side")
        elif isinstance(widget, QLineEdit) and not widget.text():
            if widget.fontMetrics().horizontalAdvance(widget.placeholderText()) > widget.width():
                faults.append(f"The hint “{widget.placeholderText()}” is cut")
        elif isinstance(widget, QAbstractButton | QLabel | FittedText) and _cramped(widget):
            faults.append(f"{called(widget)} is cut to {widget.size().toTuple()}")
    return faults


def _cramped(widget):
    if not widget.parentWidget().rect().contains(widget.geometry()):
        return True
    if isinstance(widget, QLabel) and widget.wordWrap():
        flags = Qt.TextFlag.TextWordWrap
        needed = widget.fontMetrics().boundingRect(QRect(widget.rect()), flags, widget.text())
        return needed.height() > widget.height() + 1
    if isinstance(widget, QLabel) and widget.sizePolicy().horizontalPolicy().name == "Ignored":
        return False  # A panel's title gives way to its buttons, with an ellipsis.
    least = widget.sizeHint() if isinstance(widget, RollButton) else widget.minimumSizeHint()
    return widget.width() < least.width() or widget.height() < least.height()


def scrolled(window):
    return [
        f"{called(area.parentWidget())} scrolls by {area.verticalScrollBar().maximum()}"
        for area in showing(window, QScrollArea)
        if area.verticalScrollBar().maximum()
    ]


def dialogs_and_pop_ups(gm):
    """Opens each in turn, in a dwindling campaign where Brand has a Gold chip and has rolled."""

    def chip(item):
        gm.click(gm.chip("Brand", "gold"))
        gm.choose(item)

    def mend(item):
        gm.press("Shift+F")
        gm.choose(item)

    def skills():
        gm.click(gm.card("Brand"), "More")
        gm.choose("Skills")

    def save_a_roll():
        gm.click("Other rolls")
        gm.choose("Save a roll")

    def write_panel():
        return gm.window.findChild(WritePanel)

    def fighters():
        gm.press("F8")
        return gm.dock("fight").panel()

    def scores():
        gm.press("Ctrl+G")
        gm.click("Scores")

    keys = ("Ctrl+N", "Ctrl+,", "Ctrl+G", "Ctrl+T", "Ctrl+Shift+N", "Ctrl+Shift+A", "N", "F2")
    openers = {key: lambda key=key: gm.press(key) for key in (*keys, "Ctrl+P", "Ctrl+E")}
    openers |= {
        "award": lambda: gm.menu("Party", "Give XP"),
        "counters": lambda: gm.menu("Party", "Counters"),
        "check": lambda: gm.arrow(gm.window.party.tray, "Check"),
        "party save": lambda: gm.arrow(gm.window.party, "Party save"),
        "missing score": lambda: (gm.click("More rolls"), gm.click(gm.window.party.tray, "Dex")),
        "skills": skills,
        "fix": lambda: mend("Change the modifier"),
        "save a roll": save_a_roll,
        "soak": lambda: (gm.raise_dock("chips"), chip("Soak")),
        "bump": lambda: chip("Roll a larger die"),
        "favor": lambda: (gm.use_rule("Luck and Toll"), gm.click("Favor")),
        "add foes": lambda: gm.press("I"),
        "a foe by hand": lambda: (gm.press("I"), gm.click("Make one by hand")),
        "scores": scores,
        "a prepared fight": lambda: (gm.press("F6"), gm.click(write_panel(), "Fight")),
        "foes' saves": lambda: (gm.line("fight rat x2 hp=4"), gm.click(fighters().tray.save)),
        "a condition": lambda: gm.click(fighters().tray.condition),
        "outline": lambda: (gm.line("page rules reference"), gm.click("Outline")),
    }
    for name, opener in openers.items():
        opener()
        assert gm.front is not gm.window, name
        yield name, gm.front
        while gm.front is not gm.window:
            gm.press("Esc")
