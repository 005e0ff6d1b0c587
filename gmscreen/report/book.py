"""This module builds what a printout of several sessions begins with: the party, their luck, and
each session.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from gmscreen.campaign.entries import DaysPassed, Rested
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.cast import standing_rows
from gmscreen.play.fights.records import fights_in
from gmscreen.play.luck.course import Course, course_of, joined
from gmscreen.play.records import Record
from gmscreen.report.chart import Chart, chart_of
from gmscreen.report.ledger import Account, Ledger, LedgerLine
from gmscreen.report.party_sheet import sheet_facts
from gmscreen.text import counted, dotted
from gmscreen.wording.fights.entries import fight_title
from gmscreen.wording.luck import luck_accounts
from gmscreen.wording.time import date_words

CONTENTS, PARTY, SESSIONS = "Contents", "The party", "The sessions"
_MOST_FIGHTS_NAMED = 2


class SessionLine(NamedTuple):
    number: int
    heading: str
    date: str
    summary: str


class Book(Struct, frozen=True):
    extent: tuple[str, ...]
    """These lines give its sessions, their dates and the days of the story."""
    party: list[tuple[str, str]]
    """Each PC's name comes with their sheet as it stood at the end."""
    luck_heading: str
    chart: Chart | None
    ledger: Ledger | None
    sessions: list[SessionLine]


def book_of(records: Iterable[Record], is_whole: bool, players: bool) -> Book:
    courses, lines, days = [], [], []
    for record in records:
        courses.append(course_of(record))
        heading = dotted(f"Session {record.number}", record.title)
        summary = _summary(record, courses[-1])
        lines.append(SessionLine(record.number, heading, date_words(record.date), summary))
        days += [record.opening.day, record.closing.day]
    state, course = record.closing, joined(courses)
    pcs = [who for who in state.order if not state.characters[who].npc]
    span = "over the campaign" if is_whole else "over these sessions"
    chart, ledger = chart_of(state, course, pcs, span), _ledger(state, course)
    extent = (
        f"Sessions {lines[0].number} to {lines[-1].number}",
        " to ".join(dict.fromkeys((lines[0].date, lines[-1].date))),
        f"Story days {days[0]} to {days[-1]}" if days[0] != days[-1] else f"Story day {days[0]}",
    )
    party = [(state.name(who), dotted(*sheet_facts(state, who, not players))) for who in pcs]
    label = ledger.luck.label if ledger and ledger.luck else "Gained and spent"
    chart = None if chart is None or chart.is_blank else chart
    return Book(extent, party, f"{label} {span}", chart, ledger, lines)


def _ledger(state: State, course: Course) -> Ledger | None:
    accounts = (
        Account(
            who,
            state.name(who),
            tuple(LedgerLine(a.field.key, a.field.label, *a.balance) for a in own),
        )
        for who, own in groupby(luck_accounts(state, course), lambda account: account.who)
    )
    book = rulebook(state)
    noun = next((held.token.noun for held in book.tokens if held.token), "")
    return Ledger(tuple(accounts), book.luck, noun).worth_printing()


def _summary(record: Record, course: Course) -> str:
    luck, fights = rulebook(record.closing).luck, fights_in(record)
    rolls = sum(len(row.rolls) for row in standing_rows(record))
    spent = sum(course.balance(w, key).spent for w, key in course.steps if luck and key == luck.key)
    entries = [row.entry for row in standing_rows(record)]
    rests = sum(isinstance(entry, Rested) and entry.length == "long" for entry in entries)
    rests += sum(entry.long_rests for entry in entries if isinstance(entry, DaysPassed))
    fought = [fight_title(fight.whole_kinds) for fight in fights]
    summary = dotted(
        counted(rolls, "roll") if rolls else "",
        f"{luck.amount(spent)} spent" if luck and spent else "",
        counted(rests, "long rest") if rests else "",
        *([counted(len(fights), "fight")] if fought[_MOST_FIGHTS_NAMED:] else fought),
    )
    return summary or "No rolls"
