"""This module reads lines that add, edit and remove characters."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from gmscreen.campaign.state import Status
from gmscreen.commands.reader import Reader
from gmscreen.play.actions import Action, EditParty, SheetEdit
from gmscreen.refusal import Refusal
from gmscreen.rules import health
from gmscreen.rules.fields import Level
from gmscreen.text import as_number, folded, hyphenated, listed

_FLAGS: dict[str, tuple[str, object]] = {
    "npc": ("npc", True),
    "pc": ("npc", False),
    "away": ("status", "away"),
    "shown": ("shown", True),
    "hidden": ("shown", False),
    "table-dice": ("own_dice", True),
    "app-dice": ("own_dice", False),
}
_OTHER_KEYS = ("name", "position")


def read_rank(ranks: Sequence[Level], text: str) -> int:
    """Read a skill's rank from its name or its bonus, such as `journeyman`, `2` or `+2`."""
    rank = next((rank.value for rank in ranks if rank.word == folded(text)), as_number(text))
    if rank is None:
        names, span = listed((rank.word for rank in ranks), "or"), f"0 to {ranks[-1].value}"
        raise Refusal(f"A skill's rank is {names}, or {span}, not “{text}”.")
    return rank


class _SheetReader:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        fields = {word: f for word, f in reader.book.words.items() if not f.for_table}
        self.keys = {hyphenated(word): field for word, field in fields.items() if not field.flag}
        self.flags = {
            level.word: (f.key, level.value)
            for f in fields.values()
            if f.flag and f in reader.book.fields
            for level in f.levels
        }
        self.values: dict[str, Any] = {}
        self.numbers: dict[str, int | None] = {}
        self.skills: list[tuple[str, int | None]] = []

    def starts_value(self, ahead: int = 0) -> bool:
        word, then = self.reader.peek(ahead), self.reader.peek(ahead + 1)
        field = self.keys.get(hyphenated(word))
        # `add Agent AC 12` names a character, so only a game's own numbers go without an `=`.
        is_the_games = field in self.reader.book.fields and field not in health.FIELDS
        takes_bare = field is not None and is_the_games and not field.levels
        without_equals = takes_bare and as_number(then) is not None
        is_flag = word in _FLAGS or word in self.flags
        return is_flag or word.startswith("skill.") or then == "=" or without_equals

    def sheet(self, who: str | None, name: str | None = None) -> SheetEdit:
        reader = self.reader
        self.values["name"] = name
        while True:
            reader.expect(f"{word}=" for word in (*self._offered(), *_OTHER_KEYS))
            if flag := reader.word(_FLAGS):
                self.values.update([_FLAGS[flag]])
            elif reader.peek() in self.flags:
                self.numbers.update([self.flags[folded(reader.take().text)]])
            elif reader.done():
                numbers, skills = tuple(self.numbers.items()), tuple(self.skills)
                return SheetEdit(who, numbers=numbers, skills=skills, **self.values)
            else:
                self._assignment()

    def _offered(self) -> list[str]:
        """Return the keys to suggest.

        Those of rules that are off are accepted, but not suggested.
        """
        in_use = self.reader.book.fields
        return [word for word, f in self.keys.items() if f in in_use and word in f.words]

    def _name_declared_skill(self) -> None:
        """Read `skill.stealth` as `stealth`, where the game's skills aren't ranks."""
        reader = self.reader
        token = reader.tokens[reader.index]
        name = hyphenated(token.text).removeprefix("skill.")
        if not reader.book.has_skills and name in self.keys and self.keys[name].group:
            reader.tokens[reader.index] = token._replace(text=name)

    def _assignment(self) -> None:
        reader = self.reader
        self._name_declared_skill()
        if folded(reader.tokens[reader.index].text).startswith("skill."):
            skill = reader.text_until(lambda: reader.peek() == "=")[len("skill.") :].strip('"“”')
            ranks = reader.book.skill_ranks
            self.skills.append(
                (skill, self._value(partial(read_rank, ranks), ("none", *(r.word for r in ranks))))
            )
            return
        key = hyphenated(reader.tokens[reader.index].text)
        if key not in self.keys and key not in _OTHER_KEYS:
            reader.expected[reader.index] = [*self._offered(), *_OTHER_KEYS, *_FLAGS]
            raise reader.wrong(f"A sheet in this campaign has no “{key}”.")
        start = reader.index
        reader.take()
        if key in self.keys and key not in _OTHER_KEYS:
            field = self.keys[key]
            words = tuple(level.word for level in field.levels)
            value = self._value(field.read_level if words else _whole_number, words, bool(words))
            if self.numbers.setdefault(field.key, value) != value and not words:
                raise Refusal(f"The line gives {key} twice.", reader.span(start))
            self.numbers[field.key] = value
        elif key == "name":
            reader.word(["="])
            self.values[key] = reader.text_until(self.starts_value)
        else:
            self.values[key] = max(self._value(_whole_number) or 1, 1) - 1

    def _value(
        self, read: Callable[[str], Any], words: tuple[str, ...] = (), spaced: bool = False
    ) -> Any:
        reader = self.reader
        reader.word(["="])
        reader.expect(words)
        start = reader.index
        if reader.done():
            raise reader.missing("a value")
        if spaced:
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


def value_ahead(reader: Reader, ahead: int) -> bool:
    return _SheetReader(reader).starts_value(ahead)


def set_sheet(reader: Reader) -> Action:
    sheets = _SheetReader(reader)
    who = reader.character(sheets.starts_value)
    sheet = sheets.sheet(who)
    if sheet == SheetEdit(who):
        raise reader.missing("something to set, such as level=3")
    return EditParty((sheet,))


def _characters(reader: Reader) -> tuple[str, ...]:
    return reader.characters(lambda: not reader.done())


def remove(reader: Reader) -> Action:
    return EditParty(remove=_characters(reader))


def _status(status: Status) -> Callable[[Reader], Action]:
    return lambda reader: EditParty(
        tuple(SheetEdit(who, status=status) for who in _characters(reader))
    )


LINES: dict[str, Callable[[Reader], Action]] = {
    "add": _add,
    "away": _status("away"),
    "here": _status("present"),
    "retire": _status("retired"),
}
