"""This module defines what the players' screen shows, as plain values.

Its painters know nothing else.
"""

from typing import NamedTuple, TypeAlias

from msgspec import Struct

from gmscreen.campaign.rolls import Tone
from gmscreen.rules.fields import Token
from gmscreen.wording.recap import Recap

NamedNumbers: TypeAlias = tuple[tuple[str, str], ...]


class Handout(NamedTuple):
    """A handout is the only part of the binder that reaches the players."""

    title: str = ""
    text: str = ""
    picture: bytes = b""


class Person(NamedTuple):
    name: str
    colour: int | None = None
    """Only a character has one."""


class Luck(NamedTuple):
    label: str
    value: int
    full: int | None
    is_low: bool = False
    is_percent: bool = False


class Seat(Struct, frozen=True):
    person: Person
    luck: Luck | None
    thresholds: NamedNumbers
    tokens: tuple[tuple[Token, int], ...]
    counters: NamedNumbers
    health: str
    """This gives their hit points if the GM shows them, and otherwise `bloodied` or `down`."""
    conditions: tuple[str, ...]
    has_turn: bool
    tallies: tuple[tuple[str, bool], ...] = ()
    """The game counts these, such as death saves. Each comes with whether it is good news."""


class Fighter(Struct, frozen=True):
    person: Person
    health: str
    is_down: bool
    conditions: tuple[str, ...]
    has_turn: bool
    is_next: bool = False
    has_acted: bool = False
    """This is set only where the GM chooses the order of turns."""


class Fight(Struct, frozen=True):
    round: int
    fighters: tuple[Fighter, ...]


class Roller(NamedTuple):
    person: Person
    success: bool | None
    says: str
    """This is what they need to roll, or afterwards a bare total or a critical result."""
    is_due: bool = False


class Called(Struct, frozen=True):
    """A roll has been called for, and the table has yet to make it."""

    person: Person
    title: str
    dice: str
    needs: str
    thresholds: NamedNumbers = ()
    rollers: tuple[Roller, ...] = ()

    @property
    def demand(self) -> str:
        return ": ".join(filter(None, (self.dice, self.needs)))


class Result(Struct, frozen=True):
    person: Person
    title: str
    outcome: str
    success: bool | None
    tone: Tone
    working: str
    cost: str
    face: str = ""
    sides: int = 0
    rollers: tuple[Roller, ...] = ()
    verdict: tuple[str, bool] | None = None
    """Beneath a player's own part of a roll, a phone says whether the party succeeded."""


class Drawn(NamedTuple):
    """A random table gave this result."""

    table: str
    result: str


class Countdown(NamedTuple):
    name: str
    left: str
    has_run_out: bool


class SceneHeading(Struct, frozen=True):
    campaign: str = ""
    time: str = ""
    timers: tuple[Countdown, ...] = ()
    counters: NamedNumbers = ()


Centre: TypeAlias = Called | Result | Drawn | Recap | None


class Scene(Struct, frozen=True):
    heading: SceneHeading = SceneHeading()
    centre: Centre = None
    seats: tuple[Seat, ...] = ()
    fight: Fight | None = None
    handout: Handout | None = None
    has_centre: bool = True
    """Without a centre, the cards take its room."""
