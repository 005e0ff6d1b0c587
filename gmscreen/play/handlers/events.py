"""This module applies a rest, a sunrise or the mere passing of time to everyone."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from gmscreen.campaign.entry import Ended
from gmscreen.campaign.fights.state import Condition, Until
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character, Timer
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.fighters import can_rest
from gmscreen.play.fights.waking import wake_within
from gmscreen.play.real_time import timer_now
from gmscreen.rules.clock import DAY, RESTS
from gmscreen.rules.rule_set import Happening

ENDS: dict[Happening, tuple[Until, ...]] = {
    "short": ("rest",),
    "long": ("rest", "long rest"),
    "adventure": ("rest", "long rest"),
    "sunrise": ("sunrise",),
}
"""These are the conditions that each event ends."""


def happen(draft: CampaignDraft, event: Happening) -> None:
    """Apply an event to every rule and counter, for everyone who isn't retired."""
    unrested = _unable_to_rest(draft) if event in RESTS else {}
    for who in (who for who in draft.state.order if who not in unrested):
        # A maximum comes back before the rest fills it.
        over = ENDS.get(event, ())
        change_conditions(draft, partial(_unless_lowering_until, over), who)
    book, before = draft.book, draft.state
    for rule in book.in_use:
        if event in rule.events:
            rule.events[event](draft)
    for field in book.counter_fields:
        counter = draft.state.counters.get(field.key)
        if counter is None or event == "dealing":
            continue
        effect = counter.effects.get(event, 0)
        for who in [GM] if counter.for_table else draft.state.in_play():
            if isinstance(effect, int):
                draft.shift(who, field, effect)
            else:
                wanted = {"reset": counter.start, "fill": field.high, "empty": counter.low}
                draft.shift(who, field, wanted[effect] - draft.value(who, field))
    if unrested:
        draft.change(characters=draft.state.characters | unrested)
    for who in before.order:
        note_endings(draft, who, before.characters[who].conditions)
    if ends := ENDS.get(event):
        is_rest = "rest" in ends
        for who in (*draft.state.order, *draft.state.foes):
            over = () if who in unrested else ends
            change_conditions(draft, partial(_outlasting, over, is_rest), who)


def _unless_lowering_until(ends: tuple[Until, ...], condition: Condition) -> Condition | None:
    return None if condition.lowers and condition.until in ends else condition


def _outlasting(ends: tuple[Until, ...], is_rest: bool, condition: Condition) -> Condition | None:
    is_over = condition.until in ends or (is_rest and lasts_turns(condition))
    return None if is_over else condition


def note_endings(draft: CampaignDraft, who: str, had: Iterable[Condition]) -> None:
    """Record which of these conditions the game's own effects have since ended or lowered."""
    sheet, value_in = draft.state.sheet(who), draft.book.fights.value_in
    borne = [condition.words for condition in sheet.conditions] if sheet else []
    for old in (condition.words for condition in had if condition.words not in borne):
        name, value = value_in(old) or ("", 0)
        lowered = f"{name} {value - 1}"
        draft.ended.append(Ended(old, who, left=lowered if lowered in borne else ""))


def _unable_to_rest(draft: CampaignDraft) -> dict[str, Character]:
    """Return the sheets that a rest leaves as they are."""
    sheets = draft.state.characters
    return {who: sheets[who] for who in sheets if not can_rest(draft.state, who)}


def dawn(draft: CampaignDraft, deals: bool = True) -> None:
    draft.change(day=draft.state.day + 1)
    happen(draft, "sunrise")
    if deals:
        happen(draft, "dealing")


def let_time_pass(draft: CampaignDraft, seconds: int) -> None:
    """Count a round or a rest against timers and conditions, and on the clock if it is in use.

    Whole days pass either way.
    """
    if seconds and draft.state.clock is None:
        for _ in range(seconds // DAY):
            dawn(draft)
        count_down(draft, seconds)
    elif seconds:
        move_clock(draft, seconds)


def lasts_turns(condition: Condition) -> bool:
    """Say whether only a fight's turns can bring this condition to its end."""
    return bool(condition.rounds) or condition.whose is not None


def move_clock(draft: CampaignDraft, seconds: int) -> int:
    """Move the clock forward, and return the number of sunrises that it passed."""
    sunrises, clock = divmod((draft.state.clock or 0) + seconds, DAY)
    draft.change(clock=clock)
    for _ in range(sunrises):
        dawn(draft)
    count_down(draft, seconds)
    return sunrises


def count_down(draft: CampaignDraft, seconds: int) -> None:
    """Count down everything that lasts a span of story time."""

    def run(timer: Timer) -> Timer:
        timer, times = timer_now(timer, draft.campaign, draft.stamp[1])[0].after(seconds)
        if times:
            _note_end(draft, timer, times)
        return timer

    def wear_off(condition: Condition) -> Condition | None:
        if condition.seconds is None:
            # Outside a fight nobody counts rounds, and any span of time outlasts them.
            is_over = lasts_turns(condition) and seconds and not draft.state.turns.order
            return None if is_over else condition
        left = condition.seconds - seconds
        return replace(condition, seconds=left) if left > 0 else None

    wakings = wake_within(draft, seconds)
    draft.change(timers=tuple(map(run, draft.state.timers)))
    change_conditions(draft, wear_off)
    draft.ended = [replace(end, woke=True) if end in wakings else end for end in draft.ended]


def _note_end(draft: CampaignDraft, timer: Timer, times: int) -> None:
    """Record that a timer ended, joined to any earlier end of it in the same step."""
    for earlier in [e for e in draft.ended if (e.name, e.bearer) == (timer.name, None)]:
        draft.ended.remove(earlier)
        times += earlier.times
    draft.ended.append(Ended(timer.name, times=times))


def change_conditions(
    draft: CampaignDraft, change: Callable[[Condition], Condition | None], *bearers: str
) -> None:
    """Pass conditions through `change`, by default everyone's. One that becomes None has ended."""
    for who in bearers or (*draft.state.order, *draft.state.foes):
        sheet = draft.state.sheet(who)
        if sheet and sheet.conditions:
            changed = [(condition, change(condition)) for condition in sheet.conditions]
            draft.ended += [Ended(old.words, who) for old, new in changed if new is None]
            draft.edit(who, conditions=tuple(new for _, new in changed if new))
