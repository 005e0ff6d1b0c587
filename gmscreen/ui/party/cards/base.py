"""What a Luck rule gives the party panel."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from PySide6.QtWidgets import QWidget

from gmscreen.campaign.rolls import Ask
from gmscreen.campaign.state import State
from gmscreen.model.controller import Controller
from gmscreen.play.actions import MakeRoll


class PartyRolls(QWidget):
    """The group's rolls, above the cards."""

    keys: ClassVar[Mapping[str, str]] = {}
    """Its keys, and what each does. P is the most common."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.on_key: dict[str, Callable[[], object]] = {}

    def refresh(self) -> None:
        """Show the targets and chances as things stand."""


class LuckRolls(QWidget):
    """One character's rolls, on their card."""

    keys: ClassVar[Mapping[str, str]] = {}
    """The rule's single keys, and what each does. R is its most common roll."""
    party_rolls: ClassVar[type[PartyRolls]] = PartyRolls

    def __init__(self, controller: Controller, who: str) -> None:
        super().__init__()
        self.controller, self.who = controller, who
        self.on_key: dict[str, Callable[[], object]] = {}

    def refresh(self, tall: bool) -> None:
        """Only the selected card is tall."""

    def standing(self, state: State) -> str:
        """A few words beside the name, such as what has been spent."""
        return ""

    def roll(self, ask: Ask) -> None:
        self.controller.do(MakeRoll(ask, self.who))
