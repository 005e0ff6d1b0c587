"""Dwindling Luck in a campaign."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from gmscreen.campaign.entries import Entry, Help, Roll
from gmscreen.campaign.state import Event, House, Numbers, State
from gmscreen.games.base import (
    FollowUpKind,
    Offer,
    Outcome,
    RollKind,
    RuleSet,
    Verdict,
    attribute_choices,
    attribute_words,
    spent_high_chip,
)
from gmscreen.play.actions import Step
from gmscreen.refusal import Refusal
from gmscreen.rules import dwindling as rules
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule
from gmscreen.text import plus

_ENTRIES_SEARCHED = 500


def _start(numbers: Numbers) -> int:
    return rules.starting_luck(LEVEL.value(numbers))


LEVEL: Field = Field(
    "dwindling.level", "Level", rules.LOWEST_LEVEL, rules.HIGHEST_LEVEL, ("level", "lvl"), 1
)
LUCK = Field(
    "dwindling.luck",
    "Luck",
    1,
    rules.starting_luck(rules.HIGHEST_LEVEL),
    ("luck",),
    resource=True,
    full=_start,
    bounds=lambda numbers, _: (rules.floor(LEVEL.value(numbers)), _start(numbers)),
)
POOL = Field(
    "dwindling.pool", "Reroll Pool", 0, 99, ("pool", "max-rerolls"), LEVEL.value, optional=True
)
REROLLS = Field(
    "dwindling.rerolls",
    "Rerolls",
    0,
    99,
    ("rerolls", "reroll"),
    resource=True,
    spendable=True,
    full=POOL.value,
    maximum=POOL.key,
    unit="reroll",
)
RESTED = Field("dwindling.rested", "Luck at the last long rest", -99, 99, default=LUCK.value)
ATTRIBUTES = {
    name: Field(
        f"attribute.{name}",
        attribute_words(name)[1].title(),
        rules.LOWEST_MODIFIER,
        rules.HIGHEST_MODIFIER,
        attribute_words(name),
        optional=True,
        signed=True,
        from_score=rules.modifier_of_score,
    )
    for name in rules.ATTRIBUTES
}
LONG_REST = HouseRule(
    "dwindling.long-rest",
    "Luck from a long rest",
    "How much Luck a long rest gives back, up to the starting value.",
    1,
    high=20,
)
NATURAL_20 = HouseRule(
    "dwindling.natural-20",
    "A natural 20 always fails",
    "Unless it is rerolled, or a Green or higher chip is spent on it.",
    False,
)
PURPOSES = {"exploit": "Major Exploit", "rescue": "Rescue", "retreat": "Party Retreat"}

_CHOICES = attribute_choices(rules.ATTRIBUTES) | {
    word: ("edge", edge)
    for edge in (rules.ADVANTAGE, rules.DISADVANTAGE)
    for word in (edge, edge[:3])
}


def _reroll(draft: Draft, roll: Roll, step: Step) -> Help:
    if roll.help("reroll"):
        raise Refusal("A roll can be rerolled only once.")
    draft.pay(roll.who, REROLLS, 1)
    said = draft.dice.said(roll.who)
    return Help("reroll", said=said, die=draft.dice.throw(roll.who, 20) if said is None else None)


def rested_this_adventure(newest_first: Iterable[Entry]) -> bool:
    """Whether `RESTED` dates from a long rest. If the search gives up, it is taken to."""
    for entry in islice(newest_first, _ENTRIES_SEARCHED):
        if entry.rests or (entry.kind, entry.what) == ("rest", "long"):
            return True
        if entry.kind == "adventure" or entry.id == 1:
            return False
    return True


class Dwindling(RuleSet):
    name = "dwindling"
    title = "Dwindling Luck"
    game = "Low Fantasy Gaming, with the Party Retreat of Tales of Argosa"
    summary = "Roll d20 under Luck. Each success costs a point, and rest brings it back slowly."
    reference = (
        "An adventure starts with Luck 10 + half the level (rounded up). That half is its floor.",
        "Roll d20 at or under Luck + modifiers. Advantage keeps the lower of two dice.",
        "A successful save or check costs 1 Luck. A failure is free, and so is an oracle.",
        "Saves resist spells, traps and hazards. Checks are for Major Exploits and Rescues.",
        "Party Retreat: one check each. The party escapes if more than half succeed.",
        "Who is targeted: the present PC with the lowest Luck.",
        "One reroll for each roll, from the Reroll Pool. The new die stands.",
        "A long rest refills the pool; a new adventure refills the pool and Luck.",
    )
    examples = (
        "NAME save dex +1 adv",
        "NAME check rescue",
        "NAME oracle",
        "NAME reroll",
        "party save dex except NAME",
        "party retreat",
        "NAME spend reroll",
        "NAME lose luck 2",
        "set NAME level=4",
    )
    fields = (LEVEL, LUCK, POOL, REROLLS, RESTED, *ATTRIBUTES.values())
    luck = LUCK
    house_rules = (LONG_REST, NATURAL_20)
    rolls = (
        RollKind(("save",), _CHOICES, options=("modifier",), party="each"),
        RollKind(
            ("check",),
            _CHOICES | {word: ("purpose", word) for word in PURPOSES},
            options=("modifier",),
        ),
        RollKind(("oracle",), _CHOICES, options=("modifier",)),
        RollKind(
            ("retreat",),
            _CHOICES,
            options=("modifier",),
            alone="never",
            party="each",
            verdict=Verdict(rules.party_escapes, "The party escapes", "No escape"),
        ),
    )
    follow_ups = (FollowUpKind(("reroll",), _reroll, lambda _: "Reroll"),)

    def aim(self, state: State, roll: Roll) -> Roll:
        attribute = ATTRIBUTES.get(roll.ask.attribute)
        bonus = attribute.value(state.numbers(roll.who)) if attribute else 0
        return replace(super().aim(state, roll), bonus=bonus)

    def dice(self, roll: Roll) -> tuple[int, ...]:
        return (20, 20) if roll.ask.edge else (20,)

    def said(self, roll: Roll) -> bool | None:
        return (roll.help("reroll") or roll).said

    def face(self, roll: Roll) -> int:
        faces = [die.face for die in roll.dice]
        reroll = roll.help("reroll")
        if reroll and reroll.die:
            new = reroll.die.face
            faces = rules.after_reroll(faces, roll.ask.edge, new) if faces else [new]
        return rules.kept_face(faces, roll.ask.edge)

    def judge(self, roll: Roll, house: House) -> Outcome:
        outcome = super().judge(roll, house)
        if house[NATURAL_20.key] and self.face(roll) == 20 and not spent_high_chip(roll):
            return Outcome(outcome.total, False, fumble=True)
        return outcome

    def settle(self, draft: Draft, roll: Roll) -> None:
        paid = any(move.key == LUCK.key for move in draft.moved)
        if roll.success and not paid and roll.ask.kind != "oracle":
            draft.shift(roll.who, LUCK, -1)
        elif paid and not roll.success:
            draft.shift(roll.who, LUCK, 1)
            draft.moved = [move for move in draft.moved if move.key != LUCK.key]

    def offers(self, state: State, roll: Roll) -> list[Offer]:
        return [Offer(Step("reroll"))]

    def on_event(self, draft: Draft, who: str, event: Event) -> None:
        if event in ("long", "adventure"):
            draft.shift(who, LUCK, draft.house[LONG_REST.key] if event == "long" else LUCK.high)
            draft.fill(who, REROLLS)
            draft.put(who, RESTED, draft.value(who, LUCK))

    def after_edit(self, draft: Draft, who: str, before: Mapping[str, int]) -> None:
        # Luck that came with a new sheet or a new level wasn't gained or spent in play.
        if not before or LEVEL.value(before) != draft.value(who, LEVEL):
            spent = RESTED.value(before) - LUCK.value(before)
            rested = draft.value(who, LUCK) + spent
            draft.put(who, RESTED, max(RESTED.low, min(rested, RESTED.high)))

    def describe(self, roll: Roll) -> str:
        ask = roll.ask
        luck = f"Luck ({ATTRIBUTES[ask.attribute].label})" if ask.attribute else "Luck"
        what = {
            "save": f"{luck} save",
            "check": f"{luck} check" + (f", {PURPOSES[ask.purpose]}" if ask.purpose else ""),
            "oracle": "Oracle" + luck.removeprefix("Luck"),
            "retreat": "Retreat" + luck.removeprefix("Luck"),
        }[ask.kind]
        return f"{what}, {ask.edge}" if ask.edge else what

    def working(self, roll: Roll, helps: Sequence[str]) -> str:
        shown = " and ".join(str(die.face) for die in roll.dice)
        reroll = roll.help("reroll")
        if reroll and reroll.die:
            shown = f"{shown or ('made it' if roll.said else 'failed')}, reroll {reroll.die.face}"
        if len(roll.dice) > 1:
            shown += f", keeps {self.face(roll)}"
        total = f"{''.join(helps)} = {roll.total}" if helps else ""
        return f"{shown}{total}, needs {self.needs(roll)}"

    def needs(self, roll: Roll) -> str:
        terms = "".join(plus(n) for n in (roll.bonus, roll.ask.modifier) if n)
        return super().needs(roll) + (f" ({roll.score}{terms})" if terms else "")

    def outcome(self, roll: Roll) -> str:
        return "Failure, natural 20" if roll.fumble else super().outcome(roll)
