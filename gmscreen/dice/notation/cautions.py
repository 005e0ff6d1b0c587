"""This module says which faces we mean where dice rollers disagree, and how to write
the other meaning.
"""

from collections.abc import Iterator

from gmscreen.dice.faces import die_name, faces_of
from gmscreen.dice.notation.expression import DiceTerm, FaceTest
from gmscreen.dice.notation.terms import condition_in, is_mark, spell_term, telling_faces
from gmscreen.dice.notation.tokens import Branch, branches_of, number_in, plain, tokens_of
from gmscreen.text import written

_DOES = {"reroll": "rerolls", "explode": "explodes on", "successes": "counts"}


def cautions_for(term: Branch, dice: DiceTerm) -> Iterator[str]:
    for modifier in branches_of(term):
        word = plain(tokens_of(modifier)[0])
        number, condition = number_in(modifier), condition_in(modifier)
        if condition is None:
            continue
        sign = condition.comparison
        if is_mark(modifier, dice):
            if word == "cs":
                yield (
                    "On one die, cs only marks a critical, as in Roll20, and changes nothing. "
                    f"To count a success, write {die_name(dice.sides)}{sign}{number}."
                )
        elif modifier.data in ("successes", "mark") and _never_counts(dice, condition):
            yield _about_the_total(dice, condition)
        elif modifier.data in _DOES and sign in ("<", ">"):
            word = "" if modifier.data == "successes" else word
            yield (
                f"{word}{sign}{number} {_DOES[modifier.data]} {_faces(dice, condition)}. "
                f"For {written(condition.number)} as well, as in Roll20, "
                f"write {word}{sign}={number}."
            )
        elif word == "x" and not tokens_of(modifier, "COMPARE"):
            yield f"x{number} explodes on {number}. To multiply, write *{number}."
        elif word == "k":
            yield (
                f"k{number} keeps the highest {number}. For only the dice that show {number}, "
                f"as in Avrae, write ({dice.count}{die_name(dice.sides)}={number})*{number}."
            )


def _never_counts(dice: DiceTerm, success: FaceTest) -> bool:
    return not dice.compounds and not any(map(dice.score, telling_faces(dice.sides, success)))


def _about_the_total(dice: DiceTerm, success: FaceTest) -> str:
    sign, number = success
    targets = {"<": f"under {number - 1}", "<=": f"under {number}", ">": f"vs {number + 1}"}
    return (
        f"{spell_term(dice)} counts dice, and no face of a {die_name(dice.sides)} is "
        f"{sign}{number}. For a target, write {targets.get(sign, f'vs {number}')}."
    )


def _faces(dice: DiceTerm, condition: FaceTest) -> str:
    met = [face for face in faces_of(dice.sides) if condition.holds(face)]
    if len(met) > 2:
        return f"{written(met[0])} to {written(met[-1])}"
    return "only " + " and ".join(map(written, met)) if met else "no single face"
