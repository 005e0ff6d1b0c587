"""This module writes a campaign as the bytes of its file: the state indented, then one page or
entry a line.
"""

from collections.abc import Iterator, Sequence

import msgspec

from gmscreen.campaign.history import Session, Snapshot

FORMAT = 3
_BLOCK = 500
"""Encoding holds the GIL, so it takes this many lines at a time: a millisecond or two."""
_json = msgspec.json.Encoder(order="deterministic")


def chunks(snapshot: Snapshot) -> Iterator[bytes]:
    state = msgspec.json.format(_json.encode(snapshot.state)).replace(b"\n", b"\n  ")
    identity = _json.encode(snapshot.id)
    yield b'{\n  "format": %d,\n  "id": %b,\n  "state": %b,\n  "pages": ' % (
        FORMAT,
        identity,
        state,
    )
    yield from _list(snapshot.pages, b"\n  ")
    yield b',\n  "sessions": ['
    for number, session in enumerate(snapshot.sessions):
        yield b"," if number else b""
        yield from _session(session)
    yield b'\n  ],\n  "redo": '
    yield from _list(snapshot.redo, b"\n  ")
    yield b"\n}\n"


def _session(session: Session) -> Iterator[bytes]:
    yield (
        b'\n    {\n      "title": %b,\n      "started": %b,'
        b'\n      "opening": %b,\n      "entries": '
        % tuple(map(_json.encode, (session.title, session.started, session.opening)))
    )
    yield from _list(session.entries, b"\n      ")
    yield b"\n    }"


def _list(items: Sequence[object], indent: bytes) -> Iterator[bytes]:
    inner = indent + b"  "
    for start in range(0, len(items), _BLOCK):
        lines = _json.encode_lines(items[start : start + _BLOCK])[:-1]
        yield (b"," if start else b"[") + inner + lines.replace(b"\n", b"," + inner)
    yield indent + b"]" if items else b"[]"
