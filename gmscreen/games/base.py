"""What a rule set declares, and the steps of a roll that it may shape.

A roll is aimed (its numbers are read and its target set), thrown, judged from its faces and
follow-ups, and settled (its cost paid). Odds, ways out and fixes all run the same steps.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.entries import Help, Roll
from gmscreen.campaign.state import Event, House, State
from gmscreen.dice.sources import Dice
from gmscreen.play.actions import Step
from gmscreen.rules.chips import CHIPS, less_bonus
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule
from gmscreen.text import plus

Option = Literal["modifier", "score", "skill", "raise", "bump", "pool"]


class Verdict(Struct, frozen=True):
    """How a group's rolls come to one result."""

    passes: Callable[[int, int], bool]
    """Given the successes and the number of rollers."""
    success: str
    failure: str


class RollKind(Struct, frozen=True):
    words: tuple[str, ...]
    """What a line calls it. The first is its name in the log."""
    choices: Mapping[str, tuple[str, str]] = {}
    """Further words of a line, each with the field of `Ask` that it sets, and to what."""
    defaults: Mapping[str, str] = {}
    required: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    alone: Literal["character", "anyone", "never"] = "character"
    party: Literal["never", "lowest", "each"] = "never"
    verdict: Verdict | None = None

    def tiers(self) -> list[str]:
        """Its tiers or rungs, easiest first."""
        return [value for sets, value in self.choices.values() if sets == "tier"]


class FollowUpKind(Struct, frozen=True):
    words: tuple[str, ...]
    take: Callable[[Draft, Roll, Step], Help]
    """Pays for it, or refuses."""
    label: Callable[[Help], str]
    choices: Mapping[str, str] = {}
    takes_amount: bool = False
    any_rule: bool = False
    """Helps every rule's rolls, not only its own rule's."""


class Deed(Struct, frozen=True):
    """Something that a character does under one rule, other than a roll."""

    words: tuple[str, ...]
    label: str
    do: Callable[[Draft, str], None]
    wins_tie: bool = False
    """Puts the character first among those with the same initiative."""


class Offer(Struct, frozen=True):
    """A follow-up that might be taken."""

    step: Step
    points: int = 0
    stock: int = 1
    """How many times over."""


class Outcome(NamedTuple):
    total: int | None
    success: bool | None
    reached: str | None = None
    fumble: bool = False


class RuleSet:
    name: str
    title: str
    game: str = ""
    """The game that it comes from."""
    summary: str = ""
    reference: Sequence[str] = ()
    """The lines of its reference card."""
    examples: Sequence[str] = ()
    """Lines for `help`; NAME stands for a character."""
    fields: Sequence[Field] = ()
    luck: Field | None = None
    house_rules: Sequence[HouseRule] = ()
    rolls: Sequence[RollKind] = ()
    follow_ups: Sequence[FollowUpKind] = ()
    deeds: Sequence[Deed] = ()
    rolls_under = True

    def kind(self, name: str) -> RollKind | None:
        return next((kind for kind in self.rolls if kind.words[0] == name), None)

    def aim(self, state: State, roll: Roll) -> Roll:
        """Read from the sheet what the roll needs."""
        if self.luck is None:
            return roll
        return replace(roll, against=self.luck.key, score=self.luck.value(state.numbers(roll.who)))

    def target(self, roll: Roll) -> int | None:
        return roll.score + roll.bonus + roll.ask.modifier

    def dice(self, roll: Roll) -> tuple[int, ...]:
        """The sides of the dice to throw, before any bump."""
        return (100,)

    def prepare(self, draft: Draft, roll: Roll) -> None:
        """Pay what is due before the dice fall."""

    def throw(self, roll: Roll, dice: Dice, bump_to: int | None) -> Roll:
        sides = self.dice(roll) if bump_to is None else (bump_to, *self.dice(roll)[1:])
        return replace(roll, dice=tuple(dice.throw(roll.who, size) for size in sides))

    def said(self, roll: Roll) -> bool | None:
        """Made it or Failed, if no face now stands behind the result."""
        return roll.said

    def face(self, roll: Roll) -> int:
        """What the dice show, before any help."""
        return sum(die.face for die in roll.dice)

    def judge(self, roll: Roll, house: House) -> Outcome:
        total = less_bonus(self.face(roll), roll.helped_by())
        return Outcome(total, roll.target is not None and total <= roll.target)

    def settle(self, draft: Draft, roll: Roll) -> None:
        """Pay or gain by the result. Runs after the throw, and when a follow-up turns it."""

    def offers(self, state: State, roll: Roll) -> list[Offer]:
        return []

    def on_event(self, draft: Draft, who: str, event: Event) -> None:
        """A rest, sunrise, new adventure or new session reaches this character."""

    def after_edit(self, draft: Draft, who: str, before: Mapping[str, int]) -> None:
        """The sheet's numbers were edited; `before` is empty for a new sheet."""

    def describe(self, roll: Roll) -> str:
        """What the roll is for: `Luck (Dex) save`."""
        return f"Luck {roll.ask.kind}"

    def working(self, roll: Roll, helps: Sequence[str]) -> str:
        """The sum in words, given each follow-up's term: `58 − 3 nudge = 55, needs 55 or less`."""
        total = f"{''.join(helps)} = {roll.total}" if helps else ""
        return f"{self.face(roll)}{total}, needs {self.needs(roll)}"

    def needs(self, roll: Roll) -> str:
        return f"{roll.target} or less" if self.rolls_under else str(roll.target)

    def outcome(self, roll: Roll) -> str:
        return "Success" if roll.success else "Failure"

    def remark(self, roll: Roll) -> str:
        """What else the result means."""
        return ""

    def term(self, taken: Help) -> str:
        name = (taken.choice or taken.kind).title()
        return f"{plus(-taken.points if self.rolls_under else taken.points)} {name}"


def spent_high_chip(roll: Roll) -> bool:
    colours = [roll.ask.bump, *(taken.choice for taken in roll.helps if taken.kind == "chip")]
    return any(CHIPS[colour].high for colour in colours if colour)


_ATTRIBUTE_ALIASES = {"perception": ("perc",), "willpower": ("will",)}


def attribute_words(attribute: str) -> tuple[str, ...]:
    """Its name, then its abbreviations, the usual one first."""
    return (attribute, *_ATTRIBUTE_ALIASES.get(attribute, ()), attribute[:3])


def attribute_choices(attributes: Sequence[str]) -> dict[str, tuple[str, str]]:
    return {word: ("attribute", name) for name in attributes for word in attribute_words(name)}
