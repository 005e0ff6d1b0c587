"""The one parse of a page, which serves its display, its tables and its printout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from gmscreen.binder import shapes
from gmscreen.binder.blocks import (
    Block,
    Code,
    Divider,
    Heading,
    Listing,
    Paragraph,
    ParsedPage,
    PlainTable,
    Quote,
    RandomTable,
)
from gmscreen.binder.die_names import die_in, without_die
from gmscreen.binder.inline import double_brackets, read_spans, times_sign
from gmscreen.binder.limits import MAX_ROWS
from gmscreen.binder.loose_rows import is_header
from gmscreen.binder.naming import Setting, name_tables
from gmscreen.binder.numbers import read_numbers
from gmscreen.binder.spans import (
    CodeSpan,
    DiceSpan,
    Link,
    Span,
    Spans,
    TextSpan,
    all_bold,
    one_line,
    plain,
    without_start,
)
from gmscreen.binder.tables import Table
from gmscreen.binder.tidying import Tidied, tidied

_CALLOUT = re.compile(r"\[!([\w-]+)[^\]]*\][-+]? *")
_READ_ALOUD = ("quote", "cite", "read-aloud", "readaloud")
_BLOCK_ID = re.compile(r"\^[A-Za-z0-9-]+")
_LONGEST_CAPTION = 80


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # Indented text is a GM's layout, not code. Blocks of HTML have been made Markdown already.
    parser.disable(["code", "html_block"])
    parser.inline.ruler.before("link", "double_brackets", double_brackets)
    parser.inline.ruler.before("emphasis", "times_sign", times_sign)
    return parser


def read_page(title: str, text: str) -> ParsedPage:
    tidy = tidied(text)
    reader = _Reader(tidy, iter(_parser().parse("\n".join(tidy.lines))))
    blocks = reader.blocks()
    name_tables(reader.settings, title)
    return ParsedPage(blocks, tuple(setting.table for setting in reader.settings))


@dataclass
class _Reader:
    tidy: Tidied
    tokens: Iterator[Token]
    settings: list[Setting] = field(default_factory=list)
    heading: str = ""
    section: int = 0
    is_section_empty: bool = True
    list_depth: int = 0
    gm_callouts: set[int] = field(default_factory=set)
    """The lines on which they begin."""

    def blocks(self) -> tuple[Block, ...]:
        """Up to the end of whatever holds them."""
        blocks: list[Block] = []
        for token in self.tokens:
            if token.nesting < 0:
                break
            line = self.tidy.sources[token.map[0]] if token.map else 0
            if token.type == "heading_open":
                blocks.append(heading := Heading(line, int(token.tag[1]), self.spans()))
                self.heading, self.section = one_line(heading.spans), self.section + 1
            elif token.type == "paragraph_open":
                self.paragraph(line, blocks)
            elif token.type == "blockquote_open":
                inside = self.blocks()
                blocks.append(Quote(line, inside, line not in self.gm_callouts))
            elif token.type == "table_open":
                self.grid(line, blocks)
            elif token.nesting > 0:
                self.listing(line, token.type == "ordered_list_open", blocks)
            else:
                blocks.append(Divider(line) if token.type == "hr" else Code(line, token.content))
            self.is_section_empty = token.type == "heading_open"
        return tuple(blocks)

    def spans(self) -> Spans:
        inline, _closing = next(self.tokens), next(self.tokens)
        return read_spans(inline)

    def paragraph(self, line: int, blocks: list[Block]) -> None:
        spans = self.spans()
        text = "".join(span.text for span in spans)
        if _BLOCK_ID.fullmatch(text):
            if self.settings and not (blocks and isinstance(blocks[-1], Paragraph | Code)):
                self.settings[-1].table.block_id = text
            return
        if callout := _CALLOUT.match(text):
            if callout[1].casefold() not in _READ_ALOUD:
                self.gm_callouts.add(line)
            title = text[callout.end() :].partition("\n")[0]
            rest = without_start(spans, callout.end() + len(title))
            spans = (TextSpan(title or callout[1].capitalize(), bold=True), *rest)
        blocks.append(Paragraph(line, spans))

    def listing(self, line: int, is_numbered: bool, blocks: list[Block]) -> None:
        labels, items = [], []
        opens_section = self.is_section_empty
        self.list_depth += 1
        for token in self.tokens:
            if token.nesting < 0:
                break
            labels.append(self.tidy.labels.get(token.map[0] if token.map else -1, token.info))
            items.append(self.blocks())
        self.list_depth -= 1
        self.is_section_empty = opens_section
        listing = Listing(line, tuple(labels) if is_numbered else (), tuple(items))
        if self.list_depth or not 0 < len(items) <= MAX_ROWS:
            blocks.append(listing)
            return
        cells, die = (
            [tuple(_flattened(item)) for item in items],
            self.die_above(blocks, is_numbered),
        )
        if is_numbered and (begun := self.begun_above(labels[0])):
            shapes.extend(begun, labels, cells)
        elif is_numbered:
            self.place([shapes.from_numbered(labels, cells, die)], listing, blocks)
        else:
            self.place([shapes.from_bullets(cells, die)], listing, blocks)

    def begun_above(self, label: str) -> Table | None:
        """A list of this section whose numbers go on here, after a remark."""
        if not self.settings or self.settings[-1].section != self.section:
            return None
        table = self.settings[-1].table
        is_a_list = table.is_random and len(table.columns) == 1
        return table if is_a_list and table.is_followed_by(read_numbers(label)) else None

    def grid(self, line: int, blocks: list[Block]) -> None:
        rows: list[list[Spans]] = []
        for token in self.tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline":
                rows[-1].append(read_spans(token))
        grid = PlainTable(line, tuple(map(tuple, rows)))
        if self.list_depth or len(rows) > MAX_ROWS + 1:
            blocks.append(grid)
            return
        titles, tables = shapes.from_grid(rows, self.die_above(blocks, True))
        blocks += [Paragraph(line, (TextSpan(one_line(title), bold=True),)) for title in titles]
        self.place(tables, grid, blocks)

    def die_above(self, blocks: list[Block], is_numbered: bool) -> str:
        """A heading's die is for the first table beneath it."""
        last = _last_line(blocks)
        asks = is_numbered and re.match(r"(?i)roll\b", last) and len(last) < 40
        if is_header(last) or asks:
            return die_in(last) or die_in(self.heading)
        is_spent = any(s.section == self.section and s.table.is_random for s in self.settings[-9:])
        return "" if is_spent else die_in(self.heading)

    def place(self, tables: list[Table], as_written: Block, blocks: list[Block]) -> None:
        last, above = _last_line(blocks), blocks[-1] if blocks else None
        is_caption = isinstance(above, Paragraph) and _is_caption(above, last)
        stands_alone = isinstance(above, Paragraph) and plain(above.spans) == last
        is_random = any(table.is_random for table in tables)
        is_header_line = isinstance(above, Paragraph) and stands_alone and not all_bold(above.spans)
        if is_header_line and is_random and is_header(last) and tables[0].columns == ("",):
            # `d8 Device` is the header of the rows beneath it.
            tables = [replace(tables[0], columns=(without_die(last),))]
            blocks.pop()
        if isinstance(above, RandomTable) and len(tables) == 1 and tables[0].continues(above.table):
            above.table.rows += tables[0].rows
            return
        for table in tables:
            table.opens_section = self.is_section_empty
            caption = last if is_caption and len(tables) == 1 else ""
            self.settings.append(Setting(table, self.section, self.heading, caption))
        blocks += [RandomTable(as_written.line, t) for t in tables] if is_random else [as_written]


def _is_caption(above: Paragraph, last_line: str) -> bool:
    """A short line of words, which isn't a sentence and has nothing to click but its own die."""
    clickable = (Link, CodeSpan) if is_header(last_line) else (Link, CodeSpan, DiceSpan)
    if any(isinstance(span, clickable) and span.text in last_line for span in above.spans):
        return False
    return len(last_line) <= _LONGEST_CAPTION and not last_line.endswith((".", "!", "?"))


def _last_line(blocks: list[Block]) -> str:
    above = blocks[-1] if blocks else None
    return plain(above.spans).rpartition("\n")[2] if isinstance(above, Paragraph) else ""


def _flattened(blocks: tuple[Block, ...]) -> Iterator[Span]:
    """An item's paragraphs and inner lists, as the lines of one cell."""
    for place, block in enumerate(blocks):
        if place:
            yield TextSpan("\n")
        if isinstance(block, Paragraph | Heading):
            yield from block.spans
        elif isinstance(block, Quote):
            yield from _flattened(block.blocks)
        elif isinstance(block, Code):
            yield TextSpan(block.text.strip())
        elif isinstance(block, Listing):
            for number, item in enumerate(block.items):
                marker = f"{block.labels[number]}. " if block.labels else "• "
                yield TextSpan(f"\n{marker}" if number else marker)
                yield from _flattened(item)
        elif isinstance(block, PlainTable):
            yield TextSpan("\n".join(" · ".join(map(one_line, row)) for row in block.rows))
