"""This module finds a few lines to remember a session by."""

from fractions import Fraction
from typing import NamedTuple

from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.play.cast import standing_rows
from gmscreen.play.records import Record
from gmscreen.report.ledger import Ledger, LedgerLine
from gmscreen.rules.health import HP, TEMP
from gmscreen.rules.odds import percent
from gmscreen.text import listed
from gmscreen.wording import roll_words
from gmscreen.wording.recap import SECRET_MARK
from gmscreen.wording.rows import knowing_foes

_NOTE_SHOWN = 80
_EVEN = Fraction(1, 2)


class Moment(NamedTuple):
    heading: str
    words: str


def moments_of(record: Record, ledger: Ledger, party: list[str]) -> list[Moment]:
    """Return the moments of the PCs who were there."""
    rolls = [
        (Fraction(roll.chance), row, roll)
        for row in standing_rows(record)
        for roll in row.rolls
        if roll.chance is not None and roll.who in party
    ]
    moments = []
    if beaten := [(odds, row, roll) for odds, row, roll in rolls if roll.success and odds <= _EVEN]:
        longest = min(beaten, key=lambda found: found[0])
        moments.append(Moment("Longest odds beaten", _told(record, *longest)))
    missed = [(odds, row, roll) for odds, row, roll in rolls if not roll.success and odds >= _EVEN]
    if missed:
        surest = max(missed, key=lambda found: found[0])
        moments.append(Moment("Surest thing missed", _told(record, *surest)))
    judged = (
        roll for row in standing_rows(record) for roll in row.rolls if roll.success is not None
    )
    if moments and any(roll.chance is None and roll.who in party for roll in judged):
        moments.append(Moment("Not compared", "Rolls with unknown odds, as against a hidden DC."))
    if spender := _biggest_spender(record, ledger, party):
        moments.append(Moment("Spent most", spender))
    return moments


def _told(record: Record, odds: Fraction, row: Row, roll: Roll) -> str:
    words = roll_words(knowing_foes(record.closing, row.entries), roll)
    note = row.note if len(row.note) <= _NOTE_SHOWN else f"{row.note[:_NOTE_SHOWN].rstrip()}…"
    about = f" “{note}”" if note else ""
    chance = f"{percent(odds)} chance" if odds else "No chance"
    unaided = " before help" if roll.follow_ups_taken else ""
    secret = f"{SECRET_MARK} " * row.secret
    return f"{secret}{words.who}: {words.what}{about}. {chance}{unaided}."


def _biggest_spender(record: Record, ledger: Ledger, party: list[str]) -> str:
    """Find who spent the most Luck, or where nobody spent any, the most of everything else."""
    luck = rulebook(record.closing).luck
    accounts = [account for account in ledger.accounts if account.who in party]
    # Hit points are lost, not spent.
    lost = (HP.key, TEMP.key)
    spent = [
        (account.name, [line for line in account.lines if line.spent and line.key not in lost])
        for account in accounts
    ]
    for key in (luck.key if luck else None, None):
        spending = [(name, [one for one in own if key in (None, one.key)]) for name, own in spent]
        most = max((sum(line.spent for line in lines) for _, lines in spending), default=0)
        if most:
            return " ".join(
                f"{name}: {listed(_spent(record, line) for line in lines)}."
                for name, lines in spending
                if sum(line.spent for line in lines) == most
            )
    return ""


def _spent(record: Record, line: LedgerLine) -> str:
    field = rulebook(record.closing).field(line.key)
    return field.amount(line.spent) if field else f"{line.spent} {line.label}"
