"""This module defines the kinds of entry that fights and wounds make."""

import re
from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from gmscreen.campaign.entry import Entry, Quiet
from gmscreen.campaign.fights.state import Attack, Condition, Until
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.saved import Fact
from gmscreen.dice.sources import Die
from gmscreen.privacy import Private, Public

TurnChange = Literal["join", "initiative", "edit", "damage", "healing", "step", "leave", "end"]
Scale = Literal["whole", "half", "double", "none"]
Edge = Literal["", "adv", "dis"]
PRECISION = "precision"


class TurnsChanged(Quiet, frozen=True, kw_only=True, tag="turns"):
    """Only the first release's campaigns have `damage`, `healing`, `step` and `end` here."""

    change: Private[TurnChange]
    noun = "change to the turn order"


class FightersLeft(TurnsChanged, frozen=True, kw_only=True, tag="leave"):
    """They were taken out of a fight that was under way, and weren't down."""

    fighters: Public[tuple[str, ...]]

    def begins_row(self) -> bool:
        return True


class FoesUnmasked(TurnsChanged, frozen=True, kw_only=True, tag="unmask"):
    """They lost their disguises before the players' eyes, in a fight that was under way."""

    masks: Public[tuple[tuple[str, str, str], ...]]
    """Each one's id comes with the name that it had gone by, and its true kind."""

    def begins_row(self) -> bool:
        return True


class Arrivals(Entry, frozen=True, kw_only=True):
    kinds: Public[tuple[tuple[str, str], ...]] = ()
    """Each new foe's id and kind."""
    mendable = True
    is_edit = True


class FightBegan(Arrivals, frozen=True, tag="fight"):
    noun = "start of the fight"


class FoesJoined(Arrivals, frozen=True, tag="foes"):
    """Until the first turn, it continues the row that began the fight."""

    parts: Public[tuple[str, ...]] = ()
    """These among them are only parts of a hazard."""
    noun = "new foes"

    def doers(self) -> list[str]:
        return [who for who, _ in self.kinds] or [self.who]


class TurnPassed(Entry, frozen=True, kw_only=True, tag="turn"):
    round: Public[int]
    opens_round: Public[bool] = False
    backwards: Public[bool] = False
    noun = "change of turn"

    def begins_row(self) -> bool:
        return self.opens_round or bool(self.ended)


class FightEnded(Entry, frozen=True, kw_only=True, tag="fight-end"):
    rounds: Public[int] = 0
    down: Public[tuple[str, ...]] = ()
    xp: Private[int] = 0
    """The sum for the foes who fell."""
    uncounted: Private[tuple[str, ...]] = ()
    """The foes with these names didn't fall, or their XP isn't known."""
    noun = "end of the fight"
    mendable = True


class AttackOptions(Fact, frozen=True):
    """How the GM asked for an attack, so that a correction can count its conditions again."""

    edge: Private[Edge] = ""
    near: Private[bool | None] = None
    counts_conditions: Private[bool] = True
    keeps_edge: Private[bool] = False
    penalty: Private[int] = 0
    """This is for the attacker's earlier attacks in that turn."""
    added: Private[int] = 0
    """Conditions gave this much of the swing's bonus."""


class Swing(Fact, frozen=True):
    """An attack's roll to hit."""

    attacker: Public[str]
    name: Public[str]
    hit: Public[bool]
    kind: Public[str] = ""
    """The kind of foe that the attacker is."""
    natural: Private[int | None] = None
    dice: Private[tuple[Die, ...]] = ()
    edge: Private[Edge] = ""
    bonus: Private[int | None] = 0
    """None for an attack that needs no roll to hit."""
    ac: Private[int] = 0
    said: Private[int | None] = None
    """The total, where it was called out in place of the faces."""
    missed: Private[bool] = False
    """The GM made it a miss, whatever the dice say."""
    causes: Private[str] = ""
    """These words name the conditions that counted: `Frightened −2, Prone: advantage`."""
    always_critical: Private[bool] = False
    """The target's condition makes a hit a critical one."""
    uncounted: Private[tuple[str, ...]] = ()
    """These words name the conditions that bore on it and didn't count."""
    unseen: Private[bool] = False
    """The attacker counted as one whom the target hadn't seen."""
    cast: Private[bool] = False
    """It is a foe's spell, whose name the players aren't told."""
    weapon: Public[str] = ""
    """The spell only strengthens this weapon, so that is what the players see."""
    aim: Private[AttackOptions | None] = None
    strike: Private[Attack | None] = None
    """A page's deadly or fatal strike is kept here, since no foe keeps it."""

    @property
    def total(self) -> int | None:
        if self.said is not None:
            return self.said
        return None if self.natural is None else self.natural + (self.bonus or 0)


class Defence(Fact, frozen=True):
    """A resistance, weakness, immunity or Hardness that was counted against a blow."""

    how: Private[Literal["resisted", "weakness", "immune", "Hardness"]]
    number: Private[int] = 0
    """Without one, a resistance halves and a weakness doubles."""
    kind: Private[str] = ""
    """The type of damage that it meets. Without one, it meets the whole blow."""

    @property
    def order(self) -> tuple[bool, bool, bool]:
        """Halving comes before a weakness, and whatever is subtracted comes after it."""
        return (
            self.how == "Hardness",
            self.how != "weakness" and self.number > 0,
            self.how == "weakness",
        )

    def after(self, amount: int) -> int:
        if self.how == "immune" or not amount:
            return 0
        if self.how == "weakness":
            return amount + (self.number or amount)
        return max(0, amount - self.number) if self.number else amount // 2


class ExtraDamage(Fact, frozen=True):
    """A later part of a blow, with its own type. The blow's own notation and amounts include it."""

    notation: Private[str]
    damage_type: Private[str] = ""
    rolled: Private[int] = 0
    again: Private[int] = 0


class Drain(Fact, frozen=True):
    """A blow lowers its target's hit point maximum by the damage that they take."""

    until: Private[Until] = ""
    damage_type: Private[str] = ""
    """Only damage of this type counts, if it is given."""
    at_first: Private[int] = 0
    """It stays at this if a correction leaves one number, with no types."""


class Blow(Fact, frozen=True):
    """What one attack, or one share of some damage or healing, did to its target."""

    target: Public[str]
    rolled: Public[int | None] = None
    """None after a miss, or where the players aren't told."""
    notation: Private[str] = ""
    dice: Private[tuple[Die, ...]] = ()
    swing: Public[Swing | None] = None
    scale: Private[Scale] = "whole"
    soaked: Private[int] = 0
    had: Private[tuple[int, int, int] | None] = None
    """The target's hit points, temporary ones and maximum before the row, if they are kept."""
    fell: Public[bool] = False
    again: Private[int | None] = None
    """A critical hit added this much to it."""
    critical: Public[bool] = False
    least: Private[int] = 0
    """Its game lets halving take it no lower than this."""
    defences: Private[tuple[Defence, ...]] = ()
    damage_type: Private[str] = ""
    """This is the type of all that isn't `extra`, where it is known."""
    extra: Private[tuple[ExtraDamage, ...]] = ()
    killed: Private[bool] = False
    """Of its row's blows, this is the one that left its target dead."""
    drain: Private[Drain | None] = None

    @property
    def own_dice(self) -> tuple[Die, ...]:
        """Return the dice of its notation. Those that a critical hit added come after them."""
        if self.again is None or "!" in self.notation:
            return self.dice
        return self.dice[: sum(int(n or 1) for n in re.findall("([0-9]*)d", self.notation))]

    @property
    def critical_dice(self) -> tuple[Die, ...]:
        return self.dice[len(self.own_dice) :]

    @property
    def has_amount(self) -> bool:
        """Say whether its damage is known. A spell attack hits before the GM has given any."""
        return self.rolled is not None and (self.notation != "0" or self.rolled != 0)

    @property
    def whole(self) -> int:
        return (self.rolled or 0) + (self.again or 0)

    @property
    def shares(self) -> dict[str, int]:
        """Return how much is of each type, before halving or doubling. An unknown type is empty.

        Precision is of the first type, which is the weapon's, unless it has met an immunity.
        """
        shares = {self.damage_type: self.whole}
        for one in self.extra if self.rolled is not None else ():
            if one.damage_type == PRECISION and PRECISION not in (d.kind for d in self.defences):
                continue
            amount = one.rolled + (0 if self.again is None else one.again)
            shares[self.damage_type] -= amount
            shares[one.damage_type] = shares.get(one.damage_type, 0) + amount
        return shares

    @property
    def scaled(self) -> int:
        return self._scale(self.whole)

    def _scale(self, rolled: int) -> int:
        half = max(rolled // 2, min(rolled, self.least))
        return {"whole": rolled, "half": half, "double": rolled * 2, "none": 0}[self.scale]

    def defence_changes(self) -> Iterator[tuple[Defence, int]]:
        """Yield what each defence adds or takes away. They follow any halving or doubling."""
        if not self.defences:
            return
        # Halved shares still add up to the halved whole: an undefended type gets the odd point.
        met, parts, so_far = {one.kind for one in self.defences}, dict[str, int](), 0
        for kind, share in sorted(self.shares.items(), key=lambda each: each[0] not in met):
            parts[kind] = self._scale(so_far + share) - self._scale(so_far)
            so_far += share
        total = self.scaled
        for one in sorted(self.defences, key=lambda one: one.order):
            part = min(parts.get(one.kind, 0), total) if one.kind else total
            parts[one.kind] = one.after(part)
            total += one.after(part) - part
            yield one, one.after(part) - part

    @property
    def defended(self) -> int:
        return self.scaled + sum(change for _, change in self.defence_changes())

    @property
    def taken(self) -> int:
        return max(0, self.defended - self.soaked)

    @property
    def drained(self) -> int:
        """Return what it takes off its target's hit point maximum."""
        if not (self.drain and (kind := self.drain.damage_type)):
            return self.taken if self.drain else 0
        if kind not in self.shares:
            return min(self.drain.at_first, self.taken)
        defences = tuple(one for one in self.defences if one.kind in ("", kind))
        part = replace(self, rolled=self.shares[kind], again=None, extra=(), defences=defences)
        return min(replace(part, damage_type=kind).defended, self.taken)

    @property
    def landed(self) -> bool:
        return self.swing is None or self.swing.hit


class Blows(Entry, frozen=True, kw_only=True):
    blows: Public[tuple[Blow, ...]]
    moved: Private[tuple[Move, ...]] = ()
    """The game made this of them, beyond the hit points: a failed death save, say."""
    mendable = True


class Attacked(Blows, frozen=True, tag="attack"):
    noun = "attack"

    def doers(self) -> list[str]:
        return [blow.swing.attacker for blow in self.blows if blow.swing] or [self.who]


class Wounded(Blows, frozen=True, tag="wound"):
    save: Private[int | None] = None
    """The row of the save that lessened it for those who made it; of several, the latest."""
    saved: Private[Scale] = "half"
    """Those who made that save take this share."""
    hit: Private[int | None] = None
    """This is the row of the character's attack roll that dealt it."""
    noun = "damage"


class Healed(Blows, frozen=True, tag="healing"):
    in_full: Private[bool] = False
    """Each amount is whatever its target lacked."""
    noun = "healing"


class BlowsMended(Entry, frozen=True, kw_only=True, tag="blow-fix"):
    blows: Public[tuple[Blow, ...]]
    """These are all of its row's blows, as they now stand."""
    moved: Private[tuple[Move, ...]] = ()
    how: Private[
        Literal["halving", "doubling", "soak", "miss", "reroll", "fix", "aside", "again", "drain"]
    ] = "fix"
    noun = "correction"

    @property
    def is_replay(self) -> bool:
        """Say whether it only makes way for the correction of an earlier row, or follows one."""
        return self.how in ("aside", "again")


class Soaked(Entry, frozen=True, kw_only=True, tag="soak"):
    """A soak that comes with its damage, which then has no row of its own."""

    key: Public[str]
    """The key of the number that paid for it."""
    damage: Public[int]
    fell: Public[bool] = False
    noun = "soak"
    mendable = True

    @property
    def taken(self) -> int:
        return max(0, self.damage - sum(thrown.total or 0 for thrown in self.thrown))


class Marked(Entry, frozen=True, kw_only=True, tag="mark"):
    """A row of its own, or a part of the blow that caused it."""

    bearers: Public[tuple[str, ...]]
    condition: Public[Condition]
    by_degree: Public[tuple[str, str] | None] = None
    """Its words follow its hit: these are for an ordinary one, and for a critical one."""
    noun = "condition"
    mendable = True


class Unmarked(Entry, frozen=True, kw_only=True, tag="unmark"):
    bearers: Public[tuple[str, ...]]
    words: Public[str]
    noun = "recovery"
    mendable = True


class SpellCast(Entry, frozen=True, kw_only=True, tag="cast"):
    """A foe cast a spell from its stat block. The players see no row for it."""

    spell: Private[str]
    cost: Private[str] = ""
    """These words say what it spent: `level 2 slot`."""
    slot: Private[int] = 0
    """This is the level of the slot that it spent, if it spent one."""
    ends: Private[str] = ""
    """The caster had been concentrating on this spell."""
    noun = "spell"
    mendable = True


FightEntry: TypeAlias = (
    TurnsChanged
    | FightersLeft
    | FoesUnmasked
    | FightBegan
    | FoesJoined
    | TurnPassed
    | FightEnded
    | Attacked
    | Wounded
    | Healed
    | BlowsMended
    | Soaked
    | Marked
    | Unmarked
    | SpellCast
)
