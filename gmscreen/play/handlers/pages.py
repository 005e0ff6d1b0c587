"""This module handles making, writing, ordering and deleting the binder's pages."""

from itertools import count
from typing import assert_never

from gmscreen.binder.limits import MAX_PAGE, MAX_PAGES
from gmscreen.campaign import pages
from gmscreen.campaign.entries import PagesEdited
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.pages import NOTES, Page
from gmscreen.play.actions import AddPages, EditPage, MovePage, PageAction, RemovePage, WriteNotes
from gmscreen.play.draft import CampaignDraft
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME, checked_text, folded, required_line


def handle(draft: CampaignDraft, action: PageAction) -> Entry:
    match action:
        case AddPages():
            return add_pages(draft, action)
        case EditPage():
            return edit_page(draft, action)
        case WriteNotes():
            return write_notes(draft, action)
        case MovePage():
            return move_page(draft, action)
        case RemovePage():
            return remove_page(draft, action)
    assert_never(action)


def add_pages(draft: CampaignDraft, action: AddPages) -> Entry:
    known = draft.campaign.pages
    if len(known) + len(action.pages) > MAX_PAGES:
        raise Refusal(f"A binder holds {MAX_PAGES:,} pages at most.")
    position = len(known) if action.position is None else min(max(0, action.position), len(known))
    taken, title = {folded(page.title) for page in known}, ""
    for number, (wanted, text) in enumerate(action.pages):
        title = unused_title(_title(wanted), taken)
        page = Page(draft.new_id("p", number + 1), title, _text(text))
        draft.outside_state.append(pages.adding(page, position + number))
    return PagesEdited(*draft.stamp, title=title if len(action.pages) == 1 else "")


def edit_page(draft: CampaignDraft, action: EditPage) -> Entry:
    page = _page(draft, action.id)
    title = page.title if action.title is None else _title(action.title)
    if title != page.title:
        others = (other for other in draft.campaign.pages if other is not page)
        if any(folded(other.title) == folded(title) for other in others):
            raise Refusal(f"There is already a page called {title}.")
        draft.outside_state.append(pages.retitling(page, title))
    if action.text not in (None, page.text):
        draft.outside_state.append(pages.rewriting(page, _text(action.text or "")))
    return PagesEdited(*draft.stamp, title=title)


def write_notes(draft: CampaignDraft, action: WriteNotes) -> Entry:
    if draft.campaign.page(NOTES):
        return edit_page(draft, EditPage(NOTES, action.text))
    title = unused_title("Notes", {folded(page.title) for page in draft.campaign.pages})
    if action.text:
        draft.outside_state.append(pages.adding(Page(NOTES, title, _text(action.text)), 0))
    return PagesEdited(*draft.stamp, title=title)


def move_page(draft: CampaignDraft, action: MovePage) -> Entry:
    page, known = _page(draft, action.id), draft.campaign.pages
    before, after = known.index(page), min(max(0, action.position), len(known) - 1)
    if before != after:
        draft.outside_state.append(pages.moving(page, before, after))
    return PagesEdited(*draft.stamp, title=page.title)


def remove_page(draft: CampaignDraft, action: RemovePage) -> Entry:
    page = _page(draft, action.id)
    draft.outside_state.append(pages.removing(page, draft.campaign.pages.index(page)))
    return PagesEdited(*draft.stamp, title=page.title)


def _page(draft: CampaignDraft, key: str) -> Page:
    if page := draft.campaign.page(key):
        return page
    raise Refusal("That page is no longer in the binder.")


def _title(text: str) -> str:
    return required_line(text, "A page's title", MAX_NAME)


def _text(text: str) -> str:
    return checked_text(text, "A page", MAX_PAGE)


def unused_title(title: str, taken: set[str]) -> str:
    """Return the title, numbered if it is taken, and add it to `taken`."""
    numbered = (f"{title[: MAX_NAME - 6]} {number}" for number in count(2))
    while folded(title) in taken:
        numbered_title = next(numbered)
        if folded(numbered_title) not in taken:
            title = numbered_title
    taken.add(folded(title))
    return title
