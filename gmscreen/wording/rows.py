"""A row of the log, in words."""

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entries import Entry, Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import GM, State
from gmscreen.dice.faces import die_name
from gmscreen.games import (
    DEEDS,
    RULES,
    field_label,
    find_field,
    follow_up_kind,
    kind_of,
)
from gmscreen.play.handlers.rolls import is_group
from gmscreen.rules import rolling
from gmscreen.rules.chips import damage_taken
from gmscreen.text import counted, dotted, listed
from gmscreen.wording.amounts import amount_lines, amounts_by_holder, morning_lines
from gmscreen.wording.edits import rule_edits, sheet_edits

MARKS = {True: "✓", False: "✗", None: ""}


class Words(Struct, frozen=True):
    who: str = ""
    what: str = ""
    note: str = ""
    working: str = ""
    """The dice and the sum."""
    outcome: str = ""
    success: bool | None = None
    cost: str = ""
    remark: str = ""
    details: tuple[str, ...] = ()
    """A line for each character, where a row is about several."""

    @property
    def marked_outcome(self) -> str:
        return f"{MARKS[self.success]} {self.outcome}".strip()

    @property
    def title(self) -> str:
        return dotted(self.what, self.note)

    def sentence(self) -> str:
        head = f"{self.who}: {self.title}" if self.who else self.title
        # A roll without a target has its total for an outcome, which the working ends with.
        outcome = "" if self.working.split()[-1:] == [self.outcome] else self.outcome
        working = "" if self.details else self.working
        parts = (head, working, outcome, self.remark, self.cost, *self.details)
        ended = (".", "?", "!", "…")
        return " ".join(p if p.rstrip("\"”'’)").endswith(ended) else f"{p}." for p in parts if p)


def soaked(entry: Entry) -> int:
    return sum(die.face for thrown in entry.thrown for die in thrown.dice)


def roll_title(roll: Roll) -> str:
    """What the roll is for, with its bump."""
    what = RULES[roll.ask.rule].describe(roll)
    die = f" to {die_name(roll.dice[0].sides)}" if roll.dice else ""
    return f"{what}, {roll.ask.bump.title()} bump{die}" if roll.ask.bump else what


def roll_words(state: State, roll: Roll) -> Words:
    """One roller's part, without its cost."""
    rule = RULES[roll.ask.rule]
    if (said := rule.said(roll)) is not None:
        called = "Made it" if said else "Failed"
        labels = [follow_up_kind(roll.ask, taken.kind).label(taken) for taken in roll.helps]
        working = f"{', '.join((*labels, called))}, needs {rule.needs(roll)}"
    elif roll.total is None:
        working = ""
    else:
        working = rule.working(roll, [rule.term(taken) for taken in roll.helps if taken.points])
    return Words(
        state.name(roll.who),
        roll_title(roll),
        working=working,
        outcome=rule.outcome(roll),
        success=roll.success,
        remark=rule.remark(roll),
    )


def row_words(state: State, row: Row, waiting: bool = False) -> Words:
    """`state` gives the names; the numbers are the row's own.

    A group that is `waiting` for more of its rolls has no verdict yet.
    """
    if is_group(row.rolls):
        words = _group_words(state, row, waiting)
    elif row.rolls:
        cost = "; ".join(amount_lines(state, row.costs(), row.rolls[0].who, not row.is_fixed))
        words = replace(roll_words(state, row.rolls[0]), cost=cost)
    else:
        words = _event_words(state, row)
    return replace(words, note=row.note) if row.note else words


def _group_words(state: State, row: Row, waiting: bool) -> Words:
    costs = amounts_by_holder(state, row.costs(), not row.is_fixed)
    lines, marks = [], []
    for roll in row.rolls:
        own = roll_words(state, roll)
        lines.append(
            f"{own.who}: {dotted(own.working, own.marked_outcome, costs.get(roll.who, ''))}"
        )
        marks.append(f"{own.who} {MARKS[roll.success]}")
    tally = f"{sum(bool(roll.success) for roll in row.rolls)} of {len(row.rolls)}"
    passed, verdict = rolling.verdict(row.rolls), kind_of(row.rolls[0].ask).verdict
    outcome = f"{tally} made it"
    if waiting:
        outcome, passed = f"{tally} so far", None
    elif verdict:
        outcome = f"{verdict.success if passed else verdict.failure}, {tally}"
    what = RULES[row.rolls[0].ask.rule].describe(row.rolls[0])
    return Words("Party", what, "", ", ".join(marks), outcome, passed, details=tuple(lines))


def _event_words(state: State, row: Row) -> Words:
    entry = row.entry
    who = state.name(entry.who)
    lines = amount_lines(state, entry.changes, entry.who)
    cost = "; ".join(lines)
    chip = f"{entry.what.title()} chip"
    match entry.kind:
        case "note":
            return Words(what="Note")
        case "spend":
            return Words(who, f"Spends {_amount(state, entry.what, entry.amount)}", cost=cost)
        case "adjust":
            amount = _amount(state, entry.what, abs(entry.amount))
            return Words(who, f"{'Gains' if entry.amount > 0 else 'Loses'} {amount}", cost=cost)
        case "deed":
            return Words(who, DEEDS[entry.what].label, cost=cost)
        case "soak":
            faces = "".join(f" − {die.face}" for thrown in entry.thrown for die in thrown.dice)
            taken = f"{damage_taken(entry.amount, soaked(entry))} taken"
            return Words(
                who, f"Soak, {chip}", "", f"{entry.amount} damage{faces} soaked", taken, cost=cost
            )
        case "advance":
            return Words(who, f"Advancement, {chip}", cost=cost)
        case "chips":
            return Words(who, _chip_move(state, entry, counted(entry.amount, chip)), cost=cost)
        case "draw" if entry.who != GM:
            return Words(who, "Draws chips", cost=cost)
        case "sunrise" | "downtime":
            lines = morning_lines(state, entry)
        case "party":
            return _party_words(state, entry)
        case "rules":
            return Words(what="Change of rules", details=tuple(rule_edits(entry)))
        case "session" if any(later.kind == "join" for later in row.later):
            return Words(
                what="The session goes on", details=tuple(amount_lines(state, row.changes()))
            )
    return Words(what=_time_words(entry), details=tuple(lines))


def _amount(state: State, key: str, count: int) -> str:
    field = find_field(state, key)
    return field.amount(count) if field else f"{count} {field_label(state, key)}"


def _chip_move(state: State, entry: Entry, chips: str) -> str:
    gains = {c.who: (c.after or 0) > (c.before or 0) for c in number_changes(entry.changes)}
    takers = [who for who, gained in gains.items() if gained and who != entry.who]
    if takers:
        return f"Passes {chips} to {state.name(takers[0])}"
    return f"{'Is given' if gains.get(entry.who) else 'Gives up'} {chips}"


def _party_words(state: State, entry: Entry) -> Words:
    edits = sheet_edits(state, entry)
    if entry.who != GM or len(edits) == 1:
        who, words = next(iter(edits.items()), (entry.who, "sheet unchanged"))
        return Words(state.name(who), words[0].upper() + words[1:])
    lines = tuple(f"{state.name(who)}: {words}" for who, words in edits.items())
    return Words(what="The party's sheets", details=lines)


def _time_words(entry: Entry) -> str:
    dealt = sum(len(thrown.dice) for thrown in entry.thrown)
    deal = f": {counted(dealt, 'chip')} dealt" if dealt else ""
    match entry.kind:
        case "rest":
            return f"{entry.what.title()} rest"
        case "draw":
            return f"A draw, without a new day{deal}"
        case "sunrise":
            return f"Sunrise, day {entry.amount}{deal}"
        case "downtime":
            spans = ((entry.amount, "day"), (entry.rests, "long rest"))
            day = next((f", to day {c.after}" for c in entry.changes if c.path == "day"), "")
            return f"Time passes, {listed(counted(n, noun) for n, noun in spans if n)}{day}{deal}"
        case "session":
            return dotted("New session", entry.what)
    return "New adventure"
