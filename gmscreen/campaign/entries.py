"""Log entries: facts that never change. Wording them is a separate step."""

from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta

from gmscreen.campaign.state import GM, Saved

Time = Annotated[datetime, Meta(tz=True)]
Source = Literal["app", "table"]
Kind = Literal[
    "roll",
    "follow-up",
    "fix",
    "strike",
    "note",
    "hide",
    "reveal",
    "spend",
    "adjust",
    "deed",
    "soak",
    "chips",
    "draw",
    "advance",
    "rest",
    "sunrise",
    "adventure",
    "downtime",
    "party",
    "rules",
    "session",
    "rename",
    "join",
    "settings",
    "turns",
    "notes",
]

TIME_KINDS = frozenset({"rest", "sunrise", "adventure", "downtime"})
CLOSING_KINDS = TIME_KINDS | {"rules"}
"""After one of these, no earlier roll takes a follow-up."""
MENDABLE_KINDS = frozenset(
    {"roll", "note", "spend", "adjust", "deed", "soak", "chips", "draw", "advance"}
)
"""Rows that can be struck out, or be secret."""
QUIET_KINDS = frozenset({"rename", "join", "settings", "turns", "notes"})
"""Saved and undoable, but no rows of the log."""


class Fact(Saved, frozen=True, omit_defaults=True):
    """Written without its empty fields, since a campaign holds very many."""


class Die(Saved, frozen=True, array_like=True):
    sides: int
    face: int
    source: Source


class Change(Saved, frozen=True, array_like=True):
    """One value of the campaign before and after, as plain JSON. Null is a key's absence."""

    path: str
    before: Any
    after: Any


class Move(Saved, frozen=True, array_like=True):
    """What a roll gave or took, which striking it reverses."""

    who: str
    key: str
    amount: int


class Ask(Fact, frozen=True):
    """What the GM called for."""

    rule: str
    kind: str
    party: bool = False
    tier: str = ""
    """The tier or rung needed, before any raise."""
    raised: int = 0
    skill: str = ""
    attribute: str = ""
    purpose: str = ""
    modifier: int = 0
    edge: str = ""
    score: int | None = None
    """A number that the GM names: a test's score, or a free roll's target."""
    pool: tuple[tuple[str, int], ...] = ()
    bump: str = ""
    expression: str = ""


class Help(Fact, frozen=True):
    """A follow-up that was taken."""

    kind: str
    choice: str = ""
    points: int = 0
    die: Die | None = None
    said: bool | None = None


class Roll(Fact, frozen=True):
    """One roller's roll. Before the dice fall it has only its numbers, target and chance."""

    ask: Ask
    who: str = GM
    against: str = ""
    """The number on the sheet that `score` was read from."""
    score: int = 0
    """The Luck that it had; for a free roll, what its dice came to."""
    bonus: int = 0
    """The attribute or skill that it had."""
    target: int | None = None
    chance: str | None = None
    dice: tuple[Die, ...] = ()
    dropped: tuple[int, ...] = ()
    natural_one: bool = False
    said: bool | None = None
    """Made it or Failed, in place of faces."""
    helps: tuple[Help, ...] = ()
    total: int | None = None
    success: bool | None = None
    reached: str | None = None
    fumble: bool = False
    moved: tuple[Move, ...] = ()

    def help(self, kind: str) -> Help | None:
        return next((taken for taken in self.helps if taken.kind == kind), None)

    def helped_by(self) -> int:
        return sum(taken.points for taken in self.helps)


class Thrown(Fact, frozen=True):
    """Dice that take no follow-up: a draw of chips, a soak, initiative."""

    who: str
    dice: tuple[Die, ...]
    chips: tuple[str, ...] = ()
    """The colours drawn, which the changes don't tell where as many expired."""


class Entry(Fact, frozen=True):
    id: int
    time: Time
    kind: Kind
    who: str = GM
    about: int | None = None
    """The entry that began the row which this one continues."""
    what: str = ""
    amount: int = 0
    rests: int = 0
    """The long rests in a downtime."""
    rolls: tuple[Roll, ...] = ()
    thrown: tuple[Thrown, ...] = ()
    note: str = ""
    secret: bool = False
    changes: tuple[Change, ...] = ()
