"""This module keeps the players' view of the session up to date, and makes their scene from it.

This is the one module of the players' screen that can reach the GM's campaign. It passes on the
view, the handout, the players' recap, an open call, and what a PC's own damage dice came to;
everything else is worked out from those.
"""

from collections.abc import Collection
from itertools import takewhile
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from gmscreen.campaign.entries import Noted, Revealed, Rolled, SessionJoined
from gmscreen.campaign.fights.entries import BlowsMended, Wounded
from gmscreen.campaign.rolls import Roll, RollRequest
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.engine.calls import Call, GroupCall, is_dealing
from gmscreen.engine.dice_desk import Update
from gmscreen.engine.engine import Engine
from gmscreen.play.actions import FollowUp, MakeRoll, PartyRoll
from gmscreen.play.fights.actions import Damage, RollInitiative, Soak, SoakBlow
from gmscreen.play.fights.own_attacks import damage_roller
from gmscreen.play.real_time import evening_is_over, with_timers_now
from gmscreen.players import calls, party
from gmscreen.players.calls import OpenCall
from gmscreen.players.recap import last_time
from gmscreen.players.record import view_of
from gmscreen.players.scene import Called, Centre, Drawn, Handout, Result, Scene
from gmscreen.players.view import PlayersView, needs_new_view
from gmscreen.wording.recap import Recap


class PlayersFeed:
    """The feed follows each entry from the first `scene` until `rest`."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._view: PlayersView | None = None
        self._revealed: dict[int | None, int] = {}
        self._recap: Recap | None = None
        self._handout: Handout | None = None
        self._covered: Centre = None
        self._aimed = WeakKeyDictionary[Call | GroupCall, dict[str, tuple[object, Roll | None]]]()

    def rest(self) -> None:
        self._view = self._recap = None

    def hear(self, update: Update) -> None:
        entry, self._recap = update.entry, None
        # A group's row is new to them if all who had rolled in it so far are hidden.
        joined = entry.about if isinstance(entry, Rolled) else None
        is_new_row = joined and self._view and self._view.log.row(joined) is None
        if update.undone or is_new_row or needs_new_view(entry):
            self.rest()
        elif self._view:
            self._view.add(entry)

    def scene(self, parts: Collection[str]) -> Scene:
        view, state = self.view(), self.state()
        centre = self._centre(view, state, parts)
        if self._engine.handout is not self._handout:
            self._handout, self._covered = self._engine.handout, centre
        if self._handout and centre == self._covered and not isinstance(centre, Called):
            centre = None  # Only what happens while a handout is up is told beneath it.
        return Scene(
            party.heading_of(
                with_timers_now(state, self._engine.campaign, self._engine.clock()), parts
            ),
            centre,
            party.seats_of(view, state, parts),
            party.fight_of(view, state) if "turn" in parts else None,
            self._handout,
            centre is not None or "roll" in parts,
        )

    def view(self) -> PlayersView:
        return self._view or self._start()

    def state(self) -> State:
        """Return the state as the players know it, with the Luck that waiting rolls have shown."""
        open_calls = filter(None, map(self.open_call, self._engine.desk.calls))
        rolls = (roll for call in open_calls for roll in call.rolls.values() if roll)
        return self.view().state_at_call(rolls)

    def latest_row(self, as_headline: bool = False) -> Row | None:
        """Return the latest result that the players saw tonight."""
        view, is_over = self.view(), self._engine.evening_is_over()
        return None if is_over else calls.latest_row(view, self._revealed, as_headline)

    def _start(self) -> PlayersView:
        campaign = self._engine.campaign
        self._view = view_of(campaign, campaign.session_number)
        self._revealed = {e.about: e.id for e in campaign.entries if isinstance(e, Revealed)}
        return self._view

    def _centre(self, view: PlayersView, state: State, parts: Collection[str]) -> Centre:
        engine = self._engine
        call = engine.desk.in_hand
        if "roll" in parts and call and (called := self.called(state, call)):
            return called
        campaign, now = engine.campaign, engine.clock()
        is_over = evening_is_over(campaign, now)
        if "roll" in parts and (row := self.latest_row(as_headline=True)):
            return self.result(state, row)
        if "recap" in parts and (is_over or (campaign.session_number > 1 and not _has_begun(view))):
            self._recap = self._recap or last_time(campaign, now, players=True)
            return self._recap if self._recap.sections else None
        return None

    def result(self, state: State, row: Row) -> Result | Drawn:
        """Return a row's result. To them, a group that waits only for hidden foes is complete."""
        waiting = self._engine.desk.unfinished_rows().get(row.id, ())
        return calls.result(state, row, [who for who in waiting if state.sheet(who)])

    def called(self, state: State, call: Call | GroupCall, who: str = "") -> Called | None:
        """Return a call as the table hears it, or as one roller does. A secret one gives None."""
        view = self.view()
        if open_call := self.open_call(call):
            if who:
                open_call = OpenCall({who: open_call.rolls[who]}, False, open_call.row)
            return calls.called(view, state, open_call)
        if not isinstance(call, Call) or self._engine.secret or call.action.secret:
            return None
        # A player may answer early, with a die other than the one that the GM is asking for.
        needed = (self._engine.desk.needed_from(call, who) if who else None) or call.needed
        who, sides = who or needed.who, needed.sides
        match call.action:
            case RollInitiative():
                return calls.die_called(state, who, "Initiative", sides)
            case Soak():
                return calls.die_called(state, who, "Soak", sides)
            case SoakBlow(about=about) if view.log.row(about):
                return calls.die_called(state, who, "Soak", sides)
            case Damage(hit=hit) if damage_roller(self._engine.campaign, hit) == who:
                return calls.damage_called(state, who, needed)
            case action if is_dealing(state, action):
                return calls.die_called(state, who, "The morning's draw", sides)
            case FollowUp() as action if roll := self.roll_followed_up(action):
                return calls.follow_up_called(state, who, roll, action.steps[0].kind, sides)
        return None

    def damage_rolled(self, who: str, since: Row) -> int | None:
        """Return what this PC's damage dice came to after that row, before any defence."""
        campaign = self._engine.campaign
        for seen in takewhile(lambda row: row.id > since.id, reversed(self.view().log.rows)):
            row = None if seen.struck else campaign.log.row(seen.id)
            wound = row.entry if row else None
            if isinstance(wound, Wounded) and damage_roller(campaign, wound.hit) == who:
                blow = wound.blows[0]
                is_mended = any(isinstance(entry, BlowsMended) for entry in seen.later)
                return None if is_mended or blow.notation.isdecimal() else blow.rolled
        return None

    def roll_followed_up(self, action: FollowUp) -> Roll | None:
        """Return the roll that a follow-up is for, as the players have it."""
        log = self._engine.campaign.log
        row = log.row(action.about) or log.latest_roll(action.who)
        seen = self.view().log.row(row.id) if row else None
        return seen.roll_of(action.who) if seen else None

    def open_call(self, call: Call | GroupCall) -> OpenCall | None:
        engine = self._engine
        if not isinstance(action := call.action, MakeRoll | PartyRoll):
            return None
        group = call if isinstance(call, GroupCall) else None
        row = group.row_id if group else None
        if (engine.campaign.log.row(row) or engine.as_secret_says(action)).secret:
            return None
        request, own = replace(action.request, party=isinstance(action, PartyRoll)), {}
        if group:
            own = group.modifiers
        asks = (
            (who, replace(request, modifier=request.modifier + own.get(who, 0)))
            for who in call.waiting(engine.campaign)
            if not group or who not in engine.state.foes
        )
        rolls = {who: self._as_called(call, who, theirs) for who, theirs in asks}
        return OpenCall(rolls, group is not None, row)

    def _as_called(self, call: Call | GroupCall, who: str, request: RollRequest) -> Roll | None:
        """Aim a waiting roll anew only after an open change, or a secret would show at once."""
        known, aimed = self.view().known, self._aimed.setdefault(call, {})
        sheet = known.sheet(who)
        borne = [one for one in sheet.conditions if not one.secret] if sheet else []
        given = (request, known.numbers(who), borne, known.table, known.settings)
        if who not in aimed or aimed[who][0] != given:
            aimed[who] = given, party.openly_aimed(self._engine.state, who, request)
        return aimed[who][1]


def _has_begun(view: PlayersView) -> bool:
    """Say whether the players have seen any play in this session. A note may be preparation."""
    return any(
        entry.passes_time or isinstance(entry, SessionJoined) or entry.mendable
        for entry in view.entries
        if not isinstance(entry, Noted) and not view.is_unannounced(entry)
    )
