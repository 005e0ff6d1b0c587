"""From markdown-it's inline tokens to spans, with what Obsidian and virtual tabletops add."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from urllib.parse import unquote

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.binder.from_html import KNOWN_TAGS
from gmscreen.binder.spans import (
    PICTURE_ENDINGS,
    CodeSpan,
    DiceSpan,
    Link,
    Picture,
    Span,
    Spans,
    TextSpan,
    WebLink,
    plain,
)

_BRACKETS = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,40}\]){1,300})\]\](?:\{[^{}\n]*\})?")
_ROLL = re.compile(rf"{DICE}(?: (?:adv|dis)\b)?(?: vs\.? [0-9]{{1,3}}\b)?")
_ROLL_PREFIX = re.compile(r"(?:/(?:r|roll|gmr|gmroll|br|blindroll|pr) |dice[-+a-z]{0,4}: ?)", re.I)
_TABLE_ROLL = re.compile(r"(?:([0-9]{1,2})d?)?\[\[(.+)\]\](?:\|(.+))?")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")
_MARKDOWN_LINK = re.compile(r"\[[^\[\]]*\]\(([^()]+)\)")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)")
_STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic"}
_STYLES |= {"s": "struck", "del": "struck"}
_BREAKING_TAGS = ("br", "p", "li", "div")


def double_brackets(state: StateInline, silent: bool) -> bool:
    """A rule for markdown-it."""
    found = _BRACKETS.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("brackets", "", 0)
        token.markup, token.content = found[1], found[2].strip()
    state.pos = found.end() if found else state.pos
    return bool(found)


def times_sign(state: StateInline, silent: bool) -> bool:
    """A rule for markdown-it: `2*3*4` and `2d6*10` hold no emphasis."""
    if not _TIMES.match(state.src, state.pos):
        return False
    state.pending += "" if silent else "*"
    state.pos += 1
    return True


def read_spans(inline: Token) -> Spans:
    spans: list[Span] = []
    styles: Counter[str] = Counter()
    address, link_start, line_start = "", 0, 0
    tokens = inline.children or []

    def words(text: str) -> TextSpan:
        return TextSpan(text, styles["bold"] > 0, styles["italic"] > 0, styles["struck"] > 0)

    for place, token in enumerate(tokens):
        if token.type == "text":
            spans += _with_dice(words(token.content))
        elif token.type == "code_inline":
            spans.append(_from_code(token.content.strip()))
        elif token.type == "brackets":
            spans.append(_from_brackets(token.content, embedded=bool(token.markup)))
        elif token.type == "image":
            spans.append(Picture(token.content, unquote(str(token.attrs["src"]))))
        elif token.type == "link_open":
            address, link_start = str(token.attrs["href"]), len(spans)
        elif token.type == "link_close":
            spans[link_start:] = _from_link(address, spans[link_start:])
        elif token.type in ("softbreak", "hardbreak"):
            following = "".join(token.content for token in tokens[place + 1 : place + 4])
            wraps = token.type == "softbreak" and _wraps(plain(spans[line_start:]), following)
            spans.append(TextSpan(" " if wraps else "\n"))
            line_start = len(spans)
        elif token.type == "html_inline":
            spans += _from_tag(token.content, styles)
        elif token.tag in _STYLES:
            styles[_STYLES[token.tag]] += token.nesting
    return tuple(spans)


def _wraps(line: str, following: str) -> bool:
    """A line ends where the GM ended it, unless it was plainly wrapped to fit an editor."""
    if len(line) >= 40 and following[:1].islower():
        return True
    return len(line) >= 70 and line[-1] not in '.!?:”")'


def _with_dice(words: TextSpan) -> Iterator[Span]:
    text, at = words.text, 0
    for found in _ROLL.finditer(text):
        if found.start() > at:
            yield replace(words, text=text[at : found.start()])
        yield _roll(found[0])
        at = found.end()
    if at < len(text):
        yield replace(words, text=text[at:]) if at else words


def _roll(written: str) -> DiceSpan:
    dice = re.match(DICE, written)
    tidy = tidy_dice(dice[0]) + written[dice.end() :] if dice else written
    return DiceSpan(written, tidy)


def _from_code(code: str) -> Span:
    if _ROLL.fullmatch(code):
        return _roll(code)
    if not (prefix := _ROLL_PREFIX.match(code)):
        return CodeSpan(code)
    rest = _MARKDOWN_LINK.sub(lambda link: f"[[{unquote(link[1])}]]", code[prefix.end() :].strip())
    if table := _TABLE_ROLL.fullmatch(rest):
        column = (table[3] or "").strip()
        return replace(_link(table[2]), column=column, rolls=True, times=int(table[1] or 1))
    return _roll(rest.split("|")[0].strip())


def _from_brackets(inside: str, embedded: bool) -> Span:
    prefix = _ROLL_PREFIX.match(inside)
    dice = (inside[prefix.end() :] if prefix else inside).split("#")[0].strip()
    is_sum = re.fullmatch(r"[-+*/() 0-9dkhl!%]+(?:\[.*\])?", dice) and re.search(r"d[0-9%]", dice)
    if prefix or is_sum or _ROLL.fullmatch(dice):
        return _roll(dice)
    source = inside.split("|")[0].rstrip("\\ ")
    if embedded and source.lower().endswith(PICTURE_ENDINGS):
        return Picture("", source)
    return _link(inside)


def _link(inside: str) -> Link:
    target, _, label = inside.replace("\\|", "|").partition("|")
    page, place = re.split(r"#|(?=\^)|$", target, maxsplit=1)
    page, place = page.strip().removesuffix(".md"), place.rpartition("#")[2].strip()
    shown = page.rpartition("/")[2] if place.startswith("^") or not place else place
    return Link(label.strip() or shown or place.lstrip("^"), page, place)


def _from_link(address: str, label: list[Span]) -> list[Span]:
    if any(isinstance(span, Picture) for span in label):
        return label
    if re.match(r"[a-zA-Z][-+.a-zA-Z0-9]*:|//", address):
        return [WebLink(plain(label), address)]
    return [replace(_link(unquote(address)), text=plain(label))]


def _from_tag(html: str, styles: Counter[str]) -> Iterator[Span]:
    """What only looks like a tag, as `<name>` does, stays as it was written."""
    tag = _TAG.match(html)
    name = tag[2].lower() if tag else ""
    if tag and name in _STYLES:
        styles[_STYLES[name]] += -1 if tag[1] else 1
    elif name == "br" or (tag and tag[1] and name in _BREAKING_TAGS):
        yield TextSpan("\n")
    elif name == "img" and (source := re.search(r"""src=["']([^"']+)""", html)):
        yield Picture("", unquote(unescape(source[1])))
    elif name not in KNOWN_TAGS and not html.startswith("<!--"):
        yield TextSpan(html)
