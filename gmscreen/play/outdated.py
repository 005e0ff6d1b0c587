"""This module finds rolls and wounds that were judged by something which mending an earlier row has
changed.
"""

from collections import Counter
from itertools import pairwise, takewhile

from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entries import AdventureBegan, Fixed, Rolled, Struck
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import BlowsMended, Scale, Wounded
from gmscreen.campaign.fights.rows import blows_of, without_asides
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import Fix, Strike
from gmscreen.play.fights.actions import MendBlows
from gmscreen.play.fights.saves import latest_save, share_after
from gmscreen.refusal import Refusal
from gmscreen.rules.judging import judged_step_by_step
from gmscreen.rules.rolling import retarget
from gmscreen.rules.rulebook import Rulebook

Had = tuple[tuple[str, int], ...]


def outdated_rolls(campaign: Campaign) -> dict[tuple[int, str], Had]:
    """Return the numbers that this session's rolls should have had, by row and roller."""
    log, book = campaign.log, rulebook(campaign.state)
    shifts: dict[tuple[int, str], Counter[str]] = {}
    for mend in log.mends:
        for who, key, before, after in number_changes(mend.changes):
            for row in _rows_between(campaign, mend, who, key):
                roll = row.roll_of(who)
                if roll and key in dict(roll.had) and _read_at(row, who) < mend.id:
                    shifts.setdefault((row.id, who), Counter())[key] += (after or 0) - (before or 0)
    outdated = {}
    for (row_id, who), shift in shifts.items():
        found, numbers = log.row(row_id), campaign.state.numbers(who)
        roll = found.roll_of(who) if found else None
        had = dict(roll.had if roll else ())
        for key, amount in shift.items():
            if field := book.field(key):
                low, high = field.limits(numbers)
                had[key] = max(min(low, had[key]), min(had[key] + amount, max(high, had[key])))
        if roll and had != dict(roll.had):
            outdated[row_id, who] = tuple(had.items())
    return outdated


def turned_rolls(campaign: Campaign) -> set[tuple[int, str]]:
    """Return the row and roller of each roll that would have gone otherwise on its true numbers."""
    return _turned(campaign, outdated_rolls(campaign))


def _turned(campaign: Campaign, outdated: dict[tuple[int, str], Had]) -> set[tuple[int, str]]:
    book, turned = rulebook(campaign.state), set()
    for (row_id, who), had in outdated.items():
        row = campaign.log.row(row_id)
        if row and (roll := row.roll_of(who)) and _would_turn(book, roll, had):
            turned.add((row_id, who))
    return turned


def _would_turn(book: Rulebook, roll: Roll, had: Had) -> bool:
    try:
        aimed = retarget(book, Roll(roll.request, roll.who, had))
        anew = replace(roll, had=had, target=aimed.target, terms=aimed.terms)
        *helped, last = zip(*(judged_step_by_step(book, one) for one in (roll, anew)), strict=True)
    except Refusal:
        return False  # Its game has been rewritten, and can no longer judge it.
    results = {(one.success, one.reached, one.side) for one in last}
    return len(results) > 1 or any(new.success and not old.success for old, new in helped)


def quiet_updates(campaign: Campaign) -> list[Fix]:
    """Return what gives their true numbers to the outdated rolls that go the same way on them."""
    outdated = outdated_rolls(campaign)
    unturned = outdated.keys() - _turned(campaign, outdated)
    return [Fix(who, row_id, again=True) for row_id, who in sorted(unturned)]


def next_update(campaign: Campaign) -> Fix | MendBlows | Strike | None:
    """Return what puts the earliest outdated result right, which may in turn outdate others."""
    turned = turned_rolls(campaign)
    for row in campaign.log.rows:
        for roll in row.rolls:
            if (row.id, roll.who) in turned:
                return Fix(roll.who, row.id, again=True)
        for mend in outdated_blows(campaign, row).values():
            return mend
    return None


def outdated_blows(campaign: Campaign, row: Row) -> dict[str, MendBlows | Strike]:
    """Return what puts each target's damage right, if its save or hit has been mended since."""
    wound = row.entry
    if _missed_attack(campaign, row):
        return {blow.target: Strike(about=row.id) for blow in blows_of(row)}
    if not isinstance(wound, Wounded) or row.struck or wound.save is None:
        return {}
    mends, blows = dict[str, MendBlows | Strike](), blows_of(row)
    for place, blow in enumerate(blows):
        dealt = _shared_at(row, place)
        who = _roller_for(campaign.log.row(wound.save), blow.target, dealt)
        save = _save_against(campaign, row, who)
        if save is None or save.struck:
            continue
        since = {roll.who for entry in save.later if entry.id > dealt for roll in entry.all_rolls()}
        due = share_after(campaign.state, save.roll_of(who), wound.saved)
        if who in since and all(other.target != who for other in blows):
            mends[who] = MendBlows(row.id, (place,), due, target=who, follows_save=True)
        elif who == blow.target and who in since and blow.scale != due:
            mends[who] = MendBlows(row.id, (place,), due, follows_save=True)
    return mends


def _missed_attack(campaign: Campaign, row: Row) -> Row | None:
    """Return the attack that dealt this damage, if it no longer hits and the foe is still there."""
    wound = row.entry
    if not isinstance(wound, Wounded) or row.struck or wound.hit is None:
        return None
    attack = campaign.log.row(wound.hit)
    if attack is None or (not attack.struck and any(roll.success for roll in attack.rolls)):
        return None
    return attack if all(b.target in campaign.state.foes for b in blows_of(row)) else None


def shares_by_save(campaign: Campaign, row: Row, places: tuple[int, ...] = ()) -> set[Scale]:
    """Return the shares that their saves give the targets of these blows, or of all the row's."""
    wound = row.entry
    if not isinstance(wound, Wounded) or wound.save is None:
        return {"whole"}
    shares = set[Scale]()
    for place, blow in enumerate(blows_of(row)):
        if place in places or not places:
            save = _save_against(campaign, row, blow.target)
            roll = save.roll_of(blow.target) if save else None
            shares.add(share_after(campaign.state, roll, wound.saved))
    return shares


def _shared_at(row: Row, place: int) -> int:
    """Return the id of the entry that last gave this blow its target, share or own amount."""
    entries = [e for e in without_asides(row).entries if isinstance(e, Wounded | BlowsMended)]
    for earlier, entry in reversed([*pairwise(entries)]):
        old, new = earlier.blows[place], entry.blows[place]
        is_typed = new.rolled != old.rolled and new.notation == old.notation and not new.dice
        is_for_all = entry.blows[1:] and all(blow.rolled == new.rolled for blow in entry.blows)
        if (is_typed and not is_for_all) or (new.target, new.scale) != (old.target, old.scale):
            return entry.id
    return row.id


def _roller_for(save: Row | None, who: str, since: int) -> str:
    """Return whose save theirs has become, if its roller has been corrected since that entry."""
    for entry in save.later if save else ():
        if isinstance(entry, Fixed) and entry.id > since and entry.who == who:
            who = entry.roll.who
    return who


def _save_against(campaign: Campaign, wound: Row, who: str) -> Row | None:
    """Return the save that decided their share of this damage."""
    last = campaign.log.row(wound.entry.save) if isinstance(wound.entry, Wounded) else None
    if last is None or last.roll_of(who):
        return last
    return latest_save(campaign, who, before=last.id)


def wrongly_hurt(campaign: Campaign, row: Row) -> set[str]:
    """Return the rollers whose save or attack in this mended row no longer fits its damage."""
    if not row.later:
        return set()
    later = [*takewhile(lambda other: other.id > row.id, reversed(campaign.log.rows))]
    if any(_missed_attack(campaign, other) == row for other in later):
        return {roll.who for roll in row.rolls}
    saves = (
        (who, _save_against(campaign, other, who))
        for other in later
        for who in outdated_blows(campaign, other)
    )
    return {who for who, save in saves if save and save.id == row.id}


def _rows_between(campaign: Campaign, mend: Fixed | Struck, who: str, key: str) -> list[Row]:
    """Return the rows after a mended one, until that number was next set."""
    rows: list[Row] = []
    mended = campaign.log.position(mend.about)
    for row in campaign.log.rows[mended + 1 :] if mended is not None else ():
        if row.id > mend.id or _sets_anew(row.entry, who, key):
            break
        if not row.struck:
            rows.append(row)
    return rows


def _sets_anew(entry: Entry, who: str, key: str) -> bool:
    resets = entry.is_edit or isinstance(entry, AdventureBegan)
    return resets and any(change[:2] == (who, key) for change in number_changes(entry.changes))


def _read_at(row: Row, who: str) -> int:
    """Return the id of the entry in which a roll last read its numbers."""
    return max(
        entry.id
        for entry in row.entries
        if isinstance(entry, Rolled) or (isinstance(entry, Fixed) and entry.reread)
        if any(roll.who == who for roll in entry.all_rolls())
    )
