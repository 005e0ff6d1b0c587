"""This module reads what follows a character's name, other than a roll: spending and mending."""

from collections.abc import Callable, Container

from msgspec.structs import replace

from gmscreen.campaign.entries import TableRolled
from gmscreen.campaign.fights.entries import Arrivals, FightEnded, Healed, Wounded
from gmscreen.campaign.saved import GM
from gmscreen.commands.fights.wounds import soak
from gmscreen.commands.reader import Reader
from gmscreen.play import actions as a
from gmscreen.refusal import Refusal
from gmscreen.rules.fields import Field
from gmscreen.text import folded, listed

_UPKEEP = (Arrivals, FightEnded, Healed, Wounded)


def resource_words(reader: Reader) -> dict[str, Field]:
    book = reader.book
    return {w: field for w, field in book.words.items() if field.resource and field in book.fields}


def amount_of(reader: Reader, besides: Container[Field] = ()) -> tuple[str, int]:
    """Read `luck 3`, `3 luck` or just `red`, and return the number's key and the amount."""
    words = resource_words(reader)
    words |= {word: field for word, field in reader.book.words.items() if field in besides}
    amount = reader.number()
    word = _token_in_full(reader) or reader.word(words)
    word = word or reader.named({word: word for word in words if " " in word})
    if word is None:
        usual = dict.fromkeys(map(reader.book.word_for, words.values()))
        raise reader.missing(f"one of {listed(usual, 'or')}")
    token = words[word].token
    reader.expect((token.noun, f"{token.noun}s") if token else ())
    amount = reader.number() if amount is None else amount
    if amount is not None and amount < 1:
        raise Refusal(f"An amount is 1 or more, not {amount}.")
    return words[word].key, amount or 1


def _token_in_full(reader: Reader) -> str | None:
    """Read `gold chip`, which is the chip even where a counter is called Gold."""
    for field in reader.book.tokens:
        noun = field.token.noun if field.token else ""
        if reader.peek() in field.words and reader.peek(1) in (noun, f"{noun}s"):
            reader.index += 2
            return reader.book.word_for(field)
    return None


def _adjust(sign: int) -> Callable[[Reader, str], a.Action]:
    def read(reader: Reader, who: str) -> a.Action:
        tallies = [tally.field for tally in reader.book.fights.tallies if who != GM]
        key, amount = amount_of(reader, tallies)
        return a.Adjust(who, key, sign * amount)

    return read


def _fix(reader: Reader, who: str) -> a.Action:
    fix, book = a.Fix(who), reader.book
    kinds = (kind for rule in book.known.values() for kind in rule.rolls)
    difficulties = [word for kind in kinds for word in kind.difficulties()]
    while True:
        if reader.word(["as"]):
            fix = replace(fix, roller=GM if reader.word(["gm"]) else reader.character())
        elif reader.word(["vs"]):
            fix = replace(fix, target=reader.need_number("a score or target"))
        elif reader.word(["again"]):
            fix = replace(fix, again=True)
        elif reader.peek() in difficulties:
            fix = replace(fix, difficulty=folded(reader.take().text))
        elif (number := reader.modifier()) is not None:
            fix = replace(fix, modifier=number)
        elif reader.done():
            reader.expect(w for rule in book.games for k in rule.rolls for w in k.difficulties())
            return replace(fix, new_faces=reader.peek() == "@")
        elif option := _option_of_latest_roll(reader, who):
            fix = replace(fix, options=(*fix.options, option))
        else:
            raise reader.missing("@ and the face, a modifier, vs, one of the roll's options, or as")


def _option_of_latest_roll(reader: Reader, who: str) -> tuple[str, str] | None:
    row, character = reader.campaign.log.latest_roll(who), reader.state.characters.get(who)
    roll = row.roll_of(who) if row else None
    kind = reader.book.find_kind(roll.request) if roll else None
    for choice in kind.choices if kind else ():
        if word := reader.word(choice.words):
            return choice.name, choice.words[word]
    skills = character.skills if character and kind and "skill" in kind.takes else ()
    skill = reader.named({skill.name: skill.name for skill in skills})
    return ("skill", skill) if skill else None


def _latest_table(reader: Reader, who: str) -> int | None:
    """Return the row of the GM's latest table, unless the GM has rolled dice since."""
    for row in reversed(reader.campaign.log.rows) if who == GM else ():
        if not row.struck and (row.roll_of(GM) or isinstance(row.entry, TableRolled)):
            return None if row.rolls else row.id
    return None


def _strike(reader: Reader, who: str) -> a.Action:
    table = _latest_table(reader, who)
    return a.Strike(who) if table is None else a.Strike(about=table)


def _latest_roll(reader: Reader, who: str) -> int:
    if table := _latest_table(reader, who):
        return table
    if row := reader.campaign.log.latest_roll(who):
        return row.id
    raise Refusal(f"{reader.state.name(who)} has no roll in this session.")


def set_secret(reader: Reader, hidden: bool) -> a.Action:
    """Return the action that hides or reveals the latest row that it would change."""
    for row in reversed(reader.campaign.log.rows):
        # Keeping count of a fight doesn't come between a roll and its hiding.
        is_upkeep = hidden and isinstance(row.entry, _UPKEEP)
        if row.entry.mendable and not is_upkeep and row.secret != hidden and not row.struck:
            return a.SetSecret(row.id, hidden)
    raise Refusal(f"This session has nothing to {'hide' if hidden else 'reveal'}.")


def _set_secret_of(hidden: bool) -> Callable[[Reader, str], a.Action]:
    def read(reader: Reader, who: str) -> a.Action:
        if who != GM:
            return a.SetSecret(_latest_roll(reader, who), hidden)
        for row in reversed(reader.campaign.log.rows):
            is_theirs = row.roll_of(GM) or isinstance(row.entry, TableRolled)
            if is_theirs and row.secret != hidden and not row.struck:
                return a.SetSecret(row.id, hidden)
        raise Refusal(f"The GM has no roll in this session to {'hide' if hidden else 'reveal'}.")

    return read


def _aside(reader: Reader, who: str) -> a.Action:
    return a.WriteAside(_latest_roll(reader, who), aside=reader.rest())


# Those that also stand without a name, for the GM or the table.
TABLE_VERBS: dict[str, Callable[[Reader, str], a.Action]] = {
    "spend": lambda reader, who: a.Spend(who, *amount_of(reader)),
    "gain": _adjust(1),
    "lose": _adjust(-1),
}
VERBS = TABLE_VERBS | {
    "hide": _set_secret_of(True),
    "reveal": _set_secret_of(False),
    "soak": soak,
    "strike": _strike,
    "fix": _fix,
    "note": lambda reader, who: a.Note(_latest_roll(reader, who), note=reader.rest()),
    "aside": _aside,
    "pin": lambda reader, who: a.Pin(_latest_roll(reader, who)),
}
