"""Filling every private field of a campaign with a marker, to look for in what players get."""

import re
from functools import cache
from types import UnionType
from typing import Annotated, Union, get_args, get_origin

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.changes import field_types
from gmscreen.campaign.entry import Change
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.privacy import FieldAudience, audience_of

WORD, NUMBER = "Xyzzy", 987_654
FOUND = re.compile(f"{WORD}|{NUMBER}|{NUMBER:,}", re.IGNORECASE)
# The filter reads these to decide what is let through, so a marker there is meant to show.
STEERING = {"unseen", "known_as", "secret_numbers", "alias", "parts", "soaked", "again", "pins"}
# These must stay as they are for the campaign to be read at all.
NEEDED = {"id", "redo"}


def marked_campaign(campaign):
    return Campaign(_marked(campaign.snapshot()))


@cache
def _fields(kind):
    return [
        (field.name, field.type, audience_of(field) is FieldAudience.GM_ALONE)
        for field in msgspec.structs.fields(kind)
        if field.name not in STEERING | NEEDED
    ]


def _marked(value):
    if isinstance(value, Change):
        return _marked_change(value)
    if isinstance(value, Struct):
        values = {
            name: _marker(kind, getattr(value, name)) if private else _marked(getattr(value, name))
            for name, kind, private in _fields(type(value))
        }
        return replace(value, **values)
    if isinstance(value, tuple):
        return tuple(map(_marked, value))
    return {k: _marked(v) for k, v in value.items()} if isinstance(value, dict) else value


def _marker(kind, old=None):
    """Return a value of this type that is all markers. A switch or a choice stays as it was."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Annotated, Union, UnionType):
        return _marker(inner[0], old)
    if origin is tuple:
        return (_marker(inner[0]),) if inner[-1] is ... else tuple(map(_marker, inner))
    if origin is dict:
        return {**(old or {}), WORD: _marker(inner[1])}
    if isinstance(kind, type) and issubclass(kind, Struct):
        return kind(**{f.name: _marker(f.type) for f in msgspec.structs.fields(kind)})
    if kind in (str, int):
        return WORD if kind is str else NUMBER
    return old if old is not None else inner[0] if inner else kind()


def _marked_change(change):
    kind, is_private = State, False
    for step in change.path.split("/"):
        if get_origin(kind) is dict:
            kind, is_private = get_args(kind)[1], False
        elif step in field_types(kind):
            is_private = any(name == step and private for name, _, private in _fields(kind))
            kind = field_types(kind)[step]
        else:
            return change

    def mark(plain):
        value = None if plain is None else msgspec.convert(plain, kind)
        value = _marker(kind, value) if is_private else _marked(value)
        return msgspec.json.decode(msgspec.json.encode(value))

    return Change(change.path, mark(change.before), mark(change.after))
