"""This module finds a page's headings and the names that its tables could have, at a fraction of
the cost of parsing it.

It may give names that no table has, but must never miss one.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gmscreen.binder.die_names import die_in
from gmscreen.binder.naming import LONGEST_NAME, SECRET_TABLE, bare_name, simplified

_HEADING = re.compile(
    r"^[ \t>]*(?:#{1,6}[ \t].*|<[hH][1-6].*?</[hH][1-6]>)|^.+\n[ \t]*(?:=+|-+)[ \t]*$", re.MULTILINE
)
_SECTION = re.compile(rf"^(?![ \t]*>)(?:{_HEADING.pattern})", re.MULTILINE)
"""A heading within a quote ends with the quote, so it begins no section."""
_SURELY_RANDOM = re.compile(r"^(?:1\. |\| *(?:dice: *)?1?d[0-9%])", re.MULTILINE)
_WIKI_LINK = re.compile(r"\[\[[^\[\]]*+\]\]")
_LONG_PAGE = 20_000
_NUMBERED = re.compile(r"[\s>|*_+(<≤≥=−-]*(?:up to )?[0-9]+(?![dD0-9]| \([-+−–])", re.IGNORECASE)
_BULLET = re.compile(r"[\s>]*[-+*]\s")
_ROW = re.compile(rf"{_BULLET.pattern}|.*(?:\||<(?i:t[adhr]|li|[ou]l|caption))")
_MAKES_RANDOM = re.compile(
    r"\|[\s*]*+[0-9]++(?! \([-+−–])|<(?:table|ol)\b|\b[0-9]*d[0-9%]", re.IGNORECASE
)
_ATTRIBUTES = re.compile(r"[\s>|*]*+(?:(?:str|dex|con|int|wis|cha)[\s|*]*+){6}", re.IGNORECASE)
_LINK_TARGETS = re.compile(r"\[\[[^\[\]|]*[|/#]|\]\([^()]*\)|\[![\w-]+\]|\\")
_MARKS = re.compile(r"<[^<>]*+>|&\w+;|\[\[|\]\]|[#*`|>\[]|(?<!\w)_+|_+(?!\w)|[-=:]{3,}|^[-+] ")
_BETWEEN_NAMES = re.compile(r"[|\t\n]|</?(?:t[dhr]|caption|br|p|h[1-6])\b[^<>]*>")
_BARE_ENTRY = re.compile(r"[^\W\d][^|\t<]{0,40}(?<![.!?:])")
_LINES_ABOVE = 4
"""A title may stand above a die and a header, or above three lines of introduction."""


class TableNames(NamedTuple):
    """Each holds simplified names, as `listing` gives them."""

    random: str = ""
    ordinary: str = ""
    doubtful: tuple[tuple[str, str], ...] = ()
    """The names and the text of each section of a long page that might hold a random table.
    Parsing one of those is much quicker than parsing the page."""


class SkimmedHeading(NamedTuple):
    line: int
    words: str
    name: str
    """Its words, simplified and without their die."""


def bare_words(line: str) -> str:
    """Return a line of Markdown without most of its marks, for a list of what was found."""
    return " ".join(_MARKS.sub(" ", _LINK_TARGETS.sub("", line).replace("*", "")).split())


def skimmed_headings(text: str) -> list[SkimmedHeading]:
    found, line, counted = [], 0, 0
    for heading in _HEADING.finditer(text):
        line, counted = line + text.count("\n", counted, heading.start()), heading.start()
        if words := bare_words(heading[0][:200].partition("\n")[0]):
            found.append(SkimmedHeading(line, words, simplified(bare_name(words) or words)))
    return found


def is_bare_list(text: str) -> bool:
    """Return whether a page is one run of lines, with no blank line among them."""
    lines = text.strip().splitlines()
    return len(lines) > 2 and all(map(str.strip, lines))


def are_names(lines: Iterable[str]) -> bool:
    return all(map(_BARE_ENTRY.fullmatch, lines))


def listing(names: Iterable[str]) -> str:
    return "".join(f"\n {name} \n" for name in names)


def possible_names(title: str, text: str) -> Iterator[TableNames]:
    """Yield the names a section at a time, so that a long page can be skimmed bit by bit."""
    if is_bare_list(text):
        yield TableNames(ordinary=_listed([title]))
    secret = [SECRET_TABLE] if "secret" in text.casefold() else []
    headings = ["", *_SECTION.findall(text)]
    sections = zip(["", *headings], headings, _SECTION.split(text), strict=False)
    for outer_heading, heading, section in sections:
        own, is_random = _naming_lines(section)
        names_die = bool(die_in(heading))
        if own is None and not names_die:
            yield TableNames()
            continue
        names = _listed([title, outer_heading, heading, *(own or ()), *secret])
        is_small_part = len(section) < _LONG_PAGE < len(text)
        if is_random and not names_die and is_small_part and not _SURELY_RANDOM.search(section):
            yield TableNames("", names, ((names, section),))
        else:
            yield TableNames(names if is_random or names_die else "", names)


def joined(sections: Sequence[TableNames]) -> TableNames:
    return TableNames(
        "".join(names.random for names in sections),
        "".join(names.ordinary for names in sections),
        tuple(doubt for names in sections for doubt in names.doubtful),
    )


def _naming_lines(section: str) -> tuple[list[str] | None, bool]:
    """Return the lines that could name a section's tables, or None if it has no rows at all, and
    whether any of them could be random."""
    lines: list[str] = []
    above: list[str] = []
    has_rows = is_random = False
    for line in filter(str.strip, section.split("\n")):
        number = _NUMBERED.match(line)
        if _ATTRIBUTES.fullmatch(line):
            # The hit dice above a stat block's grid don't make that a table to roll on.
            lines += above[-_LINES_ABOVE:]
            has_rows, above = True, []
        elif number or _ROW.match(_WIKI_LINK.sub("", line)):
            found = above[-_LINES_ABOVE:] + ([] if number or _BULLET.match(line) else [line])
            lines += found
            has_rows, above = True, []
            is_random = is_random or bool(number) or "%" in line
            is_random = is_random or any(map(_MAKES_RANDOM.search, found))
        else:
            above.append(line)
            if len(line) < 80 and die_in(line):
                lines += above[-_LINES_ABOVE:]
                has_rows = is_random = True
            if line.lstrip(" >").startswith(("^", "#")):
                lines.append(line)
                is_random = is_random or "^" in line
    return lines if has_rows else None, is_random


def _listed(lines: list[str]) -> str:
    bare = (_LINK_TARGETS.sub("", line) for line in dict.fromkeys(lines))
    pieces = (piece for line in bare for piece in (line, *_BETWEEN_NAMES.split(line)))
    short = {
        re.sub(r"<[^<>]*>|&\w+;", "", piece).strip("#*` ") for piece in pieces if len(piece) < 200
    }
    names = {name for piece in short for name in (piece, bare_name(piece))}
    return listing({simplified(cut) for name in names for cut in {name, name[:LONGEST_NAME]}})
