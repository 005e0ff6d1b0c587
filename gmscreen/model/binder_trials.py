"""Rolls in Prep, which are thrown by the app and never logged."""

from gmscreen.binder.drawn import Part, Path
from gmscreen.binder.rolling import roll_again
from gmscreen.campaign.entries import TableRolled
from gmscreen.campaign.saved import GM
from gmscreen.dice import notation
from gmscreen.dice.sources import thrown
from gmscreen.model.binder_buttons import page_command, would_do
from gmscreen.model.controller import Controller
from gmscreen.play import gate
from gmscreen.play.actions import MakeRoll, PartyRoll, RollTable
from gmscreen.text import dotted
from gmscreen.wording import entry_sentence
from gmscreen.wording.binder import working


class Trials:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self.result: Part | None = None
        self.words = ""

    def say(self, words: str) -> None:
        self.result, self.words = None, words

    def roll_table(self, action: RollTable) -> None:
        controller = self._controller
        entry = gate.decide(controller.campaign, action, controller.dice, controller.clock())
        if isinstance(entry, TableRolled):
            self._show(entry.parts[0])

    def roll_again(self, path: Path) -> None:
        if self.result:
            self._show(roll_again(self._controller.campaign.binder, self.result, path, self._throw))

    def run_line(self, line: str) -> None:
        """A line that isn't a roll only says what it would do."""
        controller = self._controller
        command = page_command(controller, line)
        action = None if command.query else command.action
        if isinstance(action, RollTable):
            self.roll_table(action)
        elif isinstance(action, MakeRoll | PartyRoll):
            dice = command.typed_dice() or controller.dice
            entry = gate.decide(controller.campaign, action, dice, controller.clock())
            self.say(f"A trial. {entry_sentence(controller.campaign, entry)}")
        else:
            self.say(f"In Play: {would_do(controller, line)}")

    def _show(self, result: Part) -> None:
        self.result, self.words = result, dotted(f"A trial of {result.table}", working(result))

    def _throw(self, dice: str) -> tuple[tuple[int, ...], int]:
        fallen, total = thrown(self._controller.dice, GM, notation.parse(dice))
        return tuple(die.face for die in fallen), total
