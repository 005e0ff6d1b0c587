"""This module reads the pieces that lark hands over, and refuses them in place."""

from typing import TypeAlias, cast

from lark import Token, Tree

from gmscreen.dice.notation.expression import LARGEST_TOTAL, TOO_LARGE
from gmscreen.refusal import Refusal

Branch: TypeAlias = Tree[Token]
Piece: TypeAlias = Token | Tree[Token]

_PLAIN = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">="})


def plain(token: str) -> str:
    return token.lower().translate(_PLAIN)


def tokens_of(branch: Branch, *kinds: str) -> list[Token]:
    """Return the branch's own tokens: those of these kinds, or all."""
    tokens = [child for child in branch.children if isinstance(child, str)]
    return [token for token in tokens if not kinds or token.type in kinds]


def branches_of(branch: Branch) -> list[Branch]:
    return [child for child in branch.children if not isinstance(child, str)]


def is_negative(branch: Branch) -> bool:
    return sum(plain(sign) == "-" for sign in tokens_of(branch, "SIGN")) % 2 == 1


def number_in(branch: Branch) -> int | None:
    """Return the branch's own number, with its sign."""
    for token in tokens_of(branch, "NUMBER"):
        if int(token) > LARGEST_TOTAL:
            raise refuse(token, TOO_LARGE)
        return -int(token) if is_negative(branch) else int(token)
    return None


def span_of(piece: Piece) -> tuple[int, int]:
    place = piece if isinstance(piece, str) else piece.meta
    return cast(int, place.start_pos), cast(int, place.end_pos)


def refuse(piece: Piece, message: str, suggestion: str | None = None) -> Refusal:
    return Refusal(message, span_of(piece), suggestion)
