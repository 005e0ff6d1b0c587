"""This module defines the whole contract for a rule set.

A rule set is a value, made by a function from the campaign's house rules. It declares its numbers,
rolls, follow-ups, deeds and card; lines, buttons, odds, ways out, fixes and the ledger follow.

`rolling.py` takes every roll through the same steps, each a function of its `RollKind`:

1. `read` copies what the roll needs from the sheet. No later step looks at the sheet.
2. `aim` gives the title, dice and target, from the ask and those numbers alone.
3. `on_call` pays what is due before the dice fall.
4. `judge` says what the dice mean. It is pure, as it is also run over every value for the odds,
   and again after each follow-up.
5. `on_throw` runs once, on the dice as they first fell. A roll that was only said has none.
6. `on_result` runs for the result. If a follow-up changes that, the course takes back what this
   step moved, and runs it again.

Any step may refuse, and then nothing has changed. Steps change numbers only through the draft's
`shift` and `pay`, which is how a strike can take them back. Nothing here runs when a log is read.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from gmscreen.campaign.entries import Verdict
from gmscreen.campaign.rolls import AppliedFollowUp, Figure, Roll, RollRequest, Term, Tone
from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import Event, State
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule, Level
from gmscreen.rules.fights import FightRules

Values: TypeAlias = Mapping[str, int]
"""Each pool's name maps to what its dice came to."""
Takes = Literal["modifier", "target", "skill", "raise", "bump", "shares"]
"""Every rule's lines spell these options alike."""
Happening: TypeAlias = Event | Literal["dealing"]
"""`dealing` follows a sunrise, unless downtime deals only its last morning."""
DIFFICULTY = "difficulty"
"""A fix can change the choice of this name, and a raise can harden it.

Its values run easiest first.
"""


class Pool(NamedTuple):
    """A pool is some dice in our notation. Only a roll's one pool may go without a name."""

    dice: str
    name: str = ""
    counts: bool = True
    """It is part of the total."""


class Aim(NamedTuple):
    title: str
    pools: tuple[Pool, ...]
    target: int | None
    under: bool = False
    basis: str = ""
    terms: tuple[Term, ...] = ()
    marks: tuple[tuple[str, int], ...] = ()
    """The stage shows where the total fell among these named thresholds."""


class Outcome(NamedTuple):
    """A judge returns an outcome, whose fields are copied onto the `Roll` and explained there."""

    success: bool | None
    reached: str | None = None
    outcome: str = ""
    tone: Tone = ""
    remark: str = ""
    side: str = ""
    total: int | None = None
    """If it is given, it replaces the sum of the dice and bonuses."""
    figure: Figure | None = None


class Choice(Struct, frozen=True):
    """A choice is an option of a roll that takes one word of its line, as `hard` does."""

    name: str
    words: Mapping[str, str]
    """Each word that can be typed maps to the value that it chooses."""
    labels: Mapping[str, str] = {}
    """A value that doesn't read well in title case has its label here."""
    default: str = ""
    required: bool = False
    most: int = 1
    """It can be taken this many times over. Above 1, the option holds that count."""
    takes_amount: bool = False
    """A line gives that number after its word. Otherwise it repeats the word."""

    def values(self) -> list[str]:
        return list(dict.fromkeys(self.words.values()))

    @property
    def title(self) -> str:
        """Return what a form calls it."""
        return "Advantage" if self.name == "edge" else self.name.capitalize()

    def label(self, value: str) -> str:
        return self.labels.get(value, value.title())


class SideQuestion(NamedTuple):
    """Made it or Failed may leave a question open. Each answer is one of the rule set's deeds."""

    text: str
    deeds: tuple[str, ...]


class RollKind(Struct, frozen=True, eq=False):
    words: tuple[str, ...]
    """A line calls the roll by any of these. The first is its name in the log."""
    aim: Callable[[Roll], Aim]
    read: Callable[[State, Roll], Numbers] = lambda state, roll: {}
    judge: Callable[[Roll, Values], Outcome] | None = None
    """It gets the roll with its total, and the success that the target alone would give."""
    on_call: Callable[[Draft, Roll], None] | None = None
    on_throw: Callable[[Draft, Roll, Values], None] | None = None
    on_result: Callable[[Draft, Roll, Values], None] | None = None
    choices: tuple[Choice, ...] = ()
    takes: tuple[Takes, ...] = ()
    needs_target: bool = False
    alone: Literal["character", "anyone", "never"] = "character"
    party: Literal["never", "lowest", "each"] = "never"
    verdict: Verdict | None = None
    can_say: bool = True
    """Made it or Failed may stand for its faces."""
    question: SideQuestion | None = None
    fumbles: bool = False
    """A natural 1 on a d20 or larger fails."""
    is_several: bool = False
    """Each pool is a roll of its own, so the whole takes no follow-up and has no one total."""
    is_spoken: bool = True
    """A line calls it by its word."""
    combine: Callable[[Roll, Values], int] | None = None
    """This returns what its pools come to together, where that isn't their sum."""
    succeeds: Callable[[Roll, Values], bool | None] | None = None
    """This returns only the judge's success. The odds hand it, and `combine`, whole `Span`s."""
    counts_faces: bool = False
    """Its success depends on single faces, so its odds have to try each way that they can fall."""
    effort: int = 1
    """Judging it takes this many times longer than usual."""
    own_success: bool = False
    """It succeeds or fails without a target."""

    @property
    def name(self) -> str:
        return self.words[0]

    def can_succeed(self, roll: Roll) -> bool:
        return self.own_success or roll.target is not None

    def choice(self, name: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.name == name), None)

    def difficulties(self) -> list[str]:
        choice = self.choice(DIFFICULTY)
        return choice.values() if choice else []


class Step(Struct, frozen=True):
    """A step is one follow-up as it is asked for, before it is paid for."""

    kind: str
    choice: str = ""
    amount: int = 1
    payer: str = ""
    """This character pays for it, if the roller doesn't."""


class Offer(Struct, frozen=True):
    """An offer is a follow-up that might be taken, with the points that it would add."""

    step: Step
    points: int = 0
    stock: int = 1
    """It can be taken this many times over."""
    ask_gm: str = ""
    """If only the GM may choose it, a player's phone shows these words in place of its button."""


class Reroll(NamedTuple):
    dice: Literal["all", "misses", "kept", "lowest", "highest"]
    """`misses` are the dice that a pool of successes doesn't count. The last three are one die."""
    pool: str | None = None
    """If it is given, only this pool's dice are thrown again."""
    keeps_better: bool = False
    stands: Callable[[Roll], bool] | None = None
    """This says whether the new result stands even though it is the worse."""


class FollowUpKind(Struct, frozen=True, eq=False):
    words: tuple[str, ...]
    take: Callable[[Draft, Roll, Step], AppliedFollowUp]
    """This pays for it, or refuses. `rolling.py` then throws a reroll's dice."""
    offers: Callable[[State, Roll], Sequence[Offer]] | None = None
    """By default, it is offered once, as it is."""
    reroll: Reroll | None = None
    choices: Mapping[str, str] = {}
    takes_amount: bool = False
    any_rule: bool = False
    """It helps every rule's rolls, and not only its own rule's."""
    also: tuple[Literal["free", "damage"], ...] = ()
    """It also helps free rolls, or the dice of damage in a fight."""
    payer: Literal["roller", "ally", "anyone"] = "roller"

    def helps(self, owner: str, request: RollRequest) -> bool:
        """Return whether this follow-up of the rule set `owner` is for that rule's rolls."""
        return self.any_rule or request.rule == owner or request.rule in self.also

    @property
    def name(self) -> str:
        return self.words[0]


class Doing(NamedTuple):
    who: str
    choice: str = ""
    note: str = ""


class Deed(Struct, frozen=True, eq=False):
    """A deed is something other than a roll that a character does, such as drawing chips."""

    words: tuple[str, ...]
    label: str
    do: Callable[[Draft, Doing], str | None]
    """This carries the deed out, and may return a fuller title for the log."""
    choices: tuple[str, ...] = ()
    """If it has any, one is needed."""
    alone: Literal["character", "anyone"] = "character"
    wins_tie: bool = False
    """It puts the character first among those with the same initiative."""

    @property
    def name(self) -> str:
        return self.words[0]


class TokenUses(NamedTuple):
    """A token, such as a Red chip, can buy a larger die or a soak, besides a follow-up."""

    field: Field
    """This number counts how many a character holds."""
    enlarge: Callable[[int], int]
    """This returns the die that a bump makes of a die, or refuses if it is no larger."""
    steadies: bool
    """A roll that it bumps can't fail by a natural 1."""
    soak: str
    """It takes these dice off some damage."""


class CardButton(NamedTuple):
    """A card's button makes a roll, does a deed or spends a number."""

    label: str
    request: RollRequest | None = None
    deed: str = ""
    spends: str = ""
    key: str = ""
    tip: str = ""


class CardButtons(NamedTuple):
    face: tuple[CardButton, ...] = ()
    """These are on every character's card. The first is the rule's commonest roll."""
    tray: tuple[tuple[str, tuple[CardButton, ...]], ...] = ()
    """These rows, each with a heading, are shown for the selected character."""
    party: tuple[CardButton, ...] = ()
    """These stand above the cards."""
    in_picker: tuple[CardButton, ...] = ()
    """No sheet has the bonus for these rolls, so the picker of skills asks for a modifier."""


class NamedRoll(NamedTuple):
    """A named roll is a skill, a save or an attribute that has a bonus of its own."""

    group: str
    """The group is `Skills`, `Saves` or `Attributes`."""
    label: str
    request: RollRequest
    bonus: Field
    passive: Field | None = None
    """This score stands for the roll when nobody makes it."""


class About(NamedTuple):
    """People are told this about a rule set. None of it changes how the game plays."""

    summary: str = ""
    credit: str = ""
    """The rule set comes from this game."""
    notice: str = ""
    """That game's licence asks for this to be said."""
    reference: Sequence[str] = ()
    """These lines make its reference card."""
    examples: Sequence[str] = ()
    """`help` lists these lines, in which NAME stands for a character."""


class RuleSet(Struct, frozen=True, eq=False):
    """A rule set is one game's rules. Only the name and the title are needed."""

    name: str
    """Campaigns save this name, and the keys of its numbers and house rules begin with it."""
    title: str
    about: About = About()
    house_rules: Sequence[HouseRule[Any]] = ()
    """The rule set is made anew whenever one of these settings changes."""

    # What is on the sheets.
    fields: Sequence[Field] = ()
    """A maximum, and whatever that is worked out from, comes before the number it limits."""
    luck: Field | None = None
    """A card shows this one of the fields large, and the ledger follows it."""
    initiative: Field | None = None
    """This field is the initiative bonus of a character whose sheet gives none."""
    skill_ranks: Sequence[Level] = ()
    """With these ranks, a character can have skills of any name."""
    on_edit: Callable[[Draft, str, Numbers], None] | None = None
    """This runs after a sheet is edited, and gets the old numbers. A new sheet had none."""

    # What can happen in play. Each word of a roll, follow-up or deed becomes a line.
    rolls: Sequence[RollKind] = ()
    named_rolls: Sequence[NamedRoll] = ()
    """The picker of skills offers these ways to make the rolls."""
    follow_ups: Sequence[FollowUpKind] = ()
    deeds: Sequence[Deed] = ()
    token_uses: Mapping[str, TokenUses] = {}
    """Each token's word in a line maps to its bump and its soak."""
    natural_one_fails: bool = False
    """While this rule set is on, a natural 1 fails a free roll, whatever the total."""
    events: Mapping[Happening, Callable[[Draft], None]] = {}
    """Each function runs once for the whole table, at a rest, a sunrise and so on."""
    fights: FightRules | None = None
    """Without these, fights and rests go the usual way. `fights.py` has their contract."""
    card: CardButtons = CardButtons()

    def spoken_rolls(self) -> list[RollKind]:
        """Return the rolls that a line calls by a word."""
        return [kind for kind in self.rolls if kind.is_spoken]

    def words(self) -> dict[str, object]:
        """Return each word that it claims, with what the word means."""
        verbs: list[RollKind | FollowUpKind | Deed] = [
            *self.spoken_rolls(),
            *self.follow_ups,
            *self.deeds,
        ]
        numbers: dict[str, object] = {
            f"{word}=": field.key
            for field in self.fields
            if not field.gives_way
            for word in field.words
        }
        return numbers | {word: verb for verb in verbs for word in verb.words}
