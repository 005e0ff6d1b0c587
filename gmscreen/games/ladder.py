"""This module implements the task ladder: d12 + skill + modifiers against a named rung."""

from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.rolls import AppliedFollowUp, Roll, RollRequest, Term
from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import House, State
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules import odds, rolling
from gmscreen.rules.attributes import attribute_choice, attribute_label, attribute_words
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule, Level
from gmscreen.rules.rule_set import (
    DIFFICULTY,
    About,
    Aim,
    CardButton,
    CardButtons,
    Choice,
    FollowUpKind,
    Offer,
    Outcome,
    Pool,
    RollKind,
    RuleSet,
    Step,
    Values,
)
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import counted, folded, listed, signed

NAME = "ladder"
DIE = 12
RUNGS = {
    "measured": 1,
    "simple": 4,
    "challenging": 7,
    "difficult": 10,
    "heroic": 13,
    "epic": 16,
    "legendary": 19,
    "incredible": 22,
    "godly": 25,
}
_RUNG_NAMES = tuple(RUNGS)
SKILL_RANKS = tuple(
    Level(rank, word, word.title())
    for rank, word in enumerate(("amateur", "novice", "journeyman", "adept", "master"))
)
_RANKS = {rank.word: rank.value for rank in SKILL_RANKS}
_LEAST_EFFORT = 1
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


def _pool(name: str) -> tuple[Field, Field]:
    label = name.title()
    most = Field(f"ladder.max-{name}", f"Max {label}", 0, 99, (f"max-{name}",), 3, open=True)
    return most, Field(
        f"ladder.{name}",
        label,
        0,
        99,
        (name,),
        resource=True,
        spendable=True,
        open=True,
        full=most.value,
        maximum=most.key,
    )


MAX_CLARITY, CLARITY = _pool("clarity")
MAX_VIGOR, VIGOR = _pool("vigor")
EFFORT_POOLS = dict.fromkeys(("guile", "perception", "wisdom"), CLARITY) | dict.fromkeys(
    ("agility", "endurance", "strength"), VIGOR
)
ATTRIBUTES = {
    name: Field(
        f"attribute.{name}",
        attribute_label(name),
        _LEAST_EFFORT,
        4,
        attribute_words(name),
        _LEAST_EFFORT,
        optional=True,
        signed=True,
        open=True,
        gives_way=True,
    )
    for name in EFFORT_POOLS
}
_ATTRIBUTE = attribute_choice(ATTRIBUTES)


def rung_reached(total: int) -> str | None:
    return next((rung for rung in reversed(_RUNG_NAMES) if total >= RUNGS[rung]), None)


def raised(rung: str, ranks: int) -> str:
    return _RUNG_NAMES[min(_RUNG_NAMES.index(rung) + ranks, len(_RUNG_NAMES) - 1)]


def ranks_above(task: str, reached: str) -> int:
    return _RUNG_NAMES.index(reached) - _RUNG_NAMES.index(task)


def chance_with_effort(
    book: Rulebook, state: State, who: str, request: RollRequest
) -> Fraction | None:
    """Return a task's chance if the effort is made where it helps, or None if there is none.

    With no attribute named, the best one that can be paid for counts.
    """
    numbers = state.numbers(who)
    points = [
        ATTRIBUTES[attribute].value(numbers)
        for attribute in _attributes_for(request)
        if who in state.characters and EFFORT_POOLS[attribute].value(numbers)
    ]
    if max(points, default=0) < _LEAST_EFFORT:
        return None
    effort = AppliedFollowUp("effort", "", points=max(points))
    return odds.chance(book, rolling.aim(book, state, who, request).followed_by(effort))


def _attributes_for(request: RollRequest) -> list[str]:
    return [request.choice("attribute")] if request.choice("attribute") else list(ATTRIBUTES)


def _task(request: RollRequest) -> str:
    return raised(request.choice(DIFFICULTY), request.number("raised"))


def _read(state: State, roll: Roll) -> Numbers:
    character = state.characters.get(roll.who)
    named = roll.request.choice("skill")
    if skill := character and character.skill(named):
        return {"skill": skill.rank}
    # A rank may stand in for a skill that isn't on the sheet.
    return {"skill": _RANKS[folded(named)]} if folded(named) in _RANKS else {}


def _aim(roll: Roll) -> Aim:
    request = roll.request
    require_between("A raise", request.number("raised"), 0, len(RUNGS) - 1)
    task, rung, skill = _task(request), request.choice(DIFFICULTY), request.choice("skill")
    title = f"{task.title()} {'task' if folded(skill) in ('', *_RANKS) else skill}"
    title += f" ({request.choice('attribute').title()})" if request.choice("attribute") else ""
    title += f", raised from {rung.title()}" if task != rung else ""
    terms = [Term(roll.number("skill"), skill)] if skill else []
    terms += [Term(request.modifier)] if request.modifier else []
    return Aim(title, (Pool(f"d{DIE}"),), RUNGS[task], terms=tuple(terms))


def _remember_attribute(draft: Draft, roll: Roll) -> None:
    attribute, character = roll.request.choice("attribute"), draft.state.characters.get(roll.who)
    if attribute and character:
        rolled = character.skill(roll.request.choice("skill"))
        skills = (replace(s, attribute=attribute) if s == rolled else s for s in character.skills)
        draft.edit(roll.who, skills=tuple(skills))


def _judge(roll: Roll, values: Values) -> Outcome:
    total, task = roll.total or 0, _task(roll.request)
    reached = rung_reached(total)
    remark = f"It reaches {reached.title() if reached else 'no rung'}."
    if reached is None or not roll.success:
        return Outcome(False, reached, f"Short by {RUNGS[task] - total}", remark=remark)
    if above := ranks_above(task, reached):
        remark = f"That is {counted(above, 'rank')} above the Task."
        return Outcome(True, reached, f"Success, {reached.title()}", remark=remark)
    return Outcome(True, reached, remark=remark)


def _effort(draft: Draft, roll: Roll, step: Step) -> AppliedFollowUp:
    named = roll.request.choice("attribute")
    attribute = step.choice or named
    if roll.total is None:
        raise Refusal("Made it and Failed take no effort: spend the Clarity or Vigor on its own.")
    if roll.taken("effort"):
        raise Refusal("A roll takes only one effort.")
    if not attribute:
        names = listed((name.title() for name in ATTRIBUTES), "or")
        raise Refusal(f"The task named no attribute, so name one now: {names}.")
    if named and attribute != named:
        raise Refusal(f"The task named {named.title()}, and that can't be changed.")
    points = draft.value(roll.who, ATTRIBUTES[attribute])
    if points < _LEAST_EFFORT:
        owner = draft.state.name(roll.who)
        raise Refusal(f"{owner}'s {attribute.title()} is {signed(points)}, which gives no effort.")
    draft.pay(roll.who, EFFORT_POOLS[attribute], 1)
    return AppliedFollowUp("effort", attribute.title(), attribute, points)


def _efforts(state: State, roll: Roll) -> list[Offer]:
    numbers = state.numbers(roll.who)
    points = {name: ATTRIBUTES[name].value(numbers) for name in _attributes_for(roll.request)}
    ask_gm = "For an effort, ask the GM which attribute counts." if len(points) > 1 else ""
    best_first = sorted(points, key=lambda name: -points[name])
    return [Offer(Step("effort", name), points[name], ask_gm=ask_gm) for name in best_first]


def _recover(points: int | None, draft: Draft) -> None:
    """Give everyone that much Clarity and Vigor. None refills both."""
    for who in draft.state.in_play():
        for pool in (CLARITY, VIGOR):
            if points is None:
                draft.fill(who, pool)
            else:
                draft.shift(who, pool, points)


_ABOUT = About(
    credit="Destiny Dice",
    summary="d12 + skill against a named rung, with an effort after seeing the die.",
    reference=(
        "Roll d12 + skill + modifiers, and meet or beat the Task.",
        ", ".join(f"{rung.title()} {task}" for rung, task in RUNGS.items()) + ".",
        ", ".join(f"{rank.label} +{rank.value}" for rank in SKILL_RANKS) + ".",
        "After the die, one effort: 1 Clarity adds Guile, Perception or Wisdom; "
        "1 Vigor adds Agility, Endurance or Strength.",
        "Each 3 points more is a rung higher. A Measured task asks only how high.",
        "Hard circumstances raise the Task by whole ranks, as far as Godly.",
    ),
    examples=(
        "set NAME skill.archery=adept perception=3",
        "NAME task difficult archery perception",
        "NAME task heroic +2 raise 1",
        "NAME effort",
        "party task challenging endurance",
        "NAME spend clarity",
        "task difficult +2 # a goblin",
    ),
)


def rule_set(house: House) -> RuleSet:
    return RuleSet(
        NAME,
        "Task ladder",
        _ABOUT,
        fields=(MAX_CLARITY, CLARITY, MAX_VIGOR, VIGOR, *ATTRIBUTES.values()),
        skill_ranks=SKILL_RANKS,
        house_rules=(SHORT_REST, LONG_REST),
        rolls=(
            RollKind(
                ("task",),
                _aim,
                _read,
                _judge,
                _remember_attribute,
                choices=(Choice(DIFFICULTY, {r: r for r in RUNGS}, required=True), _ATTRIBUTE),
                takes=("modifier", "skill", "raise", "bump"),
                alone="anyone",
                party="each",
            ),
        ),
        follow_ups=(FollowUpKind(("effort",), _effort, _efforts, choices=_ATTRIBUTE.words),),
        card=CardButtons(
            face=(CardButton("Task", RollRequest(NAME, "task")),),
            party=(CardButton("Party task", RollRequest(NAME, "task")),),
        ),
        events={
            "short": partial(_recover, SHORT_REST.of(house)),
            "long": partial(_recover, None if LONG_REST.of(house) else SHORT_REST.of(house)),
            "adventure": partial(_recover, None),
        },
    )
