"""This module turns HTML into Markdown: a web page, a Word file's contents, or a description from
Foundry.

markdownify does the work. Its tables know nothing of cells that span rows, and its tables and
lists take quadratic time, so those two are written here.
"""

import re
from collections.abc import Iterator
from itertools import chain

from bs4 import BeautifulSoup, Comment, Tag
from markdownify import MarkdownConverter

from gmscreen.binder.writing import pipe_table

_UNSEEN = ("title", "template", "noscript", "svg")
_READ_ALOUD = frozenset(("description", "descriptive", "read-aloud", "readaloud", "narrative"))
_BOXES = ("div", "section", "aside", "p")
_LAYOUT = (*_BOXES, "main", "header", "footer", "nav", "figure", "center", "details", "summary")
_WIDEST_TABLE = 100
_MOST_GROWTH = 20
"""How many times larger than its cells' own words a table may become by spans and padding."""


def as_markdown(html: str, with_pictures: bool = True, for_a_cell: bool = False) -> str:
    # On Windows, lxml drops what follows the body's end, or a stray end tag before its start.
    body = re.sub(r"(?i)<(?:/?(?:html|head|body)\b|\?|!doctype)[^<>]*>", "", html)
    soup = BeautifulSoup(f"<html><body>{body}", "lxml", huge_tree=True)
    converter = _Converter(
        heading_style="atx",
        escape_asterisks=False,
        escape_underscores=False,
        strip=["a", "video"] if with_pictures else ["a", "video", "img"],
        wrap=True,
        wrap_width=None,
    )
    text = converter.process_tag(soup, {"_inline"} if for_a_cell else set())
    return re.sub(r"\n{3,}", "\n\n", text).strip()


class _Converter(MarkdownConverter):
    def process_tag(self, node: Tag, parent_tags: set[str]) -> str:
        if node.name in _UNSEEN:
            return ""
        if node.name == "table":
            text = self._table(node, parent_tags)
        elif node.name in ("ol", "ul"):
            text = self._list(node, parent_tags)
        else:
            text = super().process_tag(node, parent_tags)  # type: ignore[misc]
        classes = set(node.get_attribute_list("class"))
        is_block = node.name in (*_BOXES, "blockquote", "table", "ol", "ul")
        fits_a_quote = is_block and not parent_tags & {"_inline", "_noformat"}
        if "secret" in classes and text.strip():
            if fits_a_quote:
                return _quoted(f"[!secret]\n{text.strip()}")
            return f' <section class="secret">{" ".join(text.split())}</section> '
        if classes & _READ_ALOUD and node.name in _BOXES and fits_a_quote and text.strip():
            return _quoted(text.strip())
        return f"\n\n{text.strip()}\n\n" if node.name in _LAYOUT else text

    def escape(self, text: str, parent_tags: set[str]) -> str:
        """Asterisks stay as they are, for `1d6*10`. `%%` would begin a comment."""
        return text.replace("<", "\\<").replace("%%", "%\\%")

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A page shows no picture from the web."""
        source = str(el.get("src", ""))
        is_a_file = source and not re.search(r"[:<>\n]|^//", source)
        return f"![](<{source}>)" if is_a_file else ""

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n{text}\n"

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{text.strip()}\n"

    convert_tr = convert_td = convert_th = convert_caption = convert_li

    def _content(self, node: object, parent_tags: set[str]) -> str:
        return str(self.process_element(node, parent_tags))  # type: ignore[attr-defined]

    def _list(self, element: Tag, parent_tags: set[str]) -> str:
        number, lines = _number(element, "start", 1), []
        indent = ""
        for child in element.children:
            text = "" if isinstance(child, Comment) else self._content(child, parent_tags).strip()
            # A blank line after a quote keeps the next line out of it.
            text = re.sub(r"(?m)^(?!>)(.*)\n{2,}", r"\1\n", text)
            if isinstance(child, Tag) and child.name == "li":
                number = _number(child, "value", number)
                marker = f"{number}. " if element.name == "ol" else "- "
                number, indent = number + 1, " " * len(marker)
                lines.append(marker + text.replace("\n", f"\n{indent}"))
            elif text:
                lines.append(indent + text.replace("\n", f"\n{indent}"))
        return "\n\n" + "\n".join(lines) + "\n\n"

    def _table(self, table: Tag, parent_tags: set[str]) -> str:
        rows = [cells for row in _parts(table, "tr") if (cells := list(_parts(row, "td", "th")))]
        if _is_only_layout(table, rows):
            for part in (table, *_parts(table, "tr"), *chain(*rows)):
                part.name = "div"
            return str(super().process_tag(table, parent_tags))  # type: ignore[misc]
        texts = [[self._cell(cell, parent_tags) for cell in row] for row in rows]
        captions = [self._cell(caption, parent_tags) for caption in _parts(table, "caption")]
        title = "".join(f"**{' '.join(text.split()).strip('*')}**\n\n" for text in captions if text)
        grid = None if "_inline" in parent_tags else _spread(rows, texts)
        lines = pipe_table(grid) if grid else "\n".join(" · ".join(row) for row in texts)
        return f"\n\n{title}{lines}\n\n"

    def _cell(self, cell: Tag, parent_tags: set[str]) -> str:
        text = self._content(cell, parent_tags).strip()
        # The cell is written alone, so a secret row or group of rows has to be marked on it.
        holders = (cell.parent, cell.parent and cell.parent.parent)
        rows = (one for one in holders if one and one.name != "table")
        if text and any("secret" in row.get_attribute_list("class") for row in rows):
            return f'<section class="secret">{" ".join(text.split())}</section>'
        return text


def _quoted(text: str) -> str:
    return "\n\n" + "\n".join(f"> {line}".rstrip() for line in text.split("\n")) + "\n\n"


def _number(element: Tag, attribute: str, otherwise: int) -> int:
    written = str(element.get(attribute, ""))
    return int(written) if re.fullmatch(r"[0-9]{1,5}", written) else otherwise


def _parts(element: Tag, *names: str) -> Iterator[Tag]:
    """Yield the outermost elements with these names, but none of a table within."""
    for child in element.children:
        if isinstance(child, Tag) and child.name in names:
            yield child
        elif isinstance(child, Tag) and child.name != "table":
            yield from _parts(child, *names)


def _is_only_layout(table: Tag, rows: list[list[Tag]]) -> bool:
    """Tell whether it is a frame round a passage, a stat block or the whole page."""
    is_numbered = any(next(row[0].stripped_strings, "")[:1].isdigit() for row in rows)
    return sum(map(len, rows)) <= 1 or (table.find("table") is not None and not is_numbered)


def _spread(rows: list[list[Tag]], texts: list[list[str]]) -> list[list[str]] | None:
    """Return the cells in their columns, or None if that would be far larger than the HTML."""
    room = _MOST_GROWTH * sum(len(text) + 3 for row in texts for text in row)
    grid: list[list[str]] = []
    from_above: dict[int, tuple[int, str]] = {}
    """For each column, the row at which a cell that spans rows ends, and that cell's words."""

    def fill_from_above(cells: list[str]) -> None:
        while (above := from_above.get(len(cells))) and above[0] > len(grid):
            cells.append(above[1])

    for row, row_texts in zip(rows, texts, strict=True):
        cells: list[str] = []
        for cell, text in zip(row, row_texts, strict=True):
            fill_from_above(cells)
            end = len(grid) + _number(cell, "rowspan", 1)
            from_above[len(cells)] = end, text if cell.name == "td" else ""
            cells += [text, *[""] * (min(_number(cell, "colspan", 1), _WIDEST_TABLE // 2) - 1)]
            if len(cells) > _WIDEST_TABLE:
                return None
        fill_from_above(cells)
        grid.append(cells)
        room -= sum(map(len, cells))
    return grid if 3 * len(grid) * max(map(len, grid)) <= room else None
