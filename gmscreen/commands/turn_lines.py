"""Lines for the turn order."""

import re
from collections.abc import Callable

from gmscreen.commands.reader import Reader, as_number
from gmscreen.play import actions as a
from gmscreen.refusal import Refusal
from gmscreen.text import folded

_COUNT = re.compile(r"[x×*]([0-9]{1,9})|([0-9]{1,9})[x×]")
_VALUES = {"hp": "hit_points", "initiative": "initiative", "bonus": "bonus"}


def _names(reader: Reader) -> dict[str, str]:
    return {f.id: reader.state.fighter_name(f) for f in reader.state.turns.lineup()}


def _fighter(reader: Reader) -> str:
    if fighter := reader.named(_names(reader), lambda ahead: not reader.done(ahead)):
        return fighter
    raise reader.missing("a name in the turn order")


def read_newcomers(reader: Reader) -> a.JoinFight:
    """`party`, a character, or foes: `goblin x4 hp=7 +2`, `4 goblin`."""
    if reader.word(["party"]):
        if not reader.state.party():
            raise Refusal("No PC is present to join the turn order.")
        return a.JoinFight(tuple(reader.state.party()))

    def ends_name() -> bool:
        word = reader.peek()
        spaced_count = word in ("x", "×") and reader.peek(1).isdecimal()
        return (
            word == "hp" or word[:1] in ("+", "-", "−") or spaced_count or bool(_COUNT.match(word))
        )

    reader.expect(reader.names().values())
    count, bonus, hit_points = _count(reader) or reader.number(), 0, None
    name = reader.text_until(ends_name)
    while not reader.done():
        if reader.word(["hp"]):
            reader.word(["="])
            hit_points = reader.need_number("hit points")
        elif (modifier := reader.modifier()) is not None:
            bonus = modifier
        elif (count := _count(reader)) is None:
            raise reader.unexpected()
    known = tuple(who for who, known in reader.names().items() if folded(known) == folded(name))
    if known and count is None:
        return a.JoinFight(known, bonus=bonus, hit_points=hit_points)
    return a.JoinFight((), name, 1 if count is None else count, bonus, hit_points)


def _count(reader: Reader) -> int | None:
    if reader.peek() in ("x", "×") and reader.peek(1).isdecimal():
        reader.take()
        return reader.number()
    found = _COUNT.fullmatch(reader.peek())
    if found:
        reader.take()
    return as_number(found[1] or found[2]) if found else None


def _turns(reader: Reader) -> a.Action:
    match reader.need_word(("add", "roll", "set", "move", "remove", "end"), "a step"):
        case "add":
            return read_newcomers(reader)
        case "roll":
            return a.RollInitiative()
        case "set":
            fighter, values = _fighter(reader), dict[str, int]()
            while not values or not reader.done():
                value = _VALUES[reader.need_word(_VALUES, "a value")]
                reader.word(["="])
                values[value] = reader.need_number("a number")
            numbers = (values.get(name) for name in ("initiative", "bonus", "hit_points"))
            return a.EditFighter(fighter, *numbers)
        case "move":
            fighter = _fighter(reader)
            reader.word(["to"])
            return a.EditFighter(fighter, position=reader.need_number("a place") - 1)
        case "remove":
            return a.LeaveFight(reader.named(_names(reader)) or _fighter(reader))
    return a.LeaveFight()


def _damage(sign: int) -> Callable[[Reader], a.Action]:
    return lambda reader: a.Damage(_fighter(reader), sign * reader.need_number("an amount"))


LINES: dict[str, Callable[[Reader], a.Action]] = {
    "turns": _turns,
    "next": lambda reader: a.StepTurn(),
    "back": lambda reader: a.StepTurn(backwards=True),
    "damage": _damage(1),
    "heal": _damage(-1),
}
