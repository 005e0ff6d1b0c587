"""This module implements hit points, armour class and initiative, which any campaign may keep."""

from functools import partial
from math import ceil

from gmscreen.campaign.fights.state import Foe, lowered_by
from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import Character, House
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule
from gmscreen.rules.rule_set import Happening, RuleSet

MOST_HIT_POINTS = 99_999
MAX_HP = Field(
    "health.max-hp",
    "Max HP",
    0,
    MOST_HIT_POINTS,
    ("max-hp",),
    longer_word="max-hit-points",
    optional=True,
)
HP = Field(
    "health.hp",
    "HP",
    0,
    MOST_HIT_POINTS,
    ("hp",),
    longer_word="hit-points",
    optional=True,
    resource=True,
    full=lambda numbers: numbers.get(MAX_HP.key, numbers.get("health.hp", 0)),
    maximum=MAX_HP.key,
    bounds=lambda numbers: (0, numbers.get(MAX_HP.key, MOST_HIT_POINTS)),
)
TEMP = Field(
    "health.temp",
    "Temporary HP",
    0,
    MOST_HIT_POINTS,
    ("temp",),
    longer_word="temporary-hit-points",
    optional=True,
    resource=True,
)
AC = Field("health.ac", "AC", -99, 99, ("ac",), longer_word="armour-class", optional=True)
MAX_BONUS = 99
INITIATIVE = Field(
    "health.initiative",
    "Init",
    -MAX_BONUS,
    MAX_BONUS,
    ("init",),
    longer_word="initiative-bonus",
    optional=True,
    signed=True,
)
"""Only a character keeps this bonus. A foe's is kept with its place in the order."""
FIELDS = (MAX_HP, HP, TEMP, AC, INITIATIVE)
ORDER = HouseRule(
    "health.order",
    "The order of turns",
    "By initiative, or chosen by you as play goes.",
    "initiative",
    choices=("initiative", "chosen"),
)
INITIATIVE_DICE = HouseRule(
    "health.initiative-dice", "Initiative dice", "Each fighter's bonus is added to them.", "d20"
)
_RESTS: tuple[Happening, ...] = ("short", "long")
REST_HEALING: dict[Happening, tuple[HouseRule[int], HouseRule[int]]] = {
    length: (
        HouseRule(
            f"health.{length}-rest-heals",
            f"Hit points that a {length} rest heals",
            "For each character, up to their maximum.",
            0,
            high=999,
        ),
        HouseRule(
            f"health.{length}-rest-heals-percent",
            f"Percent of the maximum that a {length} rest heals",
            "Rounded up, and on top of those hit points.",
            0,
        ),
    )
    for length in _RESTS
}


def hit_points(sheet: Character | Foe | None) -> tuple[int, int] | None:
    """Return the hit points that are left and their present maximum, if they are kept."""
    if HP.key not in (numbers := numbers_now(sheet)):
        return None
    return numbers[HP.key], numbers.get(MAX_HP.key, numbers[HP.key])


def numbers_now(sheet: Character | Foe | None) -> Numbers:
    """Return a sheet's numbers, with the hit point maximum that its conditions leave."""
    if sheet is None:
        return {}
    numbers, lowered = sheet.numbers, lowered_by(sheet.conditions)
    if not (lowered and MAX_HP.key in numbers):
        return numbers
    most = max(0, numbers[MAX_HP.key] - lowered)
    return numbers | {MAX_HP.key: most, HP.key: min(HP.value(numbers), most)}


def is_down(numbers: Numbers) -> bool:
    return numbers.get(HP.key) == 0


def _keep_together(draft: Draft, who: str, before: Numbers) -> None:
    """A maximum alone means unhurt, and `hp=none` takes the maximum off the sheet too."""
    numbers = draft.state.numbers(who)
    if HP.key in before and HP.key not in numbers:
        draft.put(who, MAX_HP, None)
    elif MAX_HP.key in numbers:
        draft.put(who, HP, HP.value(numbers))


def _rest(house: House, length: Happening, draft: Draft) -> None:
    points, percent = (rule.of(house) for rule in REST_HEALING[length])
    for who in draft.state.in_play():
        now, most = hit_points(draft.state.sheet(who)) or (0, 0)
        if now < most:
            draft.shift(who, HP, points + ceil(most * percent / 100))


def rule_set(house: House) -> RuleSet:
    healing = [rule for rules in REST_HEALING.values() for rule in rules]
    return RuleSet(
        "health",
        "Fights",
        fields=FIELDS,
        house_rules=(ORDER, INITIATIVE_DICE, *healing),
        events={
            length: partial(_rest, house, length)
            for length, rules in REST_HEALING.items()
            if any(rule.of(house) for rule in rules)
        },
        on_edit=_keep_together,
    )
