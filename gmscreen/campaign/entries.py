"""The kinds of entry, each with its own fields."""

from typing import Literal, TypeAlias

from gmscreen.binder.drawn import Part
from gmscreen.campaign.entry import Entry, Quiet
from gmscreen.campaign.fights.entries import FightEntry
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.saved import GM, Fact


class Verdict(Fact, frozen=True):
    """How a group's rolls come to one result: more than half must succeed."""

    success: str
    failure: str

    def passes(self, successes: int, rollers: int) -> bool:
        return successes * 2 > rollers


class Rolled(Entry, frozen=True, kw_only=True, tag="roll"):
    """A roll, or more rollers of a group's roll."""

    rolls: tuple[Roll, ...]
    group: bool = False
    """Each of the party rolls, even in a party of one."""
    verdict: Verdict | None = None
    noun = "roll"
    mendable = True

    def all_rolls(self) -> tuple[Roll, ...]:
        return self.rolls


class FollowedUp(Entry, frozen=True, kw_only=True, tag="follow-up"):
    roll: Roll
    """As it now stands."""

    def all_rolls(self) -> tuple[Roll, ...]:
        return (self.roll,)


class Fixed(Entry, frozen=True, kw_only=True, tag="fix"):
    roll: Roll
    given_back: int = 0
    """Follow-ups."""
    reread: bool = False
    """Its numbers were read from the sheet anew."""
    noun = "fix"

    def all_rolls(self) -> tuple[Roll, ...]:
        return (self.roll,)


class Struck(Entry, frozen=True, kw_only=True, tag="strike"):
    whole_row: bool = False
    noun = "strike"


class Noted(Entry, frozen=True, tag="note"):
    """A row of its own, or the note of the row that it is about."""

    noun = "note"
    mendable = True


class AsideWritten(Entry, frozen=True, tag="aside"):
    noun = "aside"


class Hidden(Entry, frozen=True, tag="hide"):
    noun = "hiding"


class Revealed(Entry, frozen=True, tag="reveal"):
    noun = "reveal"


class Spent(Entry, frozen=True, kw_only=True, tag="spend"):
    key: str
    amount: int
    noun = "spending"
    mendable = True


class Adjusted(Entry, frozen=True, kw_only=True, tag="adjust"):
    key: str
    amount: int
    noun = "correction"
    mendable = True


class Passed(Entry, frozen=True, kw_only=True, tag="pass"):
    """From the GM it is a gift; to the GM, a taking."""

    key: str
    amount: int
    giver: str = GM
    taker: str = GM
    mendable = True


class DeedDone(Entry, frozen=True, kw_only=True, tag="deed"):
    rule: str
    deed: str
    name: str
    title: str
    mendable = True


class TableRolled(Entry, frozen=True, kw_only=True, tag="table"):
    """It keeps the words that were drawn, so editing the page never changes it."""

    table: str
    page: str
    notation: str
    total: int
    result: str
    parts: tuple[Part, ...] = ()
    noun = "table"
    mendable = True


class Rested(Entry, frozen=True, kw_only=True, tag="rest"):
    length: Literal["short", "long"]
    passes_time = True


class SunRose(Entry, frozen=True, kw_only=True, tag="sunrise"):
    day: int
    noun = "sunrise"
    passes_time = True


class AdventureBegan(Entry, frozen=True, tag="adventure"):
    noun = "new adventure"
    passes_time = True


class DaysPassed(Entry, frozen=True, kw_only=True, tag="downtime"):
    days: int = 0
    long_rests: int = 0
    seconds: int = 0
    noun = "downtime"
    passes_time = True


class ClockMoved(Entry, frozen=True, kw_only=True, tag="clock"):
    seconds: int
    sunrises: int = 0
    noun = "passing of time"
    passes_time = True

    def closes_rolls(self) -> bool:
        return self.sunrises > 0


class SheetsEdited(Entry, frozen=True, tag="party"):
    noun = "sheet edit"
    is_edit = True

    def begins_row(self) -> bool:
        return bool(self.changes)


class EditedByHand(Entry, frozen=True, tag="hand-edit"):
    """What the file's state was found to differ by from the end of its log."""

    noun = "edit to the file"
    is_edit = True

    def closes_rolls(self) -> bool:
        return True


class RulesChanged(Entry, frozen=True, tag="rules"):
    noun = "change of rules"
    is_edit = True

    def closes_rolls(self) -> bool:
        return True


class SessionBegan(Entry, frozen=True, kw_only=True, tag="session"):
    number: int
    title: str = ""
    noun = "new session"

    def begins_row(self) -> bool:
        return bool(self.changes or self.thrown)


class SessionRenamed(Quiet, frozen=True, kw_only=True, tag="rename"):
    number: int
    title: str = ""
    noun = "renaming"


class SessionJoined(Quiet, frozen=True, kw_only=True, tag="join"):
    """It is about the entry that began the session."""

    number: int
    title: str = ""
    noun = "joining of sessions"
    is_edit = False


class SetUp(Quiet, frozen=True, tag="settings"):
    """Settings, counters, saved rolls, timers, pins or the party's order."""


class PagesEdited(Quiet, frozen=True, kw_only=True, tag="pages"):
    title: str = ""
    """Of the page, if it is one."""


AnyEntry: TypeAlias = (
    Rolled
    | FollowedUp
    | Fixed
    | Struck
    | Noted
    | AsideWritten
    | Hidden
    | Revealed
    | Spent
    | Adjusted
    | Passed
    | DeedDone
    | TableRolled
    | Rested
    | SunRose
    | AdventureBegan
    | DaysPassed
    | ClockMoved
    | SheetsEdited
    | EditedByHand
    | RulesChanged
    | SessionBegan
    | SessionRenamed
    | SessionJoined
    | SetUp
    | PagesEdited
    | FightEntry
)
