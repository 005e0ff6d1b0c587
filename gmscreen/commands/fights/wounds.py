"""Lines for damage, healing, soaks and conditions."""

import re
from collections.abc import Callable
from itertools import count, takewhile
from typing import Any

from gmscreen.campaign.fights.entries import Healed, Scale
from gmscreen.campaign.fights.rows import blows_of, latest_blows
from gmscreen.campaign.fights.state import Until
from gmscreen.campaign.rows import Row
from gmscreen.commands.clock_lines import IN_WORDS, read_span, span_ahead
from gmscreen.commands.fights.names import AND, several
from gmscreen.commands.reader import Reader
from gmscreen.dice import notation
from gmscreen.play.actions import Action
from gmscreen.play.fights import actions as a
from gmscreen.play.fights.checks import number_or_dice
from gmscreen.refusal import Refusal
from gmscreen.rules.health import HP
from gmscreen.text import folded

_AMOUNT = re.compile(r"[-+−(\d]|d[\d%]")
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


def damage(heals: bool) -> Callable[[Reader], Action]:
    def read(reader: Reader) -> Action:
        targets = several(reader, lambda ahead: bool(_AMOUNT.match(reader.peek(ahead))))
        if targets[1:] and targets == tuple(reader.state.party()):
            targets = tuple(w for w in targets if HP.key in reader.state.numbers(w)) or targets
        amount = _amount(reader)
        saved: Scale = "half" if reader.word(["half"]) else "whole"
        critical = not heals and reader.word(("critical", "crit")) is not None
        if isinstance(amount, int) and amount < 0:
            return a.Damage(targets, -amount, not heals, saved)
        return a.Damage(targets, amount, heals, saved, critical=critical)

    return read


def _amount(reader: Reader) -> int | str:
    start = reader.index
    if (number := reader.number()) is not None and reader.peek()[:1] not in ("+", "-", "−"):
        return number
    reader.index = start
    if not _AMOUNT.match(reader.peek()):
        raise reader.missing("an amount, as a number or dice")
    text = reader.text_until(lambda: reader.peek() in ("half", "critical", "crit", *AND))
    try:
        amount = number_or_dice(text, "An amount")
    except Refusal as refusal:
        raise Refusal(str(refusal), reader.span(start)) from None
    reader.roll = notation.parse(text) if isinstance(amount, str) else None
    return amount


def latest_blow(reader: Reader, targets: tuple[str, ...] = ()) -> tuple[Row, tuple[int, ...]]:
    """The latest row of damage, and the places of these targets' blows in it."""
    for row in latest_blows(reader.campaign.log):
        blows = enumerate(blows_of(row))
        places = tuple(n for n, blow in blows if blow.target in targets and blow.landed)
        if (places or not targets) and not isinstance(row.entry, Healed):
            return row, places
    whose = f" to {reader.state.name(targets[0])}" if targets else ""
    raise Refusal(f"This session has no damage{whose}.")


def scale(to: Scale) -> Callable[[Reader], Action]:
    def read(reader: Reader) -> Action:
        critical = to == "double" and reader.word(["dice"]) is not None
        targets = () if reader.done() else several(reader, reader.done, more_follows=False)
        row, places = latest_blow(reader, targets)
        return a.MendBlows(row.id, places, None if critical else to, critical=critical)

    return read


def miss(reader: Reader) -> Action:
    """Read the line that turns the latest hit, or the latest on someone, into a miss."""
    targets = () if reader.done() else several(reader, reader.done, more_follows=False)
    for row in latest_blows(reader.campaign.log):
        for place, blow in reversed(list(enumerate(blows_of(row)))):
            if blow.swing and blow.landed and (blow.target in targets or not targets):
                return a.MendBlows(row.id, (place,), missed=True)
    raise Refusal("This session has no hit to turn into a miss.")


def fix_blows(reader: Reader, row: Row) -> Action:
    """Another amount, another target, or other faces."""
    amount, target = reader.number(), None
    if reader.word(("at", "to")) or not reader.done():
        target, *others = several(reader, reader.done, more_follows=False)
        if others:
            raise Refusal("A blow can pass to one other target.")
    return a.MendBlows(
        row.id, amount=amount, target=target, new_faces=reader.peek() == "@" and not target
    )


def soak(reader: Reader, who: str) -> Action:
    """`9 red`, or `red 9`; `red` alone follows up their latest damage."""
    amount = reader.number()
    words = dict.fromkeys(word for rule in reader.book.known.values() for word in rule.token_uses)
    choice = reader.need_word(words, "what soaks it")
    token = reader.book.token(choice).field.token
    reader.word((token.noun, f"{token.noun}s") if token else ())
    if amount is None and reader.done():
        try:
            return a.SoakBlow(who, choice, latest_blow(reader, (who,))[0].id)
        except Refusal:
            raise reader.missing("the damage") from None
    return a.Soak(who, choice, reader.need_number("the damage") if amount is None else amount)


def mark(reader: Reader) -> Action:
    return read_condition(reader, several(reader, lambda ahead: False))


def read_condition(reader: Reader, bearers: tuple[str, ...]) -> a.Mark:
    """`hamstrung for 2 rounds`. In `wanted for murder`, `for` is one of the words."""
    reader.expect(words.lower() for words in reader.book.fights.conditions)
    if reader.done() or _length_ahead(reader):
        raise reader.missing("a condition, such as prone")
    words = reader.text_until(lambda: _length_ahead(reader))
    reader.expect(("for", "until rest", "until long rest", "until sunrise", "until end of fight"))
    return a.Mark(bearers, words, **({} if reader.done() else _length(reader)))


def _length_ahead(reader: Reader) -> bool:
    word = reader.peek()
    if word in ("until", "till", "for") and _event_ahead(reader) is not None:
        return True
    reader.index += word == "for"
    is_amount = bool(_AMOUNT.match(reader.peek()))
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
    if words := reader.named(borne):
        return a.Unmark(bearers, borne[words])
    raise reader.missing(f"a condition ({', '.join(borne)})")
