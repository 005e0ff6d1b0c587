"""This module writes Markdown, for pages that are made from something else."""

import re
from collections.abc import Sequence

_MARKUP = re.compile(r"[\\`*_<\[\]~]|&(?=#?\w+;)")


def literal(text: str) -> str:
    """Return the words in a form that Markdown will leave as they are."""
    return _MARKUP.sub(lambda mark: "\\" + mark[0], text)


def pipe_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header. Cells are Markdown."""
    width = max(map(len, rows))
    lines = [_pipe_row([*row, *[""] * (width - len(row))]) for row in rows]
    lines.insert(1, "|" + "---|" * width)
    return "\n".join(lines)


def _pipe_row(cells: list[str]) -> str:
    tidy = ("<br>".join(filter(None, map(str.strip, cell.splitlines()))) for cell in cells)
    return "| " + " | ".join(re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in tidy) + " |"
