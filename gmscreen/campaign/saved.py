"""This module defines the bases of everything in the campaign file."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

GM = ""
"""Stands where a character's id would: the GM's own rolls, and the numbers of the whole table."""
Time = Annotated[datetime, Meta(tz=True)]
Numbers = Mapping[str, int]


class Saved(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """This is written to the file in full."""


class Fact(Saved, frozen=True, omit_defaults=True):
    """This is written without its empty fields, since a campaign holds very many."""
