"""This module defines colours and type.

Every size derives from the text size, so the whole window scales with it.
"""

from functools import cache
from importlib.resources import files
from string import Template
from typing import Literal, cast

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from gmscreen.model import preferences

Ink = Literal[
    "text", "muted", "accent", "on_accent", "success", "failure", "gold", "amber", "pip", "secret"
]
Preference = Literal["theme", "text-size"]
THEMES = {
    "system": "Follow the system",
    "dark": "Dark",
    "light": "Light",
    "contrast": "High contrast",
}
TEXT_SIZES = {"screen": "Suit the screen"} | {str(n): f"{n}%" for n in range(100, 201, 25)}
_BASE_PIXELS = 13
_SANS = ("Inter",)
_SERIFS = ("Vollkorn", "Georgia", "Noto Serif", "DejaVu Serif")
_ROOM_AT_FULL_SIZE = QSize(1500, 780)
"""A screen gets larger text only as far as it still holds this much."""


class Colours(Struct, frozen=True):
    """The grounds come first, then `line`, then inks.

    Each ink reads on each ground; `on_accent` on `accent`.
    """

    window: QColor
    panel: QColor
    card: QColor
    raised: QColor
    field: QColor
    line: QColor
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    success: QColor
    failure: QColor
    gold: QColor
    amber: QColor
    pip: QColor
    secret: QColor
    characters: tuple[QColor, ...]

    def ink(self, name: Ink) -> QColor:
        return cast(QColor, getattr(self, name))

    def character(self, index: int) -> QColor:
        return self.characters[index % len(self.characters)]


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


def character_colour(index: int) -> QColor:
    """Return the colour of this place in the party. It reads on every ground."""
    return colours().character(index)


def outcome_ink(success: bool | None) -> Ink:
    return "text" if success is None else "success" if success else "failure"


def icon_path(name: str) -> str:
    return str(files("gmscreen.resources") / "icons" / f"{name}.svg")


def px(size: float) -> int:
    """Return a length that is `size` pixels at the normal text size."""
    return round(size * look.scale)


def font(size: float = 1.0, bold: bool = False, serif: bool = False) -> QFont:
    """Return a font `size` times as large as ordinary text. Copy it before changing it."""
    return _font(px(_BASE_PIXELS * size), bold, serif)


def metrics(size: float = 1.0, bold: bool = False, serif: bool = False) -> QFontMetrics:
    return _metrics(px(_BASE_PIXELS * size), bold, serif)


@cache
def family(serif: bool = False) -> str:
    """Return the first of our favourite fonts that is installed, or else the system's own."""
    system = "serif" if serif else QApplication.font().family()
    return next(filter(QFontDatabase.hasFamily, _SERIFS if serif else _SANS), system)


@cache
def _metrics(pixels: int, bold: bool, serif: bool) -> QFontMetrics:
    return QFontMetrics(_font(pixels, bold, serif))


@cache
def _font(pixels: int, bold: bool, serif: bool) -> QFont:
    made = QFont(family(serif))
    made.setPixelSize(max(1, pixels))
    made.setBold(bold)
    if serif:
        made.setStyleHint(QFont.StyleHint.Serif)
        made.setFeature(QFont.Tag("lnum"), 1)  # An old-style 0 or 1 reads as a letter.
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
    size = preferences.choice("text-size", tuple(TEXT_SIZES))
    scale = scale_for(app.primaryScreen().availableSize()) if size == "screen" else int(size) / 100
    if (name, scale) == (look.name, look.scale) and app.styleSheet():
        return
    look.name, look.scale = name, scale
    app.setFont(font())
    app.setPalette(_palette(colours()))
    if controls:
        style_controls()
    look.changed.emit()


def scale_for(screen: QSize) -> float:
    """Return the text size for a screen, in eighths, and never under a small laptop's."""
    wanted = _ROOM_AT_FULL_SIZE
    fits = min(screen.width() / wanted.width(), screen.height() / wanted.height())
    return min(2.0, max(1.0, int(fits * 8) / 8))


def style_controls() -> None:
    """Apply the style sheet. The start does this last, as it slows the building of widgets."""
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
    names = {name: one.name() for name, one in asdict(c).items() if isinstance(one, QColor)}
    names["icons"] = str(files("gmscreen.resources").joinpath("icons")).replace("\\", "/")
    names["tick"] = "light" if c.on_accent.lightness() > 127 else "dark"
    sizes = {"hair": 2, "snug": 3, "gap": 5, "half_box": 7, "pad": 8, "mark": 10, "box": 13}
    sizes |= {"arrow": 16, "wide": 18, "button": 60}
    return Template(sheet).substitute(names, **{name: px(size) for name, size in sizes.items()})
