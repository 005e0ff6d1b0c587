"""This module parses a page once, for its display, its tables and its printout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token
from msgspec.structs import replace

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
)
from gmscreen.binder.callouts import Audience, audience_of
from gmscreen.binder.inline import InlineReader, add_inline_rules
from gmscreen.binder.limits import MAX_ROWS
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.binder.numbers import read_numbers
from gmscreen.binder.passages import flattened
from gmscreen.binder.skimming import is_bare_list
from gmscreen.binder.spans import (
    Spans,
    TextSpan,
    plain,
)
from gmscreen.binder.table_finder import TableFinder
from gmscreen.binder.tidying import TidyLine, tidied

_DEEPEST = 24


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * _DEEPEST}).enable("strikethrough")
    # Indented text is a GM's layout, not code. HTML and tables are read before Markdown is.
    parser.disable(["code", "html_block", "inline", "text_join"])
    parser.block.ruler.before("fence", "too_deep", _too_deep)
    add_inline_rules(parser)
    return parser


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read what is nested absurdly deep as a paragraph. The parser would drop its words."""
    return state.level >= _DEEPEST and paragraph(state, start, end, silent)


def read_page(title: str, text: str) -> ParsedPage:
    lines = tidied(text, title)
    inline = InlineReader(_parser())
    tokens = _parser().parse("\n".join(line.text for line in lines), inline.references)
    finder = TableFinder(text)
    reader = _PageReader(lines, iter(tokens), inline, finder)
    blocks = reader.blocks()
    is_one_paragraph = [type(block) for block in blocks] == [Paragraph]
    if is_one_paragraph and len(lines) <= MAX_ROWS + 1 and is_bare_list(text):
        finder.add_lines([spans for line in lines if (spans := inline.read(line.text)[0])])
    return ParsedPage(blocks, finder.finished(title), reader.block_ids)


def _is_stat_block(quoted: Sequence[Block]) -> bool:
    """Homebrewery used to set a stat block as a quote, and that isn't for reading aloud."""
    return bool(read_monsters("Quote", plain(flattened(quoted))))


@dataclass
class _PageReader:
    lines: list[TidyLine]
    tokens: Iterator[Token]
    inline: InlineReader
    finder: TableFinder
    block_ids: dict[str, int] = field(default_factory=dict)
    list_depth: int = 0

    def blocks(self, *first: Block) -> tuple[Block, ...]:
        """Read up to the end of the page, or of the quote or item that is being read."""
        blocks = list(first)
        for token in self.tokens:
            if token.nesting < 0:
                break
            line = self.lines[token.map[0] if token.map else 0]
            if token.type == "heading_open":
                heading = Heading(line.source, int(token.tag[1]), self.spans(line))
                blocks.append(self.finder.begin_section(heading))
            elif token.type == "paragraph_open":
                self.paragraph(line, blocks)
            elif token.type == "blockquote_open":
                blocks.append(self.quote(line))
            elif token.nesting > 0:
                self.listing(token.type == "ordered_list_open", blocks)
            elif token.type == "hr" and line.cells:
                self.grid(line.source, line.cells, blocks)
            elif token.type == "hr":
                blocks.append(Divider(line.source))
            else:
                blocks.append(Code(line.source, token.content))
            self.finder.is_section_empty = token.type == "heading_open"
        return tuple(blocks)

    def spans(self, line: TidyLine) -> Spans:
        inline, _closing = next(self.tokens), next(self.tokens)
        spans, block_id = self.inline.read(inline.content)
        if block_id:
            self.block_ids.setdefault(block_id, line.source)
        return spans

    def paragraph(self, line: TidyLine, blocks: list[Block]) -> None:
        ids_before = len(self.block_ids)
        if spans := self.spans(line):
            blocks.append(Paragraph(line.source, spans))
        elif len(self.block_ids) > ids_before and not self.list_depth:
            # An id on a line of its own belongs to the block above.
            block_id = next(reversed(self.block_ids))
            self.block_ids[block_id] = blocks[-1].line if blocks else line.source
            if not (blocks and isinstance(blocks[-1], Paragraph | Code)):
                self.finder.give_last_table(block_id)

    def quote(self, line: TidyLine) -> Quote:
        """A quote that tidying didn't see, such as one nested absurdly deep, is kept secret."""
        kind = "secret" if line.callout is None else line.callout
        audience = audience_of(kind) if kind else Audience.UNMARKED
        title = self.inline.read(line.title)[0]
        if not title and line.callout and audience is not Audience.PLAYERS:
            title = (TextSpan(kind.capitalize()),)
        bold = tuple(replace(s, bold=True) if isinstance(s, TextSpan) else s for s in title)
        with self.finder.within_quote(is_secret=audience is Audience.SECRET):
            inside = self.blocks(*([Paragraph(line.source, bold)] if title else []))
        if audience is Audience.UNMARKED and _is_stat_block(inside):
            audience = Audience.GM
        return Quote(line.source, inside, audience, has_title=bool(title))

    def listing(self, is_numbered: bool, blocks: list[Block]) -> None:
        lines, labels, items = [], [], []
        opens_section = self.finder.is_section_empty
        self.list_depth += 1
        for token in self.tokens:
            if token.nesting < 0:
                break
            lines.append(line := self.lines[token.map[0] if token.map else 0])
            labels.append(line.label or token.info)
            items.append(self.blocks())
        self.list_depth -= 1
        self.finder.is_section_empty = opens_section
        counted = self.finder.counted(labels, blocks) if is_numbered else ()
        for start, stop in pairwise([*_restarts(counted), len(items)]):
            listing = Listing(lines[start].source, counted[start:stop], tuple(items[start:stop]))
            blocks.append(listing if self.list_depth else self.finder.in_list(listing, blocks))

    def grid(self, line: int, cells: list[list[str]], blocks: list[Block]) -> None:
        grid = PlainTable(line, tuple(tuple(self.inline.read(c)[0] for c in row) for row in cells))
        blocks.append(grid if self.list_depth else self.finder.in_grid(grid, blocks))


def _restarts(labels: Sequence[str]) -> list[int]:
    """Return the places at which a list begins: the first, and each 1 that follows a higher row."""
    lows = [numbers[0].low if (numbers := read_numbers(label)) else 0 for label in labels]
    return [0, *(n for n, (last, low) in enumerate(pairwise(lows), 1) if low == 1 < last)]
