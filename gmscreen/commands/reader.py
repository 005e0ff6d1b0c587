"""This module reads a line word by word, and remembers what could have come next."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from datetime import datetime
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.dice.notation import Expression
from gmscreen.games.registry import rulebook
from gmscreen.play.real_time import with_timers_now
from gmscreen.refusal import Refusal
from gmscreen.text import as_number, folded, listed

_TOKEN = re.compile(
    r"""  "(?P<double>[^"]*)" | [“„](?P<curly>[^”“]*)[”“] | ['‘](?P<single>.{1,200}?)['’](?![^\s,=])
        | (?P<word> [@#=] | (?:\[[^\]\[]*\]|[^\s,@#="“„])+ | ["“„] )""",
    re.VERBOSE,
)
_JOINED = re.compile(r"([^\W\d]+)([-+−–][0-9]{1,9})")

Then = Callable[[int], bool]
"""This says whether a name may end so many words ahead, judging by what follows it."""


class TypedWord(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool


def tokenize(line: str) -> list[TypedWord]:
    return [
        TypedWord(found[found.lastgroup or 0], *found.span(), found.lastgroup != "word")
        for found in _TOKEN.finditer(line)
    ]


@lru_cache(maxsize=1024)
def _spelling(name: str) -> str:
    return " ".join(folded(token.text) for token in tokenize(name)) or folded(name)


class Reader:
    def __init__(
        self, campaign: Campaign, line: str, names: Mapping[str, str] | None = None
    ) -> None:
        """A saved line passes `names`, which are its characters as they were called when saved."""
        self.campaign, self.state, self.line = campaign, campaign.state, line
        self._names = names or {who: self.state.name(who) for who in self.state.order}
        self.book = rulebook(self.state)
        self.now: datetime | None = None
        """When the line is run, for an answer that tells of timers which run in real time."""
        self.mentioned: dict[str, str] = {}
        self.roll: Expression | None = None
        """These are the dice of a free roll, as they were typed."""
        self.tokens = tokenize(line)
        self.index = 0
        self.expected: dict[int, list[str]] = {}
        """For each token's place, this lists the words and names that were looked for there."""

    def state_now(self) -> State:
        return with_timers_now(self.state, self.campaign, self.now) if self.now else self.state

    def peek(self, ahead: int = 0) -> str:
        """Return a coming token in lower case, or nothing if it is quoted and so is no keyword."""
        index = self.index + ahead
        if index >= len(self.tokens) or self.tokens[index].quoted:
            return ""
        return folded(self.tokens[index].text)

    def done(self, ahead: int = 0) -> bool:
        """Say whether only faces or a note are left."""
        return self.index + ahead >= len(self.tokens) or self.peek(ahead) in ("@", "#")

    def take(self) -> TypedWord:
        self.index += 1
        return self.tokens[self.index - 1]

    def expect(self, words: Iterable[str]) -> None:
        self.expected.setdefault(self.index, []).extend(words)

    def word(self, words: Iterable[str]) -> str | None:
        words = list(words)
        self.expect(words)
        return folded(self.take().text) if self.peek() in words else None

    def need_word(self, words: Iterable[str], what: str) -> str:
        words = list(words)
        if found := self.word(words):
            return found
        raise self.missing(f"{what} ({listed(words, 'or')})")

    def need_switch(self) -> bool:
        """Read a word that switches something on or off, and return whether it is on."""
        return self.need_word(("on", "yes", "off", "no"), "a choice") in ("on", "yes")

    def number(self) -> int | None:
        """Read a whole number if one comes next, even with a space after its sign."""
        spaced = self.peek() in ("+", "-", "−") and self.peek(1).isdecimal()
        number = as_number(self.peek() + self.peek(1) if spaced else self.peek())
        if number is not None:
            self.index += 1 + spaced
        return number

    def need_number(self, what: str) -> int:
        number = self.number()
        if number is None:
            raise self.missing(what)
        return number

    def modifier(self) -> int | None:
        return self.number() if self.peek()[:1] in ("+", "-", "−", "–") else None

    def part_modifier(self) -> None:
        """Read `dex+1` as `dex +1`."""
        if self.peek() and (joined := _JOINED.fullmatch(self.tokens[self.index].text)):
            _, start, end, _ = self.tokens[self.index]
            cut = start + joined.end(1)
            parts = TypedWord(joined[1], start, cut, False), TypedWord(joined[2], cut, end, False)
            self.tokens[self.index : self.index + 1] = parts

    def span(self, start: int | None = None) -> tuple[int, int]:
        """Return where the tokens read since `start` stand, or without it the next token."""
        if start is not None and start < self.index:
            return self.tokens[start].start, self.tokens[self.index - 1].end
        if self.index < len(self.tokens):
            return self.tokens[self.index].start, self.tokens[self.index].end
        return len(self.line), len(self.line)

    def text_until(self, stops: Callable[[], bool] = lambda: False) -> str:
        """Read the words as they were typed, up to a stop, the faces or the note."""
        start = self.index
        while not self.done() and (self.index == start or not stops()):
            self.index += 1
        return self.text_since(start)

    def text_since(self, start: int) -> str:
        if self.index == start + 1:
            return self.tokens[start].text
        return self.line[slice(*self.span(start))] if self.index > start else ""

    def rest(self) -> str:
        """Read all that is left, `@` and `#` included."""
        start, self.index = self.index, len(self.tokens)
        if start >= self.index - 1 and self.line.rstrip()[-1:] != ",":
            return self.text_since(start)
        return self.line[self.span(start)[0] :].strip()

    def runs(self, names: Mapping[str, str], whole: bool = False) -> dict[int, list[str]]:
        """Return each number of coming words that spells or begins names, with those names' keys.

        A name that the words spell in full shuts out the names that they only begin. Where
        they begin none, they can be a foe's later words, as `hag` is of Green Hag, or its alias.
        """
        runs: dict[int, list[str]] = {}
        typed, length = "", 0
        while not self.done(length):
            typed = f"{typed} {_spelling(self.tokens[self.index + length].text)}".strip()
            length += 1
            fits = [key for key, name in names.items() if _spelling(name).startswith(typed)]
            if not (fits or whole or typed.isdecimal()):
                foes = {key: self.state.foes[key].alias for key in names if key in self.state.foes}
                fits = [key for key in foes if f" {typed} " in f" {_spelling(names[key])} "]
                fits = fits or [key for key in foes if f" {typed} " in f" {_spelling(foes[key])} "]
            if not fits or not typed:
                break
            exact = [key for key in fits if _spelling(names[key]) == typed]
            if exact or not whole:
                runs[length] = exact or fits
        return runs

    def named(
        self,
        names: Mapping[str, str],
        then: Then = lambda ahead: True,
        whole: bool = False,
        prefer: Container[str] = (),
    ) -> str | None:
        """Read a name, which may be cut short unless `whole` is set, and return its key.

        The longest run of words after which `then` holds is taken. If it fits several names, only
        those in `prefer` count, and if it still fits several, it is refused.
        """
        self.expect(names.values())
        if not (runs := self.runs(names, whole)):
            return None
        length = max(filter(then, runs), default=max(runs))
        keys = [key for key in runs[length] if key in prefer] or runs[length]
        start = self.index
        self.index += length
        if len(keys) > 1:
            candidates = listed((names[key] for key in keys), "or")
            raise Refusal(f"“{self.text_since(start)}” could be {candidates}.", self.span(start))
        if self._names.get(keys[0]) == names[keys[0]]:
            self.mentioned[keys[0]] = names[keys[0]]
        return keys[0]

    def names(self) -> dict[str, str]:
        return {who: name for who, name in self._names.items() if who in self.state.characters}

    def foe_names(self) -> dict[str, str]:
        return {who: foe.name for who, foe in self.state.foes.items()}

    def character(self, then: Then = lambda ahead: True) -> str:
        if who := self.named(self.names(), then):
            return who
        if self.done():
            raise self.missing("a character's name")
        raise self.wrong(f"Nobody is called “{self.tokens[self.index].text}”.")

    def characters(self, more: Callable[[], bool]) -> tuple[str, ...]:
        """Read a list of names, with or without commas and `and`."""
        found = [self.character()]
        while more() or self._whole_name_ahead():
            if self.peek() in ("and", "&") and not self.done(1):
                self.take()
            found.append(self.character())
        self.expect(name for who, name in self.names().items() if who not in found)
        return tuple(dict.fromkeys(found))

    def _whole_name_ahead(self) -> bool:
        """Say whether a whole name comes next, so that Will isn't read as the attribute."""
        return bool(self.peek()) and self.peek() in map(_spelling, self.names().values())

    def missing(self, what: str) -> Refusal:
        if self.done():
            return Refusal(f"The line needs {what}.", self.span())
        return self.wrong(f"Expected {what}, not “{self.tokens[self.index].text}”.")

    def wrong(self, message: str) -> Refusal:
        """Return a refusal that marks the next token, and offers the nearest word that would do."""
        typed = folded(self.tokens[self.index].text)
        options = {folded(option): option for option in self.expected.get(self.index, ())}
        options.pop(typed, None)
        near = get_close_matches(typed, options, 1, 0.65)
        near = near or [option for option in options if typed in option.split()]
        suggestion = options[near[0]] if near else None
        hint = f" Did you mean “{suggestion}”?" if suggestion else ""
        return Refusal(message + hint, self.span(), suggestion)

    def unexpected(self) -> Refusal:
        return self.wrong(f"“{self.tokens[self.index].text}” doesn't belong here.")
