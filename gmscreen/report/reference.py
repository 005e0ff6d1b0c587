"""The reference card: the rules that a campaign uses, with its house rules filled in."""

from gmscreen.campaign.state import Counter, State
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
    """Headings, each with its lines."""
    house, card = state.settings.house, []
    for rule in rules_in_use(state.settings):
        if rule.reference:
            card.append((rule.title, list(rule.reference)))
        if rule.house_rules:
            lines = [f"{h.label}: {setting_words(house[h.key])}." for h in rule.house_rules]
            card.append((f"{rule.title}: house rules", lines))
    if state.counters:
        card.append(("Counters", [_counter_line(counter) for counter in state.counters.values()]))
    return card


def _counter_line(counter: Counter) -> str:
    holder = "for the table" if counter.for_table else "for each character"
    effects = "".join(
        f" {_EVENTS[event]} "
        + (f"gives {signed(effect)}." if isinstance(effect, int) else f"{_EFFECTS[effect]}.")
        for event, effect in counter.effects.items()
        if effect
    )
    span = f"{counter.low} to {counter.high}, starting at {counter.start}"
    return f"{counter.name}, {holder}: {span}.{effects}"
