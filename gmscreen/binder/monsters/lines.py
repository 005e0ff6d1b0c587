"""This module reduces a page to plain, unwrapped lines, without the marks of Markdown, HTML and
Homebrewery.
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from gmscreen.binder.monsters.foundry_marks import in_words
from gmscreen.binder.monsters.labels import field_of, is_label, starts_with_pair
from gmscreen.binder.monsters.terse import terse_blocks

_LONGEST_LINE, _SHORT_LINE = 4_000, 35
_TAG = re.compile(r"<(/?)([a-zA-Z][-a-zA-Z0-9]{0,20})(?:\s[^<>]{0,500}|/)?>")
_ROW = re.compile(r"<tr\b(?:(?!</?tr\b).){0,5000}+</tr>", re.IGNORECASE | re.DOTALL)
_BREAKING_TAGS = {"br", "p", "div", "li", "hr", "dt", "dd", "table", "tr", "section", "ul"}
_TAG_MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "td": " | ", "th": " | "}
_BULLET = r"(?:[-*•▶►◆]|\+(?! [0-9])) +(?![0-9]+\))"
"""Not the sign of a wrapped sum, as in `+ 3) piercing damage`."""
_LINE_START = re.compile(rf"([\s>]*+)(?:(#{{1,6}}) ?|({_BULLET})|\[![-\w]+\][-+]? *)?")
_UNDERLINED = re.compile(r"(?<=\n\n)([A-Z][A-Za-z ()]{1,60})(?=\n(?:-{4,}|={3,})\n)")
"""This matches a heading that is marked by the line under it."""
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
_NAME_COLUMNS = ("name", "monster", "creature", "foe")
_GOES_ON = re.compile(r"[a-z]|[-+] [0-9]")
_OWN_ARMOUR = re.compile(r"\bAC ?-?[0-9]")
_ATTACK = re.compile(r"(?:Melee|Ranged)[A-Za-z ]{0,30} Attack")
_BARE_STRIKE = re.compile(r"(?:Melee|Ranged) (?:Single|Two|Three) Actions?")
_TITLE_WORD = r"(?:[A-Z0-9À-Þ“\"'][^\s.:;]*|of|the|and|or|in|a|an|to|from|with|on|for|de|von|&)"
_TITLE = re.compile(rf"(?=[^a-z]){_TITLE_WORD}(?: {_TITLE_WORD}){{0,6}}(?: \([^()]{{1,70}}\))?")
_SIZE = re.compile(
    r"(?:(?:uncommon|rare|unique) )?(?:(?:[LNC][GNE]|N) )?"
    r"(?:tiny|small|medium|large|huge|gargantuan)\b[^.]{3,90}",
    re.IGNORECASE,
)
_GRID_WORD = re.compile(
    r"[-+(]*[0-9]+[),;]*|(?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
    r"[:,]?|[sdciw]|ch|(?:mod|save|score|stat|value)s?|ability|modifier",
    re.IGNORECASE,
)
_LEVEL = re.compile(
    r"(?:,? (?:[|·–—-]+ )?\(?(?i:creature|hazard|cr|level)|(?<=[a-z)])(?:Creature|Hazard))"
    r" -?[0-9/]+\)?$"
)
"""A copy from the web may have no space before it."""
_ATTRIBUTE_RUN = re.compile(r"(Str [-+][0-9]+(?:, (?:Dex|Con|Int|Wis|Cha) [-+][0-9]+){5})[,;]?")
_RUNS_INTO_ATTRIBUTES = re.compile(r"(?:Str|Skills|Languages|Perception)\b")
_SIGNED_FIRST = re.compile(r"(?:[SDCIW] |Ch )?[-+][0-9]")


class Line(Struct, gc=False):
    """A large bestiary has 100,000 of these, which the garbage collector needn't visit."""

    number: int
    """Its place in the page's text, counting from 0."""
    text: str
    level: int = 0
    """The level of a heading, and 0 for any other line."""
    bold: str = ""
    """The words in bold with which it starts."""
    is_italic: bool = False
    is_apart: bool = False
    """A blank line or a bullet parts it from the line above."""
    is_quoted: bool = False
    closes: bool = False
    """The box that holds it ends here."""
    is_row: bool = False
    """It is a row of a table of several columns."""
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
    text = in_words(text)
    if "[" in text:
        text = _LINK.sub(lambda link: link[1] or link[2], _PICTURE.sub("", text))
    return " ".join(_MINUS.sub("-", _MARKS.sub("", unescape(text))).split())


def plain_lines(text: str) -> list[Line]:
    text = _UNDERLINED.sub(r"## \1", text)
    lines = _unwrapped(list(_without_inner_headings(list(_stripped(_without_tags(text))))))
    parted = (part for line in lines for part in _with_attributes_apart(line))
    return [one for line in parted for one in _with_terse_blocks(line)]


def _with_attributes_apart(line: Line) -> list[Line]:
    """A PDF may run `Str +3, … Cha -2` into the skills before it, or the ability after it."""
    parts = _ATTRIBUTE_RUN.split(line.text, 1) if _RUNS_INTO_ATTRIBUTES.match(line.text) else []
    if len(parts) < 3:
        return [line]
    first, *others = filter(None, map(str.strip, parts))
    rest = (replace(line, text=text, bold="", is_apart=True) for text in others)
    return [replace(line, text=first), *rest]


def _with_terse_blocks(line: Line) -> Iterator[Line]:
    """Write each `2 golems (HD4 AC3 1d8)` of a paragraph as a heading and a line of pairs."""
    blocks = list(terse_blocks(line.text)) if "HD" in line.text else []
    if not blocks:
        yield line
    for name, pairs, remark in blocks:
        made = (
            Line(0, name, level=6),
            Line(0, pairs, is_apart=True),
            Line(0, remark, is_apart=True),
        )
        for one in (*(one for one in made if one.text), Line(0, "", closes=True)):
            yield replace(one, number=line.number, is_quoted=line.is_quoted)


def _without_tags(text: str) -> str:
    """Turn HTML into Markdown's marks. A break that HTML adds is a form feed, so that every line
    keeps its number."""

    boxes: list[bool] = []  # Each open `div` is a stat block's, or not.

    def mark(tag: re.Match[str]) -> str:
        name, is_end = tag[2].lower(), bool(tag[1])
        if name == "div" and not is_end:
            boxes.append('class="statblock"' in tag[0])
        if name == "div" and is_end and boxes and boxes.pop():
            written = "\f}}\f"
        elif re.fullmatch("h[1-6]", name):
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
        is_row = header and whole.startswith("|")
        for place, written in enumerate([whole] if is_row else whole.split("\f")):
            start = _LINE_START.match(written)
            assert start
            body = written[start.end() : start.end() + _LONGEST_LINE].strip()
            if body == "}}":
                yield Line(number, "", closes=True)
            if body == "}}" or _ONLY_MARKS.fullmatch(body):
                is_apart = True
                continue
            if not body.startswith("|"):
                header = []
                lines = [_marked_line(number, body, len(start[2] or ""))]
                lines[0].is_apart = is_apart or bool(start[3] or place)
            elif _is_header(cells := [plain(cell) for cell in body.strip("|").split("|")]):
                header, lines = cells, []
            else:
                lines = _row_lines(number, header, cells)
            is_apart = False
            for line in (line for line in lines if line.text):
                line.is_quoted = ">" in start[1]
                yield line


def _marked_line(number: int, body: str, level: int) -> Line:
    bold = _BOLD_START.match(body)
    is_italic = not bold and body[0] == body[-1] and body[0] in "*_"
    return Line(number, plain(body), level, plain(bold[1]) if bold else "", is_italic)


def _is_header(cells: list[str]) -> bool:
    fields = set(map(field_of, cells))
    has_number = any(re.search("[0-9]", cell) for cell in cells if not is_label(cell))
    return "ac" in fields and bool(fields & {"hp", "hd"}) and not has_number


def _row_lines(number: int, header: list[str], cells: list[str]) -> list[Line]:
    """Write a row under `Name | AC | HP | Attack` as a heading and a line of pairs.

    A row without an attack is left out, since the table may well list the party.
    """
    columns = list(zip(header, cells, strict=False))
    pairs = [(label, cell) for label, cell in columns if is_label(label) and cell]
    fields = {field_of(label) for label, _ in pairs}
    if "attacks" in fields and ("ac" in fields) != bool(fields & {"hp", "hd"}):
        pairs.append(("HP" if "ac" in fields else "AC", "?"))
    line = Line(number, "; ".join(map(": ".join, pairs)), is_apart=True)
    names = [cell for label, cell in columns if label.casefold() in _NAME_COLUMNS]
    if names:
        return [Line(number, names[0], level=6), line] if "attacks" in fields else []
    if header and field_of(header[0]) in ("ac", "hp", "hd"):
        return [line]
    cells = list(filter(None, cells))
    return [Line(number, " ".join(cells), is_apart=True, is_row=len(cells) > 2)]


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
        elif above and is_size_and_kind(line.text):
            is_under_name = (above.level and ", " in line.text) or _LEVEL.search(above.text)
            line.level = 0 if is_under_name else line.level
        yield line


def _goes_on(above: Line, line: Line, after_footer: bool) -> bool:
    if above.level or line.level or above.closes or line.closes or len(above.text) > _LONGEST_LINE:
        return False
    if is_label(above.text) and not is_grid(above.text):
        return not line.bold and not (line.has_pairs and not line.text[0].isdigit())
    if (line.is_apart and not after_footer) or (line.bold and _OWN_ARMOUR.search(line.text)):
        return False
    tail = above.text[-80:]
    if tail.rfind("(") > tail.rfind(")") or tail[-1] in ",+":
        return True
    if above.has_pairs and _SIGNED_FIRST.match(line.text):
        return True
    if _BARE_STRIKE.fullmatch(above.text):
        return not (line.bold or line.has_pairs)
    if line.bold or line.has_pairs or is_grid(line.text) or is_title(above.text):
        return False
    return not line.text[0].isupper() and line.text[0] not in '“"`'
