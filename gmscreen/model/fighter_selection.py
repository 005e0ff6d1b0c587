"""This module tracks which fighters the GM is looking at: whoever has the turn, until
the GM clicks others.
"""

from gmscreen.campaign.state import State
from gmscreen.play.fights.fighters import is_passed_over


class FighterSelection:
    def __init__(self) -> None:
        self.selected: list[str] = []
        self.turn: tuple[str | None, int] = (None, 0)

    def follow(self, state: State) -> None:
        turns, was = state.turns, self.turn
        self.turn = (turns.current, turns.round)
        self.selected = [who for who in self.selected if who in turns.places]
        if turns.current and (was != self.turn or not self.selected):
            self.selected = [turns.current]
        elif not self.selected:
            foes = [w for w in turns.order if w in state.foes and not is_passed_over(state, w)]
            self.selected = [*foes, *turns.order][:1]
