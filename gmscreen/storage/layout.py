"""A campaign as the bytes of its file: the state indented, then one entry a line."""

import zlib
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import msgspec

from gmscreen.campaign.entries import Entry
from gmscreen.campaign.history import Snapshot
from gmscreen.campaign.state import State

FORMAT = 1
_BLOCK = 1_000
"""Encoding holds the GIL, so it takes about this many entries at a time: a millisecond or two."""

_json = msgspec.json.Encoder(order="deterministic")


class _Stretch(NamedTuple):
    """Some of a session's entries, and all else that their text depends on."""

    number: int
    heading: tuple[str, datetime, State] | None
    entries: tuple[Entry, ...]
    ends_session: bool


class Layout:
    """Keeps the older entries' text, compressed, from one save to the next.

    Unpacking needs no GIL, so saving a long campaign on a thread doesn't slow the window.
    """

    def __init__(self) -> None:
        self._packed: dict[int, tuple[list[_Stretch], bytes, int]] = {}

    def chunks(self, snapshot: Snapshot, remember: bool = True) -> Iterator[bytes]:
        state = msgspec.json.format(_json.encode(snapshot.state)).replace(b"\n", b"\n  ")
        yield b'{\n  "format": %d,\n  "state": %b,\n  "notes": %b,\n  "sessions": [' % (
            FORMAT,
            state,
            _json.encode(snapshot.notes),
        )
        *older, latest = _blocks(snapshot)
        for index, block in enumerate(older):
            yield self._remembered(index, block) if remember else _text(block)
        yield _text(latest)
        redo = _lines(snapshot.redo, b"\n    ") + b"\n  " if snapshot.redo else b""
        yield b'\n  ],\n  "redo": [%b]\n}\n' % redo

    def _remembered(self, index: int, block: list[_Stretch]) -> bytes:
        was, packed, size = self._packed.get(index, (None, b"", 0))
        if block == was:  # Quick, since tuples compare their items by identity first.
            return zlib.decompress(packed, bufsize=size)
        text = _text(block)
        self._packed[index] = (block, zlib.compress(text, 1), len(text))
        return text


def _blocks(snapshot: Snapshot) -> Iterator[list[_Stretch]]:
    block: list[_Stretch] = []
    size = 0
    for number, session in enumerate(snapshot.sessions, 1):
        for start in range(0, len(session.entries) or 1, _BLOCK):
            if size >= _BLOCK:
                yield block
                block, size = [], 0
            heading = None if start else (session.title, session.started, session.opening)
            entries = session.entries[start : start + _BLOCK]
            block.append(_Stretch(number, heading, entries, start + _BLOCK >= len(session.entries)))
            size += len(entries) + len(session.opening.characters)
    yield block


def _text(block: list[_Stretch]) -> bytes:
    parts = []
    for number, heading, entries, ends_session in block:
        parts.append(b"" if heading and number == 1 else b",")
        if heading:
            parts.append(
                b'\n    {\n      "title": %b,\n      "started": %b,\n      "opening": %b,'
                b'\n      "entries": [' % tuple(map(_json.encode, heading))
            )
        if entries:
            parts.append(_lines(entries, b"\n        "))
        if ends_session:
            parts.append(b"\n      ]\n    }" if entries else b"]\n    }")
    return b"".join(parts)


def _lines(entries: tuple[Entry, ...], indent: bytes) -> bytes:
    return indent + _json.encode_lines(entries)[:-1].replace(b"\n", b"," + indent)
