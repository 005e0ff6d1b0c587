"""This module tells quickly which campaign a file holds, even when it is too damaged to open."""

import json
import re
from pathlib import Path

_HEAD = 20_000_000
_ID = re.compile(r'"id"\s*:\s*"([^"]+)"')
_FORMAT_1 = re.compile(r'"format"\s*:\s*1\b')
_FIRST_START = re.compile(r'"started"\s*:\s*"(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)')


def id_in_file(path: Path) -> str | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            head = file.read(_HEAD)
    except OSError:
        return None
    text = head.decode(json.detect_encoding(head), "replace")
    if _FORMAT_1.search(text):  # It has no id, and is known by when it began.
        start = _FIRST_START.search(text)
        return "".join(start.groups()) if start else None
    found = _ID.search(text)
    return found[1] if found else None
