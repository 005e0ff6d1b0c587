"""This module lets a row be corrected on the fighters as they stood at the time.

What later rows did to their health is set aside for the correction, and then done again. A later
row keeps its own result, so the correction is refused if that row would have gone otherwise.
Where that row is one of blows, `play/replay.py` clears it out of the way and tries again.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import NamedTuple

from gmscreen.campaign.changes import applied, foe_changed, net_amounts, number_changes
from gmscreen.campaign.entries import Adjusted, DaysPassed, DeedDone, Rested
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.fights.entries import Blow, Blows, BlowsMended, FightEnded, Healed, Marked
from gmscreen.campaign.fights.rows import blows_of, moves_in
from gmscreen.campaign.fights.state import Condition
from gmscreen.campaign.rolls import Move, Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Dice
from gmscreen.games.registry import rulebook
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.harm import effects_of, land, meeting
from gmscreen.play.handlers import conditions
from gmscreen.refusal import Refusal
from gmscreen.rules import rolling
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field
from gmscreen.rules.fights import OFFER
from gmscreen.rules.health import HP, TEMP, is_down
from gmscreen.rules.roll_conditions import conditions_in

_STANDING = "standing"
"""Beside the keys of numbers, this stands for being down, dead or any nearer to death."""


class BlowsInTheWay(Refusal):
    """The blows of a later row would have done something else to this fighter."""

    def __init__(self, refusal: Refusal, about: int, who: str) -> None:
        super().__init__(str(refusal))
        self.about, self.who = about, who


class _Difference(NamedTuple):
    """This is what a correction has changed about one fighter."""

    keys: set[str]
    given_back: set[Condition]


class _Save(NamedTuple):
    who: str
    offer: str
    target: int | None


@contextmanager
def rewound(draft: CampaignDraft, row: Row) -> Iterator[None]:
    """Put everyone's health back to what this row left, while it is corrected."""
    now, later = draft.state, _later_rows(draft, row)
    changes = (change for entries in later for change in _changes(entries))
    gone = [c for c in changes if c.after is None and c.path.rpartition("/")[0] == "foes"]
    draft.change(foes=applied(now, gone, undoing=True).foes | now.foes)
    for entries in reversed(later):
        undo_health(draft, _changes(entries))
    then = draft.state
    yield
    moved, differences = draft.moved.copy(), _differences(draft, then)
    for entries in later:
        for who, difference in differences.items():
            _require_holds(draft, entries, who, difference.keys)
        undo_health(draft, [Change(c.path, c.after, c.before) for c in reversed(_changes(entries))])
        for who, difference in differences.items():
            _follow_rules(draft, entries[0], who, difference.given_back)
    draft.change(foes={who: draft.state.foes[who] for who in now.foes})
    for who, sheet in (now.characters | now.foes).items():
        # Going back and forth may have shuffled their conditions.
        borne = (draft.state.sheet(who) or sheet).conditions
        is_same = who not in differences or {*borne} == {*sheet.conditions}
        if is_same and borne != sheet.conditions:
            draft.edit(who, conditions=sheet.conditions)
    draft.moved = moved


def take_blows_back(draft: CampaignDraft, row: Row) -> None:
    """Reverse what the row's blows did. A chip that soaked one stays spent."""
    _undo_numbers(draft, _changes(e for e in row.entries if isinstance(e, Blows | BlowsMended)))
    draft.reverse_marks(moves_in(row))
    for (who, key), amount in net_amounts(moves_in(row)).items():
        field = draft.book.field(key)
        if field and key not in _health(draft) and (who == GM or draft.state.sheet(who)):
            draft.shift(who, field, -amount)


def require_same_saves(draft: CampaignDraft, row: Row, blows: Iterable[Blow]) -> None:
    """Refuse these blows if a save that the old ones called for would then be needless, or turn."""
    later = (one for one in draft.campaign.log.rows if one.id > row.id and not one.struck)
    rolls = [] if isinstance(row.entry, Healed) else [r for one in later for r in one.rolls]
    after = Draft(draft.state, Dice())
    due = [*_saves_for(after, land(after, blows))]  # One who now falls is offered none.
    for asked in _saves_for(draft, blows_of(row)):
        like = [one for one in due if (one.who, one.offer) == (asked.who, asked.offer)]
        instead = asked if asked in like else next(iter(like), None)
        if instead:
            due.remove(instead)
        if roll := next((roll for roll in rolls if _answered_by(roll) == asked), None):
            rolls.remove(roll)
            is_made = instead and (roll.total or 0) >= (instead.target or 0)
            if instead != asked and is_made != roll.success:
                raise _refusal(draft, roll.who, roll.title)


def _saves_for(draft: Draft, blows: Iterable[Blow]) -> Iterator[_Save]:
    offers = rulebook(draft.state).fights.offers
    for blow, _, _, harm in effects_of(blows):
        if offers and harm.damage and draft.state.sheet(who := blow.target):
            due = offers(draft.state, who, "damage", harm)
            yield from (_Save(who, one.name, one.request.target) for one in due if one.request)


def _answered_by(roll: Roll) -> _Save:
    return _Save(roll.who, roll.request.choice(OFFER), roll.request.target)


def _later_rows(draft: CampaignDraft, row: Row) -> list[list[Entry]]:
    """Return the entries of each later row. An entry that belongs to no row comes alone."""
    rows = defaultdict[int, list[Entry]](list)
    for entry in takewhile(lambda entry: entry.id > row.id, draft.campaign.newest_first()):
        rows[entry.row_id].insert(0, entry)
    return [rows[row_id] for row_id in sorted(rows) if row_id > row.id]


def _changes(entries: Iterable[Entry]) -> list[Change]:
    return [change for entry in entries for change in entry.changes]


def _health(draft: CampaignDraft) -> dict[str, Field]:
    tallies = (tally.field for tally in draft.book.fights.tallies)
    return {field.key: field for field in (HP, TEMP, *tallies)}


def undo_health(draft: CampaignDraft, changes: Sequence[Change]) -> None:
    _undo_numbers(draft, changes)
    conditions.undo(draft, changes)


def _undo_numbers(draft: CampaignDraft, changes: Sequence[Change]) -> None:
    for who, key, before, after in number_changes(reversed(changes)):
        if (field := _health(draft).get(key)) and draft.state.sheet(who):
            value = draft.state.numbers(who).get(key, 0) - (after or 0) + (before or 0)
            draft.put(who, field, value if value or before is not None else None)


def _differences(draft: CampaignDraft, then: State) -> dict[str, _Difference]:
    found, fights, health = {}, draft.book.fights, _health(draft)
    for who, old in (then.characters | then.foes).items():
        new = draft.state.sheet(who) or old
        keys = {key for key in health if old.numbers.get(key, 0) != new.numbers.get(key, 0)}
        stood, stands = ((is_down(one.numbers), fights.is_out(one)) for one in (old, new))
        if stood != stands or keys - {HP.key, TEMP.key}:
            keys.add(_STANDING)
        if keys or {*old.conditions} != {*new.conditions}:
            found[who] = _Difference(keys, {*new.conditions} - {*old.conditions})
    return found


def _require_holds(draft: CampaignDraft, entries: list[Entry], who: str, keys: set[str]) -> None:
    """Refuse if these entries would go otherwise for one whose health differs by these keys."""
    entry, row, name = entries[0], draft.campaign.log.row(entries[0].id), draft.state.name(who)
    if row and row.struck:
        return
    roll = row.roll_of(who) if row else None
    if row and blows_of(row):
        if not _lands_the_same(draft, row, who):
            raise BlowsInTheWay(_refusal(draft, who, entry.noun), row.id, who)
    elif isinstance(entry, FightEnded) and who in map(foe_changed, entry.changes):
        raise Refusal(f"{name} has left with its fight. Strike out the end of that fight first.")
    elif roll and _STANDING in keys and _reads_otherwise(draft, roll):
        raise _refusal(draft, who, roll.title)
    elif keys & _turns_on(draft, entries, who):
        if not entry.mendable:
            raise Refusal(f"{name}'s health has been set since, so change it by hand.")
        what = entry.title if isinstance(entry, DeedDone) else entry.noun
        raise _refusal(draft, who, roll.title if roll else what)


def _reads_otherwise(draft: CampaignDraft, roll: Roll) -> bool:
    """Say whether conditions, of which being down is one, would now do more or less to a roll."""
    aimed = rolling.aim(draft.book, draft.state, roll.who, roll.request)
    return conditions_in(aimed) != conditions_in(roll)


def _turns_on(draft: CampaignDraft, entries: list[Entry], who: str) -> set[str]:
    """Return the keys of this fighter's health that entries other than blows may have read."""
    entry, health = entries[0], _health(draft)
    keys = {c.key for c in number_changes(_changes(entries)) if c.who == who and c.key in health}
    if isinstance(entry, Adjusted) and entry.who == who and entry.key in health:
        keys.add(entry.key)  # They may have kept their temporary hit points, as the higher.
    if draft.book.fighting and _is_long_rest(entry) and who in draft.state.characters:
        keys.update(health)
    return keys | {_STANDING} if keys - {TEMP.key} or who in entry.died else keys


def _is_long_rest(entry: Entry) -> bool:
    if isinstance(entry, DaysPassed):
        return entry.long_rests > 0
    return isinstance(entry, Rested) and entry.length == "long"


def _lands_the_same(draft: CampaignDraft, row: Row, who: str) -> bool:
    """Deal the row's blows to a spare copy of this fighter, and compare what they do."""
    heals, spare = isinstance(row.entry, Healed), Draft(draft.state, Dice())
    old = [blow for blow in blows_of(row) if blow.target == who and (blow.swing or blow.taken)]
    is_aside = isinstance(last := row.entries[-1], BlowsMended) and last.how == "aside"
    if is_aside and all(blow.scale == "none" for blow in old):
        return True
    new = land(spare, [meeting(draft.state, blow) for blow in old], heals)

    def outcome(blows: Iterable[Blow], moves: Iterable[Move]) -> object:
        effects = effects_of(blows, heals)
        points = [(e.hit_points, e.temporary, e.harm.was_down, e.harm.fell) for e in effects]
        own = [move for move in moves if move.who == who]
        marks = {(move.condition.words, move.amount) for move in own if move.condition}
        return points, marks, net_amounts(move for move in own if move.key in _health(draft))

    return outcome(new, spare.moved) == outcome(old, moves_in(row))


def _follow_rules(draft: CampaignDraft, entry: Entry, who: str, given_back: set[Condition]) -> None:
    """A later turn or condition may end what the correction gave back, or may now kill."""
    fights, spare = draft.book.fights, Draft(draft.state, Dice())
    row = draft.campaign.log.row(entry.id)
    if isinstance(entry, Marked) and who in entry.bearers and row and not row.struck:
        fights.on_mark(spare, who)
    elif any((c.path, c.after) == ("turns/current", who) for c in entry.changes):
        fights.on_turn(spare, who)
    if fights.is_out(spare.state.sheet(who)) != fights.is_out(draft.state.sheet(who)):
        raise _refusal(draft, who, entry.noun)
    for ended in (move.condition for move in spare.moved if move.amount < 0):
        if ended and ended in given_back:
            draft.unmark(who, ended.words)


def _refusal(draft: CampaignDraft, who: str, what: str) -> Refusal:
    return Refusal(
        f"That would change a later row for {draft.state.name(who)} too ({what}). "
        "Strike that one out first, and make it again afterwards."
    )
