"""Starting, renaming and joining game sessions."""

from gmscreen.campaign.history import title_change
from gmscreen.play.actions import JoinSession, NewSession, RenameSession
from gmscreen.play.handlers.mending import moves_of, reverse
from gmscreen.play.handlers.story_time import happen
from gmscreen.refusal import Refusal
from gmscreen.rules.draft import Draft, Facts
from gmscreen.text import MAX_NAME, one_line


def new_session(draft: Draft, action: NewSession) -> Facts:
    happen(draft, "session")
    return Facts("session", what=_title(action.title), amount=draft.campaign.session_number + 1)


def rename_session(draft: Draft, action: RenameSession) -> Facts:
    before, title = draft.campaign.session(action.number).title, _title(action.title)
    changes = (title_change(action.number, before, title),) if title != before else ()
    return Facts("rename", what=title, amount=action.number, outside_state=changes)


def join_session(draft: Draft, action: JoinSession) -> Facts:
    session = draft.campaign.session(action.number)
    if action.number == 1:
        raise Refusal("The first session has none before it.")
    start = session.entries[0]
    if action.number == draft.campaign.session_number:
        # It turns out to be the same evening, so counters don't get a new session's refill.
        reverse(draft, moves_of(draft.state, start.changes))
    return Facts("join", about=start.id, what=session.title, amount=action.number)


def _title(text: str) -> str:
    return one_line(text, "A session's title", MAX_NAME)
