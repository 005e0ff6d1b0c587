"""This module adds to a roll's words what the game's rules for fights and groups make of it."""

from msgspec.structs import replace

from gmscreen.campaign.fights.rows import moves_in
from gmscreen.campaign.rows import Row
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.wording.amounts import amounts
from gmscreen.wording.words import Words


def with_stabilising(state: State, row: Row, words: Words) -> Words:
    """Say Stable, in place of the tallies that were only wiped by it."""
    fights = rulebook(state).fights
    name = fights.waking.condition if fights.waking else None
    if sum(m.amount for m in moves_in(row) if m.condition and m.condition.words == name) <= 0:
        return words
    tallies = {tally.field.key for tally in fights.tallies}
    spent = (str(one) for one in amounts(state, row.costs()) if one.key not in tallies)
    return replace(words, outcome=name, cost=", ".join(spent))


def group_result(state: State, row: Row) -> str:
    """Return what follows `2 of 4 made it`, for a roll that a group may make as one."""
    is_open = any(roll.success is None or roll.who in state.foes for roll in row.rolls)
    if is_open or row.rolls[0].request.kind not in rulebook(state).fights.group_rolls:
        return ""
    if row.successes() in (0, len(row.rolls)):
        return ""
    return f": as a group, {'a success' if 2 * row.successes() >= len(row.rolls) else 'a failure'}"
