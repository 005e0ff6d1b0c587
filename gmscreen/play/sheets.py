"""This module keeps a sheet's numbers in step with their maximums and with the rules."""

from gmscreen.campaign.saved import GM, Numbers
from gmscreen.play.draft import CampaignDraft
from gmscreen.rules.rulebook import Rulebook


def write_defaults(draft: CampaignDraft, who: str) -> None:
    """Write the defaults onto a sheet, so that changing one later changes no sheet or history."""
    for field in draft.book.fields:
        if not field.optional and field.for_table == (who == GM):
            draft.put(who, field, draft.value(who, field))


def follow_maximums(
    draft: CampaignDraft, who: str, before: Numbers, book_before: Rulebook, edited: str = ""
) -> None:
    """Keep a full value full when its maximum changes, and any other value within its bounds."""
    after = draft.state.numbers(who)
    for field in draft.book.all_fields():
        old = book_before.field(field.key)
        if field.key == edited or field.key not in after or not (field.full and old and old.full):
            continue
        value, was_full, full = after[field.key], old.full(before), field.full(after)
        if was_full != full and value >= was_full:
            value = full if value == was_full else max(value, full)
        if was_full != full or not field.lenient:
            low, high = field.limits(after)
            draft.put(who, field, max(low, min(value, high)))
