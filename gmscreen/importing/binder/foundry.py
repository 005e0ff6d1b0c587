"""A table exported from Foundry VTT, as a page. Packs mix versions, so it goes by the fields."""

import re

import msgspec
from msgspec import Struct

from gmscreen.binder.die_names import DICE
from gmscreen.binder.from_html import as_markdown
from gmscreen.binder.writing import literal, pipe_table
from gmscreen.refusal import Refusal

_NO_END = 99_999
_REFERENCE = re.compile(r"[@&][A-Za-z]+\[([^\[\]]*)\](?:\{([^{}]*)\})?")


class _Result(Struct):
    range: tuple[int | None, ...] = ()
    weight: int | None = None
    type: int | str = 0
    text: str | None = None
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = msgspec.field(default=None, name="documentCollection")
    document_uuid: str | None = msgspec.field(default=None, name="documentUuid")


class _Table(Struct):
    name: str
    results: list[_Result]
    formula: str | None = None
    description: str | None = None


def foundry_page(text: str) -> str:
    try:
        read = msgspec.json.decode(text, type=_Table | list[_Table], strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise Refusal(f"It is JSON, but not a table exported from Foundry ({error}).") from None
    except msgspec.DecodeError as error:
        raise Refusal(f"It is damaged or cut short ({error}).") from None
    return "\n\n".join(map(_table, read if isinstance(read, list) else [read]))


def _table(table: _Table) -> str:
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
    name = literal(" ".join(table.name.split()))
    return "\n\n".join(filter(None, (f"# {name}", about, grid)))


def _numbers(low: int, high: int) -> str:
    if high >= _NO_END:
        return f"{low}+"
    return str(low) if low == high else f"{low} to {high}"


def _formula(table: _Table) -> str:
    """What an actor would add, such as `+ @level`, is left to the GM's modifier."""
    formula = re.sub(r"[-+]@[\w.]+", "", "".join((table.formula or "").split()))
    formula = re.sub(r"\((\w+(?:\*[0-9]+)?)\)", r"\1", formula)
    if formula and not re.fullmatch(DICE, formula):
        raise Refusal(f"“{table.name}” is rolled with {table.formula}, which isn't plain dice.")
    return formula or "Roll"


def _words(result: _Result, table: _Table) -> str:
    name, description = _markdown(result.name or result.text), _markdown(result.description)
    if result.type not in (0, "0", "text") and name and not _is_a_thing(result, table):
        name = f"[[{re.sub(r'[][|#^]', ' ', name)}]]"
    if re.match(rf"{re.escape(name.strip('*'))}(?!\w)", description.strip("*")):
        return description
    return ": ".join(filter(None, (name, description)))


def _is_a_thing(result: _Result, table: _Table) -> bool:
    """The monster Goblin, in the table Goblin, is no link to that table."""
    kept_in = result.document_uuid or result.document_collection or result.collection or "table"
    return (result.name or result.text) == table.name and "table" not in kept_in.lower()


def _markdown(html: str | None) -> str:
    labelled = _REFERENCE.sub(lambda found: found[2] or found[1].rpartition(".")[2], html or "")
    return as_markdown(labelled)
