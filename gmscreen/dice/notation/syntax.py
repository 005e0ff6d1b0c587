"""This module turns text into lark's tree, or into a refusal that points at the slip and says what
would mend it.
"""

import re
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from lark import Lark, UnexpectedInput, UnexpectedToken

from gmscreen.dice.notation.expression import MOST_BRACKETS
from gmscreen.dice.notation.framing import without_brackets
from gmscreen.dice.notation.tokens import Branch
from gmscreen.refusal import Refusal

NO_DICE = "A roll needs dice, as in d20 or 2d6+3."
_EDGES = ("adv", "dis", "advantage", "disadvantage", "disadv")
_WORDS = (*_EDGES, "vs", "under")
_SYNONYMS = {"dc": "vs", "ac": "vs", "v": "vs", "versus": "vs", "against": "vs", "x": "*"}
_LETTERS = r"[^\W\d_]+"


@cache
def _parser() -> Lark:
    grammar = files("gmscreen.dice.notation").joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", propagate_positions=True)


def read_tree(text: str) -> Branch:
    bare = without_brackets(text)
    _check_brackets(bare)
    # The grammar would take "dex" for three modifiers.
    for word in re.finditer(r"(?<=\s)(?!df)[a-z]{3,}\b", bare, re.IGNORECASE):
        if word[0].lower() not in (*_WORDS, "min", "max"):
            raise _unknown_word(word)
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise _unfinished(bare) from None
        raise _out_of_place(bare, error.pos_in_stream or 0) from None


def _check_brackets(bare: str) -> None:
    opened: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[][()]", bare):
        if bracket[0] in "[]":
            raise Refusal("A label goes between [ and ], as in 1d8[fire].", bracket.span())
        if bracket[0] == "(":
            opened.append(bracket.span())
            if len(opened) > MOST_BRACKETS:
                raise Refusal(f"Brackets can go at most {MOST_BRACKETS} deep.", bracket.span())
        elif opened:
            opened.pop()
        else:
            raise Refusal("This bracket was never opened.", bracket.span(), "")
    if opened:
        raise Refusal("This bracket is never closed.", opened[-1])


def _unfinished(bare: str) -> Refusal:
    last = re.search(rf"({_LETTERS}\.?|[<>]=|\S)\s*$", bare)
    if last is None or last[1].lower() in ("r", "roll", *_EDGES):
        return Refusal(NO_DICE, (0, len(bare)))
    if last[1].lower() == "d":
        return Refusal("Say how many sides the die has, as in d20.", last.span(1))
    return Refusal(f"A number is missing after {last[1]}.", last.span(1))


def _out_of_place(bare: str, at: int) -> Refusal:
    before, rest = bare[:at], bare[at:]
    for word in re.finditer(_LETTERS, bare):
        if word.start() <= at < word.end() and not re.fullmatch(
            r"d[fhl]?|k[hl]?|r[or]?|e|xo|min?|max?|c[sf]", word[0], re.IGNORECASE
        ):
            if word[0].lower() in _WORDS:
                return Refusal(f"{word[0]} doesn't fit here: try d20+5 adv vs 15.", word.span())
            return _unknown_word(word)
    if re.search(r"(vs\.?|under)\s*\S?[0-9]+[\sa-z]*$", before, re.IGNORECASE):
        return Refusal("The target is one number, and ends the roll.", (at, len(bare.rstrip())))
    if comparison := re.match(r"[<>]=?|[=≤≥]", rest):
        return Refusal(
            "A comparison counts successes straight after dice, as in 5d10>=8; a target is vs 15.",
            (at, at + comparison.end()),
            " vs " if comparison[0] in (">=", "≥") else None,
        )
    if fraction := re.match(r"[.,][0-9]+", rest):
        return Refusal("A roll takes whole numbers, in digits alone.", (at, at + fraction.end()))
    operand = re.match(r"[0-9]*d[0-9]+|[0-9]+|\(", rest, re.IGNORECASE)
    if operand and before.strip():
        message = f"Put +, -, * or / before {operand[0]}."
        return Refusal(
            message, (at, at + operand.end()), None if rest[0] == "(" else f"+{operand[0]}"
        )
    if label := re.match(r"_{2,}", rest):
        return Refusal("A label follows what it names, as in 1d8[fire].", (at, at + label.end()))
    shown = rest[0] if rest[0].isprintable() else "This character"
    return Refusal(f"{shown} doesn't fit here: a roll looks like 2d6+3 or 4d6kh3.", (at, at + 1))


def _unknown_word(word: re.Match[str]) -> Refusal:
    typed = word[0].lower()
    near = _SYNONYMS.get(typed) or next(iter(get_close_matches(typed, _WORDS, 1, 0.65)), None)
    hint = f"Did you mean {near}?" if near else "A label goes in square brackets."
    return Refusal(f"“{word[0]}” isn't dice notation. {hint}", word.span(), near)
