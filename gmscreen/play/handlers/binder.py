"""Rolling on the binder's tables."""

from functools import partial
from typing import assert_never

from gmscreen.binder import rolling
from gmscreen.binder.drawn import Part
from gmscreen.campaign.entries import Struck, TableRolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.dice import notation
from gmscreen.dice.sources import require_possible
from gmscreen.play.actions import RollPartAgain, RollTable, TableAction
from gmscreen.play.draft import CampaignDraft
from gmscreen.refusal import Refusal, require_between

MOST_MODIFIER = 9_999


def handle(draft: CampaignDraft, action: TableAction) -> Entry:
    match action:
        case RollTable():
            return roll_table(draft, action)
        case RollPartAgain():
            return roll_part_again(draft, action)
    assert_never(action)


def roll_table(draft: CampaignDraft, action: RollTable) -> Entry:
    require_between("A modifier", action.modifier, -MOST_MODIFIER, MOST_MODIFIER)
    page, table = found = draft.campaign.table_at(action.page, action.table)
    drawn = rows_drawn(draft.campaign, page.key, table.name) if action.fresh else None
    throw = partial(_throw, draft)
    whole = rolling.roll_table(
        draft.campaign.binder, found, throw, action.modifier, action.column, drawn
    )
    return _entry(draft, whole, None)


def roll_part_again(draft: CampaignDraft, action: RollPartAgain) -> Entry:
    row = draft.campaign.log.row(action.about)
    if not (row and row.drawn and row.drawn.parts) or row.struck:
        raise Refusal("Only a table's result from this session can be rolled again.")
    throw = partial(_throw, draft)
    return _entry(
        draft,
        rolling.roll_again(draft.campaign.binder, row.drawn.parts[0], action.path, throw),
        row.id,
    )


def rows_drawn(campaign: Campaign, page: str, table: str) -> set[int]:
    """Their marks, from every session. What was struck out or rolled again doesn't count."""
    marks: set[int] = set()
    passed: set[int | None] = set()
    for entry in campaign.newest_first():
        if isinstance(entry, Struck):
            passed.add(entry.about)
        elif isinstance(entry, TableRolled) and (entry.about or entry.id) not in passed:
            passed.add(entry.about)
            parts = (part for whole in entry.parts for _, part in whole.walk())
            marks.update(m for p in parts if (p.page, p.table) == (page, table) for m in p.rows)
    return marks


def _throw(draft: CampaignDraft, dice: str) -> tuple[tuple[int, ...], int]:
    total = draft.roll(GM, dice)
    if not draft.thrown[-1].dice:  # No bonus is hidden in a table's total.
        require_possible(notation.parse(dice), total)
    return tuple(die.face for die in draft.thrown[-1].dice), total


def _entry(draft: CampaignDraft, whole: Part, about: int | None) -> Entry:
    """A new result is secret. A part that is rolled again is as open as its row."""
    return TableRolled(
        *draft.stamp,
        about=about,
        secret=about is None,
        table=whole.table,
        page=whole.page,
        notation=whole.notation,
        total=whole.total,
        result=" ".join(whole.result.split()),
        parts=(whole,),
    )
