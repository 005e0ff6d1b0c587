"""This module counts the rounds until a foe can use an ability again, as a secret condition."""

import re
from collections.abc import Iterator

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.campaign.fights.state import bears
from gmscreen.campaign.history import Campaign
from gmscreen.play.fights.actions import Mark
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.fighters import is_passed_over
from gmscreen.play.fights.offers import Reminder
from gmscreen.play.fights.this_turn import rows_of_this_turn
from gmscreen.rules.fights import FightOffer
from gmscreen.text import MAX_NAME

RECHARGING = "Recharging "
"""The words of a condition that only counts such a wait begin with this."""
_COOLDOWN = re.compile(
    r"\bcan(?:['’]t|not) (?:be used|(?:use )?(?P<ability>[\w'’ -]{1,50}?)) again for (?:the next )?"
    rf"(?P<length>(?P<rounds>{DICE}|[1-9]) rounds?)\b"
)


def cooldowns_in(text: str, ability: str) -> Iterator[tuple[tuple[int, int], str, str]]:
    """Yield where these words of an ability give a wait, its condition's words, and its rounds."""
    for found in _COOLDOWN.finditer(text):
        named = found["ability"] or ""
        if name := (named if named[:1].isupper() else ability):
            words = f"{RECHARGING}{name}"[:MAX_NAME].strip()
            yield found.span("length"), words, tidy_dice(found["rounds"])


def waiting(who: str, words: str, rounds: str) -> Mark:
    """The turn in which it was used isn't one of those rounds."""
    return Mark((who,), words, int(rounds) if rounds.isdecimal() else rounds, secret=True)


def uncounted_cooldowns(campaign: Campaign) -> Iterator[Reminder]:
    """Offer to count the wait for each ability that a foe has used in this turn."""
    state = campaign.state
    causes = (row.entry.cause for row in rows_of_this_turn(campaign)) if state.foes else ()
    for who, name in dict.fromkeys((cause.foe, cause.name) for cause in causes if cause):
        is_able = who in state.foes and not is_passed_over(state, who)
        found = block_of(campaign, state.foes[who]) if is_able else None
        texts = (
            (one.text for one in found.monster.passages if one.bare_name == name) if found else ()
        )
        for _, words, rounds in cooldowns_in(" ".join(texts), name):
            if not bears(state.foes[who].conditions, words):
                label = f"Count {rounds} round{'s' * (rounds != '1')} to recharge"
                offer = FightOffer(words, label, f"used {name}")
                yield Reminder(who, offer, waiting(who, words, rounds))
