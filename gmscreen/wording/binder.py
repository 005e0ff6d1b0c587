"""This module words tables and their results."""

from collections.abc import Sequence
from itertools import islice

from gmscreen.binder.drawn import Part
from gmscreen.binder.numbers import spelled
from gmscreen.binder.pages import BinderPage
from gmscreen.binder.search import Hit
from gmscreen.binder.tables import Table
from gmscreen.campaign.entries import TableRolled
from gmscreen.campaign.rows import Row
from gmscreen.rules.odds import percent
from gmscreen.text import counted, dotted, listed, signed, written
from gmscreen.wording.words import Words

_MOST_ROLLS_TOLD = 8
_MOST_PAGES_TOLD = 5
_MOST_TEXT_READ = 100_000
"""Counting the tables in more characters than this would hold the window up."""


def table_words(row: Row, entry: TableRolled) -> Words:
    drawn = row.drawn or entry
    whole = drawn.parts[0] if drawn.parts else Part(notation=drawn.notation, total=drawn.total)
    return Words(
        "GM",
        f"{drawn.table}: {result_words(drawn)}",
        working=working(whole),
        brief=_sum(whole),
    )


def result_words(drawn: TableRolled) -> str:
    return drawn.parts[0].logged if drawn.parts else drawn.result


def working(whole: Part) -> str:
    return dotted(_sum(whole), inner_working(whole))


def inner_working(whole: Part) -> str:
    """Return what was rolled within a result, such as `1d6+2 → 5 · Reaction, 2d6 → 7`."""
    rolled = (part for path, part in whole.walk() if path and part.notation)
    told = [
        ", ".join(filter(None, (part.column or part.table, _sum(part))))
        for part in islice(rolled, _MOST_ROLLS_TOLD + 1)
    ]
    return dotted(*told[:_MOST_ROLLS_TOLD], "…" if told[_MOST_ROLLS_TOLD:] else "")


def _sum(part: Part) -> str:
    if part.times.isdecimal():
        return counted(part.total, "row")
    fresh = ", fresh" if part.fresh else ""
    return f"{dice_with(part.notation, part.modifier)} → {written(part.total)}{fresh}"


def dice_with(dice: str, modifier: int) -> str:
    return dice + (signed(modifier) if modifier else "")


def part_name(part: Part) -> str:
    return part.notation if part.kind == "dice" else part.column if part.labelled else part.table


def table_summary(table: Table) -> str:
    gaps = f"no row for {spelled(table.gaps)}" if table.gaps else ""
    return dotted(table.name, table.dice, counted(table.row_count, "row"), gaps)


def hit_title(hit: Hit) -> str:
    """Return `Hold Person · Spells` for a name, and `Spells · Hold Person` for a mention."""
    names = (hit.heading, hit.page.title) if hit.is_name else (hit.page.title, hit.heading)
    return dotted(*dict.fromkeys(names))


def unused_die_words(table: Table) -> str:
    return f"No numbers for a {table.unused_die} were read, so each row is as likely."


def row_chance(table: Table, place: int) -> str:
    numbers, chance = table.rows[place].numbers, table.chance(place)
    if not numbers or chance is None:
        return ""
    if not chance:
        return f"{spelled(numbers)} on {table.dice}: only with a modifier"
    return f"{spelled(numbers)} on {table.dice}: {percent(chance)}"


def added_words(pages: Sequence[BinderPage], pictures: int = 0) -> str:
    is_a_book = len(pages) > 1 and sum(len(page.text) for page in pages) > _MOST_TEXT_READ
    if is_a_book or len(pages) > _MOST_PAGES_TOLD:
        return f"Added {len(pages):,} pages to the binder."
    tables = [table for page in pages for table in page.document.random_tables]
    faults = [f"{t.name} has no row for {spelled(t.gaps)}." for t in tables if t.gaps]
    faults += [f"{t.name}: {unused_die_words(t)}" for t in tables if t.unused_die]
    counts = {"random table": len(tables), "monster": sum(len(page.monsters) for page in pages)}
    counts["picture"] = pictures
    holding = listed(counted(n, noun) for noun, n in counts.items() if n) or "no random table"
    added = f"Added {listed(page.title for page in pages)} to the binder, with {holding}."
    return " ".join((added, *faults[:_MOST_PAGES_TOLD]))
