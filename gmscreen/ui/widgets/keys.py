"""This module names keys as this computer does, and reads them as every keyboard types them."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from gmscreen.model import preferences

_SAME_KEY_IN_LATIN = str.maketrans("йцукенгшщзхъфывапролдячсмить", "qwertyuiop[]asdfghjklzxcvbnm")
_FRENCH_DIGITS = str.maketrans("&é\"'", "1234")
TAKES_DIGITS = "takes_digits"
"""While a widget has the keyboard and this Qt property, digits go to it and not to the bar."""


def single_keys() -> bool:
    """Return whether a letter acts at once, where it would otherwise start a line in the bar."""
    return preferences.text("single-keys") == "on"


def set_single_keys(on: bool) -> None:
    preferences.put("single-keys", "on" if on else "off")


def native(key: str) -> str:
    """Return a key as this computer names it: `Ctrl+Z` is ⌘Z on a Mac."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def short_line(letter: str) -> str:
    """Return the line that stands for a key: `r` for R, and `ff` for Shift+F."""
    shift, _, key = letter.lower().rpartition("+")
    return key + key if shift else key


def letter_hint(letter: str) -> str:
    """Return a single key's name, or nothing while one-key shortcuts are off."""
    return native(letter) if letter and single_keys() else ""


def key_tip(letter: str) -> str:
    return f"key {hint}" if (hint := letter_hint(letter)) else ""


def in_latin(text: str) -> str:
    """Return the text in lower case, with Cyrillic letters as the Latin ones on the same keys."""
    return text.lower().translate(_SAME_KEY_IN_LATIN)


def latin_shortcut(event: QKeyEvent) -> QKeyEvent | None:
    """Return Ctrl+Я as Ctrl+Z, a French Ctrl+É as Ctrl+2, and None for a Latin shortcut."""
    with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    if not with_control or typed_by(event) or not 0 < event.key() < sys.maxunicode:
        return None
    own = chr(event.key()).lower()
    latin = in_latin(own).translate(_FRENCH_DIGITS)
    return QKeyEvent(event.type(), ord(latin.upper()), event.modifiers()) if latin != own else None


def typed_by(event: QKeyEvent) -> str:
    """Return what the key would type in a field. Windows reports AltGr as Ctrl with Alt."""
    held, keys = event.modifiers(), Qt.KeyboardModifier
    control, alt = bool(held & keys.ControlModifier), bool(held & keys.AltModifier)
    types = control == alt or (alt and sys.platform == "darwin")
    text = event.text()
    return text if types and not held & keys.MetaModifier and text.isprintable() else ""
