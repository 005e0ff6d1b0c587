"""This module turns Homebrewery's marks into Markdown.

Its boxes become callouts, and its page layout is left out.
"""

import re
from collections.abc import Iterator

from gmscreen.binder.source import SourceLine, in_fences

_OPENING = re.compile(r'\s*+\{\{((?:[^\s{}"]|"[^"]*+")*+)\s*$')
_PAGE_BREAK = re.compile(r"\s*+\\(?:page|column)(?:break)?\b\s*+(?:\{.*\})?\s*$")
_SPACER = re.compile(r"\s*+:++\s*$")
_SPAN_MARK = re.compile(r'\{\{(?:[^\s{}"]|"[^"{}]*+")*+ ?|\}\}')
_STYLE = re.compile(r"(?:^|(?<=[)*}]))\{(?!\{)[^{}]*+\}(?!\})")
_DEFINITION = re.compile(r" ?::(?!:) ?")
_SETTINGS = ("```metadata", "```css")
_CALLOUTS = {"descriptive": "read-aloud", "quote": "quote", "note": "note", "secret": "secret"}
_DEEPEST = 6


def without_brew_marks(lines: list[SourceLine]) -> list[SourceLine]:
    """On any other page, `{{` and `::` are the GM's own words, and are left alone."""
    is_code = in_fences([line.text for line in lines])
    prose = (line.text for line, code in zip(lines, is_code, strict=True) if not code)
    if not any(_OPENING.match(text) or _PAGE_BREAK.match(text) for text in prose):
        return lines
    return list(_rewritten(lines, is_code))


def _rewritten(lines: list[SourceLine], is_code: list[bool]) -> Iterator[SourceLine]:
    leads = [""]  # What stands before a line, in each block that is open.
    in_settings = False
    for (number, text), code in zip(lines, is_code, strict=True):
        in_settings = code and (in_settings or text.strip() in _SETTINGS)
        if in_settings:
            continue
        if code:
            yield SourceLine(number, leads[-1] + text)
        elif opening := _OPENING.match(text):
            yield SourceLine(number, leads[-1])
            kinds = [_CALLOUTS[name] for name in opening[1].split(",") if name in _CALLOUTS]
            is_box = kinds and len(leads[-1]) < 2 * _DEEPEST
            leads.append(f"{leads[-1]}> " if is_box else leads[-1])
            if is_box:
                yield SourceLine(number, f"{leads[-1]}[!{kinds[0]}]")
        elif _PAGE_BREAK.match(text) or _SPACER.match(text):
            # A box that was left open ends with its page.
            leads = leads[:1] if "\\page" in text else leads
            yield SourceLine(number, leads[-1])
        else:
            words = _DEFINITION.sub(" ", _SPAN_MARK.sub("", _STYLE.sub("", text)))
            yield SourceLine(number, leads[-1] + words)
            if closed := max(0, text.count("}}") - text.count("{{")):
                del leads[max(1, len(leads) - closed) :]
                yield SourceLine(number, leads[-1])
