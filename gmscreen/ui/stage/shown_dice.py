"""This module works out which dice the stage draws for a row."""

from gmscreen.campaign.fights.entries import Blow
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.dice import notation
from gmscreen.refusal import Refusal
from gmscreen.rules.rule_set import RollKind
from gmscreen.rules.rulebook import Rulebook
from gmscreen.text import written
from gmscreen.ui.log.outcomes import is_natural_twenty
from gmscreen.ui.stage.pictures import ShownDie
from gmscreen.ui.theme import Ink, outcome_ink
from gmscreen.wording.words import MARKS

_ROUND = 100
_NAMED_INKS: tuple[Ink, ...] = ("gold", "secret", "pip", "success")


def shown_dice(book: Rulebook, row: Row) -> list[ShownDie]:
    if blows := blows_of(row):
        return _of_a_blow(blows[0])
    if not row.rolls:
        return [
            ShownDie(d.sides, written(d.face)) for thrown in row.entry.thrown for d in thrown.dice
        ]
    roll = row.rolls[0]
    if said := roll.last_said_total():
        if said.natural is None:
            return [ShownDie(_ROUND, written(said.value), caption="Total")]
        gold: Ink | None = "gold" if is_natural_twenty(roll) else None
        return [ShownDie(_first_die(book, roll), written(said.natural), True, gold)]
    if roll.face is None:
        return [ShownDie(_first_die(book, roll), MARKS[roll.success])]
    if (kind := book.find_kind(roll.request)) and kind.is_several:
        return [_one_of_several(kind, roll, name, total) for name, total in roll.values]
    inks = dict(
        zip(dict.fromkeys(name for name, _ in roll.values if name), _NAMED_INKS, strict=False)
    )
    plain: Ink | None = "gold" if is_natural_twenty(roll) else None
    return [
        ShownDie(
            d.sides, written(d.face), i not in roll.dropped, inks.get(d.name, plain), d.name.title()
        )
        for i, d in enumerate(roll.all_dice())
    ]


def _of_a_blow(blow: Blow) -> list[ShownDie]:
    """An attack shows its d20, and plain damage its own dice."""
    if (swing := blow.swing) is None:
        return [ShownDie(die.sides, written(die.face)) for die in blow.dice]
    ink: Ink | None = "gold" if swing.natural == 20 else None
    return [ShownDie(d.sides, written(d.face), d.face == swing.natural, ink) for d in swing.dice]


def _one_of_several(kind: RollKind, roll: Roll, name: str, total: int) -> ShownDie:
    if roll.request.target is None or kind.judge is None:
        return ShownDie(_ROUND, written(total))
    success = bool(kind.judge(roll, {name: total}).total)
    return ShownDie(_ROUND, written(total), True, outcome_ink(success), MARKS[success])


def _first_die(book: Rulebook, roll: Roll) -> int:
    """Return the first die of a roll whose result was only said."""
    try:
        pools = book.kind(roll.request).aim(roll).pools
    except Refusal:
        return _ROUND
    return notation.parse(pools[0].dice).first_sides if pools else _ROUND
