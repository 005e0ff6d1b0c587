"""This module decides, as an entry is made, whom and what in it the players don't get to see.

The decision is saved with the entry, so showing a foe or changing the game never rewrites the past.
"""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from gmscreen.campaign.entry import Change, Entry
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook

E = TypeVar("E", bound=Entry)


def with_secrecy(entry: E, before: State, after: State, revealed: Row | None = None) -> E:
    """Add who is hidden, the names that the players know, and the numbers that are secret.

    An entry that reveals a row decides anew for all of that row, which is `revealed`.
    """
    npcs = {who: c for who, c in (before.characters | after.characters).items() if c.npc}
    foes, secret_keys = before.foes | after.foes, rulebook(after).secret_keys
    gone = _still_unseen(revealed, after) if revealed else ()
    if not (npcs or foes or secret_keys or gone):
        return entry
    mentioned = sorted(mentions((entry, *(revealed.entries if revealed else ()))))
    names = {who: npc.name for who, npc in npcs.items()}
    names |= {who: foe.known_as for who, foe in foes.items() if foe.known_as != foe.name}
    hidden = (
        who for who in mentioned if (sheet := npcs.get(who) or foes.get(who)) and sheet.hidden
    )
    # Dice that are thrown beside a roll don't say which number they were for.
    might_be_any = any(not thrown.dealt for thrown in entry.thrown)
    return replace(
        entry,
        unseen=(*hidden, *gone),
        known_as=tuple((who, names[who]) for who in mentioned if who in names),
        secret_numbers=tuple(key for key in secret_keys if might_be_any or key in mentioned),
    )


def _still_unseen(row: Row, state: State) -> list[str]:
    """Lifting a row's secrecy doesn't also name a hidden foe who has gone. Revealing again does."""
    only_lifts = row.secret and not replace(row, secret=False).is_withheld
    return [who for who in row.unseen if only_lifts and state.sheet(who) is None]


def can_be_revealed(state: State, row: Row) -> bool:
    """Return whether the row is secret, or has someone in it who is no longer hidden."""
    return row.secret or not all((s := state.sheet(who)) and s.hidden for who in row.unseen)


def mentions(saved: object) -> set[str]:
    """Return every text in a saved value, among which are the ids and keys that it refers to."""
    return set(_texts(saved))


def _texts(saved: object) -> Iterator[str]:
    match saved:
        case str():
            yield saved
        case Change():
            yield from saved.path.split("/")
            for sheet in (saved.before, saved.after):
                yield from sheet.get("numbers", ()) if isinstance(sheet, dict) else ()
        case Struct() | tuple():
            for inner in astuple(saved) if isinstance(saved, Struct) else saved:
                if inner:
                    yield from _texts(inner)
