"""This module retells an open entry on the numbers that the players know.

An entry's own changes run from the true numbers, so they would show what a secret had done.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from gmscreen.campaign import entries as e
from gmscreen.campaign.changes import applied, character_changed, foe_changed, number_changes
from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.fights.entries import Blows, BlowsMended, Healed
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.players import rehearsal
from gmscreen.players.filter import hidden_in
from gmscreen.rules.health import HP, is_down

Number: TypeAlias = tuple[str, str]
"""A number is known by its holder's id and its key."""


class Retelling:
    def __init__(self, known: State, truth: State) -> None:
        misjudged = {who for who in known.characters if known.numbers(who) != truth.numbers(who)}
        self._truth = truth if misjudged else None
        """It is followed only once a secret has made it differ from what they know."""
        self._misjudged = misjudged
        """A secret has changed the numbers or conditions of these holders."""
        self._true_shifts = defaultdict[int, Counter[Number]](Counter)
        self._told_shifts = defaultdict[int, Counter[Number]](Counter)
        """Each open row has moved each number this far, in truth and as they were told."""
        self._before_blows: dict[int, State] = {}

    def keep_secret(self, known: State, entry: Entry) -> None:
        if entry.changes:
            self._truth = applied(self._truth or known, entry.changes)
            self._misjudged |= {*map(_holder, entry.changes)} - hidden_in(known)

    def with_recoveries(self, known: State, entry: Entry) -> State:
        """Let them learn of a secret recovery, rather than see a wound take someone nearer death.

        That is so if its target is really up, or if they would wrongly see it kill.
        """
        if not (self._truth and isinstance(entry, Blows)) or isinstance(entry, Healed):
            return known
        was, now = self._truth, applied(self._truth, entry.changes)
        wounded = {blow.target for blow in entry.blows if blow.taken} & known.characters.keys()
        for who in (who for who in sorted(wounded) if is_down(known.numbers(who))):
            told, _ = rehearsal.dealt(known, entry, {who}, entry)
            seems_dead = told.is_dead(who) or rehearsal.would_die(told, who)
            if not is_down(was.numbers(who)) or (seems_dead and not now.is_dead(who)):
                true = {(who, key): was.numbers(who).get(key) for _, key in _health(was, [who])}
                known = applied(known, _changes_to(known, true))
        return known

    def retold(self, known: State, entry: Entry, row: Row | None) -> Entry:
        """Return an open entry as it would have been without the secrets before it."""
        told, true_shifts = entry, shifts_of(known, entry.changes)
        self._true_shifts[entry.row_id].update(true_shifts)
        if isinstance(entry, Blows):
            self._before_blows[entry.id] = known
        if was := self._truth:
            self._truth = now = applied(was, entry.changes)
            told = self._on_known_numbers(known, entry, row, was, now)
        self._told_shifts[entry.row_id].update(
            true_shifts if told is entry else shifts_of(known, told.changes)
        )
        return told

    def _on_known_numbers(
        self, known: State, entry: Entry, row: Row | None, was: State, now: State
    ) -> Entry:
        holders = {w for w in self._misjudged if w == GM or (known.sheet(w) and now.sheet(w))}
        changed = [c for c in number_changes(entry.changes) if c.who in holders]
        values: dict[Number, int | None] = {(c.who, c.key): c.after for c in changed}
        ended: list[Change] = []
        if not entry.is_edit:
            values |= self._shifted(known, entry, holders, now, values)
            again = None
            if isinstance(entry, Blows | BlowsMended) and row:
                then = self._rewound(known, row.id, holders)
                again, blows = rehearsal.dealt(then, entry, holders, row.entry)
                values |= self._in_place_of_row(known, row.id, then, again, holders)
                entry = replace(entry, blows=blows)
            elif again := rehearsal.performed(known, entry, was):
                keys = ((w, key) for w in holders for key in known.numbers(w) | again.numbers(w))
                values = {(who, key): again.numbers(who).get(key) for who, key in keys}
            if again and entry.about is None:
                ended = [*_endings(known, again, was, holders)]
            values |= _truth_that_shows(known, values, was, now)
        numbers = {change.path: change for change in _changes_to(known, values)}
        # They keep their order, which is the order in which a row words them.
        kept = [
            numbers.pop(c.path, None) if any(n.who in holders for n in number_changes([c])) else c
            for c in entry.changes
        ]
        return replace(entry, changes=(*ended, *filter(None, kept), *numbers.values()))

    def _shifted(
        self, known: State, entry: Entry, holders: set[str], now: State, moved: Iterable[Number]
    ) -> dict[Number, int]:
        """Move each number as far as the entry's row, as it now stands, has moved the true one."""
        told, true = self._told_shifts[entry.row_id], self._true_shifts[entry.row_id]
        numbers, values = {*moved}, {}
        if isinstance(entry, e.Struck):
            numbers |= {(w, key) for w, key in told if entry.whole_row or entry.who in (w, GM)}
        for who, key in sorted(numbers):
            if who in holders and (field := rulebook(known).field(key)):
                is_cleared = field.tallied and true[who, key] and not field.value(now.numbers(who))
                value = field.value(known.numbers(who)) - told[who, key] + true[who, key]
                values[who, key] = 0 if is_cleared else _within_limits(known, who, key, value)
        return values

    def _rewound(self, known: State, row_id: int, holders: set[str]) -> State:
        """Return what they knew before a row of blows, with the corrections of earlier rows."""
        then = self._before_blows.get(row_id, known)
        if then is known:
            return known
        since = [shifts for later, shifts in self._told_shifts.items() if later >= row_id]
        values = {
            (who, key): max(0, known.numbers(who).get(key, 0) - sum(s[who, key] for s in since))
            for who, key in _health(then, holders)
        }
        return applied(then, _changes_to(then, values))

    def _in_place_of_row(
        self, known: State, row_id: int, then: State, again: State, holders: set[str]
    ) -> dict[Number, int]:
        """Return everyone's health, if the row had taken them from `then` to `again`."""
        values = {}
        for who, key in _health(then, holders):
            shift = again.numbers(who).get(key, 0) - then.numbers(who).get(key, 0)
            value = known.numbers(who).get(key, 0) - self._told_shifts[row_id][who, key] + shift
            values[who, key] = _within_limits(known, who, key, value)
        return values


def _truth_that_shows(
    known: State, values: Mapping[Number, int | None], was: State, now: State
) -> dict[Number, int | None]:
    """Return true numbers where the retelling is wrong about who falls, gets up or dies."""
    after = applied(known, _changes_to(known, values))
    shown: dict[Number, int | None] = {}
    for who in {who for who, _ in values}:
        thought, told, before, true = (is_down(s.numbers(who)) for s in (known, after, was, now))
        if told != true and (thought != told or before != true):
            shown[who, HP.key] = now.numbers(who).get(HP.key)
        if not now.is_dead(who) and rehearsal.would_die(after, who):
            shown |= {(who, key): now.numbers(who).get(key) for _, key in _health(now, [who])}
    return shown


def _endings(known: State, again: State, was: State, holders: set[str]) -> Iterator[Change]:
    """End the conditions that a secret had already ended, now that they would have ended anyway."""
    for who in sorted(holders):
        if sheet := known.sheet(who):
            others = (state.sheet(who) or sheet for state in (again, was))
            lasting = {condition.words for other in others for condition in other.conditions}
            left = tuple(c for c in sheet.conditions if c.words in lasting)
            if left != sheet.conditions:
                both = map(msgspec.to_builtins, (sheet.conditions, left))
                yield Change(f"{_path_of(known, who)}/conditions", *both)


def _health(state: State, holders: Iterable[str]) -> list[Number]:
    fighters = (who for who in sorted(holders) if HP.key in state.numbers(who))
    return [(who, key) for who in fighters for key in rehearsal.health_keys(state)]


def _within_limits(known: State, who: str, key: str, value: int) -> int:
    field, numbers = rulebook(known).field(key), known.numbers(who)
    if field is None:
        return value
    (low, high), held = field.limits(numbers), field.value(numbers)
    return max(min(low, held), min(value, max(high, held)))


def _changes_to(known: State, values: Mapping[Number, int | None]) -> Iterator[Change]:
    for (who, key), value in values.items():
        field, numbers = rulebook(known).field(key), known.numbers(who)
        if field and field.tallied:
            value = value or None
        is_unset = field and field.resource and key != HP.key and key not in numbers
        if value != numbers.get(key) and not (field and is_unset and value == field.value(numbers)):
            path = "table" if who == GM else f"{_path_of(known, who)}/numbers"
            yield Change(f"{path}/{key}", numbers.get(key), value)


def shifts_of(state: State, changes: Iterable[Change]) -> dict[Number, int]:
    shifts = Counter[Number]()
    for who, key, *ends in number_changes(changes):
        field = rulebook(state).field(key) if None in ends else None
        unset = field.value({}) if field else 0
        before, after = (unset if end is None else end for end in ends)
        shifts[who, key] += after - before
    return shifts


def _holder(change: Change) -> str:
    return character_changed(change) or foe_changed(change) or GM


def _path_of(state: State, who: str) -> str:
    return f"{'foes' if who in state.foes else 'characters'}/{who}"
