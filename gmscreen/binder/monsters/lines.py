"""A page as plain lines, without the marks of Markdown, HTML and Homebrewery, and unwrapped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import unescape
from itertools import pairwise

from gmscreen.binder.monsters.labels import field_of, is_label, starts_with_pair

_LONGEST_LINE, _SHORT_LINE = 4_000, 35
_TAG = re.compile(r"<(/?)([a-zA-Z][-a-zA-Z0-9]{0,20})(?:\s[^<>]{0,500}|/)?>")
_ROW = re.compile(r"<tr\b(?:(?!</?tr\b).){0,5000}+</tr>", re.IGNORECASE | re.DOTALL)
_BREAKING_TAGS = {"br", "p", "div", "li", "hr", "dt", "dd", "table", "tr", "section", "ul"}
_TAG_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "td": " | ", "th": " | "}
_BULLET = r"(?:[-*•▶►◆]|\+(?! [0-9])) +(?![0-9]+\))"
"""Not the sign of a wrapped sum, as in `+ 3) piercing damage`."""
_LINE_START = re.compile(rf"([\s>]*+)(?:(#{{1,6}}) ?|({_BULLET})|\[![-\w]+\][-+]? *)?")
_ONLY_MARKS = re.compile(r"[-_*=:|\s]*|\\(?:page|column)\w*|\{\{[^{}]*(?:\}\})?")
_BOLD_START = re.compile(r"[*_]?(?:\*\*|__)[*_]?([^*_]{1,100})")
_ROLLER = re.compile(r"`dice: ?([^`|]{1,60})(?:[^`]{0,80}text\(([^()`]{1,30})\))?[^`]{0,80}`")
_LINK = re.compile(
    r"\[\[(?:[^\[\]|]{0,200}\||/r )?([^\[\]]{1,200})\]\]|\[([^\[\]]{0,200})\]\([^()]{0,400}\)"
)
_PICTURE = re.compile(r"!\[\[[^\[\]]{1,200}\]\]|!\[[^\[\]]{0,200}\]\([^()]{0,400}\)")
_MARKS = re.compile(r"[*_`\\\xad]+|::|==")
_MINUS = re.compile(r"[−–‑](?= ?[0-9])")
_FOOTER = re.compile(
    r"(?:page|p\.) [0-9]+(?: of [0-9]+)?|(?:not for resale|permission granted|©).*", re.IGNORECASE
)
_RUNNING_TITLE = re.compile(r"[0-9]{1,3} [^,;()+]{6,60}|[^,;()+]{6,60} [0-9]{1,3}")
_GOES_ON = re.compile(r"[a-z]|[-+] [0-9]")
_ATTACK = re.compile(r"(?:Melee|Ranged)[A-Za-z ]{0,30} Attack")
_TITLE_WORD = r"(?:[A-Z0-9À-Þ“\"'][^\s.:;]*|of|the|and|or|in|a|an|to|from|with|on|for|de|von|&)"
_TITLE = re.compile(rf"(?=[^a-z]){_TITLE_WORD}(?: {_TITLE_WORD}){{0,6}}(?: \([^()]{{1,70}}\))?")
_SIZE = re.compile(
    r"(?:(?:[LNC][GNE]|N) )?(?:tiny|small|medium|large|huge|gargantuan)\b[^.]{3,90}", re.IGNORECASE
)
_GRID_WORD = re.compile(
    r"[-+(]*[0-9]+[),;]*|(?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
    r"[:,]?|[sdciw]|ch|(?:mod|save|score|stat|value)s?|ability|modifier",
    re.IGNORECASE,
)
_LEVEL = re.compile(r" \(?(?:creature|cr|level) -?[0-9/]+\)?$", re.IGNORECASE)


@dataclass(slots=True)
class Line:
    number: int
    """Its place in the page's text, counting from 0."""
    text: str
    level: int = 0
    """The level of a heading, and 0 for any other line."""
    bold: str = ""
    """The words in bold with which it starts."""
    is_apart: bool = False
    """A blank line or a bullet parts it from the line above."""
    is_quoted: bool = False
    closes: bool = False
    """The box that holds it ends here."""
    is_footer: bool = False
    """It may be a printed page's running title or number."""

    @property
    def has_pairs(self) -> bool:
        return not self.level and starts_with_pair(self.text, self.bold)


def title_at_start(text: str) -> str:
    """Return the words in title case with which the text starts, as a trait's name does."""
    found = _TITLE.match(text)
    return found[0] if found else ""


def is_title(text: str) -> bool:
    return title_at_start(text) == text and not is_grid(text)


def is_size_and_kind(text: str) -> bool:
    """Recognise a line such as `Small humanoid, neutral evil`."""
    return bool(_SIZE.fullmatch(text))


def is_grid(text: str) -> bool:
    """Recognise a line that holds only the names of attributes and their numbers."""
    return all(map(_GRID_WORD.fullmatch, text.split()))


def without_level(title: str) -> str:
    """Return `Ogre` for `Ogre Creature 3` or `Ogre (CR 2)`."""
    return _LEVEL.sub("", title)


def plain(text: str) -> str:
    if "`" in text:
        text = _ROLLER.sub(lambda roller: roller[2] or roller[1], text)
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2], _PICTURE.sub("", text))
    return " ".join(_MINUS.sub("-", _MARKS.sub("", unescape(text))).split())


def plain_lines(text: str) -> list[Line]:
    return _unwrapped(list(_without_inner_headings(list(_stripped(_without_tags(text))))))


def _without_tags(text: str) -> str:
    """Turn HTML into Markdown's marks. A break that HTML adds is a form feed, so that every line
    keeps its number."""

    def mark(tag: re.Match[str]) -> str:
        name, is_end = tag[2].lower(), bool(tag[1])
        if re.fullmatch("h[1-6]", name):
            written = "\f" if is_end else f"\f{'#' * int(name[1])} "
        else:
            written = "\f" if name in _BREAKING_TAGS else _TAG_MARKS.get(name, "")
        return ("" if is_end and name in ("td", "th") else written) + "\n" * tag[0].count("\n")

    def on_one_line(row: re.Match[str]) -> str:
        return row[0].replace("\n", " ") + "\n" * row[0].count("\n")

    return _TAG.sub(mark, _ROW.sub(on_one_line, text)) if "<" in text else text


def _stripped(text: str) -> Iterator[Line]:
    is_apart, header = True, list[str]()
    for number, whole in enumerate(text.split("\n")):
        for place, written in enumerate(whole.split("\f")):
            start = _LINE_START.match(written)
            assert start
            body = written[start.end() : start.end() + _LONGEST_LINE].strip()
            if body == "}}":
                yield Line(number, "", closes=True)
            if body == "}}" or _ONLY_MARKS.fullmatch(body):
                is_apart = True
                continue
            if body.startswith("|"):
                cells = [plain(cell) for cell in body.strip("|").split("|")]
                if {"ac", "hp"} <= set(map(field_of, cells)) and all(map(_has_no_digit, cells)):
                    header = cells
                    continue
                line = Line(number, _row_as_pairs(header, cells), is_apart=True)
            else:
                header = []
                bold = _BOLD_START.match(body)
                line = Line(
                    number, plain(body), len(start[2] or ""), plain(bold[1]) if bold else ""
                )
                line.is_apart = is_apart or bool(start[3] or place)
            line.is_quoted, is_apart = ">" in start[1], False
            if line.text:
                yield line


def _has_no_digit(cell: str) -> bool:
    return not re.search("[0-9]", cell.replace("THAC0", ""))


def _row_as_pairs(header: list[str], cells: list[str]) -> str:
    """Write a row under `Name | AC | HP | Attack` as `Wolf: AC 13; HP 11; Attack bite (2d4)`."""
    columns = list(zip(header, cells, strict=False))
    pairs = "; ".join(f"{label}: {cell}" for label, cell in columns if is_label(label) and cell)
    if header and field_of(header[0]) in ("ac", "hp"):
        return pairs
    if header and header[0].casefold() in ("name", "monster", "creature", "foe", ""):
        return f"{cells[0]}: {pairs}" if "attacks" in map(field_of, header) else ""
    return " ".join(filter(None, cells))


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Join each line that plainly goes on with the one above, even across a page's footer."""
    joined: list[Line] = []
    above: Line | None = None
    for line, below in pairwise([*lines, Line(0, "")]):
        line.is_footer = _is_footer(line, above, below.text)
        if not line.is_footer and above and _goes_on(above, line, above is not joined[-1]):
            is_split_word = re.search("[a-z]-$", above.text[-2:]) and line.text[:1].islower()
            above.text = (above.text[:-1] if is_split_word else f"{above.text} ") + line.text
            continue
        joined.append(line)
        above = above if line.is_footer else line
    return joined


def _is_footer(line: Line, above: Line | None, below: str) -> bool:
    text = line.text
    if line.level or line.bold or len(text) > 160:
        return False
    if text.isdecimal():
        if above and is_label(above.text):
            return below[:1].isdigit()
        return not (above and _GRID_WORD.fullmatch(above.text))
    if _FOOTER.fullmatch(text):
        return True
    is_in_a_sentence = above and len(text) < _SHORT_LINE < len(above.text) and _GOES_ON.match(below)
    if not (_RUNNING_TITLE.fullmatch(text) or (is_in_a_sentence and " " in text)):
        return False
    is_rules = line.has_pairs or re.search(r"\b(?:DC|AC|HP|Perception|Creature|CR)\b|[.,]$", text)
    return not is_rules and is_title(re.sub(r"[|·•:.–—-] ?", "", text))


def _without_inner_headings(lines: list[Line]) -> Iterator[Line]:
    """Some pages make a heading of each label, or of each attack's name."""
    name: Line | None = None
    for line, above, below in zip(lines, [None, *lines], [*lines[1:], None], strict=False):
        if name:
            line, name = replace(name, text=f"{name.text} {line.text}"), None
        elif line.level and below and _ATTACK.match(below.text):
            name = Line(
                line.number, line.text, bold=line.text, is_apart=True, is_quoted=line.is_quoted
            )
            continue
        elif line.level and below and is_label(line.text) and below.text[:1].isdigit():
            line.level, line.is_apart = 0, True
        elif above and above.level and ", " in line.text and is_size_and_kind(line.text):
            line.level = 0
        yield line


def _goes_on(above: Line, line: Line, after_footer: bool) -> bool:
    if above.level or line.level or above.closes or line.closes or len(above.text) > _LONGEST_LINE:
        return False
    if is_label(above.text) and not is_grid(above.text):
        return not line.bold and not (line.has_pairs and not line.text[0].isdigit())
    if line.is_apart and not after_footer:
        return False
    tail = above.text[-80:]
    if tail.rfind("(") > tail.rfind(")") or tail[-1] in ",+":
        return True
    if above.has_pairs and re.match(r"(?:[SDCIW] |Ch )?[-+][0-9]", line.text):
        return True
    if line.bold or line.has_pairs or is_grid(line.text) or is_title(above.text):
        return False
    return not line.text[0].isupper() and line.text[0] not in '“"`'
