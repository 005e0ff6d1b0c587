"""This module reads lines about the whole table: time, sessions, things changing
hands, and counters.
"""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import Counter, Event
from gmscreen.commands.character_lines import amount_of, resource_words
from gmscreen.commands.clock_lines import pass_time
from gmscreen.commands.reader import Reader
from gmscreen.commands.rule_lines import rules_line
from gmscreen.play import actions as a
from gmscreen.play.handlers.setup import counter_presets, new_party_counters
from gmscreen.refusal import require_between
from gmscreen.rules.fields import MAX_COUNT
from gmscreen.text import as_number, folded

_COUNTER_NUMBERS = {"min": "low", "max": "high", "start": "start"}


def _rest(reader: Reader) -> a.Action:
    return a.Rest("long" if reader.need_word(("short", "long"), "a rest") == "long" else "short")


def _rest_of_length(reader: Reader) -> a.Action:
    reader.index -= 1
    rest = _rest(reader)
    reader.need_word(["rest"], "the next word")
    return rest


def _new(reader: Reader) -> a.Action:
    return LINES[reader.need_word(("adventure", "session"), "what is new")](reader)


def _new_session(reader: Reader) -> a.Action:
    """Read a session's title. An @ is part of it, unless the game rolls dice at a new session."""
    tail = reader.line.rpartition("@")[2].split() if "@" in reader.line else []
    has_faces = bool(tail) and all(as_number(word) is not None for word in tail)
    rolls = has_faces and reader.book.heeds("session")
    return a.NewSession(reader.text_until() if rolls else reader.rest())


def _session_number(reader: Reader) -> int:
    number = reader.number() if reader.word(["session"]) else None
    return reader.campaign.session_number if number is None else number


def _passing(reader: Reader, joining_word: str) -> tuple[str, str, int]:
    """Read `Mira 2 red` or `2 red to Mira`, and return the character, the key and the amount."""

    def starts_amount(ahead: int) -> bool:
        word = reader.peek(ahead)
        return word in resource_words(reader) or as_number(word) is not None

    is_name = any(map(starts_amount, reader.runs(reader.names(), whole=True)))
    if starts_amount(0) and not is_name and joining_word in map(reader.peek, (1, 2, 3)):
        key, count = amount_of(reader)
        reader.word([joining_word])
        return reader.character(), key, count
    return reader.character(starts_amount), *_amount(reader)


def _amount(reader: Reader) -> tuple[str, int]:
    """Read an amount.

    One of a rule that is off is passed on, so that its refusal names the rule.
    """
    field = reader.book.words.get(reader.peek())
    if field and field.resource and field not in reader.book.fields:
        reader.take()
        return field.key, reader.number() or 1
    return amount_of(reader)


def _give(reader: Reader) -> a.Action:
    who, key, count = _passing(reader, "to")
    return a.PassOn(key, GM, who, count)


def _take(reader: Reader) -> a.Action:
    who, key, count = _passing(reader, "from")
    return a.PassOn(key, who, GM, count)


def _move(reader: Reader) -> a.Action:
    who, key, count = _passing(reader, "from")
    reader.word(["to"])
    return a.PassOn(key, who, reader.character(), count)


def adjust_party(reader: Reader, sign: int) -> a.Action:
    """Read what follows `party gain`. XP and Gold need not have been added as counters yet."""
    presets = {folded(counter.name): counter for counter in new_party_counters(reader.book)}
    number: str | Counter
    if presets.keys() & {reader.peek(), reader.peek(1)}:
        before = reader.number()
        number = presets[reader.need_word(presets, "a counter")]
        amount = reader.need_number("an amount") if before is None else before
        require_between("An amount", amount, 1, MAX_COUNT)
    else:
        reader.expect(presets)
        number, amount = amount_of(reader)
    left_out = reader.characters(lambda: not reader.done()) if reader.word(["except"]) else ()
    return a.AdjustParty(number, sign * amount, left_out)


def _counter(reader: Reader) -> a.Action:
    known = {key: counter.name for key, counter in reader.state.counters.items()}
    if reader.word(["remove"]):
        if key := reader.named(known):
            return a.SetCounter(None, key)
        raise reader.missing("a counter's name")
    reader.expect(preset.name for preset in counter_presets(reader.book))
    name = reader.text_until(lambda: reader.peek() == "table" or reader.peek(1) == "=")
    key = next((key for key in known if folded(known[key]) == folded(name)), None)
    presets = (each for each in counter_presets(reader.book) if folded(each.name) == folded(name))
    counter = reader.state.counters[key] if key else next(presets, Counter(name))
    while word := reader.word(("table", *_COUNTER_NUMBERS, *get_args(Event))):
        reader.word(["="])
        changed: dict[str, Any] = {"for_table": True}
        if word in _COUNTER_NUMBERS:
            changed = {_COUNTER_NUMBERS[word]: reader.need_number("a number")}
        elif word != "table":
            effect = reader.word(("reset", "fill", "empty"))
            effect_or_amount = effect or reader.need_number("a number, reset, fill or empty")
            changed = {"effects": {**counter.effects, word: effect_or_amount}}
        counter = replace(counter, **changed)
    return a.SetCounter(counter, key)


def _forget(reader: Reader) -> a.Action:
    if name := reader.named({saved.name: saved.name for saved in reader.state.saved_rolls}):
        return a.SaveRoll(name, None)
    raise reader.missing("a saved roll's name")


def _add_to_notes(reader: Reader) -> a.Action:
    return a.WriteNotes(
        "\n".join(filter(None, (reader.campaign.notes.rstrip("\n"), reader.rest())))
    )


LINES: dict[str, Callable[[Reader], a.Action]] = {
    "rest": _rest,
    "short": _rest_of_length,
    "long": _rest_of_length,
    "sunrise": lambda reader: a.Sunrise(),
    "adventure": lambda reader: a.NewAdventure(),
    "new": _new,
    "pass": pass_time,
    "session": _new_session,
    "rename": lambda reader: a.RenameSession(_session_number(reader), reader.rest()),
    "join": lambda reader: a.JoinSession(_session_number(reader)),
    "note": lambda reader: a.Note(note=reader.rest()),
    "notes": _add_to_notes,
    "give": _give,
    "take": _take,
    "move": _move,
    "rules": rules_line,
    "counter": _counter,
    "forget": _forget,
}
