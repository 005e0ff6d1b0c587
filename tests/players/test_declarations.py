"""Every saved field is declared public or private, and a public copy obeys that."""

from typing import get_args

import msgspec
from msgspec import Struct

from gmscreen.campaign.history import Snapshot
from gmscreen.privacy import Private, Public, audience_of, public_part


def saved_types(kind=Snapshot, found=None):
    found = set() if found is None else found
    if isinstance(kind, type) and issubclass(kind, Struct):
        inner = () if kind in found else [f.type for f in msgspec.structs.fields(kind)]
        found.add(kind)
    else:
        inner = get_args(kind)
    for each in inner:
        saved_types(each, found)
    return found


def test_every_saved_field_is_declared_public_or_private():
    kinds = saved_types()
    assert {"Die", "Foe", "Blow", "Part"} <= {kind.__name__ for kind in kinds}
    assert not [
        f"{kind.__name__}.{field.name}"
        for kind in kinds
        for field in msgspec.structs.fields(kind)
        if audience_of(field) is None
    ]


class Door(Struct):
    name: Public[str]
    trap: Private[str]
    undeclared: int = 0


class Room(Struct):
    doors: Public[tuple[Door, ...]]
    by_wall: Public[dict[str, Door]]
    hoard: Private[Door | None] = None


def test_a_public_copy_keeps_only_what_is_declared_public():
    door, plain = Door("Oak", "A dart", 7), Door("Oak", "")
    assert public_part(Room((door,), {"north": door}, door)) == Room((plain,), {"north": plain})
