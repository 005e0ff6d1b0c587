"""From a file or pasted cells to tables, each with its header found."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from gmscreen.campaign.state import State
from gmscreen.games import luck_rule, settable_fields
from gmscreen.refusal import Refusal
from gmscreen.storage import campaign_file
from gmscreen.storage.atomic import cause
from gmscreen.storage.party.columns import NAME, Vocabulary
from gmscreen.storage.party.export import party_rows
from gmscreen.storage.party.table import Row, Table, shortened
from gmscreen.storage.party.workbooks import SIGNATURES, read_workbook
from gmscreen.text import listed

MAX_TEXT_BYTES = 1_000_000
MAX_WORKBOOK_BYTES = 20_000_000
MAX_ROWS = 1_000
MAX_COLUMNS = 256
_HEADER_WITHIN = 30
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SEPARATORS = "\t,;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n)', re.IGNORECASE)
_CAMPAIGN_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
# The line under a header, or the fence round a table, in notes kept as Markdown.
_RULING = re.compile(r"[-=:| ]*|```\w*")
_INVISIBLE = re.compile(r"^[\s\ufeff\u200b\x1a]+")


def read_file(path: Path, state: State) -> list[Table]:
    """One table for each sheet that holds anything, the likeliest first."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_WORKBOOK_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} can't be read: {cause(error)}.") from error
    if _CAMPAIGN_START.match(data):
        return [_campaign_table(path, state)]
    if data.startswith(SIGNATURES):
        _check_length(len(data), MAX_WORKBOOK_BYTES, "A workbook")
        return _workbook_tables(data, Vocabulary(state))
    _check_length(len(data), MAX_TEXT_BYTES, "A party file")
    from charset_normalizer import from_bytes

    # Invented names look like noise to the library, so its ranking by language isn't used.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal(
            f"{path.name} is neither a spreadsheet nor text in UTF-8, UTF-16 or Windows-1252."
        )
    return read_text(str(text), state)


def read_text(text: str, state: State) -> list[Table]:
    _check_length(len(text), MAX_TEXT_BYTES, "A party's text")
    text = text.lstrip("\ufeff")
    vocabulary, separators = Vocabulary(state), _SEPARATORS
    if stated := _SEPARATOR_LINE.match(text):
        # A spreadsheet doesn't show this line, so it isn't counted as a row.
        text, separators = text[stated.end() :], stated[1]

    def fit(separator: str) -> tuple[int, ...]:
        try:
            rows = list(islice(_filled(_split(text, separator, False)), _HEADER_WITHIN))
        except csv.Error:
            return ()
        best = max((_header_score(row, vocabulary) for row in rows), default=())
        return (*best, -max((len(row.cells) for row in rows), default=0))

    separator = max(separators, key=fit)
    try:
        return [_table(_split(text, separator, True), vocabulary)]
    except csv.Error:
        raise Refusal("A cell is far too long: look for a quotation mark left open.") from None


def _split(text: str, separator: str, checked: bool) -> Iterable[list[str]]:
    # A last line of its own shows whether a quotation mark has swallowed the rest of the file.
    lines = io.StringIO(f"{text}\n\n", newline="")
    row: list[str] = []
    count = 0
    for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
        count += 1
        yield row
    if checked and row:
        raise Refusal(f"Row {count}: a quotation mark is opened and never closed.")


def _workbook_tables(data: bytes, vocabulary: Vocabulary) -> list[Table]:
    tables, problems = [], []
    for name, grid in read_workbook(data).items():
        try:
            tables.append(replace(_table(grid, vocabulary), sheet=name))
        except Refusal as refusal:
            problems.append((not any(map(any, grid)), name, str(refusal)))
    if not tables:
        raise Refusal(min(problems)[2] if problems else "That workbook has no sheet to read.")
    tables.sort(key=lambda t: (bool(t.rows), _header_score(t.header, vocabulary)[:2]), reverse=True)
    names = [table.sheet for table in tables] + [name for empty, name, _ in problems if not empty]
    for index, table in enumerate(tables if len(names) > 1 else ()):
        others = listed((f"“{shortened(name)}”" for name in names if name != table.sheet), "or")
        note = f"Read the sheet “{shortened(table.sheet)}”, not {others}."
        tables[index] = replace(table, notes=(note,))
    return tables


def _campaign_table(path: Path, state: State) -> Table:
    """The other campaign's party, as it would export under this campaign's rules."""
    theirs = campaign_file.read(path).state
    notes = []
    if (rule := luck_rule(state.settings)) and rule != luck_rule(theirs.settings):
        notes.append(f"That campaign doesn't use {rule.title}, so its Luck isn't carried over.")
    theirs, sheets = replace(theirs, settings=state.settings), {}
    fields = settable_fields(theirs)
    for who, sheet in theirs.characters.items():
        numbers = dict(sheet.numbers)
        for field in fields:
            low, high = field.limits(numbers, state.settings.house)
            if field.key in numbers and not low <= numbers[field.key] <= high:
                value = numbers.pop(field.key)
                notes.append(f"Left out {sheet.name}'s {field.label} of {value}: not a value here.")
        sheets[who] = replace(sheet, numbers=numbers)
    table = _table(party_rows(replace(theirs, characters=sheets)), Vocabulary(state))
    return replace(table, notes=tuple(notes))


def _table(grid: Iterable[Sequence[str]], vocabulary: Vocabulary) -> Table:
    rows = list(islice(_filled(grid), MAX_ROWS + 1))
    if not rows:
        raise Refusal("There is nothing to import: every cell is empty.")
    if len(rows) > MAX_ROWS:
        raise Refusal(f"A party file can have {MAX_ROWS:,} filled rows at most.")
    width = max(len(row.cells) for row in rows)
    if width > MAX_COLUMNS:
        raise Refusal(f"A party file can have {MAX_COLUMNS} columns at most, not {width:,}.")
    header = max(rows[:_HEADER_WITHIN], key=lambda row: _header_score(row, vocabulary))
    if not _header_score(header, vocabulary)[1]:
        header = next((row for row in rows if len(row.cells) > 1), rows[0])
    at = rows.index(header)
    even = tuple(Row(row.number, row.cells + ("",) * (width - len(row.cells))) for row in rows)
    return Table(even[at], even[at + 1 :], above=even[:at])


def _filled(grid: Iterable[Sequence[str]]) -> Iterable[Row]:
    for number, raw in enumerate(grid, 1):
        cells = [_trimmed(cell) for cell in raw] if any(raw) else []
        while cells and not cells[-1]:
            cells.pop()
        if cells and not all(map(_RULING.fullmatch, cells)):
            yield Row(number, tuple(cells))


def _trimmed(cell: str) -> str:
    return _INVISIBLE.sub("", _INVISIBLE.sub("", cell)[::-1])[::-1]


def _header_score(row: Row, vocabulary: Vocabulary) -> tuple[bool, int, int]:
    """Higher for a row that is likelier to be the header."""
    matches = filter(None, map(vocabulary.match, row.cells[:MAX_COLUMNS]))
    meanings = {match.meaning for match in matches}
    filled = sum(map(bool, row.cells))
    return NAME in meanings and (filled > 1 or len(meanings) > 1), len(meanings), filled


def _check_length(length: int, limit: int, what: str) -> None:
    if length > limit:
        raise Refusal(f"{what} can be {limit // 10**6} MB at most.")
