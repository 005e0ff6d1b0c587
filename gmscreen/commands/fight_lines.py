"""Lines for the turn order and for wounds, and what they answer."""

import re
from collections.abc import Callable
from typing import Any

from gmscreen.campaign.fight_entries import FightEntry, Soaked
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.commands.answers import Line, Reply
from gmscreen.commands.reader import Reader
from gmscreen.games.registry import rulebook
from gmscreen.play import fight_actions as a
from gmscreen.play.actions import Action
from gmscreen.refusal import Refusal
from gmscreen.rules.health import AC, HP, MAX_HP, TEMP
from gmscreen.text import as_number, folded
from gmscreen.wording.fights import turn_sentence

_COUNT = re.compile(r"[x×*]([0-9]{1,9})|([0-9]{1,9})[x×]")
_VALUES = {"hp": "hit_points", "initiative": "initiative", "bonus": "bonus"}


def _names(reader: Reader) -> dict[str, str]:
    return {who: reader.state.name(who) for who in reader.state.turns.order}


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


def _turns(reader: Reader) -> Action:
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


def _damage(sign: int) -> Callable[[Reader], Action]:
    return lambda reader: a.Damage(_fighter(reader), sign * reader.need_number("an amount"))


LINES: dict[str, Callable[[Reader], Action]] = {
    "turns": _turns,
    "next": lambda reader: a.StepTurn(),
    "back": lambda reader: a.StepTurn(backwards=True),
    "damage": _damage(1),
    "heal": _damage(-1),
}
YIELDING_LINES: dict[str, Line] = {}
EXAMPLES = (
    "turns add party",
    "turns add goblin x4 hp=7 +2",
    "turns roll",
    "turns set NAME initiative=12",
    "next",
    "back",
    "damage NAME 5",
    "heal NAME 2",
    "turns end",
)


def soak(reader: Reader, who: str) -> Action:
    """`9 red`, or `red 9`."""
    damage = reader.number()
    words = dict.fromkeys(word for rule in reader.book.known.values() for word in rule.soaks)
    choice = reader.need_word(words, "what soaks it")
    token = reader.book.soak(choice).field.token
    reader.word((token.noun, f"{token.noun}s") if token else ())
    return a.Soak(who, choice, reader.need_number("the damage") if damage is None else damage)


def foe_line(reader: Reader) -> Action | None:
    """A line that begins with a foe's name."""
    return None


def turns_reply(campaign: Campaign) -> Reply:
    return Reply(turn_sentence(campaign.state))


def health_keys(state: State, who: str) -> dict[str, Any]:
    numbers, sheet = state.numbers(who), state.sheet(who)
    return {
        "hp": numbers.get(HP.key),
        "max_hp": numbers.get(MAX_HP.key),
        "temp": numbers.get(TEMP.key, 0),
        "ac": numbers.get(AC.key),
        "conditions": [condition.words.lower() for condition in sheet.conditions] if sheet else [],
    }


def result_keys(entry: FightEntry) -> dict[str, Any]:
    if isinstance(entry, Soaked):
        return {"success": None, "total": entry.taken, "reached": None}
    return {}


def odds_reply(campaign: Campaign, action: Action) -> Reply | None:
    return None


def dice_to_come(campaign: Campaign, action: Action) -> str | None:
    """What an action of a fight will do, once it has its dice."""
    match action:
        case a.Soak(who=who, choice=choice, damage=damage):
            armour = rulebook(campaign.state).soak(choice)
            return (
                f"{campaign.state.name(who)}: Soak, {armour.field.label} · {damage} − {armour.dice}"
            )
        case a.RollInitiative():
            return "Rolls initiative"
    return None
