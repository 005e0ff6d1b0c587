"""Which of the running game's calls and rolls belong to one player's seat."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.engine.calls import Call, GroupCall
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.play.actions import FollowUp
from gmscreen.players import calls, seat
from gmscreen.players.parts import PARTS
from gmscreen.players.party import openly_aimed, person
from gmscreen.players.scene import Centre, Result
from gmscreen.players.seat import SeatView
from gmscreen.wording.recap import Recap
from gmscreen.wording.rolls import roll_title


class SeatOffer(NamedTuple):
    """What a seat shows, and what its buttons stand for. Only `view` is fit for the player."""

    view: SeatView
    call: Call | GroupCall | None = None
    sides: int = 0
    follow_ups: tuple[FollowUp, ...] = ()
    moment: object = None
    """This changes whenever the buttons come to mean something else."""


def seat_offers(
    engine: Engine, feed: PlayersFeed, seats: Iterable[str], may_act: bool
) -> dict[str, SeatOffer]:
    """Return each seat's offer. Unless the players `may_act`, it has no buttons."""
    scene, state, latest = feed.scene(PARTS - {"roll"}), feed.view().state, feed.latest_row()
    centre: Centre = scene.centre if isinstance(scene.centre, Recap) else None
    if latest:
        centre = calls.result(state, latest, latest.id in engine.desk.unfinished_rows())
    offers = {}
    for who in seats:
        me, theirs = person(state, who), centre
        card = next((card for card in scene.seats if card.person == me), None)
        if latest and isinstance(centre, Result) and centre.rollers:
            own = latest.roll_of(who)
            theirs = seat.own_result(state, own, centre.rollers) if own else centre
        view = SeatView(me, card, None, theirs, "", (), scene.fight, scene.handout)
        offer = None
        if may_act:
            offer = _asking(engine, feed, state, view, who)
            offer = offer or _following_up(engine, feed, state, view, who, latest)
        offers[who] = offer or SeatOffer(view)
    return offers


def _asking(
    engine: Engine, feed: PlayersFeed, state: State, view: SeatView, who: str
) -> SeatOffer | None:
    """Offer the latest open call that waits for a die of this character's."""
    for call in reversed(engine.desk.calls):
        needed = engine.desk.needed_from(call, who)
        if needed and (called := feed.called(state, call, who)):
            open_call, answers = feed.open_call(call), tuple(call.answers_of(who))
            roll = openly_aimed(state, who, open_call.asks[who]) if open_call else None
            is_their_own = isinstance(call.action, FollowUp) and who in call.by_phone
            prompt = seat.prompt_for(state, called, roll, needed, answers, is_their_own)
            moment = (call, needed.sides, needed.so_far, called.dice)
            return SeatOffer(replace(view, prompt=prompt), call, needed.sides, moment=moment)
    return None


def _following_up(
    engine: Engine, feed: PlayersFeed, state: State, view: SeatView, who: str, latest: Row | None
) -> SeatOffer | None:
    row = None if engine.evening_is_over() else feed.view().log.open_roll(who)
    if row is None or (roll := row.roll_of(who)) is None:
        return None
    choices = seat.follow_ups(state, row, roll, latest is not None and latest.id == row.id)
    view = replace(view, open_roll=roll_title(roll), choices=tuple(choices.values()))
    return SeatOffer(view, follow_ups=tuple(choices), moment=(roll, tuple(choices)))
