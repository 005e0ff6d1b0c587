"""What mypy can't see of a new action or entry that was left out somewhere."""

from typing import get_args

import msgspec

from gmscreen.campaign.entries import AnyEntry
from gmscreen.campaign.entry import Entry
from gmscreen.play.action import BaseAction
from gmscreen.play.actions import Action


def kinds_of(base):
    for kind in base.__subclasses__():
        yield from kinds_of(kind) if kind.__subclasses__() else [kind]


def test_every_action_is_in_the_union_that_the_gate_covers():
    assert set(kinds_of(BaseAction)) == set(get_args(Action))


def test_every_kind_of_entry_is_in_the_union_that_is_saved():
    assert set(kinds_of(Entry)) <= set(get_args(AnyEntry))


def test_every_kind_of_entry_says_what_undo_calls_it():
    assert [kind for kind in get_args(AnyEntry) if not hasattr(kind, "noun")] == []


def test_every_action_is_a_plain_value():
    """A schema can only be made of numbers, text, and collections of them."""
    for kind in get_args(Action):
        assert msgspec.json.schema(kind)
