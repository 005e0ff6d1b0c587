"""This module tells fights in the printed log: a heading and a summary, which can
stand for the blows.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterable

from msgspec.structs import replace

from gmscreen.campaign.changes import number_changes
from gmscreen.campaign.fights.entries import FightEnded, SpellCast
from gmscreen.campaign.fights.rows import blows_of, moves_in
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.records import FightRecord, is_blow_by_blow
from gmscreen.play.luck.course import luck_fields
from gmscreen.play.records import Record
from gmscreen.report.log import LogLine, Manner, log_lines
from gmscreen.rules import free
from gmscreen.rules.fights import OFFER
from gmscreen.text import dotted
from gmscreen.wording import Words
from gmscreen.wording.fights.summary import fight_summary


def summed_up(record: Record, fights: Iterable[FightRecord], pins: Container[int]) -> set[int]:
    """Return the rows that the summaries stand for: the blows, with their saves, Grabs and dice.

    A row is still told if the GM wrote on it or pinned it, if a chip or luck was spent in it, or if
    it cast a spell, felled a PC or moved a tally such as Dying.
    """
    untold, spendable = set[int](), luck_fields(record)

    book = rulebook(record.closing)
    tallies = {tally.field.key for tally in book.fights.tallies}

    def is_part_of_a_blow(roll: Roll, row: Row, fight: FightRecord) -> bool:
        # A roll against luck is told whether or not it cost any.
        is_of_luck = book.luck is not None and book.luck.key in dict(roll.had)
        is_bare = roll.success is None and (
            roll.request.rule == free.NAME or roll.who in fight.kinds
        )
        is_rider = bool(row.entry.cause and roll.who in fight.kinds and roll.request.choice(OFFER))
        usual_kinds = (book.fights.save, free.ATTACK, *book.fights.named_rolls)
        # Of a foe's save, the players' record has only the outcome.
        is_veiled = (
            roll.who in fight.kinds and roll.request.rule == free.NAME and roll.total is None
        )
        is_usual = is_bare or is_rider or is_veiled or roll.request.kind in usual_kinds
        return is_usual and not is_of_luck

    def is_plain(row: Row, fight: FightRecord) -> bool:
        bare = [is_part_of_a_blow(roll, row, fight) for roll in row.rolls]
        net = Counter[tuple[str, str]]()  # A correction may have taken a change back.
        for who, key, before, after in number_changes(row.changes()):
            net[who, key] += (after or 0) - (before or 0)
        changed = {key for (_, key), amount in net.items() if amount or key not in tallies}
        moved = changed | {move.key for move in moves_in(row)}
        fells = any(blow.fell and blow.target not in fight.kinds for blow in blows_of(row))
        if fells or isinstance(row.entry, SpellCast) or moved & tallies:
            return False
        spends = any(key in spendable for key in changed)
        # An aside that came with the row is the app's, and names its cause.
        is_noted = row.note or row.aside not in ("", row.entry.aside) or row.id in pins
        return (all(bare) if bare else is_blow_by_blow(row)) and not (spends or is_noted)

    for fight in fights:
        plain = {row.id for row in fight.rows if is_plain(row, fight)}
        last = fight.rows[-1]
        # Where rows stand beneath the heading, the end says how far the fight reaches.
        if isinstance(last.entry, FightEnded) and any(r.id not in plain for r in fight.rows[1:]):
            plain.discard(last.id)
        untold |= plain
    return untold


def with_fight_headings(
    record: Record, fights: Iterable[FightRecord], told: Iterable[tuple[Row, LogLine]]
) -> list[LogLine]:
    lines = [(row.id, line) for row, line in told]
    for fight in fights:
        first, summary = fight.rows[0], fight_summary(record, fight)
        place = bisect_left(lines, first.id, key=lambda line: line[0])
        title = dotted(summary.heading, summary.length)
        if fight.is_resumed:
            (then,) = log_lines(record, [first], ())
            heading = LogLine(
                then.date, then.time, then.day, Words(what=title), Manner.DIVIDER, False, False
            )
        else:
            _, begun = lines.pop(place)
            heading = replace(begun, words=replace(begun.words, what=title, note=""))
        lines.insert(place, (first.id, replace(heading, summary=tuple(summary.lines))))
    return [line for _, line in lines]
