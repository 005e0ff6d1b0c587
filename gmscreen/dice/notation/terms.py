"""This module reads one dice term, such as `4d6ro1kh3`, checks that it can be rolled,
and spells it.
"""

from msgspec.structs import replace

from gmscreen.dice.faces import FUDGE, die_name, faces_of
from gmscreen.dice.notation.expression import (
    DIGIT_DICE,
    MOST_DICE,
    MOST_SIDES,
    TOO_MANY_DICE,
    DiceTerm,
    FaceTest,
    Keep,
)
from gmscreen.dice.notation.tokens import (
    Branch,
    branches_of,
    number_in,
    plain,
    refuse,
    span_of,
    tokens_of,
)

_NAMED_SIDES = {"%": 100, "00": 100, "f": FUDGE}
_SHORT_KEEPS = {"k": "kh", "d": "dl"}


def read_term(branch: Branch, text: str, is_first: bool) -> DiceTerm:
    *counted, _, size = tokens_of(branch)
    count = int(counted[0]) if counted else 1
    if not 1 <= count <= MOST_DICE:
        raise refuse(counted[0], TOO_MANY_DICE if count else "Roll at least one die.")
    sides = _NAMED_SIDES.get(plain(size))
    if sides is None:
        sides = int(size)
        if not 1 <= sides <= MOST_SIDES:
            raise refuse(size, f"A die has from 1 to {MOST_SIDES:,} sides.")

    dice = DiceTerm(count, sides, is_first)
    modifiers = branches_of(branch)
    # How many dice there are to keep depends on explosions, and what cs means on how many are kept.
    for modifier in sorted(modifiers, key=lambda each: {"keep": 1, "mark": 2}.get(each.data, 0)):
        after_space = text[span_of(modifier)[0] - 1].isspace()
        match modifier.data:
            case "reroll":
                dice = _with_reroll(dice, modifier)
            case "explode":
                dice = _with_explosion(dice, modifier, after_space)
            case "keep":
                dice = _with_keep(dice, modifier, after_space)
            case "limit":
                dice = _with_limit(dice, modifier)
            case "tens":
                pass  # These are dice of their own, which the reader adds.
            case "mark" if is_mark(modifier, dice):
                pass
            case "mark" if plain(tokens_of(modifier)[0]) == "cf":
                message = "Dice rollers disagree on cf with several dice: to count 1s, write =1."
                raise refuse(modifier, message)
            case _ if dice.success:
                raise refuse(modifier, "Successes are counted by one comparison only.")
            case _:
                dice = replace(dice, success=condition_in(modifier))
    faces = telling_faces(sides, *dice.reroll_on, *dice.explode_on)
    if not any(_ends_on(dice, face) for face in faces):
        raise refuse(branch, "This roll could never end: every face calls for another die.")
    return dice


def is_mark(modifier: Branch, dice: DiceTerm) -> bool:
    """On one die, cs and cf are Roll20's colouring. On several, cs is Foundry's count."""
    return modifier.data == "mark" and len(dice.kept_ranks(dice.count)) == 1


def spell_term(dice: DiceTerm) -> str:
    reroll = "ro" if dice.rerolls_once else "rr"
    explode = "!!" if dice.compounds else "xo" if dice.explodes_once else "!"
    is_counted = dice.count > 1 or dice.sides in DIGIT_DICE
    parts = [str(dice.count) if is_counted else "", die_name(dice.sides)]
    parts += [reroll + _spell_condition(each) for each in dice.reroll_on]
    parts += [explode + _spell_condition(each) for each in dice.explode_on]
    limits = {"min": dice.at_least, "max": dice.at_most}
    parts += [f"{word}{number}" for word, number in limits.items() if number is not None]
    bang = explode if dice.explodes_on_top else ""
    keeps = "".join(f"{word}{number}" for word, number in dice.keeps)
    success = f"{dice.success.comparison}{dice.success.number}" if dice.success else ""
    # Straight after a bare "!", the comparison would say which faces explode.
    return "".join([*parts, bang + keeps + success if keeps else success + bang])


def _spell_condition(condition: FaceTest) -> str:
    comparison, number = condition
    return str(number) if comparison == "=" and number >= 0 else f"{comparison}{number}"


def condition_in(modifier: Branch) -> FaceTest | None:
    number = number_in(modifier)
    comparisons = [plain(token) for token in tokens_of(modifier, "COMPARE")] or ["="]
    return None if number is None else FaceTest(comparisons[0], number)


def _with_reroll(dice: DiceTerm, modifier: Branch) -> DiceTerm:
    token = tokens_of(modifier)[0]
    word, condition = plain(token), condition_in(modifier)
    lowest = _spell_condition(FaceTest("=", faces_of(dice.sides)[0]))
    if word == "r":
        message = "Dice rollers disagree on r: write ro to reroll once, or rr until it stops."
        raise refuse(token, message, "ro" if condition else f"ro{lowest}")
    if condition is None:
        raise refuse(token, f"Say which faces to reroll, as in {word}{lowest}.", word + lowest)
    if dice.reroll_on and dice.rerolls_once != (word == "ro"):
        raise refuse(modifier, "The same dice can't have both ro and rr.")
    _require_a_face(dice, condition, modifier)
    return replace(dice, reroll_on=(*dice.reroll_on, condition), rerolls_once=word == "ro")


def _with_explosion(dice: DiceTerm, modifier: Branch, after_space: bool) -> DiceTerm:
    token = tokens_of(modifier)[0]
    condition = condition_in(modifier)
    if dice.explodes_on_top or (dice.explode_on and condition is None):
        raise refuse(modifier, "These dice explode already.", "")
    compounds, once = plain(token) == "!!", plain(token) == "xo"
    if dice.explode_on and (compounds, once) != (dice.compounds, dice.explodes_once):
        raise refuse(modifier, "The same dice can explode in one way only.")
    dice = replace(dice, compounds=compounds, explodes_once=once)
    if condition is None:
        return replace(dice, explodes_on_top=True)
    reads_as_times = plain(token) == "x" and not tokens_of(modifier, "COMPARE")
    if reads_as_times and (after_space or condition.number not in faces_of(dice.sides)):
        raise refuse(token, "Write * to multiply; an x joined to the dice explodes them.", "*")
    _require_a_face(dice, condition, modifier)
    return replace(dice, explode_on=(*dice.explode_on, condition))


def _with_limit(dice: DiceTerm, modifier: Branch) -> DiceTerm:
    number, is_least = number_in(modifier) or 0, plain(tokens_of(modifier)[0]).startswith("mi")
    _require_a_face(dice, FaceTest("=", number), modifier)
    if (dice.at_least if is_least else dice.at_most) is not None or dice.worth(number) != number:
        raise refuse(modifier, "Dice take one min and one max, and the min is the lower.")
    return replace(dice, at_least=number) if is_least else replace(dice, at_most=number)


def _with_keep(dice: DiceTerm, modifier: Branch, after_space: bool) -> DiceTerm:
    token = tokens_of(modifier)[0]
    if after_space and plain(token) == "d":
        raise refuse(token, "Write + to add another die, or dl to drop the lowest.", "+d")
    number = number_in(modifier)
    keep = Keep(_SHORT_KEEPS.get(plain(token), plain(token)), 1 if number is None else number)
    there = len(dice.kept_ranks(dice.count))
    verb = "keep" if keep.word[0] == "k" else "drop"
    if keep.number == 0:
        raise refuse(modifier, f"Say how many dice to {verb}: 1 or more.")
    if verb == "drop" and keep.number >= there:
        raise refuse(modifier, f"Dropping {keep.number} of {there} would leave no dice.")
    if verb == "keep" and keep.number > there and not dice.can_explode:
        raise refuse(modifier, f"There aren't {keep.number} dice to keep, only {there}.")
    return replace(dice, keeps=(*dice.keeps, keep))


def _require_a_face(dice: DiceTerm, condition: FaceTest, modifier: Branch) -> None:
    if not any(condition.holds(face) for face in telling_faces(dice.sides, condition)):
        wanted = _spell_condition(condition)
        raise refuse(modifier, f"No face of a {die_name(dice.sides)} is {wanted}.")


def telling_faces(sides: int, *conditions: FaceTest) -> set[int]:
    """Return a face from every run of faces that the conditions treat alike, since a d10000 has
    many.
    """
    faces = faces_of(sides)
    edges = [faces[0], faces[-1], *(condition.number for condition in conditions)]
    return {edge + step for edge in edges for step in (-1, 0, 1) if edge + step in faces}


def _ends_on(dice: DiceTerm, face: int) -> bool:
    stands = dice.rerolls_once or not dice.rerolls(face)
    return stands and (dice.explodes_once or not dice.explodes(face, dice.sides))
