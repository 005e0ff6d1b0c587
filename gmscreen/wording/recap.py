"""Last time: what a GM reads out as a session begins, made from the log."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from gmscreen.campaign.entries import Noted, SessionBegan, TableRolled
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.gate import evening_is_over
from gmscreen.play.records import Record, session_record
from gmscreen.rules.health import HP, MAX_HP
from gmscreen.text import dotted
from gmscreen.wording.fights.summary import fight_recap
from gmscreen.wording.rows import row_words
from gmscreen.wording.time import day_words, timer_words

TITLE = "Last time"
SECRET_MARK = "(Secret)"
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|&~]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|^[-+]")


class Pinned(NamedTuple):
    row: int
    text: str


class Recap(NamedTuple):
    heading: str
    """Which session it was, and where the story stood."""
    sections: list[tuple[str, list[str]]]
    """Only those with something to say."""

    def text(self) -> str:
        parts = (
            f"{title}:\n" + "\n".join(f"  {line}" for line in lines)
            for title, lines in self.sections
        )
        return "\n".join((f"{TITLE}: {self.heading}", *parts))

    def markdown(self) -> str:
        def escaped(text: str) -> str:
            return _MARKDOWN.sub(r"\\\g<0>", text)

        parts = (
            f"## {title}\n\n" + "\n".join(f"- {escaped(line)}" for line in lines)
            for title, lines in self.sections
        )
        return "\n\n".join((f"# {TITLE}", escaped(self.heading), *parts)) + "\n"


def last_time(campaign: Campaign, now: datetime, players: bool = False) -> Recap:
    """A session begins with its first roll, so until then the last one may still be the latest."""
    latest = campaign.session_number
    number = (
        latest if evening_is_over(campaign, now) else _played_before(campaign, latest) or latest
    )
    standing = session_record(campaign, latest, players).closing
    return _recap(
        campaign, session_record(campaign, number, players), standing, campaign.state, players
    )


def before_session(campaign: Campaign, number: int, players: bool = False) -> Recap | None:
    """As things stood when that session began."""
    if (earlier := _played_before(campaign, number)) is None:
        return None
    record = session_record(campaign, earlier, players)
    return _recap(campaign, record, record.closing, campaign.session(number).opening, players)


def pins(campaign: Campaign, state: State, players: bool = False) -> list[Pinned]:
    """`state` is the GM's own; the players get a pin only as their view of its row has it."""
    found = []
    for number in range(campaign.session_number, 0, -1) if state.pins else ():
        entries = campaign.session(number).entries
        if entries and any(entries[0].id <= pin <= entries[-1].id for pin in state.pins):
            record = session_record(campaign, number, players)
            rows = (row for row in record.rows if row.id in state.pins and not row.struck)
            found += [Pinned(row.id, _told(record.closing, row)) for row in rows]
    return sorted(found)


def _played_before(campaign: Campaign, number: int) -> int | None:
    for earlier in range(number - 1, 0, -1):
        rows = campaign.log_of(earlier).rows
        if any(not row.struck and not isinstance(row.entry, SessionBegan) for row in rows):
            return earlier
    return None


def _recap(campaign: Campaign, record: Record, seen: State, whole: State, players: bool) -> Recap:
    pinned = pins(campaign, whole, players)
    told = record if players else session_record(campaign, record.number, players=True)
    open_pins = {pin.row for pin in (pinned if players else pins(campaign, whole, True))}
    sections = {
        "What happened": list(_story(record, told, {pin.row for pin in pinned})),
        "Pinned": [_marked(pin.text, pin.row not in open_pins) for pin in pinned],
        "The party": list(_party(seen, players)),
        "Still running": [timer_words(timer) for timer in seen.timers if timer.left],
    }
    heading = dotted(f"Session {record.number}", record.title, day_words(record.closing))
    return Recap(heading, [(title, lines) for title, lines in sections.items() if lines])


def _story(record: Record, told: Record, pinned: set[int]) -> Iterator[str]:
    """`told` is the players' record. What it lacks, or tells otherwise of a fight, is secret."""
    open_rows = {row.id: row for row in told.rows}
    for row in record.rows:
        if row.struck or row.id in pinned:
            continue
        if fight := fight_recap(record, row):
            seen = open_rows.get(row.id)
            yield _marked(fight, seen is None or fight != fight_recap(told, seen))
        elif isinstance(row.entry, Noted | TableRolled) or row.verdict() is not None:
            yield _marked(_told(record.closing, row), row.id not in open_rows)


def _told(state: State, row: Row) -> str:
    if isinstance(row.entry, Noted):
        return row.note
    if drawn := row.drawn:
        return f"{drawn.table}: {(drawn.parts and drawn.parts[0].story) or drawn.result}"
    words = row_words(state, row)
    return dotted(f"{words.who}: {words.title}" if words.who else words.title, words.outcome)


def _marked(text: str, secret: bool) -> str:
    return f"{SECRET_MARK} {text}" if secret else text


def _party(state: State, players: bool) -> Iterator[str]:
    """Those who are hurt, bear a condition, or are short of luck."""
    luck = rulebook(state).luck
    # A number that starts low and is earned, as Inspiration is, doesn't run short.
    if luck and not (luck.full and luck.value({}) == luck.full({}) and (luck.open or not players)):
        luck = None
    for who in state.in_play():
        sheet, parts = state.characters[who], []
        if HP.value(sheet.numbers) < MAX_HP.value(sheet.numbers):
            parts.append(f"{HP.value(sheet.numbers)} of {MAX_HP.value(sheet.numbers)} hit points")
        if luck and luck.full and luck.value(sheet.numbers) < luck.full(sheet.numbers):
            parts.append(f"{luck.label} {luck.value(sheet.numbers)} of {luck.full(sheet.numbers)}")
        parts += [_marked(condition.words, condition.secret) for condition in sheet.conditions]
        if parts and not sheet.npc:
            yield f"{sheet.name}: {', '.join(parts)}"
