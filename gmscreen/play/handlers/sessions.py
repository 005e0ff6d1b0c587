"""This module handles starting, renaming and joining game sessions."""

from typing import assert_never

from gmscreen.campaign.entries import SessionBegan, SessionJoined, SessionRenamed
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import title_change
from gmscreen.play.actions import JoinSession, NewSession, RenameSession, SessionAction
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.handlers.events import happen
from gmscreen.play.handlers.mending import moves_of, reverse
from gmscreen.play.real_time import with_timers_now
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, one_line


def handle(draft: CampaignDraft, action: SessionAction) -> Entry:
    match action:
        case NewSession():
            return new_session(draft, action)
        case RenameSession():
            return rename_session(draft, action)
        case JoinSession():
            return join_session(draft, action)
    assert_never(action)


def new_session(draft: CampaignDraft, action: NewSession) -> Entry:
    draft.state = with_timers_now(draft.state, draft.campaign, draft.stamp[1])
    happen(draft, "session")
    number = draft.campaign.session_number + 1
    return SessionBegan(*draft.stamp, number=number, title=_title(action.title))


def rename_session(draft: CampaignDraft, action: RenameSession) -> Entry:
    before, title = draft.campaign.session(action.number).title, _title(action.title)
    if title != before:
        draft.outside_state.append(title_change(action.number, before, title))
    return SessionRenamed(*draft.stamp, number=action.number, title=title)


def join_session(draft: CampaignDraft, action: JoinSession) -> Entry:
    session = draft.campaign.session(action.number)
    if action.number == 1:
        raise Refusal("The first session has none before it.")
    start = session.entries[0]
    if action.number == draft.campaign.session_number:
        # It turns out to be the same evening, so counters don't get a new session's refill.
        reverse(draft, moves_of(draft.book, start.changes))
    return SessionJoined(*draft.stamp, about=start.id, number=action.number, title=session.title)


def _title(text: str) -> str:
    return one_line(text, "A session's title", MAX_NAME)
