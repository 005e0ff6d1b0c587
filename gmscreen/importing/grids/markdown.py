"""This module reads the tables of a Markdown page, as a reader sees them: without bold marks, links
or tags.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gmscreen.importing.grids.grid import Grid, GridRow, filled_rows

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*[|/])?([^\[\]|/]*)\]\]")
_LINE_BREAK = re.compile(r"<br\b", re.IGNORECASE)
_LONGEST_HEADING = 60


def read_markdown(text: str, first_line: int = 1) -> Iterator[Grid]:
    heading, in_table = "", False
    rows: list[tuple[int, list[str]]] = []
    outline: dict[str, str] = {}
    for opener, token in pairwise([Token("start", "", 0), *_PARSER.parse(text)]):
        line = first_line + (token.map[0] if token.map else 0)
        match token.type:
            case "table_open":
                rows, in_table = [], True
            case "tr_open":
                rows.append((line, []))
            case "inline" if in_table:
                rows[-1][1].append(_plain(token))
            case "inline" if opener.type == "heading_open":
                heading = _plain(token)
                outline = {tag: text for tag, text in outline.items() if tag < opener.tag}
                outline[opener.tag] = heading
            case "inline" if _is_a_caption(token):
                heading = _plain(token)
            case "table_close":
                yield Grid(tuple(filled_rows(rows)), heading=heading, within=(*outline.values(),))
                heading, in_table = "", False
            case "fence" | "code_block" if first_line == 1:
                # Chat programs show a table's columns only inside a code block.
                yield from read_markdown(token.content, max(2, line + (token.type == "fence")))


def without_marks(row: GridRow) -> GridRow:
    cells = ("".join(map(_plain, _PARSER.parseInline(cell))) for cell in row.cells)
    return GridRow(row.number, tuple(cells))


def _is_a_caption(paragraph: Token) -> bool:
    """Say whether this is a caption, such as `**NPCs**` or `NPCs:`, and not a sentence."""
    text = paragraph.content
    return len(text) <= _LONGEST_HEADING and "\n" not in text and not text.endswith(tuple(".!?"))


def _plain(inline: Token) -> str:
    parts = []
    for piece in inline.children or ():
        if piece.type in ("text", "code_inline"):
            parts.append(piece.content)
        elif piece.type == "html_inline" and _LINE_BREAK.match(piece.content):
            parts.append("\n")
    return _WIKI_LINK.sub(r"\1", "".join(parts)).strip()
