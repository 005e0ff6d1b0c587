"""This module runs blocks together as words: a list's item for a table's row, and a quote for a
passage to show.
"""

from collections.abc import Iterator, Sequence

from gmscreen.binder.blocks import (
    Block,
    Code,
    Heading,
    Listing,
    Paragraph,
    PlainTable,
    Quote,
    RandomTable,
)
from gmscreen.binder.callouts import Audience
from gmscreen.binder.spans import CodeSpan, Picture, Secret, Span, TextSpan, plain

_NEW_LINE = TextSpan("\n")


def flattened(blocks: Sequence[Block], in_quote: bool = False) -> Iterator[Span]:
    """Yield the blocks' spans, a line to each. What speaks to the GM becomes a `Secret`."""
    for place, outer in enumerate(blocks):
        block = outer.written if isinstance(outer, RandomTable) else outer
        if place:
            yield _NEW_LINE
        if isinstance(block, Paragraph | Heading):
            yield from block.spans
        elif isinstance(block, Quote):
            inside = flattened(block.blocks, in_quote=True)
            yield from inside if is_passage(block, in_quote) else [Secret(tuple(inside))]
        elif isinstance(block, Code):
            yield Secret((TextSpan(block.text.strip()),)) if in_quote else TextSpan(block.text)
        elif isinstance(block, Listing):
            for number, item in enumerate(block.items):
                marker = f"{block.labels[number]}. " if block.labels else "• "
                yield TextSpan(f"\n{marker}" if number else marker)
                yield from flattened(item, in_quote)
        elif isinstance(block, PlainTable):
            for number, row in enumerate(block.rows):
                for column, cell in enumerate(row):
                    yield from (TextSpan(" · " if column else "\n" if number else ""), *cell)


def is_passage(quote: Quote, in_quote: bool) -> bool:
    """A plain quote within another is where a vault keeps its secrets, so that is no passage."""
    is_plain = quote.audience is Audience.UNMARKED
    return quote.audience is Audience.PLAYERS or (is_plain and not in_quote)


def passage(quote: Quote) -> str:
    """Return the words that the players are shown: no title, button, picture or secret."""
    blocks = list(quote.blocks)
    if quote.has_title and len(blocks) > 1:
        del blocks[0]
    elif blocks and isinstance(opening := blocks[0], Paragraph) and len(opening.spans) > 2:
        first, second, *rest = opening.spans
        # A bold line of its own, such as Read aloud, is a title too.
        if isinstance(first, TextSpan) and first.bold and second == _NEW_LINE:
            blocks[0] = Paragraph(opening.line, tuple(rest))
    told = (
        plain(s for s in flattened([block], True) if not isinstance(s, CodeSpan | Picture | Secret))
        for block in blocks
    )
    return "\n\n".join(filter(None, told))
