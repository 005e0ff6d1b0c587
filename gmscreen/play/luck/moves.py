"""This module works out what a row gained and spent, as every ledger counts it."""

from collections import Counter
from collections.abc import Iterator, Mapping

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entries import SessionBegan
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.rolls import Move
from gmscreen.campaign.rows import Row
from gmscreen.rules.fields import COUNTER_PREFIX, Field
from gmscreen.rules.health import TEMP


def dealt_in(entry: Entry) -> Counter[tuple[str, str]]:
    """Count the tokens that an entry dealt, by holder and key."""
    return Counter((thrown.who, key) for thrown in entry.thrown for key in thrown.dealt)


def moves_in(row: Row, fields: Mapping[str, Field]) -> Iterator[Move]:
    """Yield what a row gained and spent. An edit or a struck row does neither."""
    if row.struck:
        return
    if row.rolls:
        yield from (move for roll in row.rolls for move in roll.moved)
    elif not row.entry.is_edit:
        # As time passes, what was drawn is gained in full, and what expired wasn't spent.
        passes = row.entry.passes_time
        net: Counter[tuple[str, str]] = dealt_in(row.entry) if passes else Counter()
        for who, key, before, after in number_changes(row.changes()):
            if key in fields and after is not None and not (passes and fields[key].token):
                net[who, key] += after - (fields[key].value({}) if before is None else before)
        for (who, key), amount in net.items():
            # Nor was what a game takes back as a session begins, or what a rest ends.
            lapses = isinstance(row.entry, SessionBegan) and not key.startswith(COUNTER_PREFIX)
            lapses = lapses or (passes and key == TEMP.key)
            if amount > 0 or not lapses:
                yield Move(who, key, amount)
