"""This module implements rolls in Prep, which are thrown by the app and never logged."""

from gmscreen.binder.drawn import Part, Path
from gmscreen.binder.rolling import roll_again
from gmscreen.campaign.entries import TableRolled
from gmscreen.campaign.saved import GM
from gmscreen.dice import notation
from gmscreen.dice.sources import thrown
from gmscreen.engine.engine import Engine
from gmscreen.engine.page_lines import PageLines
from gmscreen.play.actions import MakeRoll, PartyRoll, RollTable
from gmscreen.text import dotted
from gmscreen.wording import entry_sentence
from gmscreen.wording.binder import working


class Trials:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.result: Part | None = None
        self.words = ""

    def say(self, words: str) -> None:
        self.result, self.words = None, words

    def roll_table(self, action: RollTable) -> None:
        entry = self._engine.try_out(action)
        if isinstance(entry, TableRolled):
            self._show(entry.parts[0])

    def roll_again(self, path: Path) -> None:
        if self.result:
            self._show(roll_again(self._engine.campaign.binder, self.result, path, self._throw))

    def run_line(self, line: str, roller: str) -> None:
        """Try a line's roll. Any other line only says what it would do."""
        lines = PageLines(self._engine, roller)
        command = lines.read(line)
        action = None if command.query else command.action
        if isinstance(action, RollTable):
            self.roll_table(action)
        elif isinstance(action, MakeRoll | PartyRoll):
            entry = self._engine.try_out(action, command.typed_dice())
            self.say(f"A trial. {entry_sentence(self._engine.campaign, entry)}")
        else:
            self.say(f"In Play: {lines.would_do(line)}")

    def _show(self, result: Part) -> None:
        self.result, self.words = result, dotted(f"A trial of {result.table}", working(result))

    def _throw(self, dice: str) -> tuple[tuple[int, ...], int]:
        fallen, total = thrown(self._engine.dice, GM, notation.parse(dice))
        return tuple(die.face for die in fallen), total
