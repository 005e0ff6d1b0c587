"""What follows a character's name, other than a roll: spending, chips and mending."""

from collections.abc import Callable

from gmscreen.campaign.entries import MENDABLE_KINDS
from gmscreen.campaign.state import GM
from gmscreen.commands.reader import Reader
from gmscreen.games import RULES, fields_in_use
from gmscreen.play import actions as a
from gmscreen.refusal import Refusal
from gmscreen.rules.chips import CHIPS
from gmscreen.text import listed


def _amount_of(reader: Reader) -> tuple[str, int]:
    """`luck 3`, `3 luck`, or just `red`."""
    fields = [field for field in fields_in_use(reader.state) if field.resource]
    if not fields:
        raise Refusal("This campaign's rules have nothing to spend, gain or lose.")
    amount = reader.number()
    words = {word: field.key for field in fields for word in field.words}
    word = reader.word(words) or reader.named({word: word for word in words if " " in word})
    if word is None:
        raise reader.missing(f"one of {listed((field.words[0] for field in fields), 'or')}")
    reader.word(("chip", "chips") if word in CHIPS else ())
    amount = reader.number() if amount is None else amount
    if amount is not None and amount < 1:
        raise Refusal(f"An amount is 1 or more, not {amount}.")
    return words[word], amount or 1


def _adjust(sign: int) -> Callable[[Reader, str], a.Action]:
    def read(reader: Reader, who: str) -> a.Action:
        key, amount = _amount_of(reader)
        return a.Adjust(who, key, sign * amount)

    return read


def counted_chips(reader: Reader) -> tuple[str, int | None]:
    """A colour, with a number before or after it."""
    number = reader.number()
    colour = reader.need_word(CHIPS, "a chip")
    reader.word(("chip", "chips"))
    return colour, reader.number() if number is None else number


def _soak(reader: Reader, who: str) -> a.Action:
    colour, damage = counted_chips(reader)
    if damage is None:
        raise reader.missing("the damage")
    return a.Soak(who, colour, damage)


def _fix(reader: Reader, who: str) -> a.Action:
    modifier = score = roller = tier = None
    tiers = [tier for rule in RULES.values() for kind in rule.rolls for tier in kind.tiers()]
    while True:
        if reader.word(["as"]):
            roller = GM if reader.word(["gm"]) else reader.character()
        elif reader.word(["vs"]):
            score = reader.need_number("a score or target")
        elif word := reader.word(tiers):
            tier = word
        elif (number := reader.modifier()) is not None:
            modifier = number
        elif reader.done():
            return a.Fix(who, None, reader.peek() == "@", modifier, score, roller, tier)
        else:
            raise reader.missing(
                "@ and the face, a modifier, vs and a score, a tier or rung, or as"
            )


def _latest_roll(reader: Reader, who: str) -> int:
    if row := reader.campaign.log.latest_roll(who):
        return row.id
    raise Refusal(f"{reader.state.name(who)} has no roll in this session.")


def _set_secret(hidden: bool) -> Callable[[Reader, str], a.Action]:
    def read(reader: Reader, who: str) -> a.Action:
        if who != GM:
            return a.SetSecret(_latest_roll(reader, who), hidden)
        for row in reversed(reader.campaign.log.rows):
            if row.entry.kind in MENDABLE_KINDS and row.secret != hidden and not row.struck:
                return a.SetSecret(row.id, hidden)
        raise Refusal(f"This session has nothing to {'hide' if hidden else 'reveal'}.")

    return read


# Those that also stand without a name, for the GM or the table.
TABLE_VERBS: dict[str, Callable[[Reader, str], a.Action]] = {
    "spend": lambda reader, who: a.Spend(who, *_amount_of(reader)),
    "gain": _adjust(1),
    "lose": _adjust(-1),
    "draw": lambda reader, who: a.DrawChips(who),
    "hide": _set_secret(True),
    "reveal": _set_secret(False),
}
VERBS = TABLE_VERBS | {
    "soak": _soak,
    "advance": lambda reader, who: a.Advance(who, reader.need_word(CHIPS, "a chip")),
    "strike": lambda reader, who: a.Strike(who),
    "fix": _fix,
    "note": lambda reader, who: a.Note(_latest_roll(reader, who), note=reader.rest()),
}
