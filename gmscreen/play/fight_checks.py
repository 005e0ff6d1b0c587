"""What the turn order and the foes must keep to."""

from gmscreen.campaign.state import State
from gmscreen.refusal import Refusal, require_between
from gmscreen.text import MAX_NAME, required_line

MAX_FIGHTERS = 100
MAX_BONUS = 99


def check_fight(state: State) -> None:
    turns = state.turns
    if sorted(turns.order) != sorted(turns.places):
        raise Refusal("The turn order must name each of its places once.")
    if len(turns.order) > MAX_FIGHTERS:
        raise Refusal(f"The turn order holds {MAX_FIGHTERS} at most.")
    if turns.current not in (None, *turns.order):
        raise Refusal("It is the turn of someone who isn't in the turn order.")
    for who, place in turns.places.items():
        if "/" in who or (who in state.characters) == (who in state.foes):
            raise Refusal(f"“{who}” has a place, and must be either a character or a foe.")
        require_between("An initiative bonus", place.bonus, -MAX_BONUS, MAX_BONUS)
        require_between("Initiative", place.initiative or 0, -999, 999)
    for foe in state.foes.values():
        required_line(foe.name, "A foe's name", MAX_NAME)
