"""This module builds the reference card: the rules that a campaign uses, with its
house rules filled in.
"""

from typing import Any

from gmscreen.campaign.state import Counter, House, State
from gmscreen.games.registry import rulebook
from gmscreen.rules.fields import MAX_COUNT, HouseRule
from gmscreen.rules.rule_set import RuleSet
from gmscreen.text import signed
from gmscreen.wording.edits import setting_words

_EVENTS = {
    "short": "A short rest",
    "long": "A long rest",
    "sunrise": "A sunrise",
    "adventure": "A new adventure",
    "session": "A new session",
}
_EFFECTS = {"reset": "resets it", "fill": "fills it", "empty": "empties it"}


def reference_card(state: State) -> list[tuple[str, list[str]]]:
    """Return the card's headings, each with its lines."""
    house, card = state.settings.house, []
    for rule in rulebook(state).games:
        if rule.about.reference:
            card.append((rule.title, list(rule.about.reference)))
        if rule.house_rules:
            lines = [f"{h.label}: {_setting(h, house)}." for h in rule.house_rules]
            card.append((f"{rule.title}: house rules", lines))
    if state.counters:
        card.append(("Counters", [_counter_line(counter) for counter in state.counters.values()]))
    return card


def _setting(rule: HouseRule[Any], house: House) -> str:
    value = rule.of(house)
    return rule.at_zero if rule.at_zero and not value else setting_words(value)


def credits_of(state: State) -> list[str]:
    """Return where each rule comes from, and what its licence asks to be said."""
    games = rulebook(state).games
    sources = " ".join(_source(rule) for rule in games if rule.about.credit)
    return list(filter(None, (sources, *dict.fromkeys(rule.about.notice for rule in games))))


def _source(rule: RuleSet) -> str:
    return (
        f"{rule.about.credit}."
        if rule.title in rule.about.credit
        else f"{rule.title} is from {rule.about.credit}."
    )


def _counter_line(counter: Counter) -> str:
    holder = "for the table" if counter.for_table else "for each character"
    effects = "".join(
        f" {_EVENTS[event]} "
        + (f"gives {signed(effect)}." if isinstance(effect, int) else f"{_EFFECTS[effect]}.")
        for event, effect in counter.effects.items()
        if effect
    )
    upwards = f"to {counter.high}" if counter.high < MAX_COUNT else "or more"
    span = f"{counter.low} {upwards}, starting at {counter.start}"
    return f"{counter.name}, {holder}: {span}.{effects}"
