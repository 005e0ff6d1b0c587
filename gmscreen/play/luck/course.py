"""This module works out the course that everyone's luck took, through a session or
any other span of play.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from gmscreen.campaign.changes import character_changed, number_changes
from gmscreen.campaign.entries import AdventureBegan, DaysPassed, Rested, Rolled
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.games.registry import rulebook
from gmscreen.play.cast import Member, cast_of
from gmscreen.play.luck.moves import moves_in
from gmscreen.play.records import Record
from gmscreen.rules import health
from gmscreen.rules.fields import Field

Number: TypeAlias = tuple[str, str]
"""A number is known by its holder's id and its key."""
Moment: TypeAlias = tuple[int, int]
"""A moment is a session's number with a row's id, or with `OPENING` or `CLOSING`."""
_Shifts: TypeAlias = dict[int, dict[Number, int]]
OPENING, CLOSING = 0, 2**31
MilestoneKind = Literal["short", "long", "adventure", "day", "session"]


class LuckStep(NamedTuple):
    """A step is what one row did to one number. A Luck roll is a step even if it moves nothing."""

    at: Moment
    value: int
    gained: int = 0
    spent: int = 0
    row: Row | None = None
    success: bool | None = None
    is_found: bool = False
    """The row's roll found the number at this value, and didn't move it there."""

    def counting(self, amount: int) -> "LuckStep":
        """Return the step with this much more gained, or spent if the amount is negative."""
        return self._replace(gained=self.gained + max(0, amount), spent=self.spent - min(0, amount))


class Milestone(NamedTuple):
    at: Moment
    kind: MilestoneKind
    label: str


class Balance(NamedTuple):
    start: int
    gained: int
    spent: int
    now: int

    @property
    def other(self) -> int:
        """Return what edits, expiry and bounds did, which is neither gained nor spent."""
        return self.now - self.start - self.gained + self.spent


class Course(NamedTuple):
    steps: dict[Number, list[LuckStep]]
    """The first step of each number is where it starts."""
    milestones: list[Milestone]
    begins: Moment

    def balance(self, who: str, key: str) -> Balance:
        steps = self.steps[who, key]
        gained, spent = sum(step.gained for step in steps), sum(step.spent for step in steps)
        return Balance(steps[0].value, gained, spent, steps[-1].value)

    def between(self, after: Moment, before: Moment) -> "Course":
        """Return the part that lies between two moments, without what happened at either."""
        steps = {}
        for number, whole in self.steps.items():
            start = next((step for step in reversed(whole) if step.at <= after), None)
            within = [step for step in whole if after < step.at < before]
            if start or within:
                steps[number] = [LuckStep(after, start.value), *within] if start else within
        stones = [stone for stone in self.milestones if after < stone.at < before]
        return Course(steps, stones, max(after, self.begins))


def joined(courses: Sequence[Course]) -> Course:
    """Return one course through several sessions, with the start of each later one marked."""
    whole = Course({}, [], courses[0].begins)
    for index, course in enumerate(courses):
        for number, (first, *rest) in course.steps.items():
            steps = whole.steps.setdefault(number, [])
            steps += rest if steps and steps[-1].value == first.value else [first, *rest]
        whole.milestones.extend(course.milestones[0 if index else 1 :])
    return whole


def luck_fields(record: Record) -> dict[str, Field]:
    """Return the numbers that are gained and spent in a session, but for wounds and dying."""
    in_use = (*rulebook(record.opening).fields, *rulebook(record.closing).fields)
    return {f.key: f for f in in_use if f.resource and not (f.tallied or f in health.FIELDS)}


def course_of(record: Record, cast: dict[str, Member] | None = None) -> Course:
    """Return a session's course, whose first milestone is the session's own start."""
    fields, opening = luck_fields(record), (record.number, OPENING)
    ends = {w: (m.first.numbers, m.last.numbers) for w, m in (cast or cast_of(record)).items()}
    ends[GM] = (record.opening.table, record.closing.table)
    steps = {
        (who, key): [LuckStep(opening, field.value(first))]
        for who, (first, _) in ends.items()
        for key, field in fields.items()
        if field.for_table == (who == GM)
    }
    milestones = [Milestone(opening, "session", f"Session {record.number}")]
    shifts, found = _shifts_by_row(record, {number: own[0].value for number, own in steps.items()})
    for row in record.rows:
        if row.entry.passes_time:
            milestones += _milestones(row.entry, (record.number, row.id))
        for number, shift in found.get(row.id, {}).items():
            value = steps[number][-1].value + shift
            steps[number].append(LuckStep((record.number, row.id), value, is_found=True))
        if row.rolls or row.id in shifts or row.entry.thrown:
            _add_steps(steps, (record.number, row.id), row, shifts.get(row.id, {}), fields)
    for (who, key), own in steps.items():
        if (end := fields[key].value(ends[who][1])) != own[-1].value:
            own.append(LuckStep((record.number, CLOSING), end))
        own[-1] = own[-1].counting(record.caught_up.get((who, key), 0))
        if jump := record.opened_by.get((who, key)):
            own[:1] = LuckStep(opening, own[0].value - jump), own[0].counting(jump)
    return Course(steps, milestones, opening)


def _shifts_by_row(record: Record, known: dict[Number, int]) -> tuple[_Shifts, _Shifts]:
    """Return how far each row moved each number, and how far from the expected its rolls found it.

    In the players' copy, a roll may be the first to show what a secret left.
    """
    shifts, found = (defaultdict[int, dict[Number, int]](Counter) for _ in range(2))
    new: set[str | None] = set()
    for entry in record.entries:
        rolls = entry.rolls if isinstance(entry, Rolled) else ()
        values: list[tuple[_Shifts, Number, int | None]] = [
            (found, (roll.who, key), value) for roll in rolls for key, value in roll.had
        ]
        if entry.is_edit:
            # Filling in a new sheet is part of where its numbers start.
            new |= {character_changed(c) for c in entry.changes if c.path.count("/") == 1}
        elif new:
            new = set()
        if entry.changes:
            changes = (c for c in number_changes(entry.changes) if c.who not in new)
            values += [(shifts, change[:2], change.after) for change in changes]
        for by_row, number, value in values:
            if value is not None and known.get(number, value) != value:
                by_row[entry.row_id][number] += value - known[number]
                known[number] = value
    return shifts, found


def _add_steps(
    steps: dict[Number, list[LuckStep]],
    at: Moment,
    row: Row,
    shifts: dict[Number, int],
    fields: dict[str, Field],
) -> None:
    moved: dict[Number, list[int]] = {number: [] for number in shifts}
    for move in moves_in(row, fields):
        moved.setdefault((move.who, move.key), []).append(move.amount)
    rolled = {
        (roll.who, key): roll.success
        for roll in (() if row.struck else row.rolls)
        for key, _ in roll.had
        if key in fields
    }
    for number in moved.keys() | rolled.keys():
        amounts, shift = moved.get(number, ()), shifts.get(number, 0)
        if (own := steps.get(number)) and (shift or amounts or number in rolled):
            gained = sum(amount for amount in amounts if amount > 0)
            spent = gained - sum(amounts)
            own.append(LuckStep(at, own[-1].value + shift, gained, spent, row, rolled.get(number)))


def _milestones(entry: Entry, at: Moment) -> Iterator[Milestone]:
    day = next((change.after for change in entry.changes if change.path == "day"), None)
    if isinstance(entry, Rested):
        yield Milestone(at, entry.length, f"{entry.length.title()} rest")
    elif isinstance(entry, AdventureBegan):
        yield Milestone(at, "adventure", "Adventure")
    elif isinstance(entry, DaysPassed) and entry.long_rests:
        yield Milestone(at, "long", "Long rests" if entry.long_rests > 1 else "Long rest")
    elif day is not None:
        yield Milestone(at, "day", f"Day {day}")
