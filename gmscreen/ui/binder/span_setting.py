"""This module sets a page's words, buttons and pictures as the HTML that a QTextDocument takes.

Every word of the page is escaped, and every address is one of our own numbers, so the document has
nothing to fetch.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby, islice
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from gmscreen.binder.action_signs import with_action_signs
from gmscreen.binder.blocks import Quote
from gmscreen.binder.die_names import DICE
from gmscreen.binder.spans import (
    CodeSpan,
    DiceSpan,
    Link,
    Picture,
    Secret,
    Span,
    Spans,
    TextSpan,
    one_line,
)
from gmscreen.engine.abilities import damage_beside
from gmscreen.engine.book_phrases import BookPhrase
from gmscreen.engine.dice_meanings import is_alternative, meaning_of
from gmscreen.engine.page_lines import LineButton
from gmscreen.engine.page_strikes import PageStrike, strikes_within
from gmscreen.ui.binder.targets import CalledRoll, LargerPicture, NoLine, Target

HINT = "!"
"""Ends the address of a button's target and chance, which change while the page is shown."""
UNTOLD = "untold"
"""The tooltip that marks secrets and our own buttons, which a selection doesn't take along."""
MOST_SPANS = 400
"""What follows so many in one paragraph is plain text, since Qt's layout slows with each."""
_SHORT_BUTTON = 28
_DICE = re.compile(DICE)
_SPANS_AHEAD = 16
_DASH_AS_MINUS = re.compile(r"(?<=[^0-9] )–(?=[0-9])")
"""A line may break after a dash, but not after a true minus sign."""
Phrases = Callable[[str], Iterable[BookPhrase]]


class PageStyle(NamedTuple):
    scale: float
    serif: str
    text: str
    muted: str
    accent: str
    on_accent: str
    line: str
    warning: str
    secret: str


@dataclass
class SpanSetter:
    style: PageStyle
    picture: Callable[[str], QImage | None]
    button: Callable[[str], LineButton | None] | None = None
    """None for paper, where nothing can be clicked."""
    sharpness: float = 1.0
    """Pixels of a picture to a unit of the page."""
    phrases: Phrases | None = None
    targets: list[Target] = field(default_factory=list)
    pictures: list[QImage] = field(default_factory=list)
    in_secret: bool = False
    _picture_tags: dict[str, str] = field(default_factory=dict)
    """By source, so that a picture is scaled and kept once however often it is used."""

    def px(self, size: float) -> int:
        return round(size * self.style.scale)

    def spans(self, spans: Spans) -> str:
        spans = tuple(_with_meanings(spans)) if self.button else spans
        runs = groupby(spans[:MOST_SPANS], key=lambda span: isinstance(span, TextSpan))
        made = "".join(
            piece
            for is_text, run in runs
            for piece in (self._prose(list(run), spans) if is_text else map(self._span, run))
        )
        if rest := spans[MOST_SPANS:]:
            words = _escaped("".join(span.text for span in rest))
            made += untold(words) if any(isinstance(span, Secret) for span in rest) else words
        return untold(made) if self.in_secret else made

    def link(self, target: Target, inside: str, look: str) -> str:
        if not self.button:
            return inside
        self.targets.append(target)
        address = len(self.targets) - 1
        return f"<a href='{address}' style='text-decoration:none; {look}'>{inside}</a>"

    def show_link(self, shown: Picture | Quote) -> str:
        """It is a link of its own, since a GM may click the thing itself only to look at it."""
        look = f"color:{self.style.muted}; font-size:{self.px(12)}px"
        return untold(self.link(shown, "Show the players", look))

    def _prose(self, run: list[Span], paragraph: Spans) -> Iterator[str]:
        """Yield the HTML of some words, in which a roll that they call for is a button."""
        text, at = "".join(span.text for span in run), 0
        called = list(islice(self.phrases(text), MOST_SPANS)) if self.phrases else []
        strikes = list(islice(strikes_within(text), MOST_SPANS)) if self.phrases else []
        for start, end, line in sorted((*called, *strikes)):
            if start < at:
                continue
            yield from map(self._span, _between(run, at, start))
            inside = "".join(map(self._span, _between(run, start, end)))
            words = text[start:end]
            target = (
                PageStrike(words, line, text[:start], text[end:] + _after(run[-1], paragraph))
                if (start, end, line) in strikes
                else CalledRoll(words, line, damage_beside(words, one_line(paragraph)))
            )
            yield self.link(target, inside, f"color:{self.style.accent}")
            at = end
        yield from map(self._span, _between(run, at, len(text)) if at else run)

    def _span(self, span: Span) -> str:
        if isinstance(span, Secret):
            return self._secret(span)
        text, style = _escaped(span.text), self.style
        if isinstance(span, TextSpan):
            for tag, is_on in (("b", span.bold), ("i", span.italic), ("s", span.struck)):
                text = f"<{tag}>{text}</{tag}>" if is_on else text
            return text
        if isinstance(span, Picture):
            return self._image(span)
        if isinstance(span, CodeSpan) or (isinstance(span, DiceSpan) and " vs" in span.notation):
            return untold(self._command(span.text if isinstance(span, CodeSpan) else span.notation))
        if isinstance(span, DiceSpan):
            return (
                self.link(span, text, f"color:{style.accent}") if self.button else f"<b>{text}</b>"
            )
        ink = style.accent if isinstance(span, Link) and span.rolls else style.text
        return self.link(span, f"<u>{text}</u>", f"color:{ink}")

    def _secret(self, secret: Secret) -> str:
        was_secret, self.in_secret = self.in_secret, True
        inside = self.spans(secret.spans)
        self.in_secret = was_secret
        return f"<i style='color:{self.style.secret}'>{inside}</i>"

    def _command(self, line: str) -> str:
        button = self.button(line) if self.button else None
        if not button:
            code = f"<code style='color:{self.style.muted}'>{escape(line)}</code>"
            return self.link(NoLine(line), code, "")
        text, size = escape(button.text), f"font-size:{self.px(13)}px"
        text = text.replace(" ", "&nbsp;") if len(button.text) < _SHORT_BUTTON else text
        look = f"color:{self.style.text}; {size}"
        if not button.hint:
            return self.link(CodeSpan(line), padded(text, 2), look)
        made = self.link(CodeSpan(line), f"&nbsp;&nbsp;{text}", look)
        small = f"color:{self.style.accent}; font-size:{self.px(11)}px; text-decoration:none"
        address = f"{len(self.targets) - 1}{HINT}"
        return f"{made}<a href='{address}' style='{small}'>{escape(hint_text(button))}</a>"

    def _image(self, picture: Picture) -> str:
        if picture.source not in self._picture_tags:
            self._picture_tags[picture.source] = self._picture_tag(self.picture(picture.source))
        if not (tag := self._picture_tags[picture.source]):
            name = escape(picture.text or picture.source.rpartition("/")[2][:60])
            return untold(f"<i style='color:{self.style.muted}'>(No picture: {name})</i>")
        tag = self.link(LargerPicture(picture), tag, "")
        return f"{tag}<br>{self.show_link(picture)} " if self.button and not self.in_secret else tag

    def _picture_tag(self, image: QImage | None) -> str:
        if image is None:
            return ""
        width = min(self.px(image.width()), self.px(340 * image.width() / image.height()))
        # Qt would shrink it roughly as it paints.
        pixels = min(image.width(), max(1, round(width * self.sharpness)))
        self.pictures.append(
            image.scaledToWidth(pixels, Qt.TransformationMode.SmoothTransformation)
        )
        return f"<img src='picture:{len(self.pictures) - 1}' width={width} style='max-width:100%'>"


def _with_meanings(spans: Spans) -> Iterator[Span]:
    text, start = "".join(span.text for span in spans), 0
    for span in spans:
        if isinstance(span, DiceSpan) and (dice := _DICE.match(text, start)):
            may_harm = meaning_of(dice) == "harm"
            yield replace(span, may_harm=may_harm, is_alternative=is_alternative(dice))
        else:
            yield span
        start += len(span.text)


def _between(run: list[Span], start: int, end: int) -> Iterator[Span]:
    """Yield the words between two places of a run, each in its own style."""
    for span in run:
        if isinstance(span, TextSpan) and (text := span.text[max(0, start) : max(0, end)]):
            yield replace(span, text=text)
        start, end = start - len(span.text), end - len(span.text)


def _after(last: Span, paragraph: Spans) -> str:
    """Return the words that follow a span in its paragraph."""
    place = next(place for place, span in enumerate(paragraph) if span is last)
    return "".join(span.text for span in paragraph[place + 1 : place + _SPANS_AHEAD])


def untold(html: str) -> str:
    return f"<span title='{UNTOLD}'>{html}</span>"


def padded(text: str, spaces: int) -> str:
    return f"{'&nbsp;' * spaces}{text}{'&nbsp;' * spaces}"


def hint_text(button: LineButton) -> str:
    return f"  {button.hint}   ".replace(" ", "\xa0")


def _escaped(text: str) -> str:
    return escape(_DASH_AS_MINUS.sub("−", with_action_signs(text))).replace("\n", "<br>")
