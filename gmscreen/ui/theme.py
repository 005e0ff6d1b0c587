"""Colours and type. Every size derives from the text size, so the whole window scales with it."""

from functools import cache
from importlib.resources import files
from string import Template
from typing import Literal, cast

import msgspec
from msgspec import Struct
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from gmscreen.model import preferences

Ink = Literal["text", "muted", "accent", "on_accent", "success", "failure", "pip", "secret"]
Preference = Literal["theme", "text-size"]
THEMES = {
    "system": "Follow the system",
    "dark": "Dark",
    "light": "Light",
    "contrast": "High contrast",
}
TEXT_SIZES = ("100", "125", "150", "175", "200")
_BASE_PIXELS = 13


class Colours(Struct, frozen=True):
    """Grounds, then `line`, then inks. Each ink reads on each ground; `on_accent` on `accent`."""

    window: QColor
    panel: QColor
    card: QColor
    raised: QColor
    line: QColor
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    success: QColor
    failure: QColor
    pip: QColor
    secret: QColor

    def ink(self, name: Ink) -> QColor:
        return cast(QColor, getattr(self, name))


class _Look(QObject):
    changed = Signal()
    name = "dark"
    scale = 1.0
    follows_system = False


look = _Look()
"""Its `changed` is emitted after the theme or the text size has changed."""


@cache
def all_colours() -> dict[str, Colours]:
    data = files("gmscreen.resources").joinpath("themes/colours.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, Colours], dec_hook=lambda _, v: QColor(v))


def colours() -> Colours:
    return all_colours()[look.name]


def outcome_ink(success: bool | None) -> Ink:
    return "text" if success is None else "success" if success else "failure"


def px(size: float) -> int:
    """A length that is `size` pixels at the normal text size."""
    return round(size * look.scale)


def font(size: float = 1.0, bold: bool = False) -> QFont:
    """`size` is relative to ordinary text. The font is shared: copy it before changing it."""
    return _font(px(_BASE_PIXELS * size), bold)


def metrics(size: float = 1.0, bold: bool = False) -> QFontMetrics:
    return _metrics(px(_BASE_PIXELS * size), bold)


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetrics:
    return QFontMetrics(_font(pixels, bold))


@cache
def _font(pixels: int, bold: bool) -> QFont:
    made = QFont(QApplication.font().family())
    made.setPixelSize(pixels)
    made.setBold(bold)
    return made


def apply(*, controls: bool = True) -> None:
    """Dress the application as the preferences say. Without `controls`, call `style_controls`."""
    app = cast(QApplication, QApplication.instance())
    if not look.follows_system:
        look.follows_system = True
        app.setStyle("Fusion")
        app.styleHints().colorSchemeChanged.connect(lambda: apply())
    name = preferences.choice("theme", tuple(THEMES))
    if name == "system":
        # The table is usually dim, so a system that doesn't say gets the dark theme.
        name = "light" if app.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"
    scale = int(preferences.choice("text-size", TEXT_SIZES)) / 100
    if (name, scale) == (look.name, look.scale) and app.styleSheet():
        return
    look.name, look.scale = name, scale
    app.setFont(font())
    app.setPalette(_palette(colours()))
    if controls:
        style_controls()
    look.changed.emit()


def style_controls() -> None:
    """Under a style sheet, a widget is restyled each time that it is put into another."""
    cast(QApplication, QApplication.instance()).setStyleSheet(_style_sheet(colours()))


def choose(key: Preference, value: str) -> None:
    preferences.put(key, value)
    apply()


def _palette(c: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(c.raised, c.panel)
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), c.text),
        ((role.Base,), c.panel),
        ((role.AlternateBase, role.ToolTipBase), c.card),
        ((role.Highlight, role.Accent, role.Link, role.LinkVisited), c.accent),
        ((role.HighlightedText,), c.on_accent),
        ((role.PlaceholderText,), c.muted),
        ((role.Mid, role.Dark), c.line),
        ((role.Shadow,), c.window),
    ):
        for one in roles:
            palette.setColor(one, colour)
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, c.muted)
    return palette


def _style_sheet(c: Colours) -> str:
    sheet = files("gmscreen.resources").joinpath("themes/controls.qss").read_text("utf-8")
    names = {name: getattr(c, name).name() for name in c.__struct_fields__}
    names["icons"] = str(files("gmscreen.resources").joinpath("icons")).replace("\\", "/")
    names["tick"] = "light" if c.on_accent.lightness() > 127 else "dark"
    sizes = {"hair": 2, "snug": 3, "gap": 5, "half_box": 7, "pad": 8, "mark": 10, "box": 13}
    sizes |= {"arrow": 16, "wide": 18, "button": 60}
    return Template(sheet).substitute(names, **{name: px(size) for name, size in sizes.items()})
