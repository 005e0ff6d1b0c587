"""The task ladder in a campaign."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmscreen.campaign.entries import Help, Roll
from gmscreen.campaign.state import GM, Event, House, State
from gmscreen.games.base import (
    FollowUpKind,
    Offer,
    Outcome,
    RollKind,
    RuleSet,
    attribute_choices,
    attribute_words,
)
from gmscreen.play.actions import Step
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules import ladder as rules
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule
from gmscreen.text import counted, listed, plus, signed, written


def _pool(name: str) -> tuple[Field, Field]:
    label = name.title()
    most = Field(f"ladder.max-{name}", f"Max {label}", 0, 99, (f"max-{name}",), rules.USUAL_POOL)
    return most, Field(
        f"ladder.{name}",
        label,
        0,
        99,
        (name,),
        resource=True,
        spendable=True,
        full=most.value,
        maximum=most.key,
    )


MAX_CLARITY, CLARITY = _pool("clarity")
MAX_VIGOR, VIGOR = _pool("vigor")
POOLS = {"clarity": CLARITY, "vigor": VIGOR}
ATTRIBUTES = {
    name: Field(
        f"attribute.{name}",
        attribute_words(name)[1].title(),
        rules.LOWEST_ATTRIBUTE,
        rules.HIGHEST_ATTRIBUTE,
        attribute_words(name),
        rules.LOWEST_ATTRIBUTE,
        optional=True,
        signed=True,
    )
    for name in rules.EFFORT_POOLS
}
SHORT_REST = HouseRule(
    "ladder.short-rest",
    "Clarity and Vigor from a short rest",
    "How much of each a short rest gives back.",
    1,
    high=99,
)
LONG_REST = HouseRule(
    "ladder.long-rest-refills",
    "A long rest refills Clarity and Vigor",
    "When off, it gives what a short rest gives. A new adventure always refills them.",
    True,
)
_ATTRIBUTE_CHOICES = attribute_choices(tuple(ATTRIBUTES))


def _effort(draft: Draft, roll: Roll, step: Step) -> Help:
    named = roll.ask.attribute
    attribute = step.choice or named
    if roll.total is None:
        raise Refusal("Made it and Failed take no effort: spend the Clarity or Vigor on its own.")
    if roll.help("effort"):
        raise Refusal("A roll takes only one effort.")
    if not attribute:
        names = listed((name.title() for name in ATTRIBUTES), "or")
        raise Refusal(f"The task named no attribute, so name one now: {names}.")
    if named and attribute != named:
        raise Refusal(f"The task named {named.title()}, and that can't be changed.")
    points = draft.value(roll.who, ATTRIBUTES[attribute])
    if points < rules.LOWEST_ATTRIBUTE:
        owner = draft.state.name(roll.who)
        raise Refusal(f"{owner}'s {attribute.title()} is {signed(points)}, which gives no effort.")
    draft.pay(roll.who, POOLS[rules.EFFORT_POOLS[attribute]], 1)
    return Help("effort", attribute, points)


def task_of(roll: Roll) -> str:
    return rules.raised(roll.ask.tier, roll.ask.raised)


class Ladder(RuleSet):
    name = "ladder"
    title = "Task ladder"
    game = "Destiny Dice"
    summary = "d12 + skill against a named rung, with an effort after seeing the die."
    reference = (
        "Roll d12 + skill + modifiers, and meet or beat the Task.",
        ", ".join(f"{rung.title()} {task}" for rung, task in rules.RUNGS.items()) + ".",
        ", ".join(f"{name.title()} +{n}" for n, name in enumerate(rules.SKILL_RANKS)) + ".",
        "After the die, one effort: 1 Clarity adds Guile, Perception or Wisdom; "
        "1 Vigor adds Agility, Endurance or Strength.",
        "Each 3 points more is a rung higher. A Measured task asks only how high.",
        "Hard circumstances raise the Task by whole ranks, as far as Godly.",
    )
    examples = (
        "NAME task difficult archery perception",
        "NAME task heroic +2 raise 1",
        "NAME effort",
        "NAME spend clarity",
        "task difficult +2 # a goblin",
    )
    fields = (MAX_CLARITY, CLARITY, MAX_VIGOR, VIGOR, *ATTRIBUTES.values())
    house_rules = (SHORT_REST, LONG_REST)
    rolls = (
        RollKind(
            ("task",),
            {rung: ("tier", rung) for rung in rules.RUNGS} | _ATTRIBUTE_CHOICES,
            required=("tier",),
            options=("modifier", "skill", "raise", "bump"),
            alone="anyone",
        ),
    )
    follow_ups = (
        FollowUpKind(
            ("effort",),
            _effort,
            lambda taken: f"{taken.choice.title()} {signed(taken.points)}",
            {word: name for word, (_, name) in _ATTRIBUTE_CHOICES.items()},
        ),
    )
    rolls_under = False

    def aim(self, state: State, roll: Roll) -> Roll:
        skill = None if roll.who == GM else state.characters[roll.who].skill(roll.ask.skill)
        if skill is None:
            return roll
        return replace(roll, ask=replace(roll.ask, skill=skill.name), bonus=skill.rank)

    def target(self, roll: Roll) -> int:
        require_between("A raise", roll.ask.raised, 0, len(rules.RUNGS) - 1)
        return rules.RUNGS[task_of(roll)]

    def dice(self, roll: Roll) -> tuple[int, ...]:
        return (rules.DIE,)

    def prepare(self, draft: Draft, roll: Roll) -> None:
        if roll.who != GM and roll.ask.attribute:
            skills = tuple(
                replace(skill, attribute=roll.ask.attribute)
                if skill.name == roll.ask.skill
                else skill
                for skill in draft.character(roll.who).skills
            )
            draft.edit(roll.who, skills=skills)

    def judge(self, roll: Roll, house: House) -> Outcome:
        total = self.face(roll) + roll.bonus + roll.ask.modifier + roll.helped_by()
        return Outcome(total, total >= rules.RUNGS[task_of(roll)], rules.rung_reached(total))

    def offers(self, state: State, roll: Roll) -> list[Offer]:
        numbers = state.numbers(roll.who)
        names = [roll.ask.attribute] if roll.ask.attribute else ATTRIBUTES
        return [Offer(Step("effort", name), ATTRIBUTES[name].value(numbers)) for name in names]

    def on_event(self, draft: Draft, who: str, event: Event) -> None:
        for pool in POOLS.values():
            if event == "adventure" or (event == "long" and draft.house[LONG_REST.key]):
                draft.fill(who, pool)
            elif event in ("short", "long"):
                draft.shift(who, pool, draft.house[SHORT_REST.key])

    def describe(self, roll: Roll) -> str:
        ask = roll.ask
        attribute = f" ({ask.attribute.title()})" if ask.attribute else ""
        raised = f", raised from {ask.tier.title()}" if task_of(roll) != ask.tier else ""
        return f"{task_of(roll).title()} {ask.skill or 'task'}{attribute}{raised}"

    def working(self, roll: Roll, helps: Sequence[str]) -> str:
        terms = f"{plus(roll.bonus)} {roll.ask.skill}" if roll.ask.skill else ""
        terms += (plus(roll.ask.modifier) if roll.ask.modifier else "") + "".join(helps)
        total = f"{terms} = {written(roll.total or 0)}" if terms else ""
        return f"{self.face(roll)}{total}, needs {roll.target}"

    def outcome(self, roll: Roll) -> str:
        if roll.total is None or roll.target is None:
            return super().outcome(roll)
        if not roll.success or roll.reached is None:
            return f"Failure, by {roll.target - roll.total}"
        return "Success" if roll.reached == task_of(roll) else f"Success, {roll.reached.title()}"

    def remark(self, roll: Roll) -> str:
        if roll.total is None:
            return ""
        if roll.reached is None:
            return "It reaches no rung."
        above = rules.ranks_above(task_of(roll), roll.reached)
        if above > 0:
            return f"That is {counted(above, 'rank')} above the Task."
        return f"It reaches {roll.reached.title()}."
