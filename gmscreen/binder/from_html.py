"""HTML as Markdown: tables in a page, a piece of a web page, or a tabletop's descriptions."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from gmscreen.binder.writing import pipe_table

_MARKS = {"b": "**", "strong": "**", "i": "*", "em": "*", "code": "`"}
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = ("p", "div", "section", "article", "blockquote", "dl", "dt", "dd", "pre", "hr", "caption")
_UNSEEN = ("script", "style", "title")
_CELLS = ("td", "th")
KNOWN_TAGS = frozenset(
    (*_MARKS, *_HEADINGS, *_BLOCKS, *_CELLS, "table", "thead", "tbody", "tr", "ol", "ul", "li")
) | {"a", "span", "u", "sup", "sub", "small", "font", "center", "details", "summary", "mark", "img"}
_WIDEST_SPAN = 50
_DEEPEST = 50


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: "list[_Element | str]" = field(default_factory=list)

    def within(self, *tags: str) -> "list[_Element]":
        """The outermost elements of these kinds."""
        found = []
        for child in self.children:
            if isinstance(child, _Element):
                found += [child] if child.tag in tags else child.within(*tags)
        return found

    def number(self, attribute: str) -> int:
        written = self.attributes.get(attribute) or ""
        return int(written) if re.fullmatch(r"[1-9][0-9]{0,4}", written) else 1


class _Tree(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # End tags may be left out: a cell, a row or an item ends where the next begins.
        siblings = {"td": _CELLS, "th": _CELLS, "tr": ("tr",), "li": ("li",), "p": ("p",)}
        for element in reversed(self.open):
            if element.tag in ("table", "ol", "ul"):
                break
            if element.tag in siblings.get(tag, ()):
                self.handle_endtag(element.tag)
                break
        element = _Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in ("br", "hr", "img", "meta", "link", "col") and len(self.open) < _DEEPEST:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if any(element.tag == tag for element in self.open):
            while self.open.pop().tag != tag:
                pass

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(re.sub(r"\s+", " ", data).replace("<", "\\<"))


def as_markdown(html: str) -> str:
    tree = _Tree()
    tree.feed(html)
    tree.close()
    lines = (line.strip(" ") for line in _written(tree.open[0]).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip().replace("\t", "    ")


def _written(element: _Element | str) -> str:
    if isinstance(element, str):
        return element
    tag = element.tag
    if tag == "table":
        return _table(element)
    if tag in ("ol", "ul") and element.within("li"):
        return _list(element)
    inside = "" if tag in _UNSEEN else "".join(map(_written, element.children))
    if tag in _MARKS and inside.strip() and "\n" not in inside:
        return inside.replace(inside.strip(), f"{_MARKS[tag]}{inside.strip()}{_MARKS[tag]}")
    if tag in _HEADINGS:
        return f"\n\n{'#' * int(tag[1])} {' '.join(inside.split())}\n\n"
    return f"\n\n{inside}\n\n" if tag in _BLOCKS else f"\n{inside}" if tag == "br" else inside


def _list(element: _Element) -> str:
    lines = []
    for number, item in enumerate(element.within("li"), element.number("start")):
        marker = f"{number}." if element.tag == "ol" else "-"
        inside = filter(None, (line.strip(" ") for line in _written(item).split("\n")))
        lines.append(f"{marker} " + "\n\t".join(inside))
    return "\n\n" + "\n".join(lines) + "\n\n"


def _table(element: _Element) -> str:
    rows: list[list[str]] = []
    held: dict[int, tuple[int, str]] = {}
    """For each column, the row at which a cell from above lets go of it, and that cell."""

    def fill_from_above(cells: list[str], place: int) -> None:
        while (above := held.get(len(cells))) and above[0] > place:
            cells.append(above[1])

    for place, row in enumerate(element.within("tr")):
        cells: list[str] = []
        for cell in row.within(*_CELLS):
            fill_from_above(cells, place)
            text = _written(cell)
            held[len(cells)] = place + cell.number("rowspan"), text if cell.tag == "td" else ""
            cells += [text, *[""] * (min(cell.number("colspan"), _WIDEST_SPAN) - 1)]
        fill_from_above(cells, place)
        rows.append(cells)
    if not any(rows):
        return ""
    titles = [" ".join(_written(title).split()) for title in element.within("caption")]
    captions = "".join(f"**{title.strip('*')}**\n\n" for title in titles if title)
    return f"\n\n{captions}{pipe_table(rows)}\n\n"
