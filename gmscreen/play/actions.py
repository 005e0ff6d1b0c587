"""This module defines everything that a GM can do, as small frozen values.

Buttons, keys and lines all build these.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from gmscreen.binder.drawn import Path
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Counter, Settings, Status, Timer
from gmscreen.play.action import BaseAction, Passing, Play
from gmscreen.play.fights.actions import FightAction
from gmscreen.rules.rule_set import Step


class MakeRoll(Play, frozen=True):
    request: RollRequest
    who: str = GM


class PartyRoll(Play, frozen=True):
    request: RollRequest
    leave_out: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, int], ...] = ()
    """Each roller's own modifier is added to the request's."""
    about: int | None = None
    """These rollers join this group roll, which is already in the log."""
    others: tuple[str, ...] = ()
    """These foes and NPCs make the same save."""


class FollowUp(BaseAction, frozen=True):
    who: str
    steps: tuple[Step, ...]
    about: int | None = None
    """Without a row, it follows up the character's latest roll."""

    def is_all_up_to(self, who: str) -> bool:
        """Say whether it is this character's roll, and no ally pays for any of it."""
        return self.who == who and all(step.payer in ("", who) for step in self.steps)


class Strike(BaseAction, frozen=True):
    who: str | None = None
    """Without a roller, the whole row is struck out."""
    about: int | None = None


class Fix(BaseAction, frozen=True):
    who: str
    about: int | None = None
    new_faces: bool = False
    modifier: int | None = None
    target: int | None = None
    roller: str | None = None
    difficulty: str | None = None
    options: tuple[tuple[str, str], ...] = ()
    """These change its other choices or its skill, by name. An empty value takes one away."""
    again: bool = False
    """Judge it by the numbers that mending an earlier roll has left it with."""


class Note(BaseAction, frozen=True):
    """Write a note as a row of its own, or on the row that it is about."""

    about: int | None = None
    can_be_secret = True


class LogHandout(BaseAction, frozen=True):
    """Keep the words of a handout, which are its note, as a row of the log."""


class WriteAside(BaseAction, frozen=True):
    about: int


class Pin(BaseAction, frozen=True):
    """Pin a row, or without one, pin the note as a new row."""

    about: int | None = None
    can_be_secret = True


class Unpin(BaseAction, frozen=True):
    about: int


class SetSecret(BaseAction, frozen=True):
    about: int
    hidden: bool


class Spend(Play, frozen=True):
    """Pay for something that the app never saw."""

    who: str
    key: str
    amount: int = 1


class Adjust(Play, frozen=True):
    who: str
    key: str
    amount: int


class AdjustParty(Play, frozen=True):
    """Give each present PC the same gain or loss."""

    number: str | Counter
    """A number's key, or a counter that the campaign gets first."""
    amount: int
    leave_out: tuple[str, ...] = ()


class DoDeed(Play, frozen=True):
    rule: str
    deed: str
    who: str = GM
    choice: str = ""
    about: int | None = None
    """The row whose question it answers. By default it is their open roll."""


class PassOn(Play, frozen=True):
    """Move an amount between two holders. The GM as giver makes it, and as taker takes it away."""

    key: str
    giver: str = GM
    taker: str = GM
    amount: int = 1


class Rest(Passing, frozen=True):
    length: Literal["short", "long"]


class Sunrise(Passing, frozen=True):
    pass


class NewAdventure(Passing, frozen=True):
    pass


class PassTime(Passing, frozen=True):
    days: int = 0
    long_rests: int = 0
    last_morning_only: bool = False
    seconds: int = 0


class SetTimer(BaseAction, frozen=True):
    """Start a timer, in place of any timer of the same name."""

    timer: Timer


class LengthenTimer(BaseAction, frozen=True):
    name: str
    seconds: int


class RemoveTimer(BaseAction, frozen=True):
    name: str


class SheetEdit(Struct, frozen=True):
    """These are the changes to one sheet, or without `who` a new sheet.

    None leaves a value as it is.
    """

    who: str | None = None
    name: str | None = None
    npc: bool | None = None
    status: Status | None = None
    shown: bool | None = None
    own_dice: bool | None = None
    numbers: tuple[tuple[str, int | None], ...] = ()
    """These are by field key. None puts a number back to its default."""
    skills: tuple[tuple[str, int | None], ...] = ()
    """Name and rank. None takes the skill off the sheet."""
    position: int | None = None


class EditParty(BaseAction, frozen=True):
    sheets: tuple[SheetEdit, ...] = ()
    remove: tuple[str, ...] = ()


class ChangeSettings(BaseAction, frozen=True):
    settings: Settings


class NewSession(BaseAction, frozen=True):
    title: str = ""


class RenameSession(BaseAction, frozen=True):
    number: int
    title: str


class JoinSession(BaseAction, frozen=True):
    """Make this session part of the one before."""

    number: int


class WriteNotes(BaseAction, frozen=True):
    """Set the text of the page of notes, which is made if there is none."""

    text: str


class AddPages(BaseAction, frozen=True):
    pages: tuple[tuple[str, str], ...]
    """Each page is a title and a text. A title that is taken gains a number."""
    position: int | None = None


class EditPage(BaseAction, frozen=True):
    id: str
    text: str | None = None
    title: str | None = None


class MovePage(BaseAction, frozen=True):
    id: str
    position: int


class RemovePage(BaseAction, frozen=True):
    id: str


class SaveRoll(BaseAction, frozen=True):
    name: str
    line: str | None
    """None forgets it."""
    names: tuple[tuple[str, str], ...] = ()


class SetCounter(BaseAction, frozen=True):
    counter: Counter | None
    """None removes it."""
    key: str | None = None
    """None adds one."""


class RollTable(Play, frozen=True):
    page: str
    """This is the page's key."""
    table: str
    modifier: int = 0
    column: str = ""
    fresh: bool = False
    times: str = ""
    """A number or dice, for drawing several rows at once."""


class RollPartAgain(Play, frozen=True):
    about: int
    path: Path


# Each of these has a module in `handlers`, and mypy fails until its `handle` covers every member.
RollAction: TypeAlias = MakeRoll | PartyRoll | FollowUp
MendingAction: TypeAlias = Strike | Fix
RemarkAction: TypeAlias = Note | LogHandout | WriteAside | SetSecret | Pin | Unpin
SpendingAction: TypeAlias = Spend | Adjust | AdjustParty | PassOn | DoDeed
TimeAction: TypeAlias = Rest | NewAdventure | Sunrise | PassTime
TimerAction: TypeAlias = SetTimer | LengthenTimer | RemoveTimer
SessionAction: TypeAlias = NewSession | RenameSession | JoinSession
SetupAction: TypeAlias = ChangeSettings | SetCounter | SaveRoll
PageAction: TypeAlias = AddPages | EditPage | WriteNotes | MovePage | RemovePage
TableAction: TypeAlias = RollTable | RollPartAgain
Action: TypeAlias = (
    RollAction
    | MendingAction
    | RemarkAction
    | SpendingAction
    | TimeAction
    | TimerAction
    | EditParty
    | SessionAction
    | SetupAction
    | PageAction
    | TableAction
    | FightAction
)
