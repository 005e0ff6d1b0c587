"""This module defines the state of a fight: the turn order, foes, and the conditions
that anyone may bear.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from gmscreen.campaign.saved import Fact, Saved
from gmscreen.privacy import Private, Public
from gmscreen.text import folded, unnumbered

Until = Literal["", "rest", "long rest", "sunrise", "fight end", "turn start", "turn end"]
FATAL = "fatal-"
DEAD = "Dead"
"""This condition means the same in every game."""
STOPPED = "Stopped"
CONCENTRATING = "Concentrating"
LOWERED = "Max HP −"
"""The words of a condition that does nothing but lower the hit point maximum begin with this."""
_DETAIL = re.compile(
    r"$|\s*[0-9(:,]| (?:on|by|for|until|till|from|with) | damage| \w+:? [0-9]*d[0-9]"
    r"|(?<=persistent) \w"
)


class RepeatedSave(Fact, frozen=True):
    """The bearer of a condition makes this save as each of their turns ends, to be rid of it."""

    title: Private[str]
    rule: Private[str]
    options: Private[tuple[tuple[str, str | int], ...]] = ()
    target: Private[int | None] = None


class Condition(Fact, frozen=True):
    """Without rounds, seconds, an event or a save to end it, it lasts until it is removed."""

    words: Public[str]
    rounds: Public[int | None] = None
    counting: Private[bool] = False
    """The turn whose end counts against it has begun since the marking."""
    seconds: Public[int | None] = None
    until: Public[Until] = ""
    secret: Public[bool] = False
    whose: Private[str | None] = None
    """The fighter whose next turn ends it. An empty id stands for the bearer."""
    save: Private[RepeatedSave | None] = None
    spell: Private[str] = ""
    """Its bearer is concentrating on this spell."""
    affliction: Private[str] = ""
    """It is a stage of the poison or disease with this title and text, or comes with one."""
    lowers: Public[int] = 0
    """Its bearer's hit point maximum is lower by this much while it lasts."""
    is_stopped: Public[bool] = False
    """It is Dead, borne by a hazard, and so is shown as Stopped."""

    @property
    def true_words(self) -> str:
        """Return `Grave rot stage 2` for what the players know only as `Curse stage 2`."""
        title, staged = self.affliction.partition("\n")[0].partition(" (")[0], stage_in(self.words)
        if not (title and staged) or folded(staged[0]) == folded(f"{title} stage"):
            return self.words
        return f"{title.capitalize()} stage {staged[1]}"


def is_called(words: str, name: str) -> bool:
    """Say whether a condition in these words is the one of that name.

    `Frightened 2`, `Concentrating on Bless` and `Persistent fire 2` are. `Dead tired` isn't Dead.
    """
    words, name = (folded(text).replace("-", " ") for text in (words, name))
    return words.startswith(name) and _DETAIL.match(words, len(name)) is not None


def value_of(words: str, name: str) -> int | None:
    """Return 2 for `Frightened 2`, 1 for `Frightened`, and None for any other words."""
    found = re.fullmatch(rf"{re.escape(folded(name))}(?: ([0-9]{{1,2}}))?", folded(words))
    return int(found[1] or 1) if found else None


def stage_in(words: str) -> tuple[str, int] | None:
    """Return `Venom stage` and 2 for `Venom stage 2`."""
    found = re.fullmatch(r"(?i)(.*\bstage) ([0-9]{1,2})", words)
    return (found[1], int(found[2])) if found else None


def bears(conditions: Iterable[Condition], name: str) -> bool:
    return any(is_called(condition.words, name) for condition in conditions)


def lowered_by(conditions: Sequence[Condition]) -> int:
    """Return what they take off the maximum. Of a game's own conditions, only the worst counts."""
    plain = sum(c.lowers for c in conditions if c.words.startswith(LOWERED))
    return plain + max((c.lowers for c in conditions if not c.words.startswith(LOWERED)), default=0)


class Attack(Fact, frozen=True):
    name: Private[str]
    bonus: Private[int | None]
    """Without one there is no roll to hit, and the damage is simply dealt."""
    damage: Private[str]
    agile: Private[bool] = False
    """It takes the game's smaller penalty for a second or third attack in a turn."""
    deadly: Private[str] = ""
    """A critical hit adds these dice, after any doubling. `fatal-d12` also replaces its own."""

    @property
    def deadly_trait(self) -> str:
        """Return `deadly-d10` or `fatal-d12`, or nothing if it has neither."""
        if not self.deadly or self.deadly.startswith(FATAL):
            return self.deadly
        return f"deadly-{self.deadly}"


class Foe(Fact, frozen=True):
    """A new field of text or a number also needs a row in `play/fights/details.py`."""

    name: Public[str]
    pack: Private[str] = ""
    """Foes of one pack share their initiative."""
    numbers: Private[dict[str, int]] = {}
    attacks: Private[tuple[Attack, ...]] = ()
    conditions: Public[tuple[Condition, ...]] = ()
    remark: Private[str] = ""
    hidden: Private[bool] = False
    kind: Public[str] = ""
    """Like foes are called this, without their numbers."""
    hit_dice: Private[str] = ""
    """The dice that its hit points were rolled with, if they were."""
    page: Private[str] = ""
    """The title of the page that it was prepared on."""
    bonuses: Private[tuple[tuple[str, int], ...]] = ()
    """Its attributes, saves and skills, each by its word in a line: `dex`, `save.dex`, `reflex`."""
    alias: Private[str] = ""
    defences: Private[str] = ""
    """Its resistances, immunities and weaknesses, in words."""
    xp: Private[int | None] = None
    block: Private[str] = ""
    """The name of the stat block that its numbers were copied from."""
    spent: Private[tuple[str, ...]] = ()
    """The spell slots and daily uses that are ticked off in its stat block."""
    part_of: Public[str] = ""
    """It is only a part of the hazard with this id, which can be damaged by itself."""

    @property
    def known_as(self) -> str:
        """Return the name that the players see."""
        return self.alias or self.name

    @property
    def is_disguised(self) -> bool:
        """Say whether its alias hides what it is, and not only its number."""
        return folded(self.known_kind) not in map(folded, (self.kind or self.name, self.usual_kind))

    @property
    def usual_kind(self) -> str:
        """Return Wolf for an Elite Wolf or a Weak Wolf that has a stat block."""
        kind = self.kind or self.name
        return re.sub(r"^(?:Elite|Weak) ", "", kind) if self.block else kind

    @property
    def known_kind(self) -> str:
        """Return what the players call foes like this one: Dog, for the alias Dog 2."""
        return unnumbered(self.alias) or self.kind or self.name


class TurnSlot(Saved, frozen=True):
    """A character's or a foe's place in the turn order."""

    bonus: Private[int] = 0
    initiative: Private[int | None] = None


class Turns(Saved, frozen=True):
    order: Public[tuple[str, ...]] = ()
    places: Public[dict[str, TurnSlot]] = {}
    current: Public[str | None] = None
    round: Public[int] = 0
    acted: Public[tuple[str, ...]] = ()
    """Where the GM chooses the order: those who have had a turn in this round, or have it now."""

    @property
    def lacks_initiative(self) -> bool:
        return any(place.initiative is None for place in self.places.values())
