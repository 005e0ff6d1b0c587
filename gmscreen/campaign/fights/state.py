"""The state of a fight: the turn order, foes, and the conditions that anyone may bear."""

from typing import Literal

from gmscreen.campaign.saved import Fact, Saved

Until = Literal["", "rest", "long rest", "sunrise"]


class Condition(Fact, frozen=True):
    """Without rounds, seconds or an event to end it, it lasts until it is removed."""

    words: str
    rounds: int | None = None
    counting: bool = False
    """One of the bearer's turns has begun since the marking."""
    seconds: int | None = None
    until: Until = ""
    secret: bool = False


class Attack(Saved, frozen=True):
    name: str
    bonus: int
    damage: str


class Foe(Fact, frozen=True):
    name: str
    pack: str = ""
    """Foes of one pack share their initiative."""
    numbers: dict[str, int] = {}
    attacks: tuple[Attack, ...] = ()
    conditions: tuple[Condition, ...] = ()
    remark: str = ""
    hidden: bool = False
    kind: str = ""
    """What like foes are called, without their numbers."""
    hit_dice: str = ""
    """If its hit points were rolled."""
    page: str = ""
    """The title of the page that it was prepared on."""


class TurnSlot(Saved, frozen=True):
    """A character's or a foe's place in the turn order."""

    bonus: int = 0
    initiative: int | None = None


class Turns(Saved, frozen=True):
    order: tuple[str, ...] = ()
    places: dict[str, TurnSlot] = {}
    current: str | None = None
    round: int = 0
