"""This module reads lines that mark and remove conditions, and how long one lasts."""

import re
from contextlib import suppress
from itertools import count, takewhile
from typing import Any

from gmscreen.campaign.fights.state import Until, is_called
from gmscreen.commands.clock_lines import IN_WORDS, read_span, span_ahead
from gmscreen.commands.fights.names import several
from gmscreen.commands.fights.wounds import AMOUNT
from gmscreen.commands.reader import Reader
from gmscreen.play.actions import Action, Adjust
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.checks import number_or_dice
from gmscreen.play.fights.traits import setting_numbers
from gmscreen.refusal import Refusal
from gmscreen.rules.health import TEMP
from gmscreen.text import folded, hyphenated

_ROUNDS = ("rounds", "round")
_SMALL_WORDS = ("a", "the", "next", "their", "his", "her", "after", "its", "of", "this")
_EVENTS: dict[str, Until] = {
    "removed": "",
    **dict.fromkeys(("rest", "rested", "short rest", "short or long rest"), "rest"),
    "long rest": "long rest",
    **dict.fromkeys(("sunrise", "dawn", "morning"), "sunrise"),
    **{
        words: "fight end"
        for fight in ("fight", "combat", "encounter", "battle")
        for words in (f"end {fight}", f"{fight} ends")
    },
}
_TURN = re.compile(
    r"(?:the )?(start|beginning|end) of (?:(?:the|their|his|her|its|your) |(.+?)['’]s? )?"
    r"(?:own )?(?:next )?turn"
)
_WHOLE_FIGHT = re.compile(r"(?:the |this )?(?:rest of the )?(?:fight|combat|encounter|battle)")


def mark(reader: Reader) -> Action:
    return read_condition(reader, several(reader, lambda ahead: False))


def said_of_fighter(reader: Reader) -> Action | None:
    """Read `Bram is prone`, for one of the game's own conditions, or `Bram temp 5`."""
    with suppress(Refusal):
        who = reader.named({**reader.names(), **reader.foe_names()}, whole=True)
        if who and reader.word(TEMP.words) and (amount := reader.need_number("an amount")) > 0:
            is_foe = who in reader.state.foes
            setting = setting_numbers(reader.state, who, {TEMP.key: amount})
            return setting if is_foe else Adjust(who, TEMP.key, amount)
        if who:
            reader.word(["is"])
            marking = read_condition(reader, (who,))
            if any(is_called(marking.words, name) for name in reader.book.fights.conditions):
                return marking
    return None


def read_condition(reader: Reader, bearers: tuple[str, ...]) -> a.Mark:
    """Read `hamstrung for 2 rounds`. In `wanted for murder`, `for` is one of the words."""
    reader.expect(words.lower() for words in reader.book.fights.conditions)
    if reader.done() or _length_ahead(reader):
        raise reader.missing("a condition, such as prone")
    words = reader.text_until(lambda: _length_ahead(reader))
    # A book's `off-guard` is the game's `Off guard`, and not a second condition.
    spellings = {hyphenated(name): name for name in reader.book.fights.conditions if " " in name}
    words = spellings.get(hyphenated(words), words)
    reader.expect(("for", "until rest", "until long rest", "until sunrise", "until end of fight"))
    return a.Mark(bearers, words, **({} if reader.done() else _length(reader)))


def _length_ahead(reader: Reader) -> bool:
    word = reader.peek()
    if word in ("until", "till", "for") and _event_ahead(reader) is not None:
        return True
    reader.index += word == "for"
    is_amount = bool(AMOUNT.match(reader.peek()))
    is_counted = (is_amount or reader.peek() in IN_WORDS) and reader.peek(1) in _ROUNDS
    found = is_counted or span_ahead(reader) or (word == "for" and is_amount and reader.done(1))
    reader.index -= word == "for"
    return found


def _event_ahead(reader: Reader) -> dict[str, Any] | None:
    """Return what the rest of the line waits for, if that is something that the app sees."""
    ahead = takewhile(lambda n: not reader.done(n), count(1))
    words = [folded(reader.tokens[reader.index + n].text) for n in ahead]
    if reader.peek() == "for":
        return {"until": "fight end"} if _WHOLE_FIGHT.fullmatch(" ".join(words)) else None
    if turn := _TURN.fullmatch(" ".join(words).replace(" 's", "'s")):
        whose = _fighter_called(reader, turn[2]) if turn[2] else ""
        until = "turn end" if turn[1] == "end" else "turn start"
        return None if whose is None else {"until": until, "whose": whose}
    event = _EVENTS.get(" ".join(word for word in words if word not in _SMALL_WORDS))
    return None if event is None else {"until": event}


def _fighter_called(reader: Reader, typed: str) -> str | None:
    state = reader.state
    names = {who: state.name(who) for who in state.turns.order}
    for spelling in (typed, typed.removeprefix("the ")):
        name = Reader(reader.campaign, spelling)
        if (who := name.named(names)) and name.done():
            return who
    return None


def _length(reader: Reader) -> dict[str, Any]:
    if reader.peek() in ("until", "till", "for") and (event := _event_ahead(reader)):
        reader.text_until()
        return event
    reader.word(["for"])
    if span_ahead(reader):
        return {"seconds": read_span(reader)}
    typed = reader.take().text
    rounds = IN_WORDS.get(typed.lower()) or number_or_dice(typed, "A number of rounds")
    if not reader.word(_ROUNDS):
        raise reader.missing("a unit (rounds, minutes, hours or days)")
    return {"rounds": rounds}


def unmark(reader: Reader) -> Action:
    bearers = several(reader, lambda ahead: False)
    sheets = filter(None, map(reader.state.sheet, bearers))
    borne = {c.words.lower(): c.words for sheet in sheets for c in sheet.conditions}
    if not borne:
        raise Refusal(f"{reader.state.name(bearers[0])} has no condition.")
    spellings = {hyphenated(words): words for words in borne.values()}
    older = reader.book.fights.older_names.items()
    spellings |= {old: name for old, name in older if name in borne.values()}
    if reader.done(1) and reader.peek() not in borne and reader.peek() in spellings:
        return a.Unmark(bearers, spellings[folded(reader.take().text)])
    if words := reader.named({key: name.replace("−", "-") for key, name in borne.items()}):
        return a.Unmark(bearers, borne[words])
    raise reader.missing(f"a condition ({', '.join(borne)})")
