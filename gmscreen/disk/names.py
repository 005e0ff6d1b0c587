"""This module makes file names from a GM's words, which work on every system and
overwrite nothing.
"""

import os
import re
import sys
from itertools import count
from pathlib import Path

from gmscreen.refusal import Refusal

_MAX_LENGTH = 40
_DEVICES = re.compile(r"con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


def safe_name(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    words = re.sub(r'[<>:"/\\|?*.]', " ", printable).split()
    name = " ".join(words)[:_MAX_LENGTH].strip(" -") or "Campaign"
    return f"{name} campaign" if _DEVICES.fullmatch(name) else name


def require_no_device(path: Path) -> None:
    """Windows takes `con.json` for the console, in any folder."""
    stem = path.name.partition(".")[0].rstrip()
    if sys.platform == "win32" and _DEVICES.fullmatch(stem) and not path.is_file():
        raise Refusal(f"Windows keeps the name “{stem}” for a device: give the file another name.")


def unused_path(folder: Path, stem: str) -> Path:
    paths = (folder / (f"{stem} {n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))
