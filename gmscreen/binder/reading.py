"""The one parse of a page, which serves its display, its tables and its printout."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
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
    TableShare,
)
from gmscreen.binder.callouts import Audience, audience_of
from gmscreen.binder.die_names import (
    NamedDie,
    die_in,
    implied_by,
    is_header,
    is_room_key,
    without_die,
)
from gmscreen.binder.inline import InlineReader, add_inline_rules
from gmscreen.binder.limits import MAX_ROWS
from gmscreen.binder.monsters.page import read_monsters
from gmscreen.binder.naming import NO_REPEATS, Setting, name_tables
from gmscreen.binder.numbers import read_numbers
from gmscreen.binder.passages import flattened
from gmscreen.binder.skimming import are_names, is_bare_list
from gmscreen.binder.spans import (
    CodeSpan,
    DiceSpan,
    Link,
    Secret,
    Spans,
    TextSpan,
    all_bold,
    one_line,
    open_words,
    plain,
)
from gmscreen.binder.tables import Table
from gmscreen.binder.tidying import TidyLine, tidied

_LONGEST_CAPTION = 80
_LONGEST_HEADING = 200
_DEEPEST = 24
_ASKS_FOR_A_ROLL = re.compile(r"\broll\b", re.IGNORECASE)
_ROOM_D1 = re.compile(r"^#+ \**D1[a-z]?\b", re.MULTILINE)
_ROOM_D = re.compile(r"D[0-9]+[a-z]?\b")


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
    reader = _Reader(lines, iter(tokens), inline, has_rooms_in_d=bool(_ROOM_D1.search(text)))
    blocks = reader.blocks()
    if [type(block) for block in blocks] == [Paragraph] and is_bare_list(text):
        reader.add_bare_list()
    reader.settle_dice()
    name_tables(reader.settings, title)
    return ParsedPage(blocks, tuple(setting.table for setting in reader.settings), reader.block_ids)


def _is_stat_block(quoted: Sequence[Block]) -> bool:
    """Homebrewery used to set a stat block as a quote, and that isn't for reading aloud."""
    return bool(read_monsters("Quote", plain(flattened(quoted))))


class _Section(NamedTuple):
    number: int = 0
    heading: str = ""
    outer_heading: str = ""
    die: str = ""


@dataclass
class _Reader:
    lines: list[TidyLine]
    tokens: Iterator[Token]
    inline: InlineReader
    has_rooms_in_d: bool
    """The page has a room D1, so a heading that begins with D4 is a room as well."""
    settings: list[Setting] = field(default_factory=list)
    block_ids: dict[str, int] = field(default_factory=dict)
    section: _Section = field(default_factory=_Section)
    sections: int = 0
    is_section_empty: bool = True
    spent: set[int] = field(default_factory=set)
    """The sections whose die has gone to a table."""
    list_depth: int = 0
    secret_depth: int = 0
    extended: set[Table] = field(default_factory=set)

    def blocks(self, *first: Block) -> tuple[Block, ...]:
        """Read up to the end of the page, or of the quote or item that is being read."""
        blocks = list(first)
        for token in self.tokens:
            if token.nesting < 0:
                break
            line = self.lines[token.map[0] if token.map else 0]
            if token.type == "heading_open":
                self.heading(Heading(line.source, int(token.tag[1]), self.spans(line)), blocks)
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
            self.is_section_empty = token.type == "heading_open"
        return tuple(blocks)

    def spans(self, line: TidyLine) -> Spans:
        inline, _closing = next(self.tokens), next(self.tokens)
        spans, block_id = self.inline.read(inline.content)
        if block_id:
            self.block_ids.setdefault(block_id, line.source)
        return spans

    def heading(self, heading: Heading, blocks: list[Block]) -> None:
        words = open_words(heading.spans)[:_LONGEST_HEADING]
        is_room = is_room_key(words) or (self.has_rooms_in_d and _ROOM_D.match(words))
        if is_room and isinstance(key := heading.spans[0], DiceSpan):
            heading = replace(heading, spans=(TextSpan(key.text), *heading.spans[1:]))
        outer = self.section.heading if self.is_section_empty else ""
        die = die_in(_ROOM_D.sub("", words, 1) if is_room else words)
        self.sections += 1
        self.section = _Section(self.sections, words, outer, die)
        blocks.append(heading)

    def paragraph(self, line: TidyLine, blocks: list[Block]) -> None:
        ids_before = len(self.block_ids)
        if spans := self.spans(line):
            blocks.append(Paragraph(line.source, spans))
        elif len(self.block_ids) > ids_before and not self.list_depth:
            # An id on a line of its own belongs to the block above.
            block_id = next(reversed(self.block_ids))
            self.block_ids[block_id] = blocks[-1].line if blocks else line.source
            if self.settings and not (blocks and isinstance(blocks[-1], Paragraph | Code)):
                self.settings[-1].table.block_id = block_id

    def quote(self, line: TidyLine) -> Quote:
        """A quote that tidying didn't see, such as one nested absurdly deep, is kept secret."""
        kind = "secret" if line.callout is None else line.callout
        audience = audience_of(kind) if kind else Audience.UNMARKED
        title = self.inline.read(line.title)[0]
        if not title and line.callout and audience is not Audience.PLAYERS:
            title = (TextSpan(kind.capitalize()),)
        bold = tuple(replace(s, bold=True) if isinstance(s, TextSpan) else s for s in title)
        outside, is_secret = self.section, audience is Audience.SECRET
        self.secret_depth += is_secret
        inside = self.blocks(*([Paragraph(line.source, bold)] if title else []))
        self.secret_depth -= is_secret
        self.section = outside
        if audience is Audience.UNMARKED and _is_stat_block(inside):
            audience = Audience.GM
        return Quote(line.source, inside, audience, has_title=bool(title))

    def listing(self, is_numbered: bool, blocks: list[Block]) -> None:
        lines, labels, items = [], [], []
        opens_section = self.is_section_empty
        self.list_depth += 1
        for token in self.tokens:
            if token.nesting < 0:
                break
            lines.append(line := self.lines[token.map[0] if token.map else 0])
            labels.append(line.label or token.info)
            items.append(self.blocks())
        self.list_depth -= 1
        self.is_section_empty = opens_section
        if not is_numbered:
            self.add_list(Listing(lines[0].source, (), tuple(items)), blocks)
            return
        counted = shapes.counted_labels(labels, self.die_above(blocks))
        for start, stop in pairwise([*_restarts(counted), len(items)]):
            own = tuple(counted[start:stop]), tuple(items[start:stop])
            self.add_list(Listing(lines[start].source, *own), blocks)

    def add_list(self, listing: Listing, blocks: list[Block]) -> None:
        if self.list_depth or len(listing.items) > MAX_ROWS:
            blocks.append(listing)
            return
        cells, labels = [tuple(flattened(item)) for item in listing.items], listing.labels
        if not labels:
            self.place([shapes.from_bullets(cells, self.die_above(blocks))], listing, blocks)
        elif (begun := self.begun_above(labels[0], len(cells))) and len(begun.columns) == 1:
            after = begun.rows[-1].numbers[-1].high
            more = Table("", shapes.numbered_rows(labels, cells, after), ("",))
            self.extend(begun, more, listing, blocks)
        else:
            table = shapes.from_numbered(labels, cells, self.die_above(blocks))
            table.may_be_steps = table.may_be_steps or (labels == ("1",) and not table.is_random)
            self.place([table], listing, blocks)

    def begun_above(self, label: str, rows: int) -> Table | None:
        """Return the table of this section whose numbers go on here, after a remark or a break."""
        if not self.settings or self.settings[-1].section != self.section.number:
            return None
        table = self.settings[-1].table
        fits = len(table.rows) + rows <= MAX_ROWS and table.is_secret == bool(self.secret_depth)
        goes_on = (table.is_random or table.may_be_steps) and table.is_followed_by(
            read_numbers(label)
        )
        return table if fits and goes_on else None

    def extend(
        self, table: Table, more: Table, written: Listing | PlainTable, blocks: list[Block]
    ) -> None:
        table.is_random = table.is_random or self.make_random(table, blocks)
        if not table.is_random:
            blocks.append(written)
            return
        share = TableShare(table, range(len(table.rows), len(table.rows) + len(more.rows)))
        table.rows += more.rows
        self.extended.add(table)
        blocks.append(RandomTable(written.line, written, (share,)))

    @staticmethod
    def make_random(table: Table, blocks: list[Block]) -> bool:
        """Give a button to a list that had only its first item, now that it turns out to go on."""
        for place in range(len(blocks) - 1, max(-1, len(blocks) - 9), -1):
            if isinstance(first := blocks[place], Listing) and first.labels == ("1",):
                blocks[place] = RandomTable(first.line, first, (TableShare(table, range(1)),))
                return True
        return False

    def settle_dice(self) -> None:
        for table in self.extended:
            runs = [run for row in table.rows for run in row.numbers]
            table.may_be_steps = table.may_be_steps and shapes.only_counts(table.rows)
            table.dice = table.dice if table.names_die else implied_by(runs) or table.dice

    def grid(self, line: int, cells: list[list[str]], blocks: list[Block]) -> None:
        rows = tuple(tuple(self.inline.read(cell)[0] for cell in row) for row in cells)
        grid = PlainTable(line, rows)
        if self.list_depth or len(rows) > MAX_ROWS + 1:
            blocks.append(grid)
            return
        title, tables = shapes.from_grid(rows, self.die_above(blocks))
        if len(tables) == 1 and tables[0].is_random and blocks and type(blocks[-1]) is RandomTable:
            more = tables[0]
            first = str(more.rows[0].numbers[0].low) if more.rows[0].numbers else ""
            begun = self.begun_above(first, len(rows))
            if begun and (begun.dice, begun.columns) == (more.dice, more.columns):
                self.extend(begun, more, grid, blocks)
                return
        self.place(tables, grid, blocks, title)

    def add_bare_list(self) -> None:
        """A page that is only lines is drawn from when it is asked for by name."""
        lines = [spans for line in self.lines if (spans := self.inline.read(line.text)[0])]
        if 2 < len(lines) <= MAX_ROWS:
            table = shapes.from_bullets(lines, NamedDie())
            table.opens_section = are_names(map(one_line, lines))
            self.settings.append(Setting(table, 0, "", ""))

    def die_above(self, blocks: list[Block]) -> NamedDie:
        """Return the die that the line above names, or else that of a heading with no table yet."""
        last = _last_line(blocks)
        if is_header(last):
            is_certain = bool(_ASKS_FOR_A_ROLL.match(last)) or last.lstrip("(")[0] in "dD"
            return NamedDie(die_in(last), is_certain or not without_die(last))
        asks = _ASKS_FOR_A_ROLL.search(last[-_LONGEST_HEADING:])
        asked = die_in(asks.string[asks.start() :]) if asks else ""
        headed = "" if self.section.number in self.spent else self.section.die
        if asks and asked and asks.start() == 0 and len(last) < 40:
            return NamedDie(asked)
        return NamedDie(headed) if headed else NamedDie(asked, is_certain=False)

    def place(
        self,
        tables: list[Table],
        written: Listing | PlainTable,
        blocks: list[Block],
        caption: str = "",
    ) -> None:
        last, above = _last_line(blocks), blocks[-1] if blocks else None
        is_random = any(table.is_random for table in tables)
        if isinstance(above, Paragraph) and not caption:
            caption = last if _is_caption(above, last) else ""
            is_own_line = is_header(last) and plain(above.spans) == last
            if (
                is_random
                and is_own_line
                and not all_bold(above.spans)
                and not any(tables[0].columns)
            ):
                # `d8 Device` is the header of the rows beneath it.
                tables[0].columns = (without_die(last), *tables[0].columns[1:])
        header = " ".join(map(one_line, written.rows[0])) if isinstance(written, PlainTable) else ""
        number, heading, outer, _ = self.section
        for table in tables:
            table.opens_section, table.is_secret = self.is_section_empty, bool(self.secret_depth)
            table.draws_fresh = bool(NO_REPEATS.search(f"{heading} {last} {header}"))
            own = caption if len(tables) == 1 else ""
            self.settings.append(Setting(table, number, heading, own, outer))
        self.spent.update([number] if is_random else [])
        shares = tuple(TableShare(table, range(len(table.rows))) for table in tables)
        blocks.append(RandomTable(written.line, written, shares) if is_random else written)


def _restarts(labels: Sequence[str]) -> list[int]:
    """Return the places at which a list begins: the first, and each 1 that follows a higher row."""
    lows = [numbers[0].low if (numbers := read_numbers(label)) else 0 for label in labels]
    return [0, *(n for n, (last, low) in enumerate(pairwise(lows), 1) if low == 1 < last)]


def _is_caption(above: Paragraph, last_line: str) -> bool:
    """A caption is a short line that isn't a sentence, and has nothing to click but its die."""
    if len(last_line) > _LONGEST_CAPTION or last_line.endswith((".", "!", "?")):
        return False
    clickable = (Link, CodeSpan) if is_header(last_line) else (Link, CodeSpan, DiceSpan)
    return not any(isinstance(span, clickable) and span.text in last_line for span in above.spans)


def _last_line(blocks: list[Block]) -> str:
    above = blocks[-1] if blocks else None
    if not isinstance(above, Paragraph):
        return ""
    return plain(span for span in above.spans if not isinstance(span, Secret)).rpartition("\n")[2]
