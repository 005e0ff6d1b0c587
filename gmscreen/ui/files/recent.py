"""This module keeps the campaigns opened lately, the latest first."""

import os
from pathlib import Path

import msgspec

from gmscreen.model import preferences

_KEPT = 10


def paths() -> list[Path]:
    try:
        names = msgspec.json.decode(preferences.text("recent"), type=list[bytes])
    except (msgspec.DecodeError, RecursionError):
        return []
    return [Path(os.fsdecode(name)) for name in names if b"\0" not in name]


def remember(path: Path) -> None:
    _keep([*dict.fromkeys((path, *paths()))][:_KEPT])


def forget(path: Path) -> None:
    _keep([one for one in paths() if one != path])


def _keep(kept: list[Path]) -> None:
    # As bytes, since a file's name needn't be valid text.
    preferences.put("recent", msgspec.json.encode(list(map(os.fsencode, kept))).decode())
