"""Lines that add, edit and remove characters."""

import re
from collections.abc import Callable
from typing import Any

from gmscreen.campaign.state import Status
from gmscreen.commands.reader import Reader, as_number
from gmscreen.games import settable_fields
from gmscreen.play.actions import Action, EditParty, Sheet
from gmscreen.refusal import Refusal
from gmscreen.rules.chips import QUALITIES
from gmscreen.rules.ladder import SKILL_RANKS
from gmscreen.text import folded, listed

_FLAGS: dict[str, tuple[str, object]] = {
    "npc": ("npc", True),
    "pc": ("npc", False),
    "away": ("status", "away"),
    "shown": ("shown", True),
    "hidden": ("shown", False),
    "draws": ("draws", True),
    "no-draws": ("draws", False),
    "table-dice": ("own_dice", True),
    "app-dice": ("own_dice", False),
}
_OTHER_KEYS = ("name", "quality", "position")


def hyphenated(text: str) -> str:
    return re.sub(r"[\s_-]+", "-", folded(text).strip())


def read_quality(text: str) -> str:
    """By its key or its name in full: `very-bad`, `Very Bad Luck`."""
    for key, quality in QUALITIES.items():
        if hyphenated(text) in (key, hyphenated(quality.label)):
            return key
    raise Refusal(f"A Luck quality is {listed(QUALITIES, 'or')}, not “{text}”.")


def read_rank(text: str) -> int:
    """By its name or its bonus: `journeyman`, `2`, `+2`."""
    rank = SKILL_RANKS.index(folded(text)) if folded(text) in SKILL_RANKS else as_number(text)
    if rank is None:
        raise Refusal(f"A skill's rank is {listed(SKILL_RANKS, 'or')}, or 0 to 4, not “{text}”.")
    return rank


class _SheetReader:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.keys = {hyphenated(w): f.key for f in settable_fields(reader.state) for w in f.words}
        self.values: dict[str, Any] = {}
        self.numbers: dict[str, int | None] = {}
        self.skills: list[tuple[str, int | None]] = []

    def starts_value(self, ahead: int = 0) -> bool:
        word, then = self.reader.peek(ahead), self.reader.peek(ahead + 1)
        without_equals = hyphenated(word) in self.keys and as_number(then) is not None
        return word in _FLAGS or word.startswith("skill.") or then == "=" or without_equals

    def sheet(self, who: str | None, name: str | None = None) -> Sheet:
        reader = self.reader
        self.values["name"] = name
        while True:
            reader.expect(f"{word}=" for word in (*self.keys, *_OTHER_KEYS))
            if flag := reader.word(_FLAGS):
                self.values.update([_FLAGS[flag]])
            elif reader.done():
                numbers, skills = tuple(self.numbers.items()), tuple(self.skills)
                return Sheet(who, numbers=numbers, skills=skills, **self.values)
            else:
                self._assignment()

    def _assignment(self) -> None:
        reader = self.reader
        if folded(reader.tokens[reader.index].text).startswith("skill."):
            skill = reader.text_until(lambda: reader.peek() == "=")[len("skill.") :].strip('"“”')
            self.skills.append((skill, self._value(read_rank, ("none", *SKILL_RANKS))))
            return
        key = hyphenated(reader.tokens[reader.index].text)
        if key not in self.keys and key not in _OTHER_KEYS:
            reader.expected[reader.index] = [*self.keys, *_OTHER_KEYS, *_FLAGS]
            raise reader.wrong(f"A sheet in this campaign has no “{key}”.")
        start = reader.index
        reader.take()
        if key == "quality":
            self.values[key] = self._value(read_quality, tuple(QUALITIES)) or "none"
        elif key == "name":
            reader.word(["="])
            self.values[key] = reader.text_until(self.starts_value)
        elif key == "position":
            self.values[key] = max(self._value(_whole_number) or 1, 1) - 1
        else:
            value = self._value(_whole_number)
            if self.numbers.setdefault(self.keys[key], value) != value:
                raise Refusal(f"The line gives {key} twice.", reader.span(start))

    def _value(self, read: Callable[[str], Any], words: tuple[str, ...] = ()) -> Any:
        reader = self.reader
        reader.word(["="])
        reader.expect(words)
        start = reader.index
        if reader.done():
            raise reader.missing("a value")
        if read is read_quality:
            text = reader.text_until(self.starts_value)
        else:
            text = str(number) if (number := reader.number()) is not None else reader.take().text
        try:
            return None if folded(text) == "none" else read(text)
        except Refusal as refusal:
            reader.index = start
            raise reader.wrong(str(refusal)) from None


def _whole_number(text: str) -> int:
    number = as_number(text)
    if number is None:
        raise Refusal(f"Expected a whole number, not “{text}”.")
    return number


def _add(reader: Reader) -> Action:
    sheets = _SheetReader(reader)
    if reader.done() or reader.peek(1) == "=":
        raise reader.missing("a name")
    return EditParty((sheets.sheet(None, reader.text_until(sheets.starts_value)),))


def _set(reader: Reader) -> Action:
    sheets = _SheetReader(reader)
    who = reader.character(sheets.starts_value)
    sheet = sheets.sheet(who)
    if sheet == Sheet(who):
        raise reader.missing("something to set, such as level=3")
    return EditParty((sheet,))


def _characters(reader: Reader) -> tuple[str, ...]:
    return reader.characters(lambda: not reader.done())


def _status(status: Status) -> Callable[[Reader], Action]:
    return lambda reader: EditParty(tuple(Sheet(who, status=status) for who in _characters(reader)))


LINES: dict[str, Callable[[Reader], Action]] = {
    "add": _add,
    "set": _set,
    "away": _status("away"),
    "here": _status("present"),
    "retire": _status("retired"),
    "remove": lambda reader: EditParty(remove=_characters(reader)),
}
