"""This module keeps what this computer remembers between runs.

A damaged value reads as a missing one.
"""

from PySide6.QtCore import QByteArray, QSettings

from gmscreen.disk.folders import config_folder


def _settings() -> QSettings:
    return QSettings(str(config_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def text(key: str, default: str = "") -> str:
    value = _settings().value(key)
    return value if isinstance(value, str) else default


def choice(key: str, choices: tuple[str, ...]) -> str:
    """Return a saved choice, or else the first of the choices."""
    value = text(key)
    return value if value in choices else choices[0]


def blob(key: str) -> QByteArray:
    value = _settings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


def put(key: str, value: str | QByteArray) -> None:
    _settings().setValue(key, value)


def forget(key: str) -> None:
    _settings().remove(key)
