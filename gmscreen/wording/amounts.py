"""What changed, in words: `Luck 8 → 7, Red 2 → 1`."""

from collections import Counter
from collections.abc import Iterable

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entries import Change, Entry
from gmscreen.campaign.state import GM, State
from gmscreen.games import field_label, find_field
from gmscreen.games.chips import COLOUR_OF_KEY, drawn_in
from gmscreen.text import counted, listed, written

_CHIP_RANK = {key: rank for rank, key in enumerate(COLOUR_OF_KEY)}


def amounts_by_holder(
    state: State, changes: Iterable[Change], running: bool = True
) -> dict[str, str]:
    """Each holder's net gains and losses.

    A fixed roll has no `running` numbers: they moved later than its place in the log.
    """
    steps: dict[tuple[str, str], list[tuple[int, int]]] = {}
    for who, key, before, after in number_changes(changes):
        field = find_field(state, key)
        if field is None or field.resource:
            unset = field.value({}) if field else 0
            step = (unset if before is None else before, unset if after is None else after)
            steps.setdefault((who, key), []).append(step)
    parts: dict[str, list[str]] = {who: [] for who, _ in steps}
    for (who, key), moves in sorted(steps.items(), key=lambda item: _CHIP_RANK.get(item[0][1], -1)):
        net = sum(after - before for before, after in moves)
        first, last = moves[0][0], moves[-1][1]
        if not net:
            continue
        label = COLOUR_OF_KEY.get(key, "").title() or field_label(state, key)
        if running and last - first == net:
            parts[who].append(f"{label} {written(first)} → {written(last)}")
        else:
            parts[who].append(f"{label} {'up' if net > 0 else 'down'} {abs(net)}")
    return {who: ", ".join(words) for who, words in parts.items() if words}


def amount_lines(
    state: State, changes: Iterable[Change], subject: str = GM, running: bool = True
) -> list[str]:
    """A line for each holder, named unless they are the row's subject or the table."""
    amounts = amounts_by_holder(state, changes, running)
    own = [amounts.pop(who) for who in (subject, GM) if who in amounts]
    return [*own, *(f"{state.name(who)}: {words}" for who, words in amounts.items())]


def morning_lines(state: State, entry: Entry) -> list[str]:
    """Where chips expired, the balance would hide what each one drew."""
    drawn = drawn_in(entry)
    expired = Counter(who for who, _ in drawn.elements())
    for who, key, before, after in number_changes(entry.changes):
        if key in COLOUR_OF_KEY:
            expired[who] -= (after or 0) - (before or 0)
    if not any(expired.values()):
        return amount_lines(state, entry.changes)
    others = amounts_by_holder(
        state, (c for c in entry.changes if c.path.rpartition("/")[2] not in COLOUR_OF_KEY)
    )
    lines = [others.pop(GM)] if GM in others else []
    for who in dict.fromkeys((*expired, *others)):
        counts = ((drawn[who, key], colour) for key, colour in COLOUR_OF_KEY.items())
        drew = listed(f"{count} {colour.title()}" for count, colour in counts if count)
        lost = f"{counted(expired[who], 'chip')} expired" * (expired[who] > 0)
        parts = filter(None, (drew and f"drew {drew}", lost, others.get(who)))
        lines.append(f"{state.name(who)}: {', '.join(parts)}")
    return lines
