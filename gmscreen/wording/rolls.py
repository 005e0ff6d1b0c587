"""This module words one roll from what the log keeps of it. No rule set is asked."""

from collections.abc import Iterable

from msgspec.structs import replace

from gmscreen.campaign.rolls import AppliedFollowUp, Roll, Term
from gmscreen.campaign.state import State
from gmscreen.dice.faces import die_name
from gmscreen.dice.sources import Die, SaidTotal
from gmscreen.rules import free
from gmscreen.rules.roll_conditions import conditions_in
from gmscreen.text import capitalised, dotted, plus, written
from gmscreen.wording.words import Words

_FACES_SHOWN = 24


def roll_title(roll: Roll) -> str:
    """Return what the roll is for, with its bump, or the target that each of several has."""
    if roll.request.number("times") and roll.request.target is not None:
        against = "under" if roll.request.number("under") else "vs"
        return f"{roll.title} {against} {roll.request.target}"
    bump = roll.request.choice("bump")
    die = f" to {die_name(roll.dice[0].sides)}" if roll.dice else ""
    return f"{roll.title}, {bump.title()} bump{die}" if bump else roll.title


def needs(roll: Roll, basis: bool = True) -> str:
    """Return what a roll needs, as in `15 or less (13 + 2)`, or nothing if it has no target."""
    if roll.target is None:
        return ""
    words = f"{roll.target} or less" if roll.under else str(roll.target)
    return f"{words} ({roll.basis})" if basis and roll.basis else words


def outcome(roll: Roll) -> str:
    plain = {True: "Success", False: "Failure", None: written(roll.total or 0)}[roll.success]
    is_said = roll.last_said() is not None
    if (roll.request.rule, roll.request.kind) == (free.NAME, free.ATTACK) and is_said:
        plain = "Hit" if roll.success else "Miss"  # Made it and Failed are never judged.
    words = " ".join(filter(None, (roll.outcome or plain, roll.side)))
    return f"{words}, {roll.figure.words}" if roll.figure else words


def roll_words(state: State, roll: Roll) -> Words:
    """Return the words for one roller's part of a row, without its cost."""
    needed = "" if roll.target is None else f", needs {needs(roll)}"
    against = "" if roll.target is None else f" vs {roll.target}"
    causes = conditions_in(roll).words
    if foe := roll.request.choice(free.FOE):
        roll = replace(roll, title=f"{roll.title} on {state.name(foe)}")
    return Words(
        state.name(roll.who),
        roll_title(roll),
        working=dotted(*map(capitalised, causes), _sum(roll, named=True) + needed),
        brief=_sum(roll, named=False) + against or dotted(*causes),
        outcome=outcome(roll),
        success=roll.success,
        remark=roll.remark,
        tone=roll.tone,
        is_bare_total=roll.success is None and not (roll.outcome or roll.side or roll.figure),
    )


def _sum(roll: Roll, named: bool) -> str:
    if (said := roll.last_said()) is not None:
        return ", ".join(
            (*(taken.name for taken in roll.follow_ups_taken), "Made it" if said else "Failed")
        )
    if roll.last_said_total():
        return (
            _throws(roll)
            + _added(roll, _points(roll, roll.since_last_reroll()), named)
            + _only_paid_for(roll)
        )
    if roll.face is None:
        return ""
    added = roll.request.number("added")
    terms = [Term(added)] if added else []
    terms += [*roll.terms, *([Term(roll.unlisted_bonus())] if roll.unlisted_bonus() else [])]
    terms += _points(roll, roll.follow_ups_taken)
    return _dice(roll, roll.face - added) + _added(roll, terms, named) + _only_paid_for(roll)


def _only_paid_for(roll: Roll) -> str:
    """Name the follow-ups that neither add points nor throw dice."""
    taken = (each for each in roll.follow_ups_taken if not (each.points or each.is_reroll))
    return "".join(f", {each.name}" for each in taken)


def _points(roll: Roll, taken: Iterable[AppliedFollowUp]) -> list[Term]:
    named = ((t.points, f"{t.name} ({t.bonus_dice})" if t.bonus_dice else t.name) for t in taken)
    return [Term(-points if roll.under else points, name) for points, name in named if points]


def _added(roll: Roll, terms: list[Term], named: bool) -> str:
    words = "".join(plus(t.points) + (f" {t.name}" if named and t.name else "") for t in terms)
    return f"{words} = {written(roll.total or 0)}" if terms else ""


def said_total_words(said: SaidTotal) -> str:
    natural = "" if said.natural is None else f" (natural {written(said.natural)})"
    return f"total {written(said.value)}{natural}"


def _throws(roll: Roll, dropped: tuple[int, ...] = (), between: str = ", ") -> str:
    """Return what was first thrown or said, and then each reroll."""
    first = said_total_words(roll.said_total) if roll.said_total else ""
    first = first or _faces(roll.dice, dropped, between)
    words = [first or {True: "made it", False: "failed", None: "a total"}[roll.said]]
    for taken in roll.follow_ups_taken:
        if taken.is_reroll and taken.said is None:
            said = said_total_words(taken.said_total) if taken.said_total else ""
            unkept = " (not kept)" if taken.set_aside and roll.last_said_total() else ""
            words.append(f"reroll {said or _faces(taken.dice) or 'a total'}{unkept}")
    return ", ".join(words)


def _dice(roll: Roll, value: int) -> str:
    """Return the faces, and what they come to where that isn't plain."""
    if roll.request.number("times"):
        each = ", ".join(written(total) for _, total in roll.values)
        return each if roll.outcome else f"{each} → {written(value)}"
    if len(roll.values) > 1:
        each = ", ".join(f"{name.title()} {written(total)}" for name, total in roll.values)
        again = ", after a reroll" if roll.all_dice() != roll.dice else ""
        return f"{each}{again} → {written(value)}"
    every = roll.all_dice()
    if not every:
        return written(value)
    counted = [die.face for place, die in enumerate(every) if place not in roll.dropped]
    keeps_one = counted == [value] and roll.request.rule != free.NAME
    between = " and " if keeps_one and len(roll.dice) < 3 else ", "
    shown = _throws(roll, () if keeps_one else roll.dropped, between)
    if keeps_one:
        is_plain = len(roll.dice) < 2 and every[-1].face == value
        return shown if is_plain else f"{shown}, keeps {written(value)}"
    return shown if shown == written(value) else f"{shown} → {written(value)}"


def _faces(dice: tuple[Die, ...], dropped: tuple[int, ...] = (), between: str = ", ") -> str:
    faces = (
        f"({written(die.face)})" if place in dropped else written(die.face)
        for place, die in enumerate(dice[:_FACES_SHOWN])
    )
    return between.join(faces) + (" …" if len(dice) > _FACES_SHOWN else "")
