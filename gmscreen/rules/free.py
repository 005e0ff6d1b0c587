"""This module implements free rolls: any dice expression, in every campaign."""

from functools import cache, partial

from gmscreen.campaign.rolls import Roll, RollRequest, Term
from gmscreen.dice import notation
from gmscreen.dice.notation.expression import Expression
from gmscreen.dice.sources import replayed
from gmscreen.rules.rule_set import About, Aim, Outcome, Pool, RollKind, RuleSet, Values
from gmscreen.text import plus

NAME = "free"
ONE, SEVERAL, ATTACK = "roll", "several", "attack"
"""A free roll is of one of these kinds. Several are typed as `6x d20`, not by the word."""
FOE = "foe"
"""This option of an attack holds the id of the foe whom it is aimed at."""


def free_request(expression: Expression, bump: str = "") -> RollRequest:
    several = expression.times > 1
    return RollRequest(NAME, SEVERAL if several else ONE, target=expression.target).having(
        dice=expression.text,
        added=0 if several else expression.added or 0,
        under=int(expression.under),
        times=expression.times if several else 0,
        bump=bump,
    )


def _aim(roll: Roll) -> Aim:
    request, dice = roll.request, roll.request.choice("dice")
    terms = (Term(request.modifier),) if request.modifier else ()
    title, under = request.choice("title") or dice, bool(request.number("under"))
    return Aim(title, (Pool(dice),), request.target, under, terms=terms)


def _aim_several(roll: Roll) -> Aim:
    request, times = roll.request, roll.request.number("times")
    dice = request.choice("dice") + (
        plus(request.modifier).replace(" ", "") if request.modifier else ""
    )
    return Aim(f"{times} × {dice}", tuple(Pool(dice, str(n)) for n in range(1, times + 1)), None)


def _judge_several(fumbles: bool, roll: Roll, values: Values) -> Outcome:
    request, target = roll.request, roll.request.target
    if target is None:
        return Outcome(None)

    def succeeds(name: str) -> bool:
        if request.number("under"):
            return values[name] <= target
        dice = [die for die in roll.dice if die.name == name]
        is_one = bool(dice) and replayed(notation.parse(request.choice("dice")), dice).natural_one
        return values[name] >= target and not (fumbles and is_one)

    successes = sum(map(succeeds, values))
    return Outcome(None, outcome=f"{successes} of {len(values)} made it", total=successes)


def _judge_attack(roll: Roll, values: Values) -> Outcome:
    natural = None if roll.face is None else roll.face - roll.request.number("added")
    if natural is not None and natural >= 20:  # A chip's larger die can show more.
        return Outcome(True, outcome=f"Hit, natural {natural}", tone="great")
    if natural == 1 and not roll.steadied:
        return Outcome(False, outcome="Miss, natural 1", tone="fumble")
    return Outcome(roll.success, outcome={True: "Hit", False: "Miss", None: ""}[roll.success])


@cache
def rule_set(natural_one_fails: bool) -> RuleSet:
    one = RollKind(
        (ONE,),
        _aim,
        takes=("modifier", "target", "bump"),
        alone="anyone",
        fumbles=natural_one_fails,
    )
    several = RollKind(
        (SEVERAL,),
        _aim_several,
        judge=partial(_judge_several, natural_one_fails),
        takes=("modifier", "target"),
        alone="anyone",
        is_several=True,
        is_spoken=False,
    )
    attack = RollKind((ATTACK,), _aim, judge=_judge_attack, takes=one.takes, is_spoken=False)
    lines = ("2d6+3", "4d6kh3", "NAME roll d20+5 adv vs 15", "d20 under 14", "6x d20+1 vs 14")
    return RuleSet(NAME, "Free rolls", About(examples=lines), rolls=(one, several, attack))
