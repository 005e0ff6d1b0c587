"""This module builds a session's record as the players have it, for their copy and their recap."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.play.luck.course import luck_fields
from gmscreen.play.records import Record, has_play, record_of, session_record
from gmscreen.players.view import PlayersView

_MOST_SESSIONS_OF_A_FIGHT = 5
"""A fight that is never ended mustn't make each view read the whole campaign."""


def view_of(campaign: Campaign, number: int) -> PlayersView:
    """A fight goes on just as it was left, and so do its secrets."""
    first, earliest = number, max(1, number - _MOST_SESSIONS_OF_A_FIGHT + 1)
    while first > earliest and _resumes_a_fight(campaign, first):
        first -= 1
    view = _view_after(campaign, first, None)
    for later in range(first + 1, number + 1):
        view = _view_after(campaign, later, view.known)
    return view


def _resumes_a_fight(campaign: Campaign, number: int) -> bool:
    return bool(campaign.session(number).opening.turns.order)


def _view_after(campaign: Campaign, number: int, thought: State | None) -> PlayersView:
    session, log = campaign.session(number), campaign.log_of(number)
    return PlayersView(session.opening, session.entries, log, campaign.closing(number), thought)


def players_record(campaign: Campaign, number: int, view: PlayersView | None = None) -> Record:
    view = view or view_of(campaign, number)
    record = record_of(campaign, number, view.opening, view.state, view.log, view.entries)
    rows = tuple(row for row in record.rows if not view.is_unannounced(row.entry))
    return replace(record, rows=rows, caught_up=dict(view.caught_up))


def record_for(campaign: Campaign, number: int, players: bool) -> Record:
    return players_record(campaign, number) if players else session_record(campaign, number)


def records_in_turn(campaign: Campaign, numbers: Iterable[int]) -> Iterator[Record]:
    """Yield the players' record of each session, led on from the last close that they saw."""
    view = lru_cache(maxsize=2)(partial(view_of, campaign))
    for number in numbers:
        last = view(number - 1) if number > 1 else None
        record = players_record(campaign, number, view(number))
        yield _following_on(record, last.state) if last else record


def _following_on(record: Record, last: State) -> Record:
    opening = record.opening
    jumps = {
        (who, key): field.value(opening.numbers(who)) - field.value(last.numbers(who))
        for key, field in luck_fields(record).items()
        for who in ([GM] if field.for_table else opening.characters.keys() & last.characters.keys())
    }
    return replace(record, opened_by={number: jump for number, jump in jumps.items() if jump})


def latest_played_session(campaign: Campaign, players: bool = False) -> int:
    """Return the latest session whose log shows something."""
    for number in range(campaign.session_number, 1, -1):
        if has_play(record_for(campaign, number, players).rows):
            return number
    return 1
