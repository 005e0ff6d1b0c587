"""Everything that a GM can do, as small frozen values. Buttons, keys and lines all build these."""

from typing import ClassVar, Literal

from msgspec import Struct

from gmscreen.campaign.entries import Ask
from gmscreen.campaign.state import GM, Counter, Settings, Status


class Action(Struct, frozen=True, kw_only=True):
    note: str = ""
    secret: bool = False
    is_play: ClassVar[bool] = False
    """Done at the table, as opposed to in preparation."""
    can_be_secret: ClassVar[bool] = False


class Play(Action, frozen=True):
    is_play = True
    can_be_secret = True


class Passing(Action, frozen=True):
    """Story time moves on."""

    is_play = True


class MakeRoll(Play, frozen=True):
    ask: Ask
    who: str = GM


class PartyRoll(Play, frozen=True):
    ask: Ask
    leave_out: tuple[str, ...] = ()
    modifiers: tuple[tuple[str, int], ...] = ()
    """Each roller's own, on top of the one for all."""
    about: int | None = None
    """A group roll already in the log, which these rollers join."""


class Step(Struct, frozen=True):
    kind: str
    choice: str = ""
    amount: int = 1


class FollowUp(Action, frozen=True):
    who: str
    steps: tuple[Step, ...]
    about: int | None = None
    """The row; by default, that of the character's latest roll."""


class Strike(Action, frozen=True):
    who: str | None = None
    """Whose roll; None strikes the whole row."""
    about: int | None = None


class Fix(Action, frozen=True):
    who: str
    about: int | None = None
    new_faces: bool = False
    modifier: int | None = None
    score: int | None = None
    roller: str | None = None
    tier: str | None = None


class Note(Action, frozen=True):
    """A row of its own, or the note of the row that it is about."""

    about: int | None = None
    can_be_secret = True


class SetSecret(Action, frozen=True):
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


class DoDeed(Play, frozen=True):
    """One of a rule's own deeds, such as `toll.odd`."""

    deed: str
    who: str


class Soak(Play, frozen=True):
    who: str
    colour: str
    damage: int


class MoveChips(Play, frozen=True):
    """From the GM it is a gift; to the GM, a taking."""

    colour: str
    giver: str = GM
    taker: str = GM
    count: int = 1


class DrawChips(Play, frozen=True):
    """A morning's draw without the morning: for the first day, or a latecomer."""

    who: str = GM
    """By default, all who would draw at sunrise."""


class Advance(Play, frozen=True):
    who: str
    colour: str


class Rest(Passing, frozen=True):
    length: Literal["short", "long"]


class Sunrise(Passing, frozen=True):
    pass


class NewAdventure(Passing, frozen=True):
    pass


class PassTime(Passing, frozen=True):
    days: int
    long_rests: int
    last_morning_only: bool = False


class Sheet(Struct, frozen=True):
    """What changes on one sheet; None leaves a thing as it is. Without `who` it is a new one."""

    who: str | None = None
    name: str | None = None
    npc: bool | None = None
    status: Status | None = None
    shown: bool | None = None
    draws: bool | None = None
    own_dice: bool | None = None
    quality: str | None = None
    numbers: tuple[tuple[str, int | None], ...] = ()
    """By field key. None puts a number back to its default."""
    skills: tuple[tuple[str, int | None], ...] = ()
    """Name and rank. None takes the skill off the sheet."""
    position: int | None = None


class EditParty(Action, frozen=True):
    sheets: tuple[Sheet, ...] = ()
    remove: tuple[str, ...] = ()


class ChangeSettings(Action, frozen=True):
    settings: Settings


class NewSession(Action, frozen=True):
    title: str = ""


class RenameSession(Action, frozen=True):
    number: int
    title: str


class JoinSession(Action, frozen=True):
    """Make this session part of the one before."""

    number: int


class WriteNotes(Action, frozen=True):
    text: str


class SaveRoll(Action, frozen=True):
    name: str
    line: str | None
    """None forgets it."""
    names: tuple[tuple[str, str], ...] = ()


class SetCounter(Action, frozen=True):
    counter: Counter | None
    """None removes it."""
    key: str | None = None
    """None adds one."""


class JoinFight(Action, frozen=True):
    characters: tuple[str, ...] = ()
    foe: str = ""
    count: int = 1
    bonus: int = 0
    hit_points: int | None = None


class RollInitiative(Action, frozen=True):
    """For those who have none yet; if all have, for everyone again."""


class EditFighter(Action, frozen=True):
    id: str
    initiative: int | None = None
    bonus: int | None = None
    hit_points: int | None = None
    position: int | None = None


class Damage(Action, frozen=True):
    id: str
    amount: int
    """Below 0 it heals."""


class LeaveFight(Action, frozen=True):
    id: str | None = None
    """None ends the fight."""


class StepTurn(Action, frozen=True):
    backwards: bool = False
