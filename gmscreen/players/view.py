"""This module is the one source of all that the players see: their screen, their copy
and their recap.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import takewhile

from msgspec.structs import replace

from gmscreen.campaign import entries as e
from gmscreen.campaign.changes import character_changed
from gmscreen.campaign.entry import Change, Ended, Entry
from gmscreen.campaign.fights.entries import (
    Arrivals,
    Blows,
    BlowsMended,
    FightBegan,
    FightEnded,
    FightEntry,
    FoesJoined,
    Marked,
    TurnPassed,
    TurnsChanged,
)
from gmscreen.campaign.fights.rows import arrivals_of, blows_of, fight_in_hand
from gmscreen.campaign.fights.state import Foe, Turns
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row, SessionLog
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.defences import is_object
from gmscreen.play.secrecy import mentions
from gmscreen.players import knowledge
from gmscreen.players.entries import public_entry, with_newcomers
from gmscreen.players.filter import PlayerFilter, hidden_in, public_state
from gmscreen.players.retelling import Retelling, shifts_of
from gmscreen.rules.health import hit_points


class PlayersView:
    """The view holds the players' own log of one session, and the state that they know.

    Each entry says what they saw of it, and `log` has the rows that were hidden or revealed since.
    """

    def __init__(
        self,
        opening: State,
        entries: Sequence[Entry],
        log: SessionLog,
        closing: State,
        thought: State | None = None,
    ) -> None:
        """With `thought`, the characters open with the numbers that they have there."""
        self._whole, self._closing = log, closing
        self.known = knowledge.with_numbers_of(opening, thought) if thought else opening
        """The GM's state is followed here, less what secrets changed. Players get only `state`."""
        self.caught_up: Counter[tuple[str, str]] = Counter()
        """Each holder's number jumped this far as open rows showed what secrets had left."""
        self._retelling = Retelling(self.known, opening)
        self._names: dict[str, str] = {}
        self._open_turn: tuple[str | None, int] = (GM, opening.turns.round)
        """This was the latest turn that they saw, with its round."""
        self._turn_began = 0
        """This is the id of the entry that began the latest such turn."""
        self.last_turn_began = 0
        """This entry began the turn that they saw before that."""
        self._initiatives: dict[str, int | None] = {}
        self._learn_names()
        self.opening = self.state
        self.log = SessionLog()
        self.entries: list[Entry] = []
        last = entries[-1].id if entries else 0
        for entry in entries:
            self.add(entry)
        for row in log.rows:
            for afterthought in (entry for entry in row.later if entry.id > last):
                self.add(replace(afterthought, changes=()))

    @property
    def state(self) -> State:
        return self.state_at_call(())

    def state_at_call(self, called: Iterable[Roll]) -> State:
        """Return what they know once these rolls are called for, which tells them their Luck.

        During a turn that they don't see, the turn before it seems to go on.
        """
        known = reduce(knowledge.having_seen, called, self.known)
        state = public_state(known, self._closing, self._names)
        if self._lies_in_wait():
            return replace(state, turns=Turns())
        current, number = self._open_turn
        if self._sees_turn() or current not in (None, *state.turns.order):
            return state
        return replace(state, turns=replace(state.turns, current=current, round=number))

    def _lies_in_wait(self) -> bool:
        """Say whether a fight is set up with only secret foes, and no PC has an initiative yet."""
        foes, turns, sheets = self.known.foes, self.known.turns, self.known.characters
        if turns.round or not foes or not all(foe.hidden for foe in foes.values()):
            return False
        return all(p.initiative is None for who, p in turns.places.items() if who in sheets)

    def is_unannounced(self, entry: Entry) -> bool:
        """Say whether it began a fight of which they know nothing yet, or never came to."""
        row = self.log.row(entry.id) if isinstance(entry, FightBegan) else None
        return row is not None and not arrivals_of(row) and (row.struck or self._lies_in_wait())

    def _sees_turn(self) -> bool:
        """A foe who is down gets a turn only if it may regenerate, which they mustn't learn."""
        turns = self.known.turns
        if (sheet := self.known.sheet(who := turns.current or GM)) and sheet.hidden:
            return False
        is_fallen = who in self.known.foes and self.shape(who) == "down"
        return not is_fallen or (who, turns.round) == self._open_turn

    def shape(self, who: str) -> str:
        """Return all that they learn of hit points that aren't shown: `bloodied` or `down`."""
        sheet = self.known.sheet(who)
        if sheet is None or sheet.hidden:
            return ""
        seen = replace(sheet, conditions=tuple(c for c in sheet.conditions if not c.secret))
        if (points := hit_points(seen)) is None:
            return ""
        left, most = points
        bleeds = not (isinstance(sheet, Foe) and is_object(sheet))
        return "down" if left == 0 else "bloodied" if bleeds and 2 * left <= most else ""

    def attacked_with(self, who: str | None) -> set[str]:
        """Return those whom they saw attack together with this fighter, in the present turn."""
        rows = takewhile(lambda row: row.id > self._turn_began, reversed(self.log.rows))
        groups = ({b.swing.attacker for b in blows_of(r) if b.swing} for r in rows if not r.struck)
        return {other for group in groups if who in group for other in group}

    def rolled_initiative(self, who: str) -> int | None:
        """Return what this character rolled for initiative, while that is still their number.

        Where conditions can change the roll, it could tell of a secret one, and is left out.
        """
        place, modifiers = self.known.turns.places.get(who), rulebook(self.known).fights.modifiers
        if place is None or any("initiative" in one.on for one in modifiers):
            return None
        return place.initiative if place.initiative == self._initiatives.get(who) else None

    def add(self, entry: Entry) -> None:
        """Take the session's next entry, unless it `needs_new_view`."""
        if self._sees_turn():
            self._open_turn = self.known.turns.current, self.known.turns.round
        if isinstance(entry, TurnsChanged):  # Their own arrivals are amended below instead.
            entry = replace(entry, about=None)
            if entry.change == "initiative":
                self._initiatives |= {thrown.who: thrown.total for thrown in entry.thrown}
        row = self._whole.row(entry.row_id)
        sight = self._filter_for(entry, row)
        if row and self._is_secret(entry, row, sight):
            self._retelling.keep_secret(self.known, entry)
            self.known = knowledge.after_secret(self.known, entry.changes)
            return
        thought, self.known = self.known, self._retelling.with_recoveries(self.known, entry)
        # A follow-up, or a fix that keeps the roller, only repeats the Luck that its roll had then.
        is_passed_on = isinstance(entry, e.Fixed) and entry.roll.who != entry.who
        for roll in entry.all_rolls() if isinstance(entry, e.Rolled) or is_passed_on else ():
            self.known = knowledge.having_seen(self.known, roll)
        jumps = Counter(knowledge.surprises(thought, self.known))
        true, entry = entry, self._retelling.retold(self.known, entry, row)
        if row and row.rolls and entry is not true:  # A ledger counts a roll's true cost.
            jumps.update(shifts_of(self.known, entry.changes))
            jumps.subtract(shifts_of(self.known, true.changes))
        if row and (mend := self._mend_that_shows(entry, row, sight)):
            sight = self._filter_for(mend, row)
            entry = replace(entry, blows=mend.blows)
        if isinstance(entry, e.SheetsEdited):
            entry = replace(entry, changes=knowledge.with_refills(self.known, entry.changes))
        self.caught_up.update(
            {at: n for at, n in jumps.items() if n and sight.shows(self.known, *at)}
        )
        seen = self._ended_fight(entry) if isinstance(entry, FightEnded) else entry
        before, self.known = self.known, knowledge.after_open(self.known, entry.changes)
        now, was = self.known.turns, before.turns
        if (now.current, now.round) != (was.current, was.round) and self._sees_turn():
            self.last_turn_began, self._turn_began = self._turn_began, entry.id
        if entry.is_edit:
            self._learn_names()
        if isinstance(entry, TurnsChanged) and row:
            # Nothing is told of a foe whose arrival has just been rewritten.
            sight = replace(sight, hidden={*sight.hidden, *self._amend_arrivals(entry, before)})
        if seen and row and (entry.about is None or self.log.row(row.id)):
            self._push(self._public(sight, seen, row, before))
        elif row is None and entry.about is None:
            self._amend_arrivals(entry, before)
            self._push(self._out_of_hiding(entry, before))

    def _push(self, seen: Entry | None) -> None:
        if seen:
            self.entries.append(seen)
            self.log.push(seen)

    def _learn_names(self) -> None:
        sheets = self.known.characters.items()
        self._names |= {who: sheet.name for who, sheet in sheets if not sheet.hidden}

    def _filter_for(self, entry: Entry, row: Row | None) -> PlayerFilter:
        first = row.entry if row else entry
        # A correction can come after its foe has gone, or has come out of hiding.
        hidden = {*entry.unseen, *(who for who in first.unseen if row and who in row.unseen)}
        foes = dict(first.foes) | dict(entry.foes)
        names = dict((*first.foes, *first.known_as, *entry.foes, *entry.known_as))
        if reveal := _reveal_after(entry, row):
            hidden &= set(reveal.unseen)
            now = dict(reveal.known_as)
            names = {who: now.get(who, name) for who, name in names.items()}
        secret_numbers = {*first.secret_numbers, *entry.secret_numbers}
        return PlayerFilter(self._closing, hidden, secret_numbers, foes, names)

    def _is_secret(self, entry: Entry, row: Row, sight: PlayerFilter) -> bool:
        """Return whether its row is secret, or it is a secret that was added to an open row."""
        rollers = {roll.who for roll in entry.all_rolls()} | ({entry.who} - {GM})
        # A hidden one's roll that was fixed as someone else's still needs its row.
        is_withheld = entry.about is not None or row.is_withheld
        if row.secret or (entry.all_rolls() and rollers <= sight.hidden and is_withheld):
            return True
        if row.rolls and isinstance(entry, e.FollowedUp | e.Fixed | e.Struck):
            seen = self.log.row(row.id)
            saw_the_roll = seen is not None and (entry.who == GM or seen.roll_of(entry.who))
            if not saw_the_roll and not (isinstance(entry, e.Fixed) and entry.who in sight.hidden):
                return True
        return entry.about is not None and entry.secret and not _reveal_after(entry, row)

    def _mend_that_shows(self, entry: Entry, row: Row, sight: PlayerFilter) -> BlowsMended | None:
        """Return the last correction of blows that they didn't see, as it may pass them to a PC."""
        mend = next((m for m in reversed(row.later) if isinstance(m, BlowsMended)), None)
        if mend is None or mend.id <= entry.id or not isinstance(entry, Blows | BlowsMended):
            return None
        seen = public_entry(sight, self.known, entry)
        return None if isinstance(seen, Blows | BlowsMended) else mend

    def _public(self, sight: PlayerFilter, entry: Entry, row: Row, before: State) -> Entry | None:
        state, hidden = self.known, sight.hidden
        seen = public_entry(sight, state, entry)
        changes = self._public_changes(sight, entry, before)
        is_of_sheets = isinstance(entry, e.SheetsEdited | e.EditedByHand)
        if seen is None or (is_of_sheets and not any(map(character_changed, changes))):
            return None
        may_end = knowledge.open_to_end(before) if entry.ended else set()
        ended = (end for end in entry.ended if Ended(end.name, end.bearer) in may_end)
        # The GM's dice in a fight are a foe's initiative, or how long a condition lasts.
        rollers = {*state.characters, *(() if isinstance(entry, FightEntry) else (GM,))} - hidden
        thrown = (t for t in entry.thrown if t.dealt or not entry.secret_numbers)
        # A note may well speak of whoever is hidden in its row.
        has_note = not (row.unseen and row.entry.mendable)
        seen = replace(
            seen,
            note=entry.note if has_note else "",
            thrown=tuple(t for t in thrown if t.who in rollers),
            died=entry.died,
            ended=tuple(sight.ending(state, end) for end in ended if end.bearer not in hidden),
            foes=tuple((who, name) for who, name in sight.names.items() if who not in hidden),
            changes=changes,
        )
        return None if hidden and hidden & mentions(seen) else seen

    def _public_changes(
        self, sight: PlayerFilter, entry: Entry, before: State
    ) -> tuple[Change, ...]:
        state = self.known
        arrived = hidden_in(before) - hidden_in(state) if entry.is_edit else set()
        arrivals = [sight.arrival(state, who) for who in state.order if who in arrived]
        others = [c for c in entry.changes if character_changed(c) not in arrived & {*state.order}]
        return (*arrivals, *filter(None, (sight.change(state, change) for change in others)))

    def _ended_fight(self, entry: FightEnded) -> FightEnded | None:
        """Tell who is down as far as they know, unless they never saw this fight begin."""
        if self._lies_in_wait():
            start = fight_in_hand(self.log)
            if start is None or not arrivals_of(start):
                if start:
                    self._push(e.Struck(entry.id, entry.time, about=start.id, whole_row=True))
                return None
        has_ended = any(isinstance(earlier, FightEnded) for earlier in reversed(self.entries))
        if has_ended and fight_in_hand(self.log) is None:
            return None
        return replace(entry, down=tuple(who for who in entry.down if self.shape(who) == "down"))

    def _amend_arrivals(self, edit: Entry, before: State) -> Iterable[str]:
        """Rewrite the arrival of foes who are disguised, hidden or removed before any open play.

        Otherwise it would give their names away. Return their ids.
        """
        was, now = _shown_foes(before), _shown_foes(self.known)
        changed = {w for w in was if w not in now or now[w].known_as != was[w].known_as}
        again = list[Entry]()
        while changed and self.entries and self._is_preparation(self.entries[-1], edit):
            again.append(self.entries.pop())
            self.log.pop(again[-1])
        arrivals = [seen for seen in again if isinstance(seen, Arrivals)]
        newcomers = {w: now.get(w) for seen in arrivals for w, _ in seen.kinds if w in changed}
        # A note may well speak of whoever is now hidden in its row.
        hushed = {s.row_id for s in again for w, _ in s.foes if w in newcomers and w not in now}
        for seen in reversed(again):
            if seen.about is None or self.log.row(seen.about):
                noted = replace(seen, note="") if seen.row_id in hushed else seen
                self._push(with_newcomers(noted, newcomers))
        return newcomers

    def _is_preparation(self, seen: Entry, edit: Entry) -> bool:
        """Say whether its row only sets a fight up, or was still a secret at the time of `edit`."""
        row = self._whole.row(seen.row_id)
        if row is None or _reveal_after(edit, row):
            return True
        first = row.entry
        is_first_round = isinstance(first, TurnPassed) and first.round == 1
        return first.is_edit or is_first_round or isinstance(first, Marked)

    def _out_of_hiding(self, entry: Entry, before: State) -> FoesJoined | None:
        """To the players, foes who come out of hiding have just joined the fight.

        If an ambush of theirs has been revealed, they join its first row, so as not to come late.
        """
        was_hidden = hidden_in(before) if before.foes else set()
        foes = {who: foe for who, foe in self.known.foes.items() if who in was_hidden}
        shown = {who: foe for who, foe in foes.items() if not (foe.hidden or who in entry.unseen)}
        names = tuple((who, foe.known_as) for who, foe in shown.items())
        kinds = tuple((who, foe.known_kind) for who, foe in shown.items())
        if not shown:
            return None
        start = fight_in_hand(self.log)
        rows = [row for row in self.log.rows if start and row.id >= start.id]
        met = {who for row in rows for who, _ in row.entry.foes}
        met -= {who for row in rows for who in arrivals_of(row)}
        about = start.id if start and met & shown.keys() else None
        parts = tuple(who for who, foe in shown.items() if foe.part_of)
        return FoesJoined(entry.id, entry.time, about=about, foes=names, kinds=kinds, parts=parts)


def needs_new_view(entry: Entry) -> bool:
    """Return whether an entry can alter what the players see of earlier ones."""
    if isinstance(entry, e.Hidden | e.Revealed | e.SessionBegan | e.SessionJoined):
        return True
    if isinstance(entry, BlowsMended) and entry.how == "fix":
        return True
    return entry.changes_rulebook() or (entry.about is not None and bool(entry.unseen))


def _shown_foes(state: State) -> dict[str, Foe]:
    return {who: foe for who, foe in state.foes.items() if not foe.hidden}


def _reveal_after(entry: Entry, row: Row | None) -> Entry | None:
    later = reversed(row.later) if row else ()
    return next((r for r in later if isinstance(r, e.Revealed) and r.id > entry.id), None)
