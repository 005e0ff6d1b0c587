"""Setting and removing timers."""

from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.entries import SetUp
from gmscreen.campaign.entry import Entry
from gmscreen.play.actions import RemoveTimer, SetTimer, TimerAction
from gmscreen.play.draft import CampaignDraft
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, MAX_NOTE, folded, one_line, required_line

MAX_TIMERS = 30


def handle(draft: CampaignDraft, action: TimerAction) -> Entry:
    match action:
        case SetTimer():
            return set_timer(draft, action)
        case RemoveTimer():
            return remove_timer(draft, action)
    assert_never(action)


def set_timer(draft: CampaignDraft, action: SetTimer) -> Entry:
    name = required_line(action.timer.name, "A timer's name", MAX_NAME)
    timers = {folded(timer.name): timer for timer in draft.state.timers}
    old, line = timers.get(folded(name)), one_line(action.timer.line, "Its line", MAX_NOTE)
    timers[folded(name)] = replace(action.timer, name=old.name if old else name, line=line)
    if len(timers) > MAX_TIMERS:
        raise Refusal(f"A campaign holds {MAX_TIMERS} timers at most: remove one.")
    draft.change(timers=tuple(timers.values()), clock=draft.state.clock or 0)
    return SetUp(*draft.stamp)


def remove_timer(draft: CampaignDraft, action: RemoveTimer) -> Entry:
    others = tuple(t for t in draft.state.timers if folded(t.name) != folded(action.name))
    if others == draft.state.timers:
        raise Refusal(f"No timer is called “{action.name}”.")
    draft.change(timers=others)
    return SetUp(*draft.stamp)
