"""The state of a fight: the turn order, foes, and the conditions that anyone may bear."""

from typing import Literal

from gmscreen.campaign.saved import Fact, Saved
from gmscreen.privacy import Private, Public

Until = Literal["", "rest", "long rest", "sunrise"]


class Condition(Fact, frozen=True):
    """Without rounds, seconds or an event to end it, it lasts until it is removed."""

    words: Public[str]
    rounds: Public[int | None] = None
    counting: Private[bool] = False
    """One of the bearer's turns has begun since the marking."""
    seconds: Public[int | None] = None
    until: Public[Until] = ""
    secret: Public[bool] = False


class Attack(Saved, frozen=True):
    name: Private[str]
    bonus: Private[int]
    damage: Private[str]


class Foe(Fact, frozen=True):
    name: Public[str]
    pack: Private[str] = ""
    """Foes of one pack share their initiative."""
    numbers: Private[dict[str, int]] = {}
    attacks: Private[tuple[Attack, ...]] = ()
    conditions: Public[tuple[Condition, ...]] = ()
    remark: Private[str] = ""
    hidden: Private[bool] = False
    kind: Public[str] = ""
    """What like foes are called, without their numbers."""
    hit_dice: Private[str] = ""
    """If its hit points were rolled."""
    page: Private[str] = ""
    """The title of the page that it was prepared on."""


class TurnSlot(Saved, frozen=True):
    """A character's or a foe's place in the turn order."""

    bonus: Private[int] = 0
    initiative: Private[int | None] = None


class Turns(Saved, frozen=True):
    order: Public[tuple[str, ...]] = ()
    places: Public[dict[str, TurnSlot]] = {}
    current: Public[str | None] = None
    round: Public[int] = 0
