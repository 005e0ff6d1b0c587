"""This module makes Last time: the players' from their own rows, and the GM's with
every secret marked.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entries import Adjusted, HandoutShown, Noted, TableRolled
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import Character, State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.fighters import tallies_of
from gmscreen.play.fights.records import deaths_by_row, fights_in
from gmscreen.play.real_time import evening_is_over
from gmscreen.play.records import Record, has_play, session_record
from gmscreen.players.filter import public_state
from gmscreen.players.record import players_record, record_for, view_of
from gmscreen.rules.health import HP, MAX_HP
from gmscreen.text import dotted
from gmscreen.wording.fights.summary import RESUMED, fight_recaps
from gmscreen.wording.recap import SECRET_MARK, Recap
from gmscreen.wording.rows import row_words
from gmscreen.wording.time import day_words, timer_words


class Pinned(NamedTuple):
    row: int
    text: str
    aside: str = ""


def last_time(campaign: Campaign, now: datetime, players: bool = False) -> Recap:
    """Return the recap of the last evening, even if tonight's session hasn't begun yet."""
    latest = campaign.session_number
    earlier = None if evening_is_over(campaign, now) else _played_before(campaign, latest)
    return _recap(campaign, earlier or latest, latest, players)


def before_session(campaign: Campaign, number: int, players: bool = False) -> Recap | None:
    """Return the recap as things stood when that session began."""
    earlier = _played_before(campaign, number)
    return None if earlier is None else _recap(campaign, earlier, number - 1, players)


def pins(campaign: Campaign, state: State, players: bool = False) -> list[Pinned]:
    """Return the pins in the GM's `state`. The players get only those of rows that they saw."""
    found = []
    for number in range(campaign.session_number, 0, -1) if state.pins else ():
        entries = campaign.session(number).entries
        if entries and any(entries[0].id <= pin <= entries[-1].id for pin in state.pins):
            record = record_for(campaign, number, players)
            rows = (row for row in record.rows if row.id in state.pins and not row.struck)
            found += [Pinned(row.id, _told(record.closing, row), row.aside) for row in rows]
    return sorted(found)


def _played_before(campaign: Campaign, number: int) -> int | None:
    earlier = range(number - 1, 0, -1)
    return next((n for n in earlier if has_play(campaign.log_of(n).rows)), None)


def _recap(campaign: Campaign, number: int, latest: int, players: bool) -> Recap:
    """Tell of session `number`, and of how things stand at the end of session `latest`."""
    view, whole = view_of(campaign, number), campaign.closing(latest)
    told = players_record(campaign, number, view)
    known = view.known
    if latest != number:
        known = _still_unknown(view_of(campaign, latest).known, campaign.closing(number), known)
    open_pins = pins(campaign, whole, players=True)
    if players:
        record, pinned, state = told, open_pins, public_state(known, whole, {})
        known = state
    else:
        record, pinned, state = session_record(campaign, number), pins(campaign, whole), whole
    sections = {
        "Pinned": list(_pinned(pinned, open_pins)),
        "What happened": list(_story(record, told, {pin.row for pin in pinned})),
        "The party": list(_party(state, known, players)),
        "Still running": [_marked(timer_words(t), not t.shown) for t in state.timers if t.left],
    }
    heading = dotted(f"Session {record.number}", record.title, day_words(record.closing))
    return Recap(heading, [(title, lines) for title, lines in sections.items() if lines])


def _pinned(pinned: list[Pinned], open_pins: list[Pinned]) -> Iterator[str]:
    for pin in pinned:
        yield _marked(pin.text, pin._replace(aside="") not in open_pins)
        if pin.aside:
            yield _marked(pin.aside, True)


def _still_unknown(now: State, then: State, known_then: State) -> State:
    """Take back what last session's secrets did to the numbers that haven't moved since."""

    def as_known(who: str, sheet: Character) -> Character:
        true, known = then.numbers(who), known_then.numbers(who)
        unmoved = {key: n for key, n in known.items() if true.get(key) == sheet.numbers.get(key)}
        return replace(sheet, numbers=sheet.numbers | unmoved)

    return replace(now, characters={w: as_known(w, sheet) for w, sheet in now.characters.items()})


def _story(record: Record, told: Record, pinned: set[int]) -> Iterator[str]:
    """Yield the session's events, marked as secret where the players' record, `told`, differs."""
    open_rows = {row.id: row for row in told.rows}
    fights, open_fights = fight_recaps(record, like=told), fight_recaps(told)
    deaths, open_deaths = deaths_by_row(record), deaths_by_row(told)
    summed_up = {row.id for fight in fights_in(record) for row in fight.rows}
    if resumed := fights.get(RESUMED):
        yield from _fight(resumed, open_fights.get(RESUMED))
    for row in record.rows:
        for who in (w for w, at in deaths.items() if at == row.id and at not in summed_up):
            yield _marked(f"{record.closing.name(who)} died.", who not in open_deaths)
        if row.struck or row.id in pinned or isinstance(row.entry, HandoutShown):
            continue
        is_award = isinstance(row.entry, Adjusted) and row.entry.party
        if fight := fights.get(row.id):
            yield from _fight(fight, open_fights.get(row.id))
        elif isinstance(row.entry, Noted | TableRolled) or is_award or row.verdict() is not None:
            text, seen = _told(record.closing, row), open_rows.get(row.id)
            yield _marked(text, seen is None or text != _told(told.closing, seen))


def _fight(true: str, theirs: str | None) -> Iterator[str]:
    """The GM can read the players' own line aloud, and has the truth beneath it."""
    if theirs:
        yield theirs
    if true != theirs:
        yield _marked(f"In truth: {true.removeprefix('Fight: ')}" if theirs else true, True)


def _told(state: State, row: Row) -> str:
    if isinstance(row.entry, Noted):
        return row.note
    if drawn := row.drawn:
        return f"{drawn.table}: {(drawn.parts and drawn.parts[0].story) or drawn.result}"
    words = row_words(state, row)
    return dotted(f"{words.who}: {words.title}" if words.who else words.title, words.outcome)


def _marked(text: str, secret: bool) -> str:
    return f"{SECRET_MARK} {text}" if secret else text


def _party(state: State, known: State, players: bool) -> Iterator[str]:
    """List the PCs who are hurt, bear a condition, or are short of luck."""
    luck = rulebook(state).luck
    # A number that starts low and is earned, as Inspiration is, doesn't run short.
    if luck and not (luck.full and luck.value({}) == luck.full({}) and (luck.open or not players)):
        luck = None
    for who in state.in_play():
        sheet, theirs, parts = state.characters[who], known.characters[who], []
        numbers = sheet.numbers
        if (points := HP.value(numbers)) < MAX_HP.value(numbers):
            words = f"{points} of {MAX_HP.value(numbers)} hit points"
            parts.append(_marked(words, points != HP.value(theirs.numbers)))
        if luck and luck.full and (left := luck.value(numbers)) < luck.full(numbers):
            words = f"{luck.label} {left} of {luck.full(numbers)}"
            parts.append(_marked(words, not luck.open or left != luck.value(theirs.numbers)))
        told = tallies_of(known, who)
        parts += [_marked(t[1], t not in told) for t in tallies_of(state, who) if not t[0].mark]
        heard_of = {condition.words for condition in theirs.conditions if not condition.secret}
        parts += [_marked(c.words, c.words not in heard_of) for c in sheet.conditions]
        if known.is_dead(who) and state.is_dead(who):
            parts = [DEAD]
        if parts and not sheet.npc:
            yield f"{sheet.name}: {', '.join(parts)}"
