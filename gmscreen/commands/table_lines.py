"""Lines about the whole table: time, sessions, chips changing hands, rules and counters."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from gmscreen.campaign.state import GM, NO_LUCK, Counter, Event
from gmscreen.commands.character_lines import counted_chips
from gmscreen.commands.reader import Reader, as_number
from gmscreen.games import LUCK_RULES, rules_in_use
from gmscreen.play import actions as a
from gmscreen.play.handlers.setup import COUNTER_PRESETS
from gmscreen.rules.chips import CHIPS
from gmscreen.text import folded

_SWITCH = {"on": True, "yes": True, "off": False, "no": False}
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


def _pass_time(reader: Reader) -> a.Action:
    amounts = {"day": 0, "rest": 0}
    reader.word(["time"])
    while (number := reader.number()) is not None:
        reader.word(["long"])
        unit = reader.need_word(("days", "day", "rests", "rest"), "a unit")
        amounts[unit.rstrip("s")] += number
        reader.word(["and"])
    return a.PassTime(amounts["day"], amounts["rest"], bool(reader.word(["last"])))


def _session_number(reader: Reader) -> int:
    number = reader.number() if reader.word(["session"]) else None
    return reader.campaign.session_number if number is None else number


def _chips(reader: Reader, joining_word: str) -> tuple[str, str, int]:
    """`Mira 2 red`, or `2 red to Mira`."""

    def starts_chips(ahead: int) -> bool:
        return reader.peek(ahead) in CHIPS or as_number(reader.peek(ahead)) is not None

    if starts_chips(0) and joining_word in map(reader.peek, (1, 2, 3)):
        colour, count = counted_chips(reader)
        reader.word([joining_word])
        who = reader.character()
    else:
        who = reader.character(starts_chips)
        colour, count = counted_chips(reader)
    return who, colour, 1 if count is None else count


def _give(reader: Reader) -> a.Action:
    who, colour, count = _chips(reader, "to")
    return a.MoveChips(colour, GM, who, count)


def _take(reader: Reader) -> a.Action:
    who, colour, count = _chips(reader, "from")
    return a.MoveChips(colour, who, GM, count)


def _move(reader: Reader) -> a.Action:
    who, colour, count = _chips(reader, "from")
    reader.word(["to"])
    return a.MoveChips(colour, who, reader.character(), count)


def _switch(reader: Reader) -> bool:
    return _SWITCH[reader.need_word(_SWITCH, "a choice")]


def _rules(reader: Reader) -> a.Action:
    settings = reader.state.settings
    switches = {"ladder": "ladder", "chips": "chips"}
    switches |= {"gm-table-dice": "gm_own_dice", "sunrise-table-dice": "sunrise_own_dice"}
    while True:
        house = {
            name: rule
            for owner in rules_in_use(settings)
            for rule in owner.house_rules
            for name in (rule.key.partition(".")[2], rule.key)
        }
        keys = ("luck", *switches, *(name for name in house if "." not in name))
        key = folded(reader.take().text) if reader.peek() in house else None
        key = key or reader.need_word(keys, "a rule")
        reader.word(["="])
        if key == "luck":
            settings = replace(settings, luck=reader.need_word((*LUCK_RULES, NO_LUCK), "a rule"))
        elif key in switches:
            settings = replace(settings, **{switches[key]: _switch(reader)})
        else:
            is_switch = isinstance(house[key].default, bool)
            value = _switch(reader) if is_switch else reader.need_number("a number")
            settings = replace(settings, house={**settings.house, house[key].key: value})
        if reader.done():
            return a.ChangeSettings(settings)


def _counter(reader: Reader) -> a.Action:
    known = {key: counter.name for key, counter in reader.state.counters.items()}
    if reader.word(["remove"]):
        if key := reader.named(known):
            return a.SetCounter(None, key)
        raise reader.missing("a counter's name")
    reader.expect(preset.name for preset in COUNTER_PRESETS)
    name = reader.text_until(lambda: reader.peek() == "table" or reader.peek(1) == "=")
    key = next((key for key in known if folded(known[key]) == folded(name)), None)
    presets = (preset for preset in COUNTER_PRESETS if folded(preset.name) == folded(name))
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
    "pass": _pass_time,
    "session": lambda reader: a.NewSession(reader.rest()),
    "rename": lambda reader: a.RenameSession(_session_number(reader), reader.rest()),
    "join": lambda reader: a.JoinSession(_session_number(reader)),
    "note": lambda reader: a.Note(note=reader.rest()),
    "notes": _add_to_notes,
    "give": _give,
    "take": _take,
    "move": _move,
    "rules": _rules,
    "counter": _counter,
    "forget": _forget,
}
