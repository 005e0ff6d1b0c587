"""Every saved field says whether the players may see it, by `Public[...]` or `Private[...]`.

A private field never reaches them. A public one may, though the `players` package still holds
back secret rows, hidden fighters and secret numbers.
"""

from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Annotated, TypeAlias, TypeVar, cast, get_args

import msgspec
from msgspec import Struct

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


class FieldAudience(Enum):
    EVERYONE = "public"
    GM_ALONE = "private"


Public: TypeAlias = Annotated[T, FieldAudience.EVERYONE]
Private: TypeAlias = Annotated[T, FieldAudience.GM_ALONE]


def audience_of(field: msgspec.structs.FieldInfo) -> FieldAudience | None:
    return next((mark for mark in get_args(field.type) if isinstance(mark, FieldAudience)), None)


def public_part(saved: S) -> S:
    """Return a copy in which every field that isn't declared public is blank, at any depth."""
    values = {name: keep(getattr(saved, name)) for name, keep in _keepers(type(saved))}
    return type(saved)(**values)


@cache
def _keepers(kind: type[Struct]) -> list[tuple[str, Callable[[object], object]]]:
    """List the fields that a public copy is made from. The others take their defaults."""
    return [
        (field.name, _public_value if is_public else _blank)
        for field in msgspec.structs.fields(kind)
        if (is_public := audience_of(field) is FieldAudience.EVERYONE) or field.required
    ]


def _public_value(value: object) -> object:
    if isinstance(value, Struct):
        return public_part(value)
    if isinstance(value, tuple):
        return tuple(map(_public_value, value))
    if isinstance(value, dict):
        return {key: _public_value(inner) for key, inner in value.items()}
    return value


def _blank(value: object) -> object:
    return cast(Callable[[], object], type(value))()
