"""This module changes what a GM prepares: settings, counters and saved rolls."""

from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.entries import RulesChanged, SetUp
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Counter, SavedRoll, Settings, State, next_id
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import ChangeSettings, SaveRoll, SetCounter, SetupAction
from gmscreen.play.checks import check_counter, check_state
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.sheets import follow_maximums, write_defaults
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import COUNTER_PREFIX, MAX_COUNT, counter_fields
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import MAX_NAME, MAX_NOTE, folded, required_line

MAX_COUNTERS = 20
MAX_SAVED_ROLLS = 100
COUNTER_PRESETS = (
    Counter("Inspiration", high=1),
    Counter("Bennies", high=10, start=3, effects={"session": "reset"}),
    Counter("Fate points", high=10, start=3, effects={"adventure": "reset"}),
    Counter("Hope", high=6, start=2),
    Counter("Doom clock", for_table=True, high=6, effects={"adventure": "reset"}),
)


def handle(draft: CampaignDraft, action: SetupAction) -> Entry:
    match action:
        case ChangeSettings():
            return change_settings(draft, action)
        case SetCounter():
            return set_counter(draft, action)
        case SaveRoll():
            return save_roll(draft, action)
    assert_never(action)


def counter_presets(book: Rulebook) -> list[Counter]:
    """Return the counters that are ready to add. Where Gold is a chip, money is called Coins."""
    money = "Coins" if any("gold" in field.words for field in book.tokens) else "Gold"
    return [Counter("XP", high=MAX_COUNT), Counter(money, high=MAX_COUNT), *COUNTER_PRESETS]


def new_party_counters(book: Rulebook) -> list[Counter]:
    """Return XP and money, which a campaign gets when the party first gains some."""
    taken = {word for field in book.fields for word in field.words}
    return [c for c in counter_presets(book) if c.high == MAX_COUNT and folded(c.name) not in taken]


def in_full(settings: Settings) -> Settings:
    """Write out every house rule in use, so that a changed default changes no campaign."""
    in_use = rulebook(State(settings)).in_use
    usual = {house_rule.key: house_rule.default for r in in_use for house_rule in r.house_rules}
    name = required_line(settings.name, "A campaign's name", MAX_NAME)
    return replace(settings, name=name, house=usual | settings.house)


def _following_the_game(old: Settings, new: Settings) -> Settings:
    """Drop each house rule that was left at one game's default, so that it takes the next's."""
    before, after = rulebook(State(old)), rulebook(State(new))
    keys = {*before.fights.house, *after.fights.house}
    left = {k for k in keys if old.house.get(k) == before.house_rules[k].default}
    house = {k: v for k, v in new.house.items() if k not in left or v != old.house[k]}
    return replace(new, house=house)


def change_settings(draft: CampaignDraft, action: ChangeSettings) -> Entry:
    old, book, new = draft.state.settings, draft.book, action.settings
    new = in_full(_following_the_game(old, new))
    check_state(State(new))
    draft.change(settings=new)
    if (old.rules, in_full(old).house, old.games) == (new.rules, new.house, new.games):
        return SetUp(*draft.stamp)
    for who in draft.state.order:
        if old.games == new.games:  # A game file that is being edited never costs a number.
            follow_maximums(draft, who, draft.state.numbers(who), book)
        write_defaults(draft, who)
    return RulesChanged(*draft.stamp)


def set_counter(draft: CampaignDraft, action: SetCounter) -> Entry:
    state = draft.state
    key = action.key or next_id(COUNTER_PREFIX, state.counters, state.former)
    old = state.counters.get(key)
    others = {other: counter for other, counter in state.counters.items() if other != key}
    if old is None and (action.counter is None or action.key):
        raise Refusal("There is no such counter.")
    if old and action.counter is None:
        for field in counter_fields(key, old):
            for who in _holders(state, old):
                draft.put(who, field, None)
        draft.change(counters=others, former={**state.former, key: old.name})
    elif action.counter:
        new = replace(action.counter, name=required_line(action.counter.name, "A name", MAX_NAME))
        _check_new_counter(draft, old, new, others)
        _refit_values(draft, key, old or new, new)
        draft.change(counters={**others, key: new})
    return SetUp(*draft.stamp)


def _check_new_counter(
    draft: CampaignDraft, old: Counter | None, new: Counter, others: dict[str, Counter]
) -> None:
    check_counter(new)
    if len(others) >= MAX_COUNTERS:
        raise Refusal(f"A campaign holds {MAX_COUNTERS} counters at most.")
    fields = (field for rule in draft.book.in_use for field in rule.fields)
    taken = {word for field in fields if not field.longer_word for word in field.words}
    taken -= {folded(old.name)} if old else set()  # It had its name before that rule came on.
    if folded(new.name) in taken.union(folded(counter.name) for counter in others.values()):
        raise Refusal(f"“{new.name}” already names a number on the sheet: choose another name.")
    if old and old.for_table != new.for_table:
        raise Refusal("A counter can't move between the table and the characters: add a new one.")


def _holders(state: State, counter: Counter) -> tuple[str, ...]:
    return (GM,) if counter.for_table else state.order


def _refit_values(draft: CampaignDraft, key: str, old: Counter, new: Counter) -> None:
    for who in _holders(draft.state, new):
        for was, field in zip(counter_fields(key, old), counter_fields(key, new), strict=True):
            numbers = draft.state.numbers(who)
            if field.key in numbers or not field.optional:
                low, high = field.limits(numbers)
                draft.put(who, field, max(low, min(was.value(numbers), high)))


def save_roll(draft: CampaignDraft, action: SaveRoll) -> Entry:
    name = required_line(action.name, "A saved roll's name", MAX_NAME)
    rolls = {folded(roll.name): roll for roll in draft.state.saved_rolls}
    if action.line is not None:
        line = required_line(action.line, "Its line", MAX_NOTE)
        rolls[folded(name)] = SavedRoll(name, line, action.names)
    elif rolls.pop(folded(name), None) is None:
        raise Refusal(f"No saved roll is called “{name}”.")
    if len(rolls) > MAX_SAVED_ROLLS:
        raise Refusal(f"A campaign holds {MAX_SAVED_ROLLS} saved rolls at most.")
    draft.change(saved_rolls=tuple(rolls.values()))
    return SetUp(*draft.stamp)
