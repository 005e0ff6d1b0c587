"""This module defines a roll as the log keeps it: all that is needed to read it, even
without its rules.
"""

from functools import lru_cache
from typing import Literal

from msgspec import field
from msgspec.structs import force_setattr, replace

from gmscreen.campaign.fights.state import Condition
from gmscreen.campaign.saved import GM, Fact
from gmscreen.dice.sources import Answer, Die, SaidTotal, Total
from gmscreen.privacy import Public

Tone = Literal["", "great", "near", "fumble", "dire"]
"""Better than a success; a failure with a consolation; a failure whatever the total; the worst."""


class Move(Fact, frozen=True, array_like=True):
    """What a roll gave or took, which striking it reverses."""

    who: Public[str]
    key: Public[str]
    amount: Public[int]
    by_result: Public[bool] = False
    """Taken back if a follow-up changes the result."""
    condition: Public[Condition | None] = None
    """In place of a number: the condition that it marked (+1) or ended (−1)."""


class RollRequest(Fact, frozen=True):
    """What the GM called for."""

    rule: Public[str]
    kind: Public[str]
    options: Public[tuple[tuple[str, str | int], ...]] = ()
    """These are the GM's choices for this roll, in order of name. Use `having` to set them."""
    modifier: Public[int] = 0
    target: Public[int | None] = None
    """A number that the GM names."""
    shares: Public[tuple[tuple[str, int], ...]] = ()
    """Points that characters buy before the roll."""
    party: Public[bool] = False

    def having(self, **options: str | int) -> "RollRequest":
        """An empty value takes an option away."""
        merged = dict(self.options) | options
        return replace(self, options=tuple(sorted(item for item in merged.items() if item[1])))

    def choice(self, name: str) -> str:
        return str(dict(self.options).get(name, ""))

    def times(self, name: str) -> int:
        """Return how many times over that option was taken, or its amount."""
        return self.number(name) or int(bool(self.choice(name)))

    def number(self, name: str) -> int:
        value = dict(self.options).get(name)
        return value if isinstance(value, int) else 0


@lru_cache(maxsize=4096)
def _shared(request: RollRequest) -> RollRequest:
    """Return one object for equal requests, which would otherwise be a quarter of a long log."""
    return request


class Term(Fact, frozen=True, array_like=True):
    """Something added to the dice."""

    points: Public[int]
    name: Public[str] = ""


class AppliedFollowUp(Fact, frozen=True):
    """A follow-up that was taken."""

    kind: Public[str]
    name: Public[str]
    choice: Public[str] = ""
    points: Public[int] = 0
    """In the roller's favour."""
    steadies: Public[bool] = False
    """The roll can no longer fumble."""
    amount: Public[int] = 0
    """This much of it was bought, if it is bought by the point."""
    bonus_dice: Public[str] = ""
    """The dice that were thrown for its points, if it isn't worth a fixed number."""
    dice: Public[tuple[Die, ...]] = ()
    replaces: Public[tuple[int, ...]] = ()
    """Places in `Roll.all_dice`: the old dice, or the new ones if the old were better."""
    said: Public[bool | None] = None
    total: Public[int | None] = None
    """Its new dice came to this, if that was given in place of their faces."""
    said_total: Public[SaidTotal | None] = None
    """The roll's new total, where the player said that in place of the new faces."""
    set_aside: Public[bool] = False
    """It was a reroll that keeps the better result, and the old one was better."""

    @property
    def is_reroll(self) -> bool:
        given = (self.said, self.total, self.said_total)
        return bool(self.dice) or any(each is not None for each in given)


class Figure(Fact, frozen=True, array_like=True):
    """A number that the game reads from a result, with its words: `1 raise`."""

    value: Public[int]
    words: Public[str]


class Roll(Fact, frozen=True):
    """One roller's roll. Before the dice fall it has no more than its chance."""

    request: Public[RollRequest] = field(name="ask")
    who: Public[str] = GM
    had: Public[tuple[tuple[str, int], ...]] = ()
    """The numbers that it read from the sheet, which a fix uses again."""
    title: Public[str] = ""
    target: Public[int | None] = None
    under: Public[bool] = False
    basis: Public[str] = ""
    """The target is made up of these: `13 + 2`."""
    terms: Public[tuple[Term, ...]] = ()
    steadied: Public[bool] = False
    chance: Public[str | None] = None
    said: Public[bool | None] = None
    """Made it or Failed, in place of faces."""
    said_total: Public[SaidTotal | None] = None
    """The total as the player said it, in place of faces."""
    dice: Public[tuple[Die, ...]] = ()
    values: Public[tuple[tuple[str, int], ...]] = ()
    """Each name's dice come to this, where they have names or were given as a total."""
    follow_ups_taken: Public[tuple[AppliedFollowUp, ...]] = field(default=(), name="helps")
    dropped: Public[tuple[int, ...]] = ()
    """Places in `all_dice`."""
    face: Public[int | None] = None
    """The dice come to this, before the terms and follow-ups."""
    total: Public[int | None] = None
    success: Public[bool | None] = None
    reached: Public[str | None] = None
    """Its degree, tier or rung."""
    side: Public[str] = ""
    """A second outcome, beside success."""
    outcome: Public[str] = ""
    """The result in the game's words, where it is more than Success or Failure."""
    figure: Public[Figure | None] = None
    tone: Public[Tone] = ""
    remark: Public[str] = ""
    turned: Public[bool] = False
    """Its helps have changed a failure to a success, or the reverse."""
    moved: Public[tuple[Move, ...]] = ()

    def __post_init__(self) -> None:
        force_setattr(self, "request", _shared(self.request))

    def number(self, key: str) -> int:
        return dict(self.had).get(key, 0)

    def taken(self, kind: str) -> AppliedFollowUp | None:
        return next((taken for taken in self.follow_ups_taken if taken.kind == kind), None)

    def followed_by(self, taken: AppliedFollowUp) -> "Roll":
        """Return the roll with one more follow-up, not yet judged again."""
        every = (*self.follow_ups_taken, taken)
        return replace(self, follow_ups_taken=every, steadied=self.steadied or taken.steadies)

    def follow_up_points(self) -> int:
        return sum(taken.points for taken in self.follow_ups_taken)

    def all_dice(self) -> tuple[Die, ...]:
        return (*self.dice, *(die for taken in self.follow_ups_taken for die in taken.dice))

    def standing_dice(self) -> dict[int, Die]:
        """Return the dice that no reroll has replaced, by their place in `all_dice`."""
        gone = {place for taken in self.follow_ups_taken for place in taken.replaces}
        return {place: die for place, die in enumerate(self.all_dice()) if place not in gone}

    def last_said(self) -> bool | None:
        """Return the Made it or Failed that was last said, if no face now stands
        behind the result.
        """
        rerolls = self.standing_rerolls()
        return rerolls[-1].said if rerolls else self.said

    def last_said_total(self) -> SaidTotal | None:
        """Return the total that the player said, unless dice have been thrown again since."""
        rerolls = self.standing_rerolls()
        return rerolls[-1].said_total if rerolls else self.said_total

    def standing_rerolls(self) -> list[AppliedFollowUp]:
        return [each for each in self.follow_ups_taken if each.is_reroll and not each.set_aside]

    def since_last_reroll(self) -> tuple[AppliedFollowUp, ...]:
        """Return the follow-ups that a total which was said can't have had in it."""
        taken = self.follow_ups_taken
        rerolls = (n for n, each in enumerate(taken, 1) if each.is_reroll and not each.set_aside)
        return taken[max(rerolls, default=0) :]

    def unlisted_bonus(self) -> int:
        """Return the bonus that the app didn't know of, if a total with its natural gave it away.

        It still counts when the dice are thrown again.
        """
        if self.said_total is None or self.said_total.natural is None:
            return 0
        known = sum(term.points for term in self.terms) + self.request.number("added")
        return self.said_total.value - self.said_total.natural - known

    def answers(self) -> list[Answer]:
        """Return what was first thrown or said for the roll."""
        if self.said is not None:
            return [self.said]
        if self.said_total:
            return [self.said_total]
        answers: list[Answer] = []
        for name, value in self.values:
            answers += [die for die in self.dice if die.name == name] or [Total(value)]
        return answers or list(self.dice)


class Thrown(Fact, frozen=True):
    """Dice that take no follow-up: a draw, a soak, initiative, what a rest returns."""

    who: Public[str]
    dice: Public[tuple[Die, ...]] = ()
    total: Public[int | None] = None
    dealt: Public[tuple[str, ...]] = ()
    """The key of each token drawn, which the changes don't tell where as many expired."""
