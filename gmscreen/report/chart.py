"""Each character's Luck through a session. The log's rows, evenly spaced, are its clock."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.entries import AdventureBegan, Noted, Rested, Rolled, SessionBegan
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM, Numbers
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.records import Record
from gmscreen.refusal import Refusal
from gmscreen.report.cast import Member, actors, attendance
from gmscreen.rules.fields import Field
from gmscreen.rules.rolling import aim
from gmscreen.rules.rule_set import RuleSet


class Point(NamedTuple):
    step: int
    value: int


class Dot(NamedTuple):
    step: int
    value: int
    success: bool


class Pause(NamedTuple):
    step: int
    label: str
    new_day: bool


class Track(Struct, frozen=True):
    name: str
    points: tuple[Point, ...]
    """Where it starts, then each change."""
    dots: tuple[Dot, ...]
    """The rolls made under the Luck rule."""


class Chart(Struct, frozen=True):
    steps: int
    tracks: tuple[Track, ...]
    pauses: tuple[Pause, ...]
    first_time: str
    last_time: str
    label: str
    """What the number is called."""

    @property
    def heading(self) -> str:
        return f"{self.label} through the evening"

    @property
    def is_blank(self) -> bool:
        """Nothing moved, and no roll was made with any of it in hand."""
        return not any(t.points[1:] or (t.dots and t.points[0].value) for t in self.tracks)

    def course(self, track: Track) -> str:
        """A track in words, for where no picture can go: `13 → 12 (Long rest) → 13`."""
        pauses = [(pause.step, 0, f" ({pause.label})") for pause in self.pauses]
        changes = [(point.step, 1, f" → {point.value}") for point in track.points[1:]]
        return str(track.points[0].value) + "".join(w for *_, w in sorted(pauses + changes))


def chart_of(record: Record, cast: dict[str, Member], players: bool = False) -> Chart | None:
    state = record.closing if rulebook(record.closing).luck_rule else record.opening
    rule = rulebook(state).luck_rule
    if rule is None or rule.luck is None or (players and not rule.luck.open):
        return None
    rows = [row for row in record.rows if not row.struck and not isinstance(row.entry, Noted)]
    # Making the party's sheets comes before the evening, and gets none of its width.
    rows = rows[next((i for i, r in enumerate(rows) if not r.entry.is_edit), len(rows)) :]
    there = actors(record).union(attendance(record, cast)[0])
    holders = [
        _Holder(who, member.last.name, rule.luck, member.first.numbers, member.last.numbers)
        for who, member in cast.items()
        if who in there and (not member.last.npc or _rolled_under(rows, who, rule.name))
    ]
    if not holders:
        return None
    holders += [
        _Holder(GM, f"GM's {field.label}", field, record.opening.table, record.closing.table)
        for field in rule.fields
        if field.for_table and field.resource and (field.open or not players)
    ]
    shifts, is_marked = _shifts_by_row(record, holders), _marked_rolls(state, rule, rule.luck)
    tracks = tuple(_track(h, record, rows, shifts[h.who], is_marked) for h in holders)
    if not any(track.points[1:] for track in tracks):
        # Where the number never moves, a strip says something only by its rolls.
        tracks = tuple(track for track in tracks if track.dots) or tracks
    pauses = tuple(
        _pause(step, row.entry)
        for step, row in enumerate(rows, 1)
        if row.entry.passes_time and row.entry.closes_rolls()
    )
    played = (row.entry for row in rows if not isinstance(row.entry, SessionBegan))
    times = [f"{entry.time:%H:%M}" for entry in played] or [""]
    return Chart(len(rows) + 1, tracks, pauses, times[0], times[-1], rule.luck.label)


class _Holder(NamedTuple):
    who: str
    name: str
    field: Field
    first: Numbers
    last: Numbers


def _rolled_under(rows: list[Row], who: str, rule: str) -> bool:
    return any(roll.who == who and roll.request.rule == rule for row in rows for roll in row.rolls)


def _shifts_by_row(record: Record, holders: list[_Holder]) -> dict[str, Counter[int]]:
    """How far each row, with all that followed it, moved each holder's number."""
    known = {(h.who, h.field.key): h.field.value(h.first) for h in holders}
    shifts: dict[str, Counter[int]] = {holder.who: Counter() for holder in holders}
    for entry in record.entries:
        # In the players' copy, a roll may be the first to show what a secret left.
        rolls = entry.rolls if isinstance(entry, Rolled) else ()
        values = [(roll.who, key, value) for roll in rolls for key, value in roll.had]
        changed = [(who, key, after) for who, key, _, after in number_changes(entry.changes)]
        for who, key, value in (*values, *changed):
            if (who, key) in known and value is not None:
                shifts[who][entry.about or entry.id] += value - known[who, key]
                known[who, key] = value
    return shifts


def _track(
    holder: _Holder,
    record: Record,
    rows: list[Row],
    shifts: Counter[int],
    is_marked: Callable[[Roll], bool],
) -> Track:
    value = holder.field.value(holder.first)
    points, dots, step = [Point(0, value)], [], 0
    for row in record.rows:
        value += shifts[row.id]
        if step < len(rows) and row is rows[step]:
            step += 1
            if value != points[-1].value:
                points.append(Point(step, value))
            roll = row.roll_of(holder.who) if holder.who != GM else None
            if roll and roll.success is not None and is_marked(roll):
                dots.append(Dot(step, value, roll.success))
        elif step == 0:
            points[0] = Point(0, value)
    if (end := holder.field.value(holder.last)) != points[-1].value:
        points.append(Point(step + 1, end))
    return Track(holder.name, tuple(points), tuple(dots))


def _marked_rolls(state: State, rule: RuleSet, luck: Field) -> Callable[[Roll], bool]:
    """Luck that is rolled against has its own rolls marked; points have all the game's rolls."""
    request = rule.card.face[0].request if rule.card.face else None
    try:
        usual = (
            aim(rulebook(state), state, next(iter(state.party()), GM), request) if request else None
        )
    except Refusal:
        usual = None
    is_rolled = usual is not None and luck.key in dict(usual.had)
    return lambda roll: (
        roll.request.rule == rule.name and (luck.key in dict(roll.had) or not is_rolled)
    )


def _pause(step: int, entry: Entry) -> Pause:
    day = next((change.after for change in entry.changes if change.path == "day"), None)
    if day is not None:
        return Pause(step, f"Day {day}", True)
    if isinstance(entry, Rested):
        return Pause(step, f"{entry.length.title()} rest", False)
    return Pause(step, "Adventure" if isinstance(entry, AdventureBegan) else "Rests", False)
