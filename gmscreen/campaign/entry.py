"""This module defines what all log entries have.

An entry is a fact that never changes; wording it comes later.
"""

from typing import Any, ClassVar, Literal

from gmscreen.campaign.rolls import Roll, Thrown
from gmscreen.campaign.saved import GM, Fact, Saved, Time
from gmscreen.privacy import Private, Public


class Change(Saved, frozen=True, array_like=True):
    """One value of the campaign before and after, as plain JSON. Null is a key's absence."""

    path: Public[str]
    before: Public[Any]
    after: Public[Any]


class Ended(Fact, frozen=True):
    """A timer that ran out or came round, or a condition that its bearer has lost."""

    name: Public[str]
    bearer: Public[str | None] = None
    times: Public[int] = 1
    left: Public[str] = ""
    """A condition that has only lessened leaves this, such as `Drained 1`."""
    woke: Public[bool] = False
    """Its bearer came round as it ended, as one who is Stable does."""


class Cause(Fact, frozen=True):
    """The ability, spell, condition or passage that called for a save, or that hurt or healed."""

    name: Private[str]
    foe: Private[str] = ""
    """This is the id of the foe whose ability it is."""
    damage: Private[str] = ""
    """A page's save has no stat block to look in, so it brings its damage: `2d6 fire`."""
    saved: Private[Literal["half", "none"]] = "half"
    """Those who make that save take this share."""
    save: Private[int | None] = None
    """An affliction's stage, with all that it brings, follows from the save in this row."""


class Entry(Fact, frozen=True, tag_field="kind"):
    id: Public[int]
    time: Public[Time]
    who: Public[str] = GM
    about: Public[int | None] = None
    """The entry that began the row which this one continues."""
    note: Public[str] = ""
    aside: Private[str] = ""
    """Words for the GM alone."""
    cause: Private[Cause | None] = None
    secret: Private[bool] = False
    unseen: Private[tuple[str, ...]] = ()
    """The foes and NPCs in it who were hidden from the players when it was made."""
    known_as: Private[tuple[tuple[str, str], ...]] = ()
    """The id of each NPC and disguised foe in it, with the name that the players knew then."""
    secret_numbers: Private[tuple[str, ...]] = ()
    """The keys of the numbers in it that the game kept from the players then."""
    by_phone: Private[tuple[str, ...]] = ()
    """These characters' players gave their part of it from their own phones."""
    thrown: Public[tuple[Thrown, ...]] = ()
    ended: Public[tuple[Ended, ...]] = ()
    died: Public[tuple[str, ...]] = ()
    """It killed these PCs."""
    foes: Public[tuple[tuple[str, str], ...]] = ()
    """The id and name of each foe in it, since the state forgets them after the fight."""
    changes: Public[tuple[Change, ...]] = ()
    with_previous: Private[bool] = False
    """One click made it and the entry before it, so they are undone and redone together."""

    noun: ClassVar[str]
    """Undo calls it this. There is no default, and a test fails for a kind that has none."""
    mendable: ClassVar[bool] = False
    """Its row can be struck out, or be secret."""
    passes_time: ClassVar[bool] = False
    is_edit: ClassVar[bool] = False
    """It sets numbers rather than gaining or spending them, and isn't logged if it sets none."""

    @property
    def row_id(self) -> int:
        """Return the id of the row that this entry begins or continues."""
        return self.about or self.id

    def begins_row(self) -> bool:
        return self.about is None

    def changes_rulebook(self) -> bool:
        """Say whether this entry changes the campaign's settings or its counters."""
        return any(change.path.startswith(("settings", "counters")) for change in self.changes)

    def closes_rolls(self) -> bool:
        """Say whether this entry ends the follow-ups of all earlier rolls."""
        return self.passes_time

    def all_rolls(self) -> tuple[Roll, ...]:
        return ()

    def doers(self) -> list[str]:
        return [self.who]


class Quiet(Entry, frozen=True):
    """This entry is saved and can be undone, but is no row of the log."""

    is_edit = True

    def begins_row(self) -> bool:
        return False
