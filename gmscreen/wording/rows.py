"""This module words a row of the log."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, assert_never

from msgspec.structs import replace

from gmscreen.campaign import entries as e
from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightEntry, Marked
from gmscreen.campaign.fights.rows import deaths_in, marks_in, moves_in
from gmscreen.campaign.fights.state import DEAD, Foe, is_called, stage_in
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Character, State
from gmscreen.play.fights.saves import in_party_order
from gmscreen.rules.clock import DAY, time_of_day
from gmscreen.text import capitalised, counted, dotted, listed, written
from gmscreen.wording.amounts import (
    amount_lines,
    amount_of,
    amounts,
    amounts_by_holder,
    dealt_words,
    field_label,
    morning_lines,
    with_gains_and_losses,
)
from gmscreen.wording.binder import table_words
from gmscreen.wording.edits import rule_edits, sheet_edits
from gmscreen.wording.fights.conditions import marking_news
from gmscreen.wording.fights.entries import fight_words
from gmscreen.wording.fights.fighters import group_label
from gmscreen.wording.fights.rolls import group_result, with_stabilising
from gmscreen.wording.rolls import roll_words
from gmscreen.wording.time import ended_words, span_words
from gmscreen.wording.words import MARKS, Words

Sheet = TypeVar("Sheet", Character, Foe)


def knowing_foes(state: State, entries: Iterable[Entry]) -> State:
    """Add the names that these entries have for foes, who may be gone or renamed since."""
    names = dict(foe for entry in entries for foe in entry.foes)
    if not names:
        return state
    return replace(
        state,
        former=state.former | names,
        foes={w: _called(foe, names.get(w)) for w, foe in state.foes.items()},
        characters={w: _called(sheet, names.get(w)) for w, sheet in state.characters.items()},
    )


def _called(sheet: Sheet, name: str | None) -> Sheet:
    return sheet if name in (None, sheet.name) else replace(sheet, name=name)


def row_words(state: State, row: Row, waiting: Sequence[str] = ()) -> Words:
    """Return a row's words, with the names from `state` and the row's own numbers.

    A group that is `waiting` for some of its rollers has no verdict yet.
    """
    state = knowing_foes(state, row.entries)
    if row.is_told_as_group(bool(waiting)):
        words = _group_words(state, row, waiting)
    elif row.rolls:
        cost = "; ".join(amount_lines(state, row.costs(), row.rolls[0].who))
        cost = cost if row.struck else with_gains_and_losses(state, row.rolls[0], cost)
        words = replace(_own_words(state, row, row.rolls[0]), cost=cost)
        words = with_stabilising(state, row, words)
    else:
        words = _event_words(state, row)
    marks = (mark for mark, _ in marks_in(row) if mark is not row.entry)
    # The players' copy of a blow has no moves. A roll's own moves say how it stands after a reroll.
    dead = () if row.rolls or _marks_dead(row.entry) else deaths_in(row)
    told = (
        words.remark,
        *marking_news(state, moves_in(row)),
        *(f"{state.name(who)} is dead." for who in dead),
        *(line for entry in (row.entry, *marks) for line in news(state, entry)),
    )
    remark = " ".join(filter(None, dict.fromkeys(told)))
    return replace(words, note=row.note, aside=row.aside, remark=remark)


def _own_words(state: State, row: Row, roll: Roll) -> Words:
    """Say so where the target rests on a number that mending an earlier row has since moved."""
    words, had = roll_words(state, roll), dict(roll.had)
    for who, key, before, _ in number_changes(row.entry.changes) if roll.under else ():
        if who == roll.who and had.get(key, before) != before:
            return replace(words, working=f"{words.working}, as {field_label(state, key)} was then")
    return words


def _marks_dead(entry: Entry) -> bool:
    return isinstance(entry, Marked) and is_called(entry.condition.words, DEAD)


def news(state: State, entry: Entry) -> Iterator[str]:
    """Tell which timers and conditions came to their end in this entry."""
    yield from (ended_words(state, ended) for ended in entry.ended)
    if entry.passes_time and any(one.bearer and stage_in(one.name) for one in entry.ended):
        yield "Any saves and damage that were still to come weren't rolled."


def counters_at_their_end(state: State, entry: Entry) -> Iterator[str]:
    """Tell which counters an entry filled or emptied. `state` is from after the entry."""
    for who, key, before, after in () if entry.is_edit else number_changes(entry.changes):
        if (counter := state.counters.get(key)) and before is not None:
            whose = counter.name if who == GM else f"{state.name(who)}'s {counter.name}"
            most = state.numbers(who).get(f"{key}.max", counter.high)
            # Its end is the bound that it doesn't start from.
            if after in (counter.low, most) and after != min(counter.start, most):
                yield f"{whose} {'has run out' if after == counter.low else 'is full'}."


def _group_words(state: State, row: Row, waiting: Sequence[str]) -> Words:
    costs = amounts_by_holder(state, row.costs())
    lines, marks, failed = [], [], []
    rolls = in_party_order(state, row.rolls)
    for roll in rolls:
        own = _own_words(state, row, roll)
        outcome = "" if own.is_bare_total and own.working == own.outcome else own.marked_outcome
        parts = dotted(own.working, outcome, costs.get(roll.who, ""))
        lines.append(f"{own.who}: {parts}")
        marks.append(f"{own.who} {MARKS[roll.success]}")
        failed += [own.who] if roll.success is False else []
    lines += [costs[GM]] if costs.get(GM) else []
    tally, passed = f"{row.successes()} of {len(row.rolls)}", row.verdict()
    outcome = f"{tally} made it{group_result(state, row)}"
    is_unjudged = all(roll.success is None for roll in row.rolls)
    totals = ", ".join(written(roll.total) for roll in rolls if roll.total is not None)
    if waiting:
        outcome, passed = f"{totals if is_unjudged and totals else tally} so far", None
    elif is_unjudged:
        outcome = totals
    elif isinstance(row.entry, e.Rolled) and (verdict := row.entry.verdict):
        outcome = f"{verdict.success if passed else verdict.failure}, {tally}"
    return Words(
        _rollers(state, row, waiting),
        row.rolls[0].title,
        working=", ".join(marks),
        brief=f"{MARKS[False]} {', '.join(failed)}" if failed else "",
        outcome=outcome,
        success=passed,
        details=tuple(lines),
    )


def _rollers(state: State, row: Row, waiting: Sequence[str]) -> str:
    names = dict(foe for entry in row.entries for foe in entry.foes)
    names |= {who: state.name(who) for who in waiting if who in state.foes}
    rollers = [*(roll.who for roll in in_party_order(state, row.rolls)), *waiting]
    foes = [(who, names[who]) for who in rollers if who in names]
    own = [who for who in rollers if who not in names]
    return group_label(state, own, foes, as_party=row.verdict() is not None)


def _event_words(state: State, row: Row) -> Words:
    entry = e.as_any_entry(row.entry)
    who, lines = state.name(entry.who), amount_lines(state, entry.changes, entry.who)
    cost = "; ".join(lines)
    if isinstance(entry, FightEntry):
        return fight_words(state, row, entry)
    match entry:
        case e.Noted():
            return Words(what=capitalised(entry.noun))
        case e.TimerStarted(name=name, seconds=seconds):
            return Words(what=f"{name} begins, for {span_words(seconds)}")
        case e.TableRolled():
            return table_words(row, entry)
        case e.Spent(key=key, amount=amount):
            return Words(who, f"Spends {amount_of(state, key, amount)}", cost=cost)
        case e.Adjusted(party=True):
            return replace(_award_words(state, entry), details=tuple(lines))
        case e.Adjusted(key=key, amount=amount):
            verb = "Gains" if amount > 0 else "Loses"
            what = f"{verb} {amount_of(state, key, abs(amount))}"
            return Words(who, what if entry.changes else f"{what}, and keeps the higher", cost=cost)
        case e.Passed():
            return Words(who, _passing(state, entry), cost=cost)
        case e.DeedDone(title=title):
            if dealt_words(state, entry):
                lines = morning_lines(state, entry)
                cost = "; ".join(lines).removeprefix(f"{who}: ").replace("drew", "Drew", 1)
            if entry.who != GM:
                return Words(who, title, cost=cost, details=tuple(_dice_lines(state, entry)))
            title = ": ".join(filter(None, (title, dealt_words(state, entry))))
            return Words(what=title, details=(*lines, *_dice_lines(state, entry)))
        case e.SheetsEdited():
            return _party_words(state, entry)
        case e.EditedByHand():
            sheets = (f"{state.name(w)}: {words}" for w, words in sheet_edits(state, entry).items())
            return Words(what="The file was edited", details=(*sheets, *rule_edits(state, entry)))
        case e.RulesChanged():
            return Words(what="Change of rules", details=tuple(rule_edits(state, entry)))
        case e.SessionBegan() if any(isinstance(later, e.SessionJoined) for later in row.later):
            since = amount_lines(state, row.changes())
            return Words(what="The session goes on", details=tuple(since))
        case (
            e.SessionBegan()
            | e.Rested()
            | e.SunRose()
            | e.AdventureBegan()
            | e.DaysPassed()
            | e.ClockMoved()
        ):
            title = ": ".join(filter(None, (_time_words(entry), dealt_words(state, entry))))
            details = (*morning_lines(state, entry), *_dice_lines(state, entry))
            return Words(what=title, details=details)
        case (
            e.Rolled()
            | e.FollowedUp()
            | e.Fixed()
            | e.Struck()
            | e.AsideWritten()
            | e.Hidden()
            | e.Revealed()
            | e.SessionRenamed()
            | e.SessionJoined()
            | e.SetUp()
            | e.PagesEdited()
        ):
            # A roll is worded from its dice, and the others begin no row of their own.
            return Words(what=capitalised(entry.noun))
    assert_never(entry)


def _award_words(state: State, entry: e.Adjusted) -> Words:
    """Name only those whose number moved: one who was full, or was left out, gained nothing."""
    got = {one.who: one.net for one in amounts(state, entry.changes) if one.key == entry.key}
    verb = "gains" if entry.amount > 0 else "loses"
    if len(got) == 1:
        ((who, net),) = got.items()
        return Words(state.name(who), f"{verb.title()} {amount_of(state, entry.key, abs(net))}")
    verb += " up to" if any(net != entry.amount for net in got.values()) else ""
    what = f"Each {verb} {amount_of(state, entry.key, abs(entry.amount))}"
    return Words(group_label(state, list(got)), what)


def _dice_lines(state: State, entry: Entry) -> Iterator[str]:
    for thrown in entry.thrown:
        if thrown.total is not None:
            faces = ", ".join(written(die.face) for die in thrown.dice) or written(thrown.total)
            yield f"{state.name(thrown.who)} rolled {faces}"


def _passing(state: State, entry: e.Passed) -> str:
    amount = amount_of(state, entry.key, entry.amount)
    if entry.giver == GM:
        return f"Is given {amount}"
    if entry.taker == GM:
        return f"Gives up {amount}"
    return f"Passes {amount} to {state.name(entry.taker)}"


def _party_words(state: State, entry: Entry) -> Words:
    edits = sheet_edits(state, entry)
    if entry.who != GM or len(edits) == 1:
        who, words = next(iter(edits.items()), (entry.who, "sheet unchanged"))
        return Words(state.name(who), capitalised(words))
    lines = tuple(f"{state.name(who)}: {words}" for who, words in edits.items())
    return Words(what="The party's sheets", details=lines)


def _time_words(
    entry: e.SessionBegan | e.Rested | e.SunRose | e.AdventureBegan | e.DaysPassed | e.ClockMoved,
) -> str:
    reached = {change.path: change.after for change in entry.changes}
    day = f"day {reached['day']}" if "day" in reached else ""
    time = time_of_day(reached["clock"]) if reached.get("clock") is not None else ""
    until = f", to {', '.join(filter(None, (day, time)))}" if day or time else ""
    match entry:
        case e.Rested(length=length):
            return f"{length.title()} rest{until}"
        case e.SunRose(day=number):
            return f"Sunrise, day {number}"
        case e.DaysPassed(days=days, long_rests=rests, seconds=seconds):
            span = span_words(days * DAY + seconds) if days or seconds else ""
            spans = filter(None, (span, counted(rests, "long rest") if rests else ""))
            return f"Time passes, {listed(spans)}{until}"
        case e.ClockMoved(seconds=seconds):
            return f"Time passes, {span_words(seconds)}{until}"
        case e.SessionBegan(title=title):
            return dotted("New session", title)
        case e.AdventureBegan():
            return "New adventure"
    assert_never(entry)
