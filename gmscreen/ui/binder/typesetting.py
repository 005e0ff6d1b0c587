"""A page as the HTML that a QTextDocument takes, for the screen and for paper alike.

Every word of the page is escaped, and every address is one of our own numbers, so the document has
nothing to fetch.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from gmscreen.binder import blocks
from gmscreen.binder.die_names import without_die
from gmscreen.binder.numbers import spelled
from gmscreen.binder.spans import CodeSpan, DiceSpan, Link, Picture, Span, Spans, TextSpan, one_line
from gmscreen.binder.tables import Table, TableRow
from gmscreen.engine.page_lines import LineButton
from gmscreen.ui.binder.targets import NoLine, TableButton, TableOptions, Target, table_titles
from gmscreen.wording.binder import unused_die_words

HINT = "!"
"""Ends the address of a button's target and chance, which change while the page is shown."""
ROW_PADDING = 3
_HEADING_SIZES = (25, 19, 17, 15, 14, 14)
_LONGEST_LABEL = 10
_SHORT_BUTTON = 28


class PageStyle(NamedTuple):
    scale: float
    serif: str
    text: str
    muted: str
    accent: str
    on_accent: str
    line: str
    warning: str
    ground: str


@dataclass
class PageTypesetter:
    style: PageStyle
    picture: Callable[[str], QImage | None]
    button: Callable[[str], LineButton | None] | None = None
    """None for paper, where nothing can be clicked."""
    sharpness: float = 1.0
    """Pixels of a picture to a unit of the page."""
    targets: list[Target] = field(default_factory=list)
    pictures: list[QImage] = field(default_factory=list)
    frames: list[Table | None] = field(default_factory=list)
    """What each of the document's tables stands for, in order."""
    lines: list[int] = field(default_factory=list)
    """The page's lines that have anchors."""

    in_quote: bool = False

    def px(self, size: float) -> int:
        return round(size * self.style.scale)

    def html(self, page: Sequence[blocks.Block]) -> str:
        titles = table_titles(page)
        made = []
        for place, block in enumerate(page):
            if place in titles:
                made.append(self.title_bar(titles[place], block))
            elif isinstance(block, blocks.RandomTable):
                is_titled = block.table in titles.values()
                made += ["" if is_titled else self.title_bar(block.table, block)]
                made += [self.rows(block.table)]
            else:
                made.append(self.block(block))
        return "".join(made)

    def block(self, block: blocks.Block) -> str:
        if isinstance(block, blocks.Paragraph):
            has_picture = any(isinstance(span, Picture) for span in block.spans)
            inside = self.anchor(block.line) + self.spans(block.spans)
            return self.paragraph(
                inside, "line-height:100%" if has_picture else "", 12 if has_picture else 6
            )
        if isinstance(block, blocks.Heading):
            return self.heading(block)
        if isinstance(block, blocks.Code):
            code = f"<code>{escape(block.text.rstrip())}</code>"
            return self.paragraph(code, f"white-space:pre-wrap; color:{self.style.muted}")
        if isinstance(block, blocks.Quote):
            return self.quote(block)
        if isinstance(block, blocks.Listing):
            return self.listing(block)
        return self.grid(block) if isinstance(block, blocks.PlainTable) else "<hr>"

    def paragraph(self, inside: str, more: str = "", gap: int = 6) -> str:
        return f"<p style='margin:0 0 {self.px(gap)}px 0; line-height:128%; {more}'>{inside}</p>"

    def anchor(self, line: int) -> str:
        self.lines.append(line)
        return f"<a name='line{line}'></a>"

    def heading(self, heading: blocks.Heading, above: int = 9) -> str:
        font = f'font-family:"{self.style.serif}"; font-weight:600'
        size = self.px(_HEADING_SIZES[heading.level - 1])
        words = self.anchor(heading.line) + self.spans(heading.spans)
        margins = f"margin:{self.px(above)}px 0 {self.px(2)}px 0"
        return f"<p style='{font}; font-size:{size}px; {margins}'>{words}</p>"

    def listing(self, listing: blocks.Listing) -> str:
        items = "".join(f"<li>{self.html(item) or '&nbsp;'}</li>" for item in listing.items)
        first = listing.labels[0] if listing.labels else ""
        tag, start = ("ol", f"start={int(first)}") if first.isdecimal() else ("ul", "")
        return f"<{tag} {start} style='margin:0'>{items}</{tag}>"

    def quote(self, quote: blocks.Quote) -> str:
        self.frames.append(None)
        is_outermost, self.in_quote = not self.in_quote, True
        inside = self.html(quote.blocks)
        self.in_quote = not is_outermost
        has_words = any(isinstance(block, blocks.Paragraph) for block in quote.blocks)
        if self.button and is_outermost and has_words and quote.is_read_aloud:
            inside += f"<p align=right style='margin:0'>{self.show_link(quote)}</p>"
        bar = f"border-left:{self.px(2)}px solid {self.style.line if self.button else 'black'}"
        cell = (
            f"{bar}; background-color:{self.style.ground}; padding:{self.px(7)}px {self.px(10)}px"
        )
        return self.frame(f"<tr><td style='{cell}'>{inside}</td></tr>")

    def grid(self, grid: blocks.PlainTable) -> str:
        self.frames.append(None)
        header, *body = grid.rows
        rows = [[self.cell(self.spans(cell)) for cell in row] for row in body]
        top = self.header(map(self.spans, header)) if any(map(one_line, header)) else ""
        return self.frame(top + "".join(f"<tr>{''.join(row)}</tr>" for row in rows))

    def title_bar(self, table: Table, block: blocks.Block) -> str:
        style, level = self.style, block.level if isinstance(block, blocks.Heading) else 3
        words = without_die(one_line(block.spans)) if isinstance(block, blocks.Heading) else ""
        title = self.heading(blocks.Heading(block.line, level, (TextSpan(words or table.name),)), 0)
        dice = escape(table.dice).replace("*", "×")
        if self.button:
            look = f"color:{style.on_accent}; font-weight:600; font-size:{self.px(13)}px"
            dice = self.link(TableButton(table), self.padded(f"Roll&nbsp;{dice}", 3), look)
            dice += self.link(TableOptions(table), self.padded("▾", 2), f"color:{style.muted}")
        self.frames.append(None)
        padding = f"padding:{self.px(8)}px 0 {self.px(4)}px 0"
        bar = f"<td valign=middle style='{padding}'>{title}</td>"
        bar += f"<td align=right valign=middle nowrap style='{padding}'>{dice}</td>"
        return self.frame(f"<tr>{bar}</tr>", gap=0)

    def rows(self, table: Table) -> str:
        self.frames.append(table)
        style = self.style
        longest = max(len(spelled(row.numbers)) for row in table.rows)
        width = max(52 if len(table.columns) < 3 else 0, 14 + 9 * min(longest, _LONGEST_LABEL))
        made = self.frame(self.columns(table) + "".join(self.row(row, width) for row in table.rows))
        faults = [f"No row for {spelled(table.gaps)}."] if table.gaps else []
        faults += [unused_die_words(table)] if table.unused_die else []
        ink = style.warning if faults else style.muted
        faults += [f"Rows share {spelled(table.overlaps)}: all come up."] if table.overlaps else []
        note = f"color:{ink}; font-size:{self.px(12)}px"
        return made + (self.paragraph(f"⚠ {' '.join(faults)}"[:300], note) if faults else "")

    def columns(self, table: Table) -> str:
        # Over a single column, a word such as Result says nothing that the title doesn't.
        is_terse = table.columns[0] == table.name or len(table.columns[0].split()) < 3
        if (len(table.columns) == 1 and is_terse) or not any(table.columns):
            return ""
        look = f"color:{self.style.muted}"
        names = (self.link(TableButton(table, name), escape(name), look) for name in table.columns)
        return self.header(["", *names])

    def row(self, row: TableRow, number_width: int) -> str:
        label = self.cell(spelled(row.numbers), number_width)
        return f"<tr>{label}{''.join(self.cell(self.spans(cell)) for cell in row.cells)}</tr>"

    def header(self, names: Iterable[str]) -> str:
        look = f"color:{self.style.muted}; font-weight:600; font-size:{self.px(12)}px"
        cells = (self.cell(f"<span style='{look}'>{name}</span>") for name in names)
        return f"<tr>{''.join(cells)}</tr>"

    def cell(self, inside: str, number_width: int = 0) -> str:
        rule = f"border-top:{max(1, self.px(0.5))}px solid {self.style.line}"
        padding = (
            f"padding:{self.px(ROW_PADDING + 1)}px {self.px(6)}px {self.px(ROW_PADDING - 2)}px"
        )
        width = f"width={self.px(number_width)}" if number_width else ""
        ink = f"color:{self.style.muted}" if number_width else ""
        words = self.paragraph(inside, f"line-height:118%; {ink}", 0)
        return f"<td {width} style='{rule}; {padding}'>{words}</td>"

    def frame(self, rows: str, gap: int = 6) -> str:
        look = f"border-collapse:collapse; margin-bottom:{self.px(gap)}px"
        # At 100%, rounding can make it a pixel too wide, and bring up a scroll bar.
        return f"<table width=99.5% cellspacing=0 cellpadding=0 style='{look}'>{rows}</table>"

    def spans(self, spans: Spans) -> str:
        return "".join(map(self.span, spans))

    def span(self, span: Span) -> str:
        text, style = escape(span.text).replace("\n", "<br>"), self.style
        if isinstance(span, TextSpan):
            for tag, is_on in (("b", span.bold), ("i", span.italic), ("s", span.struck)):
                text = f"<{tag}>{text}</{tag}>" if is_on else text
            return text
        if isinstance(span, Picture):
            return self.image(span)
        if isinstance(span, CodeSpan) or (isinstance(span, DiceSpan) and " vs" in span.notation):
            return self.command(span.text if isinstance(span, CodeSpan) else span.notation)
        if isinstance(span, DiceSpan):
            return (
                self.link(span, text, f"color:{style.accent}") if self.button else f"<b>{text}</b>"
            )
        ink = style.accent if isinstance(span, Link) and span.rolls else style.text
        return self.link(span, f"<u>{text}</u>", f"color:{ink}")

    def command(self, line: str) -> str:
        button = self.button(line) if self.button else None
        if not button:
            code = f"<code style='color:{self.style.muted}'>{escape(line)}</code>"
            return self.link(NoLine(line), code, "")
        text, size = escape(button.text), f"font-size:{self.px(13)}px"
        text = text.replace(" ", "&nbsp;") if len(button.text) < _SHORT_BUTTON else text
        look = f"color:{self.style.text}; {size}"
        if not button.hint:
            return self.link(CodeSpan(line), self.padded(text, 2), look)
        made = self.link(CodeSpan(line), f"&nbsp;&nbsp;{text}", look)
        small = f"color:{self.style.accent}; font-size:{self.px(11)}px; text-decoration:none"
        address = f"{len(self.targets) - 1}{HINT}"
        return f"{made}<a href='{address}' style='{small}'>{escape(hint_text(button))}</a>"

    def image(self, picture: Picture) -> str:
        image = self.picture(picture.source)
        if image is None:
            name = escape(picture.text or picture.source.rpartition("/")[2][:60])
            return f"<i style='color:{self.style.muted}'>(No picture: {name})</i>"
        width = min(self.px(image.width()), self.px(340 * image.width() / image.height()))
        # Qt would shrink it roughly as it paints.
        pixels = min(image.width(), max(1, round(width * self.sharpness)))
        self.pictures.append(
            image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        )
        tag = f"<img src='picture:{len(self.pictures) - 1}' width={width} style='max-width:100%'>"
        return f"{tag}<br>{self.show_link(picture)} " if self.button else tag

    def show_link(self, shown: Picture | blocks.Quote) -> str:
        """Not the thing itself, which a GM may click only to look at it."""
        look = f"color:{self.style.muted}; font-size:{self.px(12)}px"
        return self.link(shown, "Show the players", look)

    def link(self, target: Target, inside: str, look: str) -> str:
        if not self.button:
            return inside
        self.targets.append(target)
        address = len(self.targets) - 1
        return f"<a href='{address}' style='text-decoration:none; {look}'>{inside}</a>"

    @staticmethod
    def padded(text: str, spaces: int) -> str:
        return f"{'&nbsp;' * spaces}{text}{'&nbsp;' * spaces}"


def hint_text(button: LineButton) -> str:
    return f"  {button.hint}   ".replace(" ", "\xa0")
