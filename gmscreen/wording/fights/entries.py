"""This module words a fight's rows and the turn order."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.fights import entries as f
from gmscreen.campaign.fights.rows import arrivals_of
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.rules.health import HP
from gmscreen.text import capitalised, counted, listed
from gmscreen.wording.amounts import amount_lines, field_label
from gmscreen.wording.fights.blows import blow_words
from gmscreen.wording.fights.conditions import condition_words, uncounted_length
from gmscreen.wording.fights.fighters import foes_label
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


def fight_title(kinds: Iterable[str], what: str = "Fight") -> str:
    return ": ".join(filter(None, (what, foes_label(kinds))))


def fight_words(state: State, row: Row, entry: f.FightEntry) -> Words:
    match entry:
        case f.Blows():
            return blow_words(state, row)
        case f.Soaked():
            return _soak_words(state, entry)
        case f.FightBegan():
            return Words(what=fight_title(arrivals_of(row).values()))
        case f.FoesJoined():
            arrivals = arrivals_of(row)
            is_part = entry.parts and arrivals.keys() <= {*entry.parts}
            what = "Part of a hazard" if is_part else "Joining the fight"
            return Words(what=fight_title(arrivals.values(), what))
        case f.TurnPassed(backwards=True):
            return Words(what=f"Back to round {entry.round}")
        case f.TurnPassed():
            return Words(what=f"Round {entry.round}" + ("" if entry.opens_round else " goes on"))
        case f.FightEnded(rounds=rounds):
            return Words(what="The fight ends", outcome=counted(rounds, "round") if rounds else "")
        case f.Marked():
            words = _of_bearers(state, entry.bearers, condition_words(state, entry.condition))
            return replace(words, remark=uncounted_length(state, entry.condition))
        case f.Unmarked():
            return _of_bearers(state, entry.bearers, f"{entry.words} has ended")
        case f.SpellCast():
            ended = f"It ends {entry.ends}." if entry.ends else ""
            who, cost = state.name(entry.who), capitalised(entry.cost)
            return Words(who, f"Casts {entry.spell}", cost=cost, remark=ended)
        case f.FightersLeft(fighters=ids):
            names = listed(map(state.name, ids))
            return Words(names, "Leave the fight" if ids[1:] else "Leaves the fight")
        case f.FoesUnmasked(masks=masks):
            names = listed(state.name(who) for who, _, _ in masks)
            what = f"{'Are' if masks[1:] else 'Is'} unmasked as {names}"
            return Words(listed(alias for _, alias, _ in masks), what)
        case f.TurnsChanged() | f.BlowsMended():
            return Words(what=turn_sentence(state))
    assert_never(entry)


def _of_bearers(state: State, bearers: tuple[str, ...], what: str) -> Words:
    names = listed(map(state.name, bearers))
    return Words(what=f"{what}: {names}") if bearers[1:] else Words(names, capitalised(what))


def _soak_words(state: State, entry: f.Soaked) -> Words:
    faces = [die.face for thrown in entry.thrown for die in thrown.dice]
    soaked = "".join(f" − {face}" for face in faces or [entry.damage - entry.taken])
    return Words(
        state.name(entry.who),
        f"Soak, {field_label(state, entry.key)}",
        working=f"{entry.damage} damage{soaked} soaked",
        outcome=f"{entry.taken} taken",
        cost="; ".join(amount_lines(state, entry.changes, entry.who)),
        remark=f"{state.name(entry.who)} is down." if entry.fell else "",
    )


def fight_undo_name(state: State, entry: f.FightEntry) -> str | None:
    """Return what Undo calls the entry, or None to use its noun."""
    if isinstance(entry, f.TurnsChanged):
        return _TURNS[entry.change].format(state.name(entry.who) if entry.who else "a fighter")
    if isinstance(entry, f.BlowsMended) and not entry.is_replay:
        # Where a critical hit adds dice, nothing was doubled.
        if entry.how == "doubling" and all(blow.scale != "double" for blow in entry.blows):
            return "the critical hit"
        return f"the {entry.how}" if entry.who == GM else f"{state.name(entry.who)}'s {entry.how}"
    return None


def fight_sentence(state: State, entry: f.FightEntry) -> str | None:
    """Return what is said once the entry is made, where that isn't its row."""
    if isinstance(entry, f.TurnPassed) and state.turns.current:
        return f"Round {entry.round}: {_place(state, state.turns.current)}."
    return turn_sentence(state) if isinstance(entry, f.TurnsChanged | f.Arrivals) else None


def turn_sentence(state: State) -> str:
    turns = state.turns
    heading = f"Round {turns.round}" if turns.round else "Turn order"
    return f"{heading}: {', '.join(_place(state, who) for who in turns.order) or 'nobody'}."


def _place(state: State, who: str) -> str:
    initiative, points = state.turns.places[who].initiative, state.numbers(who).get(HP.key)
    sheet = state.sheet(who)
    conditions = ", ".join(condition.true_words for condition in sheet.conditions) if sheet else ""
    return (
        ("▶ " if who == state.turns.current else "")
        + state.name(who)
        + ("" if initiative is None else f" ({initiative})")
        + ("" if points is None else f" with {points} hp")
        + (f" [{conditions}]" if conditions else "")
    )
