"""What a row of the turn order shows."""

from typing import NamedTuple

from gmscreen.campaign.state import State
from gmscreen.rules.health import HP


class Fighter(NamedTuple):
    id: str
    initiative: int | None
    bonus: int
    hit_points: int | None


def lineup(state: State) -> list[Fighter]:
    places = state.turns.places
    return [
        Fighter(who, places[who].initiative, places[who].bonus, state.numbers(who).get(HP.key))
        for who in state.turns.order
    ]
