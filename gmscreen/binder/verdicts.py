"""This module finds a book's word to the GM on whether a rumour is true, to keep it secret."""

import re

from msgspec.structs import replace

from gmscreen.binder.spans import Secret, Span, Spans, TextSpan, one_line

_VERDICT = (
    r"(?:(?:this|it)(?: rumou?r| one)?(?: is|['’]s) )?"
    r"(?:(?:\w+ly|half|part|not|not \w+ly|somewhat|all|only \w+ly)[- ])?"
    r"(?:true|false|untrue|(?:a )?lie|(?:a )?red herring|(?:a )?half[- ]truth|misleading"
    r"|exaggerated|(?:in)?accurate)"
)
_ITS_REASON = r"(?:(?:[.,;:!?…]| ?[-–—]+ | ?[–—]| (?:but|though|although|and|in part|if|except)\b)"
_IN_BRACKETS = re.compile(
    rf"(?i)[(\[]{_VERDICT}{_ITS_REASON}(?:[^()\[\]]|\([^()]*\))*)?[)\]]"
    # After a name, one letter is more likely its bearer's sex.
    r"|(?<=[.!?”\"] )[(\[][TF][)\]]$|^[(\[][TF][)\]](?=.*[.!?”\"]$)"
)
_ALONE = re.compile(rf"(?i){_VERDICT}{_ITS_REASON}.*)?")
_COLUMN = re.compile(r"(?i)(?:(?:is it )?true(?: ?/ ?| or )?(?:false)?|t ?/ ?f|truth|veracity)\??")


def with_secret_verdicts(cell: Spans) -> Spans:
    """Make `(False)` or `[Partly true: he left at noon]` secret, unless that is the whole cell."""
    text = "".join(span.text for span in cell)
    found = [one.span() for one in _IN_BRACKETS.finditer(text)]
    if not found or not _IN_BRACKETS.sub("", text).strip(" ."):
        return cell
    spans, place = list[Span](), 0
    for start, end in found:
        spans += (*_between(cell, place, start), Secret(_between(cell, start, end)))
        place = end
    return (*spans, *_between(cell, place, len(text) + 1))


def is_a_verdict(column: str, cell: Spans) -> bool:
    """Say whether this cell, which is one of several in its row, judges the others."""
    words = one_line(cell).strip("()[]")
    return bool(_COLUMN.fullmatch(column) or (_ALONE.fullmatch(words) and _is_plain(words)))


def _is_plain(words: str) -> bool:
    """A column of traits or deeds may well hold `Accurate` or `Lie`."""
    return bool(re.match(r"(?i)(?:\w+[- ])?(?:true|false)\b(?! and)", words))


def _between(cell: Spans, start: int, end: int) -> Spans:
    """Words are cut to fit. Anything else goes wherever it begins."""
    spans = list[Span]()
    for span in cell:
        if not isinstance(span, TextSpan):
            spans += [span] if start <= 0 < end else []
        elif text := span.text[max(0, start) : max(0, end)]:
            spans.append(replace(span, text=text))
        start, end = start - len(span.text), end - len(span.text)
    return tuple(spans)
