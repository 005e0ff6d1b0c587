"""What all log entries have. An entry is a fact that never changes; wording it comes later."""

from typing import Any, ClassVar

from gmscreen.campaign.rolls import Roll, Thrown
from gmscreen.campaign.saved import GM, Fact, Saved, Time


class Change(Saved, frozen=True, array_like=True):
    """One value of the campaign before and after, as plain JSON. Null is a key's absence."""

    path: str
    before: Any
    after: Any


class Ended(Fact, frozen=True):
    """A timer that ran out or came round, or a condition that its bearer has lost."""

    name: str
    bearer: str | None = None
    times: int = 1


class Entry(Fact, frozen=True, tag_field="kind"):
    id: int
    time: Time
    who: str = GM
    about: int | None = None
    """The entry that began the row which this one continues."""
    note: str = ""
    aside: str = ""
    """Words for the GM alone."""
    secret: bool = False
    thrown: tuple[Thrown, ...] = ()
    ended: tuple[Ended, ...] = ()
    foes: tuple[tuple[str, str], ...] = ()
    """The id and name of each foe in it, since the state forgets them after the fight."""
    changes: tuple[Change, ...] = ()

    noun: ClassVar[str] = "step"
    """What Undo calls it."""
    mendable: ClassVar[bool] = False
    """Its row can be struck out, or be secret."""
    passes_time: ClassVar[bool] = False
    is_edit: ClassVar[bool] = False
    """It sets numbers rather than gaining or spending them, and isn't logged if it sets none."""

    def begins_row(self) -> bool:
        return self.about is None

    def closes_rolls(self) -> bool:
        """Whether no earlier roll takes a follow-up after it."""
        return self.passes_time

    def all_rolls(self) -> tuple[Roll, ...]:
        return ()


class Quiet(Entry, frozen=True):
    """Saved and undoable, but no row of the log."""

    is_edit = True

    def begins_row(self) -> bool:
        return False
