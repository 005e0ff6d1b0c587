"""This module finds the difference between two states, as paths and plain values, and applies it
either way.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

import msgspec
from msgspec import Struct

from gmscreen.campaign.entry import Change
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State


class NumberChange(NamedTuple):
    who: str
    key: str
    before: int | None
    after: int | None


def difference(before: object, after: object, path: str = "") -> Iterator[Change]:
    """Paths hold only keys that the app made: whatever is keyed by a GM's text is a tuple."""
    if before is after:
        return
    prefix = f"{path}/" if path else ""
    if isinstance(before, Struct) and isinstance(after, Struct):
        for name in before.__struct_fields__:
            yield from difference(getattr(before, name), getattr(after, name), prefix + name)
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in _in_order(before | after):
            if before.get(key) is not after.get(key):
                yield from difference(before.get(key), after.get(key), prefix + key)
    elif before != after:
        yield Change(path, _plain(before), _plain(after))


def applied(state: State, changes: Iterable[Change], undoing: bool = False) -> State:
    for change in changes:
        root, *rest = change.path.split("/")
        if root in State.__struct_fields__:
            state = _with(state, State, [root, *rest], change.before if undoing else change.after)
    return state


def number_changes(changes: Iterable[Change]) -> Iterator[NumberChange]:
    """Return the changes to characters', foes' and the table's numbers."""
    for change in changes:
        match change.path.split("/"):
            case ["characters" | "foes", who, "numbers", key]:
                yield NumberChange(who, key, change.before, change.after)
            case ["table", key]:
                yield NumberChange(GM, key, change.before, change.after)


def net_amounts(moves: Iterable[Move]) -> dict[tuple[str, str], int]:
    """Return the net amounts by holder and key, without those that come to nothing."""
    net: Counter[tuple[str, str]] = Counter()
    for move in moves:
        net[move.who, move.key] += move.amount
    return {number: amount for number, amount in net.items() if amount}


def character_changed(change: Change) -> str | None:
    parts = change.path.split("/")
    return parts[1] if parts[0] == "characters" and len(parts) > 1 else None


def foe_changed(change: Change) -> str | None:
    parts = change.path.split("/")
    return parts[1] if parts[0] == "foes" and len(parts) > 1 else None


def _in_order(keys: Iterable[str]) -> list[str]:
    """Give an order that is the same after a restart, and that puts c9 before c10."""
    return sorted(keys, key=lambda key: (key[1:].isdecimal() and len(key), key))


def _plain(value: object) -> object:
    if value is None or isinstance(value, int | str):
        return value
    return msgspec.json.decode(msgspec.json.encode(value))


@cache
def field_types(struct: type[Struct]) -> dict[str, Any]:
    return get_type_hints(struct)


def _with(holder: Any, holder_type: Any, path: list[str], value: object) -> Any:
    if not path:
        return msgspec.convert(value, holder_type)
    key, *rest = path
    if isinstance(holder, Struct):
        field_type = field_types(type(holder))[key]
        inner = _with(getattr(holder, key), field_type, rest, value)
        return msgspec.structs.replace(holder, **{key: inner})
    if value is None and not rest:
        return {kept: inner for kept, inner in holder.items() if kept != key}
    inner = holder[key] if rest else None
    return {**holder, key: _with(inner, get_args(holder_type)[1], rest, value)}
