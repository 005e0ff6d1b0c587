"""Fights, wounds and the turn order in words."""

from gmscreen.campaign.fight_entries import FightEntry, Soaked, TurnsChanged
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.play.records import Record
from gmscreen.rules.health import HP
from gmscreen.wording.amounts import amount_lines, field_label
from gmscreen.wording.words import Words

_TURNS = {
    "join": "joining the turn order",
    "initiative": "initiative",
    "edit": "the change to {}",
    "damage": "{}'s damage",
    "healing": "{}'s healing",
    "leave": "{} leaving the turn order",
    "end": "the end of the fight",
    "step": "the change of turn",
}


def fight_words(state: State, row: Row, entry: FightEntry) -> Words:
    if not isinstance(entry, Soaked):
        return Words(what=turn_sentence(state))
    faces = [die.face for thrown in entry.thrown for die in thrown.dice]
    soaked = "".join(f" − {face}" for face in faces or [entry.damage - entry.taken])
    return Words(
        state.name(entry.who),
        f"Soak, {field_label(state, entry.key)}",
        working=f"{entry.damage} damage{soaked} soaked",
        outcome=f"{entry.taken} taken",
        cost="; ".join(amount_lines(state, entry.changes, entry.who)),
    )


def fight_undo_name(state: State, entry: FightEntry) -> str | None:
    """None leaves it to the entry's noun."""
    if isinstance(entry, TurnsChanged):
        return _TURNS[entry.change].format(state.name(entry.who) if entry.who else "a fighter")
    return None


def fight_sentence(state: State, entry: FightEntry) -> str | None:
    """What is said once it is done, where that isn't its row."""
    return turn_sentence(state) if isinstance(entry, TurnsChanged) else None


def turn_sentence(state: State) -> str:
    turns = state.turns
    places = [
        ("▶ " if who == turns.current else "")
        + state.name(who)
        + ("" if turns.places[who].initiative is None else f" ({turns.places[who].initiative})")
        + (f" with {state.numbers(who)[HP.key]} hp" if HP.key in state.numbers(who) else "")
        for who in turns.order
    ]
    heading = f"Round {turns.round}" if turns.round else "Turn order"
    return f"{heading}: {', '.join(places) or 'nobody'}."


def fight_recap(record: Record, row: Row) -> str | None:
    """One line on the whole fight, for the row that began it."""
    return None
