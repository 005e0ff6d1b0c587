"""This module reads Foundry VTT's tables and journal entries.

Packs mix versions, so each is known by its fields.
"""

import re
from typing import TypeVar

import msgspec
from msgspec import Struct

from gmscreen.binder.die_names import DICE
from gmscreen.binder.writing import literal, pipe_table
from gmscreen.refusal import Refusal
from gmscreen.text import MAX_NAME

T = TypeVar("T")
_NO_END = 99_999
_REFERENCE = re.compile(r"[@&][A-Za-z]+\[([^\[\]]*)\](?:\{([^{}]*)\})?")


class _Result(Struct):
    range: tuple[int | None, ...] = ()
    weight: int | None = None
    type: int | str | None = 0
    text: str | int | None = None
    name: str | int | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = msgspec.field(default=None, name="documentCollection")
    document_uuid: str | None = msgspec.field(default=None, name="documentUuid")


class _RollTable(Struct):
    name: str
    results: list[_Result]
    formula: str | None = None
    description: str | None = None
    replacement: bool = True


class _PageText(Struct):
    content: str | None = None


class _JournalPage(Struct):
    name: str = ""
    text: _PageText | None = None
    sort: float = 0


class _Journal(Struct):
    """Before version 10 an entry had its own content, and since then it has pages."""

    name: str
    content: str | None = None
    pages: list[_JournalPage] = []


def table(record: dict[str, object]) -> str:
    if not isinstance(record.get("results"), list) or not {"name", "formula"} & set(record):
        return ""
    return _table(_checked(record | {"name": record.get("name") or "Table"}, _RollTable))


def journal(record: dict[str, object]) -> str:
    has_text = isinstance(record.get("pages"), list) or isinstance(record.get("content"), str)
    if not has_text or "name" not in record:
        return ""
    entry = _checked(record, _Journal)
    parts = [_markdown(entry.content)]
    for page in sorted(entry.pages, key=lambda page: page.sort):
        if text := _markdown(page.text.content if page.text else ""):
            parts += [_heading(page.name, 2) if page.name != entry.name else "", text]
    return "\n\n".join(filter(None, (_heading(entry.name), *parts))) if any(parts) else ""


def is_folder(record: dict[str, object]) -> bool:
    """A pack keeps its folders among its documents."""
    return "sorting" in record or record.get("name") == "#[CF_tempEntity]"


def latest_versions(records: list[dict[str, object]]) -> list[dict[str, object]]:
    """A .db pack is only ever added to: a later line replaces or deletes one with the same id."""
    by_id = {str(record.get("_id") or place): record for place, record in enumerate(records)}
    return [one for one in by_id.values() if not {"$$deleted", "$$indexCreated"} & set(one)]


def _checked(record: dict[str, object], kind: type[T]) -> T:
    try:
        return msgspec.convert(record, kind, strict=False)
    except msgspec.ValidationError as error:
        name = " ".join(str(record["name"])[:MAX_NAME].split())
        raise Refusal(f"“{name}” isn't as Foundry exports it ({error}).") from None


def _heading(name: str, level: int = 1) -> str:
    return f"{'#' * level} {literal(' '.join(name.split()))}"


def _table(table: _RollTable) -> str:
    if not table.results:
        raise Refusal(f"The table “{table.name}” has no results.")
    rows, last = [], 0
    for result in table.results:
        ends = [end for end in result.range if end is not None]
        low, last = (min(ends), max(ends)) if ends else (last + 1, last + (result.weight or 1))
        rows.append((low, [_numbers(low, last), _words(result, table)]))
    rows.sort(key=lambda row: row[0])
    grid = pipe_table([[_formula(table), "Result"], *(cells for _, cells in rows)])
    # A numbered list of instructions would be taken for the page's table.
    about = re.sub(r"(?m)^[0-9]+\. ", "- ", _markdown(table.description))
    heading = _heading(table.name) + ("" if table.replacement else " (no repeats)")
    return "\n\n".join(filter(None, (heading, about, grid)))


def _numbers(low: int, high: int) -> str:
    if high >= _NO_END:
        return f"{low}+"
    return str(low) if low == high else f"{low} to {high}"


def _formula(table: _RollTable) -> str:
    """What an actor would add, such as `+ @level`, is left to the GM's modifier."""
    formula = re.sub(r"[-+]@[\w.]+", "", "".join((table.formula or "").split()))
    formula = re.sub(r"\((\w+(?:\*[0-9]+)?)\)", r"\1", formula)
    if formula and not re.fullmatch(DICE, formula):
        raise Refusal(f"“{table.name}” is rolled with {table.formula}, which isn't plain dice.")
    return formula or "Roll"


def _words(result: _Result, table: _RollTable) -> str:
    name = _markdown(str(result.name or result.text or ""), for_a_cell=True)
    description = _markdown(result.description, for_a_cell=True)
    if result.type not in (None, 0, "0", "text") and name and not _is_a_thing(result, table):
        name = f"[[{re.sub(r'[][|#^]', ' ', name)}]]"
    if re.match(rf"{re.escape(name.strip('*'))}(?!\w)", description.strip("*")):
        return description
    return ": ".join(filter(None, (name, description)))


def _is_a_thing(result: _Result, table: _RollTable) -> bool:
    """The monster Goblin, in the table Goblin, is no link to that table."""
    kept_in = result.document_uuid or result.document_collection or result.collection or "table"
    return (result.name or result.text) == table.name and "table" not in kept_in.lower()


def _markdown(html: str | None, for_a_cell: bool = False) -> str:
    """Its pictures are left out, since they are files within Foundry's own folders."""
    text = _REFERENCE.sub(lambda found: found[2] or found[1].rpartition(".")[2], html or "")
    if not re.search("[<&%]", text):
        return " ".join(text.split())
    from gmscreen.importing.binder.html import as_markdown

    return as_markdown(text, with_pictures=False, for_a_cell=for_a_cell)
