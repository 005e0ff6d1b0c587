"""A table exported from Foundry VTT, as a page. Packs mix versions, so it goes by the fields."""

import re

import msgspec
from msgspec import Struct

from gmscreen.binder.die_names import DICE
from gmscreen.binder.from_html import as_markdown
from gmscreen.binder.writing import literal, pipe_table
from gmscreen.refusal import Refusal

_REFERENCE = re.compile(r"[@&][A-Za-z]+\[([^\[\]]*)\](?:\{([^{}]*)\})?")


class _Result(Struct):
    range: tuple[int | None, ...] = ()
    weight: int | None = None
    type: int | str = 0
    text: str | None = None
    name: str | None = None
    description: str | None = None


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
        rows.append((low, [str(low) if low == last else f"{low} to {last}", _words(result)]))
    rows.sort(key=lambda row: row[0])
    grid = pipe_table([[_formula(table), "Result"], *(cells for _, cells in rows)])
    name = literal(" ".join(table.name.split()))
    return "\n\n".join(filter(None, (f"# {name}", _markdown(table.description), grid)))


def _formula(table: _Table) -> str:
    """What an actor would add, such as `+ @level`, is left to the GM's modifier."""
    formula = re.sub(r"[-+]@[\w.]+", "", "".join((table.formula or "").split()))
    formula = re.sub(r"\((\w+(?:\*[0-9]+)?)\)", r"\1", formula)
    if formula and not re.fullmatch(DICE, formula):
        raise Refusal(f"“{table.name}” is rolled with {table.formula}, which isn't plain dice.")
    return formula or "Roll"


def _words(result: _Result) -> str:
    name, description = _markdown(result.name or result.text), _markdown(result.description)
    if result.type not in (0, "0", "text") and name:
        name = f"[[{re.sub(r'[][|#^]', ' ', name)}]]"
    if description.strip("*").startswith(name.strip("*")):
        return description
    return ": ".join(filter(None, (name, description)))


def _markdown(html: str | None) -> str:
    labelled = _REFERENCE.sub(lambda found: found[2] or found[1].rpartition(".")[2], html or "")
    return as_markdown(labelled)
