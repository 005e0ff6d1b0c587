"""This module builds a session's record as the players have it, for their copy and their recap."""

from msgspec.structs import replace

from gmscreen.campaign.history import Campaign
from gmscreen.campaign.saved import GM
from gmscreen.play.luck.course import luck_fields
from gmscreen.play.records import Record, has_play, record_of, session_record
from gmscreen.players.view import PlayersView


def view_of(campaign: Campaign, number: int) -> PlayersView:
    session, log = campaign.session(number), campaign.log_of(number)
    # A fight goes on just as it was left, and so do its secrets.
    is_resumed = number > 1 and session.opening.turns.order
    thought = view_of(campaign, number - 1).known if is_resumed else None
    return PlayersView(session.opening, session.entries, log, campaign.closing(number), thought)


def players_record(campaign: Campaign, number: int, view: PlayersView | None = None) -> Record:
    view = view or view_of(campaign, number)
    record = record_of(campaign, number, view.opening, view.state, view.log, view.entries)
    rows = tuple(row for row in record.rows if not view.is_unannounced(row.entry))
    return replace(record, rows=rows, caught_up=dict(view.caught_up))


def record_for(campaign: Campaign, number: int, players: bool) -> Record:
    return players_record(campaign, number) if players else session_record(campaign, number)


def following_on(campaign: Campaign, record: Record) -> Record:
    """Return the players' record with how its opening differs from the last close that they saw."""
    if record.number == 1:
        return record
    last, opening = view_of(campaign, record.number - 1).state, record.opening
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
