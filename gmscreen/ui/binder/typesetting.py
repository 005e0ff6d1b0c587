"""This module sets a page's blocks as the HTML that a QTextDocument takes, for the screen and for
paper alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from gmscreen.binder import blocks
from gmscreen.binder.callouts import Audience
from gmscreen.binder.numbers import spelled
from gmscreen.binder.passages import is_passage, passage
from gmscreen.binder.spans import DiceSpan, Picture, Spans, TextSpan, one_line
from gmscreen.binder.tables import Table
from gmscreen.ui.binder.span_setting import MOST_SPANS, SpanSetter, padded, untold
from gmscreen.ui.binder.targets import OtherPart, TableButton, TableOptions, table_titles
from gmscreen.wording.binder import unused_die_words

ROW_PADDING = 3
PART_WEIGHT = 6_000
"""This much is typeset at once. A paragraph weighs 1, and a cell, which is slower, more."""
_CELL_WEIGHT, _PICTURE_WEIGHT, _SPANS_TO_A_UNIT = 2, 50, 10
_HEADING_SIZES = (25, 19, 17, 15, 14, 14)
_LONGEST_LABEL = 10
_MOST_FAULTS = 12


class CellPlace(NamedTuple):
    frame: int
    """Which of the document's tables, in order."""
    row: int
    column: int


@dataclass
class PageTypesetter:
    words: SpanSetter
    part: int | None = None
    """Which part of a very long page to set. None sets all of it."""
    part_lines: list[int] = field(default_factory=list)
    """The line of the page at which each part begins."""
    lines: list[int] = field(default_factory=list)
    """The page's lines that have anchors."""
    row_cells: dict[tuple[Table, int], list[CellPlace]] = field(default_factory=dict)
    """Where each row of a random table is shown, by its table and its place there."""
    _frames: int = 0
    _weight: int = 0
    _sources: set[str] = field(default_factory=set)
    _in_quote: bool = False
    _in_row: bool = False

    def px(self, size: float) -> int:
        return self.words.px(size)

    def page(self, page: Sequence[blocks.Block]) -> str:
        made, part = self._blocks(page), self.part or 0
        earlier = self._other_part(part - 1, "▲ Show the part before this") if part else ""
        has_more = self.part is not None and part + 1 < len(self.part_lines)
        return earlier + made + (self._other_part(part + 1, "▼ Show more") if has_more else "")

    def _other_part(self, part: int, words: str) -> str:
        link = self.words.link(OtherPart(part), words, f"color:{self.words.style.accent}")
        return f"<p align=center style='margin:{self.px(8)}px'>{untold(link)}</p>"

    def _takes(self, line: int, *texts: Spans, base: int = 1) -> bool:
        """Weigh the next paragraph or row, and return whether it is in the part that is set."""
        sources = {span.source for spans in texts for span in spans if isinstance(span, Picture)}
        weight = base + sum(min(len(spans), MOST_SPANS) for spans in texts) // _SPANS_TO_A_UNIT
        weight += _PICTURE_WEIGHT * len(sources - self._sources)
        self._sources |= sources
        part = self._weight // PART_WEIGHT
        self._weight += min(weight, PART_WEIGHT)
        if part == len(self.part_lines):
            self.part_lines.append(line)
        return self.part in (None, part)

    def _blocks(self, page: Sequence[blocks.Block]) -> str:
        titles = table_titles(page)
        titled = set(titles.values())
        made = []
        for place, block in enumerate(page):
            if place in titles and isinstance(block, blocks.Heading | blocks.Paragraph):
                made.append(self._title_bar(titles[place], block))
            elif isinstance(block, blocks.RandomTable):
                made += (self._own_bar(t, block.line) for t in block.begun if t not in titled)
                made.append(self._random_table(block))
            else:
                made.append(self._block(block))
        return "".join(made)

    def _block(self, block: blocks.Block) -> str:
        if isinstance(block, blocks.Quote):
            return self._quote(block)
        if isinstance(block, blocks.Listing):
            return self._listing(block)
        if isinstance(block, blocks.PlainTable):
            return self._grid(block)[0]
        spans = block.spans if isinstance(block, blocks.Paragraph | blocks.Heading) else ()
        if not self._takes(block.line, spans):
            return ""
        if isinstance(block, blocks.Heading):
            return self._heading(block)
        if isinstance(block, blocks.Paragraph):
            inside = self._anchor(block.line) + self.words.spans(spans)
            if any(isinstance(span, Picture) for span in spans):
                return self._paragraph(inside, "line-height:100%", 12)
            return self._paragraph(inside, *(("line-height:118%", 0) if self._in_row else ()))
        if isinstance(block, blocks.Code):
            code = f"<code>{self.words.spans((TextSpan(block.text.rstrip()),))}</code>"
            look = f"white-space:pre-wrap; color:{self.words.style.muted}"
            return self._paragraph(self._anchor(block.line) + code, look)
        return f"<hr style='background-color:{self.words.style.line}'>"

    def _paragraph(self, inside: str, more: str = "", gap: int = 6) -> str:
        look = f"margin:0 0 {self.px(gap)}px 0; line-height:128%; {more}"
        return f"<p style='{look}'>{inside}</p>"

    def _anchor(self, line: int) -> str:
        if self.lines and line <= self.lines[-1]:
            return ""
        self.lines.append(line)
        return f"<a name='line{line}'></a>"

    def _heading(self, heading: blocks.Heading, above: int = 9) -> str:
        font = f'font-family:"{self.words.style.serif}"; font-weight:600'
        size = self.px(_HEADING_SIZES[heading.level - 1])
        words = self._anchor(heading.line) + self.words.spans(heading.spans)
        margins = f"margin:{self.px(above)}px 0 {self.px(2)}px 0"
        return f"<p style='{font}; font-size:{size}px; {margins}'>{words}</p>"

    def _quote(self, quote: blocks.Quote) -> str:
        words, style = self.words, self.words.style
        outside = self._in_quote, self._in_row, words.in_secret
        is_told = is_passage(quote, self._in_quote) and not words.in_secret
        self._in_quote, self._in_row = True, False
        words.in_secret = words.in_secret or quote.audience is Audience.SECRET
        ink = style.secret if words.in_secret else style.accent if is_told else style.muted
        frame = self._begin_frame()
        inside = self._blocks(_marked(quote) if quote.audience is Audience.SECRET else quote.blocks)
        self._in_quote, self._in_row, words.in_secret = outside
        if inside and words.button and is_told and passage(quote):
            # At its foot, it would be out of sight under a long passage.
            look = f"margin:0 0 {self.px(3)}px 0"
            inside = f"<p align=right style='{look}'>{words.show_link(quote)}</p>{inside}"
        bar = f"border-left:{self.px(2)}px solid {ink}"
        cell = f"{bar}; padding:{self.px(7)}px {self.px(10)}px"
        rows = inside and f"<tr><td style='{cell}'>{inside}</td></tr>"
        return self._end_frame(frame, rows)

    def _listing(self, listing: blocks.Listing) -> str:
        labels = listing.labels
        first = int(labels[0]) if labels and labels[0].isdecimal() else 1
        if any(label != str(number) for number, label in enumerate(labels, first)):
            return self._list_as_rows(listing)[0]
        items = [(n, self._item(listing, n)) for n in range(len(listing.items))]
        if not (shown := [(n, item) for n, item in items if item]):
            return ""
        tag, start = ("ol", f"start={first + shown[0][0]}") if labels else ("ul", "")
        inside = "".join(f"<li>{item}</li>" for _, item in shown)
        return f"<{tag} {start} style='margin:0'>{inside}</{tag}>"

    def _item(self, listing: blocks.Listing, place: int) -> str:
        if item := listing.items[place]:
            return self._blocks(item)
        return "&nbsp;" if self._takes(listing.line + place) else ""

    def _list_as_rows(self, listing: blocks.Listing) -> tuple[str, dict[int, int]]:
        """Return the HTML, and which of its rows shows each item."""
        labels = listing.labels or ("•",) * len(listing.items)
        width = self._label_width(labels)
        look = f"line-height:118%; color:{self.words.style.muted}"
        frame, placed = self._begin_frame(), {}
        rows: list[str] = []
        was_in_row, self._in_row = self._in_row, True
        for place, label in enumerate(labels):
            self._takes(listing.line + place, base=2 * _CELL_WEIGHT - 1)
            if inside := self._item(listing, place):
                number = self._paragraph(self.words.spans((TextSpan(label),)), look, 0)
                placed[place] = len(rows)
                rows.append(f"<tr>{self._cell(number, width)}{self._cell(inside)}</tr>")
        self._in_row = was_in_row
        return self._end_frame(frame, "".join(rows)), placed

    def _grid(
        self, grid: blocks.PlainTable, tables: Sequence[Table] = ()
    ) -> tuple[str, dict[int, int]]:
        """Return the HTML, and which of its rows shows each row of the grid."""
        frame, placed = self._begin_frame(), {}
        rows: list[str] = []
        # Numbers before the results take no more room than they need.
        labels = [one_line(row[0]) for row in grid.rows]
        is_narrow = tables and len(grid.rows[0]) < 4 and max(map(len, labels)) <= _LONGEST_LABEL
        width = self._label_width(labels) if is_narrow else ""
        for place, row in enumerate(grid.rows):
            line = grid.line + place + bool(place)
            if not self._takes(line, *row, base=_CELL_WEIGHT * len(row)) or not any(row):
                continue
            cells = [self.words.spans(c) if place else self._header(c, tables) for c in row]
            cells[0] = self._anchor(line if len(grid.rows) > 40 else grid.line) + cells[0]
            first, *others = (self._paragraph(cell, "line-height:118%", 0) for cell in cells)
            made = self._cell(first, width)
            placed[place] = len(rows)
            rows.append(f"<tr>{made}{''.join(map(self._cell, others))}</tr>")
        return self._end_frame(frame, "".join(rows)), placed

    def _label_width(self, labels: Sequence[str]) -> str:
        return f"width={self.px(16 + 9 * min(max(map(len, labels)), _LONGEST_LABEL))}"

    def _header(self, cell: Spans, tables: Sequence[Table]) -> str:
        """A click on the name of one of a random table's several columns rolls that alone."""
        look = f"color:{self.words.style.muted}; font-weight:600; font-size:{self.px(12)}px"
        made = self.words.spans(_without_dice(cell) if tables else cell)
        for table in tables:
            if len(table.columns) > 1 and cell and one_line(cell) in table.columns:
                made = self.words.link(TableButton(table, one_line(cell)), made, look)
                break
        return f"<span style='{look}'>{made}</span>"

    def _random_table(self, block: blocks.RandomTable) -> str:
        frame, written = self._frames, block.written
        if isinstance(written, blocks.Listing):
            made, placed = self._list_as_rows(written)
        else:
            made, placed = self._grid(written, [share.table for share in block.shares])
        for table, places in block.shares if made else ():
            for place in places:
                spots = [(placed[r], c) for r, c in table.rows[place].spots if r in placed]
                if spots and isinstance(written, blocks.Listing):
                    spots.append((spots[0][0], 1))
                if spots:
                    self.row_cells[table, place] = [CellPlace(frame, *spot) for spot in spots]
            made += self._faults(table) if places.stop == len(table.rows) else ""
        return made

    def _faults(self, table: Table) -> str:
        style = self.words.style
        faults = [f"No row for {spelled(table.gaps[:_MOST_FAULTS])}."] if table.gaps else []
        faults += [unused_die_words(table)] if table.unused_die else []
        look = f"color:{style.warning if faults else style.muted}; font-size:{self.px(12)}px"
        if table.overlaps:
            faults.append(f"Rows share {spelled(table.overlaps[:_MOST_FAULTS])}: all come up.")
        return self._paragraph(untold(f"⚠ {' '.join(faults)}"), look) if faults else ""

    def _title_bar(self, table: Table, title: blocks.Heading | blocks.Paragraph) -> str:
        if not self._takes(title.line, title.spans, base=2 * _CELL_WEIGHT):
            return ""
        level = title.level if isinstance(title, blocks.Heading) else 4
        heading = blocks.Heading(title.line, level, _without_dice(title.spans))
        return self._bar(self._heading(heading, 0), table, 8)

    def _own_bar(self, table: Table, line: int) -> str:
        """Return the button of a table that has no title just above it."""
        if not self._takes(line, base=2 * _CELL_WEIGHT):
            return ""
        if table.may_be_steps:
            return self._bar("", table, 0) if self.words.button else ""
        name = blocks.Heading(line, 4, (TextSpan(table.name),))
        return self._bar(self._heading(name, 0), table, 8)

    def _bar(self, title: str, table: Table, above: int) -> str:
        words, style = self.words, self.words.style
        dice = escape(table.dice).replace("*", "×")
        if words.button:
            look = f"color:{style.on_accent}; font-weight:600; font-size:{self.px(13)}px"
            quiet = f"color:{style.muted}; font-size:{self.px(12)}px"
            label = padded(f"Roll&nbsp;{dice}", 2 if table.may_be_steps else 3)
            dice = words.link(TableButton(table), label, quiet if table.may_be_steps else look)
            dice += words.link(TableOptions(table), padded("▾", 2), f"color:{style.muted}")
        padding = f"padding:{self.px(above)}px 0 {self.px(4)}px 0"
        bar = f"<td valign=middle style='{padding}'>{title}</td>"
        bar += f"<td align=right valign=middle nowrap style='{padding}'>{untold(dice)}</td>"
        return self._end_frame(self._begin_frame(), f"<tr>{bar}</tr>", gap=0)

    def _cell(self, inside: str, attributes: str = "") -> str:
        rule = f"border-top:{max(1, self.px(0.5))}px solid {self.words.style.line}"
        padding = (
            f"padding:{self.px(ROW_PADDING + 1)}px {self.px(6)}px {self.px(ROW_PADDING - 2)}px"
        )
        return f"<td {attributes} style='{rule}; {padding}'>{inside}</td>"

    def _begin_frame(self) -> int:
        """Count one of the document's tables before any within it, as Qt lists them."""
        self._frames += 1
        return self._frames - 1

    def _end_frame(self, frame: int, rows: str, gap: int = 6) -> str:
        if not rows:
            self._frames = frame
            return ""
        look = f"border-collapse:collapse; margin-bottom:{self.px(gap)}px"
        # At 100%, rounding can make it a pixel too wide, and bring up a scroll bar.
        return f"<table width=99.5% cellspacing=0 cellpadding=0 style='{look}'>{rows}</table>"


def _without_dice(spans: Spans) -> Spans:
    """In a table's title the die is only a word, since the button beside it rolls the table."""
    return tuple(TextSpan(span.text) if isinstance(span, DiceSpan) else span for span in spans)


def _marked(secret: blocks.Quote) -> Sequence[blocks.Block]:
    """Return a secret's blocks, with the sign for secrets before its title."""
    title, *rest = secret.blocks or (None,)
    if not isinstance(title, blocks.Paragraph):
        return secret.blocks
    return [blocks.Paragraph(title.line, (TextSpan("◐ "), *title.spans)), *rest]
