"""A table's result in words."""

from gmscreen.campaign.entries import TableRolled
from gmscreen.campaign.rows import Row
from gmscreen.wording.words import Words


def table_words(row: Row, entry: TableRolled) -> Words:
    return Words(
        "GM", f"{entry.table}: {entry.result}", working=f"{entry.notation} → {entry.total}"
    )
