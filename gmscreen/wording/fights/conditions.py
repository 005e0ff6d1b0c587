"""A condition in words."""

from gmscreen.campaign.fights.state import Condition
from gmscreen.text import counted
from gmscreen.wording.time import span_words

_UNTIL = {
    "": "",
    "rest": " until a rest",
    "long rest": " until a long rest",
    "sunrise": " until sunrise",
}


def condition_words(condition: Condition) -> str:
    """`Hamstrung for 2 rounds`."""
    if condition.rounds:
        return f"{condition.words} for {counted(condition.rounds, 'round')}"
    if condition.seconds:
        return f"{condition.words} for {span_words(condition.seconds)}"
    return condition.words + _UNTIL[condition.until]


def condition_badge(condition: Condition) -> str:
    """`Hamstrung 2`, `Blessed 40 min`."""
    left = span_words(condition.seconds, short=True) if condition.seconds else condition.rounds
    return f"{condition.words} {left}" if left else condition.words
