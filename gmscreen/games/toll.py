"""Luck and Toll in a campaign."""

from msgspec.structs import replace

from gmscreen.campaign.entries import Help, Roll
from gmscreen.campaign.state import GM, State
from gmscreen.games.base import Deed, FollowUpKind, Offer, RollKind, RuleSet
from gmscreen.play.actions import Step
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules import toll as rules
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule

VALENCE = HouseRule(
    "toll.valence",
    "Valence",
    "The Luck that an odd difference gives, or the Toll of an even one.",
    1,
)
NUDGE_PRICE = HouseRule(
    "toll.nudge", "Price of a nudge", "Luck for each point taken off the die.", 1, low=1
)
SLOT_PRICE = HouseRule(
    "toll.initiative", "Price of the initiative slot", "Luck to go first after losing a tie.", 5
)
FAVOR_PRICE = HouseRule(
    "toll.favor", "Price of Favor", "Luck for each point added to a Favor check's score.", 1, low=1
)
DEPLETION = HouseRule(
    "toll.depletion",
    "Spending lowers the Luck that is rolled against",
    "When off, Luck rolls use the base, and only the amount to spend moves.",
    True,
)
OVERFLOW = HouseRule(
    "toll.overflow",
    "Luck can rise above the base",
    "Up to 100. When off, Luck stops at the base.",
    True,
)

BASE = Field("toll.base", "Base Luck", 0, rules.HIGHEST_SCORE, ("base",), rules.USUAL_LUCK)
TOTAL = Field(
    "toll.total",
    "Attribute total",
    0,
    1000,
    ("total",),
    optional=True,
    sets=lambda total: (BASE.key, rules.starting_luck(total)),
    parts=(rules.ATTRIBUTE_COUNT, rules.ATTRIBUTE_DICE, rules.ATTRIBUTE_SIDES),
)
LUCK = Field(
    "toll.luck",
    "Luck",
    0,
    rules.HIGHEST_SCORE,
    ("luck",),
    resource=True,
    spendable=True,
    full=BASE.value,
    maximum=BASE.key,
    bounds=lambda numbers, house: (
        0,
        rules.HIGHEST_SCORE if house[OVERFLOW.key] else BASE.value(numbers),
    ),
)
TOLL = Field(
    "toll.toll", "Toll", 0, 1_000_000, ("toll",), resource=True, spendable=True, for_table=True
)


def _valence(draft: Draft, who: str, gives_luck: bool) -> None:
    if draft.character(who).npc:
        raise Refusal(f"{draft.state.name(who)} is an NPC, and only PCs' rolls have a valence.")
    draft.shift(who, LUCK if gives_luck else TOLL, draft.house[VALENCE.key])


def _nudge(draft: Draft, roll: Roll, step: Step) -> Help:
    if roll.total is None:
        raise Refusal("Made it and Failed have no die to nudge.")
    if step.amount < 1:
        raise Refusal("A nudge is 1 point or more.")
    if roll.total - step.amount < 1:
        raise Refusal(f"A nudge can't take the roll below 1, and it stands at {roll.total}.")
    draft.pay(roll.who, LUCK, step.amount * draft.house[NUDGE_PRICE.key])
    return Help("nudge", points=step.amount)


class Toll(RuleSet):
    name = "toll"
    title = "Luck and Toll"
    game = "an unfinished d100 game"
    summary = "Every d100 gives the roller Luck or the GM Toll. Luck buys nudges and Favor."
    reference = (
        "Starting Luck is 70, less the attribute total's excess over 220, and at least 5.",
        "A test is d100 at or under a score. A Luck roll is a test against Luck.",
        "An odd difference between score and die gives a PC Luck; an even one gives the GM Toll.",
        "Nudge: pay Luck to lower the roll just made. The valence stays as it fell.",
        "Initiative slot: pay Luck to go first after losing a tie.",
        "Favor: pool Luck before the roll to raise a Favor check's score, to 100 at most.",
        "Rests and new adventures leave this Luck as it is.",
    )
    examples = (
        "NAME luck",
        "NAME test 55 @ 58",
        "NAME nudge 3",
        "NAME odd",
        "NAME even",
        "NAME initiative",
        "NAME favor 40 NAME 5",
        "NAME spend luck 3",
        "NAME gain luck",
        "spend toll 3 # the rope frays",
    )
    fields = (TOTAL, BASE, LUCK, TOLL)
    luck = LUCK
    house_rules = (VALENCE, NUDGE_PRICE, SLOT_PRICE, FAVOR_PRICE, DEPLETION, OVERFLOW)
    rolls = (
        RollKind(("luck",)),
        RollKind(("test",), options=("score",), required=("score",), alone="anyone"),
        RollKind(("favor", "favour"), options=("score", "pool"), required=("score",)),
    )
    follow_ups = (
        FollowUpKind(("nudge",), _nudge, lambda taken: f"Nudge {taken.points}", takes_amount=True),
    )
    deeds = (
        Deed(("odd",), "Odd difference", lambda draft, who: _valence(draft, who, True)),
        Deed(("even",), "Even difference", lambda draft, who: _valence(draft, who, False)),
        Deed(
            ("initiative", "slot"),
            "Initiative slot",
            lambda draft, who: draft.pay(who, LUCK, draft.house[SLOT_PRICE.key]),
            wins_tie=True,
        ),
    )

    def aim(self, state: State, roll: Roll) -> Roll:
        if roll.ask.kind != "luck":
            return roll
        field = LUCK if state.settings.house[DEPLETION.key] else BASE
        return replace(roll, against=field.key, score=field.value(state.numbers(roll.who)))

    def target(self, roll: Roll) -> int:
        if roll.ask.score is None:
            return roll.score
        score = require_between("A score", roll.ask.score, 0, rules.HIGHEST_SCORE)
        bought = sum(points for _, points in roll.ask.pool)
        if score + bought > rules.HIGHEST_SCORE:
            room = rules.HIGHEST_SCORE - score
            raise Refusal(f"Favor stops at 100, so {room} points can be bought, not {bought}.")
        return score + bought

    def prepare(self, draft: Draft, roll: Roll) -> None:
        for payer, points in roll.ask.pool:
            require_between("A share of Favor", points, 1, rules.HIGHEST_SCORE)
            draft.pay(payer, LUCK, points * draft.house[FAVOR_PRICE.key])

    def settle(self, draft: Draft, roll: Roll) -> None:
        has_valence = roll.dice and roll.who != GM and not draft.character(roll.who).npc
        if has_valence and not roll.helps:
            _valence(draft, roll.who, rules.gives_luck(self.target(roll), self.face(roll)))

    def offers(self, state: State, roll: Roll) -> list[Offer]:
        affordable = LUCK.value(state.numbers(roll.who)) // state.settings.house[NUDGE_PRICE.key]
        return [Offer(Step("nudge"), 1, affordable)]

    def describe(self, roll: Roll) -> str:
        return {"luck": "Luck roll", "test": "Test", "favor": "Favor check"}[roll.ask.kind]

    def needs(self, roll: Roll) -> str:
        bought = sum(points for _, points in roll.ask.pool)
        return super().needs(roll) + (f" ({roll.ask.score} + {bought} Favor)" if bought else "")

    def remark(self, roll: Roll) -> str:
        # Where nothing was gained, as on the GM's rolls, the difference is of no interest.
        if roll.target is None or not any(move.amount > 0 for move in roll.moved):
            return ""
        parity = "odd" if rules.gives_luck(roll.target, self.face(roll)) else "even"
        return f"The difference is {abs(roll.target - self.face(roll))}, {parity}."
