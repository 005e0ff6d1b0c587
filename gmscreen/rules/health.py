"""Hit points, armour class and initiative, which any campaign may keep."""

from gmscreen.campaign.saved import Numbers
from gmscreen.campaign.state import House
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field, HouseRule
from gmscreen.rules.rule_set import RuleSet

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
FIELDS = (MAX_HP, HP, TEMP, AC)
INITIATIVE_DICE = HouseRule(
    "health.initiative-dice", "Initiative dice", "Each fighter's bonus is added to them.", "d20"
)


def _keep_together(draft: Draft, who: str, before: Numbers) -> None:
    """A maximum alone means unhurt, and `hp=none` takes the maximum off the sheet too."""
    numbers = draft.state.numbers(who)
    if HP.key in before and HP.key not in numbers:
        draft.put(who, MAX_HP, None)
    elif MAX_HP.key in numbers:
        draft.put(who, HP, HP.value(numbers))


def rule_set(house: House) -> RuleSet:
    return RuleSet(
        "health", "Fights", fields=FIELDS, house_rules=(INITIATIVE_DICE,), on_edit=_keep_together
    )
