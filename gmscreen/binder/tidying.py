"""Makes Markdown of what GMs write and paste that isn't quite Markdown, before it is parsed."""

import re
from dataclasses import dataclass, field

from gmscreen.binder.die_names import DICE, chances, die_in
from gmscreen.binder.from_html import as_markdown
from gmscreen.binder.loose_rows import is_header, is_title, loose_rows
from gmscreen.binder.numbers import NUMBERS, read_numbers
from gmscreen.binder.skimming import is_bare_list
from gmscreen.binder.writing import pipe_table

_FRONT_MATTER = re.compile(
    r"\A---[ \t]*\n(?:[\w\"' -]+:.*\n(?:.*\n)*?)?(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_FENCE = re.compile(r"[\s>]*(`{3,}(?!.*`)|~{3,})")
_ITEM = re.compile(
    rf"(?P<lead>[\s>]*)(?P<bold>\*\*|__)?\(?(?P<label>{NUMBERS})"
    r"(?(bold)(?:[.):](?P=bold)|(?P=bold)[.):])|\\?[.):])(?:\s+|$|(?=[A-Z][a-z ]))",
    re.IGNORECASE,
)
_BARE_DIE = re.compile(DICE)
_HTML = re.compile(r"\s*<(table|ol|ul|h[1-6])\b", re.IGNORECASE)
_BLOCK_ID = re.compile(r"(?P<lead>[\s>]*)\^[A-Za-z0-9-]+\s*$")
_MAY_HOLD_PIPES = re.compile(r"\[\[[^\[\]\n]{1,300}\]\]|`[^`\n]{1,300}`")
_DELIMITERS = re.compile(r"(?=.*\|)(?=.*-)[-:|> \t]+$")


@dataclass
class Tidied:
    lines: list[str] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)
    """For each line, the line of the page that it came from."""
    labels: dict[int, str] = field(default_factory=dict)
    """The numbers that a list's item was written with, by its line. Markdown sees only `1.`."""

    def add(self, source: int, text: str) -> None:
        for line in text.split("\n"):
            self.lines.append(line)
            self.sources.append(source)

    def add_item(self, source: int, lead: str, label: str, text: str) -> None:
        self.labels[len(self.lines)] = label
        # An empty item couldn't interrupt a paragraph.
        self.add(source, f"{lead}1. {text or '&#32;'}")


def without_front_matter(text: str) -> str:
    return _FRONT_MATTER.sub("", text)


def tidied(text: str) -> Tidied:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    body = re.sub(r"%%.*?%%", lambda note: "\n" * note[0].count("\n"), text, flags=re.DOTALL)
    lines = body.split("\n")
    if is_bare_list(body) and not any(map(is_header, lines[:2])):
        lines = [f"- {line}" if line.strip() else "" for line in lines]
    tidy = Tidied()
    place = len(lines) - without_front_matter(body).count("\n") - 1
    while place < len(lines):
        for step in (_fence, _html, _pipes, _tabbed, _item, _loose, _unnumbered):
            if end := step(lines, place, tidy):
                place = end
                break
        else:
            block_id = _BLOCK_ID.match(lines[place])
            gap = f"\n{block_id['lead']}\n" if block_id else ""
            tidy.add(place, f"{gap[1:]}{lines[place]}{gap[:-1]}")
            place += 1
    return tidy


# Each step gives the line after what it has dealt with, or 0 if this line isn't its kind.


def _fence(lines: list[str], start: int, tidy: Tidied) -> int:
    if not (opening := _FENCE.match(lines[start])):
        return 0
    for place in range(start, len(lines)):
        tidy.add(place, lines[place])
        if place > start and lines[place].lstrip(" \t>").startswith(opening[1]):
            return place + 1
    return len(lines)


def _html(lines: list[str], start: int, tidy: Tidied) -> int:
    if not (opening := _HTML.match(lines[start])):
        return 0
    depth, end = 0, start
    while end < len(lines) and (depth > 0 or end == start):
        line = lines[end].lower()
        depth += line.count(f"<{opening[1].lower()}") - line.count(f"</{opening[1].lower()}")
        end += 1
    converted = ["", *as_markdown("\n".join(lines[start:end])).split("\n"), ""]
    for line in converted:
        if item := _ITEM.match(line):
            tidy.add_item(start, item["lead"], item["label"], line[item.end() :])
        else:
            tidy.add(start, line)
    return end


def _pipes(lines: list[str], start: int, tidy: Tidied) -> int:
    """The `|` of `[[Page|label]]` ends no cell, and a header may be short of cells."""
    if start + 1 == len(lines) or "|" not in lines[start]:
        return 0
    if not _DELIMITERS.match(lines[start + 1]):
        return 0
    lead = lines[start][: len(lines[start]) - len(lines[start].lstrip(" \t>"))]
    end = next((n for n in range(start + 2, len(lines)) if "|" not in lines[n]), len(lines))
    rows = [_cells(line.lstrip(" \t>")) for line in (lines[start], *lines[start + 2 : end])]
    for place, line in enumerate(["", *pipe_table(rows).split("\n"), ""], start - 1):
        tidy.add(max(place, start), lead + line)
    return end


def _cells(line: str) -> list[str]:
    guarded = _MAY_HOLD_PIPES.sub(lambda held: re.sub(r"(?<!\\)\|", r"\\|", held[0]), line.strip())
    return re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", guarded))[:100]


def _tabbed(lines: list[str], start: int, tidy: Tidied) -> int:
    """Cells with tabs between them, as a browser or a spreadsheet copies a table. With one
    column of results they are left to be read as rows that may wrap."""
    end = start
    if not any(line.lstrip("* ")[:1].isdigit() for line in lines[start : start + 3]):
        return 0
    while end < len(lines) and "\t" in lines[end].strip():
        end += 1
    rows = [line.rstrip().split("\t")[:100] for line in lines[start:end]]
    numbered = sum(bool(read_numbers(row[0].strip("* "))) for row in rows)
    wraps = end < len(lines) and lines[end].strip() and all(len(row) == 2 for row in rows)
    if numbered < 2 or wraps:
        return 0
    for place, line in enumerate(["", *pipe_table(rows).split("\n"), ""], start - 1):
        tidy.add(max(place, start), line)
    return end


def _item(lines: list[str], place: int, tidy: Tidied) -> int:
    item = _ITEM.match(lines[place])
    if not item or not read_numbers(item["label"]):
        return 0
    # A wrapped sentence may put `1066.` or `15)` at the start of a line, and that is no list.
    above = lines[place - 1].strip(" \t>") if place else ""
    if above[-1:].isalpha() and not _has_neighbour(lines, place):
        return 0
    _mark_title(tidy)
    tidy.add_item(place, item["lead"], item["label"], lines[place][item.end() :])
    return place + 1


def _has_neighbour(lines: list[str], place: int) -> bool:
    return any(map(_ITEM.match, lines[max(0, place - 8) : place] + lines[place + 1 : place + 9]))


def _loose(lines: list[str], start: int, tidy: Tidied) -> int:
    if not lines[start].lstrip(" *_<>≤-−")[:1].isdigit():
        return 0
    above = [line for line in lines[max(0, start - 4) : start] if line.strip()][::-1]
    # A web page may give each of the header's cells a line.
    die = next((die_in(line) for line in above[:2] if is_header(line) or line[0] == "#"), "")
    rows, end = loose_rows(lines, start, die)
    if not rows:
        return 0
    _mark_title(tidy)
    tidy.add(start, "")
    for row in rows:
        tidy.add_item(row.line, "", row.label, row.text)
    tidy.add(end - 1, "")
    return end


def _unnumbered(lines: list[str], start: int, tidy: Tidied) -> int:
    """A web page's list loses its numbers when copied. Under a die, a line to a face is a table."""
    above = lines[start - 1] if start else ""
    if not lines[start][:1].isalpha() or not (is_header(above) or above.startswith("#")):
        return 0
    end = start + len(chances(die_in(above)))
    rows = [line for line in lines[start:end] if line[:1].isalpha()]
    if not 2 < len(rows) == end - start or "".join(lines[end : end + 1]).strip():
        return 0
    _mark_title(tidy)
    for place, row in enumerate(rows, start):
        tidy.add(place, f"- {row}")
    return end


def _mark_title(tidy: Tidied) -> None:
    """The title above a line such as `d8 Device` becomes a heading."""
    lines = tidy.lines
    above = [place for place in range(len(lines))[:-7:-1] if lines[place].strip()]
    if (
        len(above) > 1
        and _BARE_DIE.fullmatch(lines[above[1]].strip())
        and is_title(lines[above[0]])
    ):
        lines[above[1]] += f" {lines[above[0]]}"
        lines[above.pop(0)] = ""
    if len(above) > 1 and is_header(lines[above[0]]) and is_title(lines[above[1]]):
        header = lines[above[0]]
        if above[0] not in tidy.labels and not header.startswith("#"):
            lines[above[1]] = f"## {lines[above[1]].strip()}"
