"""This module rolls on a table, and on whatever its result holds, in reading order."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.binder.die_names import DICE, totals
from gmscreen.binder.drawn import Part, Path
from gmscreen.binder.index import Binder, Found
from gmscreen.binder.limits import MAX_DEPTH, MAX_DRAWS, MAX_RESULT
from gmscreen.binder.naming import simplified
from gmscreen.binder.spans import CodeSpan, DiceSpan, Link, Secret, Spans, TextSpan, one_line
from gmscreen.binder.tables import Table
from gmscreen.binder.verdicts import is_a_verdict, with_secret_verdicts
from gmscreen.dice import notation
from gmscreen.refusal import Refusal
from gmscreen.text import listed, written

Throw = Callable[[str], tuple[tuple[int, ...], int]]
"""Rolls some dice, and gives their faces and their total."""
History = Callable[[Found], Counter[int]]
"""A history gives how often each row of a table has come up before, by the row's mark."""
_IN_STAT_LINE = re.compile(r"\b(?:AC|HD|THAC0|ATK):? ?[0-9](?:[^.()]|\([^()]*\))*(?:\([^()]*)?$")
_A_COUNT = re.compile(r" ?(?!damage|dmg|or |plus |each|if )[a-z]{2}")


def _no_history(_: Found) -> Counter[int]:
    return Counter()


def roll_table(
    binder: Binder,
    found: Found,
    throw: Throw,
    modifier: int = 0,
    column: str = "",
    fresh: bool = False,
    history: History = _no_history,
    is_last_face: Callable[[], bool] = lambda: False,
) -> Part:
    """With `fresh`, or on a table without repeats, it gives a row that hasn't come up before."""
    return _Draw(binder, throw, history, is_last_face).table(found, modifier, column, fresh)


def roll_several(
    binder: Binder, found: Found, throw: Throw, times: str, column: str, history: History
) -> Part:
    """Draw as many rows as `times` says, which is a number or dice."""
    draw = _Draw(binder, throw, history)
    count = draw.count(times)
    parts = tuple(draw.several(found, count.total, column))
    where = {"table": found.table.name, "page": found.page.key, "column": column}
    return replace(count, kind="table", times=times, parts=parts, **where)


def roll_again(
    binder: Binder, whole: Part, path: Path, throw: Throw, history: History = _no_history
) -> Part:
    """Return the same result but for one part, which is rolled again."""
    if path:
        parts = list(whole.parts)
        if not 0 <= path[0] < len(parts):
            raise Refusal("The result has no such part.")
        parts[path[0]] = roll_again(binder, parts[path[0]], path[1:], throw, history)
        return replace(whole, parts=tuple(parts))
    draw = _Draw(binder, throw, history)
    if whole.kind == "dice":
        return draw.dice(whole.notation)
    if whole.kind not in ("table", "cell"):
        raise Refusal("That part of the result wasn't rolled.")
    found = binder.table_at(whole.page, whole.table)
    again = draw.table(found, whole.modifier, whole.column)
    return replace(again, labelled=whole.labelled)


def column_named(table: Table, typed: str) -> str | None:
    wanted = simplified(typed)
    names = [name for name in table.columns if name and wanted]
    whole = [name for name in names if simplified(name) == wanted]
    begun = whole[:1] or [name for name in names if f" {wanted}" in f" {simplified(name)}"]
    if len(begun) > 1:
        raise Refusal(f"“{typed}” could be the column {listed(begun, 'or')}.")
    return begun[0] if begun else None


class _Draw(Struct):
    binder: Binder
    throw: Throw
    history: History
    is_last_face: Callable[[], bool] = lambda: False
    """This says whether the faces were typed ahead, and only one of them is left."""
    drawn_before: dict[Table, Counter[int]] = {}
    """It counts the rows of this result too."""
    depth: int = 0
    draws: int = 0
    length: int = 0
    ending: set[Table] = set()
    """Tables known to have a way out."""

    def table(self, found: Found, modifier: int = 0, column: str = "", fresh: bool = False) -> Part:
        table = found.table
        if column and column not in table.columns:
            raise Refusal(f"{table.name} has no column called “{column}”.")
        if not self.can_end(found):
            raise Refusal(f"{table.name} refers to itself in every row, so it would never end.")
        if self.depth == MAX_DEPTH:
            raise Refusal(f"{table.name} refers to tables more than {MAX_DEPTH} deep.")
        drawn = self.crossed_out(found) if fresh or table.draws_fresh else None
        if drawn is not None and not _fresh_totals(table, drawn):
            raise Refusal(f"Every row of {table.name} has been drawn.")
        dice = self.dice(table.dice)
        number = _number(table, dice.total, modifier)
        if drawn is not None:
            number = _next_fresh(table, number, drawn)
        rows = table.rows_at(number)
        self.drawn_before.get(table, Counter()).update(table.marks[row] for row in rows)
        self.depth += 1
        parts = [part for row in rows for part in (Part(text="; "), *self.row(found, row, column))]
        self.depth -= 1
        if table.is_secret and parts:
            parts[1:] = [Part("secret", parts=tuple(parts[1:]))]
        return replace(
            dice,
            kind="table",
            total=dice.total + modifier,
            modifier=modifier,
            table=table.name,
            page=found.page.key,
            column=column,
            fresh=drawn is not None,
            rows=tuple(table.marks[row] for row in rows),
            parts=tuple(parts[1:]) or (Part(text=_nothing(table, number, bool(rows))),),
        )

    def crossed_out(self, found: Found) -> Collection[int]:
        """Return the marks of the rows to pass over. A table without repeats starts again once
        every row has come up, as a deck is shuffled."""
        table = found.table
        if table not in self.drawn_before:
            self.drawn_before[table] = self.history(found)
        counts = self.drawn_before[table]
        within_reach = (table.marks[row] for rows in table.rows_by_total.values() for row in rows)
        rounds = min((counts[mark] for mark in within_reach), default=0) if table.draws_fresh else 0
        return {mark for mark, count in counts.items() if count > rounds}

    def row(self, found: Found, row: int, column: str) -> list[Part]:
        table = found.table
        cells = list(zip(table.columns, table.rows[row].cells, strict=True))
        if column or len(cells) == 1:
            cell = cells[table.columns.index(column) if column else 0][1]
            return self.cell(found, with_secret_verdicts(cell))
        parts: list[Part] = []
        for name, cell in cells:
            if one_line(cell).strip("-–—"):
                inner = tuple(self.cell(found, with_secret_verdicts(cell)))
                where = Part("cell", table=table.name, page=found.page.key, column=name)
                own = [replace(where, labelled=True, parts=inner)] if name else inner
                if is_a_verdict(name, cell):
                    parts += [Part(text=" "), Part("secret", parts=tuple(own))]
                else:
                    is_first = all(p.kind == "secret" or not p.result.strip() for p in parts)
                    parts += [Part(text=" " if is_first else " · "), *own]
        return parts[1:]

    def cell(self, found: Found, spans: Spans) -> list[Part]:
        parts: list[Part] = []
        for part in self.pieces(found, spans):
            self.length += len(part.text)
            if parts and part.kind == parts[-1].kind == "words":
                part = Part(text=parts.pop().text + part.text)
            parts.append(part)
        if self.length > MAX_RESULT:
            raise Refusal(f"A table's result can have {MAX_RESULT:,} characters at most.")
        return parts

    def pieces(self, found: Found, spans: Spans) -> Iterator[Part]:
        spans = _without_averages(spans) if one_line(spans) else ()
        for place, span in enumerate(spans):
            if isinstance(span, Secret):
                yield Part("secret", parts=tuple(self.cell(found, span.spans)))
            elif isinstance(span, DiceSpan) and _is_a_statistic(spans, place):
                yield Part(text=span.text)
            elif isinstance(span, DiceSpan) and _is_a_number(span):
                before, after = _words_around(span)
                yield from [Part(text=before)] if before else []
                yield self.dice(span.notation)
                yield from [Part(text=after)] if after else []
            elif isinstance(span, Link) and (inner := self.binder.linked_table(span, found.page)):
                column = column_named(inner.table, span.column) or ""
                # One face can't be both how many rows to draw and a row, so it is one row's.
                is_one = not span.times.isdecimal() and self.is_last_face()
                times = 1 if is_one else self.count(span.times).total
                yield from self.several(inner, times, column)
            elif isinstance(span, CodeSpan) or (
                isinstance(span, DiceSpan) and " " in span.notation
            ):
                yield Part("line", span.text)
            else:
                yield Part(text=span.text.replace("\n", " "))

    def count(self, times: str) -> Part:
        return Part(notation=times, total=int(times)) if times.isdecimal() else self.dice(times)

    def several(self, found: Found, count: int, column: str) -> Iterator[Part]:
        for place in range(count):
            yield from [Part(text=", ")] if place else []
            yield self.table(found, column=column)

    def dice(self, text: str) -> Part:
        self.draws += 1
        if self.draws > MAX_DRAWS:
            raise Refusal(f"One result can take {MAX_DRAWS} rolls at most, and this needs more.")
        faces, total = self.throw(text)
        return Part("dice", notation=text, faces=faces, total=total)

    def can_end(self, start: Found) -> bool:
        """Return whether some run of faces gets out of it. A row may say `roll twice more`."""
        leads_to: dict[Table, list[set[Table]]] = {}
        waiting = [start]
        while waiting and len(leads_to) <= MAX_DRAWS:
            page, table = waiting.pop()
            if table in leads_to or table in self.ending:
                continue
            rows = [row for row in table.rows if row.numbers]
            links = [[s for cell in r.cells for s in cell if isinstance(s, Link)] for r in rows]
            if not all(links):
                self.ending.add(table)
                continue
            inner = [[self.binder.linked_table(link, page) for link in own] for own in links]
            leads_to[table] = [{found.table for found in own if found} for own in inner]
            waiting += [found for own in inner for found in own if found]
        self.ending.update(found.table for found in waiting if found.table not in leads_to)
        while ended := [
            table
            for table, rows in leads_to.items()
            if table not in self.ending and any(row <= self.ending for row in rows)
        ]:
            self.ending.update(ended)
        return start.table in self.ending


def _is_a_number(roll: DiceSpan) -> bool:
    """A roll against a target is a test for someone to make, and one that won't read is words."""
    try:
        return notation.parse(roll.notation).target is None
    except Refusal:
        return False


def _is_a_statistic(spans: Spans, place: int) -> bool:
    """In `1d4 orcs, HD 1, AC 6, 1d6` the last die is their damage, and not to be rolled yet."""
    before = "".join(span.text for span in spans[max(0, place - 12) : place])[-200:]
    after = "".join(span.text for span in spans[place + 1 : place + 2])
    return bool(_IN_STAT_LINE.search(before)) and not _A_COUNT.match(after)


def _words_around(roll: DiceSpan) -> tuple[str, str]:
    """Return what stands before and after the total, for a roll with a label such as `1d4 rounds`.
    A label that names no dice is kept whole, with the total in brackets after it."""
    if roll.text == roll.notation:
        return "", ""
    if dice := re.search(DICE, roll.text):
        return roll.text[: dice.start()], roll.text[dice.end() :]
    return f"{roll.text} (", ")"


def _without_averages(spans: Spans) -> Spans:
    """Books print `4d6 (14)` and `14 (4d6)`. Once it is rolled, the average is a second amount."""
    kept = list(spans)
    for place, span in enumerate(spans):
        before, after = ("".join(s.text for s in kept[n : n + 1]) for n in (place - 1, place + 1))
        if not isinstance(span, DiceSpan) or not after.startswith((" (", ")")):
            continue
        possible = totals(span.notation) or [0]
        average = f"{(possible[0] + possible[-1]) // 2:,}"
        if after.startswith(f" ({average})"):
            kept[place + 1] = TextSpan(after.partition(")")[2])
        elif after.startswith(")") and f" {before}".endswith(f" {average} ("):
            kept[place - 1] = TextSpan(before.removesuffix(f"{average} ("))
            kept[place + 1] = TextSpan(after[1:])
    return tuple(kept)


def _number(table: Table, total: int, modifier: int) -> int:
    """Return the number to look up. A modifier stops at the ends, and skips the gaps of d66."""
    if not modifier and not any(sign in table.dice for sign in "+-"):
        return table.number_for(total)
    low, high = table.ends
    number = max(low, min(high, table.number_for(total) + modifier))
    if table.dice in ("d66", "d666") and not table.rows_at(number):
        step = 1 if modifier > 0 else -1
        while number not in table.rows_by_total and abs(number) < 666:
            number += step
    return number


def _fresh_totals(table: Table, drawn: Collection[int]) -> list[int]:
    numbers = map(table.number_for, table.rows_by_total)
    pairs = zip(numbers, table.rows_by_total.values(), strict=True)
    return sorted(n for n, rows in pairs if any(table.marks[row] not in drawn for row in rows))


def _next_fresh(table: Table, number: int, drawn: Collection[int]) -> int:
    """Find the next row that hasn't come up, as a GM with a pencil skips those crossed out."""
    if any(table.marks[row] not in drawn for row in table.rows_at(number)):
        return number
    fresh = _fresh_totals(table, drawn)
    return next((later for later in fresh if later > number), fresh[0])


def _nothing(table: Table, number: int, has_row: bool) -> str:
    if has_row:
        return f"Row {written(number)} is empty"
    return f"No row for {written(number)}: a gap in {table.name}"
