"""This module works out which of the running game's calls and rolls belong to one player's seat."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from gmscreen.campaign.entries import FollowedUp
from gmscreen.campaign.fights.entries import BlowsMended, Soaked, Wounded
from gmscreen.campaign.fights.rows import blows_of, latest_wound
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.dice import notation
from gmscreen.engine.calls import Call, GroupCall
from gmscreen.engine.engine import Engine
from gmscreen.engine.players_feed import PlayersFeed
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import FollowUp, MakeRoll
from gmscreen.play.fights.actions import Damage, Soak, SoakBlow
from gmscreen.play.luck.moves import dealt_in
from gmscreen.players import seat
from gmscreen.players.parts import PARTS
from gmscreen.players.party import person
from gmscreen.players.scene import Centre, Result
from gmscreen.players.seat import PhonePrompt, SeatView
from gmscreen.rules.health import HP
from gmscreen.wording.recap import Recap

T = TypeVar("T")


class SeatOffer(NamedTuple):
    """An offer holds what a seat shows, and what its buttons mean. Players get only `view`."""

    view: SeatView
    call: Call | GroupCall | None = None
    sides: int = 0
    follow_ups: tuple[FollowUp | SoakBlow | seat.Bump, ...] = ()
    moment: object = None
    """This changes whenever the buttons come to mean something else."""


class SeatFeed:
    def __init__(self, engine: Engine, feed: PlayersFeed) -> None:
        self._engine, self._feed = engine, feed
        self._prompts = _LatestOfEach[PhonePrompt]()
        self._bumps = _LatestOfEach[dict[seat.Bump, seat.PhoneChoice]]()
        self._choices = _LatestOfEach[seat.SeatChoices]()

    def offers(self, seats: Iterable[str], may_act: bool) -> dict[str, SeatOffer]:
        """Return each seat's offer. Unless the players `may_act`, it has no buttons."""
        feed = self._feed
        scene, state, latest = feed.scene(PARTS - {"roll"}), feed.state(), feed.latest_row()
        centre: Centre = scene.centre if isinstance(scene.centre, Recap) else None
        if latest:
            centre = feed.result(state, latest)
        waiting = [call for call in self._engine.desk.calls if isinstance(call, Call)]
        shared, offers = self._shared_out(), {}
        for who in seats:
            me, theirs = person(state, who), centre
            card = next((card for card in scene.seats if card.person == me), None)
            if any(who in call.by_phone for call in waiting):
                theirs = Result(me, "", "Sent", None, "", "Waiting for the others.", "")
            elif any(self._has_answered(state, call, who) for call in waiting):
                theirs = Result(
                    me, "", "The GM has your dice", None, "", "Waiting for the others.", ""
                )
            elif shared:
                theirs = seat.own_share(state, shared, who)
            elif (wound := self._wound(state, who)) and not self._has_just_followed_up(who):
                theirs = wound
            elif latest and (damage := feed.damage_rolled(who, latest)) is not None:
                theirs = Result(me, "Your damage roll", str(damage), None, "", "", "")
            elif (failed := self._failure_among_others(who)) and failed is not latest:
                theirs = feed.result(state, failed)
            elif latest and self._is_overtaken(latest, who):
                theirs = None
            elif latest and isinstance(centre, Result) and centre.rollers:
                own = latest.roll_of(who)
                theirs = seat.own_result(state, own, centre) if own else centre
            view = SeatView(me, card, None, theirs, "", (), scene.fight, scene.handout)
            view = replace(view, initiative=feed.view().rolled_initiative(who))
            offer = None
            if may_act:
                offer = self._asking(state, view, who) or self._spending(state, view, who, latest)
            offers[who] = offer or SeatOffer(view)
        return offers

    def _has_answered(self, state: State, call: Call, who: str) -> bool:
        """Say whether the GM has entered this player's dice for an open call that still waits."""
        is_given = any(roller == who for roller, _ in call.given) and call.needed.who != who
        return is_given and self._feed.called(state, call, who) is not None

    def _has_just_followed_up(self, who: str) -> bool:
        last = self._feed.view().entries[-1]
        return isinstance(last, FollowedUp) and last.who == who

    def _failure_among_others(self, who: str) -> Row | None:
        """Return their failed roll while nothing has come since but one roll each by other PCs.

        Several are often called for at once, and another's answer mustn't take theirs away.
        """
        log, sheets = self._feed.view().log, self._engine.state.characters
        row = None if self._engine.evening_is_over() else log.open_roll(who)
        if row is None or row.is_group or row.rolls[0].success is not False:
            return None
        later = [*takewhile(lambda other: other.id > row.id, reversed(log.rows))]
        rollers = {r.rolls[0].who for r in later if r.rolls and not r.is_group} & sheets.keys()
        return row if len(rollers) == len(later) else None

    def _has_only_hurt(self, roll: Row) -> bool:
        """Say whether nothing but damage has come since this roll, as after a failed save."""
        later = [*takewhile(lambda row: row.id > roll.id, reversed(self._feed.view().log.rows))]
        return bool(later) and all(isinstance(row.entry, Wounded) for row in later)

    def _is_overtaken(self, latest: Row, who: str) -> bool:
        """Say whether it is an attack, and they have been hurt or healed by something since."""
        later = takewhile(lambda row: row.id > latest.id, reversed(self._feed.view().log.rows))
        blows = (blow for row in later if not row.struck for blow in blows_of(row))
        return bool(blows_of(latest)) and any(blow.target == who for blow in blows)

    def _shared_out(self) -> Row | None:
        """Return the players' last row tonight, if it is a rest, a sunrise or a draw of tokens."""
        rows = self._feed.view().log.rows
        if not rows or rows[-1].struck or self._engine.evening_is_over():
            return None
        return rows[-1] if rows[-1].entry.passes_time or dealt_in(rows[-1].entry) else None

    def _asking(self, state: State, view: SeatView, who: str) -> SeatOffer | None:
        """Offer the latest open call that waits for a die of this character's."""
        if self._feed.view().shape(who) == "down":
            state = _at_zero(state, who)
        for call in reversed(self._engine.desk.calls):
            needed = self._engine.desk.needed_from(call, who)
            if needed and (called := self._feed.called(state, call, who)):
                roll, answers = self._awaited(call, who), tuple(call.answers_of(who))
                is_their_own = isinstance(call, Call) and call.begun_by == who
                moment = (call, needed.sides, needed.so_far, called.dice)
                given = (called, roll, needed, answers, is_their_own, _dice_count(state, call))
                make = partial(seat.prompt_for, state, *given)
                prompt = self._prompts.of(state, who, (moment, called, roll, is_their_own), make)
                bumps = self._bumps_for(state, call, roll, needed.sides)
                view = replace(view, prompt=prompt, choices=tuple(bumps.values()))
                return SeatOffer(view, call, needed.sides, tuple(bumps), (moment, tuple(bumps)))
        return None

    def _bumps_for(
        self, state: State, call: Call | GroupCall, awaited: seat.AwaitedRoll | None, sides: int
    ) -> dict[seat.Bump, seat.PhoneChoice]:
        if awaited is None or not isinstance(call.action, MakeRoll) or call.answers:
            return {}
        roll = awaited.roll
        given = roll, sides, roll.who in call.by_phone
        return self._bumps.of(state, roll.who, given, partial(seat.bumps, state, *given))

    def _awaited(self, call: Call | GroupCall, who: str) -> seat.AwaitedRoll | None:
        if isinstance(action := call.action, FollowUp):
            roll = self._feed.roll_followed_up(action) if action.is_all_up_to(who) else None
            return seat.AwaitedRoll(roll, action.steps) if roll else None
        open_call = self._feed.open_call(call)
        roll = open_call.rolls[who] if open_call else None
        return seat.AwaitedRoll(roll) if roll else None

    def _recent_rows(self) -> list[Row]:
        """Return the players' last row tonight, and the one on show."""
        rows = (*self._feed.view().log.rows[-1:], self._feed.latest_row())
        return [] if self._engine.evening_is_over() else list(filter(None, rows))

    def _soakable(self, who: str) -> Row | None:
        """Return their latest wound, unless a later one came with its own soak."""
        log = self._feed.view().log
        if self._engine.evening_is_over() or not (wound := latest_wound(log, who)):
            return None
        later = (row.entry for row in log.rows[log.position(wound.id) :] if not row.struck)
        return None if any(isinstance(e, Soaked) and e.who == who for e in later) else wound

    def _wound(self, state: State, who: str) -> Result | None:
        """Return the damage that has just come and can be soaked, or that they have just soaked."""
        view, rows, row = self._feed.view(), self._recent_rows(), self._soakable(who)
        if row:
            last = view.entries[-1]
            is_soaked = isinstance(last, BlowsMended) and (last.who, last.about) == (who, row.id)
            if is_soaked or (row in rows and seat.soaks(state, row, who)):
                rows = [row]
        return next(filter(None, (seat.own_wound(state, each, who) for each in rows)), None)

    def _spending(
        self, state: State, view: SeatView, who: str, latest: Row | None
    ) -> SeatOffer | None:
        """Offer their soaks and their roll's follow-ups, which name the roll beside a wound."""
        soak, roll = self._soaking(state, view, who), self._open_roll(state, view, who, latest)
        if soak and roll and self._soakable(who) not in self._recent_rows():
            # An older wound waits behind their roll.
            choices, about = (
                roll.view.choices + soak.view.choices,
                f"{roll.view.open_roll} or wound",
            )
            return SeatOffer(
                replace(roll.view, choices=choices, open_roll=about),
                follow_ups=roll.follow_ups + soak.follow_ups,
                moment=(roll.moment, soak.moment),
            )
        if roll is None or not (soak or self._wound(state, who)):
            return soak or roll
        on_roll = f"on your {roll.view.open_roll}"
        named = tuple(replace(c, cost=f"{on_roll} {c.cost}".strip()) for c in roll.view.choices)
        if soak is None:
            return roll._replace(view=replace(roll.view, choices=named))
        return SeatOffer(
            replace(soak.view, choices=soak.view.choices + named),
            follow_ups=soak.follow_ups + roll.follow_ups,
            moment=(soak.moment, roll.moment),
        )

    def _soaking(self, state: State, view: SeatView, who: str) -> SeatOffer | None:
        """Offer their tokens against their latest wound. An old one is urged only on the fallen."""
        row = self._soakable(who)
        if row is None or not (choices := seat.soaks(state, row, who)):
            return None
        matters = row in self._recent_rows() or self._feed.view().shape(who) == "down"
        shown = tuple(replace(choice, is_likely=matters) for choice in choices.values())
        view = replace(view, open_roll="wound", choices=shown)
        return SeatOffer(view, follow_ups=tuple(choices), moment=(row, tuple(choices)))

    def _open_roll(
        self, state: State, view: SeatView, who: str, latest: Row | None
    ) -> SeatOffer | None:
        row = None if self._engine.evening_is_over() else self._feed.view().log.open_roll(who)
        if row is None or (roll := row.roll_of(who)) is None:
            return None
        make = partial(seat.follow_ups, state, row, roll)
        choices, ask_gm = self._choices.of(state, who, (row.id, roll), make)
        if not (choices or ask_gm):
            return None
        # Once play has moved on, or the party has made it, no follow-up is put forward any more.
        is_waiting = row.id in self._engine.desk.unfinished_rows()
        is_on_show = row in (latest, self._failure_among_others(who)) or self._has_only_hurt(row)
        matters = is_on_show and (is_waiting or not row.verdict())
        shown = tuple(c if matters else replace(c, is_likely=False) for c in choices.values())
        hint = ask_gm if matters and not roll.success else ""
        view = replace(view, open_roll=roll.title, choices=shown, ask_gm=hint)
        return SeatOffer(view, follow_ups=tuple(choices), moment=(roll, tuple(choices)))


def _at_zero(state: State, who: str) -> State:
    """They know who is down, and a death save can't be tried on one with no hit points shown."""
    sheet = replace(state.characters[who], numbers={**state.numbers(who), HP.key: 0})
    return replace(state, characters=state.characters | {who: sheet})


def _dice_count(state: State, call: Call | GroupCall) -> int:
    if isinstance(call.action, Damage):
        return notation.parse(str(call.action.amount)).first_count
    if not isinstance(action := call.action, Soak | SoakBlow):
        return 0
    return notation.parse(rulebook(state).token(action.choice).soak).first_count


class _LatestOfEach(Generic[T]):
    """A slow result is kept for each character, until the numbers that it reads change."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, T]] = {}

    def of(self, state: State, who: str, given: object, make: Callable[[], T]) -> T:
        reads = (given, state.characters[who], state.table, state.counters, state.settings)
        if who not in self._kept or self._kept[who][0] != reads:
            self._kept[who] = reads, make()
        return self._kept[who][1]
