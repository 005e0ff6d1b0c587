"""This module makes Last time: the players' from their own rows, and the GM's with
every secret marked.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entries import Adjusted, DeedDone, HandoutShown, Noted, Rolled, TableRolled
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import Character, State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.records import deaths_by_row, fights_in
from gmscreen.play.real_time import evening_is_over
from gmscreen.play.records import Record, has_play, session_record
from gmscreen.players.filter import public_state, unsized_words
from gmscreen.players.record import players_record, record_for, view_of
from gmscreen.rules.health import HP, MAX_HP, is_down, numbers_now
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
    known = on_cards = view.known
    if latest != number:
        on_cards = view_of(campaign, latest).known
        known = _still_unknown(on_cards, campaign.closing(number), known)
    open_pins = pins(campaign, whole, players=True)
    public = public_state(on_cards, whole, {})
    if players:
        record, pinned, state = told, open_pins, public
    else:
        record, pinned, state = session_record(campaign, number), pins(campaign, whole), whole
    sections = {
        "Pinned": list(_pinned(pinned, open_pins)),
        "What happened": list(_story(record, told, {pin.row for pin in pinned})),
        "The party": list(_party(on_cards if players else state, known, state, public, players)),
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
        moved = {key: n for key, n in sheet.numbers.items() if key in known or true.get(key) != n}
        return replace(sheet, numbers=moved | unmoved)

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
        if fight := fights.get(row.id):
            yield from _fight(fight, open_fights.get(row.id))
        elif _is_story(row):
            text, seen = _told(record.closing, row), open_rows.get(row.id)
            yield _marked(text, seen is None or text != _told(told.closing, seen))


def _is_story(row: Row) -> bool:
    """A roll or a deed, such as an advancement, is part of the story if the GM wrote on it."""
    is_award = isinstance(row.entry, Adjusted) and row.entry.party
    is_noted = bool(row.note) and isinstance(row.entry, Rolled | DeedDone)
    is_told = isinstance(row.entry, Noted | TableRolled) or row.verdict() is not None
    return is_award or is_noted or is_told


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


def _party(state: State, known: State, shown: State, public: State, players: bool) -> Iterator[str]:
    """List the PCs who are hurt, bear a condition, or are short of luck.

    The players aren't told what a secret has changed, though their cards may show it by now.
    """
    for who in (who for who in shown.in_play() if not shown.characters[who].npc):
        theirs = [*_how_they_are(known, who, shown)]
        parts = [(words, words not in theirs) for words in _how_they_are(state, who, shown)]
        secrets = {c.words for c in state.characters[who].conditions if c.secret}
        if (luck := rulebook(state).luck) and not luck.open:
            secrets |= {*_short_of_luck(state, who)}
        parts = [(words, is_new or words in secrets) for words, is_new in parts]
        if not players and any(secret for _, secret in parts):
            # Beside a marked part, hidden hit points would pass for something to read aloud.
            sayable = {*_how_they_are(known, who, public)}
            parts = [(words, secret or words not in sayable) for words, secret in parts]
        told = [_marked(words, secret) for words, secret in parts if not (secret and players)]
        is_all_secret = not players and len(parts) > 1 and all(secret for _, secret in parts)
        if is_all_secret:  # One mark before the name does for them all.
            told = [words for words, _ in parts]
        if known.is_dead(who) and state.is_dead(who) and DEAD not in secrets:
            told, is_all_secret = [DEAD], False
        if told:
            yield _marked(f"{state.name(who)}: {', '.join(told)}", is_all_secret)


def _how_they_are(state: State, who: str, shown: State) -> Iterator[str]:
    numbers, fights = numbers_now(state.sheet(who)), rulebook(state).fights
    if HP.key in shown.numbers(who) and (points := HP.value(numbers)) < MAX_HP.value(numbers):
        yield f"{points} of {MAX_HP.value(numbers)} hit points"
    if is_down(numbers) and _makes_death_saves(state, who):
        yield "dying"
    elif is_down(numbers) and HP.key not in shown.numbers(who):
        yield "down"
    yield from _short_of_luck(state, who)
    for field in (tally.field for tally in fights.tallies):
        if field.key in shown.numbers(who) and field.value(numbers):
            yield f"{field.label} {field.value(numbers)}"
    for condition in state.characters[who].conditions:
        is_sized = condition.secret or HP.key in shown.numbers(who)
        yield condition.words if is_sized else unsized_words(condition.words)


def _makes_death_saves(state: State, who: str) -> bool:
    """A game that counts Dying as a number says so itself, so only marks such as ✗ count here."""
    fights = rulebook(state).fights
    due = fights.offers(state, who, "turn", None) if fights.offers else ()
    return any(tally.mark for tally in fights.tallies) and any(offer.request for offer in due)


def _short_of_luck(state: State, who: str) -> Iterator[str]:
    luck, numbers = rulebook(state).luck, state.numbers(who)
    # A number that starts low and is earned, as Inspiration is, doesn't run short.
    runs_short = luck and luck.full and luck.value({}) == luck.full({})
    if runs_short and luck and luck.full and (left := luck.value(numbers)) < luck.full(numbers):
        yield f"{luck.label} {left} of {luck.full(numbers)}"
