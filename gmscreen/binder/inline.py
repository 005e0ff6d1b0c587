"""This module reads the words within a block as spans, with what Obsidian and virtual tabletops add
to Markdown.
"""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from msgspec.structs import replace

from gmscreen.binder.callouts import CALLOUT, Audience, audience_of
from gmscreen.binder.die_names import DICE, tidy_dice
from gmscreen.binder.html_tags import BLOCK_TAGS, is_secret
from gmscreen.binder.spans import (
    PICTURE_ENDINGS,
    CodeSpan,
    DiceSpan,
    Link,
    Picture,
    Secret,
    Span,
    Spans,
    TextSpan,
    WebLink,
    plain,
)

_MARKUP = re.compile(r"[\n*_`\[<&\\~^=%]")
_BRACKETS = re.compile(
    r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,40}\]){1,300})\]\](?:\{([^{}\n]*+)\})?"
)
_LINK = re.compile(
    r"!?\[((?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+)\]"
    r"(?:(\((?:[^()]|\([^()]*+\))*+\))|\[([^\[\]]*+)\])?"
)
_BLOCK_ID = re.compile(r"(?<![^\s\])])\^[A-Za-z0-9-]++(?=[ \t]*+(?:$|<br|</))", re.MULTILINE)
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]*+)(?<=\S)==")
_ROLL = re.compile(rf"{DICE}(?: (?:adv|dis)\b)?(?: vs\.? [0-9]{{1,3}}\b)?")
_ROLL_PREFIX = re.compile(r"(?:/(?:r|roll|gmr|gmroll|br|blindroll|pr) |dice[-+a-z]{0,4}: ?)", re.I)
_TABLE_ROLL = re.compile(rf"(?:([0-9]{{1,2}})d?|({DICE}))? ?\[\[(.+)\]\](?:\|(.+))?")
_ENCOUNTER = re.compile(r"encounter: ?", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")
_MARKDOWN_LINK = re.compile(r"\[[^\[\]]*\]\(([^()]+)\)")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)")
_STYLES = {"strong": "bold", "b": "bold", "em": "italic", "i": "italic"}
_STYLES |= {"s": "struck", "del": "struck", "strike": "struck", "mark": "bold"}
_UNSHOWN_TAGS = ("a", "span", "u", "sup", "sub", "small", "big", "font", "code", "abbr", "cite")
_LONGEST_ADDRESS = 2_000
_LONGEST_CODE = 1_000
_NEW_LINE = TextSpan("\n")


def add_inline_rules(parser: MarkdownIt) -> None:
    for rule in (_double_brackets, _block_id, _gm_remark, _no_link):
        parser.inline.ruler.before("link", rule.__name__, rule)
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)


def _double_brackets(state: StateInline, silent: bool) -> bool:
    found = _BRACKETS.match(state.src, state.pos, state.posMax)
    if found and not silent:
        token = state.push("brackets", "", 0)
        token.markup, token.content, token.info = found[1], found[2].strip(), found[3] or ""
    state.pos = found.end() if found else state.pos
    return bool(found)


def _block_id(state: StateInline, silent: bool) -> bool:
    found = _BLOCK_ID.match(state.src, state.pos)
    if not found or found.end() > state.posMax:
        return False
    if not silent:
        state.pending = state.pending.rstrip(" ")
        state.push("block_id", "", 0).content = found[0].lower()
    state.pos = found.end()
    return True


def _gm_remark(state: StateInline, silent: bool) -> bool:
    """A callout within a cell, or a `%%` that is never closed, makes the rest the GM's alone."""
    callout = CALLOUT.match(state.src, state.pos, state.posMax)
    is_remark = callout and audience_of(callout[1]) is not Audience.PLAYERS
    if not (is_remark or state.src.startswith("%%", state.pos, state.posMax)):
        return False
    end = callout.end() if callout else state.pos + 2
    if not silent:
        kept = state.pending.rstrip("> ") if callout else state.pending
        marks, state.pending = state.pending[len(kept) :], kept
        state.push("gm_remark", "", 0).content = marks + state.src[state.pos : end]
    state.pos = end
    return True


def _no_link(state: StateInline, silent: bool) -> bool:
    """Take a `[` as text if no link begins there. The parser is very slow to find that out."""
    if not state.src.startswith(("[", "!["), state.pos):
        return False
    link, known = _LINK.match(state.src, state.pos, state.posMax), state.env.get("references")
    if link and (link[2] or (known and normalizeReference(link[3] or link[1]) in known)):
        return False
    return _take_as_text(state, silent)


def _times_sign(state: StateInline, silent: bool) -> bool:
    """There is no emphasis in `2*3*4` or `2d6*10`."""
    return bool(_TIMES.match(state.src, state.pos)) and _take_as_text(state, silent)


def _take_as_text(state: StateInline, silent: bool) -> bool:
    if not silent:
        state.push("text", "", 0).content = state.src[state.pos]
    state.pos += 1
    return True


class InlineReader:
    """This reads the text of one page's paragraphs, headings and cells."""

    def __init__(self, parser: MarkdownIt) -> None:
        self._parser = parser
        self.references: dict[str, Any] = {}
        """The parser keeps the page's link definitions here."""

    def read(self, text: str) -> tuple[Spans, str]:
        """Return the spans of some text, and the `^id` that ends it, if any."""
        if not _MARKUP.search(text):
            return tuple(_with_dice(TextSpan(text.strip()))), ""
        text = _HIGHLIGHT.sub(r"<mark>\1</mark>", text) if "`" not in text else text
        tokens = self._parser.inline.parse(text, self._parser, self.references, [])
        ids = [token.content for token in tokens if token.type == "block_id"]
        return _SpanWriter(tokens).written(), ids[-1] if ids else ""


class _SpanWriter:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.spans: list[Span] = []
        self.words: list[str] = []
        """Text that has yet to become a span."""
        self.styles: Counter[str] = Counter()
        self.line_start = self.link_start = 0
        self.address = ""
        self.secret_start: int | None = None
        self.secret_tag, self.secret_depth = "", 0

    def written(self) -> Spans:
        for place, token in enumerate(self.tokens):
            if token.type in ("text", "text_special"):
                self.words.append(token.content)
            else:
                self.end_words()
                self.take(token, place)
        self.end_words()
        self.end_secret()
        spans = self.spans
        while spans and isinstance(spans[-1], TextSpan) and not spans[-1].text.strip():
            spans.pop()
        return tuple(spans)

    def take(self, token: Token, place: int) -> None:
        spans = self.spans
        if token.type == "code_inline":
            spans += _from_code(token.content.strip())
        elif token.type == "brackets":
            spans.append(_from_brackets(token.content, bool(token.markup), token.info))
        elif token.type == "image":
            source = unquote(str(token.attrs["src"])[:_LONGEST_ADDRESS])
            spans.append(Picture(token.content, source.partition("#")[0]))
        elif token.type == "link_open":
            self.address, self.link_start = str(token.attrs["href"]), len(spans)
        elif token.type == "link_close" and (self.secret_start or 0) <= self.link_start:
            spans[self.link_start :] = _from_link(self.address, spans[self.link_start :])
        elif token.type in ("softbreak", "hardbreak"):
            following = "".join(token.content for token in self.tokens[place + 1 : place + 4])
            line = plain(spans[self.line_start :])
            wraps = token.type == "softbreak" and _wraps(line, following)
            self.end_line(wraps and not self.is_between_labels(place))
        elif token.type == "gm_remark":
            self.begin_secret("")
            spans.append(TextSpan(token.content))
        elif token.type == "html_inline":
            self.take_tag(token.content)
        elif token.tag in _STYLES:
            self.styles[_STYLES[token.tag]] += token.nesting

    def is_between_labels(self, place: int) -> bool:
        """Lines that each open in bold are entries of their own, as in a stat block."""
        opening = self.spans[self.line_start : self.line_start + 1]
        following = [t.type for t in self.tokens[place + 1 : place + 3] if t.content or t.nesting]
        is_labelled = any(isinstance(span, TextSpan) and span.bold for span in opening)
        return is_labelled and following[:1] == ["strong_open"]

    def take_tag(self, html: str) -> None:
        """What only looks like a tag, as `<name>` does, stays as it was written."""
        tag = _TAG.match(html)
        name, step = (tag[2].lower(), -1 if tag[1] else 1) if tag else ("", 0)
        if name and name == self.secret_tag:
            self.secret_depth += step
            if not self.secret_depth:
                self.end_secret()
        elif name and is_secret(html):
            self.begin_secret(name)
        if name in _STYLES:
            self.styles[_STYLES[name]] += step
        elif name == "br" or name in BLOCK_TAGS:
            self.end_line()
        elif name == "img" and (source := re.search(r"""src=["']([^"']+)""", html)):
            self.spans.append(Picture("", unquote(unescape(source[1]))))
        elif name not in _UNSHOWN_TAGS and not html.startswith("<!--"):
            self.spans.append(TextSpan(html))

    def end_words(self) -> None:
        text, styles = "".join(self.words), self.styles
        text = text.lstrip() if len(self.spans) == self.line_start else text
        words = TextSpan(text, styles["bold"] > 0, styles["italic"] > 0, styles["struck"] > 0)
        self.spans += _with_dice(words)
        self.words = []

    def end_line(self, wraps: bool = False) -> None:
        """A line with nothing on it leaves no gap."""
        if len(self.spans) > self.line_start:
            self.spans.append(TextSpan(" ") if wraps else _NEW_LINE)
        self.line_start = len(self.spans)

    def begin_secret(self, tag: str) -> None:
        """A secret with no tag runs to the end of the text."""
        if self.secret_start is None:
            self.secret_start, self.secret_tag, self.secret_depth = len(self.spans), tag, 1
        elif not tag:
            self.secret_tag = ""

    def end_secret(self) -> None:
        if self.secret_start is not None:
            self.spans[self.secret_start :] = [Secret(tuple(self.spans[self.secret_start :]))]
            self.line_start = min(self.line_start, self.secret_start)
        self.secret_start, self.secret_tag = None, ""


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


def _from_code(code: str) -> list[Span]:
    if _ROLL.fullmatch(code):
        return [_roll(code)]
    if len(code) > _LONGEST_CODE:
        return [CodeSpan(code)]
    if encounter := _ENCOUNTER.match(code):
        # Obsidian's Initiative Tracker writes `encounter: 1d4: Rat, 2: Bat`.
        return list(_with_dice(TextSpan(re.sub(r"(?<=[0-9]): ?", " ", code[encounter.end() :]))))
    if not (prefix := _ROLL_PREFIX.match(code)):
        return [CodeSpan(code)]
    rest = _MARKDOWN_LINK.sub(lambda link: f"[[{unquote(link[1])}]]", code[prefix.end() :].strip())
    if table := _TABLE_ROLL.fullmatch(rest):
        column, times = (table[4] or "").strip(), tidy_dice(table[1] or table[2] or "1")
        link = replace(_link(table[3]), column=column, rolls=True, times=times)
        return [link if times == "1" else replace(link, text=f"{times} × {link.text}")]
    return [_roll(rest.split("|")[0].strip())]


def _from_brackets(inside: str, embedded: bool, label: str) -> Span:
    """`label` is what Foundry writes in braces after them, as in `[[/r 1d4]]{1d4 rounds}`."""
    prefix = _ROLL_PREFIX.match(inside)
    dice = (inside[prefix.end() :] if prefix else inside).split("#")[0].strip()
    is_sum = re.fullmatch(r"[-+*/() 0-9dkhl!%]+(?:\[.*\])?", dice) and re.search(r"d[0-9%]", dice)
    if prefix or is_sum or _ROLL.fullmatch(dice):
        return replace(_roll(dice), text=label or dice)
    source = re.split(r"\\?[|#]", inside)[0].rstrip()
    if embedded and source.lower().endswith(PICTURE_ENDINGS):
        return Picture("", source)
    link = _link(inside)
    return replace(link, text=label or link.text)


def _link(inside: str) -> Link:
    target, _, label = inside.replace("\\|", "|").partition("|")
    page, place = re.split(r"#|(?=\^)|$", target, maxsplit=1)
    page, place = page.strip().removesuffix(".md"), place.rpartition("#")[2].strip()
    place = place.lower() if place.startswith("^") else place
    shown = page.rpartition("/")[2] if place.startswith("^") or not place else place
    return Link(label.strip() or shown or place.lstrip("^"), page, place)


def _from_link(address: str, label: list[Span]) -> list[Span]:
    if len(address) > _LONGEST_ADDRESS or any(isinstance(s, Picture | Secret) for s in label):
        return label
    if re.match(r"[a-zA-Z][-+.a-zA-Z0-9]*:|//", address):
        return [WebLink(plain(label), address)]
    return [replace(_link(unquote(address)), text=plain(label))]
