"""What wording, undo and the reports rely on in a file, beyond the types of its values.

A log is long but repeats itself, so each distinct value is checked once, and its place is looked
for only if it is wrong.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from operator import attrgetter
from typing import Any, TypeVar, get_args

import msgspec

from gmscreen.campaign.entries import Change, Die, Entry, Roll
from gmscreen.campaign.history import Snapshot
from gmscreen.campaign.rows import begins_row, first_row
from gmscreen.campaign.state import Character, State
from gmscreen.dice.faces import die_name, faces_of
from gmscreen.games import DEEDS, follow_up_kind, kind_of
from gmscreen.play.checks import WrongValue, check_quality, check_state
from gmscreen.refusal import Refusal, require_between
from gmscreen.rules.chips import CHIPS
from gmscreen.storage.sharing import Shared
from gmscreen.wording import undo_name
from gmscreen.wording.rows import roll_words, row_words

T = TypeVar("T")
_LARGEST = 2**31 - 1
_ABOUT_A_ROW = ("follow-up", "fix", "strike", "hide", "reveal", "join")
_EDITS = frozenset({"party", "rules", "settings", "session", "rename", "join"})
_WITH_ROLLS = ("roll", "follow-up", "fix")
_OUTSIDE_STATE = re.compile(r"notes/[0-9]{1,9}|sessions/([1-9][0-9]{0,8})/title")
_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError)


def check_snapshot(snapshot: Snapshot, shared: Shared | None = None) -> None:
    """`shared` saves a search for the log's distinct rolls, throws and changes."""
    if not snapshot.sessions:
        raise WrongValue("sessions", "A campaign has at least one session.")
    _check_state(snapshot.state, "state")
    for index, session in enumerate(snapshot.sessions):
        _check_state(session.opening, f"sessions[{index}].opening")
        if index and (not session.entries or session.entries[0].kind != "session"):
            raise WrongValue(f"sessions[{index}].entries", "The first must be of kind “session”.")
    _LogCheck(snapshot, shared).run()


def _check_state(state: State, place: str) -> None:
    try:
        check_state(state)
    except WrongValue as wrong:
        raise WrongValue(f"{place}.{wrong.path}", str(wrong)) from None


class _LogCheck:
    def __init__(self, snapshot: Snapshot, shared: Shared | None) -> None:
        self.snapshot, self._shared = snapshot, shared
        self.state = snapshot.state
        played = chain.from_iterable(session.entries for session in snapshot.sessions)
        self.entries = [*played, *reversed(snapshot.redo)]

    def run(self) -> None:
        entries = self.entries
        ids = [entry.id for entry in entries]
        for before, after in pairwise([0, *ids]):
            if not before < after <= _LARGEST:
                entry = [entry for entry in entries if entry.id == after][-1]
                raise WrongValue(self._place(entry), "Ids must count upward from 1.")
        others = [e for e in entries if e.kind != "roll" or not e.rolls]
        shapes = {(e.kind, e.what, e.about is None, not e.rolls): e for e in others}
        edits = [e for e in others if e.kind in _EDITS]
        self._check_changes()
        self._check_rolls()
        self._each(chain(shapes.values(), edits), self._check_entry, lambda entry: [entry])
        self._check_sessions(edits, set(ids))

    def _check_changes(self) -> None:
        changes = self._held("changes")
        others = [c for c in changes if type(c.before) is not int or type(c.after) is not int]
        # One change for each path stands for those that take it from a number to a number.
        by_path = {c.path: c for c in changes if type(c.before) is int and type(c.after) is int}
        self._each(chain(by_path.values(), others), _check_change, attrgetter("changes"))

    def _check_rolls(self) -> None:
        rolls = self._held("rolls")
        self._each(_distinct(rolls, _roll_shape), self._check_roll, attrgetter("rolls"))
        self._each(_distinct(rolls, attrgetter("chance")), _check_chance, attrgetter("rolls"))
        dice = {die for roll in rolls for die in roll.dice}
        throws = self._held("thrown")
        dice.update(die for thrown in throws for die in thrown.dice)
        self._each(dice, _check_die, _dice_of)
        drawn = {colour for thrown in throws for colour in thrown.chips}
        self._each(drawn, _check_colour, _colours_drawn)

    def _held(self, field: str) -> list[Any]:
        """The items in this field of the entries."""
        others = self.snapshot.redo if self._shared else self.entries
        tuples = chain(self._shared[field] if self._shared else (), map(attrgetter(field), others))
        return list(chain.from_iterable(tuples))

    def _each(
        self, values: Iterable[T], check: Callable[[T], None], held: Callable[[Entry], Iterable[T]]
    ) -> None:
        for value in values:
            try:
                check(value)
            except (Refusal, msgspec.ValidationError) as refusal:
                fault = str(refusal)
            except KeyError as error:
                fault = f"“{error.args[0]}” means nothing there."
            except _UNREADABLE:
                fault = "Its values don't fit together."
            else:
                continue
            entry = next(entry for entry in self.entries if value in held(entry))
            raise WrongValue(self._place(entry), fault)

    def _check_entry(self, entry: Entry) -> None:
        if entry.kind in _ABOUT_A_ROW and entry.about is None:
            raise Refusal(f"An entry of kind “{entry.kind}” needs “about”.")
        if bool(entry.rolls) != (entry.kind in _WITH_ROLLS):
            raise Refusal("Rolls, follow-ups and fixes have “rolls”, and no other kind has.")
        if entry.kind in ("soak", "chips", "advance"):
            _check_colour(entry.what)
        if entry.kind == "deed" and entry.what not in DEEDS:
            raise Refusal(f"No rule has a deed “{entry.what}”.")
        undo_name(self.state, entry)
        if begins_row(entry):
            row_words(self.state, first_row(entry))

    def _check_roll(self, roll: Roll) -> None:
        kind_of(roll.ask)
        colours = [roll.ask.bump, *(taken.choice for taken in roll.helps if taken.kind == "chip")]
        for colour in filter(None, colours):
            _check_colour(colour)
        for taken in roll.helps:
            follow_up_kind(roll.ask, taken.kind).label(taken)
            if taken.die:
                _check_die(taken.die)
        roll_words(self.state, roll)

    def _check_sessions(self, edits: Sequence[Entry], ids: set[int]) -> None:
        """Undoing a join or a renaming goes by the session's number at the time."""
        sessions = 1
        for entry in edits:
            paths = (_OUTSIDE_STATE.fullmatch(change.path) for change in entry.changes)
            numbers = [int(found[1]) for found in paths if found and found[1]]
            joins = entry.kind == "join"
            if any(number > sessions for number in numbers) or (
                joins and not (2 <= entry.amount <= sessions and entry.about in ids)
            ):
                raise WrongValue(self._place(entry), "It names a session that isn't there.")
            sessions += (entry.kind == "session") - joins

    def _place(self, entry: Entry) -> str:
        lists = {f"sessions[{i}].entries": s.entries for i, s in enumerate(self.snapshot.sessions)}
        return next(
            f"{name}[{index}] (id {entry.id})"
            for name, entries in (lists | {"redo": self.snapshot.redo}).items()
            for index, other in enumerate(entries)
            if other is entry
        )


def _distinct(rolls: list[Roll], key: Callable[[Roll], Hashable]) -> Iterator[Roll]:
    return iter(dict(zip(map(key, rolls), rolls, strict=True)).values())


def _dice_of(entry: Entry) -> Iterator[Die]:
    yield from (die for roll in entry.rolls for die in roll.dice)
    yield from (die for thrown in entry.thrown for die in thrown.dice)


def _colours_drawn(entry: Entry) -> Iterator[str]:
    return (colour for thrown in entry.thrown for colour in thrown.chips)


def _roll_shape(roll: Roll) -> Hashable:
    """All that decides whether a roll can be put in words."""
    return roll.ask, roll.helps, roll.reached, roll.said, roll.total is None, not roll.dice


def _check_chance(roll: Roll) -> None:
    found = re.fullmatch(
        r"([0-9]+)(?:/([1-9][0-9]*))?", "0" if roll.chance is None else roll.chance
    )
    if found is None or int(found[1]) > int(found[2] or 1):
        raise Refusal(f"A chance is a fraction from 0 to 1, as in “5/12”, not “{roll.chance}”.")


def _check_colour(colour: str) -> None:
    if colour not in CHIPS:
        raise Refusal(f"“{colour}” is no colour of chip.")


def _check_die(die: Die) -> None:
    require_between("A die's number of sides", die.sides, 0, _LARGEST)
    if die.face not in faces_of(die.sides):
        raise Refusal(f"A {die_name(die.sides)} has no face {die.face}.")


def _check_change(change: Change) -> None:
    value_type, may_be_absent = _type_at(change.path)
    for value in (change.before, change.after):
        if value is not None or not may_be_absent:
            try:
                converted = msgspec.convert(value, value_type)
            except msgspec.ValidationError as error:
                raise Refusal(f"The change of “{change.path}” is wrong: {error}") from None
            if isinstance(converted, Character):
                check_quality(converted.quality)
                if not {"npc", "shown"} <= value.keys():
                    raise Refusal(f"The change of “{change.path}” lacks “npc” or “shown”.")


@lru_cache(maxsize=4096)
def _type_at(path: str) -> tuple[Any, bool]:
    """The type of the value at a change's path, and whether it is a key that may be absent."""
    if _OUTSIDE_STATE.fullmatch(path):
        return str, False
    holder: Any = State
    keyed = False
    for step in path.split("/"):
        keyed = getattr(holder, "__origin__", None) is dict
        if keyed:
            holder = get_args(holder)[1]
        elif step in getattr(holder, "__struct_fields__", ()):
            holder = holder.__annotations__[step]
        else:
            raise Refusal(f"A campaign has no value at “{path}” to change.")
    return holder, keyed
