"""Reading what is typed at the prompt. All of it is taken, or none."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gmscreen.dice.faces import FUDGE, SIGNS, die_name, read_face
from gmscreen.dice.notation.expression import DiceTerm as Term
from gmscreen.dice.notation.expression import terms_of
from gmscreen.dice.sources import Answer, Die, FaceNeeded, Total, require_possible
from gmscreen.refusal import Refusal
from gmscreen.text import as_number, signed

_TENS = re.compile(r"[0-9]0")
_DIGIT = re.compile(r"[0-9]")


class Awaited(NamedTuple):
    """A die that is asked for, and what would be asked next if it had this answer."""

    needed: FaceNeeded
    then: Callable[[Answer], "Awaited | None"]
    bonus: Callable[[], int]


def read_answers(text: str, awaited: Awaited | None) -> list[Answer]:
    words = re.findall(r"=|[^\s,=]+", text) or [""]
    given: list[Answer] = []
    while words:
        if awaited is None:
            raise Refusal(f"No die is waiting for “{words[0][:20]}”, so nothing was taken.")
        needed = awaited.needed
        if words[0].lower() in ("=", "total"):
            given.append(_total(awaited, "".join(words[1:2])))
            del words[:2]
        elif needed.sides == 100 and (face := _pair(words[:2], awaited)):
            given.append(Die(100, face, "table"))
            del words[:2]
        elif _is_all_its_digits(words[0], needed):
            words[:1] = words[0]
            continue
        else:
            given.append(_face(awaited, words.pop(0)))
        awaited = awaited.then(given[-1])
    return given


def takes_total(needed: FaceNeeded, bonus: int) -> bool:
    """Whether to offer it: a lone die's with nothing added is only its face."""
    dice = needed.total_of
    is_lone = dice is not None and dice.text.removeprefix("1") == die_name(needed.sides)
    return dice is not None and (bonus != 0 or not is_lone)


def _face(awaited: Awaited, word: str) -> Die:
    needed = awaited.needed
    try:
        return Die(needed.sides, read_face(needed.sides, word), "table")
    except Refusal as refusal:
        bonus = awaited.bonus()
        if takes_total(needed, bonus) and as_number(word) is not None:
            total = f"the total with its {signed(bonus)}" if bonus else "the total"
            raise Refusal(f"{refusal} If that is {total}, type ={word}.") from None
        raise


def _total(awaited: Awaited, word: str) -> Answer:
    """It is the total as a player calls it out, with every bonus."""
    needed, bonus = awaited.needed, awaited.bonus()
    dice, total = needed.total_of, as_number(word)
    if dice is None or not (takes_total(needed, bonus) or _is_their_only_die(awaited)):
        raise Refusal(f"Each face matters here: give the {die_name(needed.sides)}'s.")
    if total is None:
        raise Refusal("A total is a whole number, as in: =7.")
    try:
        require_possible(dice, total - bonus)
    except Refusal:
        raise Refusal(
            f"{dice.text}{signed(bonus) if bonus else ''} can't come to {total}."
        ) from None
    # One die's total tells its face, so a natural 1 or 20 still counts.
    if dice.added is not None and _is_one_plain_die(needed):
        return Die(needed.sides, total - bonus - dice.added, "table")
    return Total(total - bonus)


def _is_their_only_die(awaited: Awaited) -> bool:
    """A player whose bonus is +0 calls out a total like anyone else."""
    needed = awaited.needed
    following = awaited.then(Die(needed.sides, 1, "table"))
    return not needed.so_far and (following is None or following.needed.who != needed.who)


def _is_one_plain_die(needed: FaceNeeded) -> bool:
    terms = list(terms_of(needed.total_of.root)) if needed.total_of else []
    return terms == [Term(1, needed.sides, is_first=True)]


def _pair(words: list[str], awaited: Awaited) -> int | None:
    """A d100 as its tens die and its units die show it: `40 7`, `7 40`, `4 7`."""
    tens, units = sorted(words, key=len, reverse=True) if len(words) == 2 else ("", "")
    if not (_DIGIT.fullmatch(units) and (_TENS.fullmatch(tens) or _DIGIT.fullmatch(tens))):
        return None
    face = int(tens[0] + units) or 100
    following = awaited.then(Die(100, read_face(100, words[0]), "table"))
    if following is None:
        return face
    if (following.needed.who, following.needed.sides) == (awaited.needed.who, 100):
        return None
    raise Refusal(f"“{' '.join(words)}” could be one d100 or two dice: give {face}, or each alone.")


def _is_all_its_digits(word: str, needed: FaceNeeded) -> bool:
    """`35` for a d66, and `++-0` for Fate dice."""
    if needed.sides == FUDGE:
        return bool(SIGNS.fullmatch(word))
    return (
        needed.sides < 10 and len(word) > 1 and needed.place == (1, len(word)) and word.isdecimal()
    )
