"""Decoding a log so that equal parts are one object.

Years of play repeat the same rolls and changes. Decoding each distinct text once makes a long
campaign about half the size in memory.
"""

from collections.abc import Callable, Iterable
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import astuple, fields, force_setattr

from gmscreen.campaign.entries import Ask, Entry, Roll
from gmscreen.campaign.state import Saved

Shared = dict[str, Iterable[tuple[Any, ...]]]
_FIELDS = fields(Entry)
_SHARED = ("rolls", "thrown", "changes")
_EMPTY = Raw(b"[]")

# An entry whose shared fields are still text.
_Line: Any = msgspec.defstruct(
    "Line",
    [(f.name, Raw, _EMPTY) if f.name in _SHARED else (f.name, f.type, f.default) for f in _FIELDS],
    bases=(Saved,),
    frozen=True,
)
_lines = msgspec.json.Decoder(list[_Line])


class _Memo(dict[Any, Any]):
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> Any:
        made = self[key] = self._make(key)
        return made


class SharingDecoder:
    """Accepts what `tuple[Entry, ...]` does, but its errors don't give the whole place."""

    def __init__(self) -> None:
        decoders = {f.name: msgspec.json.Decoder(f.type).decode for f in _FIELDS}
        asks: dict[Ask, Ask] = {}

        def rolls(text: bytes) -> tuple[Roll, ...]:
            decoded: tuple[Roll, ...] = decoders["rolls"](text)
            for roll in decoded:
                force_setattr(roll, "ask", asks.setdefault(roll.ask, roll.ask))
            return decoded

        self._memos = {name: _Memo(decoders[name]) for name in _SHARED}
        self._memos |= {"rolls": _Memo(rolls), "who": _Memo(str), "what": _Memo(str)}

    def entries(self, text: Raw) -> tuple[Entry, ...]:
        # Working by columns keeps the loops out of Python.
        columns = zip(*map(astuple, _lines.decode(text)), strict=True)
        shared = list(map(self._column, Entry.__struct_fields__, columns))
        return tuple(map(Entry, *shared)) if shared else ()

    def shared(self) -> Shared:
        """The distinct values that each shared field has had."""
        return {name: self._memos[name].values() for name in _SHARED}

    def _column(self, name: str, values: Iterable[Any]) -> Iterable[Any]:
        if name not in self._memos:
            return values
        return map(self._memos[name].__getitem__, map(bytes, values) if name in _SHARED else values)
